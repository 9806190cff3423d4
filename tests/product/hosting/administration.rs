use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use surfd_client_sim::ClientEvent;
use surfd_server::commands::COMMANDS;
use tempfile::tempdir;

use super::course::write_dash;
use super::guest::{Guest, dash, stand};
use crate::netcode::worlds::person;
use crate::process::{Served, assert_fails, http, surfd};

pub fn admin(folder: &Path, line: &str) -> String {
    let output = surfd(folder, &format!("admin {line}")).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn no_admin_route_works_without_the_token_and_none_is_on_the_public_port() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let read = |file: &str| {
        fs::read_to_string(folder.path().join("surfd-data").join(file)).unwrap().trim().to_owned()
    };
    let (address, token) = (read("admin.address"), read("admin.token"));
    assert!(address.starts_with("127.0.0.1:"));
    let bearer = |token: &str| format!("Authorization: Bearer {token}\r\n");
    let names = COMMANDS.iter().flat_map(|spec| [&spec.name].into_iter().chain(spec.aliases));
    for name in names {
        for header in [String::new(), bearer(""), bearer(&token[1..]), bearer(&format!("{token}0"))] {
            for method in ["POST", "GET"] {
                assert_eq!(http(&address, &format!("{method} /admin/{name}"), &header).0, 401, "{name}");
            }
        }
        assert_eq!(http(server.http_address(), &format!("POST /admin/{name}"), &bearer(&token)).0, 405);
    }
    assert_eq!(http(&address, "GET /admin/shutdown", &bearer(&token)).0, 405);
    assert_eq!(http(&address, "POST /admin/shutdown", &bearer(&token)).0, 200);
    assert_eq!(server.exit_status(), Some(0));
    assert_fails(folder.path(), "admin status", 1, &["is it running?"]);
}

/// Changes the map under `bots` bots, bans one and stops, and gives the load tester's report.
fn change_map_and_ban(folder: &Path, server: Served, bots: usize, map: &str) -> Value {
    let mut load = surfd(folder, &format!("load {} --bots {bots} --duration 5m --json", server.address()));
    let load = load.stdout(Stdio::piped()).spawn().unwrap();
    server.status_when(|status| status["players"] == bots);
    assert!(admin(folder, &format!("map {map}")).starts_with(&format!("Now playing {map}")));
    server.status_when(|status| {
        status["map"] == map
            && status["player_list"].as_array().unwrap().iter().all(|player| player["ping_ms"] != 0)
    });
    assert!(admin(folder, "ban bot 2 1h too fast").starts_with("Banned bot 2"));
    server.status_when(|status| status["players"] == bots - 1);
    assert_eq!((server.metric("joins_total"), server.metric("kicks_total")), (bots as f64, 1.0));
    admin(folder, "shutdown");
    assert_eq!(server.exit_status(), Some(0));
    let report: Value = serde_json::from_slice(&load.wait_with_output().unwrap().stdout).unwrap();
    let reasons = json!({
        "the server closed the connection: the server is shutting down": bots - 1,
        "the server closed the connection: you are banned for 1h: too fast": 1,
    });
    assert_eq!((&report["failure_reasons"], &report["desyncs"]), (&reasons, &json!(0)));
    report
}

