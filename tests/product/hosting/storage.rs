use std::path::Path;
use std::time::Duration;

use quinn::{Runtime, TokioRuntime};
use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use surfd_client_sim::ClientEvent;
use surfd_client_sim::bots::{Link, Swarm, SwarmSettings, Trust};
use tempfile::tempdir;

use super::administration::admin;
use super::course::write_dash;
use super::guest::{Guest, dash, stand};
use crate::process::{Served, json, surfd};

pub fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

pub async fn database(folder: &Path) -> SqliteConnection {
    SqliteConnectOptions::new().filename(folder.join("surfd-data/records.sqlite")).connect().await.unwrap()
}

/// Of every finish, in the order of storing.
pub fn stored_times(folder: &Path) -> Vec<f64> {
    runtime().block_on(async {
        let mut database = database(folder).await;
        let times =
            sqlx::query_scalar("SELECT seconds FROM finishes ORDER BY id").fetch_all(&mut database).await;
        database.close().await.and(times).unwrap()
    })
}

/// As another program would, until the result is dropped.
#[cfg(unix)]
pub fn lock_database(folder: &Path) -> SqliteConnection {
    runtime().block_on(async {
        let mut database = database(folder).await;
        sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut database).await.unwrap();
        database
    })
}

pub fn is_stored(event: &ClientEvent) -> bool {
    matches!(event, ClientEvent::Stored { .. })
}

/// Goes to a start by `command`, and runs with a rest that makes the time longer.
pub fn run(guest: &mut Guest, command: &str, rest: f64, until: fn(&ClientEvent) -> bool) -> ClientEvent {
    guest.client.say(command);
    // Commands are answered in order, so the action has come by then.
    guest.ask("!timeleft", "time limit");
    guest.play_until(dash(rest), until).unwrap()
}

pub fn saved_run(guest: &mut Guest, command: &str, rest: f64) -> f64 {
    let ClientEvent::Stored { seconds, saved: true } = run(guest, command, rest, is_stored) else {
        panic!("not saved")
    };
    seconds
}

/// Gives its time, once the player has been told that it must wait.
pub fn unsaved_run(guest: &mut Guest, rest: f64) -> f64 {
    let is_finished = |event: &ClientEvent| matches!(event, ClientEvent::Finished { .. });
    let ClientEvent::Finished { seconds, .. } = run(guest, "!r", rest, is_finished) else { panic!() };
    guest.await_notice("not saved yet");
    seconds
}

pub fn assert_verified(folder: &Path, flags: &str) {
    let output = surfd(folder, &format!("records verify {flags}")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn each_board_keeps_its_best_through_a_kill_right_after_the_last_is_confirmed() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp --allowed-modes bhop");
    let mut guest = Guest::join(&server, "=a").unwrap();
    let [slow, best, slower] = [0.9, 0.3, 0.6].map(|rest| saved_run(&mut guest, "!r", rest));
    assert!(best < slower && slower < slow);
    guest.await_notice("behind your best");
    let other_mode = saved_run(&mut guest, "!mode bhop", 0.0);
    guest.ask("!mode surf", "You now play surf");
    let bonus = saved_run(&mut guest, "!b", 0.0);
    drop(server);

    let server = Served::start(folder.path(), "dash.bsp");
    let listed = json(folder.path(), "records");
    let rows =
        listed.as_array().unwrap().iter().map(|row| json!([row["mode"], row["track"], row["seconds"]]));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [json!(["bhop", 0, other_mode]), json!(["surf", 0, best]), json!(["surf", 1, bonus])]
    );
    assert_verified(folder.path(), "");
    assert_eq!(server.get_json("/records")[0]["seconds"], best);
    assert_eq!(server.get_json("/records?track=1")[0]["seconds"], bonus);
    assert_eq!(server.get_json("/records?bots=1"), json!([]));
    assert_eq!(server.get_json("/records?map=%27%20OR%201=1--"), json!([]));
    assert_eq!(server.get_json("/ranks")[0]["player"], "=a");
    assert_eq!(server.request("GET /records?limit=101").0, 400);

    assert!(admin(folder.path(), "backup").starts_with("Wrote"));
    admin(folder.path(), &format!("delete {}", server.get_json("/records")[0]["id"]));
    assert_eq!(server.get_json("/records")[0]["seconds"], slow);
}

