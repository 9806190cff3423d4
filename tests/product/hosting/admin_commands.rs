//! What admins' commands take, and from where.

use std::fs;

use tempfile::tempdir;

use super::administration::admin;
use super::guest::Guest;
use crate::netcode::worlds::person;
use crate::process::{Served, assert_fails};

#[test]
fn quit_stops_the_server_at_its_terminal_and_not_in_chat() {
    let folder = tempdir().unwrap();
    let mut server = Served::start(folder.path(), &format!("--admins {}", person("boss").key.public()));
    let mut boss = Guest::join(&server, "boss").unwrap();
    for line in ["!quit", "/exit", ".sm_quit"] {
        boss.ask(line, "works only at the server's terminal");
    }
    boss.client.say("!stop");
    // Admins' commands run in order, so a stop would have come before this answer.
    boss.ask("!who", "1 of 256 players");
    assert_eq!(server.request("GET /healthz").0, 200);
    server.type_line("quit");
    assert_eq!(server.exit_status(), Some(0));
}

#[test]
fn someone_who_has_just_left_is_banned_by_name_for_the_time_given() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let _guests = ["big ann", "big annabel"].map(|name| Guest::join(&server, name).unwrap());
    admin(folder.path(), "kick big ann");
    assert_fails(folder.path(), "admin kick big ann", 1, &["big ann is not here"]);
    assert_fails(folder.path(), "admin ban big ann -5", 1, &["is not a time"]);
    assert_eq!(admin(folder.path(), "ban big ann 2 hours spam"), "Banned big ann for 2h: spam\n");
    assert!(Guest::join(&server, "big ann").err().unwrap().to_string().ends_with("banned for 2h: spam"));
    assert_eq!(admin(folder.path(), "mute annabel 1h 30m"), "Muted big annabel for 1h 30m\n");
}

#[test]
fn any_address_of_a_banned_ipv6_network_lifts_the_ban() {
    let folder = tempdir().unwrap();
    let _server = Served::start(folder.path(), "");
    admin(folder.path(), "banip 2001:db8::1");
    assert_fails(folder.path(), "admin unban 2001:db8:0:1::1", 1, &["Nothing of that kind"]);
    assert_eq!(admin(folder.path(), "unban 2001:db8::2"), "Lifted 1.\n");
}

#[test]
fn a_hosts_alias_with_a_hyphen_and_the_rank_of_another_are_answered() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("surfd.toml"), "[modes.surf.aliases]\nmy-top = 'maptop'").unwrap();
    let server = Served::start(folder.path(), "");
    let [mut ann, _bob] = ["ann", "bob"].map(|name| Guest::join(&server, name).unwrap());
    ann.ask("!my-top", "Times on the main course");
    ann.ask("!rank bob", "bob has no points in mode surf");
}
