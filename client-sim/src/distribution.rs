//! Samples of one quantity, in an HDR histogram.

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

const STEPS_PER_UNIT: f64 = 1024.0;
const MAX_STEPS: u64 = 1 << 50;
/// Samples that are kept as they are, so that a bot which hands them in often never needs a histogram.
const MAX_LOOSE: usize = 64;
/// In a stored distribution: a century of a million samples a second.
const MAX_SAMPLES: u64 = 1 << 52;

/// Samples that are not negative. Percentiles are at most 1% high, and the maximum is exact.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Distribution {
    loose: Vec<u64>,
    histogram: Option<Box<Histogram<u64>>>,
    max: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Percentiles {
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl Distribution {
    /// Rounds up, so that only a true zero reads as zero.
    pub fn record(&mut self, value: f64) {
        self.record_steps(((value * STEPS_PER_UNIT).ceil() as u64).min(MAX_STEPS));
        self.max = self.max.max(value);
    }

    fn record_steps(&mut self, steps: u64) {
        if self.histogram.is_none() && self.loose.len() < MAX_LOOSE {
            self.loose.push(steps);
        } else {
            self.histogram().record(steps).expect("the histogram grows as needed");
        }
    }

    /// From here on it holds every sample.
    fn histogram(&mut self) -> &mut Histogram<u64> {
        let histogram = (self.histogram)
            .get_or_insert_with(|| Histogram::new(2).expect("two digits is a valid precision").into());
        self.loose.drain(..).for_each(|steps| histogram.record(steps).expect("it grows as needed"));
        histogram
    }

    pub fn merge(&mut self, other: &Self) {
        other.loose.iter().for_each(|&steps| self.record_steps(steps));
        if let Some(more) = &other.histogram {
            self.histogram().add(&**more).expect("the histogram grows as needed");
        }
        self.max = self.max.max(other.max);
    }

    /// Moves the samples out of `other`, which keeps its memory for more.
    pub(crate) fn take_from(&mut self, other: &mut Self) {
        self.merge(other);
        other.loose.clear();
        (other.histogram, other.max) = (None, 0.0);
    }

    pub fn count(&self) -> u64 {
        self.loose.len() as u64 + self.histogram.as_ref().map_or(0, |histogram| histogram.len())
    }

    /// `percent` is from 0 to 100. Zero if there are no samples.
    pub fn percentile(&self, percent: f64) -> f64 {
        let steps = match &self.histogram {
            Some(histogram) => histogram.value_at_percentile(percent),
            None => self.clone().histogram().value_at_percentile(percent),
        };
        (steps as f64 / STEPS_PER_UNIT).min(self.max)
    }

    pub fn percentiles(&self) -> Percentiles {
        let [p50, p95, p99] = [50.0, 95.0, 99.0].map(|percent| self.percentile(percent));
        Percentiles { p50, p95, p99, max: self.max }
    }
}

/// Loses nothing, so stored distributions merge as if they had been recorded together.
#[derive(Serialize, Deserialize)]
struct Stored {
    max: f64,
    /// `value:count` for each bucket in use, with values in 1,024ths.
    buckets: String,
}

impl From<Distribution> for Stored {
    fn from(mut distribution: Distribution) -> Self {
        let buckets = distribution.histogram().iter_recorded();
        let buckets = buckets.map(|at| format!("{}:{}", at.value_iterated_to(), at.count_at_value()));
        Self { buckets: buckets.collect::<Vec<_>>().join(" "), max: distribution.max }
    }
}

impl TryFrom<Stored> for Distribution {
    type Error = &'static str;

    fn try_from(Stored { max, buckets }: Stored) -> Result<Self, Self::Error> {
        let mut distribution = Self { max, ..Self::default() };
        for bucket in buckets.split_whitespace() {
            let pair = bucket.split_once(':');
            let (steps, count) = (pair.and_then(|(steps, count)| steps.parse().ok().zip(count.parse().ok())))
                .filter(|&(steps, count)| {
                    steps <= 2 * MAX_STEPS && count <= MAX_SAMPLES - distribution.count()
                })
                .ok_or("a histogram's bucket is not a value and a count")?;
            distribution.histogram().record_n(steps, count).expect("the histogram grows as needed");
        }
        Ok(distribution)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_error_does_not_read_as_zero() {
        let mut errors = Distribution::default();
        [0.0, 0.0, 0.0, 1e-9].into_iter().for_each(|error| errors.record(error));
        assert_eq!(errors.percentiles(), Percentiles { p50: 0.0, p95: 1e-9, p99: 1e-9, max: 1e-9 });
    }

    #[test]
    fn stored_parts_merge_into_the_percentiles_of_the_whole() {
        let [mut whole, mut merged] = [(); 2].map(|()| Distribution::default());
        for range in [1..=10, 11..=500, 501..=503, 504..=1000] {
            let mut part = Distribution::default();
            for value in range {
                part.record(value.into());
                whole.record(value.into());
            }
            merged.take_from(&mut Stored::from(part).try_into().unwrap());
        }
        let Percentiles { p50, p99, max, .. } = merged.percentiles();
        assert!((500.0..=505.0).contains(&p50) && (990.0..=1000.0).contains(&p99), "{p50} {p99}");
        assert_eq!((max, merged.count(), merged.percentiles()), (1000.0, 1000, whole.percentiles()));
    }
}
