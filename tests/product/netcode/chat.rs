//! Chat and typed commands.

use surfd_client_sim::ClientEvent;
use surfd_movement::Rules;
use surfd_server::game::{ActiveSanction, ActiveSanctions, GameCommand, RecordsQuery, Request};

use super::rig::Rig;
use super::worlds::{circling, floor, forward, idle, person, settings, sprint};

fn lines_heard(rig: &Rig, seat: usize) -> Vec<String> {
    let lines = rig.seats[seat].heard.iter().filter_map(|event| match event {
        ClientEvent::Chat { name, text, .. } => Some(format!("{name}: {text}")),
        _ => None,
    });
    lines.collect()
}

fn two_players() -> Rig {
    let mut rig = Rig::new(&sprint());
    rig.seat(100, idle);
    rig.seat(100, idle);
    rig.run(500);
    rig
}

#[test]
fn chat_reaches_everyone_as_one_line_and_commands_reach_nobody() {
    let mut rig = two_players();
    for line in ["<b>hi</b>\n\u{202e}x", "...", ".5 behind", "!help", "/help", ".help", "timeleft", " "] {
        rig.say(0, line);
    }
    let expected = ["player 0: <b>hi</b>\u{fffd}\u{fffd}x", "player 0: ...", "player 0: .5 behind"];
    assert_eq!(lines_heard(&rig, 1), expected);
    assert!(rig.say(0, "!HELP r").starts_with("!restart: go back to the start. Also: !r"));
    assert!(rig.say(0, "!kick player 1").contains("for admins only"));
    assert!(!rig.requests.iter().any(|request| matches!(request, Request::Admin(..))));
}

#[test]
fn a_flood_is_cut_to_its_burst_with_one_warning_and_the_muted_are_not_heard() {
    let mut rig = two_players();
    (0..50).for_each(|_| rig.seats[0].client.say("spam"));
    assert_eq!(rig.say(0, "spam"), "Too much chat: that line was not sent.");
    assert_eq!(lines_heard(&rig, 1).len(), 4);
    rig.run(3000);
    let mute =
        ActiveSanction { key: Some(person("player 0").key.public()), address: None, message: "muted".into() };
    rig.game
        .apply(rig.now, GameCommand::SetSanctions(ActiveSanctions { bans: vec![], mutes: vec![mute] }))
        .unwrap();
    rig.run(400);
    assert_eq!(rig.say(0, "hello"), "muted");
    assert_eq!(lines_heard(&rig, 1).len(), 4);
}

#[test]
fn typed_movement_commands_cause_no_misprediction() {
    let mut rig = Rig::with(&sprint(), settings("kz"));
    rig.seat(100, forward);
    rig.seat(100, circling);
    rig.run(1500);
    let x = |rig: &Rig| rig.state(0).position.x;
    rig.seats[0].script = idle;
    rig.run(500);
    let first = x(&rig);
    rig.say(0, "!cp");
    assert_eq!(rig.say(0, "!saveloc"), "Saved location 1.");
    rig.seats[0].script = forward;
    rig.run(1000);
    rig.seats[0].script = idle;
    rig.run(500);
    rig.say(0, "/cp");
    assert!(x(&rig) > first + 200.0);
    assert_eq!(rig.say(0, "!prev"), "Checkpoint 1.");
    let timer = rig.state(0).timer;
    assert_eq!((x(&rig), timer.teleports, timer.counts()), (first, 1, true));
    rig.say(0, ".r");
    assert!(x(&rig) < 100.0);
    assert_eq!(rig.say(0, "!loadloc"), "Location 1.");
    assert_eq!((x(&rig), rig.state(0).timer.counts()), (first, false));
    rig.say(0, "!goto player 1");
    assert!(x(&rig) < 200.0);
    rig.seats[0].assert_exact();
}

#[test]
fn a_player_changes_to_a_mode_that_the_host_allows_and_asks_about_its_boards() {
    let mut settings = settings("surf");
    settings.other_modes.insert("kz".into(), Rules::preset("kz").unwrap());
    let mut rig = Rig::with(&floor(vec![]), settings);
    rig.seat(100, circling);
    rig.run(500);
    assert_eq!(
        rig.say(0, "!mode bhop"),
        "There is no mode \"bhop\" here. You play surf. The modes on this map: surf, kz."
    );
    rig.say(0, "!kzt");
    let commands = |rig: &Rig| rig.game.player(rig.seats[0].id).unwrap().commands_run;
    let before = commands(&rig);
    rig.run(2000);
    assert!((commands(&rig) - before).abs_diff(256) <= 4, "kz has 128 ticks in a room of 64");
    rig.say(0, "!btop 2");
    let asked = RecordsQuery::Board { track: 2, pro: false };
    assert!(
        matches!(rig.requests.last(), Some(Request::Records(requester, query)) if requester.mode == "kz" && *query == asked)
    );
    rig.seats[0].assert_exact();
}
