//! When the map changes, and to which: the cycle, nominations and votes. Bots have no say.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::ServerMessage;

use super::Requester;
use super::ballot::Ballot;
use crate::commands::Reply;

const BALLOT_TIME: Duration = Duration::from_secs(30);
/// How long before the time limit the vote opens.
const BALLOT_LEAD: Duration = Duration::from_secs(120);
/// From the end of a vote that players asked for to the change, so that they can read the result.
const CHANGE_DELAY: Duration = Duration::from_secs(5);
const EXTENSION: Duration = Duration::from_secs(15 * 60);
const MAX_CHOICES: usize = 5;
/// The share of players, in percent, that it takes to call a vote.
const RTV_PERCENT: usize = 60;
const MAPS_LISTED: usize = 30;
const STAY: &str = "(stay here)";
const BUSY: &str = "A vote or a change of map is under way.";
const NO_CYCLE: &str = "This server has no other maps to vote for.";

pub(super) struct Rotation {
    started: Duration,
    extension: Duration,
    rtv_votes: BTreeSet<PlayerKey>,
    /// In the order made, one a player.
    nominations: Vec<(PlayerKey, String)>,
    phase: Phase,
    events: VecDeque<RotationEvent>,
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

/// What the game must do for the rotation.
pub(super) enum RotationEvent {
    Announce(String),
    BallotChanged,
    /// To the first of these that loads.
    ChangeMap(Vec<String>),
}

/// What the rotation must know of the game.
pub(super) struct Cycle<'a> {
    pub maps: &'a [String],
    pub tiers: &'a BTreeMap<String, u8>,
    pub present: &'a str,
    pub time_limit: Duration,
    pub voters: usize,
}

impl Cycle<'_> {
    /// A map's name, with its tier if it has one.
    fn label(&self, map: &str) -> String {
        self.tiers.get(map).map_or(map.into(), |tier| format!("{map} (tier {tier})"))
    }

    /// The other maps, from the one after this.
    fn coming_maps(&self) -> impl Iterator<Item = &String> {
        let after = self.maps.iter().position(|map| map == self.present).map_or(0, |at| at + 1);
        self.maps[after..].iter().chain(&self.maps[..after]).filter(|map| *map != self.present)
    }
}

impl Rotation {
    pub fn new(now: Duration) -> Self {
        Self {
            started: now,
            extension: Duration::ZERO,
            rtv_votes: BTreeSet::new(),
            nominations: Vec::new(),
            phase: Phase::Playing,
            events: VecDeque::new(),
        }
    }

    pub fn is_changing(&self) -> bool {
        matches!(self.phase, Phase::Changing)
    }

    /// Keys cost nothing, so one that has left must not go on counting.
    pub fn forget(&mut self, key: &PlayerKey) {
        self.rtv_votes.remove(key);
        self.nominations.retain(|(nominator, _)| nominator != key);
        if let Phase::Voting(ballot) = &mut self.phase {
            ballot.has_changed |= ballot.votes.remove(key).is_some();
        }
    }

    pub fn ballot_message(&self, now: Duration) -> Option<ServerMessage> {
        let Phase::Voting(ballot) = &self.phase else { return None };
        Some(ballot.message(now))
    }

    pub fn poll_event(&mut self) -> Option<RotationEvent> {
        self.events.pop_front()
    }

    fn announce(&mut self, text: &str) {
        self.events.push_back(RotationEvent::Announce(text.into()));
    }

    /// Absent if the clock never ends this map.
    pub fn time_left(&self, cycle: &Cycle, now: Duration) -> Option<Duration> {
        let limit = cycle.time_limit;
        let ends = self.started + limit + self.extension;
        (!limit.is_zero() && cycle.coming_maps().next().is_some()).then(|| ends.saturating_sub(now))
    }

    pub fn advance(&mut self, cycle: &Cycle, now: Duration) {
        // Sent from here and not at each vote, or one player could flood the rest.
        if let Phase::Voting(ballot) = &mut self.phase
            && std::mem::take(&mut ballot.has_changed)
        {
            self.events.push_back(RotationEvent::BallotChanged);
        }
        let left = self.time_left(cycle, now);
        match &self.phase {
            Phase::Playing if left == Some(Duration::ZERO) => self.request_map(cycle, None),
            Phase::Playing if left.is_some_and(|left| left <= BALLOT_LEAD) && cycle.voters > 0 => {
                let _ = self.open_ballot(cycle, now, false);
            }
            Phase::Playing if self.rtv_votes.len() >= Self::rtv_votes_needed(cycle) => {
                let _ = self.open_ballot(cycle, now, true);
            }
            Phase::Voting(ballot) if now >= ballot.closes || ballot.votes.len() >= cycle.voters.max(1) => {
                self.close_ballot(cycle, now)
            }
            Phase::Decided { map, at } if left == Some(Duration::ZERO) || at.is_some_and(|at| now >= at) => {
                self.request_map(cycle, Some(map.clone()));
            }
            _ => {}
        }
    }

    fn rtv_votes_needed(cycle: &Cycle) -> usize {
        (cycle.voters * RTV_PERCENT).div_ceil(100).max(1)
    }

    fn request_map(&mut self, cycle: &Cycle, chosen: Option<String>) {
        let maps = chosen.into_iter().chain(cycle.coming_maps().cloned()).collect();
        self.events.push_back(RotationEvent::ChangeMap(maps));
        self.phase = Phase::Changing;
    }

