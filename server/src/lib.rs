//! surfd's game server.
//!
//! | Module | Holds | Uses |
//! | --- | --- | --- |
//! | `room` | The netcode of one map | |
//! | `commands` | The registry of players' and admins' commands | |
//! | `game` | Joining, chat, votes and spectating | `room`, `commands` |
//! | `channels` | The queues between a game's thread and the services | `game` |
//! | `net` | A game on a QUIC endpoint | `game`, `channels` |
//! | `services` | Storage, maps and administration | `channels` |
//! | `http` | The page, the status routes and the admin API | `services`, `net` |
//! | `sim` | The fault simulation, which is a test | |
//!
//! It serves the `surfd` binary alone, and has no stable API.

mod address_limit;
mod channels;
#[doc(hidden)]
pub mod commands;
mod feed;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod http;
mod identity;
mod monitor;
mod net;
mod outbound;
mod rate_limiter;
#[doc(hidden)]
pub mod room;
mod secret_file;
#[doc(hidden)]
pub mod services;
#[cfg(test)]
mod sim;
mod usage;

pub use channels::{PlayerSummary, RoomChannels, RoomHandle, ServiceChannels};
#[doc(hidden)]
pub use identity::{Identity, IdentityError};
#[doc(hidden)]
pub use monitor::{Load, Monitor};
#[doc(hidden)]
pub use net::{BrowserCertificates, Server, TickSocket, Transport, webtransport};
#[doc(hidden)]
pub use outbound::ServiceUrl;
#[doc(hidden)]
pub use usage::ProcessUsage;
