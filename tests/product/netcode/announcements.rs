//! What players are told about each other and about the map.

use surfd_client_sim::ClientSettings;
use surfd_server::game::{ActiveSanction, ActiveSanctions, GameCommand};

use super::rig::Rig;
use super::worlds::{floor, idle, person, sprint};
use crate::map_text::{entity, slab};
use crate::process::{Served, surfd};

/// The notices that the first seat gets from `act`.
fn told(rig: &mut Rig, act: impl FnOnce(&mut Rig)) -> String {
    rig.seats[0].heard.clear();
    act(rig);
    rig.run(500);
    rig.seats[0].notices()
}

fn apply(command: GameCommand) -> impl FnOnce(&mut Rig) {
    |rig| drop(rig.game.apply(rig.now, command).unwrap())
}

fn on(name: &str) -> Vec<ActiveSanction> {
    vec![ActiveSanction { key: Some(person(name).key.public()), address: None, message: "For spam.".into() }]
}

fn with_a_listener() -> Rig {
    let mut rig = Rig::new(&sprint());
    rig.seat(0, idle);
    rig.run(500);
    rig
}

#[test]
fn joins_leaves_kicks_bans_mutes_and_unmutes_are_announced() {
    let rig = &mut with_a_listener();
    let join =
        |rig: &mut Rig| ["Ann", "Bo", "Cy"].into_iter().for_each(|it| _ = rig.seat_as(person(it), 0, idle));
    assert_eq!(told(rig, join), "Ann, Bo and Cy joined.");
    let sanctions = |bans, mutes| apply(GameCommand::SetSanctions(ActiveSanctions { bans, mutes }));
    assert_eq!(told(rig, sanctions(vec![], on("Ann"))), "Ann was muted.");
    assert!(rig.seats[1].notices().ends_with("For spam.\nAnn was muted."));
    assert_eq!(told(rig, sanctions(vec![], on("Ann"))), "");
    assert_eq!(told(rig, sanctions(vec![], vec![])), "Ann was unmuted.");
    assert_eq!(told(rig, sanctions(on("Ann"), vec![])), "Ann was banned.");
    assert_eq!(told(rig, |rig| _ = rig.seat_as(person("Ann"), 0, idle)), "", "a refusal is not a join");
    let kick = GameCommand::Kick { key: person("Bo").key.public(), reason: String::new() };
    assert_eq!(told(rig, apply(kick)), "Bo was kicked.");
    assert_eq!(told(rig, |rig| _ = rig.seat_as(person("Cy"), 0, idle)), "", "Cy has only reconnected");
    assert_eq!(told(rig, |rig| rig.game.disconnect(rig.now, rig.seats[5].id, "left")), "Cy left.");
}

#[test]
fn a_wave_of_bots_takes_a_few_lines_that_count_them_all_and_name_people_first() {
    let mut rig = with_a_listener();
    rig.seats[0].heard.clear();
    for number in 0..60 {
        let name = if number == 40 { "Ann".into() } else { format!("bot{number}") };
        rig.seat_as(ClientSettings { bot: number != 40, watch_others: false, ..person(&name) }, 0, idle);
        rig.run(50);
    }
    rig.run(3000);
    let notices = rig.seats[0].notices();
    assert!(notices.lines().count() <= 5 && notices.contains("\nAnn, bot"), "{notices}");
    let counted = notices.split([' ', '\n']).filter_map(|word| word.parse::<usize>().ok()).sum::<usize>();
    assert_eq!(1 + notices.matches("bot").count() + counted, 60, "{notices}");
}

#[test]
fn a_map_with_no_zones_says_so() {
    let mut rig = Rig::new(&floor(vec![]));
    rig.seat(0, idle);
    rig.run(500);
    assert!(rig.seats[0].notices().contains("floor has no zones, so runs are not timed."));
    assert!(!with_a_listener().seats[0].notices().contains("zones"));
}

#[test]
fn the_host_is_warned_of_a_map_with_no_zones() {
    let folder = tempfile::tempdir().unwrap();
    let (map, log) = (folder.path().join("bare.map"), folder.path().join("log"));
    let world = entity("worldspawn", &slab([-256, 256], [-16, 0]));
    std::fs::write(map, world + &entity("info_player_start|origin=0 0 40", "")).unwrap();
    let mut command = surfd(folder.path(), "serve bare.map --listen 127.0.0.1:0 --http 127.0.0.1:0");
    command.env("SURFD_LOG", "warn").stderr(std::fs::File::create(&log).unwrap());
    let _server = Served::spawn(command);
    let log = std::fs::read_to_string(log).unwrap();
    assert!(log.contains("bare has no zones, so runs are not timed."), "{log}");
}

#[test]
fn a_name_must_be_visible() {
    let mut rig = Rig::new(&sprint());
    let blank =
        ["\u{200b}", "\u{3164}\u{115f}", "\u{2800} \u{feff}", "\u{202e}", "\u{301}\u{e0041}", "\u{ad}"];
    for name in blank.into_iter().chain(["李", "👩\u{200d}🚀", "."]) {
        rig.seat_as(person(name), 0, idle);
        rig.run(50);
        let error = rig.seats.last().unwrap().error.as_ref().map(ToString::to_string);
        assert_eq!(error.is_some_and(|it| it.contains("can be seen")), blank.contains(&name), "{name:?}");
    }
    assert_eq!(rig.game.player_count(), 3);
}

#[test]
fn the_first_ping_is_not_the_servers_uptime() {
    let mut rig = Rig::new(&sprint());
    rig.run(20_000);
    let id = rig.seat(800, idle).id;
    let mut worst = 0;
    for _ in 0..80 {
        rig.run(100);
        worst = worst.max(rig.game.player(id).map_or(0, |player| player.round_trip.as_millis()));
    }
    assert!((800..900).contains(&worst), "{worst}");
}
