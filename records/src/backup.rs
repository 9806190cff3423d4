//! Copies an SQLite database to a new file, which appears whole or not at all.

use std::io;
use std::path::{Path, PathBuf};

use sqlx::{Connection, Executor};
use tempfile::NamedTempFile;

use crate::sql::Sql;
use crate::{Result, Store, StoreError};

pub(crate) struct Backup {
    draft: NamedTempFile,
    path: PathBuf,
}

impl Backup {
    pub fn begin(path: &Path) -> Result<Self> {
        let whole = std::path::absolute(path).map_err(StoreError::at(path))?;
        let draft = NamedTempFile::new_in(whole.parent().unwrap_or(&whole)).map_err(StoreError::at(path))?;
        Ok(Self { draft, path: whole })
    }

    /// Run it on the database, and then call [`Backup::keep`].
    pub fn statement(&self) -> Result<Sql> {
        let name = self.draft.path().to_str().ok_or(StoreError::Invalid("a backup's path must be UTF-8"))?;
        Ok(Sql::new("VACUUM INTO $1").bind(name))
    }

    /// It never overwrites.
    pub async fn keep(self) -> Result<()> {
        let path = self.path.clone();
        let keep = move || {
            self.draft.as_file().sync_all()?;
            self.draft.persist_noclobber(&self.path)?;
            self.path.parent().map_or(Ok(()), sync_folder)
        };
        tokio::task::spawn_blocking(keep).await?.map_err(StoreError::at(path))
    }
}

/// Puts the names of its files on disk. Windows cannot open a folder for this.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { std::fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

impl Store {
    /// Writes a whole and consistent copy to a new file, while saving goes on. It never overwrites.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        if self.connections.engine.is_remote {
            return Err(StoreError::Invalid("the records are in PostgreSQL: back them up with pg_dump"));
        }
        if path.exists() {
            return Err(StoreError::at(path)(io::ErrorKind::AlreadyExists.into()));
        }
        let backup = Backup::begin(path)?;
        drop(self.connections.read().await?);
        // Its own connection, or opening the file again would wait for the backup, and every save for that.
        let mut connection = self.connections.engine.connect().await?;
        connection.execute(backup.statement()?.into_query()).await?;
        connection.close().await?;
        backup.keep().await
    }
}
