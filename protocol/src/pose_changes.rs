//! Poses as changes from those of a snapshot that the client has acknowledged, called the baseline. Nothing is
//! rounded, so the client ends with the same bits as if each pose had come whole.
//!
//! ```text
//! snapshots since the baseline u8  tick length in microseconds u16
//! then bits, lowest first. For each pose of the baseline, in order: 0 if it is left out, or else 1 and
//!   ticks between the two poses, less those between the two snapshots
//!   age, less what those ticks give
//!   0 if all the rest is as extrapolated, or else 1 and the error in each of
//!     velocity x 3  position x 3  yaw  pitch  ducked and teleports
//! ```
//!
//! Each number is a zigzag Exp-Golomb code. A position is extrapolated with the mean of the two velocities, which is
//! exact under gravity. As a baseline, a snapshot has these poses first, and then those that came whole.

use crate::snapshot::{POSE_CHANGES, Snapshot};
use crate::wire::{Reader, put_sized};
use crate::{Error, PackedPose, Stamp};

/// A baseline is fewer snapshots old than this, which is a second.
pub const HISTORY: usize = 32;
/// In one snapshot, however they are coded.
pub const MAX_POSES: usize = crate::snapshot::MAX_BYTES / PackedPose::BYTES;
/// With fewer poses than this, the section could take more than they do whole.
pub const MIN_POSES: usize = 8;
/// Two bytes under a whole pose, which pays for the section's own bytes.
const MAX_BITS: u32 = 112;

/// The first bit and the width of a part of a packed pose.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const SLOT_AND_GENERATION: Field = Field(0, 14);
const POSITION: [Field; 3] = [Field(14, 20), Field(34, 20), Field(54, 20)];
const VELOCITY: [Field; 3] = [Field(74, 8), Field(82, 8), Field(90, 8)];
const YAW: Field = Field(98, 8);
const PITCH: Field = Field(106, 6);
const DUCKED_AND_TELEPORTS: Field = Field(112, 3);
const AGE: Field = Field(115, 13);

impl Field {
    /// The low bits of `value`, as a signed number.
    fn wrap(self, value: i64) -> i64 {
        (value << (64 - self.1)) >> (64 - self.1)
    }

    fn of(self, pose: u128) -> i64 {
        self.wrap((pose >> self.0) as i64)
    }

    fn placed(self, value: i64) -> u128 {
        u128::from(value.cast_unsigned() & ((1 << self.1) - 1)) << self.0
    }
}

/// Ages are never negative.
fn age_of(pose: u128) -> i64 {
    (pose >> AGE.0) as i64
}

/// The time from the baseline to the snapshot.
#[derive(Clone, Copy)]
pub struct Span {
    /// In the units of a [`Stamp`].
    stamps: i64,
    tick_micros: u16,
}

impl Span {
    pub fn new(baseline: Stamp, now: Stamp, tick_micros: u16) -> Self {
        Self { stamps: now.0.wrapping_sub(baseline.0).into(), tick_micros: tick_micros.max(1) }
    }

    fn ticks_in(self, stamps: i64) -> i64 {
        (stamps * 125 + i64::from(self.tick_micros / 2)).div_euclid(self.tick_micros.into())
    }

    /// In the units of a [`Stamp`], for poses that are `more_ticks` further apart than their snapshots.
    fn between_poses(self, more_ticks: i64) -> i64 {
        ((self.ticks_in(self.stamps) + more_ticks) * i64::from(self.tick_micros) + 62).div_euclid(125)
    }
}

/// All but the age and the slot. `value_of` is given each field, its extrapolation, and the bits that the error
/// likely takes.
fn extrapolate(old: u128, stamps: i64, mut value_of: impl FnMut(Field, i64, u32) -> i64) -> u128 {
    let mut new = 0;
    let mut next = |field: Field, guess, order| {
        let value = field.wrap(value_of(field, guess, order));
        new |= field.placed(value);
        value
    };
    // Errors grow with time. These orders suit surfing at any ping.
    let order = (stamps.unsigned_abs() / 64).clamp(1, 1 << 12).ilog2();
    let velocities =
        VELOCITY.map(|field| [field.of(old), next(field, field.of(old), order.saturating_sub(3))]);
    for (field, [before, after]) in POSITION.into_iter().zip(velocities) {
        // A step of velocity for a unit of time is 0.064 steps of position.
        let travel = ((before + after) * stamps * 4 + 62).div_euclid(125);
        next(field, field.of(old) + travel, if (before, after) == (0, 0) { 0 } else { order + 1 });
    }
    next(YAW, YAW.of(old), order.saturating_sub(2));
    next(PITCH, PITCH.of(old), 0);
    next(DUCKED_AND_TELEPORTS, DUCKED_AND_TELEPORTS.of(old), 0);
    new
}

/// One pose's bits, which serve every viewer with the same baseline.
#[derive(Clone, Copy, Default)]
pub struct Change {
    bits: [u64; 2],
    len: u32,
}

impl Change {
    /// `None` if the pose had better come whole.
    pub fn between(old: PackedPose, new: PackedPose, span: Span) -> Option<Self> {
        let (old, new) = (u128::from_le_bytes(old.0), u128::from_le_bytes(new.0));
        if SLOT_AND_GENERATION.of(old) != SLOT_AND_GENERATION.of(new) {
            return None;
        }
        let aged = span.stamps + age_of(old);
        let more_ticks = span.ticks_in(aged - age_of(new)) - span.ticks_in(span.stamps);
        let stamps = span.between_poses(more_ticks);
        let mut change = Self::default();
        change.push(1, 1);
        change.push_number(more_ticks, 0);
        change.push_number(AGE.wrap(age_of(new) - (aged - stamps)), 0);
        let (mut as_extrapolated, mut is_wrong) = (change, false);
        as_extrapolated.push(0, 1);
        change.push(1, 1);
        extrapolate(old, stamps, |field, guess, order| {
            let error = field.wrap(field.of(new) - guess);
            change.push_number(error, order);
            is_wrong |= error != 0;
            field.of(new)
        });
        Some(if is_wrong { change } else { as_extrapolated }).filter(|change| change.len <= MAX_BITS)
    }

