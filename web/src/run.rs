//! The run that the timer box and the list of splits are about.

use std::fmt::Display;

use surfd_movement::{Action, Event, Step, Timer, World};
use surfd_protocol::RunStatus;

use crate::readout::{Readout, Slot};

#[derive(Default)]
pub struct Run<'a> {
    seconds: Option<f64>,
    paused: bool,
    void: Option<&'a dyn Display>,
    /// Unknown for a mere path.
    track: Option<u8>,
    stage: u8,
    teleports: u16,
}

impl<'a> Run<'a> {
    pub fn of_timer(seconds: Option<f64>, timer: Option<&'a Timer>) -> Self {
        let Some(&Timer { ref void, paused, track, stage, teleports, .. }) = timer else {
            return Self { seconds, ..Self::default() };
        };
        Self { seconds, paused, void: void.as_ref().map(|it| it as _), track: Some(track), stage, teleports }
    }

    pub fn of_status(seconds: Option<f64>, status: Option<&'a RunStatus>) -> Self {
        let Some(&RunStatus { ref void, paused, track, stage, teleports, .. }) = status else {
            return Self { seconds, ..Self::default() };
        };
        Self { seconds, paused, void: void.as_ref().map(|it| it as _), track: Some(track), stage, teleports }
    }

    /// Why it does not count.
    pub fn void(&self) -> Option<&dyn Display> {
        self.seconds.and(self.void)
    }

    pub fn write(&self, world: &World, readout: &mut Readout) {
        readout.set(Slot::Seconds, self.seconds.map(|seconds| seconds as f32));
        readout.set(Slot::Paused, f32::from(self.paused));
        readout.set(Slot::Track, f32::from(self.track.unwrap_or(0)));
        readout.set(Slot::Stage, f32::from(self.stage.max(1)));
        readout.set(Slot::Stages, f32::from(self.track.map_or(0, |track| world.last_stage(track))));
        readout.set(Slot::Teleports, f32::from(self.teleports));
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
