//! A time that was earned is never lost, and one that was not stored is never confirmed.

use std::fs;
use std::path::{Path, PathBuf};

use surfd_client_sim::ClientEvent;
use tempfile::{TempDir, tempdir};

use super::administration::admin;
use super::course::write_dash;
use super::guest::{Guest, stand};
use super::storage::{assert_verified, is_stored, saved_run, stored_times, unsaved_run};
use crate::netcode::worlds::person;
use crate::process::{Served, assert_fails, json, surfd};

/// A working folder with a course, and the path of its data folder.
pub fn folders() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let data = folder.path().join("surfd-data");
    (folder, data)
}

/// Also gives a function that waits for words in its log.
pub fn serve_with_log(folder: &Path, log: &str) -> (Served, impl Fn(&Served, &str) + use<>) {
    let (mut command, log) =
        (surfd(folder, "serve dash.bsp --listen 127.0.0.1:0 --http 127.0.0.1:0"), folder.join(log));
    command.stderr(fs::File::create(&log).unwrap());
    let await_log = move |server: &Served, words: &str| {
        server.status_when(|_| fs::read_to_string(&log).unwrap().contains(words));
    };
    (Served::spawn(command), await_log)
}

pub fn await_metric(server: &Served, name: &str, value: f64) {
    server.status_when(|_| server.metric(name) == value);
}

pub fn files_ending(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|file| file.extension().is_some_and(|it| it == extension)).collect();
    files.sort();
    files
}

fn await_saved(guest: &mut Guest, seconds: f64) {
    assert_eq!(guest.play_until(stand, is_stored), Ok(ClientEvent::Stored { seconds, saved: true }));
}

/// Overwrites the pages of the table of finishes and of its indexes.
fn damage(data: &Path) {
    let (file, runtime) = (data.join("records.sqlite"), super::storage::runtime());
    let pages: Vec<u32> = runtime.block_on(async {
        let mut database = super::storage::database(data.parent().unwrap()).await;
        let roots = sqlx::query_scalar("SELECT rootpage FROM sqlite_schema WHERE tbl_name = 'finishes'");
        let pages = roots.fetch_all(&mut database).await.unwrap();
        sqlx::Connection::close(database).await.unwrap();
        pages
    });
    let mut bytes = fs::read(&file).unwrap();
    // The index that is read at every start is spared.
    pages[..2].iter().for_each(|&page| bytes[4096 * (page as usize - 1)..][..4096].fill(7));
    fs::write(file, bytes).unwrap();
}

#[test]
fn a_deleted_data_folder_is_written_again_with_its_times_bans_zones_and_keys() {
    let (folder, data) = folders();
    let (server, await_log) = serve_with_log(folder.path(), "log");
    admin(folder.path(), "addzone stop 500 500 0 600 600 64");
    admin(folder.path(), &format!("ban {}", person("cheat").key.public()));
    let mut guest = Guest::join(&server, "a").unwrap();
    let before = saved_run(&mut guest, "!r", 0.5);
    let token = fs::read(data.join("admin.token")).unwrap();

    fs::rename(&data, folder.path().join("gone")).unwrap();
    fs::remove_dir_all(folder.path().join("gone")).unwrap();
    let after = saved_run(&mut guest, "!r", 0.0);
    await_log(&server, "records.sqlite was deleted");
    await_log(&server, "had lost files");
    admin(folder.path(), "addzone respawn 700 700 0 800 800 64");
    let fingerprint = server.fingerprint().to_owned();
    drop(server);

    let server = Served::start(folder.path(), "dash.bsp");
    assert_eq!(stored_times(folder.path()), [before, after]);
    assert_verified(folder.path(), "");
    assert!(Guest::join(&server, "cheat").is_err_and(|error| error.to_string().contains("banned")));
    let zones = admin(folder.path(), "zones");
    assert!(zones.contains("stop") && zones.contains("respawn"), "{zones}");
    assert_eq!((server.fingerprint(), fs::read(data.join("admin.token")).unwrap()), (&*fingerprint, token));
}

