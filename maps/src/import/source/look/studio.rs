//! The drawn shape of a model at its finest: an `.mdl` lists its meshes, a `.vvd` their vertices and a `.vtx`
//! their triangles.

use glam::{Vec2, Vec3};

use crate::appearance::Vertex;
use crate::error::{Result, ensure, fault};
use crate::import::binary::{self, Record, Table, span};

/// Of one model.
const MAX_VERTICES: usize = 500_000;
const MAX_RECORDS: i64 = 4096;
const VERTEX_BYTES: usize = 48;

pub struct Model {
    /// Where its materials may be.
    pub folders: Vec<String>,
    materials: Vec<String>,
    /// For each skin, the material in each slot. There is at least one.
    skins: Vec<Vec<u16>>,
    pub meshes: Vec<Mesh>,
}

pub struct Mesh {
    slot: usize,
    /// With their normals.
    pub vertices: Vec<(Vertex, Vec3)>,
    pub triangles: Vec<[u32; 3]>,
}

/// A record with its place, from which the offsets in it count.
#[derive(Clone, Copy)]
struct Placed<'a> {
    file: &'a [u8],
    at: i64,
    record: Record<'a>,
}

impl<'a> Placed<'a> {
    fn new(file: &'a [u8], at: i64, size: usize) -> Result<Self> {
        Ok(Self { file, at, record: Record::at(file, at, size, "a record")? })
    }

    /// Those whose count and offset are in these two fields.
    fn list(self, [count, offset]: [usize; 2], size: usize) -> Result<Vec<Self>> {
        let (count, first) = (self.record.i32(count), self.at + self.record.i32(offset));
        ensure!(count <= MAX_RECORDS, "it lists more than the limit of {MAX_RECORDS} parts");
        (0..count).map(|index| Self::new(self.file, first + index * size as i64, size)).collect()
    }

    fn table(self, [count, offset]: [usize; 2], size: usize) -> Result<Table<'a>> {
        let (first, length) = (self.at + self.record.i32(offset), self.record.i32(count) * size as i64);
        Table::new("entries", span(self.file, first, length, "a list")?, size)
    }

    fn name(self, offset: i64) -> String {
        binary::name(usize::try_from(offset).ok().and_then(|at| self.file.get(at..)).unwrap_or_default())
    }
}

fn vertices(vvd: &[u8]) -> Result<Vec<Record<'_>>> {
    let header = Placed::new(vvd, 0, 64)?;
    ensure!(header.record.array(0) == *b"IDSV", "its .vvd is not one");
    let (all, fixups) = (header.table([16, 56], VERTEX_BYTES)?, header.table([48, 52], 12)?);
    let mut vertices = Vec::new();
    for fixup in fixups.iter() {
        vertices.extend(all.slice(fixup.i32(4), fixup.i32(8))?.iter());
        ensure!(vertices.len() <= all.len(), "damaged: its .vvd repeats vertices");
    }
    Ok(if vertices.is_empty() { all.iter().collect() } else { vertices })
}

impl Model {
    pub fn read(mdl: &[u8], vvd: &[u8], vtx: &[u8]) -> Result<Self> {
        let (header, strips) = (Placed::new(mdl, 0, 240)?, Placed::new(vtx, 0, 36)?);
        ensure!(header.record.array(0) == *b"IDST", "not a model");
        // CS:GO's compiler writes two more fields, and some other games' of that version do not.
        let (all, sizes) = (vertices(vvd)?, if header.record.i32(4) >= 49 { [33, 25] } else { [25, 33] });
        let meshes =
            meshes(header, strips, &all, sizes[0]).or_else(|_| meshes(header, strips, &all, sizes[1]))?;
        let materials = header.list([204, 208], 64)?;
        let (slots, skins) = (header.record.i32(220).clamp(1, 256), header.record.i32(224).clamp(1, 64));
        let numbers = span(mdl, header.record.i32(228), 2 * slots * skins, "its skins")?.as_chunks().0;
        Ok(Self {
            folders: header
                .list([212, 216], 4)?
                .iter()
                .take(16)
                .map(|it| it.name(it.record.i32(0)))
                .collect(),
            materials: materials.iter().take(256).map(|it| it.name(it.at + it.record.i32(0))).collect(),
            skins: numbers
                .chunks(slots as usize)
                .map(|skin| skin.iter().map(|&it| u16::from_le_bytes(it)).collect())
                .collect(),
            meshes,
        })
    }

    pub fn material(&self, skin: usize, mesh: &Mesh) -> &str {
        let number = self.skins.get(skin).unwrap_or(&self.skins[0]).get(mesh.slot);
        number.and_then(|&number| self.materials.get(usize::from(number))).map_or("", String::as_str)
    }
}

/// Of the first model of each body part.
fn meshes(header: Placed, strips: Placed, all: &[Record], group_bytes: usize) -> Result<Vec<Mesh>> {
    let (mut meshes, mut work) = (Vec::new(), 0);
    for (part, its_strips) in header.list([232, 236], 16)?.into_iter().zip(strips.list([28, 32], 8)?).take(32)
    {
        let (models, model_strips) = (part.list([4, 12], 148)?, its_strips.list([0, 4], 8)?);
        let Some((model, model_strips)) = models.first().zip(model_strips.first()) else { continue };
        let Some(&finest) = model_strips.list([0, 4], 12)?.first() else { continue };
        for (mesh, its_strips) in model.list([72, 76], 116)?.into_iter().zip(finest.list([0, 4], 9)?) {
            let first = model.record.i32(84) / VERTEX_BYTES as i64 + mesh.record.i32(12);
            for group in its_strips.list([0, 4], group_bytes)? {
                let (used, indices) = (group.table([0, 4], 9)?, group.table([8, 12], 2)?);
                work += 16 + used.len().max(indices.len() / 3);
                ensure!(work <= MAX_VERTICES, "more than the limit of {MAX_VERTICES} vertices or triangles");
                let vertex = |used: Record| {
                    let found = usize::try_from(first + used.u16(4)).ok().and_then(|index| all.get(index));
                    let found =
                        found.ok_or_else(|| fault!("damaged: a mesh names a vertex that does not exist"))?;
                    let uv = Vec2::new(found.f32(40) as f32, found.f32(44) as f32);
                    Ok((Vertex { uv, ..Vertex::at(found.vector(16).as_vec3()) }, found.vector(28).as_vec3()))
                };
                let indices = Vec::from_iter(indices.iter().map(|index| index.u16(0) as u32));
                ensure!(
                    indices.iter().all(|&it| (it as usize) < used.len()),
                    "damaged: a triangle has no vertex"
                );
                if indices.len() < 3 {
                    continue;
                }
                meshes.push(Mesh {
                    slot: mesh.record.bits(0) as usize,
                    vertices: used.iter().map(vertex).collect::<Result<_>>()?,
                    triangles: indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect(),
                });
            }
        }
    }
    Ok(meshes)
}
