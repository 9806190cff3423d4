//! A host's own style, stage records and flagged runs, on a real server.

use std::fs;

use surfd_client_sim::ClientEvent;
use surfd_movement::{Command, Rules, State};
use tempfile::tempdir;

use super::administration::admin;
use super::guest::Guest;
use crate::netcode::stages::staged;
use crate::netcode::worlds::forward;
use crate::process::{Served, assert_fails, json};

const CONFIG: &str = "[styles.Moon-Walk]\nbase = 'sideways'\nblock = ['S']\ncvars = { sv_gravity = 700, sv_maxspeed = 900, \
                      player_maxspeed = 900 }\n[styles.scroll]\nenabled = false\n";

/// Runs along x, and in the air flicks between forward and back on every tick.
fn flicker(rules: &Rules, state: &State) -> Command {
    let is_even = ((state.timer.seconds(rules) * 64.0) as u32).is_multiple_of(2);
    let mut command = Command { yaw: state.yaw_offset.wrapping_neg(), ..forward(0) };
    command.buttons.set(surfd_movement::Buttons::JUMP, state.position.x > 300.0);
    if !state.on_ground && is_even {
        command.forward = -command.forward;
        command.yaw ^= 0x8000;
    }
    command
}

#[test]
fn a_hosts_style_has_boards_of_runs_and_stages_and_staff_review_a_flagged_run() {
    let temporary = tempdir().unwrap();
    let folder = temporary.path();
    fs::write(folder.join("staged.bsp"), staged().to_bytes()).unwrap();
    fs::write(folder.join("surfd.toml"), CONFIG).unwrap();
    let server = Served::start(folder, "staged.bsp --mode surf");
    let mut ann = Guest::join(&server, "ann").unwrap();
    ann.ask("!scroll", "backwards, low-gravity, moon-walk.");
    ann.ask("!style moon-walk", "Your style is now moon-walk");
    ann.play_until(flicker, |event| matches!(event, ClientEvent::Stored { saved: true, .. })).unwrap();
    ann.ask("!stagetop", "Stage records on the main course in mode surf (moon-walk):");
    ann.await_notice("Stage 3: ");
    ann.ask("!wr", "ann");
    ann.ask("!normal", "Your style is now normal");
    ann.ask("!wr", "none yet");

    let count = |line: &str| json(folder, line).as_array().unwrap().len();
    let boards = ["", "--stage 2", "--style moon-walk", "--style moon-walk --stage 2"];
    assert_eq!(boards.map(|board| count(&format!("records {board}"))), [0, 0, 1, 1]);
    json(folder, "records verify");

    let flagged = &json(folder, "records flagged")[0];
    let id = &flagged["id"];
    assert!(
        flagged["stage"].is_null() && flagged["figures"]["brief"]["count"].as_u64() > Some(50),
        "{flagged}"
    );
    let listed = admin(folder, "flagged");
    assert!(
        listed.contains("too brief for a finger") && listed.contains(&format!("/?replay={id}")),
        "{listed}"
    );
    admin(folder, &format!("unflag {id}"));
    assert!(admin(folder, &format!("flagged {id}")).contains("not flagged (gain "));
    assert_fails(folder, &format!("records unflag {id}"), 1, &["no flagged run"]);
}

#[test]
fn a_mistake_in_a_style_is_named() {
    let folder = tempdir().unwrap();
    for (table, expected) in [
        ("[styles.a]\nbase = 'sidways'", ["[styles.a]", "sideways"]),
        ("[styles.a]\nblock = ['jump']", ["[styles.a]", "\"jump\""]),
        ("[styles.a]\nkeys = 'few'", ["line 2", "one-side"]),
        ("[styles.'a b']", ["[styles.a b]", "letters"]),
        ("[styles.sidways]\nenabled = false", ["[styles.sidways]", "did you mean sideways?"]),
        (
            "[styles.low_gravity.cvars]\nsv_gravity = 300",
            ["[styles.low_gravity]", "did you mean low-gravity?"],
        ),
        ("[styles.normal]", ["[styles.normal]", "[cvars]"]),
        ("[styles.a.cvars]\nsv_ducked_height = 100", ["style a", "sv_standing_height"]),
    ] {
        fs::write(folder.path().join("surfd.toml"), table).unwrap();
        assert_fails(folder.path(), "serve --check", 1, &expected);
    }
}