#[test]
fn players_read_the_boards_and_watch_the_record() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp");
    saved_run(&mut Guest::join(&server, "fast").unwrap(), "!r", 0.0);
    let mut guest = Guest::join(&server, "slow").unwrap();
    saved_run(&mut guest, "!r", 0.5);
    let is_behind = |event: &ClientEvent| matches!(event, ClientEvent::Split { to_record: Some(behind), .. } if *behind > 0.2);
    assert!(guest.heard.iter().any(is_behind));
    assert!(guest.ask("!wr", "1. 0:00.").ends_with("fast (#1)"));
    assert!(guest.ask("!pb", "2. 0:00.").ends_with("slow (#2)"));
    crate::process::assert_fails(folder.path(), "admin wipe slo", 1, &["whole name"]);
    guest.ask("!rank", "You are 2 of 2 in mode surf");
    guest.ask("!cpr", ", you +0.");
    assert!(guest.client.others(guest.now()).any(|other| other.name.starts_with("replay: fast")));
    guest.ask("!replay", "Watching replay: fast");
    assert!(guest.heard.contains(&ClientEvent::WatchedReplay(1)));
    guest.play_while(|client, now| client.watched(now).is_none_or(|watched| watched.pose.position.x < 60.0));

    let slow = server.get_json("/records")[1].clone();
    assert_eq!(server.get_json(&format!("/records?key={}", slow["key"].as_str().unwrap())), json!([slow]));
    for (path, status, start) in [
        ("/replays/1", 200, "SURFDRUN"),
        ("/replays/2/path", 200, "SURFDWAY"),
        ("/replays/2/map", 200, "SURFDMAP"),
        ("/replays/2/record", 200, "{"),
        ("/replays/3/record", 404, "there is no run 3"),
        ("/replays/3", 404, "run 3 has no replay"),
        ("/replays/x/path", 400, "give the number"),
        ("/records?key=x", 400, "\"key\" cannot be"),
    ] {
        let answer = server.request(&format!("GET {path}"));
        assert!(answer.0 == status && answer.1.starts_with(start), "{path}: {answer:?}");
    }
}

#[test]
fn a_time_under_other_rules_is_marked_wherever_it_is_shown_and_the_host_is_told() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp --cvar sv_gravity=1100");
    saved_run(&mut Guest::join(&server, "heavy").unwrap(), "!r", 0.0);
    assert_eq!(server.get_json("/records")[0]["mark"], json!(null));
    drop(server);

    let log = folder.path().join("log");
    let mut command = surfd(folder.path(), "serve dash.bsp --listen 127.0.0.1:0 --http 127.0.0.1:0");
    command.stderr(std::fs::File::create(&log).unwrap());
    let server = Served::spawn(command);
    let mut guest = Guest::join(&server, "heavy").unwrap();
    server.status_when(|status| status["player_list"][0]["best_mark"] == "other rules");
    server.status_when(|_| std::fs::read_to_string(&log).unwrap().contains("sv_gravity 1100 (now 800)"));
    assert_eq!(
        [&server.get_json("/records")[0]["mark"], &json(folder.path(), "records")[0]["mark"]],
        ["other rules"; 2]
    );
    for line in ["!wr", "!pb", "!maptop", "!cpr", "!replay #1"] {
        guest.ask(line, "[other rules]");
    }
    guest.client.say("!unspec");
    saved_run(&mut guest, "!r", 0.5);
    let is_compared = |event: &ClientEvent| matches!(event, ClientEvent::Split { to_record: Some(_), .. });
    assert!(!guest.heard.iter().any(is_compared));
    assert!(guest.heard.contains(&ClientEvent::Notice("Your best so far was set under other rules.".into())));
}

#[test]
fn a_locked_or_failing_database_stalls_no_tick_and_the_player_is_told() {
    let (folder, runtime) = (tempdir().unwrap(), runtime());
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp");
    let mut guest = Guest::join(&server, "a").unwrap();
    let mut other_program = runtime.block_on(database(folder.path()));
    let mut execute =
        |sql: &'static str| runtime.block_on(sqlx::raw_sql(sql).execute(&mut other_program)).unwrap();

    execute("BEGIN IMMEDIATE");
    let seconds = unsaved_run(&mut guest, 0.5);
    // Five seconds' worth of snapshots come while the lock is held.
    let compared = guest.client.accuracy().snapshots_compared;
    guest.play_while(|client, _| client.accuracy().snapshots_compared < compared + 160);
    assert!(!guest.heard.iter().any(is_stored));
    assert_eq!(server.metric("storage_waiting"), 1.0);
    execute("ROLLBACK");
    assert_eq!(guest.play_until(stand, is_stored), Ok(ClientEvent::Stored { seconds, saved: true }));

    execute("CREATE TRIGGER no_room BEFORE INSERT ON finishes BEGIN SELECT RAISE(FAIL, 'no room'); END");
    assert!(matches!(run(&mut guest, "!r", 0.0, is_stored), ClientEvent::Stored { saved: false, .. }));
    guest.await_notice("NOT saved");
    assert_eq!([server.metric("storage_saved_total"), server.metric("storage_lost_total")], [1.0, 1.0]);
    assert_eq!(json(folder.path(), "records")[0]["seconds"], seconds);
    execute("DROP TRIGGER no_room");
    assert!(matches!(guest.play_until(stand, is_stored), Ok(ClientEvent::Stored { saved: true, .. })));
    assert_eq!((stored_times(folder.path()).len(), server.metric("storage_set_aside")), (2, 0.0));
}

