//! All that differs between SQLite and PostgreSQL, but for their error codes.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AssertSqlSafe, ConnectOptions, Connection, Executor, Row, SqlSafeStr};
use surfd_maps::MapHash;

use crate::{Board, DatabaseUrl, Result, StoreError, board_rules};

/// For SQLite and for PostgreSQL, in order. A released one never changes.
pub(crate) const MIGRATIONS: &[[&str; 2]] = &[
    [
        include_str!("../migrations/sqlite/1_records.sql"),
        include_str!("../migrations/postgres/1_records.sql"),
    ],
    [include_str!("../migrations/2_sharing.sql"); 2],
    [include_str!("../migrations/3_rules.sql"); 2],
    [
        include_str!("../migrations/sqlite/4_standings.sql"),
        include_str!("../migrations/postgres/4_standings.sql"),
    ],
    [include_str!("../migrations/5_first_standings.sql"); 2],
    [include_str!("../migrations/6_lobby_and_lateness.sql"); 2],
];
/// How long a call waits for another program's lock on a file.
const BUSY_TIMEOUT: Duration = Duration::from_millis(250);
/// The same for PostgreSQL, where the others are many and far away.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// PostgreSQL ends a transaction that is silent for this long, so a server that has hung blocks no other.
pub(crate) const MAX_SILENCE: Duration = Duration::from_secs(15);
const PAGE_BYTES: u64 = 4096;
/// For each connection. A new record changes a page for each player on its board.
const CACHE_KIB: u32 = 16 << 10;
const OPENING_TRIES: u32 = 8;
/// Keeps surfd's advisory locks apart from other programs'. All releases must agree on it.
const LOCK_CLASS: i32 = i32::from_be_bytes(*b"surf");

/// What a writer must have to itself.
#[derive(Clone, Copy)]
pub(crate) enum Lock<'a> {
    /// With its pro board.
    Board(&'a Board),
    /// Places and points, which boards share. Whoever holds a board's lock may take this after it.
    Standings,
    Everything,
}

pub(crate) struct Engine {
    options: AnyConnectOptions,
    /// Run on each new connection.
    settings: String,
    pub is_remote: bool,
}

impl Engine {
    /// Makes the file if need be, and lets it grow to `max_bytes`.
    pub fn sqlite(path: &Path, max_bytes: u64) -> Result<Self> {
        let pages = (max_bytes / PAGE_BYTES).clamp(1, u64::from(u32::MAX - 1));
        // On macOS a plain sync leaves the data in the drive's cache. SQLite's own checkpoints would look like another
        // program writing over the file, and have every page checked again.
        let settings = format!(
            "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
             PRAGMA max_page_count = {pages}; PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = -{CACHE_KIB}"
        );
        Self::file(path, "rwc", &settings)
    }

    pub fn sqlite_read_only(path: &Path) -> Result<Self> {
        Self::file(path, "ro", "")
    }

    fn file(path: &Path, mode: &str, settings: &str) -> Result<Self> {
        // Whole, so that a folder called `file:x` is not taken for a URI.
        let path = std::path::absolute(path).map_err(StoreError::at(path))?;
        let name = path.to_str().ok_or(StoreError::Invalid("a database's path must be UTF-8"))?;
        let url = format!("sqlite:{}?mode={mode}", utf8_percent_encode(name, NON_ALPHANUMERIC));
        let settings = format!("PRAGMA busy_timeout = {}; {settings}", BUSY_TIMEOUT.as_millis());
        Ok(Self::new(AnyConnectOptions::from_str(&url)?, settings, false))
    }

    pub fn postgres(url: &DatabaseUrl) -> Result<Self> {
        Ok(Self::new(url.options()?, "SET client_min_messages = error".into(), true))
    }

    fn new(options: AnyConnectOptions, settings: String, is_remote: bool) -> Self {
        sqlx::any::install_default_drivers();
        Self { options: options.disable_statement_logging(), settings, is_remote }
    }

