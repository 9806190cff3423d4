//! The run timer. It counts whole ticks, so it never drifts, and adds the fractions at either end.

use serde::{Deserialize, Serialize};

use crate::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub running: bool,
    pub track: u8,
    /// The last stage reached in order, counting from 1.
    pub stage: u8,
    /// Ticks completed since the one in which the run began, that one included.
    ticks: u32,
    /// How far into its tick the run began.
    start_fraction: f32,
}

impl Timer {
    /// The run's time between ticks, or 0 when there is no run.
    pub fn seconds(&self, rules: &Rules) -> f64 {
        if self.running { self.seconds_at(rules, 0.0) } else { 0.0 }
    }

    /// The time at a fraction of the tick in progress.
    pub(crate) fn seconds_at(&self, rules: &Rules, fraction: f32) -> f64 {
        let ticks = f64::from(self.ticks) + f64::from(fraction) - f64::from(self.start_fraction);
        ticks * f64::from(rules.tick_ns) / 1e9
    }

    pub(crate) fn started(track: u8, fraction: f32) -> Self {
        Self { running: true, track, stage: 1, ticks: 0, start_fraction: fraction }
    }

    pub(crate) fn end_tick(&mut self) {
        self.ticks = self.ticks.saturating_add(u32::from(self.running));
    }
}
