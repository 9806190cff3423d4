//! What a server tells a load tester about itself.

use serde::{Deserialize, Serialize};

/// Counts run from the server's start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ServerFigures {
    pub uptime_ms: u64,
    pub tick_ns: u32,
    pub players: u16,
    /// Those that were timed. A late server runs several as one.
    pub ticks: u64,
    pub overruns: u64,
    /// How long each tick took since the one asked from, oldest first, and the latest 2,048 at most.
    pub tick_micros: Vec<u32>,
    /// Of the whole process. Both are absent where the system does not tell.
    pub cpu_ms: Option<u64>,
    pub resident_bytes: Option<u64>,
}
