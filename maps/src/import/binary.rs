//! Bounds-checked access to little-endian records.

use glam::DVec3;

use crate::error::{MapError, Result, ensure, fault};
use crate::text;

/// `length` bytes from `offset`, both as a file states them.
pub fn span<'a>(bytes: &'a [u8], offset: i64, length: i64, what: &str) -> Result<&'a [u8]> {
    let range = usize::try_from(offset).ok().zip(usize::try_from(length).ok());
    let found = range.and_then(|(offset, length)| bytes.get(offset..)?.get(..length));
    found.ok_or_else(|| outside(what, offset, length, bytes.len() as u64))
}

pub fn outside(what: &str, offset: i64, length: i64, size: u64) -> MapError {
    fault!("truncated or damaged: {what} ({length} bytes at {offset}) lies outside the {size} bytes present")
}

/// One record of known size. Field offsets are our own constants, so reading them cannot fail.
#[derive(Clone, Copy)]
pub struct Record<'a>(&'a [u8]);

impl<'a> Record<'a> {
    pub fn at(bytes: &'a [u8], offset: i64, size: usize, what: &str) -> Result<Self> {
        span(bytes, offset, size as i64, what).map(Self)
    }

    pub fn array<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|i| self.0[at + i])
    }

    pub fn u8(self, at: usize) -> u8 {
        self.0[at]
    }

    // Integers come back wide and signed, so that sums of wild values cannot overflow.
    pub fn u16(self, at: usize) -> i64 {
        u16::from_le_bytes(self.array(at)).into()
    }

    pub fn i16(self, at: usize) -> i64 {
        i16::from_le_bytes(self.array(at)).into()
    }

    pub fn i32(self, at: usize) -> i64 {
        i32::from_le_bytes(self.array(at)).into()
    }

    /// An index of two bytes or, in the formats that outgrew those, of four.
    pub fn index(self, at: usize, is_wide: bool) -> i64 {
        if is_wide { self.i32(at) } else { self.u16(at) }
    }

    pub fn bits(self, at: usize) -> u32 {
        u32::from_le_bytes(self.array(at))
    }

    pub fn f32(self, at: usize) -> f64 {
        f32::from_le_bytes(self.array(at)).into()
    }

    pub fn vector(self, at: usize) -> DVec3 {
        DVec3::new(self.f32(at), self.f32(at + 4), self.f32(at + 8))
    }

    pub fn name(self, at: usize, size: usize) -> String {
        name(&self.0[at..at + size])
    }
}

/// A NUL-terminated name, in lower case and with forward slashes.
pub fn name(bytes: &[u8]) -> String {
    const MAX_NAME_BYTES: usize = 256;
    let end = bytes.iter().take(MAX_NAME_BYTES).take_while(|&&byte| byte != 0).count();
    text::lenient_utf8(&bytes[..end]).to_ascii_lowercase().replace('\\', "/")
}

/// An array of records, named for error messages.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    name: &'static str,
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Table<'a> {
    pub fn new(name: &'static str, bytes: &'a [u8], stride: usize) -> Result<Self> {
        let size = bytes.len();
        ensure!(size.is_multiple_of(stride), "the {name} take {size} bytes, not a multiple of {stride}");
        Ok(Self { name, bytes, stride })
    }

    pub fn len(self) -> usize {
        self.bytes.len() / self.stride
    }

    pub fn stride(self) -> usize {
        self.stride
    }

    pub fn get(self, index: i64) -> Result<Record<'a>> {
        let found = usize::try_from(index).ok().filter(|&index| index < self.len());
        found
            .map(|index| Record(&self.bytes[index * self.stride..][..self.stride]))
            .ok_or_else(|| fault!("damaged: index {index} lies outside the {} {}", self.len(), self.name))
    }

    pub fn slice(self, first: i64, count: i64) -> Result<Self> {
        let (name, len) = (self.name, self.len());
        if count == 0 {
            return Ok(Self { bytes: &[], ..self });
        }
        ensure!(
            first >= 0 && count > 0 && first + count <= len as i64,
            "damaged: {count} entries from {first} lie outside the {len} {name}"
        );
        Ok(Self {
            bytes: &self.bytes[first as usize * self.stride..][..count as usize * self.stride],
            ..self
        })
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        self.bytes.chunks_exact(self.stride).map(Record)
    }
}
