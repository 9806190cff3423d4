//! Ledge-ups, jump statistics and the drawing, through `surfd simulate`.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn simulate(scenario: &Path, options: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_surfd")).arg("simulate").arg(scenario).args(options).output().unwrap()
}

fn ticks(output: Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each event of a kind, with its tick.
fn events<'a>(ticks: &'a [Value], kind: &str) -> Vec<(usize, &'a Value)> {
    let of_tick = |(number, tick): (usize, &'a Value)| {
        tick["events"].as_array().unwrap().iter().map(move |event| (number, event))
    };
    ticks.iter().enumerate().flat_map(of_tick).filter(|(_, event)| event["kind"] == kind).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Jumps at a wall 100 high and 5 thick, and presses jump again on tick 41.
fn write_wall_scenario(path: &Path) {
    let cuboid = |x: [i32; 2], z: [i32; 2]| {
        Vec::from_iter((0..8).map(|at| [x[at & 1], [-99, 99][at >> 1 & 1], z[at >> 2]]))
    };
    let jump = json!({"buttons": ["jump"]});
    let scenario = json!({
        "mode": "parkour",
        "world": {"solids": [cuboid([-99, 99], [-16, 0]), cuboid([24, 29], [0, 100])]},
        "start": {"position": [0, 0, 0.03125]},
        "ticks": [jump, {"repeat": 40}, jump, {"repeat": 50}],
    });
    std::fs::write(path, scenario.to_string()).unwrap();
}

#[test]
fn a_ledge_up_is_reported_and_takes_32_ticks() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("wall.json");
    write_wall_scenario(&scenario);
    let ticks = ticks(simulate(&scenario, &[]));
    let ([(41, start)], [(72, _)]) = (&events(&ticks, "ledge_up")[..], &events(&ticks, "ledge_up_end")[..])
    else {
        panic!("{ticks:?}");
    };
    assert_eq!((&start["destination"], &ticks[72]["on_ground"]), (&ticks[72]["position"], &json!(true)));
    assert!((0..2).all(|hand| (number(&start["hands"][hand][2]) - 100.0).abs() < 0.01));
}

#[test]
fn the_drawing_shows_hits_in_red_and_misses_in_green_and_keeps_a_file_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let (scenario, drawing) = (folder.path().join("a&b.json"), folder.path().join("path.svg"));
    write_wall_scenario(&scenario);
    assert_eq!(ticks(simulate(&scenario, &["--svg", drawing.to_str().unwrap()])).len(), 92);
    let text = std::fs::read_to_string(&drawing).unwrap();
    // Two rows fall behind the wall and a third on it, in each of two views. The legend adds one.
    let lines = |colour: &str| text.matches(&format!("stroke=\"{colour}\"")).count();
    assert_eq!((lines("green"), lines("red")), (41, 21));
    assert!(text.contains("a&amp;b.json"));

    let nowhere = folder.path().join("missing/path.svg");
    let output = simulate(&scenario, &["--svg", nowhere.to_str().unwrap()]);
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("path.svg"));
}

/// Each figure is worked out from the states that the original game recorded.
#[test]
fn jump_statistics_agree_with_the_recordings() {
    for (name, tier, block, edge) in
        [("long_jump", "god", json!(null), None), ("high_jump", "leet", json!(225), Some(16.0 - 5.77))]
    {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/traces/{name}.json"));
        let recording: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let recorded = recording["ticks"].as_array().unwrap();
        let first = recorded.iter().position(|tick| tick["on_ground"] == false).unwrap();
        let last = recorded.iter().rposition(|tick| tick["on_ground"] == false).unwrap() + 1;
        let level = |tick: usize, key: &str| {
            glam::dvec2(number(&recorded[tick][key][0]), number(&recorded[tick][key][1]))
        };
        let speed = |tick: usize| level(tick, "velocity").length();
        let side = |tick: usize| number(&recorded[tick]["sidemove"]);
        let gaining = (first..=last).filter(|&tick| speed(tick) > speed(tick - 1)).count();
        let strafes = 1 + (first..last).filter(|&tick| side(tick) != side(tick + 1)).count();

        let ticks = ticks(simulate(&path, &[]));
        let [(landed, stats)] = events(&ticks, "jump_stats")[..] else { panic!("{name}: not one jump") };
        assert_eq!((landed, &stats["type"], &stats["block"]), (last, &json!(name), &block));
        assert!(stats["void"].is_null() && stats["tier"] == tier, "{stats}");
        for (key, expected) in [
            ("distance", level(first - 1, "position").distance(level(last, "position")) + 32.0),
            ("pre", speed(first - 1)),
            ("max", (first..=last).map(speed).fold(0.0, f64::max)),
            ("strafes", strafes as f64),
            ("sync", 100.0 * gaining as f64 / 73.0),
            ("air_time", 0.73),
        ]
        .into_iter()
        .chain(edge.map(|edge| ("edge", edge)))
        {
            assert!(
                (number(&stats[key]) - expected).abs() < 0.02,
                "{name}: {key} is not {expected} in {stats}"
            );
        }
    }
}
