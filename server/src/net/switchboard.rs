//! Every connection on the server's one port.
//!
//! A player's connection is touched twice in a send interval: when its input arrives, and when its snapshot
//! leaves, with any acknowledgements and control messages beside it. Handshakes and downloads are chores, done
//! in what time a tick leaves, so that no number of them makes a tick late.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use quinn::AsyncUdpSocket;
use quinn::udp::RecvMeta;
use quinn_proto::{ConnectionHandle, DatagramEvent, Incoming};
use surfd_protocol::quic::Port;

use super::doorway::{Doorway, Verdict, proven_address};
use super::intake::Intake;
use super::peer::{News, Peer};
use crate::allowance::Allowance;
use crate::origin::AddressLimit;
use crate::room::Transmit;

/// For this long after a snapshot, everything else waits for the next one.
const SNAPSHOT_PATIENCE: Duration = Duration::from_millis(50);
/// Refusals and requests to prove an address, 4,000 a second. Beyond that, strangers get no answer.
const ANSWERS: Allowance = Allowance::new(1024, Duration::from_micros(250));
/// A read that finds this many packets of no use is taken for a flood.
const FLOOD_PACKETS: usize = 32;
/// The socket is read this often during a flood, so that it never fills and the tick finds little in it. So it
/// is during handshakes, which gives clients a round trip with no wait for a tick in it.
const EAGER_READ_INTERVAL: Duration = Duration::from_millis(1);
const FLOOD_MEMORY: Duration = Duration::from_millis(250);
const NEVER: Duration = Duration::MAX;

/// Apart from its peer, so that looking for what is due reads little memory.
struct Line {
    peer: Option<Box<Peer>>,
    due: Duration,
    quiet_until: Duration,
}

/// Its times count from `start`.
pub(super) struct Switchboard {
    start: Instant,
    port: Port,
    doorway: Doorway,
    /// By handle.
    lines: Vec<Line>,
    news: VecDeque<(ConnectionHandle, News)>,
    /// Where the chores were left off.
    turn: usize,
    answers: Allowance,
    flooded_until: Duration,
    scratch: Vec<u8>,
}

impl Switchboard {
    pub fn new(port: Port, limit: AddressLimit) -> Self {
        Self {
            start: Instant::now(),
            port,
            doorway: Doorway::new(limit),
            lines: Vec::new(),
            news: VecDeque::new(),
            turn: 0,
            answers: ANSWERS,
            flooded_until: Duration::ZERO,
            scratch: Vec::new(),
        }
    }

    pub fn start_clock(&mut self, start: Instant) {
        self.start = start;
    }

    pub fn socket(&self) -> &dyn AsyncUdpSocket {
        self.port.socket()
    }

    /// Takes in about `max_packets` of what has arrived. The rest waits, or is dropped by the system.
    pub fn listen(&mut self, now: Duration, intake: &mut Intake, max_packets: usize) {
        let (mut packets, mut useless) = (0, 0);
        while packets < max_packets && intake.read(self.port.socket()) {
            for (from, packet) in intake.packets() {
                packets += 1;
                useless += usize::from(!self.receive(now, from, packet));
            }
        }
        if useless >= FLOOD_PACKETS || (useless > 0 && now < self.flooded_until && packets < 2 * useless) {
            self.flooded_until = now + FLOOD_MEMORY;
        }
    }

    /// Gives `false` for a packet that came to nothing.
    fn receive(&mut self, now: Duration, from: &RecvMeta, packet: &[u8]) -> bool {
        match self.port.route(self.start + now, from, packet, &mut self.scratch) {
            Some(DatagramEvent::ConnectionEvent(handle, packet)) => {
                let Line { peer: Some(peer), due, quiet_until } = &mut self.lines[handle.0] else {
                    return false;
                };
                *due = now.max(*quiet_until).min(*due);
                let is_allowed = peer.receive(now, packet);
                self.take_news(now, handle);
                is_allowed
            }
            Some(DatagramEvent::NewConnection(incoming)) => self.greet(now, incoming),
            Some(DatagramEvent::Response(answer)) if self.answers.take(now) => {
                self.port.send(&answer, &self.scratch);
                false
            }
            _ => false,
        }
    }

    fn greet(&mut self, now: Duration, incoming: Incoming) -> bool {
        let endpoint = &mut self.port.endpoint;
        let answer = match self.doorway.judge(&incoming) {
            Verdict::Wait => {
                self.doorway.queue(incoming);
                return true;
            }
            _ if !self.answers.take(now) => Err(incoming),
            Verdict::ProveAddress => {
                endpoint.retry(incoming, &mut self.scratch).map_err(|error| error.into_incoming())
            }
            Verdict::Refuse => Ok(endpoint.refuse(incoming, &mut self.scratch)),
        };
        match answer {
            Ok(answer) => self.port.send(&answer, &self.scratch),
            Err(incoming) => endpoint.ignore(incoming),
        }
        false
    }

