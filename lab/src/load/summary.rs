//! Judges a record, and reports it.

use std::process::ExitCode;

use serde_json::{Value, json};

use super::metrics::{self, bottleneck};
use super::page;
use super::record::Record;
use crate::report::{Comparable, Output, Verdict, conclude};

pub const COMPARABLE: Comparable = Comparable {
    command: "load",
    row_keys: &[],
    figures: &[
        "capacity/bots",
        "players",
        "tick_ms/p50",
        "tick_ms/p99",
        "tick_ms/max",
        "overruns",
        "cpu_percent",
        "memory_mb",
        "join_ms/p99",
        "snapshot_age_ms/p99",
        "failed_joins",
        "disconnects",
        "corrections",
        "delivered_percent",
        "bot_bytes_up_per_s",
        "bot_bytes_down_per_s",
    ],
    settings: &["maps", "modes", "links", "bots"],
    judged: &[],
};

pub fn publish(record: &Record, output: &Output) -> anyhow::Result<ExitCode> {
    // A search crosses its thresholds on purpose.
    let judged = record.thresholds.iter().filter(|_| record.capacity.is_none());
    let verdicts: Vec<Verdict> = judged.map(|threshold| threshold.judge(&record.total)).collect();
    let warnings = warnings(record);
    let stages = record.stages.iter().map(|(name, stage)| {
        let mut figures = metrics::json(stage);
        figures.extend([("name".into(), json!(name)), ("bots".into(), json!(stage.bots))]);
        figures
    });
    let mut result = Value::Object(metrics::json(&record.total));
    for (key, value) in [
        ("maps", json!(record.maps)),
        ("modes", json!(record.modes)),
        ("links", json!(record.links)),
        ("bots", json!(record.total.bots)),
        ("by_link", record.total.by_link.iter().map(|(name, link)| (name, metrics::of_link(link))).collect()),
        ("failure_reasons", json!(record.total.failure_reasons)),
        ("disconnect_reasons", json!(record.total.disconnect_reasons)),
        ("first_desync", record.first_desync.clone()),
        ("saved_seconds", json!(record.saved_seconds)),
        ("stages", stages.collect()),
        ("thresholds", json!(verdicts)),
        ("capacity", json!(record.capacity)),
        ("warnings", json!(warnings)),
        ("data", json!(record)),
    ] {
        result[key] = value;
    }
    if output.is_json() {
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    }
    let published = output.finish(&result, page::document(record, &verdicts, &warnings, output));
    let held_nothing =
        record.capacity.as_ref().is_some_and(|capacity| capacity.bots == 0 && capacity.limit().is_some());
    conclude(published, &verdicts, held_nothing)
}

fn warnings(record: &Record) -> Vec<String> {
    let behind = record.stages.iter().rev().find_map(|(name, stage)| Some((name, bottleneck(stage)?)));
    let warnings = [
        record.ended_early.as_ref().map(|cause| format!("The test ended early: {cause}.")),
        behind.map(|(stage, how)| {
            format!(
                "The generator was the bottleneck in \"{stage}\": {how}. That inflates snapshot age and lightens \
                 the load. Give it cores of its own, or split the run with --segment."
            )
        }),
        record.total.server.is_none().then(|| "The server did not send its figures.".into()),
        record.incomplete().map(|count| format!("This covers {} of {count} segments.", record.segments.len())),
    ];
    warnings.into_iter().flatten().collect()
}
