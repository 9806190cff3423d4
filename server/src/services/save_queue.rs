//! The finishes that wait for the database: in memory while it keeps up, and on disk when it does not.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use surfd_protocol::PlayerKey;
use surfd_protocol::quic::random_bytes;
use surfd_records::{Finish, Spool, Spooled, StoreError};
use tokio::sync::mpsc::Receiver;

use super::time_of_day;
use crate::channels::MAX_WAITING_FINISHES;
use crate::{Monitor, game};

pub(crate) struct SaveQueue {
    arrivals: Receiver<Box<game::Finish>>,
    spool: Arc<Mutex<Spool>>,
    /// All older than those in memory.
    on_disk: VecDeque<Spooled>,
    in_memory: VecDeque<Finish>,
    /// Players who have heard nothing yet of their last finish.
    unnotified: BTreeSet<PlayerKey>,
    is_spool_failing: bool,
    monitor: Monitor,
}

impl SaveQueue {
    /// Begins with what an earlier server left in the data folder.
    pub fn open(
        data: &Path,
        arrivals: Receiver<Box<game::Finish>>,
        monitor: Monitor,
    ) -> Result<Self, StoreError> {
        let (spool, on_disk) = Spool::open(data)?;
        if !on_disk.is_empty() {
            tracing::info!("{} finishes were left waiting for the database", on_disk.len());
        }
        let queue = Self {
            arrivals,
            spool: Arc::new(Mutex::new(spool)),
            on_disk: on_disk.into(),
            in_memory: VecDeque::new(),
            unnotified: BTreeSet::new(),
            is_spool_failing: false,
            monitor,
        };
        queue.publish();
        Ok(queue)
    }

    /// The oldest, which stays until [`SaveQueue::settle`]. `None` once the room has stopped and none is left.
    pub async fn oldest(&mut self) -> Option<Finish> {
        while let Some(spooled) = self.on_disk.front().cloned() {
            // New ones may be in for a long wait too.
            self.spill().await;
            match self.with_spool(move |spool| spool.read(&spooled)).await {
                Ok(Some(finish)) => return Some(finish),
                Ok(None) => self.settle(true).await,
                Err(error) => {
                    tracing::error!(%error, "a waiting finish cannot be read, and is set aside");
                    self.monitor.count_storage(|storage| storage.lost += 1);
                    self.settle(false).await;
                }
            }
        }
        if self.in_memory.is_empty() {
            self.unnotified.clear();
            let finish = self.arrivals.recv().await?;
            self.admit(*finish);
        }
        self.receive_arrivals();
        self.in_memory.front().cloned()
    }

    /// Is done with the oldest.
    pub async fn settle(&mut self, is_saved: bool) {
        if let Some(spooled) = self.on_disk.pop_front() {
            let dispose = if is_saved { Spool::remove } else { Spool::set_aside };
            self.with_spool(move |spool| dispose(spool, &spooled)).await;
        } else if let Some(Finish { key, .. }) = self.in_memory.pop_front()
            && self.in_memory.iter().all(|other| other.key != key)
        {
            self.unnotified.remove(&key);
        }
        self.publish();
    }

    /// Moves to disk all that it will take.
    pub async fn spill(&mut self) {
        self.receive_arrivals();
        while let Some(finish) = self.in_memory.front().cloned() {
            let outcome = self.with_spool(move |spool| spool.put(&finish)).await;
            let was_failing = std::mem::replace(&mut self.is_spool_failing, outcome.is_err());
            match outcome {
                Ok(spooled) => self.on_disk.push_back(spooled),
                Err(_) if was_failing => return,
                Err(error) => return tracing::error!(%error, "finishes can wait only in memory"),
            }
            self.in_memory.pop_front();
            self.receive_arrivals();
        }
    }

    /// For a server that will wait no longer. Gives those that the disk would not take.
    pub async fn abandon(mut self) -> Vec<Finish> {
        self.spill().await;
        while let Ok(finish) = self.arrivals.try_recv() {
            self.admit(*finish);
        }
        if !self.on_disk.is_empty() {
            tracing::warn!("{} finishes wait in the data folder for the next start", self.on_disk.len());
        }
        self.in_memory.into()
    }

    pub fn take_unnotified(&mut self) -> BTreeSet<PlayerKey> {
        std::mem::take(&mut self.unnotified)
    }

    pub fn has_room_stopped(&self) -> bool {
        self.arrivals.is_closed()
    }

    fn receive_arrivals(&mut self) {
        while self.in_memory.len() < MAX_WAITING_FINISHES
            && let Ok(finish) = self.arrivals.try_recv()
        {
            self.admit(*finish);
        }
        self.publish();
    }

    fn admit(&mut self, game::Finish { player, replay, .. }: game::Finish) {
        self.unnotified.insert(player.key);
        self.in_memory.push_back(Finish {
            // A save whose answer was lost is tried again, and this keeps it from being stored twice.
            run: u128::from_le_bytes(random_bytes()),
            key: player.key,
            name: player.name,
            bot: player.bot,
            finished_at: time_of_day(),
            replay: Arc::new(replay),
            baked: player.map.baked.clone(),
            world: player.map.world.clone(),
        });
    }

    fn publish(&self) {
        self.monitor.count_storage(|storage| {
            storage.spooled = self.on_disk.len() as u64;
            storage.waiting = storage.spooled + (self.in_memory.len() + self.arrivals.len()) as u64;
        });
    }

    async fn with_spool<T: Send + 'static>(&self, work: impl FnOnce(&mut Spool) -> T + Send + 'static) -> T {
        let spool = self.spool.clone();
        let work = move || work(&mut spool.lock().unwrap_or_else(PoisonError::into_inner));
        tokio::task::spawn_blocking(work).await.expect("the spool does not panic")
    }
}
