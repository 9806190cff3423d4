//! What can go wrong, and whether trying again can help.

use std::path::PathBuf;

use sqlx::migrate::MigrateError;
use sqlx::postgres::PgDatabaseError;
use surfd_protocol::replay::Mismatch;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("the database is locked by another program")]
    Locked,
    #[error("the database is away: {0}")]
    Away(String),
    /// It answers, but will not be used until its host changes something.
    #[error("the database cannot be used: {0}")]
    Refused(String),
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
    #[error("the database file is damaged: {0}")]
    Corrupt(String),
}

impl StoreError {
    /// The same call may work later, once the database is back. One that found it full needs room first.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Locked | Self::Away(_) | Self::Refused(_) | Self::Newer(_) | Self::Corrupt(_))
    }

    /// For a failure to make the tables, which is no fault of the call that met it.
    pub(crate) fn into_refusal(self) -> Self {
        if let Self::Database(cause) = self { Self::Refused(cause) } else { self }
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
        match &error {
            sqlx::Error::Database(cause) => match cause.try_downcast_ref::<PgDatabaseError>() {
                Some(cause) => of_postgres(cause.code(), cause.message().into()),
                None => of_sqlite(&cause.code().unwrap_or_default(), cause.message().into()),
            },
            // TLS reports a certificate that is not trusted this way.
            sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::InvalidData => {
                Self::Refused(cause.to_string())
            }
            sqlx::Error::Io(cause) => Self::Away(cause.to_string()),
            sqlx::Error::Protocol(cause) => Self::Away(cause.clone()),
            sqlx::Error::Tls(cause) | sqlx::Error::Configuration(cause) => Self::Refused(cause.to_string()),
            _ => Self::Database(error.to_string()),
        }
    }
}

/// Only a fault in the data itself is final. Whatever else goes wrong, someone can mend while finishes wait.
fn of_sqlite(code: &str, message: String) -> StoreError {
    /// Such as a missing table.
    const ERROR: i32 = 1;
    const BUSY: i32 = 5;
    const LOCKED: i32 = 6;
    const CORRUPT: i32 = 11;
    const FULL: i32 = 13;
    const TOO_BIG: i32 = 18;
    const CONSTRAINT: i32 = 19;
    const MISMATCH: i32 = 20;
    const NOT_A_DATABASE: i32 = 26;
    // The low byte of an extended code is its family.
    match code.parse::<i32>().map(|code| code & 0xff) {
        Ok(BUSY | LOCKED) => StoreError::Locked,
        Ok(FULL) => StoreError::Full,
        Ok(CORRUPT | NOT_A_DATABASE) => StoreError::Corrupt(message),
        Ok(ERROR) => StoreError::Refused(message),
        Ok(TOO_BIG | CONSTRAINT | MISMATCH) => StoreError::Database(message),
        _ => StoreError::Away(message),
    }
}

/// As [`of_sqlite`].
fn of_postgres(code: &str, message: String) -> StoreError {
    const LOCK_NOT_AVAILABLE: &str = "55P03";
    match code.get(..2).unwrap_or_default() {
        _ if code == LOCK_NOT_AVAILABLE => StoreError::Locked,
        // A bad value, a broken constraint, a value too large, a trigger's objection.
        "22" | "23" | "54" | "P0" => StoreError::Database(message),
        // The login, the database's name, the schema, a missing table or privilege.
        "28" | "3D" | "3F" | "42" => StoreError::Refused(message),
        _ => StoreError::Away(message),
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
