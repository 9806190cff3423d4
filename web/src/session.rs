//! One connection: the client core, and all that follows its steps.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use surfd_client_sim::{Client, ClientError, ClientEvent, ClientSettings, Transmit};
use surfd_maps::{Map, MapHash};
use surfd_movement::{Activation, Owner, World, ZoneKind};
use surfd_protocol::RunStatus;

use crate::brush_poses::BrushPoses;
use crate::camera::Camera;
use crate::controls::Controls;
use crate::debug_overlay::Nudges;
use crate::lag::{Lag, Pipe};
use crate::net_graph::NetGraph;
use crate::practice::Practice;
use crate::recorder::Recorder;
use crate::request::{Answer, Reply};
use crate::run::SplitTracker;
use crate::saved_pitches::SavedPitches;
use crate::scenery;
use crate::ui_event::UiEvent;
use crate::zone_editor::{Sight, ZoneEdit, ZoneEditor};

pub struct LoadedMap {
    hash: MapHash,
    pub map: Map,
    pub world: Arc<World>,
    /// Of the solids that can be switched.
    pub owners: Vec<Owner>,
}

#[derive(Clone, Copy, PartialEq)]
enum Download {
    None,
    Asked,
    Received(u64),
}

pub struct Session {
    pub client: Client,
    pub loaded: Option<LoadedMap>,
    download: Download,
    pub down: Pipe,
    up: Pipe,
    pub camera: Camera,
    pub brush_poses: BrushPoses,
    pub nudges: Nudges,
    pub net_graph: NetGraph,
    pub practice: Practice,
    recorder: Recorder,
    pitches: SavedPitches,
    splits: SplitTracker,
    mode: String,
    is_watching: bool,
    pub watched_run: Option<RunStatus>,
    pub last_heard: Duration,
    pub zone_editor: Option<ZoneEditor>,
    events: Vec<UiEvent>,
    has_failed: bool,
}

impl Session {
    /// `loaded` spares a download if the server still plays it.
    pub fn new(settings: ClientSettings, loaded: Option<LoadedMap>) -> Self {
        Self {
            client: Client::new(settings),
            loaded,
            download: Download::None,
            down: Pipe::new(1),
            up: Pipe::new(2),
            camera: Camera::default(),
            brush_poses: BrushPoses::default(),
            nudges: Nudges::default(),
            net_graph: NetGraph::default(),
            practice: Practice::default(),
            recorder: Recorder::default(),
            pitches: SavedPitches::default(),
            splits: SplitTracker::default(),
            mode: String::new(),
            is_watching: false,
            watched_run: None,
            last_heard: Duration::ZERO,
            zone_editor: None,
            events: Vec::new(),
            has_failed: false,
        }
    }

