//! The finishes that wait for the database: in memory while it keeps up, and on disk when it does not.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::quic::random_bytes;
use surfd_records::{Finish, Spool, Spooled, StoreError};
use tokio::sync::mpsc::Receiver;
use tokio::time::{Instant, timeout_at};

use super::data_folder::DataFolder;
use super::{RoomServices, time_of_day};
use crate::channels::MAX_WAITING_FINISHES;
use crate::{Monitor, game};

/// How often an empty queue looks for finishes on disk.
const SCAN_INTERVAL: Duration = Duration::from_secs(1);
/// Those that were set aside are tried ever more rarely, down to this.
const MAX_RETRY_INTERVAL: Duration = Duration::from_secs(600);

/// Whose finish it was, and its time.
pub(crate) type Claim = (PlayerKey, f64);

pub(crate) struct SaveQueue {
    arrivals: Receiver<Box<game::Finish>>,
    pub spool: Arc<Mutex<Spool>>,
    /// For the room that takes over what others have left there.
    folder: Option<Arc<DataFolder>>,
    /// All older than those in memory. The first few keep a copy, in case their files are lost.
    on_disk: VecDeque<(Spooled, Option<Finish>)>,
    /// Of those on disk that keep no copy, so that their players can be told of a loss.
    claims: BTreeMap<Spooled, Claim>,
    in_memory: VecDeque<Finish>,
    /// Set aside earlier, and due another try when nothing else waits.
    to_retry: VecDeque<Spooled>,
    next_scan: Instant,
    next_retry: Instant,
    retry_interval: Duration,
    /// Players who have heard nothing yet of their last finish.
    unnotified: BTreeSet<PlayerKey>,
    is_spool_failing: bool,
    monitor: Monitor,
}

impl SaveQueue {
    /// Begins with what earlier servers left in the data folder.
    pub async fn open(room: &RoomServices, arrivals: Receiver<Box<game::Finish>>) -> Self {
        let folder = &room.shared.folder;
        let mut queue = Self {
            arrivals,
            spool: Arc::new(Mutex::new(Spool::of_server(&folder.path, room.spool_number))),
            folder: room.is_first().then(|| folder.clone()),
            on_disk: VecDeque::new(),
            claims: BTreeMap::new(),
            in_memory: VecDeque::new(),
            to_retry: VecDeque::new(),
            next_scan: Instant::now(),
            next_retry: Instant::now(),
            retry_interval: SCAN_INTERVAL,
            unnotified: BTreeSet::new(),
            is_spool_failing: false,
            monitor: room.monitor.clone(),
        };
        queue.scan().await;
        queue
    }

    /// The oldest, which stays until [`SaveQueue::settle`]. `None` once the room has stopped and none is left.
    /// An error is one whose only copy has gone.
    pub async fn oldest(&mut self) -> Option<Result<Finish, Claim>> {
        loop {
            if let Some(finish) = self.oldest_on_disk().await {
                return Some(finish);
            }
            self.receive_arrivals();
            if let Some(finish) = self.in_memory.front() {
                return Some(Ok(finish.clone()));
            }
            self.unnotified.clear();
            self.monitor.count_storage(|storage| storage.is_save_failing = false);
            if !self.has_room_stopped()
                && let Some(spooled) = self.to_retry.pop_front()
            {
                self.on_disk.push_back((spooled, None));
            } else if !self.has_room_stopped() && self.next_scan <= Instant::now() {
                self.scan().await;
            } else if let Ok(arrival) = timeout_at(self.next_scan, self.arrivals.recv()).await {
                self.admit(*arrival?);
            }
        }
    }

    async fn oldest_on_disk(&mut self) -> Option<Result<Finish, Claim>> {
        while !self.on_disk.is_empty() {
            // New ones may be in for a long wait too.
            self.spill().await;
            let (spooled, None) = self.on_disk[0].clone() else { return self.on_disk[0].1.clone().map(Ok) };
            let (file, claim) = (spooled.to_string(), self.claims.get(&spooled).copied());
            match self.with_spool(move |spool| spool.read(&spooled)).await {
                Ok(Some(finish)) => return Some(Ok(finish)),
                Ok(None) => {
                    tracing::warn!(file, "a waiting finish is gone: it was imported, or else it is lost");
                    self.settle(true).await;
                    if let Some(claim) = claim {
                        return Some(Err(claim));
                    }
                }
                Err(error) => {
                    tracing::error!(%error, "a waiting finish cannot be read, and will be tried again later");
                    self.settle(false).await;
                }
            }
        }
        None
    }

    /// Whether the oldest has been set aside before.
    pub fn is_retrying(&self) -> bool {
        self.on_disk.front().is_some_and(|(spooled, _)| spooled.is_set_aside())
    }

