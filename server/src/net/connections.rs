//! Every connection on the server's one port.
//!
//! A player's connection is touched twice in a send interval: when its input arrives, and when its snapshot
//! leaves, with any acknowledgements and control messages beside it. Handshakes and downloads are deferred
//! to what time a tick leaves, so that no number of them makes a tick late.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use quinn::udp::RecvMeta;
use quinn_proto::{ConnectionHandle, DatagramEvent, Incoming};
use surfd_protocol::quic::Port;

use super::handshakes::{HandshakeQueue, Verdict, proven_address};
use super::peer::{Peer, PeerEvent};
use super::recv_batch::RecvBatch;
use crate::address_limit::AddressLimit;
use crate::rate_limiter::RateLimiter;
use crate::room::Transmit;

/// For this long after a snapshot, everything else waits for the next one.
const SNAPSHOT_WAIT: Duration = Duration::from_millis(50);
/// Refusals and requests to prove an address, 4,000 a second. Beyond that, unknown senders get no answer.
const ANSWERS: RateLimiter = RateLimiter::new(1024, Duration::from_micros(250));
/// A read that finds this many packets of no use is taken for a flood.
const FLOOD_PACKETS: usize = 32;
/// The socket is read this often during a flood, so that it never fills and the tick finds little in it. So it
/// is during handshakes, which gives clients a round trip with no wait for a tick in it.
const EAGER_READ_INTERVAL: Duration = Duration::from_millis(1);
const FLOOD_MEMORY: Duration = Duration::from_millis(250);
const NEVER: Duration = Duration::MAX;

/// Apart from its peer, so that looking for what is due reads little memory.
struct ConnectionSlot {
    peer: Option<Box<Peer>>,
    due: Duration,
    quiet_until: Duration,
}

impl ConnectionSlot {
    const VACANT: Self = Self { peer: None, due: NEVER, quiet_until: Duration::ZERO };

    /// Makes it due as soon as it need not wait for a snapshot, and gives that time.
    fn wake(&mut self, now: Duration) -> Duration {
        self.due = now.max(self.quiet_until).min(self.due);
        self.due
    }
}

/// Its times count from `start`.
pub(super) struct Connections {
    start: Instant,
    port: Port,
    handshakes: HandshakeQueue,
    /// By handle.
    slots: Vec<ConnectionSlot>,
    /// No slot is due before this, so until then none need be looked at.
    earliest_due: Duration,
    events: VecDeque<(ConnectionHandle, PeerEvent)>,
    /// Where the deferred work was left off.
    turn: usize,
    answers: RateLimiter,
    flooded_until: Duration,
    scratch: Vec<u8>,
}

impl Connections {
    pub fn new(port: Port, limit: AddressLimit, start: Instant) -> Self {
        Self {
            start,
            earliest_due: NEVER,
            port,
            handshakes: HandshakeQueue::new(limit),
            slots: Vec::new(),
            events: VecDeque::new(),
            turn: 0,
            answers: ANSWERS,
            flooded_until: Duration::ZERO,
            scratch: Vec::new(),
        }
    }

    /// Takes in about `max_packets` of what has arrived. The rest waits, or is dropped by the system.
    pub fn read_socket(&mut self, now: Duration, batch: &mut RecvBatch, max_packets: usize) {
        let (mut packets, mut useless) = (0, 0);
        while packets < max_packets && batch.read(self.port.socket()) {
            for (from, packet) in batch.packets() {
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
                let slot = &mut self.slots[handle.0];
                let Some(peer) = &mut slot.peer else { return false };
                let is_allowed = peer.receive(now, packet);
                self.earliest_due = slot.wake(now).min(self.earliest_due);
                self.collect_events(now, handle);
                is_allowed
            }
            Some(DatagramEvent::NewConnection(incoming)) => self.handle_incoming(now, incoming),
            Some(DatagramEvent::Response(answer)) if self.answers.take(now) => {
                self.port.send(&answer, &self.scratch);
                false
            }
            _ => false,
        }
    }

