//! The real services and a real database, with a bad disk between them.
//!
//! The services' saving runs on a paused clock. Each of its writes comes here, and is carried out to its end
//! on another runtime before virtual time goes on, so the database's threads decide nothing.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use sqlx::Connection;
use surfd_maps::Map;
use surfd_records::{Finish, Placing, Saved, Spool, Store, StoreError};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, oneshot};

use super::ledger::{Ledger, Row};
use super::{Bug, Tally, ms};
use crate::Monitor;
use crate::channels::ServiceChannels;
use crate::game::{Game, Request, Settings};
use crate::services::{Destination, MapSource, RoomServices, SaveQueue, Services};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DiskFault {
    Slow,
    Locked,
    Full,
    /// Every write gives an I/O error.
    Broken,
    /// Some writes land, and then give an error.
    Lying,
}

type Write = (Finish, oneshot::Sender<Result<Saved, StoreError>>);

impl Destination for mpsc::UnboundedSender<Write> {
    async fn save(&self, finish: &Finish) -> Result<Saved, StoreError> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.send((finish.clone(), reply));
        outcome.await.unwrap_or(Err(StoreError::Locked))
    }
}

pub struct Disk {
    /// Without it, finishes can wait only in memory.
    pub has_spool: bool,
    /// And when it ends.
    pub fault: Option<(DiskFault, Duration)>,
    rng: Rng,
    bug: Option<Bug>,
    writes: mpsc::UnboundedReceiver<Write>,
    under_way: Option<(Duration, Write)>,
    channels: ServiceChannels,
    services: Arc<RoomServices>,
    store: Store,
    monitor: Monitor,
    paused: Runtime,
    real: Runtime,
    folder: tempfile::TempDir,
}

impl Disk {
    pub fn new(mut rng: Rng, bug: Option<Bug>) -> Self {
        // In memory where there is such a folder, since waiting for a real disk proves nothing here.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        let real = Builder::new_current_thread().enable_time().build().unwrap();
        let paused = Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        let (store, monitor) = (real.block_on(Store::open(folder.path())).unwrap(), Monitor::default());
        let (mut channels, (to_disk, writes)) =
            (ServiceChannels::new(monitor.clone()), mpsc::unbounded_channel());
        let (room, shared) = (channels.connect(), Services::new(folder.path(), store.clone()));
        let services = Arc::new(RoomServices::new(shared, &room, Arc::new(NoMaps)));
        let queue = SaveQueue::open(folder.path(), room.requests.finishes, monitor.clone()).unwrap();
        let has_spool = rng.bool();
        if !has_spool {
            std::fs::write(folder.path().join(Spool::FOLDER), "not a folder").unwrap();
        }
        let saver = services.clone();
        paused.spawn(async move { saver.save_all(queue, &to_disk).await });
        Self {
            fault: None,
            has_spool,
            rng,
            bug,
            writes,
            under_way: None,
            channels,
            services,
            store,
            monitor,
            paused,
            real,
            folder,
        }
    }

    /// What passes between the room and the services in a tick.
    pub fn serve(&mut self, room_time: Duration, game: &mut Game, ledger: &mut Ledger, tally: &mut Tally) {
        self.channels.receive(room_time, game);
        while let Some(request) = game.poll_request() {
            match request {
                Request::Save(finish) => {
                    let (key, seconds, lost) = (finish.player.key, finish.seconds(), self.given_up());
                    ledger.requested(&finish);
                    self.channels.send(room_time, game, Request::Save(finish));
                    if self.given_up() > lost {
                        ledger.overflowed(key, seconds);
                        tally.add("finishes refused by the queue", true);
                    }
                }
                // Reading is most of the cost of a seed, and little depends on it.
                Request::Bests(requester) if self.rng.u8(..16) == 0 => {
                    self.real.block_on(self.services.look_up_bests(requester));
                }
                _ => {}
            }
        }
    }

