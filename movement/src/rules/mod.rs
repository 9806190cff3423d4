//! The settings that a player moves under. A mode is a named set of them.

pub(crate) mod cvars;
pub(crate) mod ledge;
mod modes;
pub(crate) mod timer;

use serde::{Deserialize, Serialize};

use crate::Revision;

/// Whose movement the step follows where the two engines differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Engine {
    Source,
    GoldSrc,
}

/// The rampbug fix in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias("rampbug", "nudge"))]
pub enum Fix {
    /// The lift: step off the face under the player, and go on if that clears the obstacle.
    #[default]
    On,
    /// The published method: retry suspect sweeps shifted along the previous valid plane.
    Classic,
    Off,
}

impl Fix {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::On, Self::Classic, Self::Off];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::On => "on",
            Self::Classic => "classic",
            Self::Off => "off",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Standing,
    Ducked,
}

/// By gokz's own numbers. Vanilla adds nothing to CS:GO's movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum GokzMode {
    #[default]
    Vanilla,
    SimpleKz,
    KzTimer,
}

/// Corrections for outcomes that would depend on where a tick boundary happens to fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "rngfix")]
pub struct ConsistencyFixes {
    pub(crate) downhill: bool,
    pub(crate) uphill: bool,
    pub(crate) edge: bool,
    pub(crate) trigger_jump: bool,
    pub(crate) telehop: bool,
    pub(crate) stairs: bool,
}

impl ConsistencyFixes {
    pub(crate) const fn all(on: bool) -> Self {
        Self { downhill: on, uphill: on, edge: on, trigger_jump: on, telehop: on, stairs: on }
    }
}

/// Start from [`Rules::preset`]. [`Rules::CVARS`] describes each number, with its name and range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    pub engine: Engine,
    pub fix: Fix,
    /// A whole number, so that clocks and run times never accumulate rounding.
    pub tick_ns: u32,
    pub standing_height: f32,
    pub ducked_height: f32,
    pub standing_eyes: f32,
    pub ducked_eyes: f32,
    pub gravity: f32,
    pub(crate) accelerate: f32,
    pub air_accelerate: f32,
    pub air_wish_speed: f32,
    pub(crate) friction: f32,
    pub(crate) stop_speed: f32,
    pub(crate) edge_friction: f32,
    pub step_size: f32,
    pub max_velocity: f32,
    pub(crate) max_speed: f32,
    pub(crate) player_max_speed: f32,
    pub(crate) bounce: f32,
    pub jump_impulse: f32,
    pub auto_hop: bool,
    pub(crate) uncapped_hops: bool,
    pub stamina: bool,
    pub(crate) clamp_ground_speed: bool,
    pub(crate) prestrafe_bonus: f32,
    pub(crate) perfect_hop_seconds: f32,
    pub(crate) duck_seconds: f32,
    pub(crate) stand_seconds: f32,
    pub(crate) ducked_speed_scale: f32,
    pub(crate) ladder_speed_scale: f32,
    pub(crate) ladder_dampen: f32,
    pub(crate) ladder_angle: f32,
    pub(crate) ladder_ducked_start: bool,
    pub(crate) consistency: ConsistencyFixes,
    pub ledge: ledge::LedgeRules,
    pub timer: timer::TimerRules,
    #[serde(default = "Revision::unstated")]
    pub revision: Revision,
    #[serde(default)]
    pub(crate) csgo_movement: bool,
    #[serde(default)]
    pub(crate) seconds_between_ducks: f32,
    #[serde(default)]
    pub(crate) gokz: GokzMode,
    #[doc(hidden)]
    #[serde(default)]
    pub style: crate::Style,
}

impl Rules {
    /// Half the width of the player's box, in every mode.
    pub const HALF_WIDTH: f32 = 16.0;

    pub fn tick_seconds(&self) -> f32 {
        (f64::from(self.tick_ns) * 1e-9) as f32
    }

    /// The fastest that a player can ask to move.
    pub fn speed_limit(&self) -> f32 {
        crate::math::min(self.max_speed, self.player_max_speed)
    }

    pub fn height(&self, stance: Stance) -> f32 {
        match stance {
            Stance::Standing => self.standing_height,
            Stance::Ducked => self.ducked_height,
        }
    }

    /// The height of the eyes above the feet.
    pub fn eyes(&self, stance: Stance) -> f32 {
        match stance {
            Stance::Standing => self.standing_eyes,
            Stance::Ducked => self.ducked_eyes,
        }
    }
}
