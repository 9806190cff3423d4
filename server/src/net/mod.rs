//! The thin shell between a [`Room`] and QUIC. Each tick it reads, steps and sends, and never waits.

mod accept;
mod certificates;
mod endpoint;
mod handle;
mod log;
mod origin;
mod peer;
mod socket;

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use quinn::Endpoint;
use surfd_protocol::Challenge;
use surfd_protocol::quic::{Fingerprint, random_bytes};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};

pub use self::certificates::BrowserCertificates;
pub use self::endpoint::Transport;
use self::handle::Call;
pub use self::handle::RoomHandle;
use self::log::Log;
use self::origin::AddressLimit;
use self::peer::{Arrival, News, Peer};
pub use self::socket::TickSocket;
use crate::office::Inbox;
use crate::room::{ClientId, Room, Transmit, Visitor};
use crate::{Identity, Monitor, ProcessUsage};

/// Read from one client in one tick. Honest ones send at most one, or a burst after an outage.
const MAX_DATAGRAMS_PER_TICK: usize = 16;
/// Calls from other threads that one tick serves.
const MAX_CALLS_PER_TICK: usize = 256;
/// Then their connections get to send them, while they are still in the processor's cache.
const SENDS_AT_ONCE: usize = 16;
const NEWS_CAPACITY: usize = 1024;
/// How long a stopping server keeps repeating its goodbye for clients that missed it.
const STOP_LINGER: Duration = Duration::from_secs(1);

/// A room on a QUIC endpoint. It runs best on a current-thread runtime of its own.
pub struct Server {
    room: Room,
    endpoint: Endpoint,
    /// Absent on a simulated network.
    socket: Option<Arc<TickSocket>>,
    address_limit: AddressLimit,
    peers: BTreeMap<ClientId, Peer>,
    monitor: Monitor,
    fingerprint: Fingerprint,
    browser_certificates: BrowserCertificates,
    handle: RoomHandle,
    calls: mpsc::Receiver<Call>,
    /// Without an office, nothing is stored and the map never changes.
    office: Option<Inbox>,
    log: Log,
}

impl Server {
    /// Call it inside the runtime that will run the server.
    pub fn new(room: Room, transport: Transport) -> io::Result<Self> {
        let monitor = Monitor::default();
        monitor.publish(Duration::ZERO, &room);
        let own = transport.socket.local_addr()?.ip();
        let (handle, calls) = RoomHandle::new();
        let browser_certificates = BrowserCertificates::default();
        Ok(Self {
            fingerprint: transport.identity.fingerprint(),
            room,
            address_limit: AddressLimit { max: transport.max_per_address, own },
            endpoint: endpoint::open(transport, browser_certificates.clone())?,
            browser_certificates,
            socket: None,
            peers: BTreeMap::new(),
            monitor,
            handle,
            calls,
            office: None,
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
        let socket = Arc::new(socket);
        let server =
            Self::new(room, Transport { socket: socket.clone(), identity, max_per_address, seed: None })?;
        Ok(Self { socket: Some(socket), ..server })
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.endpoint.local_addr()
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

    pub(crate) fn send_requests_to(&mut self, office: Inbox) {
        self.office = Some(office);
    }

    /// Serves until `stop` resolves, then tells every client and returns. Spawn it as a task.
    pub async fn run(mut self, stop: impl Future<Output = ()>) {
        let (arrivals_in, mut arrivals) = mpsc::channel(NEWS_CAPACITY);
        let (news_in, mut news) = mpsc::channel(NEWS_CAPACITY);
        tokio::spawn(accept::run(self.endpoint.clone(), self.address_limit, arrivals_in));
        self.monitor.set_accepting(true);
        let (start, mut stop) = (Instant::now(), pin!(stop));
        loop {
            tokio::select! {
                biased;
                () = &mut stop => break,
                () = sleep_until(start + self.room.next_tick()) => {}
            }
            self.read_socket().await;
            let now = start.elapsed();
            while let Ok(arrival) = arrivals.try_recv() {
                self.admit(now, arrival, &news_in);
            }
            while let Ok(news) = news.try_recv() {
                self.handle_news(now, news);
            }
            for call in std::iter::from_fn(|| self.calls.try_recv().ok()).take(MAX_CALLS_PER_TICK) {
                call(&mut self.room, now);
            }
            self.tick(now);
            let took = start.elapsed() - now;
            self.monitor.record_tick(took);
            self.room.record_tick(now, took, ProcessUsage::now);
            self.send(now).await;
        }
        self.monitor.set_accepting(false);
        self.endpoint.close(0u8.into(), b"the server is shutting down");
        let answer_stragglers = async {
            loop {
                sleep(STOP_LINGER / 64).await;
                self.read_socket().await;
            }
        };
        tokio::select! {
            _ = timeout(STOP_LINGER, self.endpoint.wait_idle()) => {}
            () = answer_stragglers => {}
        }
    }

    /// Returns once the connections have taken in what was waiting, if this runs as a task among theirs.
    async fn read_socket(&self) {
        match &self.socket {
            Some(socket) => socket.drain().await,
            None => tokio::task::yield_now().await,
        }
    }

    fn admit(&mut self, now: Duration, arrival: Arrival, news: &mpsc::Sender<News>) {
        let others = self.peers.values().map(|peer| peer.address);
        let is_crowded = self.address_limit.is_reached(arrival.connection.remote_address(), others);
        let visitor = Visitor {
            address: Some(arrival.connection.remote_address().ip().to_canonical()),
            challenge: Challenge { server: self.fingerprint.to_bytes(), nonce: random_bytes() },
        };
        let Some(id) = self.room.connect(now, visitor) else {
            return arrival.connection.close(0, b"the server is full");
        };
        self.room.limit_datagrams(id, arrival.connection.max_datagram_size());
        self.peers.insert(id, Peer::start(id, arrival, news.clone()));
        if is_crowded {
            self.room.kick(
                now,
                id,
                &format!("the server takes {} connections from one address", self.address_limit.max),
            );
        }
    }

    fn handle_news(&mut self, now: Duration, news: News) {
        match news {
            News::Control(id, bytes) => self.room.handle_control(now, id, &bytes),
            News::Ended(id, reason) => self.drop_client(now, id, &reason),
        }
    }

    fn drop_client(&mut self, now: Duration, id: ClientId, reason: &str) {
        if let Some(peer) = self.peers.remove(&id) {
            peer.close(reason);
        }
        self.room.disconnect(now, id, reason);
    }

    fn tick(&mut self, now: Duration) {
        for (&id, peer) in &self.peers {
            for datagram in std::iter::from_fn(|| peer.poll_datagram()).take(MAX_DATAGRAMS_PER_TICK) {
                self.room.handle_datagram(now, id, &datagram);
            }
        }
        self.room.advance(now);
        while let Some(request) = self.room.poll_request() {
            if let Some(office) = &self.office {
                office.deliver(request, &mut self.room);
            }
        }
        while let Some(event) = self.room.poll_event() {
            self.log.write(now, &self.room, event);
        }
        self.monitor.publish(now, &self.room);
    }

    async fn send(&mut self, now: Duration) {
        for count in 1usize.. {
            let Some((id, transmit)) = self.room.poll_transmit() else { break };
            let is_last = matches!(transmit, Transmit::Close { .. });
            match self.peers.get(&id).map(|peer| peer.send(transmit)) {
                Some(Err(reason)) => self.drop_client(now, id, reason),
                _ if is_last => drop(self.peers.remove(&id)),
                _ => {}
            }
            if count.is_multiple_of(SENDS_AT_ONCE) {
                tokio::task::yield_now().await;
            }
        }
    }
}
