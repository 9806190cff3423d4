//! Bots: clients with a pilot, on real QUIC connections over a link as bad as you like.

mod bot;
mod chatter;
mod connection;
mod course;
mod error;
mod link;
pub mod pilot;
mod socket;
mod stats;
mod status;
mod swarm;
mod trust;
mod virtual_socket;

pub use bot::FRAME;
pub use course::{Course, Replays};
pub use error::BotError;
pub use link::{Bottleneck, Duplex, Flow, Link, LinkDirection, LinkSocket, Periodic, TraceSample, Traffic};
pub use socket::socket_for;
pub use stats::{Sighting, SwarmReport, count_errors};
pub use swarm::{BotCounts, Churn, Swarm, SwarmSettings};
pub use trust::Trust;
pub use virtual_socket::MemoryNetwork;

// The lab builds its models of other engines from these.
pub use crate::predict::{Predictor, Reconciled};
pub use crate::remote::Poses;

/// Nothing behind these locks is left half-changed by a panic.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
