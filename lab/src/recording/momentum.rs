//! Momentum Mod's `.momrec`, later named `.mrf`: the view, position and keys after each tick.

use anyhow::{Result, ensure};

use super::bytes::Bytes;
use super::frame::checked_position;
use super::{Frame, Holds, Recording, Timer};

pub const MAGIC: &[u8] = b"MOMR";
const FRAME_BYTES: usize = 32;
/// Fourteen numbers for each zone, and for the whole run.
const STATISTICS_BYTES: usize = 56;
const STANDING_EYES: f32 = 64.0;
const DUCKED_EYES: f32 = 47.0;

/// The header changed while its version stayed 1.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Texts have their length in front.
    Counted,
    /// Texts end in a zero.
    Terminated,
    /// So too, and the run has a first and a last tick in place of a time.
    Ticks,
}

pub fn read(all: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(all, MAGIC.len());
    let version = bytes.u8("the version")?;
    ensure!(version == 1, "byte 4: it has Momentum's version {version}, and surfd reads 1");
    // The high byte of a length is zero, and the second letter of a map's name is not.
    if all.get(bytes.at() + 1) == Some(&0) {
        return read_as(bytes, Layout::Counted);
    }
    // Only one of the two can count the frames that fill the rest of the file.
    read_as(bytes.clone(), Layout::Ticks)
        .or_else(|error| read_as(bytes, Layout::Terminated).map_err(|_| error))
}

fn read_as(mut bytes: Bytes, layout: Layout) -> Result<Recording> {
    let text = |bytes: &mut Bytes, what| match layout {
        Layout::Counted => {
            let length = u16::from_le_bytes(bytes.array(what)?);
            bytes.text(length.into(), what)
        }
        _ => bytes.text_until(0, what),
    };
    let map = text(&mut bytes, "the map's name")?;
    for what in ["the map's hash", "the player's name", "the player's id"] {
        text(&mut bytes, what)?;
    }
    let tick_seconds = bytes.tick("the tick's length", |seconds| seconds)?;
    bytes.take(if layout == Layout::Ticks { 4 } else { 8 }, "the run's flags")?;
    text(&mut bytes, "the date")?;
    let track = match layout {
        Layout::Ticks => bytes.take(10, "the run's ticks and track")?[8],
        _ => bytes.take(8, "the run's start and bonus")?[4],
    };
    if bytes.u8("the statistics")? != 0 {
        let zones = usize::from(bytes.u8("the statistics")?);
        bytes.take(STATISTICS_BYTES * (zones + 1), "the statistics")?;
    }
    let (count, mut eyes, mut ducked) = (bytes.count("the number of frames")?, STANDING_EYES, false);
    let frames = bytes.frames(count, |bytes| {
        let mut bytes = Bytes::new(bytes.take(FRAME_BYTES, "the frame")?, 0);
        let (view, position) = (bytes.vector("the view")?, checked_position(bytes.vector("the position")?)?);
        let last_eyes = std::mem::replace(&mut eyes, bytes.f32("the eyes")?);
        // The box stays short until the eyes are all the way up.
        ducked = eyes == DUCKED_EYES || ducked && last_eyes < eyes && eyes < STANDING_EYES;
        Ok(Frame { position: Some(position), ducked, ..Frame::new(bytes.u32("the keys")?, view.x, view.y)? })
    })?;
    bytes.end()?;
    let holds = Holds { velocity: false, ground: false, ducked: true, ladder: false };
    Ok(Recording {
        map,
        track,
        mode: if tick_seconds < 1.0 / 90.0 { "bhop" } else { "surf-css" },
        tick_seconds: Some(tick_seconds),
        untried: layout != Layout::Counted,
        notes: vec![
            "Momentum lifts a player who jumps, so the height after that tick is the recorded one".into(),
        ],
        ..Recording::new(
            Timer::Momentum,
            if layout == Layout::Counted { "1" } else { "1 (0.8)" },
            holds,
            frames,
        )
    })
}
