//! What people do in a room: joining, chat, commands, votes, spectating and best times.
//!
//! A [`Game`] owns a [`Room`] and, like it, does no I/O and reads no clock. The transport reports connections
//! with [`Game::connect`] and [`Game::disconnect`], passes on what arrives with [`Game::handle_control`] and
//! [`Game::handle_datagram`], calls [`Game::advance`] every tick, and drains [`Game::poll_transmit`] and
//! [`Game::poll_event`]. Work that needs a disk leaves as a [`Request`], and comes back as a [`GameCommand`].

mod access;
mod announcements;
mod ballot;
mod bests;
mod chat;
mod chat_commands;
mod command;
mod event;
mod lookup;
mod map_change;
mod member;
mod players;
mod replay_bot;
mod request;
mod rotation;
mod settings;
mod spectate;
mod styles;
mod votes;
mod wording;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use surfd_movement::Order;
use surfd_protocol::PlayerKey;
use surfd_protocol::control::SERVER_STOPPED;
use surfd_records::SteamId;

pub use self::access::{ActiveSanction, ActiveSanctions};
use self::announcements::Announcements;
pub use self::bests::{Best, Bests};
pub use self::command::{GameCommand, StaleBests};
pub use self::event::GameEvent;
pub(crate) use self::lookup::{NOBODY_MATCHES, Target, is_key_prefix};
use self::member::Member;
pub use self::players::PlayerView;
pub use self::replay_bot::Ghost;
pub use self::request::{Finish, RecordsQuery, Request, Requester, Whom};
use self::rotation::Rotation;
pub use self::settings::{LATENESS_RANGE, MAX_PLAYERS, ServerSettings, Settings};
pub use self::styles::StyleSettings;
pub use self::wording::track_name;
pub(crate) use self::wording::{category_name, clock_time, describe_board, short_key};
use crate::rate_limiter::RateLimiter;
use crate::room::{ClientId, ConnectionInfo, Counters, HostedMap, Room, RoomEvent, Transmit};

/// Between checks of deadlines and votes, and between batched broadcasts of who has come and gone.
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_millis(200);

pub struct Game {
    room: Room,
    settings: Settings,
    /// The database's, over those of the settings.
    tiers: BTreeMap<String, u8>,
    next_housekeeping: Duration,
    members: BTreeMap<ClientId, Member>,
    /// The members who are watching something.
    spectators: BTreeSet<ClientId>,
    /// Oldest first, so that an admin can still name them.
    recently_left: VecDeque<Target>,
    announcements: Announcements,
    sanctions: ActiveSanctions,
    /// Of every key that is linked with one, whether or not it is here.
    steam_ids: BTreeMap<PlayerKey, SteamId>,
    is_refusing_joins: bool,
    rotation: Rotation,
    chat_limit: RateLimiter,
    chat_lines: u64,
    /// By mode, style, and whether they are the bots'.
    records: BTreeMap<(String, String, bool), Bests>,
    replay_bot: Option<Ghost>,
    events: VecDeque<GameEvent>,
    requests: VecDeque<Request>,
}

impl Game {
    pub fn new(map: Arc<HostedMap>, settings: Settings) -> Self {
        Self {
            room: Room::new(map, settings.room_config()),
            tiers: settings.server.tiers.clone(),
            settings: settings.within_limits(),
            next_housekeeping: Duration::ZERO,
            members: BTreeMap::new(),
            spectators: BTreeSet::new(),
            recently_left: VecDeque::new(),
            announcements: Announcements::default(),
            sanctions: ActiveSanctions::default(),
            steam_ids: BTreeMap::new(),
            is_refusing_joins: false,
            rotation: Rotation::new(Duration::ZERO),
            chat_limit: chat::ROOM_CHAT,
            chat_lines: 0,
            records: BTreeMap::new(),
            replay_bot: None,
            events: VecDeque::new(),
            requests: VecDeque::new(),
        }
    }

    pub fn watch_steps(&mut self, watcher: crate::room::StepWatcher) {
        self.room.watch_steps(watcher);
    }

