//! How a GoldSrc map looks.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3};

use super::Bsp;
use super::wad::{self, Wad};
use crate::appearance::{Blend, Look, Material, Surface, Vertex};
use crate::entities::entity::Entity;
use crate::error::Result;
use crate::import::binary::Record;
use crate::import::looks::{self, Files};
use crate::import::materials;
use crate::text;

const MAX_WADS: usize = 128;
const TEXELS_PER_LUXEL: f64 = 16.0;
const MAX_PATCH_SIDE: f64 = 257.0;
/// Sky, liquids and triggers.
const NOT_LIT: u32 = 1;
/// These come with Half-Life and Counter-Strike, and lie in the same folders as those that come with maps.
const STOCK_WADS: &str = "ajawad as_tundra cached chateau cs_747 cs_assault cs_bdog cs_cbble cs_dust cs_havana \
    cs_office cstraining cstrike de_airstrip de_aztec de_piranesi de_storm de_vertigo decals halflife itsitaly \
    liquids n0th1ng prodigy spraypaint torntextures tswad xeno";
const STOCK_SKIES: &str = "2desert alien1 alien2 alien3 backalley badlands black blue city city1 cliff cx de_storm \
    des desert doom1 drkg dusk forest green grnplsnt hav morning morningdew neb1 neb2b neb6 neb7 night office snow \
    snowlake_ space tornsky trainyard tsccity_ xen8 xen9 xen10";

struct Reader<'a, 'f> {
    bsp: &'a Bsp<'a>,
    lighting: &'a [u8],
    look: &'a mut Look,
    files: &'a mut Files<'f>,
    wads: Vec<Wad>,
    dark_styles: BTreeSet<u8>,
}

fn is_withheld(files: &Files, stock: &str, name: &str) -> bool {
    !files.allows_stock && stock.split(' ').any(|known| known == name)
}

/// Those that the map lists, and the one of its own name.
fn wads(files: &Files, entities: &[Entity], map_name: &str) -> Vec<Wad> {
    let listed = entities.iter().find_map(|entity| entity.name_in("wad")).unwrap_or_default();
    let stems =
        listed.split(';').filter_map(|path| path.rsplit(['/', '\\']).next()?.trim().strip_suffix(".wad"));
    let mut seen = BTreeSet::new();
    let stems =
        stems.chain([map_name]).filter(|stem| seen.insert(*stem) && !is_withheld(files, STOCK_WADS, stem));
    let open = |stem: &str| {
        let wad = Wad::open(files.others.path(&format!("{stem}.wad"))?);
        wad.inspect_err(|error| files.notes.say(format!("{stem}.wad is not used: {error}"))).ok()
    };
    files.at_most(MAX_WADS, "WAD", stems).into_iter().filter_map(open).collect()
}

pub fn read(
    bsp: &Bsp,
    lighting: &[u8],
    look: &mut Look,
    files: &mut Files,
    entities: &mut [Entity],
) -> Result<()> {
    let sky = looks::sky_name(entities).unwrap_or("desert".into());
    files.sky(look, &sky, |files, side| {
        let mut folders = ["gfx/env/", "env/", ""].into_iter();
        let found = folders.find_map(|folder| files.picture(&format!("{folder}{sky}{side}")));
        found.filter(|_| !is_withheld(files, STOCK_SKIES, &sky))
    });
    let wads = wads(files, entities, &crate::name_of_file(bsp.import.path));
    let mut reader = Reader { bsp, lighting, look, files, wads, dark_styles: looks::dark_styles(entities) };
    for entity in entities.iter_mut() {
        let Some(index) = entity.model_index() else { continue };
        let (model, mut surfaces) = (bsp.models.get(index)?, Vec::new());
        for face in bsp.faces.slice(model.i32(56), model.i32(60))?.iter() {
            surfaces.extend(reader.surface(face, entity.origin())?);
        }
        if index > 0 {
            // The game draws only the top of an entity's water.
            let is_liquid = |surface: &Surface| reader.look.materials[surface.material].name.starts_with('!');
            surfaces.retain(|surface| !is_liquid(surface) || surface.normal().z > 0.7);
        }
        entity.body.surfaces = Some(surfaces);
    }
    looks::forget_flat_light(look, entities);
    Ok(())
}

