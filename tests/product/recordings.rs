//! The step against recordings that other code made.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use surfd_movement::{Buttons, Command, Mover, Rules, State, World, WorldData};

use crate::process::surfd;

fn folder(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Checks every recording in a folder with the fix on, and returns how many there were.
fn check_all(folder: &Path) -> usize {
    let names =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let check = |name: &String| {
        let output = surfd(folder, &format!("simulate --check --fix on {name}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    names.filter(|name| name.ends_with(".json")).inspect(check).count()
}

#[test]
fn goldsrc_rules_match_every_cs16_recording() {
    assert_eq!(check_all(&folder("tests/traces")), 63);
}

#[test]
#[ignore = "reads ../shared"]
fn source_rules_match_every_shared_source_recording() {
    assert_eq!(check_all(&folder("../shared/traces-source")), 28);
}

/// One tick of a bhoptimer replay. Its input led to its position.
struct Frame {
    position: Vec3,
    command: Command,
    is_airborne: bool,
}

/// The tick rate and the frames.
fn read_replay(path: &Path) -> (f32, Vec<Frame>) {
    let bytes = std::fs::read(path).unwrap();
    let header = &bytes[bytes.iter().position(|&byte| byte == 0).unwrap() + 3..];
    let word = |bytes: &[u8], index: usize| <[u8; 4]>::try_from(&bytes[4 * index..][..4]).unwrap();
    let frame = |bytes: &[u8]| {
        let [x, y, z, pitch, yaw] = [0, 1, 2, 3, 4].map(|index| f32::from_le_bytes(word(bytes, index)));
        let [buttons, flags, move_type] = [5, 6, 7].map(|index| u32::from_le_bytes(word(bytes, index)));
        let [forward, side] = [36, 38].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let buttons = if buttons & 4 == 0 { Buttons::empty() } else { Buttons::DUCK };
        let command =
            Command { buttons, forward, side, ..Command::default() }.looking(pitch.into(), yaw.into());
        Frame { position: Vec3::new(x, y, z), command, is_airborne: flags & 1 == 0 && move_type == 2 }
    };
    (f32::from_le_bytes(word(header, 5)), header[32..].chunks_exact(40).map(frame).collect())
}

#[test]
#[ignore = "reads ../shared"]
fn air_strafing_matches_the_shared_replays_of_real_players() {
    let (void, mut mover, mut errors) = (World::new(&WorldData::default()), Mover::new(), Vec::new());
    for name in ["bhop_ambience", "bhop_fnap"] {
        let (rate, frames) = read_replay(&folder(&format!("../shared/maps/replays/{name}.replay")));
        let mut rules = Rules::preset("bhop").unwrap();
        rules.set("tick_ms", 1000.0 / f64::from(rate)).unwrap();
        for [first, second, third] in frames.array_windows() {
            let is_strafing = third.command.forward != 0 || third.command.side != 0;
            if is_strafing && [first, second, third].iter().all(|frame| frame.is_airborne) {
                let velocity =
                    |from: &Frame, to: &Frame| -> Vec2 { (to.position - from.position).truncate() * rate };
                let mut state = State::new(Vec3::ZERO, velocity(first, second).extend(-100.0), false);
                mover.step(&void, &rules, &mut state, &third.command);
                errors.push(state.velocity.truncate().distance(velocity(second, third)));
            }
        }
    }
    let worst = errors.iter().copied().fold(0.0, f32::max);
    println!("{} strafing ticks, the worst {worst} u/s out", errors.len());
    assert!(
        errors.len() >= 3670 && worst <= 0.5,
        "{:?}",
        errors.iter().filter(|&&error| error > 0.5).collect::<Vec<_>>()
    );
}
