//! The published fix, kept for comparison: retry a suspect sweep in parallel, shifted along the previous
//! valid plane or, failing that, in each of 26 directions.

use glam::Vec3;

use super::{NUDGE, SIMILAR_PLANE, WALL};
use crate::Hit;
use crate::ground::{GROUND_REACH, is_standable};
use crate::tick::Tick;

const SHIFTS: [f32; 4] = [NUDGE / 4.0, NUDGE / 2.0, NUDGE * 0.75, NUDGE];
/// The looser cosine that the largest shift is judged by.
const ROUGHLY_SIMILAR: f32 = 0.95;

/// What stands in for a suspect sweep.
pub(crate) struct Retry {
    pub end: Vec3,
    pub hit: Option<Hit>,
}

/// Every vector of −1, 0 and 1 but the zero one, with z changing fastest.
fn neighbour_directions() -> impl Iterator<Item = Vec3> {
    const STEPS: [f32; 3] = [0.0, -1.0, 1.0];
    (1..27).map(|index| Vec3::new(STEPS[index / 9], STEPS[index / 3 % 3], STEPS[index % 3]))
}

impl Tick<'_> {
    /// `None` when the hit is not suspect, or is there from every side and so is real. At worst this takes
    /// 27 directions of five sweeps each.
    pub fn retry_shifted(&mut self, delta: Vec3, hit: &Hit, was_blocked: bool) -> Option<Retry> {
        let (start, valid) = (self.state.position, self.state.valid_plane);
        let is_unlike = hit.normal.dot(valid) < SIMILAR_PLANE && valid.z >= WALL;
        if valid == Vec3::ZERO || !(is_unlike || was_blocked && hit.fraction == 0.0) {
            return None;
        }
        let shifted = self.retry_toward(valid, delta, hit).or_else(|| {
            neighbour_directions().filter(|direction| direction.dot(valid) > 0.0).find_map(|direction| {
                self.sweep(start, direction * NUDGE)
                    .is_none()
                    .then(|| self.retry_toward(direction, delta, hit))?
            })
        })?;
        self.report_nudge(valid, hit.normal);
        // The way back to the original end can meet the ramp, nothing, or the false plane again.
        let (end, back) = self.slid(shifted.end, start + delta - shifted.end);
        if let (None, Some(back)) = (shifted.hit, back) {
            self.state.valid_plane = back.normal;
        }
        Some(Retry { end, hit: shifted.hit })
    }

    fn retry_toward(&mut self, direction: Vec3, delta: Vec3, suspect: &Hit) -> Option<Retry> {
        let valid = self.state.valid_plane;
        SHIFTS.into_iter().find_map(|shift| {
            let start = self.state.position + direction * shift;
            let (end, hit) = self.slid(start, delta);
            let is_better = hit.is_none_or(|hit| {
                let likeness = hit.normal.dot(valid);
                let is_new = hit.normal.dot(suspect.normal) < ROUGHLY_SIMILAR;
                hit.fraction > 0.1 && likeness >= SIMILAR_PLANE
                    || shift == NUDGE && likeness > ROUGHLY_SIMILAR && is_new
            });
            (is_better && !self.is_solid(self.state.stance(), start)).then_some(Retry { end, hit })
        })
    }

    /// Moves a falling surfer off a floor that is gone a nudge further from the ramp. True if it did.
    pub fn nudge_off_false_landing(&mut self, ground: &Hit) -> bool {
        let valid = self.state.valid_plane;
        let was_surfing = valid != Vec3::ZERO && !is_standable(valid) && self.state.velocity.z <= -64.0;
        if !was_surfing || ground.fraction >= 0.95 || ground.normal.dot(valid) >= SIMILAR_PLANE {
            return false;
        }
        let shifted = self.state.position + valid * NUDGE;
        let is_false = !self.is_solid(self.state.stance(), shifted)
            && self
                .sweep(shifted, self.probe_down(GROUND_REACH))
                .is_none_or(|hit| hit.normal.dot(valid) >= SIMILAR_PLANE);
        if is_false {
            self.report_nudge(valid, ground.normal);
            self.state.position = shifted;
        }
        is_false
    }
}
