//! The other half of the measurement: a fix must not let a surfer through anything real.

use fastrand::Rng;
use surfd_maps::{Draft, Mesh};
use surfd_movement::Rules;

use super::kinds::{Kind, add_triangle, add_wedge};
use super::{Ramp, judge, shape};
use crate::rampbugs::rider::Rider;

/// The heights of the steps, in units. `None` is a wall with no thickness.
pub const OBSTACLES: [Option<f64>; 4] = [None, Some(0.25), Some(1.0), Some(2.0)];
/// The facet at whose start the obstacle stands.
const PLACE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    NotReached,
    Blocked,
    Passed,
}

pub struct Obstructed {
    pub ramp: Ramp,
    is_wall: bool,
}

impl Obstructed {
    pub fn new(rng: &mut Rng, step: Option<f64>, is_far: bool) -> Self {
        let facets = shape::facets(rng, false, is_far);
        let mut draft = Draft::new("obstacle");
        for (index, facet) in facets.iter().enumerate() {
            add_wedge(&mut draft, facet, step.filter(|_| index >= PLACE).unwrap_or(0.0), 0.0, 0.0);
        }
        if step.is_none() {
            let ([foot, crest], up) = (facets[PLACE].corners[0], facets[PLACE].normal * 512.0);
            let mut wall = Mesh::default();
            add_triangle(&mut wall, [foot, crest, crest + up]);
            add_triangle(&mut wall, [foot, crest + up, foot + up]);
            draft.add_mesh(wall);
        }
        Self { ramp: Ramp::of(Kind::FlushWedges, facets, draft), is_wall: step.is_none() }
    }

    /// A step is passed if the surfer gets beyond it without being knocked; a wall, if they get beyond at all.
    pub fn ride(&self, rng: &mut Rng, rider: &mut Rider, rules: &Rules) -> Outcome {
        let beyond = &self.ramp.facets[PLACE];
        let mut outcome = Outcome::NotReached;
        self.ramp.follow(rng, rider, rules, 1, false, |nearby, step| {
            if judge::judge(nearby, step).is_some() {
                outcome = Outcome::Blocked;
            }
            let is_settled = outcome == Outcome::Blocked && !self.is_wall;
            if !is_settled && beyond.shares(step.to).0 * beyond.length() > 24.0 {
                outcome = Outcome::Passed;
            }
            !is_settled && outcome != Outcome::Passed
        });
        outcome
    }
}
