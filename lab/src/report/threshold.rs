//! Tests that a run must pass, such as `tick_ms p99<4` or `error max<=baseline+10%`.

use std::process::ExitCode;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::figure;

const CROSSED: u8 = 99;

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

#[derive(Clone, Debug)]
pub struct Threshold {
    pub text: String,
    pub key: String,
    /// For a figure that has a spread.
    pub percent: Option<f64>,
    sign: (&'static str, Test),
    limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Limit {
    Number(f64),
    /// The baseline's figure times the first, plus the second.
    Baseline(f64, f64),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub threshold: String,
    /// A figure that could not be measured does not pass.
    pub value: Option<f64>,
    pub passed: bool,
    /// What a limit from the baseline came to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<f64>,
    /// In a report with several rows, the one that came out worst.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub row: String,
}

impl Threshold {
    /// `known` has each figure's key, and whether it has a spread.
    pub fn parse(text: &str, known: &[(&'static str, bool)]) -> Result<Self, String> {
        const FORM: &str = "expected a figure, a comparison and a number or a share of the baseline, \
                            such as 'desyncs==0' or 'error p99<=baseline+10%'";
        let lower = text.to_lowercase();
        let found = SIGNS.iter().find_map(|&sign| Some((sign, lower.split_once(sign.0)?)));
        let (sign, (name, typed)) = found.ok_or(FORM)?;
        let (limit, typed) = (limit(typed.trim()).ok_or(FORM)?, typed.trim());
        let (key, statistic) = name.trim().split_once([' ', '\t', '.', ':']).unwrap_or((name.trim(), ""));
        let (_, has_spread) = known.iter().find(|(known, _)| *known == key).ok_or_else(|| {
            let keys = known.iter().map(|&(key, _)| key);
            match super::suggest(key, keys.clone()) {
                none if none.is_empty() => {
                    format!("no figure is called {key}; they are {}", Vec::from_iter(keys).join(", "))
                }
                nearest => format!("no figure is called {key}{nearest}"),
            }
        })?;
        let percent = match (has_spread, statistic.trim()) {
            (true, statistic) => Some(percentile(statistic).ok_or_else(|| {
                format!("{key} needs max or a percentile such as p99, as in '{key} p99{}{typed}'", sign.0)
            })?),
            (_, "" | "count") => None,
            _ => return Err(format!("{key} is a single number, as in '{key}{}{typed}'", sign.0)),
        };
        Ok(Self { text: text.trim().into(), key: key.into(), percent, sign, limit })
    }

    pub fn needs_baseline(&self) -> bool {
        matches!(self.limit, Limit::Baseline(..))
    }

    /// Call it before a long run.
    pub fn check_baseline(&self, has_baseline: bool) -> anyhow::Result<()> {
        let is_met = has_baseline || !self.needs_baseline();
        ensure!(is_met, "the threshold '{}' needs a saved report: give --baseline FILE", self.text);
        Ok(())
    }

    /// `saved` is the same figure in the baseline.
    pub fn judge(&self, value: Option<f64>, saved: Option<f64>) -> Verdict {
        let (limit, shown) = match self.limit {
            Limit::Number(limit) => (Some(limit), None),
            Limit::Baseline(times, plus) => [saved.map(|saved| saved * times + plus); 2].into(),
        };
        // Reading a baseline's JSON can move its last digit.
        let snapped = |(value, limit): (f64, f64)| match shown.is_some()
            && (value - limit).abs() <= 1e-12 * limit.abs()
        {
            true => (limit, limit),
            false => (value, limit),
        };
        let passed = value.zip(limit).map(snapped).is_some_and(|(value, limit)| self.sign.1(&value, &limit));
        Verdict { threshold: self.text.clone(), value, passed, limit: shown, row: String::new() }
    }

    /// Whether a failure means that the figure is too high, and so cannot mend by growing.
    pub fn is_ceiling(&self) -> bool {
        self.sign.0.starts_with('<') || self.limit == Limit::Number(0.0)
    }

    /// The higher, the nearer a verdict of this threshold is to failing, or the further past it.
    pub fn badness(&self, verdict: &Verdict) -> (bool, f64) {
        let limit = if let Limit::Number(limit) = self.limit { Some(limit) } else { verdict.limit };
        let excess = verdict.value.zip(limit).map_or(f64::MAX, |(value, limit)| match &self.sign.0[..1] {
            "<" => value - limit,
            ">" => limit - value,
            _ => (value - limit).abs(),
        });
        (!verdict.passed, excess)
    }
}

impl Verdict {
    pub fn measured(&self) -> String {
        let value = self.value.map_or("not measured".into(), figure);
        let limit = match self.limit {
            Some(limit) => format!(" against {}", figure(limit)),
            None if self.threshold.to_lowercase().contains("baseline") => ", and not in the baseline".into(),
            None => String::new(),
        };
        format!("{value}{limit}{}{}", if self.row.is_empty() { "" } else { ", in " }, self.row)
    }
}

/// Names each crossed threshold on standard error, and gives the exit status.
pub fn conclude(
    published: anyhow::Result<()>,
    verdicts: &[Verdict],
    has_failed: bool,
) -> anyhow::Result<ExitCode> {
    let crossed = Vec::from_iter(verdicts.iter().filter(|verdict| !verdict.passed));
    for verdict in &crossed {
        eprintln!("threshold crossed: {} ({})", verdict.threshold, verdict.measured());
    }
    // A reader that has gone must not hide a crossed threshold.
    published.or_else(|error| if super::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(if crossed.is_empty() && !has_failed { ExitCode::SUCCESS } else { CROSSED.into() })
}

fn limit(text: &str) -> Option<Limit> {
    let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    Some(match text.strip_prefix("baseline").map(str::trim) {
        None => Limit::Number(number(text)?),
        Some("") => Limit::Baseline(1.0, 0.0),
        Some(change) => {
            let size = change.strip_prefix(['+', '-'])?;
            let sign = if change.starts_with('-') { -1.0 } else { 1.0 };
            match size.strip_suffix('%') {
                Some(percent) => Limit::Baseline(1.0 + sign * number(percent)? / 100.0, 0.0),
                None => Limit::Baseline(1.0, sign * number(size)?),
            }
        }
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_can_be_a_share_of_the_baseline_or_a_step_from_it() {
        let parse = |text| Threshold::parse(text, &[("fills", false)]);
        for (text, last_pass, first_failure) in [
            ("fills<=baseline+10%", 220.0, 220.1),
            ("fills >= Baseline - 5 %", 190.0, 189.9),
            ("fills<=baseline+3", 203.0, 204.0),
            ("fills==baseline", 200.0, 199.0),
        ] {
            let passes = |value, saved| parse(text).unwrap().judge(Some(value), saved).passed;
            assert!(passes(last_pass, Some(200.0)) && !passes(first_failure, Some(200.0)), "{text}");
            assert!(!passes(last_pass, None), "{text}");
        }
        assert!(
            ["fills<baseline10%", "fills<baseline+", "fills<baseline+inf"]
                .iter()
                .all(|it| parse(it).is_err())
        );
    }
}
