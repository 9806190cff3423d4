//! Moves the player for one tick, sliding along whatever is in the way: TryPlayerMove in Source, and
//! FlyMove in GoldSrc.

mod crease;
mod stock;

use glam::Vec3;

use self::crease::KeptPlanes;
use self::stock::StockPlanes;
use crate::collision::region::to_lanes;
use crate::collision::sweep::{REST_GAP, block_gap};
use crate::ground::is_standable;
use crate::math::{SAME_PLANE, max};
use crate::tick::Tick;
use crate::{Fix, Hit, Revision};

const STOCK_BUMPS: u32 = 4;
/// With four, lifts and creases can use up a tick's sweeps before its time.
const FIXED_BUMPS: u32 = 8;
/// In units a second: enough to outweigh rounding, and too little to feel.
const PARTING_SPEED: f32 = 1.0 / 32.0;
/// In units: the deepest overlap that is put down to rounding and undone.
const MOST_RESTORED: f32 = 0.125;

/// Removes the part of a velocity that runs into a plane.
#[inline]
pub(crate) fn clip(velocity: Vec3, normal: Vec3) -> Vec3 {
    let into = velocity.dot(normal);
    if into < 0.0 { velocity - normal * into } else { velocity }
}

/// The moment at which a slide met something.
#[derive(Clone, Copy)]
pub(crate) struct Collision {
    pub feet: Vec3,
    pub normal: Vec3,
    /// Before it was deflected.
    pub velocity: Vec3,
    /// The share of the tick still to go.
    pub time_left: f32,
    /// The length of the path up to here.
    pub waypoints: usize,
}

