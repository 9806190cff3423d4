//! Valve's material files.

use std::collections::BTreeMap;

use glam::{Affine2, DVec3, Vec2, Vec3};
use image::RgbaImage;

use super::vtf;
use crate::appearance::{Blend, Look, Material, to_gamma};
use crate::error::{Result, fault};
use crate::import::binary::Record;
use crate::import::looks::{self, Files};
use crate::text;

/// Of patches to patches.
const MAX_INCLUDES: usize = 8;
const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Vmt {
    shader: String,
    keys: BTreeMap<String, String>,
}

/// What a map keeps of a face's material, even if its files are missing.
#[derive(Clone, Copy)]
pub struct Compiled {
    /// The linear mean of its texture.
    pub reflectivity: Vec3,
    pub is_translucent: bool,
    pub is_water: bool,
}

impl Compiled {
    /// The name only suggests a pattern. What can be seen through is known.
    fn stand_in(self, name: &str, look: &mut Look) -> Material {
        if self.is_water {
            return look.stand_in("water", None);
        }
        let plain = look.stand_in(name, self.reflectivity.is_finite().then(|| to_gamma(self.reflectivity)));
        let (blend, opacity) = match (plain.blend, self.is_translucent) {
            (Blend::Opaque, true) => (Blend::Translucent, 0.4),
            (Blend::Translucent | Blend::Water, false) => (Blend::Opaque, 1.0),
            _ => return plain,
        };
        Material { blend, colour: plain.colour.with_w(opacity), is_unlit: false, ..plain }
    }
}

/// Line by line, as the games forgive stray quotes and braces. Blocks for proxies and old hardware are passed over.
fn parse(bytes: &[u8]) -> Result<Vmt> {
    let text = text::decode(&bytes[..bytes.len().min(MAX_BYTES)]).to_lowercase().replace('\\', "/");
    let (mut vmt, mut blocks, mut key) = (Vmt::default(), Vec::<String>::new(), None::<String>);
    for line in text.lines().map(|line| line.split("//").next().unwrap_or_default()) {
        let spaced = line.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
            1 => vec![part.trim().to_owned()],
            _ => part.replace('{', " { ").replace('}', " } ").split_whitespace().map(String::from).collect(),
        });
        let mut has_key = false;
        for word in spaced {
            match (word.as_str(), key.take()) {
                ("{", name) => blocks.push(name.unwrap_or_default()),
                ("}", _) => drop(blocks.pop()),
                (_, Some(name)) if has_key => {
                    if blocks.iter().skip(1).all(|block| block == "replace" || block == "insert") {
                        vmt.keys.insert(name, word);
                    }
                }
                _ => (key, has_key) = (Some(word), true),
            }
            if vmt.shader.is_empty() {
                vmt.shader = blocks.first().cloned().unwrap_or_default();
            }
        }
    }
    Some(vmt).filter(|vmt| !vmt.shader.is_empty()).ok_or_else(|| fault!("it names no shader"))
}

impl Vmt {
    pub fn read(files: &mut Files, name: &str) -> Option<Self> {
        let mut vmt = files.parse(&format!("materials/{}.vmt", name.trim_start_matches('/')), parse)?;
        for _ in 0..MAX_INCLUDES {
            let Some(path) = vmt.keys.remove("include") else { break };
            let Some(mut base) = files.parse(&path, parse) else { break };
            base.keys.append(&mut vmt.keys);
            vmt = base;
        }
        Some(vmt)
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        text::number(self.keys.get(key)?).map(|number| number as f32)
    }

    fn is_set(&self, key: &str) -> bool {
        self.number(key).is_some_and(|number| number != 0.0)
    }

    /// Braces hold numbers up to 255, and brackets up to 1.
    fn colour(&self, key: &str) -> Option<Vec3> {
        let value = self.keys.get(key)?;
        if value.starts_with('{') { looks::colour(value) } else { text::vector(value).map(DVec3::as_vec3) }
    }

