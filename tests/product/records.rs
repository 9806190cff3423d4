//! `surfd records`, on bots' runs of the built-in maps.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;
use surfd_client_sim::bots::pilot::{NavData, Pilot};
use surfd_maps::MapHash;
use surfd_movement::{Event, Mover, PHYSICS_REVISION, Rules, State, World};
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::{Header, Label, Outcome, Recorder, zones_of};
use surfd_records::{Finish, Store};
use tempfile::TempDir;

use crate::process::{assert_fails, json, surfd};

fn bots_finish(name: &str, player: u8) -> Finish {
    let map = surfd_maps::open(name).unwrap();
    let (world, baked, mode) = (Arc::new(World::new(&map.world)), map.to_bytes(), map.default_mode());
    let (rules, mut pilot) =
        (Rules::preset(mode).unwrap(), Pilot::new(Arc::new(NavData::new(&map, &world)), player.into()));
    let (mut state, mut mover, mut recorder) =
        (State::spawn(&world, &rules, 0), Mover::new(), Recorder::new());
    let outcome = (0..50_000).find_map(|_| {
        let (before, command) = (state, pilot.command(&world, &rules, &state));
        let events = mover.step(&world, &rules, &mut state, &command);
        if events.iter().any(|event| matches!(event, Event::TimerStart { .. })) {
            recorder.begin(&before);
        }
        recorder.command(&command);
        events.iter().find_map(|event| match *event {
            Event::TimerFinish { seconds, track, teleports, .. } => {
                Some(Outcome { seconds, track, teleports })
            }
            _ => None,
        })
    });
    let label = Label {
        map: map.name.clone(),
        map_hash: MapHash::of(&baked).0,
        mode: mode.into(),
        outcome: outcome.unwrap(),
    };
    let replay = Arc::new(recorder.finish(Header { label, rules, zones: zones_of(&world) }));
    let (key, name) = (PlayerKey([player; 32]), "=1+1,\"\u{1b}".into());
    Finish {
        run: player.into(),
        key,
        name,
        bot: true,
        finished_at: 1_800_000_000,
        replay,
        baked: baked.into(),
        world,
    }
}

fn text(folder: &Path, line: &str) -> String {
    String::from_utf8(surfd(folder, line).output().unwrap().stdout).unwrap()
}