#[test]
fn while_no_folder_can_be_made_nothing_is_confirmed_and_the_server_is_unhealthy() {
    let (folder, data) = folders();
    let server = Served::start(folder.path(), "dash.bsp");
    let mut guest = Guest::join(&server, "a").unwrap();
    let address = fs::read_to_string(data.join("admin.address")).unwrap();
    let direct = format!("admin --address {} --token-file gone/admin.token", address.trim());

    // Root may write to a read-only folder, but not to a file.
    fs::rename(&data, folder.path().join("gone")).unwrap();
    fs::write(&data, "").unwrap();
    server.status_when(|_| server.request("GET /healthz").0 == 503);
    let seconds = unsaved_run(&mut guest, 0.0);
    assert_eq!(
        ["storage_up", "storage_waiting", "storage_spooled"].map(|it| server.metric(it)),
        [0.0, 1.0, 0.0]
    );
    assert_fails(folder.path(), &format!("{direct} ban a"), 1, &["records.sqlite is gone"]);
    assert_fails(folder.path(), &format!("{direct} addzone stop 0 0 0 9 9 9"), 1, &["cannot write"]);

    fs::remove_file(&data).unwrap();
    await_saved(&mut guest, seconds);
    server.status_when(|_| server.request("GET /healthz") == (200, "ok\n".into()));
    assert_eq!(stored_times(folder.path()), [seconds]);
}

#[test]
fn finishes_wait_for_a_damaged_database_through_a_stop_and_are_stored_once_it_is_restored() {
    let (folder, data) = folders();
    let server = Served::start(folder.path(), "dash.bsp");
    let mut times = vec![saved_run(&mut Guest::join(&server, "a").unwrap(), "!r", 0.0)];
    assert_eq!(server.signal("TERM"), Some(0));
    let whole = fs::read(data.join("records.sqlite")).unwrap();
    damage(&data);

    let (server, await_log) = serve_with_log(folder.path(), "log");
    times.push(unsaved_run(&mut Guest::join(&server, "b").unwrap(), 0.0));
    await_log(&server, "records.sqlite is damaged");
    server.status_when(|_| server.metric("storage_retries_total") > 5.0);
    assert_eq!((server.metric("storage_up"), files_ending(&data.join("spool"), "finish").len()), (0.0, 1));
    assert_eq!(
        server.request("GET /healthz"),
        (200, "the database is down: finishes wait in the data folder\n".into())
    );
    server.send_signal("TERM");
    server.send_signal("INT");
    assert_eq!(server.exit_status(), Some(0));

    let server = Served::start(folder.path(), "dash.bsp");
    let mut guest = Guest::join(&server, "c").unwrap();
    times.push(unsaved_run(&mut guest, 0.3));
    fs::write(data.join("records.sqlite"), whole).unwrap();
    await_saved(&mut guest, times[2]);
    await_metric(&server, "storage_up", 1.0);
    assert_eq!((stored_times(folder.path()), server.metric("storage_lost_total")), (times, 0.0));
    assert_verified(folder.path(), "");
}

#[test]
fn a_spooled_finish_that_cannot_be_read_holds_up_no_other_and_is_taken_up_when_it_can() {
    let (folder, data) = folders();
    let (server, spool) = (Served::start(folder.path(), "dash.bsp"), data.join("spool"));
    let lock = super::storage::lock_database(folder.path());
    let mut guest = Guest::join(&server, "a").unwrap();
    let times = [0.0, 0.2, 0.4, 0.6].map(|rest| unsaved_run(&mut guest, rest));
    drop((server, lock));
    let [unreadable, failed, cut, _] = &files_ending(&spool, "finish")[..] else { panic!() };
    let [first, third] = [unreadable, cut].map(|file| fs::read(file).unwrap());
    fs::remove_file(unreadable).unwrap();
    fs::create_dir(unreadable).unwrap();
    // As the last release left them.
    fs::rename(failed, failed.with_extension("failed")).unwrap();
    fs::write(cut, &third[..60]).unwrap();

    let (server, await_log) = serve_with_log(folder.path(), "log");
    await_metric(&server, "storage_saved_total", 2.0);
    await_log(&server, "cannot be read, and will be tried again");
    assert_eq!(
        (stored_times(folder.path()), server.metric("storage_set_aside")),
        (vec![times[3], times[1]], 2.0)
    );
    fs::write(folder.path().join("whole"), first).unwrap();
    fs::remove_dir(unreadable.with_extension("failed")).unwrap();
    fs::rename(folder.path().join("whole"), unreadable.with_extension("failed")).unwrap();
    await_metric(&server, "storage_saved_total", 3.0);
    assert_eq!(server.signal("TERM"), Some(0));

    assert_eq!(json(folder.path(), "records import surfd-data --data other")["finishes"], 3);
    fs::write(cut.with_extension("failed"), third).unwrap();
    assert_eq!(json(folder.path(), "records import surfd-data --data other")["finishes"], 1);
    assert_eq!(fs::read_dir(spool).unwrap().count(), 0);
}

