//! A client's control stream, from its first byte to its last.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::control::{ClientMessage, ServerMessage, StreamReader, printable};
use surfd_protocol::{Answer, Challenge};

use super::member::Member;
use super::player::Player;
use super::{ClientId, HostedMap, Room, RoomEvent, Transmit};

/// From connecting to asking to join.
const JOIN_TIMEOUT: Duration = Duration::from_secs(10);
/// Control bytes that a client may send in a second. Joining takes about two hundred.
const MAX_CONTROL_BYTES_PER_SECOND: usize = 16 * 1024;

/// What the transport knows of a new connection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Visitor {
    pub address: Option<IpAddr>,
    pub challenge: Challenge,
}

pub(super) struct Session {
    pub id: ClientId,
    pub visitor: Visitor,
    /// Present from joining on.
    pub member: Option<Member>,
    /// Present from the offer of a map until the client has it.
    pub loading: Option<Loading>,
    /// Present while the client has the room's map.
    pub player: Option<Player>,
    /// Names the player's present timeline in messages, so that those about an earlier one can be dropped.
    pub epoch: u8,
    /// The largest datagram that the transport carries.
    pub max_datagram_bytes: usize,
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
    pub fn new(id: ClientId, now: Duration, visitor: Visitor) -> Self {
        Self {
            id,
            visitor,
            member: None,
            loading: None,
            player: None,
            epoch: 0,
            max_datagram_bytes: usize::MAX,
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
    /// Takes the next bytes of a client's control stream, cut anywhere.
    pub fn handle_control(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        if let Err(reason) = self.read_control(now, id, bytes) {
            self.kick(now, id, &reason);
        }
    }

    fn read_control(&mut self, now: Duration, id: ClientId, bytes: &[u8]) -> Result<(), String> {
        let Some(session) = self.sessions.get_mut(id) else { return Ok(()) };
        let (second, received) = session.control_rate;
        session.control_rate =
            (now.as_secs(), bytes.len() + if second == now.as_secs() { received } else { 0 });
        if session.control_rate.1 > MAX_CONTROL_BYTES_PER_SECOND {
            return Err(format!("more than {MAX_CONTROL_BYTES_PER_SECOND} control bytes in a second"));
        }
        session.reader.push(bytes);
        if !session.greeted {
            let hello = session.reader.hello().map_err(|error| self.counters.malformed("hello", &error))?;
            let answer = match hello.map(|hello| hello.answer()) {
                None => return Ok(()),
                Some(Answer::Refused { reason }) => return Err(reason),
                Some(accepted) => accepted,
            };
            session.greeted = true;
            self.outbox.send(id, encode_answer(&answer));
            self.outbox.tell(id, &ServerMessage::Challenge { nonce: session.visitor.challenge.nonce });
        }
        while let Some(session) = self.sessions.get_mut(id) {
            let message = session.reader.message();
            match message.map_err(|error| self.counters.malformed("control message", &error))? {
                None => break,
                Some(ClientMessage::Join { name, bot, key, proof, password }) => {
                    self.join(now, id, Member::new(&name, bot, key)?, &proof, &password)?;
                }
                Some(_) if session.member.is_none() => return Err("a message came before joining".into()),
                Some(ClientMessage::WantMap { epoch }) if epoch == session.epoch => self.send_map(id),
                Some(ClientMessage::Ready { epoch }) if epoch == session.epoch => {
                    self.finish_loading(now, id)
                }
                Some(ClientMessage::Say { text }) => self.hear(now, id, &text),
                Some(ClientMessage::WantFigures { since_tick }) => self.want_figures(now, id, since_tick),
                // Such as one about a map that the room has left.
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// Tells a client why, and closes its connection.
    pub(crate) fn kick(&mut self, now: Duration, id: ClientId, reason: &str) {
        let Some(session) = self.sessions.get(id) else { return };
        if session.greeted {
            self.outbox.tell(id, &ServerMessage::Goodbye { reason: reason.into() });
        } else {
            self.outbox.send(id, encode_answer(&Answer::Refused { reason: reason.into() }));
        }
        self.outbox.send(id, Transmit::Close { reason: reason.into() });
        self.counters.kicks += 1;
        self.disconnect(now, id, reason);
    }

    /// Forgets a client whose connection has ended, but for its run.
    pub fn disconnect(&mut self, now: Duration, id: ClientId, reason: &str) {
        let Some(Session { member, player, .. }) = self.sessions.remove(id) else { return };
        if let Some(member) = &member {
            self.members.remove(&member.key);
            self.spectators.remove(&id);
            self.outbox.tell_all_soon(&ServerMessage::Left { slot: id.slot });
            self.release_spectators_of(id);
            self.rotation.forget(&member.key);
            self.parked.keep(member.key, player, now + self.settings.house.reconnect_time);
        }
        let name = member.map(|member| member.name);
        self.outbox.events.push_back(RoomEvent::Left { id, name, reason: printable(reason) });
    }
}

fn encode_answer(answer: &Answer) -> Transmit {
    let mut bytes = Vec::new();
    answer.encode(&mut bytes);
    Transmit::Control(bytes.into())
}
