//! Gathers a map's surfaces, lights them, and fits them into a budget.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec3, Vec3, Vec4};
use surfd_movement::Owner;

use super::atlas::Atlas;
use super::picture::{self, Encoded};
use super::{Blend, Look, Material, Surface, glb, light};
use crate::entities::entity::Entity;
use crate::error::{Result, bail};
use crate::notes::Notes;
use crate::{Format, Game, Map, Visible};

/// A pack may take this share of its map's size, within these bounds.
const SHARE_OF_MAP: u64 = 16;
const MIN_BUDGET: u64 = 3_900_000;
const MAX_BUDGET: u64 = 32_000_000;
/// Triangles are never left out, so a pack that is mostly those can pass its budget.
const MAX_BYTES: usize = 64_000_000;
/// The pictures always get this share of the budget.
const PICTURES_SHARE: usize = 4;

/// What the browser draws of a map.
#[doc(hidden)]
#[non_exhaustive]
pub struct Appearance {
    /// Binary glTF.
    pub glb: Vec<u8>,
    /// What was left out or replaced. A pack from the cache has none.
    pub warnings: Vec<String>,
}

impl Appearance {
    pub(crate) const MAX_BYTES: usize = MAX_BYTES;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Sky,
    Backdrop,
    /// Shown while this switch is on, where this moving brush is.
    World {
        switch: u16,
        brush: Option<u16>,
    },
}

pub struct Parts {
    look: Look,
    /// In a compiled map or a mesh, two faces back to back are a thin sheet.
    are_faces_of_brushes: bool,
    parts: BTreeMap<Part, Vec<Surface>>,
}

impl Look {
    /// In bytes.
    pub fn budget(&self) -> usize {
        (self.map_bytes / SHARE_OF_MAP).clamp(MIN_BUDGET, MAX_BUDGET) as usize
    }
}

impl Parts {
    pub fn new(look: Look, format: Format) -> Self {
        Self {
            look,
            are_faces_of_brushes: matches!(format, Format::BuiltIn | Format::Map(_) | Format::Vmf),
            parts: BTreeMap::new(),
        }
    }

    /// Of a built-in or baked map, which knows only its materials' names.
    pub fn of_map(map: &Map) -> Self {
        let (mut parts, mesh) = (Self::new(Look::default(), map.format), map.surface_mesh());
        let triangles = mesh.faces.iter().map(|face| face.vertices).collect();
        let bare = [Visible { material: String::new(), vertices: mesh.vertices.clone(), triangles }];
        let still = if map.visible.is_empty() { &bare } else { &map.visible[..] };
        let moving =
            map.visible_on_brushes.iter().zip(0..).map(|(visible, brush)| (&visible[..], Some(brush)));
        for (visible, brush) in moving.chain([(still, None)]) {
            for part in visible {
                for polygon in polygons(part) {
                    let surface = parts.plain(&part.material, &polygon);
                    parts.add(surface, Owner::WORLD, brush);
                }
            }
        }
        parts
    }

    fn plain(&mut self, material: &str, polygon: &[DVec3]) -> Surface {
        let mut surface = Surface::polygon(self.look.plain_material(material), polygon);
        self.look.project_pattern(&mut surface);
        surface
    }

    pub fn add_entity(&mut self, game: Game, mut entity: Entity, switch: Owner, brush: Option<u16>) {
        let plain = |parts: &mut Self, entity: &Entity| {
            entity.body.faces.iter().map(|(material, polygon)| parts.plain(material, polygon)).collect()
        };
        let surfaces: Vec<Surface> = entity.body.surfaces.take().unwrap_or_else(|| plain(self, &entity));
        let rendering = Rendering::of(game, &entity);
        for mut surface in surfaces {
            if let Some(rendering) = &rendering {
                let plain = self.look.materials[surface.material].clone();
                let name = format!(" {} {rendering:?}", surface.material);
                surface.material = self.look.material(&name, |_| rendering.apply(plain));
            }
            self.add(surface, switch, brush);
        }
    }

