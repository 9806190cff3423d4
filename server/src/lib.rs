//! surfd's room, and the QUIC and HTTP shell around it.
//!
//! [`room::Room`] holds all the logic and does no I/O. [`Server`] runs one on a QUIC endpoint. On
//! another thread, an [`Office`] does its storing and administration, and [`http`] reports on it.
//!
//! It serves the `surfd` binary alone, and has no stable API.

mod allowance;
#[doc(hidden)]
pub mod http;
mod identity;
mod monitor;
mod net;
mod office;
mod origin;
#[doc(hidden)]
pub mod room;
mod secret_file;
mod usage;

#[doc(hidden)]
pub use identity::{Identity, IdentityError};
#[doc(hidden)]
pub use monitor::{Load, Monitor};
#[doc(hidden)]
pub use net::{BrowserCertificates, RoomHandle, Server, TickSocket, Transport};
#[doc(hidden)]
pub use office::admin::{ADMIN_COMMANDS, Admin};
#[doc(hidden)]
pub use office::{Host, Office};
#[doc(hidden)]
pub use usage::ProcessUsage;
