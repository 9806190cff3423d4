//! Mistakes in a host's files, as `surfd serve --check` and a starting server tell of them.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::process::{Served, assert_fails, surfd};

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// What it prints and what it logs.
fn check(folder: &TempDir, flags: &str) -> [String; 2] {
    let output = surfd(folder.path(), &format!("serve --check {flags}")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
}

fn baked() -> Vec<u8> {
    surfd_maps::built_in("kz_intro").unwrap().to_bytes()
}

#[test]
fn the_check_shows_what_each_of_the_staff_gets_and_warns_of_a_line_that_gives_nothing() {
    let folder = folder_with(&[
        ("surfd.toml", b"admins_file = 'a.ini'\n[styles.moon]\n[commands]\nrules = 'Be kind.'"),
        ("a.ini", b"\"STEAM_0:1:16\" \"40:bco\"\n\"STEAM_0:1:17\" \"fo\""),
    ]);
    let [printed, logged] = check(&folder, "");
    for part in ["76561197960265761, immunity 40: status kick", "scroll moon", "rules"] {
        assert!(printed.contains(part), "{printed}");
    }
    assert!(logged.contains("a.ini, line 2: none of its flags") && !logged.contains("line 1"), "{logged}");
}

#[test]
fn a_missing_certificate_and_any_broken_map_fail_the_check() {
    let folder = folder_with(&[
        ("maps/sound.bsp", &baked()),
        ("maps/broken.bsp", b"VBSP"),
        ("typo.toml", b"[maps.kz_intor]\ntier = 2"),
        ("zoned.toml", b"[maps.sound]\nzones = 'gone.json'"),
    ]);
    for (flags, cause) in [
        ("--tls-cert gone.pem --tls-key gone.key", "gone.pem"),
        ("--tls-cert gone.pem", "--tls-key"),
        ("--map-folder maps --cycle sound,broken", "broken.bsp"),
        ("--map-folder maps --config zoned.toml", "gone.json"),
        ("--config typo.toml", "did you mean kz_intro?"),
    ] {
        assert_fails(folder.path(), &format!("serve --check {flags}"), 1, &[cause]);
    }
    assert_eq!(
        Served::start(folder.path(), "--map-folder maps --cycle sound,broken --config typo.toml")
            .get_json("/status")["map"],
        "sound"
    );
}

#[test]
fn a_setting_that_may_not_do_what_was_meant_is_warned_of() {
    let cfg = b"sv_maxvelocity 10 000\nsv_gravity 700 was too low\nsv_password none\nmp_timelimit 1 30";
    let folder =
        folder_with(&[("surfd.toml", b"[maps.absent]\ntier = 2\n[maps.kz-intro]\ntier = 1"), ("s.cfg", cfg)]);
    let [said, log] = check(&folder, "--server-cfg s.cfg");
    assert!(
        said.contains("See the warnings") && said.contains("sv_gravity=700") && said.contains("30m"),
        "{said}"
    );
    assert!(!said.contains("sv_maxvelocity") && !log.contains("kz-intro"), "{said}{log}");
    for warning in [
        "line 1: sv_maxvelocity",
        "line 2: sv_gravity",
        "line 3: sv_password",
        "line 4: mp_timelimit",
        "[maps.absent]",
    ] {
        assert!(log.contains(warning), "{log}");
    }
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let folder = folder_with(&[
        ("space.toml", "name =\u{a0}'a'".as_bytes()),
        ("quote.toml", "password = \u{201c}a\u{201d}".as_bytes()),
        ("plan", "bots\u{200b} = 2".as_bytes()),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2"),
        ("a.toml", "scale =\u{a0}2".as_bytes()),
        ("s.json", "{\"mode\":\u{a0}\"kz\"}".as_bytes()),
    ]);
    for (line, status, character) in [
        ("serve --check --config space.toml", 1, "column 7 holds U+00A0"),
        ("serve --check --config quote.toml", 1, "U+201C, a curly quote"),
        ("load 127.0.0.1:1 --plan plan", 2, "U+200B"),
        ("map info a.obj", 1, "U+00A0"),
        ("simulate s.json", 1, "U+00A0"),
    ] {
        assert_fails(folder.path(), line, status, &[character]);
    }
}

#[test]
fn a_workshop_map_is_in_the_cycle_and_hides_none_above_it() {
    let folder = folder_with(&[
        ("maps/workshop/1234567/bhop_Deep.bsp", &baked()),
        ("maps/workshop/1234567/top.bsp", b"VBSP"),
        ("maps/top.map", &baked()),
        ("cycle.txt", b"workshop/1234567/bhop_deep\ntop"),
    ]);
    let [said, log] = check(&folder, "--map-folder maps --mapcycle cycle.txt");
    assert!(said.contains("are valid") && said.contains("bhop_deep top"), "{said}{log}");
}
