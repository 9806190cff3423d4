//! All that a test leaves behind. Reports are made from it, and it is what they merge by.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::measurements::Measurements;
use super::metrics::KeyMetrics;
use super::plan::Plan;
use super::search::Capacity;
use super::stage::Segment;
use super::threshold::Threshold;
use crate::report;

/// Of finishes listed one by one.
const MAX_SAVED: usize = 100_000;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub address: String,
    // Earlier releases stored none of these three.
    #[serde(default)]
    pub maps: BTreeSet<String>,
    #[serde(default)]
    pub modes: BTreeSet<String>,
    #[serde(default)]
    pub links: Vec<String>,
    pub seed: u64,
    pub segments: Vec<Segment>,
    /// In seconds since 1970.
    pub started: f64,
    /// Why, if it did.
    pub ended_early: Option<String>,
    pub thresholds: Vec<Threshold>,
    pub capacity: Option<Capacity>,
    pub first_desync: Value,
    pub saved_seconds: Vec<f64>,
    pub total: Measurements,
    pub stages: Vec<(String, Measurements)>,
    pub series: Vec<Sample>,
    /// Whether the first bot got in, and was found to be on the right server.
    #[serde(skip)]
    pub has_begun: bool,
    /// Bots that neither got in nor were refused.
    #[serde(skip)]
    pub lost_joins: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    /// At its end, from the start of the test.
    pub second: f64,
    #[serde(flatten)]
    pub metrics: KeyMetrics,
}

impl Record {
    pub fn new(address: &str, plan: &Plan, links: Vec<String>, segment: Segment) -> Self {
        Self {
            address: address.into(),
            maps: BTreeSet::new(),
            modes: BTreeSet::new(),
            links,
            seed: plan.seed(),
            segments: vec![segment],
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(),
            ended_early: None,
            thresholds: plan.thresholds.clone(),
            capacity: None,
            first_desync: Value::Null,
            saved_seconds: Vec::new(),
            total: Measurements::default(),
            stages: Vec::new(),
            series: Vec::new(),
            has_begun: false,
            lost_joins: 0,
        }
    }

    pub fn note(&mut self, saved: &[f64], first_desync: Value) {
        self.saved_seconds.extend(saved.iter().take(MAX_SAVED.saturating_sub(self.saved_seconds.len())));
        if self.first_desync.is_null() {
            self.first_desync = first_desync;
        }
    }

    pub fn merge_files(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut records: Vec<Self> = Vec::new();
        for path in paths {
            let data = report::read_saved(path, "load")?["data"].take();
            let record: Self = serde_path_to_error::deserialize(data)
                .with_context(|| format!("cannot read the report {}", path.display()))?;
            let is_twice = |other: &Self| {
                // Separate runs that were each whole may have shared a server.
                let is_same = |segment: &Segment| segment.count > 1 || other.started == record.started;
                other.segments.iter().any(|segment| record.segments.contains(segment) && is_same(segment))
            };
            ensure!(!records.iter().any(is_twice), "{} repeats a segment of an earlier file", path.display());
            records.push(record);
        }
        let mut records = records.into_iter();
        let mut merged = records.next().context("there is nothing to merge")?;
        records.for_each(|record| merged.merge(record));
        Ok(merged)
    }

    /// The series keeps this record's seconds.
    fn merge(&mut self, other: Self) {
        self.segments.extend(&other.segments);
        self.maps.extend(other.maps);
        self.modes.extend(other.modes);
        for link in other.links {
            if !self.links.contains(&link) {
                self.links.push(link);
            }
        }
        self.ended_early = self.ended_early.take().or(other.ended_early);
        self.capacity = None;
        self.note(&other.saved_seconds, other.first_desync);
        self.total.merge(&other.total);
        let mut rest = other.stages;
        for (name, stage) in &mut self.stages {
            if let Some(at) = rest.iter().position(|(other, _)| other == name) {
                stage.merge(&rest.remove(at).1);
            }
        }
        self.stages.extend(rest);
        for sample in &mut self.series {
            // A little before its end, so that a generator that stopped with this one still counts.
            let second = sample.second - 0.5 + self.started - other.started;
            let covering = other.series.get(other.series.partition_point(|sample| sample.second < second));
            covering.filter(|_| second >= 0.0).inspect(|covering| sample.metrics.merge(&covering.metrics));
        }
    }

    /// The number of segments that the run was split into, if some are not here.
    pub fn incomplete(&self) -> Option<usize> {
        self.segments.iter().map(|segment| segment.count).max().filter(|&count| count > self.segments.len())
    }
}
