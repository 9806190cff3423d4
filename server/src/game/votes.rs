//! Joins the [`Rotation`] to the game.

use std::time::Duration;

use surfd_protocol::control::ServerMessage;

use super::rotation::{Cycle, Rotation, RotationEvent};
use super::{Game, Request};

impl Game {
    /// Acts on the rotation, and then carries out what it asks for.
    pub(super) fn with_rotation<T>(
        &mut self,
        now: Duration,
        act: impl FnOnce(&mut Rotation, &Cycle) -> T,
    ) -> T {
        // Moved out for the call, since the cycle borrows the rest of the game.
        let mut rotation = std::mem::replace(&mut self.rotation, Rotation::new(now));
        let outcome = act(&mut rotation, &self.cycle());
        self.rotation = rotation;
        while let Some(event) = self.rotation.poll_event() {
            match event {
                RotationEvent::Announce(text) => self.announce(&text),
                RotationEvent::BallotChanged => self.show_ballot(now),
                RotationEvent::ChangeMap(maps) => self.requests.push_back(Request::Map(maps)),
            }
        }
        outcome
    }

    pub(super) fn cycle(&self) -> Cycle<'_> {
        Cycle {
            maps: &self.settings.server.cycle,
            tiers: &self.tiers,
            present: self.map_name(),
            time_limit: self.settings.server.time_limit,
            voters: self.members.values().filter(|member| !member.bot).count(),
        }
    }

    pub(crate) fn tier(&self) -> Option<u8> {
        self.tiers.get(self.map_name()).copied()
    }

    /// Absent if the clock never ends this map.
    pub(crate) fn time_left(&self, now: Duration) -> Option<Duration> {
        self.rotation.time_left(&self.cycle(), now)
    }

    /// With none open, it takes the last one off the screen.
    pub(super) fn show_ballot(&mut self, now: Duration) {
        let ended = ServerMessage::Vote { choices: Vec::new(), seconds_left: 0 };
        self.room.broadcast(&self.rotation.ballot_message(now).unwrap_or(ended));
    }
}
