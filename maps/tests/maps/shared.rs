//! Real maps and zone files, against the facts that were measured for them independently.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::Vec3;
use surfd_maps::{Format, Game, Map, OpenOptions, open_with};
use surfd_movement::{Buttons, Command, Effect, Mover, Stance, State, World, ZoneKind};

use crate::support::*;

/// The index measures the world alone, so the side file removes whatever else is solid.
const WORLD_ONLY: &str = "remove = ['func_wall', 'func_wall_toggle', 'func_brush', 'func_button', 'func_door', \
    'func_breakable', 'func_rotating', 'func_movelinear', 'func_conveyor', 'func_monitor', 'func_pushable', \
    'func_door_rotating', 'func_tracktrain', 'func_train', 'func_breakable_surf']";

const HAVE_UNUSED_SPAWNS: &[&str] =
    &["source-bsp/surf_ski_2", "japan_ptad", "legends_lite", "tutorial_b2", "year3000"];

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/maps")
}

struct Entry {
    file: String,
    format: String,
    facts: HashMap<String, String>,
}

impl Entry {
    fn numbers(&self, key: &str) -> Option<Vec<f32>> {
        Some(self.facts.get(key)?.split(' ').filter_map(|word| word.parse().ok()).collect())
    }

    fn number(&self, key: &str) -> Option<f32> {
        self.numbers(key).map(|numbers| numbers[0])
    }

    fn count(&self, key: &str) -> Option<usize> {
        self.number(key).map(|number| number as usize)
    }

    fn point(&self, key: &str) -> Option<Vec3> {
        self.numbers(key).map(|numbers| Vec3::from_slice(&numbers))
    }

    fn corners(&self, key: &str) -> Option<[Vec3; 2]> {
        self.numbers(key).map(|numbers| [0, 3].map(|at| Vec3::from_slice(&numbers[at..])))
    }

    fn open_with_side_file(&self, side_file: &str) -> Map {
        let (name, bytes) =
            (self.file.split_once('/').unwrap().1, std::fs::read(folder().join(&self.file)).unwrap());
        try_open(&[(name, &bytes), (&format!("{name}.toml"), side_file.as_bytes())]).unwrap()
    }
}

fn index(folders: &[&str]) -> Vec<Entry> {
    let text = std::fs::read_to_string(folder().join("index.tsv")).unwrap();
    let entry = |line: &str| {
        let columns: Vec<&str> = line.split('\t').collect();
        let facts = columns[7].split("; ").filter_map(|fact| fact.split_once('='));
        Entry {
            file: columns[0].into(),
            format: columns[1].into(),
            facts: facts.map(|(key, value)| (key.into(), value.into())).collect(),
        }
    };
    let is_wanted = |line: &&str| line.split_once('/').is_some_and(|(folder, _)| folders.contains(&folder));
    let entries: Vec<Entry> = text.lines().filter(is_wanted).map(entry).collect();
    assert!(!entries.is_empty());
    entries
}

/// How many of this class the warnings say were left out.
fn left_out(map: &Map, class: &str) -> usize {
    let warnings = map.warnings.iter().filter(|warning| !warning.contains("always on"));
    warnings
        .filter_map(|warning| {
            warning.strip_prefix(class)?.strip_prefix(" (")?.split_once(')')?.0.parse::<usize>().ok()
        })
        .sum()
}

