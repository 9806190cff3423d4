//! What the client shows, against what the server ran.

use std::sync::Arc;

use glam::Vec3;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_movement::{Buttons, Command, Effect, Event, Fix, Mover, Rules, State, World};
use surfd_protocol::{decode_state, encode_state};

use super::rig::{Rig, ms};
use super::worlds::{band, circling, floor, forward, settings};

#[test]
fn a_state_restored_from_the_wire_on_every_tick_runs_the_same() {
    for (name, mode, fix) in [
        ("surf_intro", "surf", Fix::On),
        ("surf_seams", "surf", Fix::On),
        ("surf_seams", "surf", Fix::Classic),
        ("kz_intro", "parkour", Fix::On),
        ("kz_intro", "cs16", Fix::On),
    ] {
        let map = surfd_maps::open(name).unwrap();
        let (world, mut rules) = (World::new(&map.world), Rules::preset(mode).unwrap());
        rules.fix = fix;
        let mut pilot = Pilot::new(Arc::new(NavData::new(&map, &world)), 1);
        let (mut mover, mut state, mut nudges) = (Mover::new(), State::spawn(&world, &rules, 0), 0);
        let wire = |state: &State| {
            let mut bytes = Vec::new();
            encode_state(state, &mut bytes);
            bytes
        };
        let mut restored = wire(&state);
        let mut seen = [false; 3];
        for tick in 0..4000 {
            let command = pilot.command(&world, &rules, &state);
            let events = mover.step(&world, &rules, &mut state, &command);
            nudges += events.iter().filter(|event| matches!(event, Event::Nudge { .. })).count();
            // A new mover too, so that nothing it keeps between ticks can matter.
            let mut other = decode_state(&restored).unwrap();
            assert_eq!(Mover::new().step(&world, &rules, &mut other, &command), events);
            restored = wire(&other);
            assert_eq!(other.first_difference(&state), None, "{name}, tick {tick}");
            assert!(restored == wire(&state) && restored.len() <= 512);
            let now = [state.on_ladder, state.water_level == 3, state.is_climbing_ledge()];
            seen = [0, 1, 2].map(|at| seen[at] || now[at]);
        }
        assert!(name != "kz_intro" || seen == [true, true, mode == "parkour"], "{mode}: {seen:?}");
        assert!(name != "surf_seams" || nudges > 0, "{fix:?} never acted");
    }
}

#[test]
fn boosters_are_predicted_and_a_rollback_inside_one_keeps_its_push() {
    let push = |velocity| Effect::Push { velocity, once: false };
    let map = floor(vec![
        band(200.0, 1224.0, 128.0, push(Vec3::X * 500.0)),
        band(2000.0, 3200.0, 512.0, push(Vec3::Z * 1000.0)),
    ]);
    for ping in [0, 100, 200] {
        let mut rig = Rig::new(&map);
        // An upward push lifts nobody who stays on the ground, so the bot hops once it is past the first.
        rig.seat(ping, |number| {
            let jump = if number > 220 { Buttons::JUMP } else { Buttons::empty() };
            Command { buttons: Buttons::FORWARD | jump, ..forward(number) }
        });
        let mut inside: Vec<fn(&State) -> bool> =
            vec![|state| state.position.z > 200.0, |state| state.position.x > 500.0];
        for _ in 0..14_000 {
            rig.run(1);
            let seat = &mut rig.seats[0];
            let Some((_, state)) = seat.confirmed.last_key_value() else { continue };
            if inside.pop_if(|is_inside| is_inside(state)).is_some() {
                // Moves nothing, but differs: the client rolls back for it, and again for the next snapshot.
                seat.tamper = Some(|state| state.teleports += 1);
            }
        }
        let (seat, accuracy) = (&rig.seats[0], rig.seats[0].client.accuracy());
        assert!(inside.is_empty(), "the bot did not ride both boosters");
        assert!(
            rig.state(0).position.x > 3216.0 && seat.shown.values().any(|state| state.position.z > 512.0)
        );
        assert_eq!(accuracy.corrections, 4);
        assert_eq!((accuracy.error.percentiles().max, accuracy.snap.percentiles().max), (0.0, 0.0));
        for (number, actual) in seat.confirmed.range(1..) {
            let shown = &seat.shown[number];
            assert_eq!(
                (shown.position, shown.velocity),
                (actual.position, actual.velocity),
                "command {number}"
            );
        }
        let on_the_belt: Vec<f32> = seat
            .shown
            .values()
            .map(|state| state.position.x)
            .filter(|x| (300.0..1100.0).contains(x))
            .collect();
        assert!(on_the_belt.len() > 60);
        assert!(
            on_the_belt.windows(2).all(|pair| ((pair[1] - pair[0]) * 64.0 - 750.0).abs() < 0.1),
            "250 running and 500 pushed"
        );
    }
}

