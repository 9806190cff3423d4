//! surfd's database: times with the replays that prove them, and bans.
//!
//! Everything goes through a [`Store`], on any tokio runtime with timers. Nothing here belongs on the thread
//! that ticks. Times of day are Unix seconds, and the caller gives them.

mod board;
mod delete;
mod error;
mod query;
mod ranking;
mod sanction;
mod save;
mod store;
mod verify;

pub use board::Board;
pub use error::{Result, StoreError};
pub use query::{Best, Filter, Page, Record};
pub use ranking::Ranked;
pub use sanction::{Sanction, SanctionKind};
pub use save::{Finish, Placing, Saved};
pub use store::Store;
pub use verify::{Verdict, Verified};

/// Never used twice in one database.
pub type RecordId = i64;
