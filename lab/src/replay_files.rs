//! Reading replays from files, and the flag that gives them to bots.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use surfd_client_sim::bots::Replays;
use surfd_protocol::replay::Replay;

use crate::recording::{self, Recording};

/// Bots simulate each up to three times on entering its map, and keep its commands.
const MAX_FILES: usize = 1000;
const MAX_TOTAL_BYTES: usize = 256 << 20;
/// Of other timers' replays, whose frames can be ten times as large in memory as in the file.
const MAX_TOTAL_FRAMES: usize = 4_000_000;

#[derive(Default, clap::Args)]
pub struct RouteArgs {
    /// Replays for the bots to play, from `surfd route`, `surfd records export` or another timer, or folders of them
    #[arg(long, value_name = "PATH,..", value_delimiter = ',')]
    routes: Vec<PathBuf>,
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    surfd_maps::read_file(path, Replay::MAX_BYTES as u64).with_context(|| path.display().to_string())
}

impl RouteArgs {
    pub fn read(&self) -> anyhow::Result<Arc<Replays>> {
        let (mut replays, mut total_files, mut total_bytes, mut total_frames) = (Replays::default(), 0, 0, 0);
        for path in &self.routes {
            let files = files_at(path).with_context(|| path.display().to_string())?;
            ensure!(!files.is_empty(), "{} has no .route, .replay, .rec or .momrec file", path.display());
            for file in files {
                let bytes = read_bytes(&file)?;
                (total_files, total_bytes) = (total_files + 1, total_bytes + bytes.len());
                ensure!(
                    total_files <= MAX_FILES && total_bytes <= MAX_TOTAL_BYTES,
                    "bots take at most {MAX_FILES} replays, of {} MB in all",
                    MAX_TOTAL_BYTES >> 20
                );
                let name = || file.display().to_string();
                let Some(recording) = Recording::read(&file, &bytes).with_context(name)? else {
                    ensure!(
                        bytes.starts_with(b"SURFD"),
                        "{}: it is not a surfd replay, and does not begin as one of bhoptimer, ckSurf, SurfTimer, gokz or Momentum does",
                        name()
                    );
                    replays.own.push(Replay::from_bytes(&bytes).with_context(name)?);
                    continue;
                };
                total_frames += recording.frames.len();
                ensure!(
                    total_frames <= MAX_TOTAL_FRAMES,
                    "bots take at most {MAX_TOTAL_FRAMES} frames of other timers' replays"
                );
                if recording.untried {
                    tracing::warn!(
                        file = name(),
                        "the reader is untried: it has met no real file of {recording}"
                    );
                }
                replays.human.push(recording.into_human_run(name()).with_context(name)?.into());
            }
        }
        Ok(replays.into())
    }
}

/// In order of name, so that a seed repeats.
fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files: Vec<PathBuf> =
        path.read_dir()?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    files.sort();
    files.retain(|file| {
        let is = |extension: &&str| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        if is(&"mtv") {
            tracing::warn!(file = %file.display(), "left out, since Momentum's .mtv replays cannot be read");
        }
        recording::EXTENSIONS.iter().chain(&["route"]).any(is)
    });
    Ok(files)
}
