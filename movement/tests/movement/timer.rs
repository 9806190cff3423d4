//! Starts, stages, bonuses, pauses and practice.

use glam::Vec3;
use surfd_movement::{
    Action, Activation, Buttons, Change, Command, Effect, Event, Order, Refusal, Rules, TriggerProperties,
    Void, WorldExtras, Zone, ZoneKind,
};

use crate::scene::*;

const FORWARD: Buttons = Buttons::FORWARD;

fn voids(player: &Player) -> Vec<Void> {
    let reason = |event: &Event| if let Event::TimerVoid { reason } = *event { Some(reason) } else { None };
    player.events.iter().filter_map(reason).collect()
}

#[test]
fn noclip_speed_carried_out_of_the_start_is_not_ranked_until_the_player_has_stood_there() {
    let world = straight().world();
    for (cap, height) in [(350.0, 0.0), (0.0, 0.0), (350.0, 20.0), (0.0, 20.0)] {
        let mut player =
            Player::new(&world, "surf", [-600.0, 0.0, REST + height]).with("timer_start_speed", cap);
        player.ask("noclip");
        assert_eq!(player.run_to(-8.0).velocity.x, 1500.0);
        player.tick(Command { action: Action::Noclip, ..keys(FORWARD) });
        assert_eq!((player.finish().2, voids(&player)), (Some(Void::Noclip), vec![Void::Noclip]));
        player.ask("noclip");
        player.until(keys(Buttons::BACK), |state| state.position.x < -100.0);
        player.run(1, idle());
        player.ask("noclip");
        player.run(8, idle());
        assert_eq!(player.finish().2, None);
    }
}

#[test]
fn a_perfect_hop_does_not_bring_back_the_speed_of_noclip() {
    let world = straight().world();
    let hop_speed = |mode, ticks_on_ground| {
        let mut player = Player::new(&world, mode, [-600.0, 0.0, 4.0]);
        player.ask("noclip");
        player.run_to(-250.0);
        player.tick(Command { action: Action::Noclip, ..keys(FORWARD) });
        player.until(keys(FORWARD), |state| state.on_ground);
        player.run(ticks_on_ground, keys(FORWARD));
        player.tick(keys(Buttons::JUMP));
        player.until(idle(), |state| state.timer.running).timer.counts().then(|| player.level_speed())
    };
    for mode in ["kz", "skz", "kzt", "vnl"] {
        let ranked = Vec::from_iter((0..6).filter_map(|ticks| hop_speed(mode, ticks)));
        assert!(!ranked.is_empty() && ranked.iter().all(|&speed| speed < 290.0), "{mode}: {ranked:?}");
    }
}

#[test]
fn a_start_zones_own_speed_limit_replaces_the_modes() {
    let speed_out = |start_speed| {
        let (mut extras, mut start) = (WorldExtras::default(), TriggerProperties::default());
        start.start_speed = start_speed;
        extras.set_triggers([start]);
        let world = straight().world_with(&extras);
        let mut player = Player::spawned(&world, "surf").with("timer_start_speed", 200.0);
        player.until(keys(FORWARD), |state| state.timer.running);
        player.level_speed().round()
    };
    assert_eq!([None, Some(100.0), Some(0.0)].map(speed_out), [200.0, 100.0, 250.0]);
}

#[test]
fn dropping_through_the_edge_of_the_start_is_not_ranked_but_landing_in_it_is() {
    let world = straight().world();
    for cap in [350.0, 0.0] {
        let drop = |x| {
            let player = Player::new(&world, "surf", [x, 0.0, 640.0]).moving([200.0, 0.0, 0.0]);
            player.with("timer_start_speed", cap).finish().2
        };
        assert_eq!((drop(-222.0), drop(-300.0)), (Some(Void::Dropped), None));
    }
}

#[test]
fn standing_in_a_start_zone_behind_a_wall_does_not_excuse_noclip() {
    let world = straight().block([-40.0, -512.0, 0.0], [-36.0, 512.0, 512.0]).world();
    let mut player = Player::spawned(&world, "surf");
    player.ask("noclip");
    player.run_to(-16.0);
    player.run(1, idle());
    player.ask("noclip");
    assert!(player.run(8, idle()).position.x < 16.0);
    assert_eq!(player.ask("setstart"), Some(Refusal::NotAtStart));
    assert_eq!(player.finish().2, Some(Void::Noclip));
}

