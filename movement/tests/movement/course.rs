//! Teleports, pushes and the timer.

use glam::Vec3;
use surfd_movement::{
    Action, Activation, Buttons, Change, Command, Effect, Event, Moment, Mover, Output, Reaction, Revision,
    Spawn, Teleport, ZoneKind, angle_from_degrees,
};

use crate::scene::*;

fn finishes(player: &Player) -> Vec<(f64, bool)> {
    let finish = |event: &Event| match *event {
        Event::TimerFinish { seconds, ranked, .. } => Some((seconds, ranked)),
        _ => None,
    };
    player.events.iter().filter_map(finish).collect()
}

#[test]
fn a_thin_end_zone_is_never_missed_and_the_time_is_finer_than_a_tick() {
    // The box leaves the start at x = 16, and touches the end 7,000 later.
    let start = gate(Scene::default(), -256.0, 0.0, zone(ZoneKind::Start, 0));
    let world = gate(start, 7032.0, 7033.0, zone(ZoneKind::End, 0)).world();
    for tick_ms in [15.625, 10.0, 7.8125] {
        for phase in 0..100_u8 {
            let player = Player::new(&world, "surf", [-100.0 - f32::from(phase) * 0.55, 0.0, 0.0]);
            let mut player = player
                .moving([3500.0, 0.0, 0.0])
                .with("sv_gravity", 0.0)
                .with("tick_ms", tick_ms)
                .with("timer_start_speed", 0.0);
            player.run(300, idle());
            let [(seconds, true)] = finishes(&player)[..] else { panic!("{:?}", player.events) };
            assert!((seconds - 2.0).abs() < 1e-4, "{seconds}");
        }
    }
}

#[test]
fn a_teleport_ends_the_path_and_a_skipped_stage_is_not_ranked() {
    let course = gate(Scene::default(), -256.0, 0.0, zone(ZoneKind::Start, 0));
    let course =
        gate(gate(course, 500.0, 501.0, zone(ZoneKind::Stage, 2)), 1000.0, 1001.0, zone(ZoneKind::End, 0));
    let fly = |scene: Scene| {
        let world = scene.world();
        let mut player = Player::new(&world, "surf", [-100.0, 0.0, 0.0])
            .moving([3500.0, 0.0, 0.0])
            .with("sv_gravity", 0.0)
            .with("timer_start_speed", 0.0);
        player.run(64, idle());
        finishes(&player).iter().map(|&(_, ranked)| ranked).collect::<Vec<_>>()
    };
    assert_eq!(fly(course.clone()), [true]);
    assert_eq!(fly(gate(course.clone(), 498.0, 499.0, teleport_to([600.0, 0.0, 0.0]))), [false]);
    assert_eq!(fly(gate(course, 998.0, 999.0, teleport_to([1100.0, 0.0, 0.0]))), []);
}

#[test]
fn a_teleport_keeps_velocity_and_turns_the_view_or_keeps_the_offset_from_its_landmark() {
    let arrive = |change: fn(&mut Teleport)| {
        let mut teleport = Teleport { destination: Vec3::new(0.0, 1000.0, 0.0), ..Teleport::default() };
        change(&mut teleport);
        let world = gate(Scene::default(), 100.0, 101.0, Effect::Teleport(teleport)).world();
        let mut player =
            Player::new(&world, "surf", [0.0, 10.0, 0.0]).moving([640.0, 0.0, 0.0]).with("sv_gravity", 0.0);
        player.until(looking(idle(), 0.0, 30.0), |state| state.teleports == 1)
    };
    let turned = arrive(|teleport| teleport.yaw = Some(angle_from_degrees(90.0)));
    assert_eq!((turned.position, turned.velocity.x), (Vec3::new(0.0, 1000.0, 0.0), 640.0));
    assert_eq!(turned.yaw_offset, angle_from_degrees(90.0) - angle_from_degrees(30.0));
    assert_eq!(arrive(|teleport| teleport.stop = true).velocity, Vec3::ZERO);
    assert_eq!(
        arrive(|teleport| teleport.landmark = Some(Vec3::X * 100.0)).position,
        Vec3::new(-10.0, 1010.0, 0.0)
    );
}

#[test]
fn a_push_carries_the_player_and_leaves_its_speed_behind() {
    let push = Effect::Push { velocity: Vec3::X * 500.0, once: false };
    let world = gate(Scene::default(), 0.0, 1024.0, push).world();
    let mut player = Player::new(&world, "surf", [0.0; 3]).with("sv_gravity", 0.0);
    let inside = player.run(65, idle());
    assert_eq!((inside.position.x, inside.velocity.x), (500.0, 0.0));
    assert_near(player.run(128, idle()).velocity.x, 500.0 * (1.0 + 1.0 / 128.0), 0.001);
}

#[test]
fn the_speed_that_a_push_leaves_does_not_depend_on_the_speed_factor() {
    let push = Effect::Push { velocity: Vec3::X * 500.0, once: false };
    let scene =
        wired_gate(gate(Scene::default(), 0.0, 1024.0, push), 0.0, 64.0, &[(0, Change::TimeScale(1.25))]);
    let world = scene.world();
    let mut player = Player::new(&world, "surf", [0.0; 3]).with("sv_gravity", 0.0);
    assert!(player.run(65, idle()).position.x > 600.0);
    assert_near(player.run(128, idle()).velocity.x, 500.0 * (1.0 + 1.0 / 128.0), 0.001);
}

