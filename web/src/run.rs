//! The run that the timer box and the list of splits are about.

use serde::Serialize;
use surfd_movement::{Action, Event, Rules, Step, Timer, World};
use surfd_protocol::RunStatus;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run {
    seconds: Option<f64>,
    paused: bool,
    counts: bool,
    /// Why it does not count.
    void: Option<String>,
    track: u8,
    stage: u8,
    /// 0 where unknown.
    stages: u8,
    teleports: u16,
}

impl Run {
    pub fn own(timer: &Timer, rules: &Rules, world: &World) -> Self {
        Self::new(timer.running.then(|| timer.seconds(rules)), Some(RunStatus::of(timer)), world)
    }

    /// A replay has no `status`.
    pub fn new(seconds: Option<f64>, status: Option<RunStatus>, world: &World) -> Self {
        let stages = status.as_ref().map_or(0, |status| world.last_stage(status.track));
        let RunStatus { void, paused, track, stage, teleports, .. } = status.unwrap_or_default();
        let void = void.filter(|_| seconds.is_some());
        let counts = seconds.is_some() && void.is_none();
        Self { seconds, paused, counts, void, track, stage: stage.max(1), stages, teleports }
    }
}

/// Tells when the player's splits stop being those of the run on screen.
#[derive(Default)]
pub struct SplitTracker {
    /// The run's time so far. It stays after a finish, until the player starts over.
    reached: Option<f64>,
}

impl SplitTracker {
    /// Gives whether the step left the run that the splits were of.
    pub fn follow(&mut self, &Step { before, after, rules, command, events, .. }: &Step) -> bool {
        let finish = events.iter().find_map(|event| match *event {
            Event::TimerFinish { seconds, .. } => Some(seconds),
            _ => None,
        });
        let running = after.timer.running.then(|| after.timer.seconds(rules));
        let has_moved = before.teleports != after.teleports && command.action != Action::None;
        let is_over = has_moved || events.contains(&Event::TimerStop);
        let reached = finish.or(running).or(self.reached.filter(|_| !is_over));
        std::mem::replace(&mut self.reached, reached) > reached && finish.is_none()
    }

    /// A split comes a round trip late, and by then the player may have restarted.
    pub fn is_current(&self, seconds: f64) -> bool {
        // After a correction the server's time may be a little ahead of the predicted one.
        self.reached.is_some_and(|reached| seconds <= reached + 0.5)
    }
}