impl Tick<'_> {
    /// Returns the first real collision.
    #[inline]
    pub fn slide(&mut self) -> Option<Collision> {
        self.slide_for(1.0)
    }

    /// Slides through the last `share` of the tick.
    #[inline(always)]
    pub fn slide_for(&mut self, share: f32) -> Option<Collision> {
        if self.state.velocity == Vec3::ZERO {
            return None;
        }
        let mut hit = None;
        self.advance(self.travel() * share, false, &mut hit);
        if hit.is_none() {
            self.mark_path(1.0);
            return None;
        }
        self.slide_from(&mut hit, share)
    }

    /// The rest of a slide, once its first move has `met` something.
    #[inline(never)]
    fn slide_from(&mut self, met: &mut Option<Hit>, share: f32) -> Option<Collision> {
        let is_airborne = !self.state.on_ground && !self.state.on_ladder;
        let lifts = is_airborne && self.rules.fix == Fix::On;
        let cures_creases = lifts && !self.is_goldsrc();
        let mut bumps = if cures_creases { FIXED_BUMPS } else { STOCK_BUMPS };
        let (initial, mut kept, mut stock) = (self.state.velocity, KeptPlanes::NONE, None);
        let mut time_left = share;
        let mut was_blocked = false;
        let mut bump = 0;
        let mut first = None;
        let mut lifted_over = Vec3::ZERO;
        while bump < bumps && self.state.velocity != Vec3::ZERO {
            if bump > 0 {
                self.advance(self.travel() * time_left, was_blocked, met);
            }
            bump += 1;
            let Some(hit) = met else {
                self.mark_path(1.0);
                return first;
            };
            was_blocked = hit.fraction == 0.0;
            time_left -= time_left * hit.fraction;
            self.mark_path(1.0 - time_left);

            // A plane that blocks again straight after a lift is real, whatever the probe said.
            let is_back = was_blocked && lifted_over.dot(hit.normal) >= SAME_PLANE;
            let support = if lifts && !is_back { self.lift_over(hit) } else { None };
            lifted_over = if support.is_some() { hit.normal } else { Vec3::ZERO };
            if support.is_some() {
                // GoldSrc's four bumps shape its creases, so it gets more only to make up for lifts.
                bumps = FIXED_BUMPS.min(bumps + 1);
            } else {
                self.restore_gap(hit);
                let (feet, velocity) = (self.state.position, self.state.velocity);
                let waypoints = self.scratch.path.points().len();
                first.get_or_insert(Collision { feet, normal: hit.normal, velocity, time_left, waypoints });
            }
            let (normal, triangle) =
                support.map_or((hit.normal, hit.triangle), |support| (support.normal, support.triangle));
            self.state.valid_plane = normal;

            let velocity = self.state.velocity;
            if support.is_none() && was_blocked && velocity.dot(normal) > -PARTING_SPEED / 4.0 {
                // Only rounding runs into this plane, and clipping again would not end that.
                self.state.velocity += normal * PARTING_SPEED;
                continue;
            }
            if support.is_some() && !cures_creases && velocity.dot(normal) >= 0.0 {
                // The stock clip would pull a player who is leaving the support back down to it.
                continue;
            }
            self.state.velocity = if cures_creases {
                kept.deflect(velocity, normal, triangle, |kept| self.gap_to(kept))
            } else {
                let rebound = self.rules.bounce * (1.0 - self.state.surface_friction);
                let stock =
                    stock.get_or_insert_with(|| StockPlanes::new(initial, is_airborne, self.is_goldsrc()));
                stock.deflect(velocity, normal, !was_blocked || support.is_some(), rebound)
            };
        }
        if was_blocked && time_left == share && !cures_creases {
            self.state.velocity = Vec3::ZERO;
        }
        if lifts && self.state.velocity != Vec3::ZERO {
            // Entering a crease can take every bump. The velocity is the engine's, but the time is not lost.
            self.advance(self.travel() * time_left, was_blocked, met);
            if let Some(side) = met.filter(|_| self.rules.revision >= Revision::R3) {
                time_left -= time_left * side.fraction;
                self.mark_path(1.0 - time_left);
                let crease = side.normal.cross(self.state.valid_plane).normalize_or_zero();
                self.advance(crease * crease.dot(self.travel() * time_left), true, met);
            }
            self.mark_path(1.0 - met.map_or(0.0, |hit| time_left - time_left * hit.fraction));
        }
        first
    }

    /// Moves as far along `delta` as possible, and says what it `met`.
    #[inline(always)]
    fn advance(&mut self, delta: Vec3, was_blocked: bool, met: &mut Option<Hit>) {
        let start = self.state.position;
        self.sweep_into(to_lanes(start), to_lanes(delta), met);
        let Some(hit) = met else {
            self.state.position = start + delta;
            return;
        };
        if self.rules.fix == Fix::Classic
            && let Some(retry) = self.retry_shifted(delta, hit, was_blocked)
        {
            (self.state.position, *met) = (retry.end, retry.hit);
        } else {
            self.state.position = start + delta * hit.fraction;
        }
    }

    /// Backs off a surface that the box has crept close to, before rounding can take it inside.
    #[inline]
    fn restore_gap(&mut self, hit: &Hit) {
        let least = if self.rules.revision >= Revision::R3 { REST_GAP / 4.0 } else { REST_GAP / 2.0 };
        if hit.gap < least && hit.gap > -MOST_RESTORED {
            self.back_off(hit);
        }
    }

    /// In a wedge the way off one side is into another, so each side met is added to the direction. The
    /// engines let a player lie deep in a wedge, so that is kept for when an overlap is near.
    fn back_off(&mut self, hit: &Hit) {
        let (normal, distance) = (hit.normal, REST_GAP - hit.gap);
        // Straight up from a floor, or it would count as progress when a slide is compared with a step.
        let is_floor = self.rules.revision >= Revision::R3 && is_standable(normal);
        let mut way = if is_floor { Vec3::Z } else { normal };
        for _ in 0..if hit.gap < block_gap(self.rules.revision) / 2.0 { 3 } else { 1 } {
            let delta = way * (distance / max(way.dot(normal), distance / MOST_RESTORED / 2.0));
            let Some(side) = self.sweep(self.state.position, delta) else {
                self.state.position += delta;
                return;
            };
            way = (way + side.normal).normalize_or_zero();
        }
    }
}
