//! The thin shell between a [`Room`] and QUIC. Each tick it reads, steps and sends, and never waits.

mod accept;
mod endpoint;
mod origin;
mod peer;

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use quinn::Endpoint;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

pub use self::endpoint::{Transport, bind_udp};
use self::origin::AddressLimit;
use self::peer::{Arrival, News, Peer};
use crate::Monitor;
use crate::room::{ClientId, Room, RoomEvent, Transmit};

/// Read from one client in one tick. Honest ones send at most one, or a burst after an outage.
const MAX_DATAGRAMS_PER_TICK: usize = 16;
const NEWS_CAPACITY: usize = 1024;
/// How long a stopping server keeps repeating its goodbye for clients that missed it.
const STOP_LINGER: Duration = Duration::from_secs(1);
/// Overruns are all counted, but logged no more often than this.
const OVERRUN_LOG_INTERVAL: Duration = Duration::from_secs(10);

/// A room on a QUIC endpoint. It runs best on a current-thread runtime of its own.
pub struct Server {
    room: Room,
    endpoint: Endpoint,
    address_limit: AddressLimit,
    peers: BTreeMap<ClientId, Peer>,
    monitor: Monitor,
    next_overrun_log: Duration,
}

impl Server {
    /// Call it inside the runtime that will run the server.
    pub fn new(room: Room, transport: Transport) -> io::Result<Self> {
        let monitor = Monitor::default();
        monitor.publish(Duration::ZERO, &room);
        let own = transport.socket.local_addr()?.ip();
        Ok(Self {
            room,
            address_limit: AddressLimit { max: transport.max_per_address, own },
            endpoint: endpoint::open(transport)?,
            peers: BTreeMap::new(),
            monitor,
            next_overrun_log: Duration::ZERO,
        })
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.endpoint.local_addr()
    }

    pub fn monitor(&self) -> Monitor {
        self.monitor.clone()
    }

    /// Serves until `stop` resolves, then tells every client and returns.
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
            // Lets the endpoint read the socket first, which matters most after a stall.
            tokio::task::yield_now().await;
            let now = start.elapsed();
            while let Ok(arrival) = arrivals.try_recv() {
                self.admit(now, arrival, &news_in);
            }
            while let Ok(news) = news.try_recv() {
                self.handle_news(now, news);
            }
            self.tick(now);
            self.monitor.record_tick(start.elapsed() - now);
        }
        self.monitor.set_accepting(false);
        self.endpoint.close(0u8.into(), b"the server is shutting down");
        let _ = timeout(STOP_LINGER, self.endpoint.wait_idle()).await;
    }

    fn admit(&mut self, now: Duration, arrival: Arrival, news: &mpsc::Sender<News>) {
        let others = self.peers.values().map(|peer| peer.address);
        let is_crowded = self.address_limit.is_reached(arrival.connection.remote_address(), others);
        let Some(id) = self.room.connect(now) else {
            return arrival.connection.close(0u8.into(), b"the server is full");
        };
        self.room.limit_datagrams(id, arrival.connection.max_datagram_size().unwrap_or(0));
        self.peers.insert(id, Peer::start(id, arrival, news.clone()));
        if is_crowded {
            self.room.kick(
                id,
                &format!("the server takes {} connections from one address", self.address_limit.max),
            );
        }
    }

    fn handle_news(&mut self, now: Duration, news: News) {
        match news {
            News::Control(id, bytes) => self.room.handle_control(now, id, &bytes),
            News::Ended(id, reason) => self.drop_client(id, &reason),
        }
    }

    fn drop_client(&mut self, id: ClientId, reason: &str) {
        if let Some(peer) = self.peers.remove(&id) {
            peer.close(reason);
        }
        self.room.disconnect(id, reason);
    }

    fn tick(&mut self, now: Duration) {
        for (&id, peer) in &self.peers {
            for datagram in std::iter::from_fn(|| peer.poll_datagram()).take(MAX_DATAGRAMS_PER_TICK) {
                self.room.handle_datagram(now, id, &datagram);
            }
        }
        self.room.advance(now);
        while let Some((id, transmit)) = self.room.poll_transmit() {
            let is_last = matches!(transmit, Transmit::Close { .. });
            match self.peers.get(&id).map(|peer| peer.send(transmit)) {
                Some(Err(reason)) => self.drop_client(id, reason),
                _ if is_last => drop(self.peers.remove(&id)),
                _ => {}
            }
        }
        while let Some(event) = self.room.poll_event() {
            self.log(now, event);
        }
        self.monitor.publish(now, &self.room);
    }

    fn log(&mut self, now: Duration, event: RoomEvent) {
        match event {
            RoomEvent::Joined { id, name } => {
                let address = self.peers.get(&id).map(|peer| tracing::field::display(peer.address));
                tracing::info!(client = %id, name, address, "joined");
            }
            RoomEvent::Left { id, name: Some(name), reason } => {
                tracing::info!(client = %id, name, reason, "left")
            }
            RoomEvent::Left { id, name: None, reason } => {
                tracing::info!(client = %id, reason, "did not join")
            }
            RoomEvent::Finished { id, seconds, ranked } => {
                let name = self.room.player(id).map(|player| player.name);
                tracing::info!(client = %id, name, seconds = %format_args!("{seconds:.3}"), ranked, "finished");
            }
            RoomEvent::Overrun { late } if now >= self.next_overrun_log => {
                self.next_overrun_log = now + OVERRUN_LOG_INTERVAL;
                tracing::warn!("a tick began {} ms late", late.as_millis());
            }
            RoomEvent::Overrun { .. } => {}
        }
    }
}
