//! A map as the step sees it.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::brush::{Shape, reach, shape_and_triangle};
use crate::collision::mesh::{Layers, Triangle};
use crate::collision::obstacles::Obstacles;
use crate::collision::region::to_lanes;
use crate::collision::sweep::Motion;
use crate::collision::volumes::VolumeIndex;
use crate::course::zone_info::ZoneInfo;
use crate::{
    Bounds, BrushPose, Change, Convex, Geometry, Hit, MeshData, Revision, Rules, Stance, State, Trigger,
    WorldExtras,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    /// The feet.
    pub position: Vec3,
    /// In 65,536ths of a turn.
    pub yaw: u16,
}

/// What movement depends on in a map. It cannot gain fields, so the rest is in [`WorldExtras`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldData {
    pub geometry: Geometry,
    pub water: Vec<Convex>,
    /// Ladders that a player enters, as in GoldSrc. Source's are triangles with [`crate::Surface::LADDER`].
    pub ladders: Vec<Convex>,
    pub triggers: Vec<Trigger>,
    pub spawns: Vec<Spawn>,
    /// Where a restart leads, if not to the first spawn.
    pub start: Option<Spawn>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    #[error("{part} {index} is malformed, or more than {} units from the origin", World::LIMIT)]
    Invalid { part: &'static str, index: usize },
    #[error("there are {0} triggers, and the limit is {max}", max = u16::MAX)]
    TooManyTriggers(usize),
}

impl WorldError {
    pub(crate) fn check<T>(
        part: &'static str,
        items: &[T],
        is_valid: impl Fn(&T) -> bool,
    ) -> Result<(), Self> {
        items
            .iter()
            .position(|item| !is_valid(item))
            .map_or(Ok(()), |index| Err(Self::Invalid { part, index }))
    }
}

impl WorldData {
    /// Checks data that came from outside. [`World::new`] needs data that passes.
    pub fn validate(&self) -> Result<(), WorldError> {
        self.geometry.meshes().try_for_each(MeshData::validate)?;
        if self.triggers.len() > usize::from(u16::MAX) {
            return Err(WorldError::TooManyTriggers(self.triggers.len()));
        }
        WorldError::check("water volume", &self.water, Convex::is_valid)?;
        WorldError::check("ladder", &self.ladders, Convex::is_valid)?;
        WorldError::check("trigger", &self.triggers, Trigger::is_valid)?;
        WorldError::check("start", self.start.as_slice(), |start| World::holds(start.position))?;
        WorldError::check("spawn", &self.spawns, |spawn| World::holds(spawn.position))
    }
}

/// The box that is swept for one stance.
#[derive(Clone, Copy)]
pub(crate) struct Hull {
    /// From the feet to the centre.
    pub offset: Vec3,
    pub half: Vec3,
    pub revision: Revision,
}

impl Hull {
    /// In units: from the feet to the centre of GoldSrc's standing box.
    pub const EXPANDED_MIDDLE: f32 = 36.0;

    /// The move as it will be after rounding. Far from the origin, rounding the same way on every tick
    /// would otherwise walk a box, unseen, into a wall that it runs along.
    #[inline]
    pub fn motion(&self, feet: Vec3, delta: Vec3) -> Motion {
        self.motion_in_lanes(to_lanes(feet), to_lanes(delta))
    }

    #[inline]
    pub fn motion_in_lanes(&self, feet: f32x4, delta: f32x4) -> Motion {
        Motion {
            centre: feet + to_lanes(self.offset),
            half: to_lanes(self.half),
            delta: (feet + delta) - feet,
            revision: self.revision,
        }
    }
}

/// A list of volumes with its index.
pub(crate) struct Indexed<T> {
    pub items: Vec<T>,
    pub index: VolumeIndex,
}

impl Indexed<Convex> {
    fn new(volumes: &[Convex]) -> Self {
        Self { items: volumes.to_vec(), index: VolumeIndex::new(volumes.iter().map(|volume| volume.bounds)) }
    }
}

