//! A person's run as a line, and how far along and off it a bot is. A place is a number of frames.

use glam::Vec3;
use surfd_movement::{Command, Rules, State};

use super::{HumanFrame, HumanRun};

/// An error of velocity counts as the distance that it makes in this time.
const FORESIGHT_SECONDS: f32 = 0.3;
/// A bot that lands this much before or after the person still takes their jump.
const JUMP_SECONDS: f32 = 0.15;
const TELEPORT_SECONDS: f32 = 0.5;
/// In units a second: slower than this, the direction of travel says little.
const SLOW: f32 = 50.0;

pub struct Line<'a> {
    pub run: &'a HumanRun,
    /// Frames in one of the server's ticks.
    pub pace: f32,
    /// By frame: whether a bot on the ground should jump.
    jumps: Vec<bool>,
}

impl<'a> Line<'a> {
    pub fn new(run: &'a HumanRun, rules: &Rules) -> Self {
        let (frames, slack) = (&run.frames, (JUMP_SECONDS / run.tick_seconds) as usize);
        let mut jumps = vec![false; frames.len()];
        let takes_off =
            |&at: &usize| frames[at - 1].on_ground && frames[at].velocity.z > rules.jump_impulse / 2.0;
        for at in (1..frames.len()).filter(takes_off) {
            let is_hop = !frames[at.saturating_sub(3)].on_ground;
            jumps[at.saturating_sub(if is_hop { slack } else { 0 })..frames.len().min(at + slack)].fill(true);
        }
        Self { run, pace: rules.tick_seconds() / run.tick_seconds, jumps }
    }

    pub fn end(&self) -> f32 {
        (self.run.frames.len() - 1) as f32
    }

    fn frame(&self, at: usize) -> &HumanFrame {
        &self.run.frames[at.min(self.run.frames.len() - 1)]
    }

    pub fn jumps(&self, at: f32) -> bool {
        self.jumps.get(at.round() as usize) == Some(&true)
    }

    /// The keys and the ground are those of the nearest frame.
    pub fn sample(&self, at: f32) -> HumanFrame {
        let (from, to, share) = (self.frame(at as usize), self.frame(at as usize + 1), at.max(0.0).fract());
        if to.teleported {
            return *from;
        }
        let nearest = if share < 0.5 { from } else { to };
        let turn = libm::remainder(to.command.yaw_degrees() - from.command.yaw_degrees(), 360.0);
        let yaw = from.command.yaw_degrees() + turn * f64::from(share);
        HumanFrame {
            command: Command { pitch: nearest.command.pitch, ..nearest.command.looking(0.0, yaw) },
            position: from.position.lerp(to.position, share),
            velocity: from.velocity.lerp(to.velocity, share),
            ..*nearest
        }
    }

    /// The place of a bot that was at `at` a tick ago. One that is a little behind has not missed anything.
    pub fn advance(&self, at: f32, before: &State, state: &State) -> f32 {
        if state.teleports != before.teleports {
            let reach = TELEPORT_SECONDS / self.run.tick_seconds;
            let near = (at - reach) as usize..=(at + reach).min(self.end()) as usize;
            let distance = |at: usize| self.frame(at).position.distance(state.position);
            let arrivals = near.filter(|&at| self.frame(at).teleported);
            return arrivals.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).map_or(at, |at| at as f32);
        }
        let HumanFrame { position, velocity, .. } = self.sample(at + self.pace);
        let ahead = (state.position - position).dot(velocity) / velocity.length_squared().max(SLOW * SLOW);
        let next =
            at + self.pace + (ahead / self.run.tick_seconds / 4.0).clamp(-self.pace / 2.0, self.pace / 2.0);
        let teleport = (at as usize + 1..=next as usize).find(|&at| self.frame(at).teleported);
        teleport.map_or(next, |at| at as f32 - 1.0).min(self.end())
    }

    pub fn offset(&self, at: f32, state: &State) -> Vec3 {
        self.sample(at).position - state.position
    }

    /// In square units.
    pub fn cost(&self, at: f32, state: &State) -> f32 {
        let frame = self.sample(at);
        let drift = (frame.velocity - state.velocity) * FORESIGHT_SECONDS;
        let offset = frame.position - state.position;
        offset.length_squared() + (offset + drift).length_squared()
    }
}
