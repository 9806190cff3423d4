//! The server's QUIC endpoint.

use std::io;
use std::sync::Arc;

use quinn::crypto::rustls::QuicServerConfig;
use quinn::{AsyncUdpSocket, ServerConfig, ValidationTokenConfig};
use surfd_protocol::quic::{self, Port};

use super::certificates::{BrowserCertificates, ByProtocol};
use super::handshakes::MAX_HANDSHAKES;
use super::peer::SEND_WINDOW_BYTES;
use super::webtransport;
use crate::Identity;

/// Further packets that are kept for a handshake while it waits for its turn.
const MAX_EARLY_BYTES: u64 = 8 * 1024;
/// Unread stream bytes that one client can make the server hold.
const RECEIVE_WINDOW_BYTES: u32 = 64 * 1024;

/// How a server meets the network.
pub struct Transport {
    pub socket: Arc<dyn AsyncUdpSocket>,
    pub identity: Identity,
    /// Connections from one IP address. Loopback and the socket's own have no limit.
    pub max_per_address: usize,
    /// Makes QUIC repeat itself. For simulations only.
    pub seed: Option<u64>,
}

pub(super) fn open(transport: Transport, browsers: BrowserCertificates) -> io::Result<Port> {
    let mut tls = rustls::ServerConfig::builder_with_provider(quic::crypto_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(ByProtocol { lasting: Arc::new(transport.identity.0), browsers }));
    tls.alpn_protocols = vec![quic::ALPN.into(), webtransport::ALPN.into()];
    tls.send_tls13_tickets = 0;

    let mut settings = quic::transport_config();
    settings.receive_window(RECEIVE_WINDOW_BYTES.into()).send_window(SEND_WINDOW_BYTES);
    let mut config =
        ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    config
        .transport_config(Arc::new(settings))
        .max_incoming(2 * MAX_HANDSHAKES)
        .incoming_buffer_size(MAX_EARLY_BYTES);
    // A token for the next visit costs each join a packet, and nobody resumes a connection.
    let mut tokens = ValidationTokenConfig::default();
    tokens.sent(0);
    config.validation_token_config(tokens);
    Ok(Port::new(transport.socket, Some(config), transport.seed))
}