#[test]
fn a_change_of_map_and_a_ban_drop_nobody_else() {
    let folder = tempdir().unwrap();
    change_map_and_ban(folder.path(), Served::start(folder.path(), ""), 20, "kz_intro");
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_map_with_its_zones_and_server_cfg_changes_to_a_kz_map_under_100_bots() {
    let (folder, maps) = (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/maps"));
    let options = format!(
        "{maps}/source-bsp/surf_year3000.bsp.bz2 --zones {maps}/zones/zones_surf_year3000.sql \
         --server-cfg {maps}/cfg/surf_server.cfg --map-folder {maps}"
    );
    let server = Served::start(folder.path(), &options);
    assert_eq!(server.get_json("/status")["name"], "surftimer-100t");
    assert!(admin(folder.path(), "zones").contains("start"));
    change_map_and_ban(folder.path(), server, 100, "kzy_fastclimb");
}

#[test]
fn bans_and_mutes_outlast_a_restart_until_they_are_lifted() {
    let folder = tempdir().unwrap();
    let config = format!("admins = ['{}']", person("boss").key.public());
    fs::write(folder.path().join("surfd.toml"), config).unwrap();
    let server = Served::start(folder.path(), "");
    let mut boss = Guest::join(&server, "boss").unwrap();
    let _guests = ["cheat", "loud"].map(|name| Guest::join(&server, name).unwrap());
    boss.ask("!sm_ban cheat", "Banned cheat");
    boss.ask("!gag loud 1d caps", "Muted loud");
    drop(server);

    let mut server = Served::start(folder.path(), "");
    assert!(Guest::join(&server, "cheat").err().unwrap().to_string().ends_with("you are banned"));
    let mut loud = Guest::join(&server, "loud").unwrap();
    loud.ask("HELLO", "caps");
    loud.ask("!unmute loud", "for admins only");
    assert_eq!(admin(folder.path(), "bans").lines().count(), 2);
    admin(folder.path(), "unban cheat");
    Guest::join(&server, "cheat").unwrap();
    server.type_line("say closing");
    loud.await_notice("Admin: closing");
    server.type_line("kick loud enough");
    assert!(loud.play_until(stand, |_| false).unwrap_err().to_string().ends_with("you were kicked: enough"));
}

#[test]
fn a_map_is_only_ever_a_name_and_a_failed_change_leaves_play_alone() {
    let folder = tempdir().unwrap();
    let maps = folder.path().join("maps");
    fs::create_dir(&maps).unwrap();
    write_dash(folder.path());
    fs::write(maps.join("cut.bsp"), b"VBSP\x14\0\0\0").unwrap();
    let server = Served::start(folder.path(), "--map-folder maps");
    assert_fails(folder.path(), "admin map ../dash.bsp", 1, &["no map named"]);
    assert_fails(folder.path(), "admin map kz_itnro", 1, &["did you mean kz_intro?"]);
    assert_fails(folder.path(), "admin map cut", 1, &["cut.bsp"]);
    assert_eq!(server.get_json("/status")["map"], "surf_intro");
    write_dash(&maps);
    admin(folder.path(), "map DASH");
}

#[test]
fn a_reload_takes_variables_over_the_file_and_keeps_the_old_settings_after_a_mistake() {
    let folder = tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("surfd.toml"), text).unwrap();
    write("name = 'one'\nmax_players = 5\nmode = 'bhop'");
    let mut command = surfd(folder.path(), "serve --http 127.0.0.1:0 --mode kz");
    command.envs([("SURFD_LISTEN", "127.0.0.1:0"), ("SURFD_MAX_PLAYERS", "6"), ("SURFD_MODE", "cs16")]);
    let server = Served::spawn(command);
    let _guest = Guest::join(&server, "a").unwrap();
    write("name = 'two'\nmax_players = 7");
    assert!(admin(folder.path(), "reload").contains("All runs go on."));
    let status = server.status_when(|status| status["name"] == "two");
    assert_eq!((&status["max_players"], &status["mode"]), (&json!(6), &json!("kz")));
    write("nmae = 'three'");
    assert_fails(folder.path(), "admin reload", 1, &["old settings stand", "did you mean name?"]);
    write("name = 'four'\n[maps.surf_intro]\nzones = 'absent.json'");
    assert_fails(folder.path(), "admin reload", 1, &["old settings stand", "absent.json"]);
    admin(folder.path(), "resetzones");
    write("[maps.surf_intro.cvars]\ntick_ms = 20");
    assert!(admin(folder.path(), "reload").contains("rules changed for 1 players"));
    server.status_when(|status| status["tick_rate"] == 50.0);
}

#[test]
fn edited_zones_are_played_and_kept_and_older_records_still_verify() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp");
    let mut guest = Guest::join(&server, "a").unwrap();
    let finish = |guest: &mut Guest| match guest
        .play_until(dash(0.0), |event| matches!(event, ClientEvent::Stored { .. }))
    {
        Ok(ClientEvent::Stored { seconds, saved: true }) => seconds,
        other => panic!("{other:?}"),
    };
    let before = finish(&mut guest);
    assert_fails(folder.path(), "admin addzone end 0 0 0 0 9 9", 1, &["at least 1 unit"]);
    crate::process::assert_fails(folder.path(), "admin delzone end 2", 1, &["end bonus 2"]);
    admin(folder.path(), "delzone end");
    admin(folder.path(), "addzone end 380 -64 0 400 64 128");
    assert!((finish(&mut guest) - before - 1.0).abs() < 0.01);
    drop(server);

    let _server = Served::start(folder.path(), "dash.bsp");
    assert!(admin(folder.path(), "zones").contains("end  380 -64 0  400 64 128"));
    admin(folder.path(), "resetzones");
    assert!(admin(folder.path(), "zones").contains("end  130 "));
    assert!(surfd(folder.path(), "records verify").output().unwrap().status.success());
}

