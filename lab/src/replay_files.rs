//! Reading replays from files, and the flag that gives them to bots.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use surfd_protocol::replay::Replay;

/// Bots simulate each up to three times on entering its map, and keep its commands.
const MAX_FILES: usize = 1000;
const MAX_TOTAL_BYTES: usize = 256 << 20;

#[derive(Default, clap::Args)]
pub struct RouteArgs {
    /// Replays for the bots to play, from `surfd route` or `surfd records export`, or folders of them
    #[arg(long, value_name = "PATH,..", value_delimiter = ',')]
    routes: Vec<PathBuf>,
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    surfd_maps::read_file(path, Replay::MAX_BYTES as u64).with_context(|| path.display().to_string())
}

impl RouteArgs {
    pub fn read(&self) -> anyhow::Result<Arc<[Replay]>> {
        let (mut replays, mut total_bytes) = (Vec::new(), 0);
        for path in &self.routes {
            let (files, before) =
                (files_at(path).with_context(|| path.display().to_string())?, replays.len());
            for file in files {
                let bytes = read_bytes(&file)?;
                total_bytes += bytes.len();
                ensure!(
                    replays.len() < MAX_FILES && total_bytes <= MAX_TOTAL_BYTES,
                    "bots take at most {MAX_FILES} replays, of {} MB in all",
                    MAX_TOTAL_BYTES >> 20
                );
                replays.push(Replay::from_bytes(&bytes).with_context(|| file.display().to_string())?);
            }
            ensure!(replays.len() > before, "{} has no .route or .replay file", path.display());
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
    files.retain(|file| {
        file.extension()
            .is_some_and(|own| ["route", "replay"].iter().any(|known| own.eq_ignore_ascii_case(known)))
    });
    files.sort();
    Ok(files)
}
