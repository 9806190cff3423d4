//! The server's socket and QUIC endpoint.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use quinn::crypto::rustls::QuicServerConfig;
use quinn::{AsyncUdpSocket, Endpoint, Runtime, ServerConfig, TokioRuntime, ValidationTokenConfig};
use socket2::{Domain, Protocol, Socket, Type};
use surfd_protocol::quic;

use super::certificates::{BrowserCertificates, ByProtocol};
use crate::Identity;

/// With the usual 208 KB, a wave of joins overflows the socket and takes many seconds.
const SOCKET_BUFFER_BYTES: usize = 4 << 20;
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

/// A UDP socket with large buffers. Call it inside the runtime that will run the server.
pub fn bind_udp(address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        // So that `[::]` serves IPv4 too, where the system allows it.
        let _ = socket.set_only_v6(false);
    }
    socket.bind(&address.into())?;
    // Smaller buffers only slow joins down.
    let _ = socket.set_send_buffer_size(SOCKET_BUFFER_BYTES);
    let _ = socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    let granted = socket.recv_buffer_size()?;
    if granted < SOCKET_BUFFER_BYTES {
        tracing::warn!(
            "the socket's receive buffer is only {granted} bytes, so many joins at once will be slow; \
             on Linux, set net.core.rmem_max={SOCKET_BUFFER_BYTES}"
        );
    }
    TokioRuntime.wrap_udp_socket(socket.into())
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
