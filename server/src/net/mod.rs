//! The thin shell between a [`Room`] and QUIC. Each tick it reads, steps and sends, and never waits.

mod certificates;
mod doorway;
mod endpoint;
mod handle;
mod intake;
mod log;
mod peer;
mod socket;
mod switchboard;
mod webtransport;

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use quinn_proto::ConnectionHandle;
use surfd_protocol::Challenge;
use surfd_protocol::quic::{Fingerprint, random_bytes};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

pub use self::certificates::BrowserCertificates;
pub use self::endpoint::Transport;
pub(crate) use self::handle::Call;
pub use self::handle::RoomHandle;
use self::intake::Intake;
use self::log::Log;
use self::peer::News;
pub use self::socket::TickSocket;
use self::switchboard::Switchboard;
use crate::origin::AddressLimit;
use crate::room::{ClientId, Request, Room, Transmit, Visitor};
use crate::{Identity, Monitor, ProcessUsage};

/// Four times what a full room sends in a tick.
const MAX_PACKETS_PER_TICK: usize = 4096;
/// Few enough that reading them cannot make the next tick late.
const MAX_PACKETS_BETWEEN_TICKS: usize = 512;
/// Calls from other threads that one tick serves.
const MAX_CALLS_PER_TICK: usize = 256;
/// How long a stopping server keeps repeating its goodbye for clients that missed it.
const STOP_LINGER: Duration = Duration::from_secs(1);

/// Takes a room's requests, and must never wait.
type Courier = Box<dyn Fn(Request, &mut Room) + Send>;

/// A room on a QUIC endpoint. It runs best on a current-thread runtime of its own.
pub struct Server {
    room: Room,
    intake: Intake,
    switchboard: Switchboard,
    address_limit: AddressLimit,
    clients: HashMap<ConnectionHandle, (ClientId, SocketAddr)>,
    connections: HashMap<ClientId, ConnectionHandle>,
    monitor: Monitor,
    fingerprint: Fingerprint,
    browser_certificates: BrowserCertificates,
    handle: RoomHandle,
    calls: mpsc::Receiver<Call>,
    /// Until an office sets one, nothing is stored and the map never changes.
    courier: Courier,
    log: Log,
}

impl Server {
    /// Call it inside the runtime that will run the server.
    pub fn new(room: Room, transport: Transport) -> io::Result<Self> {
        let monitor = Monitor::default();
        monitor.publish(Duration::ZERO, &room);
        let address_limit =
            AddressLimit { max: transport.max_per_address, own: transport.socket.local_addr()?.ip() };
        let (handle, calls) = RoomHandle::new();
        let browser_certificates = BrowserCertificates::default();
        Ok(Self {
            fingerprint: transport.identity.fingerprint(),
            room,
            intake: Intake::for_socket(&*transport.socket),
            switchboard: Switchboard::new(
                endpoint::open(transport, browser_certificates.clone())?,
                address_limit,
            ),
            address_limit,
            browser_certificates,
            clients: HashMap::new(),
            connections: HashMap::new(),
            monitor,
            handle,
            calls,
            courier: Box::new(|_, _| {}),
            log: Log::default(),
        })
    }

    /// On a real socket. `max_per_address` is as in [`Transport`].
    pub fn on_udp(
        room: Room,
        socket: TickSocket,
        identity: Identity,
        max_per_address: usize,
    ) -> io::Result<Self> {
        Self::new(
            room,
            Transport { socket: std::sync::Arc::new(socket), identity, max_per_address, seed: None },
        )
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.switchboard.socket().local_addr()
    }

    pub fn monitor(&self) -> Monitor {
        self.monitor.clone()
    }

    pub fn browser_certificates(&self) -> BrowserCertificates {
        self.browser_certificates.clone()
    }

    pub fn handle(&self) -> RoomHandle {
        self.handle.clone()
    }

    pub(crate) fn send_requests_to(&mut self, courier: impl Fn(Request, &mut Room) + Send + 'static) {
        self.courier = Box::new(courier);
    }

