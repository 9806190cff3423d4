//! What a run must do to count.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimerRules {
    /// The highest level speed out of the start, or 0 for any.
    pub(crate) start_speed: f32,
    /// The fastest fall out of a start that the player has not stood in, or 0 for any.
    pub(crate) start_fall: f32,
    pub ranks_teleports: bool,
    pub requires_checkpoints: bool,
}

impl TimerRules {
    pub(super) const SURF: Self =
        Self { start_speed: 350.0, start_fall: 400.0, ranks_teleports: false, requires_checkpoints: false };
    pub(super) const BHOP: Self = Self { start_speed: 400.0, ..Self::SURF };
    /// These modes limit every hop, so their starts need no limit of their own.
    pub(super) const KZ: Self =
        Self { start_speed: 0.0, ranks_teleports: true, requires_checkpoints: true, ..Self::SURF };
}
