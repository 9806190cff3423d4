//! Opens the database.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::board_rules::Served;
use crate::engine::Engine;
use crate::file::DatabaseFile;
use crate::session::{Connections, Session, closed};
use crate::sql::{Row, Sql};
use crate::{DatabaseUrl, Result, StoreError, Variant};

/// Clones share their connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) connections: Arc<Connections>,
    pub(crate) served: Arc<Served>,
    /// The style and stage of the boards that its calls are about.
    pub(crate) variant: Arc<Variant>,
    /// Limits the connections that it reads with.
    share: Option<Arc<Semaphore>>,
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}

impl Store {
    #[doc(hidden)]
    pub const FILE_NAME: &str = "records.sqlite";

    /// Opens the SQLite database in a data folder, making both if need be.
    pub async fn open(folder: &Path) -> Result<Self> {
        Self::open_limited(folder, u64::MAX).await
    }

    /// `None` where there is no database. It makes none.
    #[doc(hidden)]
    pub async fn open_existing(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE_NAME);
        if !path.try_exists().map_err(StoreError::at(&path))? {
            return Ok(None);
        }
        Self::open(folder).await.map(Some)
    }

    /// As [`Store::open`], but a write that would grow the file past `max_bytes` is [`StoreError::Full`].
    #[doc(hidden)]
    pub async fn open_limited(folder: &Path, max_bytes: u64) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(StoreError::at(folder))?;
        let path = folder.join(Self::FILE_NAME);
        let engine = Engine::sqlite(&path, max_bytes)?;
        let file = DatabaseFile::open(&path, &engine).await?;
        Ok(Self::new(Connections::new(engine, Some(file))))
    }

    /// A PostgreSQL database, which many servers may share. This only checks the URL: the first call that
    /// reaches the database makes its tables. The runtime needs its I/O driver.
    pub fn postgres(url: &DatabaseUrl) -> Result<Self> {
        Ok(Self::new(Connections::new(Engine::postgres(url)?, None)))
    }

    fn new(connections: Connections) -> Self {
        Self {
            connections: Arc::new(connections),
            served: Arc::default(),
            variant: Arc::default(),
            share: None,
        }
    }

    /// The same database, where every call that names a board means that of this style and stage.
    #[doc(hidden)]
    pub fn of(&self, variant: Variant) -> Self {
        Self { variant: Arc::new(variant), ..self.clone() }
    }

    /// The same database, read through no more than so many connections at once, so that the rest stay free.
    #[doc(hidden)]
    pub fn limited_to(&self, connections: usize) -> Self {
        Self { share: Some(Arc::new(Semaphore::new(connections))), ..self.clone() }
    }

    pub(crate) async fn read(&self) -> Result<Session<'_>> {
        let share = match self.share.clone() {
            Some(share) => Some(share.acquire_owned().await.map_err(|_| closed())?),
            None => None,
        };
        let mut session = self.connections.read().await?;
        session.share = share;
        Ok(session)
    }

    /// Makes sure that an SQLite file is in place and not known to be damaged, and empties its log into it. A
    /// server calls this often. It does nothing on PostgreSQL.
    #[doc(hidden)]
    pub async fn check_file(&self) -> Result<()> {
        self.connections.check_file().await
    }

    /// Waits for calls under way, and folds the log into the file. Nothing saved is lost without it.
    pub async fn close(&self) {
        self.connections.close().await;
    }

    pub(crate) async fn rows(&self, sql: Sql) -> Result<Vec<Row>> {
        self.read().await?.rows(sql).await
    }

    pub(crate) async fn blob(&self, sql: Sql) -> Result<Option<Vec<u8>>> {
        self.read().await?.value(sql.slow()).await
    }
}