    fn value(self) -> u128 {
        u128::from(self.bits[0]) | u128::from(self.bits[1]) << 64
    }

    fn push(&mut self, bits: u64, len: u32) {
        let all = self.value() | u128::from(bits).unbounded_shl(self.len);
        (self.bits, self.len) = ([all as u64, (all >> 64) as u64], self.len + len);
    }

    fn push_number(&mut self, number: i64, order: u32) {
        let code = ((number << 1) ^ (number >> 63)).cast_unsigned() + (1 << order);
        let width = code.ilog2();
        self.push(0, width - order);
        self.push((code - (1 << width)) << 1 | 1, width + 1);
    }
}

/// `changes` has an item for each pose of the baseline, which is `distance` snapshots old.
pub fn append(distance: u8, span: Span, changes: impl Iterator<Item = Option<Change>>, out: &mut Vec<u8>) {
    out.push(POSE_CHANGES);
    put_sized(out, |out| {
        out.push(distance);
        out.extend(span.tick_micros.to_le_bytes());
        let (mut pending, mut len) = (0u128, 0);
        for change in changes {
            let change = change.unwrap_or(Change { bits: [0; 2], len: 1 });
            (pending, len) = (pending | change.value() << len, len + change.len);
            // A copy of a fixed length is much the quicker.
            let end = out.len() + len as usize / 8;
            out.extend(pending.to_le_bytes());
            out.truncate(end);
            (pending, len) = (pending >> (len / 8 * 8), len % 8);
        }
        out.extend((len > 0).then_some(pending as u8));
    });
}

struct BitReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl BitReader<'_> {
    /// At least 57 bits. Past the end they are zeros.
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.at / 8..).unwrap_or_default();
        let last_bytes = || rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        rest.first_chunk().map_or_else(last_bytes, |word| u64::from_le_bytes(*word)) >> (self.at % 8)
    }

    fn take(&mut self, len: u32) -> u64 {
        let bits = self.peek() & ((1 << len) - 1);
        self.at += len as usize;
        bits
    }

    /// No sound number is wider than the limit, which keeps the sums from overflowing.
    fn number(&mut self, order: u32) -> i64 {
        let zeros = self.peek().trailing_zeros().min(24);
        self.at += zeros as usize + 1;
        let zigzag = self.take(zeros + order) + (1 << (zeros + order)) - (1 << order);
        ((zigzag >> 1) ^ (zigzag & 1).wrapping_neg()).cast_signed()
    }

    fn pose(&mut self, old: PackedPose, span: Span) -> PackedPose {
        let old = u128::from_le_bytes(old.0);
        let stamps = span.between_poses(self.number(0));
        let age = AGE.placed(span.stamps + age_of(old) - stamps + self.number(0));
        let is_wrong = self.take(1) == 1;
        let rest = extrapolate(
            old,
            stamps,
            |_, guess, order| if is_wrong { guess + self.number(order) } else { guess },
        );
        PackedPose((SLOT_AND_GENERATION.placed(SLOT_AND_GENERATION.of(old)) | rest | age).to_le_bytes())
    }
}

/// The poses of the latest snapshots that a client has had.
#[derive(Default)]
pub struct PoseHistory {
    /// By sequence number.
    snapshots: [Held; HISTORY],
}

/// A snapshot's sequence number and stamp, and its poses.
type Held = (Option<(u16, Stamp)>, Vec<PackedPose>);

impl PoseHistory {
    /// Gives all of a snapshot's poses. It must be shown every snapshot that the client acknowledges.
    pub fn read(&mut self, snapshot: &Snapshot) -> Result<&[PackedPose], Error> {
        let (sequence, stamp) = (snapshot.header.sequence, snapshot.header.stamp);
        let (_, mut poses) = std::mem::take(&mut self.snapshots[usize::from(sequence) % HISTORY]);
        poses.clear();
        if let Some(mut section) = snapshot.pose_changes.map(Reader) {
            let wanted = sequence.wrapping_sub(section.u8()?.into());
            let (held, baseline) = &self.snapshots[usize::from(wanted) % HISTORY];
            let (_, then) = held
                .filter(|(sequence, _)| *sequence == wanted)
                .ok_or_else(|| Error::invalid("its baseline was never acknowledged"))?;
            let span = Span::new(then, stamp, section.u16()?);
            let mut bits = BitReader { bytes: section.0, at: 0 };
            for &old in baseline {
                if bits.take(1) == 1 {
                    poses.push(bits.pose(old, span));
                }
            }
            if bits.at.div_ceil(8) != bits.bytes.len() {
                return Err(Error::invalid("its changes of poses do not fill their section"));
            }
        }
        poses.extend(snapshot.poses());
        if poses.len() > MAX_POSES {
            return Err(Error::invalid(format_args!("it has over {MAX_POSES} poses")));
        }
        let held = &mut self.snapshots[usize::from(sequence) % HISTORY];
        *held = (Some((sequence, stamp)), poses);
        Ok(&held.1)
    }
}