    fn take_news(&mut self, now: Duration, handle: ConnectionHandle) {
        let Some(peer) = &mut self.lines[handle.0].peer else { return };
        peer.take_news(self.start + now, now, |news| {
            if matches!(news, News::Arrived { .. }) {
                self.doorway.end(handle);
            }
            self.news.push_back((handle, news));
        });
    }

    /// A handle is used again only after news of its end, or after a [`Transmit::Close`].
    pub fn poll_news(&mut self) -> Option<(ConnectionHandle, News)> {
        self.news.pop_front()
    }

    /// A snapshot leaves at once. Anything else goes with the next one, or else with the chores.
    pub fn send(&mut self, now: Duration, handle: ConnectionHandle, transmit: Transmit) {
        let Line { peer: Some(peer), due, quiet_until } = &mut self.lines[handle.0] else { return };
        let is_snapshot = matches!(transmit, Transmit::Datagram(_));
        match transmit {
            Transmit::Datagram(_) => *quiet_until = now + SNAPSHOT_PATIENCE,
            Transmit::Control(_) => {}
            Transmit::Map(_) | Transmit::Close { .. } => *quiet_until = now,
        }
        *due = now.max(*quiet_until).min(*due);
        peer.queue(self.start + now, transmit);
        if is_snapshot {
            self.flush(now, handle);
        }
    }

    fn flush(&mut self, now: Duration, handle: ConnectionHandle) {
        let at = self.start + now;
        self.take_news(now, handle);
        let line = &mut self.lines[handle.0];
        let Some(peer) = &mut line.peer else { return };
        peer.write_streams();
        let packets = self.port.flush(at, handle, &mut peer.connection, &mut self.scratch);
        peer.count_sent(packets);
        if peer.is_done(at) {
            self.port.release(handle, &peer.connection);
            self.take_news(now, handle);
            self.doorway.end(handle);
            self.lines[handle.0] = Line { peer: None, due: NEVER, quiet_until: now };
        } else if line.quiet_until > now {
            line.due = line.quiet_until;
        } else {
            let next = peer.connection.poll_timeout().into_iter().chain(peer.deadline()).min();
            line.due = next.map_or(NEVER, |next| next.saturating_duration_since(self.start));
        }
    }

    /// Shakes hands and serves the connections that are due, until `deadline` by `clock`. However late it is,
    /// one handshake and a few connections get their turn, so that an overloaded server still lets people in.
    pub fn do_chores(&mut self, clock: impl Fn() -> Duration, deadline: Duration) {
        const TURNS_AT_LEAST: usize = 8;
        let mut now = clock();
        while let Some(incoming) = self.doorway.next(now) {
            self.shake_hands(now, incoming);
            now = clock();
            if now >= deadline {
                break;
            }
        }
        let mut turns = 0;
        for _ in 0..self.lines.len() {
            if turns >= TURNS_AT_LEAST && now >= deadline {
                break;
            }
            self.turn = (self.turn + 1) % self.lines.len();
            if self.lines[self.turn].due <= now {
                self.flush(now, ConnectionHandle(self.turn));
                (turns, now) = (turns + 1, clock());
            }
        }
    }

    fn shake_hands(&mut self, now: Duration, incoming: Incoming) {
        let (at, proven) = (self.start + now, proven_address(&incoming));
        self.scratch.clear();
        match self.port.endpoint.accept(incoming, at, &mut self.scratch, None) {
            Ok((handle, connection)) => {
                let vacant = || Line { peer: None, due: NEVER, quiet_until: now };
                self.lines.resize_with(self.lines.len().max(handle.0 + 1), vacant);
                self.lines[handle.0].peer = Some(Box::new(Peer::new(at, connection)));
                self.doorway.begin(handle, proven);
                self.flush(now, handle);
            }
            Err(error) => {
                tracing::debug!(error = ?error.cause.to_string(), "handshake failed");
                error.response.inspect(|answer| self.port.send(answer, &self.scratch));
            }
        }
    }

    /// When there is next something to do, unless packets or a tick bring it sooner.
    pub fn next_chore(&self, now: Duration) -> Duration {
        let is_eager = now < self.flooded_until || self.doorway.is_busy();
        let next_read = if is_eager { now + EAGER_READ_INTERVAL } else { NEVER };
        self.lines.iter().map(|line| line.due).fold(next_read, Duration::min)
    }

    /// Tells every client, and takes no new ones.
    pub fn close_all(&mut self, now: Duration, reason: &str) {
        self.port.endpoint.set_server_config(None);
        self.doorway.turn_all_away().into_iter().for_each(|incoming| self.port.endpoint.ignore(incoming));
        for index in 0..self.lines.len() {
            let Line { peer: Some(peer), quiet_until, .. } = &mut self.lines[index] else { continue };
            peer.close(self.start + now, reason);
            *quiet_until = now;
            self.flush(now, ConnectionHandle(index));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.iter().all(|line| line.peer.is_none())
    }
}
