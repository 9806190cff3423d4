//! Opens, migrates and copies the database. This file and the error codes are all that know it is SQLite.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Pool, SqlSafeStr, Transaction};
use tokio::sync::{Mutex, MutexGuard};

use crate::{Result, StoreError};

pub(crate) type Db = sqlx::Sqlite;
pub(crate) type Connection = sqlx::SqliteConnection;
pub(crate) type Row = sqlx::sqlite::SqliteRow;

/// In order. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("../migrations/sqlite/1_records.sql")];
/// How long a call waits for another program's lock.
const BUSY_TIMEOUT: Duration = Duration::from_millis(250);
const PAGE_BYTES: u64 = 4096;
const OPENING_TRIES: u32 = 8;

/// Clones share their connections.
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) pool: Pool<Db>,
    /// Queues this program's own writers, so that they do not time out on each other.
    turn: Arc<Mutex<()>>,
}

impl Store {
    pub const FILE_NAME: &str = "records.sqlite";

    /// Opens the database in a data folder, making both if need be.
    pub async fn open(folder: &Path) -> Result<Self> {
        Self::open_limited(folder, u64::MAX).await
    }

    /// `None` where there is no database. It makes none.
    pub async fn open_existing(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE_NAME);
        if !path.try_exists().map_err(StoreError::at(&path))? {
            return Ok(None);
        }
        Self::open(folder).await.map(Some)
    }

    /// As [`Store::open`], but a write that would grow the file past `max_bytes` is [`StoreError::Full`].
    pub async fn open_limited(folder: &Path, max_bytes: u64) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(StoreError::at(folder))?;
        // Whole, so that a folder called `file:x` is not taken for a URI.
        let path = std::path::absolute(folder).map_err(StoreError::at(folder))?.join(Self::FILE_NAME);
        let options = SqliteConnectOptions::new()
            .filename(path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(BUSY_TIMEOUT)
            .pragma("max_page_count", (max_bytes / PAGE_BYTES).clamp(1, u64::from(u32::MAX - 1)).to_string())
            .disable_statement_logging();
        let pool = SqlitePoolOptions::new().max_connections(4).acquire_timeout(Duration::from_secs(10));
        let store = Self { pool: pool.connect_lazy_with(options), turn: Arc::default() };
        // Two programs that find the database new both migrate it, and the one that loses must look again.
        for _ in 1..OPENING_TRIES {
            match store.migrate().await {
                Err(StoreError::Locked | StoreError::Database(_)) => {
                    tokio::time::sleep(BUSY_TIMEOUT / 5).await
                }
                result => return result.map(|()| store),
            }
        }
        store.migrate().await.map(|()| store)
    }

    async fn migrate(&self) -> Result<()> {
        let migration = |(sql, version): (&&'static str, i64)| {
            // Its checksum must not depend on the line endings of a checkout.
            let sql = sqlx::AssertSqlSafe(sql.replace('\r', "")).into_sql_str();
            Migration::new(version, "surfd".into(), MigrationType::Simple, sql, false)
        };
        let migrator = Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect());
        Ok(migrator.run(&self.pool).await?)
    }

    /// Waits for calls under way, and folds the log into the file. Nothing saved is lost without it.
    pub async fn close(&self) {
        self.pool.close().await;
    }

    pub(crate) async fn begin_writing(&self) -> Result<(MutexGuard<'_, ()>, Transaction<'static, Db>)> {
        Ok((self.turn.lock().await, self.pool.begin_with("BEGIN IMMEDIATE").await?))
    }

    /// Writes a whole and consistent copy to a new file, while saving goes on. It never overwrites.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        if path.exists() {
            return Err(StoreError::at(path)(std::io::ErrorKind::AlreadyExists.into()));
        }
        let whole = std::path::absolute(path).map_err(StoreError::at(path))?;
        let draft = tempfile::NamedTempFile::new_in(whole.parent().unwrap_or(&whole))
            .map_err(StoreError::at(path))?;
        let name = draft.path().to_str().ok_or(StoreError::Invalid("a backup's path must be UTF-8"))?;
        sqlx::query("VACUUM INTO $1").bind(name).execute(&self.pool).await?;
        let keep = move || {
            draft.as_file().sync_all()?;
            draft.persist_noclobber(whole).map(drop).map_err(|failure| failure.error)
        };
        tokio::task::spawn_blocking(keep).await?.map_err(StoreError::at(path))
    }
}
