//! The result, as JSON and as tables.

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::Vec3;
use serde::Serialize;

use super::rider::Symptom;
use super::stats::RunStats;
use super::survey::{Group, Obstacles};
use crate::report::Table;

#[derive(Serialize)]
pub struct Summary<'a> {
    pub map: Option<&'a str>,
    pub ramp_faces: Option<usize>,
    pub mode: &'a str,
    pub seed: u64,
    /// As asked for.
    pub runs: u64,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub fix: &'static str,
    #[serde(flatten)]
    pub stats: RunStats,
    #[serde(flatten)]
    pub detail: Detail,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Detail {
    Generated { kinds: Vec<Group>, obstacles: Obstacles },
    Map { failures: Vec<Written> },
}

#[derive(Serialize)]
pub struct Written {
    pub symptom: Symptom,
    pub position: Vec3,
    pub file: PathBuf,
}

impl Row {
    pub fn kinds(&self) -> &[Group] {
        match &self.detail {
            Detail::Generated { kinds, .. } => kinds,
            Detail::Map { .. } => &[],
        }
    }

    fn cells(&self) -> Vec<String> {
        let stats = &self.stats;
        let symptoms = Symptom::ALL.map(|symptom| stats.symptoms.get(&symptom).copied().unwrap_or(0));
        let numbers = [stats.runs, stats.rampbugs]
            .into_iter()
            .chain(symptoms)
            .chain([stats.nudges, stats.most_sweeps_in_a_tick.into()]);
        let last = match &self.detail {
            Detail::Generated { obstacles, .. } => format!("{} of {}", obstacles.passed, obstacles.reached),
            Detail::Map { .. } => format!("{:.1}", 1e4 * stats.rampbugs as f64 / stats.runs as f64),
        };
        [self.fix.to_owned()]
            .into_iter()
            .chain(numbers.map(|number| number.to_string()))
            .chain([last])
            .collect()
    }
}

impl Summary<'_> {
    pub fn kinds_table(&self) -> Table {
        let fixes = self.rows.iter().map(|row| row.fix);
        let header: Vec<_> = ["ramp", "runs"].into_iter().chain(fixes).collect();
        let lines = self.rows[0].kinds().chunks(2).enumerate().map(|(index, pair)| {
            let counts = |row: &Row| {
                format!("{} / {}", row.kinds()[2 * index].rampbugs, row.kinds()[2 * index + 1].rampbugs)
            };
            let runs = format!("{} / {}", pair[0].runs, pair[1].runs);
            [pair[0].kind.to_owned(), runs].into_iter().chain(self.rows.iter().map(counts)).collect()
        });
        Table::new("Rampbugs near 0 / near 16,000", header, 1, lines)
    }

    pub fn styles_table(&self) -> Table {
        let styles: BTreeSet<_> = self.rows.iter().flat_map(|row| row.stats.styles.keys()).collect();
        let fixes = self.rows.iter().map(|row| row.fix);
        let header: Vec<_> = ["rampbugs / runs"].into_iter().chain(fixes).collect();
        let lines = styles.iter().map(|&style| {
            let shares = self.rows.iter().map(|row| row.stats.styles.get(style).copied().unwrap_or_default());
            let counts = shares.map(|share| format!("{} / {}", share.rampbugs, share.runs));
            [style.label().to_owned()].into_iter().chain(counts).collect()
        });
        Table::new("By style of run", header, 1, lines)
    }

    pub fn totals_table(&self) -> Table {
        let last = if self.map.is_some() { "per 10,000" } else { "obstacles passed" };
        let header = [
            "fix",
            "runs",
            "rampbugs",
            "stop",
            "deflection",
            "stall",
            "sinking",
            "landing",
            "nudges",
            "most sweeps",
            last,
        ];
        Table::new("In all", header, 1, self.rows.iter().map(Row::cells))
    }
}
