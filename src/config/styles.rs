//! The `[styles.NAME]` tables.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use surfd_lab::cvars::Cvars;
use surfd_lab::report;
use surfd_movement::{Buttons, KeyRule, Style, StyleName};
use surfd_server::game::StyleSettings;

const MAX_STYLES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StyleConfig {
    enabled: Option<bool>,
    base: Option<String>,
    block: Vec<String>,
    keys: Option<KeyRule>,
    cvars: Cvars,
}

impl StyleConfig {
    /// Gives `None` for one that is switched off.
    fn resolve(&self, name: &str) -> anyhow::Result<Option<StyleSettings>> {
        let name = StyleName::try_from(name.to_owned())?;
        ensure!(
            name != StyleName::NORMAL,
            "the normal style is the mode itself: change [cvars] or [modes.NAME.cvars]"
        );
        let built_in = |name: &str| Style::BUILT_IN.iter().copied().find(|it| it.eq_ignore_ascii_case(name));
        // Either would leave the built-in style as it is, without a word.
        let only_disables = *self == Self { enabled: Some(false), ..Self::default() };
        if built_in(name.as_str()).is_none()
            && (only_disables || built_in(&name.as_str().replace('_', "-")).is_some())
        {
            bail!(
                "it names no built-in style{}",
                report::suggest(name.as_str(), Style::BUILT_IN.iter().copied())
            );
        }
        let base = match &self.base {
            None => built_in(name.as_str()).unwrap_or(Style::BUILT_IN[0]),
            Some(base) => built_in(base).with_context(|| {
                format!(
                    "its base, {base:?}, is no built-in style{}",
                    report::suggest(base, Style::BUILT_IN.iter().copied())
                )
            })?,
        };
        let blocked = self.block.iter().map(|key| direction_key(key)).collect::<anyhow::Result<_>>()?;
        let settings =
            StyleSettings { name, base, blocked, keys: self.keys, cvars: self.cvars.pairs().to_vec() };
        Ok((self.enabled != Some(false)).then_some(settings))
    }
}

fn direction_key(name: &str) -> anyhow::Result<Buttons> {
    Ok(match &*name.trim().to_lowercase() {
        "w" | "forward" => Buttons::FORWARD,
        "a" | "left" => Buttons::LEFT,
        "s" | "back" => Buttons::BACK,
        "d" | "right" => Buttons::RIGHT,
        _ => bail!("it blocks {name:?}, but the keys are forward, back, left and right"),
    })
}

/// The built-in styles that have no table, and then those of the tables.
pub fn resolve(tables: &BTreeMap<String, StyleConfig>) -> anyhow::Result<Vec<StyleSettings>> {
    ensure!(tables.len() <= MAX_STYLES, "it has {} styles, and the limit is {MAX_STYLES}", tables.len());
    let mut styles: Vec<_> =
        StyleSettings::built_in().filter(|it| !tables.contains_key(it.name.as_str())).collect();
    for (name, table) in tables {
        styles.extend(table.resolve(name).with_context(|| format!("[styles.{}]", name.escape_debug()))?);
    }
    Ok(styles)
}
