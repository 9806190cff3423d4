//! Brushes that follow a path of nodes.

use std::collections::HashMap;

use glam::{DVec3, Vec3Swizzles};

use super::timeline::{Timeline, amount};
use crate::Game;
use crate::entities::Scene;
use crate::entities::entity::Entity;

const MAX_NODES: usize = 512;
/// Keys in each bend of a track.
const BEND_STEPS: u32 = 4;

pub fn is_train(entity: &Entity) -> bool {
    entity.class == "func_train" || is_on_track(entity)
}

pub fn is_on_track(entity: &Entity) -> bool {
    ["func_tracktrain", "func_tanktrain", "func_vehicle"].contains(&entity.class.as_str())
}

/// A track train's keys for its speed at the start and for its top speed. Source has them the other way round.
fn speed_keys(game: Game, train: &Entity) -> [&'static str; 2] {
    if game == Game::Source && is_on_track(train) { ["speed", "startspeed"] } else { ["startspeed", "speed"] }
}

/// `None` for one that waits to be started.
pub fn first_speed(game: Game, train: &Entity) -> Option<f64> {
    train.number(speed_keys(game, train)[0]).map(f64::abs).filter(|&speed| speed > 0.0 && is_on_track(train))
}

pub fn top_speed(game: Game, train: &Entity) -> f64 {
    amount(train, speed_keys(game, train)[1], first_speed(game, train).unwrap_or(100.0)).abs()
}

/// A node, and the speed at which the train leaves it.
type Stop<'a> = (&'a Entity, f64);

/// The stops in order. If the path is a loop, the last repeats the one whose index is given.
fn walk<'a>(scene: &Scene<'a>, train: &Entity) -> (Vec<Stop<'a>>, Option<usize>) {
    const NO_CONTROL: u32 = 2;
    const DISABLED: u32 = 1;
    let takes_speed = !is_on_track(train) || train.has_flag(NO_CONTROL);
    let mut speed = first_speed(scene.game, train).unwrap_or(top_speed(scene.game, train));
    let (mut stops, mut seen, mut from) = (Vec::<Stop>::new(), HashMap::new(), train);
    while let Some(&node) = scene.named_by(from, "target").first().filter(|_| stops.len() < MAX_NODES) {
        if is_on_track(train) && node.has_flag(DISABLED) && !stops.is_empty() {
            break;
        }
        speed = if takes_speed { amount(node, "speed", speed).abs() } else { speed };
        stops.push((node, speed));
        if let Some(first) = seen.insert((node.id(), speed.to_bits()), stops.len() - 1) {
            return (stops, Some(first));
        }
        from = node;
    }
    (stops, None)
}

pub fn nodes<'a>(scene: &Scene<'a>, train: &Entity) -> Vec<&'a Entity> {
    walk(scene, train).0.into_iter().map(|(node, _)| node).collect()
}

/// A corner at which a `func_train` waits to be sent on.
pub fn is_halt(train: &Entity, node: &Entity) -> bool {
    !is_on_track(train) && (node.has_flag(1) || node.number("wait").is_some_and(|wait| wait < 0.0))
}

/// It first waits `lead_in` seconds. `None` for a train with no path.
pub fn timeline<'a>(scene: &Scene<'a>, train: &Entity, lead_in: f64) -> Option<Timeline<'a>> {
    const TELEPORTS_HERE: u32 = 2;
    /// Longer than a tick, so that a train is stopped before it has left a halt.
    const HALT_SECONDS: f64 = 0.02;
    let (stops, loops_to) = walk(scene, train);
    let (first, _) = *stops.first()?;
    let anchor = match scene.game {
        _ if is_on_track(train) => train.pivot() - DVec3::Z * train.number("height").unwrap_or(0.0),
        Game::Quake3 => train.pivot(),
        _ => train.position().as_dvec3(),
    };
    let track = Track { game: scene.game, train, stops: &stops, loops_to };
    let mut turn = track.turn(0, 0.0, DVec3::ZERO);
    let mut timeline = Timeline::new(first.origin() - anchor, turn, stops[0].1);
    timeline.wait(lead_in);
    let mut loops_from = None;
    for (index, pair) in stops.windows(2).enumerate() {
        let [(from, speed), (to, _)] = [pair[0], pair[1]];
        loops_from = if loops_to == Some(index) { Some(timeline.last().time) } else { loops_from };
        if !is_on_track(train) {
            timeline.wait(if is_halt(train, from) {
                HALT_SECONDS
            } else {
                from.number("wait").unwrap_or(0.0)
            });
        }
        let (length, mut done) = (from.origin().distance(to.origin()), 0.0);
        let is_jump = !is_on_track(train) && to.has_flag(TELEPORTS_HERE);
        let bend = if is_on_track(train) { track.wheels().min(length) } else { 0.0 };
        for step in (0..=BEND_STEPS).filter(|&step| bend > 0.0 || step == BEND_STEPS) {
            let along = length - bend * f64::from(BEND_STEPS - step) / f64::from(BEND_STEPS);
            turn = track.turn(index, along, turn);
            let seconds = if is_jump { 0.0 } else { (along - done) / speed };
            timeline.go(seconds, track.point(index, along) - anchor, turn);
            done = along;
        }
        timeline.arrivals.push((timeline.last().time, to));
    }
    loops_from.into_iter().for_each(|time| timeline.repeat_from(time));
    Some(timeline)
}

struct Track<'a> {
    game: Game,
    train: &'a Entity,
    stops: &'a [Stop<'a>],
    loops_to: Option<usize>,
}

impl Track<'_> {
    fn wheels(&self) -> f64 {
        amount(self.train, "wheels", 100.0).abs()
    }

    /// The place this far on from a stop. Past the end of the path it goes straight on.
    fn point(&self, mut index: usize, mut along: f64) -> DVec3 {
        const MOST_AHEAD: usize = 16;
        for _ in 0..MOST_AHEAD {
            let Some(&(to, _)) = self.stops.get(index + 1) else { break };
            let (from, to) = (self.stops[index].0.origin(), to.origin());
            let next = if index + 2 == self.stops.len() { self.loops_to } else { Some(index + 1) };
            match next.filter(|_| along > from.distance(to)) {
                Some(next) => (index, along) = (next, along - from.distance(to)),
                None if along == from.distance(to) => return to,
                None => return from + (to - from).normalize_or_zero() * along,
            }
        }
        self.stops[index].0.origin()
    }

    /// How a track train is turned as it faces the point `wheels` ahead. Its yaw goes on from the `last`.
    fn turn(&self, index: usize, along: f64, last: DVec3) -> DVec3 {
        const NO_PITCH: u32 = 1;
        const NO_TURNING: u32 = 16;
        let (train, way) = (self.train, self.point(index, along + self.wheels()) - self.point(index, along));
        let is_fixed = self.game == Game::Source && train.has_flag(NO_TURNING)
            || train.number("orientationtype") == Some(0.0);
        if !is_on_track(train) || is_fixed || way.xy() == glam::DVec2::ZERO {
            return last;
        }
        // GoldSrc's trains are built facing backwards.
        let way = if self.game == Game::Source { way } else { -way };
        let pitch =
            if train.has_flag(NO_PITCH) { 0.0 } else { libm::atan2(-way.z, way.xy().length()).to_degrees() };
        let placed = if self.game == Game::Source { train.placed_angles() } else { DVec3::ZERO };
        let yaw = libm::atan2(way.y, way.x).to_degrees() - placed.y;
        DVec3::new(pitch - placed.x, yaw + 360.0 * ((last.y - yaw) / 360.0).round(), 0.0)
    }
}
