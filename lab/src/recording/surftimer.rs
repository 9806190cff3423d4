//! What SurfTimer changed in ckSurf's `.rec`. This follows its source, and has met no real file.

use anyhow::Result;

use super::bytes::Bytes;
use super::{Frame, Holds, InputOrder, Recording, Timer};

/// Entries between two positions in version 1. ckSurf's are 101 apart.
const SNAPSHOT_INTERVAL: usize = 501;

/// Version 1 has ckSurf's layout, and only the numbers of the entries with a position tell the two apart.
pub fn has_its_snapshots(entries: &[usize]) -> bool {
    let earlier = [0].iter().chain(entries);
    earlier.zip(entries).any(|(earlier, later)| later - earlier == SNAPSHOT_INTERVAL)
}

/// Version 2 has the player before each command, with that command's keys.
pub fn read_frames(bytes: &mut Bytes, count: usize) -> Result<Recording> {
    const FRAME_BYTES: usize = 32;
    let frames = bytes.frames(count, |bytes| {
        let mut frame = Frame::read(bytes)?;
        frame.set_flags(bytes.u32("the flags")?);
        frame.set_move_type(bytes.u32("the move type")?);
        Ok(frame)
    })?;
    // The writer empties its whole buffer, which it grows two seconds ahead.
    bytes.take(bytes.left() - bytes.left() % FRAME_BYTES, "the spare frames")?;
    let holds = Holds { velocity: false, ground: true, ducked: true, ladder: true };
    let input_order = Some(InputOrder::KeysEarly);
    Ok(Recording { untried: true, input_order, ..Recording::new(Timer::SurfTimer, 2, holds, frames) })
}
