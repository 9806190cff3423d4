//! The header of a Source BSP and the lumps that it lists.

use std::borrow::Cow;

use crate::error::{Context, Result, bail, ensure};
use crate::import::binary::{Record, Table, span};
use crate::import::unpack::{self, MAX_PART_BYTES};

/// A lump's number, its name for messages, and the size of its records.
#[derive(Clone, Copy)]
pub struct Kind(usize, &'static str, usize);

pub const ENTITIES: Kind = Kind(0, "entities", 1);
pub const PLANES: Kind = Kind(1, "planes", 20);
pub const TEXTURES: Kind = Kind(2, "textures", 32);
pub const VERTICES: Kind = Kind(3, "vertices", 12);
pub const NODES: Kind = Kind(5, "nodes", 32);
pub const MAPPINGS: Kind = Kind(6, "texture mappings", 72);
pub const FACES: Kind = Kind(7, "faces", 56);
pub const LEAVES: Kind = Kind(10, "leaves", 32);
pub const EDGES: Kind = Kind(12, "edges", 4);
pub const FACE_EDGES: Kind = Kind(13, "face edges", 4);
pub const MODELS: Kind = Kind(14, "models", 48);
pub const LEAF_BRUSHES: Kind = Kind(17, "leaf brushes", 2);
pub const BRUSHES: Kind = Kind(18, "brushes", 12);
pub const SIDES: Kind = Kind(19, "brush sides", 8);
pub const DISPLACEMENTS: Kind = Kind(26, "displacements", 176);
pub const DISPLACED_POINTS: Kind = Kind(33, "displacement vertices", 20);
pub const GAME: Kind = Kind(35, "game lumps", 1);
pub const PACKED_FILES: Kind = Kind(40, "packed files", 1);
pub const NAME_TEXT: Kind = Kind(43, "texture names", 1);
pub const NAME_OFFSETS: Kind = Kind(44, "texture name offsets", 4);
/// Holds the faces of a map that was lit for HDR only.
const HDR_FACES: Kind = Kind(58, "faces", 56);

const HEADER_BYTES: usize = 8 + 64 * 16 + 4;

pub struct Lump<'a> {
    kind: Kind,
    pub bytes: Cow<'a, [u8]>,
}

impl Lump<'_> {
    pub fn table(&self) -> Result<Table<'_>> {
        Table::new(self.kind.1, &self.bytes, self.kind.2)
    }
}

pub struct Bsp<'a> {
    pub file: &'a [u8],
    pub version: u8,
    header: Record<'a>,
    /// Left 4 Dead 2's compiler writes a lump's version before its offset and length.
    version_first: bool,
}

impl<'a> Bsp<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self> {
        let header = Record::at(file, 0, HEADER_BYTES, "the header")?;
        let version = header.u16(4);
        if version == 25 {
            bail!("Source BSP version 25 (Strata, as Momentum Mod writes) is not supported; 19 to 21 are");
        }
        ensure!((19..=21).contains(&version), "Source BSP version {version} is not supported; 19 to 21 are");
        let planes = 8 + PLANES.0 * 16;
        let version_first = version == 21 && header.i32(planes) == 0 && header.i32(planes + 4) > 0;
        let bsp = Self { file, version: version as u8, header, version_first };
        // A download that stopped early is refused even if it lacks only lumps that we do not read.
        for (offset, length, _) in (0..64).map(|number| bsp.entry(number)).filter(|entry| entry.1 != 0) {
            span(file, offset, length, "a lump")?;
        }
        Ok(bsp)
    }

    /// Offset, length and version.
    fn entry(&self, number: usize) -> (i64, i64, i64) {
        let [a, b, c] = [0, 4, 8].map(|field| self.header.i32(8 + number * 16 + field));
        if self.version_first { (b, c, a) } else { (a, b, c) }
    }

    pub fn lump(&self, mut kind: Kind) -> Result<Lump<'a>> {
        if kind.0 == FACES.0 && self.entry(kind.0).1 == 0 {
            kind = HDR_FACES;
        }
        let (offset, length, version) = self.entry(kind.0);
        if kind.0 == LEAVES.0 && version == 0 {
            kind.2 = 56;
        }
        let bytes = match if length == 0 { &[] } else { span(self.file, offset, length, kind.1)? } {
            packed if packed.starts_with(b"LZMA") => {
                unpack::valve_lzma(packed, MAX_PART_BYTES).at(kind.1)?.into()
            }
            plain => plain.into(),
        };
        Ok(Lump { kind, bytes })
    }
}
