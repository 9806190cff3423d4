//! A recording as bots want it: a position on every tick, and no failed attempts.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use surfd_client_sim::bots::pilot::{HumanFrame, HumanRun};

use super::{Frame, Recording};

impl Recording {
    /// `name` is what the log calls it.
    pub fn into_human_run(mut self, name: String) -> anyhow::Result<HumanRun> {
        let rules = self.rules(None, None)?;
        self.complete(&rules);
        let positions = every_position(&self.frames, rules.tick_seconds());
        let frames = self.frames.iter().zip(positions).map(|(frame, position)| {
            let Frame { command, velocity, on_ground, teleported, .. } = *frame;
            HumanFrame { command, position, velocity, on_ground, teleported }
        });
        // The first frame has no step to take a velocity from.
        let frames = without_retries(frames.skip(usize::from(!self.holds.velocity)));
        Ok(HumanRun { name, map: self.map, track: self.track, tick_seconds: rules.tick_seconds(), frames })
    }
}

/// Between two recorded positions, adds up the velocities and spreads what is left over evenly.
pub(super) fn every_position(frames: &[Frame], dt: f32) -> Vec<Vec3> {
    let (mut positions, mut last_known) = (Vec::<Vec3>::with_capacity(frames.len()), 0);
    for (number, frame) in frames.iter().enumerate() {
        let rise = (frames[number.saturating_sub(1)].velocity.z + frame.velocity.z) / 2.0;
        let reckoned = positions.last().map_or(Vec3::ZERO, |&last| last + frame.velocity.with_z(rise) * dt);
        let known = frame.position.or(frame.imposed.0);
        if let Some(known) = known {
            let each = (known - reckoned) / (number - last_known).max(1) as f32;
            for (ticks, position) in
                positions[last_known..].iter_mut().enumerate().filter(|_| !frame.teleported)
            {
                *position += each * ticks as f32;
            }
            last_known = number;
        }
        positions.push(known.unwrap_or(reckoned));
    }
    positions
}

/// Cuts out whatever ended in a teleport back to where the player had been, such as a checkpoint.
fn without_retries(frames: impl Iterator<Item = HumanFrame>) -> Vec<HumanFrame> {
    let (mut kept, mut visits) = (Vec::<HumanFrame>::new(), HashMap::<IVec3, usize>::new());
    let cell = |frame: &HumanFrame| frame.position.round().as_ivec3();
    for frame in frames {
        let is_still_there =
            |&&number: &&usize| kept.get(number).is_some_and(|old| cell(old) == cell(&frame));
        match visits.get(&cell(&frame)).filter(is_still_there) {
            Some(&number) if frame.teleported => kept.truncate(number + 1),
            _ => {
                visits.insert(cell(&frame), kept.len());
                kept.push(frame);
            }
        }
    }
    kept
}
