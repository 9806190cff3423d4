//! A player's end of the connection: bytes and time in, bytes and a view out.
//!
//! The caller passes on what arrives with the `handle_*` methods, calls [`Client::advance`] every frame or
//! at [`Client::next_wake`], and drains [`Client::poll_transmit`] and [`Client::poll_event`]. Time counts
//! from any fixed moment, and never goes back. After an error the connection should be closed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use surfd_maps::MapHash;
use surfd_movement::{Action, Command, Event, JumpWatcher, Rules, State, Step, World};
use surfd_protocol::control::{
    ClientMessage, MAX_CHAT_BYTES, MAX_NAME_BYTES, Message, ServerMessage, StreamReader, printable, shortened,
};
use surfd_protocol::snapshot::Snapshot;
use surfd_protocol::{Answer, Challenge, Hello, SecretKey, WIRE_VERSION, Watched};
use surfd_protocol::{decode_order, decode_rules, decode_state, ticks_in};

use crate::download::Download;
use crate::play::Play;
use crate::predict::Predictor;
use crate::remote::Remote;
use crate::{Accuracy, ClientError, ClientEvent, MapOffer, OtherPlayer};

/// Actions that may wait for a command to carry them, one each.
const MAX_WAITING_ACTIONS: usize = 16;
/// After a stall the oldest commands may lose to their fills, and an action would be lost with them.
const MAX_ACTION_AGE: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct ClientSettings {
    /// Cut to 64 bytes.
    pub name: String,
    pub bot: bool,
    /// Keep track of the other players and of the player's own jumps. A load generator saves players
    /// squared by leaving it off.
    pub watch_others: bool,
    pub key: SecretKey,
    /// The fingerprint of the server's lasting certificate, which the proof of the key names.
    pub server: [u8; 32],
    /// Empty for a server that has none.
    pub password: String,
}

/// Something to send to the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transmit {
    Datagram(Vec<u8>),
    /// Append to the control stream, which the client opens.
    Control(Vec<u8>),
}

pub struct Client {
    settings: ClientSettings,
    reader: StreamReader,
    accepted: bool,
    epoch: u8,
    offer: Option<MapOffer>,
    download: Option<Download>,
    world: Option<Arc<World>>,
    play: Option<Play>,
    remote: Remote,
    jumps: Option<JumpWatcher>,
    actions: VecDeque<Action>,
    best_round_trip: Duration,
    accuracy: Accuracy,
    transmits: VecDeque<Transmit>,
    events: VecDeque<ClientEvent>,
}

impl Client {
    pub fn new(settings: ClientSettings) -> Self {
        let mut greeting = Vec::new();
        Hello::CURRENT.encode(&mut greeting);
        Self {
            settings,
            reader: StreamReader::default(),
            accepted: false,
            epoch: 0,
            offer: None,
            download: None,
            world: None,
            play: None,
            remote: Remote::default(),
            jumps: None,
            actions: VecDeque::new(),
            best_round_trip: Duration::ZERO,
            accuracy: Accuracy::default(),
            transmits: [Transmit::Control(greeting)].into(),
            events: VecDeque::new(),
        }
    }

