//! Servers that share a PostgreSQL, which each test starts for itself.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sqlx::{Connection, PgConnection};
use surfd_client_sim::{ClientError, ClientEvent};
use tempfile::{TempDir, tempdir};

use super::administration::admin;
use super::course::write_dash;
use super::guest::{Guest, stand};
use super::rooms::{column, sent_to, wait_until};
use super::storage::{assert_verified, is_stored, run, runtime, saved_run, unsaved_run};
use crate::process::{Served, assert_fails, json};

struct Postgres(TempDir);

impl Postgres {
    fn start() -> Self {
        let postgres = Self(tempdir().unwrap());
        assert!(postgres.control("start"));
        postgres
    }

    fn control(&self, action: &str) -> bool {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(".ci/postgres");
        Command::new(script).arg(action).arg(self.0.path()).status().unwrap().success()
    }

    fn url(&self) -> String {
        format!("postgres:///postgres?user=surfd&host={}", self.0.path().display())
    }

    /// In order of time.
    fn finishes(&self) -> Vec<f64> {
        runtime().block_on(async {
            let mut connection = PgConnection::connect(&self.url()).await.unwrap();
            let all = sqlx::query_scalar("SELECT seconds FROM finishes ORDER BY seconds");
            all.fetch_all(&mut connection).await.unwrap()
        })
    }

    /// A working folder whose config names this database.
    fn folder(&self) -> TempDir {
        let folder = tempdir().unwrap();
        write_dash(folder.path());
        std::fs::write(folder.path().join("surfd.toml"), format!("database = '{}'", self.url())).unwrap();
        folder
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.control("stop");
    }
}

fn serve(folder: &TempDir) -> Served {
    Served::start(folder.path(), "dash.bsp")
}

