//! Styles: a mode's rules with other numbers or fewer keys, under a name that has its own boards.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::math::{level, min};
use crate::tick::Tick;
use crate::{Buttons, Command, Rules, State, Void};

const SIDES: Buttons = Buttons::LEFT.union(Buttons::RIGHT);
const ENDS: Buttons = Buttons::FORWARD.union(Buttons::BACK);
/// SurfTimer's limits for facing the way of travel: above this speed, for 60 of its ticks.
const FACING_SPEED: f32 = 260.0;
const FACING_NS: u64 = 937_500_000;

/// Lower-case letters, digits, `-` and `_`. It is held in place, so that rules can be constants.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StyleName([u8; Self::MAX_BYTES]);

impl StyleName {
    pub const MAX_BYTES: usize = 32;
    pub const NORMAL: Self = Self(*b"normal\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    /// Stands for stored text that is no name. [`Rules::validate`] refuses it.
    pub(crate) const INVALID: Self = Self([0; Self::MAX_BYTES]);

    pub fn new(text: &str) -> Option<Self> {
        let mut name = Self::INVALID;
        name.0.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let is_plain = text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
        (is_plain && !text.is_empty()).then_some(name)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl fmt::Debug for StyleName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl From<StyleName> for String {
    fn from(name: StyleName) -> Self {
        name.as_str().into()
    }
}

impl TryFrom<String> for StyleName {
    type Error = crate::RulesError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::new(&text).ok_or(crate::RulesError::StyleName)
    }
}

/// What a style asks of the keys that it does not block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyRule {
    #[default]
    Any,
    /// Forward with left, forward with right, or back alone.
    HalfSideways,
    /// The first of left and right that a run uses.
    OneSide,
    /// Facing the way of travel voids the run.
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub name: StyleName,
    /// Direction keys that do nothing in the air.
    pub blocked: Buttons,
    pub keys: KeyRule,
}

impl Default for Style {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl Style {
    pub const NORMAL: Self = Self { name: StyleName::NORMAL, blocked: Buttons::empty(), keys: KeyRule::Any };
    pub const BUILT_IN: &[&str] =
        &["normal", "sideways", "half-sideways", "w-only", "a-d-only", "backwards", "low-gravity", "scroll"];

    #[inline]
    pub(crate) fn limits_keys(&self) -> bool {
        !self.blocked.is_empty() | (self.keys != KeyRule::Any)
    }
}

impl Rules {
    /// These rules, which must be in the normal style, in one of [`Style::BUILT_IN`].
    #[doc(hidden)]
    pub fn in_style(&self, name: &str) -> Option<Self> {
        let mut rules = self.clone();
        let style = &mut rules.style;
        style.name = StyleName::new(name)?;
        match name {
            "normal" => {}
            "sideways" => style.blocked = SIDES,
            "half-sideways" => style.keys = KeyRule::HalfSideways,
            "w-only" => style.blocked = SIDES | Buttons::BACK,
            "a-d-only" => (style.blocked, style.keys) = (ENDS, KeyRule::OneSide),
            "backwards" => style.keys = KeyRule::Backwards,
            "low-gravity" => rules.gravity *= 0.5,
            "scroll" => {
                (rules.auto_hop, rules.stamina) = (false, true);
                rules.air_accelerate = min(rules.air_accelerate, 100.0);
                rules.player_max_speed = min(rules.player_max_speed, 250.0);
            }
            _ => return None,
        }
        Some(rules)
    }
}

/// What key rules remember. A start clears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StyleState {
    /// The key that [`KeyRule::OneSide`] has taken away.
    pub lost_side: Buttons,
    /// All keys work from a ladder to the next ground.
    pub is_from_ladder: bool,
    /// Counts up while facing the way of travel and down otherwise, so that a flick of the view undoes little.
    pub facing_ticks: u16,
}

impl State {
    pub(crate) fn breaks_style(&self, rules: &Rules) -> bool {
        u64::from(self.style.facing_ticks) * u64::from(rules.tick_ns) >= FACING_NS
    }
}

impl Tick<'_> {
    /// Keys are told by the speeds that they ask for, since those move the player whatever the buttons say.
    #[inline(never)]
    pub fn apply_style(&mut self, command: &Command) {
        let Style { blocked, keys, .. } = self.rules.style;
        if keys == KeyRule::Backwards {
            self.check_facing();
        }
        let state = &mut *self.state;
        let memory = &mut state.style;
        memory.is_from_ladder = state.on_ladder || memory.is_from_ladder && !state.on_ground;
        if state.on_ground || memory.is_from_ladder {
            return;
        }
        let mut speeds = Vec3::new(command.forward.into(), command.side.into(), command.up.into());
        let mut barred = blocked & (SIDES | ENDS) | memory.lost_side | state.map.barred;
        let is_open = |key| !barred.contains(key);
        let side = if speeds.y > 0.0 { Buttons::RIGHT } else { Buttons::LEFT };
        let has_side = speeds.y != 0.0 && is_open(side);
        match keys {
            KeyRule::HalfSideways if has_side && speeds.x > 0.0 && is_open(Buttons::FORWARD) => {
                // Or a trace of forward would make a plain strafe pass.
                speeds.x = min(speeds.x, speeds.y.abs());
                speeds.y = speeds.x.copysign(speeds.y);
            }
            KeyRule::HalfSideways if !has_side && speeds.x < 0.0 => {}
            KeyRule::HalfSideways => barred |= SIDES | ENDS,
            KeyRule::OneSide if has_side => memory.lost_side = SIDES - side,
            _ => {}
        }
        // The keys that are left share the whole speed.
        self.input.speeds = speeds;
        self.input.bar(barred);
        self.input.limit_speed(self.input.speed_limit);
    }

    fn check_facing(&mut self) {
        let (velocity, ticks) = (level(self.state.velocity), self.state.style.facing_ticks);
        let is_facing = self.input.wish().1 > 0.0
            && velocity.length() > FACING_SPEED
            && self.input.heading.dot(velocity) > 0.0;
        if !is_facing {
            self.state.style.facing_ticks = ticks.saturating_sub(1);
        } else if !self.state.breaks_style(self.rules) {
            self.state.style.facing_ticks = ticks + 1;
        }
        if self.state.breaks_style(self.rules) {
            self.void_run(Void::Style);
        }
    }
}
