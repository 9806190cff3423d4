//! When the map changes, and to which: the cycle, nominations and votes. Bots have no say.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::ServerMessage;

use super::commands::Reply;
use super::{Asker, Request, Room};

const BALLOT_TIME: Duration = Duration::from_secs(30);
/// How long before the time limit the vote opens.
const BALLOT_LEAD: Duration = Duration::from_secs(120);
/// From the end of a vote that players asked for to the change, so that they can read the result.
const CHANGE_DELAY: Duration = Duration::from_secs(5);
const EXTENSION: Duration = Duration::from_secs(15 * 60);
const MAX_CHOICES: usize = 5;
/// The share of players, in percent, that it takes to call a vote.
const ROCK_PERCENT: usize = 60;
const MAPS_LISTED: usize = 30;
const STAY: &str = "(stay here)";
const NO_CYCLE: &str = "This server has no other maps to vote for.";

pub(super) struct Rotation {
    started: Duration,
    extension: Duration,
    rockers: BTreeSet<PlayerKey>,
    /// In the order made, one a player.
    nominations: Vec<(PlayerKey, String)>,
    phase: Phase,
}

enum Phase {
    Playing,
    Voting(Ballot),
    /// `at` is absent when the change waits for the time limit.
    Decided {
        map: String,
        at: Option<Duration>,
    },
    Changing,
}

struct Ballot {
    choices: Vec<String>,
    votes: BTreeMap<PlayerKey, usize>,
    closes: Duration,
    /// Called by the players or an admin, and not by the clock.
    is_early: bool,
}

impl Ballot {
    fn count(&self, choice: usize) -> usize {
        self.votes.values().filter(|&&vote| vote == choice).count()
    }

    /// Of those that tie, the first.
    fn winner(&self) -> &str {
        &self.choices[(0..self.choices.len()).rev().max_by_key(|&choice| self.count(choice)).unwrap_or(0)]
    }
}

impl Rotation {
    pub fn new(now: Duration) -> Self {
        Self {
            started: now,
            extension: Duration::ZERO,
            rockers: BTreeSet::new(),
            nominations: Vec::new(),
            phase: Phase::Playing,
        }
    }

    pub fn is_changing(&self) -> bool {
        matches!(self.phase, Phase::Changing)
    }

    /// Keys cost nothing, so one that has left must not go on counting.
    pub fn forget(&mut self, key: &PlayerKey) {
        self.rockers.remove(key);
        self.nominations.retain(|(nominator, _)| nominator != key);
        if let Phase::Voting(ballot) = &mut self.phase {
            ballot.votes.remove(key);
        }
    }

    pub fn ballot_message(&self, now: Duration) -> Option<ServerMessage> {
        let Phase::Voting(ballot) = &self.phase else { return None };
        let choices =
            ballot.choices.iter().enumerate().map(|(at, map)| (map.clone(), ballot.count(at) as u16));
        let seconds_left = ballot.closes.saturating_sub(now).as_secs() as u16;
        Some(ServerMessage::Vote { choices: choices.collect(), seconds_left })
    }
}

impl Room {
    /// The cycle's other maps, from the one after this.
    fn coming_maps(&self) -> impl Iterator<Item = &String> {
        let cycle = &self.settings.house.cycle;
        let after = cycle.iter().position(|map| *map == self.map.name).map_or(0, |at| at + 1);
        cycle[after..].iter().chain(&cycle[..after]).filter(|map| **map != self.map.name)
    }

    /// Absent if the clock never ends this map.
    pub(crate) fn time_left(&self, now: Duration) -> Option<Duration> {
        let limit = self.settings.house.time_limit;
        let ends = self.rotation.started + limit + self.rotation.extension;
        (!limit.is_zero() && self.coming_maps().next().is_some()).then(|| ends.saturating_sub(now))
    }

    fn voters(&self) -> usize {
        self.players().filter(|player| !player.bot).count()
    }

    pub(super) fn advance_rotation(&mut self, now: Duration) {
        let left = self.time_left(now);
        match &self.rotation.phase {
            Phase::Playing if left == Some(Duration::ZERO) => self.request_map(None),
            Phase::Playing if left.is_some_and(|left| left <= BALLOT_LEAD) && self.voters() > 0 => {
                let _ = self.open_ballot(now, false);
            }
            Phase::Playing if self.rotation.rockers.len() >= self.rockers_needed() => {
                let _ = self.open_ballot(now, true);
            }
            Phase::Voting(ballot) if now >= ballot.closes => self.close_ballot(now),
            Phase::Decided { map, at } if left == Some(Duration::ZERO) || at.is_some_and(|at| now >= at) => {
                self.request_map(Some(map.clone()));
            }
            _ => {}
        }
    }

    fn rockers_needed(&self) -> usize {
        // Spares the count of voters in the usual case, when nobody has asked.
        if self.rotation.rockers.is_empty() { 1 } else { (self.voters() * ROCK_PERCENT).div_ceil(100) }
    }

    fn request_map(&mut self, chosen: Option<String>) {
        let maps = chosen.into_iter().chain(self.coming_maps().cloned()).collect();
        self.outbox.requests.push_back(Request::Map(maps));
        self.rotation.phase = Phase::Changing;
    }

    /// No map could be loaded, so this one is played again.
    pub(crate) fn stay_on_map(&mut self, now: Duration) {
        self.rotation = Rotation::new(now);
    }

