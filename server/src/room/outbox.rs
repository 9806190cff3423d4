//! What the room has to send and to tell.

use std::collections::VecDeque;
use std::time::Duration;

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

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RoomEvent {
    Joined {
        id: ClientId,
        name: String,
    },
    /// `name` is absent if the client never joined.
    Left {
        id: ClientId,
        name: Option<String>,
        reason: String,
    },
    Finished {
        id: ClientId,
        seconds: f64,
        ranked: bool,
    },
    /// A tick began a whole tick or more after it was due.
    Overrun {
        late: Duration,
    },
}

#[derive(Default)]
pub(super) struct Outbox {
    pub transmits: VecDeque<(ClientId, Transmit)>,
    pub events: VecDeque<RoomEvent>,
}

impl Outbox {
    pub fn send(&mut self, to: ClientId, transmit: Transmit) {
        self.transmits.push_back((to, transmit));
    }

    /// Encodes `message` once, however many get it.
    pub fn tell(&mut self, to: impl IntoIterator<Item = ClientId>, message: &ServerMessage) {
        let mut frame = Vec::new();
        message.encode(&mut frame);
        let frame = Bytes::from(frame);
        self.transmits.extend(to.into_iter().map(|id| (id, Transmit::Control(frame.clone()))));
    }
}
