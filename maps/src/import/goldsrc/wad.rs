//! GoldSrc's textures, and the WAD files that hold those which a map does not.

use std::collections::BTreeMap;
use std::path::Path;

use image::{Rgba, RgbaImage};

use crate::appearance::picture::MAX_FILE_SIDE;
use crate::error::{Result, ensure};
use crate::import::binary::{Record, Table, span};
use crate::import::map_file::MapFile;

pub const HEADER_BYTES: usize = 40;
/// The game brightens textures by its default `texgamma` over its `gamma`.
const GAMMA: f32 = 2.0 / 2.5;
const MAX_ENTRIES: i64 = 65_536;
const TEXTURE: u8 = 0x43;
/// In a texture whose name begins with `{`.
const HOLE: u8 = 255;

/// A header, four sizes of 8-bit texels, and a palette.
pub fn texture(bytes: &[u8]) -> Result<RgbaImage> {
    let header = Record::at(bytes, 0, HEADER_BYTES, "its header")?;
    let (width, height) = (header.i32(16), header.i32(20));
    let fits = |side| (1..=i64::from(MAX_FILE_SIDE)).contains(&side);
    ensure!(
        fits(width) && fits(height),
        "it is {width} by {height} texels, and the limit is {MAX_FILE_SIDE}"
    );
    let texels = span(bytes, header.i32(24), width * height, "its texels")?;
    let palette = span(bytes, header.i32(36) + (width / 8) * (height / 8) + 2, 768, "its palette")?;
    let palette =
        Vec::from_iter(palette.iter().map(|&level| (255.0 * (f32::from(level) / 255.0).powf(GAMMA)) as u8));
    let has_holes = header.u8(0) == b'{';
    Ok(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let index = texels[y as usize * width as usize + x as usize];
        let [red, green, blue] = palette.as_chunks().0[usize::from(index)];
        Rgba([red, green, blue, if has_holes && index == HOLE { 0 } else { 255 }])
    }))
}

pub struct Wad {
    file: MapFile,
    /// Each texture's offset and length.
    entries: BTreeMap<String, (i64, i64)>,
}

impl Wad {
    pub fn open(path: &Path) -> Result<Self> {
        let file = MapFile::open(path)?;
        let header = file.read(0, 12, "the header")?;
        let header = Record::at(&header, 0, 12, "the header")?;
        ensure!(header.array(0) == *b"WAD3", "not a WAD3 file");
        ensure!(header.i32(4) <= MAX_ENTRIES, "more than the limit of {MAX_ENTRIES} entries");
        let directory = file.read(header.i32(8), 32 * header.i32(4), "the directory")?;
        let textures = Table::new("entries", &directory, 32)?.iter().filter(|entry| entry.u8(12) == TEXTURE);
        let entries = textures.map(|entry| (entry.name(16, 16), (entry.i32(0), entry.i32(4)))).collect();
        Ok(Self { file, entries })
    }

    pub fn texture(&self, name: &str) -> Option<Result<RgbaImage>> {
        let &(offset, length) = self.entries.get(name)?;
        Some(self.file.read(offset, length, "it").and_then(|bytes| texture(&bytes)))
    }
}
