//! Many bots on one server, and what they measured.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use quinn::AsyncUdpSocket;
use tokio::sync::{Mutex, watch};
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::bot::Bot;
use super::{BotError, Course, Link, LinkSocket, Trust};
use crate::Accuracy;

/// Bots connect no faster than a server shakes hands. QUIC takes a wait in its queue for a long round trip,
/// and then needs many seconds to recover a lost packet.
const START_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct SwarmSettings {
    pub server: SocketAddr,
    pub trust: Arc<Trust>,
    /// Drives every pilot and link.
    pub seed: u64,
    /// Seeds QUIC too, so that a run on virtual time repeats exactly. For simulations only.
    pub repeatable: bool,
    /// A map that need not be downloaded, if the server turns out to be on it.
    pub course: Option<Arc<Course>>,
    pub password: String,
}

impl SwarmSettings {
    pub fn new(server: SocketAddr, trust: Arc<Trust>, seed: u64) -> Self {
        Self { server, trust, seed, repeatable: false, course: None, password: String::new() }
    }
}

pub(super) struct Shared {
    pub settings: SwarmSettings,
    pub config: quinn::ClientConfig,
    /// The latest map that any bot has loaded. One that must download a map holds the lock meanwhile.
    pub shelf: Arc<Mutex<Option<Arc<Course>>>>,
    pub roll: watch::Sender<Roll>,
    pub stop: watch::Sender<bool>,
}

#[derive(Default)]
pub(super) struct Roll {
    pub joined: usize,
    failed: usize,
    disconnected: usize,
}

/// Runs on the current runtime, whether its clock is real or paused.
pub struct Swarm {
    shared: Arc<Shared>,
    seeds: fastrand::Rng,
    next_start: Instant,
    bots: Vec<JoinHandle<(Bot, Result<(), BotError>)>>,
}

/// Everything from each bot's spawn to the stop.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SwarmReport {
    /// Bots that got into play, whether or not they stayed.
    pub connected: usize,
    pub failed_joins: usize,
    pub disconnects: usize,
    /// What went wrong for the failed and the disconnected, in the order they were added.
    pub errors: Vec<BotError>,
    pub finishes: u64,
    /// The time of each finish that the server said it had saved.
    pub saved: Vec<f64>,
    pub accuracy: Accuracy,
}

impl SwarmReport {
    /// How many bots met each error.
    pub fn error_counts(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        self.errors.iter().for_each(|error| *counts.entry(error.to_string()).or_default() += 1);
        counts
    }
}

impl Swarm {
    pub fn new(settings: SwarmSettings) -> Self {
        let seeds = fastrand::Rng::with_seed(settings.seed);
        let shared = Shared {
            config: settings.trust.client_config(),
            shelf: Arc::new(Mutex::new(settings.course.clone())),
            settings,
            roll: watch::Sender::default(),
            stop: watch::Sender::new(false),
        };
        Self { shared: Arc::new(shared), seeds, next_start: Instant::now(), bots: Vec::new() }
    }

    /// Starts a bot on a socket of its own, and gives back its link, which can be changed at any time.
    pub fn add(&mut self, socket: Arc<dyn AsyncUdpSocket>, link: Link) -> Arc<LinkSocket> {
        let socket = LinkSocket::new(socket, link, self.seeds.u64(..));
        let mut bot = Bot::new(self.shared.clone(), self.bots.len() + 1, self.seeds.u64(..));
        let (shared, link) = (self.shared.clone(), socket.clone());
        let start = self.next_start.max(Instant::now());
        self.next_start = start + START_INTERVAL;
        self.bots.push(tokio::spawn(async move {
            let outcome = bot.run(socket, start).await;
            if outcome.is_err() {
                shared.roll.send_modify(|roll| {
                    *(if bot.joined { &mut roll.disconnected } else { &mut roll.failed }) += 1
                });
            }
            (bot, outcome)
        }));
        link
    }

    /// Waits until at most `joining` bots are still on their way in, and gives the number that got in.
    pub async fn settle(&self, joining: usize) -> usize {
        self.wait_for(|roll| roll.joined + roll.failed + joining >= self.bots.len()).await
    }

    /// Waits until no bot is left.
    pub async fn deserted(&self) {
        self.wait_for(|roll| roll.failed + roll.disconnected == self.bots.len()).await;
    }

    async fn wait_for(&self, condition: impl FnMut(&Roll) -> bool) -> usize {
        self.shared.roll.subscribe().wait_for(condition).await.map_or(0, |roll| roll.joined)
    }

    /// Has every bot leave.
    pub async fn stop(self) -> SwarmReport {
        self.shared.stop.send_replace(true);
        let mut report = SwarmReport::default();
        for task in self.bots {
            let (bot, outcome) =
                task.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
            report.connected += usize::from(bot.joined);
            report.finishes += bot.finishes;
            report.saved.extend(bot.saved);
            report.accuracy.merge(bot.client.accuracy());
            if let Err(error) = outcome {
                *(if bot.joined { &mut report.disconnects } else { &mut report.failed_joins }) += 1;
                report.errors.push(error);
            }
        }
        report
    }
}
