//! A map as the step sees it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Convex, Geometry, Hit, Rules, Stance, State, Trigger};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    /// The feet.
    pub position: Vec3,
    /// In 65,536ths of a turn.
    pub yaw: u16,
}

/// Everything in a map that movement depends on, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldData {
    pub geometry: Geometry,
    pub water: Vec<Convex>,
    /// Ladders that a player enters, as in GoldSrc. Source's are triangles with [`crate::Surface::LADDER`].
    pub ladders: Vec<Convex>,
    pub triggers: Vec<Trigger>,
    pub spawns: Vec<Spawn>,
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
        WorldError::check("spawn", &self.spawns, |spawn| World::holds(spawn.position))
    }
}

/// A map prepared for queries. It never changes, so any number of players can share it.
pub struct World {
    spawns: Vec<Spawn>,
}

impl World {
    /// No coordinate is further from the origin. Beyond it single precision is too coarse to rest on a surface.
    pub const LIMIT: f32 = 65536.0;

    /// # Panics
    /// May panic on data that fails [`WorldData::validate`].
    pub fn new(data: &WorldData) -> Self {
        Self { spawns: data.spawns.clone() }
    }

    /// Whether a point is finite and within [`World::LIMIT`].
    pub fn holds(point: Vec3) -> bool {
        point.abs().cmple(Vec3::splat(Self::LIMIT)).all()
    }

    pub(crate) fn spawn(&self, index: usize) -> Spawn {
        self.spawns.get(index % self.spawns.len().max(1)).copied().unwrap_or_default()
    }

    /// Sweeps a player's box from `feet` by `delta`.
    pub fn sweep(&self, _rules: &Rules, _stance: Stance, _feet: Vec3, _delta: Vec3) -> Option<Hit> {
        todo!()
    }

    /// Casts a ray against the true surfaces.
    pub fn ray(&self, _from: Vec3, _delta: Vec3) -> Option<Hit> {
        todo!()
    }

    /// Whether a player's box at `feet` overlaps a triangle or lies inside a solid.
    pub fn is_solid(&self, _rules: &Rules, _stance: Stance, _feet: Vec3) -> bool {
        todo!()
    }

    pub(crate) fn find_room(&self, _rules: &Rules, state: &State, feet: Vec3) -> (Vec3, Stance) {
        (feet, state.stance())
    }
}
