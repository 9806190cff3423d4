//! The whole server on in-memory sockets, for tests under a paused clock.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::Arc;

use quinn::{AsyncUdpSocket, Connection, Endpoint, RecvStream, SendStream, TokioRuntime};
use surfd_client_sim::bots::{MemoryNetwork, Swarm, SwarmSettings, Trust};
use surfd_maps::Map;
use surfd_protocol::quic;
use surfd_server::{Identity, Monitor, RoomHandle, Server, Transport};
use tokio::time::Instant;

use super::worlds::{game, settings};

pub struct Host {
    pub network: MemoryNetwork,
    pub address: SocketAddr,
    pub monitor: Monitor,
    pub handle: RoomHandle,
    pub fingerprint: [u8; 32],
    pub start: Instant,
}

impl Host {
    pub fn start(map: &Map, tick_ms: f64) -> Self {
        let (network, mut settings) = (MemoryNetwork::default(), settings("surf"));
        settings.rules.set("tick_ms", tick_ms).unwrap();
        let transport = Transport {
            socket: network.socket(),
            identity: Identity::generate(),
            max_per_address: 2,
            seed: Some(1),
        };
        let fingerprint = transport.identity.fingerprint().to_bytes();
        let server = Server::new(game(map, settings), transport).unwrap();
        let host = Self {
            network,
            address: server.local_addr().unwrap(),
            monitor: server.monitor(),
            handle: server.handle(),
            fingerprint,
            start: Instant::now(),
        };
        tokio::spawn(server.run(pending()));
        host
    }

    pub fn swarm(&self) -> Swarm {
        Swarm::new(SwarmSettings {
            repeatable: true,
            ..SwarmSettings::new(self.address, Trust::new(None), 1)
        })
    }

    pub async fn connect(&self, socket: Arc<dyn AsyncUdpSocket>) -> (Connection, SendStream, RecvStream) {
        let connecting =
            endpoint_on(socket).connect_with(Trust::new(None).client_config(), self.address, "surfd");
        let connection = connecting.unwrap().await.unwrap();
        let (send, receive) = connection.open_bi().await.unwrap();
        (connection, send, receive)
    }
}

/// Driven by quinn itself, so that the server is tried against more than surfd's own bots.
pub fn endpoint_on(socket: Arc<dyn AsyncUdpSocket>) -> Endpoint {
    Endpoint::new_with_abstract_socket(quic::endpoint_config(Some(2)), None, socket, Arc::new(TokioRuntime))
        .unwrap()
}
