//! Tests that a run must pass, such as `tick_ms p99<4`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::measurements::Measurements;
use super::metrics::{self, MetricValue};
use crate::report;

type Test = fn(&f64, &f64) -> bool;

/// Longer signs first, so that `<=` is not read as `<`.
const SIGNS: [(&str, Test); 7] = [
    ("<=", f64::le),
    (">=", f64::ge),
    ("==", f64::eq),
    ("!=", f64::ne),
    ("<", f64::lt),
    (">", f64::gt),
    ("=", f64::eq),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Threshold {
    text: String,
    pub key: String,
    /// For a figure that has a spread.
    percent: Option<f64>,
    sign: (&'static str, Test),
    limit: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub threshold: String,
    /// A figure that could not be measured does not pass.
    pub value: Option<f64>,
    pub passed: bool,
}

impl Threshold {
    pub fn judge(&self, measurements: &Measurements) -> Verdict {
        let figure = metrics::all(measurements).into_iter().find(|figure| figure.key == self.key);
        let value = figure.and_then(|figure| match figure.value {
            MetricValue::Count(count) => count.map(|count| count as f64),
            MetricValue::Amount(amount) => amount,
            MetricValue::Spread(samples) => {
                samples.zip(self.percent).map(|(samples, percent)| samples.percentile(percent))
            }
        });
        let passed = value.is_some_and(|value| self.sign.1(&value, &self.limit));
        Verdict { threshold: self.text.clone(), value, passed }
    }

    /// Whether it is already too high. One that waits for a figure to grow is judged at the end.
    pub fn is_exceeded(&self, measurements: &Measurements) -> bool {
        let Verdict { value, passed, .. } = self.judge(measurements);
        !passed
            && (self.sign.0.starts_with('<') || self.limit == 0.0)
            && value.is_some_and(|value| value > 0.0)
    }
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str =
            "expected a figure, a comparison and a number, such as 'tick_ms p99<4' or 'overruns==0'";
        let lower = text.to_lowercase();
        let found = SIGNS.iter().find_map(|&sign| Some((sign, lower.split_once(sign.0)?)));
        let (sign, (name, limit)) = found.ok_or(FORM)?;
        let limit = limit.trim().parse().ok().filter(|limit: &f64| limit.is_finite()).ok_or(FORM)?;
        let (key, statistic) = name.trim().split_once([' ', '\t', '.', ':']).unwrap_or((name.trim(), ""));

        let nothing = Measurements::default();
        let known = metrics::all(&nothing);
        let figure = known.iter().find(|figure| figure.key == key).ok_or_else(|| {
            let keys = known.iter().map(|figure| figure.key);
            match report::suggest(key, keys.clone()) {
                none if none.is_empty() => {
                    format!("no figure is called {key}; they are {}", Vec::from_iter(keys).join(", "))
                }
                nearest => format!("no figure is called {key}{nearest}"),
            }
        })?;
        let percent = match (&figure.value, statistic.trim()) {
            (MetricValue::Spread(_), statistic) => Some(percentile(statistic).ok_or_else(|| {
                format!("{key} needs max or a percentile such as p99, as in '{key} p99{}{limit}'", sign.0)
            })?),
            (_, "" | "count") => None,
            _ => return Err(format!("{key} is a single number, as in '{key}{}{limit}'", sign.0)),
        };
        Ok(Self { text: text.trim().into(), key: key.into(), percent, sign, limit })
    }
}

/// Also as k6 writes them: `med` and `p(99.9)`.
fn percentile(statistic: &str) -> Option<f64> {
    match statistic {
        "max" => Some(100.0),
        "med" | "median" => Some(50.0),
        _ => statistic
            .strip_prefix('p')?
            .trim_matches(['(', ')'])
            .parse()
            .ok()
            .filter(|at| (0.0..=100.0).contains(at)),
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
        threshold.text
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
