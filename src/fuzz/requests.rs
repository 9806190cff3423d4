//! Admins' commands, HTTP queries, and a browser's WebTransport handshake.

use std::fs;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::service::Service;
use hyper::{Request, header};
use hyper_util::service::TowerToHyperService;
use surfd_server::game::Request as GameRequest;
use surfd_server::services::Admin;
use surfd_server::webtransport;

use super::host::HOST;
use super::packets::game_with_player;
use super::{Target, parts};

/// Keeps an input quick, since a command may load a map.
const MAX_LINES: usize = 8;

/// A command on each line, in a room with one player. A line that begins with `!` is that player's.
pub const ADMIN: Target = Target::new("admin", |bytes| {
    let (mut game, _) = game_with_player();
    let player = std::iter::from_fn(|| game.poll_request()).find_map(|request| match request {
        GameRequest::Bests(requester) => Some(Admin::Player(requester)),
        _ => None,
    });
    let (player, mut is_accepted) = (player.unwrap(), true);
    HOST.with(|host| {
        for line in String::from_utf8_lossy(bytes).lines().take(MAX_LINES) {
            let admin = if line.starts_with('!') { &player } else { &Admin::Terminal };
            is_accepted &= host.run_with(&mut game, host.room.administer(admin, line)).is_ok();
        }
        game.advance(Duration::from_millis(50));
        // What was stored must read back. It is removed, so that the next input starts afresh.
        host.runtime.block_on(async {
            for (id, _) in host.store.sanctions(0).await.unwrap() {
                host.store.remove_sanction(id).await.unwrap();
            }
        });
        for folder in ["zones", "backups"] {
            let _ = fs::remove_dir_all(host.data.join(folder));
        }
    });
    is_accepted
});

/// A path with its query, and then a header on each line. No query may make the database fail.
pub const HTTP: Target = Target::new("http", |bytes| {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let mut request = Request::get(lines.next().unwrap_or_default());
    for line in lines {
        let mut halves = line.splitn(2, |&byte| byte == b':');
        let (name, value) = (halves.next().unwrap_or_default(), halves.next().unwrap_or_default());
        request = request.header(name, value.trim_ascii());
    }
    let Ok(request) = request.body(String::new()) else { return false };
    let is_health_check = request.uri().path() == "/healthz";
    let (head, body) = HOST.with(|host| {
        host.runtime.block_on(async {
            let (head, body) =
                TowerToHyperService::new(host.site.clone()).call(request).await.unwrap().into_parts();
            (head, body.collect().await.unwrap().to_bytes())
        })
    });
    assert!(!head.status.is_server_error() || is_health_check, "{}", head.status);
    if head.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json")
        && !body.is_empty()
    {
        serde_json::from_slice::<serde_json::Value>(&body).unwrap();
    }
    head.status.is_success()
});

/// The pieces in which a browser's request arrives, and then those of its control stream.
pub const WEBTRANSPORT: Target = Target::new("webtransport", |bytes| {
    let (mut unread, mut is_answered) = (Vec::new(), false);
    for piece in parts(bytes) {
        unread.extend(piece);
        if is_answered {
            match webtransport::strip_stream_prefix(&unread) {
                Ok(None) => {}
                outcome => return outcome.is_ok(),
            }
        } else {
            let Ok(is_whole) = webtransport::is_whole_request(&unread) else { return false };
            if is_whole {
                (unread, is_answered) = (Vec::new(), true);
            }
        }
    }
    false
});
