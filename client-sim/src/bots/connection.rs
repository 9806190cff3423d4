//! A bot's QUIC connection. Nothing moves on it unless the bot waits on it or flushes it.

use std::cell::RefCell;
use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use quinn::udp::RecvMeta;
use quinn::{ClientConfig, ConnectionError};
use quinn_proto::{Connection, ConnectionHandle, DatagramEvent, Dir, Event, StreamId};
use surfd_protocol::quic::{Backlog, Port, read_stream};
use tokio::time::{Instant, Sleep, sleep_until};

use super::LinkSocket;
use super::error::{BotError, transport};
use crate::{Client, Transmit};

thread_local! {
    /// For packets on their way out. One for all bots stays in the processor's cache.
    static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Its socket and endpoint outlast a reconnection.
pub(super) struct BotConnection {
    port: Port,
    socket: Arc<LinkSocket>,
    timer: Pin<Box<Sleep>>,
    active: Option<Active>,
    has_been_answered: bool,
}

struct Active {
    handle: ConnectionHandle,
    connection: Connection,
    control: Option<StreamId>,
    unsent: Backlog,
    map: Option<StreamId>,
}

impl BotConnection {
    pub fn new(socket: Arc<LinkSocket>, seed: Option<u64>) -> Self {
        let timer = Box::pin(sleep_until(Instant::now()));
        Self {
            port: Port::new(socket.clone(), None, seed),
            socket,
            timer,
            active: None,
            has_been_answered: false,
        }
    }

    /// Gives `false` if the server has not answered by `deadline`.
    pub async fn connect(
        &mut self,
        config: ClientConfig,
        server: SocketAddr,
        deadline: Instant,
    ) -> Result<bool, BotError> {
        self.flush(Instant::now());
        if let Some(last) = self.active.take() {
            self.port.release(last.handle, &last.connection);
        }
        let (handle, connection) = self
            .port
            .endpoint
            .connect(Instant::now().into_std(), config, server, "surfd")
            .map_err(transport)?;
        self.active =
            Some(Active { handle, connection, control: None, unsent: Backlog::default(), map: None });
        while Instant::now() < deadline {
            self.flush_and_wait(deadline).await.map_err(transport)?;
            let active = self.active.as_mut().ok_or(ConnectionError::TimedOut)?;
            while let Some(event) = active.connection.poll() {
                match event {
                    Event::Connected => active.control = active.connection.streams().open(Dir::Bi),
                    Event::ConnectionLost { reason: ConnectionError::TimedOut } => return Ok(false),
                    Event::ConnectionLost { reason } => return Err(reason.into()),
                    _ => {}
                }
            }
            if active.control.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the client all that has arrived, at `own_time` on its clock. Says whether any of it was on a stream.
    pub fn deliver(&mut self, client: &mut Client, own_time: Duration) -> Result<bool, BotError> {
        let active = self.active.as_mut().ok_or(ConnectionError::TimedOut)?;
        let (mut has_streamed, mut lost) = (false, None);
        while let Some(event) = active.connection.poll() {
            match event {
                Event::Stream(_) => has_streamed = true,
                Event::ConnectionLost { reason } => lost = Some(reason),
                _ => {}
            }
        }
        // A goodbye says more than the close that follows it.
        if has_streamed {
            active.read_streams(client)?;
        }
        lost.map_or(Ok(()), Err)?;
        while let Some(datagram) = active.connection.datagrams().recv() {
            client.handle_datagram(own_time, &datagram)?;
        }
        Ok(has_streamed)
    }

    /// Queues all that the client has to send. Gives `false` if that is nothing.
    pub fn collect(&mut self, client: &mut Client) -> Result<bool, BotError> {
        let (Some(active), mut is_any) = (&mut self.active, false) else { return Ok(false) };
        while let Some(transmit) = client.poll_transmit() {
            is_any = true;
            match transmit {
                Transmit::Datagram(bytes) => {
                    active.connection.datagrams().send(bytes.into(), true).map_err(transport)?
                }
                Transmit::Control(bytes) => active.unsent.push(bytes.into()),
            }
        }
        Ok(is_any)
    }

    /// Whether anything has ever come from the server.
    pub fn has_been_answered(&self) -> bool {
        self.has_been_answered
    }

    /// The shortest so far, and the smoothed one.
    pub fn round_trips(&self) -> [Duration; 2] {
        self.active
            .as_ref()
            .map_or_else(Default::default, |active| [active.connection.min_rtt(), active.connection.rtt()])
    }

    pub fn flush(&mut self, now: Instant) {
        let Some(Active { handle, connection, control, unsent, .. }) = &mut self.active else { return };
        control.inspect(|&control| unsent.write(connection, control));
        SCRATCH.with_borrow_mut(|scratch| self.port.flush(now.into_std(), *handle, connection, scratch));
    }

    /// Like [`BotConnection::wait`], but also ends when QUIC has work, as it must while no input flows.
    pub async fn flush_and_wait(&mut self, until: Instant) -> io::Result<()> {
        self.flush(Instant::now());
        let connection = self.active.as_mut().map(|active| &mut active.connection);
        let due = match connection {
            Some(connection) if connection.is_drained() => return Ok(()),
            Some(connection) => connection.poll_timeout(),
            None => None,
        };
        self.wait(due.map_or(until, |due| until.min(due.into()))).await
    }

    /// Ends when packets have been taken in, or at `until`.
    pub async fn wait(&mut self, until: Instant) -> io::Result<()> {
        if until != self.timer.deadline() {
            self.timer.as_mut().reset(until);
        }
        poll_fn(|cx| match self.take_packets(cx) {
            Poll::Pending => self.timer.as_mut().poll(cx).map(Ok),
            taken => taken,
        })
        .await
    }

    fn take_packets(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        self.socket.poll_packets(cx, |now, addr, packet| {
            let from = RecvMeta { addr, ..RecvMeta::default() };
            let event = self.port.route(now.into_std(), &from, packet, &mut Vec::new());
            if let (Some(DatagramEvent::ConnectionEvent(_, packet)), Some(active)) = (event, &mut self.active)
            {
                active.connection.handle_event(packet);
                self.has_been_answered = true;
            }
        })
    }

    /// Says goodbye, and keeps the link moving until the server has surely heard, or until `deadline`.
    pub async fn close(&mut self, deadline: Instant) {
        let Some(active) = &mut self.active else { return };
        active.connection.close(Instant::now().into_std(), 0u8.into(), Default::default());
        while self.active.as_ref().is_some_and(|active| !active.connection.is_drained()) {
            if self.flush_and_wait(deadline).await.is_err() || Instant::now() >= deadline {
                return;
            }
        }
    }
}

impl Active {
    fn read_streams(&mut self, client: &mut Client) -> Result<(), BotError> {
        let mut outcome = Ok(());
        if let Some(control) = self.control {
            read_stream(&mut self.connection, control, |bytes| {
                outcome = outcome.clone().and_then(|()| client.handle_control(&bytes));
            });
        }
        loop {
            self.map = self.map.or_else(|| self.connection.streams().accept(Dir::Uni));
            let Some(map) = self.map else { return Ok(outcome?) };
            if read_stream(&mut self.connection, map, |bytes| {
                outcome = outcome.clone().and_then(|()| client.handle_map(Some(&bytes)));
            }) {
                return Ok(outcome?);
            }
            (self.map, outcome) = (None, outcome.and_then(|()| client.handle_map(None)));
        }
    }
}
