//! Files that are refused, and what is said of them.

use std::fs;

use tempfile::tempdir;

use super::piloted;
use crate::process::assert_fails;

fn assert_refused(name: &str, bytes: &[u8], expected: &[&str]) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    for line in [format!("replay compare {name} --map surf_intro"), "lag --routes .".into()] {
        assert_fails(folder.path(), &line, 1, &[&[name], expected].concat());
    }
}

fn changed(mut bytes: Vec<u8>, at: usize, new: &[u8]) -> Vec<u8> {
    bytes[at..at + new.len()].copy_from_slice(new);
    bytes
}

#[test]
fn a_file_that_is_cut_short_names_the_frame() {
    let run = piloted("surf_intro", "surf", 50);
    for bytes in
        [run.bhoptimer(9), run.rec(101, 1), run.gokz_first(true), run.gokz_second(false), run.momentum(0)]
    {
        let cut = bytes.len() - 3;
        assert_refused("a.replay", &bytes[..cut], &["frame 4", &format!("the file ends at byte {cut}")]);
        assert_refused("a.rec", &bytes[..35], &["the file ends at byte 35"]);
    }
    assert_refused("a.rec", &run.surftimer()[..1000], &["frame 29", "the file ends at byte 1000"]);
}

#[test]
fn a_gokz_file_whose_count_lacks_its_lead_in_is_still_known_to_be_cut() {
    let mut run = piloted("kz_intro", "kz", 600);
    let whole = run.gokz_second(true);
    run.ticks.truncate(500);
    assert_refused("a.replay", &whole[..run.gokz_second(true).len()], &["ends after 500 of its 600 frames"]);
}

#[test]
fn a_wrong_value_names_its_place_and_the_limit() {
    let run = piloted("surf_intro", "surf", 50);
    let (bhoptimer, nan) = (|| run.bhoptimer(9), f32::NAN.to_le_bytes());
    let (frames, tenth) = (bhoptimer().len() - 50 * 40, bhoptimer().len() - 40 * 40);
    let place = format!("frame 10, at byte {tenth}");
    for (bytes, expected) in [
        (changed(bhoptimer(), tenth, &nan), [place.as_str(), "not within ±65536"]),
        (changed(bhoptimer(), tenth + 16, &nan), [&place, "view angles"]),
        (changed(bhoptimer(), frames - 12, &[0; 4]), ["the tick rate is 0", "1 to 50 ms"]),
        (
            changed(bhoptimer(), frames - 28, &1_000_001_u32.to_le_bytes()),
            ["byte 47", "limit is 1000000 frames"],
        ),
        ([bhoptimer(), vec![0; 7]].concat(), ["7 bytes follow", "last frame"]),
        (run.bhoptimer(13), ["version 13", "1 to 12"]),
        ([&bhoptimer()[..30], &[b'a'; 300]].concat(), ["the map's name", "limit of 256 bytes"]),
        ([run.bhoptimer_text(), b"1|2|x".into()].concat(), ["line 51", "expected x|y|z"]),
        (changed(run.rec(101, 1), 4, &[3]), ["byte 4", "version 3"]),
        (changed(run.gokz_second(false), 4, &[3]), ["byte 4", "version 3"]),
        ([run.gokz_second(false), vec![0xff; 4]].concat(), ["frame 50", "not a mask"]),
        ([run.gokz_second(false), vec![0; 4_000_000]].concat(), ["byte", "limit of 1000000 frames"]),
        (changed(run.momentum(0), 4, &[2]), ["byte 4", "version 2"]),
        (piloted("surf_intro", "surf", 2).momentum(0), ["2 frames", "at least 3"]),
    ] {
        assert_refused("a.replay", &bytes, &expected);
    }
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    assert_refused("a.mtv", b"anything", &[".mtv replays cannot be read"]);
    assert_refused("a.replay", b"MMTV\x01\0\0\0", &[".mtv replays cannot be read"]);
    assert_refused("a.rec", b"HL2DEMO\0", &["a game's demo"]);
    let root = env!("CARGO_MANIFEST_DIR").as_ref();
    let own = "replay compare tests/formats/1/kz_sample.replay --map surf_intro";
    assert_fails(root, own, 1, &["surfd records verify"]);
    assert_fails(root, "replay compare Cargo.toml --map surf_intro", 1, &["Cargo.toml", "bhoptimer, ckSurf"]);
}
