//! The styles that a room offers, and changing between them.

use std::time::Duration;

use surfd_movement::{Buttons, KeyRule, Rules, RulesError, Style, StyleName};

use super::wording::SAFEGUARD_IS_ON;
use super::{Game, Requester, Settings};
use crate::commands::{Reply, style_for_word};

/// How a style's rules follow from a mode's.
#[derive(Clone, Debug)]
pub struct StyleSettings {
    pub name: StyleName,
    /// One of [`Style::BUILT_IN`].
    pub base: &'static str,
    /// Besides those that the base blocks.
    pub blocked: Buttons,
    pub keys: Option<KeyRule>,
    pub cvars: Vec<(&'static str, f64)>,
}

impl StyleSettings {
    /// All but the normal one, which is always on offer.
    pub fn built_in() -> impl Iterator<Item = Self> {
        Style::BUILT_IN[1..].iter().filter_map(|&base| {
            Some(Self {
                name: StyleName::new(base)?,
                base,
                blocked: Buttons::empty(),
                keys: None,
                cvars: Vec::new(),
            })
        })
    }

    pub fn apply(&self, mode: &Rules) -> Result<Rules, RulesError> {
        let mut rules = mode.in_style(self.base).ok_or_else(|| RulesError::Unknown(self.base.into()))?;
        let Style { blocked, keys, .. } = rules.style;
        rules.style =
            Style { name: self.name, blocked: blocked | self.blocked, keys: self.keys.unwrap_or(keys) };
        self.cvars.iter().try_for_each(|&(name, value)| rules.set(name, value))?;
        rules.validate().map(|()| rules)
    }
}

impl Settings {
    /// The one that players start in comes first.
    pub(crate) fn styles(&self) -> impl Iterator<Item = &StyleName> {
        [&self.rules.style.name].into_iter().chain(self.server.styles.iter().map(|style| &style.name))
    }

    pub(crate) fn rules_in_style(&self, mode: &str, style: StyleName) -> Option<Rules> {
        let rules = self.rules_of(mode)?;
        if rules.style.name == style {
            return Some(rules.clone());
        }
        self.server.styles.iter().find(|it| it.name == style)?.apply(rules).ok()
    }
}

impl Game {
    pub(super) fn change_style(&mut self, now: Duration, requester: &Requester, wanted: &str) -> Reply {
        let (id, wanted) = (requester.id, wanted.to_lowercase());
        let find = |name: &str| self.settings.styles().find(|style| style.as_str() == name).copied();
        let styles = self.settings.styles().map(StyleName::as_str).collect::<Vec<_>>().join(", ");
        let choices = format!("Your style is {}. The styles: {styles}.", requester.style.as_str());
        let style = match find(&wanted).or_else(|| find(style_for_word(&wanted)?)) {
            None if wanted.is_empty() => return Ok(choices),
            None if Rules::MODES.contains(&&*wanted) => return self.change_mode(now, requester, &wanted),
            None => return Err(format!("There is no style \"{wanted}\" here. {choices}")),
            Some(style) if style == requester.style => return Ok(choices),
            Some(style) => style,
        };
        self.spend_slow_command(now, id)?;
        if self.loaded_player(id)?.state().is_guarded() {
            return Err(SAFEGUARD_IS_ON.into());
        }
        if let Some(member) = self.members.get_mut(&id) {
            member.wanted_style = Some(style);
        }
        self.stop_watching(id);
        self.spawn(id);
        Ok(format!("Your style is now {}, which has its own boards.", style.as_str()))
    }
}
