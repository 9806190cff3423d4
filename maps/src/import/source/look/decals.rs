//! Overlays and `infodecal`s. One whose texture is missing is left out, since a pattern would be a plain square.

use glam::{Vec2, Vec3};

use super::Reader;
use super::vmt::Vmt;
use crate::appearance::decal::Decal;
use crate::appearance::{Blend, Material, Surface, doubled_area};
use crate::entities::entity::Entity;
use crate::error::Result;
use crate::import::binary::Record;
use crate::import::budget::Budget;
use crate::import::source::lumps::{Bsp, OVERLAYS};

const MAX_DECALS: usize = 2048;
const MAX_FACES: i64 = 64;
/// In units: how far from its face an `infodecal` may be.
const REACH: f32 = 5.0;

impl Reader<'_, '_> {
    /// With its size in units, as an `infodecal`.
    fn decal_material(&mut self, name: &str) -> Option<(usize, Vec2)> {
        if let Some(&known) = self.decal_materials.get(name) {
            return known;
        }
        let vmt = Vmt::read(self.files, name).filter(|vmt| !vmt.is_modulating()).unwrap_or_default();
        let found = vmt.size(self.files).map(|size| {
            let index = self.look.material(&format!(" decal {name}"), |look| {
                let material = vmt.material(name, None, look, self.files);
                let blend =
                    if material.blend == Blend::Additive { Blend::Additive } else { Blend::Translucent };
                Material { blend, second: None, ..material }
            });
            (index, size * vmt.number("$decalscale").unwrap_or(1.0))
        });
        let found = found.filter(|(index, _)| !self.look.materials[*index].is_pattern);
        if found.is_none() {
            self.files.notes.count("decal", "its texture was not found or only darkens, so left out");
        }
        *self.decal_materials.entry(name.into()).or_insert(found)
    }

    /// `world` holds the world's surfaces, each with its face's number.
    pub fn decals(
        &mut self,
        bsp: &Bsp,
        entities: &[Entity],
        world: &[(i64, Surface)],
    ) -> Result<Vec<Surface>> {
        let (overlays, mut surfaces) = (bsp.lump(OVERLAYS)?, Vec::new());
        let budget = Budget::default();
        let lay = |decal: &Decal, surface: &Surface| {
            budget.steps(16 * surface.triangles.len())?;
            let covered = decal.on(surface);
            let shows = covered.corners().any(|corners| doubled_area(corners) != Vec3::ZERO);
            budget
                .faces(if shows { 4 + covered.triangles.len() } else { 0 })
                .map(|()| shows.then_some(covered))
        };
        for overlay in self.files.at_most(MAX_DECALS, "overlay", overlays.table()?.iter()) {
            let [mapping, count, faces] = if bsp.is_wide() {
                [overlay.i32(4), overlay.u16(8), 12]
            } else {
                [overlay.i16(4), overlay.u16(6), 8]
            };
            let Some(name) = self.faces.mapped_name(mapping)? else { continue };
            let Some((material, _)) = self.decal_material(&name) else { continue };
            let decal = overlay_decal(overlay, material, (faces + 4 * MAX_FACES) as usize);
            let numbers =
                (0..(count & 0x3fff).min(MAX_FACES)).map(|at| overlay.i32((faces + 4 * at) as usize));
            let covered =
                numbers.filter_map(|number| world.binary_search_by_key(&number, |(it, _)| *it).ok());
            for index in covered {
                surfaces.extend(lay(&decal, &world[index].1)?);
            }
        }
        let planes = Vec::from_iter(world.iter().map(|(_, it)| (it.normal(), it.vertices[0].position)));
        let decals = entities.iter().filter(|entity| entity.class == "infodecal");
        for entity in self.files.at_most(MAX_DECALS, "decal", decals) {
            let name = entity.name_in("texture").unwrap_or_default().replace('\\', "/");
            let Some((material, size)) = self.decal_material(&name) else { continue };
            let origin = entity.origin().as_vec3();
            budget.steps(planes.len())?;
            for ((_, surface), &(normal, point)) in world.iter().zip(&planes) {
                if (origin - point).dot(normal).abs() <= REACH {
                    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(Vec2::from);
                    let corners = corners.map(|uv| ((uv - 0.5) * size, uv));
                    surfaces
                        .extend(lay(&Decal { material, origin, axes: upright(normal), corners }, surface)?);
                }
            }
        }
        Ok(surfaces)
    }
}

/// Right and down for someone who faces it, and the normal. On a floor, right is east.
fn upright(normal: Vec3) -> [Vec3; 3] {
    let right =
        if normal.z.abs() > 0.7 { Vec3::X.reject_from(normal) } else { Vec3::Z.cross(normal) }.normalize();
    [right, right.cross(normal), normal]
}

/// After its faces come its ranges of U and V, four corners, an origin and a normal.
fn overlay_decal(overlay: Record, material: usize, at: usize) -> Decal {
    let [left, right, top, bottom] = [0, 4, 8, 12].map(|field| overlay.f32(at + field) as f32);
    let points = [0, 1, 2, 3].map(|corner| overlay.vector(at + 16 + 12 * corner).as_vec3());
    let (origin, normal) = (overlay.vector(at + 64).as_vec3(), overlay.vector(at + 76).as_vec3());
    // The corners are flat, so their third numbers hold the first axis, and whether the second is reversed.
    let u = Vec3::new(points[0].z, points[1].z, points[2].z);
    let v = normal.cross(u) * if points[3].z == 1.0 { -1.0 } else { 1.0 };
    let uvs = [(left, top), (left, bottom), (right, bottom), (right, top)];
    Decal {
        material,
        origin,
        axes: [u, v, normal],
        corners: [0, 1, 2, 3].map(|it| (points[it].truncate(), uvs[it].into())),
    }
}
