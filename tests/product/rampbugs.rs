//! `surfd rampbugs`, run as a user runs it.

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{assert_fails, json, surfd};

fn column(report: &Value, pointer: &str) -> Vec<u64> {
    report["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row.pointer(pointer).unwrap().as_u64().unwrap())
        .collect()
}

#[test]
fn generated_ramps_have_no_rampbugs_with_the_fix_and_no_obstacle_is_passed() {
    let report = json(TempDir::new().unwrap().path(), "rampbugs --runs 7800 --seed 11");
    assert_eq!(column(&report, "/runs"), [7800; 3]);
    let [on, classic, off] = column(&report, "/rampbugs")[..] else { panic!() };
    assert!(on == 0 && classic > 0 && off > 2 * classic, "{on}, {classic}, {off}");
    let nudges = column(&report, "/nudges");
    assert!(nudges[0] > 1000 && nudges[1] > 1000 && nudges[2] == 0);
    assert!(column(&report, "/most_sweeps_in_a_tick")[0] <= 24);
    assert!(column(&report, "/obstacles/reached").iter().all(|&reached| reached > 200));
    assert_eq!(column(&report, "/obstacles/passed"), [0; 3]);
    let kinds = report["rows"][0]["kinds"].as_array().unwrap();
    assert!(kinds.len() == 26 && kinds.iter().all(|kind| kind["runs"] == 300));
}

#[test]
fn a_seed_repeats_its_result_and_another_does_not() {
    let folder = TempDir::new().unwrap();
    let run = |seed: u32| {
        json(folder.path(), &format!("rampbugs --runs 300 --fix off --seed {seed}"))["rows"].clone()
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_rampbug_on_a_map_becomes_a_scenario_that_repeats_it_and_that_the_fix_cures() {
    let folder = TempDir::new().unwrap();
    let report = json(folder.path(), "rampbugs surf_seams --runs 200 --fix on,off --max-scenarios 5");
    let [on, off] = column(&report, "/rampbugs")[..] else { panic!() };
    assert!(on == 0 && off > 20, "{on}, {off}");
    let failures = report["rows"][1]["failures"].as_array().unwrap();
    assert_eq!(failures.len(), 5);
    for file in failures.iter().map(|failure| failure["file"].as_str().unwrap()) {
        assert!(
            surfd(folder.path(), &format!("simulate --check --fix off {file}"))
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_fails(folder.path(), &format!("simulate --check --fix on {file}"), 1, &["differs"]);
    }
}

#[test]
fn head_surfers_meet_the_lips_under_a_ramp_and_are_counted_apart() {
    // In metres with y up: a smooth ramp, and far above it an underside of strips 0.05 units out of line.
    let quad = |from: f64, to: f64, foot: f64, lean: f64| {
        let (top, z) = (foot + 20.0, 15.0 * lean);
        format!("v {from} {foot} 0\nv {to} {foot} 0\nv {to} {top} {z}\nv {from} {top} {z}\nf -4 -3 -2 -1\n")
    };
    let strips =
        (0..32).map(f64::from).map(|at| quad(at * 3.0, at * 3.0 + 3.0, 100.0 + at % 2.0 * 0.002, 1.0));
    let folder = TempDir::new().unwrap();
    let text: String = strips.chain([quad(0.0, 96.0, 0.0, -1.0)]).collect();
    std::fs::write(folder.path().join("surf_under.obj"), text).unwrap();
    let command = "rampbugs surf_under.obj --runs 1000 --fix on,off --max-scenarios 0";
    let report = json(folder.path(), command);
    assert_eq!(column(&report, "/styles/head_surfing/runs"), [100; 2]);
    assert!(column(&report, "/styles/head_surfing/ramp_ticks")[0] > 1000);
    let [on, off] = column(&report, "/styles/head_surfing/rampbugs")[..] else { panic!() };
    assert!(on == 0 && off > 20, "{on}, {off}");
    assert_eq!(column(&report, "/rampbugs"), [on, off]);
    assert!(column(&report, "/styles/displacement/runs")[0] > 800);
    assert!((200..300).contains(&column(&report, "/styles/ducked/runs")[0]));
    let table = String::from_utf8(surfd(folder.path(), command).output().unwrap().stdout).unwrap();
    assert!(table.contains("head-surfing") && table.contains(&format!("{off} / 100")), "{table}");
    let solids = json(folder.path(), "rampbugs surf_intro --runs 100 --fix on");
    assert!(solids["rows"][0]["styles"]["displacement"].is_null(), "{solids}");
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_surf_maps_have_at_most_three_rampbugs_in_100_000_runs() {
    let maps = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/maps");
    for map in [
        "map/utopia.map",
        "source-bsp/surf_tutorial_b2.bsp",
        "source-bsp/surf_10x_final.bsp.bz2",
        "source-bsp/surf_year3000.bsp.bz2",
        "source-bsp/surf_legends_lite.bsp.bz2",
        "source-bsp/surf_japan_ptad.bsp.bz2",
        "goldsrc-bsp/surf_ski_2.bsp",
        "census/surf_fastspiral_retro.bsp.bz2",
        "../runs/surf_anoobis.obj",
    ] {
        let report = json(maps.as_ref(), &format!("rampbugs {map} --runs 70000 --fix on --max-scenarios 0"));
        let row = &report["rows"][0];
        assert!(
            row["rampbugs"].as_u64().unwrap() <= 2 && row["symptoms"]["sinking"].is_null(),
            "{map}: {row}"
        );
    }
}
