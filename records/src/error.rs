//! What can go wrong, and whether trying again can help.

use std::path::PathBuf;

use sqlx::migrate::MigrateError;
use surfd_protocol::replay::Mismatch;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("the database is locked by another program")]
    Locked,
    #[error("the database or its disk is full")]
    Full,
    #[error("the database has version {0}, which is newer than this surfd; update surfd")]
    Newer(i64),
    #[error("the replay does not prove the time: {0}")]
    Unproved(#[from] Mismatch),
    #[error("{0}")]
    Invalid(&'static str),
    #[error("the database holds a damaged value: {0}")]
    Damaged(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error("the database failed: {0}")]
    Database(String),
}

impl StoreError {
    /// The same call may work in a moment.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Locked)
    }

    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const BUSY: i32 = 5;
        const LOCKED: i32 = 6;
        const FULL: i32 = 13;
        let Some(cause) = error.as_database_error() else {
            return if matches!(error, sqlx::Error::PoolTimedOut) {
                Self::Locked
            } else {
                Self::Database(error.to_string())
            };
        };
        // The low byte of an extended code is its family.
        match cause.code().and_then(|code| code.parse::<i32>().ok()).map(|code| code & 0xff) {
            Some(BUSY | LOCKED) => Self::Locked,
            Some(FULL) => Self::Full,
            _ => Self::Database(cause.message().to_owned()),
        }
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => cause.into(),
            MigrateError::VersionMissing(version) => Self::Newer(version),
            other => Self::Database(other.to_string()),
        }
    }
}

impl From<tokio::task::JoinError> for StoreError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Database(error.to_string())
    }
}
