//! Materials that have only a name: those of the built-in maps, and stand-ins for textures that are missing.

use glam::{Vec2, Vec3};

use super::patterns::{self, Pattern};
use super::{Blend, Look, Material, Surface, Vertex, rgb};
use crate::Mesh;

/// The built-in maps' materials, less `surfd/`.
const OWN: [(&str, Pattern, u32); 16] = [
    ("ramp", Pattern::Hexagons, 0x1ba8c4),
    ("ramp_curved", Pattern::Hexagons, 0x1b98cc),
    ("ramp_lips", Pattern::Hexagons, 0xd88a3c),
    ("ramp_slivers", Pattern::Hexagons, 0x9070d8),
    ("ramp_loose", Pattern::Hexagons, 0x58b868),
    ("wall", Pattern::Panels, 0xccc2b0),
    ("floor", Pattern::Panels, 0x2c4878),
    ("block", Pattern::Tiles, 0xbcb8b0),
    ("start", Pattern::Tiles, 0x6cb890),
    ("stage", Pattern::Tiles, 0x7ca0cc),
    ("end", Pattern::Tiles, 0xcc7484),
    ("ledge", Pattern::Bricks, 0xc47048),
    ("hop", Pattern::Planks, 0xcca448),
    ("pit", Pattern::Ground, 0x84303c),
    ("frame", Pattern::Plates, 0xcc7c28),
    ("ladder", Pattern::Rungs, 0xcc9420),
];
/// What the words of a name suggest. The first that fits counts.
const KINDS: [(&[&str], Pattern, u32); 14] = [
    (&["ladder"], Pattern::Rungs, 0x8c7c60),
    (&["grate", "fence", "chainlink", "rail"], Pattern::Grating, 0x707478),
    (&["lava"], Pattern::Rock, 0xcc5018),
    (&["grass", "grss", "leaf", "moss", "tree", "foliage", "vine"], Pattern::Ground, 0x587c38),
    (&["sand", "dust", "desert"], Pattern::Ground, 0xbca474),
    (&["snow", "ice"], Pattern::Ground, 0xc0ccd4),
    (&["dirt", "mud", "gravel", "ground", "grnd"], Pattern::Ground, 0x7c644c),
    (&["brick", "brck", "roof"], Pattern::Bricks, 0x985c48),
    (&["wood", "crate", "plank", "box", "door", "wd"], Pattern::Planks, 0x8c6840),
    (&["block", "castle"], Pattern::Bricks, 0x8c8478),
    (&["rock", "cliff", "stone", "canyon", "nature"], Pattern::Rock, 0x847c70),
    (&["metal", "steel", "iron", "mtl", "trim", "support"], Pattern::Plates, 0x787c84),
    (&["tile", "floor", "flr", "marble"], Pattern::Tiles, 0x9c9890),
    (&["ramp", "surf"], Pattern::Hexagons, 0x4894b4),
];
const COLOURS: [(&str, u32); 12] = [
    ("black", 0x1c1c20),
    ("white", 0xcccccc),
    ("yellow", 0xccb438),
    ("orange", 0xcc7830),
    ("purple", 0x7c48a8),
    ("green", 0x489848),
    ("brown", 0x74543c),
    ("blue", 0x4068b8),
    ("pink", 0xcc78a0),
    ("gold", 0xc8a038),
    ("red", 0xb03c34),
    ("dark", 0x484848),
];
/// For every other name, so that neighbouring materials differ.
const ANY: [u32; 5] = [0x9c9890, 0x8c9094, 0xa49c8c, 0x848480, 0x94989c];
const DARKEST: f32 = 0.3;
/// The walls of a built-in course darken to this towards its pit.
const DEPTHS: u32 = 0x3060a8;
const WATER: u32 = 0x2c6c8c;

fn suggested(name: &str) -> (Pattern, Vec3) {
    let own = OWN.iter().find(|(own, ..)| name.strip_prefix("surfd/") == Some(own));
    if let Some(&(_, pattern, colour)) = own {
        return (pattern, rgb(colour));
    }
    let base = name.rsplit('/').next().unwrap_or(name);
    let kind_of = |text: &str| KINDS.iter().find(|(words, ..)| words.iter().any(|word| text.contains(word)));
    let kind = kind_of(base).or_else(|| kind_of(name));
    let named = COLOURS.iter().find(|(word, _)| base.contains(word)).map(|&(_, colour)| colour);
    let hash = name.bytes().fold(0, |hash: usize, byte| (hash * 31 + usize::from(byte)) % 65521);
    let colour = rgb(named.or(kind.map(|kind| kind.2)).unwrap_or(ANY[hash % ANY.len()]));
    let pattern =
        if is_water(name) { Pattern::Ripples } else { kind.map_or(Pattern::Concrete, |kind| kind.1) };
    (pattern, colour * (0.92 + 0.02 * (hash % 8) as f32))
}

