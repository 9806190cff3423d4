//! The server's UDP socket. It is read once a tick, in one go, and is not watched in between: a wake-up for
//! each packet would cost more than the packet, and the room could not act on it any sooner.

use std::io::{self, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use quinn::udp::{RecvMeta, Transmit, UdpSocketState};
use quinn::{AsyncUdpSocket, UdpPoller};
use socket2::{Domain, Protocol, Socket, Type};
use tokio::sync::Notify;

/// With the usual 208 KB, a wave of joins overflows the socket and takes many seconds.
const BUFFER_BYTES: usize = 4 << 20;
/// Four times what a full room sends in a tick. The rest of a flood waits, or is dropped by the system.
const MAX_PACKETS_PER_TICK: usize = 4096;

#[derive(Debug)]
pub struct TickSocket {
    socket: UdpSocket,
    udp: UdpSocketState,
    gate: Mutex<Gate>,
    drained: Notify,
}

#[derive(Debug, Default)]
struct Gate {
    packets_left: usize,
    reader: Option<Waker>,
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
        Ok(Self {
            udp: UdpSocketState::new((&socket).into())?,
            socket,
            gate: Mutex::default(),
            drained: Notify::new(),
        })
    }

    /// Lets the endpoint read what has arrived, and waits until it has.
    pub(super) async fn drain(&self) {
        let reader = {
            let mut gate = self.gate();
            gate.packets_left = MAX_PACKETS_PER_TICK;
            gate.reader.take()
        };
        if let Some(reader) = reader {
            let drained = self.drained.notified();
            reader.wake();
            drained.await;
        }
    }

    fn gate(&self) -> MutexGuard<'_, Gate> {
        self.gate.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncUdpSocket for TickSocket {
    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut gate = self.gate();
        // An error on a UDP socket is about some earlier packet, and the next tick reads on.
        if gate.packets_left > 0
            && let Ok(count) = self.udp.recv((&self.socket).into(), buffers, meta)
        {
            gate.packets_left = gate.packets_left.saturating_sub(count);
            return Poll::Ready(Ok(count));
        }
        *gate = Gate { packets_left: 0, reader: Some(cx.waker().clone()) };
        self.drained.notify_waiters();
        Poll::Pending
    }

    /// A packet that finds the buffer full is lost, as it might be anywhere on its way.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let _ = self.udp.send((&self.socket).into(), transmit);
        Ok(())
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

#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
