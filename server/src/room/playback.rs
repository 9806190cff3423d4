//! Stored runs, played over and over from their paths.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use surfd_protocol::replay::{Frame, Path};
use surfd_protocol::{Pose, Watched};

use super::GHOST_SLOT;

/// At each end of the run.
const REST: Duration = Duration::from_secs(1);

pub(crate) struct Playback {
    pub path: Arc<Path>,
    pub started: Duration,
}

impl Playback {
    /// `None` for an empty path.
    pub(super) fn seen(&self, now: Duration) -> Option<Watched> {
        let since_start = now.saturating_sub(self.started);
        let Path { tick_ns, frames } = &*self.path;
        let (tick_ns, last) = (u128::from(*tick_ns).max(1), frames.len().checked_sub(1)?);
        let (rest, ticks) =
            ((REST.as_nanos() / tick_ns) as usize, (since_start.as_nanos() / tick_ns) as usize);
        let lap_ticks = frames.len() + 2 * rest;
        let (lap, in_lap) = (ticks / lap_ticks, ticks % lap_ticks);
        let at = in_lap.saturating_sub(rest).min(last);
        let (frame, tick_seconds) = (frames[at], tick_ns as f32 / 1e9);
        let next = frames.get(at + 1).filter(|next| in_lap >= rest && next.teleports == frame.teleports);
        let Frame { position, yaw, pitch, buttons, ducked, teleports } = frame;
        let pose = Pose {
            slot: GHOST_SLOT,
            generation: 0,
            position,
            velocity: next.map_or(Vec3::ZERO, |next| (next.position - position) / tick_seconds),
            yaw,
            pitch,
            ducked,
            // Going back to the start counts as one more.
            teleports: (frames[last].teleports.wrapping_sub(frames[0].teleports).wrapping_add(1))
                .wrapping_mul(lap as u8)
                .wrapping_add(teleports),
            age: Duration::from_nanos((since_start.as_nanos() % tick_ns) as u64),
        };
        Some(Watched { pose, buttons, seconds: Some(at as f32 * tick_seconds) })
    }
}
