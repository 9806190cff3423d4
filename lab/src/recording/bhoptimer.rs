//! bhoptimer's `.replay`: lines of text, then "V2", then "FINAL" in twelve versions, the last three of which
//! come from its fork for surf.

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;

use super::bytes::Bytes;
use super::frame::checked_position;
use super::{Claim, Frame, Holds, InputOrder, MAX_FRAMES, Recording, Timer};

const MARK: &str = ":{SHAVITREPLAYFORMAT}";
const NEWEST: u32 = 12;
const TRIED: [u32; 2] = [9, 11];
/// What a held key asks for in CS:GO. In Counter-Strike: Source it is 400.
const CSGO_KEY_SPEED: u16 = 450;

fn first_line(bytes: &[u8]) -> &str {
    let line = bytes[..bytes.len().min(128)].split(|&byte| byte == b'\n').next().unwrap_or_default();
    str::from_utf8(line).unwrap_or_default().trim_end()
}

pub fn is_its(bytes: &[u8]) -> bool {
    let line = first_line(bytes);
    line.contains(MARK) || text_frame(line).is_ok()
}

pub fn read(stem: &str, all: &[u8]) -> Result<Recording> {
    let mut recording = match first_line(all).split_once(MARK) {
        None => without_header("text", text_frames(all)?),
        Some((number, kind)) => {
            let number: u32 =
                number.parse().with_context(|| format!("byte 0: {number:?} is not a number"))?;
            let mut bytes = Bytes::new(all, 0);
            bytes.text_until(b'\n', "the first line")?;
            let recording = match kind {
                "{V2}" => without_header("V2", bytes.frames(number as usize, Frame::read)?),
                "{FINAL}" => read_final(&mut bytes, number)?,
                _ => bail!("byte 0: {kind:?} is not a bhoptimer format that surfd knows"),
            };
            bytes.end()?;
            recording
        }
    };
    if recording.map.is_empty() {
        recording.map = stem.into();
    }
    choose_rules(&mut recording);
    Ok(recording)
}

fn without_header(version: &str, frames: Vec<Frame>) -> Recording {
    let holds = Holds { velocity: false, ground: false, ducked: false, ladder: false };
    let input_order = Some(InputOrder::KeysEarly);
    Recording { untried: true, input_order, ..Recording::new(Timer::Bhoptimer, version, holds, frames) }
}

fn text_frames(all: &[u8]) -> Result<Vec<Frame>> {
    let text = String::from_utf8_lossy(all);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    ensure!(lines.clone().count() <= MAX_FRAMES, "it is longer than the limit of {MAX_FRAMES} frames");
    lines.map(|(number, line)| text_frame(line).with_context(|| format!("line {number}"))).collect()
}

fn text_frame(line: &str) -> Result<Frame> {
    let fields: Vec<_> = line.trim().splitn(7, '|').collect();
    let [x, y, z, pitch, yaw, keys] = fields[..] else { bail!("expected x|y|z|pitch|yaw|keys") };
    let position = Some(checked_position(Vec3::new(x.parse()?, y.parse()?, z.parse()?))?);
    Ok(Frame { position, ..Frame::new(keys.parse::<i32>()?.cast_unsigned(), pitch.parse()?, yaw.parse()?)? })
}

fn read_final(bytes: &mut Bytes, version: u32) -> Result<Recording> {
    ensure!(
        (1..=NEWEST).contains(&version),
        "it has bhoptimer's version {version}, and surfd reads 1 to {NEWEST}"
    );
    let (mut map, mut style, mut track, mut outside_the_run, mut tick_seconds) =
        (String::new(), 0, 0, 0, None);
    if version >= 3 {
        (map, style, track) =
            (bytes.text_until(0, "the map's name")?, bytes.u8("the style")?, bytes.u8("the track")?);
        // Some versions wrote a negative number for none.
        outside_the_run = usize::try_from(bytes.u32("the frames before the run")?.cast_signed()).unwrap_or(0);
    }
    let count = bytes.count("the number of frames")?;
    let mut claim = Claim {
        seconds: Some(bytes.f32("the time")?.into()),
        style,
        lead_in: Some(outside_the_run),
        ..Claim::default()
    };
    if version >= 4 {
        claim.account = Some(bytes.u32("the player")?);
    } else {
        bytes.text_until(0, "the player")?;
    }
    if version >= 5 {
        outside_the_run += bytes.count("the frames after the run")?;
        tick_seconds = Some(bytes.tick("the tick rate", f64::recip)?);
    }
    bytes.take(if version >= 8 { 8 } else { 0 }, "the zone offsets")?;
    if version >= 10 {
        claim.stage = bytes.u8("the stage")?;
    }
    bytes.take(if version >= 12 { 4 } else { 0 }, "the date")?;
    if version >= 11 {
        let stages = usize::from(bytes.u8("the stages")?);
        bytes.take(12 * stages.saturating_sub(1), "the stages")?;
    }
    let total = if version >= 7 { count + outside_the_run } else { count };
    let frames = bytes.frames(total, |bytes| read_frame(bytes, version))?;
    let has_flags = version >= 2;
    let holds = Holds { velocity: false, ground: has_flags, ducked: has_flags, ladder: has_flags };
    let style =
        (style != 0).then(|| format!("it is in its server's style {style}, whose settings it does not hold"));
    Ok(Recording {
        claim,
        map,
        track,
        tick_seconds,
        untried: !TRIED.contains(&version),
        input_order: (version < 9).then_some(InputOrder::KeysEarly),
        notes: style.into_iter().collect(),
        ..Recording::new(Timer::Bhoptimer, version, holds, frames)
    })
}

fn read_frame(bytes: &mut Bytes, version: u32) -> Result<Frame> {
    let mut frame = Frame::read(bytes)?;
    if version >= 2 {
        frame.set_flags(bytes.u32("the flags")?);
        frame.set_move_type(bytes.u32("the move type")?);
    }
    if version >= 6 {
        bytes.take(4, "the mouse")?;
        frame.command.forward = i16::from_le_bytes(bytes.array("the speeds")?);
        frame.command.side = i16::from_le_bytes(bytes.array("the speeds")?);
    }
    if version >= 10 {
        bytes.take(4, "the stage")?;
    }
    Ok(frame)
}

/// The file names neither its game nor its cvars.
fn choose_rules(recording: &mut Recording) {
    let speeds = recording.frames.iter().flat_map(|frame| [frame.command.forward, frame.command.side]);
    let is_csgo = speeds.map(i16::unsigned_abs).max() == Some(CSGO_KEY_SPEED);
    let is_surf = recording.map.to_ascii_lowercase().starts_with("surf_");
    let is_fast = recording.tick_seconds.map_or(!is_surf, |seconds| seconds < 1.0 / 90.0);
    recording.mode = match (is_csgo, is_fast) {
        (true, _) => "surf",
        (false, true) => "bhop",
        (false, false) => "surf-css",
    };
    if is_csgo && !is_surf {
        recording.cvars.push(("sv_airaccelerate", 1000.0));
    }
}
