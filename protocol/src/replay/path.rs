//! Where a run went, for watching it under any physics.
//!
//! ```text
//! "SURFDWAY"  version u32  tick in ns u32
//! then frames to the end: mask u8, and a zigzag varint for each bit that is set:
//!   0-2 change in the step along x, y and z, in 32nds of a unit  3 change in yaw  4 in pitch
//!   5 in buttons  6 in ducked  7 in teleports
//! ```

use glam::{IVec3, Vec3};
use surfd_movement::{Buttons, Command, State, World};

use super::{MAX_TICKS, check_version, read_preamble, too_many_ticks};
use crate::Error;
use crate::wire::{Reader, put_changes};

const MAGIC: &[u8; 8] = b"SURFDWAY";
const PATH_VERSION: u32 = 1;
const STEPS_PER_UNIT: f32 = 32.0;

/// A player at the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub position: Vec3,
    /// In the world, with any turn by a teleport.
    pub yaw: u16,
    pub pitch: i16,
    pub buttons: Buttons,
    pub ducked: bool,
    /// Wraps. Where it changes, do not interpolate.
    pub teleports: u8,
}

/// One frame for each tick of a run, from that of its start to that of its finish, without pauses.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub tick_ns: u32,
    pub frames: Vec<Frame>,
}

fn on_grid(position: Vec3) -> IVec3 {
    (position.clamp(Vec3::splat(-World::LIMIT), Vec3::splat(World::LIMIT)) * STEPS_PER_UNIT)
        .round()
        .as_ivec3()
}

impl Frame {
    pub(super) fn new(state: &State, command: &Command) -> Self {
        Self {
            position: on_grid(state.position).as_vec3() / STEPS_PER_UNIT,
            yaw: command.yaw.wrapping_add(state.yaw_offset),
            pitch: command.pitch,
            buttons: command.buttons,
            ducked: state.ducked,
            teleports: state.teleports,
        }
    }

    fn small_fields(&self) -> [u16; 5] {
        [
            self.yaw,
            self.pitch.cast_unsigned(),
            self.buttons.bits().into(),
            self.ducked.into(),
            self.teleports.into(),
        ]
    }
}

impl Path {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = [&MAGIC[..], &PATH_VERSION.to_le_bytes(), &self.tick_ns.to_le_bytes()].concat();
        let (mut previous, mut previous_step) = (Frame::default(), IVec3::ZERO);
        for &frame in &self.frames {
            let step = on_grid(frame.position) - on_grid(previous.position);
            let (bend, from, to) = (step - previous_step, previous.small_fields(), frame.small_fields());
            let change = |at: usize| match at.checked_sub(3) {
                None => bend[at],
                Some(at) => to[at].wrapping_sub(from[at]).cast_signed().into(),
            };
            put_changes::<8>(&mut out, std::array::from_fn(change));
            (previous, previous_step) = (frame, step);
        }
        out
    }

    /// Reads bytes from anywhere.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader(bytes);
        check_version(read_preamble(&mut reader, MAGIC, "path")?, PATH_VERSION)?;
        let mut path = Self { tick_ns: reader.u32()?, frames: Vec::new() };
        if path.tick_ns == 0 {
            return Err(Error::invalid("its ticks have no length"));
        }
        let (mut frame, mut step) = (Frame::default(), IVec3::ZERO);
        while !reader.0.is_empty() {
            let [x, y, z, yaw, pitch, buttons, ducked, teleports] = reader.changes()?;
            step += IVec3::new(x, y, z);
            frame = Frame {
                position: (on_grid(frame.position) + step).as_vec3() / STEPS_PER_UNIT,
                yaw: frame.yaw.wrapping_add(yaw as u16),
                pitch: frame.pitch.wrapping_add(pitch as i16),
                buttons: Buttons::from_bits_truncate(frame.buttons.bits().wrapping_add(buttons as u8)),
                ducked: frame.ducked != (ducked != 0),
                teleports: frame.teleports.wrapping_add(teleports as u8),
            };
            if !World::holds(frame.position) {
                return Err(Error::invalid("it leaves the world"));
            }
            if path.frames.len() == MAX_TICKS as usize {
                return Err(too_many_ticks());
            }
            path.frames.push(frame);
        }
        Ok(path)
    }
}
