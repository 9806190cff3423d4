//! Removes records. Their replays, splits and places go with them.

use surfd_protocol::PlayerKey;

use crate::board::{GONE, key};
use crate::engine::Lock;
use crate::session::Session;
use crate::sql::Sql;
use crate::{Board, RecordId, Result, Store, Variant};

impl Store {
    /// The player's earlier best takes its place. Gives its overall board, or `None` if there was no such record.
    pub async fn delete(&self, id: RecordId) -> Result<Option<Board>> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let Some(row) = db.row(Sql::new("DELETE FROM finishes WHERE id = $1 RETURNING *").bind(id)).await?
        else {
            return db.commit().await.map(|()| None);
        };
        let board = Board::read(&row, false)?;
        for stale in db.refresh_best(&board, &Variant::read(&row)?, key(&row)?).await? {
            db.settle(stale).await?;
        }
        tidy_and_commit(db).await.map(|()| Some(board))
    }

    /// Removes a player's name and every finish of theirs, and gives the number of those.
    pub async fn wipe(&self, key: PlayerKey) -> Result<u64> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let key = db.player_of(key).await?;
        let stale = "UPDATE boards SET is_stale = 1 WHERE id IN (SELECT board FROM bests WHERE player = $1)";
        db.execute(Sql::new(stale).bind(key)).await?;
        db.execute(
            Sql::new("UPDATE bests SET seconds = $2, finish = 0 WHERE player = $1").bind(key).bind(GONE),
        )
        .await?;
        let finishes = Sql::new("DELETE FROM finishes WHERE player = $1 RETURNING id");
        let count = db.rows(finishes.bind(key).slow()).await?.len();
        for key in db.keys_of(key).await? {
            db.execute(Sql::new("DELETE FROM players WHERE player = $1").bind(key)).await?;
        }
        tidy_and_commit(db).await?;
        self.settle().await.map(|_| count as u64)
    }

    /// Removes finishes from before a time of day that never were a personal best. Gives their number.
    #[doc(hidden)]
    pub async fn prune(&self, before: i64) -> Result<u64> {
        /// In one transaction.
        const BATCH: usize = 1000;
        let mut count = 0;
        loop {
            let delete = Sql::new(
                "DELETE FROM finishes WHERE id IN (SELECT id FROM finishes WHERE kept = 0 AND finished_at < $1 LIMIT $2)
                 RETURNING id",
            );
            let mut db = self.connections.write(Lock::Standings).await?;
            let deleted = db.rows(delete.bind(before).bind(BATCH as i64)).await?.len();
            db.commit().await?;
            count += deleted as u64;
            if deleted < BATCH {
                return Ok(count);
            }
        }
    }
}

async fn tidy_and_commit(mut db: Session<'_>) -> Result<()> {
    db.execute(Sql::new("DELETE FROM maps WHERE NOT EXISTS (SELECT 1 FROM replays WHERE map_hash = hash)"))
        .await?;
    db.count_edit().await?;
    db.commit().await
}
