//! Who is in the room, as others may see them.

use std::net::IpAddr;
use std::time::Duration;

use surfd_movement::{State, StyleName};
use surfd_protocol::PlayerKey;
use surfd_records::Mark;

use super::member::Member;
use super::{Game, short_key};
use crate::room::{ClientId, Player};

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
    pub style: &'a StyleName,
    /// The player's best time on the main course.
    pub best_seconds: Option<f64>,
    pub best_mark: Option<Mark>,
    pub is_spectating: bool,
    /// Absent while the client is loading the map.
    pub state: Option<&'a State>,
    /// Fills included.
    pub commands_run: u32,
    /// From sending a snapshot to hearing of it, at best, in the last half second.
    pub round_trip: Duration,
}

impl Game {
    pub fn player(&self, id: ClientId) -> Option<PlayerView<'_>> {
        Some(self.view(id, self.members.get(&id)?))
    }

    /// In the order of their slots.
    pub fn players(&self) -> impl Iterator<Item = PlayerView<'_>> {
        self.members.iter().map(|(&id, member)| self.view(id, member))
    }

    pub fn player_count(&self) -> usize {
        self.members.len()
    }

    fn view<'a>(&'a self, id: ClientId, member: &'a Member) -> PlayerView<'a> {
        let player = self.room.player(id);
        PlayerView {
            id,
            name: &member.name,
            bot: member.bot,
            key: member.key,
            address: member.address,
            mode: player.map_or(&self.settings.mode, Player::mode),
            style: &player.map_or(&self.settings.rules, Player::rules).style.name,
            best_seconds: member.bests.get(&0).map(|best| best.seconds),
            best_mark: member.bests.get(&0).and_then(|best| best.mark),
            is_spectating: member.watch.is_some(),
            state: player.map(Player::state),
            commands_run: player.map_or(0, Player::commands_run),
            round_trip: player.map_or(Duration::ZERO, Player::round_trip),
        }
    }

    /// For an admin: it shows addresses.
    pub(super) fn describe_players(&self) -> String {
        let (map, mode, max) = (self.map_name(), &self.settings.mode, self.settings.max_players);
        let head = format!("{map} in mode {mode}: {} of {max} players", self.player_count());
        self.players().fold(head, |text, player| {
            let (slot, ping, key) = (player.id.slot(), player.round_trip.as_millis(), short_key(player.key));
            let address = player.address.map(|address| address.to_string()).unwrap_or_default();
            let marks = [
                (player.bot, " (bot)"),
                (self.rights(player.key).is_staff(), " (admin)"),
                (player.state.is_none(), " (loading)"),
            ];
            let marks: String = marks.iter().filter_map(|&(applies, mark)| applies.then_some(mark)).collect();
            let PlayerView { mode, name, .. } = player;
            text + &format!("\n#{slot:<4} {key}  {address:<15} {ping:>4} ms  {mode:<9} {name}{marks}")
        })
    }
}
