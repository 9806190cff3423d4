//! A map's moving brushes and routines.

use glam::Vec3;

use super::player::Buttons;
use super::world::{Geometry, Label, Owner, Reaction};

crate::frozen! {
    pub(super) struct MovingBrush for crate::MovingBrush {
        geometry: Geometry,
        parent: Option<u16>,
        pivot: Vec3,
        angles: Vec3,
        keys: Vec<Keyframe>,
        loops_from: Option<u32>,
        start_time: u32,
        start_rate: i16,
        at_end: Option<Owner>,
        cues: Vec<Cue>,
        blocked: Option<u16>,
    }

    struct Keyframe for crate::Keyframe {
        time: u32,
        offset: Vec3,
        turn: Vec3,
    }

    struct Cue for crate::Cue {
        time: u32,
        routine: u16,
    }

    pub(super) struct Routine for crate::Routine {
        tests: Vec<Test>,
        reaction: Reaction,
        otherwise: Option<u16>,
        reaches_player: bool,
    }

    pub(super) struct Variable for crate::Variable {
        start: i16,
        min: i16,
        max: i16,
        bit: u8,
    }

    pub(super) enum Quantity for crate::Quantity {
        Constant(value: i32),
        Variable(variable: u8),
        Switch(owner: Owner),
        Label(label: Label),
        Time(brush: u16),
        Rate(brush: u16),
        Feet(axis: u8),
        Pressed(keys: Buttons),
        Jumped,
    }

    pub(super) struct Test for crate::Test {
        left: Quantity,
        relation: Relation,
        right: Quantity,
    }

    enum Relation for crate::Relation { Is, IsNot, Below, Above }

    pub(super) enum Operation for crate::Operation { Set, Add, Subtract, Multiply, Divide }

    pub(super) enum Arc for crate::CatapultArc { Timed, High, Low, Nearest }

    pub(super) enum TeleportExit for crate::TeleportExit {
        Scaled(factors: Vec3),
        Falling,
        Redirected(yaw: u16),
        Turned(angle: u16),
    }
}
