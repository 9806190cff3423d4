//! A map's file, read only in the parts that are asked for. Most of a large BSP is textures and lighting.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use super::binary::outside;
use crate::error::{Context, MapError, Result, ensure};

/// Maps with their textures packed reach several hundred megabytes.
pub const MAX_MAP_BYTES: u64 = 1 << 30;
/// One lump or packed model. The engine's own limits keep those that we read far smaller.
pub const MAX_PART_BYTES: u64 = 128 << 20;
/// All parts together, since a file may name the same bytes as each of them.
const MAX_READ_BYTES: u64 = 512 << 20;

trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

pub struct MapFile {
    source: RefCell<Box<dyn Source>>,
    length: u64,
    bytes_read: Cell<u64>,
}

impl MapFile {
    pub fn new(mut source: impl Read + Seek + 'static) -> Result<Self> {
        let length = source.seek(SeekFrom::End(0)).map_err(MapError::new)?;
        ensure!(length <= MAX_MAP_BYTES, "larger than the limit of {} MB", MAX_MAP_BYTES >> 20);
        Ok(Self { source: RefCell::new(Box::new(source)), length, bytes_read: Cell::new(0) })
    }

    pub fn open(path: &Path) -> Result<Self> {
        // Opening a named pipe would wait for its writer.
        ensure!(std::fs::metadata(path).map_err(MapError::new)?.is_file(), "not a file");
        Self::new(File::open(path).map_err(MapError::new)?)
    }

    pub fn in_memory(bytes: Vec<u8>) -> Result<Self> {
        Self::new(Cursor::new(bytes))
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// `length` bytes from `offset`, both as the file states them. Nothing is read yet.
    pub fn part(&self, offset: i64, length: i64, what: &str) -> Result<Part<'_>> {
        let range = u64::try_from(offset).ok().zip(u64::try_from(length).ok());
        let range = range.filter(|(start, length)| start + length <= self.length);
        let (start, length) = range.ok_or_else(|| outside(what, offset, length, self.length))?;
        Ok(Part { file: self, start, length, at: 0 })
    }

    pub fn whole(&self) -> Part<'_> {
        Part { file: self, start: 0, length: self.length, at: 0 }
    }

    pub fn read(&self, offset: i64, length: i64, what: &str) -> Result<Vec<u8>> {
        let part = self.part(offset, length, what)?;
        let total = self.bytes_read.get() + part.length;
        ensure!(total <= MAX_READ_BYTES, "its lumps are over the limit of {} MB", MAX_READ_BYTES >> 20);
        self.bytes_read.set(total);
        part.into_bytes(MAX_PART_BYTES).at(what)
    }

    /// The lumps of a GoldSrc or Quake 3 BSP, whose header lists an offset and a length for each. Those that are
    /// not `wanted` are left empty, but a download that stopped early is refused whichever it lacks.
    pub fn lumps(&self, directory: &[u8], wanted: &[usize]) -> Result<Vec<Vec<u8>>> {
        let lump = |(number, entry): (usize, &[u8; 8])| {
            let [offset, length] = [0, 1].map(|field| i32::from_le_bytes(entry.as_chunks().0[field]).into());
            self.part(offset, length, "a lump")?;
            if wanted.contains(&number) { self.read(offset, length, "a lump") } else { Ok(Vec::new()) }
        };
        directory.as_chunks().0.iter().enumerate().map(lump).collect()
    }
}

/// A stretch of a file, read as if it were a file of its own.
#[derive(Clone)]
pub struct Part<'a> {
    file: &'a MapFile,
    start: u64,
    length: u64,
    at: u64,
}

impl Part<'_> {
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Enough of the start to tell what it is.
    pub fn head(&self) -> Result<Vec<u8>> {
        Self { length: self.length.min(8), ..*self }.into_bytes(8)
    }

    pub fn buffered(self) -> BufReader<Self> {
        BufReader::new(self)
    }

    pub fn into_bytes(mut self, limit: u64) -> Result<Vec<u8>> {
        ensure!(self.length <= limit, "larger than the limit of {} MB", limit >> 20);
        let mut bytes = Vec::new();
        let has_room = bytes.try_reserve_exact(self.length as usize).is_ok();
        ensure!(has_room, "there is not enough memory to read {} MB", self.length >> 20);
        bytes.resize(self.length as usize, 0);
        self.read_exact(&mut bytes).map_err(MapError::new)?;
        Ok(bytes)
    }
}

impl Read for Part<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut source = self.file.source.borrow_mut();
        source.seek(SeekFrom::Start(self.start + self.at.min(self.length)))?;
        let count = (&mut *source).take(self.length.saturating_sub(self.at)).read(buffer)?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Part<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(by) => self.length.checked_add_signed(by),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
