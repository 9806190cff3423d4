//! Reading and writing the streams of a connection on a [`super::Port`].

use std::collections::VecDeque;

use bytes::Bytes;
use quinn_proto::{Connection, ReadError, StreamId, WriteError};

/// Passes on what has arrived, in order. Gives `false` once the stream has ended, in whatever way.
pub fn read_stream(connection: &mut Connection, id: StreamId, mut take: impl FnMut(Bytes)) -> bool {
    let mut stream = connection.recv_stream(id);
    let Ok(mut chunks) = stream.read(true) else { return false };
    loop {
        match chunks.next(usize::MAX) {
            Ok(Some(chunk)) => take(chunk.bytes),
            end => return end == Err(ReadError::Blocked),
        }
    }
}

/// Bytes for one stream that flow control has not let through yet.
#[derive(Default)]
pub struct Backlog {
    chunks: VecDeque<Bytes>,
    bytes: usize,
}

impl Backlog {
    pub fn push(&mut self, chunk: Bytes) {
        self.bytes += chunk.len();
        self.chunks.push_back(chunk);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Writes as much as the stream takes. What is meant for a stream that the peer has stopped is dropped.
    pub fn write(&mut self, connection: &mut Connection, id: StreamId) {
        if self.bytes == 0 {
            return;
        }
        match connection.send_stream(id).write_chunks(self.chunks.make_contiguous()) {
            Ok(written) => {
                self.bytes -= written.bytes;
                self.chunks.drain(..written.chunks);
            }
            Err(WriteError::Blocked) => {}
            Err(_) => *self = Self::default(),
        }
    }
}
