//! Maps for surfd: the baked form that servers send to clients, the built-in courses and, with the
//! `import` feature, readers for other games' files.
//!
//! Every map is put together in a [`Draft`] and baked into a [`Map`].

mod baked;
mod builtin;
mod buried;
mod draft;
mod error;
mod file;
mod format;
mod map;
mod mesh;
mod setting;

pub use baked::MapHash;
pub use builtin::{BUILT_IN, DEFAULT_MAP, built_in};
#[doc(hidden)]
pub use draft::Draft;
pub use error::MapError;
#[doc(hidden)]
pub use file::read_file;
pub use format::{Format, Game};
pub use map::{Map, Visible, Way, Waypoint};
#[doc(hidden)]
pub use mesh::Mesh;
#[doc(hidden)]
pub use setting::Setting;

#[cfg(feature = "import")]
mod appearance;
#[cfg(feature = "import")]
mod entities;
#[cfg(feature = "import")]
mod export;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "import")]
mod notes;
#[cfg(feature = "import")]
mod open;
#[cfg(feature = "import")]
mod stripper;
#[cfg(feature = "import")]
mod text;
#[cfg(feature = "import")]
mod zones;

#[cfg(feature = "import")]
pub use appearance::Appearance;
#[cfg(feature = "import")]
#[doc(hidden)]
pub use file::{decode_text, decode_text_naming};
#[cfg(feature = "import")]
#[doc(hidden)]
pub use notes::Remark;
#[cfg(feature = "import")]
pub use open::{
    HostFiles, OpenOptions, Opened, name_of_file, open, open_with, open_with_remarks, with_zone_triggers,
    with_zones,
};
#[cfg(feature = "import")]
#[doc(hidden)]
pub use text::lookalike_hint;
#[cfg(feature = "import")]
#[doc(hidden)]
pub use zones::{Rating, TableKind, read_tables};

#[cfg(all(doctest, feature = "import"))]
#[doc = include_str!("../README.md")]
struct Readme;
