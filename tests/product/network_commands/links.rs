//! `surfd lag` over each kind of bad link.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::process::{assert_fails, json};

fn rows(options: &str) -> Vec<Value> {
    json(Path::new("."), &format!("lag surf_seams {options}"))["rows"].as_array().unwrap().clone()
}

fn number(row: &Value, path: &str) -> f64 {
    row.pointer(path).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {path} in {row}"))
}

#[test]
fn a_sweep_has_a_row_for_each_combination_and_runs_at_its_tick_rate() {
    let rows =
        rows("--ping 0,80 --jitter 0,5 --loss 0,2 --tick-rate 32,128 --fix on,off --bots 1 --duration 2s");
    let key = |row: &Value| {
        ["ping_ms", "jitter_ms", "loss_percent", "tick_rate", "fix"].map(|key| row[key].to_string())
    };
    assert_eq!(rows.iter().map(key).collect::<std::collections::BTreeSet<_>>().len(), 32);
    for row in &rows {
        let seconds = number(row, "/commands") / number(row, "/tick_rate");
        assert!((1.8..2.1).contains(&seconds) && row["corrections"] == 0, "{row}");
    }
}

#[test]
fn the_achieved_link_is_the_requested_one_in_each_direction() {
    let row = &rows("--up delay=90:loss=10:burst=3 --down delay=10:reorder=5:duplicate=4 --duration 20s")[0];
    assert_eq!((number(row, "/ping_ms"), number(row, "/requested/up/burst")), (100.0, 3.0));
    // Of some 6,000 packets each way, within four standard deviations.
    for (path, expected, within) in [
        ("up/delay_ms", 90.0, 1.0),
        ("up/loss_percent", 10.0, 3.5),
        ("up/burst", 3.0, 0.7),
        ("up/duplicate_percent", 0.0, 0.0),
        ("down/delay_ms", 10.0 + 0.05 * 50.0, 1.0),
        ("down/loss_percent", 0.0, 0.0),
        ("down/reorder_percent", 5.0, 1.2),
        ("down/duplicate_percent", 4.0, 1.1),
    ] {
        assert!((number(row, &format!("/achieved/{path}")) - expected).abs() <= within, "{path}: {row}");
    }
    // A rare burst outlasts the window, and earns fills.
    assert!(number(row, "/round_trip_ms/p50") >= 100.0 && row["desyncs"] == 0, "{row}");
}

#[test]
fn error_stays_zero_on_every_named_link_and_through_outages_of_two_and_a_half_seconds() {
    let links = "lan,cable,dsl,wifi,mobile,train,satellite,ping=100:bandwidth=96k,ping=100:drift=15000,\
        ping=100:drift=-15000,ping=400:outage=2500ms/6s,ping=400:up.outage=2500ms/6s,ping=100:spike=2500ms/6s,\
        ping=400:outage=2500ms/6s:loss=5:jitter=20,ping=100:down.outage=3s/8s,ping=100:reorder=30:duplicate=30";
    let rows = rows(&format!("--link {links} --bots 4 --duration 40s"));
    assert_eq!(rows.len(), 16);
    for row in &rows {
        assert!(number(row, "/snapshots_compared") > 1000.0, "{row}");
        assert_eq!(["/error/max", "/corrections", "/fills"].map(|path| number(row, path)), [0.0; 3], "{row}");
    }
}

#[test]
fn a_long_outage_or_spike_is_blamed_on_fills() {
    for row in &rows("--link ping=100:outage=3300ms/8s,ping=100:spike=3300ms/8s --bots 4 --duration 20s") {
        assert!(number(row, "/error/max") > 1.0 && number(row, "/velocity_error/max") > 1.0, "{row}");
        assert!(
            number(row, "/corrections") > 0.0 && row["corrections"] == row["corrections_by_fill"],
            "{row}"
        );
        assert_eq!(row["worst_correction"]["cause"], "fill");
    }
}

#[test]
fn a_drifting_clock_shows_in_the_age_of_snapshots() {
    let rows = rows("--link ping=100,ping=100:drift=10000 --bots 1 --duration 10s");
    let [steady, fast] = [0, 1].map(|at| number(&rows[at], "/snapshot_age_ms/max"));
    // It gains 100 ms in the ten seconds.
    assert!((90.0..110.0).contains(&(fast - steady)), "{steady} {fast}");
}

#[test]
fn the_csv_has_every_command_and_agrees_with_the_report() {
    let folder = tempdir().unwrap();
    let report = json(
        folder.path(),
        "lag surf_seams --ping 200 --fix server-only --bots 2 --duration 10s --csv c.csv",
    );
    let (row, mut reader) =
        (&report["rows"][0], csv::Reader::from_path(folder.path().join("c.csv")).unwrap());
    let lines: Vec<BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    for bot in ["1", "2"] {
        let commands: Vec<_> =
            lines.iter().filter(|line| line["bot"] == bot).map(|line| &line["command"]).collect();
        assert!(commands.len() > 600 && (1..).zip(commands).all(|(at, command)| *command == at.to_string()));
    }
    assert_eq!(row["desyncs"], lines.iter().filter(|line| line["cause"] == "desync").count());

    let worst = &row["worst_correction"];
    let is_worst = |line: &&BTreeMap<_, String>| {
        ["bot", "command"].iter().all(|&key| worst[key] == line[key].parse::<u64>().unwrap())
    };
    let line = lines.iter().find(is_worst).unwrap();
    let cell = |key: &str| line[key].parse::<f64>().unwrap();
    let distance = ["x", "y", "z"]
        .map(|axis| (cell(axis) - cell(&format!("server_{axis}"))).powi(2))
        .iter()
        .sum::<f64>()
        .sqrt();
    assert!(distance > 1.0 && (distance - number(worst, "/error")).abs() < 0.01, "{line:?} {worst}");
    assert_eq!(
        (cell("server_x"), &worst["field"]),
        (number(worst, "/position/0"), &line["field"].as_str().into())
    );
    // The round trip holds six whole sends of two commands, and each end may wait for its next send.
    assert!((12.0..=19.0).contains(&number(row, "/rollback_depth/max")), "{row}");
}

#[test]
fn a_mistyped_link_is_wrong_usage() {
    for (options, expected) in [
        ("--link moblie", "did you mean mobile?"),
        ("--link wifi:jiter=3", "did you mean jitter?"),
        ("--outage 5s/1s", "a longer period"),
        ("--up loss=101", "from 0 to 100"),
        ("--bandwidth 5", "from 1k to 1G"),
        ("--tick-rate 0", "from 20 to 1000"),
    ] {
        assert_fails(Path::new("."), &format!("lag {options}"), 2, &[expected]);
    }
}