    pub fn open_ballot(&mut self, cycle: &Cycle, now: Duration, is_early: bool) -> Reply {
        if matches!(self.phase, Phase::Voting(_) | Phase::Changing) {
            return Err(BUSY.into());
        }
        let mut choices: Vec<String> = Vec::new();
        for map in self.nominations.iter().map(|(_, map)| map).chain(cycle.coming_maps()) {
            if choices.len() < MAX_CHOICES && !choices.contains(map) {
                choices.push(map.clone());
            }
        }
        self.rtv_votes.clear();
        if choices.is_empty() {
            return Err(NO_CYCLE.into());
        }
        choices.push(STAY.into());
        let listed: Vec<String> =
            (1..).zip(&choices).map(|(number, map)| format!("!{number} {}", cycle.label(map))).collect();
        let ballot = Ballot {
            choices,
            votes: BTreeMap::new(),
            closes: now + BALLOT_TIME,
            is_early,
            has_changed: false,
        };
        self.phase = Phase::Voting(ballot);
        self.announce(&format!("Vote for the next map: {}", listed.join("  ")));
        self.events.push_back(RotationEvent::BallotChanged);
        Ok(String::new())
    }

    fn close_ballot(&mut self, cycle: &Cycle, now: Duration) {
        let Phase::Voting(ballot) = std::mem::replace(&mut self.phase, Phase::Playing) else {
            return;
        };
        match (ballot.winner(), ballot.is_early) {
            (STAY, true) => self.announce("The vote is to stay on this map."),
            (STAY, false) => self.extend_map(EXTENSION),
            (map, is_early) => {
                self.announce(&format!("The next map is {}.", cycle.label(map)));
                self.phase = Phase::Decided { map: map.into(), at: is_early.then(|| now + CHANGE_DELAY) };
            }
        }
        self.events.push_back(RotationEvent::BallotChanged);
    }

    pub fn extend_map(&mut self, by: Duration) {
        self.extension += by;
        self.announce(&format!("This map is extended by {} minutes.", by.as_secs() / 60));
    }

    pub fn vote(&mut self, voter: &Requester, number: usize) -> Reply {
        let Phase::Voting(ballot) = &mut self.phase else { return Err("No vote is open.".into()) };
        let choice = number.checked_sub(1).filter(|&choice| choice < ballot.choices.len() && !voter.bot);
        let choice = choice.ok_or_else(|| format!("Vote with !1 to !{}.", ballot.choices.len()))?;
        let reply = format!("You voted for {}.", ballot.choices[choice]);
        ballot.has_changed |= ballot.votes.insert(voter.key, choice) != Some(choice);
        Ok(reply)
    }

    pub fn rock_the_vote(&mut self, cycle: &Cycle, now: Duration, voter: &Requester) -> Reply {
        if cycle.coming_maps().next().is_none() || voter.bot {
            return Err(NO_CYCLE.into());
        }
        if matches!(self.phase, Phase::Voting(_) | Phase::Changing) {
            return Err(BUSY.into());
        }
        let is_new = self.rtv_votes.insert(voter.key);
        let (asked, needed) = (self.rtv_votes.len(), Self::rtv_votes_needed(cycle));
        if let Phase::Decided { at, .. } = &mut self.phase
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

    pub fn nominate(&mut self, cycle: &Cycle, voter: &Requester, name: &str) -> Reply {
        let name = name.to_lowercase();
        let matches: Vec<&str> =
            cycle.coming_maps().map(String::as_str).filter(|map| map.contains(&name)).collect();
        let map = match matches[..] {
            _ if voter.bot || cycle.coming_maps().next().is_none() => return Err(NO_CYCLE.into()),
            _ if matches.contains(&name.as_str()) => name.clone(),
            [map] if !name.is_empty() => map.into(),
            [] => return Err(format!("No other map of the cycle matches \"{name}\".")),
            _ => {
                let more = if matches.len() > MAPS_LISTED { ", and more" } else { "" };
                let listed: Vec<_> = matches.iter().take(MAPS_LISTED).map(|map| cycle.label(map)).collect();
                let listed = listed.join(", ");
                return Err(format!("!nominate one of: {listed}{more}."));
            }
        };
        let nominations = &mut self.nominations;
        let earlier =
            nominations.iter().position(|(key, _)| *key == voter.key).map(|at| nominations.remove(at));
        nominations.push((voter.key, map.clone()));
        if earlier.is_some() {
            return Ok(format!("You now nominate {map}."));
        }
        self.announce(&format!("{} nominates {}.", voter.name, cycle.label(&map)));
        Ok(String::new())
    }

    pub fn describe_time_left(&self, cycle: &Cycle, now: Duration) -> String {
        match self.time_left(cycle, now).map(|left| left.as_secs()) {
            Some(left) => format!("This map has {}:{:02} left.", left / 60, left % 60),
            None => "This map has no time limit.".into(),
        }
    }

    pub fn describe_next_map(&self, cycle: &Cycle) -> String {
        match (&self.phase, cycle.coming_maps().next()) {
            (Phase::Decided { map, .. }, _) => format!("The next map is {}.", cycle.label(map)),
            (_, Some(map)) => format!("The next map is {}, unless a vote picks another.", cycle.label(map)),
            (_, None) => NO_CYCLE.into(),
        }
    }
}
