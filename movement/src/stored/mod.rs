//! What is stored, kept apart from what runs.
//!
//! A value is stored as its frozen type in bincode, and then a tagged section for each field that came later
//! and is not at its default. So old bytes always read, and a new field is no new format.

mod containers;
mod declare;
pub mod v1;

use bincode::config::Config;
use bincode::error::DecodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::containers::Unboxed;

/// A type whose bytes never change, and its conversion to the type that runs. Declare one with [`crate::frozen`].
pub trait Frozen: Serialize + DeserializeOwned {
    type Live;
    /// The live type, or one inside it, has later fields.
    const HAS_LATER: bool = false;

    fn freeze(live: &Self::Live) -> Self;

    /// Later fields get their defaults.
    fn thaw(self) -> Self::Live;

    fn write_later(_live: &Self::Live, _config: impl Config, _out: &mut Vec<u8>) {}

    fn read_later(_live: &mut Self::Live, _config: impl Config, bytes: &[u8]) -> Result<(), Error> {
        if bytes.is_empty() { Ok(()) } else { Err(Error::Trailing) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it ends early")]
    Truncated,
    #[error("it has bytes left over")]
    Trailing,
    #[error("it has a section with tag {0}, which only a newer surfd reads")]
    UnknownSection(u32),
    #[error("it does not decode ({0})")]
    Invalid(String),
}

impl From<DecodeError> for Error {
    fn from(cause: DecodeError) -> Self {
        match cause {
            DecodeError::UnexpectedEnd { .. } => Self::Truncated,
            DecodeError::OtherString(cause) => Self::Invalid(cause),
            cause => Self::Invalid(cause.to_string()),
        }
    }
}

/// The sections inside a struct's first field have this tag, those inside its second the next, and so on.
pub const FIRST_FIELD_TAG: u32 = 128;

/// Whether a struct's later tags are 1, 2, 3 and so on, and stay clear of its fields' tags.
pub const fn are_in_order(tags: &[u32]) -> bool {
    match tags {
        [] => true,
        [earlier @ .., last] => {
            *last as usize == tags.len() && *last < FIRST_FIELD_TAG && are_in_order(earlier)
        }
    }
}

/// Appends every bit of `live`. It allocates only for lists.
pub fn encode<F: Frozen>(live: &F::Live, config: impl Config, out: &mut Vec<u8>) {
    encode_frozen::<F>(live, config, out);
    F::write_later(live, config, out);
}

/// Appends `live` without its later fields.
pub fn encode_frozen<F: Frozen>(live: &F::Live, config: impl Config, out: &mut Vec<u8>) {
    put(&F::freeze(live), config, out);
}

/// Reads all of `bytes`. Give `config` a limit, or bincode allocates whatever length a few bytes claim.
pub fn decode<F: Frozen>(bytes: &[u8], config: impl Config) -> Result<F::Live, Error> {
    let (frozen, used): (F, _) = bincode::serde::decode_from_slice(bytes, config)?;
    let mut live = frozen.thaw();
    F::read_later(&mut live, config, &bytes[used..])?;
    Ok(live)
}

fn put(value: &impl Serialize, config: impl Config, out: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, out, config).expect("plain data always encodes");
}

/// Appends a tag, a length and what `write` appends, unless that is nothing. Tags must rise.
pub fn write_section(tag: u32, config: impl Config, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    write(out);
    let length = out.len() - start;
    if length > 0 {
        put(&(tag, u32::try_from(length).unwrap_or(u32::MAX)), config, out);
        out[start..].rotate_left(length);
    }
}

/// Gives each section's tag and body to `read`.
pub fn read_sections<'a>(
    mut bytes: &'a [u8],
    config: impl Config,
    mut read: impl FnMut(u32, &'a [u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut last = None;
    while !bytes.is_empty() {
        let (tag, body) = read_section(&mut bytes, config)?;
        if body.is_empty() || last.replace(tag) >= Some(tag) {
            return Err(Error::Trailing);
        }
        read(tag, body)?;
    }
    Ok(())
}

/// Takes the first section's tag and body off `bytes`.
pub fn read_section<'a>(bytes: &mut &'a [u8], config: impl Config) -> Result<(u32, &'a [u8]), Error> {
    let ((tag, length), used): ((u32, u32), _) =
        bincode::serde::decode_from_slice(bytes, config).map_err(|_| Error::Trailing)?;
    *bytes = &bytes[used..];
    Ok((tag, bytes.split_off(..length as usize).ok_or(Error::Truncated)?))
}

/// Appends a later field's section, unless it is at its default. Bytes are compared, since −0 equals 0.
pub fn write_field<F: Frozen>(
    tag: u32,
    [live, default]: [&F::Live; 2],
    config: impl Config,
    out: &mut Vec<u8>,
) {
    write_section(tag, config, out, |out| {
        let start = out.len();
        encode::<F>(live, config, out);
        let end = out.len();
        encode::<F>(default, config, out);
        out.truncate(if out[start..end] == out[end..] { start } else { end });
    });
}

/// Appends one section that holds those of a part.
#[inline]
pub fn write_part<F: Frozen>(tag: u32, live: &F::Live, config: impl Config, out: &mut Vec<u8>) {
    if F::HAS_LATER {
        write_section(tag, config, out, |out| F::write_later(live, config, out));
    }
}

/// The reverse of [`write_part`], for the body of the section.
pub fn read_part<F: Frozen>(
    tag: u32,
    live: &mut F::Live,
    config: impl Config,
    body: &[u8],
) -> Result<(), Error> {
    if F::HAS_LATER { F::read_later(live, config, body) } else { Err(Error::UnknownSection(tag)) }
}

#[cfg(test)]
mod tests;
