//! The published way to write a bot.

#[allow(dead_code)]
#[path = "../../../client-sim/examples/surfer.rs"]
mod surfer;

use std::time::Duration;

use surfd_client_sim::runner::{Runner, View};
use surfd_movement::Buttons;
use tempfile::tempdir;

use super::course::write_dash;
use crate::process::{Served, json};

#[test]
fn the_example_finishes_surf_intro_and_its_runs_verify() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let summary = surfer::play(server.address()).unwrap();
    assert_eq!((summary.connected, summary.saved.len(), summary.failures), (2, 2, vec![]));
    assert_eq!(json(folder.path(), "records verify")["differing"], 0);
    let board = json(folder.path(), "records --bots");
    assert!(summary.saved.contains(&board[0]["seconds"].as_f64().unwrap()), "{board}");
}

#[test]
fn a_closure_is_a_pilot_and_a_refusal_names_its_cause() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp --password open");
    let runner = Runner::new(server.address()).until_saved(1);
    let run = |runner: Runner| {
        runner.run(Duration::from_secs(20), |_| |view: &View| view.press(Buttons::BACK, 180.0, 0.0))
    };
    assert!(run(runner.clone()).unwrap_err().to_string().contains("needs a password"));
    let runner = runner.password("open");
    assert!(run(runner.clone().fingerprint("0".repeat(64))).unwrap_err().to_string().contains("fingerprint"));
    assert_eq!(run(runner.fingerprint(server.fingerprint())).unwrap().saved.len(), 1);
}
