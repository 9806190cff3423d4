//! Quake 3 BSP, and Quake Live's, which differs only in lumps that are not read.

mod look;
mod shaders;

use std::rc::Rc;

use glam::{DAffine3, DVec3};
use surfd_movement::{Surface, is_standable};

use super::binary::{Record, Table};
use super::map_file::MapFile;
use super::patch::{self, Patch};
use super::unpack::Archive;
use super::{Import, Level, stored_plane};
use crate::entities::body::{Body, Contents, place_plane};
use crate::error::{Context, Result, ensure};
use crate::{Format, Mesh};

const LUMPS: i64 = 17;
const LIGHTING: usize = 14;
/// Solid and player clip.
const BLOCKS_PLAYERS: u32 = 0x1 | 0x1_0000;
/// Lava, slime and water.
const LIQUID: u32 = 0x8 | 0x10 | 0x20;
const SLICK: u32 = 0x2;
const LADDER: u32 = 0x8;
/// Sky and nodraw.
const NOT_DRAWN: u32 = 0x4 | 0x80;
const PATCH: i64 = 2;

struct Bsp<'a> {
    import: &'a Import<'a>,
    shaders: Table<'a>,
    planes: Table<'a>,
    models: Table<'a>,
    brushes: Table<'a>,
    sides: Table<'a>,
    vertices: Table<'a>,
    indices: Table<'a>,
    faces: Table<'a>,
}

pub fn read(import: &Import, file: &MapFile, archive: Option<Archive>) -> Result<Level> {
    let header = file.read(0, 8 + 8 * LUMPS, "the header")?;
    let version = Record::at(&header, 0, 8, "the header")?.i32(4);
    ensure!(matches!(version, 46 | 47), "IBSP version {version} is not supported; Quake 3's 46 and 47 are");
    let lumps = file.lumps(&header[8..], &[0, 1, 2, 7, 8, 9, 10, 11, 13])?;
    let table = |number: usize, name, stride| Table::new(name, &lumps[number], stride);
    let bsp = Bsp {
        import,
        shaders: table(1, "shaders", 72)?,
        planes: table(2, "planes", 16)?,
        models: table(7, "models", 40)?,
        brushes: table(8, "brushes", 12)?,
        sides: table(9, "brush sides", 8)?,
        vertices: table(10, "vertices", 44)?,
        indices: table(11, "indices", 4)?,
        faces: table(13, "faces", 104)?,
    };
    let mut entities = import.entity_lump(&lumps[0], bsp.models.len())?;
    for entity in &mut entities {
        if let Some(index) = entity.model_index() {
            entity.body = bsp.body(index, entity.origin()).at(format_args!("model {index}"))?;
        }
    }
    let mut level = Level { format: Format::Quake3Bsp, entities };
    if let Some(looks) = import.looks {
        looks.add(&mut level, archive, |look, files, entities| {
            look::read(&bsp, &file.lumps(&header[8..], &[LIGHTING])?[LIGHTING], look, files, entities)
        });
    }
    Ok(level)
}

fn contents(shader: Record, surface: Surface) -> Contents {
    match shader.bits(68) {
        bits if bits & BLOCKS_PLAYERS != 0 => Contents::Solid(surface),
        bits if bits & LIQUID != 0 => Contents::Water,
        _ => Contents::Empty,
    }
}

fn surface(shader: Record) -> Surface {
    let mut surface = Surface::empty();
    surface.set(Surface::SLICK, shader.bits(64) & SLICK != 0);
    surface.set(Surface::LADDER, shader.bits(64) & LADDER != 0);
    surface
}

impl Bsp<'_> {
    fn body(&self, index: i64, origin: DVec3) -> Result<Body> {
        let (model, mut body) = (self.models.get(index)?, Body::default());
        let placement = DAffine3::from_translation(origin);
        for brush in self.brushes.slice(model.i32(32), model.i32(36))?.iter() {
            let (mut planes, mut flags) = (Vec::new(), Surface::empty());
            for side in self.sides.slice(brush.i32(0), brush.i32(4))?.iter() {
                let plane = place_plane(stored_plane(self.planes.get(side.i32(0))?)?, &placement);
                let side_flags = self.shaders.get(side.i32(4)).map(surface).unwrap_or_default();
                // A brush has one kind of surface here, and only a floor can be slippery.
                flags |=
                    if is_standable(plane.0.as_vec3()) { side_flags } else { side_flags - Surface::SLICK };
                planes.push(plane);
            }
            body.brushes
                .extend(self.import.brush(&planes, contents(self.shaders.get(brush.i32(8))?, flags))?);
        }
        for face in self.faces.slice(model.i32(24), model.i32(28))?.iter() {
            self.add_face(face, origin, &mut body)?;
        }
        Ok(body)
    }

    fn add_face(&self, face: Record, origin: DVec3, body: &mut Body) -> Result<()> {
        let shader = self.shaders.get(face.i32(0))?;
        let name = || Rc::from(shader.name(0, 64).trim_start_matches("textures/"));
        let material = (shader.bits(64) & NOT_DRAWN == 0).then(name);
        let (vertices, indices) = (
            self.vertices.slice(face.i32(12), face.i32(16))?,
            self.indices.slice(face.i32(20), face.i32(24))?,
        );
        self.import.budget.faces(1 + vertices.len() / 8 + indices.len() / 3)?;
        let points: Vec<DVec3> = vertices.iter().map(|vertex| vertex.vector(0) + origin).collect();
        if face.i32(8) == PATCH {
            let (width, height) = patch::size(face.i32(96), face.i32(100))?;
            ensure!(
                points.len() == width * height,
                "damaged: a patch of {width} by {height} has {} points",
                points.len()
            );
            return Patch { width, points }.add(
                self.import,
                body,
                contents(shader, surface(shader)).surface(),
                material,
            );
        }
        if let Some(material) = material {
            let indices: Vec<u32> = indices.iter().map(|index| index.bits(0)).collect();
            let triangles = indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect();
            body.show_mesh(&material, &Mesh { vertices: points, triangles });
        }
        Ok(())
    }
}
