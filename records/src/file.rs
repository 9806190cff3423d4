//! Keeps the connections on the SQLite file that is on disk now. SQLite itself goes on writing, without an
//! error, to a file that has been deleted or replaced.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use sqlx::{AnyConnection, Connection, Executor};

use crate::backup::Backup;
use crate::engine::Engine;
use crate::{Result, StoreError};

const ADVICE: &str = "put a backup in its place, or remove it and restart to begin a new one";

/// Past this, the next writer empties the log. A server does so every second anyway.
const MAX_LOG_BYTES: u64 = 128 << 20;

pub(crate) struct DatabaseFile {
    /// The database, its log and the log's index.
    paths: [PathBuf; 3],
    /// Keeps the three open while other connections come and go. `None` after a failure to open them again.
    pub holder: tokio::sync::Mutex<Option<AnyConnection>>,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// As of the holder's opening, or its last checkpoint.
    files: Option<Files>,
    damage: Option<String>,
    /// Every page has been read since the file was opened, or last written by anything but SQLite.
    is_checked: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Files {
    /// Device and inode, of each that exists.
    ids: [Option<(u64, u64)>; 3],
    /// Of the database. They change when another program writes over it.
    modified: Option<SystemTime>,
    bytes: u64,
}

impl DatabaseFile {
    pub async fn open(path: &Path, engine: &Engine) -> Result<Self> {
        if fs::metadata(path).is_ok_and(|file| file.len() == 0) {
            tracing::warn!("{} is empty: starting with no records and no bans", path.display());
        }
        let path = std::path::absolute(path).map_err(StoreError::at(path))?;
        let paths = ["", "-wal", "-shm"].map(|ending| {
            let mut name = path.clone().into_os_string();
            name.push(ending);
            name.into()
        });
        let mut file = Self { paths, holder: Default::default(), known: Mutex::default() };
        file.holder = Some(file.connect(engine).await?).into();
        Ok(file)
    }

    async fn connect(&self, engine: &Engine) -> Result<AnyConnection> {
        let mut holder = engine.prepare_file().await?;
        // Writers wait for a checkpoint, so it must not wait for readers.
        holder.execute("PRAGMA busy_timeout = 0").await?;
        self.known().files = Some(self.on_disk());
        Ok(holder)
    }

    pub fn is_unchanged(&self) -> bool {
        self.known().files == Some(self.on_disk())
    }

    /// After a commit: fails if it went to a file that is no longer there.
    pub fn check_in_place(&self) -> Result<()> {
        if self.known().files.is_some_and(|known| known.ids == self.on_disk().ids) {
            return Ok(());
        }
        Err(self.away("was deleted or replaced"))
    }

    pub fn note_damage(&self, cause: &str) {
        if self.known().damage.replace(cause.into()).is_none() {
            tracing::error!("{} is damaged, and takes no more writes: {ADVICE}", self.paths[0].display());
        }
    }

    /// Some writes to a damaged file would succeed, and be lost when the host restores it.
    pub async fn check_sound(&self) -> Result<()> {
        if !self.known().is_checked
            && let Some(holder) = self.holder.lock().await.as_mut()
        {
            let verdict = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(holder).await;
            match verdict.map_err(StoreError::from) {
                Ok(verdict) if verdict == "ok" => {}
                Ok(cause) | Err(StoreError::Corrupt(cause)) => self.note_damage(&cause.replace('\n', " ")),
                Err(error) => return Err(error),
            }
            self.known().is_checked = true;
        }
        self.check_no_known_damage()
    }

    fn check_no_known_damage(&self) -> Result<()> {
        self.known().damage.clone().map_or(Ok(()), |cause| Err(StoreError::Corrupt(cause)))
    }

    /// Another server's checkpoint empties the log last. Reading every page after each would be too slow.
    fn is_after_a_checkpoint(&self, known: Files, now: Files) -> bool {
        let emptied = fs::metadata(&self.paths[1]).and_then(|log| log.modified()).ok();
        known.ids == now.ids && known.modified < now.modified && now.modified <= emptied
    }

    pub fn has_long_log(&self) -> bool {
        fs::metadata(&self.paths[1]).is_ok_and(|log| log.len() > MAX_LOG_BYTES)
    }

