//! Removes records. Their replays, splits and places go with them.

use surfd_protocol::PlayerKey;

use crate::board::key;
use crate::{Board, RecordId, Result, Store};

const DROP_UNUSED_MAPS: &str =
    "DELETE FROM maps WHERE NOT EXISTS (SELECT 1 FROM replays WHERE map_hash = hash)";

impl Store {
    /// The player's earlier best takes its place. Gives its overall board, or `None` if there was no such record.
    pub async fn delete(&self, id: RecordId) -> Result<Option<Board>> {
        let (_turn, mut db) = self.begin_writing().await?;
        let deleted = sqlx::query("DELETE FROM finishes WHERE id = $1 RETURNING *").bind(id);
        let Some(row) = deleted.fetch_optional(&mut *db).await? else { return Ok(None) };
        let board = Board::read(&row, false)?;
        board.refresh(&mut db, key(&row)?).await?;
        sqlx::query(DROP_UNUSED_MAPS).execute(&mut *db).await?;
        db.commit().await?;
        Ok(Some(board))
    }

    /// Removes a player's name and every finish of theirs, and gives the number of those.
    pub async fn wipe(&self, key: PlayerKey) -> Result<u64> {
        let ((_turn, mut db), key) = (self.begin_writing().await?, key.to_string());
        let done = sqlx::query("DELETE FROM finishes WHERE player = $1").bind(&key).execute(&mut *db).await?;
        sqlx::query("DELETE FROM players WHERE player = $1").bind(&key).execute(&mut *db).await?;
        sqlx::query(DROP_UNUSED_MAPS).execute(&mut *db).await?;
        db.commit().await?;
        Ok(done.rows_affected())
    }
}
