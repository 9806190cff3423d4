//! A recording as a path to watch, and what it says of its own run.

use surfd_protocol::replay::{self, Path};

use super::human_run::every_position;
use super::{LONGEST_TICK_NS, Recording};

/// What a replay's header or name says, as far as its format has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claim {
    pub seconds: Option<f64>,
    /// The number of the player's Steam account.
    pub account: Option<u32>,
    /// As its timer numbers them.
    pub style: u8,
    /// 0 is a full run.
    pub stage: u8,
    /// Frames before the timer starts.
    pub(super) lead_in: Option<usize>,
}

impl Recording {
    /// The map's name, which is untrusted, and the track.
    pub fn course(&self) -> (&str, u8) {
        (&self.map, self.track)
    }

    /// From the start to the finish, where the format says which frames those are.
    pub fn into_path(mut self) -> anyhow::Result<Path> {
        let rules = self.rules(None, None)?;
        self.complete(&rules);
        let (positions, mut teleports) = (every_position(&self.frames, rules.tick_seconds()), 0_u8);
        let frames = self.frames.iter().zip(positions).map(|(frame, position)| {
            teleports = teleports.wrapping_add(frame.teleported.into());
            let (yaw, pitch, buttons) = (frame.command.yaw, frame.command.pitch, frame.command.buttons);
            replay::Frame { position, yaw, pitch, buttons, ducked: frame.ducked, teleports }
        });
        // A speed factor stretches the player's ticks, but not those of the clock.
        let tick_ns = if self.speed_factor(&rules).is_some() { LONGEST_TICK_NS } else { rules.tick_ns };
        let (first, count) = match (self.claim.lead_in, self.claim.seconds) {
            (Some(first), Some(seconds)) if first < self.frames.len() => {
                (first, ((seconds * 1e9 / f64::from(tick_ns)).ceil() as usize).saturating_add(1))
            }
            _ => (0, usize::MAX),
        };
        Ok(Path { tick_ns, frames: frames.skip(first).take(count).collect() })
    }
}