#[test]
#[ignore = "needs PostgreSQL"]
fn two_servers_share_a_leaderboard_its_replay_bot_wipes_and_bans() {
    let postgres = Postgres::start();
    let folders = [postgres.folder(), postgres.folder()];
    let servers = folders.each_ref().map(serve);
    let mut slow = Guest::join(&servers[1], "slow").unwrap();
    let fast = saved_run(&mut Guest::join(&servers[0], "fast").unwrap(), "!r", 0.0);
    // The other server learns of the record unasked.
    slow.play_while(|client, now| !client.others(now).any(|other| other.name.starts_with("replay: fast")));
    run(&mut slow, "!r", 0.5, is_stored);
    let is_behind = |event: &ClientEvent| matches!(event, ClientEvent::Split { to_record: Some(behind), .. } if *behind > 0.2);
    assert!(slow.heard.iter().any(is_behind));
    slow.await_notice("rank 2 of 2");
    let board = servers[0].get_json("/records");
    assert_eq!((&board[0]["seconds"], &board[1]["player"]), (&fast.into(), &"slow".into()));
    assert_eq!(servers[1].get_json("/records"), board);
    for path in ["/records?map=%00", "/records?mode=%00&style=%00", "/ranks?q=%00"] {
        assert_eq!(servers[1].request(&format!("GET {path}")).0, 200, "{path}");
    }
    assert_verified(folders[1].path(), "");
    assert_fails(folders[1].path(), "records backup copy.sqlite", 1, &["pg_dump"]);

    let (key, best) = (board[1]["key"].as_str().unwrap(), || {
        servers[1].get_json("/status")["player_list"][0]["best_seconds"].clone()
    });
    slow.play_while(|_, _| best().is_null());
    admin(folders[0].path(), &format!("wipe {key}"));
    slow.play_while(|_, _| !best().is_null());
    admin(folders[0].path(), &format!("ban {key}"));
    let kick: ClientError = slow.play_until(stand, |_| false).unwrap_err();
    assert!(kick.to_string().contains("banned"), "{kick}");
    assert!(!folders[0].path().join("surfd-data/records.sqlite").exists());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn every_finish_during_a_restart_of_the_database_and_of_a_server_is_stored_once() {
    let postgres = Postgres::start();
    let folders = [postgres.folder(), postgres.folder()];
    let [lasting, killed] = folders.each_ref().map(serve);
    let (mut a, mut b) = (Guest::join(&lasting, "a").unwrap(), Guest::join(&killed, "b").unwrap());
    let mut times = vec![saved_run(&mut a, "!r", 0.3)];

    assert!(postgres.control("stop"));
    times.extend([0.5, 0.0].map(|rest| unsaved_run(&mut a, rest)));
    times.extend([0.2, 0.4].map(|rest| unsaved_run(&mut b, rest)));
    assert_eq!((lasting.request("GET /records").0, lasting.request("GET /healthz").0), (503, 200));
    drop((killed, b));
    let restarted = serve(&folders[1]);
    assert_eq!(restarted.metric("storage_spooled"), 2.0);
    times.push(unsaved_run(&mut Guest::join(&restarted, "c").unwrap(), 0.1));

    assert!(postgres.control("start"));
    for seconds in &times[1..3] {
        assert_eq!(
            a.play_until(stand, is_stored),
            Ok(ClientEvent::Stored { seconds: *seconds, saved: true })
        );
    }
    restarted.status_when(|_| restarted.metric("storage_saved_total") == 3.0);
    times.sort_by(f64::total_cmp);
    assert_eq!(postgres.finishes(), times);
    assert_verified(folders[0].path(), "");
    assert_eq!(std::fs::read_dir(folders[1].path().join("surfd-data/spool")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_finish_outlasts_the_loss_of_the_database_and_the_data_folder_and_then_a_stop() {
    let postgres = Postgres::start();
    let folder = postgres.folder();
    let server = serve(&folder);
    let mut guest = Guest::join(&server, "a").unwrap();
    assert!(postgres.control("stop"));
    let seconds = unsaved_run(&mut guest, 0.0);
    assert_eq!(server.metric("storage_up"), 0.0);
    assert_fails(folder.path(), "admin ban a", 1, &["the database is away"]);
    std::fs::rename(folder.path().join("surfd-data"), folder.path().join("gone")).unwrap();
    server.send_signal("INT");
    assert_eq!(server.signal("TERM"), Some(0));

    assert!(postgres.control("start"));
    let server = serve(&folder);
    server.status_when(|_| server.metric("storage_saved_total") == 1.0);
    assert_eq!(postgres.finishes(), [seconds]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn crashes_of_the_database_among_bots_finishes_lose_and_repeat_none() {
    let postgres = Postgres::start();
    let folders = [postgres.folder(), postgres.folder()];
    let servers = folders.each_ref().map(|folder| Served::start(folder.path(), "dash.bsp --bots 12"));
    let total = |metric: &str| servers.iter().map(|server| server.metric(metric)).sum::<f64>();
    let await_more = |metric: &str| {
        let before = total(metric);
        servers[0].status_when(|_| total(metric) >= before + 6.0);
    };
    for _ in 0..2 {
        await_more("storage_saved_total");
        assert!(postgres.control("stop"));
        await_more("finishes_total");
        assert!(postgres.control("start"));
    }
    for (folder, server) in folders.iter().zip(&servers) {
        for bot in server.get_json("/status")["player_list"].as_array().unwrap() {
            admin(folder.path(), &format!("kick #{}", bot["slot"]));
        }
        server.status_when(|status| status["players"] == 0);
    }
    std::thread::sleep(Duration::from_millis(100));
    servers[0].status_when(|_| total("storage_waiting") == 0.0);
    assert_eq!(
        (postgres.finishes().len() as f64, total("storage_lost_total")),
        (total("finishes_total"), 0.0)
    );
    println!("{} finishes, {} retries", total("finishes_total"), total("storage_retries_total"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn one_command_moves_a_data_folder_and_a_wrong_login_stops_the_server() {
    let (postgres, folder) = (Postgres::start(), tempdir().unwrap());
    write_dash(folder.path());
    let server = serve(&folder);
    let seconds = saved_run(&mut Guest::join(&server, "a").unwrap(), "!r", 0.0);
    let import = format!("records import surfd-data --database {}", postgres.url());
    assert_eq!([1, 0], [(); 2].map(|()| json(folder.path(), &import)["finishes"].as_u64().unwrap()));
    assert_eq!(postgres.finishes(), [seconds]);
    assert_verified(folder.path(), &format!("--database {}", postgres.url()));
    assert_fails(folder.path(), "records import surfd-data", 1, &["the database itself"]);

    let stranger = postgres.url().replace("user=surfd", "user=stranger");
    let line = format!("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --database {stranger}");
    assert_fails(folder.path(), &line, 1, &["cannot use postgres://", "stranger"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_database_of_the_first_release_is_listed_verified_and_served() {
    let postgres = Postgres::start();
    runtime().block_on(async {
        let mut connection = PgConnection::connect(&postgres.url()).await.unwrap();
        let dump = include_str!("../../formats/1/postgres-records.sql");
        sqlx::raw_sql(dump).execute(&mut connection).await.unwrap();
    });
    let folder = postgres.folder();
    let listed = json(folder.path(), "records");
    let pinned: serde_json::Value =
        serde_json::from_str(include_str!("../../formats/1/records.sqlite.json")).unwrap();
    let times = |rows: &serde_json::Value| {
        Vec::from_iter(
            rows.as_array().unwrap().iter().map(|row| [&row["key"], &row["seconds"]].map(Clone::clone)),
        )
    };
    assert_eq!(times(&listed), times(&pinned[0]));
    assert_eq!(json(folder.path(), "records verify")["verified"], 3);

    let server = serve(&folder);
    assert_eq!(server.get_json("/records?map=kz_sample&mode=kz"), listed);
    assert!(admin(folder.path(), "bans").contains("banned"));
    saved_run(&mut Guest::join(&server, "a").unwrap(), "!r", 0.0);
    assert_eq!(postgres.finishes().len(), 5);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn servers_appear_in_each_others_lobbies_until_they_stop_unless_they_opt_out() {
    let postgres = Postgres::start();
    let folders = [(); 3].map(|()| postgres.folder());
    let _private = Served::start(folders[0].path(), "--name Private --share-lobby false");
    let far = Served::start(folders[1].path(), "kz_intro --name Far --public-url https://far.example");
    let near = serve(&folders[2]);
    wait_until(|| column(&near, "title") == serde_json::json!(["surfd", "Far"]));
    let (name, port) = sent_to(&mut Guest::join(&near, "ann").unwrap(), "!rooms main@");
    let (told, own) = (near.get_json(&format!("/status?room={name}")), far.get_json("/status"));
    assert_eq!(told["public_address"], format!("far.example:{port}"));
    for key in ["quic_port", "fingerprint", "browser_fingerprints", "map"] {
        assert_eq!(told[key], own[key]);
    }
    admin(folders[1].path(), "shutdown");
    wait_until(|| column(&near, "title") == serde_json::json!(["surfd"]));
}
