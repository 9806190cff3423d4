//! Judges a record, and reports it.

use std::process::ExitCode;

use serde_json::{Value, json};

use super::metrics::{self, bottleneck};
use super::page;
use super::record::Record;
use super::threshold::Verdict;
use crate::report::{Comparable, Output};

const THRESHOLD_CROSSED: u8 = 99;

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
    let crossed: Vec<_> = verdicts.iter().filter(|verdict| !verdict.passed).collect();
    for Verdict { threshold, value, .. } in &crossed {
        let value = value.map_or("not measured".into(), crate::report::figure);
        eprintln!("threshold crossed: {threshold} ({value})");
    }
    let held_nothing =
        record.capacity.as_ref().is_some_and(|capacity| capacity.bots == 0 && capacity.limit().is_some());
    let status =
        if crossed.is_empty() && !held_nothing { ExitCode::SUCCESS } else { THRESHOLD_CROSSED.into() };
    // A reader that has gone must not hide a crossed threshold.
    published.or_else(|error| if crate::report::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(status)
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
