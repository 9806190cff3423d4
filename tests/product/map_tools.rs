//! `surfd map`, as scripts call it.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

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
