//! How large one client's snapshots may be.
//!
//! The congestion window is fixed, so this is what backs off: the budget halves when the round trip swells
//! or many snapshots are lost, and creeps back when the link is well. The owner's state is always sent.

use std::time::Duration;

use surfd_protocol::input::Header;
use surfd_protocol::{Stamp, snapshot};

/// Snapshots between reviews: half a second.
const REVIEW_EVERY: u16 = 16;
/// A quarter of a review's snapshots. Random loss of 5% passes this in one review of a thousand.
const TOLERATED_LOSSES: u16 = 4;
/// Round-trip samples include up to a send interval of waiting at the client, which is not queueing.
const TOLERATED_DELAY: Duration = Duration::from_millis(60);
/// Added to the best round trip at each review, so that a longer route becomes the norm.
const BASELINE_DRIFT: Duration = Duration::from_millis(5);
const MIN_BYTES: usize = 256;
const RECOVERY_BYTES: usize = 64;

pub(super) struct Budget {
    bytes: usize,
    sent: u16,
    lost: u16,
    lost_at_review: u16,
    /// The shortest round trip since the last review.
    recent: Option<Duration>,
    baseline: Duration,
    round_trip: Duration,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            bytes: snapshot::MAX_BYTES,
            sent: 0,
            lost: 0,
            lost_at_review: 0,
            recent: None,
            baseline: Duration::MAX,
            round_trip: Duration::ZERO,
        }
    }

    pub fn observe(&mut self, now: Duration, input: &Header) {
        if input.snapshots_lost.wrapping_sub(self.lost).cast_signed() > 0 {
            self.lost = input.snapshots_lost;
        }
        // A client that has had no snapshot yet echoes zero, which would measure the server's uptime.
        if let Some(sample) = Stamp::at(now).since(input.echo).filter(|_| input.echo != Stamp::default()) {
            if self.round_trip.is_zero() {
                self.round_trip = sample;
            }
            self.recent = Some(self.recent.map_or(sample, |recent| recent.min(sample)));
        }
    }

    /// The size of the snapshot about to be sent.
    pub fn spend(&mut self) -> usize {
        self.sent += 1;
        if self.sent == REVIEW_EVERY {
            self.sent = 0;
            self.review();
        }
        self.bytes
    }

    fn review(&mut self) {
        let Some(recent) = self.recent.take() else { return };
        self.round_trip = recent;
        self.baseline = self.baseline.saturating_add(BASELINE_DRIFT).min(recent);
        let losses = self.lost.wrapping_sub(std::mem::replace(&mut self.lost_at_review, self.lost));
        self.bytes = if losses > TOLERATED_LOSSES || recent > self.baseline + TOLERATED_DELAY {
            (self.bytes / 2).max(MIN_BYTES)
        } else {
            (self.bytes + RECOVERY_BYTES).min(snapshot::MAX_BYTES)
        };
    }

    /// As of the last review.
    pub fn round_trip(&self) -> Duration {
        self.round_trip
    }
}
