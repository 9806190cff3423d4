//! What outlasts a connection, and the answer to each request.

use std::time::Duration;

use surfd_client_sim::ClientSettings;
use surfd_maps::Map;
use surfd_protocol::SecretKey;

use crate::brush_poses::{Rows, STILL};
use crate::controls::Controls;
use crate::frame::{Frame, FrameWriter};
use crate::lag::Lag;
use crate::readout::Readout;
use crate::request::{Answer, Reply, Request, float_bytes};
use crate::session::Session;
use crate::{debug_overlay, scenery};

#[derive(Default)]
pub struct Game {
    controls: Controls,
    lag: Lag,
    session: Option<Session>,
    /// As many as the scenery that was last given needs. The page reads them in place, so a frame allocates none.
    pub brush_poses: Vec<Rows>,
    pub readout: Readout,
    frames: FrameWriter,
}

fn time(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1e3).unwrap_or_default()
}

impl Game {
    /// Runs the ticks that are due. Gives whether there is anything to collect.
    pub fn advance(&mut self, now: f64) -> bool {
        self.session.as_mut().is_some_and(|session| session.advance(time(now), self.lag, &mut self.controls))
    }

    /// In mouse counts.
    pub fn look(&mut self, right: f64, down: f64, sensitivity: f64) {
        let free = self.session.as_mut().and_then(|it| it.practice.viewer.as_mut()?.free.as_mut());
        free.map_or(&mut self.controls, |(_, angles)| angles).look(right, down, sensitivity);
    }

    /// Writes the readout and the brushes' poses, unless there is nothing to draw.
    pub fn frame(&mut self, now: f64, shows_others: bool) -> Option<()> {
        let (now, readout) = (time(now), &mut self.readout);
        readout.clear();
        let Session { practice, client, loaded, .. } = self.session.as_mut()?;
        practice.update(now, client, &loaded.as_ref()?.world, self.controls.held(), readout);
        let session = self.session.as_ref()?;
        self.frames.write(&Frame::new(session, &self.controls, now)?, session, now, shows_others, readout);
        let viewed = session.practice.viewer.as_ref().and_then(|viewer| viewer.brush_poses());
        let (poses, share) = viewed.unwrap_or((&session.brush_poses, session.client.tick_share(now)));
        poses.write(&session.loaded.as_ref()?.world, share, &mut self.brush_poses);
        Some(())
    }

    pub fn answer(&mut self, request: Request, bytes: &[u8]) -> Reply {
        let (controls, lag) = (&mut self.controls, self.lag);
        match (request, &mut self.session) {
            (Request::Connect { name, password, key, server }, session) => {
                let key = SecretKey::from_bytes(key);
                let settings = ClientSettings { name, bot: false, watch_others: true, key, server, password };
                *session = Some(Session::new(settings, session.take().and_then(|old| old.loaded)));
            }
            (Request::Hold { control, down }, _) => controls.hold(control, down),
            (Request::Visit {}, session) => {
                let (name, password, key) = (String::new(), String::new(), SecretKey::from_bytes([0; 32]));
                let settings =
                    ClientSettings { name, bot: false, watch_others: false, key, server: [0; 32], password };
                return Reply::new(
                    session.insert(Session::new(settings, None)).visit(bytes).err().map(Answer::Visit),
                );
            }
            (Request::Details {}, _) => return Reply::new(Answer::Details(&self.frames.details)),
            (Request::PublicKey(key), _) => {
                return Reply::new(Answer::PublicKey(SecretKey::from_bytes(key).public().to_string()));
            }
            (Request::Script(commands), _) => controls.script = commands.into(),
            (Request::Lag(lag), _) => self.lag = lag,
            (Request::Hash(route), _) => {
                return Reply::new(
                    Map::from_bytes(bytes).ok().map(|map| Answer::Hash(route.hash(&map, |_| ()))),
                );
            }
            (_, None) => {}
            (Request::Control { now }, Some(session)) => {
                session.down.send_stream(time(now), lag, bytes.into())
            }
            (Request::Datagram { now }, Some(session)) => {
                session.down.send_datagram(time(now), lag, bytes.into())
            }
            (Request::Map { first, last }, Some(session)) => {
                return Reply::new(Answer::Map(session.take_map(bytes, first, last)));
            }
            (Request::Closed {}, Some(session)) => session.read_close_reason(),
            (Request::Running {}, Some(session)) => {
                return Reply::new(Answer::Running(session.is_on_a_run()));
            }
            (Request::Collect { now }, Some(session)) => return session.collect(time(now)),
            (Request::Name { now, slot }, Some(session)) => {
                let other = session.client.others(time(now)).find(|other| other.slot == slot);
                return Reply::new(other.map(|other| Answer::Name(other.name)));
            }
            (Request::Lines { now, debug }, Some(session)) => {
                let mut lines = debug_overlay::Lines::default();
                if debug {
                    debug_overlay::draw(session, controls, &mut lines);
                }
                if let (Some(editor), Some(loaded), Some(frame)) =
                    (&session.zone_editor, &session.loaded, Frame::new(session, controls, time(now)))
                {
                    editor.draw(&loaded.world, frame.sight(), &mut lines);
                }
                return Reply::new(None).with([float_bytes(&lines.0)]);
            }
            (Request::EditZone { now, edit }, Some(session)) => {
                if let Some(sight) = Frame::new(session, controls, time(now)).map(|frame| frame.sight()) {
                    session.edit_zone(edit, sight);
                }
            }
            (Request::Scenery {}, Some(session)) => {
                let batches = session.loaded.iter().flat_map(|loaded| scenery::batches(&loaded.map));
                let brushes = session.loaded.as_ref().map_or(0, |loaded| loaded.map.extras.brushes.len());
                self.brush_poses = vec![STILL; 1 + brushes];
                return Reply::new(Answer::Scenery(1 + brushes))
                    .with(batches.flat_map(scenery::Batch::into_bytes));
            }
            (Request::Clips {}, Some(session)) => {
                let clips = session.loaded.iter().map(|it| scenery::clips::batch(&it.map, &it.world));
                return Reply::new(None).with(clips.flat_map(scenery::Batch::into_bytes));
            }
            (Request::Wireframe {}, Some(session)) => {
                let edges = session.loaded.as_ref().map(|loaded| debug_overlay::wireframe(&loaded.map));
                return Reply::new(None).with(edges.as_deref().map(float_bytes));
            }
            (Request::Practice(request), Some(session)) => return session.practice.answer(request, bytes),
            (Request::Perform { command }, Some(session)) => session.perform(&command),
            (Request::Say { text }, Some(session)) => session.client.say(&text),
            (Request::Ping { ms }, Some(session)) => {
                session.client.set_best_round_trip(session.net_graph.best_ping(time(ms)));
            }
            (Request::Measure {}, Some(session)) => {
                return Reply::new(Answer::Measure(session.net_graph.read(session.client.take_accuracy())));
            }
            (Request::Scenario {}, Some(session)) => return Reply::new(None).with(session.scenario()),
        }
        Reply::new(None)
    }
}
