//! The server's QUIC endpoint.

use std::io;
use std::sync::Arc;

use quinn::crypto::rustls::QuicServerConfig;
use quinn::{AsyncUdpSocket, Endpoint, ServerConfig, TokioRuntime, ValidationTokenConfig};
use surfd_protocol::quic;

use super::certificates::{BrowserCertificates, ByProtocol};
use crate::Identity;

/// Handshakes that may wait for their turn.
const MAX_WAITING_HANDSHAKES: usize = 4096;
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

pub(super) fn open(transport: Transport, browsers: BrowserCertificates) -> io::Result<Endpoint> {
    let mut tls = rustls::ServerConfig::builder_with_provider(quic::crypto_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(ByProtocol { lasting: Arc::new(transport.identity.0), browsers }));
    tls.alpn_protocols = vec![quic::ALPN.into(), web_transport_quinn::ALPN.into()];
    tls.send_tls13_tickets = 0;

    let mut settings = quic::transport_config();
    settings.receive_window(RECEIVE_WINDOW_BYTES.into());
    let mut config =
        ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(Arc::new(settings)).max_incoming(MAX_WAITING_HANDSHAKES);
    // A token for the next visit costs each join a packet, and nobody resumes a connection.
    let mut tokens = ValidationTokenConfig::default();
    tokens.sent(0);
    config.validation_token_config(tokens);
    let endpoint_config = quic::endpoint_config(transport.seed);
    Endpoint::new_with_abstract_socket(
        endpoint_config,
        Some(config),
        transport.socket,
        Arc::new(TokioRuntime),
    )
}