#[test]
fn the_start_limit_slows_a_player_who_stood_in_the_zone_and_voids_one_who_flew_through() {
    let world = straight().world();
    for phase in 0..20_u8 {
        let mut player = Player::new(&world, "surf", [-100.0 - f32::from(phase) * 3.0, 0.0, REST])
            .with("sv_friction", 0.0);
        player.run(2, idle());
        player.state.velocity.x = 3000.0;
        player.until(idle(), |state| state.timer.running);
        let (seconds, _, reason) = player.finish();
        assert!((seconds - 1000.0 / 350.0).abs() < 1e-4 && reason.is_none(), "{seconds} {reason:?}");
    }
    let flying = Player::new(&world, "surf", [-300.0, 0.0, 30.0]).moving([1000.0, 0.0, 0.0]);
    assert_eq!(flying.with("sv_gravity", 0.0).finish().2, Some(Void::TooFast));
}

#[test]
fn checkpoint_zones_split_once_in_any_order_and_are_required_by_the_mode() {
    let course = gate(straight(), 200.0, 300.0, zone(ZoneKind::Checkpoint, 2));
    let course = gate(course, 500.0, 501.0, zone(ZoneKind::Checkpoint, 1));
    let off_the_way = |number| {
        course.clone().trigger([0.0, 500.0, 0.0], [9.0, 509.0, 9.0], zone(ZoneKind::Checkpoint, number))
    };
    for (number, mode, reason) in
        [(1, "kz", None), (3, "kz", Some(Void::MissedCheckpoint)), (3, "surf", None)]
    {
        let world = off_the_way(number).world();
        let mut player = Player::spawned(&world, mode);
        assert_eq!(player.finish().2, reason);
        let number =
            |event: &Event| if let Event::Split { number, .. } = *event { Some(number) } else { None };
        assert_eq!(player.events.iter().filter_map(number).collect::<Vec<_>>(), [2, 1]);
    }
}

#[test]
fn a_bonus_has_its_own_start_and_end_and_restarts_stay_on_it() {
    let bonus = |kind| Effect::Zone(Zone { kind, track: 2, number: 0 });
    let world =
        gate(gate(straight(), 900.0, 950.0, bonus(ZoneKind::Start)), 1500.0, 1600.0, bonus(ZoneKind::End))
            .world();
    assert_eq!(world.tracks().collect::<Vec<_>>(), [0, 2]);
    let mut player = Player::spawned(&world, "surf");
    assert_eq!((player.ask("bonus"), player.ask("bonus 2")), (Some(Refusal::NoSuchPlace), None));
    player.finish();
    assert!(matches!(player.events.last(), Some(Event::TimerFinish { track: 2, ranked: true, .. })));
    assert!(player.state.position.x > 1480.0);
    assert_eq!((player.ask("r"), player.state.position.x), (None, 925.0));
    assert_eq!((player.ask("main"), player.state.position.x), (None, -128.0));
}

#[test]
fn going_back_to_a_stage_keeps_the_timer_and_going_to_one_ends_it() {
    let world = gate(straight(), 300.0, 500.0, zone(ZoneKind::Stage, 2)).world();
    let mut player = Player::spawned(&world, "surf");
    player.run_to(290.0);
    assert_eq!(player.ask("back"), Some(Refusal::StageTooNew));
    player.run_to(900.0);
    player.run(64, idle());
    assert_eq!((player.ask("back"), player.state.position.x), (None, 400.0));
    let (seconds, teleports, reason) = player.finish();
    assert!(seconds > 7.0 && (teleports, reason) == (0, None), "{seconds}");
    for (command, x) in [("stage 2", 400.0), ("end", 1066.0)] {
        player.ask("r");
        player.run_to(100.0);
        assert_eq!((player.ask(command), player.state.position.x), (None, x));
        assert!(player.events.contains(&Event::TimerStop) && !player.run(8, idle()).timer.running);
    }
    assert_eq!(player.ask("stage 3"), Some(Refusal::NoSuchPlace));
}

#[test]
fn a_pause_changes_neither_the_time_nor_any_delay() {
    let mud = surfd_movement::Owner::switch(0, false);
    let world = wired_gate(straight(), 100.0, 101.0, &[(3000, Change::Enable(mud))]);
    let mut world = wired_gate(world, 100.0, 1000.0, &[(0, Change::TimeScale(0.5))]);
    world.data.triggers.last_mut().unwrap().wiring.switch = mud;
    let world = world.world();
    for mode in Rules::MODES {
        let run = |pause: bool| {
            let mut player = Player::spawned(&world, mode);
            player.run_to(120.0);
            player.tick(keys(FORWARD | Buttons::JUMP));
            player.until(keys(FORWARD), |state| state.on_ground);
            player.run(40, keys(FORWARD));
            if pause {
                assert_eq!(player.ask("pause"), None);
                let frozen = player.state;
                assert_eq!(player.run(500, keys(Buttons::all())), frozen);
            }
            player
                .tick(Command { action: if pause { Action::Pause } else { Action::None }, ..keys(FORWARD) });
            (player.finish(), player.state.position)
        };
        assert_eq!(run(true), run(false), "{mode}");
    }
}

