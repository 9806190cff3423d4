//! Builds a brush's keyframes, one stretch after another.

use glam::{DVec3, Vec3};
use surfd_movement::{Keyframe, MovingBrush, World};

use crate::Game;
use crate::entities::entity::Entity;

#[derive(Clone)]
pub struct Timeline<'a> {
    pub keys: Vec<Keyframe>,
    pub loops_from: Option<u32>,
    /// The times at which it arrives at the nodes of a path.
    pub arrivals: Vec<(u32, &'a Entity)>,
    /// At a rate of 1, in units or degrees a second.
    pub speed: f64,
}

fn key(time: u32, offset: DVec3, turn: DVec3) -> Keyframe {
    let limit = Vec3::splat(World::LIMIT);
    let [offset, turn] = [offset, turn].map(|it| if it.is_finite() { it.as_vec3() } else { Vec3::ZERO });
    Keyframe { time, offset: offset.clamp(-limit, limit) + 0.0, turn: turn.clamp(-limit, limit) + 0.0 }
}

impl Timeline<'_> {
    pub fn new(offset: DVec3, turn: DVec3, speed: f64) -> Self {
        Self { keys: vec![key(0, offset, turn)], loops_from: None, arrivals: Vec::new(), speed }
    }

    pub fn last(&self) -> Keyframe {
        self.keys[self.keys.len() - 1]
    }

    /// With no time at all it is a jump. A timeline that is past its limits stops growing.
    pub fn go(&mut self, seconds: f64, offset: DVec3, turn: DVec3) {
        let micros = if seconds > 0.0 { ((seconds * 1e6).round() as u32).max(1) } else { 0 };
        let new = key(self.last().time.saturating_add(micros).min(MovingBrush::MAX_TIME), offset, turn);
        if self.keys.len() < MovingBrush::MAX_KEYS && new != self.last() {
            self.keys.push(new);
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        self.go(seconds, self.last().offset.as_dvec3(), self.last().turn.as_dvec3());
    }

    /// Goes round for good, from this time on.
    pub fn repeat_from(&mut self, time: u32) {
        self.loops_from = Some(time).filter(|&time| time < self.last().time);
    }
}

/// A key's value, or what the engine puts in place of 0.
pub fn amount(entity: &Entity, key: &str, default: f64) -> f64 {
    entity.number(key).filter(|&value| value != 0.0).unwrap_or(default)
}

/// The angle that a brush turns through, as pitch, yaw and roll.
pub fn axis(entity: &Entity, roll: u32, pitch: u32) -> DVec3 {
    match (entity.has_flag(roll), entity.has_flag(pitch)) {
        (true, _) => DVec3::Z,
        (_, true) => DVec3::X,
        _ => DVec3::Y,
    }
}

/// The angles that a brush has when it spawns, less those that its geometry has been given.
pub fn first_turn(game: Game, entity: &Entity) -> DVec3 {
    entity.vector("angles").filter(|_| game == Game::GoldSrc).unwrap_or_default()
}
