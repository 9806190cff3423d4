//! One connection, from its handshake to its close.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;
use quinn::crypto::rustls::HandshakeData;
use quinn_proto::{Connection, ConnectionError, ConnectionEvent, Dir, Event, StreamId};
use surfd_protocol::quic::{Backlog, MAX_WINDOW_BYTES, read_stream};

use super::webtransport::{self, WebSession};
use crate::rate_limiter::RateLimiter;
use crate::room::Transmit;

/// On a slow link, each lost packet of a handshake doubles the wait for the next.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
/// Control bytes that may wait for a client that is not reading: twice the largest player list.
const MAX_BACKLOG_BYTES: usize = 320 * 1024;
/// Stream bytes that one client can leave unacknowledged: four times what may be in flight during play.
pub(super) const SEND_WINDOW_BYTES: u64 = 512 * 1024;
/// The same during a download, whose bytes all clients share.
const DOWNLOAD_WINDOW_BYTES: u64 = 4 * MAX_WINDOW_BYTES;
/// How long a last message gets to arrive before the connection closes.
const LINGER: Duration = Duration::from_secs(2);
/// How long a closed connection is kept, to repeat its close. QUIC's own wait is as long as the client makes it.
const CLOSING_TIME: Duration = Duration::from_secs(5);
/// Besides one for each packet that the client is sent. A player sends about 32 a second.
const PACKETS: RateLimiter = RateLimiter::new(256, Duration::from_millis(4));
/// Packets beyond the rate limit are dropped undecrypted, and this many of them end the connection.
const EXCESS_PACKETS: RateLimiter = RateLimiter::new(1024, Duration::from_millis(20));

/// What a connection has for the room.
pub(super) enum PeerEvent {
    /// It has shaken hands and opened its control stream.
    Connected {
        address: SocketAddr,
        max_datagram_bytes: usize,
    },
    Control(Bytes),
    Datagram(Bytes),
    Ended(String),
}

enum Phase {
    Handshaking {
        deadline: Instant,
    },
    Open {
        control: StreamId,
    },
    /// The room has forgotten the client, whose last messages are still on their way.
    Leaving {
        control: StreamId,
        deadline: Instant,
        reason: String,
    },
    Closed {
        deadline: Instant,
    },
}

pub(super) struct Peer {
    pub connection: Connection,
    /// The one that the handshake proves. A later one is only claimed, and could evade a ban or a limit.
    address: SocketAddr,
    phase: Phase,
    /// Present for a browser.
    web: Option<Box<WebSession>>,
    control: Backlog,
    /// The stream is opened when the client allows one.
    map: Option<(Option<StreamId>, Backlog)>,
    packets: RateLimiter,
    excess: RateLimiter,
    /// Why the connection is to be closed at once.
    fault: Option<String>,
}

impl Peer {
    pub fn new(now: Instant, connection: Connection) -> Self {
        Self {
            address: connection.remote_address(),
            connection,
            phase: Phase::Handshaking { deadline: now + HANDSHAKE_TIMEOUT },
            web: None,
            control: Backlog::default(),
            map: None,
            packets: PACKETS,
            excess: EXCESS_PACKETS,
            fault: None,
        }
    }

    /// Gives `false` if the packet was one too many.
    pub fn receive(&mut self, now: Duration, packet: ConnectionEvent) -> bool {
        let is_allowed = self.charge(now);
        if is_allowed {
            self.connection.handle_event(packet);
        }
        is_allowed
    }

    fn charge(&mut self, now: Duration) -> bool {
        let is_allowed = self.packets.take(now);
        if !is_allowed && !self.excess.take(now) {
            self.fault.get_or_insert_with(|| "the client sends too many packets".into());
        }
        is_allowed
    }

    /// Each may be acknowledged.
    pub fn count_sent(&mut self, packets: usize) {
        self.packets.give_back(packets as u32);
    }

    /// `since_start` is `now` on the clock of the rate limiters.
    pub fn poll_events(&mut self, now: Instant, since_start: Duration, mut emit: impl FnMut(PeerEvent)) {
        let mut has_streamed = false;
        while let Some(event) = self.connection.poll() {
            match event {
                Event::Connected if self.is_browser() => {
                    (self.web, has_streamed) = (Some(Box::default()), true)
                }
                Event::Connected | Event::Stream(_) => has_streamed = true,
                Event::ConnectionLost { reason: ConnectionError::ApplicationClosed(_) } => {
                    self.end(now, "left", &mut emit);
                }
                Event::ConnectionLost { reason } => self.end(now, &reason.to_string(), &mut emit),
                _ => {}
            }
        }
        if has_streamed && let Err(reason) = self.read_streams(&mut emit) {
            self.fault = Some(reason);
        }
        self.read_datagrams(since_start, &mut emit);
        if let Some(reason) = self.fault.take().or_else(|| self.overdue(now)) {
            self.close(now, &reason);
            self.end(now, &reason, &mut emit);
        }
    }

    fn is_browser(&self) -> bool {
        let handshake = self.connection.crypto_session().handshake_data();
        let protocol = handshake.and_then(|data| data.downcast::<HandshakeData>().ok()?.protocol);
        protocol.as_deref() == Some(webtransport::ALPN)
    }

