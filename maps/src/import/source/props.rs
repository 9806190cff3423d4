//! Models placed in a map. One that cannot be made solid costs a warning, and never the map.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine3, DVec3};
use surfd_movement::{Polyhedron, Surface, World};

use super::lumps::{Bsp, GAME};
use super::models::{Models, Shape};
use super::phy::Piece;
use crate::Mesh;
use crate::entities::body::{Body, Brush, Contents, Plane, place_plane};
use crate::entities::entity::{Entity, rotation};
use crate::error::{Context, Result, ensure};
use crate::import::binary::{Record, Table, span};
use crate::import::budget::Budget;
use crate::import::{Import, MAX_ENTITIES, unpack};
use crate::notes::Remark;

const SOLID_BOX: u8 = 2;
const NO_ROOM: &str = "the map has no room for more faces";

pub struct Prop {
    /// The model's path, in lower case. Empty if a damaged record names none.
    pub model: String,
    /// 0 none, 2 the model's box, 6 its `.phy`.
    pub solid: u8,
    pub placement: DAffine3,
    pub scale: DVec3,
    pub skin: usize,
}

/// Every prop, with its entity's index. It adds an entity for each static one.
pub fn list(import: &Import, bsp: &Bsp, entities: &mut Vec<Entity>) -> Result<Vec<(usize, Prop)>> {
    let mut props: Vec<(usize, Prop)> = Vec::new();
    for (index, entity) in entities.iter().enumerate() {
        if let (true, Some(model)) = (entity.class.starts_with("prop_dynamic"), entity.name_in("model")) {
            let (model, solid) = (model.replace('\\', "/"), entity.number("solid").unwrap_or(0.0) as u8);
            let (placement, skin) =
                (entity.source_placement(), entity.number("skin").unwrap_or(0.0) as usize);
            props.push((index, Prop { model, solid, placement, scale: DVec3::ONE, skin }));
        } else if entity.class.starts_with("prop_physics") || entity.class == "prop_door_rotating" {
            import.notes.count_at(entity, &entity.class, "moves, so left out");
        }
    }
    for prop in static_props(bsp).at("static props")? {
        let DVec3 { x, y, z } = prop.placement.translation;
        props.push((entities.len(), prop));
        entities.push(Entity::new([("classname", "prop_static"), ("origin", &format!("{x} {y} {z}"))]));
    }
    Ok(props)
}

pub fn add_bodies(
    import: &Import,
    bsp: &Bsp,
    props: &[(usize, Prop)],
    entities: &mut [Entity],
) -> Result<()> {
    let props: Vec<_> = props.iter().filter(|(_, prop)| prop.solid != 0).collect();
    if props.is_empty() {
        return Ok(());
    }
    let keys: Vec<_> = props.iter().map(|(_, prop)| (prop.model.as_str(), prop.solid == SOLID_BOX)).collect();
    let mut shapes = BTreeMap::new();
    Models::of(import, bsp, |models| {
        for &key in &keys {
            shapes.entry(key).or_insert_with(|| models.shape(key.0, key.1));
        }
    })?;
    let mut placed: Vec<_> = props.iter().zip(&keys).map(|(prop, key)| (prop, &shapes[key])).collect();
    // If there is no room for all, it is the most detailed that are left out.
    placed.sort_by_cached_key(|(_, shape)| shape.iter().flatten().map(Shape::face_count).sum::<usize>());
    let clipping = Budget::default();
    for ((index, prop), shape) in placed {
        let entity = &mut entities[*index];
        let fate = match shape {
            Ok(Some(shape)) => match prop.body(shape, import, &clipping) {
                Ok(body) => {
                    entity.body = body;
                    continue;
                }
                Err(cause) => format!("{} is left out: {cause}", prop.model),
            },
            Ok(None) if prop.model.is_empty() => "damaged: it names no model, so left out".into(),
            Ok(None) if import.game_files.is_named() => Remark::MODEL_NOT_IN_GAME.into(),
            Ok(None) => Remark::MODEL_NOT_PACKED.into(),
            Err(cause) => format!("{} is left out: {cause}", prop.model),
        };
        import.notes.count_at(entity, &entity.class, &fate);
    }
    Ok(())
}

