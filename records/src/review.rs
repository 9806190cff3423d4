//! What was measured of a run to judge whether a person made it, and the runs that staff should look at.

use serde::Serialize;
use sqlx::Row as _;

use crate::engine::Lock;
use crate::sql::{Row, Sql};
use crate::{Figures, Page, Record, RecordId, Result, Store};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Review {
    /// JSON.
    pub figures: String,
    /// Why the run is flagged, if it is.
    pub reason: Option<String>,
}

impl Review {
    pub(crate) fn of(figures: &Figures) -> Self {
        Self { figures: serde_json::to_string(figures).unwrap_or_default(), reason: figures.suspicion() }
    }

    /// In words, or as they are stored if this release cannot read them.
    pub fn describe_figures(&self) -> String {
        serde_json::from_str::<Figures>(&self.figures)
            .map_or_else(|_| self.figures.clone(), |it| it.to_string())
    }

    pub(crate) fn read(row: &Row) -> Result<Self> {
        Ok(Self { figures: row.try_get("figures")?, reason: row.try_get("reason")? })
    }

    /// It does nothing for a finish that is gone, or that has a review: a save may be repeated after staff have looked.
    pub(crate) fn insert(&self, id: RecordId) -> Sql {
        Sql::new(
            "INSERT INTO reviews (finish, figures, reason) SELECT id, $2, $3 FROM finishes WHERE id = $1
             ON CONFLICT DO NOTHING",
        )
        .bind(id)
        .bind(&*self.figures)
        .bind(self.reason.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flagged {
    #[serde(flatten)]
    pub record: Record,
    pub figures: String,
    pub reason: String,
}

#[doc(hidden)]
impl Store {
    pub async fn review(&self, id: RecordId) -> Result<Option<Review>> {
        let rows = self.rows(Sql::new("SELECT * FROM reviews WHERE finish = $1").bind(id)).await?;
        rows.first().map(Review::read).transpose()
    }

    /// How late the latest of a run's commands reached the server, if that is known.
    pub async fn lateness_ms(&self, id: RecordId) -> Result<Option<i64>> {
        let rows = self.rows(Sql::new("SELECT lateness_ms FROM finishes WHERE id = $1").bind(id)).await?;
        Ok(rows.first().map(|row| row.try_get(0)).transpose()?.flatten())
    }

    /// Of every style and stage, newest first. Bots' runs are apart, or they would bury people's.
    pub async fn flagged(&self, bots: bool, page: Page) -> Result<Vec<Flagged>> {
        let sql =
            Sql::new("SELECT reviews.* FROM reviews JOIN finishes ON id = finish WHERE reason IS NOT NULL")
                .with(" AND bots = ", bots)
                .push(" ORDER BY finish DESC");
        let mut flagged = Vec::new();
        for row in self.rows(page.of(sql)).await? {
            let (figures, reason) = (row.try_get("figures")?, row.try_get("reason")?);
            let record = self.record(row.try_get("finish")?).await?;
            flagged.extend(record.map(|record| Flagged { record, figures, reason }));
        }
        Ok(flagged)
    }

    /// False if it was not flagged. Its figures stay.
    pub async fn clear_flag(&self, id: RecordId) -> Result<bool> {
        let mut db = self.connections.write(Lock::Standings).await?;
        let clear =
            "UPDATE reviews SET reason = NULL WHERE finish = $1 AND reason IS NOT NULL RETURNING finish";
        let cleared = db.row(Sql::new(clear).bind(id)).await?;
        db.commit().await.map(|()| cleared.is_some())
    }
}
