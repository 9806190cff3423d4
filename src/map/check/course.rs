//! Faults of the places where players appear, and zones that a timer lacks.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Command, Effect, Mover, Rules, Stance, State, World, ZoneKind};

use super::finding::{Finding, Kind, Severity};

const MAX_SPAWNS_TRIED: usize = 256;
const MAX_DESTINATIONS_TRIED: usize = 2048;
/// A fall that is this short leaves no time to steer out of it.
const LOOP_SECONDS: f64 = 0.5;
/// How long a player who touches no key is given to find a footing, and how long it must hold them.
const FALL_SECONDS: f64 = 30.0;
const HELD_SECONDS: f64 = 0.2;

pub fn spawns(map: &Map, world: &World, rules: &Rules) -> Vec<Finding> {
    /// A spawn that is level with the floor is not in it.
    const LIFT: Vec3 = Vec3::new(0.0, 0.0, 0.0625);
    let mut findings = Vec::new();
    for feet in map.world.spawns.iter().map(|spawn| spawn.position) {
        if world.is_solid(rules, Stance::Standing, feet + LIFT) {
            findings.push(Finding::new(
                Severity::Note,
                Kind::SpawnInSolid,
                Some(feet),
                "a standing player does not fit",
            ));
        }
    }
    // These are the places where players do appear, which may be the start zone's.
    let mut tried = Vec::new();
    for index in 0..map.world.spawns.len().min(MAX_SPAWNS_TRIED) {
        let state = State::spawn(world, rules, index);
        if tried.contains(&state.position) {
            continue;
        }
        tried.push(state.position);
        let (kind, detail) = match state {
            _ if world.is_solid(rules, state.stance(), state.position + LIFT) => {
                (Kind::SpawnInSolid, "a player is stuck here; [[spawn]] in the side file sets another place")
            }
            _ if finds_footing(world, rules, state) => continue,
            _ => (
                Kind::SpawnWithoutFloor,
                "a player falls from here and never lands; [[spawn]] in the side file sets another place",
            ),
        };
        findings.push(Finding::new(Severity::Error, kind, Some(state.position), detail));
    }
    findings
}

/// By playing, since many maps spawn players over a teleport, a push, a ramp or water.
fn finds_footing(world: &World, rules: &Rules, mut state: State) -> bool {
    let (mut mover, mut held) = (Mover::new(), 0);
    (0..ticks(rules, FALL_SECONDS)).any(|_| {
        let teleports = state.teleports;
        mover.step(world, rules, &mut state, &Command::default());
        held = if is_held(world, rules, &state) && state.teleports == teleports { held + 1 } else { 0 };
        held > ticks(rules, HELD_SECONDS)
    })
}

fn ticks(rules: &Rules, seconds: f64) -> u32 {
    (seconds * 1e9 / f64::from(rules.tick_ns)) as u32
}

fn is_held(world: &World, rules: &Rules, state: &State) -> bool {
    let is_on_ramp = || world.sweep(rules, state.stance(), state.position, Vec3::NEG_Z * 2.0).is_some();
    state.on_ground || state.on_ladder || state.water_level > 0 || is_on_ramp()
}

/// Destinations just above a teleport that leads back to them. The import warns of those inside one.
pub fn drop_loops(map: &Map, world: &World, rules: &Rules) -> Vec<Finding> {
    let (mut tried, mut findings) = (Vec::new(), Vec::new());
    for trigger in map.world.triggers.iter().filter(|it| it.wiring.acts_on_new_players()) {
        let Effect::Teleport(to) = trigger.effect else { continue };
        if to.landmark.is_some() || tried.len() == MAX_DESTINATIONS_TRIED || tried.contains(&to.destination) {
            continue;
        }
        tried.push(to.destination);
        let (mut mover, mut state) = (Mover::new(), State::new(to.destination, Vec3::ZERO, false));
        let mut has_fallen = false;
        for _ in 0..ticks(rules, LOOP_SECONDS) {
            let teleports = state.teleports;
            mover.step(world, rules, &mut state, &Command::default());
            if state.teleports == teleports {
                has_fallen = true;
            } else if has_fallen && state.position.distance(to.destination) < 4.0 {
                // One who arrives at speed may fly clear.
                let severity = if to.stop { Severity::Error } else { Severity::Warning };
                let detail =
                    "a player who arrives here at rest drops straight into a teleport that leads back";
                findings.push(Finding::new(severity, Kind::TeleportLoop, Some(to.destination), detail));
                break;
            }
            if is_held(world, rules, &state) {
                break;
            }
        }
    }
    findings
}

/// Each is placed at another zone of its track, or else at the first spawn.
pub fn missing_zones(map: &Map) -> Vec<Finding> {
    let mut tracks = BTreeMap::from([(0, Vec::new())]);
    for trigger in &map.world.triggers {
        if let Effect::Zone(zone) = trigger.effect {
            tracks.entry(zone.track).or_default().push((zone, trigger.bounds().centre()));
        }
    }
    let mut findings = Vec::new();
    for (track, zones) in tracks {
        let numbers =
            |kind| zones.iter().filter(move |(zone, _)| zone.kind == kind).map(|(zone, _)| zone.number);
        let stages: BTreeSet<u8> = numbers(ZoneKind::Stage).collect();
        let gaps = (2..stages.last().copied().unwrap_or(0)).filter(|number| !stages.contains(number));
        // Many maps were never meant to be timed, but half a timer is a mistake.
        let severity = if track == 0 && !zones.is_empty() { Severity::Error } else { Severity::Warning };
        let ends = [(ZoneKind::Start, "start"), (ZoneKind::End, "end")].into_iter();
        let ends = ends.filter(|&(kind, _)| numbers(kind).next().is_none());
        let ends = ends.map(|(_, name)| (severity, name.to_owned()));
        let position = zones.first().map(|zone| zone.1).or(map.world.spawns.first().map(|it| it.position));
        let track = surfd_server::game::track_name(track);
        for (severity, missing) in
            ends.chain(gaps.map(|number| (Severity::Warning, format!("stage {number}"))))
        {
            findings.push(Finding::new(
                severity,
                Kind::MissingZone,
                position,
                format!("{track} has no {missing}"),
            ));
        }
    }
    findings
}
