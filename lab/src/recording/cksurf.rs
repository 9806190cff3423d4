//! ckSurf's `.rec`. Each entry has a command and the velocity before it, but few have a position.

use anyhow::{Result, bail};
use glam::Vec3;
use surfd_movement::Buttons;

use super::bytes::Bytes;
use super::frame::{bit, checked_position, checked_velocity};
use super::{Frame, Holds, Recording, Timer, surftimer};

pub const MAGIC: [u8; 4] = 0xBAAD_F00D_u32.to_le_bytes();
/// ckSurf's own config. Its servers had no RNGFix.
const CVARS: [(&str, f64); 3] = [("sv_accelerate", 10.0), ("sv_friction", 4.8), ("consistency_fixes", 0.0)];

/// What may follow an entry: the arguments of a teleport, or a position alone.
#[derive(Clone, Copy)]
struct Extra {
    position: Option<Vec3>,
    turns: bool,
    velocity: Option<Vec3>,
}

impl Extra {
    fn snapshot(&self) -> Option<Vec3> {
        self.position.filter(|_| !self.turns && self.velocity.is_none())
    }
}

pub fn read(stem: &str, all: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(all, MAGIC.len());
    let version = bytes.u8("the version")?;
    let seconds = seconds_in(&bytes.short_text("the time")?);
    bytes.short_text("the player's name")?;
    bytes.take(4, "the checkpoints")?;
    let start = bytes.vector("the start")?;
    bytes.take(8, "the start")?;
    let count = bytes.count("the number of frames")?;
    let mut recording = match version {
        1 => read_entries(&mut bytes, checked_position(start)?, count)?,
        2 => surftimer::read_frames(&mut bytes, count)?,
        _ => bail!("byte 4: it has .rec version {version}, and surfd reads 1 and 2"),
    };
    bytes.end()?;
    (recording.map, [recording.claim.style, recording.claim.stage, recording.track]) = course_in(stem);
    recording.claim.seconds = seconds;
    recording.cvars = CVARS.into();
    Ok(recording)
}

/// The map, with the style, stage and track, from a name such as `surf_mesa_bonus_1_style_2`.
fn course_in(mut stem: &str) -> (String, [u8; 3]) {
    let numbers = ["_style_", "_stage_", "_bonus_"].map(|suffix| {
        let split = stem.rsplit_once(suffix).and_then(|(map, number)| Some((map, number.parse().ok()?)));
        let (map, number) = split.unwrap_or((stem, 0));
        stem = map;
        number
    });
    (stem.into(), numbers)
}

/// From `01:45:46` or `01:45.460`, perhaps after the hours. The last number is a fraction.
fn seconds_in(time: &str) -> Option<f64> {
    let (whole, fraction) = time.trim().rsplit_once([':', '.'])?;
    let whole =
        whole.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + f64::from(part.parse::<u8>().ok()?)));
    Some(whole? + format!("0.{fraction}").parse::<f64>().ok()?)
}

fn read_entries(bytes: &mut Bytes, start: Vec3, count: usize) -> Result<Recording> {
    let mut extras = Vec::new();
    let entries = bytes.frames(count, |bytes| {
        let (entry, extra) = read_entry(bytes)?;
        extras.push(extra);
        Ok(entry)
    })?;
    // Frame n is the player before entry n, and so has the command of the entry before that.
    let commands = [Frame::default()].into_iter().chain(entries.iter().copied());
    let mut frames = Vec::from_iter(commands.zip(&entries).map(|(command, entry)| Frame {
        velocity: entry.velocity,
        on_ground: entry.velocity.z == 0.0,
        ..command
    }));
    let snapshots = Vec::from_iter((0..count).filter(|&number| extras[number].snapshot().is_some()));
    let is_surftimer = surftimer::has_its_snapshots(&snapshots);
    for (number, extra) in extras.iter().enumerate() {
        match *extra {
            _ if extra.snapshot().is_some() => {
                // ckSurf writes each one an entry late.
                let frame = &mut frames[if is_surftimer { number } else { number.saturating_sub(1) }];
                (frame.position, frame.anchor) = (extra.position, true);
            }
            Extra { position: Some(_), turns: true, velocity: Some(_) } => {
                (frames[number].position, frames[number].teleported) = (extra.position, true);
            }
            Extra { position, velocity, .. } => frames[number].imposed = (position, velocity),
        }
    }
    if let [first, second, ..] = &mut frames[..] {
        (first.position, first.anchor, first.command) = (Some(start), true, second.command);
    }
    drop_idle_jumps(&mut frames);
    let holds = Holds { velocity: true, ground: true, ducked: false, ladder: false };
    let timer = if is_surftimer { Timer::SurfTimer } else { Timer::CkSurf };
    Ok(Recording { untried: is_surftimer, ..Recording::new(timer, 1, holds, frames) })
}

fn read_entry(bytes: &mut Bytes) -> Result<(Frame, Extra)> {
    let keys = bytes.u32("the keys")?;
    bytes.take(4, "the impulse")?;
    let (velocity, speeds) = (checked_velocity(bytes.vector("the velocity")?)?, bytes.vector("the speeds")?);
    let mut frame = Frame { velocity, ..Frame::new(keys, bytes.f32("the view")?, bytes.f32("the view")?)? };
    frame.set_speeds(speeds.x, speeds.y)?;
    bytes.take(12, "the weapon")?;
    let fields = bytes.u32("the extra fields")?;
    if fields > 0b111 {
        bail!("{fields:#x} is not a set of extra fields");
    }
    bytes.take(4, "the pause")?;
    let mut field = |number| bit(fields, number).then(|| bytes.vector("a teleport")).transpose();
    let (position, turns) = (field(0)?.map(checked_position).transpose()?, field(1)?.is_some());
    Ok((frame, Extra { position, turns, velocity: field(2)?.map(checked_velocity).transpose()? }))
}

/// The plugin hops for the player by taking jump out of a command that begins in the air, after it has recorded
/// the keys. In water it leaves it, and only the drag shows that the player was there.
fn drop_idle_jumps(frames: &mut [Frame]) {
    const WATER_KEEPS: std::ops::Range<f32> = 0.9..0.95;
    for number in 1..frames.len() {
        let [earlier, before] = [frames[number.saturating_sub(2)], frames[number - 1]];
        let kept = before.velocity.truncate().length() / earlier.velocity.truncate().length();
        if !before.on_ground && (before.teleported || !WATER_KEEPS.contains(&kept)) {
            frames[number].command.buttons -= Buttons::JUMP;
        }
    }
}
