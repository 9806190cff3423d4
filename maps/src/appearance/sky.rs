//! The sky as the six sides of a cube, and the sun.

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::patterns::{noise, random, smoothstep};
use super::{Look, Material, Surface, Vertex, picture, rgb};

/// How each side's file ends, and the ways ahead, right and up for someone who faces it.
pub const SIDES: [(&str, [Vec3; 3]); 6] = [
    ("rt", [Vec3::X, Vec3::NEG_Y, Vec3::Z]),
    ("lf", [Vec3::NEG_X, Vec3::Y, Vec3::Z]),
    ("bk", [Vec3::Y, Vec3::X, Vec3::Z]),
    ("ft", [Vec3::NEG_Y, Vec3::NEG_X, Vec3::Z]),
    ("up", [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X]),
    ("dn", [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X]),
];
/// In units. The browser centres the cube on the eyes; other viewers find it around the map.
const REACH: f32 = 65_536.0;
/// A fuzzer would spend its time painting.
const SIDE: u32 = if cfg!(fuzzing) { 4 } else { 256 };
/// By the words of a missing sky's name: its zenith, horizon and clouds.
const MOODS: [(&[&str], [u32; 3]); 4] = [
    (&["space", "star", "black", "neb", "galaxy"], [0x020208, 0x0a0c1c, 0x141028]),
    (&["night", "dark", "borealis", "moon"], [0x04060f, 0x18203c, 0x1c2238]),
    (
        &["dusk", "sunset", "dawn", "evening", "hell", "red", "day03", "day01_08"],
        [0x34407c, 0xeca070, 0xd8988c],
    ),
    (&["storm", "rain", "overcast", "snow", "fog", "office"], [0x707c8c, 0xb4bcc4, 0xc8ccd0]),
];
const DAY: [u32; 3] = [0x3470c8, 0xc0d8ec, 0xffffff];

#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub towards: Vec3,
    /// Linear, and 1 at its brightest.
    pub colour: Vec3,
}

impl Default for Sun {
    fn default() -> Self {
        Self { towards: Vec3::new(-0.34, 0.46, 0.82).normalize(), colour: Vec3::new(1.0, 0.9, 0.74) }
    }
}

/// For a map whose own sky is missing.
fn paint(name: &str, sun: Sun, [ahead, right, up]: [Vec3; 3]) -> RgbaImage {
    let mood = MOODS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word)));
    let [zenith, horizon, cloud] = mood.map_or(DAY, |(_, colours)| *colours).map(rgb);
    let has_stars = zenith.max_element() < 0.1;
    let side = if has_stars { 2 * SIDE } else { SIDE };
    RgbaImage::from_fn(side, side, |x, y| {
        let [across, down] = [x, y].map(|at| 2.0 * at as f32 / (side - 1) as f32 - 1.0);
        let way = (ahead + right * across - up * down).normalize();
        let mut colour = horizon.lerp(zenith, 1.0 - (1.0 - way.z.abs()).powi(3));
        if way.z > 0.0 {
            let cover = noise(way.truncate() / (way.z + 0.25) / 8.0, IVec2::splat(12), 5);
            colour = colour.lerp(cloud, 0.85 * smoothstep(0.0, 0.55, cover) * smoothstep(0.0, 0.2, way.z));
        }
        if has_stars {
            colour += random((way * 4096.0).as_ivec3().truncate(), way.z.to_bits()).abs().powi(900) * 0.9;
        }
        colour += cloud * cloud * sun.colour * 0.6 * way.dot(sun.towards).max(0.0).powi(120);
        Rgba((colour * 255.0).as_u8vec3().extend(255).to_array())
    })
}

impl Look {
    pub(super) fn sky_surfaces(&mut self) -> Vec<Surface> {
        let painted = || SIDES.map(|(_, ways)| paint(&self.sky_name, self.sun, ways));
        let sides = self.sky.take().unwrap_or_else(painted).into_iter().zip(SIDES);
        let surface = |(side, (ending, [ahead, right, up])): (RgbaImage, (&str, [Vec3; 3]))| {
            let name = format!(" sky {ending}");
            // A side of one colour may be a single texel.
            let side = picture::shrunk(side, 512);
            let inset = (0.5 / Vec2::new(side.width() as f32, side.height() as f32)).max(Vec2::splat(0.002));
            let material = self.material(&name, |look| Material {
                is_unlit: true,
                ..Material::new(name.trim(), look.pictures.own(&name, || side))
            });
            let corner = |(across, down): (f32, f32)| Vertex {
                // Short of the rim, past which the picture would repeat.
                uv: 0.5 + Vec2::new(across, down) * (0.5 - inset),
                ..Vertex::at((ahead + right * across - up * down) * REACH)
            };
            Surface::fan(material, [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(corner).into())
        };
        sides.map(surface).collect()
    }
}
