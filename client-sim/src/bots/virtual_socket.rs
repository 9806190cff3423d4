//! UDP sockets that exist only in memory, so that real QUIC can run under tokio's paused clock.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, IoSliceMut};
use std::net::{Ipv4Addr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use surfd_protocol::quic::AlwaysWritable;

use super::lock;

/// A perfect network: nothing is delayed or lost. Put a [`super::LinkSocket`] in front to spoil it.
#[derive(Clone, Debug, Default)]
pub struct MemoryNetwork(Arc<Mutex<BTreeMap<SocketAddr, Inbox>>>);

#[derive(Debug, Default)]
struct Inbox {
    packets: VecDeque<Packet>,
    reader: Option<Waker>,
}

/// A datagram, and the address at its other end.
#[derive(Debug)]
struct Packet {
    peer: SocketAddr,
    bytes: Vec<u8>,
}

/// Hands a packet to quinn, cut short if the buffer is too small, as a real socket would.
pub(super) fn receive(peer: SocketAddr, bytes: &[u8], buffer: &mut [u8], meta: &mut RecvMeta) {
    let len = bytes.len().min(buffer.len());
    buffer[..len].copy_from_slice(&bytes[..len]);
    *meta = RecvMeta { addr: peer, len, stride: len, ecn: None, dst_ip: None };
}

impl MemoryNetwork {
    /// A socket at an address of its own, which counts as loopback.
    pub fn socket(&self) -> Arc<dyn AsyncUdpSocket> {
        let host = u32::from(Ipv4Addr::LOCALHOST) + lock(&self.0).len() as u32;
        self.socket_at((Ipv4Addr::from(host), 1).into())
    }

    /// A socket that takes over `address`.
    pub fn socket_at(&self, address: SocketAddr) -> Arc<dyn AsyncUdpSocket> {
        lock(&self.0).insert(address, Inbox::default());
        Arc::new(MemorySocket { network: self.clone(), address })
    }
}

#[derive(Debug)]
struct MemorySocket {
    network: MemoryNetwork,
    address: SocketAddr,
}

impl AsyncUdpSocket for MemorySocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        if let Some(inbox) = lock(&self.network.0).get_mut(&transmit.destination) {
            inbox.packets.push_back(Packet { peer: self.address, bytes: transmit.contents.to_vec() });
            inbox.reader.take().into_iter().for_each(Waker::wake);
        }
        Ok(())
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut inboxes = lock(&self.network.0);
        let inbox = inboxes.entry(self.address).or_default();
        let Some(packet) = inbox.packets.pop_front() else {
            inbox.reader = Some(cx.waker().clone());
            return Poll::Pending;
        };
        receive(packet.peer, &packet.bytes, &mut buffers[0], &mut meta[0]);
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}
