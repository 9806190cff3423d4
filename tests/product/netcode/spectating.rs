//! Watching other players.

use surfd_client_sim::ClientEvent;
use surfd_movement::{Buttons, Void};

use super::rig::Rig;
use super::worlds::{forward, idle, sprint};

#[test]
fn a_spectator_sees_through_a_players_eyes_is_not_seen_and_has_their_run_paused() {
    let mut rig = Rig::new(&sprint());
    rig.seat(50, forward);
    rig.seat(50, forward);
    rig.run(1500);
    rig.seats[1].script = idle;
    rig.run(500);
    rig.say(1, "!spec");
    assert!(rig.seats[1].heard.contains(&ClientEvent::Watching { name: Some("player 0".into()) }));
    let watched = rig.seats[1].client.watched(rig.now).unwrap();
    let behind = rig.state(0).position.x - watched.pose.position.x;
    assert!((10.0..60.0).contains(&behind), "{behind}");
    assert!(watched.buttons == Buttons::FORWARD && watched.seconds > Some(1.0));
    assert!(rig.state(1).timer.paused);
    assert_eq!(rig.seats[0].client.others(rig.now).count(), 0);
    assert_eq!(rig.say(0, "!specs"), "1 watching: player 1.");

    rig.game.disconnect(rig.now, rig.seats[0].id, "left");
    rig.run(400);
    assert!(rig.seats[1].client.watched(rig.now).is_none());
    assert!(rig.state(1).timer.counts() && !rig.state(1).timer.paused);
    rig.seats[1].assert_exact();
}

#[test]
fn a_player_who_has_spectated_does_not_see_themselves() {
    let mut rig = Rig::new(&sprint());
    rig.seat(50, idle);
    rig.seat(50, idle);
    rig.run(1000);
    rig.say(1, "!spec");
    rig.say(1, "!unspec");
    assert_eq!(Vec::from_iter(rig.seats[1].client.others(rig.now).map(|other| other.name)), ["player 0"]);
}

#[test]
fn a_spectator_is_told_once_why_the_run_does_not_count() {
    let mut rig = Rig::new(&sprint());
    rig.seat(50, forward);
    rig.seat(50, idle);
    rig.run(1500);
    rig.say(1, "!spec");
    rig.say(0, "!noclip");
    rig.run(1000);
    let told = Vec::from_iter(rig.seats[1].heard.iter().filter_map(|event| match event {
        ClientEvent::WatchedRun(status) => Some(status.void.clone()),
        _ => None,
    }));
    assert_eq!(told, [None, Some(Void::Noclip.to_string())]);
}

#[test]
fn an_id_does_not_name_whoever_has_its_slot_now() {
    let mut rig = Rig::new(&sprint());
    rig.seat(0, idle);
    let gone = rig.seat(0, idle).id;
    rig.run(500);
    rig.game.disconnect(rig.now, gone, "left");
    let heir = rig.seat(0, idle).id;
    rig.run(500);
    assert_eq!(gone.slot(), heir.slot());
    assert!(rig.say(0, &format!("!spec #{gone}")).starts_with("Nobody here matches"));
    rig.say(0, &format!("!spec #{heir}"));
    assert!(rig.seats[0].heard.contains(&ClientEvent::Watching { name: Some("player 2".into()) }));
}
