//! What the site's pages share. `maud` escapes every value that is put into them.

use std::time::{Duration, UNIX_EPOCH};

use maud::{DOCTYPE, Markup, html};
use surfd_protocol::PlayerKey;
use surfd_records::{Board, Filter, Page, Record, Variant};

use crate::game::{clock_time, describe_board};

/// The last second that has a date of four digits.
const LATEST: i64 = 253_402_300_799;

/// To another page of the site.
#[derive(Clone)]
pub struct Link {
    path: &'static str,
    query: Vec<(&'static str, String)>,
}

impl Link {
    pub fn to(path: &'static str) -> Self {
        Self { path, query: Vec::new() }
    }

    /// A value that is the key's default is left out.
    pub fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        let value = value.to_string();
        let is_default = matches!(
            (key, &*value),
            (_, "")
                | ("style", Variant::NORMAL)
                | ("track" | "stage" | "offset", "0")
                | ("pro" | "bots", "false")
        );
        self.query.extend((!is_default).then_some((key, value)));
        self
    }

    pub fn filtered(
        self,
        Filter { map, mode, track, bots, pro }: &Filter,
        Variant { style, stage }: &Variant,
    ) -> Self {
        let course =
            self.with("map", map.as_deref().unwrap_or("")).with("mode", mode.as_deref().unwrap_or(""));
        let variant =
            course.with("track", track.unwrap_or(0)).with("style", style).with("stage", stage.unwrap_or(0));
        variant.with("pro", pro).with("bots", bots)
    }

    pub fn to_board(board: &Board, style: &str, stage: Option<u8>) -> Self {
        Self::to("board").filtered(&board.into(), &Variant { style: style.into(), stage })
    }
}

impl std::fmt::Display for Link {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{}?{}",
            self.path,
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.query).finish()
        )
    }
}

pub fn document(server: &str, title: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) @if title != server { " · " (server) } }
                link rel="stylesheet" href="site.css";
            }
            body {
                header {
                    nav { a.home href="./" { (server) } a href="maps" { "Maps" } a href="ranks" { "Players" } a href="recent" { "Records" } a href="../" { "Play" } }
                    form action="player" role="search" { input name="q" type="search" placeholder="Find a player" aria-label="Find a player" required; }
                }
                main { h1 { (title) } (body) }
            }
        }
    }
}

pub fn player_link(key: PlayerKey, name: &str) -> Markup {
    html! { a href=(Link::to("player").with("key", key)) { bdi { (name) } } }
}

/// What differs from row to row.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Player,
    Map,
    PlayerAndMap,
}

/// Empty where another timer kept none.
fn date(time: i64) -> String {
    let time = (1..=LATEST).contains(&time).then(|| UNIX_EPOCH + Duration::from_secs(time.cast_unsigned()));
    time.map(|time| humantime::format_rfc3339_seconds(time).to_string()[..10].to_owned()).unwrap_or_default()
}

pub fn times(rows: &[Record], shown: Shown) -> Markup {
    let (has_rank, has_player, has_map) =
        (shown != Shown::PlayerAndMap, shown != Shown::Map, shown != Shown::Player);
    html! { @if rows.is_empty() { p.muted { "There are no times here." } } @else { table {
        tr { @if has_rank { th.number { "#" } } @if has_player { th { "Player" } } @if has_map { th { "Map" } } th.number { "Time" } th.wide { "Date" } th {} }
        @for row in rows { tr {
            @if has_rank { td.number { (row.rank) } }
            @if has_player { td { (player_link(row.key, &row.player)) } }
            @if has_map { td {
                a href=(Link::to_board(&row.board, &row.style, row.stage)) { (row.board.map) }
                small { (describe_board(&row.board, &row.style, row.stage)) }
            } }
            td.number {
                (clock_time(row.seconds))
                @if row.teleports > 0 { small { (row.teleports) " TP" } }
                @if let Some(mark) = row.mark { small { (mark) } }
            }
            td.wide { (date(row.finished_at)) }
            td.number { @if row.has_path { a href={ "../?replay=" (row.id) } { "Watch" } } }
        } }
    } } }
}

pub fn pager(here: Link, Page { offset, limit }: Page, rows: usize) -> Markup {
    let at = |offset: u32| here.clone().with("offset", offset).with("limit", limit);
    html! { nav.choices {
        @if offset > 0 { a href=(at(offset.saturating_sub(limit))) rel="prev" { "Back" } }
        @if rows > 0 && rows == limit as usize { a href=(at(offset.saturating_add(limit))) rel="next" { "More" } }
    } }
}
