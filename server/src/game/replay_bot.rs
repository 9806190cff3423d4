//! The server record, shown to everyone as one more player.

use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::control::ServerMessage;
use surfd_protocol::replay::Path;

use super::Game;
use crate::room::{GHOST_SLOT, Playback};

/// A stored run to watch.
#[derive(Clone, Debug)]
pub struct Ghost {
    /// The stored run's.
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) path: Arc<Path>,
}

impl Ghost {
    pub(super) fn play_from(&self, now: Duration) -> Playback {
        Playback { path: self.path.clone(), started: now }
    }

    pub(super) fn introduction(&self) -> ServerMessage {
        ServerMessage::Joined { slot: GHOST_SLOT, generation: 0, name: self.name.clone(), bot: true }
    }
}

impl Game {
    pub(super) fn set_replay_bot(&mut self, now: Duration, ghost: Option<Ghost>) {
        if self.replay_bot.is_some() {
            self.room.broadcast(&ServerMessage::Left { slot: GHOST_SLOT });
        }
        self.room.set_ghost(ghost.as_ref().map(|ghost| ghost.play_from(now)));
        if let Some(ghost) = &ghost {
            self.room.broadcast(&ghost.introduction());
        }
        self.replay_bot = ghost;
    }

    /// The id of the stored run that the replay bot shows.
    pub(crate) fn replay_bot_run(&self) -> Option<i64> {
        self.replay_bot.as_ref().map(|ghost| ghost.id)
    }
}
