//! Ledge-ups, jump statistics and the drawing, through `surfd simulate`.

use std::path::Path;

use glam::Vec3;
use serde_json::{Value, json};
use surfd_movement::{Buttons, Command, Event, Mover, Rules, Stance, State, World};
use tempfile::TempDir;

use crate::process::surfd;
use crate::simulate::{lines, save};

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
fn wall_scenario() -> TempDir {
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
    save(scenario.to_string())
}

#[test]
fn a_ledge_up_is_reported_and_takes_32_ticks() {
    let ticks = lines(&wall_scenario(), "");
    let ([(41, start)], [(72, _)]) = (&events(&ticks, "ledge_up")[..], &events(&ticks, "ledge_up_end")[..])
    else {
        panic!("{ticks:?}");
    };
    assert_eq!((&start["destination"], &ticks[72]["on_ground"]), (&ticks[72]["position"], &json!(true)));
    assert!((0..2).all(|hand| (number(&start["hands"][hand][2]) - 100.0).abs() < 0.01));
}

#[test]
fn the_drawing_shows_hits_in_red_and_misses_in_green_and_keeps_a_file_name_as_text() {
    let folder = wall_scenario();
    std::fs::rename(folder.path().join("it.json"), folder.path().join("a&b.json")).unwrap();
    let draw =
        |file: &str| surfd(folder.path(), &format!("simulate a&b.json --svg {file}")).output().unwrap();
    assert!(draw("path.svg").status.success());
    let text = std::fs::read_to_string(folder.path().join("path.svg")).unwrap();
    // Two rows fall behind the wall and a third on it, in each of two views. The legend adds one.
    let lines = |colour: &str| text.matches(&format!("stroke=\"{colour}\"")).count();
    assert_eq!((lines("green"), lines("red")), (41, 21));
    assert!(text.contains("a&amp;b.json"));

    let output = draw("missing/path.svg");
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

        let ticks = lines(&save(recording.to_string()), "");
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

#[test]
#[ignore = "reads ../shared"]
fn every_climb_in_the_shared_maps_arrives_without_entering_a_solid() {
    for file in ["goldsrc-bsp/toon_climb.bsp", "goldsrc-bsp/kzy_fastclimb.bsp", "source-bsp/surf_ski_2.bsp"] {
        let map = surfd_maps::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/maps").join(file))
            .unwrap();
        let (world, rules) = (World::new(&map.world), Rules::preset("parkour").unwrap());
        let (mut rng, mut mover, mut climbs) = (fastrand::Rng::with_seed(1), Mover::new(), 0);
        for _ in 0..20_000 {
            let corner = *rng.choice(&map.surface_mesh().vertices).unwrap();
            let feet = corner + Vec3::new(rng.f32() - 0.5, rng.f32() - 0.5, -0.7 * rng.f32()) * 100.0;
            if world.is_solid(&rules, Stance::Standing, feet) {
                continue;
            }
            let mut state = State::new(feet, Vec3::Z * 200.0, false);
            let jump = Command { buttons: Buttons::JUMP, yaw: rng.u16(..), ..Command::default() };
            let Some(&Event::LedgeUp { destination, .. }) =
                mover.step(&world, &rules, &mut state, &jump).first()
            else {
                continue;
            };
            while state.is_climbing_ledge() {
                assert!(!world.is_solid(&rules, state.stance(), state.position), "{file}: {feet}");
                mover.step(&world, &rules, &mut state, &jump);
            }
            // A push under the destination lifts the player by one unit.
            let arrived = state.position.distance(destination) < 1.05;
            assert!(arrived || state.teleports > 0, "{file}: {feet}");
            climbs += 1;
        }
        assert!(climbs > 100, "{file}: {climbs}");
        println!("{file}: {climbs} climbs");
    }
}
