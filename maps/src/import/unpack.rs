//! Files and compressed streams, each read up to a limit so that a bomb is refused quickly.

use std::io::{Cursor, Read};
use std::path::Path;

use super::binary::{Record, span};
use crate::error::{Context, MapError, Result, ensure};

/// Maps with their textures packed reach several hundred megabytes.
pub const MAX_MAP_BYTES: u64 = 1 << 30;
/// One lump or packed model. The engine's own limits keep those that we read far smaller.
pub const MAX_PART_BYTES: u64 = 128 << 20;
/// Real maps shrink ten- or twentyfold; a bomb shrinks a thousand to a million times.
const MAX_RATIO: u64 = 200;
/// Small files may shrink by any ratio.
const ALWAYS_ALLOWED_BYTES: u64 = 32 << 20;

pub fn file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    // Opening a named pipe would wait for its writer.
    ensure!(std::fs::metadata(path).map_err(MapError::new)?.is_file(), "not a file");
    crate::read_file(path, limit).map_err(MapError::new)
}

fn allowance(packed: u64, limit: u64) -> u64 {
    packed.saturating_mul(MAX_RATIO).max(ALWAYS_ALLOWED_BYTES).min(limit)
}

fn inflate(stream: impl Read, allowance: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(allowance + 1).read_to_end(&mut bytes).at("truncated or damaged")?;
    ensure!(bytes.len() as u64 <= allowance, "unpacks to more than the limit of {} MB", allowance >> 20);
    Ok(bytes)
}

pub fn bzip2(packed: &[u8]) -> Result<Vec<u8>> {
    let stream = bzip2::bufread::MultiBzDecoder::new(packed);
    inflate(stream, allowance(packed.len() as u64, MAX_MAP_BYTES)).at("bzip2")
}

/// Valve's framing: `LZMA`, unpacked size, packed size, five property bytes, then a raw stream.
pub fn valve_lzma(bytes: &[u8], limit: u64) -> Result<Vec<u8>> {
    let header = Record::at(bytes, 0, 17, "the LZMA header")?;
    let size = u64::from(header.bits(4));
    let packed = span(bytes, 17, header.i32(8), "the LZMA stream")?;
    let allowance = allowance(packed.len() as u64, limit);
    ensure!(size <= allowance, "LZMA: unpacks to more than the limit of {} MB", allowance >> 20);
    // A dictionary longer than the output is never consulted, so it need not be allocated.
    let dictionary = header.bits(13).min(size as u32).max(4096);
    let stream = lzma_rust2::LzmaReader::new_with_props(packed, size, header.u8(12), dictionary, None);
    let unpacked = inflate(stream.at("LZMA: damaged")?, size).at("LZMA")?;
    ensure!(unpacked.len() as u64 == size, "LZMA: truncated: {} of {size} bytes", unpacked.len());
    Ok(unpacked)
}

/// A zip archive whose members are found by lower-case name.
pub struct Archive<'a> {
    zip: zip::ZipArchive<Cursor<&'a [u8]>>,
    members: std::collections::BTreeMap<String, usize>,
    /// What all members together may still unpack to.
    allowance: u64,
}

impl<'a> Archive<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let zip = zip::ZipArchive::new(Cursor::new(bytes)).at("zip: truncated or damaged")?;
        let member =
            |index| Some((zip.name_for_index(index)?.ok()?.to_lowercase().replace('\\', "/"), index));
        let members = (0..zip.len()).filter_map(member).collect();
        Ok(Self { zip, members, allowance: allowance(bytes.len() as u64, MAX_MAP_BYTES) })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.keys().map(String::as_str)
    }

    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(&index) = self.members.get(name) else { return Ok(None) };
        let bytes = inflate(self.zip.by_index(index).at(name)?, self.allowance).at(name)?;
        self.allowance -= bytes.len() as u64;
        Ok(Some(bytes))
    }
}
