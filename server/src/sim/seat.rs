//! One player: a pilot, a clock, a path to the server, and perhaps a connection over it.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use fastrand::Rng;
use surfd_client_sim::{Accuracy, Client, ClientError, ClientEvent, ClientSettings, Transmit as Up};
use surfd_maps::Map;
use surfd_movement::World;
use surfd_protocol::snapshot::{self, Snapshot};
use surfd_protocol::{PlayerKey, SecretKey, decode_state};

use super::course::{self, MAPS, Pilot};
use super::ledger::Ledger;
use super::link::{LinkDirection, LinkQuality};
use super::{Bug, Checked, Counts, check, ms};
use crate::game::Game;
use crate::room::{ClientId, Transmit as Down};

pub struct Seat {
    pub name: String,
    pub key: PlayerKey,
    pub pilot: Pilot,
    pub up: LinkQuality,
    pub down: LinkQuality,
    pub clock_rate: f64,
    pub stall_ends: Duration,
    pub connection: Option<Connection>,
    /// When to connect again, while there is no connection.
    pub returns_at: Duration,
    secret: SecretKey,
    rng: Rng,
    bug: Option<Bug>,
    clock: Duration,
    frame: Duration,
    next_frame: Duration,
}

pub struct Connection {
    pub id: ClientId,
    pub client: Client,
    /// The size that the room has been told to keep snapshots within.
    pub snapshot_limit: usize,
    /// The latest snapshot sent, and its count of orders.
    pub last_sent: Option<(snapshot::Header, u16)>,
    inputs: LinkDirection,
    requests: LinkDirection,
    snapshots: LinkDirection,
    control: LinkDirection,
    map: LinkDirection,
    map_bytes_left: usize,
}

impl Seat {
    pub fn new(number: u8, mut rng: Rng, bug: Option<Bug>) -> Self {
        let (secret, path) = (SecretKey::from_bytes([number; 32]), LinkQuality::fair(ms(rng.u64(..200))));
        Self {
            name: format!("p{number}"),
            key: secret.public(),
            pilot: Pilot::new(rng.fork()),
            up: path,
            down: path,
            clock_rate: 1.0,
            stall_ends: Duration::ZERO,
            connection: None,
            returns_at: ms(rng.u64(..1500)),
            secret,
            bug,
            clock: ms(rng.u64(..1_000_000)),
            frame: ms(rng.u64(4..34)),
            next_frame: Duration::ZERO,
            rng,
        }
    }

    pub fn id(&self) -> Option<ClientId> {
        self.connection.as_ref().map(|connection| connection.id)
    }

    pub fn connect(&mut self, id: ClientId) {
        let (name, key, password) = (self.name.clone(), self.secret.clone(), String::new());
        let settings =
            ClientSettings { name, bot: false, watch_others: true, key, server: [0; 32], password };
        self.connection = Some(Connection {
            id,
            client: Client::new(settings),
            snapshot_limit: snapshot::MAX_BYTES,
            last_sent: None,
            inputs: LinkDirection::default(),
            requests: LinkDirection::default(),
            snapshots: LinkDirection::default(),
            control: LinkDirection::default(),
            map: LinkDirection::default(),
            map_bytes_left: 0,
        });
    }

    pub fn hang_up(&mut self, now: Duration, counts: &mut Counts) {
        self.take_accuracy(counts);
        (self.connection, self.returns_at) = (None, now + ms(self.rng.u64(..1500)));
    }

    pub fn take_accuracy(&mut self, counts: &mut Counts) -> Accuracy {
        let accuracy = self.connection.as_mut().map(|it| it.client.take_accuracy()).unwrap_or_default();
        counts.add("snapshots compared", accuracy.snapshots_compared);
        counts.add("corrections", accuracy.corrections);
        counts.add("resyncs", accuracy.resyncs);
        counts.add("commands skipped after a stall", accuracy.commands_skipped);
        accuracy
    }

    /// Gives the room what has reached it.
    pub fn deliver(&mut self, now: Duration, room_time: Duration, game: &mut Game) {
        let Some(Connection { id, inputs, requests, .. }) = &mut self.connection else { return };
        while let Some(bytes) = requests.receive(now) {
            game.handle_control(room_time, *id, &bytes);
        }
        while let Some(bytes) = inputs.receive(now) {
            game.handle_datagram(room_time, *id, &bytes);
        }
    }

    /// Takes what the room sends.
    pub fn carry(&mut self, now: Duration, transmit: Down, counts: &mut Counts) -> Checked {
        let (Some(connection), rng) = (&mut self.connection, &mut self.rng) else { return Ok(()) };
        match transmit {
            Down::Datagram(bytes) => {
                connection.inspect_snapshot(&bytes, counts)?;
                connection.snapshots.send_datagram(now, bytes, &self.down, rng, counts);
            }
            Down::Control(bytes) => connection.control.send_reliably(now, bytes, &self.down, rng),
            Down::Map(bytes) => {
                connection.map_bytes_left = bytes.len();
                connection.map.send_reliably(now + ms(rng.u64(..300)), bytes, &self.down, rng);
            }
            Down::Close { .. } => {}
        }
        Ok(())
    }