    /// Serves until `stop` resolves, then tells every client and returns. Spawn it as a task.
    pub async fn run(mut self, stop: impl Future<Output = ()>) {
        self.monitor.set_accepting(true);
        let (start, mut stop) = (Instant::now(), pin!(stop));
        self.switchboard.start_clock(start.into_std());
        loop {
            let wake = self.room.next_tick().min(self.switchboard.next_chore(start.elapsed()));
            tokio::select! {
                biased;
                () = &mut stop => break,
                () = sleep_until(start + wake) => {}
            }
            let now = start.elapsed();
            if now >= self.room.next_tick() {
                self.tick(now);
                let took = start.elapsed() - now;
                self.monitor.record_tick(took);
                self.room.record_tick(now, took, ProcessUsage::now);
            } else {
                self.switchboard.listen(now, &mut self.intake, MAX_PACKETS_BETWEEN_TICKS);
            }
            self.switchboard.do_chores(|| start.elapsed(), self.room.next_tick());
        }
        self.monitor.set_accepting(false);
        self.say_goodbye(start).await;
    }

    fn tick(&mut self, now: Duration) {
        self.receive_all(now);
        self.serve_calls(now);
        self.room.advance(now);
        self.send_all(now);
        self.hand_out_work(now);
        self.monitor.publish(now, &self.room);
    }

    fn receive_all(&mut self, now: Duration) {
        self.switchboard.listen(now, &mut self.intake, MAX_PACKETS_PER_TICK);
        while let Some((connection, news)) = self.switchboard.poll_news() {
            self.hear(now, connection, news);
        }
    }

    fn serve_calls(&mut self, now: Duration) {
        for call in std::iter::from_fn(|| self.calls.try_recv().ok()).take(MAX_CALLS_PER_TICK) {
            call(&mut self.room, now);
        }
    }

    fn send_all(&mut self, now: Duration) {
        while let Some((id, transmit)) = self.room.poll_transmit() {
            self.send(now, id, transmit);
        }
    }

    fn hand_out_work(&mut self, now: Duration) {
        while let Some(request) = self.room.poll_request() {
            (self.courier)(request, &mut self.room);
        }
        while let Some(event) = self.room.poll_event() {
            self.log.write(now, &self.room, event);
        }
    }

    fn hear(&mut self, now: Duration, connection: ConnectionHandle, news: News) {
        match (news, self.clients.get(&connection)) {
            (News::Arrived { address, max_datagram_bytes }, _) => {
                self.admit(now, connection, address, max_datagram_bytes);
            }
            (News::Datagram(bytes), Some(&(id, _))) => self.room.handle_datagram(now, id, &bytes),
            (News::Control(bytes), Some(&(id, _))) => self.room.handle_control(now, id, &bytes),
            (News::Ended(reason), Some(&(id, _))) => {
                self.forget(id);
                self.room.disconnect(now, id, &reason);
            }
            (_, None) => {}
        }
    }

    fn admit(
        &mut self,
        now: Duration,
        connection: ConnectionHandle,
        address: SocketAddr,
        max_datagram_bytes: usize,
    ) {
        let is_crowded =
            self.address_limit.is_reached(address, self.clients.values().map(|&(_, other)| other));
        let visitor = Visitor {
            address: Some(address.ip().to_canonical()),
            challenge: Challenge { server: self.fingerprint.to_bytes(), nonce: random_bytes() },
        };
        let Some(id) = self.room.connect(now, visitor) else {
            let reason = "the server is full".into();
            return self.switchboard.send(now, connection, Transmit::Close { reason });
        };
        self.room.limit_datagrams(id, max_datagram_bytes);
        self.clients.insert(connection, (id, address));
        self.connections.insert(id, connection);
        if is_crowded {
            let max = self.address_limit.max;
            self.room.kick(now, id, &format!("the server takes {max} connections from one address"));
        }
    }

    fn send(&mut self, now: Duration, id: ClientId, transmit: Transmit) {
        let Some(&connection) = self.connections.get(&id) else { return };
        if matches!(transmit, Transmit::Close { .. }) {
            self.forget(id);
        }
        self.switchboard.send(now, connection, transmit);
    }

    fn forget(&mut self, id: ClientId) {
        self.connections.remove(&id).map(|connection| self.clients.remove(&connection));
    }

    async fn say_goodbye(&mut self, start: Instant) {
        self.switchboard.close_all(start.elapsed(), "the server is shutting down");
        let deadline = start.elapsed() + STOP_LINGER;
        while !self.switchboard.is_empty() && start.elapsed() < deadline {
            sleep(STOP_LINGER / 64).await;
            self.switchboard.listen(start.elapsed(), &mut self.intake, MAX_PACKETS_PER_TICK);
            self.switchboard.do_chores(|| start.elapsed(), deadline);
        }
    }
}
