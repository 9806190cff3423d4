//! What each fuzz target does with its input. `fuzz/` builds this for libFuzzer, and the tests run it on the
//! seeds. A find is a panic, or an input that takes too much time or memory.

mod course;
mod host;
mod looks;
mod maps;
mod packets;
mod replays;
mod requests;
mod settings;
mod spool;
mod timer_files;
mod timers;

use std::fs;
use std::path::{Path, PathBuf};

pub use self::looks::*;
pub use self::maps::*;
pub use self::packets::*;
pub use self::replays::*;
pub use self::requests::*;
pub use self::settings::*;
pub use self::spool::*;
pub use self::timers::*;

/// Parts an input that stands for several files or packets. Unlike a length, it survives an insertion.
const SEPARATOR: &[u8] = b"\xf7\xf7|";

pub struct Target {
    name: &'static str,
    /// Gives whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Seeds that depend on the physics, and so are not among the files of `tests/fuzz/seeds`.
    made_seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    const fn new(name: &'static str, run: fn(&[u8]) -> bool) -> Self {
        Self { name, run, made_seeds: Vec::new }
    }

    fn seeds(&self) -> Vec<Vec<u8>> {
        [self.files("seeds"), (self.made_seeds)()].concat()
    }

    fn files(&self, kind: &str) -> Vec<Vec<u8>> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let entries = root.join("tests/fuzz").join(kind).join(self.name).read_dir().into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| fs::read(path).unwrap()).collect()
    }
}

/// Puts the seeds into the folder that `fuzz/run` names, before libFuzzer reads it.
#[cfg(fuzzing)]
pub fn plant_seeds(target: &Target) {
    let Some(corpus) = std::env::var_os("FUZZ_CORPUS") else { return };
    for (number, seed) in target.seeds().iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).unwrap();
    }
}

fn parts(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(at) = bytes.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        parts.push(&bytes[..at]);
        bytes = &bytes[at + SEPARATOR.len()..];
    }
    parts.push(bytes);
    parts
}

/// Writes a file, for a parser that takes a path. It is overwritten by the next of that name.
fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap());
    let path = FOLDER.with(|folder| folder.path().join(name));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rustfmt::skip]
    const TARGETS: &[Target] = &[
        TO_SERVER, TO_CLIENT, BAKED_MAP, SOURCE_BSP, GOLDSRC_BSP, QUAKE3_BSP, MAP_TEXT, VMF, GLTF, OBJ, ARCHIVE,
        ZONES, CONFIG, REPLAY, SCENARIO, ADMIN, HTTP, SPOOL, WEBTRANSPORT, BHOPTIMER, CKSURF, SURFTIMER, GOKZ,
        MOMENTUM, STRIPPER, DATABASE, VPK, HISTORY, GOLDSRC_LOOK, SOURCE_LOOK, QUAKE3_LOOK, GLTF_LOOK,
    ];

    /// From seeds that are refused, a fuzzer would seldom get past the first check.
    #[test]
    fn every_target_accepts_its_seeds() {
        for target in TARGETS {
            let refused = target.seeds().iter().position(|seed| !(target.run)(seed));
            assert!(!target.seeds().is_empty() && refused.is_none(), "{}: seed {refused:?}", target.name);
        }
    }

    /// Each seed cut short, and with one byte changed, at a few places. Finds are often of these kinds.
    #[test]
    fn no_damaged_seed_or_earlier_find_causes_a_panic() {
        for target in TARGETS {
            let mut inputs = target.files("finds");
            for seed in target.seeds() {
                for at in [1, 3, 5, 7].map(|eighths| seed.len() * eighths / 8) {
                    let mut changed = seed.clone();
                    changed[at] ^= 0xff;
                    inputs.extend([changed, seed[..at].to_vec()]);
                }
            }
            let refused = inputs.iter().filter(|input| !(target.run)(input)).count();
            assert!(refused > 0, "{} accepts whatever it is given", target.name);
        }
    }
}
