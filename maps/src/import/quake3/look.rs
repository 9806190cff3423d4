//! How a Quake 3 map looks.

use std::collections::BTreeMap;

use glam::{DVec3, Vec2, Vec3};

use super::shaders::{self, Shader};
use super::{Bsp, LIQUID, NOT_DRAWN, PATCH};
use crate::appearance::{Blend, Look, Material, Surface, Vertex};
use crate::entities::entity::Entity;
use crate::error::Result;
use crate::import::binary::Record;
use crate::import::budget::Budget;
use crate::import::looks::{self, Files};
use crate::import::materials;
use crate::import::patch::Patch;

const PAGE: u32 = 128;
const SKY: u32 = 0x4;
const FOG: u32 = 0x40;
const FLARE: i64 = 4;

struct Reader<'a, 'f> {
    bsp: &'a Bsp<'a>,
    look: &'a mut Look,
    files: &'a mut Files<'f>,
    shaders: BTreeMap<String, Shader>,
    /// The patch of each page of light.
    pages: Vec<usize>,
}

/// The game stores a quarter of the light.
fn brightness(stored: [u8; 3]) -> Vec3 {
    let light = Vec3::from(stored.map(f32::from)) * (4.0 / 255.0);
    0.04 + light / (light.max_element() / 1.5).max(1.0)
}

pub fn read(
    bsp: &Bsp,
    lighting: &[u8],
    look: &mut Look,
    files: &mut Files,
    entities: &mut [Entity],
) -> Result<()> {
    let pages = lighting.as_chunks().0.chunks_exact((PAGE * PAGE) as usize);
    let pages = pages.map(|page| look.add_patch([PAGE; 2], |index| brightness(page[index])));
    let shaders = shaders::find(files, &bsp.shaders.iter().map(|shader| shader.name(0, 64)).collect());
    let mut reader = Reader { bsp, pages: pages.collect::<Result<_>>()?, shaders, look, files };
    // The import has not paid for the curves of a sky.
    let budget = Budget::default();
    for entity in entities.iter_mut() {
        let Some(index) = entity.model_index() else { continue };
        let (model, mut surfaces) = (bsp.models.get(index)?, Vec::new());
        for face in bsp.faces.slice(model.i32(24), model.i32(28))?.iter() {
            let Some(surface) = reader.surface(face, entity.origin())? else { continue };
            budget.faces(surface.triangles.len())?;
            surfaces.push(surface);
        }
        entity.body.surfaces = Some(surfaces);
    }
    looks::forget_flat_light(look, entities);
    Ok(())
}

impl Reader<'_, '_> {
    fn surface(&mut self, face: Record, origin: DVec3) -> Result<Option<Surface>> {
        let Some(material) =
            self.material(self.bsp.shaders.get(face.i32(0))?).filter(|_| face.i32(8) != FLARE)
        else {
            return Ok(None);
        };
        let page = usize::try_from(face.i32(28)).ok().and_then(|page| self.pages.get(page).copied());
        let is_lit_by_vertex =
            page.is_none() && !self.pages.is_empty() && !self.look.materials[material].is_unlit;
        let pair = |vertex: Record, at| Vec2::new(vertex.f32(at) as f32, vertex.f32(at + 4) as f32);
        let vertex = |vertex: Record| Vertex {
            position: (vertex.vector(0) + origin).as_vec3(),
            uv: pair(vertex, 12),
            luxel: pair(vertex, 20) * PAGE as f32 - 0.5,
            colour: if is_lit_by_vertex { brightness(vertex.array(40)) / 2.0 } else { Vec3::ONE }.extend(1.0),
        };
        let vertices: Vec<Vertex> =
            self.bsp.vertices.slice(face.i32(12), face.i32(16))?.iter().map(vertex).collect();
        let mut surface = if face.i32(8) == PATCH {
            Patch { width: face.i32(96) as usize, points: vertices }.surface(material)
        } else {
            let indices = self.bsp.indices.slice(face.i32(20), face.i32(24))?;
            let indices: Vec<u32> = indices.iter().map(|index| index.bits(0)).collect();
            Surface::new(
                material,
                vertices,
                indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect(),
            )
        };
        if !surface.is_sound() {
            return Ok(None);
        }
        self.look.project_pattern(&mut surface);
        surface.patch = page.or(is_lit_by_vertex.then_some(Look::LIT_BY_VERTEX));
        Ok(Some(surface))
    }

    /// `None` for what is not drawn.
    fn material(&mut self, record: Record) -> Option<usize> {
        let (path, files) = (record.name(0, 64), &mut *self.files);
        let (name, shader) = (path.trim_start_matches("textures/"), self.shaders.get(&path));
        if record.bits(64) & SKY != 0 {
            if self.look.sky_name.is_empty() {
                let stem = shader.and_then(|shader| shader.sky.as_deref()).unwrap_or(&path);
                files.sky(self.look, stem, |files, side| files.picture(&format!("{stem}_{side}")));
            }
            return Some(self.look.sky_material());
        } else if record.bits(64) & NOT_DRAWN != 0 || record.bits(68) & FOG != 0 || !materials::is_drawn(name)
        {
            return None;
        }
        Some(self.look.material(name, |look| {
            let stem = shader.and_then(|shader| shader.picture.as_deref()).unwrap_or(&path);
            let Some(picture) = look.pictures.get(stem, |_| files.picture(stem)) else {
                files.count_missing();
                return look.stand_in(name, None);
            };
            let mut material = Material::new(name, Some(picture));
            if let Some(&Shader { blend, is_two_sided, .. }) = shader {
                (material.blend, material.is_two_sided) = (blend, is_two_sided);
                material.is_unlit = blend == Blend::Additive;
            }
            if record.bits(68) & LIQUID != 0 && material.blend != Blend::Opaque {
                (material.blend, material.colour.w) = (Blend::Water, 0.7);
            }
            material
        }))
    }
}
