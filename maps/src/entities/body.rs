//! The geometry of one entity. The entity's class decides whether it blocks, triggers or only shows.

use std::rc::Rc;

use glam::{DAffine3, DVec3, Vec3};
use surfd_movement::{Bounds, Convex, Owner, Polyhedron, Solid, Surface, World};

use crate::{Draft, Mesh, appearance};

/// A unit normal pointing out, and the distance from the origin.
pub type Plane = (DVec3, f64);

/// Moves a plane as a rotation and translation move its points.
pub fn place_plane((normal, distance): Plane, placement: &DAffine3) -> Plane {
    let normal = placement.matrix3 * normal;
    (normal, distance + normal.dot(placement.translation))
}

/// A box as a trigger's volumes: none if it is flat, or reaches out of the world.
pub fn boxed(bounds: Bounds) -> Vec<Convex> {
    let shape = Polyhedron::cuboid(bounds.min.as_dvec3(), bounds.max.as_dvec3());
    shape
        .iter()
        .filter(|_| World::holds(bounds.min) && World::holds(bounds.max))
        .map(Polyhedron::volume)
        .collect()
}

/// Volumes that whoever stands on a body of these bounds touches. A player can stand 2 units above a floor.
pub fn underfoot(bounds: Bounds) -> Vec<Convex> {
    boxed(Bounds { max: bounds.max + Vec3::Z * 3.0, ..bounds })
}

/// What a brush is filled with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contents {
    Solid(Surface),
    Water,
    /// A ladder that players enter.
    Ladder,
    Empty,
}

impl Contents {
    pub const SOLID: Self = Self::Solid(Surface::empty());

    /// `None` unless it blocks.
    pub fn surface(self) -> Option<Surface> {
        if let Self::Solid(surface) = self { Some(surface) } else { None }
    }
}

pub struct Brush {
    pub shape: Polyhedron,
    pub contents: Contents,
}

/// The solid part of one GoldSrc tree.
#[derive(Default)]
pub struct Hull {
    pub surface: Mesh,
    pub cells: Vec<Convex>,
}

pub struct Hulls {
    pub point: Hull,
    /// Standing, then ducked.
    pub stances: [Hull; 2],
}

#[derive(Default)]
pub struct Body {
    pub brushes: Vec<Brush>,
    /// Solid surfaces with no inside: displacements, patches and meshes.
    pub meshes: Vec<(Mesh, Surface)>,
    pub hulls: Option<Hulls>,
    /// Convex polygons to draw, with their materials.
    pub faces: Vec<(Rc<str>, Vec<DVec3>)>,
    /// In place of `faces`, if the map's appearance has been read.
    pub surfaces: Option<Vec<appearance::Surface>>,
    /// The middle of an editor's origin brush.
    pub pivot: Option<DVec3>,
}

impl Body {
    pub fn is_empty(&self) -> bool {
        self.brushes.is_empty() && self.meshes.is_empty() && self.hulls.is_none()
    }

    pub fn show_mesh(&mut self, material: &Rc<str>, mesh: &Mesh) {
        self.faces.extend(mesh.corners().flatten().map(|corners| (material.clone(), corners.to_vec())));
    }

    /// The box around the body's true shape.
    pub fn bounds(&self) -> Option<Bounds> {
        // A GoldSrc model with no faces exists only in its clip hulls.
        let hull = self
            .hulls
            .iter()
            .flat_map(|hulls| [&hulls.point, &hulls.stances[1]])
            .find(|hull| !hull.cells.is_empty());
        let cells = hull.into_iter().flat_map(|hull| &hull.cells).map(|cell| cell.bounds);
        self.brushes.iter().map(|brush| brush.shape.bounds()).chain(cells).reduce(Bounds::union)
    }

    /// The pieces that a player's box is tested against, whatever their contents.
    pub fn volumes(&self) -> Vec<Convex> {
        match &self.hulls {
            Some(hulls) => hulls.stances.iter().flat_map(|hull| &hull.cells).cloned().collect(),
            None => self.brushes.iter().map(|brush| brush.shape.volume()).collect(),
        }
    }

    /// Those of them that block.
    pub fn solid_volumes(&self) -> Vec<Convex> {
        let solid = self.brushes.iter().filter(|brush| brush.contents.surface().is_some());
        if self.hulls.is_some() { self.volumes() } else { solid.map(|brush| brush.shape.volume()).collect() }
    }

    /// The pieces that points are tested against, whatever their contents.
    pub fn water_volumes(&self) -> Vec<Convex> {
        let cells = self.hulls.iter().flat_map(|hulls| &hulls.point.cells).cloned();
        self.brushes.iter().map(|brush| brush.shape.volume()).chain(cells).collect()
    }

    pub fn show(&self, draft: &mut Draft) {
        self.faces.iter().for_each(|(material, polygon)| draft.show(material, polygon));
    }

    /// Adds the body as part of the level, each brush by its contents. `extra` marks all that is solid.
    pub fn build(self, draft: &mut Draft, owner: Owner, extra: Surface) {
        for Brush { shape, contents } in self.brushes {
            match contents {
                Contents::Solid(surface) => draft.add_solid_as(shape, owner, surface | extra),
                Contents::Water => draft.add_water(&shape),
                Contents::Ladder => draft.add_ladder(&shape),
                Contents::Empty => {}
            }
        }
        for (mesh, surface) in self.meshes {
            draft.add_mesh_as(mesh, owner, surface | extra);
        }
        if let Some(Hulls { point, stances }) = self.hulls {
            let layers = draft.hulls.get_or_insert_default().iter_mut().chain([&mut draft.surfaces]);
            for (layer, hull) in layers.zip(stances.into_iter().chain([point])) {
                layer.add_mesh(hull.surface, owner, extra);
                layer.interiors.extend(hull.cells.into_iter().map(|interior| Solid { interior, owner }));
            }
        }
    }
}
