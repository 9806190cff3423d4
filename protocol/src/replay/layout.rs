//! A replay's bytes. Every version begins with the same label, which outlives the physics:
//!
//! ```text
//! "SURFDRUN"  version u32  physics revision u32  map hash [32]  map name*  mode*  seconds f64  track u8  teleports u16
//! version 1:  rules*  start state*  length u32, zones  then steps to the end
//! version 2:  tagged sections: 1 rules  2 start state  3 zones  4 steps  5 stage u8, unless it is a full run
//!             6 worst lateness u16, in milliseconds, if a server measured it
//! ```
//!
//! `*` is a 16-bit length and that many bytes. A step is a command, coded against the one before as in `input`;
//! or 0x80 and an order*.

use surfd_movement::stored::{self, v1};
use surfd_movement::{Revision, Rules, Trigger, World};

use super::{
    Header, Label, MAX_TICKS, Outcome, Recorder, Replay, Step, check_version, read_preamble, read_steps,
    too_many_ticks,
};
use crate::control::shortened;
use crate::wire::{Reader, put_sized};
use crate::{Error, codec};

const MAGIC: &[u8; 8] = b"SURFDRUN";
const REPLAY_VERSION: u32 = 2;
const MAX_NAME_BYTES: usize = 255;
const MAX_ZONE_BYTES: usize = 32 << 20;

const RULES: u32 = 1;
const START: u32 = 2;
const ZONES: u32 = 3;
const STEPS: u32 = 4;
const STAGE: u32 = 5;
const LATENESS: u32 = 6;

/// All that follows the label, not yet decoded.
#[derive(Default)]
struct Parts<'a> {
    rules: &'a [u8],
    start: &'a [u8],
    zones: &'a [u8],
    steps: &'a [u8],
    stage: &'a [u8],
    lateness: &'a [u8],
}

impl<'a> Parts<'a> {
    fn read(version: u32, mut reader: Reader<'a>) -> Result<Self, Error> {
        check_version(version, REPLAY_VERSION)?;
        if version == 1 {
            let (rules, start, length) = (reader.sized()?, reader.sized()?, reader.u32()?);
            return Ok(Self {
                rules,
                start,
                zones: reader.take(length as usize)?,
                steps: reader.0,
                ..Self::default()
            });
        }
        let mut parts = Self::default();
        stored::read_sections(reader.0, codec::config(), |tag, body| {
            *match tag {
                RULES => &mut parts.rules,
                START => &mut parts.start,
                ZONES => &mut parts.zones,
                STEPS => &mut parts.steps,
                STAGE => &mut parts.stage,
                LATENESS => &mut parts.lateness,
                _ => return Err(stored::Error::UnknownSection(tag)),
            } = body;
            Ok(())
        })?;
        Ok(parts)
    }
}

impl Label {
    /// Reads the physics revision and the label of any replay.
    pub fn read(bytes: &[u8]) -> Result<(u32, Self), Error> {
        Self::read_from(&mut Reader(bytes)).map(|(_, revision, label)| (revision, label))
    }

    /// With the format's version and the physics revision.
    fn read_from(reader: &mut Reader) -> Result<(u32, u32, Self), Error> {
        let version = read_preamble(reader, MAGIC, "replay")?;
        let (revision, map_hash) = (reader.u32()?, reader.array()?);
        let mut name = || str::from_utf8(reader.sized()?).map(str::to_owned).map_err(Error::invalid);
        let (map, mode) = (name()?, name()?);
        let outcome = Outcome {
            seconds: f64::from_le_bytes(reader.array()?),
            track: reader.u8()?,
            teleports: reader.u16()?,
        };
        Ok((version, revision, Self { map, map_hash, mode, outcome }))
    }

    fn to_bytes(&self, version: u32, revision: Revision) -> Vec<u8> {
        let mut out =
            [&MAGIC[..], &version.to_le_bytes(), &revision.number().to_le_bytes(), &self.map_hash].concat();
        for name in [&self.map, &self.mode] {
            put_sized(&mut out, |out| out.extend(shortened(name, MAX_NAME_BYTES).bytes()));
        }
        out.extend(self.outcome.seconds.to_le_bytes());
        out.push(self.outcome.track);
        out.extend(self.outcome.teleports.to_le_bytes());
        out
    }
}

