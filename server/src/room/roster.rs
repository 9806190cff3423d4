//! Who is in the room, as others may see them.

use std::net::IpAddr;
use std::time::Duration;

use surfd_movement::State;
use surfd_protocol::PlayerKey;

use super::session::Session;
use super::{ClientId, Room};

/// A client that has joined.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayerView<'a> {
    pub id: ClientId,
    pub name: &'a str,
    pub bot: bool,
    pub key: PlayerKey,
    pub address: Option<IpAddr>,
    pub mode: &'a str,
    /// The player's best time on the main course.
    pub best_seconds: Option<f64>,
    pub is_spectating: bool,
    /// Absent while the client is loading the map.
    pub state: Option<&'a State>,
    /// Fills included.
    pub commands_run: u32,
    /// From sending a snapshot to hearing of it, at best, in the last half second.
    pub round_trip: Duration,
}

impl Room {
    pub fn player(&self, id: ClientId) -> Option<PlayerView<'_>> {
        let Session { member, player, visitor, .. } = self.sessions.get(id)?;
        let (member, player) = (member.as_ref()?, player.as_ref());
        Some(PlayerView {
            id,
            name: &member.name,
            bot: member.bot,
            key: member.key,
            address: visitor.address,
            mode: player.map_or(&self.settings.mode, |player| &player.mode),
            best_seconds: member.bests.get(&0).map(|best| best.seconds),
            is_spectating: member.watch.is_some(),
            state: player.map(|player| &player.state),
            commands_run: player.map_or(0, |player| player.commands_run()),
            round_trip: player.map_or(Duration::ZERO, |player| player.budget.round_trip()),
        })
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerView<'_>> {
        self.sessions.iter().filter_map(|session| self.player(session.id))
    }

    pub fn player_count(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn id_of(&self, key: PlayerKey) -> Option<ClientId> {
        self.members.get(&key).copied()
    }

    pub(super) fn member_ids(&self) -> Vec<ClientId> {
        self.players().map(|player| player.id).collect()
    }
}
