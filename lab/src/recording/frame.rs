//! One tick of a recording, from the Source engine's own numbers.

use anyhow::{Result, ensure};
use glam::Vec3;
use surfd_movement::{Buttons, Command, World};

use super::bytes::Bytes;

/// The bits of the engine's `IN_` flags.
const KEYS: [(u32, Buttons); 7] = [
    (1, Buttons::JUMP),
    (2, Buttons::DUCK),
    (3, Buttons::FORWARD),
    (4, Buttons::BACK),
    (5, Buttons::USE),
    (9, Buttons::LEFT),
    (10, Buttons::RIGHT),
];
const WALK_KEY: u32 = 17;
/// The highest `sv_maxvelocity` that surfd has.
pub const MAX_SPEED: f32 = 100_000.0;

/// A command, and the player after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub command: Command,
    pub walks: bool,
    pub position: Option<Vec3>,
    pub velocity: Vec3,
    pub on_ground: bool,
    pub ducked: bool,
    pub on_ladder: bool,
    pub in_water: bool,
    pub jumped: bool,
    pub teleported: bool,
    /// A position and a velocity that the server's plugins set after the move.
    pub imposed: (Option<Vec3>, Option<Vec3>),
    /// The command does not lead here from the frame before.
    pub gap: bool,
    /// Position and velocity are good enough to start a window from.
    pub anchor: bool,
}

pub fn bit(flags: u32, number: u32) -> bool {
    flags >> number & 1 != 0
}

pub fn checked_position(position: Vec3) -> Result<Vec3> {
    ensure!(World::holds(position), "the position {position} is not within ±{}", World::LIMIT);
    Ok(position)
}

pub fn checked_velocity(velocity: Vec3) -> Result<Vec3> {
    let is_sound = velocity.abs().cmple(Vec3::splat(MAX_SPEED)).all();
    ensure!(is_sound, "the velocity {velocity} is not within ±{MAX_SPEED}");
    Ok(velocity)
}

impl Frame {
    /// Each direction key asks for full speed, until [`Frame::set_speeds`].
    pub(super) fn new(keys: u32, pitch: f32, yaw: f32) -> Result<Self> {
        ensure!(
            pitch.is_finite() && yaw.is_finite(),
            "the view angles {pitch} and {yaw} are not both numbers"
        );
        let buttons: Buttons = KEYS.iter().filter(|key| bit(keys, key.0)).map(|key| key.1).collect();
        let speed = |key| i16::from(buttons.contains(key)) * Command::KEY_SPEED;
        let command = Command {
            buttons,
            forward: speed(Buttons::FORWARD) - speed(Buttons::BACK),
            side: speed(Buttons::RIGHT) - speed(Buttons::LEFT),
            ..Command::default()
        };
        let command = command.looking(pitch.into(), yaw.into());
        Ok(Self { command, walks: bit(keys, WALK_KEY), ..Self::default() })
    }

    /// Position, pitch, yaw and keys, with which most timers' frames begin.
    pub(super) fn read(bytes: &mut Bytes) -> Result<Self> {
        let position = Some(checked_position(bytes.vector("the position")?)?);
        let (pitch, yaw) = (bytes.f32("the view")?, bytes.f32("the view")?);
        Ok(Self { position, ..Self::new(bytes.u32("the keys")?, pitch, yaw)? })
    }

    pub(super) fn set_speeds(&mut self, forward: f32, side: f32) -> Result<()> {
        let fits = |speed: f32| speed.abs() <= f32::from(i16::MAX);
        ensure!(fits(forward) && fits(side), "the keys ask for speeds of {forward} and {side}");
        (self.command.forward, self.command.side) = (forward.round() as i16, side.round() as i16);
        Ok(())
    }

    /// From the engine's `FL_` flags, which Counter-Strike: Source and CS:GO number differently from water on.
    pub(super) fn set_flags(&mut self, flags: u32) {
        (self.on_ground, self.ducked) = (bit(flags, 0), bit(flags, 1));
        self.in_water = bit(flags, 9) || bit(flags, 10);
    }

    pub(super) fn set_move_type(&mut self, move_type: u32) {
        const WALK: u32 = 2;
        const LADDER: u32 = 9;
        // The others are noclip and being frozen.
        (self.on_ladder, self.gap) = (move_type == LADDER, move_type != WALK && move_type != LADDER);
    }

    pub fn holds(&self, key: Buttons) -> bool {
        self.command.buttons.contains(key)
    }
}
