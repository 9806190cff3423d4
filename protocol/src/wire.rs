//! Hand-laid fields. Fixed-width integers are little-endian.

use crate::Error;

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..len).ok_or(Error::Truncated)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (head, rest) = self.0.split_first_chunk().ok_or(Error::Truncated)?;
        self.0 = rest;
        Ok(*head)
    }

    pub fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    /// Reads what [`put_sized`] wrote.
    pub fn sized(&mut self) -> Result<&'a [u8], Error> {
        let len = self.u16()?;
        self.take(len.into())
    }

    /// Reads what [`put_changes`] wrote.
    pub fn changes<const N: usize>(&mut self) -> Result<[i32; N], Error> {
        let (mask, mut changes) = (self.u8()?, [0; N]);
        for field in (0..N).filter(|field| mask & (1 << field) != 0) {
            changes[field] = self.zigzag()?;
        }
        Ok(changes)
    }

    fn zigzag(&mut self) -> Result<i32, Error> {
        let mut zigzag = 0u32;
        for shift in [0, 7, 14, 21] {
            let byte = self.u8()?;
            zigzag |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(((zigzag >> 1) ^ (zigzag & 1).wrapping_neg()).cast_signed());
            }
        }
        Err(Error::invalid("a change does not fit in its field"))
    }
}

/// Writes a mask of the numbers that are not zero, at most 8, then each of those as a zigzag varint: one byte
/// up to ±63. They must fit in 28 bits.
pub(crate) fn put_changes<const N: usize>(out: &mut Vec<u8>, changes: [i32; N]) {
    let mask_at = out.len();
    out.push(0);
    for (field, change) in changes.into_iter().enumerate().filter(|&(_, change)| change != 0) {
        out[mask_at] |= 1 << field;
        let mut zigzag = ((change << 1) ^ (change >> 31)).cast_unsigned();
        while zigzag >= 0x80 {
            out.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        out.push(zigzag as u8);
    }
}

/// Writes a 16-bit length, then whatever `body` appends, which must be under 64 KiB.
pub(crate) fn put_sized(out: &mut Vec<u8>, body: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend([0, 0]);
    body(out);
    let len = u16::try_from(out.len() - start - 2).expect("every body is bounded well below 64 KiB");
    out[start..start + 2].copy_from_slice(&len.to_le_bytes());
}
