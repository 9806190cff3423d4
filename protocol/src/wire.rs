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

    /// Reads what [`put_change`] wrote, and applies it to `from`.
    pub fn change(&mut self, from: u16) -> Result<u16, Error> {
        let mut zigzag = 0u32;
        for shift in [0, 7, 14] {
            let byte = self.u8()?;
            zigzag |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                let Ok(zigzag) = u16::try_from(zigzag) else { break };
                return Ok(from.wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg()));
            }
        }
        Err(Error::invalid("a change does not fit in 16 bits"))
    }
}

/// Writes the wrapping difference of two values as a zigzag varint: one byte up to ±63, three at most.
pub(crate) fn put_change(out: &mut Vec<u8>, from: u16, to: u16) {
    let change = to.wrapping_sub(from).cast_signed();
    let mut zigzag = ((change << 1) ^ (change >> 15)).cast_unsigned();
    while zigzag >= 0x80 {
        out.push(zigzag as u8 | 0x80);
        zigzag >>= 7;
    }
    out.push(zigzag as u8);
}

/// Writes a 16-bit length, then whatever `body` appends, which must be under 64 KiB.
pub(crate) fn put_sized(out: &mut Vec<u8>, body: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend([0, 0]);
    body(out);
    let len = u16::try_from(out.len() - start - 2).expect("every body is bounded well below 64 KiB");
    out[start..start + 2].copy_from_slice(&len.to_le_bytes());
}
