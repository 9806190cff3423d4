//! A map's zones, and where a player who is sent to one arrives.

use glam::Vec3;

use crate::collision::convex::Body;
use crate::collision::obstacles::Obstacles;
use crate::collision::sweep::Motion;
use crate::ground::is_standable;
use crate::{
    Activation, Bounds, Effect, Rules, Spawn, Stance, State, TouchedBy, Trigger, World, Zone, ZoneKind,
};

/// In units: how far a player is followed down to the floor, and stands from a button.
const DROP: f32 = 4096.0;
const BUTTON_DISTANCE: f32 = 32.0;
/// These bound the search on any map. Later zones still time runs, but nobody can be sent to them.
const MAX_ENTRANCES: usize = 1024;
const MAX_TRIES: usize = 64;

/// A zone's trigger.
#[derive(Clone, Copy)]
pub(crate) struct ZoneInfo {
    pub trigger: u16,
    pub zone: Zone,
    pub entrance: Option<Entrance>,
    /// Of a checkpoint zone, in [`crate::Timer`]. Zero past the 64th of a track.
    pub bit: u64,
    /// Of an end.
    pub is_beside_start: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Entrance {
    spawn: Spawn,
    /// The mapper put it there, so it faces the course.
    is_marked: bool,
    /// Where a player who falls from there lands, if that is still in the zone.
    pub floor: Option<Vec3>,
    /// Where the zone file sends players, which need not be in the zone.
    given: Option<Spawn>,
}

impl Entrance {
    pub fn arrival(&self) -> Spawn {
        self.given.unwrap_or(Spawn { position: self.floor.unwrap_or(self.spawn.position), ..self.spawn })
    }
}

impl World {
    pub fn zones(&self) -> impl Iterator<Item = (Zone, &Trigger)> {
        self.zones.iter().map(|info| (info.zone, self.trigger_of(info)))
    }

    /// Those that have a start and an end, in order. 0 is the main course.
    pub fn tracks(&self) -> impl Iterator<Item = u8> {
        let has = |kind, track| self.zones_of(kind, track).next().is_some();
        (0..=u8::MAX).filter(move |&track| has(ZoneKind::Start, track) && has(ZoneKind::End, track))
    }

    /// The highest stage number on a track, or 1 where it has no stages.
    pub fn last_stage(&self, track: u8) -> u8 {
        self.zones_of(ZoneKind::Stage, track).map(|info| info.zone.number).fold(1, u8::max)
    }

    /// The place that the zone file gives, or the first spawn or teleport destination that drops a player into
    /// a track's start zone; failing that, the floor in the middle of the zone, or before the button.
    pub fn way_into_start(&self, track: u8) -> Option<Spawn> {
        self.entrance(ZoneKind::Start, track, 0).map(|entrance| entrance.given.unwrap_or(entrance.spawn))
    }

    /// Where a standing player lands from `feet`, if there is room there and the fall ends on a floor.
    pub fn floor_under(&self, rules: &Rules, feet: Vec3) -> Option<Vec3> {
        let fall = Vec3::NEG_Z * DROP;
        let floor = self.sweep(rules, Stance::Standing, feet, fall).filter(|hit| is_standable(hit.normal))?;
        (!self.is_solid(rules, Stance::Standing, feet)).then(|| feet + fall * floor.fraction)
    }

    /// `stage` matters only for that kind.
    pub(crate) fn entrance(&self, kind: ZoneKind, track: u8, stage: u8) -> Option<Entrance> {
        let zones =
            self.zones_of(kind, track).filter(|it| kind != ZoneKind::Stage || it.zone.number == stage);
        zones
            .filter_map(|info| info.entrance)
            .min_by_key(|entrance| (entrance.given.is_none(), !entrance.is_marked))
    }

    pub(crate) fn trigger_of(&self, info: &ZoneInfo) -> &Trigger {
        &self.triggers.items[usize::from(info.trigger)]
    }

    pub(crate) fn zone_info(&self, trigger: u16) -> Option<&ZoneInfo> {
        self.zones.get(self.zones.binary_search_by_key(&trigger, |info| info.trigger).ok()?)
    }

    pub(crate) fn zones_of(&self, kind: ZoneKind, track: u8) -> impl Iterator<Item = &ZoneInfo> {
        self.zones.iter().filter(move |info| (info.zone.kind, info.zone.track) == (kind, track))
    }

    /// Whether nothing lies between the eyes and a button, which is itself solid.
    pub(crate) fn shows_button(&self, state: &State, eyes: Vec3, button: Bounds) -> bool {
        let around = button.padded(1.0);
        let ray = Motion::ray(eyes, eyes.clamp(around.min, around.max) - eyes);
        Obstacles::of(self, state, None).sweep(&ray).is_none()
    }

