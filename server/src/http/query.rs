//! What a query string asks of the records. The site's pages and its JSON take the same keys.

use axum::http::Uri;
use surfd_protocol::PlayerKey;
use surfd_records::{Board, Filter, Page, SteamId, Variant};

use crate::monitor::MetricsSnapshot;

const MAX_ROWS: u32 = 100;

pub(super) struct Query {
    pub filter: Filter,
    pub variant: Variant,
    pub page: Page,
    pub key: Option<PlayerKey>,
    /// A name, key or Steam id to look for.
    pub search: String,
}

pub(super) fn player_key(text: &str) -> Option<PlayerKey> {
    text.parse().ok().or_else(|| text.parse().ok().map(SteamId::key))
}

pub(super) fn room_in(uri: &Uri) -> Option<String> {
    let mut pairs = form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find(|(key, _)| key == "room").map(|(_, name)| name.to_lowercase())
}

impl Query {
    /// Keys that it does not know are ignored, since links gain them as they are shared.
    pub fn parse(query: Option<&str>) -> Result<Self, String> {
        let (mut filter, mut variant, mut page) =
            (Filter::default(), Variant::default(), Page::first(MAX_ROWS));
        let (mut key, mut search) = (None, String::new());
        for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
            let switch =
                || ["1", "true", "0", "false"].iter().position(|known| *known == value).map(|at| at < 2);
            let understood = match &*name {
                "map" => {
                    filter.map = Some(value.to_lowercase());
                    continue;
                }
                "mode" => {
                    filter.mode = Some(value.to_lowercase());
                    continue;
                }
                "track" => value.parse().ok().map(|track| filter.track = Some(track)),
                "style" => {
                    variant.style = value.to_lowercase();
                    continue;
                }
                "stage" => {
                    value.parse().ok().filter(|&stage| stage > 0).map(|stage| variant.stage = Some(stage))
                }
                "pro" => switch().map(|pro| filter.pro = pro),
                "bots" => switch().map(|bots| filter.bots = bots),
                "key" => player_key(&value).map(|player| key = Some(player)),
                "q" => {
                    search = value.trim().into();
                    continue;
                }
                "offset" => value.parse().ok().map(|offset| page.offset = offset),
                "limit" => {
                    value.parse().ok().filter(|&limit| limit <= MAX_ROWS).map(|limit| page.limit = limit)
                }
                _ => Some(()),
            };
            understood.ok_or_else(|| {
                format!("{name:?} cannot be {value:?}: give map, mode, track, style, stage, pro=1, bots=1, key, offset, or limit up to {MAX_ROWS}")
            })?;
        }
        Ok(Self { filter, variant, page, key, search })
    }

    /// What is left out is the room's present board.
    pub fn board(&self, now: &MetricsSnapshot) -> Board {
        let Filter { map, mode, track, bots, pro } = self.filter.clone();
        let (map, mode) = (map.unwrap_or_else(|| now.map.clone()), mode.unwrap_or_else(|| now.mode.clone()));
        Board { map, mode, track: track.unwrap_or(0), bots, pro }
    }

    /// Points are for all maps.
    pub fn standings(&self, now: &MetricsSnapshot) -> Filter {
        let Board { mode, bots, pro, .. } = self.board(now);
        Filter { mode: Some(mode), bots, pro, ..Filter::default() }
    }
}
