//! The netcode of one map: sessions, the schedule of commands, orders and snapshots.
//!
//! It knows nothing of names, chat, votes or bans. [`crate::game::Game`] drives it through its methods, and
//! reacts to each [`RoomEvent`]. Time counts from the making of the room, and never goes back.

mod budget;
mod clock;
mod counters;
mod held_lines;
mod hosted_map;
mod interest;
mod orders;
mod outbox;
mod playback;
mod player;
mod pose_coder;
mod run;
mod saved_positions;
mod schedule;
mod session;
mod slots;
mod snapshots;
mod spawn;
mod suspended_runs;
mod tick_stats;
mod view_angles;

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use surfd_movement::State;
use surfd_protocol::control::ServerMessage;
use surfd_protocol::input::{self, Input};
use surfd_protocol::{PlayerKey, snapshot};

use self::clock::Clock;
pub use self::counters::Counters;
pub use self::hosted_map::HostedMap;
pub use self::interest::{Interest, ViewerInterest};
use self::outbox::Outbox;
pub use self::outbox::Transmit;
pub(crate) use self::playback::Playback;
pub use self::player::{CATCH_UP_RATE, SplitPoint};
pub(crate) use self::player::{Player, PlayerEvent};
pub use self::pose_coder::{PoseCoder, SentPoses};
pub(crate) use self::saved_positions::Pick;
pub use self::schedule::{Schedule, Turn};
pub use self::session::ConnectionInfo;
pub(crate) use self::session::JoinRequest;
use self::session::Session;
pub use self::slots::ClientId;
pub(crate) use self::slots::GHOST_SLOT;
use self::slots::Slots;
pub(crate) use self::snapshots::Camera;
use self::suspended_runs::SuspendedRuns;
use self::tick_stats::TickStats;
pub(crate) use self::view_angles::ViewAngles;

#[derive(Clone, Copy)]
pub(crate) struct RoomConfig {
    pub tick_ns: u32,
    /// Tell clients to predict without the rampbug fix.
    pub fix_on_server_only: bool,
    /// How long a run waits for its player to come back.
    pub reconnect_time: Duration,
    pub max_lateness: Duration,
}

/// What the game must react to.
pub(crate) enum RoomEvent {
    /// The key is proved. Answer with [`Room::admit`] or [`Room::kick`].
    JoinRequested(ClientId, JoinRequest),
    /// Answer with [`Room::resume_run`] or [`Room::spawn`].
    MapLoaded(ClientId),
    Said(ClientId, String),
    Player(ClientId, PlayerEvent),
    Disconnected {
        id: ClientId,
        reason: String,
    },
    Overrun {
        late: Duration,
    },
}

/// A command that a room has just run, for a lab to see.
pub struct Stepped<'a> {
    pub slot: u16,
    pub number: u32,
    pub due: Duration,
    pub turn: &'a Turn,
    pub state: &'a State,
}

pub type StepWatcher = Box<dyn FnMut(&Stepped) + Send>;

pub struct Room {
    map: Arc<HostedMap>,
    config: RoomConfig,
    clock: Clock,
    /// The first tick whose snapshots have not been sent.
    first_unsent_tick: u64,
    sessions: Slots,
    /// The clients that have joined.
    joined: BTreeMap<PlayerKey, ClientId>,
    suspended_runs: SuspendedRuns,
    /// Shown to everyone, in [`GHOST_SLOT`].
    ghost: Option<Playback>,
    interest: Interest,
    pose_coder: PoseCoder,
    step_watcher: Option<StepWatcher>,
    outbox: Outbox,
    events: VecDeque<RoomEvent>,
    counters: Counters,
    tick_stats: TickStats,
    // Kept between calls so that ticks need not allocate.
    inputs: Vec<Input>,
    datagram: Vec<u8>,
    datagram_pool: BytesMut,
}

impl Room {
    pub(crate) fn new(map: Arc<HostedMap>, config: RoomConfig) -> Self {
        Self {
            map,
            config,
            clock: Clock::new(config.tick_ns),
            first_unsent_tick: 1,
            sessions: Slots::default(),
            joined: BTreeMap::new(),
            suspended_runs: SuspendedRuns::default(),
            ghost: None,
            interest: Interest::default(),
            pose_coder: PoseCoder::default(),
            step_watcher: None,
            outbox: Outbox::default(),
            events: VecDeque::new(),
            counters: Counters::default(),
            tick_stats: TickStats::default(),
            inputs: Vec::new(),
            datagram: Vec::new(),
            datagram_pool: BytesMut::with_capacity(64 * snapshot::MAX_BYTES),
        }
    }

    pub(crate) fn configure(&mut self, config: RoomConfig) {
        self.clock.set_tick(config.tick_ns);
        self.config = config;
    }

    pub(crate) fn watch_steps(&mut self, watcher: StepWatcher) {
        self.step_watcher = Some(watcher);
    }

