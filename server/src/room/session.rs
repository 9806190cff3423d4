//! A client's control stream, from its first byte to its last.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::control::{ClientMessage, Message, ServerMessage, StreamReader, printable};
use surfd_protocol::{Answer, Challenge, PlayerKey};

use super::held_lines::HeldLines;
use super::player::Player;
use super::tick_stats::CLIENT_REQUESTS;
use super::{Camera, ClientId, HostedMap, Room, RoomEvent, Transmit};
use crate::rate_limiter::RateLimiter;

/// From connecting to asking to join. It takes two round trips, and an outage can interrupt each.
const JOIN_TIMEOUT: Duration = Duration::from_secs(30);
/// Control bytes that a client may send in a second. Joining takes about two hundred.
const MAX_CONTROL_BYTES_PER_SECOND: usize = 16 * 1024;

/// What the transport knows of a new connection.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectionInfo {
    pub address: Option<IpAddr>,
    pub challenge: Challenge,
}

/// As the client sent it: nothing but the key has been checked.
pub(crate) struct JoinRequest {
    pub name: String,
    pub bot: bool,
    pub key: PlayerKey,
    pub password: String,
}

pub(super) struct Session {
    pub id: ClientId,
    pub connection: ConnectionInfo,
    /// Present from joining on.
    pub key: Option<PlayerKey>,
    /// Present from the offer of a map until the client has it.
    pub loading: Option<Loading>,
    /// Present while the client has the room's map.
    pub player: Option<Player>,
    /// Present while the client sees through other eyes than its own.
    pub camera: Option<Camera>,
    pub stats_limit: RateLimiter,
    pub held_lines: HeldLines,
    /// Names the player's present timeline in messages, so that those about an earlier one can be dropped.
    pub epoch: u8,
    /// The largest datagram that the transport carries.
    pub max_datagram_bytes: usize,
    pub wants_pose_changes: bool,
    /// When the present step of joining must be done.
    pub deadline: Duration,
    greeted: bool,
    reader: StreamReader,
    /// A second of the room's clock, and the control bytes received in it.
    control_rate: (u64, usize),
}

pub(super) struct Loading {
    /// The room may have moved on to another meanwhile.
    pub map: Arc<HostedMap>,
    pub is_sent: bool,
}

impl Session {
    pub fn new(id: ClientId, now: Duration, connection: ConnectionInfo) -> Self {
        Self {
            id,
            connection,
            key: None,
            camera: None,
            stats_limit: CLIENT_REQUESTS,
            held_lines: HeldLines::default(),
            loading: None,
            player: None,
            epoch: 0,
            max_datagram_bytes: usize::MAX,
            wants_pose_changes: false,
            deadline: now + JOIN_TIMEOUT,
            greeted: false,
            reader: StreamReader::default(),
            control_rate: (0, 0),
        }
    }

    pub fn is_overdue(&self, now: Duration) -> bool {
        self.player.is_none() && now > self.deadline
    }
}

impl Room {
    /// Takes the next bytes of a client's control stream, cut anywhere, for [`Room::read_message`].
    pub(crate) fn receive_control(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        let (second, received) = session.control_rate;
        session.control_rate =
            (now.as_secs(), bytes.len() + if second == now.as_secs() { received } else { 0 });
        if session.control_rate.1 > MAX_CONTROL_BYTES_PER_SECOND {
            let reason = format!("more than {MAX_CONTROL_BYTES_PER_SECOND} control bytes in a second");
            return self.kick(now, id, &reason);
        }
        session.reader.push(bytes);
    }

    /// Gives `false` once no whole message is left. Handle its events before the next, which may depend on them.
    pub(crate) fn read_message(&mut self, now: Duration, id: ClientId) -> bool {
        self.try_read_message(now, id).unwrap_or_else(|reason| {
            self.kick(now, id, &reason);
            false
        })
    }

