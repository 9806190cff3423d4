//! The TOML file beside a map, and the cache that must notice it.

use std::fs;

use glam::Vec3;
use surfd_maps::{Map, OpenOptions, open_with};
use surfd_movement::{Effect, Spawn, Trigger, ZoneKind};

use crate::support::*;
use crate::zones::{BHOPTIMER, map};

pub const SIDE_FILE: &str = "remove = ['map_start']
[cvars]
sv_airaccelerate = 800
[[spawn]]
position = [1, 2, 3]
yaw = 90
[[zone]]
kind = 'stage'
number = 2
entity = 'finish'
[[teleport]]
corners = [[-100, -100, 0], [-200, -200, 64]]
destination = [4, 5, 6]
[[push]]
corners = [[100, -100, 0], [200, -200, 64]]
velocity = [0, 0, 900]
[[ladder]]
corners = [[0, 400, 0], [32, 404, 256]]
[[water]]
corners = [[-400, 0, 0], [-300, 100, 64]]
";

#[test]
fn a_side_file_gives_and_overrides() {
    let files = [("surf_a.map", map()), ("surf_a.toml", SIDE_FILE.into()), ("surf_a.json", BHOPTIMER.into())];
    let map = try_open(&files.each_ref().map(|(name, text)| (*name, text.as_bytes()))).unwrap();
    assert_eq!(map.world.spawns, [Spawn { position: Vec3::new(1.0, 2.0, 3.0), yaw: 16384 }]);
    assert_eq!(zones(&map), [(ZoneKind::Stage, 0, 2, [200.0, 200.0, 0.0], [300.0, 300.0, 100.0])]);
    assert_eq!(teleports(&map)[0].destination, Vec3::new(4.0, 5.0, 6.0));
    assert_eq!(
        effects_at(&map, [150.0, -150.0, 1.0]),
        [Effect::Push { velocity: Vec3::Z * 900.0, once: false }]
    );
    assert_eq!((map.world.ladders.len(), map.world.water.len()), (1, 1));
    let mut rules = rules();
    map.apply_cvars(&mut rules).unwrap();
    assert_eq!(rules.air_accelerate, 800.0);
}

#[test]
fn a_starts_speed_limit_is_baked_in_version_2_and_outlasts_redrawing_the_start() {
    let with = |keys: &str| {
        let text = format!(
            "[[zone]]\nkind = 'end'\nentity = 'finish'\n[[zone]]\nkind = 'start'\nentity = 'map_start'\n{keys}"
        );
        try_open(&[("a.map", map().as_bytes()), ("a.toml", text.as_bytes())]).unwrap()
    };
    let limits = |map: &Map| {
        Vec::from_iter((0..map.world.triggers.len()).map(|index| map.extras.trigger(index)?.start_speed))
    };
    let (plain, limited) = (with("").to_bytes(), with("start_speed = 290").to_bytes());
    assert_eq!([plain[8], limited[8]], [1, 2]);
    let map = Map::from_bytes(&limited).unwrap();
    assert_eq!(limits(&map), [None, Some(290.0)]);
    let start = Trigger::new(map.world.triggers[0].volumes.clone(), map.world.triggers[1].effect);
    assert_eq!(limits(&surfd_maps::with_zone_triggers(map, vec![start]).unwrap()), [Some(290.0)]);
}

#[test]
fn the_way_a_side_file_was_saved_changes_nothing() {
    let with = |text: &str| try_open(&[("a.map", map().as_bytes()), ("A.TOML", text.as_bytes())]).unwrap();
    assert_eq!(with(&format!("\u{feff}{}", SIDE_FILE.to_uppercase().replace('\n', "\r\n"))), with(SIDE_FILE));
}

#[test]
fn entities_can_be_removed_by_name_or_class() {
    for (name, zones_left) in [("Map_Start", 0), ("trigger_multiple", 0), ("finish", 1)] {
        let side_file = format!("remove = ['{name}']");
        let map = try_open(&[("a.map", map().as_bytes()), ("a.toml", side_file.as_bytes())]).unwrap();
        assert_eq!(zones(&map).len(), zones_left, "{name}");
    }
}

#[test]
fn a_mistake_in_a_side_file_is_named() {
    for (text, cause) in [
        ("\nscael = 2", "line 2: unknown field `scael`"),
        ("version = 2\nnews = 1", "version 2"),
        ("scale = 0", "scale"),
        ("[cvars]\nsv_nonsense = 1", "sv_nonsense"),
        ("[[zone]]\nkind = 'end'", "[[zone]] 1: give either"),
        ("[[zone]]\nkind = 'end'\nstart_speed = 1", "[[zone]] 1: only a start"),
        ("[[zone]]\nkind = 'start'\nstart_speed = -1", "[[zone]] 1: start_speed is -1"),
        ("[[spawn]]\nposition = [0, 0, nan]", "[[spawn]] 1"),
    ] {
        assert_refused(&[("a.map", map().as_bytes()), ("a.toml", text.as_bytes())], cause);
    }
}

#[test]
fn the_cache_is_used_until_any_input_changes_and_survives_damage() {
    let folder = tempfile::tempdir().unwrap();
    let [path, side_file, cache] = ["a.map", "a.toml", "cache"].map(|name| folder.path().join(name));
    let open = || open_with(&path, &OpenOptions { cache: Some(cache.clone()), zones: None }).unwrap();
    let only_entry = || {
        let entries: Vec<_> = fs::read_dir(&cache).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(entries.len(), 1);
        entries[0].clone()
    };
    fs::write(&path, map()).unwrap();
    let first = open();
    let planted = Map::new("planted", first.world.clone());
    fs::write(only_entry(), planted.to_bytes()).unwrap();
    assert_eq!(open(), planted);
    fs::write(only_entry(), b"SURFDMAP").unwrap();
    assert_eq!(open(), first);
    fs::write(side_file, SIDE_FILE).unwrap();
    assert_eq!(open().cvars.len(), 1);
    fs::write(&path, map().replace("512", "256")).unwrap();
    assert_eq!(open().bounds().unwrap().max.x, 256.0);
    only_entry();
}