impl Replay {
    pub const MAX_BYTES: usize = MAX_ZONE_BYTES + Recorder::MAX_BYTES + (1 << 20);

    /// A run under revision 2 is written in version 1, so that it keeps the bytes by which a database knows it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Header { label, rules, zones } = &self.header;
        let write_rules = |out: &mut Vec<u8>| codec::encode_rules(rules, out);
        let write_start = |out: &mut Vec<u8>| codec::encode_state(&self.start, out);
        let mut zone_bytes = Vec::new();
        stored::encode::<Vec<v1::Trigger>>(&zones.to_vec(), codec::config(), &mut zone_bytes);
        if rules.revision == Revision::R2 && self.stage.is_none() {
            let mut out = label.to_bytes(1, rules.revision);
            put_sized(&mut out, write_rules);
            put_sized(&mut out, write_start);
            return [&out[..], &(zone_bytes.len() as u32).to_le_bytes(), &zone_bytes, &self.steps].concat();
        }
        let mut out = label.to_bytes(REPLAY_VERSION, rules.revision);
        stored::write_section(RULES, codec::config(), &mut out, write_rules);
        stored::write_section(START, codec::config(), &mut out, write_start);
        stored::write_section(ZONES, codec::config(), &mut out, |out| out.extend(zone_bytes));
        stored::write_section(STEPS, codec::config(), &mut out, |out| out.extend(&self.steps));
        if let Some(stage) = self.stage {
            stored::write_section(STAGE, codec::config(), &mut out, |out| out.push(stage));
        }
        if self.lateness_ms > 0 {
            stored::write_section(LATENESS, codec::config(), &mut out, |out| {
                out.extend(self.lateness_ms.to_le_bytes())
            });
        }
        out
    }

    /// Reads bytes from anywhere. For a physics revision that this build does not know, only [`Label::read`] works.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::TooLong { size: bytes.len(), limit: Self::MAX_BYTES });
        }
        let mut reader = Reader(bytes);
        let (version, revision, label) = Label::read_from(&mut reader)?;
        let parts = Parts::read(version, reader)?;
        let revision = Revision::try_from(revision).map_err(Error::invalid)?;
        let (rules, start) = (codec::decode_rules(parts.rules)?, codec::decode_state(parts.start)?);
        if rules.revision != revision {
            return Err(Error::invalid("its label and its rules name different physics revisions"));
        }
        if !World::holds(start.position) {
            return Err(Error::invalid("it starts outside the world"));
        }
        let config = bincode::config::standard().with_limit::<MAX_ZONE_BYTES>();
        let zones: Vec<Trigger> = stored::decode::<Vec<v1::Trigger>>(parts.zones, config)?;
        let stage = match *parts.stage {
            [] => None,
            [stage @ 1..=u8::MAX] => Some(stage),
            _ => return Err(Error::invalid("its stage is no number from 1 to 255")),
        };
        let lateness_ms = match *parts.lateness {
            [] => 0,
            [low, high] => u16::from_le_bytes([low, high]),
            _ => return Err(Error::invalid("its lateness is not two bytes")),
        };
        let mut ticks = 0;
        for step in read_steps(parts.steps) {
            ticks += u32::from(matches!(step?, Step::Command(_)));
            if ticks > MAX_TICKS {
                return Err(too_many_ticks());
            }
        }
        Ok(Self {
            header: Header { label, rules, zones: zones.into() },
            start,
            steps: parts.steps.to_vec(),
            stage,
            lateness_ms,
        })
    }

    /// The label and the rules lie within this many bytes of the start.
    #[doc(hidden)]
    pub const HEAD_BYTES: usize = 2048;

    /// Reads the rules from the first [`Replay::HEAD_BYTES`].
    #[doc(hidden)]
    pub fn rules_in(head: &[u8]) -> Option<Rules> {
        let mut reader = Reader(head);
        let rules = match Label::read_from(&mut reader).ok()? {
            (1, ..) => reader.sized().ok()?,
            (3.., ..) => return None,
            _ => {
                stored::read_section(&mut reader.0, codec::config()).ok().filter(|&(tag, _)| tag == RULES)?.1
            }
        };
        codec::decode_rules(rules).ok()
    }
}
