//! The thin shell between a [`Game`] and QUIC.

mod certificates;
mod connections;
mod endpoint;
mod handshakes;
mod log;
mod peer;
mod recv_batch;
mod socket;
mod tick_loop;
pub mod webtransport;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::quic::{Fingerprint, Port};

pub use self::certificates::BrowserCertificates;
pub use self::endpoint::Transport;
pub use self::socket::TickSocket;
use self::tick_loop::TickLoop;
use crate::address_limit::AddressLimit;
use crate::channels::{RoomChannels, RoomHandle, ServiceChannels};
use crate::game::Game;
use crate::{Identity, Monitor};

/// A game on a QUIC endpoint. It runs best on a current-thread runtime of its own.
pub struct Server {
    game: Game,
    port: Port,
    /// For sleeping while the room is empty. A simulated server never does.
    real_socket: Option<Arc<TickSocket>>,
    address_limit: AddressLimit,
    fingerprint: Fingerprint,
    browser_certificates: BrowserCertificates,
    monitor: Monitor,
    services: ServiceChannels,
}

impl Server {
    /// Call it inside the runtime that will run the server.
    pub fn new(game: Game, transport: Transport) -> io::Result<Self> {
        Self::with_monitor(game, transport, Monitor::default())
    }

    fn with_monitor(game: Game, transport: Transport, monitor: Monitor) -> io::Result<Self> {
        let browser_certificates = BrowserCertificates::default();
        monitor.publish(Duration::ZERO, &game);
        let own = transport.socket.local_addr()?.ip();
        Ok(Self {
            game,
            address_limit: AddressLimit { max: transport.max_per_address, own },
            fingerprint: transport.identity.fingerprint(),
            port: endpoint::open(transport, browser_certificates.clone())?,
            real_socket: None,
            browser_certificates,
            services: ServiceChannels::new(monitor.clone()),
            monitor,
        })
    }

    /// On a real socket. `max_per_address` is as in [`Transport`].
    pub fn on_udp(
        game: Game,
        socket: TickSocket,
        identity: Identity,
        max_per_address: usize,
    ) -> io::Result<Self> {
        Self::new(game, Transport { socket: Arc::new(socket), identity, max_per_address, seed: None })
    }

    /// The same for a room of the services, which sleeps while it is empty.
    pub(crate) fn for_room(
        game: Game,
        socket: TickSocket,
        identity: Identity,
        max_per_address: usize,
        monitor: Monitor,
    ) -> io::Result<Self> {
        let socket = Arc::new(socket);
        let transport = Transport { socket: socket.clone(), identity, max_per_address, seed: None };
        Ok(Self { real_socket: Some(socket), ..Self::with_monitor(game, transport, monitor)? })
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.port.socket().local_addr()
    }

    pub fn monitor(&self) -> Monitor {
        self.monitor.clone()
    }

    pub fn browser_certificates(&self) -> BrowserCertificates {
        self.browser_certificates.clone()
    }

    pub fn handle(&self) -> RoomHandle {
        self.services.handle()
    }

    /// For the services. Unless they take this, nothing is stored and the map never changes.
    pub fn channels(&mut self) -> RoomChannels {
        self.services.connect()
    }

    /// Serves until `stop` resolves, then tells every client and returns. Spawn it as a task.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        TickLoop::run(self, stop).await;
    }
}