    fn datagram_prefix(&self) -> &'static [u8] {
        if self.web.is_some() { webtransport::DATAGRAM_PREFIX } else { &[] }
    }

    fn read_streams(&mut self, emit: &mut impl FnMut(PeerEvent)) -> Result<(), String> {
        if matches!(self.phase, Phase::Handshaking { .. }) && !self.connection.is_handshaking() {
            let opened = match &mut self.web {
                Some(web) => web.open(&mut self.connection)?,
                None => self.connection.streams().accept(Dir::Bi).map(|id| (id, Bytes::new())),
            };
            let Some((control, first_bytes)) = opened else { return Ok(()) };
            self.phase = Phase::Open { control };
            let max_size = self.connection.datagrams().max_size().unwrap_or(0);
            let max_datagram_bytes = max_size.saturating_sub(self.datagram_prefix().len());
            emit(PeerEvent::Connected { address: self.address, max_datagram_bytes });
            emit(PeerEvent::Control(first_bytes));
        }
        let Phase::Open { control } = self.phase else { return Ok(()) };
        let is_open = read_stream(&mut self.connection, control, |bytes| emit(PeerEvent::Control(bytes)))
            && !self.web.as_ref().is_some_and(|web| web.has_ended(&mut self.connection));
        if is_open { Ok(()) } else { Err("left".into()) }
    }

    /// A packet can hold hundreds, so each after the first counts as a packet.
    fn read_datagrams(&mut self, now: Duration, emit: &mut impl FnMut(PeerEvent)) {
        let (prefix, mut is_first) = (self.datagram_prefix(), true);
        while let Some(mut datagram) = self.connection.datagrams().recv() {
            if (std::mem::take(&mut is_first) || self.charge(now))
                && matches!(self.phase, Phase::Open { .. })
                && datagram.starts_with(prefix)
            {
                bytes::Buf::advance(&mut datagram, prefix.len());
                emit(PeerEvent::Datagram(datagram));
            }
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Handshaking { deadline }
            | Phase::Leaving { deadline, .. }
            | Phase::Closed { deadline } => Some(deadline),
            Phase::Open { .. } => None,
        }
    }

    pub fn is_done(&self, now: Instant) -> bool {
        self.connection.is_drained() || matches!(self.phase, Phase::Closed { deadline } if deadline <= now)
    }

    fn overdue(&self, now: Instant) -> Option<String> {
        match &self.phase {
            Phase::Handshaking { deadline } if *deadline <= now => Some("the handshake took too long".into()),
            Phase::Leaving { deadline, reason, .. } if *deadline <= now => Some(reason.clone()),
            _ => None,
        }
    }

    fn end(&mut self, now: Instant, reason: &str, emit: &mut impl FnMut(PeerEvent)) {
        match self.phase {
            Phase::Open { .. } => emit(PeerEvent::Ended(reason.into())),
            Phase::Handshaking { .. } => {
                tracing::debug!(address = %self.address, ?reason, "handshake failed");
            }
            Phase::Leaving { .. } => {}
            Phase::Closed { .. } => return,
        }
        self.phase = Phase::Closed { deadline: now + CLOSING_TIME };
    }

    pub fn close(&mut self, now: Instant, reason: &str) {
        let code = if self.web.is_some() { webtransport::NO_ERROR } else { 0 };
        self.connection.close(now, code.into(), Bytes::copy_from_slice(reason.as_bytes()));
    }

    pub fn queue(&mut self, now: Instant, transmit: Transmit) {
        let Phase::Open { control } = self.phase else { return };
        match transmit {
            Transmit::Datagram(datagram) => {
                let datagram = match self.datagram_prefix() {
                    [] => datagram,
                    prefix => [prefix, &datagram].concat().into(),
                };
                if self.connection.datagrams().send(datagram, true).is_err() {
                    self.fault = Some("the connection cannot carry snapshots".into());
                }
            }
            Transmit::Control(_) if self.control.bytes() > MAX_BACKLOG_BYTES => {
                self.fault = Some("the client is not reading its control stream".into());
            }
            Transmit::Control(frame) => self.control.push(frame),
            Transmit::Map(baked) => {
                let mut backlog =
                    self.web.as_ref().map_or_else(Backlog::default, |_| webtransport::one_way_prefix());
                backlog.push(baked);
                // Only a client that claimed to be ready before it had the last map can have one left.
                if let Some((Some(unread), _)) = self.map.replace((None, backlog)) {
                    let _ = self.connection.send_stream(unread).reset(0u8.into());
                }
            }
            Transmit::Close { reason } => {
                (self.phase, self.map) = (Phase::Leaving { control, deadline: now + LINGER, reason }, None);
            }
        }
    }

    /// Hands QUIC as much of what is queued as flow control allows.
    pub fn write_streams(&mut self) {
        let connection = &mut self.connection;
        if let Some(web) = &mut self.web {
            web.write(connection);
        }
        let (Phase::Open { control } | Phase::Leaving { control, .. }) = self.phase else { return };
        self.control.write(connection, control);
        if matches!(self.phase, Phase::Leaving { .. }) && self.control.bytes() == 0 {
            let _ = connection.send_stream(control).finish();
        }
        let Some((stream, map)) = &mut self.map else { return };
        *stream = stream.or_else(|| connection.streams().open(Dir::Uni));
        let Some(id) = *stream else { return };
        // Control messages go first.
        let _ = connection.send_stream(id).set_priority(-1);
        connection.set_send_window(DOWNLOAD_WINDOW_BYTES);
        map.write(connection, id);
        if map.bytes() == 0 {
            let _ = connection.send_stream(id).finish();
            connection.set_send_window(SEND_WINDOW_BYTES);
            self.map = None;
        }
    }
}
