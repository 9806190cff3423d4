//! Runs that wait for their players to reconnect.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_protocol::PlayerKey;

use super::player::Player;

/// Past this, the run that has waited longest is dropped.
const MAX_PARKED: usize = 256;

/// Oldest first, each with the time at which it is given up.
#[derive(Default)]
pub(super) struct Parked(VecDeque<(PlayerKey, Player, Duration)>);

impl Parked {
    pub fn keep(&mut self, key: PlayerKey, player: Option<Player>, until: Duration) {
        let Some(player) = player.and_then(Player::into_parked) else { return };
        if self.0.len() == MAX_PARKED {
            self.0.pop_front();
        }
        self.0.push_back((key, player, until));
    }

    pub fn take(&mut self, key: PlayerKey, now: Duration) -> Option<Player> {
        self.expire(now);
        let at = self.0.iter().position(|(owner, ..)| *owner == key)?;
        self.0.remove(at).map(|(_, player, _)| player)
    }

    pub fn expire(&mut self, now: Duration) {
        while self.0.pop_front_if(|(.., until)| *until <= now).is_some() {}
    }

    pub fn retain(&mut self, keep: impl Fn(&Player) -> bool) {
        self.0.retain(|(_, player, _)| keep(player));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
