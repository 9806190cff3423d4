use std::path::Path;

use crate::map_text::{course, movers};
use crate::process::{assert_fails, json, surfd};

#[test]
fn a_shared_fix_gives_no_error_at_any_ping_and_a_server_only_one_does() {
    let options = "--ping 0,100,400 --loss 5 --jitter 10 --fix on,classic,server-only,classic-server-only";
    let report = json(Path::new("."), &format!("lag surf_seams {options} --bots 4 --duration 20s"));
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let count = |key: &str| row[key].as_u64().unwrap();
        let worst = row["error"]["max"].as_f64().unwrap();
        // Four bots, 32 a second, less the 5% lost.
        assert!(count("snapshots_compared") > 2300 && count("nudges") > 0 && count("fills") == 0, "{row}");
        if row["fix"].as_str().unwrap().ends_with("server-only") {
            assert!(worst > 1.0 && count("desyncs") > 0, "{row}");
        } else {
            assert_eq!((worst, count("corrections")), (0.0, 0), "{row}");
        }
    }
}

#[test]
fn ladders_water_and_ledge_ups_give_no_error_at_300_ms_in_any_mode() {
    for mode in surfd_movement::Rules::MODES {
        let report =
            json(Path::new("."), &format!("lag kz_intro --mode {mode} --ping 300 --bots 2 --duration 40s"));
        let row = &report["rows"][0];
        let count = |key: &str| row[key].as_u64().unwrap();
        assert_eq!((row["error"]["max"].as_f64(), count("corrections")), (Some(0.0), 0), "{mode}: {row}");
        assert!(
            count("ladder_ticks") > 0 && count("swim_ticks") > 0 && count("finishes") > 0,
            "{mode}: {row}"
        );
        assert_eq!(count("ledge_ups") > 0, *mode == "parkour", "{mode}: {row}");
    }
}

#[test]
fn every_kind_of_moving_brush_gives_no_error_at_300_ms() {
    let folder = tempfile::tempdir().unwrap();
    for (name, entities) in movers() {
        std::fs::write(folder.path().join("moving.map"), course(&entities)).unwrap();
        let report = json(folder.path(), "lag moving.map --ping 300 --loss 2 --bots 4 --duration 10s");
        let row = &report["rows"][0];
        let count = |key: &str| row[key].as_u64().unwrap();
        assert_eq!((row["error"]["max"].as_f64(), count("corrections")), (Some(0.0), 0), "{name}: {row}");
        assert!(count("ride_ticks") > 0 && count("snapshots_compared") > 1000, "{name}: {row}");
    }
}

#[test]
fn a_seed_repeats_its_result_and_another_does_not() {
    let run = |seed: u32| {
        let options =
            format!("--ping 150 --loss 10 --jitter 20 --fix server-only --duration 8s --seed {seed}");
        json(Path::new("."), &format!("lag surf_seams {options}"))["rows"].clone()
    };
    let first = run(5);
    assert_eq!(run(5), first);
    assert_ne!(run(6), first);
}

#[test]
fn a_crowd_all_gets_in_over_a_slow_and_lossy_link() {
    let report = json(Path::new("."), "lag --ping 400 --loss 5 --jitter 10 --bots 100 --duration 100ms");
    assert_eq!(report["rows"][0]["bots_connected"], 100);
}

#[test]
fn the_table_has_a_row_for_each_ping() {
    let output = surfd(Path::new("."), "lag --ping 0,250 --bots 1 --duration 1s").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let pings =
        text.lines().filter(|line| line.starts_with("on ")).map(|line| line.split_whitespace().nth(1));
    assert_eq!(pings.flatten().collect::<Vec<_>>(), ["0", "250"], "{text}");
}

#[test]
fn a_dead_link_is_a_failure_rather_than_an_error_of_zero() {
    assert_fails(Path::new("."), "lag --loss 100", 1, &["nothing was measured"]);
}

#[test]
fn a_link_that_keeps_some_bots_out_is_a_failure_too() {
    let output = surfd(Path::new("."), "lag --ping 800 --loss 60 --bots 16 --duration 5s").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("bots could not join"), "{message}");
}

#[test]
#[ignore = "reads ../shared"]
fn every_shared_map_has_no_error_at_300_ms() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/maps");
    for folder in ["source-bsp", "goldsrc-bsp", "q3-bsp", "vmf", "map", "mesh"].map(|name| maps.join(name)) {
        for file in folder.read_dir().unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let row =
                &json(&folder, &format!("lag {name} --ping 300 --fix on --bots 3 --duration 20s"))["rows"][0];
            assert!(row["snapshots_compared"].as_u64().unwrap() > 1500, "{name}: {row}");
            assert!(row["error"]["max"] == 0.0 && row["corrections"] == 0, "{name}: {row}");
        }
    }
}

#[test]
fn no_style_gives_any_error() {
    let mut nudges = std::collections::BTreeSet::new();
    for style in surfd_movement::Style::BUILT_IN {
        for map in ["kz_intro", "surf_seams"] {
            let options = "--ping 300 --loss 5 --jitter 10 --bots 2 --duration 20s";
            let report = json(Path::new("."), &format!("lag {map} --style {style} {options}"));
            let row = &report["rows"][0];
            let count = |key: &str| row[key].as_u64().unwrap();
            assert_eq!(
                (row["error"]["max"].as_f64(), count("corrections")),
                (Some(0.0), 0),
                "{style}: {row}"
            );
            assert!(count("snapshots_compared") > 1000 && report["style"] == *style, "{style}: {row}");
            nudges.insert(count("nudges"));
        }
    }
    assert!(nudges.len() > 2, "the styles made no difference to the play");
}

#[test]
fn poses_sent_as_changes_take_half_the_bytes_and_are_drawn_no_worse() {
    let [whole, changes] = ["--whole-poses", ""].map(|flag| {
        json(Path::new("."), &format!("lag --bots 64 --ping 50 --loss 0,5 --duration 12s {flag}"))
    });
    for at in 0..2 {
        let figure =
            |report: &serde_json::Value, path| report["rows"][at].pointer(path).unwrap().as_f64().unwrap();
        let [bytes, error] = ["/bytes_down_per_s", "/others_error/p99"]
            .map(|path| [&whole, &changes].map(|it| figure(it, path)));
        assert!(bytes[0] > 30_000.0 && bytes[1] < bytes[0] / 2.0, "{bytes:?}");
        // The two runs lose other packets.
        assert!(error[0] > 0.1 && error[1] <= error[0] * [1.02, 1.2][at], "{error:?}");
    }
}
