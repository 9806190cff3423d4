//! Runs under physics revision 2, through every mechanic, which must give the same bits for good.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use serde::Deserialize;
use serde_json::Value;
use surfd_client_sim::bots::pilot::NavData;
use surfd_maps::{Map, MapHash};
use surfd_movement::{Effect, Revision, Trigger, Zone, ZoneKind};
use surfd_protocol::replay::Replay;

use super::state_hashes::hashes;
use super::{bytes, folder_with, pinned, sample};
use crate::process::{assert_fails, json, surfd};

#[derive(Deserialize)]
struct Pin {
    every: usize,
    hashes: String,
}

#[test]
fn every_mechanic_gives_its_pinned_states_and_keeps_its_bytes() {
    let pins: BTreeMap<String, Pin> = serde_json::from_value(pinned("mechanics/hashes.json")).unwrap();
    let files = fs::read_dir(sample("mechanics")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(files.filter(|file| file.extension().unwrap() == "replay").count(), pins.len());
    let mut worlds = HashMap::new();
    for (name, pin) in pins {
        let stored = bytes(&format!("mechanics/{name}.replay"));
        let replay = Replay::from_bytes(&stored).unwrap();
        assert!(replay.to_bytes() == stored, "{name} is written differently");
        let label = &replay.header.label;
        let world = worlds.entry(label.map.clone()).or_insert_with(|| {
            let map = Map::from_bytes(&bytes(&format!("mechanics/{}.surfmap", label.map))).unwrap();
            assert_eq!(
                MapHash::of(&map.to_bytes()).0,
                label.map_hash,
                "{} is written differently",
                label.map
            );
            map.to_world()
        });
        let (found, expected) = (hashes(&replay, world, pin.every), Vec::from_iter(pin.hashes.split(' ')));
        assert_eq!(found.len(), expected.len(), "{name}");
        let first = found.iter().zip(expected).position(|(found, expected)| found != expected);
        assert_eq!(first.map(|at| at * pin.every), None, "{name} differs from this tick");
    }
}

#[test]
fn a_route_gives_its_time() {
    let folder =
        folder_with(&[("kz_intro.route", "a.route"), ("mechanics/kz_intro.surfmap", "kz_intro.bsp")]);
    assert_eq!(json(folder.path(), "records verify a.route --map kz_intro.bsp")["verdict"], "same");
}

/// Revision 3 moves this run by about 40 units.
#[test]
fn bots_play_a_route_that_still_finishes_under_the_newest_revision() {
    let folder = folder_with(&[
        ("mechanics/route-01-surf_seams.replay", "a.route"),
        ("mechanics/surf_seams.surfmap", "surf_seams.bsp"),
    ]);
    let line = "lag surf_seams.bsp --ping 0 --fix on --bots 1 --duration 1s --routes a.route";
    let lag = surfd(folder.path(), line).output().unwrap();
    assert!(lag.status.success() && !String::from_utf8_lossy(&lag.stderr).contains("route"), "{lag:?}");
}

#[test]
fn bots_do_not_play_a_moved_route_that_no_longer_ranks() {
    let replay = Replay::from_bytes(&bytes("mechanics/route-01-surf_seams.replay")).unwrap();
    let mut rules = replay.header.rules.clone();
    rules.revision = Revision::NEWEST;
    let playable = |map: &Map| {
        NavData::with_replays(map, &map.to_world(), std::slice::from_ref(&replay)).routes(&rules).1
    };
    let map = Map::from_bytes(&bytes("mechanics/surf_seams.surfmap")).unwrap();
    assert_eq!(playable(&map), 1);

    let mut with_missed_stage = map.clone();
    let stage = Effect::Zone(Zone { kind: ZoneKind::Stage, track: 0, number: 50 });
    with_missed_stage.world.triggers.push(Trigger::new(Vec::new(), stage));
    assert_eq!(playable(&with_missed_stage), 0);

    let mut without_end = map;
    let is_end = |it: &Trigger| matches!(it.effect, Effect::Zone(Zone { kind: ZoneKind::End, .. }));
    without_end.world.triggers.retain(|it| !is_end(it));
    assert_eq!(playable(&without_end), 0);
}

#[test]
fn a_browsers_scenario_runs_under_revision_2_to_the_last_bit() {
    let folder = folder_with(&[("browser-scenario.json", "s.json")]);
    let output = surfd(folder.path(), "simulate s.json").output().unwrap();
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    let motion = |tick: &Value| [tick["position"].clone(), tick["velocity"].clone()];
    let found = Vec::from_iter(lines.map(|line| motion(&serde_json::from_str(line).unwrap())));
    let mut saved = pinned("browser-scenario.json");
    assert_eq!(found, Vec::from_iter(saved["ticks"].as_array().unwrap().iter().map(motion)));

    saved["physics"] = 1.into();
    fs::write(folder.path().join("s.json"), saved.to_string()).unwrap();
    assert_fails(folder.path(), "simulate s.json", 1, &["s.json", "physics", "revision 1"]);
}