#[test]
fn without_a_database_the_list_is_empty_and_none_is_made() {
    let folder = TempDir::new().unwrap();
    assert_eq!(
        [json(folder.path(), "records"), json(folder.path(), "records ranks")],
        [json!([]), json!([])]
    );
    assert_eq!(json(folder.path(), "records verify --bots")["verified"], 0);
    assert_fails(folder.path(), "records backup copy", 1, &["there is no", "records.sqlite"]);
    assert_fails(folder.path(), "records --json --csv", 2, &["--csv"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn runs_are_listed_verified_exported_backed_up_and_deleted_while_the_database_is_open() {
    let home = TempDir::new().unwrap();
    let folder = home.path();
    let store = Store::open(&folder.join("d")).await.unwrap();
    for (map, player) in [("surf_intro", 1), ("surf_intro", 2), ("kz_intro", 3)] {
        store.save(&bots_finish(map, player)).await.unwrap();
    }
    assert_eq!(json(folder, "records --data d"), json!([]));
    let list = json(folder, "records --data d --bots");
    assert_eq!([&list[0]["map"], &list[0]["mode"], &list[2]["player"]], ["kz_intro", "kz", "=1+1,\"\u{1b}"]);
    assert!(list[1]["seconds"].as_f64() < list[2]["seconds"].as_f64() && list[2]["rank"] == 2);
    assert_eq!(
        json(folder, "records --data d --bots --mode KZ --pro --map kz_intro").as_array().unwrap().len(),
        1
    );
    assert_eq!(json(folder, "records ranks --data d --bots")[0]["points"], 200);
    assert!(text(folder, "records --data d --bots --csv").contains(",\"'=1+1,\"\""));
    let table = text(folder, "records --data d --bots");
    assert!(table.contains("2027-01-15") && !table.contains('\u{1b}'), "{table}");
    for line in ["records --data d --bots verify", "records verify --data d"] {
        assert_eq!(json(folder, line)["verified"], 3);
    }

    json(folder, "records --data d export 1 run");
    for line in ["records verify run --data d", "records verify run", "records verify run --map surf_intro"] {
        assert_eq!(json(folder, line)["verdict"], "same");
    }
    std::fs::write(folder.join("longer"), [std::fs::read(folder.join("run")).unwrap(), vec![0]].concat())
        .unwrap();
    assert_eq!(surfd(folder, "records verify longer").output().unwrap().status.code(), Some(1));
    assert_fails(folder, "records --data d export 1 run", 1, &["cannot write run"]);
    assert_fails(folder, "records verify d/records.sqlite", 1, &["not a surfd replay"]);

    std::fs::create_dir(folder.join("copy")).unwrap();
    json(folder, "records --data d backup copy/records.sqlite");
    assert_fails(folder, "records --data d backup copy/records.sqlite", 1, &["exists"]);
    json(folder, "records --data d delete 3");
    assert_fails(folder, "records --data d delete 3", 1, &["no record 3"]);
    assert_eq!(json(folder, &format!("records --data d wipe {}", PlayerKey([2; 32])))["deleted"], 1);
    assert_eq!(json(folder, "records --data d --bots").as_array().unwrap().len(), 1);
    assert_eq!(json(folder, "records --data copy --bots"), list);

    // One bit of the hash that the first replay has of its map.
    let (path, replay) = (folder.join("copy/records.sqlite"), std::fs::read(folder.join("run")).unwrap());
    let mut bytes = std::fs::read(&path).unwrap();
    let at = bytes.windows(90).position(|window| window == &replay[..90]).unwrap();
    bytes[at + 20] ^= 1;
    std::fs::write(path, bytes).unwrap();
    let output = surfd(folder, "records verify --data copy").output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stdout).contains("2 verified, 1 differing")
    );
}

#[tokio::test]
async fn verify_fails_on_a_replay_that_it_cannot_check() {
    let (folder, finish) = (TempDir::new().unwrap(), bots_finish("surf_intro", 1));
    Store::open(&folder.path().join("d")).await.unwrap().save(&finish).await.unwrap();
    let mut newer = finish.replay.to_bytes();
    // Its format version, and its physics revision.
    (newer[8], newer[12]) = (99, 99);
    let url = format!("sqlite:{}", folder.path().join("d").join(Store::FILE_NAME).display());
    let mut database = <sqlx::SqliteConnection as sqlx::Connection>::connect(&url).await.unwrap();
    let update = sqlx::query("UPDATE replays SET replay = $1, digest = $2");
    update.bind(&newer).bind(MapHash::of(&newer).to_string()).execute(&mut database).await.unwrap();
    let output = surfd(folder.path(), "records verify --data d").output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("physics revision 99") && said.contains("0 differing, 1 not checked"), "{said}");
    assert_eq!(output.status.code(), Some(1));
}

#[tokio::test]
async fn a_time_under_other_rules_is_marked_in_the_table_the_json_and_the_csv() {
    let home = TempDir::new().unwrap();
    let (folder, store) = (home.path(), Store::open(&home.path().join("d")).await.unwrap());
    store.save(&bots_finish("surf_intro", 1)).await.unwrap();
    assert!(!text(folder, "records --data d --bots").contains("Set under"));
    let mut heavy = Rules::preset("surf").unwrap();
    heavy.gravity = 1100.0;
    store.set_board_rules("surf_intro", "surf", &heavy).await.unwrap();
    assert!(text(folder, "records --data d --bots").contains("other rules"));
    assert!(text(folder, "records --data d --bots --csv").ends_with(",other rules,normal,,false\n"));
    let record = &json(folder, "records --data d --bots")[0];
    assert_eq!((&record["mark"], &record["physics"]), (&json!("other rules"), &json!(PHYSICS_REVISION)));
}

#[test]
fn a_spool_of_a_gibibyte_takes_no_more() {
    let (folder, finish) = (TempDir::new().unwrap(), bots_finish("surf_intro", 1));
    surfd_records::Spool::open(folder.path()).unwrap().0.put(&finish).unwrap();
    std::fs::File::create(folder.path().join("spool/1-0.finish")).unwrap().set_len(1 << 30).unwrap();
    let refusal = surfd_records::Spool::open(folder.path()).unwrap().0.put(&finish).unwrap_err();
    assert!(refusal.to_string().contains("quota exceeded"), "{refusal}");
}
