//! Runs that wait for their players to reconnect.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_protocol::PlayerKey;

use super::player::Player;

/// Past this, the run that has waited longest is dropped.
const MAX_RUNS: usize = 256;

/// Oldest first, each with the time at which it is given up.
#[derive(Default)]
pub(super) struct SuspendedRuns(VecDeque<(PlayerKey, Player, Duration)>);

impl SuspendedRuns {
    pub fn keep(&mut self, key: PlayerKey, player: Option<Player>, until: Duration) {
        let Some(player) = player.and_then(Player::into_suspended) else { return };
        if self.0.len() == MAX_RUNS {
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
        // The deadlines are not in order, since a reload can shorten the wait.
        self.0.retain(|(.., until)| *until > now);
    }

    pub fn retain(&mut self, keep: impl Fn(&Player) -> bool) {
        self.0.retain(|(_, player, _)| keep(player));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