#[test]
#[ignore = "reads ../shared"]
fn every_map_has_its_spawns_and_accounts_for_every_trigger() {
    for entry in index(&["source-bsp", "goldsrc-bsp", "q3-bsp", "vmf", "map"]) {
        let (file, map) = (&entry.file, surfd_maps::open(folder().join(&entry.file)).unwrap());
        assert!(
            matches!(map.format, Format::Map(_)) || entry.format.starts_with(&map.format.to_string()),
            "{file}"
        );
        // The index also counts the spawns that Counter-Strike: Source would not use.
        let has_all = map.world.spawns.len() == entry.count("spawns").unwrap().max(1);
        assert_eq!(has_all, !HAVE_UNUSED_SPAWNS.iter().any(|name| file.contains(name)), "{file}");
        if let Some(origin) = entry.point("first_spawn").filter(|_| has_all) {
            let height = match map.format.game() {
                Game::Source => 0.0,
                Game::GoldSrc => 36.0,
                Game::Quake3 => 24.0,
            };
            assert!(map.world.spawns[0].position.abs_diff_eq(origin - Vec3::Z * height, 0.011), "{file}");
        }
        let count = |key| entry.count(key).unwrap_or(0);
        let pushes = map
            .world
            .triggers
            .iter()
            .filter(|trigger| matches!(trigger.effect, Effect::Push { .. } | Effect::JumpPad { .. }))
            .count();
        assert_eq!(pushes + left_out(&map, "trigger_push"), count("trigger_push"), "{file}");
        let teleport_classes = ["trigger_teleport", "trigger_momentum_teleport"];
        let missing: usize = teleport_classes.map(|class| left_out(&map, class)).iter().sum();
        assert_eq!(
            teleports(&map).len() + missing,
            teleport_classes.map(count).iter().sum::<usize>(),
            "{file}"
        );
        assert_eq!(left_out(&map, "prop_static"), count("solid_static_props"), "{file}");
        let kinds: Vec<ZoneKind> = zones(&map).iter().map(|zone| zone.0).collect();
        let is_timed = entry.facts.keys().any(|key| key.to_lowercase().contains("timer"));
        assert_eq!(kinds.contains(&ZoneKind::Start) && kinds.contains(&ZoneKind::End), is_timed, "{file}");
        assert_eq!(Map::from_bytes(&map.to_bytes()).unwrap(), map, "{file}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_world_has_its_brushes_bounds_floor_and_hull_only_solids() {
    for entry in index(&["source-bsp", "goldsrc-bsp", "q3-bsp", "vmf", "map"]) {
        let (file, map) = (&entry.file, entry.open_with_side_file(WORLD_ONLY));
        if let Some(brushes) = entry.count("world_player_solid_brushes").or(entry.count("worldspawn_brushes"))
        {
            assert_eq!(map.collision_mesh().solids.len(), brushes, "{file}");
        }
        // The count takes in every model, and the Quake 3 map has two triggers made of lava.
        let of_triggers = if map.format == Format::Quake3Bsp { 2 } else { 0 };
        if let Some(brushes) = entry.count("water_brushes").or(entry.count("water_solids")) {
            assert_eq!(map.world.water.len() + of_triggers, brushes, "{file}");
        }
        let [min, max] = entry.corners("model0_bounds").or(entry.corners("worldspawn_brush_bounds")).unwrap();
        let bounds = map.bounds().unwrap();
        assert!(bounds.min.abs_diff_eq(min, 1.01) && bounds.max.abs_diff_eq(max, 1.01), "{file}: {bounds:?}");
        // The index counts the compiler's bevel planes, and one cuts 0.034 into surf_10x_final's floor.
        if let Some(z) = entry.number("floor_z_under_first_spawn") {
            let found = floor(&map, map.world.spawns[0].position.into()).unwrap();
            assert!((found - z).abs() < 0.05, "{file}: {found}");
        }
        if let Some(origin) = entry.point("point_solid_only_in_hull1") {
            assert!(is_solid(&map, Stance::Standing, (origin - Vec3::Z * 36.0).into()), "{file}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_mesh_has_its_triangles_and_bounds() {
    for entry in index(&["mesh"]) {
        let (file, map) = (&entry.file, entry.open_with_side_file("scale = 1\nup = 'z'"));
        let ([min, max], bounds) = (entry.corners("bounds_file_axes").unwrap(), map.bounds().unwrap());
        assert!(bounds.min.abs_diff_eq(min, 0.01) && bounds.max.abs_diff_eq(max, 0.01), "{file}: {bounds:?}");
        let triangles = entry.count("scene_triangles").or(entry.count("triangles"));
        assert_eq!(Some(map.collision_mesh().faces.len() + left_out(&map, "triangle")), triangles, "{file}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_zone_file_has_its_zones_over_the_right_floor() {
    for entry in index(&["zones"]) {
        let file = &entry.file;
        let host =
            match file.trim_start_matches("zones/").trim_start_matches("zones_").split('.').next().unwrap() {
                "bhop_ambience" | "momentum_map" => "surf_intro".into(),
                "surf_utopia_njv" => folder().join("map/utopia.map"),
                "bhop_cyber" => folder().join("source-bsp/bhop_cyber.bsp"),
                name => folder().join(format!("source-bsp/{name}.bsp.bz2")),
            };
        let map = open_with(host, &OpenOptions { zones: Some(folder().join(file)), cache: None }).unwrap();
        let zones = zones(&map);
        assert_eq!(Some(zones.len()), entry.count("zones"), "{file}");
        for (kind, name) in [(ZoneKind::Start, "start"), (ZoneKind::End, "end")] {
            let [min, mut max] = entry.corners(&format!("first_main_{name}")).unwrap();
            let (.., low, high) = *zones.iter().find(|zone| zone.0 == kind && zone.1 == 0).unwrap();
            let centre = (min + max) / 2.0;
            if max.z == min.z {
                max.z += if file.contains("sharptimer") { 50.0 } else { 128.0 };
            }
            assert!(
                min.abs_diff_eq(low.into(), 0.06) && max.abs_diff_eq(high.into(), 0.06),
                "{file}: {low:?} {high:?}"
            );
            if let Some(z) = entry.number(&format!("map_floor_z_under_{name}_centre")) {
                assert_floor(&map, centre.with_z(centre.z.max(z + 1.0)).into(), z);
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn no_sweep_leaks_through_a_goldsrc_hull() {
    for entry in index(&["goldsrc-bsp"]) {
        let map = surfd_maps::open(folder().join(&entry.file)).unwrap();
        let (world, rules, mut rng) = (World::new(&map.world), rules(), fastrand::Rng::with_seed(1));
        for stance in [Stance::Standing, Stance::Ducked] {
            // A random walk that runs into walls. The cells that `is_solid` asks owe nothing to the triangles.
            let (mut feet, mut hits) = (map.world.spawns[0].position, 0);
            for _ in 0..50_000 {
                let delta = Vec3::from_array(std::array::from_fn(|_| 600.0 * rng.f32() - 300.0));
                let hit = world.sweep(&rules, stance, feet, delta);
                feet += delta * hit.map_or(1.0, |hit| hit.fraction);
                hits += usize::from(hit.is_some());
                assert!(!world.is_solid(&rules, stance, feet), "{}: {stance:?} at {feet}", entry.file);
            }
            assert!(hits > 5000, "{}", entry.file);
        }
    }
}

/// The compiler merges planes that are nearly alike, which moves corners by a few hundredths of a unit. A run
/// that grazes an edge can turn that into any distance, so the bounds are on shares of the runs.
#[test]
#[ignore = "reads ../shared"]
fn surf_tutorial_gives_the_same_paths_from_its_source_as_compiled() {
    const RUNS: usize = 2000;
    let maps = ["source-bsp/surf_tutorial_b2.bsp", "vmf/surf_tutorial_b2.vmf"]
        .map(|file| surfd_maps::open(folder().join(file)).unwrap());
    let (worlds, mesh, rules) =
        (maps.each_ref().map(|map| World::new(&map.world)), maps[0].collision_mesh(), rules());
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut gaps, mut teleported) = (Vec::new(), 0);
    while gaps.len() < RUNS {
        let [a, b, c] = rng.choice(&mesh.faces).unwrap().vertices.map(|at| mesh.vertices[at as usize]);
        let normal = (b - a).cross(c - a).normalize();
        let start = a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt()) + normal * 40.0;
        if !(0.1..0.7).contains(&normal.z) || worlds[0].is_solid(&rules, Stance::Standing, start) {
            continue;
        }
        // Two seconds along the ramp, holding a key into it.
        let along = normal.cross(Vec3::Z).normalize() * if rng.bool() { 1.0 } else { -1.0 };
        let yaw = surfd_movement::angle_from_degrees(libm::atan2f(-normal.y, -normal.x).to_degrees().into());
        let command =
            Command { buttons: Buttons::FORWARD, forward: Command::KEY_SPEED, yaw, ..Command::default() };
        let mut players = [State::new(start, along * (300.0 + 1700.0 * rng.f32()), false); 2]
            .map(|state| (state, Mover::new()));
        let mut gap = 0.0f32;
        for _ in 0..128 {
            for (world, (state, mover)) in worlds.iter().zip(&mut players) {
                mover.step(world, &rules, state, &command);
            }
            gap = gap.max(players[0].0.position.distance(players[1].0.position));
        }
        teleported += usize::from(players[0].0.teleports > 0);
        gaps.push(gap);
    }
    gaps.sort_by(f32::total_cmp);
    let [median, p95, p98] = [50, 95, 98].map(|percent| gaps[RUNS * percent / 100]);
    println!("largest gap in a run: median {median}, p95 {p95}, p98 {p98}; {teleported} runs teleported");
    assert!(median < 0.01 && p95 < 0.1 && p98 < 1.0 && teleported > 0);
}
