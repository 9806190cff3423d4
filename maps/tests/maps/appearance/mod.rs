//! Appearance packs, judged by the colour that each shows at a point.

mod goldsrc;
mod others;
mod source;

use std::io::Cursor;

use glam::{Vec2, Vec3, Vec4};
use image::{Rgb, RgbImage};
use serde_json::Value;
use surfd_maps::{Appearance, HostFiles};

use crate::support::save;

pub const RED: [u8; 3] = [200, 0, 0];
pub const GREEN: [u8; 3] = [0, 200, 0];
pub const BLUE: [u8; 3] = [0, 0, 200];
pub const GREY: [u8; 3] = [200; 3];

/// Red, then green to its right, over blue and grey.
pub fn quarter(x: u32, y: u32, side: u32) -> usize {
    (2 * x / side + 2 * (2 * y / side)) as usize
}

pub fn quartered(format: image::ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(8, 8, |x, y| Rgb([RED, GREEN, BLUE, GREY][quarter(x, y, 8)]))
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

pub struct Pack {
    pub json: Value,
    data: Vec<u8>,
    pub warnings: Vec<String>,
}

/// What one triangle shows at a point.
#[derive(Debug)]
pub struct Seen {
    /// Its texture, times its material's and its vertices' colours.
    pub colour: Vec4,
    pub light: Vec3,
    pub material: Value,
    pub part: Value,
}

impl Seen {
    #[track_caller]
    pub fn assert_colour(&self, expected: [u8; 3]) {
        let expected = Vec3::from(expected.map(f32::from)) / 255.0;
        assert!(self.colour.truncate().abs_diff_eq(expected, 0.09), "{} is not {expected}", self.colour);
    }
}

/// Saves the files in one folder, and builds the pack of the first.
pub fn pack(files: &[(&str, &[u8])]) -> Pack {
    Pack::new(HostFiles::default().appearance(save(files).path().join(files[0].0)).unwrap())
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Pack {
    pub fn new(Appearance { glb, warnings, .. }: Appearance) -> Self {
        let valid = gltf::Gltf::from_slice(&glb).unwrap();
        Self {
            json: serde_json::from_slice(&gltf::Glb::from_slice(&glb).unwrap().json).unwrap(),
            data: valid.blob.unwrap(),
            warnings,
        }
    }

    #[track_caller]
    pub fn assert_warns(&self, words: &str) {
        assert!(self.warnings.iter().any(|warning| warning.contains(words)), "{:?}", self.warnings);
    }

    fn view(&self, owner: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][index(&owner["bufferView"])];
        &self.data[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    fn numbers(&self, accessor: &Value) -> Vec<f32> {
        let accessor = &self.json["accessors"][index(accessor)];
        let (bytes, scale) =
            (self.view(accessor), if accessor["normalized"] == true { 65535.0 } else { 1.0 });
        match index(&accessor["componentType"]) {
            5126 => bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
            5123 => bytes.as_chunks().0.iter().map(|&it| f32::from(u16::from_le_bytes(it)) / scale).collect(),
            _ => bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as f32).collect(),
        }
    }

    pub fn picture(&self, texture: &Value) -> image::RgbaImage {
        image::load_from_memory(self.view(&self.json["images"][index(texture)])).unwrap().into_rgba8()
    }

    fn texel(&self, texture: &Value, uv: Vec2) -> Vec4 {
        let (picture, uv) = (self.picture(texture), uv - uv.floor());
        let texel = picture
            .get_pixel((uv.x * picture.width() as f32) as u32, (uv.y * picture.height() as f32) as u32);
        Vec4::from(texel.0.map(f32::from)) / 255.0
    }

    /// Of each triangle that holds the point and faces this way.
    pub fn all_at(&self, point: [f32; 3], facing: Vec3) -> Vec<Seen> {
        let (point, mut seen) = (Vec3::from(point), Vec::new());
        for node in self.json["nodes"].as_array().unwrap() {
            for primitive in self.json["meshes"][index(&node["mesh"])]["primitives"].as_array().unwrap() {
                let (attributes, material) =
                    (&primitive["attributes"], &self.json["materials"][index(&primitive["material"])]);
                let places = self.numbers(&attributes["POSITION"]);
                for corners in self.numbers(&primitive["indices"]).as_chunks::<3>().0 {
                    let [a, b, c] = corners
                        .map(|it| 3 * it as usize)
                        .map(|at| Vec3::new(places[at], -places[at + 2], places[at + 1]));
                    let normal = (b - a).cross(c - a);
                    let shares = [(b, c), (c, a), (a, b)]
                        .map(|(p, q)| (p - point).cross(q - point).dot(normal) / normal.length_squared());
                    if !(normal.dot(facing) > 0.0
                        && shares.iter().all(|&it| it >= 0.0)
                        && (point - a).dot(normal.normalize()).abs() < 0.5)
                    {
                        continue;
                    }
                    let blend = |name: &str, size: usize| {
                        let all = attributes.get(name).map(|it| self.numbers(it));
                        let number = |at| {
                            all.as_ref().map_or(1.0, |all| {
                                corners
                                    .iter()
                                    .zip(shares)
                                    .map(|(&corner, share)| share * all[size * corner as usize + at % size])
                                    .sum()
                            })
                        };
                        Vec4::from([0, 1, 2, 3].map(number))
                    };
                    let [uv, light_uv] =
                        ["TEXCOORD_0", "TEXCOORD_1"].map(|name| blend(name, 2).truncate().truncate());
                    let (colours, second, own) = (
                        &material["pbrMetallicRoughness"],
                        &material["extras"]["second"],
                        blend("COLOR_0", 4),
                    );
                    let mut texel =
                        colours.get("baseColorTexture").map_or(Vec4::ONE, |it| self.texel(&it["index"], uv));
                    if !second.is_null() && material["extras"]["pattern"] == false {
                        texel = texel.lerp(self.texel(second, uv), own.w);
                    }
                    let tint =
                        own * serde_json::from_value::<Vec4>(colours["baseColorFactor"].clone()).unwrap();
                    seen.push(Seen {
                        colour: texel * tint.truncate().powf(1.0 / 2.2).extend(tint.w),
                        light: 2.0 * self.texel(&0.into(), light_uv).truncate(),
                        material: material.clone(),
                        part: node["extras"].clone(),
                    });
                }
            }
        }
        seen
    }

    /// Of a floor.
    #[track_caller]
    pub fn at(&self, point: [f32; 3]) -> Seen {
        self.all_at(point, Vec3::Z).pop().expect("nothing is drawn there")
    }

    /// Its texture's top left is at the origin, and it runs 128 units east and south.
    #[track_caller]
    pub fn assert_quartered(&self, z: f32) {
        for ([x, y], colour) in
            [([30., -33.], RED), ([97., -33.], GREEN), ([30., -97.], BLUE), ([95., -97.], GREY)]
        {
            self.at([x, y, z]).assert_colour(colour);
        }
    }

    /// Seen from inside, the side to the east is upright and not mirrored.
    #[track_caller]
    pub fn assert_sky_quartered(&self) {
        for ([y, z], colour) in [([3e4, 2e4], RED), ([-3e4, 2e4], GREEN), ([3e4, -2e4], BLUE)] {
            self.all_at([65_536.0, y, z], Vec3::NEG_X)[0].assert_colour(colour);
        }
    }
}

/// Writes the seeds of the fuzz targets, on request.
pub fn keep_as_seed(target: &str, files: &[(&str, &[u8])]) {
    if std::env::var_os("UPDATE_SEEDS").is_some() {
        let folder = format!("{}/../tests/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
        std::fs::create_dir_all(&folder).unwrap();
        let parts = Vec::from_iter(files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        std::fs::write(format!("{folder}/1"), parts.join(&b"\xf7\xf7|"[..])).unwrap();
    }
}