#[test]
fn every_mode_is_predicted_exactly_with_small_input_datagrams() {
    for mode in Rules::MODES {
        let mut rig = Rig::with(&floor(vec![]), settings(mode));
        rig.seat(400, circling);
        rig.run(5000);
        rig.seats[0].assert_exact();
        assert!(rig.seats[0].largest_input_bytes <= 210, "{mode}: {}", rig.seats[0].largest_input_bytes);
    }
}

#[test]
fn an_uplink_gap_of_400_ms_costs_nothing() {
    for ping in [0, 200, 400] {
        let mut rig = Rig::impatient(&floor(vec![]));
        rig.seat(ping, circling);
        for pause in 2000..2010 {
            rig.run(pause);
            rig.run_with(400, |rig| &mut rig.seats[0].loses_input);
        }
        rig.run(2000);
        rig.seats[0].assert_exact();
        assert_eq!(rig.game.counters().fills, 0);
    }
}

#[test]
fn an_outage_longer_than_the_window_shows_error_from_fills_and_then_heals() {
    let mut rig = Rig::impatient(&floor(vec![]));
    rig.seat(100, circling);
    rig.run(2000);
    rig.run_with(1000, |rig| &mut rig.seats[0].loses_input);
    rig.run(1000);
    let after = rig.seats[0].client.accuracy().clone();
    assert!(after.corrections_by_fill > 0 && after.error.percentiles().max > 1.0);
    // The half second that the window does not cover, give or take two send intervals.
    assert!(after.fills.abs_diff(32) <= 4, "{}", after.fills);
    rig.run(3000);
    let later = rig.seats[0].client.accuracy();
    assert_eq!(
        (later.corrections, later.desyncs, later.fills),
        (after.corrections, 0, rig.game.counters().fills)
    );
}

#[test]
fn a_state_that_differs_in_one_bit_is_a_desync_with_its_field_named() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(100, forward);
    rig.run(2000);
    rig.seats[0].tamper = Some(|state| state.velocity.x = state.velocity.x.next_up());
    rig.run(40);
    assert_eq!(rig.seats[0].client.accuracy().first_desync.unwrap().field, "velocity");
}

#[test]
fn another_player_moves_smoothly_through_bursts_and_a_lost_snapshot() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(100, circling);
    rig.seat(60, forward);
    rig.run(2000);
    let seen_x = |rig: &Rig| {
        let others: Vec<_> = rig.seats[0].client.others(rig.now).collect();
        assert_eq!((others.len(), others[0].name), (1, "player 1"));
        others[0].position.x
    };
    for frame in 0..200 {
        let before = seen_x(&rig);
        rig.seats[0].loses_snapshots = frame % 20 < 3;
        rig.run(10);
        let step = seen_x(&rig) - before;
        assert!((step - 2.5).abs() < 0.15, "250 u/s for 10 ms, not {step}");
    }
    // Half the viewer's ping and the 125 ms of interpolation, less what the runner's commands wait.
    let behind = ms(((rig.state(1).position.x - seen_x(&rig)) * 4.0) as u64);
    assert!((ms(125)..=ms(180)).contains(&behind), "{behind:?}");

    rig.game.disconnect(rig.now, rig.seats[1].id, "left");
    rig.run(100);
    assert_eq!(rig.seats[0].client.others(rig.now).count(), 0);
}
