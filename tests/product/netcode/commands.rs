//! One meaning for a command, however it is given.

use glam::DVec3;
use surfd_movement::{Geometry, Owner, Polyhedron, Rules, Surface};
use surfd_server::game::{GameCommand, RecordsQuery, Request};

use super::rig::Rig;
use super::worlds::{forward, idle, person, settings, sprint};

#[test]
fn a_bound_command_does_what_a_typed_one_does() {
    for (mode, word, notice, sets_checkpoint) in [
        ("surf", "cp", "Saved location 1.", false),
        ("kz", "cp", "", true),
        ("surf", "checkpoint", "", true),
        ("kz", "r", "Saved location 1.", false),
    ] {
        for is_bound in [false, true] {
            let mut settings = settings(mode);
            settings.server.aliases.insert("kz".into(), [("r".into(), "saveloc".into())].into());
            let mut rig = Rig::with(&sprint(), settings);
            rig.seat(100, idle);
            rig.run(1500);
            rig.seats[0].heard.clear();
            let client = &mut rig.seats[0].client;
            if is_bound {
                client.perform(word)
            } else {
                client.say(&format!("!{word}"))
            }
            rig.run(500);
            let outcome = (rig.seats[0].notices(), rig.state(0).checkpoint().is_some());
            assert_eq!(outcome, (notice.into(), sets_checkpoint), "{word} in {mode}, bound: {is_bound}");
        }
    }
}

#[test]
fn a_bound_action_does_not_wait_for_the_server() {
    let mut rig = Rig::with(&sprint(), settings("kz"));
    rig.seat(200, idle);
    rig.run(2000);
    rig.seats[0].client.perform("checkpoint");
    rig.run(30);
    assert!(rig.seats[0].client.present().unwrap().1.checkpoint().is_some());
}

#[test]
fn the_safeguard_refuses_a_change_of_mode() {
    let mut settings = settings("kz");
    settings.other_modes.insert("cs16".into(), Rules::preset("cs16").unwrap());
    let mut rig = Rig::with(&sprint(), settings);
    rig.seat(0, forward);
    rig.run(1500);
    rig.say(0, "!safeguard");
    for line in ["!mode cs16", "!vnl"] {
        assert_eq!(rig.say(0, line), "That would end your run, and the safeguard is on.");
    }
    assert!(rig.state(0).timer.counts());
    rig.say(0, "!safeguard");
    assert!(rig.say(0, "!vnl").starts_with("You now play cs16"));
}

#[test]
fn the_words_for_gokzs_modes_choose_them_where_they_are_allowed() {
    let mut settings = settings("surf");
    settings.other_modes.extend(["kz", "skz"].map(|mode| (mode.into(), Rules::preset(mode).unwrap())));
    let mut rig = Rig::with(&sprint(), settings);
    rig.seat(0, forward);
    for (line, reply) in
        [("!skz", "You now play skz,"), ("!kzt", "You now play kz,"), ("!vnl", "There is no mode \"vnl\"")]
    {
        rig.run(1500);
        assert!(rig.say(0, line).starts_with(reply), "{line}");
    }
}

#[test]
fn an_argument_is_used_or_refused_and_never_ignored() {
    let mut settings = settings("surf");
    settings.server.cycle = ["surf_a", "surf_b"].map(String::from).into();
    let mut rig = Rig::with(&sprint(), settings);
    rig.seat(0, idle);
    rig.seat_as(person("ann"), 0, idle);
    rig.run(500);
    rig.say(0, "!rank ANN");
    let asked = RecordsQuery::RankOf { key: person("ann").key.public(), name: "ann".into(), bot: false };
    assert!(matches!(rig.requests.last(), Some(Request::Records(_, query)) if *query == asked));
    assert_eq!(rig.say(0, "!rank bob"), "Nobody here matches \"bob\".");
    assert!(rig.say(0, "!tier surf_a").starts_with("!mapinfo: this map's tier"));
    assert!(rig.say(0, "!mode sw").starts_with("There is no mode \"sw\" here."));
    assert_eq!(rig.say(0, "nominate surf_b"), "player 0 nominates surf_b.");
    assert_eq!(rig.game.counters().chat_lines, 0);
    assert_eq!(rig.say(0, "nominate a good one"), "");
    assert_eq!(rig.game.counters().chat_lines, 1);
}

#[test]
fn setpos_moves_a_player_exactly_and_ends_their_run() {
    let mut rig = Rig::new(&sprint());
    rig.seat(100, forward);
    while !rig.game.player(rig.seats[0].id).and_then(|it| it.state).is_some_and(|it| it.timer.counts()) {
        rig.run(10);
    }
    rig.seats[0].script = idle;
    rig.say(0, "!setpos -300.000000 200.000000 64.031250;setang 10.0 90.0 0.0");
    rig.run(1000);
    let state = rig.state(0);
    assert!(state.position.distance([-300.0, 200.0, 0.0].into()) < 0.1 && !state.timer.running, "{state:?}");
    rig.seats[0].assert_exact();
    assert!(rig.say(0, "!setpos 1 2").starts_with("That takes X Y Z"));
    assert!(rig.say(0, "!setpos 1 2 1e9").starts_with("That is more than"));
}

#[test]
fn setpos_leaves_nobody_stuck() {
    let mut map = sprint();
    let Geometry::Mesh(mesh) = &mut map.world.geometry else { unreachable!() };
    let block = Polyhedron::cuboid(DVec3::splat(500.0), DVec3::splat(1500.0)).unwrap();
    mesh.push_solid(&block, Owner::WORLD, Surface::empty());
    let mut rig = Rig::new(&map);
    rig.seat(0, idle);
    rig.run(1000);
    assert!(rig.say(0, "!setpos 1000 1000 1000").starts_with("There is no room"));
    assert_eq!(rig.say(0, "!setpos 1000 1000 1490"), "");
    rig.run(1000);
    let state = rig.state(0);
    assert!(state.on_ground && (1500.0..1502.1).contains(&state.position.z), "{}", state.position);
}

#[test]
fn a_reload_in_place_leaves_no_run_that_counts() {
    let mut rig = Rig::new(&sprint());
    rig.seat(0, forward);
    while !rig.game.player(rig.seats[0].id).and_then(|it| it.state).is_some_and(|it| it.timer.counts()) {
        rig.run(10);
    }
    let (before, mut saved) = (rig.state(0).position, sprint());
    rig.seats[0].script = idle;
    // Twice, before the player has loaded the first.
    for warning in ["a", "b"] {
        saved.warnings.push(warning.into());
        let map = std::sync::Arc::new(surfd_server::room::HostedMap::new(&saved));
        rig.game.apply(rig.now, GameCommand::ReloadMapInPlace(map, settings("surf").into())).unwrap();
    }
    rig.run(500);
    assert!(rig.state(0).position.distance(before) < 0.1);
    rig.seats[0].script = forward;
    rig.run(10_000);
    assert!(rig.finish(0).is_none_or(|(.., ranked)| !ranked));
}
