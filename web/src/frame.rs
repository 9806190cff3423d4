//! All that the page draws at one moment. Making it allocates nothing.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use glam::Vec3;
use serde::Serialize;
use surfd_movement::{Buttons, Owner, Rules, Stance, State, World, angle_to_degrees};

use crate::controls::{Controls, degrees_down};
use crate::readout::{Avatar, AvatarKind, Readout, Slot};
use crate::run::Run;
use crate::session::Session;
use crate::zone_editor::{Sight, ZonePanel};

/// In units. A nearer player would fill the view, and a further one's name is clutter.
const NEAREST_SHOWN: f32 = 56.0;
const FURTHEST_NAMED: f32 = 4096.0;
/// In units from its head, to any part of an avatar.
const REACH: f32 = 64.0;
const MAX_NAMED: usize = 24;
const SILENCE: Duration = Duration::from_millis(1500);

/// Angles are degrees, with pitch positive downward.
#[derive(Default)]
pub struct Frame<'a> {
    eyes: Vec3,
    yaw: f64,
    pitch: f64,
    roll: f32,
    velocity: Vec3,
    buttons: Buttons,
    run: Run<'a>,
    is_underwater: bool,
    hands: Option<[Vec3; 2]>,
    /// Whose doors are shown.
    state: Option<&'a State>,
}

/// The parts of a frame that are no numbers. They seldom change, and the page asks for them only then.
#[derive(Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Details {
    /// Why the run does not count, or nothing.
    void: String,
    /// The owners of the solids that do not block this player now.
    open: Vec<u16>,
    zone_editor: Option<ZonePanel>,
}

/// Keeps its room from one frame to the next.
#[derive(Default)]
pub struct FrameWriter {
    pub details: Details,
    next: Details,
    version: u16,
    /// Each with its distance.
    others: Vec<(f32, Avatar)>,
}

pub fn stance(is_ducked: bool) -> Stance {
    if is_ducked { Stance::Ducked } else { Stance::Standing }
}

impl<'a> Frame<'a> {
    pub fn new(session: &'a Session, controls: &Controls, now: Duration) -> Option<Self> {
        let Session { client, camera, .. } = session;
        if let Some(viewer) = &session.practice.viewer {
            let (shown, state) = (&viewer.shown, viewer.shown.state.as_ref());
            return Some(Self {
                eyes: shown.eyes,
                yaw: shown.yaw,
                pitch: shown.pitch,
                velocity: shown.velocity,
                buttons: shown.buttons,
                run: Run::of_timer(Some(shown.seconds), state.map(|state| &state.timer)),
                is_underwater: viewer.free.is_none() && state.is_some_and(|state| state.water_level == 3),
                state: state.or(client.present().map(|(_, state)| state)),
                ..Self::default()
            });
        }
        let (rules, (_, state)) = (client.rules()?, client.present()?);
        if let Some(watched) = client.watched(now) {
            let pose = watched.pose;
            return Some(Self {
                eyes: pose.position + Vec3::Z * rules.eyes(stance(pose.ducked)),
                yaw: angle_to_degrees(pose.yaw),
                pitch: degrees_down(pose.pitch),
                velocity: pose.velocity,
                buttons: watched.buttons,
                run: Run::of_status(watched.seconds.map(f64::from), session.watched_run.as_ref()),
                state: Some(state),
                ..Self::default()
            });
        }
        let share = client.tick_share(now);
        let (nod, roll) = camera.sway(rules, share);
        Some(Self {
            eyes: camera.eyes(share)?,
            yaw: controls.yaw + controls.turn(rules) * f64::from(share) + angle_to_degrees(state.yaw_offset)
                - camera.turn_to_come(share),
            pitch: controls.pitch + f64::from(nod),
            roll,
            velocity: state.velocity,
            buttons: controls.buttons,
            run: Run::of_timer(state.timer.running.then(|| state.timer.seconds(rules)), Some(&state.timer)),
            is_underwater: state.water_level == 3,
            hands: camera.hands(),
            state: Some(state),
        })
    }

    pub fn sight(&self) -> Sight {
        let [(left, ahead), (down, level)] =
            [self.yaw, self.pitch].map(|it| (it as f32).to_radians().sin_cos());
        Sight { eyes: self.eyes, way: Vec3::new(ahead * level, left * level, -down) }
    }
}

impl FrameWriter {
    pub fn write(
        &mut self,
        frame: &Frame,
        session: &Session,
        now: Duration,
        shows_others: bool,
        readout: &mut Readout,
    ) {
        let Some(loaded) = &session.loaded else { return };
        readout.set_all([Slot::EyesX, Slot::EyesY, Slot::EyesZ], frame.eyes.to_array());
        readout.set_all(
            [Slot::Yaw, Slot::Pitch, Slot::Roll],
            [frame.yaw as f32, frame.pitch as f32, frame.roll],
        );
        readout.set(Slot::Speed, frame.velocity.truncate().length());
        readout.set(Slot::Buttons, f32::from(frame.buttons.bits()));
        readout.set(Slot::Underwater, f32::from(frame.is_underwater));
        let is_silent = session.client.present().is_some() && now > session.last_heard + SILENCE;
        readout.set(Slot::Silent, f32::from(is_silent));
        frame.run.write(&loaded.world, readout);
        frame.hands.inspect(|&hands| readout.set_hands(hands, frame.yaw as f32));
        if let Some(rules) = session.client.rules().filter(|_| shows_others) {
            self.write_others(session, &loaded.world, rules, frame.sight(), now, readout);
        }

        let Details { void, open, zone_editor } = &mut self.next;
        void.clear();
        frame.run.void().map(|reason| write!(void, "{reason}"));
        open.clear();
        let is_open = |&&owner: &&Owner| frame.state.is_some_and(|state| !state.meets(owner));
        open.extend(loaded.owners.iter().filter(is_open).map(|&Owner(number)| number));
        *zone_editor = session.zone_editor.as_ref().map(|it| it.panel(&loaded.world, frame.sight()));
        if self.next != self.details {
            std::mem::swap(&mut self.next, &mut self.details);
            self.version = self.version.wrapping_add(1);
        }
        readout.set(Slot::DetailsVersion, f32::from(self.version));
    }

    /// Nearest first, and none who are behind the eyes.
    fn write_others(
        &mut self,
        session: &Session,
        world: &World,
        rules: &Rules,
        Sight { eyes, way }: Sight,
        now: Duration,
        readout: &mut Readout,
    ) {
        let to_head = |feet: Vec3| feet + Vec3::Z * rules.ducked_height - eyes;
        let ahead = session.client.others(now).filter(|other| to_head(other.position).dot(way) > -REACH);
        let others = ahead.map(|other| {
            let avatar = Avatar {
                feet: other.position,
                yaw: angle_to_degrees(other.yaw) as f32,
                height: rules.height(stance(other.ducked)),
                slot: other.slot,
                kind: if other.bot { AvatarKind::Bot } else { AvatarKind::Player },
                name: Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(other.name)),
            };
            (to_head(other.position).length(), avatar)
        });
        self.others.clear();
        self.others.extend(others.filter(|&(distance, _)| distance > NEAREST_SHOWN));
        self.others.sort_unstable_by_key(|&(distance, _)| distance as u32);
        for (place, &(distance, avatar)) in self.others.iter().enumerate() {
            let is_named = place < MAX_NAMED
                && distance < FURTHEST_NAMED
                && world.ray(eyes, to_head(avatar.feet)).is_none();
            readout.add_avatar(Avatar { name: avatar.name.filter(|_| is_named), ..avatar });
        }
    }
}
