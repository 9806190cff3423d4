//! One map and its players: bytes and time in, bytes and events out.
//!
//! The caller reports connections with [`Room::connect`] and [`Room::disconnect`], passes on what arrives
//! with [`Room::handle_control`] and [`Room::handle_datagram`], calls [`Room::advance`] at
//! [`Room::next_tick`], and drains [`Room::poll_transmit`] and [`Room::poll_event`]. Time counts from the
//! making of the room, and never goes back.

mod budget;
mod clock;
mod interest;
mod orders;
mod outbox;
mod player;
mod schedule;
mod session;
mod settings;
mod slots;

use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use surfd_movement::{Order, State};
use surfd_protocol::control::ServerMessage;
use surfd_protocol::input::{self, Input};
use surfd_protocol::{encode_order, snapshot, ticks_per_send};

use self::clock::Clock;
use self::interest::Interest;
use self::outbox::Outbox;
pub use self::outbox::{RoomEvent, Transmit};
use self::session::Session;
pub use self::settings::{HostedMap, MAX_PLAYERS, Settings};
pub use self::slots::ClientId;
use self::slots::Slots;

/// How long a client has to claim an order, beyond its round trip.
const ORDER_GRACE: Duration = Duration::from_secs(2);
/// Clients can stretch their round trip at will, so it extends the grace by no more than this.
const MAX_ORDER_ROUND_TRIP: Duration = Duration::from_secs(1);

/// Totals since the room was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    pub ticks: u64,
    pub overruns: u64,
    pub joins: u64,
    /// Clients refused or removed by the server.
    pub kicks: u64,
    pub malformed: u64,
    /// Fills included.
    pub commands: u64,
    pub fills: u64,
    pub forced_orders: u64,
    pub nudges: u64,
    pub ledge_ups: u64,
    /// Commands that ended on a ladder, and swimming.
    pub ladder_ticks: u64,
    pub swim_ticks: u64,
    pub finishes: u64,
    pub snapshots: u64,
    pub snapshot_bytes: u64,
    pub input_bytes: u64,
}

impl Counters {
    /// Counts bad bytes from a client, and words the reason for removing it.
    fn malformed(&mut self, what: &str, error: &surfd_protocol::Error) -> String {
        self.malformed += 1;
        format!("malformed {what}: {error}")
    }
}

/// A client that has joined.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayerView<'a> {
    pub id: ClientId,
    pub name: &'a str,
    pub bot: bool,
    /// Absent while the client is loading the map.
    pub state: Option<&'a State>,
    /// Fills included.
    pub commands_run: u32,
    /// From sending a snapshot to hearing of it, at best, in the last half second.
    pub round_trip: Duration,
}

pub struct Room {
    map: Arc<HostedMap>,
    /// Names the present map in messages, so that those about an earlier one can be dropped.
    epoch: u8,
    settings: Settings,
    clock: Clock,
    sessions: Slots,
    interest: Interest,
    outbox: Outbox,
    counters: Counters,
    // Kept between calls so that ticks need not allocate.
    inputs: Vec<Input>,
    datagram: Vec<u8>,
    datagram_pool: BytesMut,
}

impl Room {
    pub fn new(map: Arc<HostedMap>, mut settings: Settings) -> Self {
        settings.max_players = settings.max_players.min(MAX_PLAYERS);
        Self {
            map,
            epoch: 1,
            clock: Clock::new(settings.rules.tick_ns),
            settings,
            sessions: Slots::default(),
            interest: Interest::default(),
            outbox: Outbox::default(),
            counters: Counters::default(),
            inputs: Vec::new(),
            datagram: Vec::new(),
            datagram_pool: BytesMut::with_capacity(64 * snapshot::MAX_BYTES),
        }
    }

    /// Gives `None` if every slot is taken. A full room still accepts, so that it can say it is full.
    pub fn connect(&mut self, now: Duration) -> Option<ClientId> {
        self.sessions.insert(|id| Session::new(id, now))
    }

    /// Keeps a client's snapshots within what its transport can carry. The owner's state is always sent.
    pub fn limit_datagrams(&mut self, id: ClientId, max_bytes: usize) {
        if let Some(session) = self.sessions.get_mut(id) {
            session.max_datagram_bytes = max_bytes;
        }
    }

    pub fn handle_datagram(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        self.counters.input_bytes += bytes.len() as u64;
        match (input::decode(bytes, &mut self.inputs), &mut session.player) {
            (Ok(Some(header)), Some(player)) if header.epoch == self.epoch => {
                // Ticks ask what is due at their own nominal time, so arrivals are placed on the same grid.
                player.receive(self.clock.round_down(now), &header, &self.inputs);
            }
            (Ok(_), _) => {}
            (Err(error), _) => {
                let reason = self.counters.malformed("input", &error);
                self.kick(id, &reason);
            }
        }
    }

