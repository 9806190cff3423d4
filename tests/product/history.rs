//! `surfd records import`, of other timers' databases and replays.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};
use surfd_protocol::replay;
use surfd_records::Store;
use tempfile::{TempDir, tempdir};

use crate::process::{Served, assert_fails, json};

pub fn with_dumps() -> TempDir {
    let folder = tempdir().unwrap();
    for dump in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/seeds/history").read_dir().unwrap() {
        let dump = dump.unwrap();
        fs::copy(dump.path(), folder.path().join(dump.file_name())).unwrap();
    }
    folder
}

fn times(folder: &TempDir, options: &str) -> Vec<String> {
    let line = |it: &Value| {
        let fields =
            ["map", "mode", "track", "player", "seconds"].map(|key| it[key].to_string().replace('"', ""));
        fields.join(" ")
    };
    json(folder.path(), &format!("records {options}")).as_array().unwrap().iter().map(line).collect()
}

fn assert_left_out(report: &Value, expected: &[&str]) {
    let reasons = Vec::from_iter(
        report["left_out"].as_array().unwrap().iter().map(|it| it["reason"].as_str().unwrap()),
    );
    let is_given = |part: &&str| reasons.iter().any(|reason| reason.contains(part));
    assert!(reasons.len() == expected.len() && expected.iter().all(is_given), "{reasons:?}");
}

#[test]
fn a_dry_run_says_what_an_import_then_does_and_a_second_adds_nothing() {
    let folder = with_dumps();
    let mut dry = json(folder.path(), "records import surftimer.sql --dry-run");
    assert!(!folder.path().join("surfd-data").exists());
    dry["dry_run"] = json!(false);
    assert_eq!(json(folder.path(), "records import surftimer.sql"), dry);
    assert_eq!([&dry["finishes"], &dry["tiers"]], [5, 2]);
    assert_left_out(&dry, &["slow motion", "no time", "no Steam id", "stage 0"]);
    let listed =
        ["dash surf 0 René 45.46", "dash surf 0 it's; (me) 50.0", "surf_other surf 2 it's; (me) 12.5"];
    assert_eq!(times(&folder, ""), listed);
    assert_eq!(times(&folder, "--style half-sideways"), ["dash surf 0 René 60.0"]);
    assert_eq!(times(&folder, "--stage 2"), ["dash surf 0 it's; (me) 8.25"]);
    let first = json(folder.path(), "records")[0].take();
    let marks = ["imported", "mark", "physics", "style", "stage", "finished_at"].map(|key| &first[key]);
    assert_eq!(json!(marks), json!([true, "imported", null, "normal", null, 1_577_934_245]));
    assert_eq!(json(folder.path(), "records verify")["differing"], 0);
    assert_eq!(times(&folder, "--map Surf_Other"), listed[2..]);
    assert_fails(folder.path(), &format!("records export {} x", first["id"]), 1, &["has no replay"]);

    json(folder.path(), &format!("records delete {}", first["id"]));
    for options in ["--dry-run", ""] {
        let again = json(folder.path(), &format!("records import surftimer.sql {options}"));
        assert_eq!([&again["finishes"], &again["skipped"]], [0, 5]);
    }
    json(folder.path(), "records import surfd-data --data copy");
    assert_eq!([times(&folder, ""), times(&folder, "--data copy")], [&listed[1..]; 2]);
    assert_eq!(json(folder.path(), "records wipe STEAM_1:0:7")["deleted"], 3);
}

