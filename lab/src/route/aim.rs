//! Which target a try aims at.

use fastrand::Rng;
use glam::Vec3;
use surfd_movement::{Rules, State, World};

use super::archive::Archive;
use super::movers::Movers;
use super::node::Progress;
use super::targets::{Kind, Target, Targets};

/// Targets drawn in the hope of one that has not been reached.
const DRAWS: usize = 24;
/// In seconds. A longer wait is made of several, if something moves meanwhile.
const LONGEST_WAIT: f32 = 16.0;
/// In units: about how high a ducking player gets their feet.
const JUMP: f32 = 68.0;
/// In units: a moving floor that is further off is better waited for.
const BOARDING: f32 = 400.0;

pub struct Aim<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub is_surf: bool,
    pub targets: &'a Targets,
    pub movers: &'a Movers<'a>,
    pub archive: &'a Archive,
}

impl Aim<'_> {
    pub fn choose(&self, state: &State, progress: Progress, seed: u32) -> Option<Target> {
        let (mut rng, guide) = (Rng::with_seed(u64::from(seed) << 32), &self.archive.guide);
        let (wants_new, draws) = (rng.u8(..3) > 0, if rng.u8(..8) == 0 { 0 } else { DRAWS });
        let is_guided =
            rng.f32() < if self.is_surf { 0.4 } else { 0.15 } && guide.distance(state.position).is_some();
        let (may_be_hidden, mut last) = (is_guided || rng.u8(..3) == 0, None);
        let movers = Vec::from_iter(self.movers.near(state.position).map(|solid| solid.brush));
        let is_boarding = !movers.is_empty() && rng.u8(..3) == 0;
        let is_close = |it: &Target| {
            it.place(self.world, state).distance(state.position) < BOARDING + state.velocity.length()
        };
        let pick = |_| match is_guided {
            _ if is_boarding => self.targets.pick_on(*rng.choice(&movers)?, &mut rng).filter(is_close),
            true => self.targets.pick_ahead(guide, state, self.rules, &mut rng),
            false => self.targets.pick(self.world, state, self.rules, &mut rng),
        };
        for target in (0..draws).filter_map(pick) {
            last = Some(target);
            let target = Target::fixed(target.place(self.world, state), target.kind);
            if !wants_new
                || self.is_new(target, progress) && (may_be_hidden || self.is_in_reach(target, state))
            {
                break;
            }
        }
        // A box can stand on a floor by its very edge.
        let stray = Vec3::new(2.0 * rng.f32() - 1.0, 2.0 * rng.f32() - 1.0, 0.0) * Rules::HALF_WIDTH;
        last.map(|target| Target { feet: target.feet + stray, ..target })
    }

    /// In seconds, before a try sets off.
    pub fn wait(&self, state: &State, seed: u32) -> f32 {
        let mut rng = Rng::with_seed(u64::from(seed) << 16);
        let waits = state.on_ground && rng.u8(..5) == 0 && self.movers.near(state.position).next().is_some();
        if waits { LONGEST_WAIT * rng.f32().powi(3) } else { 0.0 }
    }

    pub fn is_new(&self, target: Target, progress: Progress) -> bool {
        !self.archive.has_been_near(target.feet, progress)
    }

    /// From a floor, that means in sight and not too high for a jump.
    pub fn is_in_reach(&self, target: Target, state: &State) -> bool {
        let (way, eyes) = (target.feet - state.position, state.position + Vec3::Z * JUMP);
        !state.on_ground
            || (way.z < JUMP || target.kind != Kind::Floor) && self.world.ray(eyes, way).is_none()
    }
}
