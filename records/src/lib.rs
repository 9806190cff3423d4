//! surfd's database: times with the replays that prove them, and bans. It is an SQLite file, or PostgreSQL.
//!
//! Everything goes through a [`Store`], on any tokio runtime with timers. Nothing here belongs on the thread
//! that ticks. Times of day are Unix seconds, and the caller gives them.

mod backup;
mod board;
mod board_rules;
mod delete;
mod engine;
mod error;
mod figures;
mod file;
mod history;
mod import;
mod links;
mod lobby;
mod profile;
mod query;
mod ranking;
mod review;
mod rows;
mod sanction;
mod save;
mod session;
mod spool;
mod sql;
mod stamp;
mod standings;
mod steam_id;
mod store;
mod tiers;
mod url;
mod verify;

#[doc(hidden)]
pub use backup::sync_folder;
pub use board::Board;
#[doc(hidden)]
pub use board::Variant;
pub use board_rules::Mark;
#[doc(hidden)]
pub use board_rules::Marked;
pub use error::{Result, StoreError};
#[doc(hidden)]
pub use figures::{Figures, Meter, Sample, Share};
#[doc(hidden)]
pub use history::{HistoryBoard, HistoryTime};
#[doc(hidden)]
pub use import::Imported;
#[doc(hidden)]
pub use profile::{BoardSummary, MapSummary, Profile, Standing};
#[doc(hidden)]
pub use query::RunFile;
pub use query::{Best, Filter, Page, Record};
pub use ranking::Ranked;
#[doc(hidden)]
pub use review::{Flagged, Review};
pub use sanction::{Sanction, SanctionKind};
pub use save::{Finish, Placing, Saved};
#[doc(hidden)]
pub use spool::{Spool, Spooled};
#[doc(hidden)]
pub use stamp::Stamp;
#[doc(hidden)]
pub use steam_id::SteamId;
pub use store::Store;
#[doc(hidden)]
pub use tiers::TierOrigin;
pub use url::DatabaseUrl;
#[doc(hidden)]
pub use verify::{Verdict, Verified};

/// Never used twice in one database.
pub type RecordId = i64;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
