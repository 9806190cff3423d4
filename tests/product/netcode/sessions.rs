//! Joining, being refused, and bad clients.

use surfd_client_sim::ClientError;
use surfd_protocol::control::{ClientMessage, Message};
use surfd_protocol::{Challenge, Hello};
use surfd_server::game::{GameEvent, Settings};
use surfd_server::room::{ConnectionInfo, Transmit};

use super::rig::{Rig, ms};
use super::worlds::{circling, floor, game, person, settings};

fn greeting(hello: Hello, messages: &[ClientMessage]) -> Vec<u8> {
    let mut bytes = Vec::new();
    hello.encode(&mut bytes);
    messages.iter().for_each(|message| message.encode(&mut bytes));
    bytes
}

fn join(name: &str) -> ClientMessage {
    let key = person(name).key;
    let proof = key.prove(&Challenge::default());
    ClientMessage::Join { name: name.into(), bot: false, key: key.public(), proof, password: String::new() }
}

#[test]
fn each_bad_client_is_told_why_and_the_good_one_plays_on() {
    let current = Hello::CURRENT;
    let joined = greeting(current, &[join("bad"), ClientMessage::Ready { epoch: 1 }]);
    let cases: [(_, Option<&[u8]>, _); _] = [
        (b"GET / HTTP/1.1\r\n".into(), None, "does not speak the surfd protocol"),
        (
            greeting(Hello { oldest_version: 90, newest_version: 99, ..current }, &[]),
            None,
            "90 to 99: update the server",
        ),
        (greeting(Hello { physics_revision: 0, ..current }, &[]), None, "the client 0: update the client"),
        (greeting(current, &[ClientMessage::Ready { epoch: 1 }]), None, "before joining"),
        (greeting(current, &[join("a"), join("b")]), None, "twice"),
        (greeting(current, &[join("  ")]), None, "1 to 64 bytes"),
        (greeting(current, &[join(&"x".repeat(65))]), None, "1 to 64 bytes"),
        ([&joined[..], &[0xff, 0xff]].concat(), None, "malformed control message: it claims 65535 bytes"),
        ([joined.clone(), [2, 0, 99, 0].repeat(5000)].concat(), None, "control bytes in a second"),
        (joined.clone(), Some(&[]), "malformed input: it ends early"),
        (joined.clone(), Some(&[1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), "from before the first"),
        (joined.clone(), Some(&[1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 62]), "31 is no action"),
        (Vec::new(), None, "took too long to join"),
    ];
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(100, circling);
    for (control, datagram, expected) in cases {
        let id = rig.game.connect(rig.now, ConnectionInfo::default()).unwrap();
        rig.game.handle_control(rig.now, id, &control);
        datagram.inspect(|datagram| rig.game.handle_datagram(rig.now, id, datagram));
        rig.run(if control.is_empty() { 30_400 } else { 200 });
        let reason = rig.events.iter().find_map(|(_, event)| match event {
            GameEvent::Left { id: left, reason, .. } if *left == id => Some(reason),
            _ => None,
        });
        assert!(reason.is_some_and(|reason| reason.contains(expected)), "{expected}: {reason:?}");
    }
    rig.seats[0].assert_exact();
    assert_eq!(rig.game.players().count(), 1);
}

#[test]
fn a_full_server_says_so_and_a_freed_place_is_reused() {
    let mut rig = Rig::with(&floor(vec![]), Settings { max_players: 1, ..settings("surf") });
    let first = rig.seat(0, circling).id;
    rig.seat(0, circling);
    rig.run(100);
    assert_eq!(rig.seats[1].error, Some(ClientError::Closed("the server is full (its limit is 1)".into())));

    rig.game.disconnect(rig.now, first, "left");
    assert_eq!(rig.seat(0, circling).id.slot(), first.slot());
    // The first client has not noticed, and goes on sending under its old id.
    rig.run(2000);
    rig.seats[2].assert_exact();
}

#[test]
fn a_download_that_does_not_match_its_hash_is_not_played() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(0, circling).damages_map = true;
    rig.run(100);
    assert!(rig.seats[0].error.as_ref().unwrap().to_string().contains("does not match its hash"));
}

#[test]
fn the_map_is_sent_once_however_often_it_is_asked_for_and_names_stay_one_line() {
    let mut game = game(&floor(vec![]), settings("surf"));
    let (id, want) =
        (game.connect(ms(0), ConnectionInfo::default()).unwrap(), ClientMessage::WantMap { epoch: 1 });
    game.handle_control(ms(0), id, &greeting(Hello::CURRENT, &[join("a\nb\x1b"), want.clone(), want]));
    let sent = std::iter::from_fn(|| game.poll_transmit());
    assert_eq!(sent.filter(|(_, transmit)| matches!(transmit, Transmit::Map(_))).count(), 1);
    assert_eq!(game.player(id).unwrap().name, "a\u{fffd}b\u{fffd}");
}
