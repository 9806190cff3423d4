//! gokz's `.replay`. Version 1 has positions and keys. Version 2 has the whole player, as the fields that changed.

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use surfd_movement::{Buttons, Rules};

use super::bytes::Bytes;
use super::frame::{bit, checked_position, checked_velocity};
use super::motion::TELEPORT_DISTANCE;
use super::{Claim, Frame, Holds, InputOrder, MAX_FRAMES, Recording, Timer};

pub const MAGIC: &[u8] = b"zkog";
const MODES: [&str; 3] = ["vnl", "skz", "kzt"];
/// Of a frame in version 2. The first stands for the mask itself.
const FIELDS: u32 = 20;
/// A run's replay begins this long before its timer.
const LEAD_IN_SECONDS: f64 = 2.0;

type Fields = [u32; FIELDS as usize];

pub fn read(all: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(all, MAGIC.len());
    match bytes.u8("the version")? {
        1 => read_first(&mut bytes),
        2 => read_second(&mut bytes),
        version => bail!("byte 4: it has gokz's version {version}, and surfd reads 1 and 2"),
    }
}

fn mode(at: usize, number: u32) -> Result<&'static str> {
    let name = MODES
        .get(number as usize)
        .with_context(|| format!("byte {at}: {number} is not one of gokz's modes"))?;
    Ok(if Rules::preset(name).is_some() { name } else { "kz" })
}

fn read_first(bytes: &mut Bytes) -> Result<Recording> {
    bytes.short_text("gokz's version")?;
    let (map, course) = (bytes.short_text("the map's name")?, bytes.u32("the course")?);
    let mode = mode(bytes.at(), bytes.u32("the mode")?)?;
    bytes.take(4, "the style")?;
    let seconds = Some(bytes.f32("the time")?.into());
    bytes.take(4, "the teleports")?;
    let claim = Claim { seconds, account: Some(bytes.u32("the player")?), ..Claim::default() };
    for _ in 0..3 {
        bytes.short_text("the player")?;
    }
    let count = bytes.count("the number of frames")?;
    let frames = bytes.frames(count, |bytes| {
        let mut frame = Frame::read(bytes)?;
        frame.set_flags(bytes.u32("the flags")?);
        Ok(frame)
    })?;
    bytes.end()?;
    let holds = Holds { velocity: false, ground: true, ducked: true, ladder: false };
    let (track, input_order) = (course.try_into().unwrap_or(u8::MAX), Some(InputOrder::KeysEarly));
    Ok(Recording { claim, map, track, mode, input_order, ..Recording::new(Timer::Gokz, 1, holds, frames) })
}

fn read_second(bytes: &mut Bytes) -> Result<Recording> {
    let kind = bytes.u8("the kind of replay")?;
    bytes.short_text("gokz's version")?;
    let map = bytes.short_text("the map's name")?;
    bytes.take(12, "the server")?;
    bytes.short_text("the player")?;
    let mut claim = Claim { account: Some(bytes.u32("the player")?), ..Claim::default() };
    let mode = mode(bytes.at(), bytes.u8("the mode")?.into())?;
    bytes.take(9, "the style and the mouse")?;
    let (tick_seconds, count) =
        (bytes.tick("the tick rate", f64::recip)?, bytes.count("the number of frames")?);
    bytes.take(8, "the weapons")?;
    let track = match kind {
        0 => {
            claim.seconds = Some(bytes.f32("the time")?.into());
            bytes.take(5, "the run's result")?[0]
        }
        1 => bytes.take(1, "the reason for the ban").map(|_| 0)?,
        2 => bytes.take(26, "the jump's statistics").map(|_| 0)?,
        _ => bail!("byte 5: {kind} is not a run, a cheater's replay or a jump"),
    };
    let lead_in = (LEAD_IN_SECONDS / tick_seconds).round() as usize;
    let survey = survey(bytes.clone(), lead_in)?;
    let fixed_base = survey.fixed_base.filter(|_| kind == 0);
    // The writer with the bug also leaves the lead-in out of its count.
    let count = count + if fixed_base.is_some() { lead_in } else { 0 };
    ensure!(survey.count >= count, "the file ends after {} of its {count} frames", survey.count);
    let frames = read_frames(bytes, survey.count, lead_in, fixed_base)?;
    let note = match fixed_base {
        Some(_) => Some("it has the bug of gokz 3.0.1's writer, which is allowed for"),
        None => survey
            .repeats
            .then_some("its writer compared frames with the wrong ones, so some fields are stale"),
    };
    let holds = Holds { velocity: true, ground: true, ducked: true, ladder: true };
    Ok(Recording {
        claim: Claim { lead_in: Some(lead_in), ..claim },
        map,
        track,
        mode,
        untried: kind != 0,
        tick_seconds: Some(tick_seconds),
        notes: note.map(String::from).into_iter().collect(),
        ..Recording::new(Timer::Gokz, 2, holds, frames)
    })
}

