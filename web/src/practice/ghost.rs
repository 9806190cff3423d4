//! A stored run that starts with the player's own, and how far behind it they are.

use glam::Vec3;
use surfd_movement::{Rules, State, Step};

use super::stored_run::StoredRun;
use crate::readout::{Readout, Slot};

/// In seconds of the ghost's run: how far from the last match the next is looked for.
const NEARBY: f64 = 1.0;
/// In units. Beyond the first the whole path is searched, and beyond the second there is nothing to compare.
const STRAYED: f32 = 256.0;
const LOST: f32 = 1024.0;
/// The most frames tried in a search of the whole path, and the ticks between two such searches.
const SAMPLES: usize = 4096;
const SEARCH_EVERY: u32 = 32;

pub struct Ghost {
    run: StoredRun,
    /// When the ghost was where the player is.
    matched: f64,
    is_lost: bool,
    ticks: u32,
    teleports: u8,
}

impl Ghost {
    pub fn new(run: StoredRun) -> Self {
        Self { run, matched: 0.0, is_lost: true, ticks: 0, teleports: 0 }
    }

    pub fn follow(&mut self, &Step { rules, after, .. }: &Step) {
        if !after.timer.running {
            (self.matched, self.is_lost, self.teleports) = (0.0, true, after.teleports);
        } else if !after.timer.paused {
            self.find(after.position, after.teleports, f64::from(rules.tick_seconds()));
        }
    }

    fn find(&mut self, feet: Vec3, teleports: u8, seconds: f64) {
        let (last, reach) = (self.run.last(), (NEARBY / self.run.tick).min(1000.0) as usize);
        let around = |at: usize, reach| at.saturating_sub(reach)..=(at + reach).min(last);
        let was_teleported = std::mem::replace(&mut self.teleports, teleports) != teleports;
        let mut best = self.nearest(feet, seconds, around(self.matched as usize, reach));
        self.ticks = self.ticks.wrapping_add(1);
        if was_teleported || best.1 > STRAYED && self.ticks.is_multiple_of(SEARCH_EVERY) {
            let stride = last / SAMPLES + 1;
            let (rough, _) = self.nearest(feet, seconds, (0..=last).step_by(stride));
            let elsewhere = self.nearest(feet, seconds, around(rough as usize, stride));
            if elsewhere.1 < best.1 / 2.0 {
                best = elsewhere;
            }
        }
        (self.matched, self.is_lost) = (best.0, best.1 > LOST);
    }

    /// The moment and the distance. Where the ghost stood still, the match keeps pace with the player's `seconds`.
    fn nearest(&self, feet: Vec3, seconds: f64, indices: impl Iterator<Item = usize>) -> (f64, f32) {
        let expected = self.matched + seconds / self.run.tick;
        let on_span = |index: usize| {
            let [from, to] = self.run.span(index).map(|frame| frame.position);
            let along = (feet - from).dot(to - from) / from.distance_squared(to).max(1e-6);
            let share = along.clamp(0.0, 1.0);
            (index as f64 + f64::from(share), from.lerp(to, share).distance(feet))
        };
        let cost = |&(moment, distance): &(f64, f32)| f64::from(distance) + 1e-4 * (moment - expected).abs();
        indices.map(on_span).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or((0.0, f32::INFINITY))
    }

    /// `share` runs from 0 to 1 through the tick that led to `state`.
    pub fn write(&self, state: &State, rules: &Rules, share: f32, readout: &mut Readout) {
        let seconds = state.timer.seconds(rules);
        let to_come = if state.timer.paused { 0.0 } else { (1.0 - share) * rules.tick_seconds() };
        self.run.draw_figure(self.run.moment_at(seconds - f64::from(to_come)), rules, readout);
        self.run.draw_line(self.matched, state.position + Vec3::Z * rules.eyes(state.stance()), readout);
        if state.timer.running && !self.is_lost {
            let speeds =
                [state.velocity, self.run.velocity(self.matched as usize)].map(|it| it.truncate().length());
            readout.set(Slot::Behind, (seconds - self.run.seconds_at(self.matched)) as f32);
            readout.set(Slot::Faster, speeds[0] - speeds[1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use surfd_protocol::replay::Frame;

    use super::*;

    #[test]
    fn the_match_follows_a_slower_player_back_through_a_teleport_and_is_lost_far_away() {
        // Ten seconds along x, at 1,000 units a second.
        let frames = (0..1000).map(|at| Frame { position: Vec3::X * (at * 10) as f32, ..Frame::default() });
        let mut ghost = Ghost::new(StoredRun { frames: frames.collect(), tick: 0.01, seconds: 9.99 });
        for tick in 0..1000 {
            ghost.find(Vec3::new(tick as f32 * 7.5, 100.0, 0.0), 0, 0.01);
        }
        assert!((ghost.matched - 749.25).abs() < 0.02 && !ghost.is_lost, "{}", ghost.matched);
        ghost.find(Vec3::X * 1234.0, 1, 0.01);
        assert!((ghost.run.seconds_at(ghost.matched) - 1.239).abs() < 1e-4, "{}", ghost.matched);
        ghost.find(Vec3::Y * 2000.0, 2, 0.01);
        assert!(ghost.is_lost);
    }
}