    /// Empties the log into the database. A log that is left would be applied to a backup put in its place.
    pub async fn checkpoint(&self) -> Result<()> {
        let mut holder = self.holder.lock().await;
        let has_log = fs::metadata(&self.paths[1]).is_ok_and(|log| log.len() > 0);
        let Some(holder) = holder.as_mut().filter(|_| has_log && self.is_unchanged()) else { return Ok(()) };
        let outcome = checkpoint(holder).await;
        let now = self.on_disk();
        self.known().files.iter_mut().for_each(|known| *known = Files { ids: known.ids, ..now });
        outcome
    }

    /// Opens what is on disk now. `idle` must be all the other connections.
    pub async fn reopen(
        &self,
        holder: &mut Option<AnyConnection>,
        idle: Vec<AnyConnection>,
        engine: &Engine,
    ) -> Result<()> {
        for connection in idle {
            let _ = connection.close().await;
        }
        let (known, now) = (self.known().files, self.on_disk());
        if now.ids[0].is_some() && now.bytes == 0 {
            return Err(self.away(format_args!("is empty: {ADVICE}")));
        }
        if let (Some(old), Some(known)) = (holder.as_mut(), known)
            && known.ids != now.ids
        {
            // If this fails, the holder still reads the log.
            let _ = checkpoint(old).await;
            if now.ids[0].is_none() {
                let outcome = self.write_again(old, known).await;
                outcome.map_err(|error| {
                    self.away(format_args!("is gone, and cannot be written again: {error}"))
                })?;
                tracing::warn!("{} was deleted, and has been written again", self.paths[0].display());
            } else if known.ids[0] != now.ids[0] {
                self.remove_log(known)?;
                tracing::warn!("{} was replaced: using the new file", self.paths[0].display());
            }
        } else if now.ids[0].is_none() {
            return Err(self.away("is gone: put a backup in its place, or restart to begin a new one"));
        }
        if !known.is_some_and(|known| self.is_after_a_checkpoint(known, now)) {
            *self.known() = Known::default();
        }
        self.known().files = None;
        if let Some(old) = holder.take() {
            let _ = old.close().await;
        }
        *holder = Some(self.connect(engine).await.map_err(StoreError::into_refusal)?);
        Ok(())
    }

    /// A deleted file can be read for as long as it is open.
    async fn write_again(&self, old: &mut AnyConnection, known: Files) -> Result<()> {
        self.check_no_known_damage()?;
        let path = &self.paths[0];
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(StoreError::at(path))?;
        let backup = Backup::begin(path)?;
        old.execute(backup.statement()?.into_query()).await?;
        self.remove_log(known)?;
        match backup.keep().await {
            // Another server on the folder was quicker.
            Err(StoreError::File { cause, .. }) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            outcome => outcome,
        }
    }

    /// Of the old database only, since another server may have begun the new one's.
    fn remove_log(&self, old: Files) -> Result<()> {
        let now = self.on_disk();
        for index in
            [1, 2].into_iter().filter(|&index| now.ids[index].is_some_and(|id| old.ids[index] == Some(id)))
        {
            fs::remove_file(&self.paths[index])
                .map_err(|error| self.away(format_args!("has an old log that cannot be removed: {error}")))?;
        }
        Ok(())
    }

    /// It opens none of them: closing any descriptor of a file drops the process's locks on it.
    fn on_disk(&self) -> Files {
        let files = self.paths.each_ref().map(|path| fs::metadata(path).ok());
        Files {
            ids: files.each_ref().map(|file| file.as_ref().map(id_of)),
            modified: files[0].as_ref().and_then(|file| file.modified().ok()),
            bytes: files[0].as_ref().map_or(0, Metadata::len),
        }
    }

    fn away(&self, what: impl std::fmt::Display) -> StoreError {
        StoreError::Away(format!("{} {what}", self.paths[0].display()))
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn checkpoint(connection: &mut AnyConnection) -> Result<()> {
    match connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").await.map_err(StoreError::from) {
        Ok(_) | Err(StoreError::Locked) => Ok(()),
        Err(error) => Err(error),
    }
}

#[cfg(unix)]
fn id_of(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn id_of(_: &Metadata) -> (u64, u64) {
    (0, 0)
}
