//! `surfd map check`: verdicts, errors and folders.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::map_text::{entity, slab, wedge};
use crate::process::{assert_fails, json, surfd};

const SPAWN: &str = "info_player_start|origin=0 0 8";

/// A floor along x, with a thick wall from 400 on.
fn map(entities: &[String]) -> String {
    entity("worldspawn", &(slab([-512, 512], [-64, 0]) + &slab([400, 900], [-64, 400]))) + &entities.concat()
}

fn timed(entities: &[String]) -> String {
    let zone = |name, x| entity(&format!("trigger_multiple|targetname={name}"), &slab(x, [0, 64]));
    map(&[entity(SPAWN, ""), zone("map_start", [-64, 64]), zone("map_end", [300, 364]), entities.concat()])
}

fn folder() -> TempDir {
    let teleport = |x| entity("trigger_teleport|target=in|spawnflags=1", &slab(x, [-200, 64]));
    let (over_nothing, destination) = (
        entity("info_player_start|origin=-700 0 300", ""),
        entity("info_target|targetname=in|origin=-300 0 1", ""),
    );
    let scripts: Vec<_> = (0..40).map(|x| entity(&format!("logic_script|origin={x} 0 0"), "")).collect();
    let zones = r#"[{"type": "start", "point_a": [-64, -64, 0], "point_b": [64, 64, 64]},
        {"type": "end", "point_a": [600, -64, 0], "point_b": [700, 64, 64]}]"#;
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("good.map", timed(&[])),
        ("deep/er/<b>changed.map", timed(&scripts)),
        ("untimed.map", map(&[over_nothing.clone(), teleport([-800, -600]), destination.clone()])),
        ("fall.map", map(&[over_nothing])),
        ("loop.map", timed(&[teleport([-400, -200]), destination])),
        ("walled.map", timed(&[])),
        ("walled.json", zones.into()),
        ("cut.bsp", "VBSP".into()),
        ("good.nav.bz2", String::new()),
    ] {
        // Windows allows no angle bracket in a name.
        let path = folder.path().join("maps").join(if cfg!(windows) {
            name.replace("<b>", "")
        } else {
            name.into()
        });
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn each_map_of_a_folder_gets_a_verdict_and_its_worst_finding_comes_first() {
    let folder = folder();
    let checks = json(folder.path(), "map check maps");
    let facts = |check: &Value| {
        let (name, first) = (check["name"].as_str().unwrap().replace("<b>", ""), &check["findings"][0]);
        json!([name, check["verdict"], first["severity"], first["kind"], first["position"]])
    };
    assert_eq!(
        checks.as_array().unwrap().iter().map(facts).collect::<Vec<_>>(),
        [
            json!(["cut", "broken", "error", "unreadable", null]),
            json!(["fall", "broken", "error", "spawn_without_floor", [-700.0, 0.0, 300.0]]),
            json!(["loop", "broken", "error", "teleport_loop", [-300.0, 0.0, -68.0]]),
            json!(["walled", "broken", "error", "zone_without_room", [650.0, 0.0, 32.0]]),
            json!(["untimed", "no_timer", "warning", "missing_zone", [-700.0, 0.0, 300.0]]),
            json!(["changed", "changed", "warning", "unsupported", [0.0, 0.0, 0.0]]),
            json!(["good", "playable", null, null, null]),
        ]
    );
    assert!(
        checks[3]["findings"][1]["detail"].as_str().unwrap().contains("the map's own timer would be used")
    );
    assert_eq!(
        (checks[5]["findings"].as_array().unwrap().len(), &checks[5]["findings"][0]["count"]),
        (1, &json!(40))
    );
    assert_eq!(json(folder.path(), "map check maps/deep --all")[0]["findings"].as_array().unwrap().len(), 40);
}

#[test]
fn a_short_drop_back_into_a_teleport_is_a_loop_and_a_long_one_is_a_course() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = |height| {
        let pit = entity("trigger_teleport|target=top|spawnflags=1", &slab([-800, -600], [-64, 0]));
        let top = entity(&format!("info_target|targetname=top|origin=-700 0 {height}"), "");
        fs::write(folder.path().join("a.map"), timed(&[pit, top])).unwrap();
        json(folder.path(), "map check a.map")["findings"][0]["kind"].clone()
    };
    assert_eq!([40, 400].map(kinds), [json!("teleport_loop"), Value::Null]);
}

#[test]
fn only_strict_makes_an_error_fail() {
    let folder = folder();
    let status =
        |line| surfd(folder.path(), &format!("map check {line}")).output().unwrap().status.code().unwrap();
    let lines = [
        "maps",
        "maps/loop.map",
        "maps --strict",
        "maps/loop.map --strict",
        "--strict maps/deep maps/untimed.map",
    ];
    assert_eq!(lines.map(status), [0, 0, 1, 1, 0]);
    assert_fails(folder.path(), "map check maps/cut.bsp", 1, &["truncated"]);
    assert_fails(folder.path(), "map check maps --zones maps/walled.json", 1, &["is for one map"]);
}

#[test]
fn the_page_has_every_finding_and_a_name_stays_text() {
    let folder = folder();
    let page = |maps| {
        assert!(
            surfd(folder.path(), &format!("map check {maps} --html a.html"))
                .output()
                .unwrap()
                .status
                .success()
        );
        fs::read_to_string(folder.path().join("a.html")).unwrap()
    };
    let all = page("maps");
    assert!(all.contains("teleport loop") && all.contains("logic_script") && !all.contains("<b>"));
    assert!(page("maps/loop.map").contains("<svg"));
}

#[test]
fn a_ramp_may_lead_onto_one_that_moves() {
    let folder = tempfile::tempdir().unwrap();
    let ramp = |x| wedge(x, [1000, 1300], -64, [10.0, 410.0]);
    let ramps = [entity("func_wall", &ramp([0, 512])), entity("func_door|angles=0 0 0", &ramp([512, 1024]))];
    fs::write(folder.path().join("a.map"), timed(&ramps)).unwrap();
    assert_eq!(json(folder.path(), "map check a.map")["verdict"], "playable");
}