/// Lays the next frame's fields over `base`, and gives their mask.
fn read_fields(bytes: &mut Bytes, base: &mut Fields) -> Result<u32> {
    let mask = bytes.u32("the mask")?;
    ensure!(mask >> FIELDS == 0, "{mask:#x} is not a mask of its {FIELDS} fields");
    for field in (1..FIELDS).filter(|&field| bit(mask, field)) {
        base[field as usize] = bytes.u32("a field")?;
    }
    Ok(mask)
}

struct Survey {
    /// gokz 3.0.1 leaves the lead-in out of the header's count.
    count: usize,
    /// A field was written though it had not changed.
    repeats: bool,
    /// The frame that all after the lead-in were compared with, if they were.
    fixed_base: Option<Fields>,
}

/// gokz 3.0.1 compared each frame of the run with the last but one of the lead-in. The version in the header does
/// not settle it, but the fields do: that writer repeats values, and never writes one that its fixed frame has.
fn survey(mut bytes: Bytes, lead_in: usize) -> Result<Survey> {
    let (mut fields, mut survey) = (Fields::default(), Survey { count: 0, repeats: false, fixed_base: None });
    while bytes.left() > 0 {
        let (number, at, before) = (survey.count, bytes.at(), fields);
        ensure!(number < MAX_FRAMES, "byte {at}: it is longer than the limit of {MAX_FRAMES} frames");
        let mask =
            read_fields(&mut bytes, &mut fields).with_context(|| format!("frame {number}, at byte {at}"))?;
        let writes_same_as = |other: &Fields| {
            (1..FIELDS).any(|field| bit(mask, field) && fields[field as usize] == other[field as usize])
        };
        survey.repeats |= number > 0 && writes_same_as(&before);
        if number + 2 == lead_in {
            survey.fixed_base = Some(fields);
        } else if number >= lead_in {
            survey.fixed_base.take_if(|base| writes_same_as(base));
        }
        survey.count += 1;
    }
    Ok(Survey { fixed_base: survey.fixed_base.filter(|_| survey.repeats), ..survey })
}

fn read_frames(
    bytes: &mut Bytes,
    count: usize,
    lead_in: usize,
    fixed_base: Option<Fields>,
) -> Result<Vec<Frame>> {
    let (mut fields, mut number) = (Fields::default(), 0);
    let mut frames = bytes.frames(count, |bytes| {
        fields = fixed_base.filter(|_| number >= lead_in).unwrap_or(fields);
        number += 1;
        read_fields(bytes, &mut fields)?;
        frame_of(&fields)
    })?;
    for number in 1..frames.len() {
        let moved =
            frames[number].position.zip(frames[number - 1].position).map(|(to, from)| to.distance(from));
        frames[number].teleported |= moved > Some(TELEPORT_DISTANCE);
    }
    // That writer also loses the tick before the run, and writes the first one twice.
    if fixed_base.is_some()
        && let Some([first, second]) = frames.get_mut(lead_in..lead_in + 2)
        && first == second
    {
        (first.gap, second.gap) = (true, true);
    }
    Ok(frames)
}

fn frame_of(fields: &Fields) -> Result<Frame> {
    /// gokz's bit for a key, and the engine's.
    const KEYS: [(u32, u32); 8] = [(6, 1), (7, 2), (8, 3), (9, 4), (12, 9), (13, 10), (15, 17), (16, 5)];
    let vector = |first: usize| Vec3::from_array([0, 1, 2].map(|axis| f32::from_bits(fields[first + axis])));
    let (speeds, view, flags) = (vector(2), vector(10), fields[16]);
    let keys = KEYS.iter().filter(|key| bit(flags, key.0)).map(|key| 1 << key.1).sum();
    let mut frame = Frame {
        position: Some(checked_position(vector(7))?),
        velocity: checked_velocity(vector(13))?,
        on_ground: bit(flags, 18),
        ducked: bit(flags, 19),
        in_water: bit(flags, 21),
        teleported: bit(flags, 22),
        ..Frame::new(keys, view.x, view.y)?
    };
    frame.set_speeds(speeds.x, speeds.y)?;
    frame.set_move_type(flags & 0xf);
    // A return to a checkpoint is in no command.
    frame.gap |= frame.teleported;
    // Prestrafe and a duck's progress are not recorded, and matter least in the air.
    frame.anchor = !frame.on_ground && !frame.on_ladder && frame.ducked == frame.holds(Buttons::DUCK);
    Ok(frame)
}
