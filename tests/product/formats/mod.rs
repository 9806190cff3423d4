//! Files as the first release wrote them, which every later one must read. They are never written again:
//! a new version of a format gets a folder of its own beside `tests/formats/1`.

mod mechanics;
mod state_hashes;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surfd_maps::{Map, MapHash};
use surfd_movement::{Effect, Rules, ZoneKind};
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{self, Label, Outcome, Replay};
use surfd_records::{Sanction, SanctionKind, Spool, Store};
use surfd_server::game::Settings;
use surfd_server::services::{MapSource, load_map};
use tempfile::TempDir;

use crate::process::{assert_fails, json, surfd};

const SPOOLED: &str = "000000000000-00000000000000000000000000000009.finish";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(sample(name)).unwrap()
}

fn pinned(name: &str) -> Value {
    serde_json::from_slice(&bytes(name)).unwrap()
}

/// A folder with samples in it, each at a path of its own.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, path) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes(name)).unwrap();
    }
    folder
}

/// Later releases may add keys.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (_, Value::Object(keys)) => {
            keys.iter().for_each(|(key, value)| assert_holds(&found[key], value, &format!("{place}/{key}")))
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            found.iter().zip(items).for_each(|(found, item)| assert_holds(found, item, place))
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

fn as_json(value: &impl serde::Serialize) -> Value {
    // Through text, so that an `f32` keeps its short form.
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn course() -> Map {
    Map::from_bytes(&bytes("kz_sample.surfmap")).unwrap()
}

/// What the physics of its day made of the sample's run.
fn label() -> Label {
    let outcome = Outcome { seconds: 1.5458726063370705, track: 0, teleports: 1 };
    Label {
        map: "kz_sample".into(),
        map_hash: MapHash::of(&bytes("kz_sample.surfmap")).0,
        mode: "kz".into(),
        outcome,
    }
}

#[test]
fn baked_maps_read_to_the_last_field() {
    for name in ["kz_sample", "goldsrc"] {
        let map = Map::from_bytes(&bytes(&format!("{name}.surfmap"))).unwrap();
        assert_holds(&as_json(&map), &pinned(&format!("{name}.surfmap.json")), name);
    }
}

#[test]
fn a_side_file_gives_the_map_that_was_baked_from_it() {
    let (map, baked) = (surfd_maps::open(sample("kz_sample.map")).unwrap(), course());
    let parts =
        |map: Map| (map.cvars, map.world.spawns, map.world.triggers, map.world.ladders, map.world.water);
    assert_eq!(parts(map), parts(baked));
}

#[test]
fn a_replay_gives_its_time_and_its_path() {
    let (revision, read) = Label::read(&bytes("kz_sample.replay")).unwrap();
    assert_eq!((revision, read), (2, label()));
    let played =
        Replay::from_bytes(&bytes("kz_sample.replay")).unwrap().simulate(&course().to_world()).unwrap();
    assert_eq!(played.outcome, label().outcome);
    assert_eq!(replay::Path::from_bytes(&bytes("kz_sample.path")), Ok(played.path));
}

#[test]
fn a_map_and_a_replay_with_sections_read_and_keep_their_bytes() {
    let [baked, stored] = ["surfmap", "replay"].map(|kind| bytes(&format!("../2/kz_sample.{kind}")));
    let (map, replay) = (Map::from_bytes(&baked).unwrap(), Replay::from_bytes(&stored).unwrap());
    let limits = (0..map.world.triggers.len()).filter_map(|index| map.extras.trigger(index)?.start_speed);
    assert_eq!(Vec::from_iter(limits), [120.0]);
    // Revision 3 may change until it is released, so the replay is not run.
    let (revision, label) = Label::read(&stored).unwrap();
    assert_eq!((revision, label.outcome.seconds), (3, 1.2089769011363387));
    assert!(map.to_bytes() == baked && replay.to_bytes() == stored);
}

#[tokio::test]
async fn a_database_keeps_its_times_replays_and_bans() {
    let folder = folder_with(&[("records.sqlite", "d/records.sqlite")]);
    let said = ["", "--bots", "--pro", "ranks"]
        .map(|words| json(folder.path(), &format!("records {words} --data d")));
    assert_holds(&json!(said), &pinned("records.sqlite.json"), "records");
    assert_eq!(json(folder.path(), "records verify --data d")["verified"], 3);

    let store = Store::open(&folder.path().join("d")).await.unwrap();
    assert_eq!(store.replay(1).await.unwrap(), Some(bytes("kz_sample.replay")));
    assert_eq!(store.map(MapHash(label().map_hash)).await.unwrap(), Some(course()));
    assert_eq!(store.sanctions(0).await.unwrap(), [(1, ban()), (2, mute())]);
}

#[test]
fn an_imported_database_keeps_what_its_times_were_set_under() {
    let folder = folder_with(&[("records.sqlite", "old.sqlite"), ("records.sqlite", "d/records.sqlite")]);
    json(folder.path(), "records import old.sqlite --data new");
    assert_eq!(json(folder.path(), "records verify --data new")["verified"], 3);
    let [imported, migrated] =
        ["new", "d"].map(|data| json(folder.path(), &format!("records --data {data}"))[0].take());
    assert!(migrated["physics"] == 2 && migrated["rules"].is_string(), "{migrated}");
    assert_eq!([&imported["physics"], &imported["rules"]], [&migrated["physics"], &migrated["rules"]]);
}

fn ban() -> Sanction {
    let (name, reason) = ("banned".into(), "a reason".into());
    let (key, address) = (Some(PlayerKey([5; 32])), Some([192, 0, 2, 1].into()));
    Sanction { kind: SanctionKind::Ban, key, address, name, reason, until: Some(1_900_000_000) }
}

fn mute() -> Sanction {
    Sanction { kind: SanctionKind::Mute, address: None, until: None, ..ban() }
}

/// A database refuses a migration whose text has changed since it was applied. SQLite's sample shows that too.
#[test]
fn postgresqls_first_schema_is_unchanged() {
    let schema = include_str!("../../../records/migrations/postgres/1_records.sql").replace('\r', "");
    assert_eq!(schema.as_bytes(), bytes("postgres.sql"));
}

#[test]
fn a_spooled_finish_reads_whole() {
    let map = format!("spool/{}.map", MapHash(label().map_hash));
    let folder = folder_with(&[("spooled.finish", &format!("spool/{SPOOLED}")), ("kz_sample.surfmap", &map)]);
    let (mut spool, waiting) = Spool::open(folder.path()).unwrap();
    let finish = spool.read(&waiting[0]).unwrap().unwrap();
    assert_eq!(
        (finish.run, finish.key, &*finish.name, finish.bot, finish.finished_at),
        (9, PlayerKey([1; 32]), "runner é", false, 1_800_000_001)
    );
    assert_eq!(finish.replay.header.label, label());
}

#[test]
fn edited_zones_replace_the_maps_own() {
    let folder = folder_with(&[("zones.json", "d/zones/kz_sample.json")]);
    struct Course;
    impl MapSource for Course {
        fn map_names(&self) -> Result<Vec<String>, String> {
            Ok(Vec::new())
        }
        fn open(&self, _: &str) -> Result<Map, String> {
            Ok(course())
        }
        fn settings(&self, _: &Map) -> Result<Settings, String> {
            Ok(Settings::new("kz", Rules::preset("kz").unwrap(), 1))
        }
        fn reload(&self, _: &str) -> Result<(Map, Vec<String>), String> {
            Ok((course(), Vec::new()))
        }
    }
    let (hosted, _) = load_map(&Course, &folder.path().join("d"), "").unwrap();
    let triggers = Map::from_bytes(hosted.baked()).unwrap().world.triggers;
    let is_end =
        |effect| matches!(effect, Effect::Zone(zone) if zone.kind == ZoneKind::End && zone.track == 0);
    let ends = triggers.iter().filter(|trigger| is_end(trigger.effect)).map(|trigger| trigger.bounds());
    let corners: Vec<_> = ends.map(|bounds| [bounds.min.to_array(), bounds.max.to_array()]).collect();
    assert_eq!(corners, [[[500.0, -64.0, 0.0], [532.0, 64.0, 128.0]]]);
    assert_eq!(triggers.len(), course().world.triggers.len());
}

#[test]
fn a_scenario_still_matches_its_recorded_states() {
    let folder = folder_with(&[("scenario.json", "s.json")]);
    assert!(surfd(folder.path(), "simulate s.json").output().unwrap().status.success());
    // As it stands it runs the newest revision, and its states are those of revision 2.
    let mut scenario = pinned("scenario.json");
    scenario["physics"] = 2.into();
    fs::write(folder.path().join("s.json"), scenario.to_string()).unwrap();
    let output = surfd(folder.path(), "simulate s.json --check").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("3 ticks match"), "{output:?}");
}

