//! The player whom a spectator watches, in enough detail to look through their eyes.
//!
//! ```text
//! position 3 x f32  velocity 3 x f32  yaw u16  pitch i16  buttons u8  ducked u8  teleports u8
//! age u16 (eighths of a millisecond)  seconds f32 (negative: no run)                     37 bytes
//! ```

use std::time::Duration;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use surfd_movement::{Buttons, Timer};

use crate::wire::Reader;
use crate::{Error, Pose, Stamp};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Watched {
    /// Its slot and generation are not sent.
    pub pose: Pose,
    pub buttons: Buttons,
    /// Of the run in progress.
    pub seconds: Option<f32>,
}

/// What a timer shows besides the time. It changes rarely, so it travels on the control stream.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunStatus {
    /// Why the run does not count, in words addressed to its player.
    pub void: Option<String>,
    pub paused: bool,
    pub track: u8,
    pub stage: u8,
    pub teleports: u16,
}

impl RunStatus {
    pub fn of(&Timer { void, paused, track, stage, teleports, .. }: &Timer) -> Self {
        Self { void: void.map(|reason| reason.to_string()), paused, track, stage, teleports }
    }
}

impl Watched {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let Pose { position, velocity, yaw, pitch, ducked, teleports, age, .. } = self.pose;
        out.extend([position, velocity].iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        out.extend(yaw.to_le_bytes());
        out.extend(pitch.to_le_bytes());
        out.extend([self.buttons.bits(), ducked.into(), teleports]);
        out.extend((Stamp::at(age.min(Stamp::UNIT * u16::MAX.into())).0 as u16).to_le_bytes());
        out.extend(self.seconds.unwrap_or(-1.0).to_le_bytes());
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Error> {
        let (position, velocity) = (read_vector(reader)?, read_vector(reader)?);
        let (yaw, pitch) = (reader.u16()?, reader.u16()?.cast_signed());
        let [buttons, ducked, teleports] = reader.array()?;
        let age: Duration = Stamp::UNIT * reader.u16()?.into();
        Ok(Self {
            pose: Pose {
                position,
                velocity,
                yaw,
                pitch,
                ducked: ducked != 0,
                teleports,
                age,
                ..Pose::default()
            },
            buttons: Buttons::from_bits_truncate(buttons),
            seconds: Some(read_number(reader)?).filter(|&seconds| seconds >= 0.0),
        })
    }
}

fn read_number(reader: &mut Reader) -> Result<f32, Error> {
    Some(f32::from_bits(reader.u32()?))
        .filter(|number| number.is_finite())
        .ok_or_else(|| Error::invalid("the watched player's pose is not finite"))
}

fn read_vector(reader: &mut Reader) -> Result<Vec3, Error> {
    Ok(Vec3::new(read_number(reader)?, read_number(reader)?, read_number(reader)?))
}
