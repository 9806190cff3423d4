//! The statistics of a whole swarm.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use surfd_protocol::ServerFigures;

use super::{BotError, Traffic};
use crate::{Accuracy, ClientEvent, Confirmed, Distribution};

/// What a swarm has measured since it was last asked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SwarmReport {
    /// Bots that got into play for the first time, whether or not they stayed.
    pub connected: usize,
    /// Times that one came back after leaving of its own accord.
    pub rejoins: usize,
    pub failed_joins: usize,
    /// Those of them that the server did not refuse.
    pub lost_joins: usize,
    pub disconnects: usize,
    /// What went wrong for the failed and the disconnected, in order.
    pub errors: Vec<BotError>,
    /// Those of `errors` that ended a bot in play.
    pub disconnect_errors: Vec<BotError>,
    pub finishes: u64,
    /// The time of each finish that the server said it had saved.
    pub saved: Vec<f64>,
    pub accuracy: Accuracy,
    /// The number of the bot that had the worst correction.
    pub worst_bot: usize,
    /// From the first packet to the spawn.
    pub join_ms: Distribution,
    /// As QUIC estimates it.
    pub round_trip_ms: Distribution,
    /// How long after its time a bot got to make its commands.
    pub lateness_ms: Distribution,
    pub traffic: Traffic,
    /// Summed over the bots.
    pub seconds_connected: f64,
    /// Those that bots have been given.
    pub maps: BTreeSet<String>,
    pub modes: BTreeSet<String>,
    /// Joins, disconnects, accuracy and traffic again, if the settings name links.
    pub by_link: BTreeMap<Arc<str>, SwarmReport>,
    /// Each with its bot's number, if the settings ask for a trace.
    pub trace: Vec<(usize, Confirmed)>,
    /// Each bot's number and its slot in the room, if the settings have viewers.
    pub slots: Vec<(usize, u16)>,
    pub sightings: Vec<Sighting>,
    /// Notices and the like, if the settings have a question.
    pub answers: Vec<ClientEvent>,
    /// The answers to [`super::Swarm::ask_figures`]. No tick is in two of them.
    pub figures: Vec<ServerFigures>,
}

/// Where a bot drew another player.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub slot: u16,
    /// The moment that was drawn, in seconds on the room's clock.
    pub seconds: f64,
    pub position: glam::Vec3,
}

/// How many bots met each error.
pub fn count_errors(errors: &[BotError]) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    errors.iter().for_each(|error| *counts.entry(error.to_string()).or_default() += 1);
    counts
}
