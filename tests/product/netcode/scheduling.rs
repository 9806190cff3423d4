//! Clocks that run fast or slow, stall or jump.

use surfd_movement::{Command, Mover, Rules, State, World};
use surfd_server::game::GameEvent;

use super::rig::{Rig, ms};
use super::worlds::{circling, floor, forward, sprint};

#[test]
fn no_command_rate_buys_speed_or_slow_motion() {
    let mut rig = Rig::impatient(&sprint());
    rig.seat(50, forward);
    rig.seat(50, forward);
    // Each wrong rate twice: heeding the server's pacing, and deaf to it as a cheat would be.
    for (clock_rate, is_deaf) in [(2.0, false), (2.0, true), (0.5, false), (0.5, true)] {
        let seat = rig.seat(50, forward);
        (seat.clock_rate, seat.loses_snapshots) = (clock_rate, is_deaf);
    }
    rig.run(3000);
    rig.run_with(200, |rig| &mut rig.seats[1].stalled);
    rig.run(6800);

    let (honest_finish, honest_seconds, ranked) = rig.finish(0).unwrap();
    assert!(ranked && (honest_seconds - 6.0).abs() < 0.02, "{honest_seconds}");
    for (index, seat) in rig.seats.iter().enumerate() {
        assert!(rig.state(index).position.x <= 2500.0, "seat {index}");
        assert!(seat.longest_queue <= 33, "seat {index} queued {}", seat.longest_queue);
        // The same run takes the same time on the wall clock too, to within the window.
        let (finish, seconds, _) = rig.finish(index).unwrap();
        assert_eq!(seconds, honest_seconds);
        assert!(
            (honest_finish - ms(50)..honest_finish + ms(550)).contains(&finish),
            "seat {index}: {finish:?}"
        );
    }
    rig.seats[1].assert_exact();
    assert_eq!((rig.seats[1].client.accuracy().fills, rig.game.counters().kicks), (0, 0));
}

#[test]
fn a_clock_one_percent_off_is_paced_back() {
    let mut rig = Rig::impatient(&floor(vec![]));
    rig.seat(300, circling).clock_rate = 0.99;
    rig.seat(300, circling).clock_rate = 1.01;
    // Unpaced, the window would be used up twice over.
    rig.run(100_000);
    for seat in &rig.seats {
        seat.assert_exact();
        assert_eq!((seat.client.accuracy().fills, seat.client.accuracy().commands_skipped), (0, 0));
        assert!(seat.longest_queue <= 6, "{}", seat.longest_queue);
    }
}

/// Expects the client to be back in step three seconds from now, and to stay there.
pub fn assert_recovers(rig: &mut Rig) {
    rig.run(3000);
    let (fills, before) = (rig.game.counters().fills, rig.seats[0].client.accuracy().clone());
    rig.run(3000);
    let after = rig.seats[0].client.accuracy();
    assert_eq!((rig.game.counters().fills, after.corrections, after.desyncs), (fills, before.corrections, 0));
    assert!((after.snapshots_compared - before.snapshots_compared).abs_diff(96) <= 1);
    assert!((after.commands - before.commands).abs_diff(192) <= 5);
}

#[test]
fn a_hidden_tab_comes_back_however_long_it_was_away() {
    for (stall_ms, hears_meanwhile) in
        [(700, true), (2000, true), (2000, false), (60_000, true), (60_000, false)]
    {
        let mut rig = Rig::impatient(&floor(vec![]));
        rig.seat(200, circling);
        rig.run(2000);
        rig.run_with(stall_ms, |rig| &mut rig.seats[0].stalled);
        rig.seats[0].loses_snapshots = !hears_meanwhile;
        rig.run(1);
        rig.seats[0].loses_snapshots = false;
        assert_recovers(&mut rig);
        assert!(rig.game.counters().fills > 0 && rig.seats[0].client.accuracy().commands_skipped > 0);
    }
}

#[test]
fn a_jump_in_latency_is_skipped_over_and_a_drop_is_waited_out() {
    let mut rig = Rig::impatient(&floor(vec![]));
    rig.seat(20, circling);
    rig.run(2000);
    rig.seats[0].ping = ms(1300);
    assert_recovers(&mut rig);
    assert!(rig.game.counters().fills > 0);
    rig.seats[0].ping = ms(20);
    assert_recovers(&mut rig);
}

#[test]
fn players_do_not_pay_for_a_stall_of_the_server() {
    let mut rig = Rig::impatient(&floor(vec![]));
    rig.seat(100, circling);
    rig.run(2000);
    rig.run_with(1500, |rig| &mut rig.stalled);
    rig.run(2000);
    rig.seats[0].assert_exact();
    assert_eq!((rig.game.counters().fills, rig.game.counters().ticks), (0, 352));
    assert!(
        rig.events.iter().any(|(_, event)| matches!(event, GameEvent::Overrun { late } if *late > ms(1480)))
    );
}

#[test]
fn a_server_that_keeps_overrunning_still_lets_nobody_hang() {
    let mut rig = Rig::impatient(&floor(vec![]));
    let id = rig.seat(0, circling).id;
    rig.run(1000);
    rig.seats[0].stalled = true;
    for _ in 0..40 {
        rig.run_with(50, |rig| &mut rig.stalled);
        rig.run(50);
    }
    assert_eq!(rig.game.counters().overruns, 40);
    // Five seconds, less the window and one stall.
    assert!(rig.game.player(id).unwrap().commands_run.abs_diff(285) <= 3);
}

#[test]
fn an_hour_long_run_loses_nothing_to_rounding() {
    let (world, rules) = (World::new(&sprint().world), Rules::preset("surf-css").unwrap());
    assert_eq!(rules.tick_ns, 15_000_000);
    let (mut mover, mut state) = (Mover::new(), State::spawn(&world, &rules, 0));
    for number in 0..100 {
        mover.step(&world, &rules, &mut state, &forward(number));
    }
    let before = state.timer.seconds(&rules);
    for _ in 0..240_000 {
        mover.step(&world, &rules, &mut state, &Command::default());
    }
    assert!((state.timer.seconds(&rules) - before - 3600.0).abs() < 1e-6);
}

#[test]
fn input_lost_from_the_spawn_on_costs_no_long_wait_afterwards() {
    let mut rig = Rig::new(&floor(Vec::new()));
    rig.seat(50, circling);
    rig.run_with(9000, |rig| &mut rig.seats[0].loses_input);
    rig.run(3000);
    rig.seats[0].client.take_accuracy();
    rig.run(1500);
    rig.seats[0].assert_exact();
}
