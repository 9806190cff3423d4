//! A player's end of the connection: bytes and time in, bytes and a view out.
//!
//! The caller passes on what arrives with the `handle_*` methods, calls [`Client::advance`] every frame or
//! at [`Client::next_wake`], and drains [`Client::poll_transmit`] and [`Client::poll_event`]. Time counts
//! from any fixed moment, and never goes back. After an error the connection should be closed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use surfd_maps::MapHash;
use surfd_movement::{Command, Event, Rules, State, World};
use surfd_protocol::control::{
    ClientMessage, MAX_NAME_BYTES, Message, ServerMessage, StreamReader, printable,
};
use surfd_protocol::snapshot::{self, Snapshot};
use surfd_protocol::{Answer, Hello, SEND_INTERVAL, WINDOW, WIRE_VERSION, input};
use surfd_protocol::{decode_order, decode_rules, decode_state, ticks_in, ticks_per_send};

use crate::download::Download;
use crate::pace::Pace;
use crate::predict::{Predictor, Reconciled};
use crate::reception::Reception;
use crate::remote::Remote;
use crate::{Accuracy, ClientError, MapOffer, OtherPlayer};

/// Input is sent this often even with no new command, so that a pause is not taken for a dead link.
const MAX_SEND_GAP: Duration = SEND_INTERVAL.saturating_mul(2);

#[derive(Clone, Debug)]
pub struct ClientSettings {
    /// Cut to 64 bytes.
    pub name: String,
    pub bot: bool,
    /// Keep track of the other players. A load generator saves players squared by leaving it off.
    pub watch_others: bool,
}

/// Something to send to the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transmit {
    Datagram(Vec<u8>),
    /// Append to the control stream, which the client opens.
    Control(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// Answer with [`Client::enter`] if this map is at hand, or else with [`Client::download_map`].
    MapOffered(MapOffer),
    /// The baked map, which matches its hash. Load it and call [`Client::enter`].
    MapDownloaded(Vec<u8>),
    Spawned {
        mode: String,
    },
    /// From a command's first prediction. Replays do not repeat it.
    Moved(Event),
    /// A run, as the server timed it.
    Finished {
        seconds: f64,
        ranked: bool,
    },
}

pub struct Client {
    watch_others: bool,
    reader: StreamReader,
    accepted: bool,
    epoch: u8,
    offer: Option<MapOffer>,
    download: Option<Download>,
    world: Option<Arc<World>>,
    play: Option<Play>,
    remote: Remote,
    best_round_trip: Duration,
    accuracy: Accuracy,
    transmits: VecDeque<Transmit>,
    events: VecDeque<ClientEvent>,
}

/// What lasts from a spawn to the end of its epoch.
struct Play {
    predictor: Predictor,
    pace: Pace,
    reception: Reception,
    /// The server has every command up to this one.
    acknowledged: u32,
    /// The time and newest command of the last input datagram.
    last_sent: Option<(Duration, u32)>,
    /// A snapshot that overtook an order, with its owner's state.
    waiting: Option<(snapshot::Header, Vec<u8>)>,
}

