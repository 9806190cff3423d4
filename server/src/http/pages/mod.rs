//! The site: pages of maps, boards, players and recent records, which need no script.
//!
//! All lie directly under `/site/` and link to each other relatively, so a proxy may serve them under any path.

mod parts;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{Redirect, Response};
use axum::routing::get;
use maud::{Markup, html};
use surfd_records::{Filter, Page, Variant};

use self::parts::{Link, Shown, document, pager, player_link, times};
use super::boards::respond_with;
use super::query::Query;
use super::site::InRoom;
use super::{Site, response, with_header};
use crate::game::{clock_time, describe_board};

const ON_FRONT_PAGE: u32 = 10;
const POLICY: &str = "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'self'";

pub(super) fn routes() -> Router<Arc<Site>> {
    let style = async || response(StatusCode::OK, "text/css; charset=utf-8", include_str!("site.css"));
    Router::new()
        .route("/site", get(async || Redirect::permanent("site/")))
        .route("/site/", get(front))
        .route("/site/site.css", get(style))
        .route("/site/maps", get(maps))
        .route("/site/board", get(board))
        .route("/site/ranks", get(ranks))
        .route("/site/recent", get(recent))
        .route("/site/player", get(player))
}

fn page(site: &Site, status: StatusCode, title: &str, body: Markup) -> Response {
    let text = document(&site.now().name, title, body).into_string();
    with_header(response(status, "text/html; charset=utf-8", text), header::CONTENT_SECURITY_POLICY, POLICY)
}

async fn front(State(site): State<Arc<Site>>) -> Response {
    let (now, all) = (site.now(), Filter::default());
    let records = site.services.public_store().recent_records(&all, Page::first(ON_FRONT_PAGE));
    respond_with(&site, records, |records| {
        let rooms = site.services.lobby_naming(usize::MAX);
        let body = html! {
            @for room in &rooms {
                @let [name, map, mode] = ["name", "map", "mode"].map(|key| room[key].as_str().unwrap_or_default());
                @let people = Vec::from_iter(room["people"].as_array().into_iter().flatten().filter_map(|name| name.as_str()));
                @if rooms.len() > 1 { h2 { (name) } }
                p {
                    "Now playing " a href=(Link::to("board").with("map", map).with("mode", mode)) { (map) } " in mode " (mode) ". "
                    a.button href=(Link::to("../").with("room", name)) { "Play" }
                }
                p.muted { @if people.is_empty() { "Nobody is here just now." } @else { "Here: " (people.join(", ")) } }
            }
            h2 { "Latest records" }
            (times(&records, Shown::PlayerAndMap))
        };
        page(&site, StatusCode::OK, &now.name, body)
    })
    .await
}

async fn maps(State(site): State<Arc<Site>>) -> Response {
    respond_with(&site, site.maps(), |maps| {
        let count = |count: u8| if count == 0 { String::new() } else { count.to_string() };
        let body = html! { table {
            tr { th { "Map" } th.number { "Tier" } th.number.wide { "Stages" } th.number.wide { "Bonuses" } th.number { "Players" } }
            @for map in &maps { tr {
                td { a href=(Link::to("board").with("map", &map.map)) { (map.map) } }
                td.number { (count(map.tier.unwrap_or(0))) }
                td.number.wide { (count(map.stages)) }
                td.number.wide { (count(map.bonuses)) }
                td.number { (map.players) }
            } }
        } };
        page(&site, StatusCode::OK, "Maps", body)
    })
    .await
}

async fn board(State(site): State<Arc<Site>>, InRoom(room): InRoom, query: Query) -> Response {
    let (mut board, store) = (query.board(&room.monitor().read()), site.services.public_store());
    let found = async {
        let mut others = store.boards_of_map(&board.map).await?;
        // The room's mode says nothing of another map's.
        let busiest = others.iter().filter(|it| it.board.bots == board.bots).max_by_key(|it| it.size);
        if let (None, Some(busiest)) = (&query.filter.mode, busiest) {
            board.mode = busiest.board.mode.clone();
        }
        let rows = store.of(query.variant.clone()).board(&board, query.page).await?;
        // Where nobody teleports, a pro board only repeats the overall one.
        let overall = Vec::from_iter(
            others
                .iter()
                .filter(|it| !it.board.pro)
                .map(|it| (it.board.clone(), it.variant.clone(), it.size, it.record)),
        );
        others.retain(|it| {
            let twin = (
                surfd_records::Board { pro: false, ..it.board.clone() },
                it.variant.clone(),
                it.size,
                it.record,
            );
            !it.board.pro || !overall.contains(&twin)
        });
        Ok((board, rows, others))
    };
    respond_with(&site, found, |(board, rows, others)| {
        let Variant { style, stage } = &query.variant;
        let body = html! {
            p.muted { (describe_board(&board, style, *stage)) }
            (times(&rows, Shown::Player))
            (pager(Link::to_board(&board, style, *stage), query.page, rows.len()))
            @if !others.is_empty() {
                h2 { "This map's boards" }
                table {
                    tr { th { "Board" } th.number { "Record" } th.number { "Players" } }
                    @for other in &others { @let Variant { style, stage } = &other.variant; tr {
                        td { a href=(Link::to_board(&other.board, style, *stage)) { (describe_board(&other.board, style, *stage)) } }
                        td.number { (clock_time(other.record)) }
                        td.number { (other.size) }
                    } }
                }
            }
        };
        page(&site, StatusCode::OK, &board.map, body)
    })
    .await
}

