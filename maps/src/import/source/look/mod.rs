//! How a Source map looks.

mod backdrop;
mod decals;
mod props;
mod studio;
mod vmt;
mod vtf;

use std::collections::{BTreeSet, HashMap};

use glam::{Affine2, DAffine3, DVec2, DVec3, Vec2, Vec3};

use self::vmt::{Compiled, Vmt};
use super::faces::{Face, Faces, unpatched};
use super::lumps::{Bsp, FACES, HDR_FACES, HDR_LIGHTING, LIGHTING, MODELS};
use super::props::Prop;
use crate::appearance::{Look, Surface, Vertex, to_gamma};
use crate::entities::entity::Entity;
use crate::error::Result;
use crate::import::budget::Budget;
use crate::import::displacement;
use crate::import::looks::{self, Files};

/// Both kinds.
const SKY: u32 = 0x2 | 0x4;
const WARPED: u32 = 0x8;
const TRANSLUCENT: u32 = 0x10;
const NOT_LIT: u32 = 0x400;
/// Such a face has three more layers of light for each style, by direction.
const BUMPED: u32 = 0x800;
const MAX_PATCH_SIDE: i64 = 1024;

struct Reader<'a, 'f> {
    faces: &'a Faces,
    lighting: Vec<u8>,
    /// Where a face's styles are. Its other fields for light follow them.
    styles_at: usize,
    dark_styles: BTreeSet<u8>,
    /// By material.
    transforms: HashMap<usize, Affine2>,
    decal_materials: HashMap<String, Option<(usize, Vec2)>>,
    look: &'a mut Look,
    files: &'a mut Files<'f>,
}

pub fn read(
    bsp: &Bsp,
    props: &[(usize, Prop)],
    look: &mut Look,
    files: &mut Files,
    entities: &mut [Entity],
) -> Result<()> {
    let sky = looks::sky_name(entities).unwrap_or_default();
    files.sky(look, &sky, |files, side| Vmt::read(files, &format!("skybox/{sky}{side}"))?.sky_side(files));
    // Light for HDR expects the eye to adapt, so the other kind is nearer to what players saw.
    let is_hdr = bsp.part(LIGHTING)?.length() == 0;
    let has_hdr_faces = is_hdr && bsp.part(HDR_FACES)?.length() > 0;
    let (faces, models) =
        (Faces::new(bsp, if has_hdr_faces { HDR_FACES } else { FACES })?, bsp.lump(MODELS)?);
    let lighting = bsp.lump(if is_hdr { HDR_LIGHTING } else { LIGHTING }).map(|lump| lump.bytes);
    let lighting = lighting.inspect_err(|error| files.notes.say(format!("its light is not used: {error}")));
    let mut reader = Reader {
        faces: &faces,
        lighting: lighting.unwrap_or_default(),
        styles_at: if bsp.is_wide() { 28 } else { 16 },
        dark_styles: looks::dark_styles(entities),
        transforms: HashMap::new(),
        decal_materials: HashMap::new(),
        look,
        files,
    };
    // The faces for HDR are not those that the import has paid for.
    let budget = Budget::default();
    for at in 0..entities.len() {
        let Some(index) = entities[at].model_index() else { continue };
        let (model, placement, mut numbered) =
            (models.table()?.get(index)?, entities[at].source_placement(), Vec::new());
        for number in model.i32(40)..model.i32(40) + model.i32(44) {
            let face = faces.get(number)?;
            let surface = reader.surface(&face, &placement)?;
            budget.faces(1 + surface.as_ref().map_or(face.polygon.len() / 4, |it| it.triangles.len()))?;
            numbered.extend(surface.filter(Surface::is_sound).map(|surface| (number, surface)));
        }
        let decals = if index == 0 { reader.decals(bsp, entities, &numbered) } else { Ok(Vec::new()) };
        let decals =
            decals.inspect_err(|error| reader.files.notes.say(format!("its decals are not used: {error}")));
        let surfaces = numbered.into_iter().map(|(_, surface)| surface).chain(decals.unwrap_or_default());
        entities[at].body.surfaces = Some(surfaces.collect());
    }
    looks::forget_flat_light(look, entities);
    props::add(look, files, entities, props);
    if let Err(error) = backdrop::add(bsp, look, entities) {
        files.notes.say(format!("its 3D skybox is not used: {error}"));
    }
    Ok(())
}