    pub(crate) fn find_zones(&self, spawns: &[Spawn]) -> Vec<ZoneInfo> {
        let destinations = self.triggers.items.iter().filter_map(|trigger| match trigger.effect {
            Effect::Teleport(to) if to.landmark.is_none() => {
                Some(Spawn { position: to.destination, yaw: to.yaw? })
            }
            _ => None,
        });
        let marks: Vec<_> = spawns.iter().copied().chain(destinations).collect();
        let (mut zones, mut searches) = (Vec::new(), 0..MAX_ENTRANCES);
        let mut checkpoints = vec![Vec::new(); 256];
        for (trigger, index) in self.triggers.items.iter().zip(0..=u16::MAX) {
            let Effect::Zone(zone) = trigger.effect else { continue };
            let mut info = ZoneInfo { trigger: index, zone, entrance: None, bit: 0, is_beside_start: false };
            match zone.kind {
                ZoneKind::Checkpoint => {
                    info.bit = bit_for(&mut checkpoints[usize::from(zone.track)], zone.number)
                }
                ZoneKind::Start | ZoneKind::Stage | ZoneKind::End if searches.next().is_some() => {
                    info.entrance = self.entrance_to(index, trigger, &marks);
                }
                _ => {}
            }
            zones.push(info);
        }
        self.mark_ends_beside_starts(&mut zones, MAX_ENTRANCES);
        zones
    }

    fn entrance_to(&self, index: u16, trigger: &Trigger, marks: &[Spawn]) -> Option<Entrance> {
        let properties = self.extras.trigger(index.into()).cloned().unwrap_or_default();
        let found = self.find_entrance(trigger, properties.touched_by, marks);
        let Some(position) = properties.arrival else { return found };
        let spawn = Spawn { position, yaw: properties.arrival_yaw.unwrap_or(self.spawn(0).yaw) };
        Some(Entrance { spawn, is_marked: true, floor: found.and_then(|it| it.floor), given: Some(spawn) })
    }

    fn find_entrance(&self, trigger: &Trigger, touched_by: TouchedBy, marks: &[Spawn]) -> Option<Entrance> {
        // No mode has a taller box.
        let (rules, bounds) = (Rules::preset("surf")?, trigger.bounds());
        let floor_under =
            |from: Vec3| self.floor_under(&rules, from + Vec3::Z).filter(|&it| World::holds(it));
        let unmarked = |position, yaw| Entrance {
            spawn: Spawn { position, yaw },
            is_marked: false,
            floor: Some(position),
            given: None,
        };
        if trigger.wiring.activation == Activation::Use {
            let sides = [(Vec3::X, 0), (Vec3::Y, 0x4000), (Vec3::NEG_X, 0x8000), (Vec3::NEG_Y, 0xc000)];
            return sides.into_iter().find_map(|(way, yaw)| {
                let beside = bounds.centre() - way * ((bounds.max - bounds.min) / 2.0 + BUTTON_DISTANCE);
                let floor = floor_under(beside).or_else(|| floor_under(beside - Vec3::Z * 32.0))?;
                let eyes = floor + Vec3::Z * rules.standing_eyes;
                (super::button::reaches(eyes, bounds) && self.shows_button(&State::default(), eyes, bounds))
                    .then(|| unmarked(floor, yaw))
            });
        }
        let pieces = || trigger.volumes.iter().take(MAX_TRIES);
        let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, rules.standing_height / 2.0);
        let body = Body { centre: Vec3::Z * half.z, half, stance: Stance::Standing };
        let body = touched_by.part_of(body, &rules, trigger);
        let meets = |feet: Vec3, fall| {
            pieces().any(|piece| piece.overlap(Body { centre: feet + body.centre, ..body }, fall).is_some())
        };
        let column = Bounds { max: bounds.max + Vec3::Z * DROP, ..bounds }.padded(rules.standing_height);
        let is_over = |mark: &&Spawn| column.contains(Bounds::of([mark.position]));
        let marked = marks.iter().filter(is_over).take(MAX_TRIES).find_map(|&spawn| {
            let (above, floor) = (spawn.position + Vec3::Z, floor_under(spawn.position)?);
            let floor_inside = Some(floor).filter(|&floor| meets(floor, Vec3::ZERO));
            meets(above, floor - above).then_some(Entrance {
                spawn,
                is_marked: true,
                floor: floor_inside,
                given: None,
            })
        });
        marked.or_else(|| {
            let middles = pieces()
                .flat_map(|it| [it.bounds.centre(), it.bounds.centre().with_z(it.bounds.min.z + 1.0)]);
            let floor = middles.filter_map(floor_under).find(|&floor| meets(floor, Vec3::ZERO))?;
            Some(unmarked(floor, self.spawn(0).yaw))
        })
    }
}

/// Zones of one number are one checkpoint, except that each zone without a number is its own.
fn bit_for(known: &mut Vec<u8>, number: u8) -> u64 {
    match known.iter().position(|&other| other == number && number != 0) {
        Some(place) => 1 << place,
        None if known.len() == 64 => 0,
        None => {
            known.push(number);
            1 << (known.len() - 1)
        }
    }
}
