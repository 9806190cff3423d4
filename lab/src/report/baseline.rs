//! This run against a saved one.

use std::path::Path;

use anyhow::ensure;
use serde::Serialize;
use serde_json::Value;

use super::{Table, figure, read_saved, rounded};

/// What a command's reports are compared by.
pub struct Comparable {
    pub command: &'static str,
    /// These tell its `rows` apart. None for a report that is a single row.
    pub row_keys: &'static [&'static str],
    /// Paths within a row, such as `error/p99`.
    pub figures: &'static [&'static str],
}

pub struct Baseline {
    pub json: Value,
    name: String,
    by: &'static Comparable,
}

#[derive(Serialize)]
pub struct Change {
    #[serde(skip_serializing_if = "String::is_empty")]
    row: String,
    figure: String,
    baseline: f64,
    now: f64,
    /// Absent for a rise from zero.
    change_percent: Option<f64>,
}

impl Baseline {
    pub fn read(path: &Path, by: &'static Comparable) -> anyhow::Result<Self> {
        let baseline = Self { json: read_saved(path, by.command)?, name: path.display().to_string(), by };
        ensure!(!baseline.rows().is_empty(), "{} has no rows", baseline.name);
        Ok(baseline)
    }

    pub fn rows(&self) -> &[Value] {
        self.by.rows(&self.json)
    }

    /// Rows and figures that only one of the two has are left out.
    pub fn compare(&self, now: &Value) -> Vec<Change> {
        let Comparable { row_keys, figures, .. } = self.by;
        let rows = self.by.rows(now);
        let varies = |key: &&&str| rows.iter().any(|row| row[**key] != rows[0][**key]);
        let mut changes = Vec::new();
        for row in rows {
            let is_same = |saved: &&Value| row_keys.iter().all(|key| saved[key] == row[key]);
            let Some(saved) = self.rows().iter().find(is_same) else { continue };
            let words = row_keys.iter().filter(varies).map(|key| match &row[key] {
                Value::String(text) => text.clone(),
                other => format!("{key} {other}"),
            });
            let name = words.collect::<Vec<_>>().join(", ");
            changes.extend(figures.iter().filter_map(|path| {
                let [baseline, now] = [saved, row].map(|row| row.pointer(&format!("/{path}"))?.as_f64());
                let (baseline, now) = baseline.zip(now)?;
                // Reading JSON can move the last digit.
                let change =
                    if now == baseline { 0.0 } else { rounded(100.0 * (now - baseline) / baseline) + 0.0 };
                let change_percent = Some(change).filter(|change| change.is_finite());
                Some(Change {
                    row: name.clone(),
                    figure: path.replace('/', " "),
                    baseline,
                    now,
                    change_percent,
                })
            }));
        }
        changes
    }

    /// A line about the comparison, and a table of what differs.
    pub fn describe(&self, changes: &[Change]) -> (String, Table) {
        let differing: Vec<_> = changes.iter().filter(|change| change.change_percent != Some(0.0)).collect();
        let line = match (differing.len(), changes.len()) {
            (_, 0) => format!("No row is also in {}, so nothing was compared.", self.name),
            (differing, all) => {
                format!("Of {all} figures that are also in {}, {differing} differ.", self.name)
            }
        };
        let rows = differing.iter().map(|change| {
            let percent = change.change_percent.map_or("from 0".into(), |percent| format!("{percent:+.1}%"));
            let name = [change.row.as_str(), &change.figure].join(": ").trim_start_matches(": ").to_owned();
            vec![name, figure(change.baseline), figure(change.now), percent]
        });
        (line, Table::new("Against the baseline", ["", "baseline", "now", "change"], 1, rows))
    }
}

impl Comparable {
    fn rows<'a>(&self, report: &'a Value) -> &'a [Value] {
        if self.row_keys.is_empty() {
            return std::slice::from_ref(report);
        }
        report["rows"].as_array().map_or(&[], Vec::as_slice)
    }
}
