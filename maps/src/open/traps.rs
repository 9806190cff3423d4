//! Warns of zones and teleports that load, but cannot work as they lie.

use std::collections::BTreeSet;

use glam::Vec3;
use surfd_movement::{Bounds, Effect, Rules, Stance, TouchedBy, Trigger, World, ZoneKind};

use crate::Map;
use crate::notes::{Notes, Remark};

/// These bound the search on any map.
const MAX_SENDERS: usize = 2048;
const MAX_HOPS: usize = 8;
/// As many as a run can remember.
const MAX_CHECKPOINTS: usize = 64;

/// A teleport or a respawn zone that always acts.
struct Sender<'a> {
    trigger: &'a Trigger,
    bounds: Bounds,
    touched_by: TouchedBy,
    track: Option<u8>,
    destination: Vec3,
}

/// `world` is `None` for a map without zones.
pub fn note(map: &Map, world: Option<&World>, notes: &Notes) {
    if let Some(world) = world {
        note_zones(world, notes);
        note_arrivals(map, world, notes);
    }
    note_loops(&senders(map, world), notes);
}

fn note_zones(world: &World, notes: &Notes) {
    for (zone, end) in world.ends_beside_starts() {
        let is_lap = world.zones().any(|(other, _)| {
            other.track == zone.track && matches!(other.kind, ZoneKind::Stage | ZoneKind::Checkpoint)
        });
        if !is_lap {
            let (track, place) = (zone.track, end.bounds().centre());
            notes.say_at(place, format!("the end of track {track} at {place:.0} {}", Remark::ADJOINS));
        }
    }
    let checkpoints = world.zones().map(|(zone, _)| zone).filter(|zone| zone.kind == ZoneKind::Checkpoint);
    // Each one without a number is its own.
    let distinct: BTreeSet<_> = checkpoints
        .enumerate()
        .map(|(index, zone)| (zone.track, zone.number, if zone.number == 0 { index } else { 0 }))
        .collect();
    for track in world.tracks() {
        if distinct.iter().filter(|zone| zone.0 == track).count() > MAX_CHECKPOINTS {
            notes.say(format!("only the first {MAX_CHECKPOINTS} checkpoint zones of track {track} are used"));
        }
    }
}

/// A zone file for another version of the map may send players into a wall, or the void.
fn note_arrivals(map: &Map, world: &World, notes: &Notes) {
    let Some(rules) = Rules::preset("surf") else { return };
    let given = (0..map.world.triggers.len()).filter_map(|index| map.extras.trigger(index)?.arrival);
    for place in given.take(MAX_SENDERS).filter(|&it| world.floor_under(&rules, it + Vec3::Z).is_none()) {
        notes.say_at(place, format!("the zones send players to {place:.0}, {}", Remark::NO_ARRIVAL));
    }
}

fn senders<'a>(map: &'a Map, world: Option<&World>) -> Vec<Sender<'a>> {
    let sender = |(index, trigger): (usize, &'a Trigger)| {
        let properties = map.extras.trigger(index).cloned().unwrap_or_default();
        let (track, destination) = match trigger.effect {
            Effect::Teleport(to) if to.landmark.is_none() => (properties.track, to.destination),
            Effect::Zone(zone) if zone.kind == ZoneKind::Respawn => {
                (Some(zone.track), world?.way_into_start(zone.track)?.position)
            }
            _ => return None,
        };
        let (wiring, touched_by) = (&trigger.wiring, properties.touched_by);
        // A filter or an output may be the mapper's way out.
        (wiring.acts_on_new_players() && wiring.filter.tests.is_empty() && wiring.reactions.is_empty())
            .then(|| Sender { trigger, bounds: trigger.bounds(), touched_by, track, destination })
    };
    map.world.triggers.iter().enumerate().filter_map(sender).take(MAX_SENDERS).collect()
}

fn note_loops(senders: &[Sender], notes: &Notes) {
    let Some(rules) = Rules::preset("surf") else { return };
    let catches = |sender: &Sender, feet: Vec3| {
        let waist = Bounds::of([feet + Vec3::Z * (rules.standing_height / 2.0)]);
        let mut volumes = sender.trigger.volumes.iter();
        match sender.touched_by {
            TouchedBy::Middle if !sender.bounds.contains(waist) => false,
            _ => {
                sender.bounds.overlaps(waist.padded(rules.standing_height))
                    && volumes.any(|it| it.first_touch(&rules, Stance::Standing, feet, Vec3::ZERO).is_some())
            }
        }
    };
    let next_of = |from: &Sender| {
        let shares_track = |to: &Sender| from.track.zip(to.track).is_none_or(|(a, b)| a == b);
        // Players arrive just above a floor.
        senders.iter().position(|to| shares_track(to) && catches(to, from.destination + Vec3::Z / 32.0))
    };
    let next: Vec<_> = senders.iter().map(next_of).collect();
    for (index, sender) in senders.iter().enumerate() {
        if std::iter::successors(next[index], |&at| next[at]).take(MAX_HOPS).any(|at| at == index) {
            let what =
                if matches!(sender.trigger.effect, Effect::Zone(_)) { "respawn zone" } else { "teleport" };
            let place = sender.bounds.centre();
            notes.say_at(place, format!("the {what} at {place:.0} {}", Remark::LOOP));
        }
    }
}