impl Indexed<Shape> {
    fn of_brushes(extras: &WorldExtras) -> Self {
        let shape = |(brush, number): (&crate::MovingBrush, u16)| {
            let bounds = Bounds::of(brush.geometry.meshes().flat_map(|mesh| mesh.vertices.iter().copied()));
            (bounds != Bounds::EMPTY).then(|| Shape {
                brush: number,
                layers: Layers::new(&brush.geometry),
                bounds,
            })
        };
        let items: Vec<Shape> = extras.brushes.iter().zip(0..).filter_map(shape).collect();
        let index = VolumeIndex::new(items.iter().map(|it| reach(&extras.brushes, it.brush, it.bounds)));
        Self { items, index }
    }
}

fn has_lasting_change(trigger: &Trigger) -> bool {
    let mut outputs = trigger.wiring.reactions.iter().flat_map(|reaction| &reaction.outputs);
    outputs.any(|output| matches!(output.change, Change::Friction(_) | Change::Bar(_) | Change::Slide(_)))
}

/// A map prepared for queries. It never changes, so any number of players can share it.
pub struct World {
    pub(crate) layers: Layers,
    /// The moving brushes that are solid, indexed by all that they can reach.
    pub(crate) shapes: Indexed<Shape>,
    /// Those that run by themselves, and have cues.
    pub(crate) cued_brushes: Vec<u16>,
    /// The map uses the player's [`MapState`](crate::course::map_state::MapState). Other maps' ticks never look at it.
    pub(crate) has_map_state: bool,
    pub(crate) water: Indexed<Convex>,
    pub(crate) ladders: Indexed<Convex>,
    /// Wherever a triangle that is a ladder can be.
    pub(crate) ladder_surfaces: VolumeIndex,
    pub(crate) triggers: Indexed<Trigger>,
    /// In the order of their triggers.
    pub(crate) zones: Vec<ZoneInfo>,
    spawns: Vec<Spawn>,
    start: Option<Spawn>,
    pub(crate) extras: WorldExtras,
}

impl World {
    /// No coordinate is further from the origin. Beyond it single precision is too coarse to rest on a surface.
    pub const LIMIT: f32 = 65536.0;

    /// # Panics
    /// May panic on data that fails [`WorldData::validate`].
    pub fn new(data: &WorldData) -> Self {
        Self::with_extras(data, &WorldExtras::default())
    }

    /// # Panics
    /// May panic on data that fails [`WorldData::validate`] or [`WorldExtras::validate`].
    pub fn with_extras(data: &WorldData, extras: &WorldExtras) -> Self {
        let (layers, shapes) = (Layers::new(&data.geometry), Indexed::of_brushes(extras));
        let index = VolumeIndex::new(data.triggers.iter().enumerate().map(|(at, trigger)| {
            let parent = extras.trigger(at).and_then(|properties| properties.parent);
            parent.map_or(trigger.bounds(), |parent| reach(&extras.brushes, parent, trigger.bounds()))
        }));
        let water = data.water.iter().enumerate().map(|(at, water)| {
            extras
                .water_parent(at)
                .map_or(water.bounds, |parent| reach(&extras.brushes, parent, water.bounds))
        });
        let moving_ladders = shapes.items.iter().filter(|it| it.layers.surfaces.ladders().next().is_some());
        let moving_ladders = moving_ladders.map(|it| reach(&extras.brushes, it.brush, it.bounds));
        let ladders = layers.surfaces.ladders().chain(moving_ladders).filter(|_| layers.expanded.is_none());
        let cued = extras.brushes.iter().zip(0..).filter(|(it, _)| it.start_rate != 0 && !it.cues.is_empty());
        let world = Self {
            zones: Vec::new(),
            ladder_surfaces: VolumeIndex::new(ladders),
            layers,
            shapes,
            cued_brushes: cued.map(|(_, number)| number).collect(),
            has_map_state: !extras.brushes.is_empty()
                || !extras.routines.is_empty()
                || data.triggers.iter().any(has_lasting_change),
            water: Indexed { items: data.water.clone(), index: VolumeIndex::new(water) },
            ladders: Indexed::new(&data.ladders),
            triggers: Indexed { items: data.triggers.clone(), index },
            spawns: data.spawns.clone(),
            start: data.start,
            extras: extras.clone(),
        };
        Self { zones: world.find_zones(&data.spawns), ..world }
    }

