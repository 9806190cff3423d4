//! Many bots on one server.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use quinn::AsyncUdpSocket;
use surfd_protocol::ServerFigures;
use tokio::sync::{Mutex, oneshot, watch};
use tokio::task::{JoinError, JoinSet};
use tokio::time::Instant;

use super::bot::Bot;
use super::{Course, Duplex, LinkSocket, Sighting, SwarmReport, Trust, lock};
use crate::Confirmed;
use crate::runner::Pilot;

/// No faster than a server shakes hands. QUIC takes a wait in its queue for a long round trip, and then
/// needs many seconds to recover a lost packet.
const START_INTERVAL: Duration = Duration::from_millis(5);

pub type Pilots = Arc<dyn Fn(usize) -> Box<dyn Pilot> + Send + Sync>;

#[derive(Clone)]
pub struct SwarmSettings {
    pub server: SocketAddr,
    pub trust: Arc<Trust>,
    /// Drives every pilot and link.
    pub seed: u64,
    /// Seeds QUIC too, so that a run on virtual time repeats exactly. For simulations only.
    pub repeatable: bool,
    /// With the same secret, the bot of each number has the same key again.
    pub key_secret: Option<[u8; 32]>,
    /// A map that need not be downloaded, if the server turns out to be on it.
    pub course: Option<Arc<Course>>,
    pub password: String,
    /// The least time between two bots' first packets.
    pub start_interval: Duration,
    pub churn: Option<Churn>,
    /// Bots play those of the map that they are on.
    pub replays: Arc<super::Replays>,
    /// The mean time between the lines that a bot types.
    pub chat_interval: Option<Duration>,
    /// A line that each bot types when it spawns. [`SwarmReport::answers`] has what comes back.
    pub question: Option<String>,
    /// Makes the pilot of the bot of each number, on each map, in place of surfd's own.
    pub pilots: Option<Pilots>,
    /// Take other players' poses whole, and not as changes.
    pub whole_poses: bool,
    /// So many of the first bots draw the others, for [`Swarm::take_sightings`].
    pub viewers: usize,
    /// Bots take them in turn by number, and are reported under them too, in [`SwarmReport::by_link`].
    pub link_names: Vec<Arc<str>>,
    /// Keep every confirmed command, for [`Swarm::take_trace`].
    pub trace: bool,
}

/// Bots leave, and come back with the same key. Each time is drawn from half to one and a half times these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Churn {
    pub stay: Duration,
    pub away: Duration,
}

impl SwarmSettings {
    pub fn new(server: SocketAddr, trust: Arc<Trust>, seed: u64) -> Self {
        Self {
            server,
            trust,
            seed,
            repeatable: false,
            key_secret: None,
            course: None,
            password: String::new(),
            start_interval: START_INTERVAL,
            churn: None,
            replays: Arc::default(),
            chat_interval: None,
            question: None,
            pilots: None,
            whole_poses: false,
            viewers: 0,
            link_names: Vec::new(),
            trace: false,
        }
    }
}

pub(super) struct Shared {
    pub settings: SwarmSettings,
    pub config: quinn::ClientConfig,
    /// The latest map that any bot has loaded. One that must download a map holds the lock meanwhile.
    pub map_cache: Arc<Mutex<Option<Arc<Course>>>>,
    pub counts: watch::Sender<BotCounts>,
    pub report: std::sync::Mutex<SwarmReport>,
    wants_figures: AtomicBool,
    /// The server's count of ticks in its latest answer.
    figures_tick: AtomicU64,
}

/// Where the bots are now.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BotCounts {
    /// On their way in for the first time.
    pub joining: usize,
    pub playing: usize,
    /// Those two, and any who are away for a while.
    pub alive: usize,
    /// All that ever got in.
    pub joined: usize,
}

impl Shared {
    /// Gives the tick to ask from to the first bot that calls after [`Swarm::ask_figures`].
    pub fn claim_figures_request(&self) -> Option<u64> {
        let wanted = &self.wants_figures;
        (wanted.load(Ordering::Relaxed) && wanted.swap(false, Ordering::Relaxed))
            .then(|| self.figures_tick.load(Ordering::Relaxed))
    }

    /// On a slow link, questions cross, and their answers overlap.
    pub fn record_figures(&self, mut figures: ServerFigures) {
        let known = Some(self.figures_tick.load(Ordering::Relaxed)).filter(|&tick| tick != u64::MAX);
        let Some(fresh) = figures.ticks.checked_sub(known.unwrap_or(figures.ticks)) else { return };
        figures.tick_micros.drain(..figures.tick_micros.len().saturating_sub(fresh as usize));
        // A question put before the first answer came asks for no ticks, so the next must fetch them.
        if known.is_none() || !figures.tick_micros.is_empty() {
            self.figures_tick.store(figures.ticks, Ordering::Relaxed);
        }
        lock(&self.report).figures.push(figures);
    }
}

