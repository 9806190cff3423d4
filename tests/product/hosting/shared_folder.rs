//! Two servers on one data folder.

use std::fs;

use super::administration::admin;
use super::disk_faults::{await_metric, files_ending, folders, serve_with_log};
use super::guest::Guest;
use super::storage::{assert_verified, lock_database, saved_run, stored_times, unsaved_run};
use crate::process::{Served, assert_fails};

#[test]
fn admin_asks_which_of_two_servers_and_finds_whichever_is_left() {
    for survivor in [0, 1] {
        let (folder, data) = folders();
        let address = || fs::read_to_string(data.join("admin.address")).unwrap().trim().to_owned();
        let (first, first_address) = (Served::start(folder.path(), "kz_intro"), address());
        let (second, await_log) = serve_with_log(folder.path(), "log");
        await_log(&second, "another server is running on the data folder");
        let addresses = [first_address, address()];
        let choices = addresses.each_ref().map(|address| format!("--address {address}"));
        let expected = ["2 servers", &choices[0], first.address(), &choices[1], second.address()];
        assert_fails(folder.path(), "admin shutdown", 1, &expected);
        let statuses = choices.map(|choice| admin(folder.path(), &format!("{choice} status")));
        assert!(statuses[0].contains("kz_intro") && !statuses[1].contains("kz_intro"), "{statuses:?}");

        let server = Vec::from([first, second]).swap_remove(survivor);
        assert_eq!(admin(folder.path(), "status").contains("kz_intro"), survivor == 0);
        server.status_when(|_| address() == addresses[survivor]);
    }
}

#[test]
fn their_spools_are_apart_until_one_ends_and_the_other_takes_its_finishes_up() {
    for survivor in [0, 1] {
        let (folder, data) = folders();
        let servers = [(); 2].map(|()| Served::start(folder.path(), "dash.bsp"));
        let mut guests = servers.each_ref().map(|server| Guest::join(server, "a").unwrap());
        let mut times = vec![saved_run(&mut guests[0], "!r", 0.0), saved_run(&mut guests[1], "!r", 0.1)];
        let lock = lock_database(folder.path());
        let waiting = [unsaved_run(&mut guests[0], 0.3), unsaved_run(&mut guests[1], 0.5)];
        assert_eq!(["spool", "spool/1"].map(|spool| files_ending(&data.join(spool), "finish").len()), [1, 1]);

        let server = Vec::from(servers).swap_remove(survivor);
        drop(lock);
        await_metric(&server, "storage_saved_total", 3.0);
        times.extend([waiting[survivor], waiting[1 - survivor]]);
        assert_eq!(stored_times(folder.path()), times);
        assert_verified(folder.path(), "");
    }
}
