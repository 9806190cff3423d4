//! Connections, and the deadline on all that is said over one.
//!
//! sqlx's own pool is not used: it waits without end on a hung connection that is handed back, and hides why
//! a new one failed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::TryStreamExt;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, Row as _};
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};

use crate::engine::{Engine, Lock, MAX_SILENCE, allow_silence, lock_standings};
use crate::file::DatabaseFile;
use crate::sql::{Row, Sql};
use crate::{Result, StoreError};

const MAX_CONNECTIONS: u32 = 6;
/// Times that one call opens a file again, should it keep changing.
const MAX_REOPENINGS: u32 = 4;
/// For a connection that has been idle to show that it lives.
const PING_PATIENCE: Duration = Duration::from_secs(2);
const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(10);
const SLOW_PATIENCE: Duration = Duration::from_secs(120);
/// A migration may go through every finish, and begins again if it is broken off.
const MIGRATION_PATIENCE: Duration = Duration::from_secs(1200);
/// A statement gets a second more for each so many bytes that it sends.
const LEAST_BYTES_PER_SECOND: usize = 256 << 10;

pub(crate) struct Connections {
    pub engine: Engine,
    /// Of an SQLite database that is written to.
    file: Option<DatabaseFile>,
    idle: Mutex<Vec<AnyConnection>>,
    places: Arc<Semaphore>,
    /// Queues this program's own writers, so that they do not time out on each other.
    turn: tokio::sync::Mutex<()>,
    /// A remote database may be away at first, and is migrated when it is first reached.
    migrated: OnceCell<()>,
}

/// One connection, borrowed. Dropped in a transaction or in a statement, it is closed, which rolls back.
pub(crate) struct Session<'a> {
    source: &'a Connections,
    /// Given up after a failure.
    connection: Option<AnyConnection>,
    is_in_statement: bool,
    in_transaction: bool,
    place: Option<OwnedSemaphorePermit>,
    /// Of a store that may use only some of the connections.
    pub share: Option<OwnedSemaphorePermit>,
    _turn: Option<tokio::sync::MutexGuard<'a, ()>>,
}

impl Connections {
    pub fn new(engine: Engine, file: Option<DatabaseFile>) -> Self {
        Self {
            engine,
            file,
            idle: Mutex::default(),
            places: Arc::new(Semaphore::new(MAX_CONNECTIONS as usize)),
            turn: tokio::sync::Mutex::default(),
            migrated: OnceCell::new(),
        }
    }

