//! How a map looks: textures, light and sky, packed as glTF apart from the baked map, which is its physics.
//!
//! Colours are in gamma space throughout, as the games multiply them. A surface shows its texture, times its
//! material's and its vertices' colours, times twice its light.

mod atlas;
pub mod decal;
mod glb;
mod light;
mod pack;
mod patterns;
pub mod picture;
mod plain;
pub mod sky;

use std::collections::HashMap;

use glam::{DVec3, Vec2, Vec3, Vec4};
use image::{Rgb, RgbImage, RgbaImage};

pub use self::pack::{Appearance, Parts};
use self::picture::Pictures;
use self::sky::Sun;
use crate::error::{Result, ensure};

/// Of all patches of light together.
const MAX_LUXELS: usize = 48 << 20;
const GAMMA: f32 = 2.2;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub uv: Vec2,
    /// In its patch of light, from the middle of the first luxel.
    pub luxel: Vec2,
    /// Its alpha is the share of the material's second texture, if there is one.
    pub colour: Vec4,
}

impl Vertex {
    pub fn at(position: Vec3) -> Self {
        Self { position, uv: Vec2::ZERO, luxel: Vec2::ZERO, colour: Vec4::ONE }
    }

    pub fn lerp(self, to: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(to.position, share),
            uv: self.uv.lerp(to.uv, share),
            luxel: self.luxel.lerp(to.luxel, share),
            colour: self.colour.lerp(to.colour, share),
        }
    }
}

/// Triangles with one material and one patch of light.
#[derive(Clone, Debug)]
pub struct Surface {
    pub material: usize,
    /// `None` until light has been baked for it.
    pub patch: Option<usize>,
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Part of a 3D skybox, which is drawn behind everything.
    pub is_backdrop: bool,
}

impl Surface {
    pub fn new(material: usize, vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Self {
        Self { material, patch: None, vertices, triangles, is_backdrop: false }
    }

    /// A convex polygon.
    pub fn fan(material: usize, vertices: Vec<Vertex>) -> Self {
        let triangles = (2..vertices.len() as u32).map(|last| [0, last - 1, last]).collect();
        Self::new(material, vertices, triangles)
    }

    pub fn polygon(material: usize, corners: &[DVec3]) -> Self {
        Self::fan(material, corners.iter().map(|corner| Vertex::at(corner.as_vec3())).collect())
    }

    pub fn is_sound(&self) -> bool {
        let holds = |it: &Vertex| it.position.abs().cmplt(Vec3::splat(1e7)).all() && it.uv.is_finite();
        !self.triangles.is_empty()
            && self.vertices.iter().all(holds)
            && self.triangles.as_flattened().iter().all(|&index| (index as usize) < self.vertices.len())
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vertex; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }

    pub fn normal(&self) -> Vec3 {
        self.corners().map(doubled_area).sum::<Vec3>().normalize_or(Vec3::Z)
    }

    pub fn centre(&self) -> Vec3 {
        self.vertices.iter().map(|vertex| vertex.position).sum::<Vec3>() / self.vertices.len() as f32
    }
}

/// Along the triangle's normal.
pub fn doubled_area([a, b, c]: [Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Opaque,
    /// Each texel is there or not.
    Masked,
    Translucent,
    Additive,
    /// Translucent, and rippling.
    Water,
    /// Shows the sky, and hides what lies behind.
    Sky,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    pub picture: Option<usize>,
    /// Shows by the alpha of each vertex. A pattern's is laid over it, far larger.
    pub second: Option<usize>,
    pub colour: Vec4,
    pub blend: Blend,
    pub is_two_sided: bool,
    pub is_unlit: bool,
    /// Its picture stands in for one that is missing.
    pub is_pattern: bool,
}

impl Material {
    pub fn is_blended(&self) -> bool {
        self.second.is_some() && !self.is_pattern
    }

    pub fn new(name: &str, picture: Option<usize>) -> Self {
        Self {
            name: crate::error::printable(name),
            picture,
            second: None,
            colour: Vec4::ONE,
            blend: Blend::Opaque,
            is_two_sided: false,
            is_unlit: false,
            is_pattern: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub colour: Vec3,
    /// In units from the eyes.
    pub start: f32,
    pub end: f32,
    pub max_density: f32,
}

/// What a map's surfaces share.
pub struct Look {
    pub pictures: Pictures,
    pub materials: Vec<Material>,
    by_name: HashMap<String, usize>,
    pub patches: Vec<RgbImage>,
    luxels: usize,
    /// In the order of [`sky::SIDES`].
    pub sky: Option<[RgbaImage; 6]>,
    pub sky_name: String,
    pub sun: Sun,
    pub fog: Option<Fog>,
    pub backdrop_fog: Option<Fog>,
    /// Of the map's file, unpacked.
    pub map_bytes: u64,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            pictures: Pictures::default(),
            materials: Vec::new(),
            by_name: HashMap::new(),
            patches: [128, 255].map(|level| RgbImage::from_pixel(1, 1, Rgb([level; 3]))).into(),
            luxels: 0,
            sky: None,
            sky_name: String::new(),
            sun: Sun::default(),
            fog: None,
            backdrop_fog: None,
            map_bytes: 0,
        }
    }
}

impl Look {
    /// The patch that leaves a texture as it is.
    pub const FULL_BRIGHT: usize = 0;
    /// The patch for vertices whose colours are their light.
    pub const LIT_BY_VERTEX: usize = 1;

    /// The material of this name, which is made when it is first asked for.
    pub fn material(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Material) -> usize {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let material = make(self);
        self.materials.push(material);
        self.by_name.insert(name.into(), self.materials.len() - 1);
        self.materials.len() - 1
    }

    pub fn sky_material(&mut self) -> usize {
        let material = Material { blend: Blend::Sky, is_unlit: true, ..Material::new("sky", None) };
        self.material(" sky", |_| material)
    }

    /// `light` gives each luxel by its place in the rows, where 1 leaves a texture as it is.
    pub fn add_patch(&mut self, [width, height]: [u32; 2], light: impl Fn(usize) -> Vec3) -> Result<usize> {
        self.luxels += width as usize * height as usize;
        ensure!(
            self.luxels <= MAX_LUXELS,
            "more light than the limit of {} million luxels",
            MAX_LUXELS >> 20
        );
        self.patches.push(RgbImage::from_fn(width, height, |x, y| {
            let half = light((y * width + x) as usize) / 2.0;
            // Too bright a light keeps its hue.
            Rgb((half / half.max_element().max(1.0) * 255.0 + 0.5).as_u8vec3().to_array())
        }));
        Ok(self.patches.len() - 1)
    }

    /// As [`Look::add_patch`] was given it.
    pub fn mean_light(&self, patch: usize) -> Vec3 {
        let patch = &self.patches[patch];
        let sum: Vec3 = patch.pixels().map(|luxel| Vec3::from(luxel.0.map(f32::from))).sum();
        sum / (127.5 * (patch.width() * patch.height()) as f32)
    }
}

pub fn to_gamma(linear: Vec3) -> Vec3 {
    linear.max(Vec3::ZERO).powf(1.0 / GAMMA)
}

pub fn to_linear(colour: Vec3) -> Vec3 {
    colour.max(Vec3::ZERO).powf(GAMMA)
}

/// From 0xRRGGBB.
fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}
