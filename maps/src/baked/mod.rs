//! The baked form of a map, as it is cached, hashed and sent to clients.
//!
//! | Bytes | Content |
//! | --- | --- |
//! | 8 | `SURFDMAP` |
//! | 4 | the format's version, little-endian |
//! | 4 | the length of the body once unpacked |
//! | rest | a zlib stream of the body: [`v1::Map`] in bincode, with fixed-width integers |
//!
//! In version 2, tagged sections follow in the body. A map that needs none is written in version 1, so that it keeps
//! its hash.

mod v1;

use std::fmt;

use bincode::config::Config;
use serde::{Deserialize, Serialize};
use surfd_movement::stored::{self, Frozen};

use crate::Map;
use crate::error::{Context, Result, bail, ensure, fault};

pub(crate) const MAGIC: &[u8; 8] = b"SURFDMAP";
const VERSION: u32 = 2;
const MAX_BODY_BYTES: usize = 512 << 20;
const COMPRESSION_LEVEL: u8 = 3;

/// Fixed widths keep a decoded map within a small multiple of its body's length.
fn encoding() -> impl Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<MAX_BODY_BYTES>()
}

impl Map {
    /// The longest baked map that [`Map::from_bytes`] accepts.
    pub const MAX_BYTES: usize = 128 << 20;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        stored::encode_frozen::<v1::Map>(self, encoding(), &mut body);
        let without_sections = body.len();
        v1::Map::write_later(self, encoding(), &mut body);
        let version = if body.len() == without_sections { 1 } else { VERSION };
        let length = u32::try_from(body.len()).unwrap_or(u32::MAX);
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&body, COMPRESSION_LEVEL);
        [MAGIC.as_slice(), &version.to_le_bytes(), &length.to_le_bytes(), &packed].concat()
    }

    /// Reads bytes from anywhere. The result is safe for [`Map::to_world`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let limit = Self::MAX_BYTES;
        ensure!(bytes.len() <= limit, "the baked map is larger than the limit of {} MB", limit >> 20);
        let Some(rest) = bytes.strip_prefix(MAGIC) else { bail!("not a baked surfd map") };
        let Some((header, packed)) = rest.split_first_chunk::<8>() else {
            bail!("the baked map is truncated")
        };
        let [version, length] = [0, 1].map(|field| u32::from_le_bytes(header.as_chunks().0[field]));
        ensure!(
            (1..=VERSION).contains(&version),
            "the baked map has version {version}, and this surfd reads 1 to {VERSION}"
        );
        let length = length as usize;
        ensure!(length <= MAX_BODY_BYTES, "the baked map unpacks to more than {} MB", MAX_BODY_BYTES >> 20);
        let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, length)
            .map_err(|cause| fault!("the baked map is truncated or damaged: {cause}"))?;
        ensure!(
            body.len() == length,
            "the baked map is damaged: it unpacks to {} bytes, not {length}",
            body.len()
        );
        let map = match stored::decode::<v1::Map>(&body, encoding()) {
            Err(newer @ stored::Error::UnknownSection(_)) => bail!("the baked map cannot be read: {newer}"),
            result => result.at("the baked map is damaged")?,
        };
        map.validate().at("the baked map is damaged")?;
        Ok(map)
    }
}

/// Names a baked map by its content, with BLAKE3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MapHash(pub [u8; 32]);

impl MapHash {
    pub fn of(baked: &[u8]) -> Self {
        Self(blake3::hash(baked).into())
    }
}

/// Lower-case hexadecimal. A precision shortens it: `{:.12}`.
impl fmt::Display for MapHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&blake3::Hash::from_bytes(self.0).to_hex())
    }
}
