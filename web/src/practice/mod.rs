//! Aids to practice: a ghost, strafe feedback, the replay viewer, a lesson, and the cues for sound.

mod cues;
mod ghost;
mod lesson;
mod simulation;
mod stored_run;
#[cfg(test)]
mod tests;
mod viewer;

use std::time::Duration;

use serde::Deserialize;
use surfd_client_sim::Client;
use surfd_movement::{Buttons, Step, StrafeWatcher, World};

use self::cues::Cues;
use self::ghost::Ghost;
use self::lesson::{Lesson, Subject};
use self::stored_run::StoredRun;
use self::viewer::{Viewer, ViewerControl};
use crate::readout::{Readout, Slot};
use crate::request::{Answer, Reply, float_bytes};

/// Each that reads a file gives why it cannot, if so.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PracticeRequest {
    /// With a run's time, carries its path.
    Ghost(Option<f64>),
    /// Carries a path of this length, then its replay if there is one. Gives the graph's speeds.
    View {
        path_bytes: usize,
        seconds: f64,
        mode: String,
    },
    Viewer(ViewerControl),
    Lesson(Option<Subject>),
}

#[derive(Default)]
pub struct Practice {
    strafes: StrafeWatcher,
    cues: Cues,
    ghost: Option<Ghost>,
    lesson: Option<Lesson>,
    pub viewer: Option<Viewer>,
}

impl Practice {
    pub fn answer(&mut self, request: PracticeRequest, bytes: &[u8]) -> Reply {
        self.try_answer(request, bytes).unwrap_or_else(|cause| Reply::new(Answer::Practice(cause)))
    }

    fn try_answer(&mut self, request: PracticeRequest, bytes: &[u8]) -> Result<Reply, String> {
        match request {
            PracticeRequest::Ghost(None) => self.ghost = None,
            PracticeRequest::Ghost(Some(seconds)) => {
                self.ghost = Some(Ghost::new(StoredRun::read(bytes, seconds)?))
            }
            PracticeRequest::View { path_bytes, seconds, mode } => {
                let (path, replay) = bytes.split_at_checked(path_bytes).ok_or("its path is cut short")?;
                let graph = self.viewer.insert(Viewer::open(path, replay, seconds, &mode)?).graph();
                return Ok(Reply::new(None).with([float_bytes(&graph)]));
            }
            PracticeRequest::Viewer(control) => self.viewer.iter_mut().for_each(|it| it.control(control)),
            PracticeRequest::Lesson(subject) => self.lesson = subject.map(Lesson::new),
        }
        Ok(Reply::new(None))
    }

    /// Takes each of the player's own steps, while they watch nobody.
    pub fn follow(&mut self, step: &Step) {
        self.strafes.watch(step);
        self.cues.follow(step, &self.strafes);
        self.ghost.iter_mut().for_each(|ghost| ghost.follow(step));
        self.lesson.iter_mut().for_each(|lesson| lesson.follow(step, &self.strafes));
    }

    /// Call it before each frame.
    pub fn update(
        &mut self,
        now: Duration,
        client: &Client,
        world: &World,
        held: Buttons,
        readout: &mut Readout,
    ) {
        if let Some(viewer) = &mut self.viewer {
            viewer.update(now, world, held, &mut self.cues, readout);
            readout.set(Slot::AirSpeed, viewer.is_moving().then(|| viewer.shown.velocity.length()));
            write_strafes(&viewer.shown.strafes, readout);
        } else if let Some(watched) = client.watched(now) {
            readout.set(Slot::AirSpeed, watched.pose.velocity.length());
        } else if let (Some(rules), Some((_, state))) = (client.rules(), client.present()) {
            readout.set(Slot::AirSpeed, (!state.timer.paused).then(|| state.velocity.length()));
            write_strafes(&self.strafes, readout);
            self.ghost.iter().for_each(|ghost| ghost.write(state, rules, client.tick_share(now), readout));
            self.lesson.iter().for_each(|lesson| lesson.write(readout));
        }
        self.cues.write(readout);
    }
}

fn write_strafes(strafes: &StrafeWatcher, readout: &mut Readout) {
    for (strafing, gain, sync) in
        [(strafes.flight, Slot::Gain, Slot::Sync), (strafes.run, Slot::RunGain, Slot::RunSync)]
    {
        readout.set(gain, strafing.gain());
        readout.set(sync, strafing.gain().map(|_| strafing.sync()));
    }
    if let Some(boarding) = strafes.boarding {
        readout.set(Slot::BoardLost, boarding.lost);
        readout.set(Slot::BoardSpeed, boarding.speed);
        readout.set(Slot::BoardDegrees, boarding.degrees);
        readout.set(Slot::RunLost, strafes.lost_in_run);
    }
}
