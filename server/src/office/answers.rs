//! Reading the records for the room and its players.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use surfd_movement::ZoneKind;
use surfd_protocol::replay::Label;
use surfd_records::{Board, Filter, Page, Ranked, Record, RecordId, StoreError};

use super::Office;
use crate::room::{Asker, Best, Bests, Ghost, Question, Reply, clock_time, place_name, track_name};

const LINES: Page = Page::first(10);

/// Players are not shown the database's own words, which may hold paths.
fn unavailable(error: StoreError) -> String {
    tracing::warn!(%error, "cannot read the records");
    "The records cannot be read just now.".into()
}

fn board_of(asker: &Asker, track: u8, pro: bool) -> Board {
    Board { map: asker.map.name.clone(), mode: asker.mode.clone(), track, bots: asker.bot, pro }
}

fn to_best(stored: surfd_records::Best) -> Best {
    let splits = stored
        .splits
        .iter()
        .map(|split| (place_name(split.kind == ZoneKind::Stage, split.number), split.seconds));
    Best { seconds: stored.record.seconds, splits: splits.collect() }
}

fn record_line(record: &Record) -> String {
    let teleports =
        if record.teleports > 0 { format!(", {} teleports", record.teleports) } else { String::new() };
    format!("{}. {} {} (#{}{teleports})", record.rank, clock_time(record.seconds), record.player, record.id)
}

fn ranked_line(Ranked { rank, player, points, records, .. }: &Ranked) -> String {
    format!("{rank}. {player}: {points} points, {records} records")
}

fn listing(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: Vec<String> = lines.collect();
    if lines.is_empty() { format!("{title}: none yet.") } else { format!("{title}:\n{}", lines.join("\n")) }
}

impl Office {
    pub(super) async fn answer(&self, asker: &Asker, question: Question) -> Reply {
        self.look_up(asker, question).await.map_err(unavailable)
    }

    async fn look_up(&self, asker: &Asker, question: Question) -> Result<String, StoreError> {
        let (store, mode) = (&self.store, &asker.mode);
        let in_mode = Filter { mode: Some(mode.clone()), bots: asker.bot, ..Filter::default() };
        let title = |what: &str, track| format!("{what} on {} in mode {mode}", track_name(track));
        let overall = |track| board_of(asker, track, false);
        Ok(match question {
            Question::OwnBest { track } | Question::Record { track } => {
                let is_own = matches!(question, Question::OwnBest { .. });
                let mut lines = Vec::new();
                for board in [false, true].map(|pro| board_of(asker, track, pro)) {
                    let best = if is_own {
                        store.personal_best(&board, asker.key).await?
                    } else {
                        store.server_record(&board).await?
                    };
                    lines.extend(best.map(|best| best.record));
                }
                lines.dedup_by_key(|record| record.id);
                let line = |record: &Record| {
                    format!("{}{}", if record.board.pro { "Pro: " } else { "" }, record_line(record))
                };
                listing(
                    &title(if is_own { "Your best" } else { "The record" }, track),
                    lines.iter().map(line),
                )
            }
            Question::Board { track, pro } => {
                let records = store.board(&board_of(asker, track, pro), LINES).await?;
                listing(
                    &title(if pro { "Pro times" } else { "Times" }, track),
                    records.iter().map(record_line),
                )
            }
            Question::Splits { track } => {
                let record = store.server_record(&overall(track)).await?.map(to_best);
                let own = store.personal_best(&overall(track), asker.key).await?.map(to_best);
                let line = |(place, seconds): (&str, f64)| {
                    let behind = own
                        .as_ref()
                        .and_then(|own| own.at(place))
                        .map(|own| format!(", you {:+.3}", own - seconds));
                    format!("{place}: {}{}", clock_time(seconds), behind.unwrap_or_default())
                };
                listing(&title("The record's splits", track), record.iter().flat_map(Best::places).map(line))
            }
            Question::Rank => match store.rank_of(&in_mode, asker.key).await? {
                Some(Ranked { rank, players, points, .. }) => {
                    format!("You are {rank} of {players} in mode {mode}, with {points} points.")
                }
                None => format!("You have no points in mode {mode} yet."),
            },
            Question::TopPlayers => listing(
                &format!("Players in mode {mode}"),
                store.ranking(&in_mode, LINES).await?.iter().map(ranked_line),
            ),
            Question::RecentRecords => {
                let line = |record: &Record| {
                    format!(
                        "{}, {}: {}",
                        record.board.map,
                        track_name(record.board.track),
                        record_line(record)
                    )
                };
                listing(
                    &format!("The latest bests in mode {mode}"),
                    store.recent(&in_mode, LINES).await?.iter().map(line),
                )
            }
            Question::WatchRecord { track } => {
                self.show(asker, self.record_ghost(overall(track)).await?).await
            }
            Question::WatchOwnBest { track } => {
                let best = store.personal_best(&overall(track), asker.key).await?;
                self.show(asker, self.ghost_of_best(best).await?).await
            }
            Question::WatchRun { id } => {
                let replay = store.replay(id).await?;
                match replay.and_then(|bytes| Label::read(&bytes).ok()).map(|(_, label)| label) {
                    Some(label) if label.map != asker.map.name => format!("That run is on {}.", label.map),
                    Some(label) => {
                        self.show(
                            asker,
                            self.ghost(id, format!("#{id} {}", clock_time(label.outcome.seconds))).await?,
                        )
                        .await
                    }
                    None => self.show(asker, None).await,
                }
            }
        })
    }

