//! Runs that surfd made itself, written as each timer would, must compare as equal, and altered ones must not.

use std::fs;

use glam::Vec3;
use serde_json::Value;
use surfd_movement::{Buttons, Command, Rules};
use tempfile::tempdir;

use super::{CVARS, Run, piloted};
use crate::process::{assert_fails, json, surfd};

fn compare(bytes: &[u8], options: &str) -> Value {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("surf_intro.replay"), bytes).unwrap();
    json(folder.path(), &format!("replay compare surf_intro.replay --map surf_intro {options}"))
}

fn compare_in_surf(bytes: &[u8], options: &str) -> Value {
    compare(bytes, &format!("--mode surf --cvar {CVARS} {options}"))
}

fn has_note(result: &Value, words: &str) -> bool {
    result["notes"].as_array().unwrap().iter().any(|note| note.as_str().unwrap().contains(words))
}

fn windows(result: &Value, kind: &str) -> u64 {
    let row = result["rows"].as_array().unwrap().iter().find(|row| row["kind"] == kind);
    row.map_or(0, |row| row["windows"].as_u64().unwrap())
}

#[test]
fn formats_with_velocity_match_throughout() {
    let run = piloted("surf_intro", "surf", 1100);
    for (bytes, timer, untried, least) in [
        (run.rec(101, 1), "ckSurf", false, 10),
        (run.rec(501, 0), "SurfTimer", true, 2),
        (run.gokz_second(false), "gokz", false, 25),
        (run.gokz_second(true), "gokz", false, 25),
    ] {
        let result = compare_in_surf(&bytes, "");
        assert!(
            result["timer"] == timer && result["untried"] == untried && result["tick_ms"] == 15.625,
            "{result}"
        );
        assert_eq!(has_note(&result, "untried"), untried);
        assert!(windows(&result, "all") >= least && windows(&result, "ramp") > 0, "{result}");
        assert!(
            result["within_tenth"] == result["windows"] && result["first_departure_tick"].is_null(),
            "{result}"
        );
    }
}

#[test]
fn formats_with_only_positions_match_in_every_version() {
    let run = piloted("surf_intro", "surf", 700);
    let others = [run.bhoptimer_text(), run.surftimer(), run.gokz_first(true), run.gokz_first(false)];
    let files =
        (0..=12).map(|version| run.bhoptimer(version)).chain((0..3).map(|layout| run.momentum(layout)));
    for bytes in files.chain(others) {
        let result = compare_in_surf(&bytes, "");
        assert!(result["ticks"] == 700 && result["tick_ms"] == 15.625, "{result}");
        assert!(windows(&result, "all") >= 15 && windows(&result, "ramp") > 0, "{result}");
        assert_eq!(result["within_tenth"], result["windows"], "{result}");
    }
}

#[test]
fn the_bug_of_gokz_is_allowed_for_only_where_a_file_has_it() {
    let run = piloted("surf_intro", "surf", 700);
    let [sound, buggy] = [false, true].map(|has_bug| run.gokz_second(has_bug));
    assert!(
        !has_note(&compare_in_surf(&sound, ""), "3.0.1") && has_note(&compare_in_surf(&buggy, ""), "3.0.1")
    );
    assert!(compare_in_surf(&sound, "--show 0:699") == compare_in_surf(&buggy, "--show 0:699"));
}

#[test]
fn the_file_chooses_the_mode() {
    let [surf, css, bhop] = ["surf", "surf-css", "bhop"].map(|mode| piloted("surf_intro", mode, 400));
    let gokz = |name| if Rules::preset(name).is_some() { name } else { "kz" };
    for (bytes, mode, tick_ms) in [
        (surf.rec(101, 1), "surf", 15.625),
        (css.bhoptimer(9), "surf-css", 15.0),
        (css.bhoptimer(4), "surf-css", 15.0),
        (bhop.bhoptimer(9), "bhop", 10.0),
        (bhop.momentum(2), "bhop", 10.0),
        (surf.gokz_first(true), gokz("kzt"), 15.625),
        (surf.gokz_second(false), gokz("skz"), 15.625),
    ] {
        let result = compare(&bytes, "");
        assert!(result["mode"] == mode && result["tick_ms"] == tick_ms, "{mode}: {result}");
    }
}

#[test]
fn a_departure_is_found_at_its_tick_shown_and_drawn() {
    let mut run = piloted("surf_intro", "surf", 700);
    let other_gravity = compare_in_surf(&run.gokz_second(false), "--cvar sv_gravity=700");
    assert!(other_gravity["within_tenth"].as_u64() < Some(windows(&other_gravity, "all") / 2));
    assert!(other_gravity["free_run"]["over_32_tick"].is_u64());

    run.ticks[500].1.position += Vec3::Z * 5.0;
    run.map = "<b>\u{1b}";
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.replay"), run.gokz_second(false)).unwrap();
    let line = format!("replay compare a.replay --map surf_intro --mode surf --cvar {CVARS}");
    let result = json(folder.path(), &format!("{line} --svg a.svg --html a.html"));
    assert_eq!(result["first_departure_tick"], 500);
    assert!(result["within_tenth"].as_u64() < result["windows"].as_u64());
    let [drawing, page] =
        ["a.svg", "a.html"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(drawing.contains("From the side") && drawing.contains("#dc2626"));
    assert!(page.contains("free run") && page.contains("&lt;b&gt;") && !page.contains("<b>"));
    let text = String::from_utf8(surfd(folder.path(), &line).output().unwrap().stdout).unwrap();
    assert!(text.contains("over 1 unit off at tick 500") && !text.contains('\u{1b}'), "{text}");

    let shown = surfd(folder.path(), &format!("{line} --show 498:502")).output().unwrap().stdout;
    let shown = String::from_utf8(shown).unwrap();
    let off = Vec::from_iter(shown.lines().filter(|line| line.contains(" -5.000")).map(|line| &line[..3]));
    assert_eq!(off, ["500"], "{shown}");
    assert_fails(folder.path(), &format!("{line} --show 690:700"), 1, &["a.replay ends at tick 699"]);
    assert_fails(folder.path(), &format!("{line} --show 9:3"), 2, &["two ticks in order"]);
    assert_fails(folder.path(), &format!("{line} --window 700"), 1, &["nothing to compare"]);
}

/// Stamina outlasts several windows, and no format holds it.
#[test]
fn what_a_file_lacks_is_carried_into_each_window() {
    let (world, mut rules) =
        (surfd_maps::built_in("surf_intro").unwrap().to_world(), Rules::preset("surf").unwrap());
    rules.set("sv_stamina", 1.0).unwrap();
    rules.set("timer_start_speed", 0.0).unwrap();
    let run = Run::play("surf_intro", &world, &rules, |tick, _| {
        let buttons = if tick > 0 { Buttons::JUMP } else { Buttons::empty() };
        (tick < 400).then(|| Command { buttons, ..Command::default() })
    });
    let result = compare(&run.gokz_second(false), "--mode surf --cvar sv_stamina=1");
    assert!(windows(&result, "jump") >= 5 && result["within_tenth"] == result["windows"], "{result}");
    let without = compare(&run.gokz_second(false), "--mode surf");
    assert!(without["within_tenth"].as_u64() < without["windows"].as_u64());
}
