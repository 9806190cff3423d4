//! surfd's room, and the QUIC and HTTP shell around it.
//!
//! [`room::Room`] holds all the logic and does no I/O. [`Server`] runs one on a QUIC endpoint, and [`http`]
//! reports on it from another thread.

pub mod http;
mod identity;
mod monitor;
mod net;
pub mod room;

pub use identity::{Identity, IdentityError};
pub use monitor::Monitor;
pub use net::{Server, Transport, bind_udp};
