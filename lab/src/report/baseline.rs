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
    /// Keys of the whole report that must be the same in a fair comparison.
    pub settings: &'static [&'static str],
    /// The keys within a row that take a threshold, and whether each has a spread.
    pub judged: &'static [(&'static str, bool)],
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

    pub fn row_like(&self, row: &Value) -> Option<&Value> {
        self.rows().iter().find(|saved| self.by.row_keys.iter().all(|key| saved[key] == row[key]))
    }

    /// `None` if it was made with the same settings, as far as it names them.
    pub fn warning(&self, now: &Value) -> Option<String> {
        let differences = self.by.settings.iter().filter_map(|&key| {
            let saved = self.json.get(key).filter(|&saved| *saved != now[key])?;
            Some(format!("{key} was {saved} and is {}", now[key]))
        });
        let differences = Vec::from_iter(differences).join("; ");
        (!differences.is_empty())
            .then(|| format!("{} was made with other settings: {differences}.", self.name))
    }

    /// Rows and figures that only one of the two has are left out.
    pub fn compare(&self, now: &Value) -> Vec<Change> {
        let (rows, figures) = (self.by.rows(now), self.by.figures);
        let mut changes = Vec::new();
        for (row, name) in rows.iter().zip(self.by.row_names(rows)) {
            let Some(saved) = self.row_like(row) else { continue };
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
    /// By the keys that tell them apart.
    pub(super) fn row_names(&self, rows: &[Value]) -> Vec<String> {
        let keys = Vec::from_iter(
            self.row_keys.iter().filter(|key| rows.iter().any(|row| row[**key] != rows[0][**key])),
        );
        let name = |row: &Value| {
            let words = keys.iter().map(|key| match &row[**key] {
                Value::String(text) => text.clone(),
                Value::Null => "surfd".into(),
                other => format!("{key} {other}"),
            });
            Vec::from_iter(words).join(", ")
        };
        rows.iter().map(name).collect()
    }

    pub(super) fn rows<'a>(&self, report: &'a Value) -> &'a [Value] {
        if self.row_keys.is_empty() {
            return std::slice::from_ref(report);
        }
        report["rows"].as_array().map_or(&[], Vec::as_slice)
    }
}