    fn add(&mut self, surface: Surface, Owner(switch): Owner, brush: Option<u16>) {
        self.add_to(
            if surface.is_backdrop { Part::Backdrop } else { Part::World { switch, brush } },
            surface,
        );
    }

    fn add_to(&mut self, part: Part, mut surface: Surface) {
        if self.look.materials[surface.material].is_unlit && surface.patch != Some(Look::LIT_BY_VERTEX) {
            surface.patch = Some(Look::FULL_BRIGHT);
        }
        if surface.is_sound() {
            self.parts.entry(part).or_default().push(surface);
        }
    }

    pub fn finish(mut self, notes: Notes) -> Result<Appearance> {
        if self.are_faces_of_brushes {
            self.parts.values_mut().for_each(remove_joints);
        }
        light::bake(&mut self.look, self.parts.values_mut());
        self.look.sky_surfaces().into_iter().for_each(|surface| self.add_to(Part::Sky, surface));
        let Self { mut look, parts, .. } = self;
        if let count @ 1.. = look.pictures.passed_over {
            notes.say(format!(
                "it has more pictures or texels than the limit, so patterns stand in for {count}"
            ));
        }
        let lay_out = |look: &Look, first: u32| {
            let mut divisors = (0..8).map(|halvings| first << halvings);
            let (atlas, divisor) = divisors.find_map(|it| Some((Atlas::new(&look.patches, it)?, it)))?;
            let encoded = picture::png(&atlas.picture.clone().into());
            Some((atlas, encoded, divisor))
        };
        let Some((mut atlas, mut light, mut divisor)) = lay_out(&look, 1) else {
            bail!("it has more faces than one lightmap can hold");
        };
        let mut textures = encode_textures(&look, &parts);
        let mut glb = glb::write(&look, &parts, &atlas, &light, &textures);
        let texture_bytes = |textures: &Textures| textures.values().map(|it| it.bytes.len()).sum::<usize>();
        let geometry = glb.len() - light.bytes.len() - texture_bytes(&textures);
        let room = look.budget().saturating_sub(geometry).max(look.budget() / PICTURES_SHARE);
        let mut is_lowered = false;
        while light.bytes.len() + texture_bytes(&textures) > room {
            let is_mostly_light = light.bytes.len() > texture_bytes(&textures);
            if let Some(coarser) =
                (is_mostly_light && divisor < 16).then(|| lay_out(&look, 2 * divisor)).flatten()
            {
                (atlas, light, divisor) = coarser;
            } else if look.pictures.lower_resolution() {
                textures = encode_textures(&look, &parts);
            } else {
                break;
            }
            is_lowered = true;
        }
        if is_lowered {
            let budget = look.budget() as f32 / 1e6;
            notes.say(format!("the resolution of its textures or light was lowered to fit {budget:.1} MB"));
            glb = glb::write(&look, &parts, &atlas, &light, &textures);
        }
        if glb.len() > MAX_BYTES {
            bail!("its triangles take more than the limit of {} MB", MAX_BYTES / 1_000_000);
        }
        Ok(Appearance { glb, warnings: notes.into_warnings() })
    }
}

/// By picture.
pub type Textures = BTreeMap<usize, Encoded>;

/// Those that are used.
fn encode_textures(look: &Look, parts: &BTreeMap<Part, Vec<Surface>>) -> Textures {
    let mut keeps_alpha = BTreeMap::<usize, bool>::new();
    for material in parts.values().flatten().map(|surface| &look.materials[surface.material]) {
        for picture in material.picture.into_iter().chain(material.second) {
            *keeps_alpha.entry(picture).or_default() |= material.blend != Blend::Opaque;
        }
    }
    keeps_alpha.into_iter().map(|(at, alpha)| (at, picture::encode(look.pictures.at(at), alpha))).collect()
}