impl Prop {
    /// `clipping` pays for making solids from planes. A piece that it cannot pay for keeps only its surface.
    fn body(&self, shape: &Shape, import: &Import, clipping: &Budget) -> Result<Body> {
        ensure!(
            self.scale.is_finite() && self.scale.min_element() > 0.0,
            "damaged: its scale is not above 0"
        );
        ensure!(self.placement.is_finite(), "damaged: its place is not a number");
        let (mut body, material) = (Body::default(), Rc::<str>::from(self.model.as_str()));
        let add_solid = |body: &mut Body, planes: &[Plane]| match Polyhedron::from_planes(planes) {
            Some(shape) => {
                // The baked map has no drawn model, and a ramp must not be invisible.
                body.faces.extend(shape.faces().iter().map(|face| (material.clone(), face.vertices.clone())));
                body.brushes.push(Brush { shape, contents: Contents::SOLID });
            }
            None => import.notes.count("brush", "flat, open or beyond the world's edge, so left out"),
        };
        ensure!(import.budget.try_faces(shape.face_count()), "{NO_ROOM}");
        match shape {
            &Shape::Box(min, max) => add_solid(&mut body, &self.upright_box(min, max)),
            Shape::Pieces(pieces) => {
                for piece in pieces.iter().filter(|piece| !piece.triangles.is_empty()) {
                    match piece.planes.as_ref().filter(|it| clipping.try_steps(4 * it.len() * it.len())) {
                        Some(planes) => {
                            add_solid(&mut body, &Vec::from_iter(planes.iter().map(|&it| self.place(it))))
                        }
                        None => {
                            let unpaid =
                                piece.planes.as_ref().map_or(0, |it| 2 * piece.triangles.len() - it.len());
                            ensure!(import.budget.try_faces(unpaid), "{NO_ROOM}");
                            let mesh = self.surface(piece)?;
                            body.show_mesh(&material, &mesh);
                            body.meshes.push((mesh, Surface::empty()));
                        }
                    }
                }
            }
        }
        Ok(body)
    }

    fn place(&self, (normal, distance): Plane) -> Plane {
        let scaled = match self.scale == DVec3::splat(self.scale.x) {
            true => (normal, distance * self.scale.x),
            false => ((normal / self.scale).normalize(), distance / (normal / self.scale).length()),
        };
        place_plane(scaled, &self.placement)
    }

    fn surface(&self, piece: &Piece) -> Result<Mesh> {
        let corners = piece.triangles.as_flattened().iter();
        let vertices: Vec<_> =
            corners.map(|&corner| self.placement.transform_point3(corner * self.scale)).collect();
        ensure!(vertices.iter().all(|it| World::holds(it.as_vec3())), "it lies beyond the world's edge");
        let triangles = (0..piece.triangles.len() as u32).map(|at| [0, 1, 2].map(|corner| 3 * at + corner));
        Ok(Mesh { vertices, triangles: triangles.collect() })
    }

    /// A box prop blocks as the world-aligned box around its turned bounds.
    fn upright_box(&self, min: DVec3, max: DVec3) -> Vec<Plane> {
        let (min, max) = (min * self.scale, max * self.scale);
        let centre = self.placement.transform_point3((min + max) / 2.0);
        let half = self.placement.matrix3.abs() * (max - min) / 2.0;
        let normals = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        normals.map(|normal| (normal, normal.dot(centre) + normal.abs().dot(half))).collect()
    }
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
    counted(&mut rest, "prop leaves", Some(if bsp.is_wide() && version >= 12 { 4 } else { 2 }))?;
    let props = counted(&mut rest, "props", None)?;
    ensure!(props.len() <= MAX_ENTITIES, "more than the limit of {MAX_ENTITIES}");
    let prop = |record: Record| Prop {
        model: names.get(record.u16(24)).map(|name| name.name(0, 128)).unwrap_or_default(),
        solid: record.u8(30),
        skin: record.bits(32) as usize,
        placement: DAffine3::from_mat3_translation(rotation(record.vector(12)), record.vector(0)),
        // CS:GO's records end with a scale, and Strata's latest with one for each axis.
        scale: match (version, props.stride()) {
            (11 | 12, 80) => DVec3::splat(record.f32(76)),
            (13, 88) => record.vector(76),
            _ => DVec3::ONE,
        },
    };
    Ok(props.iter().map(prop).collect())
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