#[test]
fn bots_finishes_on_the_built_in_maps_are_stored_listed_and_verified() {
    let servers = ["surf_intro", "kz_intro"].map(|map| {
        let folder = tempdir().unwrap();
        (map, Served::start(folder.path(), &format!("{map} --bots 6")), folder)
    });
    for (map, server, folder) in servers {
        server.status_when(|_| server.metric("storage_saved_total") >= 2.0);
        let listed = json(folder.path(), "records --bots");
        assert!(
            listed[0]["map"] == map && listed[0]["player"].as_str().unwrap().starts_with("bot "),
            "{listed}"
        );
        assert_eq!(json(folder.path(), "records"), json!([]));
        assert_verified(folder.path(), "--bots");
    }
}

#[test]
fn a_servers_own_bots_keep_their_places_on_the_board_through_a_restart() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    for _ in 0..2 {
        let server = Served::start(folder.path(), "dash.bsp --bots 1");
        server.status_when(|_| server.metric("storage_saved_total") >= 1.0);
    }
    assert_eq!(json(folder.path(), "records --bots").as_array().unwrap().len(), 1);
}

/// Kills a server while bots are finishing, and gives the times that it had confirmed to them.
async fn kill_during_finishes(folder: &Path, seed: u64) -> Vec<f64> {
    let server = Served::start(folder, "dash.bsp");
    let mut swarm = Swarm::new(SwarmSettings::new(server.address().parse().unwrap(), Trust::new(None), seed));
    for _ in 0..12 {
        let socket = TokioRuntime.wrap_udp_socket(std::net::UdpSocket::bind("127.0.0.1:0").unwrap()).unwrap();
        swarm.add(socket, Link::default());
    }
    while server.metric("finishes_total") == 0.0 {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    // They set off within half a second of each other.
    tokio::time::sleep(Duration::from_millis(fastrand::Rng::with_seed(seed).u64(..400))).await;
    drop(server);
    tokio::time::sleep(Duration::from_millis(10)).await;
    swarm.stop().await.saved
}

#[test]
fn a_hundred_kills_during_finishes_lose_no_confirmed_time() {
    let lane = |lane: u64| {
        let (folder, runtime, mut confirmed) = (tempdir().unwrap(), runtime(), Vec::new());
        write_dash(folder.path());
        for round in 0..20 {
            confirmed.extend(runtime.block_on(kill_during_finishes(folder.path(), 20 * lane + round)));
        }
        assert_verified(folder.path(), "--bots");
        let mut stored = stored_times(folder.path());
        for seconds in &confirmed {
            stored.swap_remove(
                stored.iter().position(|stored| stored == seconds).expect("a confirmed time is gone"),
            );
        }
        (confirmed.len(), stored.len())
    };
    let lanes = std::thread::scope(|scope| {
        [0, 1, 2, 3, 4].map(|number| scope.spawn(move || lane(number))).map(|lane| lane.join().unwrap())
    });
    let (confirmed, unconfirmed) = lanes.iter().fold((0, 0), |sum, lane| (sum.0 + lane.0, sum.1 + lane.1));
    println!(
        "{confirmed} confirmed times were all kept; {unconfirmed} more were stored but not yet confirmed"
    );
    assert!(confirmed >= 100);
}

#[test]
fn staff_see_how_late_a_runs_commands_came_even_if_it_is_no_best() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp");
    let mut guest = Guest::join(&server, "ann").unwrap();
    saved_run(&mut guest, "!r", 0.0);
    guest.client.say("!r");
    guest.play_holding(dash(0.2), |client, _| !client.present().unwrap().1.timer.running);
    std::thread::sleep(Duration::from_millis(1200));
    guest.play_until(dash(0.2), is_stored).unwrap();
    let told = admin(folder.path(), "flagged 2");
    let millis: u32 = told.split(' ').rev().nth(2).unwrap().parse().unwrap();
    assert!(millis >= 1100 && told.starts_with("At worst"), "{told}");
}