    /// Written `center X Y scale X Y rotate DEGREES translate X Y`.
    pub fn transform(&self) -> Affine2 {
        let value = self.keys.get("$basetexturetransform").map_or("", String::as_str);
        let numbers = Vec::from_iter(value.split_whitespace().filter_map(text::number).map(|it| it as f32));
        let [centre_x, centre_y, scale_x, scale_y, degrees, x, y] = numbers[..] else {
            return Affine2::IDENTITY;
        };
        let (centre, scale) = (Vec2::new(centre_x, centre_y), Vec2::new(scale_x, scale_y));
        Affine2::from_scale_angle_translation(scale, degrees.to_radians(), centre + Vec2::new(x, y))
            * Affine2::from_translation(-centre)
    }

    fn path(&self, key: &str) -> Option<String> {
        Some(format!(
            "materials/{}.vtf",
            self.keys.get(key)?.trim_start_matches('/').trim_end_matches(".vtf")
        ))
    }

    fn picture(&self, key: &str, look: &mut Look, files: &mut Files) -> Option<usize> {
        let path = self.path(key)?;
        look.pictures.get(&path, |max_side| files.parse(&path, |bytes| vtf::decode(bytes, max_side)))
    }

    /// Of its texture as stored, in texels.
    pub fn size(&self, files: &mut Files) -> Option<Vec2> {
        files.parse(&self.path("$basetexture")?, |file| {
            let header = Record::at(file, 0, 20, "its header")?;
            Ok(Vec2::new(header.u16(16) as f32, header.u16(18) as f32))
        })
    }

    /// It multiplies what lies under it.
    pub fn is_modulating(&self) -> bool {
        self.shader.contains("modulate")
    }

    /// A side of a sky may be stored as its upper half, whose last row then goes on down.
    pub fn sky_side(&self, files: &mut Files) -> Option<RgbaImage> {
        let side = files.parse(&self.path("$basetexture")?, |bytes| vtf::decode(bytes, 512))?;
        let height = (side.height() as f32 * self.transform().matrix2.y_axis.y.clamp(1.0, 2.0)) as u32;
        Some(RgbaImage::from_fn(side.width(), height.max(1), |x, y| {
            *side.get_pixel(x, y.min(side.height() - 1))
        }))
    }

    pub fn material(
        &self,
        name: &str,
        compiled: Option<Compiled>,
        look: &mut Look,
        files: &mut Files,
    ) -> Material {
        if self.shader.ends_with("water") || self.is_set("%compilewater") {
            let colour = self.colour("$fogcolor").map(|colour| colour.lerp(Vec3::new(0.3, 0.45, 0.55), 0.4));
            return look.stand_in("water", colour);
        } else if self.shader.ends_with("refract") {
            return look.stand_in("glass", None);
        }
        let Some(picture) = self.picture("$basetexture", look, files) else {
            files.count_missing();
            return match compiled {
                Some(compiled) => compiled.stand_in(name, look),
                None => look.stand_in(name, None),
            };
        };
        let tint = self.colour("$color").or(self.colour("$color2")).unwrap_or(Vec3::ONE);
        let opacity = self.number("$alpha").unwrap_or(1.0);
        let blend = match () {
            () if self.is_set("$additive") => Blend::Additive,
            () if self.is_set("$alphatest") => Blend::Masked,
            () if self.is_set("$translucent") || opacity < 1.0 => Blend::Translucent,
            () => Blend::Opaque,
        };
        Material {
            second: (blend == Blend::Opaque).then(|| self.picture("$basetexture2", look, files)).flatten(),
            colour: tint.extend(opacity).clamp(glam::Vec4::ZERO, glam::Vec4::ONE),
            blend,
            is_two_sided: self.is_set("$nocull"),
            is_unlit: self.shader.contains("unlit"),
            ..Material::new(name, Some(picture))
        }
    }
}