/// Links to this page in each of the other modes and styles that have times.
async fn choices(
    site: &Site,
    path: &'static str,
    mode: Option<&str>,
    style: &str,
) -> surfd_records::Result<Markup> {
    let all = site.services.public_store().modes_and_styles().await?;
    Ok(html! { nav.choices { @for (other_mode, other_style) in &all {
        @let is_shown = mode == Some(other_mode) && style == other_style;
        a href=(Link::to(path).with("mode", other_mode).with("style", other_style)) aria-current=[is_shown.then_some("page")] {
            (other_mode) @if other_style != Variant::NORMAL { ", " (other_style) }
        }
    } } })
}

async fn ranks(State(site): State<Arc<Site>>, InRoom(room): InRoom, query: Query) -> Response {
    let (filter, style) = (query.standings(&room.monitor().read()), &query.variant.style);
    let store = site.services.public_store().of(query.variant.clone());
    let found = async {
        Ok((
            store.ranking(&filter, query.page).await?,
            choices(&site, "ranks", filter.mode.as_deref(), style).await?,
        ))
    };
    respond_with(&site, found, |(rows, choices)| {
        let body = html! {
            (choices)
            @if rows.is_empty() { p.muted { "Nobody has points in this mode and style." } } @else { table {
                tr { th.number { "#" } th { "Player" } th.number { "Points" } th.number.wide { "Courses" } th.number { "Records" } }
                @for row in &rows { tr {
                    td.number { (row.rank) }
                    td { (player_link(row.key, &row.player)) }
                    td.number { (row.points) }
                    td.number.wide { (row.boards) }
                    td.number { (row.records) }
                } }
            } }
            (pager(Link::to("ranks").filtered(&filter, &query.variant), query.page, rows.len()))
        };
        page(&site, StatusCode::OK, "Players", body)
    })
    .await
}

async fn recent(State(site): State<Arc<Site>>, query: Query) -> Response {
    let (filter, store) = (&query.filter, site.services.public_store().of(query.variant.clone()));
    let found = async {
        let choices = choices(&site, "recent", filter.mode.as_deref(), &query.variant.style).await?;
        Ok((store.recent_records(filter, query.page).await?, choices))
    };
    respond_with(&site, found, |(rows, choices)| {
        let more = pager(Link::to("recent").filtered(filter, &query.variant), query.page, rows.len());
        page(
            &site,
            StatusCode::OK,
            "Recent records",
            html! { (choices) (times(&rows, Shown::PlayerAndMap)) (more) },
        )
    })
    .await
}

async fn player(State(site): State<Arc<Site>>, query: Query) -> Response {
    let store = site.services.public_store();
    let found = async {
        let key = match query.key {
            None if !query.search.is_empty() => store.find_player(&query.search).await?.map(|(key, _)| key),
            key => key,
        };
        let Some(key) = key else { return Ok(None) };
        Ok(store.profile(key).await?.zip(Some(store.times_of(key, query.page).await?)))
    };
    respond_with(&site, found, |found| {
        let Some((profile, rows)) = found else {
            let advice = html! { p { "Nobody with a time here has that name, key or Steam id." } };
            return page(&site, StatusCode::NOT_FOUND, "No such player", advice);
        };
        let body = html! {
            @if let Some(id) = profile.steam_id { p.muted { "Steam account " (id) } }
            table {
                tr { th { "Mode" } th.number { "Rank" } th.number { "Points" } th.number.wide { "Courses" } th.number { "Records" } }
                @for standing in profile.standings.iter().filter(|it| !it.pro) { tr {
                    td { a href=(Link::to("ranks").with("mode", &standing.mode).with("style", &standing.style).with("bots", standing.bots)) {
                        (standing.mode) @if standing.style != Variant::NORMAL { ", " (standing.style) }
                    } }
                    td.number { (standing.rank) " of " (standing.players) }
                    td.number { (standing.points) }
                    td.number.wide { (standing.boards) }
                    td.number { (standing.records) }
                } }
            }
            h2 { "Best times, newest first" }
            (times(&rows, Shown::Map))
            (pager(Link::to("player").with("key", profile.key), query.page, rows.len()))
        };
        page(&site, StatusCode::OK, &profile.player, body)
    })
    .await
}
