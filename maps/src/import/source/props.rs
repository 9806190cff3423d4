//! Models placed in a map. One is solid here only if the map carries its collision model; stock models
//! live in the game's files.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};

use super::lumps::{Bsp, GAME, PACKED_FILES};
use super::phy;
use crate::entities::body::{Brush, Contents, Plane, place_plane};
use crate::entities::entity::{Entity, rotation};
use crate::error::{Context, Result, ensure};
use crate::import::binary::{Record, Table, span};
use crate::import::map_file::MapFile;
use crate::import::unpack::{self, Archive};
use crate::import::{Import, MAX_ENTITIES};

const SOLID_BOX: u8 = 2;

struct Prop {
    /// The model's path, in lower case.
    model: String,
    /// 0 none, 2 the model's box, 6 its `.phy`.
    solid: u8,
    placement: DAffine3,
    scale: f64,
}

/// Gives bodies to the prop entities, and adds an entity for each solid static prop.
pub fn add(import: &Import, bsp: &Bsp, entities: &mut Vec<Entity>) -> Result<()> {
    let mut props: Vec<(usize, Prop)> = Vec::new();
    for (index, entity) in entities.iter().enumerate() {
        if let (true, Some(model)) = (entity.class.starts_with("prop_dynamic"), entity.name_in("model")) {
            let solid = entity.number("solid").unwrap_or(0.0) as u8;
            props.push((
                index,
                Prop {
                    model: model.replace('\\', "/"),
                    solid,
                    placement: entity.source_placement(),
                    scale: 1.0,
                },
            ));
        } else if entity.class.starts_with("prop_physics") || entity.class == "prop_door_rotating" {
            import.notes.count(&entity.class, "moves, so left out");
        }
    }
    for prop in static_props(bsp).at("static props")? {
        props.push((entities.len(), prop));
        entities.push(Entity::of_class("prop_static"));
    }
    props.retain(|(_, prop)| prop.solid != 0);
    if props.is_empty() {
        return Ok(());
    }
    let unpacked = bsp
        .is_packed(PACKED_FILES)?
        .then(|| MapFile::in_memory(bsp.lump(PACKED_FILES)?.bytes))
        .transpose()?;
    let files = unpacked.as_ref().map_or_else(|| bsp.part(PACKED_FILES), |file| Ok(file.whole()))?;
    let archive = (files.length() > 0).then(|| Archive::new(files)).transpose().at("packed files")?;
    let mut models = Models { import, archive, files: HashMap::new() };
    for (index, prop) in props {
        let entity = &mut entities[index];
        match models.brushes(&prop).at(&prop.model)? {
            Some(brushes) => entity.body.brushes = brushes,
            None => import
                .notes
                .count(&entity.class, "solid, but its model is not packed in the map, so left out"),
        }
        // The drawn model is not read, and a ramp must not be invisible.
        let material: std::rc::Rc<str> = prop.model.into();
        let faces = entity.body.brushes.iter().flat_map(|brush| brush.shape.faces());
        entity.body.faces = faces.map(|face| (material.clone(), face.vertices.clone())).collect();
    }
    Ok(())
}

struct Models<'a> {
    import: &'a Import<'a>,
    archive: Option<Archive<'a>>,
    files: HashMap<String, Option<Vec<u8>>>,
}

impl Models<'_> {
    /// `None` if the file that they come from is not packed.
    fn brushes(&mut self, prop: &Prop) -> Result<Option<Vec<Brush>>> {
        let Some(archive) = &mut self.archive else { return Ok(None) };
        let extension = if prop.solid == SOLID_BOX { "mdl" } else { "phy" };
        let name = format!("{}.{extension}", prop.model.trim_end_matches(".mdl"));
        if !self.files.contains_key(&name) {
            self.files.insert(name.clone(), archive.read(&name)?);
        }
        let Some(file) = &self.files[&name] else { return Ok(None) };
        let pieces = if prop.solid == SOLID_BOX {
            vec![upright_box(file, prop)?]
        } else {
            let place =
                |(normal, distance): Plane| place_plane((normal, distance * prop.scale), &prop.placement);
            let pieces = phy::pieces(file, &self.import.budget)?.into_iter();
            pieces.map(|piece| piece.into_iter().map(place).collect()).collect()
        };
        let brush = |planes: &Vec<Plane>| self.import.brush(planes, Contents::SOLID).transpose();
        pieces.iter().filter_map(brush).collect::<Result<_>>().map(Some)
    }
}

/// A box prop blocks as the world-aligned box around its turned bounds.
fn upright_box(mdl: &[u8], prop: &Prop) -> Result<Vec<Plane>> {
    let header = Record::at(mdl, 0, 128, "the model's header")?;
    let (min, max) = (header.vector(104) * prop.scale, header.vector(116) * prop.scale);
    let centre = prop.placement.transform_point3((min + max) / 2.0);
    let half = prop.placement.matrix3.abs() * (max - min) / 2.0;
    let normals = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    Ok(normals.map(|normal| (normal, normal.dot(centre) + normal.abs().dot(half))).collect())
}

fn static_props(bsp: &Bsp) -> Result<Vec<Prop>> {
    let directory = bsp.lump(GAME)?;
    if directory.bytes.is_empty() {
        return Ok(Vec::new());
    }
    let entries = counted(&mut &directory.bytes[..], "game lumps", Some(16))?;
    let Some(entry) = entries.iter().find(|entry| entry.array(0) == *b"prps") else { return Ok(Vec::new()) };
    let (is_packed, version, offset) = (entry.u16(4) & 1 != 0, entry.u16(6), entry.i32(8));
    let bytes = if is_packed {
        // A packed lump's entry gives its unpacked length.
        unpack::valve_lzma(bsp.file.part(offset, bsp.file.length() as i64 - offset, "the lump")?)?
    } else {
        bsp.file.read(offset, entry.i32(12), "the lump")?
    };
    let mut rest = &bytes[..];
    if rest.is_empty() {
        return Ok(Vec::new());
    }
    let names = counted(&mut rest, "model names", Some(128))?;
    counted(&mut rest, "prop leaves", Some(2))?;
    let props = counted(&mut rest, "props", None)?;
    ensure!(props.len() <= MAX_ENTITIES, "more than the limit of {MAX_ENTITIES}");
    let prop = |record: Record| {
        // CS:GO's version 11 ends with a scale.
        let is_scaled = version == 11 && props.stride() == 80;
        Ok(Prop {
            model: names.get(record.u16(24))?.name(0, 128),
            solid: record.u8(30),
            placement: DAffine3::from_mat3_translation(rotation(record.vector(12)), record.vector(0)),
            scale: if is_scaled { record.f32(76) } else { 1.0 },
        })
    };
    props.iter().map(prop).collect()
}

/// Takes a count and that many records. Props differ in size between games, so theirs is worked out from
/// the bytes that are left.
fn counted<'a>(rest: &mut &'a [u8], name: &'static str, stride: Option<i64>) -> Result<Table<'a>> {
    const SMALLEST_PROP: i64 = 56;
    let count = Record::at(rest, 0, 4, name)?.i32(0);
    let stride = stride.unwrap_or_else(|| ((rest.len() as i64 - 4) / count.max(1)).max(SMALLEST_PROP));
    let bytes = span(rest, 4, count * stride, name)?;
    *rest = &rest[4 + bytes.len()..];
    Table::new(name, bytes, stride as usize)
}
