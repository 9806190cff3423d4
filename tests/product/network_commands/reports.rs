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

/// Its report is still printed.
fn assert_crossed(folder: &Path, line: &str, expected: &[&str]) {
    let output = crate::process::surfd(folder, line).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(99) && !output.stdout.is_empty(), "{line}: {message}");
    assert!(expected.iter().all(|part| message.contains(part)), "{line}: {message}");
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

#[test]
fn lag_and_rampbugs_fail_on_a_threshold_in_any_row_and_the_page_says_so() {
    let folder = tempdir().unwrap();
    let lag = "lag surf_seams --ping 200 --bots 2 --duration 8s --threshold error.max==0,commands>500";
    let passed = json(folder.path(), lag);
    assert_eq!([0, 1].map(|at| &passed["thresholds"][at]["passed"]), [true, true]);
    let line = format!("{lag} --fix on,server-only --html page.html");
    assert_crossed(folder.path(), &line, &["threshold crossed: error.max==0", "in server-only"]);
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.find("<p class=\"failure\">Threshold crossed: error").unwrap() < page.find("<dl>").unwrap());

    json(folder.path(), "rampbugs --runs 200 --fix on --threshold rampbugs==0");
    assert_crossed(folder.path(), "rampbugs --runs 200 --threshold rampbugs==0", &["in off"]);
    for (threshold, status, expected) in [
        ("eror.max==0", 2, "did you mean error?"),
        ("error.p90==0", 2, "p50, p95, p99 and max"),
        ("fills<=baseline", 1, "give --baseline"),
    ] {
        assert_fails(
            folder.path(),
            &format!("lag --duration 7d --threshold {threshold}"),
            status,
            &[expected],
        );
    }
}

#[test]
fn every_figure_that_takes_a_threshold_is_in_a_row() {
    let folder = tempdir().unwrap();
    for (command, options) in [("lag", "--ping 0 --bots 2 --duration 2s"), ("rampbugs", "--runs 20")] {
        let refusal =
            crate::process::surfd(folder.path(), &format!("{command} --threshold qqq==0")).output().unwrap();
        let refusal = String::from_utf8(refusal.stderr).unwrap();
        let keys = refusal.split_once("they are ").unwrap().1.lines().next().unwrap();
        let row = json(folder.path(), &format!("{command} {options}"))["rows"][0].take();
        assert!(keys.split(", ").all(|key| row[key].is_number() || row[key]["p95"].is_number()), "{keys}");
    }
}

#[test]
fn all_three_fail_against_a_baseline_and_warn_if_it_had_other_settings() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let load = format!("load {} --bots 2 --duration 1s", server.address());
    for (line, worse, figure, setting) in [
        (
            "lag --ping 100 --duration 4s --bots 12",
            "--whole-poses",
            "bytes_down_per_s",
            "whole_poses was false",
        ),
        ("rampbugs --fix off", "--runs 600", "rampbugs", "runs was 200"),
        (&load, "--ping 300", "snapshot_age_ms.p50", r#"links was ["plain"] and is ["ping=300"]"#),
    ] {
        let usual = format!("{line}{}", if line.starts_with("ramp") { " --runs 200" } else { "" });
        fs::write(folder.path().join("saved"), json(folder.path(), &usual).to_string()).unwrap();
        let gate = format!("--baseline saved --threshold {figure}<=baseline+10%");
        assert_crossed(
            folder.path(),
            &format!("{line} {worse} {gate} --json"),
            &["crossed", "against", setting],
        );
        if line != load {
            let same = json(folder.path(), &format!("{usual} {gate}"));
            assert!(same["thresholds"][0]["passed"] == true && same["baseline_warning"].is_null());
        }
    }
}

#[test]
fn load_names_what_it_ran_on_and_tells_its_links_apart() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let line = format!("load {} --bots 4 --duration 1s --link lan:share=3,ping=300", server.address());
    let report = json(folder.path(), &line);
    assert_eq!([&report["maps"][0], &report["modes"][0]], ["surf_intro", "surf"]);
    assert_eq!(report["surfd_version"], env!("CARGO_PKG_VERSION"));
    let [near, far] = ["lan:share=3", "ping=300"].map(|link| &report["by_link"][link]);
    assert_eq!([&near["bots_connected"], &far["bots_connected"]], [3, 1]);
    assert!(far["round_trip_ms"]["p50"].as_f64().unwrap() >= 300.0, "{far}");
    fs::write(folder.path().join("saved"), report.to_string()).unwrap();
    assert_eq!(json(folder.path(), "load merge saved")["by_link"]["ping=300"]["bots_connected"], 1);
}

#[test]
fn lag_plays_a_trace_under_changed_cvars() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("Cafe.csv"), "seconds,ping_ms\n0,120\n4,\n6,120\n").unwrap();
    let line = "lag --bots 2 --duration 14s --link trace=Cafe.csv";
    let report = json(folder.path(), line);
    let row = &report["rows"][0];
    assert_eq!([&row["ping_ms"], &row["loss_percent"], &row["corrections"], &row["fills"]], [120, 25, 0, 0]);
    assert!(report["rows"][1].is_null() && row["snapshots_lost"].as_u64().unwrap() > 200, "{row}");
    assert!(
        json(folder.path(), &format!("{line} --max-lateness 1s"))["rows"][0]["fills"].as_u64().unwrap() > 0
    );

    let finishes = |cvars| {
        json(folder.path(), &format!("lag --bots 2 --ping 0 --duration 40s {cvars}"))["rows"][0]["finishes"]
            .take()
    };
    assert!(finishes("") != 0 && finishes("--cvar sv_airaccelerate=0") == 0);
    assert_fails(folder.path(), "lag --trace nothing.csv", 2, &["cannot read nothing.csv"]);
}