    /// Is done with the oldest. One that was not saved is set aside on disk, if it can be.
    pub async fn settle(&mut self, is_saved: bool) {
        if !is_saved {
            self.spill().await;
        }
        if let Some((spooled, _)) = self.on_disk.pop_front() {
            self.claims.remove(&spooled);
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
        let outcome = self.try_spilling().await;
        if let (Err(error), false) = (&outcome, self.is_spool_failing) {
            tracing::error!(%error, "finishes can wait only in memory");
        }
        self.is_spool_failing = outcome.is_err();
        self.publish();
    }

    async fn try_spilling(&mut self) -> Result<(), StoreError> {
        // The first stands for the rest, and is written last so that a failure is met again.
        let copies = self.on_disk.len().min(MAX_WAITING_FINISHES);
        if let Some((first, _)) = self.on_disk.range(..copies).find(|(_, copy)| copy.is_some()).cloned()
            && !self.with_spool(move |spool| spool.has(&first)).await
        {
            for index in (0..copies).rev() {
                let (spooled, Some(finish)) = self.on_disk[index].clone() else { continue };
                self.on_disk[index].0 =
                    self.with_spool(move |spool| spool.put_again(spooled, &finish)).await?;
            }
        }
        while let Some(finish) = self.in_memory.front().cloned() {
            let claim = (finish.key, finish.replay.header.label.outcome.seconds);
            let spooled = self.with_spool(move |spool| spool.put(&finish)).await?;
            let copy = self.in_memory.pop_front().filter(|_| self.on_disk.len() < MAX_WAITING_FINISHES);
            self.claims.extend(copy.is_none().then(|| (spooled.clone(), claim)));
            self.on_disk.push_back((spooled, copy));
            self.receive_arrivals();
        }
        Ok(())
    }

    /// Takes up the finishes on disk. The queue must be empty, or some would be in it twice.
    async fn scan(&mut self) {
        let (folder, now) = (self.folder.clone(), Instant::now());
        let is_due = self.next_retry <= now;
        self.next_scan = now + SCAN_INTERVAL;
        let found = self.with_spool(move |spool| {
            let taken = folder.map_or(Ok(false), |folder| folder.take_over_spools(spool));
            (is_due || matches!(taken, Ok(true))).then(|| (spool.scan(), taken.err()))
        });
        let Some((found, error)) = found.await else { return };
        if let Some(error) = found.as_ref().err().or(error.as_ref()) {
            tracing::warn!(%error, "cannot look for finishes that wait on disk");
        }
        let is_clear = error.is_none() && found.as_ref().is_ok_and(Vec::is_empty);
        self.retry_interval =
            if is_clear { SCAN_INTERVAL } else { MAX_RETRY_INTERVAL.min(2 * self.retry_interval) };
        self.next_retry = now + self.retry_interval;
        let (set_aside, waiting): (VecDeque<_>, _) =
            found.into_iter().flatten().partition(Spooled::is_set_aside);
        if !waiting.is_empty() {
            tracing::info!("{} finishes were left waiting for the database", waiting.len());
        }
        self.on_disk.extend(waiting.into_iter().map(|spooled| (spooled, None)));
        self.to_retry = set_aside;
        self.publish();
    }

    /// For a server that will wait no longer. Gives those that the disk would not take.
    pub async fn abandon(mut self) -> Vec<Finish> {
        let (mut unwritten, mut written) = (Vec::new(), 0);
        for (spooled, copy) in std::mem::take(&mut self.on_disk) {
            let lost =
                self.with_spool(|spool| copy.filter(|copy| spool.put_again(spooled, copy).is_err())).await;
            written += usize::from(lost.is_none());
            unwritten.extend(lost);
        }
        self.spill().await;
        while let Ok(finish) = self.arrivals.try_recv() {
            self.admit(*finish);
        }
        written += self.on_disk.len();
        if written > 0 {
            tracing::warn!("{written} finishes wait in the data folder for the next start");
        }
        unwritten.extend(self.in_memory);
        unwritten
    }

    pub fn take_unnotified(&mut self) -> BTreeSet<PlayerKey> {
        std::mem::take(&mut self.unnotified)
    }

    pub fn has_room_stopped(&self) -> bool {
        self.arrivals.is_closed()
    }

    pub fn is_empty(&self) -> bool {
        self.on_disk.is_empty() && self.in_memory.is_empty() && self.arrivals.is_empty()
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

    fn publish(&mut self) {
        self.is_spool_failing &= !self.is_empty();
        self.monitor.count_storage(|storage| {
            storage.spooled = (self.on_disk.len() - usize::from(self.is_retrying())) as u64;
            storage.waiting = storage.spooled + (self.in_memory.len() + self.arrivals.len()) as u64;
            storage.is_spool_failing = self.is_spool_failing;
        });
    }

    async fn with_spool<T: Send + 'static>(&self, work: impl FnOnce(&mut Spool) -> T + Send + 'static) -> T {
        let (spool, monitor) = (self.spool.clone(), self.monitor.clone());
        let work = move || {
            let mut spool = spool.lock().unwrap_or_else(PoisonError::into_inner);
            let outcome = work(&mut spool);
            monitor.count_storage(|storage| storage.set_aside = spool.count_set_aside() as u64);
            outcome
        };
        tokio::task::spawn_blocking(work).await.expect("the spool does not panic")
    }
}
