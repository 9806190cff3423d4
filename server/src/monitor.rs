//! What the room's thread publishes for other threads to read.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;

use crate::feed::Feed;
use crate::game::Game;
use crate::room::{ClientId, Counters};

/// The upper edges of the tick-time histogram, in seconds.
pub(crate) const TICK_BUCKETS: [f64; 10] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064];

/// The player list is copied this often.
const ROSTER_INTERVAL: Duration = Duration::from_secs(1);
/// When its length has changed it is copied sooner, though a long one not on every tick.
const ROSTER_INTERVAL_PER_PLAYER: Duration = Duration::from_micros(200);

/// A shared view of a running server, at most a tick old.
#[derive(Clone, Default)]
pub struct Monitor(Arc<Mutex<MetricsSnapshot>>, Feed);

#[derive(Clone, Default)]
pub(crate) struct MetricsSnapshot {
    pub accepting: bool,
    pub is_draining: bool,
    pub name: String,
    pub map: String,
    pub map_hash: Option<surfd_maps::MapHash>,
    pub tier: Option<u8>,
    pub mode: String,
    pub modes: Vec<String>,
    pub styles: Vec<String>,
    pub has_password: bool,
    pub time_left: Option<Duration>,
    pub tick_ns: u32,
    pub max_players: usize,
    pub uptime: Duration,
    pub counters: Counters,
    pub roster: Arc<[RosterEntry]>,
    roster_copied: Duration,
    /// Ticks no longer than each of [`TICK_BUCKETS`].
    pub ticks_within: [u64; TICK_BUCKETS.len()],
    pub ticks_timed: u64,
    pub time_in_ticks: Duration,
    pub storage: StorageCounters,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct StorageCounters {
    pub saved: u64,
    /// Finishes that were given up.
    pub lost: u64,
    pub retries: u64,
    pub waiting: u64,
    /// Of those that wait, the ones on disk.
    pub spooled: u64,
    /// On disk, to be tried again later.
    pub set_aside: u64,
    pub time_saving: Duration,
    /// `None` until it has been tried.
    pub is_readable: Option<bool>,
    pub is_save_failing: bool,
    /// The SQLite file is missing, damaged or cannot be written.
    pub is_file_failing: bool,
    pub is_folder_failing: bool,
    pub is_spool_failing: bool,
}

impl StorageCounters {
    pub fn is_failing(&self) -> bool {
        self.is_readable == Some(false) || self.is_save_failing || self.is_file_failing
    }

    pub fn is_up(&self) -> bool {
        self.is_readable.is_some() && !self.is_failing()
    }

    /// Whether a new finish would reach a disk, in the database or in the spool.
    pub fn keeps_finishes(&self) -> bool {
        !self.is_failing() || !(self.is_folder_failing || self.is_spool_failing)
    }
}

/// How busy a server is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Load {
    /// Bots included.
    pub players: usize,
    pub max_players: usize,
    pub finishes_waiting: u64,
    pub is_draining: bool,
}

#[derive(Serialize)]
pub(crate) struct RosterEntry {
    slot: u16,
    /// With `#` before it, it names this connection in a command.
    #[serde(serialize_with = "as_text")]
    id: ClientId,
    pub name: String,
    pub bot: bool,
    ping_ms: u64,
    mode: String,
    style: String,
    best_seconds: Option<f64>,
    best_mark: Option<surfd_records::Mark>,
    spectating: bool,
}

fn as_text<S: serde::Serializer>(id: &ClientId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

impl Monitor {
    pub(crate) fn with_feed(feed: Feed) -> Self {
        Self(Arc::default(), feed)
    }

    pub(crate) fn feed(&self) -> &Feed {
        &self.1
    }

    pub fn counters(&self) -> Counters {
        self.lock().counters
    }

    pub fn load(&self) -> Load {
        let MetricsSnapshot { roster, max_players, storage, is_draining, .. } = &*self.lock();
        let (players, finishes_waiting) = (roster.len(), storage.waiting);
        Load { players, max_players: *max_players, finishes_waiting, is_draining: *is_draining }
    }

    /// A copy, so that a slow reader never holds up a tick.
    pub(crate) fn read(&self) -> MetricsSnapshot {
        self.lock().clone()
    }

    pub(crate) fn set_accepting(&self, accepting: bool) {
        self.lock().accepting = accepting;
    }

    pub(crate) fn begin_draining(&self) {
        self.lock().is_draining = true;
    }

    pub(crate) fn publish(&self, now: Duration, game: &Game) {
        let mut snapshot = self.lock();
        snapshot.uptime = now;
        snapshot.counters = game.counters();
        let interval = match snapshot.roster.len() {
            listed if listed == game.player_count() => ROSTER_INTERVAL,
            listed => ROSTER_INTERVAL_PER_PLAYER * listed as u32,
        };
        if now < snapshot.roster_copied + interval && Some(game.map().hash) == snapshot.map_hash {
            return;
        }
        snapshot.roster_copied = now;
        snapshot.name = game.settings().server.name.clone();
        snapshot.has_password = !game.settings().server.password.is_empty();
        snapshot.time_left = game.time_left(now);
        snapshot.modes = game.settings().modes().map(String::from).collect();
        snapshot.map = game.map_name().into();
        snapshot.map_hash = Some(game.map().hash);
        snapshot.tier = game.tier();
        snapshot.styles = game.settings().styles().map(|&style| style.into()).collect();
        snapshot.mode = game.settings().mode.clone();
        snapshot.tick_ns = game.settings().rules.tick_ns;
        snapshot.max_players = game.settings().max_players;
        snapshot.roster = (game.players())
            .map(|player| RosterEntry {
                slot: player.id.slot(),
                id: player.id,
                name: player.name.into(),
                bot: player.bot,
                ping_ms: player.round_trip.as_millis() as u64,
                mode: player.mode.into(),
                style: player.style.as_str().into(),
                best_seconds: player.best_seconds,
                best_mark: player.best_mark,
                spectating: player.is_spectating,
            })
            .collect();
    }

    pub(crate) fn count_storage(&self, count: impl FnOnce(&mut StorageCounters)) {
        count(&mut self.lock().storage);
    }

    pub(crate) fn record_tick(&self, took: Duration) {
        let mut snapshot = self.lock();
        snapshot.ticks_timed += 1;
        snapshot.time_in_ticks += took;
        for (count, edge) in snapshot.ticks_within.iter_mut().zip(TICK_BUCKETS) {
            *count += u64::from(took.as_secs_f64() <= edge);
        }
    }

    fn lock(&self) -> MutexGuard<'_, MetricsSnapshot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
