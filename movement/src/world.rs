//! A map as the step sees it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::collision::mesh::Mesh;
use crate::collision::sweep::Motion;
use crate::collision::volumes::VolumeIndex;
use crate::course::zone_info::ZoneInfo;
use crate::{Convex, Geometry, Hit, Revision, Rules, Stance, Trigger, WorldExtras};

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
        match &self.geometry {
            Geometry::Mesh(mesh) => mesh.validate()?,
            Geometry::Expanded { standing, ducked, rays } => {
                [standing, ducked, rays].iter().try_for_each(|mesh| mesh.validate())?;
            }
        }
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

/// In units. A true point could slip between two triangles that both round it to their outside.
const POINT_HALF: Vec3 = Vec3::splat(1.0 / 512.0);

/// The box that is swept for one stance, and the mesh that it is swept through.
#[derive(Clone, Copy)]
pub(crate) struct Hull<'a> {
    pub mesh: &'a Mesh,
    /// From the feet to the centre.
    pub offset: Vec3,
    pub half: Vec3,
    pub revision: Revision,
}

impl Hull<'_> {
    /// The move as it will be after rounding. Far from the origin, rounding the same way on every tick
    /// would otherwise walk a box, unseen, into a wall that it runs along.
    #[inline]
    pub fn motion(&self, feet: Vec3, delta: Vec3) -> Motion {
        Motion {
            centre: feet + self.offset,
            half: self.half,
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

/// A map prepared for queries. It never changes, so any number of players can share it.
pub struct World {
    /// The true surfaces.
    mesh: Mesh,
    /// Standing and ducked, where the map has GoldSrc's hulls.
    expanded: Option<[Mesh; 2]>,
    pub(crate) water: Indexed<Convex>,
    pub(crate) ladders: Indexed<Convex>,
    pub(crate) has_ladder_surfaces: bool,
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
        let (mesh, expanded) = match &data.geometry {
            Geometry::Mesh(mesh) => (Mesh::new(mesh), None),
            Geometry::Expanded { standing, ducked, rays } => {
                (Mesh::new(rays), Some([Mesh::new(standing), Mesh::new(ducked)]))
            }
        };
        let index = VolumeIndex::new(data.triggers.iter().map(Trigger::bounds));
        let world = Self {
            zones: Vec::new(),
            has_ladder_surfaces: expanded.is_none() && mesh.has_ladders(),
            mesh,
            expanded,
            water: Indexed::new(&data.water),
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

    /// Sweeps a player's box from `feet` by `delta`.
    pub fn sweep(&self, rules: &Rules, stance: Stance, feet: Vec3, delta: Vec3) -> Option<Hit> {
        let hull = self.hull(rules, stance);
        hull.mesh.sweep(&hull.motion(feet, delta), 0)
    }

    /// Casts a ray against the true surfaces. Like any sweep, it stops 1/32 short.
    pub fn ray(&self, from: Vec3, delta: Vec3) -> Option<Hit> {
        self.ray_for(0, from, delta)
    }

    /// Whether a player's box at `feet` overlaps a triangle or lies inside a solid.
    pub fn is_solid(&self, rules: &Rules, stance: Stance, feet: Vec3) -> bool {
        let hull = self.hull(rules, stance);
        hull.mesh.is_solid(feet + hull.offset, hull.half, 0)
    }

    pub(crate) fn ray_for(&self, switches: u128, from: Vec3, delta: Vec3) -> Option<Hit> {
        // Rays are the same under every revision.
        self.mesh.sweep(&Motion { centre: from, half: POINT_HALF, delta, revision: Revision::R2 }, switches)
    }

    #[inline]
    pub(crate) fn hull(&self, rules: &Rules, stance: Stance) -> Hull<'_> {
        let (mesh, half_height) = match (&self.expanded, stance) {
            (Some([standing, _]), Stance::Standing) => (standing, 36.0),
            (Some([_, ducked]), Stance::Ducked) => (ducked, 18.0),
            (None, _) => {
                let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, rules.height(stance) / 2.0);
                return Hull {
                    mesh: &self.mesh,
                    offset: Vec3::new(0.0, 0.0, half.z),
                    half,
                    revision: rules.revision,
                };
            }
        };
        Hull { mesh, offset: Vec3::new(0.0, 0.0, half_height), half: POINT_HALF, revision: rules.revision }
    }

    /// Whether a player has fallen out of a map that has somewhere to put them back.
    #[inline]
    pub(crate) fn has_lost(&self, feet: Vec3) -> bool {
        !Self::holds(feet) && !self.spawns.is_empty()
    }

    pub(crate) fn is_expanded(&self) -> bool {
        self.expanded.is_some()
    }

    pub(crate) fn spawn(&self, index: usize) -> Spawn {
        self.spawns.get(index % self.spawns.len().max(1)).copied().unwrap_or_default()
    }

    pub(crate) fn start(&self) -> Spawn {
        self.start.unwrap_or_else(|| self.spawn(0))
    }
}
