//! Notices a data folder or a database file that is lost or damaged, without waiting for a finish to.

use std::sync::Arc;
use std::time::Duration;

use super::RoomServices;

const INTERVAL: Duration = Duration::from_secs(1);

impl RoomServices {
    pub(super) async fn watch_files(self: Arc<Self>) {
        loop {
            self.check_files().await;
            // A checkpoint costs several syncs, so a busy queue gets only one in each interval.
            let _ = tokio::time::timeout(INTERVAL, self.shared.has_caught_up.notified()).await;
        }
    }

    pub(crate) async fn check_files(&self) {
        let before = self.monitor.read().storage;
        let folder = self.shared.repair_folder().await;
        let file = self.shared.store.check_file().await.map_err(|error| error.to_string());
        for (outcome, was_failing) in [(&folder, before.is_folder_failing), (&file, before.is_file_failing)] {
            if let (Err(error), false) = (outcome, was_failing) {
                tracing::error!("{error}");
            }
        }
        let others = self.shared.rooms();
        for room in others.iter().map(|room| &**room).filter(|room| !room.is_first()).chain([self]) {
            if before.is_file_failing != file.is_err() {
                room.room_is_stale.notify_one();
            }
            room.monitor.count_storage(|storage| {
                (storage.is_folder_failing, storage.is_file_failing) = (folder.is_err(), file.is_err());
            });
        }
    }
}
