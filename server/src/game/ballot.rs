//! One open vote.

use std::collections::BTreeMap;
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::ServerMessage;

pub(super) struct Ballot {
    pub choices: Vec<String>,
    pub votes: BTreeMap<PlayerKey, usize>,
    pub closes: Duration,
    /// Called by the players or an admin, and not by the clock.
    pub is_early: bool,
    /// The counts have changed since they were last sent.
    pub has_changed: bool,
}

impl Ballot {
    fn count(&self, choice: usize) -> usize {
        self.votes.values().filter(|&&vote| vote == choice).count()
    }

    /// Of those that tie, the first.
    pub fn winner(&self) -> &str {
        &self.choices[(0..self.choices.len()).rev().max_by_key(|&choice| self.count(choice)).unwrap_or(0)]
    }

    pub fn message(&self, now: Duration) -> ServerMessage {
        let choices = self.choices.iter().enumerate().map(|(at, map)| (map.clone(), self.count(at) as u16));
        let seconds_left = self.closes.saturating_sub(now).as_secs() as u16;
        ServerMessage::Vote { choices: choices.collect(), seconds_left }
    }
}
