//! The settings of ledge detection and ledge-up.

use serde::{Deserialize, Serialize};

/// [`crate::Rules::CVARS`] describes each, under a name that starts with `ledge_`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LedgeRules {
    pub enabled: bool,
    pub(crate) reach: f32,
    pub(crate) max_angle: f32,
    pub(crate) min_height: f32,
    pub(crate) max_height: f32,
    pub(crate) rays: u8,
    pub(crate) width: f32,
    pub(crate) depth: f32,
    pub(crate) max_deviation: f32,
    pub(crate) max_gap: f32,
    pub(crate) min_width: f32,
    pub seconds: f32,
    pub(crate) dip: f32,
    pub(crate) dip_share: f32,
    pub(crate) rise_share: f32,
}

impl LedgeRules {
    pub(crate) const MAX_RAYS: usize = 32;

    pub(super) const OFF: Self = Self {
        enabled: false,
        reach: 16.0,
        max_angle: 65.0,
        min_height: 18.0,
        max_height: 72.0,
        rays: 10,
        width: 30.0,
        depth: 16.0,
        max_deviation: 3.0,
        max_gap: 14.0,
        min_width: 12.0,
        seconds: 0.25,
        dip: 4.0,
        dip_share: 0.25,
        rise_share: 0.625,
    };

    /// Between two neighbours in a row of rays.
    pub(crate) fn spacing(&self) -> f32 {
        self.width / f32::from(self.rays - 1)
    }
}
