//! Another player, in 128 bits.
//!
//! ```text
//! from the lowest bit:  slot 12  generation 2  position 3 x 20  velocity 3 x 8
//!                       yaw 8  pitch 6  ducked 1  teleports 2  age 13
//! ```

use std::time::Duration;

use glam::Vec3;

use crate::Stamp;

/// In map units. With 20 bits this reaches ±32,768, twice as far as a Source map.
const POSITION_STEP: f32 = 1.0 / 16.0;
/// In units a second. With 8 bits this reaches ±4,064.
const VELOCITY_STEP: f32 = 32.0;
/// In the 16-bit angles of a command. Six bits cover straight up to nearly straight down.
const PITCH_STEP: f32 = 512.0;

/// What a viewer learns of another player. Packing rounds each value, and clamps it to its range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub slot: u16,
    /// Modulo [`Pose::GENERATIONS`].
    pub generation: u8,
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: u16,
    pub pitch: i16,
    pub ducked: bool,
    /// Modulo 4. Poses that differ in this must not be blended.
    pub teleports: u8,
    /// How long before the snapshot's stamp this pose was due. Commands run in bursts, so it varies.
    pub age: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedPose(pub [u8; Self::BYTES]);

impl Pose {
    pub const SLOTS: usize = 1 << 12;
    pub const GENERATIONS: u8 = 4;

    pub fn pack(&self) -> PackedPose {
        let mut bits = Bits::default();
        bits.put(12, self.slot.into());
        bits.put(2, self.generation.into());
        self.position.to_array().into_iter().for_each(|axis| bits.put_rounded(20, axis / POSITION_STEP));
        self.velocity.to_array().into_iter().for_each(|axis| bits.put_rounded(8, axis / VELOCITY_STEP));
        bits.put(8, (u32::from(self.yaw) + 128) >> 8);
        bits.put_rounded(6, f32::from(self.pitch) / PITCH_STEP);
        bits.put(1, self.ducked.into());
        bits.put(2, self.teleports.into());
        bits.put(13, Stamp::at(self.age.min(Stamp::UNIT * 8191)).0);
        PackedPose(bits.value.to_le_bytes())
    }
}

impl PackedPose {
    pub(crate) const BYTES: usize = 16;

    #[doc(hidden)]
    pub fn slot(&self) -> u16 {
        u16::from_le_bytes([self.0[0], self.0[1]]) % Pose::SLOTS as u16
    }

    pub fn unpack(&self) -> Pose {
        let mut bits = Bits { value: u128::from_le_bytes(self.0), at: 0 };
        Pose {
            slot: bits.take(12) as u16,
            generation: bits.take(2) as u8,
            position: Vec3::from([(); 3].map(|()| bits.take_signed(20))) * POSITION_STEP,
            velocity: Vec3::from([(); 3].map(|()| bits.take_signed(8))) * VELOCITY_STEP,
            yaw: (bits.take(8) << 8) as u16,
            pitch: (bits.take_signed(6) * PITCH_STEP) as i16,
            ducked: bits.take(1) == 1,
            teleports: bits.take(2) as u8,
            age: Stamp::UNIT * bits.take(13),
        }
    }
}

#[derive(Default)]
struct Bits {
    value: u128,
    at: u32,
}

impl Bits {
    fn put(&mut self, width: u32, field: u32) {
        self.value |= u128::from(field & ((1 << width) - 1)) << self.at;
        self.at += width;
    }

    fn put_rounded(&mut self, width: u32, steps: f32) {
        let limit = 1 << (width - 1);
        self.put(width, (steps.round() as i32).clamp(-limit, limit - 1).cast_unsigned());
    }

    fn take(&mut self, width: u32) -> u32 {
        self.at += width;
        (self.value >> (self.at - width)) as u32 & ((1 << width) - 1)
    }

    fn take_signed(&mut self, width: u32) -> f32 {
        ((self.take(width) << (32 - width)).cast_signed() >> (32 - width)) as f32
    }
}
