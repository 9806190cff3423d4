//! Reading a socket in batches, without waiting.

use std::io::{ErrorKind, IoSliceMut};
use std::task::{Context, Poll, Waker};

use quinn::AsyncUdpSocket;
use quinn::udp::{BATCH_SIZE, RecvMeta};
use surfd_protocol::quic::split_packets;

/// The largest packet that QUIC tells clients they may send.
const MAX_PACKET_BYTES: usize = 1472;

pub(super) struct RecvBatch {
    buffers: Vec<u8>,
    meta: [RecvMeta; BATCH_SIZE],
    filled: usize,
}

impl RecvBatch {
    pub fn for_socket(socket: &dyn AsyncUdpSocket) -> Self {
        // The system may join several packets from one sender in a buffer.
        let buffer_bytes = MAX_PACKET_BYTES * socket.max_receive_segments();
        Self {
            buffers: vec![0; buffer_bytes * BATCH_SIZE],
            meta: [RecvMeta::default(); BATCH_SIZE],
            filled: 0,
        }
    }

    /// Gives `false` if nothing was waiting. An error is about one packet, such as on Windows one that is too
    /// large. It counts as an empty one, so that those behind it are still read.
    pub fn read(&mut self, socket: &dyn AsyncUdpSocket) -> bool {
        let buffer_bytes = self.buffers.len() / BATCH_SIZE;
        let mut buffers = self.buffers.chunks_mut(buffer_bytes);
        let mut slices: [_; BATCH_SIZE] =
            std::array::from_fn(|_| IoSliceMut::new(buffers.next().unwrap_or_default()));
        self.filled =
            match socket.poll_recv(&mut Context::from_waker(Waker::noop()), &mut slices, &mut self.meta) {
                Poll::Ready(Ok(filled)) => filled,
                Poll::Ready(Err(error)) if error.kind() != ErrorKind::WouldBlock => {
                    self.meta[0] = RecvMeta::default();
                    1
                }
                _ => 0,
            };
        self.filled > 0
    }

    /// Of the last read.
    pub fn packets(&self) -> impl Iterator<Item = (&RecvMeta, &[u8])> {
        let buffers = self.buffers.chunks(self.buffers.len() / BATCH_SIZE);
        self.meta[..self.filled]
            .iter()
            .zip(buffers)
            .flat_map(|(meta, buffer)| split_packets(meta, buffer).map(move |packet| (meta, packet)))
    }
}
