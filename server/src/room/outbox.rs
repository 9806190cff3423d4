//! What the room has to send and to tell.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use surfd_protocol::control::{Message, ServerMessage};

use super::{ClientId, Request};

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
    Said {
        id: ClientId,
        text: String,
    },
    MapChanged {
        name: String,
    },
    /// A tick began a whole tick or more after it was due.
    Overrun {
        late: Duration,
    },
}

#[derive(Default)]
pub(super) struct Outbox {
    pub events: VecDeque<RoomEvent>,
    pub requests: VecDeque<Request>,
    transmits: VecDeque<(ClientId, Transmit)>,
    /// Frames for every member. They go out together, so that a wave of news costs each one write.
    for_all: Vec<u8>,
    is_hurried: bool,
}

impl Outbox {
    pub fn send(&mut self, to: ClientId, transmit: Transmit) {
        self.transmits.push_back((to, transmit));
    }

    pub fn tell(&mut self, to: ClientId, message: &ServerMessage) {
        let mut frame = Vec::new();
        message.encode(&mut frame);
        self.send(to, Transmit::Control(frame.into()));
    }

    pub fn tell_all(&mut self, message: &ServerMessage) {
        self.tell_all_soon(message);
        self.hurry();
    }

    /// Waits for the next [`Outbox::hurry`], or a wave of joins would cost every member a packet each tick.
    pub fn tell_all_soon(&mut self, message: &ServerMessage) {
        message.encode(&mut self.for_all);
    }

    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    pub fn poll_transmit(&mut self, members: impl Iterator<Item = ClientId>) -> Option<(ClientId, Transmit)> {
        if self.transmits.is_empty() && std::mem::take(&mut self.is_hurried) && !self.for_all.is_empty() {
            let frames = Bytes::from(std::mem::take(&mut self.for_all));
            self.transmits.extend(members.map(|id| (id, Transmit::Control(frames.clone()))));
        }
        self.transmits.pop_front()
    }
}