#[tokio::test]
async fn each_timer_reads_the_same_from_a_dump_and_from_sqlite() {
    let folder = with_dumps();
    for timer in ["bhoptimer", "gokz"] {
        let options = SqliteConnectOptions::new().filename(folder.path().join(timer)).create_if_missing(true);
        let mut file = options.connect().await.unwrap();
        let tables = "CREATE TABLE Players (SteamID32, Alias, Cheater, IP); CREATE TABLE Maps (MapID, Name);
            CREATE TABLE MapCourses (MapCourseID, MapID, Course);";
        let dump = fs::read_to_string(folder.path().join(format!("{timer}.sql"))).unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!("{tables}{dump}"))).execute(&mut file).await.unwrap();
        file.close().await.unwrap();
    }
    let report = json(folder.path(), "records import bhoptimer gokz sharptimer.sql");
    assert_left_out(
        &report,
        &["TAS", "segmented", "style 11", "cheater", "faster time", "MapCourses", "fast forward"],
    );
    assert_eq!(json(folder.path(), "records import bhoptimer.sql gokz.sql")["finishes"], 0);
    let expected = [
        "bhop_a bhop 0 one 30.0",
        "kz_a kzt 0 one 61.5",
        "kz_a vnl 3 one 20.0",
        "surf_b surf 0 one 10.0",
        "surf_b surf 2 one 1.5",
    ];
    assert_eq!(times(&folder, ""), expected);
    assert_eq!(times(&folder, "--pro --mode kzt"), ["kz_a kzt 0 one 90.0"]);
    assert_eq!(times(&folder, "--style low-gravity"), ["surf_b surf 0 one 5.0"]);
    let stages = [1, 2, 3].map(|stage| times(&folder, &format!("--stage {stage}")).join(", "));
    assert_eq!(
        stages,
        ["bhop_a bhop 0 one 4.0, surf_b surf 0 one 2.0", "bhop_a bhop 0 one 6.0", "bhop_a bhop 0 one 20.0"]
    );

    json(folder.path(), "records import bhoptimer --styles 11=Prespeed,0=none --mode surf-css");
    assert_eq!(times(&folder, "--style prespeed"), ["bhop_a surf-css 1 two 7.0"]);
    assert_eq!(times(&folder, ""), expected);
    let stored = fs::read(folder.path().join("surfd-data/records.sqlite")).unwrap();
    assert!(!stored.windows(7).any(|bytes| bytes == b"192.0.2"));
}

#[test]
fn a_file_that_is_cut_short_or_of_another_kind_stores_nothing() {
    let folder = with_dumps();
    let whole = fs::read_to_string(folder.path().join("surftimer.sql")).unwrap();
    fs::write(folder.path().join("cut.sql"), &whole[..whole.find("12.5").unwrap()]).unwrap();
    fs::write(folder.path().join("notes.txt"), "hello").unwrap();
    fs::write(folder.path().join("dump.gz"), [0x1f, 0x8b, 8]).unwrap();
    assert_fails(folder.path(), "records import cut.sql", 1, &["cut.sql", "line 17", "truncated"]);
    assert_fails(folder.path(), "records import notes.txt", 1, &["notes.txt", "no times"]);
    assert_fails(folder.path(), "records import dump.gz", 1, &["unpack it"]);
    assert_fails(folder.path(), "records import cut.sql --styles x", 2, &["11=sideways"]);
    assert_eq!(times(&folder, ""), [""; 0]);
}

#[test]
fn a_time_without_a_map_is_left_out_and_not_put_under_its_players_name() {
    let folder = tempdir().unwrap();
    let dump = "INSERT INTO ck_playertimes (steamid, mapname, name, runtimepro)
        VALUES ('STEAM_1:0:7', '', 'ann', 5), ('STEAM_1:0:7', NULL, 'ann', 6), ('STEAM_1:0:7', 'surf_a', 'ann', 7);";
    fs::write(folder.path().join("dump.sql"), dump).unwrap();
    assert_left_out(&json(folder.path(), "records import dump.sql"), &["no mapname"]);
    assert_eq!(times(&folder, ""), ["surf_a surf 0 ann 7.0"]);
}

#[test]
fn a_compressed_map_chooses_the_mode_as_it_does_on_a_server() {
    let folder = tempdir().unwrap();
    for (map, head) in [("surf_a", *b"VBSP\x14"), ("surf_b", *b"VBSP\x15"), ("surf_c", [30, 0, 0, 0, 0])] {
        let mut packed = bzip2::read::BzEncoder::new(&head[..], bzip2::Compression::fast());
        let mut file = fs::File::create(folder.path().join(format!("{map}.bsp.bz2"))).unwrap();
        std::io::copy(&mut packed, &mut file).unwrap();
    }
    let dump = "INSERT INTO ck_playertimes (steamid, mapname, name, runtimepro)
        VALUES ('[U:1:1]', 'surf_a', 'a', 5), ('[U:1:1]', 'surf_b', 'a', 5), ('[U:1:1]', 'surf_c', 'a', 5);";
    fs::write(folder.path().join("dump.sql"), dump).unwrap();
    json(folder.path(), "records import dump.sql --map-folder .");
    assert_eq!(
        times(&folder, ""),
        ["surf_a surf-css 0 a 5.0", "surf_b surf 0 a 5.0", "surf_c cs16-surf 0 a 5.0"]
    );
}

