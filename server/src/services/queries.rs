//! Reading the records for the room and its players.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use surfd_movement::ZoneKind;
use surfd_protocol::PlayerKey;
use surfd_records::{Board, Filter, Mark, Page, Ranked, Record, Store, StoreError, Variant};

use super::RoomServices;
use crate::commands::Reply;
use crate::game::{Best, Bests, GameCommand, Ghost, RecordsQuery, Requester, clock_time, track_name};
use crate::room::SplitPoint;

pub(super) const LINES: Page = Page::first(10);

/// Players are not shown the database's own words, which may hold paths.
fn unavailable(error: StoreError) -> String {
    tracing::warn!(%error, "cannot read the records");
    "The records cannot be read just now.".into()
}

pub(super) fn board_of(requester: &Requester, track: u8, pro: bool) -> Board {
    Board { map: requester.map.name.clone(), mode: requester.mode.clone(), track, bots: requester.bot, pro }
}

fn to_best(stored: surfd_records::Best) -> Best {
    let splits = stored.splits.iter().map(|split| match split.kind {
        ZoneKind::Stage => (SplitPoint::Stage(split.number), split.seconds),
        _ => (SplitPoint::Checkpoint(split.number), split.seconds),
    });
    Best { seconds: stored.record.seconds, splits: splits.collect(), mark: stored.record.mark }
}

/// What to put after a time.
pub(super) fn marked(mark: Option<Mark>) -> String {
    mark.map(|mark| format!(" [{mark}]")).unwrap_or_default()
}

pub(super) fn record_line(record: &Record) -> String {
    let teleports =
        if record.teleports > 0 { format!(", {} teleports", record.teleports) } else { String::new() };
    let Record { rank, seconds, mark, player, id, .. } = record;
    format!("{rank}. {}{} {player} (#{id}{teleports})", clock_time(*seconds), marked(*mark))
}

fn ranked_line(Ranked { rank, player, points, records, .. }: &Ranked) -> String {
    format!("{rank}. {player}: {points} points, {records} records")
}

pub(super) fn listing(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: Vec<String> = lines.collect();
    if lines.is_empty() { format!("{title}: none yet.") } else { format!("{title}:\n{}", lines.join("\n")) }
}

impl RoomServices {
    pub(super) async fn answer(&self, requester: &Requester, query: RecordsQuery) -> Reply {
        self.look_up(requester, query).await.map_err(unavailable)
    }

    /// The boards that a player's commands are about.
    pub(super) fn boards_of(&self, requester: &Requester, stage: Option<u8>) -> Store {
        self.shared.chat_store.of(Variant { style: requester.style.into(), stage })
    }

    /// One player's best, or else the record, on a board and on its pro board.
    pub(super) async fn describe_best(
        &self,
        requester: &Requester,
        title: &str,
        board: Board,
        key: Option<PlayerKey>,
    ) -> Result<String, StoreError> {
        let (store, mut records) = (self.boards_of(requester, None), Vec::new());
        for board in [false, true].map(|pro| Board { pro, ..board.clone() }) {
            let best = match key {
                Some(key) => store.personal_best(&board, key).await?,
                None => store.server_record(&board).await?,
            };
            records.extend(best.map(|best| best.record));
        }
        records.dedup_by_key(|record| record.id);
        let line = |record: &Record| {
            format!("{}{}", if record.board.pro { "Pro: " } else { "" }, record_line(record))
        };
        Ok(listing(title, records.iter().map(line)))
    }