    fn handle_incoming(&mut self, now: Duration, incoming: Incoming) -> bool {
        let endpoint = &mut self.port.endpoint;
        let answer = match self.handshakes.verdict_on(&incoming) {
            Verdict::Wait => {
                self.handshakes.queue(incoming);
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

    fn collect_events(&mut self, now: Duration, handle: ConnectionHandle) {
        let Some(peer) = &mut self.slots[handle.0].peer else { return };
        peer.poll_events(self.start + now, now, |event| {
            if matches!(event, PeerEvent::Connected { .. }) {
                self.handshakes.end(handle);
            }
            self.events.push_back((handle, event));
        });
    }

    /// A handle is used again only after the event of its end, or after a [`Transmit::Close`].
    pub fn poll_event(&mut self) -> Option<(ConnectionHandle, PeerEvent)> {
        self.events.pop_front()
    }

    /// A snapshot leaves at once. Anything else goes with the next one, or else with the deferred work.
    pub fn send(&mut self, now: Duration, handle: ConnectionHandle, transmit: Transmit) {
        let slot = &mut self.slots[handle.0];
        let Some(peer) = &mut slot.peer else { return };
        let is_snapshot = matches!(transmit, Transmit::Datagram(_));
        match transmit {
            Transmit::Datagram(_) => slot.quiet_until = now + SNAPSHOT_WAIT,
            Transmit::Control(_) => {}
            Transmit::Map(_) | Transmit::Close { .. } => slot.quiet_until = now,
        }
        peer.queue(self.start + now, transmit);
        if is_snapshot {
            self.flush(now, handle);
        } else {
            self.earliest_due = slot.wake(now).min(self.earliest_due);
        }
    }

    fn flush(&mut self, now: Duration, handle: ConnectionHandle) {
        let at = self.start + now;
        self.collect_events(now, handle);
        let slot = &mut self.slots[handle.0];
        let Some(peer) = &mut slot.peer else { return };
        peer.write_streams();
        let packets = self.port.flush(at, handle, &mut peer.connection, &mut self.scratch);
        peer.count_sent(packets);
        if peer.is_done(at) {
            self.port.release(handle, &peer.connection);
            self.collect_events(now, handle);
            self.handshakes.end(handle);
            self.slots[handle.0] = ConnectionSlot::VACANT;
            return;
        }
        if slot.quiet_until > now {
            slot.due = slot.quiet_until;
        } else {
            let next = peer.connection.poll_timeout().into_iter().chain(peer.deadline()).min();
            slot.due = next.map_or(NEVER, |next| next.saturating_duration_since(self.start));
        }
        self.earliest_due = self.earliest_due.min(slot.due);
    }

    /// Shakes hands and serves the connections that are due, until `deadline` by `clock`. However late it is,
    /// one handshake and a few connections get their turn, so that an overloaded server still lets people in.
    pub fn do_deferred_work(&mut self, clock: impl Fn() -> Duration, deadline: Duration) {
        const TURNS_AT_LEAST: usize = 8;
        let mut now = clock();
        while let Some(incoming) = self.handshakes.next(now) {
            self.accept(now, incoming);
            now = clock();
            if now >= deadline {
                break;
            }
        }
        if self.earliest_due > deadline.max(now) {
            return;
        }
        let (mut turns, mut earliest_due) = (0, NEVER);
        for _ in 0..self.slots.len() {
            if turns >= TURNS_AT_LEAST && now >= deadline {
                return;
            }
            self.turn = (self.turn + 1) % self.slots.len();
            if self.slots[self.turn].due <= now {
                self.flush(now, ConnectionHandle(self.turn));
                (turns, now) = (turns + 1, clock());
            }
            earliest_due = earliest_due.min(self.slots[self.turn].due);
        }
        self.earliest_due = earliest_due;
    }

    fn accept(&mut self, now: Duration, incoming: Incoming) {
        let (at, proven) = (self.start + now, proven_address(&incoming));
        self.scratch.clear();
        match self.port.endpoint.accept(incoming, at, &mut self.scratch, None) {
            Ok((handle, connection)) => {
                self.slots.resize_with(self.slots.len().max(handle.0 + 1), || ConnectionSlot::VACANT);
                self.slots[handle.0].peer = Some(Box::new(Peer::new(at, connection)));
                self.handshakes.begin(handle, proven);
                self.flush(now, handle);
            }
            Err(error) => {
                tracing::debug!(error = ?error.cause.to_string(), "handshake failed");
                error.response.inspect(|answer| self.port.send(answer, &self.scratch));
            }
        }
    }

    /// When there is next something to do, unless packets or a tick bring it sooner.
    pub fn next_deferred_work(&self, now: Duration) -> Duration {
        let is_eager = now < self.flooded_until || self.handshakes.is_busy();
        let next_read = if is_eager { now + EAGER_READ_INTERVAL } else { NEVER };
        self.earliest_due.min(next_read)
    }

    /// Tells every client, and takes no new ones.
    pub fn close_all(&mut self, now: Duration, reason: &str) {
        self.port.endpoint.set_server_config(None);
        self.handshakes.take_waiting().into_iter().for_each(|incoming| self.port.endpoint.ignore(incoming));
        for index in 0..self.slots.len() {
            let ConnectionSlot { peer: Some(peer), quiet_until, .. } = &mut self.slots[index] else {
                continue;
            };
            peer.close(self.start + now, reason);
            *quiet_until = now;
            self.flush(now, ConnectionHandle(index));
        }
    }

    pub fn is_idle(&self, now: Duration) -> bool {
        now >= self.flooded_until && !self.handshakes.is_busy() && self.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(|slot| slot.peer.is_none())
    }
}
