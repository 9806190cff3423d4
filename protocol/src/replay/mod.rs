//! A run as its inputs, from which anyone can work its time out again.
//!
//! ```text
//! "SURFDRUN"  version u32  physics revision u32  map hash [32]  map name*  mode*  seconds f64  track u8  teleports u16
//! rules*  start state*  length u32, zones
//! then to the end: a command, coded against the one before as in `input`; or 0x80 and an order*
//! ```
//!
//! `*` is a 16-bit length and that many bytes. The first line is the [`Label`], which outlives the physics.

mod path;
mod recorder;
mod simulate;

use std::sync::Arc;

use surfd_movement::{Command, Order, PHYSICS_REVISION, Rules, State, Trigger, World};

pub use self::path::{Frame, Path};
pub use self::recorder::Recorder;
pub use self::simulate::{Mismatch, Playback, Split};
use crate::control::shortened;
use crate::input::Input;
use crate::wire::{Reader, put_sized};
use crate::{Error, codec};

const MAGIC: &[u8; 8] = b"SURFDRUN";
const VERSION: u32 = 1;
/// No command begins with this, since a replay's never change the count of orders.
const ORDER: u8 = 0x80;
const MAX_NAME_BYTES: usize = 255;
const MAX_ZONE_BYTES: usize = 32 << 20;
/// Six hours at 128 ticks a second.
#[doc(hidden)]
pub const MAX_TICKS: u32 = 6 * 3600 * 128;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub seconds: f64,
    pub track: u8,
    pub teleports: u16,
}

/// What a replay is of.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub map: String,
    pub map_hash: [u8; 32],
    pub mode: String,
    /// As the step reported it.
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub label: Label,
    pub rules: Rules,
    /// From [`zones_of`]. Every replay of a map can share them.
    pub zones: Arc<[Trigger]>,
}

/// A run under this build's [`PHYSICS_REVISION`].
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: Header,
    /// Before the first command: that of the restart before the run, or else that which starts it.
    pub start: State,
    steps: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Command(Command),
    /// Applied before the next command.
    Order(Order),
}

pub fn zones_of(world: &World) -> Arc<[Trigger]> {
    world.zones().map(|(_, trigger)| trigger.clone()).collect()
}

impl Label {
    /// Reads the physics revision and the label of any replay.
    pub fn read(bytes: &[u8]) -> Result<(u32, Self), Error> {
        Self::read_from(&mut Reader(bytes))
    }

    fn read_from(reader: &mut Reader) -> Result<(u32, Self), Error> {
        read_preamble(reader, MAGIC, "replay")?;
        let (physics_revision, map_hash) = (reader.u32()?, reader.array()?);
        let mut name = || str::from_utf8(reader.sized()?).map(str::to_owned).map_err(Error::invalid);
        let (map, mode) = (name()?, name()?);
        let outcome = Outcome {
            seconds: f64::from_le_bytes(reader.array()?),
            track: reader.u8()?,
            teleports: reader.u16()?,
        };
        Ok((physics_revision, Self { map, map_hash, mode, outcome }))
    }
}

impl Replay {
    pub const MAX_BYTES: usize = MAX_ZONE_BYTES + Recorder::MAX_BYTES + (1 << 20);

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        // They were checked when the replay was read.
        read_steps(&self.steps).map_while(Result::ok)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Header { label, rules, zones } = &self.header;
        let mut out =
            [&MAGIC[..], &VERSION.to_le_bytes(), &PHYSICS_REVISION.to_le_bytes(), &label.map_hash].concat();
        for name in [&label.map, &label.mode] {
            put_sized(&mut out, |out| out.extend(shortened(name, MAX_NAME_BYTES).bytes()));
        }
        out.extend(label.outcome.seconds.to_le_bytes());
        out.push(label.outcome.track);
        out.extend(label.outcome.teleports.to_le_bytes());
        put_sized(&mut out, |out| codec::encode_rules(rules, out));
        put_sized(&mut out, |out| codec::encode_state(&self.start, out));
        let mut zone_bytes = Vec::new();
        codec::encode(&&zones[..], &mut zone_bytes);
        [&out[..], &(zone_bytes.len() as u32).to_le_bytes(), &zone_bytes, &self.steps].concat()
    }

    /// Reads bytes from anywhere. For another physics revision, only [`Label::read`] works.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::TooLong { size: bytes.len(), limit: Self::MAX_BYTES });
        }
        let mut reader = Reader(bytes);
        let (revision, label) = Label::read_from(&mut reader)?;
        if revision != PHYSICS_REVISION {
            let cause =
                format_args!("it has physics revision {revision}, and this surfd has {PHYSICS_REVISION}");
            return Err(Error::invalid(cause));
        }
        let (rules, start) = (codec::decode_rules(reader.sized()?)?, codec::decode_state(reader.sized()?)?);
        if !World::holds(start.position) {
            return Err(Error::invalid("it starts outside the world"));
        }
        let length = reader.u32()? as usize;
        let zones: Vec<Trigger> = codec::decode_within::<MAX_ZONE_BYTES, _>(reader.take(length)?)?;
        let mut ticks = 0;
        for step in read_steps(reader.0) {
            ticks += u32::from(matches!(step?, Step::Command(_)));
            if ticks > MAX_TICKS {
                return Err(too_many_ticks());
            }
        }
        Ok(Self { header: Header { label, rules, zones: zones.into() }, start, steps: reader.0.to_vec() })
    }
}

fn read_steps(bytes: &[u8]) -> impl Iterator<Item = Result<Step, Error>> {
    let (mut reader, mut previous) = (Reader(bytes), Input::default());
    std::iter::from_fn(move || {
        Some(match *reader.0.first()? {
            ORDER => reader.u8().and_then(|_| codec::decode_order(reader.sized()?)).map(Step::Order),
            _ => Input::read(previous, &mut reader).map(|input| {
                previous = input;
                Step::Command(input.command)
            }),
        })
    })
}

fn read_preamble(reader: &mut Reader, magic: &[u8; 8], what: &str) -> Result<(), Error> {
    if reader.array().ok() != Some(*magic) {
        return Err(Error::invalid(format_args!("it is not a surfd {what}")));
    }
    match reader.u32()? {
        VERSION => Ok(()),
        other => {
            Err(Error::invalid(format_args!("it has format version {other}, and this surfd reads {VERSION}")))
        }
    }
}

fn too_many_ticks() -> Error {
    Error::invalid(format_args!("it is longer than the limit of {MAX_TICKS} ticks"))
}
