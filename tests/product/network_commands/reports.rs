//! Pages and baselines.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::process::{Served, assert_fails, json};

/// Runs `line` twice, the second time with `more` and the first run as its baseline.
fn against_itself(folder: &Path, line: &str, more: &str, titles: &[&str]) -> (Value, String) {
    fs::write(folder.join("<b>.json"), format!("\u{feff}{}", json(folder, line))).unwrap();
    let report = json(folder, &format!("{line} {more} --baseline <b>.json --html page.html"));
    let page = fs::read_to_string(folder.join("page.html")).unwrap();
    let figures: Vec<_> =
        page.split("<figure").skip(1).map(|rest| rest.split_once("</figure>").unwrap().0).collect();
    for title in titles {
        assert!(figures.iter().any(|figure| figure.contains(title) && figure.contains("<svg")), "{title}");
    }
    assert!(page.contains("&lt;b&gt;.json") && !page.contains("<b>") && !page.contains("NaN"));
    assert!(["<script", "src=", "href=", "url("].iter().all(|outside| !page.contains(outside)));
    (report, page)
}

fn change<'a>(report: &'a Value, row: &str, figure: &str) -> &'a Value {
    let is_it = |change: &&Value| change["row"].as_str().unwrap_or("") == row && change["figure"] == figure;
    report["baseline"].as_array().unwrap().iter().find(is_it).unwrap()
}

#[test]
fn lag_plots_its_error_and_finds_what_changed() {
    let folder = tempdir().unwrap();
    let line = "lag surf_seams --ping 200 --fix on,server-only --bots 2 --duration 8s";
    let (same, _) = against_itself(folder.path(), line, "", &[]);
    assert!(
        same["baseline"].as_array().unwrap().iter().all(|change| change["change_percent"] == 0.0),
        "{same}"
    );
    let titles = ["against ping", "baseline server-only", "over time", "plan of the map"];
    let (report, page) = against_itself(folder.path(), line, "--seed 2 --svg plot.svg", &titles);
    assert_eq!(change(&report, "on", "error max")["change_percent"], 0.0);
    assert_ne!(change(&report, "server-only", "error max")["change_percent"], 0.0);
    assert!(
        page.contains("<polygon")
            && page.contains(&fs::read_to_string(folder.path().join("plot.svg")).unwrap())
    );
}

#[test]
fn load_plots_tick_time_against_players() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let line = format!("load {} --duration 1s --segment 1/2", server.address());
    let (report, _) = against_itself(folder.path(), &line, "--ping 200", &["Tick time against players"]);
    assert!(change(&report, "", "snapshot_age_ms p99")["now"].as_f64().unwrap() >= 100.0);
}

#[test]
fn rampbugs_plots_each_fix() {
    let folder = tempdir().unwrap();
    let (report, _) =
        against_itself(folder.path(), "rampbugs --runs 200", "--seed 2", &["each fix", "kind of ramp"]);
    assert_eq!(change(&report, "off", "rampbugs")["now"], report["rows"][2]["rampbugs"].as_f64().unwrap());
}

#[test]
fn a_wrong_baseline_or_path_is_refused_before_the_run() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("other"), r#"{"report": "load", "version": 1}"#).unwrap();
    fs::write(folder.path().join("newer"), r#"{"report": "lag", "version": 2}"#).unwrap();
    fs::write(folder.path().join("cut"), "{\n\"report\":").unwrap();
    for (options, expected) in [
        ("--baseline other", "not what `surfd lag --json` prints"),
        ("--baseline newer", "version 2"),
        ("--baseline cut", "line 2"),
        ("--html nowhere/page.html", "cannot write nowhere/page.html"),
        ("--html page.html --csv nowhere/c.csv", "cannot write nowhere/c.csv"),
    ] {
        assert_fails(folder.path(), &format!("lag --duration 7d {options}"), 1, &[expected]);
    }
    assert!(!folder.path().join("page.html").exists());
    assert_fails(folder.path(), "load merge other", 1, &["cannot read the report other"]);
}
