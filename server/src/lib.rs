//! surfd's room, and the QUIC and HTTP shell around it.
//!
//! [`room::Room`] holds all the logic and does no I/O. [`Server`] runs one on a QUIC endpoint. On
//! another thread, an [`Office`] does its storing and administration, and [`http`] reports on it.

mod allowance;
pub mod http;
mod identity;
mod monitor;
mod net;
mod office;
mod origin;
pub mod room;
mod secret_file;
mod usage;

pub use identity::{Identity, IdentityError};
pub use monitor::{Load, Monitor};
pub use net::{BrowserCertificates, RoomHandle, Server, TickSocket, Transport};
pub use office::admin::{ADMIN_COMMANDS, Admin};
pub use office::{Host, Office};
pub use usage::ProcessUsage;
