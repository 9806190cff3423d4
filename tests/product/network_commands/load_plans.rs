//! `surfd load` with stages, churn, thresholds, searches and segments.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::process::{Served, assert_fails, json, surfd};

fn status_and_json(folder: &Path, line: &str) -> (Option<i32>, Value) {
    let output = surfd(folder, line).arg("--json").output().unwrap();
    let report = serde_json::from_slice(&output.stdout);
    (output.status.code(), report.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))))
}

#[test]
fn the_servers_own_figures_come_with_a_plain_run() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let report = json(folder.path(), &format!("load {} --bots 24 --duration 1500ms", server.address()));
    let number = |path: &str| report.pointer(path).and_then(Value::as_f64).unwrap();
    assert_eq!(report["players"], 24);
    assert!(number("/tick_ms/p50") > 0.0 && number("/tick_ms/p50") <= number("/tick_ms/max"));
    assert!(number("/overruns") <= server.metric("overruns_total") && number("/join_ms/p50") > 0.0);
    server.status_when(|status| status["players"] == 0);
    assert!(number("/bytes_up") > server.metric("input_bytes_total"), "the wire carries more than the input");
    if cfg!(target_os = "linux") {
        assert!((1.0..500.0).contains(&number("/memory_mb")));
        let metrics = server.request("GET /metrics").1;
        assert!(metrics.contains("\nprocess_resident_memory_bytes "));
        // Part of all that the server has used, to the 10 ms in which the system counts.
        let used = number("/cpu_percent") / 100.0 * number("/data/total/server/seconds");
        let total = metrics.lines().find_map(|line| line.strip_prefix("process_cpu_seconds_total "));
        let total: f64 = total.unwrap().parse().unwrap();
        assert!((0.005..total + 0.005).contains(&used), "{used} s of {total} s");
    }
}

#[test]
fn a_plan_from_windows_runs_its_stages_and_a_crossed_threshold_gives_99() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let plan = "\u{feff}Stages = ['ramp 400ms 4', 'spike 300ms 6', 'hold 300ms', 'ramp 200ms 0']\r\n\
        links = ['lan', 'ping=300']\r\nthresholds = ['failed_joins==0', 'round_trip_ms max<250']\r\n";
    fs::write(folder.path().join("plan.toml"), plan).unwrap();
    let (status, report) =
        status_and_json(folder.path(), &format!("load {} --plan plan.toml", server.address()));
    let stages =
        report["stages"].as_array().unwrap().iter().map(|stage| json!([stage["name"], stage["bots"]]));
    let expected = json!([
        ["ramp to 4", 4],
        ["join to 6", 6],
        ["spike of 6", 6],
        ["leave to 4", 4],
        ["hold 4", 4],
        ["ramp to 1", 1]
    ]);
    assert_eq!(stages.collect::<Value>(), expected);
    assert_eq!((status, &report["bots_connected"], &report["disconnects"]), (Some(99), &6.into(), &0.into()));
    assert_eq!([0, 1].map(|at| report["thresholds"][at]["passed"].as_bool()), [Some(true), Some(false)]);
}

#[test]
fn a_crossed_threshold_can_end_a_long_test() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let line =
        format!("load {} --bots 1 --stage soak:1h --threshold commands<10 --abort-on-fail", server.address());
    let (status, report) = status_and_json(folder.path(), &line);
    assert!(
        status == Some(99) && report["warnings"].to_string().contains("a threshold was crossed"),
        "{report}"
    );
}

#[test]
fn churning_bots_come_back_and_are_not_counted_as_lost() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let report =
        json(folder.path(), &format!("load {} --bots 3 --duration 3s --churn 400ms/100ms", server.address()));
    let count = |key: &str| report[key].as_u64().unwrap();
    assert_eq!(["bots_connected", "failed_joins", "disconnects", "desyncs"].map(count), [3, 0, 0, 0]);
    assert!(
        count("rejoins") >= 3 && server.metric("joins_total") >= (3 + count("rejoins")) as f64,
        "{report}"
    );
}

#[test]
fn a_search_finds_the_servers_limit() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "--max-players 5");
    let line =
        format!("load {} --find-capacity --bots 2 --duration 800ms --threshold desyncs==0", server.address());
    let capacity = &json(folder.path(), &line)["capacity"];
    let tried = capacity["steps"].as_array().unwrap().iter().map(|step| step["bots"].clone());
    assert_eq!(
        (&capacity["bots"], tried.collect::<Value>()),
        (&5.into(), json!([2, 4, 8, 6, 5])),
        "{capacity}"
    );
}

#[test]
fn segments_share_the_bots_and_their_reports_merge() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let children = [(1, 0), (2, 200)].map(|(part, ping)| {
        let line = format!(
            "load {} --bots 5 --duration 3s --segment {part}/2 --ping {ping} --json",
            server.address()
        );
        surfd(folder.path(), &line).stdout(Stdio::piped()).spawn().unwrap()
    });
    let status = server.status_when(|status| status["players"] == 5).to_string();
    assert!((1..=5).all(|number| status.contains(&format!("\"bot {number}\""))), "{status}");
    let outputs = children.map(|child| child.wait_with_output().unwrap().stdout);
    ["a", "b"]
        .iter()
        .zip(&outputs)
        .for_each(|(name, json)| fs::write(folder.path().join(name), json).unwrap());
    let [a, b] = outputs.map(|json| serde_json::from_slice::<Value>(&json).unwrap());

    let (status, merged) = status_and_json(folder.path(), "load merge a b --threshold bots_connected>5");
    assert_eq!([&a, &b, &merged].map(|report| report["bots_connected"].as_u64().unwrap()), [3, 2, 5]);
    let [first, second, both] =
        [&a, &b, &merged].map(|report| report["snapshots_received"].as_u64().unwrap());
    assert_eq!((status, first + second), (Some(99), both));
    let age = |report: &Value, at: &str| report["snapshot_age_ms"][at].as_f64().unwrap();
    assert!(age(&merged, "p50") < age(&b, "p50") && age(&merged, "p95") >= 100.0, "{merged}");
    assert!([&a, &b].iter().any(|part| part["tick_ms"] == merged["tick_ms"]), "ticks are not counted twice");
    assert_eq!(json(folder.path(), "load merge b")["snapshot_age_ms"], b["snapshot_age_ms"]);
    assert_fails(folder.path(), "load merge a b a", 1, &["a repeats a segment"]);
}

#[test]
fn a_mistyped_plan_is_wrong_usage() {
    let folder = tempdir().unwrap();
    for (name, text) in
        [("key", "bots = 3\ntresholds = []"), ("value", "\nstages = ['hold']"), ("new", "version = 2")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (options, expected) in [
        ("--threshold tik_ms.p99<4", &["did you mean tick_ms?"][..]),
        ("--threshold tick_ms<4", &["'tick_ms p99<4'"]),
        ("--threshold overruns", &["a comparison"]),
        ("--stage rmap:1s:5", &["did you mean ramp?"]),
        ("--segment 4/3", &["1/3"]),
        ("--bots 2 --segment 3/3", &["too few"]),
        ("--plan key", &["line 2", "did you mean thresholds?"]),
        ("--plan value", &["line 2", "needs a time"]),
        ("--plan new", &["version 2"]),
    ] {
        let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        assert_fails(folder.path(), &format!("load {} {options}", silent.local_addr().unwrap()), 2, expected);
    }
}
