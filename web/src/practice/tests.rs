use std::sync::Arc;

use glam::Vec3;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_maps::Map;
use surfd_movement::*;
use surfd_protocol::replay::{Header, Label, Outcome, Recorder, zones_of};

use super::*;
use crate::game::Game;
use crate::request::Request;

/// A bot's run to the finish, or its first 90 seconds.
pub fn pilot(
    map: &Map,
    rules: &Rules,
    mut state: State,
    alter: fn(Command) -> Command,
    mut watch: impl FnMut(&Step),
) -> Option<Outcome> {
    let (world, mut mover) = (&map.to_world(), Mover::new());
    let mut pilot = Pilot::new(Arc::new(NavData::new(map, world)), 1);
    (0..(90.0 / rules.tick_seconds()) as u32).find_map(|_| {
        let (before, command) = (&{ state }, &alter(pilot.command(world, rules, &state)));
        let events = mover.step(world, rules, &mut state, command);
        watch(&Step { world, rules, before, command, after: &state, events });
        events.iter().find_map(|event| match *event {
            Event::TimerFinish { seconds, track, teleports, .. } => {
                Some(Outcome { seconds, track, teleports })
            }
            _ => None,
        })
    })
}

#[test]
fn a_seek_gives_the_runs_own_state_with_its_brushes_unless_the_map_has_changed() {
    let (mut map, rules) = (surfd_maps::built_in("surf_intro").unwrap(), Rules::preset("surf").unwrap());
    let mut lift = MeshData::default();
    let shape = Polyhedron::cuboid([0.0, 0.0, 9000.0].into(), [64.0, 64.0, 9016.0].into()).unwrap();
    lift.push_solid(&shape, Owner::WORLD, Surface::empty());
    map.extras.brushes.push(MovingBrush {
        geometry: Geometry::Mesh(lift),
        keys: vec![
            Keyframe::default(),
            Keyframe { time: 100_000_000, offset: Vec3::Z * 1000.0, turn: Vec3::ZERO },
        ],
        start_rate: MovingBrush::FULL_RATE,
        ..MovingBrush::default()
    });
    let world = map.to_world();
    let (start, mut recorder, mut states) = (State::spawn(&world, &rules, 0), Recorder::new(), Vec::new());
    recorder.begin(&start);
    let outcome = pilot(
        &map,
        &rules,
        start,
        |it| it,
        |step| {
            recorder.command(step.command);
            states.push(*step.after);
        },
    );
    let label =
        Label { map: map.name.clone(), map_hash: [0; 32], mode: "surf".into(), outcome: outcome.unwrap() };
    let replay = recorder.finish(Header { label, rules: rules.clone(), zones: zones_of(&world) });
    let path = replay.simulate(&world).unwrap().path;
    let states = &states[states.len() - path.frames.len()..];

    let show = |viewer: &mut Viewer, world: &World, index: usize| {
        let mut readout = Readout::default();
        viewer.control(ViewerControl::Seek(index as f64 / (states.len() - 1) as f64));
        viewer.update(Duration::ZERO, world, Buttons::empty(), &mut Cues::default(), &mut readout);
        assert!(
            (viewer.shown.eyes - Vec3::Z * rules.eyes(states[index].stance()))
                .distance(states[index].position)
                < 0.05
        );
        readout.0[Slot::Simulated as usize]
    };
    let open =
        |replay: &[u8]| Viewer::open(&path.to_bytes(), replay, outcome.unwrap().seconds, "surf").unwrap();
    let (mut viewer, last) = (open(&replay.to_bytes()), states.len() - 1);
    let waited = (0..100).take_while(|_| show(&mut viewer, &world, last) == 0.0).count();
    assert!((4..100).contains(&waited), "the work is spread over frames: {waited}");
    for index in [last, 0, 1, 700, 256, 257, 255, 512, 513, 1000] {
        assert_eq!((show(&mut viewer, &world, index), viewer.shown.state), (1.0, Some(states[index])));
        let ((poses, share), mut rows) = (viewer.brush_poses().unwrap(), [Default::default(); 2]);
        poses.write(&world, share, &mut rows);
        let height = world.brush_pose(&states[index], 0).offset.z;
        assert!(height > 0.0 && (rows[1][2][3] - height).abs() < 1e-3, "{height}");
    }

    let (mut viewer, other) = (open(&replay.to_bytes()), World::new(&WorldData::default()));
    assert_eq!((0..100).map(|_| show(&mut viewer, &other, 700)).fold(0.0, |_, it| it), -1.0);
    assert_eq!(show(&mut open(&[]), &world, 700), -1.0);
    expect_frames_to_allocate_nothing(&map, &path.to_bytes(), &replay.to_bytes());
    assert!(Viewer::open(b"SURFDWAY", &[], 1.0, "surf").is_err());
}

#[test]
fn a_later_stage_is_simulated_though_its_replay_holds_no_start() {
    let (map, rules) = (surfd_maps::built_in("surf_intro").unwrap(), Rules::preset("surf").unwrap());
    let (world, mut steps) = (map.to_world(), Vec::new());
    let keep = |step: &Step| steps.push((*step.before, *step.command, *step.after));
    let outcome = pilot(&map, &rules, State::spawn(&world, &rules, 0), |it| it, keep).unwrap();
    let (stage, mut recorder) = (&steps[steps.len() - 400..], Recorder::new());
    recorder.begin(&stage[0].0);
    stage.iter().for_each(|(_, command, _)| recorder.command(command));
    let label = Label { map: map.name.clone(), map_hash: [0; 32], mode: "surf".into(), outcome };
    let replay = recorder.finish_stage(Header { label, rules, zones: zones_of(&world) }, 2);
    let mut simulation = simulation::Simulation::new(&replay);
    (0..2).for_each(|_| simulation.prepare(&world));
    for index in [399, 0, 257] {
        assert_eq!(simulation.seek(&world, index, |_, _| ()).map(|it| it.state), Some(stage[index].2));
    }
}

fn expect_frames_to_allocate_nothing(map: &Map, path: &[u8], replay: &[u8]) {
    let mut game = Game::default();
    game.answer(Request::Visit {}, &map.to_bytes());
    game.answer(Request::Scenery {}, &[]);
    let view = PracticeRequest::View { path_bytes: path.len(), seconds: 30.0, mode: "surf".into() };
    game.answer(Request::Practice(view), &[path, replay].concat());
    game.answer(Request::Practice(PracticeRequest::Viewer(ViewerControl::FreeCamera)), &[]);
    let mut draw = |frames: std::ops::Range<u32>| {
        frames.for_each(|frame| game.frame(f64::from(frame) * 16.0, true).unwrap());
    };
    // The first frames simulate the run, and keep what seeking needs.
    draw(0..100);
    assert_eq!(allocation_counter::measure(|| draw(100..1000)).count_total, 0);
    assert_eq!([Slot::Simulated, Slot::Avatars].map(|slot| game.readout.0[slot as usize]), [1.0, 1.0]);
}