    async fn show(&self, asker: &Asker, ghost: Option<Ghost>) -> String {
        let Some(ghost) = ghost else { return "There is no such run to watch.".into() };
        let (id, map, reply) =
            (asker.id, asker.map.name.clone(), format!("Watching {}. !unspec goes back.", ghost.name));
        self.room
            .post(move |room, now| {
                if room.map_name() == map {
                    room.show_replay(now, id, ghost)
                }
            })
            .await;
        reply
    }

    async fn ghost(&self, id: RecordId, name: String) -> Result<Option<Ghost>, StoreError> {
        Ok(self.store.path(id).await?.map(|path| Ghost { id, name, path: Arc::new(path) }))
    }

    pub(super) async fn ghost_of_best(
        &self,
        best: Option<surfd_records::Best>,
    ) -> Result<Option<Ghost>, StoreError> {
        let Some(Record { id, player, seconds, .. }) = best.map(|best| best.record) else { return Ok(None) };
        self.ghost(id, format!("replay: {player} {}", clock_time(seconds))).await
    }

    /// Where no person has set a record, the bots' shows the way.
    pub(super) async fn record_to_show(
        &self,
        board: Board,
    ) -> Result<Option<surfd_records::Best>, StoreError> {
        match self.store.server_record(&board).await? {
            None => self.store.server_record(&Board { bots: true, ..board }).await,
            record => Ok(record),
        }
    }

    async fn record_ghost(&self, board: Board) -> Result<Option<Ghost>, StoreError> {
        self.ghost_of_best(self.record_to_show(board).await?).await
    }

    pub(super) async fn look_up_bests(&self, asker: Asker) {
        let look_up = async {
            let (mut own, mut records) = (Bests::new(), Bests::new());
            for track in asker.map.world.tracks().collect::<Vec<_>>() {
                let board = board_of(&asker, track, false);
                if let Some(record) = self.store.server_record(&board).await? {
                    records.insert(track, to_best(record));
                    own.extend(
                        self.store.personal_best(&board, asker.key).await?.map(|best| (track, to_best(best))),
                    );
                }
            }
            Ok((own, records))
        };
        let bests: Result<_, StoreError> = look_up.await;
        match bests {
            Ok((own, records)) => self.room.post(move |room, _| room.set_bests(&asker, own, records)).await,
            Err(_) => self.has_missed_bests.store(true, Ordering::Relaxed),
        }
    }
}
