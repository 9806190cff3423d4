//! Several rooms in one process.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use surfd_client_sim::ClientEvent;
use tempfile::{TempDir, tempdir};

use super::administration::admin;
use super::course::write_dash;
use super::guest::{Guest, stand};
use super::storage::{saved_run, stored_times};
use crate::netcode::worlds::person;
use crate::process::{Served, assert_fails, json, surfd};

/// Its tables are not in alphabetical order.
const CONFIG: &str = "map = 'dash.bsp'\nmax_players = 9\n[cvars]\nsv_gravity = 700\n\
    [rooms.Surf-1]\n[rooms.kz]\nmap = 'kz_intro'\nname = 'Climbers'\nmax_players = 5\ncvars.sv_airaccelerate = 3\n\
    [rooms.again]\n";

fn folder_with(config: &str) -> TempDir {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    std::fs::write(folder.path().join("surfd.toml"), config).unwrap();
    folder
}

pub fn column(server: &Served, key: &str) -> Value {
    server.get_json("/rooms").as_array().unwrap().iter().map(|room| room[key].clone()).collect()
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(40);
    while !condition() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Types `line`, and gives the room and the port that the client is sent to.
pub fn sent_to(guest: &mut Guest, line: &str) -> (String, Value) {
    guest.client.say(line);
    let event = guest.play_until(stand, |event| matches!(event, ClientEvent::GoToRoom { .. }));
    let Ok(ClientEvent::GoToRoom { name, port, .. }) = event else { panic!("{event:?}") };
    (name, port.into())
}

#[test]
fn each_room_has_its_own_map_and_settings_and_all_share_records_and_bans() {
    let folder = folder_with(CONFIG);
    let mut server = Served::start(folder.path(), "");
    assert_eq!(column(&server, "name"), json!(["surf-1", "kz", "again"]));
    assert_eq!(column(&server, "map"), json!(["dash", "kz_intro", "dash"]));
    assert_eq!(column(&server, "max_players"), json!([9, 5, 9]));
    assert_eq!(server.get_json("/status")["room"], "surf-1");
    assert_eq!(server.get_json("/status?room=KZ")["name"], "Climbers");
    for path in ["status", "records", "appearance"] {
        let (status, text) = server.request(&format!("GET /{path}?room=zk"));
        assert!(status == 404 && text.contains("surf-1, kz, again"), "{path}: {text}");
    }

    let mut ann = Guest::join_room(&server, "again", "ann").unwrap();
    let seconds = saved_run(&mut ann, "!r", 0.0);
    assert_eq!(sent_to(&mut ann, "!rooms k"), ("kz".into(), column(&server, "quic_port")[1].clone()));
    ann.ask("!rooms nowhere", "There is no room");
    let mut bob = Guest::join_room(&server, "kz", "bob").unwrap();
    let rules = bob.client.rules().unwrap();
    assert_eq!((rules.gravity, rules.air_accelerate), (700.0, 3.0));
    bob.ask("!wr dash", "ann");
    wait_until(|| column(&server, "people") == json!([[], ["bob"], ["ann"]]));
    bob.ask("!rooms", "again: dash in mode");
    assert_eq!(server.get_json("/records")[0]["seconds"], seconds);
    assert_eq!(server.get_json("/records?room=kz"), json!([]));
    assert_eq!(
        ["surf-1", "kz"].map(|room| server.metric(&format!("players{{room=\"{room}\"}}"))),
        [0.0, 1.0]
    );
    assert!(server.metric("tick_seconds_bucket{room=\"kz\",le=\"+Inf\"}") > 0.0);

    admin(folder.path(), "say to all");
    ann.await_notice("to all");
    bob.await_notice("to all");
    admin(folder.path(), "--room again map surf_seams");
    server.type_line("@surf-1 map kz_intro");
    wait_until(|| column(&server, "map") == json!(["kz_intro", "kz_intro", "surf_seams"]));
    assert_fails(folder.path(), "admin --room zk status", 1, &["no room \"zk\""]);
    assert!(admin(folder.path(), "ban bob").contains("Banned bob"));
    assert!(Guest::join_room(&server, "again", "bob").err().unwrap().to_string().contains("banned"));

    let staff = format!("admins = ['{}']\n{CONFIG}", person("ann").key.public());
    std::fs::write(folder.path().join("surfd.toml"), staff).unwrap();
    assert!(admin(folder.path(), "reload").contains("In the room again: Reloaded"));
    Guest::join_room(&server, "kz", "ann").unwrap().ask("!status", "kz_intro");
    admin(folder.path(), "shutdown");
    assert_eq!((server.exit_status(), stored_times(folder.path())), (Some(0), vec![seconds]));
}

#[cfg(unix)]
#[test]
fn a_server_that_drains_sends_nobody_to_a_room_that_would_refuse_them() {
    let folder = folder_with(&format!("drain_time = '1m'\n{CONFIG}"));
    let server = Served::start(folder.path(), "");
    let mut ann = Guest::join(&server, "ann").unwrap();
    super::fleets::start_running(&mut ann);
    admin(folder.path(), "shutdown");
    ann.await_notice("Runs under way");
    assert_eq!(ann.ask("!rooms kz", "stopping"), "The server is stopping.");
    assert!(!ann.heard.iter().any(|event| matches!(event, ClientEvent::GoToRoom { .. })));
}

#[test]
fn load_finds_a_room_by_its_name() {
    let folder = folder_with(CONFIG);
    let server = Served::start(folder.path(), "");
    let line = format!("load {} --bots 3 --duration 1s --room", server.address());
    assert_eq!(json(folder.path(), &format!("{line} kz"))["bots_connected"], 3);
    assert_eq!(server.metric("joins_total{room=\"kz\"}"), 3.0);
    assert_fails(folder.path(), &format!("{line} zk"), 1, &["no room \"zk\"", "surf-1, kz, again"]);
}

#[test]
fn a_practice_room_opens_on_any_map_stores_its_runs_and_closes_when_it_is_empty() {
    let folder = folder_with(
        "map = 'kz_intro'\nmap_folder = '.'\npractice_rooms = 1\ncycle = ['kz_intro', 'surf_intro']",
    );
    let server = Served::start(folder.path(), "");
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| Guest::join(&server, name).unwrap());
    ann.ask("!openroom intro", "2 maps fit");
    assert_eq!(sent_to(&mut ann, "!openroom das").0, "practice-1");
    let mut ann = Guest::join_room(&server, "practice-1", "ann").unwrap();
    bob.ask("!openroom surf_intro", "Every practice room is in use");
    let seconds = saved_run(&mut ann, "!r", 0.0);
    assert_eq!(server.get_json("/status?room=practice-1")["seconds_left"], Value::Null);
    sent_to(&mut ann, "!openroom surf_seams");
    assert_eq!(column(&server, "map"), json!(["kz_intro", "surf_seams"]));
    admin(folder.path(), "--room practice-1 kick ann");
    wait_until(|| column(&server, "name") == json!(["main"]));
    assert_eq!(stored_times(folder.path()), [seconds]);
    assert_eq!(sent_to(&mut Guest::join(&server, "cy").unwrap(), "!openroom dash").0, "practice-1");
}

