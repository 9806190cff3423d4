//! All that the page draws at one moment.

use std::time::Duration;

use glam::Vec3;
use serde::Serialize;
use surfd_movement::{Owner, Rules, Stance, angle_to_degrees};

use crate::controls::{Controls, degrees_down};
use crate::run::Run;
use crate::session::{LoadedMap, Session};
use crate::zone_editor::{Sight, ZonePanel};

/// In units. A nearer player would fill the view, and a further one's name is clutter.
const NEAREST_SHOWN: f32 = 56.0;
const FURTHEST_NAMED: f32 = 4096.0;
const MAX_NAMED: usize = 24;
const SILENCE: Duration = Duration::from_millis(1500);

/// Angles are degrees, with pitch positive downward.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame<'a> {
    #[cfg_attr(test, ts(as = "[f32; 3]"))]
    eyes: Vec3,
    yaw: f64,
    pitch: f64,
    roll: f32,
    /// Level speed.
    speed: f32,
    buttons: u8,
    run: Run,
    underwater: bool,
    #[cfg_attr(test, ts(as = "Option<[[f32; 3]; 2]>"))]
    hands: Option<[Vec3; 2]>,
    /// The owners of the solids that do not block this player now.
    open: Vec<u16>,
    others: Vec<Avatar<'a>>,
    /// The server has not been heard for a while.
    silent: bool,
    zone_editor: Option<ZonePanel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Avatar<'a> {
    slot: u16,
    #[cfg_attr(test, ts(as = "[f32; 3]"))]
    feet: Vec3,
    height: f32,
    yaw: f32,
    bot: bool,
    /// Only of the nearest who are in sight.
    name: Option<&'a str>,
}

fn stance(is_ducked: bool) -> Stance {
    if is_ducked { Stance::Ducked } else { Stance::Standing }
}

impl<'a> Frame<'a> {
    pub fn new(session: &'a Session, controls: &Controls, now: Duration, shows_others: bool) -> Option<Self> {
        let Session { client, camera, .. } = session;
        let (loaded, rules, (_, state)) = (session.loaded.as_ref()?, client.rules()?, client.present()?);
        let share = client.tick_share(now);
        let (nod, roll) = camera.sway(rules, share);
        let mut frame = Self {
            eyes: camera.eyes(share)?,
            yaw: controls.yaw + controls.turn(rules) * f64::from(share) + angle_to_degrees(state.yaw_offset)
                - camera.turn_to_come(share),
            pitch: controls.pitch + f64::from(nod),
            roll,
            speed: state.velocity.truncate().length(),
            buttons: controls.buttons.bits(),
            run: Run::own(&state.timer, rules, &loaded.world),
            underwater: state.water_level == 3,
            hands: camera.hands(),
            open: loaded
                .owners
                .iter()
                .filter(|&&owner| !state.meets(owner))
                .map(|&Owner(number)| number)
                .collect(),
            others: Vec::new(),
            silent: now > session.last_heard + SILENCE,
            zone_editor: None,
        };
        if let Some(watched) = client.watched(now) {
            let pose = watched.pose;
            frame = Self {
                eyes: pose.position + Vec3::Z * rules.eyes(stance(pose.ducked)),
                yaw: angle_to_degrees(pose.yaw),
                pitch: degrees_down(pose.pitch),
                speed: pose.velocity.truncate().length(),
                buttons: watched.buttons.bits(),
                run: Run::new(watched.seconds.map(f64::from), session.watched_run.clone(), &loaded.world),
                underwater: false,
                ..frame
            };
        }
        if shows_others {
            frame.others = avatars(session, loaded, rules, frame.eyes, now);
        }
        frame.zone_editor = session.zone_editor.as_ref().map(|it| it.panel(&loaded.world, frame.sight()));
        Some(frame)
    }

    pub fn sight(&self) -> Sight {
        let [(left, ahead), (down, level)] =
            [self.yaw, self.pitch].map(|it| (it as f32).to_radians().sin_cos());
        Sight { eyes: self.eyes, way: Vec3::new(ahead * level, left * level, -down) }
    }
}

/// Nearest first.
fn avatars<'a>(
    session: &'a Session,
    loaded: &LoadedMap,
    rules: &Rules,
    eyes: Vec3,
    now: Duration,
) -> Vec<Avatar<'a>> {
    let to_head = |feet: Vec3| feet + Vec3::Z * rules.ducked_height - eyes;
    let mut others =
        Vec::from_iter(session.client.others(now).filter(|it| to_head(it.position).length() > NEAREST_SHOWN));
    others.sort_unstable_by_key(|other| to_head(other.position).length() as u32);
    let is_in_sight = |way: Vec3| way.length() < FURTHEST_NAMED && loaded.world.ray(eyes, way).is_none();
    (others.into_iter().enumerate())
        .map(|(place, other)| Avatar {
            slot: other.slot,
            feet: other.position,
            height: rules.height(stance(other.ducked)),
            yaw: angle_to_degrees(other.yaw) as f32,
            bot: other.bot,
            name: (place < MAX_NAMED && is_in_sight(to_head(other.position))).then_some(other.name),
        })
        .collect()
}