#[test]
fn a_pause_is_refused_where_it_would_be_slow_motion() {
    let world = straight().world();
    let mut player = Player::spawned(&world, "kz");
    assert_eq!(player.ask("pause"), Some(Refusal::NotRunning));
    player.run_to(100.0);
    assert_eq!(["pause"; 3].map(|name| player.ask(name)), [None, None, Some(Refusal::TooSoon)]);
    player.run(128, idle());
    player.tick(keys(Buttons::JUMP));
    assert_eq!(player.ask("pause"), Some(Refusal::InAir));
    player.until(idle(), |state| state.on_ground);
    assert_eq!(player.ask("pause"), Some(Refusal::TooSoon));
}

#[test]
fn a_saved_location_repeats_the_same_flight_as_practice() {
    let world =
        wired_gate(straight(), 100.0, 101.0, &[(0, Change::Gravity(0.5)), (900, Change::Gravity(2.0))])
            .world();
    let mut player = Player::spawned(&world, "surf");
    player.run_to(120.0);
    player.run(9, keys(FORWARD | Buttons::JUMP | Buttons::DUCK));
    player.ask("saveloc");
    assert_eq!(player.events.last(), Some(&Event::LocationSaved));
    let saved = player.state;
    let fly = |player: &mut Player, yaw| {
        [(); 90].map(|()| player.tick(looking(keys(Buttons::LEFT), 0.0, yaw)).position)
    };
    let first = fly(&mut player, 0.0);
    player.tick(looking(idle(), 0.0, 90.0));
    player.order(Order::Load(Box::new(saved)));
    assert_eq!((fly(&mut player, 90.0), voids(&player)), (first, vec![Void::Practice]));
    assert!(player.state.timer.running && !player.state.timer.counts());
}

#[test]
fn being_moved_out_of_the_start_starts_no_run_and_being_moved_in_a_run_says_why_it_ended() {
    let world = straight().world();
    let mut player = Player::spawned(&world, "surf");
    let to_the_end = Order::Teleport { position: Vec3::new(900.0, 0.0, 1.0), velocity: Vec3::ZERO };
    player.run(4, idle());
    player.order(to_the_end.clone());
    assert!(!player.run(4, idle()).timer.running);
    player.ask("r");
    player.run_to(100.0);
    player.order(to_the_end);
    assert!(!player.run(4, idle()).timer.running);
    assert!(voids(&player) == [Void::Moved] && player.events.contains(&Event::TimerStop));
}

#[test]
fn the_safeguard_refuses_whatever_would_spoil_the_run() {
    let world = straight().world();
    let mut player = Player::spawned(&world, "surf");
    assert_eq!(["safeguard", "r"].map(|name| player.ask(name)), [None; 2]);
    player.run_to(100.0);
    player.ask("cp");
    for name in ["r", "main", "stage 1", "back", "end", "stop", "noclip", "tp"] {
        assert_eq!(player.ask(name), Some(Refusal::Safeguard), "{name}");
    }
    assert_eq!(player.finish().2, None);
}

#[test]
fn a_start_position_must_be_at_a_start_and_keeps_no_speed() {
    let mut scene =
        straight().trigger([-40.0, 1000.0, 48.0], [-32.0, 1016.0, 72.0], zone(ZoneKind::Start, 0));
    scene.data.triggers.last_mut().unwrap().wiring.activation = Activation::Use;
    let world = scene.world();
    let mut player = Player::spawned(&world, "kz");
    let x = player.run_to(0.0).position.x;
    assert_eq!(player.ask("setstart"), None);
    player.run_to(100.0);
    assert_eq!(player.ask("setstart"), Some(Refusal::NotAtStart));
    player.ask("r");
    assert_eq!((player.state.position.x, player.state.velocity), (x, Vec3::ZERO));
    assert_eq!((player.ask("clearstart"), player.ask("r"), player.state.position.x), (None, None, -128.0));

    let mut player = Player::new(&world, "kz", [-80.0, 1008.0, REST]);
    player.run(2, idle());
    assert_eq!(["setstart", "cp", "tp"].map(|name| player.ask(name)), [None; 3]);
    player.run(2, idle());
    player.tick(keys(Buttons::JUMP));
    assert!(player.tick(keys(Buttons::USE)).timer.counts());
}
