//! What a link did, as opposed to what it was asked to do.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub up: Flow,
    pub down: Flow,
}

/// One direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// Those that entered, whatever became of them.
    pub packets: u64,
    /// Their UDP payloads.
    pub bytes: u64,
    /// For any reason.
    pub lost: u64,
    /// Unbroken runs of lost packets.
    pub bursts: u64,
    /// Those that came out after a later one.
    pub reordered: u64,
    pub duplicated: u64,
    pub delivered: u64,
    pub max_delay_ms: f64,
    delay_sum: f64,
    delay_squares: f64,
}

impl Traffic {
    pub fn add(&mut self, other: &Self) {
        self.up.add(&other.up);
        self.down.add(&other.down);
    }

    pub fn both_ways(&self) -> Flow {
        let mut both = self.up;
        both.add(&self.down);
        both
    }
}

impl Flow {
    fn add(&mut self, other: &Self) {
        self.packets += other.packets;
        self.bytes += other.bytes;
        self.lost += other.lost;
        self.bursts += other.bursts;
        self.reordered += other.reordered;
        self.duplicated += other.duplicated;
        self.delivered += other.delivered;
        self.max_delay_ms = self.max_delay_ms.max(other.max_delay_ms);
        self.delay_sum += other.delay_sum;
        self.delay_squares += other.delay_squares;
    }

    pub(super) fn deliver(&mut self, delay: Duration) {
        let ms = delay.as_secs_f64() * 1e3;
        self.delivered += 1;
        self.max_delay_ms = self.max_delay_ms.max(ms);
        self.delay_sum += ms;
        self.delay_squares += ms * ms;
    }

    pub fn mean_delay_ms(&self) -> f64 {
        self.delay_sum / self.delivered.max(1) as f64
    }

    /// The ± of an even spread with the same deviation as the delays.
    pub fn jitter_ms(&self) -> f64 {
        let variance = self.delay_squares / self.delivered.max(1) as f64 - self.mean_delay_ms().powi(2);
        (3.0 * variance.max(0.0)).sqrt()
    }

    /// `count` as a percentage of the packets.
    pub fn percent(&self, count: u64) -> f64 {
        100.0 * count as f64 / self.packets.max(1) as f64
    }
}