fn is_water(name: &str) -> bool {
    let base = name.rsplit('/').next().unwrap_or(name);
    base.starts_with(['!', '*']) || base.contains("water") || base.contains("slime") || name == "surfd/portal"
}

impl Look {
    /// What stands in for a texture, in its `mean` colour if that is known.
    pub fn stand_in(&mut self, name: &str, mean: Option<Vec3>) -> Material {
        let (pattern, colour) = suggested(name);
        let (blend, colour, opacity) = match pattern {
            _ if name == "surfd/portal" => (Blend::Water, rgb(0xb060f0), 0.6),
            Pattern::Ripples if name.contains("lava") => (Blend::Opaque, colour, 1.0),
            Pattern::Ripples => (Blend::Water, rgb(WATER), 0.75),
            Pattern::Grating | Pattern::Rungs if !name.contains("wall") => (Blend::Masked, colour, 1.0),
            // GoldSrc marks a texture that has holes.
            _ if name.starts_with('{') => (Blend::Translucent, colour, 0.4),
            _ if name.contains("glass") => (Blend::Translucent, rgb(0xa0c0d0), 0.3),
            _ => (Blend::Opaque, colour, 1.0),
        };
        // A dark texture has highlights that show its shape, and a dark pattern has not.
        let colour = mean.map_or(colour, |mean| mean + (DARKEST - mean.max_element()).max(0.0) * 0.7);
        let colour = (colour / patterns::MEAN).clamp(Vec3::ZERO, Vec3::ONE);
        let [picture, second] =
            [pattern, Pattern::Mottling].map(|it| self.pictures.own(&format!(" {it:?}"), || it.draw()));
        Material {
            colour: colour.extend(opacity),
            blend,
            second,
            is_pattern: true,
            is_unlit: blend == Blend::Water,
            ..Material::new(name, picture)
        }
    }

    pub fn plain_material(&mut self, name: &str) -> usize {
        match name {
            "surfd/sky" => self.sky_material(),
            _ => self.material(name, |look| look.stand_in(name, None)),
        }
    }

    /// Of a piece of a mesh file, which may have a surface with its `own` material.
    pub fn mesh_surfaces(&mut self, material: &str, mesh: &Mesh, own: Option<Surface>) -> Vec<Surface> {
        let whole = own.unwrap_or_else(|| {
            let vertices = mesh.vertices.iter().map(|vertex| Vertex::at(vertex.as_vec3())).collect();
            Surface::new(self.plain_material(material), vertices, mesh.triangles.clone())
        });
        if !whole.is_sound() || !self.materials[whole.material].is_pattern {
            return vec![whole];
        }
        let mut faces =
            Vec::from_iter(whole.corners().map(|corners| Surface::fan(whole.material, corners.into())));
        faces.iter_mut().for_each(|face| self.project_pattern(face));
        faces
    }

    /// A pattern keeps its own scale, and runs on from one face to the next.
    pub fn project_pattern(&self, surface: &mut Surface) {
        let material = &self.materials[surface.material];
        if !material.is_pattern || !surface.is_sound() {
            return;
        }
        let (normal, units) = (surface.normal().abs(), suggested(&material.name).0.units());
        let heights = || surface.vertices.iter().map(|vertex| vertex.position.z);
        let (top, bottom) = (heights().fold(f32::MIN, f32::max), heights().fold(f32::MAX, f32::min));
        for vertex in &mut surface.vertices {
            if material.name == "surfd/wall" && top - bottom > 1024.0 && vertex.position.z < top {
                vertex.colour = rgb(DEPTHS).extend(1.0);
            }
            let Vec3 { x, y, z } = vertex.position;
            // Ramps are seen from above, so that a curved one has no seams.
            let [u, v] = match normal.z > 0.35 {
                true => [x, y],
                false => [if normal.x > normal.y + 0.01 { y } else { x }, -z],
            };
            vertex.uv = Vec2::new(u, v) / units;
        }
    }
}
