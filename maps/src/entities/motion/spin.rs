//! Brushes that turn or swing without end.

use std::f64::consts::TAU;

use glam::DVec3;

use super::timeline::{Timeline, amount, axis, first_turn};
use crate::Game;
use crate::entities::entity::Entity;

/// Keys in one swing.
const STEPS: u32 = 64;

/// With `lead_in`, it first waits that long and spins up. It can then not be run backwards.
pub fn rotating<'a>(game: Game, entity: &Entity, lead_in: Option<f64>) -> Timeline<'a> {
    const REVERSE: u32 = 2;
    const SPINS_UP: u32 = 16;
    const STEP_SECONDS: f64 = 0.1;
    let speed = amount(entity, if game == Game::Source { "maxspeed" } else { "speed" }, 100.0);
    let way = axis(entity, 4, 8) * speed.signum() * if entity.has_flag(REVERSE) { -1.0 } else { 1.0 };
    let (speed, mut turn) = (speed.abs(), first_turn(game, entity));
    let mut timeline = Timeline::new(DVec3::ZERO, turn, speed);
    if let Some(seconds) = lead_in {
        timeline.wait(seconds);
        let gain = amount(entity, "fanfriction", 100.0) / if game == Game::Source { 500.0 } else { 100.0 };
        let shares =
            (1..=500).map(|step| f64::from(step) * gain).take_while(|share| (0.0..1.0).contains(share));
        for share in shares.filter(|_| entity.has_flag(SPINS_UP)) {
            turn += way * speed * share * STEP_SECONDS;
            timeline.go(STEP_SECONDS, DVec3::ZERO, turn);
        }
    }
    let from = timeline.last().time;
    timeline.go(360.0 / speed, DVec3::ZERO, turn + way * 360.0);
    timeline.repeat_from(from);
    timeline
}

/// `pose` gives the offset and turn at a share of the period.
fn cycle<'a>(seconds: f64, pose: impl Fn(f64) -> (DVec3, DVec3)) -> Timeline<'a> {
    let mut timeline = Timeline::new(pose(0.0).0, pose(0.0).1, 1.0);
    for step in 1..=STEPS {
        let (offset, turn) = pose(f64::from(step % STEPS) / f64::from(STEPS));
        timeline.go(seconds / f64::from(STEPS), offset, turn);
    }
    timeline.repeat_from(0);
    timeline
}

/// GoldSrc's accelerates evenly toward the middle of its swing.
pub fn pendulum<'a>(game: Game, entity: &Entity) -> Timeline<'a> {
    if game == Game::Quake3 {
        return quake3_pendulum(entity);
    }
    let (distance, speed) = (entity.number("distance").unwrap_or(0.0), amount(entity, "speed", 100.0).abs());
    let (start, way) = (first_turn(game, entity), axis(entity, 64, 128));
    cycle(4.0 * 2f64.sqrt() * distance.abs() / speed, |share| {
        let quarters = 4.0 * share.min(1.0 - share);
        let covered =
            if quarters < 1.0 { quarters * quarters } else { 2.0 - (2.0 - quarters) * (2.0 - quarters) };
        (DVec3::ZERO, start + way * distance * covered / 2.0)
    })
}

fn sine(entity: &Entity, share: f64) -> f64 {
    libm::sin(TAU * (share - entity.number("phase").unwrap_or(0.0)))
}

/// It swings as a rod of its length would.
fn quake3_pendulum<'a>(entity: &Entity) -> Timeline<'a> {
    const GRAVITY: f64 = 800.0;
    let length =
        entity.body.bounds().map_or(0.0, |bounds| entity.pivot().z - f64::from(bounds.min.z)).abs().max(8.0);
    let swing = DVec3::Z * amount(entity, "speed", 30.0);
    cycle(TAU * (3.0 * length / GRAVITY).sqrt(), |share| (DVec3::ZERO, swing * sine(entity, share)))
}

pub fn bobbing<'a>(entity: &Entity) -> Timeline<'a> {
    let way = [(1, DVec3::X), (2, DVec3::Y)].into_iter().find(|&(flag, _)| entity.has_flag(flag));
    let reach = way.map_or(DVec3::Z, |(_, way)| way) * amount(entity, "height", 32.0);
    cycle(amount(entity, "speed", 4.0).abs(), |share| (reach * sine(entity, share), DVec3::ZERO))
}