#[test]
fn admin_commands_are_logged_as_json_with_players_text_kept_in_its_field() {
    let folder = tempdir().unwrap();
    let log = folder.path().join("log");
    let mut command = surfd(folder.path(), "serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --log-format json");
    command.env("SURFD_LOG", "info").stderr(fs::File::create(&log).unwrap());
    let server = Served::spawn(command);
    let _guest = Guest::join(&server, "a\"},{").unwrap();
    admin(folder.path(), "kick #0");
    admin(folder.path(), "shutdown");
    assert_eq!(server.exit_status(), Some(0));
    let lines: Vec<Value> =
        fs::read_to_string(log).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["message"] == "joined" && line["name"] == "a\"},{"));
    assert!(
        lines.iter().any(|line| line["command"] == "kick" && line["by"].as_str().unwrap().starts_with("api"))
    );
}

#[test]
fn a_log_that_nobody_reads_does_not_stop_play() {
    let folder = tempdir().unwrap();
    let mut command = surfd(folder.path(), "serve --listen 127.0.0.1:0 --http 127.0.0.1:0");
    command.env("SURFD_LOG", "info").stderr(Stdio::piped());
    let mut server = Served::spawn(command);
    // Far more than a pipe holds.
    (0..60).for_each(|_| server.type_line(&format!("say {}", "x".repeat(4000))));
    admin(folder.path(), "status");
    server.type_line("map kz_intro");
    server.status_when(|status| status["map"] == "kz_intro");
    Guest::join(&server, "a").unwrap().ask("!timeleft", "time limit");
}

#[test]
fn a_map_has_one_place_in_the_cycle_and_the_cycle_goes_round() {
    let folder = tempdir().unwrap();
    let options = "--cycle surf_intro,kz_intro,surf_intro,surf_seams --time-limit 200ms --log-format json";
    let mut command =
        surfd(folder.path(), &format!("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 {options}"));
    let log = folder.path().join("log");
    command.env("SURFD_LOG", "info").stderr(fs::File::create(&log).unwrap());
    // The log has every change, where the status could skip one.
    let changes = || -> Vec<Value> {
        let text = fs::read_to_string(&log).unwrap();
        let lines = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line["message"] == "changed the map").map(|line| line["map"].clone()).collect()
    };
    Served::spawn(command).status_when(|_| changes().len() >= 4);
    assert_eq!(changes()[..4], ["kz_intro", "surf_seams", "surf_intro", "kz_intro"]);
}

#[test]
fn init_writes_a_file_that_serves_and_never_overwrites_one() {
    let folder = tempdir().unwrap();
    assert!(surfd(folder.path(), "init").output().unwrap().status.success());
    assert_fails(folder.path(), "init", 1, &["surfd.toml", "exists"]);
    Served::start(folder.path(), "--config surfd.toml");
}

#[test]
fn later_cvars_win_and_general_ones_leave_other_modes_alone() {
    let folder = tempdir().unwrap();
    let config = "server_cfg = 'server.cfg'\nallowed_modes = ['kz']\n[cvars]\nsv_gravity = 2\nsv_friction = 2\n\
        [modes.surf.cvars]\nsv_friction = 3\nsv_stopspeed = 3\n[maps.surf_intro.cvars]\nsv_stopspeed = 4\nsv_maxspeed = 4";
    fs::write(folder.path().join("surfd.toml"), config).unwrap();
    fs::write(folder.path().join("server.cfg"), "sv_gravity 1; sv_accelerate 1").unwrap();
    let output = surfd(folder.path(), "serve --check --cvar sv_maxspeed=5").output().unwrap();
    let words = String::from_utf8(output.stdout).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let expected = "mode surf sv_gravity=2 sv_accelerate=1 sv_friction=3 sv_stopspeed=4 sv_maxspeed=5 \
        mode kz sv_stopspeed=4 sv_maxspeed=4";
    assert!(words.ends_with(expected), "{words}");
}