    /// Runs `work` unless something has failed before.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), ClientError>) {
        if !self.has_failed
            && let Err(error) = work(self)
        {
            self.has_failed = true;
            self.events.push(UiEvent::of_error(&error));
        }
    }

    /// Gives whether there is anything to collect.
    pub fn advance(&mut self, now: Duration, lag: Lag, controls: &mut Controls) -> bool {
        self.attempt(|session| session.play(now, controls));
        while let Some(transmit) = self.client.poll_transmit() {
            match transmit {
                Transmit::Control(bytes) => self.up.send_stream(now, lag, bytes),
                Transmit::Datagram(bytes) => self.up.send_datagram(now, lag, bytes),
            }
        }
        !self.events.is_empty() || self.up.has_due(now)
    }

    pub fn collect(&mut self, now: Duration) -> Reply {
        let datagrams =
            std::iter::from_fn(|| self.up.next_datagram(now).map(|(_, bytes)| bytes)).collect::<Vec<_>>();
        Reply::new(Answer::Collect(std::mem::take(&mut self.events)))
            .with([self.up.stream(now)])
            .with(datagrams)
    }

    fn play(&mut self, now: Duration, controls: &mut Controls) -> Result<(), ClientError> {
        self.client.handle_control(&self.down.stream(now))?;
        self.take_events(now, controls)?;
        let mut pitch = None;
        // Commands first: after a stall, snapshots that waited are about commands still to be made.
        self.client.advance_watching(
            now,
            |_, rules, _| controls.command(rules, self.is_watching),
            |step| {
                self.camera.follow(step);
                self.brush_poses.follow(step);
                self.nudges.note(step);
                self.recorder.record(step);
                if !self.is_watching {
                    self.practice.follow(step);
                }
                pitch = self.pitches.follow(step).or(pitch);
                if self.splits.follow(step) && !self.is_watching {
                    self.events.push(UiEvent::RunLeft);
                }
            },
        );
        controls.turn_to(None, pitch);
        while let Some((arrived, datagram)) = self.down.next_datagram(now) {
            self.last_heard = arrived;
            self.client.handle_datagram(arrived, &datagram)?;
        }
        self.take_events(now, controls)
    }

    fn take_events(&mut self, now: Duration, controls: &mut Controls) -> Result<(), ClientError> {
        while let Some(event) = self.client.poll_event() {
            match &event {
                ClientEvent::MapOffered(offer) => match &self.loaded {
                    Some(loaded) if loaded.hash == offer.hash => {
                        self.download = Download::None;
                        self.client.enter(loaded.world.clone());
                    }
                    _ => {
                        self.download = Download::Asked;
                        self.events.push(UiEvent::Downloading {
                            map: offer.name.clone(),
                            received: 0,
                            size: offer.size,
                        });
                        self.client.download_map()?;
                    }
                },
                ClientEvent::MapDownloaded(baked) => self.load(baked)?,
                ClientEvent::Spawned { mode } => {
                    (self.camera, self.nudges, self.recorder) = Default::default();
                    (self.mode, self.last_heard) = (mode.clone(), now);
                    (self.pitches, self.splits, self.practice.viewer) = Default::default();
                    controls.face_forward();
                    self.events.extend(self.spawned());
                }
                &ClientEvent::View { yaw, pitch, checkpoint_pitch } => {
                    controls.turn_to(yaw, pitch);
                    self.pitches.checkpoint = checkpoint_pitch;
                }
                ClientEvent::Watching { name } => {
                    (self.is_watching, self.watched_run, self.practice.viewer) = (name.is_some(), None, None)
                }
                ClientEvent::WatchedRun(status) => self.watched_run = Some(status.clone()),
                &ClientEvent::Split { ref place, seconds, to_own_best, to_record } => {
                    let (place, current) =
                        (place.clone(), self.is_watching || self.splits.is_current(seconds));
                    self.events.push(UiEvent::Split { place, seconds, to_own_best, to_record, current });
                }
                _ => {}
            }
            self.events.extend(UiEvent::of(event));
        }
        Ok(())
    }

    fn spawned(&self) -> Option<UiEvent> {
        let (world, (_, state)) = (&self.loaded.as_ref()?.world, self.client.present()?);
        let start_button = world.zones().any(|(zone, trigger)| {
            (zone.kind, zone.track, trigger.wiring.activation) == (ZoneKind::Start, 0, Activation::Use)
        });
        Some(UiEvent::Spawned {
            mode: self.mode.clone(),
            style: self.client.rules()?.style.name.into(),
            resumed: state.timer.running,
            timed: world.tracks().next().is_some(),
            start_button,
            checkpoints: self.client.rules()?.timer.ranks_teleports,
        })
    }

    pub fn is_on_a_run(&self) -> bool {
        self.client.present().is_some_and(|(_, state)| state.timer.running)
    }

    fn load(&mut self, baked: &[u8]) -> Result<(), ClientError> {
        let hash = MapHash::of(baked);
        let Some(offer) = self.client.map_offer().filter(|offer| offer.hash == hash) else { return Ok(()) };
        let map = Map::from_bytes(baked)
            .map_err(|error| ClientError::Map { name: offer.name.clone(), cause: error.to_string() })?;
        let world = self.show(hash, map);
        self.client.enter(world);
        Ok(())
    }

    /// Shows a map with no connection, or with no bytes the sky alone.
    pub fn visit(&mut self, baked: &[u8]) -> Result<(), String> {
        let map = if baked.is_empty() { Ok(Map::default()) } else { Map::from_bytes(baked) };
        self.show(MapHash::of(baked), map.map_err(|error| error.to_string())?);
        Ok(())
    }

    fn show(&mut self, hash: MapHash, map: Map) -> Arc<World> {
        let world = Arc::new(map.to_world());
        self.practice.viewer = None;
        self.events.push(UiEvent::Loaded {
            map: map.name.clone(),
            hash: hash.to_string(),
            tracks: world.tracks().collect(),
        });
        let solids = scenery::bodies(&map).flat_map(|body| &body.mesh.solids);
        let owners = BTreeSet::from_iter(solids.map(|solid| solid.owner.0));
        let owners = owners.into_iter().map(Owner).collect();
        let loaded = self.loaded.insert(LoadedMap { hash, map, world, owners });
        if let Some(editor) = &mut self.zone_editor {
            editor.follow(loaded);
        }
        loaded.world.clone()
    }

    /// Gives whether the stream is wanted. One that began before the map last changed is not.
    pub fn take_map(&mut self, bytes: &[u8], is_first: bool, is_last: bool) -> bool {
        let received = match (self.download, is_first) {
            (Download::Asked, true) => bytes.len() as u64,
            (Download::Received(before), false) => before + bytes.len() as u64,
            _ => return false,
        };
        self.download = if is_last { Download::None } else { Download::Received(received) };
        let offer = self.client.map_offer();
        self.events.extend(offer.map(|offer| UiEvent::Downloading {
            map: offer.name.clone(),
            received,
            size: offer.size,
        }));
        self.attempt(|session| session.client.handle_map(Some(bytes)));
        if is_last {
            self.attempt(|session| session.client.handle_map(None));
        }
        true
    }

    /// The reason for a close may still be held up by simulated lag.
    pub fn read_close_reason(&mut self) {
        self.attempt(|session| session.client.handle_control(&session.down.stream(Duration::MAX)));
    }

    pub fn perform(&mut self, command: &str) {
        self.client.perform(command);
    }

    pub fn edit_zone(&mut self, edit: ZoneEdit, sight: Sight) {
        let Some(loaded) = &self.loaded else { return };
        match (edit, &mut self.zone_editor) {
            (ZoneEdit::Toggle, editor) => *editor = editor.is_none().then(|| ZoneEditor::new(loaded)),
            (_, Some(editor)) => {
                if let Some(command) = editor.edit(edit, &loaded.world, sight) {
                    self.client.perform(&command);
                }
            }
            (_, None) => {}
        }
    }

    pub fn scenario(&self) -> Option<Vec<u8>> {
        self.recorder.scenario(&self.loaded.as_ref()?.map, &self.mode, self.client.rules()?)
    }
}