    /// Gives `None` if every slot is taken. A full room still accepts, so that it can say it is full.
    pub fn connect(&mut self, now: Duration, connection: ConnectionInfo) -> Option<ClientId> {
        self.room.connect(now, connection)
    }

    /// Forgets a client whose connection has ended, but for its run.
    pub fn disconnect(&mut self, now: Duration, id: ClientId, reason: &str) {
        self.room.disconnect(now, id, reason);
        self.handle_room_events(now);
    }

    /// Tells a client why, and closes its connection.
    pub(crate) fn kick(&mut self, now: Duration, id: ClientId, reason: &str) {
        self.room.kick(now, id, reason);
        self.handle_room_events(now);
    }

    /// Tells every client that the server stops, and closes their connections.
    pub(crate) fn stop(&mut self, now: Duration) {
        self.room.kick_all(now, SERVER_STOPPED);
        self.handle_room_events(now);
    }

    /// Takes the next bytes of a client's control stream, cut anywhere.
    pub fn handle_control(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        self.room.receive_control(now, id, bytes);
        while self.room.read_message(now, id) {
            self.handle_room_events(now);
        }
        self.handle_room_events(now);
    }

    pub fn handle_datagram(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        self.room.handle_datagram(now, id, bytes);
        self.handle_room_events(now);
    }

    /// Runs every tick that is due, then sends the snapshots that are.
    pub fn advance(&mut self, now: Duration) {
        self.room.run_ticks(now);
        self.handle_room_events(now);
        self.room.send_snapshots(now);
        if now >= self.next_housekeeping {
            self.next_housekeeping = now + HOUSEKEEPING_INTERVAL;
            self.with_rotation(now, |rotation, cycle| rotation.advance(cycle, now));
            while let Some(line) = self.announcements.poll_line(now) {
                self.announce(&line);
            }
            self.show_watched_runs();
            self.room.housekeeping(now);
            self.handle_room_events(now);
        }
    }

    fn handle_room_events(&mut self, now: Duration) {
        while let Some(event) = self.room.poll_event() {
            match event {
                RoomEvent::JoinRequested(id, request) => {
                    if let Err(reason) = self.join(now, id, request) {
                        self.room.kick(now, id, &reason);
                    }
                }
                RoomEvent::MapLoaded(id) => self.enter_map(now, id),
                RoomEvent::Said(id, text) => self.on_chat(now, id, &text),
                RoomEvent::Player(id, event) => self.on_player_event(id, event),
                RoomEvent::Disconnected { id, reason } => self.leave(id, reason),
                RoomEvent::Overrun { late } => self.events.push_back(GameEvent::Overrun { late }),
            }
        }
    }

    pub fn poll_transmit(&mut self) -> Option<(ClientId, Transmit)> {
        self.room.poll_transmit()
    }

    pub fn poll_event(&mut self) -> Option<GameEvent> {
        self.events.pop_front()
    }

    pub fn poll_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// See [`Room::order`].
    pub fn order(&mut self, now: Duration, id: ClientId, order: Order) -> bool {
        self.room.order(now, id, order)
    }

    /// See [`Room::force_order`].
    pub fn force_order(&mut self, id: ClientId, order: Order) -> bool {
        self.room.force_order(id, order)
    }

    pub(crate) fn limit_datagrams(&mut self, id: ClientId, max_bytes: usize) {
        self.room.limit_datagrams(id, max_bytes);
    }

    pub(crate) fn record_tick(
        &mut self,
        now: Duration,
        took: Duration,
        usage: impl FnOnce() -> Option<crate::ProcessUsage>,
    ) {
        self.room.record_tick(now, took, usage);
    }

    /// See [`Room::skip_ticks`].
    pub(crate) fn skip_ticks(&mut self, now: Duration) {
        self.room.skip_ticks(now);
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.room.next_tick()
    }

    pub fn counters(&self) -> Counters {
        Counters { chat_lines: self.chat_lines, ..self.room.counters() }
    }

    pub fn map_name(&self) -> &str {
        &self.map().name
    }

    pub(crate) fn map(&self) -> &Arc<HostedMap> {
        self.room.map()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For the fault simulation, which moves the netcode's counters to where they wrap.
    #[cfg(test)]
    pub(crate) fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }
}
