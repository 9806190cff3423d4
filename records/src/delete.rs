//! Removes records. Their replays, splits and places go with them.

use surfd_protocol::PlayerKey;

use crate::board::key;
use crate::engine::Lock;
use crate::session::Session;
use crate::sql::Sql;
use crate::{Board, RecordId, Result, Store};

impl Store {
    /// The player's earlier best takes its place. Gives its overall board, or `None` if there was no such record.
    pub async fn delete(&self, id: RecordId) -> Result<Option<Board>> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let Some(row) = db.row(Sql::new("DELETE FROM finishes WHERE id = $1 RETURNING *").bind(id)).await?
        else {
            return db.commit().await.map(|()| None);
        };
        let board = Board::read(&row, false)?;
        board.refresh(&mut db, key(&row)?).await?;
        tidy_and_commit(db).await.map(|()| Some(board))
    }

    /// Removes a player's name and every finish of theirs, and gives the number of those.
    pub async fn wipe(&self, key: PlayerKey) -> Result<u64> {
        let mut db = self.connections.write(Lock::Everything).await?;
        let finishes = Sql::new("DELETE FROM finishes WHERE player = $1 RETURNING id");
        let count = db.rows(finishes.bind(key).slow()).await?.len();
        db.execute(Sql::new("DELETE FROM players WHERE player = $1").bind(key)).await?;
        tidy_and_commit(db).await.map(|()| count as u64)
    }
}

async fn tidy_and_commit(mut db: Session<'_>) -> Result<()> {
    db.execute(Sql::new("DELETE FROM maps WHERE NOT EXISTS (SELECT 1 FROM replays WHERE map_hash = hash)"))
        .await?;
    db.count_edit().await?;
    db.commit().await
}
