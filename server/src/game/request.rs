//! Work that a game hands to the services, because it needs a disk.

use std::sync::Arc;

use glam::Vec3;
use surfd_movement::StyleName;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;

use super::Game;
use crate::commands::{Invocation, Rights};
use crate::room::{ClientId, HostedMap};

#[non_exhaustive]
pub enum Request {
    /// Store a ranked run, and answer with [`super::GameCommand::Stored`].
    Save(Box<Finish>),
    /// Look up a player's best runs, for [`super::GameCommand::SetBests`].
    Bests(Requester),
    Records(Requester, RecordsQuery),
    /// Carry out an admin's command.
    Admin(Requester, Invocation),
    /// Change to the first of these maps that loads.
    Map(Vec<String>),
    /// Store a stage's time. Its player hears only of a new best.
    SaveStage(Box<Finish>),
}

/// A player, and the boards that they are on.
#[derive(Clone)]
#[non_exhaustive]
pub struct Requester {
    pub(crate) id: ClientId,
    pub(crate) key: PlayerKey,
    pub(crate) name: String,
    pub(crate) bot: bool,
    pub(crate) rights: Rights,
    pub mode: String,
    pub(crate) style: StyleName,
    pub(crate) map: Arc<HostedMap>,
    /// Absent while the map is loading.
    pub(crate) position: Option<Vec3>,
}

impl Requester {
    /// For titles: the mode, with any style.
    pub(crate) fn category(&self) -> String {
        super::category_name(&self.mode, self.style.as_str())
    }
}

#[non_exhaustive]
pub struct Finish {
    pub(crate) player: Requester,
    pub replay: Replay,
}

impl Finish {
    pub fn seconds(&self) -> f64 {
        self.replay.header.label.outcome.seconds
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordsQuery {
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
    OwnRank,
    RankOf {
        key: PlayerKey,
        name: String,
        bot: bool,
    },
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
    BestOf {
        whom: Whom,
        track: u8,
    },
    /// The name of a map, or a part of it.
    RecordOn {
        map: String,
    },
    /// One stage's board, or every stage's record.
    Stages {
        track: u8,
        stage: Option<u8>,
    },
    Profile(Whom),
    /// An empty code asks for one.
    Link {
        code: String,
    },
    Steam,
    /// An empty name asks for the list.
    Rooms {
        name: String,
    },
    OpenRoom {
        map: String,
    },
    MapsLeft {
        cycle: Vec<String>,
    },
}

/// A player who need not be here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whom {
    /// As it was typed.
    pub(crate) text: String,
    /// Whom that means of those who are here: their key, their name and whether they are a bot.
    pub(crate) present: Option<(PlayerKey, String, bool)>,
}

impl Game {
    pub(super) fn requester(&self, id: ClientId) -> Option<Requester> {
        let player = self.player(id)?;
        Some(Requester {
            id,
            key: player.key,
            name: player.name.into(),
            bot: player.bot,
            rights: self.rights(player.key),
            mode: player.mode.into(),
            style: *player.style,
            map: self.map().clone(),
            position: player.state.map(|state| state.position),
        })
    }
}
