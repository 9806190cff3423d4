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
    address_limit: AddressLimit,
    fingerprint: Fingerprint,
    browser_certificates: BrowserCertificates,
    monitor: Monitor,
    services: ServiceChannels,
}

impl Server {
    /// Call it inside the runtime that will run the server.
    pub fn new(game: Game, transport: Transport) -> io::Result<Self> {
        let (monitor, browser_certificates) = (Monitor::default(), BrowserCertificates::default());
        monitor.publish(Duration::ZERO, &game);
        let own = transport.socket.local_addr()?.ip();
        Ok(Self {
            game,
            address_limit: AddressLimit { max: transport.max_per_address, own },
            fingerprint: transport.identity.fingerprint(),
            port: endpoint::open(transport, browser_certificates.clone())?,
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
