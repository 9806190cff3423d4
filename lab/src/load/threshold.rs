//! Thresholds on a load test's measurements.

use std::str::FromStr;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::measurements::Measurements;
use super::metrics::{self, MetricValue};
use crate::report::{self, Baseline, Verdict};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Threshold {
    pub test: report::Threshold,
    /// The baseline's figure.
    saved: Option<f64>,
}

impl Threshold {
    pub fn take_baseline(thresholds: &mut [Self], baseline: Option<&Baseline>) -> anyhow::Result<()> {
        for threshold in thresholds.iter_mut().filter(|it| it.test.needs_baseline()) {
            threshold.test.check_baseline(baseline.is_some())?;
            let saved = baseline.map(|baseline| Measurements::deserialize(&baseline.json["data"]["total"]));
            let saved = saved.transpose().context("cannot read the baseline's data")?;
            threshold.saved = saved.and_then(|saved| threshold.figure(&saved));
        }
        Ok(())
    }

    fn figure(&self, measurements: &Measurements) -> Option<f64> {
        match metrics::all(measurements).into_iter().find(|figure| figure.key == self.test.key)?.value {
            MetricValue::Count(count) => count.map(|count| count as f64),
            MetricValue::Amount(amount) => amount,
            MetricValue::Spread(samples) => Some(samples?.percentile(self.test.percent?)),
        }
    }

    pub fn judge(&self, measurements: &Measurements) -> Verdict {
        self.test.judge(self.figure(measurements), self.saved)
    }

    /// Whether it is already too high. One that waits for a figure to grow is judged at the end.
    pub fn is_exceeded(&self, measurements: &Measurements) -> bool {
        let Verdict { value, passed, .. } = self.judge(measurements);
        !passed && self.test.is_ceiling() && value.is_some_and(|value| value > 0.0)
    }
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let nothing = Measurements::default();
        let known =
            metrics::all(&nothing).into_iter().map(|it| (it.key, matches!(it.value, MetricValue::Spread(_))));
        Ok(Self { test: report::Threshold::parse(text, &Vec::from_iter(known))?, saved: None })
    }
}

impl TryFrom<String> for Threshold {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Threshold> for String {
    fn from(threshold: Threshold) -> Self {
        threshold.test.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_judges_the_right_figure() {
        let mut run = Measurements::default();
        let joins = run.histograms.entry("join_ms".into()).or_default();
        (1..=100).for_each(|ms| joins.record(ms.into()));
        run.counts.insert("fills".into(), 3);
        let passes = |text: &str| text.parse::<Threshold>().unwrap().judge(&run).passed;
        for text in ["join_ms p99<100", "JOIN_MS p(50) <= 50.5", "join_ms.max==100", "fills>=3", "desyncs=0"]
        {
            assert!(passes(text), "{text}");
        }
        // The last two were not measured.
        for text in
            ["join_ms p99.9<100", "join_ms med>51", "fills<3", "fills!=3", "tick_ms p99<4", "overruns<1"]
        {
            assert!(!passes(text), "{text}");
        }
    }
}
