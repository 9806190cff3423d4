//! The client's datagram: every command not yet acknowledged, so that a loss costs no round trip.
//!
//! ```text
//! kind u8 (1)  epoch u8  newest number u32  echo u32  snapshots lost u16
//! then commands to the end, newest first, each coded against the one before it (the first against zeros):
//!   mask u8, then a zigzag varint of the change in each field whose bit is set:
//!   0 buttons  1 forward  2 side  3 up  4 pitch  5 yaw  6 action, and fine yaw in the high byte  7 orders applied
//! ```
//!
//! After an outage they may not all fit. The older ones then follow in a datagram of their own.

use surfd_movement::{Action, Buttons, Command};

use crate::wire::{Reader, put_changes};
use crate::{Error, Stamp};

const KIND: u8 = 1;
const FIELDS: usize = 8;
const MAX_COMMAND_BYTES: usize = 1 + 3 * FIELDS;

/// The largest input datagram. A window of ordinary commands takes a fraction of this.
#[doc(hidden)]
pub const MAX_BYTES: usize = 1000;

/// A command, and the point in the player's orders at which it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub command: Command,
    /// The count of orders applied before the command.
    pub orders: u16,
}

impl Input {
    /// What runs in place of the following command if that never arrives. Both ends must agree on this.
    pub fn fill(self) -> Self {
        Self { command: self.command.fill(), ..self }
    }

    /// Appends the wrapping change in each field.
    pub(crate) fn put(self, previous: Self, out: &mut Vec<u8>) {
        let (from, to) = (previous.to_fields(), self.to_fields());
        put_changes::<FIELDS>(
            out,
            std::array::from_fn(|at| to[at].wrapping_sub(from[at]).cast_signed().into()),
        );
    }

    pub(crate) fn read(previous: Self, reader: &mut Reader) -> Result<Self, Error> {
        let mut fields = previous.to_fields();
        for (field, change) in fields.iter_mut().zip(reader.changes::<FIELDS>()?) {
            let change =
                i16::try_from(change).map_err(|_| Error::invalid("a change does not fit in 16 bits"))?;
            *field = field.wrapping_add_signed(change);
        }
        Self::from_fields(fields)
    }

    fn to_fields(self) -> [u16; FIELDS] {
        let Command { buttons, forward, side, up, pitch, yaw, fine_yaw, action } = self.command;
        let rare = u16::from_le_bytes([action.to_byte(), fine_yaw.cast_unsigned()]);
        let [forward, side, up, pitch] = [forward, side, up, pitch].map(i16::cast_unsigned);
        [buttons.bits().into(), forward, side, up, pitch, yaw, rare, self.orders]
    }

    fn from_fields(fields: [u16; FIELDS]) -> Result<Self, Error> {
        let [buttons, forward, side, up, pitch, yaw, rare, orders] = fields;
        let [action, fine_yaw] = rare.to_le_bytes();
        let [forward, side, up, pitch] = [forward, side, up, pitch].map(u16::cast_signed);
        let buttons = (u8::try_from(buttons).ok().and_then(Buttons::from_bits))
            .ok_or_else(|| Error::invalid(format_args!("{buttons:#x} is no set of buttons")))?;
        let action =
            Action::from_byte(action).ok_or_else(|| Error::invalid(format_args!("{action} is no action")))?;
        Ok(Self {
            command: Command {
                buttons,
                forward,
                side,
                up,
                pitch,
                yaw,
                fine_yaw: fine_yaw.cast_signed(),
                action,
            },
            orders,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub epoch: u8,
    /// The number of the first command in the datagram. Commands count from 1.
    pub newest: u32,
    /// The stamp of the latest snapshot received, from which the server tells the round trip.
    pub echo: Stamp,
    /// Snapshots that never came, wrapping.
    pub snapshots_lost: u16,
}

/// Writes a datagram into an empty `out`, with as many of the commands as fit.
pub fn encode(header: &Header, newest_first: impl IntoIterator<Item = Input>, out: &mut Vec<u8>) {
    encode_counting(header, newest_first, out);
}

/// Also gives how many fitted.
#[doc(hidden)]
pub fn encode_counting(
    header: &Header,
    newest_first: impl IntoIterator<Item = Input>,
    out: &mut Vec<u8>,
) -> u32 {
    out.extend([KIND, header.epoch]);
    out.extend(header.newest.to_le_bytes());
    out.extend(header.echo.0.to_le_bytes());
    out.extend(header.snapshots_lost.to_le_bytes());
    let (mut previous, mut count) = (Input::default(), 0);
    for input in newest_first {
        if out.len() + MAX_COMMAND_BYTES > MAX_BYTES {
            break;
        }
        input.put(previous, out);
        (previous, count) = (input, count + 1);
    }
    count
}

/// Replaces `newest_first` with the datagram's commands. Gives `None` for a datagram of another kind.
pub fn decode(bytes: &[u8], newest_first: &mut Vec<Input>) -> Result<Option<Header>, Error> {
    let mut reader = Reader(bytes);
    if reader.u8()? != KIND {
        return Ok(None);
    }
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLong { size: bytes.len(), limit: MAX_BYTES });
    }
    let header = Header {
        epoch: reader.u8()?,
        newest: reader.u32()?,
        echo: Stamp(reader.u32()?),
        snapshots_lost: reader.u16()?,
    };
    newest_first.clear();
    while !reader.0.is_empty() {
        newest_first.push(Input::read(newest_first.last().copied().unwrap_or_default(), &mut reader)?);
    }
    if newest_first.len() as u64 > u64::from(header.newest) {
        return Err(Error::invalid("it has commands from before the first"));
    }
    Ok(Some(header))
}
