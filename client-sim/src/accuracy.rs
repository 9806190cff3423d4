//! How well a client predicted, and how fresh its news was.

use hdrhistogram::Histogram;
use serde::Serialize;

/// One client's measurements, or the sum of many.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Accuracy {
    /// Commands made, skipped ones included.
    pub commands: u64,
    /// Commands made as fills, to catch up with the server after a stall.
    pub commands_skipped: u64,
    pub snapshots_received: u64,
    /// The rest came out of order, before the spawn or an order that they depend on, or caused a resync.
    pub snapshots_compared: u64,
    /// Gaps in the snapshots' sequence.
    pub snapshots_lost: u64,
    /// Compared snapshots that differed from the prediction in any bit. The next three are their causes.
    pub corrections: u64,
    pub corrections_by_fill: u64,
    pub corrections_by_order: u64,
    /// Corrections that nothing explains: the two ends ran the same commands and disagree.
    pub desyncs: u64,
    pub first_desync: Option<Desync>,
    /// Times the server was past the client's newest command, so that its state was simply taken.
    pub resyncs: u64,
    /// Fills that the server ran for this client.
    pub fills: u64,
    /// In map units: from the position first predicted for a command to the server's.
    pub error: Distribution,
    /// In map units: how far the present position jumped at each correction or resync.
    pub snap: Distribution,
    /// From the server's sending to the client's receipt. With no shared clock, this is the delay beyond the
    /// quickest snapshot plus half the best round trip.
    pub snapshot_age_ms: Distribution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Desync {
    pub command: u32,
    /// The first field of the state that differed.
    pub field: &'static str,
}

impl Accuracy {
    pub fn merge(&mut self, other: &Self) {
        self.commands += other.commands;
        self.commands_skipped += other.commands_skipped;
        self.snapshots_received += other.snapshots_received;
        self.snapshots_compared += other.snapshots_compared;
        self.snapshots_lost += other.snapshots_lost;
        self.corrections += other.corrections;
        self.corrections_by_fill += other.corrections_by_fill;
        self.corrections_by_order += other.corrections_by_order;
        self.desyncs += other.desyncs;
        self.first_desync = self.first_desync.or(other.first_desync);
        self.resyncs += other.resyncs;
        self.fills += other.fills;
        self.error.merge(&other.error);
        self.snap.merge(&other.snap);
        self.snapshot_age_ms.merge(&other.snapshot_age_ms);
    }
}

/// Samples that are not negative. Percentiles are at most 1% high, and the maximum is exact.
#[derive(Clone, Debug)]
pub struct Distribution {
    histogram: Histogram<u64>,
    max: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl Default for Distribution {
    fn default() -> Self {
        Self { histogram: Histogram::new(2).expect("two digits is a valid precision"), max: 0.0 }
    }
}

impl Distribution {
    const STEPS_PER_UNIT: f64 = 1024.0;
    const MAX_STEPS: f64 = 1e15;

    /// Rounds up, so that only a true zero reads as zero.
    pub fn record(&mut self, value: f64) {
        let steps = (value * Self::STEPS_PER_UNIT).ceil().min(Self::MAX_STEPS) as u64;
        self.histogram.record(steps).expect("the histogram grows as needed");
        self.max = self.max.max(value);
    }

    pub fn merge(&mut self, other: &Self) {
        self.histogram.add(&other.histogram).expect("the histogram grows as needed");
        self.max = self.max.max(other.max);
    }

    /// All zero if there are no samples.
    pub fn percentiles(&self) -> Percentiles {
        let at = |quantile| {
            (self.histogram.value_at_quantile(quantile) as f64 / Self::STEPS_PER_UNIT).min(self.max)
        };
        Percentiles { p50: at(0.5), p99: at(0.99), max: self.max }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_error_does_not_read_as_zero() {
        let mut errors = Distribution::default();
        [0.0, 0.0, 0.0, 1e-9].into_iter().for_each(|error| errors.record(error));
        assert_eq!(errors.percentiles(), Percentiles { p50: 0.0, p99: 1e-9, max: 1e-9 });
    }

    #[test]
    fn merged_halves_give_the_percentiles_of_the_whole() {
        let (mut low, mut high) = (Distribution::default(), Distribution::default());
        (1..=500).for_each(|value| low.record(value.into()));
        (501..=1000).for_each(|value| high.record(value.into()));
        low.merge(&high);
        let Percentiles { p50, p99, max } = low.percentiles();
        assert!((500.0..=505.0).contains(&p50) && (990.0..=1000.0).contains(&p99), "{p50} {p99}");
        assert_eq!(max, 1000.0);
    }
}
