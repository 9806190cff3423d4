//! One map and its players: bytes and time in, bytes and events out.
//!
//! The caller reports connections with [`Room::connect`] and [`Room::disconnect`], passes on what arrives
//! with [`Room::handle_control`] and [`Room::handle_datagram`], calls [`Room::advance`] at
//! [`Room::next_tick`], and drains [`Room::poll_transmit`], [`Room::poll_event`] and
//! [`Room::poll_request`]. Time counts from the making of the room, and never goes back.

mod bests;
mod budget;
mod chat;
mod clock;
mod commands;
mod counters;
mod door;
mod figures;
mod ghost;
mod interest;
mod member;
mod orders;
mod outbox;
mod parked;
mod player;
mod request;
mod roster;
mod rotation;
mod run;
mod schedule;
mod session;
mod settings;
mod shelf;
mod slots;
mod snapshots;
mod spawn;
mod spectate;
mod wording;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use surfd_protocol::input::{self, Input};
use surfd_protocol::{PlayerKey, snapshot};

pub(crate) use self::bests::place_name;
pub use self::bests::{Best, Bests};
use self::clock::Clock;
pub use self::commands::command_names;
pub(crate) use self::commands::{Reply, split};
pub use self::counters::Counters;
pub use self::door::{Bar, Bars};
use self::figures::Figures;
pub use self::ghost::Ghost;
use self::interest::Interest;
use self::member::Member;
use self::outbox::Outbox;
pub use self::outbox::{RoomEvent, Transmit};
use self::parked::Parked;
use self::player::{Happening, Player};
pub use self::request::{Asker, Finish, Question, Request};
pub use self::roster::PlayerView;
use self::rotation::Rotation;
use self::session::Session;
pub use self::session::Visitor;
pub use self::settings::{HostedMap, House, MAX_PLAYERS, Settings};
pub use self::slots::ClientId;
use self::slots::Slots;
pub(crate) use self::wording::clock_time;
pub use self::wording::track_name;
use crate::allowance::Allowance;

/// Between looks at deadlines and votes, and between batches of news about who has come and gone.
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_millis(200);

pub struct Room {
    map: Arc<HostedMap>,
    settings: Settings,
    clock: Clock,
    next_housekeeping: Duration,
    sessions: Slots,
    members: BTreeMap<PlayerKey, ClientId>,
    /// The members who have a watch.
    spectators: BTreeSet<ClientId>,
    bars: Bars,
    is_door_closed: bool,
    parked: Parked,
    rotation: Rotation,
    chat: Allowance,
    /// By mode, and whether they are the bots'.
    records: BTreeMap<(String, bool), Bests>,
    /// The replay bot, and when it first set off.
    record_ghost: Option<(Ghost, Duration)>,
    interest: Interest,
    outbox: Outbox,
    counters: Counters,
    figures: Figures,
    // Kept between calls so that ticks need not allocate.
    happenings: VecDeque<(ClientId, Happening)>,
    inputs: Vec<Input>,
    datagram: Vec<u8>,
    datagram_pool: BytesMut,
}

impl Room {
    pub fn new(map: Arc<HostedMap>, mut settings: Settings) -> Self {
        settings.max_players = settings.max_players.min(MAX_PLAYERS);
        Self {
            map,
            clock: Clock::new(settings.rules.tick_ns),
            next_housekeeping: Duration::ZERO,
            settings,
            sessions: Slots::default(),
            members: BTreeMap::new(),
            spectators: BTreeSet::new(),
            bars: Bars::default(),
            is_door_closed: false,
            parked: Parked::default(),
            rotation: Rotation::new(Duration::ZERO),
            chat: chat::ROOM_CHAT,
            records: BTreeMap::new(),
            record_ghost: None,
            interest: Interest::default(),
            outbox: Outbox::default(),
            counters: Counters::default(),
            figures: Figures::default(),
            happenings: VecDeque::new(),
            inputs: Vec::new(),
            datagram: Vec::new(),
            datagram_pool: BytesMut::with_capacity(64 * snapshot::MAX_BYTES),
        }
    }

    /// Gives `None` if every slot is taken. A full room still accepts, so that it can say it is full.
    pub fn connect(&mut self, now: Duration, visitor: Visitor) -> Option<ClientId> {
        self.sessions.insert(|id| Session::new(id, now, visitor))
    }

    /// Keeps a client's snapshots within what its transport can carry. The owner's state is always sent.
    pub(crate) fn limit_datagrams(&mut self, id: ClientId, max_bytes: usize) {
        if let Some(session) = self.sessions.get_mut(id) {
            session.max_datagram_bytes = max_bytes;
        }
    }

    pub fn handle_datagram(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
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

    /// Runs every tick that is due, then sends the snapshots that are.
    pub fn advance(&mut self, now: Duration) {
        self.note_overrun(now);
        let first_tick = self.clock.ticks() + 1;
        self.step_players(now);
        while let Some((id, happening)) = self.happenings.pop_front() {
            self.handle_happening(id, happening);
        }
        if self.clock.ticks() >= first_tick {
            self.send_snapshots(now, first_tick);
        }
        if now >= self.next_housekeeping {
            self.keep_house(now);
        }
    }

    fn note_overrun(&mut self, now: Duration) {
        if let Some(late) = self.clock.check_overrun(now) {
            self.counters.overruns += 1;
            self.outbox.events.push_back(RoomEvent::Overrun { late });
        }
    }

    fn step_players(&mut self, now: Duration) {
        while let Some(tick) = self.clock.next(now) {
            for Session { id, player, .. } in self.sessions.iter_mut() {
                let Some(player) = player else { continue };
                let tell = |happening| self.happenings.push_back((*id, happening));
                player.advance(&self.map.world, &tick, &mut self.counters, tell);
            }
        }
        self.counters.ticks = self.clock.ticks();
    }

    fn keep_house(&mut self, now: Duration) {
        self.next_housekeeping = now + HOUSEKEEPING_INTERVAL;
        self.outbox.hurry();
        self.advance_rotation(now);
        self.parked.expire(now);
        let overdue = self.sessions.iter().filter(|session| session.is_overdue(now));
        for id in overdue.map(|session| session.id).collect::<Vec<_>>() {
            self.kick(now, id, "took too long to join");
        }
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.clock.next_due()
    }

    pub fn poll_transmit(&mut self) -> Option<(ClientId, Transmit)> {
        self.outbox.poll_transmit(self.members.values().copied())
    }

    pub fn poll_event(&mut self) -> Option<RoomEvent> {
        self.outbox.events.pop_front()
    }

    pub fn poll_request(&mut self) -> Option<Request> {
        self.outbox.requests.pop_front()
    }

    fn member_mut(&mut self, id: ClientId) -> Option<&mut Member> {
        self.sessions.get_mut(id)?.member.as_mut()
    }

    fn timeline(&mut self, id: ClientId) -> Result<&mut Player, String> {
        let player = self.sessions.get_mut(id).and_then(|session| session.player.as_mut());
        player.ok_or_else(|| "Wait for the map to load.".into())
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    pub fn map_name(&self) -> &str {
        &self.map.name
    }

    pub(crate) fn map(&self) -> &Arc<HostedMap> {
        &self.map
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}
