//! `surfd lag`'s models, its account of the worst correction, and its controls.

use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::process::{json, surfd};

fn lag(options: &str) -> Value {
    json(Path::new("."), &format!("lag --bots 4 --duration 12s {options}"))
}

fn number(row: &Value, path: &str) -> f64 {
    row.pointer(path).and_then(Value::as_f64).unwrap_or_else(|| panic!("{path}: {row}"))
}

fn first_row(options: &str) -> Value {
    lag(options)["rows"][0].clone()
}

#[test]
fn a_model_with_surfds_own_choices_agrees_with_the_real_thing() {
    let [real, model] =
        ["", "--snapshot-rate 32"].map(|switch| first_row(&format!("--ping 200 --loss 5 {switch}")));
    assert!(real["choices"].is_null() && real["design"].is_null() && real["model"] == "surfd");
    assert_eq!(model["design"], "surfd model snapshot-rate=32");
    assert_eq!([&real, &model].map(|row| number(row, "/error/max")), [0.0; 2]);
    for path in ["/others_error/p99", "/bytes_down_per_s", "/snapshots_compared"] {
        assert!((0.7..1.3).contains(&(number(&model, path) / number(&real, path))), "{path}: {real} {model}");
    }
}

#[test]
fn each_model_shows_error_for_its_own_reason_and_none_without_it() {
    for (model, link, cure, cause) in [
        ("source", "--ping 100", "--server-triggers=false", "desyncs"),
        ("source --server-triggers=false --tolerance 0", "--ping 100", "--round-state 0", "desyncs"),
        (
            "source --server-triggers=false",
            "--link ping=100:outage=600ms/4s",
            "--repeat 64 --commands on-arrival",
            "corrections_by_fill",
        ),
        ("quake3", "--ping 100 --loss 10", "--repeat 16", "corrections_by_fill"),
        (
            "tick-locked --repeat 16",
            "--link ping=100:spike=150ms/3s",
            "--commands wait",
            "corrections_by_fill",
        ),
    ] {
        let [ill, cured] = ["", cure].map(|cure| first_row(&format!("--model {model} {link} {cure}")));
        assert!(
            number(&ill, "/error/max") > 0.0 && number(&ill, &format!("/{cause}")) > 0.0,
            "{model}: {ill}"
        );
        assert_eq!((number(&cured, "/error/max"), &cured["corrections"]), (0.0, &0.into()), "{model} {cure}");
        assert_eq!(number(&first_row(link), "/error/max"), 0.0, "{link}");
    }
}

#[test]
fn a_tolerance_trades_corrections_for_error_that_is_still_reported() {
    let [exact, tolerant] = [0.0, 0.5].map(|units| {
        first_row(&format!("--ping 100 --round-state 0.03 --server-triggers --tolerance {units}"))
    });
    assert!(number(&tolerant, "/corrections") * 10.0 < number(&exact, "/corrections"));
    assert!(number(&tolerant, "/error/p95") > 0.0);
}

#[test]
fn more_snapshots_and_a_longer_delay_draw_others_better() {
    let report = lag("--ping 100 --loss 5 --snapshot-rate 8,64 --interp-delay 0,200");
    let of = |path| [0, 1, 2, 3].map(|at| number(&report["rows"][at], path));
    let (error, bytes) = (of("/others_error/p95"), of("/bytes_down_per_s"));
    assert!(error[0] > error[1] && error[2] > error[3] && error[1] > error[3], "{error:?}");
    assert!(bytes[0] == bytes[1] && bytes[2] > 6.0 * bytes[0], "{bytes:?}");
}

#[test]
fn the_worst_correction_has_a_story_and_scenarios_that_end_as_far_apart() {
    let folder = tempdir().unwrap();
    for (options, expected) in [
        ("--link train --max-lateness 500ms --duration 60s", "given !restart"),
        (
            "surf_seams --ping 0 --fix server-only --duration 8s",
            "No command was lost. The server's rampbug fix acted",
        ),
        ("--ping 200 --model source", "A teleport moved the player on the server alone"),
    ] {
        let report = json(folder.path(), &format!("lag {options} --scenarios worst"));
        let (story, worst) = (&report["story"], &report["rows"][0]["worst_correction"]);
        assert!(story["text"].as_str().unwrap().contains(expected), "{story}");
        assert!(
            (0.0..200.0).contains(&(number(worst, "/command") - number(story, "/parted_command"))),
            "{story}"
        );
        let [server, client] = ["server", "client"].map(|end| {
            let file = format!("worst/{end}.json");
            assert!(
                surfd(folder.path(), &format!("simulate {file} --check")).output().unwrap().status.success()
            );
            let scenario: Value =
                serde_json::from_slice(&std::fs::read(folder.path().join(file)).unwrap()).unwrap();
            let last = scenario["ticks"].as_array().unwrap().last().unwrap()["position"].clone();
            serde_json::from_value::<glam::Vec3>(last).unwrap()
        });
        let place: glam::Vec3 = serde_json::from_value(worst["position"].clone()).unwrap();
        assert!(server.distance(place) < 0.1, "{server} {worst}");
        assert!(
            (f64::from(server.distance(client)) / number(worst, "/error") - 1.0).abs() < 0.01,
            "{client} {worst}"
        );
    }
}

#[test]
fn every_report_has_a_control_and_says_if_one_shows_no_error() {
    let shown = |options| {
        Vec::from_iter(
            lag(options)["controls"].as_array().unwrap().iter().map(|it| it["shows_error"] == true),
        )
    };
    assert_eq!(shown("--ping 0"), [true]);
    assert_eq!(shown("surf_seams --ping 100 --fix server-only"), [true, true]);
    let output =
        surfd(Path::new("."), "lag kz_intro --ping 100 --fix server-only --duration 5s").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Warning: The control with the fix on the server only shows no error"), "{text}");
}
