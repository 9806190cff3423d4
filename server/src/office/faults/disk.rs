//! The real office and a real database, with a bad disk between them.
//!
//! The office's saving runs on a paused clock. Each of its writes comes here, and is carried out to its end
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
use crate::net::Call;
use crate::office::saving::Destination;
use crate::office::{Host, Inbox, Office};
use crate::room::{Request, Room, Settings};
use crate::{Monitor, RoomHandle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ailment {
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
    pub ailment: Option<(Ailment, Duration)>,
    rng: Rng,
    bug: Option<Bug>,
    writes: mpsc::UnboundedReceiver<Write>,
    under_way: Option<(Duration, Write)>,
    calls: mpsc::Receiver<Call>,
    inbox: Inbox,
    office: Arc<Office>,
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
        let (store, (room, calls)) = (real.block_on(Store::open(folder.path())).unwrap(), RoomHandle::new());
        let office = Arc::new(Office::new(Arc::new(NoHost), folder.path(), store, room, Monitor::default()));
        let ((inbox, queues), (to_disk, writes)) =
            (Inbox::new(office.clone()).unwrap(), mpsc::unbounded_channel());
        let has_spool = rng.bool();
        if !has_spool {
            std::fs::write(folder.path().join(Spool::FOLDER), "not a folder").unwrap();
        }
        let saver = office.clone();
        paused.spawn(async move { saver.save_all(queues.backlog, &to_disk).await });
        Self {
            ailment: None,
            has_spool,
            rng,
            bug,
            writes,
            under_way: None,
            calls,
            inbox,
            office,
            paused,
            real,
            folder,
        }
    }

    /// What passes between the room and the office in a tick.
    pub fn serve(&mut self, room_time: Duration, room: &mut Room, ledger: &mut Ledger, tally: &mut Tally) {
        while let Ok(call) = self.calls.try_recv() {
            call(room, room_time);
        }
        while let Some(request) = room.poll_request() {
            match request {
                Request::Save(finish) => {
                    let (key, seconds, lost) = (finish.player.key, finish.seconds(), self.given_up());
                    ledger.requested(&finish);
                    self.inbox.deliver(Request::Save(finish), room);
                    if self.given_up() > lost {
                        ledger.overflowed(key, seconds);
                        tally.add("finishes refused by the queue", true);
                    }
                }
                // Reading is most of the cost of a seed, and little depends on it.
                Request::Bests(asker) if self.rng.u8(..16) == 0 => {
                    self.real.block_on(self.office.look_up_bests(asker));
                }
                _ => {}
            }
        }
    }

    pub fn step(&mut self, now: Duration, elapsed: Duration, ledger: &mut Ledger, tally: &mut Tally) {
        // The paused clock stands still while the office works with files.
        self.paused.block_on(async { tokio::time::sleep(elapsed).await });
        let ailment = self.ailment.filter(|(_, ends)| now < *ends).map(|(ailment, _)| ailment);
        if let Ok(write) = self.writes.try_recv() {
            let longest = if ailment == Some(Ailment::Slow) { 2000 } else { 20 };
            self.under_way = Some((now + ms(self.rng.u64(..longest)), write));
        }
        let Some((_, (finish, reply))) = self.under_way.take_if(|(due, _)| *due <= now) else { return };
        tally.add("writes with finishes in the spool", self.office.monitor.read().storage.spooled > 0);
        let io_error = || StoreError::Database("disk I/O error".into());
        let outcome = match ailment {
            Some(Ailment::Locked) => Err(StoreError::Locked),
            Some(Ailment::Full) => Err(StoreError::Full),
            Some(Ailment::Broken) => Err(io_error()),
            Some(Ailment::Lying) if self.rng.u8(..4) > 0 => {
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
        self.real.block_on(self.office.store.save(&finish))
    }

    fn given_up(&self) -> u64 {
        self.office.monitor.read().storage.lost
    }

    /// Finishes that the office has not yet settled, by its own count.
    pub fn waiting(&self) -> u64 {
        self.office.monitor.read().storage.waiting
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
        self.real.block_on(self.office.store.close());
    }
}

struct NoHost;

impl Host for NoHost {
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