    pub(crate) fn connect(&mut self, now: Duration, connection: ConnectionInfo) -> Option<ClientId> {
        self.sessions.insert(|id| Session::new(id, now, connection))
    }

    /// Keeps a client's snapshots within what its transport can carry. The owner's state is always sent.
    pub(crate) fn limit_datagrams(&mut self, id: ClientId, max_bytes: usize) {
        if let Some(session) = self.sessions.get_mut(id) {
            session.max_datagram_bytes = max_bytes;
        }
    }

    pub(crate) fn handle_datagram(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        self.counters.input_bytes += bytes.len() as u64;
        match (input::decode(bytes, &mut self.inputs), &mut session.player) {
            (Ok(Some(header)), Some(player)) if header.epoch == session.epoch => {
                // Ticks ask what is due at their own nominal time, so arrivals are placed on the same grid.
                player.receive(self.clock.round_down(now), &header, &self.inputs);
            }
            (Ok(_), _) => {}
            (Err(error), _) => {
                let reason = self.counters.malformed("input", &error);
                self.kick(now, id, &reason);
            }
        }
    }

    /// Runs every tick that is due. Follow it with [`Room::send_snapshots`].
    pub(crate) fn run_ticks(&mut self, now: Duration) {
        if let Some(late) = self.clock.check_overrun(now) {
            self.counters.overruns += 1;
            self.events.push_back(RoomEvent::Overrun { late });
        }
        self.first_unsent_tick = self.clock.ticks() + 1;
        while let Some(tick) = self.clock.next(now) {
            for Session { id, player, held_lines, .. } in self.sessions.iter_mut() {
                while let Some(line) = held_lines.pop(tick.time, player.as_ref()) {
                    self.events.push_back(RoomEvent::Said(*id, line));
                }
                let Some(player) = player else { continue };
                let emit = |event| self.events.push_back(RoomEvent::Player(*id, event));
                let stepped = |player: &Player, turn: &Turn| {
                    if let Some(watch) = &mut self.step_watcher {
                        let due = tick.time.saturating_sub(player.lateness(tick.time));
                        watch(&Stepped {
                            slot: id.slot,
                            number: player.commands_run(),
                            due,
                            turn,
                            state: player.state(),
                        });
                    }
                };
                player.advance(&self.map.world, &tick, &mut self.counters, emit, stepped);
            }
        }
        self.counters.ticks = self.clock.ticks();
    }

    /// For a room that has slept while it was empty, which is no overrun.
    pub(crate) fn skip_ticks(&mut self, now: Duration) {
        self.clock.skip(now.saturating_sub(self.clock.next_due()));
    }

    /// Acts on deadlines, and lets the batched broadcasts go.
    pub(crate) fn housekeeping(&mut self, now: Duration) {
        self.outbox.release_batch();
        self.suspended_runs.expire(now);
        let overdue = self.sessions.iter().filter(|session| session.is_overdue(now));
        for id in overdue.map(|session| session.id).collect::<Vec<_>>() {
            self.kick(now, id, "took too long to join");
        }
    }

    /// Drops a message for a client that has gone.
    pub(crate) fn send(&mut self, id: ClientId, message: &ServerMessage) {
        if self.sessions.get(id).is_some() {
            self.outbox.send(id, message);
        }
    }

    /// To every client that has joined.
    pub(crate) fn broadcast(&mut self, message: &ServerMessage) {
        self.outbox.add_to_batch(message);
        self.outbox.release_batch();
    }

    /// Waits for the next housekeeping, or a wave of joins would cost every client a packet each tick.
    pub(crate) fn broadcast_batched(&mut self, message: &ServerMessage) {
        self.outbox.add_to_batch(message);
    }

    pub(crate) fn poll_transmit(&mut self) -> Option<(ClientId, Transmit)> {
        self.outbox.poll_transmit(self.joined.values().copied())
    }

    pub(crate) fn poll_event(&mut self) -> Option<RoomEvent> {
        self.events.pop_front()
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.clock.next_due()
    }

    pub(crate) fn counters(&self) -> Counters {
        self.counters
    }

    pub(crate) fn map(&self) -> &Arc<HostedMap> {
        &self.map
    }

    pub(crate) fn id_of(&self, key: PlayerKey) -> Option<ClientId> {
        self.joined.get(&key).copied()
    }

    pub(crate) fn address(&self, id: ClientId) -> Option<IpAddr> {
        self.sessions.get(id)?.connection.address
    }

    /// Absent while the client is loading the map.
    pub(crate) fn player(&self, id: ClientId) -> Option<&Player> {
        self.sessions.get(id)?.player.as_ref()
    }

    pub(crate) fn player_mut(&mut self, id: ClientId) -> Option<&mut Player> {
        self.sessions.get_mut(id)?.player.as_mut()
    }
}
