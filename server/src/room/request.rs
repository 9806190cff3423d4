//! Work that the room hands out, because it needs a disk.

use std::sync::Arc;

use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;

use super::{ClientId, HostedMap, Room};

#[non_exhaustive]
pub enum Request {
    /// Store a ranked run, and answer with [`Room::report_stored`].
    Save(Box<Finish>),
    /// Look up a player's best runs, for [`Room::set_bests`].
    Bests(Asker),
    Answer(Asker, Question),
    /// Carry out an admin's command.
    Admin(Asker, String),
    /// Change to the first of these maps that loads.
    Map(Vec<String>),
}

/// A player, and the boards that they are on.
#[derive(Clone)]
#[non_exhaustive]
pub struct Asker {
    pub(crate) id: ClientId,
    pub(crate) key: PlayerKey,
    pub(crate) name: String,
    pub(crate) bot: bool,
    pub mode: String,
    pub(crate) map: Arc<HostedMap>,
}

#[non_exhaustive]
pub struct Finish {
    pub(crate) player: Asker,
    pub replay: Replay,
}

impl Finish {
    pub fn seconds(&self) -> f64 {
        self.replay.header.label.outcome.seconds
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    OwnBest {
        track: u8,
    },
    Record {
        track: u8,
    },
    Board {
        track: u8,
        pro: bool,
    },
    /// The record's splits, beside the player's own.
    Splits {
        track: u8,
    },
    Rank,
    TopPlayers,
    RecentRecords,
    WatchRecord {
        track: u8,
    },
    WatchOwnBest {
        track: u8,
    },
    WatchRun {
        id: i64,
    },
}

impl Room {
    pub(super) fn asker(&self, id: ClientId) -> Option<Asker> {
        let player = self.player(id)?;
        Some(Asker {
            id,
            key: player.key,
            name: player.name.into(),
            bot: player.bot,
            mode: player.mode.into(),
            map: self.map.clone(),
        })
    }
}
