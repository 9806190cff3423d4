//! The room's limits on what players can ask of it, and the client's on what a server can.

use surfd_client_sim::{Client, ClientEvent};
use surfd_maps::Map;
use surfd_movement::Order;
use surfd_protocol::Hello;
use surfd_protocol::control::{Message, ServerMessage};
use surfd_server::game::{GameEvent, Request};

use super::rig::Rig;
use super::worlds::{floor, forward, idle, person, sprint};

fn seated(players: usize) -> Rig {
    let mut rig = Rig::new(&floor(vec![]));
    (0..players).for_each(|_| _ = rig.seat(0, idle));
    rig.run(100);
    rig
}

#[test]
fn a_room_hears_40_lines_at_once_and_each_is_cut_to_256_bytes() {
    let mut rig = seated(12);
    rig.seats.iter_mut().for_each(|seat| (0..4).for_each(|_| seat.client.say(&"é".repeat(200))));
    rig.run(20);
    let lines = rig.events.iter().filter_map(|(_, event)| match event {
        GameEvent::Said { text, .. } => Some(text.len()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(lines), [256; 40]);
}

#[test]
fn a_player_gets_12_commands_at_once_and_6_that_read_the_records() {
    let mut rig = seated(2);
    (0..20).for_each(|_| rig.seats[0].client.say("!help r"));
    (0..20).for_each(|_| rig.seats[1].client.say("!top"));
    rig.run(20);
    assert_eq!(rig.seats[0].notices().matches("go back to the start").count(), 12);
    assert_eq!(rig.requests.iter().filter(|request| matches!(request, Request::Records(..))).count(), 6);
}

#[test]
fn a_player_can_leave_64_orders_unclaimed() {
    let mut rig = seated(1);
    let order = || Order::Teleport { position: glam::Vec3::Z, velocity: glam::Vec3::ZERO };
    assert_eq!((0..100).filter(|_| rig.game.order(rig.now, rig.seats[0].id, order())).count(), 64);
}

#[test]
fn an_input_datagram_over_1000_bytes_is_refused() {
    let mut rig = seated(1);
    rig.game.handle_datagram(rig.now, rig.seats[0].id, &[1; 1001]);
    rig.run(20);
    assert!(rig.seats[0].error.as_ref().unwrap().to_string().contains("limit is 1000"));
}

#[test]
fn of_257_runs_that_wait_for_their_players_the_oldest_is_dropped() {
    let mut rig = Rig::new(&sprint());
    for batch in [0..1, 1..129, 129..257] {
        batch.for_each(|number| _ = rig.seat_as(person(&number.to_string()), 0, forward));
        rig.run(900);
        std::mem::take(&mut rig.seats).iter().for_each(|seat| rig.game.disconnect(rig.now, seat.id, "left"));
    }
    ["0", "1"].into_iter().for_each(|name| _ = rig.seat_as(person(name), 0, idle));
    rig.run(100);
    assert_eq!([0, 1].map(|seat| rig.state(seat).timer.running), [false, true]);
}

#[test]
fn a_client_takes_no_map_over_the_limit_or_over_its_announced_size() {
    let offered = |size| {
        let (mut client, mut bytes) = (Client::new(person("wary")), Vec::new());
        Hello::CURRENT.answer().encode(&mut bytes);
        ServerMessage::Map { epoch: 1, name: "../../big".into(), hash: [0; 32], size }.encode(&mut bytes);
        client.handle_control(&bytes).unwrap();
        assert!(matches!(client.poll_event(), Some(ClientEvent::MapOffered(_))));
        client.download_map().and_then(|()| client.handle_map(Some(&[0; 11]))).unwrap_err().to_string()
    };
    assert!(offered((128 << 20) + 1).contains("limit of 128 MB"));
    assert!(offered(10).contains("longer than announced"));
    let header = [&b"SURFDMAP"[..], &1u32.to_le_bytes(), &((512u32 << 20) + 1).to_le_bytes()].concat();
    assert!(Map::from_bytes(&header).unwrap_err().to_string().contains("more than 512 MB"));
}
