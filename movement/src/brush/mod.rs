//! Brushes that move: doors, lifts, trains and things that turn.
//!
//! Each has a timeline of keyframes. Where it is on that timeline belongs to one player's state: it follows the
//! player's clock until something drives it, and from then on a [`Playhead`].

mod carry;
pub(crate) mod playhead;
pub(crate) mod pose;
mod run;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::collision::mesh::Layers;
use crate::{Bounds, Geometry, Owner, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MovingBrush {
    /// As the map file places it. It may be empty, for a brush that only carries others or keeps time.
    pub geometry: Geometry,
    /// The brush that this one moves with. Its own keys are then in that one's frame.
    pub parent: Option<u16>,
    /// What it turns about.
    pub pivot: Vec3,
    /// The pitch, yaw and roll in degrees that the geometry already has.
    pub angles: Vec3,
    /// In order, and the first at time 0. Two with one time are a jump.
    pub keys: Vec<Keyframe>,
    /// After the last key, the timeline goes on from this time.
    pub loops_from: Option<u32>,
    pub start_time: u32,
    /// In [`MovingBrush::FULL_RATE`]ths, and not negative.
    pub start_rate: i16,
    /// On while it rests at its last key. Without one, resting there takes up a playhead.
    pub at_end: Option<Owner>,
    /// In order of time.
    pub cues: Vec<Cue>,
    /// The routine for a tick in which the player is in its way.
    pub blocked: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keyframe {
    /// In microseconds, as all times on a timeline.
    pub time: u32,
    pub offset: Vec3,
    /// Added to the brush's own angles.
    pub turn: Vec3,
}

/// A routine that runs when the brush arrives at a time, from either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    pub time: u32,
    pub routine: u16,
}

impl MovingBrush {
    pub const MAX_COUNT: usize = 1024;
    pub const MAX_KEYS: usize = 4096;
    /// Parents above one brush.
    pub const MAX_DEPTH: usize = 8;
    pub const MAX_TRIANGLES: usize = 1 << LOCAL_BITS;
    pub const MAX_TIME: u32 = 2_000_000_000;
    /// The most that can be under way, or stopped between their ends, for one player.
    pub const MAX_DRIVEN: usize = 8;
    /// The rate at which a timeline takes its own time.
    pub const FULL_RATE: i16 = 1024;

    pub fn end(&self) -> u32 {
        self.keys.last().map_or(0, |key| key.time)
    }

    /// `brushes` are all of the map's.
    pub(crate) fn is_valid(&self, brushes: &[Self], is_expanded: bool) -> bool {
        let is_angle = |angles: Vec3| angles.abs().cmple(Vec3::splat(1e6)).all();
        let mut parents = std::iter::successors(self.parent, |&at| brushes.get(usize::from(at))?.parent);
        let fits = match &self.geometry {
            Geometry::Mesh(mesh) => !is_expanded || mesh.faces.is_empty(),
            Geometry::Expanded { .. } => is_expanded,
        };
        fits && self
            .geometry
            .meshes()
            .all(|it| it.faces.len() <= Self::MAX_TRIANGLES && it.validate().is_ok())
            && self.parent.is_none_or(|at| usize::from(at) < brushes.len())
            && parents.nth(Self::MAX_DEPTH).is_none()
            && World::holds(self.pivot)
            && is_angle(self.angles)
            && self.keys.first().is_some_and(|key| key.time == 0)
            && self.keys.len().max(self.cues.len()) <= Self::MAX_KEYS
            && self.keys.is_sorted_by_key(|key| key.time)
            && self.keys.iter().all(|key| World::holds(key.offset / 2.0) && is_angle(key.turn))
            && self.cues.is_sorted_by_key(|cue| cue.time)
            && self.cues.last().is_none_or(|cue| cue.time <= self.end())
            && (self.start_time..=Self::MAX_TIME).contains(&self.end())
            && self.loops_from.is_none_or(|time| time < self.end())
            && self.start_rate >= 0
    }

    /// Around every place to which the brush's own motion can take `bounds`.
    fn own_reach(&self, bounds: Bounds) -> Bounds {
        let turns = self.keys.iter().fold(Vec3::ZERO, |most, key| most.max(key.turn.abs()));
        let arm = (bounds.min - self.pivot).abs().max((bounds.max - self.pivot).abs());
        let turned = if turns == Vec3::ZERO {
            bounds
        } else if turns.with_y(0.0) == Vec3::ZERO {
            let around = Bounds::of([self.pivot]).padded(arm.truncate().length());
            Bounds { min: around.min.with_z(bounds.min.z), max: around.max.with_z(bounds.max.z) }
        } else {
            Bounds::of([self.pivot]).padded(arm.length())
        };
        let offsets = Bounds::of(self.keys.iter().map(|key| key.offset));
        Bounds { min: turned.min + offsets.min, max: turned.max + offsets.max }
    }
}

/// Around every place to which a brush and its parents can take `bounds`.
pub(crate) fn reach(brushes: &[MovingBrush], brush: u16, bounds: Bounds) -> Bounds {
    let chain = std::iter::successors(Some(brush), |&at| brushes[usize::from(at)].parent);
    chain.fold(bounds, |bounds, at| brushes[usize::from(at)].own_reach(bounds)).padded(1.0)
}

/// A brush's geometry, prepared for queries.
pub(crate) struct Shape {
    pub brush: u16,
    pub layers: Layers,
    /// As it is placed.
    pub bounds: Bounds,
}

const LOCAL_BITS: u32 = 20;
const ON_BRUSH: u32 = 1 << 31;

/// The number by which a hit names a triangle of a [`Shape`]. It is above all those of the fixed mesh.
pub(crate) fn triangle_number(shape: usize, local: u32) -> u32 {
    ON_BRUSH | (shape as u32) << LOCAL_BITS | local
}

/// The reverse of [`triangle_number`], or `None` for a fixed triangle.
#[inline]
pub(crate) fn shape_and_triangle(number: u32) -> Option<(usize, u32)> {
    (number & ON_BRUSH != 0)
        .then_some((((number ^ ON_BRUSH) >> LOCAL_BITS) as usize, number % (1 << LOCAL_BITS)))
}
