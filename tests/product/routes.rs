//! `surfd route`, and bots that play what it finds.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_maps::Map;
use surfd_movement::{Action, Event, Mover, State, World};
use surfd_protocol::replay::{Replay, Step};
use tempfile::tempdir;

use crate::map_text::{entity, slab, wedge};
use crate::process::{Served, assert_fails, json, surfd};

/// A built-in map without its waypoints, as a file.
fn write_bare(folder: &Path, name: &str) -> Map {
    let mut map = surfd_maps::built_in(name).unwrap();
    map.route.clear();
    std::fs::write(folder.join(format!("{name}.bsp")), map.to_bytes()).unwrap();
    map
}

fn finish(folder: &Path, options: &str) -> Value {
    let found = json(folder, &format!("route {options} --budget 5m"));
    assert_eq!(found["finished"], true, "{found}");
    found
}

#[derive(Debug, Default)]
struct Tally {
    exact_finishes: usize,
    restarts: usize,
    teleports: usize,
}

/// Eight bots, for two minutes each.
fn perform(map: &Map, replay: Replay) -> Tally {
    let (world, rules, seconds) =
        (World::new(&map.world), replay.header.rules.clone(), replay.header.label.outcome.seconds);
    let (nav_data, mut tally) = (Arc::new(NavData::with_replays(map, &world, &[replay])), Tally::default());
    for seed in 0..8 {
        let (mut pilot, mut mover, mut state) =
            (Pilot::new(nav_data.clone(), seed), Mover::new(), State::spawn(&world, &rules, 0));
        for _ in 0..(120.0 / rules.tick_seconds()) as u32 {
            let command = pilot.command(&world, &rules, &state);
            tally.restarts += usize::from(command.action == Action::Track(0));
            tally.teleports += usize::from(command.action == Action::Teleport);
            let is_exact = |event: &Event| matches!(*event, Event::TimerFinish { seconds: own, ranked: true, .. } if own == seconds);
            tally.exact_finishes +=
                usize::from(mover.step(&world, &rules, &mut state, &command).iter().any(is_exact));
        }
    }
    tally
}

#[test]
fn the_built_in_maps_are_finished_without_waypoints_and_bots_play_the_routes_with_misses() {
    let folder = tempdir().unwrap();
    for name in surfd_maps::BUILT_IN {
        let map = write_bare(folder.path(), name);
        let found = finish(folder.path(), &format!("{name}.bsp"));
        let verify = format!("records verify {name}.route --map {name}.bsp");
        assert!(surfd(folder.path(), &verify).output().unwrap().status.success());
        let replay =
            Replay::from_bytes(&std::fs::read(folder.path().join(format!("{name}.route"))).unwrap()).unwrap();
        // Reading JSON may change a number's last bit, so both are read.
        let seconds: Value = replay.header.label.outcome.seconds.to_string().parse().unwrap();
        assert_eq!(found["seconds"], seconds);
        let tally = perform(&map, replay);
        assert!(tally.exact_finishes >= 8 && tally.restarts > tally.exact_finishes + 8, "{name}: {tally:?}");
        assert_eq!(tally.teleports > 0, name.starts_with("kz"), "{name}: {tally:?}");
    }
}

#[test]
fn bots_on_a_route_finish_a_map_that_they_cannot_finish_alone_and_they_chat() {
    let folder = tempdir().unwrap();
    write_bare(folder.path(), "kz_intro");
    finish(folder.path(), "kz_intro.bsp");
    let finishes = |routes: &str| {
        let lag = json(
            folder.path(),
            &format!("lag kz_intro.bsp --ping 200 --loss 5 --fix on --duration 50s {routes}"),
        );
        assert_eq!(lag["rows"][0]["desyncs"], 0);
        lag["rows"][0]["finishes"].as_u64().unwrap()
    };
    assert!(finishes("--routes .") >= 4 && finishes("") == 0);

    let server = Served::start(folder.path(), "kz_intro.bsp");
    json(
        folder.path(),
        &format!("load {} --bots 8 --duration 3s --chat 1s --routes kz_intro.route", server.address()),
    );
    assert!(server.metric("chat_lines_total") > 0.0);
    assert_fails(folder.path(), "lag --routes kz_intro.bsp", 1, &["kz_intro.bsp", "not a surfd replay"]);
}

