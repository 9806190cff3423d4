//! A client's way from its first byte into play, and out again.

use std::time::Duration;

use surfd_movement::Fix;
use surfd_protocol::control::{
    ClientMessage, MAX_NAME_BYTES, Message, ServerMessage, StreamReader, printable,
};
use surfd_protocol::{Answer, encode_rules, encode_state};

use super::player::Player;
use super::{ClientId, Room, RoomEvent, Transmit};

/// From connecting to asking to join.
const JOIN_TIMEOUT: Duration = Duration::from_secs(10);
/// From joining to having the map: the largest one at 2 Mbit/s.
const LOAD_TIMEOUT: Duration = Duration::from_secs(600);
/// Control bytes that a client may send in a second. Joining takes under a hundred.
const MAX_CONTROL_BYTES_PER_SECOND: usize = 16 * 1024;

pub(super) struct Session {
    pub id: ClientId,
    /// Present from joining on.
    pub member: Option<Member>,
    /// Present once the client has the map.
    pub player: Option<Player>,
    /// The largest datagram that the transport carries.
    pub max_datagram_bytes: usize,
    greeted: bool,
    map_sent: bool,
    /// When the present step of joining must be done.
    deadline: Duration,
    reader: StreamReader,
    /// A second of the room's clock, and the control bytes received in it.
    control_rate: (u64, usize),
}

pub(super) struct Member {
    pub name: String,
    pub bot: bool,
}

impl Session {
    pub fn new(id: ClientId, now: Duration) -> Self {
        Self {
            id,
            member: None,
            player: None,
            max_datagram_bytes: usize::MAX,
            greeted: false,
            map_sent: false,
            deadline: now + JOIN_TIMEOUT,
            reader: StreamReader::default(),
            control_rate: (0, 0),
        }
    }

    pub fn is_overdue(&self, now: Duration) -> bool {
        self.player.is_none() && now > self.deadline
    }

    fn introduction(&self) -> Option<ServerMessage> {
        let Member { name, bot } = self.member.as_ref()?;
        let (slot, generation) = (self.id.slot, self.id.generation as u8);
        Some(ServerMessage::Joined { slot, generation, name: name.clone(), bot: *bot })
    }
}

impl Room {
    /// Takes the next bytes of a client's control stream, cut anywhere.
    pub fn handle_control(&mut self, now: Duration, id: ClientId, bytes: &[u8]) {
        if let Err(reason) = self.read_control(now, id, bytes) {
            self.kick(id, &reason);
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
        }
        while let Some(session) = self.sessions.get_mut(id) {
            match session
                .reader
                .message()
                .map_err(|error| self.counters.malformed("control message", &error))?
            {
                None => break,
                Some(ClientMessage::Join { name, bot }) => self.join(now, id, &name, bot)?,
                Some(_) if session.member.is_none() => return Err("a message came before joining".into()),
                Some(ClientMessage::WantMap { epoch }) => {
                    if epoch == self.epoch && !std::mem::replace(&mut session.map_sent, true) {
                        self.outbox.send(id, Transmit::Map(self.map.baked.clone()));
                    }
                }
                Some(ClientMessage::Ready { epoch }) => {
                    if epoch == self.epoch && session.player.is_none() {
                        self.spawn(id);
                    }
                }
            }
        }
        Ok(())
    }

    fn join(&mut self, now: Duration, id: ClientId, name: &str, bot: bool) -> Result<(), String> {
        let others: Vec<ClientId> = self.members().collect();
        if others.contains(&id) {
            return Err("asked to join twice".into());
        }
        if others.len() >= self.settings.max_players {
            return Err(format!("the server is full (its limit is {})", self.settings.max_players));
        }
        let name = printable(name.trim());
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err(format!("a name takes 1 to {MAX_NAME_BYTES} bytes"));
        }

        let (epoch, hash, size) = (self.epoch, self.map.hash.0, self.map.baked.len() as u64);
        let mut welcome = Vec::new();
        ServerMessage::Map { epoch, name: self.map.name.clone(), hash, size }.encode(&mut welcome);
        self.sessions.iter().filter_map(Session::introduction).for_each(|other| other.encode(&mut welcome));
        self.outbox.send(id, Transmit::Control(welcome.into()));

        let Some(session) = self.sessions.get_mut(id) else { return Ok(()) };
        session.member = Some(Member { name: name.clone(), bot });
        session.deadline = now + LOAD_TIMEOUT;
        if let Some(introduction) = session.introduction() {
            self.outbox.tell(others, &introduction);
        }
        self.counters.joins += 1;
        self.outbox.events.push_back(RoomEvent::Joined { id, name });
        Ok(())
    }

    fn spawn(&mut self, id: ClientId) {
        let Some(session) = self.sessions.get_mut(id) else { return };
        let player = Player::spawn(&self.map.world, self.settings.rules.clone(), id.slot.into());
        let mut told = player.rules.clone();
        if self.settings.fix_on_server_only {
            told.fix = Fix::Off;
        }
        let (mut rules, mut state) = (Vec::new(), Vec::new());
        encode_rules(&told, &mut rules);
        encode_state(&player.state, &mut state);
        session.player = Some(player);
        self.outbox.tell(
            [id],
            &ServerMessage::Spawn { epoch: self.epoch, mode: self.settings.mode.clone(), rules, state },
        );
    }

    /// Tells a client why, and closes its connection.
    pub fn kick(&mut self, id: ClientId, reason: &str) {
        let Some(session) = self.sessions.get(id) else { return };
        if session.greeted {
            self.outbox.tell([id], &ServerMessage::Goodbye { reason: reason.into() });
        } else {
            self.outbox.send(id, encode_answer(&Answer::Refused { reason: reason.into() }));
        }
        self.outbox.send(id, Transmit::Close { reason: reason.into() });
        self.counters.kicks += 1;
        self.disconnect(id, reason);
    }

    /// Forgets a client whose connection has ended.
    pub fn disconnect(&mut self, id: ClientId, reason: &str) {
        let Some(session) = self.sessions.remove(id) else { return };
        let name = session.member.map(|member| member.name);
        if name.is_some() {
            let others: Vec<ClientId> = self.members().collect();
            self.outbox.tell(others, &ServerMessage::Left { slot: id.slot });
        }
        self.outbox.events.push_back(RoomEvent::Left { id, name, reason: printable(reason) });
    }

    fn members(&self) -> impl Iterator<Item = ClientId> {
        self.sessions.iter().filter(|session| session.member.is_some()).map(|session| session.id)
    }
}

fn encode_answer(answer: &Answer) -> Transmit {
    let mut bytes = Vec::new();
    answer.encode(&mut bytes);
    Transmit::Control(bytes.into())
}
