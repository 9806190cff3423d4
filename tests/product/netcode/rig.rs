//! A room and its clients joined by queues, on a clock that moves a millisecond at a time.

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use surfd_client_sim::{Client, ClientError, ClientEvent, ClientSettings, Transmit as Up};
use surfd_maps::Map;
use surfd_movement::{Command, State};
use surfd_protocol::decode_state;
use surfd_protocol::snapshot::{self, Snapshot};
use surfd_server::game::{Game, GameEvent, Request, Settings};
use surfd_server::room::{ClientId, ConnectionInfo, Transmit as Down};

use super::worlds;

pub fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

pub struct Rig {
    pub now: Duration,
    pub game: Game,
    pub seats: Vec<Seat>,
    pub events: Vec<(Duration, GameEvent)>,
    pub requests: Vec<Request>,
    /// The server neither reads nor ticks.
    pub stalled: bool,
    /// Of the clients that connect from now on.
    pub address: Option<IpAddr>,
}

/// A client, its link and its faults.
pub struct Seat {
    pub id: ClientId,
    pub client: Client,
    pub error: Option<ClientError>,
    /// All but the map's download.
    pub heard: Vec<ClientEvent>,
    pub ping: Duration,
    /// How fast the client's clock runs.
    pub clock_rate: f64,
    pub frame: Duration,
    /// The client neither reads nor ticks.
    pub stalled: bool,
    pub loses_input: bool,
    pub repeats_input: bool,
    pub loses_snapshots: bool,
    /// Control messages to the client are held up, as by a loss on the stream.
    pub control_held: bool,
    /// Changes the owner's state in the next snapshot.
    pub tamper: Option<fn(&mut State)>,
    pub damages_map: bool,
    /// By command number: the present as each frame left it, and what snapshots said.
    pub shown: BTreeMap<u32, State>,
    pub confirmed: BTreeMap<u32, State>,
    pub longest_queue: u16,
    pub largest_input_bytes: usize,
    pub script: fn(u32) -> Command,
    clock: Duration,
    next_frame: Duration,
    up: VecDeque<(Duration, Up)>,
    snapshots: VecDeque<(Duration, Down)>,
    streams: VecDeque<(Duration, Down)>,
}

impl Rig {
    pub fn new(map: &Map) -> Self {
        Self::with(map, worlds::settings("surf"))
    }

    /// Fills come after half a second, the least that a host can set.
    pub fn impatient(map: &Map) -> Self {
        let mut settings = worlds::settings("surf");
        settings.server.max_lateness = surfd_protocol::WINDOW;
        Self::with(map, settings)
    }

    pub fn with(map: &Map, settings: Settings) -> Self {
        let game = worlds::game(map, settings);
        Self {
            now: Duration::ZERO,
            game,
            seats: Vec::new(),
            events: Vec::new(),
            requests: Vec::new(),
            stalled: false,
            address: None,
        }
    }

    /// Connects a client whose commands `script` makes from their numbers.
    pub fn seat(&mut self, ping_ms: u64, script: fn(u32) -> Command) -> &mut Seat {
        self.seat_as(worlds::person(&format!("player {}", self.seats.len())), ping_ms, script)
    }

    pub fn seat_as(&mut self, person: ClientSettings, ping_ms: u64, script: fn(u32) -> Command) -> &mut Seat {
        self.seats.push_mut(Seat {
            id: self
                .game
                .connect(self.now, ConnectionInfo { address: self.address, ..Default::default() })
                .unwrap(),
            client: Client::new(person),
            error: None,
            heard: Vec::new(),
            ping: ms(ping_ms),
            clock_rate: 1.0,
            frame: ms(1),
            stalled: false,
            loses_input: false,
            repeats_input: false,
            loses_snapshots: false,
            control_held: false,
            tamper: None,
            damages_map: false,
            shown: BTreeMap::new(),
            confirmed: BTreeMap::new(),
            longest_queue: 0,
            largest_input_bytes: 0,
            script,
            clock: self.now,
            next_frame: self.now,
            up: VecDeque::new(),
            snapshots: VecDeque::new(),
            streams: VecDeque::new(),
        })
    }

    pub fn run(&mut self, millis: u64) {
        for _ in 0..millis {
            self.now += ms(1);
            if !self.stalled {
                self.serve();
            }
            self.seats.iter_mut().for_each(|seat| seat.step(self.now));
        }
    }

    /// Runs with a fault switched on, and switches it off again.
    pub fn run_with(&mut self, millis: u64, fault: fn(&mut Self) -> &mut bool) {
        *fault(self) = true;
        self.run(millis);
        *fault(self) = false;
    }

    /// Has a seat type a line, waits for its effects, and gives the notices that the seat got.
    pub fn say(&mut self, seat: usize, line: &str) -> String {
        self.seats[seat].heard.clear();
        self.seats[seat].client.say(line);
        self.run(400);
        self.seats[seat].notices()
    }

    /// The server's state of a seat's player.
    pub fn state(&self, seat: usize) -> State {
        *self.game.player(self.seats[seat].id).unwrap().state.unwrap()
    }

