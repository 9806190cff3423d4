//! Changes that come from the server.

use glam::Vec3;
use surfd_movement::{Command, Order};

use super::rig::{Rig, ms};
use super::worlds::{floor, forward, sprint};

fn teleport(position: Vec3) -> Order {
    Order::Teleport { position, velocity: Vec3::ZERO }
}

#[test]
fn ordered_teleports_cause_no_correction_at_any_ping() {
    for ping in [0, 150, 400] {
        let mut rig = Rig::new(&floor(vec![]));
        let id = rig.seat(ping, forward).id;
        rig.run(2000);
        for (y, pause) in [(100.0, 0), (200.0, 20), (300.0, 2000)] {
            assert!(rig.game.order(rig.now, id, teleport(Vec3::new(0.0, y, 1.0))));
            rig.run(pause);
        }
        rig.seats[0].assert_exact();
        assert_eq!((rig.state(0).position.y, rig.state(0).orders_applied), (300.0, 3));
        assert_eq!(rig.game.counters().forced_orders, 0);
    }
}

#[test]
fn an_unclaimed_order_is_forced_and_its_snapshots_wait_for_it() {
    let mut rig = Rig::impatient(&floor(vec![]));
    let id = rig.seat(100, forward).id;
    rig.run(2000);
    rig.seats[0].control_held = true;
    rig.game.order(rig.now, id, teleport(Vec3::new(0.0, 500.0, 1.0)));
    rig.run(2050);
    assert_eq!(rig.state(0).position.y, 0.0);
    rig.run(300);
    assert_eq!((rig.state(0).position.y, rig.seats[0].client.accuracy().corrections), (500.0, 0));

    rig.seats[0].control_held = false;
    rig.run(1);
    assert_eq!(rig.seats[0].client.present().unwrap().1.position.y, 500.0);
    rig.run(1000);
    let accuracy = rig.seats[0].client.accuracy();
    assert_eq!((accuracy.corrections, accuracy.corrections_by_order, rig.state(0).orders_applied), (1, 1, 1));
}

#[test]
fn stalling_an_order_past_the_finish_does_not_save_the_run() {
    let mut rig = Rig::new(&sprint());
    let id = rig.seat(0, forward).id;
    rig.seat(0, forward);
    rig.run(6000);
    rig.seats[0].control_held = true;
    rig.game.order(rig.now, id, teleport(Vec3::Z));
    rig.run(1500);
    assert_eq!([0, 1].map(|seat| rig.finish(seat).unwrap().2), [false, true]);
}

/// A client at 20 frames a second stalls, and meanwhile is moved 100 units on the server alone.
fn slow_client_moved_during_a_stall(stall_ms: u64) -> Rig {
    let mut rig = Rig::impatient(&floor(vec![]));
    let seat = rig.seat(0, |_| Command::default());
    seat.frame = ms(50);
    let id = seat.id;
    rig.run(2000);
    rig.seats[0].stalled = true;
    rig.run(100);
    rig.game.force_order(id, teleport(rig.state(0).position + Vec3::Y * 100.0));
    rig.run(stall_ms - 100);
    rig.seats[0].stalled = false;

    let is_moved = |state: &surfd_movement::State| state.position.y == 100.0;
    while !rig.seats[0].confirmed.values().any(is_moved) {
        rig.run(1);
        assert!(rig.now < ms(5000), "no snapshot showed the move");
    }
    rig.run(100);
    assert_eq!(rig.seats[0].client.present().unwrap().1.position, rig.state(0).position);
    rig.run(1000);
    rig
}

#[test]
fn a_stalled_client_that_is_moved_notices_and_reports_it() {
    // With the order to hand when the stall ends, the client's next command claims it.
    let short = slow_client_moved_during_a_stall(250);
    short.seats[0].assert_exact();

    // The server has run fills by now, so its snapshots are ahead of anything that the client predicted.
    let long = slow_client_moved_during_a_stall(1000);
    let accuracy = long.seats[0].client.accuracy();
    assert!(
        accuracy.resyncs > 0 && accuracy.snapshots_received - accuracy.snapshots_compared >= accuracy.resyncs
    );
    assert_eq!((accuracy.snap.percentiles().max, accuracy.desyncs), (100.0, 0));
}

#[test]
fn a_slow_client_that_is_moved_unawares_reports_the_whole_distance() {
    let mut rig = Rig::new(&floor(vec![]));
    let seat = rig.seat(0, |_| Command::default());
    seat.frame = ms(50);
    let id = seat.id;
    rig.run(2000);
    // Commands that know nothing of the order are on their way, or made, when it is forced.
    rig.run_with(250, |rig| &mut rig.seats[0].loses_input);
    rig.game.force_order(id, teleport(rig.state(0).position + Vec3::Y * 100.0));
    rig.run(200);
    let accuracy = rig.seats[0].client.accuracy();
    assert_eq!(
        (accuracy.corrections_by_order, accuracy.desyncs, accuracy.error.percentiles().max),
        (1, 0, 100.0)
    );
    assert_eq!(rig.seats[0].client.present().unwrap().1.position, rig.state(0).position);
}