#[test]
fn a_push_is_renewed_only_by_a_tick_that_ends_inside_but_a_thin_one_is_never_missed() {
    let fly = |thickness, revision| {
        let push = Effect::Push { velocity: Vec3::Y * 64.0, once: false };
        let world = gate(Scene::default(), 100.0, 100.0 + thickness, push).world();
        let mut player =
            Player::new(&world, "surf", [30.0, 0.0, 0.0]).moving([3200.0, 0.0, 0.0]).with("sv_gravity", 0.0);
        player.rules.revision = revision;
        player.until(idle(), |state| state.velocity.y > 0.0).position.x
    };
    // Ticks end at 80, 130, 180 and so on. The one after the last touch is carried, and the next has the speed.
    assert_eq!(
        [fly(100.0, Revision::R3), fly(100.0, Revision::R2), fly(1.0, Revision::R3)],
        [280.0, 330.0, 230.0]
    );
}

#[test]
fn an_upward_push_stronger_than_gravity_lifts_a_standing_player() {
    let push = Effect::Push { velocity: Vec3::Z * 1000.0, once: false };
    let world = Scene::floor().trigger([-64.0, -64.0, 0.0], [64.0, 64.0, 512.0], push).world();
    let mut player = Player::new(&world, "surf", [0.0, 0.0, REST]);
    assert_near(player.run(66, idle()).velocity.z, 200.0, 10.0);
}

#[test]
fn restarting_or_falling_out_of_the_world_returns_to_the_first_spawn() {
    let mut scene = Scene::default().block([-64.0, -64.0, -8.0], [64.0, 64.0, 0.0]);
    scene.data.spawns.push(Spawn { position: Vec3::ZERO, yaw: 0 });
    let world = scene.world();
    let mut player = Player::new(&world, "surf", [50.0, 0.0, REST]);
    assert_eq!(player.tick(Command { action: Action::Restart, ..idle() }).position, Vec3::Z * REST);
    player.until(keys(Buttons::FORWARD), |state| state.position.z < -30_000.0);
    assert_eq!(player.until(idle(), |state| state.teleports == 2).position, Vec3::Z * REST);
}

#[test]
fn a_jumpbug_never_skips_a_floor_teleport() {
    for (mode, thickness) in [("surf", 1.0), ("kz", 1.0), ("kz", 2.0), ("cs16", 1.0)] {
        let floor = Scene::floor().trigger(
            [-64.0, -64.0, 0.0],
            [64.0, 64.0, thickness],
            teleport_to([500.0, 0.0, 10.0]),
        );
        let (world, mut jumpbugs) = (floor.world(), 0);
        for (height, early) in
            (0..=256_u16).flat_map(|step| [0, 1, 2].map(|early| (200.0 + f32::from(step) / 4.0, early)))
        {
            let falling = || Player::new(&world, mode, [0.0, 0.0, height]).ducked();
            let mut rehearsal = falling();
            let ticks = (0..).find(|_| rehearsal.tick(keys(Buttons::DUCK)).teleports > 0).unwrap();
            let mut player = falling();
            player.run(ticks - early, keys(Buttons::DUCK));
            player.tick(keys(Buttons::JUMP));
            jumpbugs += player.count(|event| *event == Event::Jump);
            player.run(8, keys(Buttons::JUMP));
            assert_eq!(player.teleports(), 1, "{mode} from {height}, {early} ticks early");
        }
        assert!(jumpbugs > 0 || mode == "cs16", "{mode} never bounced");
    }
}

#[test]
fn a_teleport_never_buries_a_player_who_is_standing_up() {
    for (mode, ceiling) in [("surf", 500.0), ("surf", 60.0), ("cs16", 500.0), ("cs16", 60.0)] {
        let world = Scene::floor()
            .block([900.0, -512.0, ceiling], [4096.0, 512.0, 600.0])
            .trigger([-64.0, -64.0, 200.0], [64.0, 64.0, 216.0], teleport_to([1000.0, 0.0, 0.0]))
            .world();
        for held in 0..14 {
            let mut player = Player::new(&world, mode, [0.0, 0.0, 280.0]).moving([0.0, 0.0, -600.0]).ducked();
            for tick in 0..100 {
                player.tick(keys(if tick < held { Buttons::DUCK } else { Buttons::FORWARD }));
                assert!(!player.is_in_solid(), "{mode}, released on tick {held}");
            }
            assert!(player.state.position.x > 1030.0 && player.state.ducked == (ceiling < 72.0), "{mode}");
        }
    }
}

#[test]
fn firing_more_triggers_than_fit_allocates_nothing() {
    let mut scene = (0..40).fold(Scene::floor(), |scene, at| gate(scene, f64::from(at), 200.0, Effect::None));
    for (trigger, at) in scene.data.triggers.iter_mut().zip(0..) {
        let outputs = vec![Output { delay_ms: 500, change: Change::TimeScale(0.5) }];
        let reaction = |moment| Reaction { moment, wait_ms: 10, outputs: outputs.clone() };
        trigger.wiring.reactions = [Moment::Enter, Moment::Inside, Moment::Leave].map(reaction).to_vec();
        trigger.wiring.activation = if at % 2 == 0 { Activation::Use } else { Activation::Touch };
    }
    let world = scene.world();
    let (Player { rules, mut state, .. }, mut mover) =
        (Player::new(&world, "surf", [0.0, 0.0, REST]), Mover::new());
    let counted = allocation_counter::measure(|| {
        for buttons in [Buttons::FORWARD | Buttons::USE, Buttons::FORWARD].into_iter().cycle().take(256) {
            mover.step(&world, &rules, &mut state, &keys(buttons));
        }
    });
    assert_eq!(counted.count_total, 0);
    // Four seconds of running, most of them at half speed.
    assert!((400.0..700.0).contains(&state.position.x), "{}", state.position);
}