impl Client {
    pub fn new(settings: ClientSettings) -> Self {
        let mut greeting = Vec::new();
        Hello::CURRENT.encode(&mut greeting);
        let name = settings.name[..settings.name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
        ClientMessage::Join { name, bot: settings.bot }.encode(&mut greeting);
        Self {
            watch_others: settings.watch_others,
            reader: StreamReader::default(),
            accepted: false,
            epoch: 0,
            offer: None,
            download: None,
            world: None,
            play: None,
            remote: Remote::default(),
            best_round_trip: Duration::ZERO,
            accuracy: Accuracy::default(),
            transmits: [Transmit::Control(greeting)].into(),
            events: VecDeque::new(),
        }
    }

    fn say(&mut self, message: &ClientMessage) {
        let mut frame = Vec::new();
        message.encode(&mut frame);
        self.transmits.push_back(Transmit::Control(frame));
    }

    /// Takes the next bytes of the control stream, cut anywhere.
    pub fn handle_control(&mut self, bytes: &[u8]) -> Result<(), ClientError> {
        self.reader.push(bytes);
        if !self.accepted {
            match self.reader.answer().map_err(ClientError::malformed("answer"))? {
                None => return Ok(()),
                Some(Answer::Refused { reason }) => return Err(ClientError::Refused(printable(&reason))),
                Some(Answer::Accepted { version: WIRE_VERSION }) => self.accepted = true,
                Some(Answer::Accepted { .. }) => {
                    return Err(ClientError::Unexpected("it chose a version not on offer"));
                }
            }
        }
        while let Some(message) = self.reader.message().map_err(ClientError::malformed("control message"))? {
            self.handle_message(message)?;
        }
        Ok(())
    }

    fn handle_message(&mut self, message: ServerMessage) -> Result<(), ClientError> {
        match message {
            ServerMessage::Map { epoch, name, hash, size } => {
                let offer = MapOffer { name: printable(&name), hash: MapHash(hash), size };
                (self.epoch, self.download, self.world, self.play) = (epoch, None, None, None);
                self.remote.forget_poses();
                self.offer = Some(offer.clone());
                self.events.push_back(ClientEvent::MapOffered(offer));
            }
            ServerMessage::Spawn { epoch, mode, rules, state } if epoch == self.epoch => {
                let world =
                    self.world.clone().ok_or(ClientError::Unexpected("a spawn came before the map"))?;
                let rules = decode_rules(&rules).map_err(ClientError::malformed("rules"))?;
                let state = decode_state(&state).map_err(ClientError::malformed("state"))?;
                self.play = Some(Play {
                    pace: Pace::new(rules.tick_ns),
                    predictor: Predictor::new(world, rules, state),
                    reception: Reception::default(),
                    acknowledged: 0,
                    last_sent: None,
                    waiting: None,
                });
                self.events.push_back(ClientEvent::Spawned { mode: printable(&mode) });
            }
            ServerMessage::Order { epoch, number, order } if epoch == self.epoch => {
                let play =
                    self.play.as_mut().ok_or(ClientError::Unexpected("an order came before the spawn"))?;
                play.predictor
                    .receive_order(number, decode_order(&order).map_err(ClientError::malformed("order"))?)?;
                if let Some((header, owner)) = play.waiting.take() {
                    play.reconcile(&header, &owner, &mut self.accuracy)?;
                }
            }
            ServerMessage::Joined { slot, generation, name, bot } if self.watch_others => {
                self.remote.join(slot, generation, printable(&name), bot);
            }
            ServerMessage::Left { slot } => self.remote.leave(slot),
            ServerMessage::Finished { seconds, ranked } => {
                self.events.push_back(ClientEvent::Finished { seconds, ranked })
            }
            ServerMessage::Goodbye { reason } => return Err(ClientError::Closed(printable(&reason))),
            ServerMessage::Spawn { .. } | ServerMessage::Order { .. } | ServerMessage::Joined { .. } => {}
        }
        Ok(())
    }

    /// Asks for the offered map. It comes on a one-way stream, for [`Client::handle_map`].
    pub fn download_map(&mut self) -> Result<(), ClientError> {
        if let Some(offer) = &self.offer {
            self.download = Some(Download::start(offer.clone())?);
            self.say(&ClientMessage::WantMap { epoch: self.epoch });
        }
        Ok(())
    }

    /// Takes the next bytes of the map's stream, or `None` at its end.
    pub fn handle_map(&mut self, bytes: Option<&[u8]>) -> Result<(), ClientError> {
        let mut download = self.download.take().ok_or(ClientError::Unexpected("a map came unasked"))?;
        if let Some(bytes) = bytes {
            download.push(bytes)?;
            self.download = Some(download);
        } else {
            self.events.push_back(ClientEvent::MapDownloaded(download.finish()?));
        }
        Ok(())
    }

    /// Reports ready, with the world of the offered map.
    pub fn enter(&mut self, world: Arc<World>) {
        self.world = Some(world);
        self.say(&ClientMessage::Ready { epoch: self.epoch });
    }

    /// The transport's shortest round trip, which snapshot ages are measured from.
    pub fn set_best_round_trip(&mut self, round_trip: Duration) {
        self.best_round_trip = round_trip;
    }

    pub fn handle_datagram(&mut self, now: Duration, bytes: &[u8]) -> Result<(), ClientError> {
        let Some(snapshot) = Snapshot::decode(bytes).map_err(ClientError::malformed("snapshot"))? else {
            return Ok(());
        };
        self.accuracy.snapshots_received += 1;
        let header = &snapshot.header;
        let Some(play) = self.play.as_mut().filter(|_| header.epoch == self.epoch) else { return Ok(()) };
        let Some(arrival) = play.reception.record(now, header) else { return Ok(()) };
        self.accuracy.snapshots_lost += u64::from(arrival.gap);
        self.accuracy
            .snapshot_age_ms
            .record(1e3 * (arrival.delay + self.best_round_trip.as_secs_f64() / 2.0));
        if self.watch_others {
            snapshot.poses().for_each(|pose| self.remote.record(arrival.room_time, pose.unpack()));
        }
        play.acknowledged = header.last_run.saturating_add(header.queued.into());
        play.pace.report(header.newest_seen, header.slack, play.predictor.newest());
        play.reconcile(header, snapshot.owner, &mut self.accuracy)
    }

    /// Predicts every command that is due, asking `decide` for each, and sends input when it is time.
    pub fn advance(&mut self, now: Duration, mut decide: impl FnMut(&World, &Rules, &State) -> Command) {
        let Some(play) = &mut self.play else { return };
        let predictor = &mut play.predictor;
        let owed = play.pace.advance(now, predictor.newest());
        for is_fresh in (0..owed.fills + owed.fresh).map(|made| made >= owed.fills) {
            if !predictor.can_predict() {
                break;
            }
            let command = is_fresh.then(|| decide(&predictor.world, &predictor.rules, predictor.state()));
            self.events.extend(predictor.predict(command).iter().copied().map(ClientEvent::Moved));
            self.accuracy.commands += 1;
            self.accuracy.commands_skipped += u64::from(!is_fresh);
        }
        self.transmits.extend(play.input_datagram(now, self.epoch).map(Transmit::Datagram));
    }

    /// When [`Client::advance`] next has work, if the client is playing.
    pub fn next_wake(&self) -> Option<Duration> {
        let play = self.play.as_ref()?;
        let resend = play.last_sent.map_or(Duration::ZERO, |(time, _)| time + MAX_SEND_GAP);
        let command = play.predictor.can_predict().then(|| play.pace.next_due(play.predictor.newest()));
        Some(command.map_or(resend, |command| command.min(resend)))
    }

    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.transmits.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    pub fn map_offer(&self) -> Option<&MapOffer> {
        self.offer.as_ref()
    }

    /// The predicted present, and the number of the command that led to it.
    pub fn present(&self) -> Option<(u32, &State)> {
        self.play.as_ref().map(|play| (play.predictor.newest(), play.predictor.state()))
    }

    /// The other players who have been seen, where they should be drawn at `now`.
    pub fn others(&self, now: Duration) -> impl Iterator<Item = OtherPlayer<'_>> {
        self.remote.view(self.play.as_ref().map_or(0.0, |play| play.reception.room_time(now)))
    }

