//! `--routes` with another timer's replay.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use super::piloted;
use crate::process::{Served, json, surfd};

/// Without the waypoints by which bots would find their way.
fn write_bare(folder: &Path, name: &str) {
    let mut map = surfd_maps::built_in(name).unwrap();
    map.route.clear();
    fs::write(folder.join(format!("{name}.bsp")), map.to_bytes()).unwrap();
}

#[test]
fn bots_finish_a_map_by_a_run_that_they_cannot_finish_alone() {
    let folder = tempdir().unwrap();
    write_bare(folder.path(), "kz_intro");
    let mut run = piloted("kz_intro", "kz", 10_000);
    // As a timer's replay does, it begins on the move.
    run.ticks.drain(..90);
    fs::write(folder.path().join("run.replay"), run.bhoptimer(9)).unwrap();
    fs::write(folder.path().join("left_out.mtv"), "MMTV").unwrap();
    let finishes = |routes: &str| {
        let lag =
            json(folder.path(), &format!("lag kz_intro.bsp --ping 100 --fix on --duration 40s {routes}"));
        assert_eq!(lag["rows"][0]["desyncs"], 0);
        lag["rows"][0]["finishes"].as_u64().unwrap()
    };
    let [led, alone] = ["--routes .", ""].map(finishes);
    assert!(led >= 2 && alone == 0, "{led} and {alone}");
}

#[test]
fn a_run_at_another_tick_rate_is_followed_and_one_of_another_map_is_not() {
    let folder = tempdir().unwrap();
    write_bare(folder.path(), "surf_seams");
    fs::write(folder.path().join("surf_seams.rec"), piloted("surf_seams", "surf", 5000).rec(101, 1)).unwrap();
    let mut elsewhere = piloted("surf_seams", "surf", 400);
    elsewhere.ticks.iter_mut().for_each(|(_, state)| state.position.z += 5000.0);
    fs::write(folder.path().join("other.momrec"), elsewhere.momentum(0)).unwrap();
    let log = |options: &str| {
        let line =
            format!("lag surf_seams.bsp --mode surf-css --ping 0 --fix on --bots 1 --duration 1s {options}");
        String::from_utf8(surfd(folder.path(), &line).env("SURFD_LOG", "info").output().unwrap().stderr)
            .unwrap()
    };
    let [own, other] = ["--routes surf_seams.rec", "--routes other.momrec"].map(log);
    assert!(own.contains("bots follow all"), "{own}");
    assert!(other.contains("cannot get from the map's start") && other.contains("other.momrec"), "{other}");
}

#[test]
fn a_servers_bots_and_those_of_a_load_test_take_such_runs() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("surf_intro.rec"), piloted("surf_intro", "surf", 300).rec(101, 1)).unwrap();
    let server = Served::start(folder.path(), "--bots 1 --routes surf_intro.rec");
    let report = json(folder.path(), &format!("load {} --bots 2 --duration 2s --routes .", server.address()));
    assert!(
        report["bots_connected"] == 2 && report["desyncs"] == 0 && report["disconnects"] == 0,
        "{report}"
    );
}