#[test]
fn a_spool_that_is_deleted_is_written_again_from_memory() {
    let (folder, data) = folders();
    let (server, spool) = (Served::start(folder.path(), "dash.bsp"), data.join("spool"));
    let lock = super::storage::lock_database(folder.path());
    let mut guest = Guest::join(&server, "a").unwrap();
    let mut times = [0.0, 0.3].map(|rest| unsaved_run(&mut guest, rest));
    fs::rename(&spool, folder.path().join("gone")).unwrap();
    server.status_when(|_| files_ending(&spool, "finish").len() == 2);
    drop((server, lock));

    let server = Served::start(folder.path(), "dash.bsp");
    await_metric(&server, "storage_saved_total", 2.0);
    let mut stored = stored_times(folder.path());
    [&mut stored[..], &mut times].into_iter().for_each(|times| times.sort_by(f64::total_cmp));
    assert_eq!(stored, times);
}

#[cfg(target_os = "linux")]
#[test]
fn finishes_wait_in_memory_while_the_disk_is_full() {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

    let (folder, _) = folders();
    let server = Served::start(folder.path(), "dash.bsp --bots 12");
    let limit_files = |current| {
        let limit = Rlimit { current, ..getrlimit(Resource::Fsize) };
        prlimit(Pid::from_raw(server.id().cast_signed()), Resource::Fsize, limit).unwrap();
    };
    server.status_when(|_| server.metric("storage_saved_total") > 0.0);
    limit_files(Some(0));
    server.status_when(|_| {
        server.metric("storage_waiting") >= 12.0 && server.metric("storage_retries_total") >= 14.0
    });
    assert_eq!((server.metric("storage_up"), server.request("GET /healthz").0), (0.0, 503));
    assert_fails(folder.path(), "admin ban bot 1", 1, &["database"]);

    limit_files(None);
    for bot in server.get_json("/status")["player_list"].as_array().unwrap() {
        admin(folder.path(), &format!("kick #{}", bot["slot"]));
    }
    server.status_when(|status| {
        status["players"] == 0 && server.metric("storage_saved_total") == server.metric("finishes_total")
    });
    assert_eq!(stored_times(folder.path()).len() as f64, server.metric("finishes_total"));
    server.status_when(|_| server.metric("storage_up") == 1.0 && server.request("GET /healthz").0 == 200);
}

#[test]
fn a_server_that_starts_without_its_records_says_so() {
    let (folder, data) = folders();
    let warns = |words: &str| {
        let (server, await_log) = serve_with_log(folder.path(), "log");
        await_log(&server, words);
        assert_eq!(server.signal("TERM"), Some(0));
        fs::read_to_string(folder.path().join("log")).unwrap().lines().count()
    };
    assert_eq!(warns(""), 0);
    fs::write(data.join("records.sqlite"), "").unwrap();
    assert_eq!(warns("records.sqlite is empty: starting with no records"), 1);
    fs::remove_file(data.join("records.sqlite")).unwrap();
    assert_eq!(warns("there is no surfd-data/records.sqlite: starting with no records"), 1);
    fs::write(folder.path().join("surfd.toml"), "database = ''").unwrap();
    assert_eq!(warns("`database` is empty, so records are in surfd-data/records.sqlite"), 1);
}
