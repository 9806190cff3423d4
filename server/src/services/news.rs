//! Tells the feed and Discord of new records, apart from the queue that saves them.

use std::sync::Arc;

use serde_json::json;
use surfd_records::{RecordId, Saved};
use tokio::sync::{Mutex, mpsc};

use super::RoomServices;

const MAX_WAITING: usize = 1024;

struct NewRecord {
    id: RecordId,
    is_pro: bool,
    beaten: Option<f64>,
}

pub(super) struct News {
    queue: mpsc::Sender<NewRecord>,
    waiting: Mutex<mpsc::Receiver<NewRecord>>,
}

impl Default for News {
    fn default() -> Self {
        let (queue, waiting) = mpsc::channel(MAX_WAITING);
        Self { queue, waiting: waiting.into() }
    }
}

impl News {
    /// Does nothing if it is no record.
    pub fn add(&self, saved: &Saved) {
        let boards = [(false, saved.overall)].into_iter().chain(saved.pro.map(|pro| (true, pro)));
        if let Some((is_pro, placing)) = boards.into_iter().find(|(_, placing)| placing.is_record) {
            let id = saved.id;
            if self.queue.try_send(NewRecord { id, is_pro, beaten: placing.previous_record }).is_err() {
                tracing::warn!(id, "a record is not announced, since {MAX_WAITING} wait already");
            }
        }
    }
}

impl RoomServices {
    pub(super) async fn publish_records(self: Arc<Self>) {
        let mut waiting = self.news.waiting.lock().await;
        while let Some(NewRecord { id, is_pro, beaten }) = waiting.recv().await {
            let found = self.shared.chat_store.record(id).await;
            let found = found.inspect_err(|error| tracing::warn!(id, %error, "a record is not announced"));
            let Ok(Some(mut record)) = found else { continue };
            // It may have been beaten since.
            (record.board.pro, record.rank) = (is_pro, 1);
            let mut event = json!(record);
            event["previous_seconds"] = json!(beaten);
            self.monitor.feed().publish("record", event);
            if let Some(discord) =
                self.shared.discord.get().filter(|_| !record.board.bots && record.stage.is_none())
            {
                discord.announce(&record, beaten);
            }
        }
    }
}
