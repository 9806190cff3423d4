//! One connection. Its streams have a task, so that the room never waits; its datagrams are read in the tick.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bytes::Bytes;
use quinn::{ConnectionError, SendDatagramError};
use tokio::sync::mpsc;
use tokio::time::timeout;
use web_transport_quinn::{RecvStream, SendStream, Session, SessionError};

use crate::room::{ClientId, Transmit};

/// Control bytes that may wait for a client that is not reading: twice the largest player list.
const MAX_BACKLOG_BYTES: usize = 320 * 1024;
/// How long a last message gets to arrive before the connection closes.
const LINGER: Duration = Duration::from_secs(2);
const READ_BYTES: usize = 4096;

/// A connection that has shaken hands and opened its control stream.
pub(super) struct Arrival {
    pub connection: Session,
    pub send: SendStream,
    pub receive: RecvStream,
}

/// What a connection's task tells the tick.
pub(super) enum News {
    Control(ClientId, Bytes),
    Ended(ClientId, String),
}

pub(super) struct Peer {
    pub address: SocketAddr,
    connection: Session,
    control: mpsc::UnboundedSender<Bytes>,
    backlog_bytes: Arc<AtomicUsize>,
}

impl Peer {
    pub fn start(id: ClientId, arrival: Arrival, news: mpsc::Sender<News>) -> Self {
        let Arrival { connection, send, receive } = arrival;
        let (control, frames) = mpsc::unbounded_channel();
        let backlog_bytes = Arc::new(AtomicUsize::new(0));
        tokio::spawn(write_control(send, frames, backlog_bytes.clone()));
        tokio::spawn(read_control(id, connection.clone(), receive, news));
        Self { address: connection.remote_address(), connection, control, backlog_bytes }
    }

    pub fn poll_datagram(&self) -> Option<Bytes> {
        match pin!(self.connection.read_datagram()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(datagram) => datagram.ok(),
            Poll::Pending => None,
        }
    }

    /// Fails, with the reason, if this client cannot be served.
    pub fn send(&self, transmit: Transmit) -> Result<(), &'static str> {
        match transmit {
            Transmit::Datagram(datagram) => match self.connection.send_datagram(datagram) {
                Err(SessionError::SendDatagramError(error))
                    if !matches!(error, SendDatagramError::ConnectionLost(_)) =>
                {
                    return Err("the connection cannot carry snapshots");
                }
                // The reader reports a connection that has ended.
                _ => {}
            },
            Transmit::Control(frame) => {
                if self.backlog_bytes.fetch_add(frame.len(), Ordering::Relaxed) > MAX_BACKLOG_BYTES {
                    return Err("the client is not reading its control stream");
                }
                // If the writer has gone, so has the connection, and the reader reports that.
                let _ = self.control.send(frame);
            }
            Transmit::Map(baked) => drop(tokio::spawn(send_map(self.connection.clone(), baked))),
            Transmit::Close { reason } => {
                let connection = self.connection.clone();
                tokio::spawn(async move {
                    let _ = timeout(LINGER, connection.closed()).await;
                    connection.close(0, reason.as_bytes());
                });
            }
        }
        Ok(())
    }

    pub fn close(&self, reason: &str) {
        self.connection.close(0, reason.as_bytes());
    }
}

async fn read_control(id: ClientId, connection: Session, mut stream: RecvStream, news: mpsc::Sender<News>) {
    while let Ok(Some(chunk)) = stream.read_chunk(READ_BYTES, true).await {
        if news.send(News::Control(id, chunk.bytes)).await.is_err() {
            return;
        }
    }
    let reason = match quinn::Connection::close_reason(&connection) {
        None | Some(ConnectionError::ApplicationClosed(_) | ConnectionError::LocallyClosed) => "left".into(),
        Some(error) => error.to_string(),
    };
    let _ = news.send(News::Ended(id, reason)).await;
}

async fn write_control(
    mut stream: SendStream,
    mut frames: mpsc::UnboundedReceiver<Bytes>,
    backlog: Arc<AtomicUsize>,
) {
    while let Some(frame) = frames.recv().await {
        let len = frame.len();
        if stream.write_chunk(frame).await.is_err() {
            return;
        }
        backlog.fetch_sub(len, Ordering::Relaxed);
    }
}

async fn send_map(connection: Session, baked: Bytes) {
    let Ok(mut stream) = connection.open_uni().await else { return };
    // Control messages go first. Dropping the stream finishes it.
    let _ = stream.set_priority(-1);
    let _ = stream.write_chunk(baked).await;
}
