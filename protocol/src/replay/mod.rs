//! A run as its inputs, from which anyone can work its time out again.

mod layout;
mod path;
mod recorder;
mod simulate;

use std::sync::Arc;

use surfd_movement::{Command, Order, Rules, State, Trigger, World};

pub use self::path::{Frame, Path};
pub use self::recorder::Recorder;
pub use self::simulate::{Mismatch, Playback, Split};
use crate::input::Input;
use crate::wire::Reader;
use crate::{Error, codec};

/// No command begins with this, since a replay's never change the count of orders.
const ORDER: u8 = 0x80;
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

/// A run, under the physics revision that its rules name.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: Header,
    /// Before the first command: that of the restart before the run, or else that which starts it.
    pub start: State,
    steps: Vec<u8>,
    stage: Option<u8>,
    lateness_ms: u16,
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

impl Replay {
    /// The stage that the label's time is of, unless it is a full run's.
    #[doc(hidden)]
    pub fn stage(&self) -> Option<u8> {
        self.stage
    }

    /// How late the latest of its commands reached the server. 0 if no server measured that.
    #[doc(hidden)]
    pub fn lateness_ms(&self) -> u16 {
        self.lateness_ms
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        // They were checked when the replay was read.
        read_steps(&self.steps).map_while(Result::ok)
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

/// Gives the format's version.
fn read_preamble(reader: &mut Reader, magic: &[u8; 8], what: &str) -> Result<u32, Error> {
    if reader.array().ok() != Some(*magic) {
        return Err(Error::invalid(format_args!("it is not a surfd {what}")));
    }
    reader.u32()
}

fn check_version(version: u32, newest: u32) -> Result<(), Error> {
    if (1..=newest).contains(&version) {
        return Ok(());
    }
    Err(Error::invalid(format_args!("it has format version {version}, and this surfd reads up to {newest}")))
}

fn too_many_ticks() -> Error {
    Error::invalid(format_args!("it is longer than the limit of {MAX_TICKS} ticks"))
}
