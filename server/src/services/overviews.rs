//! Answers about other players, other maps and stages.

use std::cmp::Reverse;

use surfd_protocol::PlayerKey;
use surfd_records::{Board, BoardSummary, Filter, Page, Standing, StoreError, Variant};

use super::RoomServices;
use super::queries::{LINES, board_of, listing, record_line};
use crate::game::{Requester, Whom, category_name, track_name};

const NAMES_LISTED: usize = 20;

type Answer = Result<String, StoreError>;

fn nobody(whom: &Whom) -> String {
    format!("Nobody here or in the records matches \"{}\".", whom.text)
}

fn first_of<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = names.len().saturating_sub(NAMES_LISTED);
    let names = names.take(NAMES_LISTED).map(String::as_str).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{names}, and {more} more") } else { names }
}

impl RoomServices {
    /// A whole name in the records comes before a part of the name of someone here. Also gives whether it is a bot.
    pub(super) async fn identify(
        &self,
        whom: &Whom,
    ) -> Result<Option<(PlayerKey, String, bool)>, StoreError> {
        let is_whole =
            whom.present.as_ref().is_some_and(|(_, name, _)| name.to_lowercase() == whom.text.to_lowercase());
        let stored = if is_whole { None } else { self.shared.chat_store.find_player(&whom.text).await? };
        let is_other =
            |(key, _): &(PlayerKey, String)| whom.present.as_ref().is_none_or(|present| present.0 != *key);
        Ok(stored.filter(is_other).map(|(key, name)| (key, name, false)).or(whom.present.clone()))
    }

    pub(super) async fn describe_best_of(&self, requester: &Requester, whom: &Whom, track: u8) -> Answer {
        let Some((key, name, bots)) = self.identify(whom).await? else { return Ok(nobody(whom)) };
        let title = format!("The best of {name} on {} in mode {}", track_name(track), requester.category());
        self.describe_best(requester, &title, Board { bots, ..board_of(requester, track, false) }, Some(key))
            .await
    }

    pub(super) async fn describe_profile(&self, whom: &Whom) -> Answer {
        let Some((key, name, _)) = self.identify(whom).await? else { return Ok(nobody(whom)) };
        let mut standings =
            self.shared.chat_store.profile(key).await?.map(|it| it.standings).unwrap_or_default();
        standings.retain(|standing| !standing.pro);
        standings.sort_by_key(|standing| Reverse(standing.points));
        let line = |Standing { mode, style, rank, players, points, boards, records, .. }: &Standing| {
            let style = if style == Variant::NORMAL { String::new() } else { format!(", {style}") };
            format!(
                "{mode}{style}: rank {rank} of {players}, {points} points, {boards} courses, {records} records"
            )
        };
        Ok(listing(&format!("The points of {name}"), standings.iter().take(LINES.limit as usize).map(line)))
    }

    /// Without a cycle, it goes by the maps that have times.
    pub(super) async fn list_maps_left(&self, requester: &Requester, mut maps: Vec<String>) -> Answer {
        let store = self.boards_of(requester, None);
        if maps.is_empty() {
            maps.extend(store.maps().await?.into_iter().filter(|map| map.players > 0).map(|it| it.map));
        }
        if !maps.contains(&requester.map.name) {
            maps.push(requester.map.name.clone());
        }
        // Each map chooses its own mode, so a finish in any counts.
        let done =
            store.maps_done(&Filter { bots: requester.bot, ..Filter::default() }, requester.key).await?;
        let (all, tiers) = (maps.len(), store.tiers().await?);
        maps.retain(|map| !done.contains(map));
        maps.sort_by_key(|map| tiers.get(map).copied().unwrap_or(u8::MAX));
        for map in &mut maps {
            map.extend(tiers.get(map).map(|tier| format!(" (tier {tier})")));
        }
        Ok(match maps.len() {
            0 => format!("You have finished every map: {all} of {all}."),
            left => format!("You have {left} of {all} maps left: {}.", first_of(maps.iter())),
        })
    }

    /// `text` is the map's name, or a part of it. It is in the player's mode, or else the one most played there.
    pub(super) async fn describe_record_on(&self, requester: &Requester, text: &str) -> Answer {
        let (store, mut map) = (&self.shared.chat_store, text.to_lowercase());
        let mut boards = store.boards_of_map(&map).await?;
        if boards.is_empty() {
            let mut names: Vec<String> = store.maps().await?.into_iter().map(|it| it.map).collect();
            names.retain(|name| name.contains(&map));
            match &names[..] {
                _ if names.contains(&map) => {}
                [] => return Ok(format!("No map with a record matches \"{text}\".")),
                [only] => (boards, map) = (store.boards_of_map(only).await?, only.clone()),
                several => return Ok(format!("Which map? {}.", first_of(several.iter()))),
            }
        }
        let is_main = |it: &BoardSummary| {
            it.board.track == 0
                && it.variant.style == requester.style.as_str()
                && it.variant.stage.is_none()
                && it.board.bots == requester.bot
        };
        let chosen =
            boards.into_iter().filter(is_main).max_by_key(|it| (it.board.mode == requester.mode, it.size));
        let mode = chosen.map_or(requester.mode.clone(), |it| it.board.mode);
        let title = format!("The record on {map} in mode {}", category_name(&mode, requester.style.as_str()));
        self.describe_best(requester, &title, Board { map, mode, ..board_of(requester, 0, false) }, None)
            .await
    }

    /// Without a number, each stage's record.
    pub(super) async fn list_stage_times(
        &self,
        requester: &Requester,
        track: u8,
        stage: Option<u8>,
    ) -> Answer {
        let (board, mode) = (board_of(requester, track, false), requester.category());
        if let Some(number) = stage {
            let records = self.boards_of(requester, stage).board(&board, LINES).await?;
            let title = format!("Times on stage {number} of {} in mode {mode}", track_name(track));
            return Ok(listing(&title, records.iter().map(record_line)));
        }
        let boards = self.shared.chat_store.boards_of_map(&board.map).await?;
        let mut stages: Vec<u8> =
            boards.iter().filter(|it| it.board == board).filter_map(|it| it.variant.stage).collect();
        stages.sort_unstable();
        stages.dedup();
        let mut lines = Vec::new();
        for stage in stages {
            let record = self.boards_of(requester, Some(stage)).board(&board, Page::first(1)).await?;
            lines.extend(
                record
                    .iter()
                    .map(|it| format!("Stage {stage}: {}", record_line(it).trim_start_matches("1. "))),
            );
        }
        Ok(listing(&format!("Stage records on {} in mode {mode}", track_name(track)), lines.into_iter()))
    }
}
