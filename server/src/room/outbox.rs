//! What the room has to send.

use std::collections::VecDeque;

use bytes::Bytes;
use surfd_protocol::control::{Message, ServerMessage};

use super::ClientId;

/// Something for the transport to do on one client's connection.
#[derive(Clone, Debug)]
pub enum Transmit {
    Datagram(Bytes),
    /// Append to the control stream.
    Control(Bytes),
    /// Send on a new one-way stream, then finish it.
    Map(Bytes),
    /// Deliver what is on the control stream, then close. The room has already forgotten the client.
    Close {
        reason: String,
    },
}

#[derive(Default)]
pub(super) struct Outbox {
    transmits: VecDeque<(ClientId, Transmit)>,
    /// Frames for everyone. They go out together, so that a wave of broadcasts costs each client one write.
    batch: Vec<u8>,
    is_batch_released: bool,
}

impl Outbox {
    pub fn push(&mut self, to: ClientId, transmit: Transmit) {
        self.transmits.push_back((to, transmit));
    }

    pub fn send(&mut self, to: ClientId, message: &ServerMessage) {
        let mut frame = Vec::new();
        message.encode(&mut frame);
        self.push(to, Transmit::Control(frame.into()));
    }

    pub fn add_to_batch(&mut self, message: &ServerMessage) {
        message.encode(&mut self.batch);
    }

    pub fn release_batch(&mut self) {
        self.is_batch_released = true;
    }

    pub fn poll_transmit(
        &mut self,
        everyone: impl Iterator<Item = ClientId>,
    ) -> Option<(ClientId, Transmit)> {
        if self.transmits.is_empty() && std::mem::take(&mut self.is_batch_released) && !self.batch.is_empty()
        {
            let frames = Bytes::from(std::mem::take(&mut self.batch));
            self.transmits.extend(everyone.map(|id| (id, Transmit::Control(frames.clone()))));
        }
        self.transmits.pop_front()
    }
}
