//! The real services and a real database, with a bad disk between them.
//!
//! The services' saving runs on a paused clock. Each of its writes comes here, and is carried out to its end
//! on another runtime before virtual time goes on, so the database's threads decide nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use fastrand::Rng;
use sqlx::Connection;
use surfd_records::{Finish, Placing, Saved, Spool, Store, StoreError};
use tokio::runtime::{Builder, Runtime};

use super::ledger::{Ledger, Row};
use super::server::{Server, Write};
use super::{Bug, Counts, ms};
use crate::game::{Game, Request};
use crate::monitor::StorageCounters;

/// As the services' own watch on their files, which cannot run on the paused clock.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DiskFault {
    Slow,
    Locked,
    /// For the spool too.
    Full,
    /// Every write gives an I/O error.
    Broken,
    /// Some writes land, and then give an error.
    Lying,
    /// The database finds fault with every finish.
    Objecting,
}

pub struct Disk {
    /// Without it, finishes can wait only in memory.
    pub has_spool: bool,
    /// And when it ends.
    pub fault: Option<(DiskFault, Duration)>,
    rng: Rng,
    bug: Option<Bug>,
    under_way: Option<(Duration, Write)>,
    next_check: Duration,
    /// `None` only within a restart.
    server: Option<Server>,
    real: Runtime,
    folder: tempfile::TempDir,
}

impl Disk {
    pub fn new(mut rng: Rng, bug: Option<Bug>) -> Self {
        // In memory where there is such a folder, since waiting for a real disk proves nothing here.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        let real = Builder::new_current_thread().enable_time().build().unwrap();
        let (has_spool, next_check) = (rng.u8(..3) > 0, CHECK_INTERVAL);
        let mut disk = Self {
            fault: None,
            has_spool,
            rng,
            bug,
            under_way: None,
            next_check,
            server: None,
            real,
            folder,
        };
        disk.block_spool();
        disk.server = Some(Server::start(&disk.data(), &disk.real));
        disk
    }

    fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    fn server(&self) -> &Server {
        self.server.as_ref().unwrap()
    }

    fn block_spool(&self) {
        if !self.has_spool {
            fs::create_dir_all(self.data()).unwrap();
            fs::write(self.data().join(Spool::FOLDER), "not a folder").unwrap();
        }
    }

    pub fn lose_folder(&self) {
        if self.data().exists() {
            fs::remove_dir_all(self.data()).unwrap();
        }
        self.block_spool();
    }

    pub fn has_database(&self) -> bool {
        self.data().join(Store::FILE_NAME).exists()
    }

    /// Stops the room. The services go on saving for a while.
    pub fn stop(&mut self) {
        self.server.as_mut().unwrap().channels = None;
    }

    pub fn is_stopping(&self) -> bool {
        self.server().channels.is_none()
    }

    pub fn has_stopped(&self) -> bool {
        self.server().saving.is_finished()
    }

    pub fn restart(&mut self, is_killed: bool) {
        let Server { services, store, paused, .. } = self.server.take().unwrap();
        drop(paused);
        if is_killed {
            self.real.block_on(store.close());
        } else {
            self.real.block_on(services.shared().close());
        }
        drop(services);
        if self.bug == Some(Bug::SpoolIsForgotten) {
            let _ = fs::remove_dir_all(self.data().join(Spool::FOLDER));
        }
        (self.under_way, self.server) = (None, Some(Server::start(&self.data(), &self.real)));
    }

    /// What passes between the room and the services in a tick.
    pub fn serve(
        &mut self,
        now: Duration,
        room_time: Duration,
        game: &mut Game,
        ledger: &mut Ledger,
        counts: &mut Counts,
    ) {
        let Some(Server { channels: Some(channels), services, monitor, .. }) = &mut self.server else {
            return;
        };
        channels.receive(room_time, game);
        while let Some(request) = game.poll_request() {
            match request {
                Request::Save(finish) => {
                    let lost = monitor.read().storage.lost;
                    ledger.requested(now, &finish);
                    channels.send(room_time, game, Request::Save(finish));
                    if monitor.read().storage.lost > lost {
                        ledger.last_overflowed();
                        counts.add("finishes refused by the queue", true);
                    }
                }
                // Reading is most of the cost of a seed, and little depends on it.
                Request::Bests(requester) if self.rng.u8(..16) == 0 => {
                    self.real.block_on(services.look_up_bests(requester));
                }
                _ => {}
            }
        }
    }

    pub fn step(&mut self, now: Duration, elapsed: Duration, ledger: &mut Ledger, counts: &mut Counts) {
        let server = self.server.as_mut().unwrap();
        let fault = self.fault.filter(|(_, ends)| now < *ends).map(|(fault, _)| fault);
        let is_full = fault == Some(DiskFault::Full);
        server.spool.lock().unwrap().max_bytes = if is_full { 0 } else { u64::MAX };
        if is_full || !self.has_spool {
            ledger.spool_is_closed(now);
        }
        if now >= self.next_check {
            self.next_check = now + CHECK_INTERVAL;
            self.real.block_on(server.services.check_files());
        }
        // The paused clock stands still while the services work with files.
        server.paused.block_on(async { tokio::time::sleep(elapsed).await });
        while let Ok(write) = server.writes.try_recv() {
            let longest = if fault == Some(DiskFault::Slow) { 2000 } else { 20 };
            self.under_way = Some((now + ms(self.rng.u64(..longest)), write));
        }
        let Some((_, (finish, reply))) = self.under_way.take_if(|(due, _)| *due <= now) else { return };
        counts.add("writes with finishes in the spool", self.storage().spooled > 0);
        let io_error = || StoreError::Away("disk I/O error".into());
        let outcome = match fault {
            Some(DiskFault::Locked) => Err(StoreError::Locked),
            Some(DiskFault::Full) if self.bug == Some(Bug::FullDiskIsFinal) => {
                Err(StoreError::Invalid("full"))
            }
            Some(DiskFault::Full) => Err(StoreError::Full),
            Some(DiskFault::Broken) => Err(io_error()),
            Some(DiskFault::Objecting) => Err(StoreError::Database("constraint failed".into())),
            Some(DiskFault::Lying) if self.rng.u8(..4) > 0 => {
                counts.add("writes that landed but failed", true);
                self.write(&finish).and(Err(if self.rng.bool() { StoreError::Locked } else { io_error() }))
            }
            _ => self.write(&finish),
        };
        ledger.attempted(&finish, &outcome, counts);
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
        self.real.block_on(self.server().store.save(&finish))
    }

    /// The services' own account.
    pub fn storage(&self) -> StorageCounters {
        self.server().monitor.read().storage
    }

    /// Every finish in the database, read without the store's help.
    pub fn rows(&self) -> Vec<Row> {
        self.real.block_on(async {
            let file = sqlx::sqlite::SqliteConnectOptions::new().filename(self.data().join(Store::FILE_NAME));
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
        self.server.iter().for_each(|server| self.real.block_on(server.store.close()));
    }
}