    /// Runs every tick that is due, then sends the snapshots that are.
    pub fn advance(&mut self, now: Duration) {
        if let Some(late) = self.clock.check_overrun(now) {
            self.counters.overruns += 1;
            self.outbox.events.push_back(RoomEvent::Overrun { late });
        }
        let first_tick = self.clock.ticks() + 1;
        while let Some(tick) = self.clock.next(now) {
            for Session { id, player, .. } in self.sessions.iter_mut() {
                let Some(player) = player else { continue };
                let mut finishes = 0;
                player.run(&self.map.world, &tick, &mut self.counters, |seconds, ranked| {
                    finishes += 1;
                    self.outbox.tell([*id], &ServerMessage::Finished { seconds, ranked });
                    self.outbox.events.push_back(RoomEvent::Finished { id: *id, seconds, ranked });
                });
                self.counters.finishes += finishes;
            }
        }
        self.counters.ticks = self.clock.ticks();
        if self.clock.ticks() >= first_tick {
            self.send_snapshots(now, first_tick);
            let overdue = self.sessions.iter().filter(|session| session.is_overdue(now));
            for id in overdue.map(|session| session.id).collect::<Vec<_>>() {
                self.kick(id, "took too long to join");
            }
        }
    }

    /// Viewers take turns by slot, which spreads the work over the ticks of a send interval.
    fn send_snapshots(&mut self, now: Duration, first_tick: u64) {
        self.interest.update(self.sessions.iter().filter_map(|Session { id, player, .. }| {
            Some(player.as_ref()?.pose(now, id.slot, id.generation as u8))
        }));
        let interval = u64::from(ticks_per_send(self.settings.rules.tick_ns));
        let playing = self
            .sessions
            .iter_mut()
            .filter_map(|session| Some((session.id, session.max_datagram_bytes, session.player.as_mut()?)));
        for (viewer, (id, max_bytes, player)) in playing.enumerate() {
            if !(first_tick..=self.clock.ticks()).any(|tick| (tick + u64::from(id.slot)) % interval == 0) {
                continue;
            }
            let datagram = &mut self.datagram;
            datagram.clear();
            snapshot::encode(&player.next_snapshot_header(now, self.epoch), &player.state, datagram);
            let room = snapshot::room_for_poses(datagram, player.budget.spend().min(max_bytes));
            let poses = self.interest.choose(viewer, room, &mut player.interest_turn);
            snapshot::append_poses(poses.iter().copied(), datagram);

            self.counters.snapshots += 1;
            self.counters.snapshot_bytes += datagram.len() as u64;
            self.datagram_pool.extend_from_slice(datagram);
            self.outbox.send(id, Transmit::Datagram(self.datagram_pool.split().freeze()));
        }
    }

    /// Changes a player without a misprediction: the client applies the order first, and the server at the
    /// same command. One that the client ignores is forced. Either way the run in progress no longer ranks.
    ///
    /// Gives `false` if the client is not playing, or has 64 orders unclaimed.
    pub fn order(&mut self, now: Duration, id: ClientId, order: Order) -> bool {
        let round_trip = self.player(id).map_or(Duration::ZERO, |player| player.round_trip);
        self.issue(id, order, now + ORDER_GRACE + round_trip.min(MAX_ORDER_ROUND_TRIP))
    }

    /// Like [`Room::order`], but applied at the player's next command, at the price of a correction.
    pub fn force_order(&mut self, id: ClientId, order: Order) -> bool {
        self.issue(id, order, Duration::ZERO)
    }

    fn issue(&mut self, id: ClientId, order: Order, deadline: Duration) -> bool {
        let mut encoded = Vec::new();
        encode_order(&order, &mut encoded);
        let player = self.sessions.get_mut(id).and_then(|session| session.player.as_mut());
        let Some(number) = player.and_then(|player| player.issue(order, deadline)) else { return false };
        self.outbox.tell([id], &ServerMessage::Order { epoch: self.epoch, number, order: encoded });
        true
    }

    pub fn next_tick(&self) -> Duration {
        self.clock.next_due()
    }

    pub fn poll_transmit(&mut self) -> Option<(ClientId, Transmit)> {
        self.outbox.transmits.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<RoomEvent> {
        self.outbox.events.pop_front()
    }

    pub fn player(&self, id: ClientId) -> Option<PlayerView<'_>> {
        let Session { member, player, .. } = self.sessions.get(id)?;
        let (member, player) = (member.as_ref()?, player.as_ref());
        Some(PlayerView {
            id,
            name: &member.name,
            bot: member.bot,
            state: player.map(|player| &player.state),
            commands_run: player.map_or(0, |player| player.commands_run()),
            round_trip: player.map_or(Duration::ZERO, |player| player.budget.round_trip()),
        })
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerView<'_>> {
        self.sessions.iter().filter_map(|session| self.player(session.id))
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    pub fn map_name(&self) -> &str {
        &self.map.name
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}
