//! The map cycle, votes, and changes of map and rules.

use std::sync::Arc;
use std::time::Duration;

use surfd_client_sim::{ClientEvent, ClientSettings};
use surfd_maps::Map;
use surfd_server::game::{GameCommand, Request, Settings};
use surfd_server::room::HostedMap;

use super::rig::Rig;
use super::worlds::{circling, floor, forward, idle, person, settings, sprint};

fn with_cycle(minutes: u64) -> Rig {
    let mut settings = settings("surf");
    settings.server.cycle = ["a", "floor", "b", "c_long"].map(String::from).into();
    settings.server.time_limit = Duration::from_secs(60 * minutes);
    Rig::with(&floor(vec![]), settings)
}

fn maps_wanted(rig: &Rig) -> Vec<&Vec<String>> {
    let wanted = rig
        .requests
        .iter()
        .filter_map(|request| if let Request::Map(maps) = request { Some(maps) } else { None });
    wanted.collect()
}

fn change_map(rig: &mut Rig, name: &str, settings: Settings) {
    let mut map: Map = sprint();
    map.name = name.into();
    rig.game.change_map(rig.now, Arc::new(HostedMap::new(&map)), settings);
}

#[test]
fn an_empty_server_goes_on_through_the_cycle_at_the_time_limit() {
    let mut rig = with_cycle(1);
    rig.run(59_900);
    assert!(maps_wanted(&rig).is_empty());
    rig.run(1000);
    assert_eq!(maps_wanted(&rig), [&["b", "c_long", "a"]]);
}

#[test]
fn most_players_can_call_a_vote_and_a_nomination_can_win_it_whatever_the_bots_do() {
    let mut rig = with_cycle(0);
    for _ in 0..3 {
        rig.seat(0, idle);
    }
    rig.seat_as(ClientSettings { bot: true, ..person("bot") }, 0, idle);
    rig.run(500);
    assert_eq!(rig.say(0, "!nominate LONG"), "player 0 nominates c_long.");
    assert!(rig.say(0, "rtv").contains("1 of 2"));
    assert_eq!(rig.say(0, "!rtv"), "You have asked already (1 of 2).");
    rig.say(3, "!rtv");
    assert!(rig.say(1, "!rtv").ends_with("!1 c_long  !2 b  !3 a  !4 (stay here)"));
    for (seat, vote) in [(3, "!2"), (0, "!2"), (0, "!1"), (1, "!vote 1")] {
        rig.say(seat, vote);
    }
    assert!(rig.say(2, "!2").ends_with("The next map is c_long."));
    rig.run(5000);
    assert_eq!(maps_wanted(&rig)[0][0], "c_long");
}

#[test]
fn a_vote_before_the_time_limit_can_extend_the_map() {
    let mut rig = with_cycle(2);
    rig.seat(0, idle);
    rig.run(200);
    assert!(rig.say(0, "!4").ends_with("This map is extended by 15 minutes."));
    assert_eq!(rig.say(0, "timeleft"), "This map has 16:59 left.");
}

#[test]
fn changes_of_map_and_tick_rate_keep_everyone_even_in_the_middle_of_loading() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(200, circling);
    rig.run(2000);
    rig.seat(200, circling);
    for (name, mode) in [("a", "kz"), ("b", "bhop"), ("c", "surf-css"), ("d", "cs16"), ("e", "kz")] {
        rig.run(170);
        change_map(&mut rig, name, settings(mode));
    }
    rig.run(3000);
    for seat in &rig.seats {
        assert_eq!(seat.client.map_offer().unwrap().name, "e");
        assert!(seat.heard.contains(&ClientEvent::Spawned { mode: "kz".into() }));
        seat.assert_exact();
    }
    assert_eq!(rig.game.counters().overruns, 0);
}

#[test]
fn new_settings_end_runs_only_if_the_rules_changed() {
    let mut rig = Rig::new(&sprint());
    rig.seat(100, forward);
    rig.run(2000);
    let mut changed = settings("surf");
    changed.server.name = "renamed".into();
    assert_eq!(rig.game.reconfigure(changed.clone()), 0);
    assert!(rig.state(0).timer.counts());
    changed.rules.gravity = 400.0;
    assert_eq!(rig.game.reconfigure(changed), 1);
    assert!(!rig.state(0).timer.running);
    rig.run(1000);
    rig.seats[0].assert_exact();
}

#[test]
fn the_tally_follows_a_changed_vote_and_a_voter_who_leaves() {
    let mut rig = with_cycle(0);
    for _ in 0..3 {
        rig.seat(0, idle);
    }
    rig.run(200);
    rig.game.apply(rig.now, GameCommand::CallVote).unwrap();
    let tally = |rig: &Rig| {
        rig.seats[2].heard.iter().rev().find_map(|event| match event {
            ClientEvent::Vote { choices, .. } => Some(Vec::from_iter(choices.iter().map(|it| it.1))),
            _ => None,
        })
    };
    rig.say(0, "!1");
    assert_eq!(tally(&rig).unwrap(), [1, 0, 0, 0]);
    rig.say(0, "!2");
    assert_eq!(tally(&rig).unwrap(), [0, 1, 0, 0]);
    rig.game.disconnect(rig.now, rig.seats[0].id, "left");
    rig.run(400);
    assert_eq!(tally(&rig).unwrap(), [0, 0, 0, 0]);
}
