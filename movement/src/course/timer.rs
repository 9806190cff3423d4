//! The run timer. It counts whole ticks, so it never drifts, and adds the fractions at either end.

use serde::{Deserialize, Serialize};

use crate::tick::Tick;
use crate::{Event, Rules, Void};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub running: bool,
    pub paused: bool,
    /// Of this run, or the one that a restart leads to.
    pub track: u8,
    /// The last stage reached in order, counting from 1. Between runs, the last one visited, or 0.
    pub stage: u8,
    /// To checkpoints, in this run. A run with none is a pro run.
    pub teleports: u16,
    /// Why this run does not count.
    pub void: Option<Void>,
    /// Ticks completed since the one in which the run began, that one included.
    pub(crate) ticks: u32,
    /// How far into its tick the run began.
    pub(crate) start_fraction: f32,
    /// One bit for each checkpoint zone that this run has touched.
    pub(crate) passed: u64,
    /// The value of `ticks` from which the next pause is allowed.
    pub(crate) pause_from: u32,
}

impl Timer {
    /// The run's time between ticks, or 0 when there is no run.
    pub fn seconds(&self, rules: &Rules) -> f64 {
        if self.running { self.seconds_at(rules, 0.0) } else { 0.0 }
    }

    /// There is a run, and nothing has spoilt it yet.
    pub fn counts(&self) -> bool {
        self.running && self.void.is_none()
    }

    /// The time at a fraction of the tick in progress.
    pub(crate) fn seconds_at(&self, rules: &Rules, fraction: f32) -> f64 {
        let ticks = f64::from(self.ticks) + f64::from(fraction) - f64::from(self.start_fraction);
        ticks * f64::from(rules.tick_ns) / 1e9
    }

    /// The value of `ticks` some seconds from now.
    pub(super) fn ticks_after(&self, rules: &Rules, seconds: f32) -> u32 {
        self.ticks.saturating_add((seconds / rules.tick_seconds()) as u32)
    }

    pub(super) fn started(track: u8, fraction: f32) -> Self {
        Self { running: true, track, stage: 1, start_fraction: fraction, ..Self::default() }
    }

    pub(crate) fn stopped(self) -> Self {
        Self { track: self.track, stage: self.stage, ..Self::default() }
    }

    pub(crate) fn end_tick(&mut self) {
        self.ticks = self.ticks.saturating_add(u32::from(self.running));
    }
}

impl Tick<'_> {
    pub(super) fn stop_timer(&mut self) {
        if self.state.timer.running {
            self.state.end_run();
            self.scratch.events.push(Event::TimerStop);
        }
    }

    pub(crate) fn void_run(&mut self, reason: Void) {
        if self.state.timer.counts() {
            self.state.timer.void = Some(reason);
            self.scratch.events.push(Event::TimerVoid { reason });
        }
    }
}
