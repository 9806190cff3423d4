//! How other threads reach the room: by sending it work, which it does between ticks.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use crate::room::Room;

/// Past this, callers wait.
const CAPACITY: usize = 1024;

pub(crate) type Call = Box<dyn FnOnce(&mut Room, Duration) + Send>;

/// The work is given the room and its time. It holds up the tick, so it must be brief.
#[derive(Clone)]
pub struct RoomHandle(mpsc::Sender<Call>);

impl RoomHandle {
    pub(crate) fn new() -> (Self, mpsc::Receiver<Call>) {
        let (calls, receiver) = mpsc::channel(CAPACITY);
        (Self(calls), receiver)
    }

    /// Does not wait for the work to be done. Work for a room that has stopped is dropped.
    pub(crate) async fn post(&self, work: impl FnOnce(&mut Room, Duration) + Send + 'static) {
        let _ = self.0.send(Box::new(work)).await;
    }

    /// Gives `None` if the room has stopped.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Room, Duration) -> T + Send + 'static,
    ) -> Option<T> {
        let (result, receiver) = oneshot::channel();
        self.post(move |room, now| drop(result.send(work(room, now)))).await;
        receiver.await.ok()
    }
}
