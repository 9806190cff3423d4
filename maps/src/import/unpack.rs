//! Files and compressed streams, each read up to a limit so that a bomb is refused quickly.

use std::io::{BufReader, Read, Write};
use std::path::Path;

use super::binary::Record;
use super::map_file::{MAX_MAP_BYTES, MAX_PART_BYTES, MapFile, Part};
use crate::error::{Context, MapError, Result, ensure};

/// Real maps shrink ten- or twentyfold; a bomb shrinks a thousand to a million times.
const MAX_RATIO: u64 = 200;
/// Small files may shrink by any ratio.
const ALWAYS_ALLOWED_BYTES: u64 = 32 << 20;
/// A larger map is unpacked into a temporary file.
const IN_MEMORY_BYTES: usize = 128 << 20;

pub fn file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    // Opening a named pipe would wait for its writer.
    ensure!(std::fs::metadata(path).map_err(MapError::new)?.is_file(), "not a file");
    crate::read_file(path, limit).map_err(MapError::new)
}

fn allowance(packed: u64, limit: u64) -> u64 {
    packed.saturating_mul(MAX_RATIO).max(ALWAYS_ALLOWED_BYTES).min(limit)
}

fn inflate<W: Write>(stream: impl Read, allowance: u64, mut into: W) -> Result<W> {
    let (mut stream, mut buffer, mut length) = (stream.take(allowance + 1), vec![0; 64 << 10], 0);
    while let count @ 1.. = stream.read(&mut buffer).at("truncated or damaged")? {
        into.write_all(&buffer[..count]).at("cannot unpack it into a temporary file")?;
        length += count as u64;
    }
    ensure!(length <= allowance, "unpacks to more than the limit of {} MB", allowance >> 20);
    Ok(into)
}

fn inflate_map(stream: impl Read, allowance: u64, scratch: &Path) -> Result<MapFile> {
    MapFile::new(inflate(stream, allowance, tempfile::spooled_tempfile_in(IN_MEMORY_BYTES, scratch))?)
}

/// `scratch` is the folder for a temporary file.
pub fn bzip2(packed: &MapFile, scratch: &Path) -> Result<MapFile> {
    let stream = bzip2::bufread::MultiBzDecoder::new(packed.whole().buffered());
    inflate_map(stream, allowance(packed.length(), MAX_MAP_BYTES), scratch).at("bzip2")
}

/// Valve's framing: `LZMA`, unpacked size, packed size, five property bytes, then a raw stream.
pub fn valve_lzma(mut part: Part) -> Result<Vec<u8>> {
    let mut header = Vec::new();
    (&mut part).take(17).read_to_end(&mut header).map_err(MapError::new)?;
    let header = Record::at(&header, 0, 17, "the LZMA header")?;
    let (size, packed) = (u64::from(header.bits(4)), u64::from(header.bits(8)));
    ensure!(17 + packed <= part.length(), "truncated or damaged: the LZMA stream is longer than its lump");
    let allowance = allowance(packed, MAX_PART_BYTES);
    ensure!(size <= allowance, "LZMA: unpacks to more than the limit of {} MB", allowance >> 20);
    // A dictionary longer than the output is never consulted, so it need not be allocated.
    let dictionary = header.bits(13).min(size as u32).max(4096);
    let stream = part.buffered().take(packed);
    let stream = lzma_rust2::LzmaReader::new_with_props(stream, size, header.u8(12), dictionary, None);
    let unpacked = inflate(stream.at("LZMA: damaged")?, size, Vec::new()).at("LZMA")?;
    ensure!(unpacked.len() as u64 == size, "LZMA: truncated: {} of {size} bytes", unpacked.len());
    Ok(unpacked)
}

/// A zip archive whose members are found by lower-case name.
pub struct Archive<'a> {
    zip: zip::ZipArchive<BufReader<Part<'a>>>,
    members: std::collections::BTreeMap<String, usize>,
    /// What all members together may still unpack to.
    allowance: u64,
}

impl<'a> Archive<'a> {
    pub fn new(part: Part<'a>) -> Result<Self> {
        let allowance = allowance(part.length(), MAX_MAP_BYTES);
        let zip = zip::ZipArchive::new(part.buffered()).at("zip: truncated or damaged")?;
        let member =
            |index| Some((zip.name_for_index(index)?.ok()?.to_lowercase().replace('\\', "/"), index));
        let members = (0..zip.len()).filter_map(member).collect();
        Ok(Self { zip, members, allowance })
    }

    /// Textures of flat colours shrink as bombs do.
    pub fn for_textures(self) -> Self {
        Self { allowance: self.allowance.max(8 * ALWAYS_ALLOWED_BYTES), ..self }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.keys().map(String::as_str)
    }

    /// `name` is one of [`Archive::names`].
    pub fn read_map(&mut self, name: &str, scratch: &Path) -> Result<MapFile> {
        inflate_map(self.zip.by_index(self.members[name]).at(name)?, self.allowance, scratch).at(name)
    }

    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(&index) = self.members.get(name) else { return Ok(None) };
        let bytes =
            inflate(self.zip.by_index(index).at(name)?, self.allowance.min(MAX_PART_BYTES), Vec::new())
                .at(name)?;
        self.allowance -= bytes.len() as u64;
        Ok(Some(bytes))
    }
}
