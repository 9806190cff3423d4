//! Which runs are flagged for staff.

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_lab::recording::{EXTENSIONS, Recording};
use surfd_movement::{Buttons, Command, Event, Mover, Rules, State, Step, World, WorldData};
use surfd_protocol::replay::Replay;
use surfd_records::{Figures, Meter, Sample};
use tempfile::tempdir;

use crate::process::json;

/// Plays until `seconds` are over or a run is finished. Gives the figures since the run's start, and which it was.
fn measure(
    world: &World,
    rules: &Rules,
    mut state: State,
    seconds: f32,
    mut decide: impl FnMut(&State) -> Command,
) -> (Figures, bool) {
    let (mut mover, mut meter) = (Mover::new(), Meter::new(rules));
    for _ in 0..(seconds / rules.tick_seconds()) as u32 {
        let (before, command) = (&{ state }, &decide(&state));
        let events = mover.step(world, rules, &mut state, command);
        if events.iter().any(|event| matches!(event, Event::TimerStart { .. })) {
            meter = Meter::new(rules);
        }
        meter.add((&Step { world, rules, before, command, after: &state, events }).into());
        if events.iter().any(|event| matches!(event, Event::TimerFinish { ranked: true, .. })) {
            return (meter.finish(), true);
        }
    }
    (meter.finish(), false)
}

/// Strafes of 24 ticks by a view that swings smoothly. `lag` gives the ticks by which each key is late.
fn swing(mut lag: impl FnMut() -> u32) -> Figures {
    let (mut rules, mut tick, mut late) = (Rules::preset("surf").unwrap(), 0_u32, 0);
    rules.set("sv_gravity", 0.0).unwrap();
    let start = State::new(Vec3::ZERO, Vec3::X * 500.0, false);
    let decide = |_: &State| {
        tick += 1;
        late = if tick % 24 == 0 { lag() } else { late };
        let side = if (tick - late) / 24 % 2 == 0 { -400 } else { 400 };
        Command { side, ..Command::default() }
            .looking(0.0, -15.0 * (f64::from(tick) * std::f64::consts::PI / 24.0).cos())
    };
    measure(&World::new(&WorldData::default()), &rules, start, 15.0, decide).0
}

#[test]
fn keys_that_a_program_times_to_the_turn_are_flagged_and_scattered_ones_are_not() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scattered = swing(|| rng.u32(0..3));
    assert!(
        scattered.in_step.of > 30 && scattered.exact.of > 900 && scattered.suspicion().is_none(),
        "{scattered}"
    );
    for lag in [0, 2] {
        assert_eq!(
            swing(|| lag).suspicion().unwrap(),
            "100% of key changes have the same timing against the turn"
        );
    }
}

#[test]
fn perfect_hops_are_flagged_unless_a_held_key_gives_them() {
    let world = surfd_maps::built_in("kz_intro").unwrap().to_world();
    let hop = |mode, chance: f32| {
        let (rules, mut rng) = (Rules::preset(mode).unwrap(), fastrand::Rng::with_seed(1));
        let decide = |state: &State| Command {
            buttons: if state.on_ground && rng.f32() < chance { Buttons::JUMP } else { Buttons::empty() },
            ..Command::default()
        };
        measure(&world, &rules, State::spawn(&world, &rules, 0), 60.0, decide).0
    };
    assert_eq!(hop("kz", 1.0).suspicion().unwrap(), "100% of hops are perfect");
    assert!(hop("kz", 0.75).perfect.of > 30);
    assert_eq!([hop("kz", 0.75).suspicion(), hop("bhop", 1.0).suspicion()], [None, None]);
}

#[test]
fn bots_runs_are_flagged() {
    let mut missed = 0;
    for name in surfd_maps::BUILT_IN {
        let map = surfd_maps::built_in(name).unwrap();
        let (world, rules) = (map.to_world(), Rules::preset(map.default_mode()).unwrap());
        let nav_data = Arc::new(NavData::new(&map, &world));
        for seed in 0..4 {
            let (mut pilot, start) = (Pilot::new(nav_data.clone(), seed), State::spawn(&world, &rules, 0));
            let (figures, has_finished) =
                measure(&world, &rules, start, 300.0, |state| pilot.command(&world, &rules, state));
            println!("{name} {seed}: {figures}: {:?}", figures.suspicion());
            missed += usize::from(!has_finished || figures.suspicion().is_none());
        }
    }
    assert_eq!(missed, 0);
}

fn figures_of_route(map: &str) -> Figures {
    let folder = tempdir().unwrap();
    assert_eq!(
        json(folder.path(), &format!("route {map} --budget 5m -o found.route"))["finished"],
        true,
        "{map}"
    );
    let replay = Replay::from_bytes(&std::fs::read(folder.path().join("found.route")).unwrap()).unwrap();
    let mut meter = Meter::new(&replay.header.rules);
    replay
        .simulate_watched(&surfd_maps::open(map).unwrap().to_world(), |step| meter.add(step.into()))
        .unwrap();
    let figures = meter.finish();
    println!("a route on {map}: {figures}: {:?}", figures.suspicion());
    figures
}

#[test]
fn a_route_is_flagged() {
    assert!(figures_of_route("surf_intro").suspicion().is_some());
}

#[test]
#[ignore = "reads ../shared"]
fn no_shared_recording_of_a_person_is_flagged_and_routes_are() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let files =
        ["runs", "maps/replays"].into_iter().flat_map(|folder| shared.join(folder).read_dir().unwrap());
    let files = files.map(|file| file.unwrap().path());
    let mut flags = Vec::new();
    for path in files.filter(|path| EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref()))) {
        let mut recording = Recording::read(&path, &std::fs::read(&path).unwrap()).unwrap().unwrap();
        let rules = recording.rules(None, None).unwrap();
        recording.complete(&rules);
        let mut meter = Meter::new(&rules);
        for frame in recording.frames() {
            meter.add(Sample {
                command: frame.command,
                yaw_offset: 0,
                velocity: frame.velocity,
                on_ground: frame.on_ground,
            });
        }
        let figures = meter.finish();
        println!("{}: {figures}: {:?}", path.file_name().unwrap().display(), figures.suspicion());
        flags.push(figures.suspicion());
    }
    let real = shared.join("maps/goldsrc-bsp/kzy_fastclimb.bsp");
    let routes = ["surf_seams", "kz_intro", real.to_str().unwrap()].map(figures_of_route);
    assert!(flags.len() >= 10 && flags.iter().all(Option::is_none), "{flags:?}");
    assert!(routes.iter().all(|figures| figures.suspicion().is_some()));
}
