//! The triangles that block players, as stored and as prepared for queries.

use glam::Vec3;
use parry3d::shape::TriMesh;
use serde::{Deserialize, Serialize};

use super::unique_id;
use super::volumes::{VolumeIndex, for_each_leaf};
use crate::{Bounds, Convex, Polyhedron, Stance, World, WorldError};

bitflags::bitflags! {
    /// What a triangle does besides blocking.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Surface: u8 {
        const LADDER = 1;
        /// Ground with no friction.
        const SLICK = 1 << 1;
        /// Ground that carries the player at the speed of the [`crate::Effect::Conveyor`] there.
        const CONVEYOR = 1 << 2;
        /// A bhop block: ground that sets off [`crate::Activation::Linger`] triggers.
        const SINKING = 1 << 3;
    }
}

/// The switch that a triangle or trigger hangs on. Each player has their own of every switch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias("switch", "door"))]
pub struct Owner(pub u16);

impl Owner {
    pub const WORLD: Self = Self(0);
    pub const SWITCHABLE: u16 = 128;

    /// The switch of this number, which is below [`Owner::SWITCHABLE`].
    pub fn switch(number: u16, starts_on: bool) -> Self {
        Self(1 + number + if starts_on { 0 } else { Self::SWITCHABLE })
    }

    /// On whenever this one, which is not [`Owner::WORLD`], is off.
    #[doc(hidden)]
    pub fn opposite(self) -> Self {
        Self::switch(self.0.wrapping_sub(1) % Self::SWITCHABLE, !self.starts_on())
    }

    #[inline]
    pub fn starts_on(self) -> bool {
        self.0 <= Self::SWITCHABLE
    }

    /// Set in a player's switches while this one is not as it starts.
    #[inline]
    pub(crate) fn bit(self) -> u128 {
        if self == Self::WORLD { 0 } else { 1 << ((self.0 - 1) % Self::SWITCHABLE) }
    }

    #[inline]
    pub(crate) fn is_on(self, switches: u128) -> bool {
        self == Self::WORLD || (switches & self.bit() == 0) == self.starts_on()
    }
}

/// A triangle. It blocks from both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    /// Counter-clockwise seen from outside.
    pub vertices: [u32; 3],
    pub owner: Owner,
    pub surface: Surface,
}

/// The inside of a solid, which triangles alone cannot tell. It blocks nothing by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    pub interior: Convex,
    pub owner: Owner,
}

/// The order of `faces` breaks ties between equal hits, so it is part of the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MeshData {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<Face>,
    pub solids: Vec<Solid>,
}

impl MeshData {
    /// Adds a convex polygon as a fan of triangles.
    pub fn push_polygon(&mut self, corners: impl IntoIterator<Item = Vec3>, owner: Owner, surface: Surface) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let fan = first + 2..self.vertices.len() as u32;
        self.faces.extend(fan.map(|last| Face { vertices: [first, last - 1, last], owner, surface }));
    }

    /// Adds all the faces of a solid, and its inside.
    #[doc(hidden)]
    pub fn push_solid(&mut self, solid: &Polyhedron, owner: Owner, surface: Surface) {
        for face in solid.faces() {
            self.push_polygon(face.vertices.iter().map(|vertex| vertex.as_vec3()), owner, surface);
        }
        self.solids.push(Solid { interior: solid.interior(), owner });
    }

    pub(crate) fn validate(&self) -> Result<(), WorldError> {
        let count = self.vertices.len();
        WorldError::check("vertex", &self.vertices, |&vertex| World::holds(vertex))?;
        WorldError::check("triangle", &self.faces, |face| {
            face.vertices.iter().all(|&at| (at as usize) < count)
        })?;
        WorldError::check("solid", &self.solids, |solid| solid.interior.is_valid())
    }
}

/// What players collide with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Geometry {
    /// One mesh, swept by the player's box.
    Mesh(MeshData),
    /// GoldSrc's hulls: for each stance a mesh already pushed out by a box 72 or 36 high, which the middle
    /// of that box moves through, and the true surfaces for rays.
    Expanded { standing: MeshData, ducked: MeshData, rays: MeshData },
}

impl Geometry {
    pub(crate) fn meshes(&self) -> impl Iterator<Item = &MeshData> {
        match self {
            Self::Mesh(mesh) => [Some(mesh), None, None],
            Self::Expanded { standing, ducked, rays } => [standing, ducked, rays].map(Some),
        }
        .into_iter()
        .flatten()
    }
}

