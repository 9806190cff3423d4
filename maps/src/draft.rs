//! A map under construction, and the one way to bake it.

use std::collections::BTreeMap;

use glam::DVec3;
use surfd_movement::{Face, Geometry, MeshData, Owner, Polyhedron, Solid, Spawn, Surface, Trigger};

use crate::buried::Burial;
use crate::error::{Result, bail, printable};
use crate::mesh::Triangulator;
use crate::{Map, Mesh, Visible};

pub(crate) struct Block {
    pub shape: Polyhedron,
    pub owner: Owner,
    surface: Surface,
}

struct Sheet {
    mesh: Mesh,
    owner: Owner,
    surface: Surface,
}

/// The parts of one collision mesh.
#[derive(Default)]
pub(crate) struct Layer {
    blocks: Vec<Block>,
    sheets: Vec<Sheet>,
    /// Insides whose surfaces are among the sheets.
    pub interiors: Vec<Solid>,
}

/// Collects the parts of a map. Their order is kept, and is part of the baked map.
#[derive(Default)]
pub struct Draft {
    /// Everything that needs no baking.
    pub(crate) map: Map,
    pub(crate) surfaces: Layer,
    /// GoldSrc's standing and ducked hulls. With them, `surfaces` blocks only rays.
    pub(crate) hulls: Option<[Layer; 2]>,
    visible: BTreeMap<String, (Triangulator, Vec<[u32; 3]>)>,
    /// The parts of each moving brush.
    brushes: Vec<Draft>,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self { map: Map { name: printable(name), ..Map::default() }, ..Self::default() }
    }

    pub fn add_solid(&mut self, shape: Polyhedron) {
        self.add_solid_as(shape, Owner::WORLD, Surface::empty());
    }

    pub fn add_solid_as(&mut self, shape: Polyhedron, owner: Owner, surface: Surface) {
        self.surfaces.blocks.push(Block { shape, owner, surface });
    }

    pub fn add_mesh(&mut self, mesh: Mesh) {
        self.add_mesh_as(mesh, Owner::WORLD, Surface::empty());
    }

    pub(crate) fn add_mesh_as(&mut self, mesh: Mesh, owner: Owner, surface: Surface) {
        self.surfaces.add_mesh(mesh, owner, surface);
    }

    pub fn add_water(&mut self, shape: &Polyhedron) {
        self.map.world.water.push(shape.volume());
    }

    /// A ladder that players enter. For one that is solid, use [`Surface::LADDER`].
    pub fn add_ladder(&mut self, shape: &Polyhedron) {
        self.map.world.ladders.push(shape.volume());
    }

    pub fn add_trigger(&mut self, trigger: Trigger) {
        self.map.world.triggers.push(trigger);
    }

    pub fn add_spawn(&mut self, spawn: Spawn) {
        self.map.world.spawns.push(spawn);
    }

    /// Where to add the parts of one of the map's moving brushes.
    #[cfg(feature = "import")]
    pub(crate) fn brush(&mut self, number: u16) -> &mut Self {
        self.brushes.resize_with(self.map.extras.brushes.len(), Self::default);
        &mut self.brushes[usize::from(number)]
    }

    /// Adds a convex polygon that is drawn but blocks nothing.
    pub(crate) fn show(&mut self, material: &str, polygon: &[DVec3]) {
        let (triangulator, triangles) = self.visible.entry(printable(material)).or_default();
        triangulator.fan(polygon, |triangle| triangles.push(triangle));
    }

    /// Turns the parts into triangles. No vertex moves, since kz distances depend on them; faces that lie
    /// wholly inside one other solid are left out.
    pub fn bake(self) -> Result<Map> {
        let Self { mut map, surfaces, hulls, visible, brushes } = self;
        for ((brush, parts), number) in map.extras.brushes.iter_mut().zip(brushes).zip(0..) {
            let baked = parts.bake()?;
            brush.geometry = baked.world.geometry;
            map.visible_on_brushes.push(baked.visible);
            for water in baked.world.water {
                map.extras.water_parents.resize(map.world.water.len(), None);
                map.extras.water_parents.push(Some(number));
                map.world.water.push(water);
            }
        }
        let surfaces = surfaces.bake()?;
        map.world.geometry = match hulls {
            None => Geometry::Mesh(surfaces),
            Some([standing, ducked]) => {
                Geometry::Expanded { standing: standing.bake()?, ducked: ducked.bake()?, rays: surfaces }
            }
        };
        let part = |(material, (triangulator, triangles)): (_, (Triangulator, _))| Visible {
            material,
            vertices: triangulator.vertices,
            triangles,
        };
        map.visible = visible.into_iter().map(part).filter(|part| !part.triangles.is_empty()).collect();
        map.validate()?;
        Ok(map)
    }
}

impl Layer {
    pub fn add_mesh(&mut self, mesh: Mesh, owner: Owner, surface: Surface) {
        self.sheets.push(Sheet { mesh, owner, surface });
    }

    fn bake(self) -> Result<MeshData> {
        let burial = Burial::new(&self.blocks);
        let (mut triangulator, mut faces) = (Triangulator::default(), Vec::new());
        let mut add = |polygon: &[DVec3], normal, owner, surface| {
            if !burial.hides(polygon, normal, owner) {
                triangulator.fan(polygon, |vertices| faces.push(Face { vertices, owner, surface }));
            }
        };
        for Block { shape, owner, surface } in &self.blocks {
            shape.faces().iter().for_each(|face| add(&face.vertices, face.normal, *owner, *surface));
        }
        for (sheet_index, Sheet { mesh, owner, surface }) in self.sheets.iter().enumerate() {
            for (index, corners) in mesh.corners().enumerate() {
                let Some([a, b, c]) = corners else {
                    bail!("triangle {index} of mesh {sheet_index} names a vertex that does not exist");
                };
                add(&[a, b, c], (b - a).cross(c - a), *owner, *surface);
            }
        }
        let solid = |block: &Block| Solid { interior: block.shape.interior(), owner: block.owner };
        let solids = self.blocks.iter().map(solid).chain(self.interiors).collect();
        Ok(MeshData { vertices: triangulator.vertices, faces, solids })
    }
}
