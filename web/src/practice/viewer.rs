//! The replay viewer: a clock that can be moved, and a camera that can be freed.

use std::time::Duration;

use glam::Vec3;
use serde::Deserialize;
use surfd_movement::{Buttons, Rules, State, Step, StrafeWatcher, World};
use surfd_protocol::replay::Replay;

use super::cues::Cues;
use super::simulation::Simulation;
use super::stored_run::StoredRun;
use crate::brush_poses::BrushPoses;
use crate::controls::Controls;
use crate::readout::{Readout, Slot};

const RATES: [f64; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_RATE: usize = 4;
const GRAPH_COLUMNS: usize = 512;
/// In seconds at the finish, before it plays again.
const REST: f64 = 1.5;
/// In units a second, and in units behind the eyes: the free camera's speed and its first place.
const FLYING: f32 = 900.0;
const BACKED_OFF: f32 = 160.0;
/// In units: twice a path's rounding.
const SAME_PLACE: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ViewerControl {
    Pause,
    Faster,
    Slower,
    FreeCamera,
    /// To a share of the run.
    Seek(f64),
    /// By seconds.
    Skip(f64),
    /// By ticks, and pauses.
    Step(i32),
}

/// What is to be drawn in place of the player's own view.
#[derive(Default)]
pub struct Shown {
    pub eyes: Vec3,
    pub yaw: f64,
    pub pitch: f64,
    pub velocity: Vec3,
    pub buttons: Buttons,
    pub seconds: f64,
    /// Where the run could be simulated again.
    pub state: Option<State>,
    pub strafes: StrafeWatcher,
}

pub struct Viewer {
    run: StoredRun,
    rules: Rules,
    simulation: Option<Simulation>,
    /// It runs on past the last frame for the rest.
    moment: f64,
    rate: usize,
    is_playing: bool,
    /// The free camera's place, and its angles.
    pub free: Option<(Vec3, Controls)>,
    last_frame: Option<Duration>,
    pub shown: Shown,
}

impl Viewer {
    /// A `replay` that is missing or cannot be read, such as one of newer physics, leaves the path alone to go by.
    pub fn open(path: &[u8], replay: &[u8], seconds: f64, mode: &str) -> Result<Self, String> {
        let replay = Replay::from_bytes(replay).ok();
        let rules = replay.as_ref().map(|it| it.header.rules.clone()).or_else(|| Rules::preset(mode));
        Ok(Self {
            run: StoredRun::read(path, seconds)?,
            rules: rules.or_else(|| Rules::preset("surf")).ok_or("its mode is unknown")?,
            simulation: replay.as_ref().map(Simulation::new),
            moment: 0.0,
            rate: NORMAL_RATE,
            is_playing: true,
            free: None,
            last_frame: None,
            shown: Shown::default(),
        })
    }

    /// Level speeds, evenly through the run.
    pub fn graph(&self) -> Vec<f32> {
        let speed = |column| {
            let share = column as f64 / (GRAPH_COLUMNS - 1) as f64;
            self.run.velocity((share * self.run.last() as f64) as usize).truncate().length()
        };
        (0..GRAPH_COLUMNS).map(speed).collect()
    }

    pub fn control(&mut self, control: ViewerControl) {
        let last = self.run.last() as f64;
        let moment = self.moment.min(last);
        let mut go_to = |moment: f64| self.moment = moment.round().clamp(0.0, last);
        match control {
            ViewerControl::Seek(share) => go_to(share * last),
            ViewerControl::Skip(seconds) => go_to(moment + seconds / self.run.tick),
            ViewerControl::Step(ticks) => {
                go_to(moment + f64::from(ticks));
                self.is_playing = false;
            }
            ViewerControl::Pause => {
                go_to(moment);
                self.is_playing = !self.is_playing;
            }
            ViewerControl::Faster => self.rate = (self.rate + 1).min(RATES.len() - 1),
            ViewerControl::Slower => self.rate = self.rate.saturating_sub(1),
            ViewerControl::FreeCamera if self.free.is_some() => self.free = None,
            ViewerControl::FreeCamera => {
                let mut angles = Controls::default();
                (angles.yaw, angles.pitch) = (self.shown.yaw, self.shown.pitch);
                self.free = Some((self.shown.eyes - axes(&angles)[0] * BACKED_OFF, angles));
            }
        }
    }

    /// Moves on to `now`. `held` flies the free camera.
    pub fn update(
        &mut self,
        now: Duration,
        world: &World,
        held: Buttons,
        cues: &mut Cues,
        readout: &mut Readout,
    ) {
        // A hidden tab draws nothing, and should not miss the run.
        let elapsed = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now)).as_secs_f64().min(0.5);
        let last = self.run.last() as f64;
        if self.is_playing {
            let rate = if self.moment < last { RATES[self.rate] } else { 1.0 };
            self.moment += elapsed * rate / self.run.tick;
            if self.moment > last + REST / self.run.tick {
                self.moment = 0.0;
            }
        }
        let (run, moment) = (&self.run, self.moment.min(last));
        let (index, is_heard) = (moment.ceil() as usize, self.is_playing);
        let frame = run.frames[index];
        let cursor = self.simulation.as_mut().and_then(|simulation| {
            simulation.prepare(world);
            let hear = |step: &Step, strafes: &StrafeWatcher| {
                if is_heard {
                    cues.follow(step, strafes)
                }
            };
            simulation.seek(world, index, hear).copied()
        });
        // On a map that has changed since, the commands lead somewhere else.
        let cursor = cursor.filter(|it| it.state.position.abs_diff_eq(frame.position, SAME_PLACE));
        let rules = &self.rules;
        let [yaw, pitch] = run.view(moment);
        self.shown = Shown {
            eyes: run.place(moment, |stance| rules.eyes(stance)),
            yaw,
            pitch,
            velocity: cursor.map_or_else(|| run.velocity(index), |it| it.state.velocity),
            buttons: frame.buttons,
            seconds: run.seconds_at(moment),
            state: cursor.map(|it| it.state),
            strafes: cursor.map(|it| it.strafes).unwrap_or_default(),
        };
        if let Some((eyes, angles)) = &mut self.free {
            let axis = |to, from| f32::from(held.contains(to)) - f32::from(held.contains(from));
            let [ahead, right] = axes(angles);
            let way =
                ahead * axis(Buttons::FORWARD, Buttons::BACK) + right * axis(Buttons::RIGHT, Buttons::LEFT);
            *eyes += way * (elapsed as f32 * FLYING * if held.contains(Buttons::DUCK) { 0.2 } else { 1.0 });
            (self.shown.eyes, self.shown.yaw, self.shown.pitch) = (*eyes, angles.yaw, angles.pitch);
            run.draw_figure(moment, rules, readout);
            run.draw_line(moment, *eyes, readout);
        }
        let is_preparing = self.simulation.as_ref().is_some_and(|it| !it.is_complete());
        readout.set(Slot::Simulated, if cursor.is_some() { 1.0 } else { f32::from(is_preparing) - 1.0 });
        readout.set(Slot::Tick, index as f32);
        readout.set(Slot::Progress, (moment / last.max(1.0)) as f32);
        readout.set(Slot::Rate, RATES[self.rate] as f32);
        readout.set(Slot::Playing, f32::from(self.is_playing));
        readout.set(Slot::FreeCamera, f32::from(self.free.is_some()));
    }

    pub fn is_moving(&self) -> bool {
        self.is_playing && self.moment < self.run.last() as f64
    }

    /// As the run had them, with how far through their tick they are.
    pub fn brush_poses(&self) -> Option<(&BrushPoses, f32)> {
        let moment = self.moment.min(self.run.last() as f64);
        let simulation = self.simulation.as_ref().filter(|_| self.shown.state.is_some())?;
        Some((&simulation.brush_poses, (1.0 + moment - moment.ceil()) as f32))
    }
}

/// Ahead, and to the right.
fn axes(angles: &Controls) -> [Vec3; 2] {
    let [(left, ahead), (down, level)] =
        [angles.yaw, angles.pitch].map(|it| (it as f32).to_radians().sin_cos());
    [Vec3::new(ahead * level, left * level, -down), Vec3::new(left, -ahead, 0.0)]
}