#[test]
fn a_route_waits_for_a_train_rides_it_and_a_lift_and_opens_a_door_by_its_button() {
    let corner = |keys| entity(&format!("path_corner|{keys}"), "");
    let button = |keys, x, z| {
        entity(&format!("func_button|spawnflags=1025|{keys}"), &slab([x, x + 8], [z + 40, z + 48]))
    };
    let floors = [slab([-256, 256], [-64, 0]), slab([2048, 2560], [-64, 0]), slab([2688, 4096], [-64, 600])];
    let roof = slab([3500, 4096], [728, 1400]);
    let walls = [[-272, -256], [256, 272]].map(|y| wedge([-256, 4400], y, -600, [1400.0; 2]));
    let entities = [
        entity("worldspawn", &(floors.concat() + &roof + &walls.concat())),
        entity("info_player_start|targetname=start|origin=0 0 8", ""),
        entity("trigger_teleport|target=start|spawnflags=1", &slab([-4000, 8000], [-400, -200])),
        button("targetname=climb_startbutton", -200, 0),
        entity("func_train|target=far|speed=250", &slab([0, 192], [-16, 0])),
        corner("targetname=far|target=near|origin=1940 0 -8"),
        corner("targetname=near|target=far|origin=360 0 -8"),
        entity("func_plat|height=600|speed=200", &slab([2560, 2688], [584, 600])),
        button("OnPressed=gate,Open,,0,-1", 2800, 700),
        entity("func_door|targetname=gate|movedir=-90 0 0|wait=-1", &slab([3600, 3616], [600, 728])),
        button("targetname=climb_endbutton", 3900, 600),
    ];
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("kz_ride.map"), entities.concat()).unwrap();
    finish(folder.path(), "kz_ride.map --mode kz");
    let verify = surfd(folder.path(), "records verify kz_ride.route --map kz_ride.map").output().unwrap();
    assert!(verify.status.success());

    let replay = Replay::from_bytes(&std::fs::read(folder.path().join("kz_ride.route")).unwrap()).unwrap();
    let world = surfd_maps::open(folder.path().join("kz_ride.map")).unwrap().to_world();
    let (mut mover, mut state, mut carried) = (Mover::new(), replay.start, glam::Vec3::ZERO);
    for step in replay.steps() {
        let (Step::Command(command), before) = (step, state) else { continue };
        mover.step(&world, &replay.header.rules, &mut state, &command);
        if let Some(brush) = before.ground_brush() {
            carried += world.brush_pose(&state, brush).offset - world.brush_pose(&before, brush).offset;
        }
    }
    assert!(carried.x > 100.0 && carried.z > 100.0, "{carried}");
}

#[test]
fn a_seed_gives_the_same_route_on_any_number_of_cores() {
    let folder = tempdir().unwrap();
    let [one, three] = ["1", "3"].map(|threads| {
        let mut route = surfd(folder.path(), &format!("route surf_seams --seed 5 -o {threads}"));
        assert!(route.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        std::fs::read(folder.path().join(threads)).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn a_search_that_runs_out_of_time_says_so_and_its_replay_proves_nothing() {
    let folder = tempdir().unwrap();
    let found = json(folder.path(), "route kz_intro --cvar sv_jump_impulse=1 --budget 300ms");
    assert!(found["finished"] == false && found["distance_left"].as_f64() > Some(0.0), "{found}");
    let verify = surfd(folder.path(), "records verify kz_intro.route --map kz_intro").output().unwrap();
    assert_eq!(verify.status.code(), Some(1));
    assert_fails(folder.path(), "route kz_intro --bonus 7", 1, &["no start and end zone for bonus 7"]);
    assert_fails(folder.path(), "route -o nowhere/x", 1, &["cannot write nowhere/x"]);
}

#[test]
#[ignore = "reads ../shared"]
fn real_maps_are_finished() {
    let (folder, maps) = (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/maps"));
    finish(folder.path(), &format!("{maps}/goldsrc-bsp/kzy_fastclimb.bsp"));
    finish(
        folder.path(),
        &format!("{maps}/source-bsp/bhop_eazy.bsp.bz2 --zones {maps}/zones/bhop_eazy.json"),
    );
    for (map, zones) in
        [("map/utopia.map", "utopia_njv"), ("source-bsp/surf_legends_lite.bsp.bz2", "legends_lite")]
    {
        finish(folder.path(), &format!("{maps}/{map} --zones {maps}/zones/zones_surf_{zones}.sql"));
    }
    for map in ["2bbhop", "bhop_dark", "bhop_inuyasha", "bhop_seu_chico", "clintmo_bhoptoon"] {
        finish(folder.path(), &format!("{maps}/census/{map}.bsp.bz2 --mode bhop"));
    }
}
