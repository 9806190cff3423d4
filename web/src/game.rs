//! What outlasts a connection, and the answer to each request.

use std::time::Duration;

use surfd_client_sim::ClientSettings;
use surfd_maps::Map;
use surfd_protocol::SecretKey;

use crate::brush_poses::{Rows, STILL};
use crate::controls::Controls;
use crate::frame::Frame;
use crate::lag::Lag;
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
}

fn time(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1e3).unwrap_or_default()
}

impl Game {
    pub fn answer(&mut self, request: Request, bytes: &[u8]) -> Reply {
        let (controls, lag) = (&mut self.controls, self.lag);
        match (request, &mut self.session) {
            (Request::Connect { name, password, key, server }, session) => {
                let key = SecretKey::from_bytes(key);
                let settings = ClientSettings { name, bot: false, watch_others: true, key, server, password };
                *session = Some(Session::new(settings, session.take().and_then(|old| old.loaded)));
            }
            (Request::Hold { control, down }, _) => controls.hold(control, down),
            (Request::Look { right, down, sensitivity }, _) => controls.look(right, down, sensitivity),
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
            (Request::Advance { now }, Some(session)) => return session.advance(time(now), lag, controls),
            (Request::Frame { now, others, debug }, Some(session)) => {
                let frame = Frame::new(session, controls, time(now), others);
                if let Some(loaded) = session.loaded.as_ref().filter(|_| frame.is_some()) {
                    let share = session.client.tick_share(time(now));
                    session.brush_poses.write(&loaded.world, share, &mut self.brush_poses);
                }
                let mut lines = debug_overlay::Lines::default();
                if debug {
                    debug_overlay::draw(session, controls, &mut lines);
                }
                if let (Some(editor), Some(loaded), Some(frame)) =
                    (&session.zone_editor, &session.loaded, &frame)
                {
                    editor.draw(&loaded.world, frame.sight(), &mut lines);
                }
                return Reply::new(frame.map(Answer::Frame)).with([float_bytes(&lines.0)]);
            }
            (Request::EditZone { now, edit }, Some(session)) => {
                if let Some(sight) =
                    Frame::new(session, controls, time(now), false).map(|frame| frame.sight())
                {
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
            (Request::Wireframe {}, Some(session)) => {
                let edges = session.loaded.as_ref().map(|loaded| debug_overlay::wireframe(&loaded.map));
                return Reply::new(None).with(edges.as_deref().map(float_bytes));
            }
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