    fn send(&mut self, message: &ClientMessage) {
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
        if let ServerMessage::Welcome { slot, .. } = message {
            self.remote.own_slot = Some(slot);
        }
        match message {
            ServerMessage::Challenge { nonce } => self.join(nonce),
            ServerMessage::Map { epoch, name, hash, size } => {
                let offer = MapOffer { name: printable(&name), hash: MapHash(hash), size };
                (self.epoch, self.download, self.world, self.play) = (epoch, None, None, None);
                self.remote.forget_poses();
                self.offer = Some(offer.clone());
                self.events.push_back(ClientEvent::MapOffered(offer));
            }
            ServerMessage::Spawn { epoch, mode, rules, state } => {
                let world =
                    self.world.clone().ok_or(ClientError::Unexpected("a spawn came before the map"))?;
                let rules = decode_rules(&rules).map_err(ClientError::malformed("rules"))?;
                let state = decode_state(&state).map_err(ClientError::malformed("state"))?;
                (self.epoch, self.play) = (epoch, Some(Play::new(Predictor::new(world, rules, state))));
                self.jumps = self.settings.watch_others.then(JumpWatcher::default);
                self.actions.clear();
                self.remote.forget_poses();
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
            ServerMessage::Joined { slot, generation, name, bot } if self.settings.watch_others => {
                self.remote.join(slot, generation, printable(&name), bot);
            }
            ServerMessage::Left { slot } => self.remote.leave(slot),
            ServerMessage::Spectating { slot, spectating } => self.remote.hide(slot, spectating),
            ServerMessage::Watching { name, slot } => {
                self.remote.watch(name.is_some(), slot);
                self.events.push_back(ClientEvent::Watching { name: name.as_deref().map(printable) });
            }
            ServerMessage::Perform { command } => match Action::from_name(&command) {
                Some(action) => self.act(action),
                None => self.events.push_back(ClientEvent::Switch(printable(&command))),
            },
            ServerMessage::Goodbye { reason } => return Err(ClientError::Closed(printable(&reason))),
            news => self.events.extend(ClientEvent::from_news(news)),
        }
        Ok(())
    }

    fn join(&mut self, nonce: [u8; 32]) {
        let ClientSettings { name, bot, key, server, password, .. } = &self.settings;
        self.send(&ClientMessage::Join {
            name: shortened(name, MAX_NAME_BYTES).into(),
            bot: *bot,
            key: key.public(),
            proof: key.prove(&Challenge { server: *server, nonce }),
            password: shortened(password, MAX_CHAT_BYTES).into(),
        });
    }

    /// Sends a line of chat or a command, cut to 256 bytes. Before the player has joined, it is dropped.
    pub fn say(&mut self, text: &str) {
        if self.offer.is_some() {
            self.send(&ClientMessage::Say { text: shortened(text, MAX_CHAT_BYTES).into() });
        }
    }

    /// Has the next command that is free of an action carry this one.
    pub fn act(&mut self, action: Action) {
        if self.actions.len() < MAX_WAITING_ACTIONS {
            self.actions.push_back(action);
        }
    }

    /// Asks for the offered map. It comes on a one-way stream, for [`Client::handle_map`].
    pub fn download_map(&mut self) -> Result<(), ClientError> {
        if let Some(offer) = &self.offer {
            self.download = Some(Download::start(offer.clone())?);
            self.send(&ClientMessage::WantMap { epoch: self.epoch });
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
        self.send(&ClientMessage::Ready { epoch: self.epoch });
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
        if self.settings.watch_others {
            snapshot.poses().for_each(|pose| self.remote.record(arrival.room_time, pose.unpack()));
            snapshot.watched.inspect(|watched| self.remote.record_watched(arrival.room_time, watched));
        }
        play.acknowledged = header.last_run.saturating_add(header.queued.into());
        play.pace.report(header.newest_seen, header.slack, play.predictor.newest());
        play.reconcile(header, snapshot.owner, &mut self.accuracy)
    }

    /// Predicts every command that is due, asking `decide` for each, and sends input when it is time.
    pub fn advance(&mut self, now: Duration, decide: impl FnMut(&World, &Rules, &State) -> Command) {
        self.advance_watching(now, decide, |_| ());
    }

    /// As [`Client::advance`], and shows each command's first prediction to `watch`.
    pub fn advance_watching(
        &mut self,
        now: Duration,
        mut decide: impl FnMut(&World, &Rules, &State) -> Command,
        mut watch: impl FnMut(&Step),
    ) {
        let Some(play) = &mut self.play else { return };
        let predictor = &mut play.predictor;
        let owed = play.pace.advance(now, predictor.newest());
        let recent = ticks_in(MAX_ACTION_AGE, predictor.rules.tick_ns);
        for still_owed in (0..owed.fills + owed.fresh).rev() {
            let is_fresh = still_owed < owed.fresh;
            if !predictor.can_predict() {
                break;
            }
            let command = is_fresh.then(|| {
                let mut command = decide(&predictor.world, &predictor.rules, predictor.state());
                if command.action == Action::None && still_owed <= recent {
                    command.action = self.actions.pop_front().unwrap_or_default();
                }
                command
            });
            predictor.predict(command, |step| {
                watch(step);
                let jump = self.jumps.as_mut().and_then(|jumps| jumps.watch(step)).map(Event::JumpStats);
                self.events.extend(step.events.iter().copied().chain(jump).map(ClientEvent::Moved));
            });
            self.accuracy.commands += 1;
            self.accuracy.commands_skipped += u64::from(!is_fresh);
        }
        self.transmits.extend(play.input_datagram(now, self.epoch).map(Transmit::Datagram));
    }

    /// When [`Client::advance`] next has work, if the client is playing.
    pub fn next_wake(&self) -> Option<Duration> {
        self.play.as_ref().map(Play::next_wake)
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

    pub fn rules(&self) -> Option<&Rules> {
        self.play.as_ref().map(|play| &play.predictor.rules)
    }

    /// How far `now` is from the newest command to the next, from 0 to 1.
    pub fn tick_share(&self, now: Duration) -> f32 {
        self.play.as_ref().map_or(1.0, |play| {
            let left = play.pace.next_due(play.predictor.newest()).saturating_sub(now);
            (1.0 - left.as_secs_f32() / play.predictor.rules.tick_seconds()).max(0.0)
        })
    }

    /// The other players who have been seen, where they should be drawn at `now`.
    pub fn others(&self, now: Duration) -> impl Iterator<Item = OtherPlayer<'_>> {
        self.remote.view(self.room_time(now))
    }

    /// The player or replay being spectated, as it should be drawn at `now`.
    pub fn watched(&self, now: Duration) -> Option<Watched> {
        self.remote.watched(self.room_time(now))
    }

    fn room_time(&self, now: Duration) -> f64 {
        self.play.as_ref().map_or(0.0, |play| play.reception.room_time(now))
    }

    pub fn accuracy(&self) -> &Accuracy {
        &self.accuracy
    }

    /// The measurements so far, after which they begin afresh.
    pub fn take_accuracy(&mut self) -> Accuracy {
        std::mem::take(&mut self.accuracy)
    }
}

#[cfg(feature = "bots")]
impl Client {
    /// Like [`Client::next_wake`], for a caller that draws nothing and so can make commands in batches.
    pub(crate) fn next_send(&self) -> Option<Duration> {
        self.play.as_ref().map(Play::next_send)
    }

    pub(crate) fn ask_figures(&mut self, since_tick: u64) {
        self.send(&ClientMessage::WantFigures { since_tick });
    }

    pub(crate) fn accuracy_mut(&mut self) -> &mut Accuracy {
        &mut self.accuracy
    }
}