    pub async fn read(&self) -> Result<Session<'_>> {
        let place = Some(self.place().await?);
        let connection = Some(self.take().await?);
        Ok(Session {
            source: self,
            connection,
            is_in_statement: false,
            in_transaction: false,
            place,
            share: None,
            _turn: None,
        })
    }

    pub async fn write(&self, lock: Lock<'_>) -> Result<Session<'_>> {
        let turn = self.turn.lock().await;
        if let Some(file) = &self.file {
            // The check must hold no place, since whoever opens the file again waits for all of them.
            drop(self.place().await?);
            file.check_sound().await?;
            if file.has_long_log() {
                file.checkpoint().await?;
            }
        }
        let mut session = self.read().await?;
        session._turn = Some(turn);
        session.begin(self.engine.begin(lock)).await?;
        Ok(session)
    }

    pub async fn check_file(&self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let _turn = self.turn.lock().await;
        drop(self.place().await?);
        // Even into a damaged file, since the host is about to put a backup in its place.
        let emptied = file.checkpoint().await;
        file.check_sound().await.and(emptied)
    }

    /// The right to a connection, to the database as it is on disk now.
    async fn place(&self) -> Result<OwnedSemaphorePermit> {
        for _ in 0..MAX_REOPENINGS {
            let place = self.places.clone().acquire_owned().await.map_err(|_| closed())?;
            let Some(file) = self.file.as_ref().filter(|file| !file.is_unchanged()) else { return Ok(place) };
            drop(place);
            let mut holder = file.holder.lock().await;
            // Another caller may have been first, or the change was our own checkpoint's.
            if !file.is_unchanged() {
                let _all = self.places.acquire_many(MAX_CONNECTIONS).await.map_err(|_| closed())?;
                let idle = std::mem::take(&mut *self.idle());
                file.reopen(&mut holder, idle, &self.engine).await?;
            }
        }
        Err(StoreError::Locked)
    }

    pub async fn close(&self) {
        let holder = match &self.file {
            Some(file) => Some(file.holder.lock().await),
            None => None,
        };
        // Those of a remote database are not waited for, since they may have hung.
        let _all =
            if self.engine.is_remote { None } else { self.places.acquire_many(MAX_CONNECTIONS).await.ok() };
        self.places.close();
        let idle = std::mem::take(&mut *self.idle());
        for connection in idle.into_iter().chain(holder.and_then(|mut holder| holder.take())) {
            let _ = self.within(PING_PATIENCE, connection.close()).await;
        }
    }

    async fn take(&self) -> Result<AnyConnection> {
        let idle = self.idle().pop();
        if let Some(mut connection) = idle {
            if !self.engine.is_remote || self.within(PING_PATIENCE, connection.ping()).await.is_ok() {
                return Ok(connection);
            }
            // The others have most likely gone the same way.
            self.idle().clear();
        }
        let mut connection = self.within(CONNECT_PATIENCE, self.engine.connect()).await?;
        if self.engine.is_remote {
            let migrate = self.within(MIGRATION_PATIENCE, self.engine.migrate(&mut connection));
            self.migrated.get_or_try_init(|| migrate).await.map_err(StoreError::into_refusal)?;
        }
        Ok(connection)
    }

    /// Only a remote database has deadlines. A file's own calls cannot be broken off.
    async fn within<T, E: Into<StoreError>>(
        &self,
        patience: Duration,
        work: impl Future<Output = std::result::Result<T, E>>,
    ) -> Result<T> {
        if !self.engine.is_remote {
            return work.await.map_err(Into::into);
        }
        let silence = |_| StoreError::Away(format!("no answer came in {} s", patience.as_secs()));
        tokio::time::timeout(patience, work).await.map_err(silence)?.map_err(Into::into)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<AnyConnection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Session<'_> {
    pub async fn begin(&mut self, statements: String) -> Result<()> {
        self.in_transaction = true;
        self.script(statements).await
    }

    pub async fn commit(mut self) -> Result<()> {
        self.script("COMMIT".into()).await?;
        self.in_transaction = false;
        self.source.file.as_ref().map_or(Ok(()), DatabaseFile::check_in_place)
    }

    /// A file has one writer at a time anyway.
    pub async fn lock_standings(&mut self) -> Result<()> {
        if self.source.engine.is_remote { self.script(lock_standings()).await } else { Ok(()) }
    }

    pub async fn rows(&mut self, sql: Sql) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.fetch(sql, |row| {
            rows.push(row);
            Ok(())
        })
        .await?;
        Ok(rows)
    }

    /// Shows the rows as they come.
    pub async fn each(&mut self, sql: Sql, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        self.fetch(sql, |row| visit(&row)).await
    }

    async fn fetch(&mut self, sql: Sql, mut take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let sending = Duration::from_secs((sql.bytes / LEAST_BYTES_PER_SECOND) as u64);
        // A statement that is still on its way counts as silence.
        if self.source.engine.is_remote && !sending.is_zero() {
            self.script(allow_silence(MAX_SILENCE + sending)).await?;
        }
        let patience = sending + if sql.is_slow { SLOW_PATIENCE } else { PATIENCE };
        let (source, connection) = (self.source, self.start_statement()?);
        let fetching = async {
            let mut rows = connection.fetch(sql.into_query());
            while let Some(row) = source.within(patience, rows.try_next()).await? {
                take(row)?;
            }
            Ok(())
        };
        let result = fetching.await;
        self.end_statement(result).await
    }

    pub async fn row(&mut self, sql: Sql) -> Result<Option<Row>> {
        Ok(self.rows(sql).await?.pop())
    }

    /// The first column of the only row, if there is one.
    pub async fn value<T>(&mut self, sql: Sql) -> Result<Option<T>>
    where
        T: for<'r> sqlx::Decode<'r, sqlx::Any> + sqlx::Type<sqlx::Any>,
    {
        Ok(self.row(sql).await?.map(|row| row.try_get(0)).transpose()?)
    }

    /// For a statement that ends in `RETURNING id`.
    pub async fn insert(&mut self, sql: Sql) -> Result<i64> {
        self.value(sql).await?.ok_or_else(|| StoreError::Database("a row was not stored".into()))
    }

    pub async fn execute(&mut self, sql: Sql) -> Result<()> {
        self.rows(sql).await.map(drop)
    }

    async fn script(&mut self, statements: String) -> Result<()> {
        let (source, connection) = (self.source, self.start_statement()?);
        let result = source.within(PATIENCE, connection.execute(AssertSqlSafe(statements))).await;
        self.end_statement(result.map(drop)).await
    }

    fn start_statement(&mut self) -> Result<&mut AnyConnection> {
        let is_broken_off = std::mem::replace(&mut self.is_in_statement, true);
        self.connection.as_mut().filter(|_| !is_broken_off).ok_or_else(closed)
    }

    /// After a failure a remote connection is given up. A file's is kept, as a full disk may allow no other.
    async fn end_statement(&mut self, result: Result<()>) -> Result<()> {
        let mut connection = self.connection.take().ok_or_else(closed)?;
        self.is_in_statement = false;
        if result.is_err() && self.source.engine.is_remote {
            return result;
        }
        if let (Err(StoreError::Corrupt(cause)), Some(file)) = (&result, &self.source.file) {
            file.note_damage(cause);
        }
        if result.is_err() && std::mem::take(&mut self.in_transaction) {
            // It fails only where the error has already rolled back.
            let _ = connection.execute("ROLLBACK").await;
        }
        self.connection = Some(connection);
        result
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        let Some(mut connection) = self.connection.take().filter(|_| !self.in_transaction) else { return };
        if !self.is_in_statement {
            return self.source.idle().push(connection);
        }
        // The driver cannot interrupt a statement. One whose caller has gone ends at its next row, and keeps its place
        // until then, or abandoned ones would pile up.
        if let (Some(share), Ok(runtime)) = (self.share.take(), tokio::runtime::Handle::try_current()) {
            let place = self.place.take();
            runtime.spawn(async move {
                let _ = tokio::time::timeout(PATIENCE, connection.ping()).await;
                drop((connection, place, share));
            });
        }
    }
}

pub(crate) fn closed() -> StoreError {
    StoreError::Database("it has been closed".into())
}
