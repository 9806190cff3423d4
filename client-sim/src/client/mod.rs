//! A player's end of the connection: bytes and time in, bytes and a view out.
//!
//! The caller passes on what arrives with the `handle_*` methods, calls [`Client::advance`] every frame or
//! at [`Client::next_wake`], and drains [`Client::poll_transmit`] and [`Client::poll_event`]. Time counts
//! from any fixed moment, and never goes back. After an error the connection should be closed.

mod control;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use surfd_movement::{Action, Command, Event, JumpWatcher, Rules, State, Step, World};
use surfd_protocol::control::StreamReader;
use surfd_protocol::snapshot::Snapshot;
use surfd_protocol::{Hello, SecretKey, WINDOW, ticks_in};

use crate::download::Download;
use crate::play::Play;
use crate::remote::Remote;
use crate::{Accuracy, ClientError, ClientEvent, MapOffer};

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
    wants_pose_changes: bool,
    epoch: u8,
    offer: Option<MapOffer>,
    download: Option<Download>,
    world: Option<Arc<World>>,
    play: Option<Play>,
    remote: Remote,
    jumps: Option<JumpWatcher>,
    actions: VecDeque<Action>,
    best_round_trip: Duration,
    /// The server's, for the next spawn.
    max_lateness: Duration,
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
            wants_pose_changes: true,
            epoch: 0,
            offer: None,
            download: None,
            world: None,
            play: None,
            remote: Remote::default(),
            jumps: None,
            actions: VecDeque::new(),
            best_round_trip: Duration::ZERO,
            max_lateness: WINDOW,
            accuracy: Accuracy::default(),
            transmits: [Transmit::Control(greeting)].into(),
            events: VecDeque::new(),
        }
    }

    /// Has the next command that is free of an action carry this one.
    pub fn act(&mut self, action: Action) {
        if self.actions.len() < MAX_WAITING_ACTIONS {
            self.actions.push_back(action);
        }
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
            let poses = play.poses.read(&snapshot).map_err(ClientError::malformed("snapshot"))?;
            poses.iter().for_each(|pose| self.remote.record(arrival.room_time, pose.unpack()));
            snapshot.watched.inspect(|watched| self.remote.record_watched(arrival.room_time, watched));
        }
        play.acknowledge(now, header.last_run.saturating_add(header.queued.into()));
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
        play.send_input(now, self.epoch, |datagram| self.transmits.push_back(Transmit::Datagram(datagram)));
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
}

#[cfg(feature = "bots")]
impl Client {
    /// Like [`Client::next_wake`], for a caller that draws nothing and so can make commands in batches.
    pub(crate) fn next_send(&self) -> Option<Duration> {
        self.play.as_ref().map(Play::next_send)
    }

    pub(crate) fn ask_figures(&mut self, since_tick: u64) {
        self.send(&surfd_protocol::control::ClientMessage::WantFigures { since_tick });
    }

    /// As clients of earlier releases do. Call it before joining.
    #[doc(hidden)]
    pub fn want_whole_poses(&mut self) {
        self.wants_pose_changes = false;
    }

    /// The moment that [`Client::others`] shows at `now`, in seconds on the room's own clock.
    pub(crate) fn moment_shown(&self, now: Duration) -> Option<f64> {
        Some(self.play.as_ref()?.reception.room_clock(now)? - crate::remote::DELAY)
    }

    pub(crate) fn accuracy_mut(&mut self) -> &mut Accuracy {
        &mut self.accuracy
    }
}
