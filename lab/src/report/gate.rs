//! Thresholds on a report of rows. Each must hold in every row.

use serde_json::Value;

use super::{Baseline, Comparable, Threshold, Verdict};

/// Those that a row's JSON has.
const PERCENTILES: [(f64, &str); 4] = [(50.0, "p50"), (95.0, "p95"), (99.0, "p99"), (100.0, "max")];

impl Comparable {
    /// For `--threshold`.
    pub fn threshold(&self, text: &str) -> Result<Threshold, String> {
        let threshold = Threshold::parse(text, self.judged)?;
        match path(&threshold) {
            Some(_) => Ok(threshold),
            None => Err(format!("{} has p50, p95, p99 and max", threshold.key)),
        }
    }

    /// Gives the verdict of the row that comes out worst.
    pub fn judge(
        &self,
        threshold: &Threshold,
        report: &Value,
        baseline: Option<&Baseline>,
    ) -> Option<Verdict> {
        let (path, rows) = (path(threshold)?, self.rows(report));
        let figure = |row: &Value| row.pointer(&path)?.as_f64();
        let verdicts = rows.iter().zip(self.row_names(rows)).map(|(row, name)| {
            let saved = baseline.and_then(|baseline| figure(baseline.row_like(row)?));
            Verdict { row: name, ..threshold.judge(figure(row), saved) }
        });
        verdicts.reduce(
            |worst, next| if threshold.badness(&next) > threshold.badness(&worst) { next } else { worst },
        )
    }
}

fn path(Threshold { key, percent, .. }: &Threshold) -> Option<String> {
    let Some(percent) = percent else { return Some(format!("/{key}")) };
    PERCENTILES.iter().find(|(at, _)| at == percent).map(|(_, name)| format!("/{key}/{name}"))
}
