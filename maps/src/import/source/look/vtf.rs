//! Valve's texture files, versions 7.0 to 7.6. Only the one size that is wanted is decoded.

use image::RgbaImage;
use texpresso::Format::{Bc1, Bc2, Bc3};

use crate::appearance::picture::MAX_FILE_SIDE;
use crate::error::{Result, bail, ensure, fault};
use crate::import::binary::{Record, Table, span};

const CUBE_MAP: u32 = 0x4000;
const PICTURE_RESOURCE: [u8; 3] = [0x30, 0, 0];
/// Of version 7.6. It leads to a length, and then a level that is 0 for none.
const COMPRESSION_RESOURCE: [u8; 4] = *b"AXC\0";

#[derive(Clone, Copy)]
enum Layout {
    Blocks(texpresso::Format),
    /// This many bytes to a texel.
    Texels(usize, fn(&[u8]) -> [u8; 4]),
}

impl Layout {
    fn of(format: i64) -> Result<Self> {
        Ok(match format {
            0 => Self::Texels(4, |it| [it[0], it[1], it[2], it[3]]),
            1 => Self::Texels(4, |it| [it[3], it[2], it[1], it[0]]),
            2 | 9 => Self::Texels(3, |it| [it[0], it[1], it[2], 255]),
            3 | 10 => Self::Texels(3, |it| [it[2], it[1], it[0], 255]),
            5 => Self::Texels(1, |it| [it[0], it[0], it[0], 255]),
            6 => Self::Texels(2, |it| [it[0], it[0], it[0], it[1]]),
            8 => Self::Texels(1, |it| [0, 0, 0, it[0]]),
            12 => Self::Texels(4, |it| [it[2], it[1], it[0], it[3]]),
            13 | 20 => Self::Blocks(Bc1),
            14 => Self::Blocks(Bc2),
            15 => Self::Blocks(Bc3),
            16 => Self::Texels(4, |it| [it[2], it[1], it[0], 255]),
            17 => Self::Texels(2, |it| [it[1] & 0xf8, it[1] << 5 | it[0] >> 5 << 2, it[0] << 3, 255]),
            _ => bail!("its format, number {format}, is not supported"),
        })
    }

    fn bytes(self, [width, height]: [usize; 2]) -> i64 {
        match self {
            Self::Blocks(format) => format.compressed_size(width, height) as i64,
            Self::Texels(size, _) => (size * width * height) as i64,
        }
    }
}

/// The first frame, at the largest size that is stored within `max_side`, or else at the smallest.
pub fn decode(file: &[u8], max_side: u32) -> Result<RgbaImage> {
    let header = Record::at(file, 0, 64, "its header")?;
    ensure!(header.array(0) == *b"VTF\0" && header.i32(4) == 7, "not a VTF file of version 7");
    ensure!(header.bits(20) & CUBE_MAP == 0, "it is a cube map");
    let (width, height) = (header.u16(16) as usize, header.u16(18) as usize);
    let fits = |side| (1..=MAX_FILE_SIDE as usize).contains(&side);
    ensure!(
        fits(width) && fits(height),
        "it is {width} by {height} texels, and the limit is {MAX_FILE_SIDE}"
    );
    let start = if header.i32(8) >= 3 {
        let count = Record::at(file, 68, 4, "its header")?.i32(0);
        let resources = Table::new("resources", span(file, 80, 8 * count, "its resources")?, 8)?;
        if let Some(compression) = resources.iter().find(|it| it.array(0) == COMPRESSION_RESOURCE) {
            let level = Record::at(file, compression.i32(4), 8, "its compression")?.i16(4);
            ensure!(level == 0, "it is compressed, which is not supported");
        }
        resources
            .iter()
            .find(|it| it.array(0) == PICTURE_RESOURCE)
            .ok_or_else(|| fault!("it has no picture"))?
            .i32(4)
    } else {
        header.i32(12) + Layout::Blocks(Bc1).bytes([61, 62].map(|at| header.u8(at).into()))
    };
    let (layout, levels, frames) =
        (Layout::of(header.i32(52))?, header.u8(56).clamp(1, 16), header.u16(24).max(1));
    let size = |level: u8| [width, height].map(|side| (side >> level).max(1));
    let level = (0..levels).find(|&level| size(level).iter().all(|&side| side <= max_side as usize));
    let level = level.unwrap_or(levels - 1);
    // The smallest comes first.
    let before: i64 = (level + 1..levels).map(|smaller| frames * layout.bytes(size(smaller))).sum();
    let ([width, height], bytes) =
        (size(level), span(file, start + before, layout.bytes(size(level)), "its texels")?);
    let mut picture = RgbaImage::new(width as u32, height as u32);
    match layout {
        Layout::Blocks(format) => format.decompress(bytes, width, height, &mut picture),
        Layout::Texels(size, read) => {
            picture.pixels_mut().zip(bytes.chunks(size)).for_each(|(to, from)| to.0 = read(from))
        }
    }
    Ok(picture)
}
