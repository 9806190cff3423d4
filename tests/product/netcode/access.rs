//! Keys, passwords and bans.

use surfd_client_sim::ClientSettings;
use surfd_server::game::{ActiveSanction, ActiveSanctions, GameCommand};

use super::rig::Rig;
use super::worlds::{floor, idle, person, settings};

fn refusal(rig: &mut Rig, person: ClientSettings) -> Option<String> {
    rig.seat_as(person, 0, idle);
    rig.run(100);
    rig.seats.last().unwrap().error.as_ref().map(ToString::to_string)
}

#[test]
fn a_proof_made_for_another_server_is_refused() {
    let mut rig = Rig::new(&floor(vec![]));
    let refusal = refusal(&mut rig, ClientSettings { server: [1; 32], ..person("a") });
    assert!(refusal.unwrap().ends_with("the player's key was not proved"));
}

#[test]
fn a_password_is_asked_of_all_but_admins() {
    let mut settings = settings("surf");
    (settings.server.password, settings.server.admins) = ("open".into(), vec![person("admin").key.public()]);
    let mut rig = Rig::with(&floor(vec![]), settings);
    let mut with = |name, password: &str| {
        refusal(&mut rig, ClientSettings { password: password.into(), ..person(name) })
    };
    assert!(with("a", "").unwrap().ends_with("the server needs a password"));
    assert!(with("a", "Open").unwrap().ends_with("the password is wrong"));
    assert_eq!([with("a", "open"), with("admin", "")], [None, None]);
}

#[test]
fn a_key_is_in_one_place_only_and_the_newer_connection_stays() {
    let mut rig = Rig::new(&floor(vec![]));
    assert_eq!([refusal(&mut rig, person("a")), refusal(&mut rig, person("a"))], [None, None]);
    assert!(rig.seats[0].error.as_ref().unwrap().to_string().contains("joined from elsewhere"));
    assert_eq!(rig.game.player_count(), 1);
}

#[test]
fn a_ban_removes_one_key_and_keeps_it_out_under_any_name() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat_as(person("bad"), 0, idle);
    assert_eq!(refusal(&mut rig, person("good")), None);
    let ban = ActiveSanction {
        key: Some(person("bad").key.public()),
        address: None,
        message: "you are banned".into(),
    };
    rig.game
        .apply(rig.now, GameCommand::SetSanctions(ActiveSanctions { bans: vec![ban], mutes: vec![] }))
        .unwrap();
    let refusal = refusal(&mut rig, ClientSettings { name: "new".into(), ..person("bad") });
    assert!(refusal.unwrap().ends_with("you are banned"));
    assert_eq!(rig.game.players().map(|player| player.name).collect::<Vec<_>>(), ["good"]);
}

#[test]
fn a_ban_of_an_ipv6_address_covers_its_network_and_no_other() {
    let mut rig = Rig::new(&floor(vec![]));
    let ban =
        |address: &str| ActiveSanction { key: None, address: address.parse().ok(), message: "no".into() };
    let bans = vec![ban("2001:db8::1"), ban("192.0.2.1")];
    rig.game.apply(rig.now, GameCommand::SetSanctions(ActiveSanctions { bans, mutes: vec![] })).unwrap();
    let refused = ["2001:db8::abcd:2", "2001:db8:0:1::1", "192.0.2.1", "192.0.2.2"].map(|address| {
        rig.address = address.parse().ok();
        refusal(&mut rig, person(address)).is_some()
    });
    assert_eq!(refused, [true, false, true, false]);
}