    /// Control messages that are on their way down.
    pub fn backlog(&self) -> usize {
        self.connection.as_ref().map_or(0, |connection| connection.control.len())
    }

    pub fn streams_clear_at(&self) -> Duration {
        let streams = self.connection.iter().flat_map(|it| [&it.requests, &it.control, &it.map]);
        streams.map(LinkDirection::clear_at).max().unwrap_or_default()
    }

    /// The names of the players that the client would draw, in order.
    pub fn others(&self) -> Vec<String> {
        let others = self.connection.iter().flat_map(|connection| connection.client.others(self.clock));
        let mut names: Vec<_> = others.map(|other| other.name.to_owned()).collect();
        names.sort();
        names
    }

    pub fn step(
        &mut self,
        now: Duration,
        elapsed: Duration,
        ledger: &mut Ledger,
        counts: &mut Counts,
    ) -> Checked {
        self.clock += elapsed.mul_f64(self.clock_rate);
        if now < self.stall_ends.max(self.next_frame) {
            return Ok(());
        }
        self.next_frame = now + self.frame;
        match self.run_frame(now, ledger, counts) {
            Ok(()) => {}
            // The room's side says whether it had cause.
            Err(ClientError::Closed(_) | ClientError::Refused(_)) => self.hang_up(now, counts),
            Err(error) => return Err(format!("client error: {}: {error}", self.name)),
        }
        let desync = self.connection.as_ref().and_then(|it| it.client.accuracy().first_desync);
        check!(desync.is_none(), "desync: {}: {desync:?}", self.name);
        Ok(())
    }

    fn run_frame(
        &mut self,
        now: Duration,
        ledger: &mut Ledger,
        counts: &mut Counts,
    ) -> Result<(), ClientError> {
        let Some(connection) = &mut self.connection else { return Ok(()) };
        let client = &mut connection.client;
        let is_deaf = self.bug == Some(Bug::StreamIsNeverRead) && client.present().is_some();
        while !is_deaf && let Some(bytes) = connection.control.receive(now) {
            client.handle_control(&bytes)?;
        }
        while let Some(bytes) = connection.map.receive(now) {
            client.handle_map(Some(&bytes))?;
            connection.map_bytes_left -= bytes.len();
            if connection.map_bytes_left == 0 {
                client.handle_map(None)?;
            }
        }
        while let Some(bytes) = connection.snapshots.receive(now) {
            client.handle_datagram(self.clock, &bytes)?;
        }
        client.advance(self.clock, |_, rules, state| self.pilot.decide(rules, state));
        while let Some(event) = client.poll_event() {
            match event {
                ClientEvent::MapOffered(_) if self.bug == Some(Bug::ClientHasOtherFloor) => {
                    client.enter(Arc::new(World::new(&course::map("other", 5.0).world)));
                }
                ClientEvent::MapOffered(offer) => match MAPS.iter().find(|map| map.hash == offer.hash) {
                    Some(cached) if self.rng.bool() => client.enter(cached.world.clone()),
                    _ => client.download_map()?,
                },
                ClientEvent::MapDownloaded(baked) => {
                    client.enter(Arc::new(World::new(&Map::from_bytes(&baked).unwrap().world)));
                }
                ClientEvent::Stored { seconds, saved } => ledger.told(self.key, seconds, saved),
                ClientEvent::Notice(text) => counts.add("runs resumed", text.starts_with("Welcome back")),
                _ => {}
            }
        }
        while let Some(transmit) = client.poll_transmit() {
            let (quality, rng) = (&self.up, &mut self.rng);
            match transmit {
                Up::Datagram(bytes) => {
                    connection.inputs.send_datagram(now, bytes.into(), quality, rng, counts)
                }
                Up::Control(bytes) => connection.requests.send_reliably(now, bytes.into(), quality, rng),
            }
        }
        Ok(())
    }
}

impl Connection {
    fn inspect_snapshot(&mut self, bytes: &Bytes, counts: &mut Counts) -> Checked {
        let snapshot = Snapshot::decode(bytes).unwrap().unwrap();
        let (header, has_poses) = (snapshot.header, snapshot.poses().len() > 0);
        let (size, limit) = (bytes.len(), self.snapshot_limit);
        check!(size <= limit || !has_poses, "too large: a snapshot of {size} bytes, with a limit of {limit}");
        if size + 16 > limit {
            counts.add("snapshots cut to the MTU", true);
        }
        let orders = decode_state(snapshot.owner).unwrap().orders_applied;
        let Some((last, last_orders)) = self.last_sent.replace((header, orders)) else { return Ok(()) };
        let goes_on = header.epoch == last.epoch;
        for (event, has_wrapped) in [
            ("wraps of the clock", header.stamp.0 < last.stamp.0),
            ("wraps of the epoch", header.epoch < last.epoch),
            ("wraps of the sequence", goes_on && header.sequence < last.sequence),
            ("wraps of fills", goes_on && header.fills < last.fills),
            ("wraps of orders", goes_on && orders < last_orders),
            ("wraps of forced orders", goes_on && header.forced_orders < last.forced_orders),
        ] {
            if has_wrapped {
                counts.add(event, true);
            }
        }
        Ok(())
    }
}