#[test]
fn a_practice_room_keeps_the_rules_of_the_room_that_plays_its_map() {
    let folder = folder_with(
        "map_folder = '.'\npractice_rooms = 1\ntime_limit = '0s'\n[rooms.moon]\nmax_players = 3\ncvars.sv_gravity = 100\n\
         [rooms.fair]\ncycle = ['dash', 'kz_intro']\ncvars.sv_gravity = 700",
    );
    let server = Served::start(folder.path(), "");
    saved_run(&mut Guest::join_room(&server, "fair", "bob").unwrap(), "!r", 0.0);
    let mut ann = Guest::join(&server, "ann").unwrap();
    for (map, gravity) in [("dash", 700.0), ("kz_intro", 700.0), ("surf_seams", 100.0)] {
        sent_to(&mut ann, &format!("!openroom {map}"));
        ann = Guest::join_room(&server, "practice-1", "ann").unwrap();
        assert_eq!(ann.client.rules().unwrap().gravity, gravity, "{map}");
    }
    assert_eq!(server.get_json("/status?room=practice-1")["max_players"], 3);
    let record = &server.get_json("/records?room=fair")[0];
    assert!(record["seconds"].is_number() && record["mark"].is_null(), "{record}");
}

#[test]
fn a_practice_room_passes_over_a_port_that_another_program_holds() {
    let bind = |port| std::net::UdpSocket::bind(("127.0.0.1", port)).ok();
    let with_next_free = |_| {
        let held = bind(0)?;
        let port = held.local_addr().ok()?.port();
        bind(port.checked_add(1)?).map(|_| (held, port))
    };
    let (_held, port) = (0..20).find_map(with_next_free).unwrap();
    let folder = folder_with(&format!(
        "listen = '127.0.0.1:{}'\npractice_rooms = 2\n[rooms.a]\nlisten = '127.0.0.1:0'",
        port - 1
    ));
    let server = Served::spawn(surfd(folder.path(), "serve --http 127.0.0.1:0"));
    let sent = sent_to(&mut Guest::join(&server, "ann").unwrap(), "!openroom kz_intro");
    assert_eq!(sent, ("practice-2".into(), json!(port + 1)));
}

