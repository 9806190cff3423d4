//! The one error of this crate: a sentence for the host, built from the inside out.

use std::fmt::Display;

/// Why a map could not be read or baked, as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MapError(String);

pub(crate) type Result<T> = std::result::Result<T, MapError>;

impl MapError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(printable(&cause.to_string()))
    }
}

/// Messages quote files, whose text must not drive the host's terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub(crate) trait Context<T> {
    /// Puts the place in front of the cause.
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|cause| MapError::new(format_args!("{place}: {cause}")))
    }
}

macro_rules! fault {
    ($($message:tt)*) => { $crate::error::MapError::new(format_args!($($message)*)) };
}

macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::fault!($($message)*)) };
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            $crate::error::bail!($($message)*);
        }
    };
}

pub(crate) use {bail, ensure, fault};
