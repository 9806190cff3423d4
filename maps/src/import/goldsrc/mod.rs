//! GoldSrc BSP, version 30. It has no brushes: a player is a point in a tree whose planes the compiler
//! pushed out by the player's box. Those trees become the meshes, because the drawn faces lack clip brushes
//! and old compilers pushed slopes out by less than a box needs.

mod look;
mod tree;
mod wad;

use std::rc::Rc;

use glam::DVec3;
use surfd_movement::{Stance, World};

use self::tree::Tree;
use super::binary::{Record, Table};
use super::edges::Edges;
use super::map_file::MapFile;
use super::unpack::Archive;
use super::{Import, Level, materials};
use crate::Format;
use crate::entities::body::{Body, Contents, Hulls};
use crate::error::{Context, Result, ensure};

const LUMPS: i64 = 15;
const LIGHTING: usize = 8;
/// Added around a model's bounds: as far as the game looks for entities that a player may touch.
const MARGIN: f64 = 256.0;

struct Bsp<'a> {
    import: &'a Import<'a>,
    planes: Table<'a>,
    textures: &'a [u8],
    nodes: Table<'a>,
    mappings: Table<'a>,
    faces: Table<'a>,
    clip_nodes: Table<'a>,
    leaves: Table<'a>,
    edges: Edges<'a>,
    models: Table<'a>,
}

pub fn read(import: &Import, file: &MapFile, archive: Option<Archive>) -> Result<Level> {
    let header = file.read(0, 4 + 8 * LUMPS, "the header")?;
    let lumps = file.lumps(&header[4..], &[0, 1, 2, 3, 5, 6, 7, 9, 10, 12, 13, 14])?;
    let table = |number: usize, name, stride| Table::new(name, &lumps[number], stride);
    let bsp = Bsp {
        import,
        planes: table(1, "planes", 20)?,
        textures: &lumps[2],
        nodes: table(5, "nodes", 24)?,
        mappings: table(6, "texture mappings", 40)?,
        faces: table(7, "faces", 20)?,
        clip_nodes: table(9, "clip nodes", 8)?,
        leaves: table(10, "leaves", 28)?,
        edges: Edges {
            vertices: table(3, "vertices", 12)?,
            edges: table(12, "edges", 4)?,
            face_edges: table(13, "face edges", 4)?,
        },
        models: table(14, "models", 64)?,
    };
    let mut entities = import.entity_lump(&lumps[0], bsp.models.len())?;
    for entity in &mut entities {
        if let Some(index) = entity.model_index() {
            entity.body = bsp.body(index, entity.origin()).at(format_args!("model {index}"))?;
        }
    }
    let mut level = Level { format: Format::GoldSrcBsp, entities };
    if let Some(looks) = import.looks {
        looks.add(&mut level, archive, |look, files, entities| {
            look::read(&bsp, &file.lumps(&header[4..], &[LIGHTING])?[LIGHTING], look, files, entities)
        });
    }
    Ok(level)
}

impl Bsp<'_> {
    fn body(&self, index: i64, origin: DVec3) -> Result<Body> {
        let (model, mut body) = (self.models.get(index)?, Body::default());
        ensure!(World::holds((2.0 * origin).as_vec3()), "its origin is beyond the world's edge");
        let (min, max) = (model.vector(0), model.vector(12));
        // A model with no faces has no true bounds.
        let reach = DVec3::splat(f64::from(World::LIMIT) / 2.0);
        let has_bounds =
            min.cmple(max).all() && min != max && (min.abs().max(max.abs()) + MARGIN).cmplt(reach).all();
        let carve = |hull: usize, stance: Option<Stance>| {
            let margin = if stance.is_some() { MARGIN } else { 1.0 };
            let region = if has_bounds { (min - margin, max + margin) } else { (-reach, reach) };
            let tree = Tree { bsp: self, origin, stance };
            tree.carve(model.i32(36 + 4 * hull), region).at(format_args!("hull {hull}"))
        };
        let point = carve(0, None)?;
        for planes in &point.water {
            body.brushes.extend(self.import.brush(planes, Contents::Water)?);
        }
        let stances = [carve(1, Some(Stance::Standing))?.solid, carve(3, Some(Stance::Ducked))?.solid];
        body.hulls = Some(Hulls { point: point.solid, stances });
        for face in self.faces.slice(model.i32(56), model.i32(60))?.iter() {
            let polygon = self.edges.polygon(face.i32(4), face.u16(8))?;
            self.import.budget.faces(1 + polygon.len() / 4)?;
            let material = self.material(face.u16(10))?;
            if materials::is_drawn(&material) {
                body.faces.push((material, polygon.into_iter().map(|point| point + origin).collect()));
            }
        }
        Ok(body)
    }

    fn material(&self, mapping: i64) -> Result<Rc<str>> {
        let texture = self.mappings.get(mapping)?.i32(32);
        Ok(match Record::at(self.textures, 4 + 4 * texture, 4, "a texture's offset")?.i32(0) {
            // The compiler did not find the texture.
            -1 => "".into(),
            offset => Record::at(self.textures, offset, 16, "a texture")?.name(0, 16).into(),
        })
    }
}