    pub(crate) fn open_ballot(&mut self, now: Duration, is_early: bool) -> Reply {
        if matches!(self.rotation.phase, Phase::Voting(_) | Phase::Changing) {
            return Err("A vote or a change of map is under way.".into());
        }
        let mut choices: Vec<String> = Vec::new();
        for map in self.rotation.nominations.iter().map(|(_, map)| map).chain(self.coming_maps()) {
            if choices.len() < MAX_CHOICES && !choices.contains(map) {
                choices.push(map.clone());
            }
        }
        self.rotation.rockers.clear();
        if choices.is_empty() {
            return Err(NO_CYCLE.into());
        }
        choices.push(STAY.into());
        let listed: Vec<String> =
            (1..).zip(&choices).map(|(number, map)| format!("!{number} {map}")).collect();
        let ballot = Ballot { choices, votes: BTreeMap::new(), closes: now + BALLOT_TIME, is_early };
        self.rotation.phase = Phase::Voting(ballot);
        self.announce(&format!("Vote for the next map: {}", listed.join("  ")));
        self.show_ballot(now);
        Ok(String::new())
    }

    fn show_ballot(&mut self, now: Duration) {
        let ended = ServerMessage::Vote { choices: Vec::new(), seconds_left: 0 };
        self.outbox.tell_all(&self.rotation.ballot_message(now).unwrap_or(ended));
    }

    fn close_ballot(&mut self, now: Duration) {
        let Phase::Voting(ballot) = std::mem::replace(&mut self.rotation.phase, Phase::Playing) else {
            return;
        };
        match (ballot.winner(), ballot.is_early) {
            (STAY, true) => self.announce("The vote is to stay on this map."),
            (STAY, false) => self.extend_map(EXTENSION),
            (map, is_early) => {
                self.announce(&format!("The next map is {map}."));
                self.rotation.phase =
                    Phase::Decided { map: map.into(), at: is_early.then(|| now + CHANGE_DELAY) };
            }
        }
        self.show_ballot(now);
    }

    pub(crate) fn extend_map(&mut self, by: Duration) {
        self.rotation.extension += by;
        self.announce(&format!("This map is extended by {} minutes.", by.as_secs() / 60));
    }

    pub(super) fn vote(&mut self, now: Duration, voter: &Asker, number: usize) -> Reply {
        let voters = self.voters();
        let Phase::Voting(ballot) = &mut self.rotation.phase else { return Err("No vote is open.".into()) };
        let choice = number.checked_sub(1).filter(|&choice| choice < ballot.choices.len() && !voter.bot);
        let choice = choice.ok_or_else(|| format!("Vote with !1 to !{}.", ballot.choices.len()))?;
        let reply = format!("You voted for {}.", ballot.choices[choice]);
        let is_first = ballot.votes.insert(voter.key, choice).is_none();
        if ballot.votes.len() >= voters {
            ballot.closes = now;
        }
        // A changed vote counts but is not sent to all, or one player could flood the rest.
        if is_first {
            self.show_ballot(now);
        }
        Ok(reply)
    }

    pub(super) fn rock_the_vote(&mut self, now: Duration, voter: &Asker) -> Reply {
        if self.coming_maps().next().is_none() || voter.bot {
            return Err(NO_CYCLE.into());
        }
        if matches!(self.rotation.phase, Phase::Voting(_) | Phase::Changing) {
            return Err("A vote or a change of map is under way.".into());
        }
        let is_new = self.rotation.rockers.insert(voter.key);
        let (asked, needed) = (self.rotation.rockers.len(), self.rockers_needed());
        if let Phase::Decided { at, .. } = &mut self.rotation.phase
            && asked >= needed
        {
            at.get_or_insert(now + CHANGE_DELAY);
        }
        if !is_new {
            return Err(format!("You have asked already ({asked} of {needed})."));
        }
        self.announce(&format!("{} wants another map ({asked} of {needed}; type !rtv).", voter.name));
        Ok(String::new())
    }

    pub(super) fn nominate(&mut self, voter: &Asker, name: &str) -> Reply {
        let name = name.to_lowercase();
        let matches: Vec<&str> =
            self.coming_maps().map(String::as_str).filter(|map| map.contains(&name)).collect();
        let map = match matches[..] {
            _ if voter.bot || self.coming_maps().next().is_none() => return Err(NO_CYCLE.into()),
            _ if matches.contains(&name.as_str()) => name.clone(),
            [map] if !name.is_empty() => map.into(),
            [] => return Err(format!("No other map of the cycle matches \"{name}\".")),
            _ => {
                let more = if matches.len() > MAPS_LISTED { ", and more" } else { "" };
                let listed = matches[..matches.len().min(MAPS_LISTED)].join(", ");
                return Err(format!("!nominate one of: {listed}{more}."));
            }
        };
        let nominations = &mut self.rotation.nominations;
        let earlier =
            nominations.iter().position(|(key, _)| *key == voter.key).map(|at| nominations.remove(at));
        nominations.push((voter.key, map.clone()));
        if earlier.is_some() {
            return Ok(format!("You now nominate {map}."));
        }
        self.announce(&format!("{} nominates {map}.", voter.name));
        Ok(String::new())
    }

    pub(super) fn describe_time_left(&self, now: Duration) -> String {
        match self.time_left(now).map(|left| left.as_secs()) {
            Some(left) => format!("This map has {}:{:02} left.", left / 60, left % 60),
            None => "This map has no time limit.".into(),
        }
    }

    pub(super) fn describe_next_map(&self) -> String {
        match (&self.rotation.phase, self.coming_maps().next()) {
            (Phase::Decided { map, .. }, _) => format!("The next map is {map}."),
            (_, Some(map)) => format!("The next map is {map}, unless a vote picks another."),
            (_, None) => NO_CYCLE.into(),
        }
    }
}
