//! The latest joins, finishes and records, for whoever listens over HTTP. Publishing never waits for a listener.

use std::collections::VecDeque;

use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::game::{Game, GameEvent};

/// A listener that reconnects, or falls behind, misses what is older than these.
const MAX_KEPT: usize = 1024;

#[derive(Default)]
struct Latest {
    /// As server-sent events.
    events: VecDeque<Bytes>,
    /// The id of the last.
    count: u64,
}

/// With the name of the room that publishes through it, where there are several.
#[derive(Clone, Default)]
pub(crate) struct Feed(watch::Sender<Latest>, Option<String>);

pub(crate) struct Listener {
    latest: watch::Receiver<Latest>,
    heard: u64,
}

impl Feed {
    pub fn of_room(&self, name: Option<String>) -> Self {
        Self(self.0.clone(), name)
    }

    pub fn publish(&self, kind: &str, mut data: Value) {
        self.1.iter().for_each(|room| data["room"] = room.as_str().into());
        data["kind"] = kind.into();
        self.0.send_modify(|latest| {
            latest.count += 1;
            if latest.events.len() == MAX_KEPT {
                latest.events.pop_front();
            }
            latest.events.push_back(format!("id: {}\nevent: {kind}\ndata: {data}\n\n", latest.count).into());
        });
    }

    /// Keys, addresses, chat and the reasons for leaving are not for the public.
    pub fn publish_from(&self, game: &Game, event: &GameEvent) {
        let map = game.map_name();
        match event {
            GameEvent::Joined { id, name } => {
                let bot = game.player(*id).is_some_and(|player| player.bot);
                self.publish("join", json!({"player": name, "bot": bot, "map": map}));
            }
            GameEvent::Left { name: Some(name), .. } => {
                self.publish("leave", json!({"player": name, "map": map}))
            }
            &GameEvent::Finished { id, seconds, ranked } => {
                let Some(player) = game.player(id) else { return };
                let (name, bot, mode) = (player.name, player.bot, player.mode);
                let track = player.state.map(|state| state.timer.track);
                let finish = json!({"player": name, "bot": bot, "map": map, "mode": mode, "style": player.style,
                    "track": track, "seconds": seconds, "ranked": ranked});
                self.publish("finish", finish);
            }
            GameEvent::MapChanged { name } => self.publish("map", json!({"map": name})),
            _ => {}
        }
    }

    /// From after the event of this id, or from now.
    pub fn listen(&self, after: Option<u64>) -> Listener {
        let count = self.0.borrow().count;
        Listener { latest: self.0.subscribe(), heard: after.unwrap_or(count).min(count) }
    }

    pub fn listeners(&self) -> usize {
        self.0.receiver_count()
    }
}

impl Listener {
    /// All that it has not heard. `None` once the server has stopped.
    pub async fn next(&mut self) -> Option<Bytes> {
        let latest = self.latest.wait_for(|latest| latest.count > self.heard).await.ok()?;
        let missed = (latest.count - self.heard).min(latest.events.len() as u64) as usize;
        let events = Vec::from_iter(latest.events.range(latest.events.len() - missed..).cloned());
        self.heard = latest.count;
        // The room's thread publishes under this lock.
        drop(latest);
        Some(events.concat().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_listener_gets_what_it_missed_as_far_as_that_is_kept() {
        let feed = Feed::default();
        let mut slow = feed.listen(None);
        (0..2000).for_each(|_| feed.publish("join", json!({"player": "a\n\nevent: b"})));
        let ids = |events: Bytes| {
            let text = String::from_utf8(events.into()).unwrap();
            Vec::from_iter(
                text.split_terminator("\n\n").map(|event| event.lines().next().unwrap().to_owned()),
            )
        };
        let kept = ids(slow.next().await.unwrap());
        assert_eq!((kept.len(), &*kept[0]), (MAX_KEPT, "id: 977"));
        assert_eq!(ids(feed.listen(Some(1998)).next().await.unwrap()), ["id: 1999", "id: 2000"]);
    }
}