impl Reader<'_, '_> {
    fn surface(&mut self, face: &Face, placement: &DAffine3) -> Result<Option<Surface>> {
        let Some(mapping) = self.faces.mapping(face.mapping)? else { return Ok(None) };
        let place = |point: &DVec3| Vertex::at(placement.transform_point3(*point).as_vec3());
        if mapping.bits(64) & SKY != 0 {
            return Ok(Some(Surface::fan(
                self.look.sky_material(),
                face.polygon.iter().map(place).collect(),
            )));
        }
        let Some(name) = self.faces.mapped_name(face.mapping)? else { return Ok(None) };
        let (texture, files, mut transform) = (self.faces.texture(mapping)?, &mut *self.files, None);
        let material = self.look.material(unpatched(&name), |look| {
            let own = Vmt::read(files, unpatched(&name)).or_else(|| Vmt::read(files, &name));
            let compiled = Compiled {
                reflectivity: texture.vector(0).as_vec3(),
                is_translucent: mapping.bits(64) & TRANSLUCENT != 0,
                is_water: mapping.bits(64) & WARPED != 0,
            };
            let vmt = own.unwrap_or_default();
            transform = Some(vmt.transform());
            vmt.material(unpatched(&name), Some(compiled), look, files)
        });
        let transform = *self.transforms.entry(material).or_insert(transform.unwrap_or_default());
        let pair = |at: usize| [at, at + 4].map(|at| face.record.i32(self.styles_at + at));
        let (first, last) = (DVec2::from(pair(12).map(|it| it as f64)), pair(20));
        let size = DVec2::new(texture.i32(16) as f64, texture.i32(20) as f64).max(DVec2::ONE);
        let project = |at: usize, point: &DVec3| {
            DVec2::from([at, at + 16].map(|at| point.dot(mapping.vector(at)) + mapping.f32(at + 12)))
        };
        let vertex = |flat: &DVec3, moved: &DVec3| Vertex {
            uv: transform.transform_point2((project(0, flat) / size).as_vec2()),
            luxel: (project(32, flat) - first).as_vec2(),
            ..place(moved)
        };
        let mut surface = match face.displacement {
            None => Surface::fan(material, face.polygon.iter().map(|point| vertex(point, point)).collect()),
            Some(record) => {
                let (mesh, (side, points)) =
                    (self.faces.displace(record, &face.polygon)?, self.faces.points(record)?);
                let flat = displacement::mesh(
                    &face.polygon,
                    record.vector(0),
                    side,
                    &vec![DVec3::ZERO; side * side],
                )?;
                let mut vertices =
                    Vec::from_iter(flat.vertices.iter().zip(&mesh.vertices).map(|(a, b)| vertex(a, b)));
                let is_blended = self.look.materials[material].is_blended();
                for (index, (vertex, point)) in vertices.iter_mut().zip(points.iter()).enumerate() {
                    // Its light is stretched over the grid, however the face was mapped.
                    let share = Vec2::new((index % side) as f32, (index / side) as f32) / (side - 1) as f32;
                    vertex.luxel = share * Vec2::from(last.map(|it| it as f32));
                    vertex.colour.w = if is_blended { point.f32(16) as f32 / 255.0 } else { 1.0 };
                }
                Surface::new(material, vertices, mesh.triangles)
            }
        };
        if face.displacement.is_none() && self.look.materials[material].is_blended() {
            surface.vertices.iter_mut().for_each(|vertex| vertex.colour.w = 0.0);
        }
        self.look.project_pattern(&mut surface);
        surface.patch = match mapping.bits(64) & NOT_LIT {
            0 => self.patch(face, last.map(|it| it + 1), mapping.bits(64) & BUMPED != 0)?,
            _ => Some(Look::FULL_BRIGHT),
        };
        Ok(Some(surface))
    }

    /// `None` if the face has no light, or that is damaged.
    fn patch(&mut self, face: &Face, size: [i64; 2], is_bumped: bool) -> Result<Option<usize>> {
        let fits = size.iter().all(|side| (1..=MAX_PATCH_SIDE).contains(side));
        let (Ok(offset), true) = (usize::try_from(face.record.i32(self.styles_at + 4)), fits) else {
            return Ok(None);
        };
        let styles =
            Vec::from_iter(face.record.array::<4>(self.styles_at).into_iter().take_while(|&it| it != 255));
        let per_style = (size[0] * size[1]) as usize * if is_bumped { 4 } else { 1 };
        let Some(luxels) = self.lighting.get(offset..offset + 4 * per_style * styles.len()) else {
            return Ok(None);
        };
        let layers = luxels.as_chunks::<4>().0.chunks(per_style).zip(&styles);
        let layers = Vec::from_iter(layers.filter(|(_, style)| !self.dark_styles.contains(style)));
        let linear = |[red, green, blue, exponent]: [u8; 4]| {
            Vec3::from([red, green, blue].map(f32::from)) * 2_f32.powi(exponent.cast_signed().min(16).into())
                / 255.0
        };
        // Never quite black, where the game would show a reflection or a torch.
        let light = |index: usize| {
            to_gamma(0.02 + layers.iter().map(|(layer, _)| linear(layer[index])).sum::<Vec3>())
        };
        self.look.add_patch(size.map(|side| side as u32), light).map(Some)
    }
}
