//! The net graph's figures.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use surfd_client_sim::Accuracy;

/// Readings that loss is averaged over.
const LOSS_SPAN: usize = 50;
const PING_SPAN: usize = 3;

#[derive(Default)]
pub struct NetGraph {
    pings: VecDeque<Duration>,
    total: Accuracy,
    /// Snapshots received and lost.
    recent: VecDeque<[u64; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NetStats {
    // Since the last reading.
    received: u64,
    lost: u64,
    age_ms: f64,
    error: f64,
    // Lately.
    loss_percent: f64,
    // Since connecting.
    max_error: f64,
    compared: u64,
    corrections: u64,
    desyncs: u64,
    fills: u64,
}

impl NetGraph {
    /// Takes the latest round trip, and gives the best of late. A stall of the page is no part of the link.
    pub fn best_ping(&mut self, ping: Duration) -> Duration {
        self.pings.truncate(PING_SPAN - 1);
        self.pings.push_front(ping);
        self.pings.iter().copied().fold(ping, Duration::min)
    }

    pub fn read(&mut self, new: Accuracy) -> NetStats {
        self.total.take_from(&mut new.clone());
        self.recent.truncate(LOSS_SPAN - 1);
        self.recent.push_front([new.snapshots_received, new.snapshots_lost]);
        let [received, lost] = [0, 1].map(|at| self.recent.iter().map(|counts| counts[at]).sum::<u64>());
        NetStats {
            received: new.snapshots_received,
            lost: new.snapshots_lost,
            age_ms: new.snapshot_age_ms.percentiles().max,
            error: new.error.percentiles().max,
            loss_percent: 100.0 * lost as f64 / (received + lost).max(1) as f64,
            max_error: self.total.error.percentiles().max,
            compared: self.total.snapshots_compared,
            corrections: self.total.corrections,
            desyncs: self.total.desyncs,
            fills: self.total.fills,
        }
    }
}