impl Default for Geometry {
    fn default() -> Self {
        Self::Mesh(MeshData::default())
    }
}

/// In units.
const SLIVER_WIDTH: f64 = 4.0;

/// A face with its corners and normal at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    /// Zero when the triangle has no area.
    pub normal: Vec3,
    /// Too narrow to be sure that it is part of a surface, and not a flaw in one.
    pub is_sliver: bool,
    pub owner: Owner,
    pub surface: Surface,
}

impl Triangle {
    pub fn new(corners: [Vec3; 3], owner: Owner, surface: Surface) -> Self {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let cross = (b - a).cross(c - a);
        let normal = if cross.length() > 1e-9 { cross.normalize().as_vec3() + 0.0 } else { Vec3::ZERO };
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        Self { corners, normal, is_sliver: cross.length() < SLIVER_WIDTH * longest, owner, surface }
    }
}

/// A [`Geometry`] ready for queries.
pub(crate) struct Layers {
    /// The true surfaces.
    pub surfaces: Mesh,
    /// Standing and ducked, where the map has GoldSrc's hulls.
    pub expanded: Option<[Mesh; 2]>,
}

impl Layers {
    pub fn new(geometry: &Geometry) -> Self {
        match geometry {
            Geometry::Mesh(mesh) => Self { surfaces: Mesh::new(mesh), expanded: None },
            Geometry::Expanded { standing, ducked, rays } => {
                Self { surfaces: Mesh::new(rays), expanded: Some([standing, ducked].map(Mesh::new)) }
            }
        }
    }

    /// The one for a stance or, without one, for rays.
    #[inline]
    pub fn mesh(&self, stance: Option<Stance>) -> &Mesh {
        match (&self.expanded, stance) {
            (Some([standing, _]), Some(Stance::Standing)) => standing,
            (Some([_, ducked]), Some(Stance::Ducked)) => ducked,
            _ => &self.surfaces,
        }
    }
}

/// A mesh ready for queries.
pub(crate) struct Mesh {
    pub id: u64,
    /// `None` when there are no triangles, which parry3d does not allow.
    shape: Option<TriMesh>,
    triangles: Vec<Triangle>,
    solids: Vec<Solid>,
    solid_index: VolumeIndex,
}

impl Mesh {
    /// `data` must have passed [`MeshData::validate`].
    pub fn new(data: &MeshData) -> Self {
        let triangle = |face: &Face| {
            Triangle::new(face.vertices.map(|at| data.vertices[at as usize]), face.owner, face.surface)
        };
        Self {
            id: unique_id(),
            shape: TriMesh::new(data.vertices.clone(), data.faces.iter().map(|face| face.vertices).collect())
                .ok(),
            triangles: data.faces.iter().map(triangle).collect(),
            solids: data.solids.clone(),
            solid_index: VolumeIndex::new(data.solids.iter().map(|solid| solid.interior.bounds)),
        }
    }

    /// The bounds of each triangle that is a ladder.
    pub fn ladders(&self) -> impl Iterator<Item = Bounds> {
        let ladders = self.triangles.iter().filter(|triangle| triangle.surface.contains(Surface::LADDER));
        ladders.map(|triangle| Bounds::of(triangle.corners))
    }

    #[inline]
    pub fn triangle(&self, index: u32) -> &Triangle {
        &self.triangles[index as usize]
    }

    /// Calls `visit` for each triangle that is on, has area, and whose bounds overlap the region.
    pub fn for_each(&self, region: Bounds, switches: u128, mut visit: impl FnMut(u32, &Triangle)) {
        let Some(shape) = &self.shape else { return };
        for_each_leaf(shape.bvh(), region, |index| {
            let triangle = self.triangle(index);
            if triangle.owner.is_on(switches) && triangle.normal != Vec3::ZERO {
                visit(index, triangle);
            }
        });
    }

    pub fn is_inside_solid(&self, point: Vec3, switches: u128) -> bool {
        let mut inside = false;
        self.solid_index.for_each(Bounds { min: point, max: point }, |index| {
            let solid = &self.solids[index];
            inside = inside || (solid.owner.is_on(switches) && solid.interior.contains(point));
        });
        inside
    }
}