#[test]
fn saved_reports_merge_and_serve_as_baselines() {
    let folder = folder_with(&[("lag.json", "lag"), ("load.json", "load"), ("rampbugs.json", "rampbugs")]);
    for (line, figures) in [
        ("lag kz_intro --bots 1 --duration 1s --ping 50 --baseline lag", 7),
        ("rampbugs --runs 4 --fix on --baseline rampbugs", 5),
    ] {
        assert_eq!(json(folder.path(), line)["baseline"].as_array().unwrap().len(), figures, "{line}");
    }
    assert_holds(&json(folder.path(), "load merge load"), &pinned("load.json"), "load");
}

#[test]
fn a_newer_version_is_refused_as_such() {
    for (name, path, line, status) in [
        ("kz_sample.surfmap", "m", "map info ./m", 1),
        ("kz_sample.replay", "r", "records verify r", 1),
        ("kz_sample.toml", "kz_sample.toml", "map info kz_sample.map", 1),
        ("zones.json", "surfd-data/zones/kz_sample.json", "serve kz_sample.map --check", 1),
        ("surfd.toml", "c.toml", "serve --config c.toml --check", 1),
        ("plan.toml", "p", "load --plan p", 2),
        ("scenario.json", "s", "simulate s", 1),
        ("load.json", "l", "load merge l", 1),
    ] {
        let folder = folder_with(&[("kz_sample.map", "kz_sample.map"), (name, path)]);
        let mut newer = bytes(name);
        let key = [&b"version = 1"[..], b"\"version\": 1"].iter().find_map(|key| {
            Some(newer.windows(key.len()).position(|window| window == *key)? + key.len() - 1)
        });
        newer[key.unwrap_or(8)] += 8;
        fs::write(folder.path().join(path), newer).unwrap();
        assert_fails(folder.path(), line, status, &["version", "9"]);
    }
}
