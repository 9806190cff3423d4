//! Announces records in a Discord channel. It has a queue of its own, so nothing ever waits for Discord.

use std::time::Duration;

use bytes::Bytes;
use hyper::{Response, StatusCode};
use serde_json::{Value, json};
use surfd_protocol::control::shortened;
use surfd_records::Record;
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::ServiceUrl;
use crate::game::{clock_time, describe_board};

const MAX_WAITING: usize = 256;
/// Discord takes 6,000 characters in a message. Five embeds with texts of these sizes stay under that.
const EMBEDS_PER_MESSAGE: usize = 5;
const MAX_TITLE_BYTES: usize = 256;
const MAX_DESCRIPTION_BYTES: usize = 600;
const MAX_TRIES: u32 = 5;
const MAX_WAIT: Duration = Duration::from_secs(3600);
/// Discord bans an address that is refused very often.
const MIN_WAIT: Duration = Duration::from_millis(250);
const GOLD: u32 = 0xffc83c;

pub struct Discord {
    queue: mpsc::Sender<Value>,
    /// Where browsers reach the page, for links to replays.
    page: Option<ServiceUrl>,
}

/// So that Discord shows it as it is, with no link, mention or formatting.
fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect()
}

impl Discord {
    /// Posts from the current runtime.
    pub fn spawn(webhook: ServiceUrl, page: Option<ServiceUrl>) -> Self {
        let (queue, waiting) = mpsc::channel(MAX_WAITING);
        tokio::spawn(post_all(webhook, waiting));
        Self { queue, page }
    }

    pub(super) fn announce(&self, record: &Record, beaten: Option<f64>) {
        let gain = beaten.map(|old| format!(", {:.3} s faster than the last", old - record.seconds));
        let board = escaped(&describe_board(&record.board, &record.style, record.stage));
        let description = format!("**{}**{}\n{board}", clock_time(record.seconds), gain.unwrap_or_default());
        let mut embed = json!({
            // Discord shows an author's name as plain text.
            "author": {"name": record.player},
            "title": shortened(&format!("New record on {}", escaped(&record.board.map)), MAX_TITLE_BYTES),
            "description": shortened(&description, MAX_DESCRIPTION_BYTES),
            "color": GOLD,
        });
        if let Some(page) = &self.page {
            embed["url"] = format!("{}/?replay={}", page.to_string().trim_end_matches('/'), record.id).into();
        }
        if let Err(mpsc::error::TrySendError::Full(_)) = self.queue.try_send(embed) {
            tracing::warn!(
                id = record.id,
                "a record is not announced on Discord, since {MAX_WAITING} wait already"
            );
        }
    }
}

/// How long Discord asks to be left alone.
fn pause(answer: &Response<Bytes>) -> Duration {
    let header = |name| answer.headers().get(name).and_then(|value| value.to_str().ok()?.parse::<f64>().ok());
    let in_body = || serde_json::from_slice::<Value>(answer.body()).ok()?["retry_after"].as_f64();
    let seconds = match answer.status() {
        StatusCode::TOO_MANY_REQUESTS => in_body().or(header("retry-after")).or(Some(5.0)),
        _ => header("x-ratelimit-reset-after").filter(|_| header("x-ratelimit-remaining") == Some(0.0)),
    };
    seconds.map_or(Duration::ZERO, |it| {
        Duration::try_from_secs_f64(it).unwrap_or(MAX_WAIT).clamp(MIN_WAIT, MAX_WAIT)
    })
}

async fn post_all(webhook: ServiceUrl, mut waiting: mpsc::Receiver<Value>) {
    let mut embeds = Vec::new();
    while waiting.recv_many(&mut embeds, EMBEDS_PER_MESSAGE).await > 0 {
        let message = json!({"embeds": std::mem::take(&mut embeds), "allowed_mentions": {"parse": []}});
        for tries in 1..=MAX_TRIES {
            let answer = webhook.post("application/json", message.to_string()).await;
            let backoff = Duration::from_secs(1 << tries);
            let (failure, wait) = match answer.as_ref().map(|answer| (answer.status(), pause(answer))) {
                Ok((status, pause)) if status.is_success() => (None, pause),
                Ok((
                    status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND),
                    _,
                )) => {
                    return tracing::error!(
                        "Discord answers {status}, so no more records are announced: check discord_webhook"
                    );
                }
                Ok((status @ StatusCode::TOO_MANY_REQUESTS, pause)) => (Some(status.to_string()), pause),
                Ok((status, _)) if status.is_server_error() => (Some(status.to_string()), backoff),
                Ok((status, pause)) => {
                    tracing::warn!("Discord refused a record: {status}");
                    (None, pause)
                }
                Err(error) => (Some(error.clone()), backoff),
            };
            if let (Some(cause), MAX_TRIES) = (&failure, tries) {
                tracing::warn!("a record is not announced on Discord, after {MAX_TRIES} tries: {cause}");
            }
            sleep(wait).await;
            if failure.is_none() {
                break;
            }
        }
    }
}
