//! Admins' commands about runs whose figures are unlike a person's.

use surfd_records::{Flagged, Record, RecordId, Review};

use crate::commands::Reply;
use crate::game::{clock_time, describe_board};
use crate::services::RoomServices;
use crate::services::queries::{LINES, listing};

fn record_id(text: &str) -> Result<RecordId, &'static str> {
    text.trim_start_matches('#').parse().map_err(|_| "Give the run's ID, as \"flagged\" shows it.")
}

fn describe(record: &Record, review: &Review) -> String {
    let Record { id, player, seconds, board, style, stage, .. } = record;
    format!(
        "#{id} {player}, {} on {} ({}): {} ({}). Watch: /?replay={id}",
        clock_time(*seconds),
        board.map,
        describe_board(board, style, *stage),
        review.reason.as_deref().unwrap_or("not flagged"),
        review.describe_figures(),
    )
}

impl RoomServices {
    pub(super) async fn list_flagged(&self, arguments: &str) -> Reply {
        let store = &self.shared.store;
        if ["", "bots"].contains(&arguments) {
            let flagged =
                store.flagged(arguments == "bots", LINES).await.map_err(|error| error.to_string())?;
            let lines = flagged.into_iter().map(|Flagged { record, figures, reason }| {
                describe(&record, &Review { figures, reason: Some(reason) })
            });
            return Ok(listing("The newest flagged runs", lines));
        }
        let id = record_id(arguments)?;
        let record = store.record(id).await.map_err(|error| error.to_string())?;
        let review = store.review(id).await.map_err(|error| error.to_string())?;
        let lateness = store.lateness_ms(id).await.map_err(|error| error.to_string())?;
        let lateness = lateness.map(|millis| format!("At worst, a command of #{id} came {millis} ms late."));
        let lines =
            record.zip(review).map(|(record, review)| describe(&record, &review)).into_iter().chain(lateness);
        lines.reduce(|all, line| all + "\n" + &line).ok_or(format!("There are no figures of a run #{id}."))
    }

    pub(super) async fn unflag(&self, id: &str) -> Reply {
        let id = record_id(id)?;
        match self.shared.store.clear_flag(id).await.map_err(|error| error.to_string())? {
            true => Ok(format!("#{id} is no longer flagged.")),
            false => Err(format!("There is no flagged run #{id}.")),
        }
    }
}
