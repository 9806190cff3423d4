//! A small room full of what the built-in maps lack, and random play in it.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use surfd_maps::{Draft, Map};
use surfd_movement::{
    Action, Buttons, Change, Command, Effect, Moment, Mover, Order, Output, Owner, Polyhedron, Reaction,
    Rules, Spawn, State, Surface, Trigger, Zone, ZoneKind,
};
use surfd_web::Route;

pub const PUSH: f32 = 700.0;
pub const LAUNCH: Vec3 = Vec3::new(-100.0, 50.0, 500.0);

pub fn door() -> Owner {
    Owner::switch(0, true)
}

/// One of a room's squares.
pub fn square(x: i8, y: i8, z: [f64; 2]) -> Polyhedron {
    let middle = DVec3::new(x.into(), y.into(), 0.0) * 128.0;
    Polyhedron::cuboid((middle - 64.0).with_z(z[0]), (middle + 64.0).with_z(z[1])).unwrap()
}

pub fn map() -> Map {
    let mut draft = Draft::new("devices");
    for (x, y) in (-2..=2_i8).flat_map(|x| (-2..=2_i8).map(move |y| (x, y))) {
        let top = if x.abs().max(y.abs()) == 2 { 2048.0 } else { f64::from(u8::from((x, y) == (0, 1)) * 16) };
        draft.add_solid(square(x, y, [-64.0, top]));
    }
    draft.add_solid_as(square(1, 1, [0.0, 8.0]), door(), Surface::SLICK);
    let zone = |kind, number| Effect::Zone(Zone { kind, track: 0, number });
    for (x, y, effect) in [
        (0, 0, zone(ZoneKind::Start, 0)),
        (-1, 1, zone(ZoneKind::Checkpoint, 1)),
        (1, 1, zone(ZoneKind::Stage, 2)),
        (1, -1, zone(ZoneKind::End, 0)),
        (0, -1, Effect::Push { velocity: Vec3::X * PUSH, once: false }),
        (-1, -1, Effect::Launch { velocity: LAUNCH }),
    ] {
        draft.add_trigger(Trigger::new(vec![square(x, y, [0.0, 96.0]).volume()], effect));
    }
    let mut wired = Trigger::new(vec![square(-1, 0, [0.0, 96.0]).volume()], Effect::None);
    let changes =
        [Change::Toggle(door()), Change::Gravity(0.7), Change::TimeScale(1.2), Change::Boost(Vec3::Y * 90.0)];
    let outputs =
        changes.into_iter().zip([0, 30, 60, 90]).map(|(change, delay_ms)| Output { delay_ms, change });
    wired.wiring.reactions.push(Reaction { moment: Moment::Enter, wait_ms: 0, outputs: outputs.collect() });
    draft.add_trigger(wired);
    draft.add_spawn(Spawn { position: Vec3::Z, yaw: 0 });
    draft.bake().unwrap()
}

pub fn roam(map: &Map, rules: Rules, seed: u64) -> Route {
    let (world, mut rng) = (map.to_world(), Rng::with_seed(seed));
    let (mut mover, mut state) = (Mover::new(), State::spawn(&world, &rules, 0));
    let (mut saved, mut command, mut ticks) = (state, Command::default(), Vec::new());
    let mut last = Action::None;
    for tick in 0..6000 {
        let mut order = None;
        command.action = Action::None;
        if tick % 30 == 0 {
            let buttons = Buttons::from_bits_truncate(rng.u8(..) & rng.u8(..));
            let any = Action::from_byte(rng.u8(1..40)).filter(|action| !matches!(action, Action::Track(_)));
            let action = match rng.u8(0..40) {
                _ if state.timer.paused => Action::Pause,
                _ if state.noclip => Action::Restart,
                0 => Action::Stage(2),
                8 if map.name == "wired" => Action::Track(rng.u8(0..2)),
                1..8 if state.on_ground && state.checkpoint().is_some() => Action::Teleport,
                _ if last == Action::Teleport => Action::Undo,
                _ => any.unwrap_or_default(),
            };
            last = action;
            command = Command { buttons, forward: 400, side: rng.i16(-400..400), action, ..command }
                .looking(rng.f64() * 60.0, rng.f64() * 360.0);
            match rng.u8(0..60) {
                0 => order = Some(Order::Load(Box::new(saved))),
                1 => order = Some(Order::Teleport { position: Vec3::Z * 200.0, velocity: Vec3::X * 300.0 }),
                2 => order = state.checkpoint().map(Order::Checkpoint),
                _ if action == Action::SaveLocation => saved = state,
                _ => {}
            }
        }
        order.iter().for_each(|order| order.apply(&world, &rules, &mut state));
        mover.step(&world, &rules, &mut state, &command);
        ticks.push((order, command));
    }
    Route { rules, ticks }
}
