//! Falling behind, and catching up.

use glam::Vec3;
use surfd_movement::{Buttons, Command, Order};
use surfd_server::game::{GameEvent, Request};

use super::rig::{Rig, ms};
use super::scheduling::assert_recovers;
use super::worlds::{circling, floor, forward, settings, sprint};

/// No two commands are alike in any field, so they take as many bytes as can be.
fn thrashing(number: u32) -> Command {
    let mut random = fastrand::Rng::with_seed(number.into());
    let [forward, side, up, pitch] = [(); 4].map(|()| random.i16(..));
    Command { forward, side, up, pitch, yaw: random.u16(..), buttons: Buttons::FORWARD, ..Command::default() }
}

fn cut(rig: &mut Rig, seat: usize, millis: u64) {
    (rig.seats[seat].loses_snapshots, rig.seats[seat].control_held) = (true, true);
    rig.seats[seat].loses_input = true;
    rig.run(millis);
    let seat = &mut rig.seats[seat];
    (seat.loses_input, seat.loses_snapshots, seat.control_held) = (false, false, false);
}

#[test]
fn an_outage_of_two_and_a_half_seconds_costs_nothing_even_with_an_order_in_it() {
    for (tick_ms, script) in [(15.625, circling as fn(u32) -> Command), (7.8125, thrashing)] {
        let mut settings = settings("surf");
        settings.rules.set("tick_ms", tick_ms).unwrap();
        let mut rig = Rig::with(&floor(vec![]), settings);
        let id = rig.seat(400, script).id;
        for pause in 3000..3006 {
            rig.run(pause);
            assert!(rig.game.order(
                rig.now,
                id,
                Order::Teleport { position: Vec3::Z * 64.0, velocity: Vec3::ZERO }
            ));
            cut(&mut rig, 0, 2500);
        }
        rig.run(3000);
        rig.seats[0].assert_exact();
        let (counters, accuracy) = (rig.game.counters(), rig.seats[0].client.accuracy());
        assert_eq!((counters.fills, counters.forced_orders, accuracy.commands_skipped), (0, 0, 0));
        assert!(rig.seats[0].largest_input_bytes <= 1000);
    }
}

#[test]
fn what_is_typed_after_a_finish_in_an_outage_does_not_overtake_it() {
    for line in ["!setpos 0 0 1", "!style sideways"] {
        let mut rig = Rig::new(&sprint());
        rig.seat(50, forward);
        rig.seat(50, forward);
        rig.run(5500);
        rig.seats[0].loses_input = true;
        rig.run(2400);
        let on_time = rig.finish(1).unwrap();
        assert!(rig.finish(0).is_none());
        rig.seats[0].client.say(line);
        rig.run(100);
        rig.seats[0].loses_input = false;
        rig.run(1500);
        assert_eq!(rig.finish(0).map(|late| (late.1, late.2)), Some((on_time.1, true)), "{line}");
        assert!(rig.state(0).position.x < rig.state(1).position.x / 2.0, "{line}");
    }
}

#[test]
fn a_player_who_sends_no_commands_is_still_heard_in_order() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(50, forward);
    rig.run(1000);
    rig.seats[0].loses_input = true;
    rig.run(4000);
    let lines = Vec::from_iter((0..18).map(|number| number.to_string()));
    lines.iter().for_each(|line| rig.seats[0].client.say(line));
    let said = |rig: &Rig| {
        let texts = rig.events.iter().filter_map(|(_, event)| match event {
            GameEvent::Said { text, .. } => Some(text.clone()),
            _ => None,
        });
        Vec::from_iter(texts)
    };
    rig.run(100);
    assert_eq!(said(&rig), lines[..2]);
    rig.run(3100);
    // Chat's own limit takes the rest.
    assert_eq!(said(&rig)[..4], lines[..4]);
}

#[test]
fn past_the_limit_come_fills_and_a_hidden_tab_or_a_slower_link_still_recovers() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(100, circling);
    rig.run(2000);
    cut(&mut rig, 0, 3500);
    assert_recovers(&mut rig);
    // The half second that the limit does not cover, give or take the time between datagrams.
    assert!(rig.game.counters().fills.abs_diff(32) <= 6, "{}", rig.game.counters().fills);
    assert!(rig.seats[0].client.accuracy().corrections_by_fill > 0);
    for stall in [2000, 5000, 60_000] {
        rig.run_with(stall, |rig| &mut rig.seats[0].stalled);
        assert_recovers(&mut rig);
    }
    rig.seats[0].ping = ms(1300);
    rig.run(1500);
    assert_recovers(&mut rig);
}

#[test]
fn withholding_commands_sets_no_better_time_costs_a_tick_four_steps_at_most_and_is_stored() {
    let mut rig = Rig::new(&sprint());
    for clock_rate in [1.0, 1.0, 0.6] {
        let seat = rig.seat(50, forward);
        (seat.clock_rate, seat.loses_snapshots) = (clock_rate, clock_rate != 1.0);
    }
    let (id, mut most) = (rig.seats[1].id, 0);
    for millis in 0..14_000 {
        let run = |rig: &Rig| rig.game.player(id).map_or(0, |player| player.commands_run);
        let before = run(&rig);
        rig.seats[1].loses_input = (2000..4800).contains(&millis);
        rig.run(1);
        most = most.max(run(&rig) - before);
    }
    assert_eq!(most, 4);
    let [honest, switched, slow] = [0, 1, 2].map(|seat| rig.finish(seat).unwrap());
    assert_eq!([switched.1, slow.1], [honest.1; 2]);
    assert!(switched.0.abs_diff(honest.0) < ms(50) && (honest.0..honest.0 + ms(3100)).contains(&slow.0));
    let stored = rig.requests.iter().filter_map(|request| match request {
        Request::Save(finish) => Some(finish.replay.lateness_ms()),
        _ => None,
    });
    let mut stored = Vec::from_iter(stored);
    stored.sort();
    assert!(matches!(stored[..], [1..60, 2700..2950, 2700..=3100]), "{stored:?}");
}

#[test]
fn others_see_the_player_wait_and_then_move_on_without_a_jump() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(100, circling);
    rig.seat(60, forward);
    rig.run(2000);
    let seen_x = |rig: &Rig| rig.seats[0].client.others(rig.now).next().unwrap().position.x;
    let steps = Vec::from_iter((0..600).map(|frame| {
        let before = seen_x(&rig);
        rig.seats[1].loses_input = frame < 250;
        rig.run(10);
        seen_x(&rig) - before
    }));
    // At 250 u/s a frame takes 2.5 units, and catching up is four times as fast.
    assert!(steps.iter().all(|step| (-0.1..12.0).contains(step)), "{steps:?}");
    assert!(
        steps[60..250].iter().all(|&step| step == 0.0)
            && steps[500..].iter().all(|step| (step - 2.5).abs() < 0.15)
    );
    assert!((steps.iter().sum::<f32>() - 1500.0).abs() < 5.0);
}
