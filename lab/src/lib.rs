//! surfd's tools for measuring and experimenting: `load`, `lag`, `relay`, `rampbugs`, `route`, `simulate` and
//! `replay compare`. The reports, argument parsers and file readers that they share with the other commands are here too.
//!
//! It serves the `surfd` binary alone, and has no stable API.

#[doc(hidden)]
pub mod args;
#[doc(hidden)]
pub mod bots;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod cvars;
#[doc(hidden)]
pub mod lag;
#[doc(hidden)]
pub mod link_args;
#[doc(hidden)]
pub mod load;
#[doc(hidden)]
pub mod net_args;
#[doc(hidden)]
pub mod rampbugs;
#[doc(hidden)]
pub mod recording;
#[doc(hidden)]
pub mod relay;
#[doc(hidden)]
pub mod replay_files;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod route;
mod saved_positions;
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod signals;
#[doc(hidden)]
pub mod simulate;
#[doc(hidden)]
pub mod text_file;
#[doc(hidden)]
pub mod toml_file;
