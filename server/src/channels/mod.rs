//! The queues between a room's thread and the services. Both ways they carry plain data, and the room's end
//! never waits.

mod handle;
mod requests;

use std::time::Duration;

use tokio::sync::mpsc;

use self::handle::Message;
pub(crate) use self::handle::ROOM_STOPPED;
pub use self::handle::{PlayerSummary, RoomHandle};
use self::requests::RequestSink;
pub(crate) use self::requests::{Job, LookUp, MAX_WAITING_FINISHES, NOT_SAVED, RequestQueues};
use crate::Monitor;
use crate::game::{Game, Request};

/// Messages that one tick serves.
const MAX_MESSAGES_PER_TICK: usize = 256;

/// The services' end.
pub struct RoomChannels {
    pub(crate) handle: RoomHandle,
    pub(crate) monitor: Monitor,
    pub(crate) requests: RequestQueues,
}

/// The room's end.
pub struct ServiceChannels {
    handle: RoomHandle,
    monitor: Monitor,
    messages: mpsc::Receiver<Message>,
    /// The one that ended a [`ServiceChannels::wait`].
    first: Option<Message>,
    /// Without services, nothing is stored and the map never changes.
    requests: Option<RequestSink>,
}

impl ServiceChannels {
    pub fn new(monitor: Monitor) -> Self {
        let (handle, messages) = RoomHandle::new();
        Self { handle, monitor, messages, first: None, requests: None }
    }

    pub fn handle(&self) -> RoomHandle {
        self.handle.clone()
    }

    /// From now on, the game's requests go to whoever holds the result.
    pub fn connect(&mut self) -> RoomChannels {
        let (sink, requests) = RequestSink::new(self.monitor.clone());
        self.requests = Some(sink);
        RoomChannels { handle: self.handle(), monitor: self.monitor.clone(), requests }
    }

    /// Applies the commands that have arrived, and answers the queries.
    pub fn receive(&mut self, now: Duration, game: &mut Game) {
        let next = || self.first.take().or_else(|| self.messages.try_recv().ok());
        for message in std::iter::from_fn(next).take(MAX_MESSAGES_PER_TICK) {
            message.deliver(now, game);
        }
    }

    /// Until there is something to receive.
    pub(crate) async fn wait(&mut self) {
        if self.first.is_none() {
            self.first = self.messages.recv().await;
        }
    }

    /// If the request's queue is full, the game is told so at once.
    pub fn send(&self, now: Duration, game: &mut Game, request: Request) {
        if let Some(refusal) = self.requests.as_ref().and_then(|sink| sink.try_send(request)) {
            let _ = game.apply(now, refusal);
        }
    }
}
