//! Bots: clients with a pilot, on real QUIC connections over a link as bad as you like.

mod bot;
mod chatter;
mod course;
mod error;
mod line;
mod link;
mod memory;
pub mod pilot;
mod presence;
mod swarm;
mod tally;
mod trust;

pub use course::Course;
pub use error::BotError;
pub use link::{Bottleneck, Duplex, Flow, Link, LinkSocket, Spell, Traffic};
pub use memory::MemoryNetwork;
pub use swarm::{Churn, Roll, Swarm, SwarmSettings};
pub use tally::{SwarmReport, count_errors};
pub use trust::Trust;

/// Nothing behind these locks is left half-changed by a panic.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