/// Runs on the current runtime, whether its clock is real or paused.
pub struct Swarm {
    shared: Arc<Shared>,
    seeds: fastrand::Rng,
    numbered: usize,
    next_start: Instant,
    /// Dropping one has its bot leave. The newest is last.
    stop_senders: Vec<oneshot::Sender<()>>,
    tasks: JoinSet<()>,
}

impl Swarm {
    pub fn new(settings: SwarmSettings) -> Self {
        let seeds = fastrand::Rng::with_seed(settings.seed);
        let shared = Arc::new(Shared {
            config: settings.trust.client_config(),
            map_cache: Arc::new(Mutex::new(settings.course.clone())),
            settings,
            counts: watch::Sender::default(),
            report: Default::default(),
            wants_figures: false.into(),
            figures_tick: u64::MAX.into(),
        });
        let (stop_senders, tasks) = Default::default();
        Self { shared, seeds, numbered: 0, next_start: Instant::now(), stop_senders, tasks }
    }

    /// Starts a bot on a socket of its own, and gives back its link, which can be changed at any time.
    pub fn add(&mut self, socket: Arc<dyn AsyncUdpSocket>, link: impl Into<Duplex>) -> Arc<LinkSocket> {
        std::iter::from_fn(|| self.tasks.try_join_next()).for_each(pass_on_panic);
        let (link, [link_seed, seed]) = (link.into(), self.skip());
        let socket = LinkSocket::new(socket, link, link_seed);
        let bot = Bot::new(self.shared.clone(), self.numbered, seed, socket.clone(), link.drift);
        let start = self.next_start.max(Instant::now());
        self.next_start = start + self.shared.settings.start_interval;
        let (stop_sender, dismissed) = oneshot::channel();
        self.stop_senders.push(stop_sender);
        self.tasks.spawn(bot.run(start, dismissed));
        socket
    }

    /// Uses up the next bot's number and seeds, as when another swarm runs that bot.
    pub fn skip(&mut self) -> [u64; 2] {
        self.numbered += 1;
        [self.seeds.u64(..), self.seeds.u64(..)]
    }

    /// Bots added and not dismissed. Those that failed still count, until [`Swarm::forget_failed`].
    pub fn size(&self) -> usize {
        self.stop_senders.len()
    }

    /// Has the newest bots leave.
    pub fn shrink_to(&mut self, size: usize) {
        self.stop_senders.truncate(size);
    }

    pub fn forget_failed(&mut self) {
        self.stop_senders.retain(|stop_sender| !stop_sender.is_closed());
    }

    pub fn counts(&self) -> BotCounts {
        *self.shared.counts.borrow()
    }

    /// Waits until at most `joining` bots are still on their way in, and gives the number that got in.
    pub async fn settle(&self, joining: usize) -> usize {
        self.wait_for(|counts| counts.joining <= joining).await
    }

    /// Waits until no bot is left.
    pub async fn all_gone(&self) {
        self.wait_for(|counts| counts.alive == 0).await;
    }

    async fn wait_for(&self, condition: impl FnMut(&BotCounts) -> bool) -> usize {
        self.shared.counts.subscribe().wait_for(condition).await.map_or(0, |counts| counts.joined)
    }

    /// Has one bot ask the server how it is doing. The first answer has no ticks.
    pub fn ask_figures(&self) {
        self.shared.wants_figures.store(true, Ordering::Relaxed);
    }

    pub fn take_figures(&self) -> Vec<ServerFigures> {
        std::mem::take(&mut lock(&self.shared.report).figures)
    }

    pub fn take_trace(&self) -> Vec<(usize, Confirmed)> {
        std::mem::take(&mut lock(&self.shared.report).trace)
    }

    pub fn take_sightings(&self) -> Vec<Sighting> {
        std::mem::take(&mut lock(&self.shared.report).sightings)
    }

    /// What has been reported since the last call. Each bot does so four times a second.
    pub fn take_report(&self) -> SwarmReport {
        std::mem::take(&mut lock(&self.shared.report))
    }

    /// Has every bot leave, and gives what has not been taken.
    pub async fn stop(mut self) -> SwarmReport {
        self.stop_senders.clear();
        while let Some(outcome) = self.tasks.join_next().await {
            pass_on_panic(outcome);
        }
        self.take_report()
    }
}

fn pass_on_panic(outcome: Result<(), JoinError>) {
    outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
}