impl Reader<'_, '_> {
    fn surface(&mut self, face: Record, origin: DVec3) -> Result<Option<Surface>> {
        let (name, mapping) = (self.bsp.material(face.u16(10))?, self.bsp.mappings.get(face.u16(10))?);
        let polygon = self.bsp.edges.polygon(face.i32(4), face.u16(8))?;
        let (material, size) = match &*name {
            "sky" => (self.look.sky_material(), DVec2::ONE),
            name if materials::is_drawn(name) && polygon.len() >= 3 => {
                self.material(name, mapping.i32(32))?
            }
            _ => return Ok(None),
        };
        // The game rounds these to single precision before it counts luxels.
        let texel = |point: &DVec3| {
            DVec2::from([0, 16].map(|at| point.dot(mapping.vector(at)) + mapping.f32(at + 12)))
                .as_vec2()
                .as_dvec2()
        };
        let luxels = || polygon.iter().map(|point| texel(point) / TEXELS_PER_LUXEL);
        let first = luxels().fold(DVec2::MAX, DVec2::min).floor();
        let patch_size = luxels().fold(DVec2::MIN, DVec2::max).ceil() - first + 1.0;
        let vertex = |(point, luxel): (&DVec3, DVec2)| Vertex {
            uv: (texel(point) / size).as_vec2(),
            luxel: (luxel - first).as_vec2(),
            ..Vertex::at((point + origin).as_vec3())
        };
        let mut surface = Surface::fan(material, polygon.iter().zip(luxels()).map(vertex).collect());
        self.look.project_pattern(&mut surface);
        surface.patch = match mapping.bits(36) & NOT_LIT {
            0 => self.patch(face, patch_size)?,
            _ => Some(Look::FULL_BRIGHT),
        };
        Ok(Some(surface))
    }

    /// With its size in texels.
    fn material(&mut self, name: &str, texture: i64) -> Result<(usize, DVec2)> {
        let offset = Record::at(self.bsp.textures, 4 + 4 * texture, 4, "a texture's offset")?.i32(0);
        let header = Record::at(self.bsp.textures, offset, wad::HEADER_BYTES, "a texture").ok();
        let load = |_| {
            let found = match header.filter(|header| header.i32(24) != 0) {
                Some(_) => wad::texture(&self.bsp.textures[offset as usize..]),
                None => self.wads.iter().find_map(|wad| wad.texture(name))?,
            };
            let warn = |error: &_| {
                self.files.notes.say(format!("the texture {} is not used: {error}", text::excerpt(name)))
            };
            found.inspect_err(warn).ok()
        };
        let material = self.look.material(name, |look| match look.pictures.get(name, load) {
            Some(picture) => {
                let blend = if name.starts_with('{') { Blend::Masked } else { Blend::Opaque };
                Material { blend, is_two_sided: name.starts_with('!'), ..Material::new(name, Some(picture)) }
            }
            None => {
                self.files.count_missing();
                look.stand_in(name, None)
            }
        });
        let size = header.map_or(DVec2::ONE, |it| DVec2::new(it.i32(16) as f64, it.i32(20) as f64));
        Ok((material, size.max(DVec2::ONE)))
    }

    /// `None` if the map is unlit, or this face's light is damaged.
    fn patch(&mut self, face: Record, size: DVec2) -> Result<Option<usize>> {
        if self.lighting.is_empty()
            || !(1.0..=MAX_PATCH_SIDE).contains(&size.max_element())
            || !size.is_finite()
        {
            return Ok(None);
        }
        // The compiler stores nothing for a face that no light reaches.
        let Ok(offset) = usize::try_from(face.i32(16)) else {
            return self.look.add_patch([1, 1], |_| brightness(Vec3::ZERO)).map(Some);
        };
        let styles: Vec<u8> = face.array::<4>(12).into_iter().take_while(|&style| style != 255).collect();
        let count = size.element_product() as usize;
        let Some(luxels) = self.lighting.get(offset..offset + 3 * count * styles.len()) else {
            return Ok(None);
        };
        let layers = luxels.as_chunks::<3>().0.chunks(count).zip(&styles);
        let layers: Vec<_> = layers.filter(|(_, style)| !self.dark_styles.contains(style)).collect();
        let sum = |index: usize| {
            layers.iter().map(|(layer, _)| Vec3::from(layer[index].map(f32::from))).sum::<Vec3>()
        };
        self.look.add_patch(size.as_uvec2().into(), |index| brightness(sum(index) / 255.0)).map(Some)
    }
}

/// Near the game's default gamma and brightness, which never leave a face quite black.
fn brightness(light: Vec3) -> Vec3 {
    0.06 + 1.12 * light.min(Vec3::ONE).powf(0.78)
}