    pub fn accuracy(&self) -> &Accuracy {
        &self.accuracy
    }
}

impl Play {
    fn reconcile(
        &mut self,
        header: &snapshot::Header,
        owner: &[u8],
        accuracy: &mut Accuracy,
    ) -> Result<(), ClientError> {
        self.waiting = None;
        match self.predictor.reconcile(header, owner, accuracy)? {
            Reconciled::Compared => {}
            Reconciled::Resynced => self.pace.resync(header.last_run),
            Reconciled::NeedsOrder => self.waiting = Some((*header, owner.to_vec())),
        }
        Ok(())
    }

    fn input_datagram(&mut self, now: Duration, epoch: u8) -> Option<Vec<u8>> {
        let (newest, tick_ns) = (self.predictor.newest(), self.predictor.rules.tick_ns);
        if let Some((time, sent)) = self.last_sent
            && newest - sent < ticks_per_send(tick_ns)
            && now < time + MAX_SEND_GAP
        {
            return None;
        }
        self.last_sent = Some((now, newest));
        let (echo, snapshots_lost) = (self.reception.latest_stamp(), self.reception.lost);
        // Anything older than a window would arrive after its fill.
        let commands =
            self.predictor.newest_first(self.acknowledged).take(ticks_in(WINDOW, tick_ns).max(1) as usize);
        let mut datagram = Vec::with_capacity(200);
        input::encode(&input::Header { epoch, newest, echo, snapshots_lost }, commands, &mut datagram);
        Some(datagram)
    }
}
