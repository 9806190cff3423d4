//! Bots: clients with a pilot, on real QUIC connections over a link as bad as you like.

mod bot;
mod course;
mod link;
mod memory;
pub mod pilot;
mod swarm;
mod trust;

pub use bot::BotError;
pub use course::Course;
pub use link::{Bottleneck, Link, LinkSocket};
pub use memory::MemoryNetwork;
pub use swarm::{Swarm, SwarmReport, SwarmSettings};
pub use trust::Trust;

/// Nothing behind these locks is left half-changed by a panic.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
