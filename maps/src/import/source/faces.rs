//! The drawn faces of a model, and the displacements that stand in for some of them.

use std::rc::Rc;

use glam::{DAffine3, DVec3};
use surfd_movement::Surface;

use super::BLOCKS_PLAYERS;
use super::lumps::{
    Bsp, DISPLACED_POINTS, DISPLACEMENTS, EDGES, FACE_EDGES, Kind, Lump, MAPPINGS, NAME_OFFSETS, NAME_TEXT,
    TEXTURES, VERTICES,
};
use crate::Mesh;
use crate::entities::body::Body;
use crate::error::{Context, Result};
use crate::import::binary::{self, Record, Table};
use crate::import::displacement::{self, NO_PLAYER_COLLISION};
use crate::import::edges::Edges;
use crate::import::{Import, materials};

/// Both kinds of sky, trigger, nodraw, hint and skip.
const NOT_DRAWN: u32 = 0x2 | 0x4 | 0x40 | 0x80 | 0x100 | 0x200;
/// Set when a displacement's old tessellation field holds flags instead.
const HAS_FLAGS: u32 = 1 << 31;

pub struct Faces {
    is_wide: bool,
    faces: Lump,
    vertices: Lump,
    edges: Lump,
    face_edges: Lump,
    mappings: Lump,
    textures: Lump,
    name_offsets: Lump,
    name_text: Lump,
    displacements: Lump,
    points: Lump,
}

pub struct Face<'a> {
    pub record: Record<'a>,
    pub polygon: Vec<DVec3>,
    pub mapping: i64,
    pub displacement: Option<Record<'a>>,
}

impl Faces {
    /// `faces` is the lump for one kind of light.
    pub fn new(bsp: &Bsp, faces: Kind) -> Result<Self> {
        Ok(Self {
            is_wide: bsp.is_wide(),
            faces: bsp.lump(faces)?,
            vertices: bsp.lump(VERTICES)?,
            edges: bsp.lump(EDGES)?,
            face_edges: bsp.lump(FACE_EDGES)?,
            mappings: bsp.lump(MAPPINGS)?,
            textures: bsp.lump(TEXTURES)?,
            name_offsets: bsp.lump(NAME_OFFSETS)?,
            name_text: bsp.lump(NAME_TEXT)?,
            displacements: bsp.lump(DISPLACEMENTS)?,
            points: bsp.lump(DISPLACED_POINTS)?,
        })
    }

    pub fn get(&self, number: i64) -> Result<Face<'_>> {
        let edges = Edges {
            vertices: self.vertices.table()?,
            edges: self.edges.table()?,
            face_edges: self.face_edges.table()?,
        };
        let record = self.faces.table()?.get(number)?;
        let [first_edge, edge_count, mapping, displacement] = match self.is_wide {
            true => [8, 12, 16, 20].map(|at| record.i32(at)),
            false => [record.i32(4), record.i16(8), record.i16(10), record.i16(12)],
        };
        let displacement =
            (displacement >= 0).then(|| self.displacements.table()?.get(displacement)).transpose()?;
        Ok(Face { record, polygon: edges.polygon(first_edge, edge_count)?, mapping, displacement })
    }

    pub fn add(
        &self,
        import: &Import,
        first: i64,
        count: i64,
        placement: &DAffine3,
        body: &mut Body,
    ) -> Result<()> {
        let place = |points: &mut [DVec3]| {
            points.iter_mut().for_each(|point| *point = placement.transform_point3(*point))
        };
        self.faces.table()?.slice(first, count)?;
        for number in first..first + count {
            let Face { mut polygon, mapping, displacement, .. } = self.get(number)?;
            import.budget.faces(1 + polygon.len() / 4)?;
            let material = self.mapped_name(mapping)?.map(|name| Rc::from(unpatched(&name)));
            if let Some(record) = displacement {
                let mut mesh =
                    self.displace(record, &polygon).at(format_args!("the displacement of face {number}"))?;
                import.budget.faces(mesh.triangles.len())?;
                place(&mut mesh.vertices);
                material.inspect(|material| body.show_mesh(material, &mesh));
                let passable = HAS_FLAGS | NO_PLAYER_COLLISION;
                if record.bits(24) & passable != passable && record.bits(32) & BLOCKS_PLAYERS != 0 {
                    body.meshes.push((mesh, Surface::empty()));
                }
            } else if let Some(material) = material {
                place(&mut polygon);
                body.faces.push((material, polygon));
            }
        }
        Ok(())
    }

    pub fn mapping(&self, index: i64) -> Result<Option<Record<'_>>> {
        (index >= 0).then(|| self.mappings.table()?.get(index)).transpose()
    }

    pub fn texture(&self, mapping: Record) -> Result<Record<'_>> {
        self.textures.table()?.get(mapping.i32(68))
    }

    /// The name of a mapping's material, unless that is not drawn.
    pub fn mapped_name(&self, mapping: i64) -> Result<Option<String>> {
        let is_drawn = |mapping: &Record| mapping.bits(64) & NOT_DRAWN == 0 && mapping.i32(68) >= 0;
        let Some(mapping) = self.mapping(mapping)?.filter(is_drawn) else { return Ok(None) };
        let offset = self.name_offsets.table()?.get(self.texture(mapping)?.i32(12))?.bits(0);
        let name = binary::name(self.name_text.bytes.get(offset as usize..).unwrap_or_default());
        Ok(Some(name).filter(|name| materials::is_drawn(name)))
    }

    /// A displacement's points, and how many there are along a side.
    pub fn points(&self, record: Record) -> Result<(usize, Table<'_>)> {
        let side = displacement::side_points(record.i32(20))?;
        Ok((side, self.points.table()?.slice(record.i32(12), (side * side) as i64)?))
    }

    pub fn displace(&self, record: Record, face: &[DVec3]) -> Result<Mesh> {
        let (side, points) = self.points(record)?;
        let offsets: Vec<DVec3> = points.iter().map(|point| point.vector(0) * point.f32(12)).collect();
        displacement::mesh(face, record.vector(0), side, &offsets)
    }
}

/// The compiler copies a reflective material for each cubemap, as `maps/<map>/<material>_<x>_<y>_<z>`.
pub fn unpatched(name: &str) -> &str {
    let Some((_, copy)) = name.strip_prefix("maps/").and_then(|rest| rest.split_once('/')) else {
        return name;
    };
    let parts: Vec<&str> = copy.rsplitn(4, '_').collect();
    match parts.split_last() {
        Some((material, place))
            if place.len() == 3 && place.iter().all(|part| part.parse::<i32>().is_ok()) =>
        {
            material
        }
        _ => copy,
    }
}