    /// When a seat's player finished, its time, and whether that ranked.
    pub fn finish(&self, seat: usize) -> Option<(Duration, f64, bool)> {
        self.events.iter().find_map(|(when, event)| match *event {
            GameEvent::Finished { id, seconds, ranked } if id == self.seats[seat].id => {
                Some((*when, seconds, ranked))
            }
            _ => None,
        })
    }

    fn serve(&mut self) {
        for seat in &mut self.seats {
            while let Some(transmit) = arrived(&mut seat.up, self.now) {
                match transmit {
                    Up::Datagram(bytes) => self.game.handle_datagram(self.now, seat.id, &bytes),
                    Up::Control(bytes) => self.game.handle_control(self.now, seat.id, &bytes),
                }
            }
        }
        self.game.advance(self.now);
        while let Some((id, transmit)) = self.game.poll_transmit() {
            let Some(seat) = self.seats.iter_mut().find(|seat| seat.id == id) else { continue };
            let queue =
                if matches!(transmit, Down::Datagram(_)) { &mut seat.snapshots } else { &mut seat.streams };
            queue.push_back((self.now + seat.ping / 2, transmit));
        }
        self.requests.extend(std::iter::from_fn(|| self.game.poll_request()));
        self.events.extend(std::iter::from_fn(|| self.game.poll_event()).map(|event| (self.now, event)));
    }
}

fn arrived<T>(queue: &mut VecDeque<(Duration, T)>, now: Duration) -> Option<T> {
    queue.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, item)| item)
}

impl Seat {
    fn step(&mut self, now: Duration) {
        self.clock += ms(1).mul_f64(self.clock_rate);
        if !self.stalled && now >= self.next_frame && self.error.is_none() {
            self.next_frame = now + self.frame;
            self.error = self.run_frame(now).err();
        }
    }

    fn run_frame(&mut self, now: Duration) -> Result<(), ClientError> {
        while !self.control_held
            && let Some(transmit) = arrived(&mut self.streams, now)
        {
            match transmit {
                Down::Control(bytes) => self.client.handle_control(&bytes)?,
                Down::Map(baked) => {
                    let mut baked = baked.to_vec();
                    baked[20] ^= u8::from(self.damages_map);
                    baked
                        .chunks(100)
                        .map(Some)
                        .chain([None])
                        .try_for_each(|part| self.client.handle_map(part))?;
                }
                Down::Datagram(_) | Down::Close { .. } => {}
            }
        }
        while let Some(Down::Datagram(bytes)) = arrived(&mut self.snapshots, now) {
            self.receive_snapshot(&bytes)?;
        }
        let mut number = self.client.present().map_or(0, |(number, _)| number);
        self.client.advance(self.clock, |_, _, _| {
            number += 1;
            (self.script)(number)
        });
        if let Some((number, state)) = self.client.present() {
            self.shown.entry(number).or_insert(*state);
        }
        while let Some(event) = self.client.poll_event() {
            match event {
                ClientEvent::MapOffered(_) => self.client.download_map()?,
                ClientEvent::MapDownloaded(baked) => {
                    self.client.enter(Arc::new(Map::from_bytes(&baked).unwrap().to_world()));
                }
                event => self.heard.push(event),
            }
        }
        while let Some(transmit) = self.client.poll_transmit() {
            if let Up::Datagram(bytes) = &transmit {
                self.largest_input_bytes = self.largest_input_bytes.max(bytes.len());
                if self.loses_input {
                    continue;
                }
            }
            if self.repeats_input && matches!(transmit, Up::Datagram(_)) {
                self.up.push_back((now + self.ping / 2, transmit.clone()));
            }
            self.up.push_back((now + self.ping / 2, transmit));
        }
        Ok(())
    }

    fn receive_snapshot(&mut self, bytes: &[u8]) -> Result<(), ClientError> {
        let Snapshot { header, owner, .. } = Snapshot::decode(bytes).unwrap().unwrap();
        let mut state = decode_state(owner).unwrap();
        self.confirmed.insert(header.last_run, state);
        self.longest_queue = self.longest_queue.max(header.queued);
        match self.tamper.take() {
            _ if self.loses_snapshots => Ok(()),
            None => self.client.handle_datagram(self.clock, bytes),
            Some(tamper) => {
                tamper(&mut state);
                let mut bytes = Vec::new();
                snapshot::encode(&header, &state, &mut bytes);
                self.client.handle_datagram(self.clock, &bytes)
            }
        }
    }

    pub fn notices(&self) -> String {
        let notices = self.heard.iter().filter_map(|event| match event {
            ClientEvent::Notice(text) => Some(text.as_str()),
            _ => None,
        });
        notices.collect::<Vec<_>>().join("\n")
    }

    pub fn assert_exact(&self) {
        let accuracy = self.client.accuracy();
        assert_eq!(self.error, None);
        assert!(accuracy.snapshots_compared > 30);
        assert_eq!((accuracy.corrections, accuracy.resyncs, accuracy.error.percentiles().max), (0, 0, 0.0));
    }
}