    /// Whether a point is finite and within [`World::LIMIT`].
    pub fn holds(point: Vec3) -> bool {
        point.abs().cmple(Vec3::splat(Self::LIMIT)).all()
    }

    /// Sweeps a player's box from `feet` by `delta`. Here and in other queries, the map is as a restart leaves it.
    pub fn sweep(&self, rules: &Rules, stance: Stance, feet: Vec3, delta: Vec3) -> Option<Hit> {
        Obstacles::at_start(self, Some(stance)).sweep(&self.hull(rules, stance).motion(feet, delta))
    }

    /// The same among walls and brushes as this player has them.
    #[doc(hidden)]
    pub fn sweep_for(&self, rules: &Rules, state: &State, feet: Vec3, delta: Vec3) -> Option<Hit> {
        let stance = state.stance();
        Obstacles::of(self, state, Some(stance)).sweep(&self.hull(rules, stance).motion(feet, delta))
    }

    /// Whether a player is in a wall or a brush, as they have them.
    #[doc(hidden)]
    pub fn is_stuck(&self, rules: &Rules, state: &State) -> bool {
        let hull = self.hull(rules, state.stance());
        Obstacles::of(self, state, Some(state.stance())).is_solid(state.position + hull.offset, hull.half)
    }

    /// Where one of [`WorldExtras::brushes`] is for this player.
    #[doc(hidden)]
    pub fn brush_pose(&self, state: &State, brush: u16) -> BrushPose {
        Obstacles::of(self, state, None).pose(brush)
    }

    /// Casts a ray against the true surfaces. Like any sweep, it stops 1/32 short.
    pub fn ray(&self, from: Vec3, delta: Vec3) -> Option<Hit> {
        Obstacles::at_start(self, None).sweep(&Motion::ray(from, delta))
    }

    /// Whether a player's box at `feet` overlaps a triangle or lies inside a solid.
    pub fn is_solid(&self, rules: &Rules, stance: Stance, feet: Vec3) -> bool {
        let hull = self.hull(rules, stance);
        Obstacles::at_start(self, Some(stance)).is_solid(feet + hull.offset, hull.half)
    }

    /// A triangle that a hit has named, as the map file places it.
    #[inline]
    pub(crate) fn triangle(&self, stance: Option<Stance>, number: u32) -> &Triangle {
        match shape_and_triangle(number) {
            None => self.layers.mesh(stance).triangle(number),
            Some((shape, index)) => self.shapes.items[shape].layers.mesh(stance).triangle(index),
        }
    }

    /// The moving brush that a triangle is part of.
    #[inline]
    pub(crate) fn brush_of(&self, triangle: u32) -> Option<u16> {
        shape_and_triangle(triangle).map(|(shape, _)| self.shapes.items[shape].brush)
    }

    #[inline]
    pub(crate) fn hull(&self, rules: &Rules, stance: Stance) -> Hull {
        let (half_height, half) = match (self.is_expanded(), stance) {
            (true, Stance::Standing) => (Hull::EXPANDED_MIDDLE, Motion::POINT_HALF),
            (true, Stance::Ducked) => (Hull::EXPANDED_MIDDLE / 2.0, Motion::POINT_HALF),
            (false, _) => {
                let half_height = rules.height(stance) / 2.0;
                (half_height, Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, half_height))
            }
        };
        Hull { offset: Vec3::new(0.0, 0.0, half_height), half, revision: rules.revision }
    }

    /// Whether a player has fallen out of a map that has somewhere to put them back.
    #[inline]
    pub(crate) fn has_lost(&self, feet: Vec3) -> bool {
        !Self::holds(feet) && !self.spawns.is_empty()
    }

    #[inline]
    pub(crate) fn is_expanded(&self) -> bool {
        self.layers.expanded.is_some()
    }

    pub(crate) fn has_logic(&self) -> bool {
        !self.extras.routines.is_empty()
    }

    pub(crate) fn spawn(&self, index: usize) -> Spawn {
        self.spawns.get(index % self.spawns.len().max(1)).copied().unwrap_or_default()
    }

    pub(crate) fn start(&self) -> Spawn {
        self.start.unwrap_or_else(|| self.spawn(0))
    }
}
