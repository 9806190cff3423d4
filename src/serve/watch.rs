//! `surfd serve --watch`: loads the present map again when one of its files is saved.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use surfd_maps::HostFiles;
use surfd_server::services::RoomServices;

use super::file_config::FileConfig;

/// Files are polled, since editors replace them in many ways, and mounted folders report nothing. A change is
/// taken once it has stood for this long, so that most writes have ended.
const INTERVAL: Duration = Duration::from_millis(300);

/// Each file with its length and time, if it exists.
type Stamps = Vec<(PathBuf, Option<(u64, Option<SystemTime>)>)>;

/// The files of a map, as they were just before the last try at opening it.
#[derive(Clone)]
pub struct Inputs {
    map: PathBuf,
    files: HostFiles,
    stamps: Stamps,
}

impl Inputs {
    pub fn new(map: PathBuf, files: HostFiles) -> Self {
        let mut inputs = Self { map, files, stamps: Stamps::new() };
        inputs.stamps = inputs.present_stamps();
        inputs
    }

    /// The files are looked for afresh, since a mapper may add one.
    fn present_stamps(&self) -> Stamps {
        let stamp = |path: PathBuf| {
            let stamp = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            (path, stamp)
        };
        self.files.inputs(&self.map).into_iter().map(stamp).collect()
    }

    fn change(&self) -> Option<Stamps> {
        Some(self.present_stamps()).filter(|stamps| *stamps != self.stamps)
    }
}

pub async fn run(room: Arc<RoomServices>, files: Arc<FileConfig>) {
    let (mut last_change, mut last_tried) = (None, None);
    loop {
        tokio::time::sleep(INTERVAL).await;
        let Ok(map) = room.map_name().await else { continue };
        let Some(inputs) = files.resolved().inputs(&map) else { continue };
        let change = tokio::task::spawn_blocking(move || inputs.change()).await.ok().flatten();
        // A map whose file has gone is not even opened, and so would be tried for ever.
        if change.is_some() && change == last_change && change != last_tried {
            last_tried.clone_from(&change);
            match room.reload_map_in_place().await {
                Ok(outcome) => tracing::info!(map, "a file was saved. {outcome}"),
                Err(error) => tracing::warn!(map, error, "the saved map does not load, so the old one stays"),
            }
        }
        last_change = change;
    }
}
