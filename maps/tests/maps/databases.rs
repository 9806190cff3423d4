//! Timers' dumps and databases, which speak of many maps.

use std::path::Path;

use glam::Vec3;
use surfd_maps::{HostFiles, MapError, Opened};
use surfd_movement::ZoneKind;

use crate::samples::*;
use crate::support::*;

const ZONES: &str = "INSERT INTO `ck_zones` VALUES
    ('surf_a', 0, 1, 0, -400, -64, 0, -300, 64, 128, 0, 0, 0, 's', 'sm_ckZoneHooked 0', 'player', 1, 260),
    ('surf_a', 1, 2, 0, 300, -64, 0, 400, 64, 128, 0, 0, 0, 'it\\'s', 'None', 'player', 1, 250),
    ('surf_a', 2, 3, 0, 0, -64, 0, 100, 64, 128, 0, 0, 0, 'it''s', 'None', 'player', 1, 250),
    ('surf_b', 0, 1, 0, 0, 0, 0, 64, 64, 128, 0, 0, 0, NULL, 'None', 'player', 1, 350);";
/// Its columns are not in their usual order.
const TIERS: &str =
    "CREATE TABLE IF NOT EXISTS `ck_maptier` (`mapname` varchar(54), `maxvelocity` float DEFAULT '3500',
    `tier` int(12), PRIMARY KEY (`mapname`, `tier`));
    INSERT INTO `ck_maptier` VALUES ('surf_a',10000,4),('surf_b',3500,2);";
const BHOPTIMER: &str = "PRAGMA foreign_keys=OFF;
    CREATE TABLE users (name TEXT);
    INSERT INTO users VALUES('ends in \\');
    CREATE TABLE my_mapzones (id INTEGER PRIMARY KEY, map VARCHAR(255), type INT, track INT, corner1_x FLOAT,
        corner1_y FLOAT, corner1_z FLOAT, corner2_x FLOAT, corner2_y FLOAT, corner2_z FLOAT, destination_x FLOAT,
        destination_y FLOAT, destination_z FLOAT, data INT, form TINYINT, target VARCHAR(63));
    INSERT INTO my_mapzones VALUES(1,'workshop/7/Surf_A',0,0,-400.0,-64,0,-300,64,128,0,0,0,0,NULL,NULL),
        (2,'surf_a',1,1,300,-64,0,400,64,128,0,0,0,0,0,''), (3,'surf_a',12,0,0,-64,0,100,64,128,0,0,0,3,0,''),
        (4,'surf_a',8,0,0,0,0,0,0,0,-350,10,1,0,0,''), (5,'surf_a',5,0,0,0,0,9,9,9,0,0,0,0,0,''),
        (6,'surf_b',0,0,0,0,0,64,64,128,0,0,0,0,0,'');
    CREATE TABLE my_maptiers (map VARCHAR(255), tier INT);
    INSERT INTO my_maptiers VALUES('surf_a',6);";

fn open_as(folder: &Path, name: &str, files: &HostFiles) -> Result<Opened, MapError> {
    let path = folder.join(format!("{name}.map"));
    std::fs::write(&path, map_text("dev/floor", &[])).unwrap();
    files.open(path)
}

fn given(folder: &Path, names: &[&str]) -> HostFiles {
    HostFiles { zones: names.iter().map(|name| folder.join(name)).collect(), ..HostFiles::default() }
}

#[test]
fn surftimers_tables_may_be_in_one_file_several_or_a_folder() {
    let spawns = "INSERT INTO ck_spawnlocations VALUES ('surf_a', -350, 30, 1, 0, 90, 0, 0, 0, 0, 0, 0, 1),
        ('surf_a', -350, -30, 1, 0, 90, 0, 0, 0, 0, 0, 0, 0), ('surf_a', 50, 5, 1, 0, 0, 0, 0, 0, 0, 0, 2, 0),
        ('surf_a', 350, 7, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0), ('surf_a', 0, 0, 1, 0, 0, 0, 0, 0, 0, 3, 1, 0);";
    let folder = save(&[
        ("all.sql", [ZONES, TIERS, spawns].concat().as_bytes()),
        ("db/z.sql", ZONES.as_bytes()),
        ("db/t.sql", TIERS.as_bytes()),
        ("db/s.sql", spawns.as_bytes()),
    ]);
    for names in [&["all.sql"][..], &["db/t.sql", "db/s.sql", "db/z.sql"], &["db"]] {
        let Opened { map, rating, .. } =
            open_as(folder.path(), "surf_a", &given(folder.path(), names)).unwrap();
        assert_eq!((rating.tier, &map.cvars[..]), (Some(4), &[("sv_maxvelocity".into(), 10000.0)][..]));
        // The start hooks nothing that the map has.
        assert_eq!(zones(&map)[0], (ZoneKind::Start, 0, 0, [-400.0, -64.0, 0.0], [-300.0, 64.0, 128.0]));
        let properties = [0, 1, 2].map(|index| map.extras.trigger(index).unwrap());
        assert_eq!(properties.map(|it| it.arrival.unwrap().y), [-30.0, 7.0, 5.0]);
        assert_eq!(properties[0].start_speed, Some(260.0));
        assert_eq!(map.world.start.unwrap().position, Vec3::new(-350.0, -30.0, 1.0));
        assert_warns(&map, "row of ck_spawnlocations (1): it is for no zone");
    }
    let other = open_as(folder.path(), "surf_b", &given(folder.path(), &["db"])).unwrap();
    assert_eq!((other.rating.tier, other.map.cvars.len(), zones(&other.map).len()), (Some(2), 0, 1));
}