    pub async fn connect(&self) -> Result<AnyConnection> {
        let mut connection = self.options.connect().await?;
        connection.execute(AssertSqlSafe(self.settings.clone())).await?;
        Ok(connection)
    }

    /// Opens a transaction that writes.
    pub fn begin(&self, lock: Lock) -> String {
        if !self.is_remote {
            return "BEGIN IMMEDIATE".into();
        }
        let locks = match lock {
            Lock::Everything => format!("SELECT pg_advisory_xact_lock({LOCK_CLASS}, 0)"),
            Lock::Standings => {
                format!("SELECT pg_advisory_xact_lock_shared({LOCK_CLASS}, 0); {}", lock_standings())
            }
            Lock::Board(Board { map, mode, track, bots, .. }) => {
                let [a, b, c, d, ..] = MapHash::of(format!("{map} {mode} {track} {bots}").as_bytes()).0;
                let board = i32::from_le_bytes([a, b, c, d]) | 1;
                format!(
                    "SELECT pg_advisory_xact_lock_shared({LOCK_CLASS}, 0);
                     SELECT pg_advisory_xact_lock({LOCK_CLASS}, {board})"
                )
            }
        };
        // Each statement must see what the lock's last holder wrote, whatever the database's default.
        format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {}; {}; {locks}",
            LOCK_TIMEOUT.as_millis(),
            allow_silence(MAX_SILENCE)
        )
    }

    pub async fn migrate(&self, connection: &mut AnyConnection) -> Result<()> {
        let migration = |(sql, version): (&[&str; 2], i64)| {
            // Its checksum must not depend on the line endings of a checkout.
            let sql = AssertSqlSafe(sql[usize::from(self.is_remote)].replace('\r', "")).into_sql_str();
            Migration::new(version, "surfd".into(), MigrationType::Simple, sql, false)
        };
        let mut migrator = Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect());
        if !self.is_remote {
            migrator.run_direct(None, &mut *connection, false).await?;
            return board_rules::fill_in(connection).await;
        }
        let encoding: String = connection.fetch_one("SHOW server_encoding").await?.try_get(0)?;
        if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
            return Err(StoreError::Refused(format!("its encoding is {encoding}, and names need UTF8")));
        }
        // The migrator's own lock would outlast a server that vanished while holding it.
        migrator.set_locking(false);
        let mut transaction = connection.begin_with(AssertSqlSafe(self.begin(Lock::Everything))).await?;
        migrator.run_direct(None, &mut *transaction, false).await?;
        transaction.commit().await?;
        board_rules::fill_in(connection).await
    }

    /// Two programs that find a file new both migrate it, and the one that loses must look again.
    pub async fn prepare_file(&self) -> Result<AnyConnection> {
        for tries_left in (0..OPENING_TRIES).rev() {
            let attempt = async {
                let mut connection = self.connect().await?;
                self.migrate(&mut connection).await.map(|()| connection)
            };
            match attempt.await {
                Err(StoreError::Locked | StoreError::Refused(_) | StoreError::Database(_))
                    if tries_left > 0 =>
                {
                    tokio::time::sleep(BUSY_TIMEOUT / 5).await
                }
                result => return result,
            }
        }
        Err(StoreError::Locked)
    }
}

/// Its number is even, and those of boards are odd.
pub(crate) fn lock_standings() -> String {
    format!("SELECT pg_advisory_xact_lock({LOCK_CLASS}, 2)")
}

pub(crate) fn allow_silence(time: Duration) -> String {
    format!("SET LOCAL idle_in_transaction_session_timeout = {}", time.as_millis())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_commit_is_synced_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let mut connection =
            Engine::sqlite(&folder.path().join("a"), u64::MAX).unwrap().connect().await.unwrap();
        for (setting, expected) in [("PRAGMA fullfsync", 1), ("PRAGMA synchronous", 2)] {
            assert_eq!(connection.fetch_one(setting).await.unwrap().get::<i64, _>(0), expected, "{setting}");
        }
    }
}