#[cfg(unix)]
#[test]
fn an_empty_practice_room_stays_while_a_finish_is_only_in_its_memory() {
    let folder = folder_with("map = 'dash.bsp'\npractice_rooms = 2");
    let server = Served::start(folder.path(), "");
    sent_to(&mut Guest::join(&server, "ann").unwrap(), "!openroom dash");
    let mut ann = Guest::join_room(&server, "practice-1", "ann").unwrap();
    let spools = folder.path().join("surfd-data/spool");
    std::fs::create_dir_all(&spools).unwrap();
    std::fs::write(spools.join("1"), "no folder").unwrap();
    let lock = super::storage::lock_database(folder.path());
    let seconds = super::storage::unsaved_run(&mut ann, 0.0);
    admin(folder.path(), "--room practice-1 kick ann");
    wait_until(|| column(&server, "players")[1] == 0);
    // This one is empty for less long, and closes.
    sent_to(&mut Guest::join(&server, "bob").unwrap(), "!openroom dash");
    wait_until(|| server.request("GET /status?room=practice-2").0 == 404);
    Guest::join_room(&server, "practice-1", "cy").unwrap();
    drop(lock);
    wait_until(|| stored_times(folder.path()) == [seconds]);
}

#[test]
fn a_name_that_fits_several_players_in_one_room_is_not_taken_for_one_in_another() {
    let folder = folder_with(CONFIG);
    let server = Served::start(folder.path(), "");
    let _guests = [("kz", "bobby"), ("kz", "bobcat"), ("again", "bobo")]
        .map(|(room, name)| Guest::join_room(&server, room, name).unwrap());
    assert_fails(folder.path(), "admin ban bob", 1, &["In the room kz", "2 players match"]);
    assert!(admin(folder.path(), "ban bobo").contains("Banned bobo"));
}

#[test]
fn the_front_page_names_more_people_than_the_lobby_does() {
    let folder = folder_with("");
    let server = Served::start(folder.path(), "dash.bsp");
    let _guests =
        Vec::from_iter((0..17).map(|number| Guest::join(&server, &format!("guest{number}")).unwrap()));
    server.status_when(|status| status["players"] == 17);
    assert_eq!(server.request("GET /site/").1.matches("guest").count(), 17);
    assert_eq!(column(&server, "people")[0].as_array().unwrap().len(), 16);
}

#[test]
fn a_server_with_no_rooms_has_no_labels_and_sleeps_while_it_is_empty() {
    let folder = folder_with("");
    let server = Served::start(folder.path(), "dash.bsp");
    assert_eq!(column(&server, "name"), json!(["main"]));
    assert!(!server.request("GET /metrics").1.contains("room="));
    server.status_when(|_| server.metric("ticks_total") > server.metric("tick_seconds_count") + 64.0);
    let mut ann = Guest::join(&server, "ann").unwrap();
    saved_run(&mut ann, "!r", 0.0);
    ann.ask("!openroom dash", "no practice rooms");
}

#[test]
fn a_mistake_in_a_rooms_table_is_named() {
    for (config, expected) in [
        ("[rooms.a]\nmoed = 'x'", ["line 2", "unknown key `moed`"]),
        ("[rooms.a]\nhttp = ':80'", ["[rooms.a] sets `http`", "all rooms share"]),
        ("[rooms.a.rooms.b]", ["[rooms.a] sets `rooms`", "all rooms share"]),
        ("[rooms.'a b']", ["[rooms.a b]", "digits"]),
        ("[rooms.practice-1]", ["[rooms.practice-1]", "players open"]),
        ("[rooms.a]\nmap = 'kz_intr'", ["in [rooms.a]", "did you mean kz_intro?"]),
        ("[rooms.a.modes.kzz]", ["in [rooms.a]", "did you mean kz?"]),
        ("listen = ':65535'\n[rooms.a]\n[rooms.b]", ["in [rooms.b]", "65535"]),
        ("[rooms.a]\nlisten = ':27016'\n[rooms.b]", ["[rooms.a] and [rooms.b]", "port 27016"]),
        ("practice_rooms = 2\n[rooms.a]\nlisten = '127.0.0.1:27017'", ["and a practice room", "port 27017"]),
        ("practice_rooms = 17", ["practice_rooms", "limit is 16"]),
    ] {
        assert_fails(folder_with(config).path(), "serve --check", 1, &expected);
    }
}
