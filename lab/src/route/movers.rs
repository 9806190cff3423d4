//! The brushes that move, as the search needs to know them.

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Bounds, Geometry, MeshData, State, World};

/// In units: a brush that can come this near matters to a player.
const NEAR: f32 = 384.0;
/// In units: how far a brush goes before it is in another phase.
const PHASE: f32 = 80.0;
/// In seconds: how far ahead a brush is looked at, to tell which way it is going.
const SOON: f32 = 0.3;

/// A brush that is solid.
pub struct MovingSolid<'a> {
    pub brush: u16,
    /// As the map file places it.
    pub mesh: &'a MeshData,
    corner: Vec3,
    /// Around every place that it can be.
    pub reach: Bounds,
}

pub struct Movers<'a> {
    world: &'a World,
    pub solids: Vec<MovingSolid<'a>>,
}

impl<'a> Movers<'a> {
    pub fn new(map: &'a Map, world: &'a World) -> Self {
        let solids = map.extras.brushes.iter().zip(0..).filter_map(|(moving, brush)| {
            let (Geometry::Mesh(mesh) | Geometry::Expanded { rays: mesh, .. }) = &moving.geometry;
            let bounds = (!mesh.faces.is_empty()).then(|| Bounds::of(mesh.vertices.iter().copied()))?;
            Some(MovingSolid { brush, mesh, corner: bounds.max, reach: map.extras.reach(brush, bounds) })
        });
        Self { world, solids: solids.collect() }
    }

    pub fn near(&self, feet: Vec3) -> impl Iterator<Item = &MovingSolid<'a>> {
        self.solids.iter().filter(move |solid| solid.reach.padded(NEAR).contains(Bounds::of([feet])))
    }

    /// Tells apart the moments at one place: by where the nearest brush is, other than the one stood on, and where
    /// it is going. Counting all that are near would multiply their phases.
    pub fn phase(&self, state: &State) -> u32 {
        let feet = state.position;
        let others = self.near(feet).filter(|solid| Some(solid.brush) != state.ground_brush());
        let nearest = others.min_by_key(|it| feet.clamp(it.reach.min, it.reach.max).distance(feet) as u32);
        nearest.map_or(0, |solid| {
            let [now, soon] = [*state, state.with_map_ahead(SOON)]
                .map(|state| self.world.brush_pose(&state, solid.brush).place(solid.corner));
            let parts = [(now / PHASE).round(), (soon - now).normalize_or_zero().round()];
            let numbers = parts.into_iter().flat_map(|part| part.as_ivec3().to_array());
            numbers.fold(1, |hash: u32, number| hash.wrapping_mul(1021).wrapping_add_signed(number))
        })
    }
}
