//! `surfd map`, as scripts call it.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::map_text::{entity, slab, wedge};

fn surfd_map(folder: &Path, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_surfd"))
        .arg("map")
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
}

fn info(folder: &Path, line: &str) -> Value {
    serde_json::from_slice(&surfd_map(folder, &format!("info --json {line}")).stdout).unwrap()
}

fn zone_kinds(info: &Value) -> Vec<&str> {
    info["zones"].as_array().unwrap().iter().map(|zone| zone["kind"].as_str().unwrap()).collect()
}

#[test]
fn info_describes_a_file_with_the_zones_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("pad.obj", "v 0 0 8\nv 256 0 8\nv 256 128 8\nv 0 128 8\nf 1 2 3 4\n");
    write("pad.toml", "scale = 1\nup = 'z'\n[[spawn]]\nposition = [32, 64, 9]\n");
    write(
        "timer.json",
        r#"[{"type": "end", "point_a": [0, 0, 0], "point_b": [9, 9, 9]}, {"type": "slide"}]"#,
    );
    let info = info(folder.path(), "pad.obj --zones timer.json");
    assert_eq!((&info["format"], &info["triangles"]), (&json!("OBJ"), &json!(2)));
    assert_eq!(info["bounds"], json!([[0.0, 0.0, 8.0], [256.0, 128.0, 8.0]]));
    assert_eq!(info["spawns"], json!([[32.0, 64.0, 9.0]]));
    assert_eq!(zone_kinds(&info), ["end"]);
    assert_eq!(info["warnings"], json!(["slide zone (1): not supported"]));
}

#[test]
fn the_default_map_is_a_staged_course_with_nothing_missing() {
    let info = info(Path::new("."), "surf_intro");
    assert_eq!(zone_kinds(&info), ["start", "stage", "stage", "end"]);
    assert_eq!(info["warnings"], json!([]));
    let text = String::from_utf8(surfd_map(Path::new("."), "info").stdout).unwrap();
    assert!(text.contains("surf_intro") && text.contains("stage 3"), "{text}");
}

#[test]
fn a_missing_or_damaged_map_fails_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.bsp"), b"VBSP\x14\0\0\0").unwrap();
    for (name, cause) in [
        ("cut.bsp", "truncated"),
        ("surf_intr", "surf_intro, surf_seams, kz_intro"),
        ("gone.bsp", "os error 2"),
    ] {
        let output = surfd_map(folder.path(), &format!("info --json {name}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn export_writes_every_triangle_and_replaces_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let succeeds = |line| surfd_map(folder.path(), line).status.success();
    assert_eq!(["export", "export", "export --force"].map(succeeds), [true, false, true]);
    let [original, exported] = ["surf_intro", "surf_intro_collision.glb"].map(|map| info(folder.path(), map));
    assert_eq!(exported["triangles"], original["triangles"]);
}

#[test]
fn check_finds_planted_faults_where_they_are() {
    // A ramp that rises 4 in 3, so a top that is 1 higher is a lip of 0.6. The seams are at multiples of 512.
    let mut lift = 0.0;
    let ramp = [0.0, 0.0, 0.25, 1.0, -3.0, 10.0].into_iter().zip(0..).map(|(step, piece)| {
        lift += step;
        wedge([piece * 512, piece * 512 + 512], [1000, 1300], -64, [lift + 10.0, lift + 410.0])
    });
    let text = [
        entity("worldspawn", &(slab([-512, 512], [-64, 0]) + &ramp.collect::<String>())),
        entity("info_player_start|origin=0 0 0", ""),
        entity("info_player_start|origin=100 0 -8", ""),
        entity("trigger_teleport|target=gone", &slab([200, 220], [0, 64])),
        entity("trigger_multiple|targetname=map_start", &slab([-64, 64], [0, 64])),
        entity("trigger_multiple|targetname=s3_start", &slab([300, 320], [0, 64])),
        entity("logic_script|origin=1 2 3", ""),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("faulty.map"), text.concat()).unwrap();
    let check: Value =
        serde_json::from_slice(&surfd_map(folder.path(), "check faulty.map --json").stdout).unwrap();
    let line = |finding: &Value| {
        let [x, y, z] = [0, 1, 2].map(|axis| finding["position"][axis].as_f64().unwrap().round());
        let [severity, kind, detail] =
            ["severity", "kind", "detail"].map(|key| finding[key].as_str().unwrap());
        format!("{severity} {kind} {x} {y} {z} {detail}")
    };
    assert_eq!(
        check["findings"].as_array().unwrap().iter().map(line).collect::<Vec<_>>(),
        [
            "error missing_zone 0 0 32 the main course has no end",
            "warning missing_zone 0 0 32 the main course has no stage 2",
            "warning lip 2048 1150 211 1.80 units high",
            "warning lip 1536 1150 211 0.60 units high",
            "warning unsupported 1 2 3 logic_script: not supported",
            "note spawn_in_solid 100 0 -8 a standing player does not fit",
            "note teleport_without_target 210 0 32 trigger_teleport: its target does not exist, so it does nothing",
        ]
    );
    let table = String::from_utf8(surfd_map(folder.path(), "check faulty.map").stdout).unwrap();
    assert!(table.lines().any(|line| line.starts_with("lip") && line.contains("1536 1150 211")), "{table}");
}

#[test]
fn check_has_nothing_to_say_of_the_built_in_maps() {
    for name in surfd_maps::BUILT_IN {
        let text = String::from_utf8(surfd_map(Path::new("."), &format!("check {name}")).stdout).unwrap();
        assert_eq!(text, format!("Nothing to report on {name}.\n"));
    }
}
