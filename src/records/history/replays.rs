//! Gives imported times the paths of their timers' replays.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use surfd_lab::recording::{EXTENSIONS, Recording};
use surfd_lab::replay_files::read_bytes;
use surfd_records::{HistoryBoard, HistoryTime, SteamId};

use super::Importer;
use super::rows::{Flaw, Source, map_name};

const MAX_FILES: usize = 1_000_000;
/// Of folders inside folders, which also ends a circle of links.
const MAX_DEPTH: usize = 8;
/// SurfTimer's replays state hundredths.
const LEAST_TOLERANCE: f64 = 0.011;

/// Those that may be replays, by path. SharpTimer's are among them so that they are reported.
pub fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (mut folders, mut files, mut seen) = (vec![(folder.to_owned(), 0)], Vec::new(), 0);
    while let Some((folder, depth)) = folders.pop() {
        for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
            let path = entry?.path();
            seen += 1;
            ensure!(seen <= MAX_FILES, "it holds more than the limit of {MAX_FILES} files");
            let is =
                |extension: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
            if path.is_dir() {
                ensure!(
                    depth < MAX_DEPTH,
                    "{} is more than the limit of {MAX_DEPTH} folders deep",
                    path.display()
                );
                folders.push((path, depth + 1));
            } else if EXTENSIONS.iter().chain(&["json", "dat"]).any(is) && path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

impl Importer<'_> {
    pub async fn add_replays(&mut self, folder: &Path) -> anyhow::Result<()> {
        for file in files_in(folder)? {
            if let Err((flaw, detail)) = self.add_replay(&file).await? {
                let name = file.strip_prefix(folder).unwrap_or(&file).display();
                self.report.left_out.add(flaw, 1, || format!("{name}{detail}"));
            }
        }
        Ok(())
    }

    /// The inner error is why it is left out, and what to add to its name.
    async fn add_replay(&mut self, file: &Path) -> anyhow::Result<Result<(), (Flaw, String)>> {
        let flaw = |reason: &'static str| Ok(Err((reason.into(), String::new())));
        let damaged =
            |error: anyhow::Error| Ok(Err(("the replay cannot be read".into(), format!(" ({error:#})"))));
        let recording = match read_bytes(file).and_then(|bytes| Recording::read(file, &bytes)) {
            Ok(recording) => recording,
            Err(error) => return damaged(error),
        };
        let Some((source, recording)) = recording.and_then(|it| Some((Source::of_replay(it.timer)?, it)))
        else {
            return flaw("it is not a replay of bhoptimer, SurfTimer or gokz");
        };
        let ((map, track), claim) = (recording.course(), recording.claim);
        let Some((map, seconds)) = map_name(map).zip(claim.seconds) else {
            return flaw("the replay does not say whose run it is, or how long it took");
        };
        // On a short course, a time in some other style may well be as long.
        let style = match self.styles.name(source, claim.style) {
            Ok(style) => style,
            Err(flaw) => return Ok(Err((flaw, String::new()))),
        };
        let stored = match self.store {
            Some(store) => store.history_on(&map).await?,
            None => Vec::new(),
        };
        let planned = self.planned.iter().filter(|(on, _)| on.board.map == map);
        let planned = planned.flat_map(|(on, times)| times.iter().map(move |time| (on, time, false)));
        let player = claim.account.and_then(SteamId::of_account);
        let is_it = |(on, time, _): &(&HistoryBoard, &HistoryTime, bool)| {
            (on.timer == source.name()
                && on.board.track == track
                && on.variant.stage.unwrap_or(0) == claim.stage)
                && on.variant.style == style
                && player.is_none_or(|player| player == time.steam_id)
                && (time.seconds - seconds).abs() <= LEAST_TOLERANCE.max(seconds * 1e-5)
        };
        // A replay that names nobody is most likely its board's record.
        let candidates = stored.iter().map(|(on, time)| (on, time, true)).chain(planned).filter(is_it);
        let Some((on, time, is_stored)) = candidates.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
        else {
            return flaw("no imported time is the replay's");
        };
        let store = self.store.filter(|_| is_stored);
        if let Some(store) = store
            && !store.lacks_path(on, time).await?
        {
            self.report.skipped += 1;
            return Ok(Ok(()));
        }
        let path = match recording.into_path() {
            Ok(path) => path,
            Err(error) => return damaged(error),
        };
        if let Some(store) = store.filter(|_| !self.report.dry_run) {
            store.add_path(on, time, &path).await?;
        }
        self.report.replays += 1;
        Ok(Ok(()))
    }
}
