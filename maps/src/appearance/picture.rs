//! Textures, held within a limit by lowering the resolution of the largest.

use std::collections::HashMap;
use std::io::Cursor;

use glam::Vec3;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageFormat, ImageReader, Limits, RgbaImage, imageops};

use crate::error::{Context, MapError, Result};

/// Of a picture in a file.
pub const MAX_FILE_SIDE: u32 = 8192;
const MAX_SIDE: u32 = 1024;
const MIN_SIDE: u32 = 16;
/// Each picture counts as the square that a browser holds it in. They take 128 MB of video memory.
const MAX_TEXELS: u64 = 32 << 20;
/// Of those that are read from files. Many names may lead to the same bytes, so a map's size bounds neither.
const MAX_PICTURES: usize = 4096;
const MAX_TEXELS_READ: u64 = 1 << 30;
const JPEG_QUALITY: u8 = 86;
/// Smaller pictures are kept exactly.
const MIN_JPEG_TEXELS: u32 = 64 * 64;

pub struct Pictures {
    list: Vec<RgbaImage>,
    by_name: HashMap<String, Option<usize>>,
    texels: u64,
    texels_read: u64,
    max_side: u32,
    /// How many were not read, for the limits.
    pub passed_over: usize,
}

impl Default for Pictures {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            by_name: HashMap::new(),
            texels: 0,
            texels_read: 0,
            max_side: MAX_SIDE,
            passed_over: 0,
        }
    }
}

fn longer_side(picture: &RgbaImage) -> u32 {
    picture.width().max(picture.height())
}

fn texels(picture: &RgbaImage) -> u64 {
    u64::from(longer_side(picture).next_power_of_two()).pow(2)
}

impl Pictures {
    /// `load` is called once for a name, with the longest side that is of use.
    pub fn get(&mut self, name: &str, load: impl FnOnce(u32) -> Option<RgbaImage>) -> Option<usize> {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let has_room = self.list.len() < MAX_PICTURES && self.texels_read < MAX_TEXELS_READ;
        self.passed_over += usize::from(!has_room);
        let found = has_room.then(|| load(self.max_side)).flatten().map(|picture| self.add(picture));
        *self.by_name.entry(name.into()).or_insert(found)
    }

    /// One of the few for which there is always room.
    pub(super) fn own(&mut self, name: &str, draw: impl FnOnce() -> RgbaImage) -> Option<usize> {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let added = self.add(draw());
        *self.by_name.entry(name.into()).or_insert(Some(added))
    }

    fn add(&mut self, picture: RgbaImage) -> usize {
        self.texels_read += picture.len() as u64 / 4;
        let picture = shrunk(picture, self.max_side);
        self.texels += texels(&picture);
        self.list.push(picture);
        while self.texels > MAX_TEXELS && self.lower_resolution() {}
        self.list.len() - 1
    }

    pub fn at(&self, index: usize) -> &RgbaImage {
        &self.list[index]
    }

    /// Halves the largest. False if all are as small as they get.
    pub fn lower_resolution(&mut self) -> bool {
        let longest = self.list.iter().map(longer_side).max().unwrap_or(0);
        if longest <= MIN_SIDE {
            return false;
        }
        self.max_side = longest.next_power_of_two() / 2;
        self.list = std::mem::take(&mut self.list).into_iter().map(|it| shrunk(it, self.max_side)).collect();
        self.texels = self.list.iter().map(texels).sum();
        true
    }
}

pub fn shrunk(picture: RgbaImage, max_side: u32) -> RgbaImage {
    match longer_side(&picture) > max_side {
        true => imageops::thumbnail(&picture, picture.width().min(max_side), picture.height().min(max_side)),
        false => picture,
    }
}

/// PNG, JPEG, BMP or TGA.
pub fn decode(file: &[u8]) -> Result<RgbaImage> {
    // A TGA has no signature.
    let format = image::guess_format(file).unwrap_or(ImageFormat::Tga);
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(file), format), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_FILE_SIDE), Some(MAX_FILE_SIDE));
    reader.limits(limits);
    let picture = reader.decode().at(format_args!("damaged, or over {MAX_FILE_SIDE} texels a side"))?;
    match picture.width().min(picture.height()) {
        0 => Err(MapError::new("it is empty")),
        _ => Ok(picture.into_rgba8()),
    }
}

pub fn mean_colour(picture: &RgbaImage) -> Vec3 {
    let sum = picture.pixels().fold(glam::DVec4::ZERO, |sum, texel| {
        let texel = glam::DVec4::from(texel.0.map(f64::from));
        sum + texel.truncate().extend(255.0) * texel.w
    });
    (sum.truncate() / sum.w.max(1.0)).as_vec3()
}

pub struct Encoded {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

pub fn encode(picture: &RgbaImage, keeps_alpha: bool) -> Encoded {
    if keeps_alpha && picture.pixels().any(|texel| texel[3] < 255) {
        // Or the colour under a hole, often pure blue, would show at its rim.
        let (mut filled, mean) = (picture.clone(), (mean_colour(picture) * 255.0).as_u8vec3().extend(0));
        filled.pixels_mut().filter(|texel| texel[3] == 0).for_each(|texel| texel.0 = mean.to_array());
        return png(&filled.into());
    }
    let opaque = DynamicImage::from(DynamicImage::from(picture.clone()).into_rgb8());
    if picture.width() * picture.height() <= MIN_JPEG_TEXELS {
        return png(&opaque);
    }
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    opaque.write_with_encoder(encoder).expect("its size is within our limits");
    Encoded { bytes, media_type: "image/jpeg" }
}

pub fn png(picture: &DynamicImage) -> Encoded {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(4), FilterType::Adaptive);
    picture.write_with_encoder(encoder).expect("its size is within our limits");
    Encoded { bytes, media_type: "image/png" }
}
