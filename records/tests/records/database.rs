//! An empty database for one test: SQLite, or PostgreSQL if `TEST_POSTGRES` has the URL of one.

use std::path::Path;

use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use surfd_records::Store;
use tempfile::TempDir;

pub struct Database {
    folder: TempDir,
    pub url: Option<AnyConnectOptions>,
}

impl Database {
    pub fn sqlite() -> Self {
        sqlx::any::install_default_drivers();
        Self { folder: TempDir::new().unwrap(), url: None }
    }

    pub async fn new() -> Self {
        if std::env::var_os("TEST_POSTGRES").is_some() { Self::postgres("").await } else { Self::sqlite() }
    }

    /// `options` are those of `CREATE DATABASE`.
    pub async fn postgres(options: &str) -> Self {
        let (local, name) = (Self::sqlite(), format!("test_{}", fastrand::u64(..)));
        let mut url: AnyConnectOptions =
            std::env::var("TEST_POSTGRES").expect("see .ci/run").parse().unwrap();
        let mut server = AnyConnection::connect_with(&url).await.unwrap();
        server.execute(AssertSqlSafe(format!("CREATE DATABASE {name} {options}"))).await.unwrap();
        url.database_url.set_path(&name);
        Self { url: Some(url), ..local }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// As another server would.
    pub async fn open(&self) -> Store {
        match &self.url {
            Some(url) => Store::postgres(&url.database_url.to_string().into()).unwrap(),
            None => Store::open(self.path()).await.unwrap(),
        }
    }
}

/// Another program's connection.
pub async fn outsider(database: &Database) -> AnyConnection {
    let file = || format!("sqlite:{}", database.path().join(Store::FILE_NAME).display()).parse().unwrap();
    AnyConnection::connect_with(&database.url.clone().unwrap_or_else(file)).await.unwrap()
}

pub async fn count(database: &Database, table: &str) -> i64 {
    let sql = AssertSqlSafe(format!("SELECT COUNT(*) FROM {table}"));
    sqlx::query_scalar(sql).fetch_one(&mut outsider(database).await).await.unwrap()
}
