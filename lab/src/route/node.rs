//! A state that the search has reached, and the cell and region that it is filed under.

use glam::{IVec3, Vec3, Vec3Swizzles};
use surfd_movement::State;

use super::attempt::Plan;

/// In units: the sides of a place on a floor, on a ramp and in the air, and of a region.
const FLOOR_CELL: Vec3 = Vec3::new(48.0, 48.0, 24.0);
const RAMP_CELL: f32 = 160.0;
const AIR_CELL: f32 = 320.0;
const FLOOR_REGION: Vec3 = Vec3::new(192.0, 192.0, 48.0);
const RAMP_REGION: f32 = 640.0;
/// In units a second.
const SLOW: f32 = 900.0;

/// How far a run has come by the timer's own count. More is further.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progress {
    /// 0 until the timer starts.
    pub stage: u8,
    pub checkpoints: u8,
}

/// What a player is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Footing {
    /// Or a ladder, or water.
    Floor,
    Ramp,
    Air,
}

/// A state, and how it was reached.
#[derive(Clone, Copy)]
pub struct Node {
    pub state: State,
    pub footing: Footing,
    pub progress: Progress,
    /// Of the brushes nearby.
    pub phase: u32,
    /// A bit for each button that has done something on the way.
    pub pressed: u64,
    /// From the restart.
    pub ticks: u32,
    /// In units, from the restart.
    pub travelled: f32,
    /// An index of the archive's links.
    pub link: Option<u32>,
}

/// `plan`, for `ticks`, from the end of `parent`.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: Option<u32>,
    pub plan: Plan,
    pub ticks: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellKey {
    place: IVec3,
    progress: Progress,
    footing: Footing,
    ride: Option<u16>,
    phase: u32,
    /// The map is worth going over again after each, since a door may have opened anywhere.
    presses: u8,
    speed: u8,
    heading: u8,
}

pub fn place_of(feet: Vec3) -> IVec3 {
    (feet / FLOOR_CELL / 1.5).round().as_ivec3()
}

impl CellKey {
    pub fn on_any_heading(self) -> Self {
        Self { heading: 0, presses: 0, ..self }
    }
}

impl Node {
    /// A slow player is on a small ramp, where places differ sooner.
    fn scale(&self) -> f32 {
        if self.footing == Footing::Ramp && self.state.velocity.length() < SLOW { 0.4 } else { 1.0 }
    }

    pub fn key(&self) -> CellKey {
        let (State { position, velocity, .. }, on_ground) = (self.state, self.footing == Footing::Floor);
        let speed = velocity.xy().length();
        let class =
            if on_ground { libm::log2f(speed.max(200.0) / 200.0) * 3.0 } else { f32::from(speed > 300.0) };
        let side = if on_ground {
            FLOOR_CELL * (1.0 + (class / 3.0).floor())
        } else if self.footing == Footing::Air {
            Vec3::splat(AIR_CELL)
        } else {
            Vec3::splat(RAMP_CELL) * self.scale()
        };
        let octant = (libm::atan2f(velocity.y, velocity.x) * 4.0 / std::f32::consts::PI).round() as i8 & 7;
        CellKey {
            place: (position / side).round().as_ivec3(),
            progress: self.progress,
            footing: self.footing,
            ride: self.state.ground_brush(),
            phase: self.phase,
            presses: self.pressed.count_ones() as u8,
            speed: class as u8,
            heading: if class >= 1.0 { octant as u8 } else { 0 },
        }
    }
}

/// On ramps each way of travel is a region of its own, since speed one way is no use the other.
pub fn region_of(node: &Node) -> CellKey {
    let (position, on_ground, cell) = (node.state.position, node.footing == Footing::Floor, node.key());
    let side = if on_ground { FLOOR_REGION } else { Vec3::splat(RAMP_REGION) * node.scale() };
    let heading = if on_ground { 0 } else { cell.heading.div_ceil(2) % 4 };
    CellKey { place: (position / side).round().as_ivec3(), phase: 0, speed: 0, heading, ..cell }
}