/// bhoptimer's version 7, at 100 ticks a second: a walk along x, with 5 frames before the run and 2 after it.
fn walk(map: &str, account: i32, ticks: i32) -> Vec<u8> {
    let mut file = format!("7:{{SHAVITREPLAYFORMAT}}{{FINAL}}\n{map}\0\0\0").into_bytes();
    let (int, float) = (i32::to_le_bytes, f32::to_le_bytes);
    file.extend(
        [int(5), int(ticks), float(ticks as f32 / 100.0), int(account), int(2), float(100.0)].concat(),
    );
    for tick in -5..ticks + 2 {
        file.extend(
            [float(tick as f32), [0; 4], [0; 4], [0; 4], [0; 4], [0; 4], int(1), int(2), [0; 4], [0; 4]]
                .concat(),
        );
    }
    file
}

#[tokio::test]
async fn a_replay_goes_to_the_time_that_it_is_of_and_can_be_watched() {
    let folder = tempdir().unwrap();
    let dump = "INSERT INTO playertimes (auth, map, time) VALUES (1, 'kz_intro', 1.5), (2, 'kz_intro', 1.5);";
    fs::create_dir_all(folder.path().join("replays/0")).unwrap();
    for (name, bytes) in [
        ("dump.sql", dump.into()),
        ("replays/0/a.replay", walk("kz_intro", 2, 150)),
        ("replays/0/beaten.replay", walk("kz_intro", 1, 170)),
        ("replays/cut.replay", walk("kz_intro", 1, 150)[..99].into()),
        ("replays/other.json", b"[]".into()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    for (options, added) in [("--dry-run", 1), ("", 1), ("", 0)] {
        let report = json(folder.path(), &format!("records import replays dump.sql {options}"));
        assert_eq!(report["replays"], added);
        assert_left_out(&report, &["no imported time", "cannot be read", "not a replay"]);
    }
    let records = json(folder.path(), "records");
    assert_eq!([&records[0]["has_path"], &records[1]["has_path"]], [false, true]);
    let (store, id) =
        (Store::open(&folder.path().join("surfd-data")).await.unwrap(), records[1]["id"].as_i64().unwrap());
    let replay::Path { tick_ns, frames } = store.path(id).await.unwrap().unwrap();
    assert_eq!((tick_ns, frames[0].position.x, frames[150].position.x), (10_000_000, 0.0, 150.0));
    let server = Served::start(folder.path(), "");
    let status = |file| server.request(&format!("GET /replays/{id}{file}")).0;
    assert_eq!(["", "/path", "/map", "/record"].map(status), [404, 200, 200, 200]);
}

#[test]
fn a_replay_goes_to_its_own_style_where_its_player_has_a_time_as_long_in_another() {
    let folder = tempdir().unwrap();
    let dump =
        "INSERT INTO playertimes (auth, map, time, style) VALUES (1, 'a', 1.495, 0), (1, 'a', 1.5, 3);";
    fs::write(folder.path().join("dump.sql"), dump).unwrap();
    fs::create_dir(folder.path().join("replays")).unwrap();
    for style in [3, 10] {
        let mut file = walk("a", 1, 150);
        let map_end = file.iter().position(|&byte| byte == 0).unwrap();
        file[map_end + 1] = style;
        fs::write(folder.path().join(format!("replays/{style}.replay")), file).unwrap();
    }
    assert_left_out(&json(folder.path(), "records import dump.sql replays"), &["TAS"]);
    let has_path = |style| json(folder.path(), &format!("records --style {style}"))[0]["has_path"].take();
    assert_eq!(["normal", "scroll"].map(has_path), [false, true]);
}

/// SurfTimer's version 1, which names no Steam account: ten entries of standing still.
fn nameless(time: &str) -> Vec<u8> {
    let mut file = 0xBAAD_F00D_u32.to_le_bytes().to_vec();
    file.extend(
        [&[1, time.len() as u8], time.as_bytes(), &[1, b'x'], &[0; 24], &10_u32.to_le_bytes()].concat(),
    );
    file.extend([0; 10 * 60]);
    file
}

#[test]
fn a_replay_that_names_nobody_goes_only_to_a_time_in_its_own_style() {
    let folder = with_dumps();
    fs::create_dir(folder.path().join("replays")).unwrap();
    for (name, time) in [("dash_style_6", "00:45:46"), ("dash_style_2", "00:50:00"), ("dash", "01:00:00")] {
        fs::write(folder.path().join(format!("replays/{name}.rec")), nameless(time)).unwrap();
    }
    assert_eq!(json(folder.path(), "records import surftimer.sql replays")["replays"], 0);
    fs::write(folder.path().join("replays/dash_style_2.rec"), nameless("01:00:00")).unwrap();
    assert_eq!(json(folder.path(), "records import replays")["replays"], 1);
    assert_eq!(json(folder.path(), "records --style half-sideways")[0]["has_path"], true);
}
