//! `surfd simulate`, run as a user runs it.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::{assert_fails, surfd};

pub fn save(bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("it.json"), bytes).unwrap();
    folder
}

pub fn lines(folder: &TempDir, options: &str) -> Vec<Value> {
    let output = surfd(folder.path(), &format!("simulate it.json {options}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn kinds(lines: &[Value]) -> Vec<&str> {
    lines
        .iter()
        .flat_map(|line| line["events"].as_array().unwrap())
        .map(|event| event["kind"].as_str().unwrap())
        .collect()
}

/// A ramp of two sheets, the second 0.05 above the first.
fn lipped_ramp() -> Value {
    let sheet = |from: f64, to: f64, lip: f64| {
        let corners = [(from, 0.0), (to, 0.0), (to, 600.0), (from, 600.0)];
        json!({
            "vertices": corners.map(|(x, y)| [x, y - 0.8 * lip, y * 4.0 / 3.0 + 0.6 * lip]),
            "triangles": [[0, 1, 2], [0, 2, 3]],
        })
    };
    json!({
        "mode": "surf",
        "world": { "meshes": [sheet(0.0, 300.0, 0.0), sheet(300.0, 2000.0, 0.05)] },
        "start": { "position": [50, 434, 600.06], "velocity": [1000, 0, 0] },
        "ticks": [{ "repeat": 32 }],
    })
}

#[test]
fn what_is_left_out_is_zero_or_the_modes_value() {
    let fall = lines(&save(r#"{"ticks": [{"repeat": 100}]}"#), "");
    assert_eq!(fall.len(), 100);
    // One second at cs16's 100 ticks, under a gravity of 800.
    assert!((fall[99]["position"][2].as_f64().unwrap() + 400.0).abs() < 0.01);
    let expected = json!({
        "tick": 0, "position": [0.0, 0.0, -0.04], "velocity": [0.0, 0.0, -8.0], "on_ground": false,
        "ducked": false, "on_ladder": false, "water_level": 0, "events": [],
    });
    assert_eq!(fall[0], expected);
}

#[test]
fn a_lip_stops_the_player_only_without_a_fix() {
    let folder = save(lipped_ramp().to_string());
    for (fix, speed, events) in
        [("on", 1000.0, &["nudge"][..]), ("classic", 1000.0, &["nudge"]), ("off", 0.0, &[])]
    {
        let lines = lines(&folder, &format!("--fix {fix}"));
        assert_eq!(
            (lines[31]["velocity"][0].as_f64().unwrap(), &kinds(&lines)[..]),
            (speed, events),
            "{fix}"
        );
    }
}

#[test]
fn on_a_map_the_player_starts_at_its_spawn_and_can_restart() {
    let folder = save(
        r#"{"mode": "surf", "ticks": [{"repeat": 20}, {"forwardmove": 400, "repeat": 20}, {"action": "restart"}]}"#,
    );
    let lines = lines(&folder, "--map surf_intro");
    assert_eq!((&lines[19]["on_ground"], kinds(&lines[40..])), (&json!(true), vec!["teleport"]));
    assert_ne!(lines[39]["position"][0], lines[0]["position"][0]);
    assert_eq!(lines[40]["position"][0], lines[0]["position"][0]);
}

const FLOOR: &str = r#""world": {"solids": [[[-900, -900, 0], [900, -900, 0], [0, 900, 0], [0, 0, -900]]]}"#;

#[test]
fn zones_time_a_run_in_the_scenarios_own_world() {
    let folder = save(format!(r#"{{{FLOOR}, "ticks": [{{"forwardmove": 400, "repeat": 200.0}}]}}"#));
    let zones = json!([
        {"type": "start", "point_a": [-100, -50, 0], "point_b": [100, 50, 100]},
        {"type": "end", "point_a": [350, -50, 0], "point_b": [500, 50, 100]},
    ]);
    std::fs::write(folder.path().join("zones.json"), zones.to_string()).unwrap();
    let lines = lines(&folder, "--zones zones.json");
    let mut events = lines.iter().flat_map(|line| line["events"].as_array().unwrap());
    let finish = events.find(|event| event["kind"] == "timer_finish").unwrap();
    // The player's middle has 250 units to go between the zones, at 250 u/s.
    assert!((finish["seconds"].as_f64().unwrap() - 1.0).abs() < 0.001, "{finish}");
    assert_fails(folder.path(), "simulate it.json --zones it.json", 1, &["not a zone file"]);
    assert_fails(folder.path(), "simulate it.json --zones gone.json", 1, &["gone.json"]);
}

#[test]
fn a_start_inside_a_solid_gets_a_warning_and_one_on_the_floor_does_not() {
    for (height, is_warned) in [(-36, true), (0, false)] {
        let folder =
            save(format!(r#"{{{FLOOR}, "start": {{"position": [0, 0, {height}]}}, "ticks": [{{}}]}}"#));
        let log = surfd(folder.path(), "simulate it.json").output().unwrap().stderr;
        assert_eq!(String::from_utf8_lossy(&log).contains("inside a solid"), is_warned);
    }
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let clean = serde_json::to_string_pretty(&lipped_ramp()).unwrap();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = lines(&save(clean), "");
    assert_eq!(lines(&save(windows), ""), expected);
    assert_eq!(lines(&save(wide), ""), expected);
}

#[test]
fn a_check_names_the_first_tick_that_differs_and_cannot_pass_on_nothing() {
    let fall = r#"{"ticks": [{"velocity": [0, 0, -8]}, {"repeat": 2, "velocity": [0, 0, -24.2]}, {"on_ground": true}]}"#;
    assert_fails(
        save(fall).path(),
        "simulate it.json --check",
        1,
        &["it.json", "tick 2", "velocity", "-24.2"],
    );
    assert_fails(
        save(r#"{"ticks": [{}]}"#).path(),
        "simulate it.json --check",
        1,
        &["no tick has a recorded state"],
    );
}

#[test]
fn a_bad_scenario_is_refused_with_its_place_and_cause() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["EOF"]),
        (r#"{"ticks": [{}, {"yaw": "left"}]}"#, &["ticks[1].yaw", "line 1"]),
        (r#"{"ticks": [{"buttons": ["fly"]}]}"#, &["ticks[0]", "unknown button \"fly\""]),
        (r#"{"ticks": [{"action": "dance"}]}"#, &["ticks[0]", "unknown action"]),
        (r#"{"ticks": [{"repeat": 4000000000}]}"#, &["over the limit"]),
        (r#"{"ticks": [{"repeat": 1.5}]}"#, &["ticks[0].repeat", "not a whole number"]),
        (r#"{"settings": {"sv_gravity": "low"}, "ticks": [{}]}"#, &["settings.sv_gravity", "a number"]),
        (r#"{"ticks": [{"push": [1e30, 0, 0]}]}"#, &["ticks[0]", "push"]),
        (r#"{"mode": "golf", "ticks": [{}]}"#, &["unknown mode \"golf\"", "surf-css"]),
        (r#"{"version": 2, "ticks": [{}]}"#, &["up to version 1"]),
        (r#"{"settings": {"tick_ms": 0}, "ticks": [{}]}"#, &["settings", "tick_ms is 0"]),
        (r#"{"start": {"position": [1e39, 0, 0]}, "ticks": [{}]}"#, &["start.position"]),
        (
            r#"{"world": {"solids": [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]]}, "ticks": [{}]}"#,
            &["world.solids[0]", "no volume"],
        ),
        (r#"{"world": {"meshes": [{"triangles": [[0, 1, 2]]}]}, "ticks": [{}]}"#, &["triangle 0 of mesh 0"]),
    ];
    for (text, expected) in cases {
        assert_fails(save(text).path(), "simulate it.json", 1, &[&["it.json"], *expected].concat());
    }
    assert_fails(save("").path(), "simulate missing.json", 1, &["missing.json"]);
    assert_fails(save("").path(), "simulate it.json --fix server-only", 2, &["classic"]);
}
