//! The first bytes each way. This layout is frozen, so that any two releases can tell each other why they
//! cannot play.
//!
//! ```text
//! hello    "SURF"  oldest version u16  newest version u16  physics revision u32
//! answer   "SURF"  version u16 (0: refused)  reason length u16  reason in UTF-8
//! ```

use surfd_movement::PHYSICS_REVISION;

use crate::Error;
use crate::control::shortened;
use crate::wire::{Reader, put_sized};

/// The version of everything that follows the hello.
pub const WIRE_VERSION: u16 = 1;

const MAGIC: &[u8; 4] = b"SURF";
const MAX_REASON_BYTES: usize = 1024;

/// What a client speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hello {
    pub oldest_version: u16,
    pub newest_version: u16,
    pub physics_revision: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Accepted { version: u16 },
    Refused { reason: String },
}

impl Hello {
    /// This release's own.
    pub const CURRENT: Self = Self {
        oldest_version: WIRE_VERSION,
        newest_version: WIRE_VERSION,
        physics_revision: PHYSICS_REVISION,
    };

    pub fn encode(&self, out: &mut Vec<u8>) {
        out.extend(MAGIC);
        out.extend(self.oldest_version.to_le_bytes());
        out.extend(self.newest_version.to_le_bytes());
        out.extend(self.physics_revision.to_le_bytes());
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Error> {
        read_magic(reader)?;
        Ok(Self {
            oldest_version: reader.u16()?,
            newest_version: reader.u16()?,
            physics_revision: reader.u32()?,
        })
    }

    /// What a server of this release says to it.
    pub fn answer(&self) -> Answer {
        let Self { oldest_version: oldest, newest_version: newest, physics_revision: physics } = *self;
        let (difference, client_is_older) = if !(oldest..=newest).contains(&WIRE_VERSION) {
            let versions =
                format!("speaks protocol version {WIRE_VERSION} and the client {oldest} to {newest}");
            (versions, newest < WIRE_VERSION)
        } else if physics != PHYSICS_REVISION {
            (
                format!("has physics revision {PHYSICS_REVISION} and the client {physics}"),
                physics < PHYSICS_REVISION,
            )
        } else {
            return Answer::Accepted { version: WIRE_VERSION };
        };
        let older = if client_is_older { "client" } else { "server" };
        Answer::Refused { reason: format!("the server {difference}: update the {older}") }
    }
}

impl Answer {
    pub fn encode(&self, out: &mut Vec<u8>) {
        let (version, reason) = match self {
            Self::Accepted { version } => (*version, ""),
            Self::Refused { reason } => (0, shortened(reason, MAX_REASON_BYTES)),
        };
        out.extend(MAGIC);
        out.extend(version.to_le_bytes());
        put_sized(out, |out| out.extend(reason.as_bytes()));
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Error> {
        read_magic(reader)?;
        let (version, len) = (reader.u16()?, reader.u16()?);
        let reason = String::from_utf8_lossy(reader.take(len.into())?).into_owned();
        Ok(if version == 0 { Self::Refused { reason } } else { Self::Accepted { version } })
    }
}

fn read_magic(reader: &mut Reader) -> Result<(), Error> {
    if reader.array()? == *MAGIC { Ok(()) } else { Err(Error::NotSurfd) }
}
