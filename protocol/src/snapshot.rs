//! The server's datagram, at most 1,100 bytes.
//!
//! ```text
//! kind u8 (1)  epoch u8  sequence u16  stamp u32  last run u32  received beyond that u16
//! newest seen u32  slack i16  fills u16  forced orders u8                                  23 bytes
//! then sections to the end, each a tag u8, a length u16 and a body; unknown tags are skipped:
//!   1  the owner's whole state, bit for bit
//!   2  poses of other players, 16 bytes each
//!   3  the player whom the owner is watching
//!   4  poses as changes from an earlier snapshot's, for a client that has asked for them
//! ```

use surfd_movement::State;

use crate::wire::{Reader, put_sized};
use crate::{Error, PackedPose, Stamp, Watched, encode_state};

const KIND: u8 = 1;
const OWNER: u8 = 1;
const POSES: u8 = 2;
const WATCHED: u8 = 3;
pub(crate) const POSE_CHANGES: u8 = 4;
const SECTION_HEADER_BYTES: usize = 3;

/// Fits the 1,200-byte packet that every QUIC path carries, with room for WebTransport's prefix.
pub const MAX_BYTES: usize = 1100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub epoch: u8,
    /// Counts this client's snapshots, wrapping.
    pub sequence: u16,
    /// When it was sent.
    pub stamp: Stamp,
    /// The command that led to the owner's state.
    pub last_run: u32,
    /// How many more commands the server holds, without a gap.
    pub queued: u16,
    /// The highest command number that has arrived.
    pub newest_seen: u32,
    /// `newest_seen` less the number that was due when it arrived: positive if the client is ahead.
    pub slack: i16,
    /// Fills run so far, wrapping.
    pub fills: u16,
    /// Orders forced so far, wrapping.
    pub forced_orders: u8,
}

/// A decoded view of a datagram.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    pub header: Header,
    /// As [`encode_state`] wrote it.
    pub owner: &'a [u8],
    pub watched: Option<Watched>,
    poses: &'a [[u8; PackedPose::BYTES]],
    pub(crate) pose_changes: Option<&'a [u8]>,
}

/// Starts a datagram in an empty `out`.
pub fn encode(header: &Header, owner: &State, out: &mut Vec<u8>) {
    out.extend([KIND, header.epoch]);
    out.extend(header.sequence.to_le_bytes());
    out.extend(header.stamp.0.to_le_bytes());
    out.extend(header.last_run.to_le_bytes());
    out.extend(header.queued.to_le_bytes());
    out.extend(header.newest_seen.to_le_bytes());
    out.extend(header.slack.to_le_bytes());
    out.extend(header.fills.to_le_bytes());
    out.extend([header.forced_orders, OWNER]);
    put_sized(out, |out| encode_state(owner, out));
}

pub fn append_watched(watched: &Watched, out: &mut Vec<u8>) {
    out.push(WATCHED);
    put_sized(out, |out| watched.write(out));
}

/// How many poses can follow `started` within `budget_bytes`.
pub fn room_for_poses(started: &[u8], budget_bytes: usize) -> usize {
    budget_bytes.min(MAX_BYTES).saturating_sub(started.len() + SECTION_HEADER_BYTES) / PackedPose::BYTES
}

pub fn append_poses(poses: impl IntoIterator<Item = PackedPose>, out: &mut Vec<u8>) {
    out.push(POSES);
    put_sized(out, |out| poses.into_iter().for_each(|pose| out.extend(pose.0)));
}

impl<'a> Snapshot<'a> {
    /// Gives `None` for a datagram of another kind.
    pub fn decode(bytes: &'a [u8]) -> Result<Option<Self>, Error> {
        let mut reader = Reader(bytes);
        if reader.u8()? != KIND {
            return Ok(None);
        }
        let header = Header {
            epoch: reader.u8()?,
            sequence: reader.u16()?,
            stamp: Stamp(reader.u32()?),
            last_run: reader.u32()?,
            queued: reader.u16()?,
            newest_seen: reader.u32()?,
            slack: reader.u16()?.cast_signed(),
            fills: reader.u16()?,
            forced_orders: reader.u8()?,
        };
        let (mut owner, mut watched, mut poses, mut pose_changes) = (None, None, &[][..], None);
        while let Ok(tag) = reader.u8() {
            let len = reader.u16()?;
            let body = reader.take(len.into())?;
            match (tag, body.as_chunks()) {
                (OWNER, _) => owner = Some(body),
                (POSES, (whole, [])) => poses = whole,
                (POSES, _) => return Err(Error::Trailing),
                (WATCHED, _) => watched = Some(Watched::read(&mut Reader(body))?),
                (POSE_CHANGES, _) => pose_changes = Some(body),
                _ => {}
            }
        }
        let owner = owner.ok_or_else(|| Error::invalid("it lacks the owner's state"))?;
        Ok(Some(Self { header, owner, watched, poses, pose_changes }))
    }

    /// Those that came whole, which is all of them unless the client has asked for changes.
    pub fn poses(&self) -> impl ExactSizeIterator<Item = PackedPose> + use<'a> {
        self.poses.iter().copied().map(PackedPose)
    }
}
