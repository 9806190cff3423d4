//! The header of a Source BSP and the lumps that it lists.

use crate::error::{Context, Result, ensure};
use crate::import::binary::{Record, Table};
use crate::import::map_file::{MapFile, Part};
use crate::import::unpack::{self, Archive};

/// Strata's, as Momentum Mod writes it. Its indices take four bytes where the others' take two.
const WIDE_VERSION: i64 = 25;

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
pub const LIGHTING: Kind = Kind(8, "lighting", 1);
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
pub const OVERLAYS: Kind = Kind(45, "overlays", 352);
pub const HDR_LIGHTING: Kind = Kind(53, "lighting", 1);
/// Holds the faces of a map that was lit for HDR only.
pub const HDR_FACES: Kind = Kind(58, "faces", 56);

/// The records that are larger in the wide version.
const WIDE_SIZES: [(Kind, usize); 9] = [
    (NODES, 48),
    (FACES, 72),
    (HDR_FACES, 72),
    (LEAVES, 56),
    (EDGES, 8),
    (LEAF_BRUSHES, 4),
    (SIDES, 16),
    (DISPLACEMENTS, 232),
    (OVERLAYS, 356),
];

const HEADER_BYTES: usize = 8 + 64 * 16 + 4;

pub struct Lump {
    kind: Kind,
    pub bytes: Vec<u8>,
}

impl Lump {
    pub fn table(&self) -> Result<Table<'_>> {
        Table::new(self.kind.1, &self.bytes, self.kind.2)
    }
}

pub struct Bsp<'a> {
    pub file: &'a MapFile,
    pub version: u8,
    /// Each lump's offset, length and version.
    entries: [(i64, i64, i64); 64],
}

impl<'a> Bsp<'a> {
    pub fn new(file: &'a MapFile) -> Result<Self> {
        let header = file.read(0, HEADER_BYTES as i64, "the header")?;
        let header = Record::at(&header, 0, HEADER_BYTES, "the header")?;
        let version = header.u16(4);
        ensure!(
            matches!(version, 19..=21 | WIDE_VERSION),
            "Source BSP version {version} is not supported; 19 to 21 are, and Momentum's 25"
        );
        let planes = 8 + PLANES.0 * 16;
        // Left 4 Dead 2's compiler writes a lump's version before its offset and length.
        let version_first = version == 21 && header.i32(planes) == 0 && header.i32(planes + 4) > 0;
        let entries = std::array::from_fn(|number| {
            let [a, b, c] = [0, 4, 8].map(|field| header.i32(8 + number * 16 + field));
            let (offset, length, version) = if version_first { (b, c, a) } else { (a, b, c) };
            (if length == 0 { 0 } else { offset }, length, version)
        });
        // A download that stopped early is refused even if it lacks only lumps that we do not read.
        for (offset, length, _) in entries {
            file.part(offset, length, "a lump")?;
        }
        Ok(Self { file, version: version as u8, entries })
    }

    pub fn is_wide(&self) -> bool {
        i64::from(self.version) == WIDE_VERSION
    }

    /// As it is stored, and not yet read.
    pub fn part(&self, Kind(number, name, _): Kind) -> Result<Part<'a>> {
        self.file.part(self.entries[number].0, self.entries[number].1, name)
    }

    pub fn is_packed(&self, kind: Kind) -> Result<bool> {
        Ok(self.part(kind)?.head()?.starts_with(b"LZMA"))
    }

    /// Calls `work` with the files that are packed in the map, or with why they cannot be read.
    pub fn with_archive<T>(&self, work: impl FnOnce(Result<Option<Archive>>) -> T) -> Result<T> {
        let is_packed = self.is_packed(PACKED_FILES)?;
        let unpacked = is_packed.then(|| MapFile::in_memory(self.lump(PACKED_FILES)?.bytes)).transpose()?;
        let files = unpacked.as_ref().map_or_else(|| self.part(PACKED_FILES), |file| Ok(file.whole()))?;
        let archive = (files.length() > 0).then(|| Archive::new(files)).transpose();
        Ok(work(archive.at("the files that are packed in the map are not used")))
    }

    pub fn lump(&self, mut kind: Kind) -> Result<Lump> {
        if kind.0 == FACES.0 && self.entries[kind.0].1 == 0 {
            kind = HDR_FACES;
        }
        let (offset, length, version) = self.entries[kind.0];
        if self.is_wide() {
            kind.2 = WIDE_SIZES.iter().find(|(wide, _)| wide.0 == kind.0).map_or(kind.2, |&(_, size)| size);
        } else if kind.0 == LEAVES.0 && version == 0 {
            kind.2 = 56;
        }
        let bytes = match self.is_packed(kind)? {
            true => unpack::valve_lzma(self.part(kind)?).at(kind.1)?,
            false => self.file.read(offset, length, kind.1)?,
        };
        Ok(Lump { kind, bytes })
    }
}
