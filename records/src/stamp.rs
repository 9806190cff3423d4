//! Notices what other programs have done to a map's boards.

use sqlx::Row as _;

use crate::sql::Sql;
use crate::{Result, Store};

/// Compare two, taken at different times.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stamp {
    /// Grows when records are deleted or imported, or keys are linked, which may change anyone's best.
    pub edits: i64,
    /// The time to beat on each of the map's boards.
    pub records: Vec<f64>,
}

impl Store {
    #[doc(hidden)]
    pub async fn stamp(&self, map: &str) -> Result<Stamp> {
        let mut db = self.connections.read().await?;
        let edits = db.value(Sql::new("SELECT number FROM edits")).await?.unwrap_or(0);
        let records =
            Sql::new("SELECT record FROM named_boards WHERE map = $1 AND pro = 0 AND size > 0 ORDER BY id");
        let rows = db.rows(records.bind(map)).await?;
        Ok(Stamp { edits, records: rows.iter().map(|row| row.try_get(0)).collect::<sqlx::Result<_>>()? })
    }
}