    fn try_read_message(&mut self, now: Duration, id: ClientId) -> Result<bool, String> {
        let Some(session) = self.sessions.get_mut(id) else { return Ok(false) };
        if !session.greeted {
            let hello = session.reader.hello().map_err(|error| self.counters.malformed("hello", &error))?;
            let answer = match hello.map(|hello| hello.answer()) {
                None => return Ok(false),
                Some(Answer::Refused { reason }) => return Err(reason),
                Some(accepted) => accepted,
            };
            session.greeted = true;
            self.outbox.push(id, encode_answer(&answer));
            self.outbox.send(id, &ServerMessage::Challenge { nonce: session.connection.challenge.nonce });
        }
        let message = session.reader.message();
        match message.map_err(|error| self.counters.malformed("control message", &error))? {
            None => return Ok(false),
            Some(ClientMessage::Join { .. }) if session.key.is_some() => {
                return Err("asked to join twice".into());
            }
            Some(ClientMessage::Join { name, bot, key, proof, password }) => {
                if !key.is_proved_by(&session.connection.challenge, &proof) {
                    return Err("the player's key was not proved".into());
                }
                self.events.push_back(RoomEvent::JoinRequested(id, JoinRequest { name, bot, key, password }));
            }
            Some(_) if session.key.is_none() => return Err("a message came before joining".into()),
            Some(ClientMessage::WantMap { epoch }) if epoch == session.epoch => self.send_map(id),
            Some(ClientMessage::Ready { epoch }) if epoch == session.epoch => self.finish_loading(now, id),
            Some(ClientMessage::Say { text }) => {
                let line = session.held_lines.push(now, session.player.as_ref(), text);
                self.events.extend(line.map(|line| RoomEvent::Said(id, line)));
            }
            Some(ClientMessage::WantFigures { since_tick }) => self.request_tick_stats(now, id, since_tick),
            Some(ClientMessage::WantPoseChanges {}) => session.wants_pose_changes = true,
            // Such as one about a map that the room has left.
            Some(_) => {}
        }
        Ok(true)
    }

    /// Lets a client join: sends it `greeting` in one write, and offers it the map.
    pub(crate) fn admit(
        &mut self,
        now: Duration,
        id: ClientId,
        key: PlayerKey,
        greeting: impl Iterator<Item = ServerMessage>,
    ) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        session.key = Some(key);
        self.joined.insert(key, id);
        self.counters.joins += 1;
        let mut frames = Vec::new();
        greeting.for_each(|message| message.encode(&mut frames));
        self.outbox.push(id, Transmit::Control(frames.into()));
        self.offer_map(now, id);
    }

    /// Tells a client why, and closes its connection.
    pub(crate) fn kick(&mut self, now: Duration, id: ClientId, reason: &str) {
        let Some(session) = self.sessions.get(id) else { return };
        if session.greeted {
            self.outbox.send(id, &ServerMessage::Goodbye { reason: reason.into() });
        } else {
            self.outbox.push(id, encode_answer(&Answer::Refused { reason: reason.into() }));
        }
        self.outbox.push(id, Transmit::Close { reason: reason.into() });
        self.counters.kicks += 1;
        self.disconnect(now, id, reason);
    }

    /// Those who are still joining too.
    pub(crate) fn kick_all(&mut self, now: Duration, reason: &str) {
        for id in self.sessions.iter().map(|session| session.id).collect::<Vec<_>>() {
            self.kick(now, id, reason);
        }
    }

    /// Forgets a client whose connection has ended, but for its run.
    pub(crate) fn disconnect(&mut self, now: Duration, id: ClientId, reason: &str) {
        let Some(Session { key, player, .. }) = self.sessions.remove(id) else { return };
        if let Some(key) = key {
            self.joined.remove(&key);
            self.suspended_runs.keep(key, player, now + self.config.reconnect_time);
        }
        self.events.push_back(RoomEvent::Disconnected { id, reason: printable(reason) });
    }
}

fn encode_answer(answer: &Answer) -> Transmit {
    let mut bytes = Vec::new();
    answer.encode(&mut bytes);
    Transmit::Control(bytes.into())
}