    pub fn step(&mut self, now: Duration, elapsed: Duration, ledger: &mut Ledger, tally: &mut Tally) {
        // The paused clock stands still while the services work with files.
        self.paused.block_on(async { tokio::time::sleep(elapsed).await });
        let fault = self.fault.filter(|(_, ends)| now < *ends).map(|(fault, _)| fault);
        if let Ok(write) = self.writes.try_recv() {
            let longest = if fault == Some(DiskFault::Slow) { 2000 } else { 20 };
            self.under_way = Some((now + ms(self.rng.u64(..longest)), write));
        }
        let Some((_, (finish, reply))) = self.under_way.take_if(|(due, _)| *due <= now) else { return };
        tally.add("writes with finishes in the spool", self.monitor.read().storage.spooled > 0);
        let io_error = || StoreError::Database("disk I/O error".into());
        let outcome = match fault {
            Some(DiskFault::Locked) => Err(StoreError::Locked),
            Some(DiskFault::Full) => Err(StoreError::Full),
            Some(DiskFault::Broken) => Err(io_error()),
            Some(DiskFault::Lying) if self.rng.u8(..4) > 0 => {
                tally.add("writes that landed but failed", true);
                self.write(&finish).and(Err(if self.rng.bool() { StoreError::Locked } else { io_error() }))
            }
            _ => self.write(&finish),
        };
        ledger.attempted(&finish, &outcome, tally);
        let _ = reply.send(outcome);
    }

    fn write(&mut self, finish: &Finish) -> Result<Saved, StoreError> {
        let mut finish = finish.clone();
        match self.bug {
            Some(Bug::RetryIsNewRun) => finish.run = self.rng.u128(..),
            Some(Bug::DiskForgets) => {
                let (previous_best, previous_record) = (None, None);
                let overall = Placing {
                    rank: 1,
                    size: 1,
                    previous_best,
                    previous_record,
                    is_best: false,
                    is_record: false,
                };
                return Ok(Saved { id: 1, overall, pro: None });
            }
            _ => {}
        }
        self.real.block_on(self.store.save(&finish))
    }

    fn given_up(&self) -> u64 {
        self.monitor.read().storage.lost
    }

    /// Finishes that the services have not yet settled, by their own count.
    pub fn waiting(&self) -> u64 {
        self.monitor.read().storage.waiting
    }

    /// Every finish in the database, read without the store's help.
    pub fn rows(&self) -> Vec<Row> {
        self.real.block_on(async {
            let file =
                sqlx::sqlite::SqliteConnectOptions::new().filename(self.folder.path().join(Store::FILE_NAME));
            let mut database = sqlx::SqliteConnection::connect_with(&file).await.unwrap();
            let spoiling = match self.bug {
                Some(Bug::ReplayIsDamaged) => {
                    Some("UPDATE replays SET replay = substr(replay, 1, length(replay) - 9)")
                }
                Some(Bug::TimeIsShortened) => Some("UPDATE finishes SET seconds = seconds - 0.01"),
                _ => None,
            };
            if let Some(spoiling) = spoiling {
                sqlx::query(spoiling).execute(&mut database).await.unwrap();
            }
            let all =
                "SELECT player, map, mode, seconds, replay FROM finishes LEFT JOIN replays ON finish = id";
            let rows = sqlx::query_as(all).fetch_all(&mut database).await.unwrap();
            database.close().await.unwrap();
            rows
        })
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.real.block_on(self.store.close());
    }
}

struct NoMaps;

impl MapSource for NoMaps {
    fn map_names(&self) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }

    fn open(&self, name: &str) -> Result<Map, String> {
        Err(format!("there is no map {name}"))
    }

    fn settings(&self, map: &Map) -> Result<Settings, String> {
        Err(format!("there are no settings for {}", map.name))
    }

    fn reload(&self, name: &str) -> Result<(Map, Vec<String>), String> {
        self.open(name).map(|map| (map, Vec::new()))
    }
}
