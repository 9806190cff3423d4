//! A baked map: what players collide with, what they see, and what the host should know.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use surfd_movement::{Bounds, Geometry, MeshData, Rules, RulesError, World, WorldData, WorldExtras};

use crate::Format;
use crate::error::{MapError, Result, ensure, printable};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Map {
    pub name: String,
    pub format: Format,
    pub world: WorldData,
    /// Empty when the collision mesh is all there is to show.
    pub visible: Vec<Visible>,
    /// A line for bots to follow, in legs that each begin at a spawn or a teleport's destination.
    pub route: Vec<Vec<Waypoint>>,
    /// Settings that the map asks for; see [`Map::apply_cvars`].
    pub cvars: Vec<(String, f64)>,
    /// What was left out or guessed while importing.
    pub warnings: Vec<String>,
    /// The rest of what movement depends on; see [`Map::to_world`].
    #[serde(default)]
    pub extras: WorldExtras,
    /// What is drawn of each moving brush, as the map file places it. Those past its end show nothing.
    #[serde(default)]
    #[doc(hidden)]
    pub visible_on_brushes: Vec<Vec<Visible>>,
}

/// The triangles that are drawn with one material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visible {
    pub material: String,
    pub vertices: Vec<Vec3>,
    /// Counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub position: Vec3,
    /// How far to either side a line may pass.
    pub leeway: f32,
    pub way: Way,
}

/// How a waypoint is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "move_type")]
pub enum Way {
    Surf,
    Run,
    Jump,
    /// By a ladder.
    Climb,
    Swim,
    /// By ledge-up. Without it, bots take the next leg that begins at the same place.
    Ledge,
}

impl Map {
    pub(crate) const MAX_NAME_BYTES: usize = 255;
    pub(crate) const MAX_WARNINGS: usize = 200;

    pub fn new(name: impl Into<String>, world: WorldData) -> Self {
        Self { name: name.into(), world, ..Self::default() }
    }

    /// The map, prepared for players to move in.
    pub fn to_world(&self) -> World {
        World::with_extras(&self.world, &self.extras)
    }

    /// The mode to play in when the host names none, chosen by format and name prefix.
    pub fn default_mode(&self) -> &'static str {
        self.format.default_mode(&self.name)
    }

    /// Changes `rules` as the map asks. Call it after choosing the mode and before the host's own settings.
    pub fn apply_cvars(&self, rules: &mut Rules) -> std::result::Result<(), RulesError> {
        self.cvars.iter().try_for_each(|(name, value)| rules.set(name, *value))?;
        rules.validate()
    }

    /// The mesh that blocks a standing player. A GoldSrc map's is already pushed out by the player's box.
    pub fn collision_mesh(&self) -> &MeshData {
        match &self.world.geometry {
            Geometry::Mesh(mesh) | Geometry::Expanded { standing: mesh, .. } => mesh,
        }
    }

    /// The mesh of true surfaces, which is the collision mesh except in a GoldSrc map.
    pub fn surface_mesh(&self) -> &MeshData {
        match &self.world.geometry {
            Geometry::Mesh(mesh) | Geometry::Expanded { rays: mesh, .. } => mesh,
        }
    }

    /// The box around all that is solid, if anything is.
    #[doc(hidden)]
    pub fn bounds(&self) -> Option<Bounds> {
        let MeshData { vertices, solids, .. } = self.surface_mesh();
        let surfaces = (!vertices.is_empty()).then(|| Bounds::of(vertices.iter().copied()));
        solids.iter().map(|solid| solid.interior.bounds).chain(surfaces).reduce(Bounds::union)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let limit = Self::MAX_NAME_BYTES;
        ensure!(self.name.len() <= limit, "the name is longer than the limit of {limit} bytes");
        ensure!(self.warnings.len() <= Self::MAX_WARNINGS + 1, "there are too many warnings");
        ensure!(self.visible_on_brushes.len() <= self.extras.brushes.len(), "a visible mesh has no brush");
        let visible = || self.visible.iter().chain(self.visible_on_brushes.iter().flatten());
        let materials = visible().map(|part| &part.material);
        let cvars = self.cvars.iter().map(|(name, _)| name);
        let mut texts = self.warnings.iter().chain([&self.name]).chain(materials).chain(cvars);
        ensure!(texts.all(|text| printable(text) == *text), "a name holds a control character");
        ensure!(self.cvars.iter().all(|(_, value)| value.is_finite()), "a cvar is not a number");
        self.world.validate().and_then(|()| self.extras.validate(&self.world)).map_err(MapError::new)?;
        for Visible { material, vertices, triangles } in visible() {
            ensure!(
                vertices.iter().all(|&vertex| World::holds(vertex))
                    && triangles.as_flattened().iter().all(|&index| (index as usize) < vertices.len()),
                "the visible mesh of {material} is malformed, or more than {} units from the origin",
                World::LIMIT
            );
        }
        let is_sound =
            |point: &Waypoint| World::holds(point.position) && (0.0..=World::LIMIT).contains(&point.leeway);
        ensure!(
            self.route.iter().all(|leg| leg.len() >= 2 && leg.iter().all(is_sound)),
            "the route is malformed"
        );
        Ok(())
    }
}
