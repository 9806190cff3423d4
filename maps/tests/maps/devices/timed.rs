//! A straight course along x, with a start around the origin, and the zone files that mark it out.

use surfd_movement::Void;

use super::*;

pub const START: [i32; 2] = [-128, 128];
pub const END: [i32; 2] = [1000, 1100];

/// A track, and why the run does not count.
pub type Finish = (u8, Option<Void>);

pub fn zoned(entities: &[String], file: &str, zones: &str) -> Map {
    let map = try_open(&[("a.vmf", vmf(entities).as_bytes()), (file, zones.as_bytes())]).unwrap();
    // As a client gets it.
    Map::from_bytes(&map.to_bytes()).unwrap()
}

/// One of bhoptimer's. `more` is further keys, each after a comma.
pub fn zone(kind: &str, track: u8, [from, to]: [i32; 2], more: &str) -> String {
    format!(
        r#"{{"type": "{kind}", "track": {track}, "point_a": [{from}, -64, 1], "point_b": [{to}, 64, 128]{more}}}"#
    )
}

pub fn bhoptimer(entities: &[String], zones: &[String]) -> Map {
    zoned(entities, "a.json", &format!("[{}]", zones.join(",")))
}

pub fn main_course_with(more: &[String]) -> Map {
    bhoptimer(&[], &[&[zone("start", 0, START, ""), zone("end", 0, END, "")], more].concat())
}

/// Each row is a type, a track, a span, a hook and a prespeed.
pub fn surftimer(entities: &[String], rows: &[(u8, u8, [i32; 2], &str, i32)]) -> Map {
    let rows = rows.iter().map(|(kind, track, [from, to], hook, prespeed)| {
        format!("('a',0,{kind},0,{from},-64,0,{to},64,128,0,0,{track},NULL,'{hook}','player',1,{prespeed})")
    });
    zoned(entities, "a.sql", &format!("INSERT INTO ck_zones VALUES {};", Vec::from_iter(rows).join(",")))
}

pub fn named(name: &str, [from, to]: [i32; 2]) -> String {
    multiple(&format!("targetname={name}"), from, to)
}

pub fn finishes(player: &Player) -> Vec<Finish> {
    let finish = |event: &Event| match *event {
        Event::TimerFinish { track, reason, .. } => Some((track, reason)),
        _ => None,
    };
    player.events.iter().filter_map(finish).collect()
}

/// Runs from the origin for eight seconds, which is 2,000 units.
pub fn run_through(map: &Map) -> Player {
    let mut player = Player::new(map, ORIGIN);
    player.run(512, FORWARD);
    player
}

pub fn ask(player: &mut Player, action: Action) {
    player.obey(Command { action, ..Command::default() });
}
