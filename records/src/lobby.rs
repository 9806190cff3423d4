//! Where servers that share a PostgreSQL tell each other of their rooms.

use sqlx::Row as _;

use crate::sql::Sql;
use crate::{Result, Store};

/// The database's own clock, since the servers' may disagree.
const NOW: &str = "CAST(EXTRACT(EPOCH FROM now()) AS BIGINT)";
/// A server that has said nothing for this long is taken to have ended.
const STALE_SECONDS: u32 = 20;
const MAX_SERVERS: u32 = 128;

impl Store {
    /// Stores what `server` says of its rooms, or with `None` forgets it. Gives what the others say, by server. It
    /// needs PostgreSQL.
    #[doc(hidden)]
    pub async fn share_rooms(&self, server: &str, rooms: Option<&str>) -> Result<Vec<(String, String)>> {
        // Each statement stands by itself, so no lock is needed.
        let mut db = self.connections.read().await?;
        let forget = Sql::new(format_args!("DELETE FROM lobby WHERE seen < {NOW} - {STALE_SECONDS}"));
        let Some(rooms) = rooms else {
            return db.execute(forget.with(" OR server = ", server)).await.map(|()| Vec::new());
        };
        db.execute(forget).await?;
        let own = Sql::new(format_args!(
            "INSERT INTO lobby (server, seen, rooms) VALUES ($1, {NOW}, $2)
             ON CONFLICT (server) DO UPDATE SET seen = excluded.seen, rooms = excluded.rooms"
        ));
        db.execute(own.bind(server).bind(rooms)).await?;
        let others = Sql::new(format_args!(
            "SELECT server, rooms FROM lobby WHERE server <> $1 ORDER BY server LIMIT {MAX_SERVERS}"
        ));
        db.rows(others.bind(server)).await?.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
    }
}