    async fn look_up(&self, requester: &Requester, query: RecordsQuery) -> Result<String, StoreError> {
        let (store, mode) = (self.boards_of(requester, None), requester.category());
        let in_mode = Filter { mode: Some(requester.mode.clone()), bots: requester.bot, ..Filter::default() };
        let title = |what: &str, track| format!("{what} on {} in mode {mode}", track_name(track));
        let overall = |track| board_of(requester, track, false);
        Ok(match query {
            RecordsQuery::OwnBest { track } => {
                self.describe_best(requester, &title("Your best", track), overall(track), Some(requester.key))
                    .await?
            }
            RecordsQuery::Record { track } => {
                self.describe_best(requester, &title("The record", track), overall(track), None).await?
            }
            RecordsQuery::BestOf { whom, track } => self.describe_best_of(requester, &whom, track).await?,
            RecordsQuery::RecordOn { map } => self.describe_record_on(requester, &map).await?,
            RecordsQuery::Stages { track, stage } => self.list_stage_times(requester, track, stage).await?,
            RecordsQuery::Link { code } => self.link_by_code(requester, &code).await?,
            RecordsQuery::Steam => self.explain_steam_sign_in(),
            RecordsQuery::Rooms { name } if name.is_empty() => self.list_rooms(),
            RecordsQuery::Rooms { name } => self.send_to_room(requester.id, &name).await,
            RecordsQuery::OpenRoom { map } => {
                let (Ok(text) | Err(text)) = self.open_practice_room(requester, &map).await;
                text
            }
            RecordsQuery::Profile(whom) => self.describe_profile(&whom).await?,
            RecordsQuery::MapsLeft { cycle } => self.list_maps_left(requester, cycle).await?,
            RecordsQuery::Board { track, pro } => {
                let records = store.board(&board_of(requester, track, pro), LINES).await?;
                listing(
                    &title(if pro { "Pro times" } else { "Times" }, track),
                    records.iter().map(record_line),
                )
            }
            RecordsQuery::Splits { track } => {
                let record = store.server_record(&overall(track)).await?.map(to_best);
                let own = store.personal_best(&overall(track), requester.key).await?.map(to_best);
                let line = |(point, seconds): (SplitPoint, f64)| {
                    let behind = own
                        .as_ref()
                        .and_then(|own| own.at(point))
                        .map(|own| format!(", you {:+.3}", own - seconds));
                    format!("{point}: {}{}", clock_time(seconds), behind.unwrap_or_default())
                };
                let [its, yours] =
                    [&record, &own].map(|best| marked(best.as_ref().and_then(|best| best.mark)));
                let yours = if yours.is_empty() { yours } else { format!(", against yours{yours}") };
                listing(
                    &(title("The record's splits", track) + &its + &yours),
                    record.iter().flat_map(Best::times).map(line),
                )
            }
            RecordsQuery::OwnRank => match store.rank_of(&in_mode, requester.key).await? {
                Some(Ranked { rank, players, points, .. }) => {
                    format!("You are {rank} of {players} in mode {mode}, with {points} points.")
                }
                None => format!("You have no points in mode {mode} yet."),
            },
            RecordsQuery::RankOf { key, name, bot } => {
                match store.rank_of(&Filter { bots: bot, ..in_mode }, key).await? {
                    Some(Ranked { rank, players, points, .. }) => {
                        format!("{name} is {rank} of {players} in mode {mode}, with {points} points.")
                    }
                    None => format!("{name} has no points in mode {mode} yet."),
                }
            }
            RecordsQuery::TopPlayers => listing(
                &format!("Players in mode {mode}"),
                store.ranking(&in_mode, LINES).await?.iter().map(ranked_line),
            ),
            RecordsQuery::RecentRecords => {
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
            RecordsQuery::WatchRecord { track } => {
                let record = Self::record_to_show(&store, overall(track)).await?;
                self.show(requester, self.ghost_of(record).await?).await
            }
            RecordsQuery::WatchOwnBest { track } => {
                let best = store.personal_best(&overall(track), requester.key).await?;
                self.show(requester, self.ghost_of(best.map(|best| best.record)).await?).await
            }
            RecordsQuery::WatchRun { id } => match store.record(id).await? {
                Some(record) if record.board.map != requester.map.name => {
                    format!("That run is on {}.", record.board.map)
                }
                record => self.show(requester, self.ghost_of(record).await?).await,
            },
        })
    }

    async fn show(&self, requester: &Requester, ghost: Option<Ghost>) -> String {
        let Some(ghost) = ghost else { return "There is no such run to watch.".into() };
        let reply = format!("Watching {}. !unspec goes back.", ghost.name);
        let (map, viewer) = (requester.map.name.clone(), requester.id);
        self.room.send(GameCommand::ShowReplay { map, viewer, ghost }).await;
        reply
    }

    pub(super) async fn ghost_of(&self, record: Option<Record>) -> Result<Option<Ghost>, StoreError> {
        let Some(Record { id, player, seconds, mark, .. }) = record else { return Ok(None) };
        // The mark comes first, since a long name is cut.
        let name = format!("replay{}: {player} {}", marked(mark), clock_time(seconds));
        Ok(self.shared.store.path(id).await?.map(|path| Ghost { id, name, path: Arc::new(path) }))
    }

    /// Where no person has set a record, the bots' shows the way.
    pub(super) async fn record_to_show(store: &Store, board: Board) -> Result<Option<Record>, StoreError> {
        let best = match store.server_record(&board).await? {
            None => store.server_record(&Board { bots: true, ..board }).await?,
            best => best,
        };
        Ok(best.map(|best| best.record))
    }

    pub(crate) async fn look_up_bests(&self, requester: Requester) {
        let look_up = async {
            let (mut own, mut records) = (Bests::new(), Bests::new());
            let store = self.boards_of(&requester, None);
            for track in requester.map.world.tracks().collect::<Vec<_>>() {
                let board = board_of(&requester, track, false);
                if let Some(record) = store.server_record(&board).await? {
                    records.insert(track, to_best(record));
                    own.extend(
                        store.personal_best(&board, requester.key).await?.map(|best| (track, to_best(best))),
                    );
                }
            }
            Ok((own, records))
        };
        let bests: Result<_, StoreError> = look_up.await;
        match bests {
            Ok((own, records)) => self.room.send(GameCommand::SetBests { requester, own, records }).await,
            Err(_) => self.has_missed_bests.store(true, Ordering::Relaxed),
        }
    }
}
