//! How much may be in flight on a connection.
//!
//! Loss-based controllers take steady loss for congestion, and starve a game's small, constant flow. So the window
//! has a floor, and the room shrinks snapshots instead when a link falls behind. Only a download needs more.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use quinn::congestion::{Controller, ControllerFactory};
use quinn_proto::RttEstimator;

/// Over twice what full snapshots keep in flight at a round trip of one second.
const MIN_WINDOW_BYTES: u64 = 128 * 1024;
/// 5 MB a second at a round trip of 200 ms.
pub const MAX_WINDOW_BYTES: u64 = 1024 * 1024;
/// Growing by half keeps the queue at a bottleneck to half a round trip.
const GAIN: f64 = 1.5;
/// Losing more than one byte in this many is taken for a full queue, and stops the growth.
const BYTES_PER_LOSS: u64 = 8;

/// The window follows what the link delivered in the last round trip.
#[derive(Clone, Default)]
pub(super) struct RateWindow {
    wanted: u64,
    round_start: Option<Instant>,
    acknowledged: u64,
    lost: u64,
}

impl ControllerFactory for RateWindow {
    fn build(self: Arc<Self>, _now: Instant, _mtu: u16) -> Box<dyn Controller> {
        Box::<Self>::default()
    }
}

impl Controller for RateWindow {
    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, _app_limited: bool, rtt: &RttEstimator) {
        let start = *self.round_start.get_or_insert(now);
        // A round ends when something that was sent in it has arrived.
        if sent > start && now > start {
            let delivered = self.acknowledged as f64 * rtt.min().div_duration_f64(now - start);
            let gain = if self.lost * BYTES_PER_LOSS > self.acknowledged { 1.0 } else { GAIN };
            *self =
                Self { wanted: (delivered * gain) as u64, round_start: Some(now), acknowledged: 0, lost: 0 };
        }
        self.acknowledged += bytes;
    }

    fn on_congestion_event(&mut self, _now: Instant, _sent: Instant, _persistent: bool, lost_bytes: u64) {
        self.lost += lost_bytes;
    }

    fn on_mtu_update(&mut self, _mtu: u16) {}

    fn window(&self) -> u64 {
        self.wanted.clamp(MIN_WINDOW_BYTES, MAX_WINDOW_BYTES)
    }

    fn initial_window(&self) -> u64 {
        MIN_WINDOW_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