/// Where two brushes of an editor's map meet squarely, the faces between them are never seen.
fn remove_joints(surfaces: &mut Vec<Surface>) {
    let outline = |surface: &Surface| {
        let mut corners = Vec::from_iter(
            surface.vertices.iter().map(|it| (it.position * 8.0).round().as_ivec3().to_array()),
        );
        corners.sort_unstable();
        corners
    };
    let mut normals = HashMap::<_, (Vec3, usize)>::new();
    for surface in surfaces.iter() {
        let (sum, count) = normals.entry((surface.material, outline(surface))).or_default();
        (*sum, *count) = (*sum + surface.normal(), *count + 1);
    }
    let is_joint = |&(sum, count): &(Vec3, usize)| count == 2 && sum.length() < 0.1;
    surfaces.retain(|it| !normals.get(&(it.material, outline(it))).is_some_and(is_joint));
}

/// Joins the fans that baking made.
fn polygons(part: &Visible) -> Vec<Vec<DVec3>> {
    let (mut polygons, point) =
        (Vec::<Vec<u32>>::new(), |index: u32| part.vertices[index as usize].as_dvec3());
    let normal = |[a, b, c]: [u32; 3]| (point(b) - point(a)).cross(point(c) - point(a)).normalize_or_zero();
    for &[first, middle, last] in &part.triangles {
        let goes_on = |fan: &&mut Vec<u32>| {
            let plane = normal([fan[0], fan[1], fan[2]]);
            (fan[0], fan[fan.len() - 1]) == (first, middle)
                && [[first, middle, last], [fan[fan.len() - 2], middle, last], [last, first, fan[1]]]
                    .iter()
                    .all(|&turn| normal(turn).dot(plane) > 0.999_99)
        };
        match polygons.last_mut().filter(goes_on) {
            Some(fan) => fan.push(last),
            None => polygons.push(vec![first, middle, last]),
        }
    }
    polygons.into_iter().map(|fan| fan.into_iter().map(point).collect()).collect()
}

/// What an entity's keys do to all of its materials.
#[derive(Debug)]
struct Rendering {
    tint: Vec4,
    is_additive: bool,
    is_unlit: bool,
    /// GoldSrc can paint it in the tint alone.
    is_bare: bool,
}

impl Rendering {
    fn of(game: Game, entity: &Entity) -> Option<Self> {
        let (mode, is_goldsrc) = (entity.number("rendermode").unwrap_or(0.0) as u8, game == Game::GoldSrc);
        let is_see_through = !matches!((mode, is_goldsrc), (0, _) | (4, true));
        let amount = entity.number("renderamt").filter(|_| is_see_through).unwrap_or(255.0) as f32;
        let is_bare = is_goldsrc && mode == 1;
        let colour = entity.vector("rendercolor").filter(|_| is_bare || !is_goldsrc);
        let tint = colour.map_or(Vec3::splat(255.0), DVec3::as_vec3).extend(amount) / 255.0;
        let (tint, is_unlit) = (tint.clamp(Vec4::ZERO, Vec4::ONE), is_goldsrc && is_see_through);
        (tint != Vec4::ONE || mode == 5 || is_unlit).then_some(Self {
            tint,
            is_additive: mode == 5,
            is_unlit,
            is_bare,
        })
    }

    fn apply(&self, mut material: Material) -> Material {
        if self.is_bare {
            material = Material::new(&material.name, None);
        }
        material.blend = match material.blend {
            Blend::Sky => Blend::Sky,
            _ if self.is_additive => Blend::Additive,
            Blend::Opaque | Blend::Masked if self.tint.w < 1.0 => Blend::Translucent,
            blend => blend,
        };
        Material {
            colour: material.colour * self.tint,
            is_unlit: material.is_unlit || self.is_unlit,
            ..material
        }
    }
}
