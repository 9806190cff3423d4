//! A QUIC endpoint that its owner drives by hand.
//!
//! quinn's own driver gives each connection tasks, locks and timers, which cost more than the packets do. Both
//! ends here act 32 times a second anyway, so they pass packets in and take packets out at those moments.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Instant;

use quinn::udp::{self, RecvMeta};
use quinn::{AsyncUdpSocket, ServerConfig, UdpPoller};
use quinn_proto::{
    Connection, ConnectionHandle, DatagramEvent, EcnCodepoint, Endpoint, EndpointEvent, Transmit,
};

/// Packets that the system is handed in one call, where it can split them itself.
const MAX_SEGMENTS: usize = 10;

pub struct Port {
    pub endpoint: Endpoint,
    socket: Arc<dyn AsyncUdpSocket>,
}

impl Port {
    /// `seed` is as in [`super::endpoint_config`].
    pub fn new(socket: Arc<dyn AsyncUdpSocket>, server: Option<ServerConfig>, seed: Option<u64>) -> Self {
        let config = Arc::new(super::endpoint_config(seed));
        Self { endpoint: Endpoint::new(config, server.map(Arc::new), false, None), socket }
    }

    pub fn socket(&self) -> &dyn AsyncUdpSocket {
        &*self.socket
    }

    /// Finds out whom a packet is for. The bytes of a [`DatagramEvent::Response`] are left in `scratch`.
    pub fn route(
        &mut self,
        now: Instant,
        from: &RecvMeta,
        packet: &[u8],
        scratch: &mut Vec<u8>,
    ) -> Option<DatagramEvent> {
        scratch.clear();
        let ecn = from.ecn.and_then(|ecn| EcnCodepoint::from_bits(ecn as u8));
        self.endpoint.handle(now, from.addr, from.dst_ip, ecn, packet.into(), scratch)
    }

    /// A packet that finds the socket full is lost, as it might be anywhere on its way.
    pub fn send(&self, transmit: &Transmit, bytes: &[u8]) {
        let _ = self.socket.try_send(&udp::Transmit {
            destination: transmit.destination,
            ecn: transmit.ecn.and_then(|ecn| udp::EcnCodepoint::from_bits(ecn as u8)),
            contents: &bytes[..transmit.size],
            segment_size: transmit.segment_size,
            src_ip: transmit.src_ip,
        });
    }

    /// Acts on a connection's timers and sends all that it may. Gives the number of packets.
    pub fn flush(
        &mut self,
        now: Instant,
        handle: ConnectionHandle,
        connection: &mut Connection,
        scratch: &mut Vec<u8>,
    ) -> usize {
        connection.handle_timeout(now);
        let (segments, mut packets) = (self.socket.max_transmit_segments().min(MAX_SEGMENTS), 0);
        loop {
            scratch.clear();
            let Some(transmit) = connection.poll_transmit(now, segments, scratch) else { break };
            packets += transmit.segment_size.map_or(1, |size| transmit.size.div_ceil(size));
            self.send(&transmit, scratch);
        }
        while let Some(event) = connection.poll_endpoint_events() {
            if let Some(answer) = self.endpoint.handle_event(handle, event) {
                connection.handle_event(answer);
            }
        }
        packets
    }

    /// Frees the handle of a connection that is about to be dropped. Flush it first.
    pub fn release(&mut self, handle: ConnectionHandle, connection: &Connection) {
        // The flush has told the endpoint of one that has run its course.
        if !connection.is_drained() {
            self.endpoint.handle_event(handle, EndpointEvent::drained());
        }
    }
}

/// For sockets that drop a packet rather than wait to send it.
#[derive(Debug)]
pub struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<std::io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// The packets of one read, which the system may have joined. An empty datagram is a packet too, or a flood of
/// them would never count against a limit on reading.
pub fn split_packets<'a>(meta: &RecvMeta, buffer: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    buffer[..meta.len].chunks(meta.stride.max(1)).chain((meta.len == 0).then_some(&[][..]))
}