#[test]
fn a_shared_dump_leaves_a_map_that_it_does_not_know_as_it_is() {
    let own = br#"[{"type": "end", "point_a": [0, 0, 0], "point_b": [64, 64, 64]}]"#;
    let folder = save(&[("all.sql", ZONES.as_bytes()), ("surf_c.json", own)]);
    let files = given(folder.path(), &["all.sql"]);
    let error = open_as(folder.path(), "surf_c", &files).map(drop).unwrap_err();
    assert!(error.to_string().ends_with("all.sql: it has zones for 2 maps, but none for surf_c"), "{error}");
    let shared = files.sharing_zones().unwrap();
    let count = |name| zones(&open_as(folder.path(), name, &shared).unwrap().map).len();
    assert_eq!([count("surf_a"), count("surf_c"), count("surf_d")], [3, 1, 0]);
}

#[test]
fn bhoptimers_database_reads_as_its_dump_does() {
    let folder = save(&[("dump.sql", BHOPTIMER.as_bytes())]);
    let database = rusqlite::Connection::open(folder.path().join("shavit.sq3")).unwrap();
    database.execute_batch(BHOPTIMER).unwrap();
    // It would never end.
    let endless = "CREATE VIEW mapzones AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n)
        SELECT max(i) AS map FROM n";
    database.execute_batch(endless).unwrap();
    let files =
        HostFiles { cache: Some(folder.path().join("cache")), ..given(folder.path(), &["shavit.sq3"]) };
    let Opened { map, rating, .. } = open_as(folder.path(), "surf_a", &files).unwrap();
    let kinds: Vec<_> = zones(&map).iter().map(|zone| (zone.0, zone.1, zone.2)).collect();
    assert_eq!(kinds, [(ZoneKind::Start, 0, 0), (ZoneKind::End, 1, 0), (ZoneKind::Stage, 0, 3)]);
    assert_eq!((rating.tier, map.world.start.unwrap().position), (Some(6), Vec3::new(-350.0, 10.0, 1.0)));
    assert_warns(&map, "freestyle zone (1)");
    assert_eq!(open_as(folder.path(), "surf_a", &given(folder.path(), &["dump.sql"])).unwrap().map, map);

    database.execute_batch("DELETE FROM my_mapzones WHERE type = 12").unwrap();
    assert_eq!(zones(&open_as(folder.path(), "surf_a", &files).unwrap().map).len(), 2);
    database.execute_batch("UPDATE my_mapzones SET corner1_x = 'x' WHERE id = 2").unwrap();
    let error = open_as(folder.path(), "surf_a", &files).map(drop).unwrap_err();
    assert!(error.to_string().ends_with("shavit.sq3: row 2: corner1_x is not a number"), "{error}");
}

#[test]
fn a_damaged_or_swollen_database_is_refused() {
    let many = |row: &dyn Fn(usize) -> String, count| {
        format!("INSERT INTO maptiers VALUES {};", (0..count).map(row).collect::<Vec<_>>().join(","))
    };
    for (bytes, cause) in [
        ([b"SQLite format 3\0".as_slice(), &[7; 999]].concat(), "SQLite"),
        (many(&|_| "('surf_a',1)".into(), 9000).into(), "limit of 4096 zones"),
        (
            many(&|n| format!("(1,'{n}')"), 100_001).replace("maptiers", "mapzones").into(),
            "limit of 100000 maps",
        ),
    ] {
        assert_refused(
            &[("surf_a.map", map_text("dev/floor", &[]).as_bytes()), ("surf_a.sql", &bytes)],
            cause,
        );
    }
}

#[test]
fn a_database_in_wal_mode_is_read_whole_and_nothing_is_written_beside_it() {
    let folder = save(&[("a%20 #b/Thumbs.db", &vec![7; 17 << 20])]);
    let (path, files) = (folder.path().join("a%20 #b/shavit.sq3"), given(folder.path(), &["a%20 #b"]));
    let count = || zones(&open_as(folder.path(), "surf_a", &files).unwrap().map).len();
    let timer = rusqlite::Connection::open(&path).unwrap();
    timer.execute_batch(&format!("PRAGMA journal_mode = WAL; {BHOPTIMER}")).unwrap();
    assert_eq!(count(), 3);
    assert!(files.inputs(Path::new("surf_a.map")).iter().any(|file| file.ends_with("shavit.sq3-wal")));
    drop(timer);
    assert_eq!(count(), 3);
    assert_eq!(std::fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
}

#[test]
fn a_statement_that_is_not_followed_costs_a_warning_and_not_the_zones() {
    let rest = "
        INSERT INTO ck_maptier (mapname, added, tier) VALUES ('surf_a', DATE(NOW(), 1), 3);
        UPDATE `ck_maptier` SET tier = 4; UPDATE users SET name = 'a';
        INSERT INTO ck_maptier SELECT * FROM old;
        INSERT INTO ck_maptier VALUES ('surf_b', 2),";
    let folder = save(&[("all.sql", [ZONES, rest].concat().as_bytes())]);
    let Opened { map, rating, .. } =
        open_as(folder.path(), "surf_a", &given(folder.path(), &["all.sql"])).unwrap();
    assert_eq!((zones(&map).len(), rating.tier), (3, Some(3)));
    for warning in ["7: UPDATE is not", "8: INSERT without VALUES", "9: truncated"] {
        assert_warns(&map, &format!("all.sql, line {warning}"));
    }
}
