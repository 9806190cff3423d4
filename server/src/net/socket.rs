//! The server's UDP socket. It is read once a tick, in one go, and is not watched in between: a wake-up for
//! each packet would cost more than the packet, and the room could not act on it any sooner.

use std::io::{self, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::pin::Pin;
use std::task::{Context, Poll};

use quinn::udp::{RecvMeta, Transmit, UdpSocketState};
use quinn::{AsyncUdpSocket, UdpPoller};
use socket2::{Domain, Protocol, Socket, Type};
use surfd_protocol::quic::AlwaysWritable;

/// With the usual 208 KB, a wave of joins overflows the socket and takes many seconds.
const BUFFER_BYTES: usize = 4 << 20;

/// Reading it never arranges a wake-up.
#[derive(Debug)]
pub struct TickSocket {
    socket: UdpSocket,
    udp: UdpSocketState,
}

impl TickSocket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
        if address.is_ipv6() {
            // So that `[::]` serves IPv4 too, where the system allows it.
            let _ = socket.set_only_v6(false);
        }
        socket.bind(&address.into())?;
        // Smaller buffers only slow joins down.
        let _ = socket.set_send_buffer_size(BUFFER_BYTES);
        let _ = socket.set_recv_buffer_size(BUFFER_BYTES);
        let granted = socket.recv_buffer_size()?;
        if granted < BUFFER_BYTES {
            tracing::warn!(
                "the socket's receive buffer is only {granted} bytes, which is too little for hundreds of \
                 players; on Linux, set net.core.rmem_max={BUFFER_BYTES}"
            );
        }
        let socket = UdpSocket::from(socket);
        Ok(Self { udp: UdpSocketState::new((&socket).into())?, socket })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Watches it until a packet has come, and no longer.
    pub(super) async fn readable(&self) -> io::Result<()> {
        tokio::net::UdpSocket::from_std(self.socket.try_clone()?)?.readable().await
    }
}

impl AsyncUdpSocket for TickSocket {
    fn poll_recv(
        &self,
        _: &mut Context,
        buffers: &mut [IoSliceMut],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        Poll::Ready(self.udp.recv((&self.socket).into(), buffers, meta))
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.udp.send((&self.socket).into(), transmit)
    }

    fn create_io_poller(self: std::sync::Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn may_fragment(&self) -> bool {
        self.udp.may_fragment()
    }

    fn max_transmit_segments(&self) -> usize {
        self.udp.max_gso_segments()
    }

    fn max_receive_segments(&self) -> usize {
        self.udp.gro_segments()
    }
}
