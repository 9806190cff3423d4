//! Rides generated ramps, whose ideal form is known.

pub mod judge;
pub mod kinds;
pub mod obstacles;
pub mod shape;

use fastrand::Rng;
use glam::DVec3;
use surfd_maps::Draft;
use surfd_movement::{Rules, World};

use self::kinds::Kind;
use self::shape::Facet;
use super::rider::{Move, Rider, Start};
use super::{RunStats, between};

const TICKS: u32 = 64;

pub struct Ramp {
    kind: Kind,
    facets: Vec<Facet>,
    #[cfg(test)]
    pub map: surfd_maps::Map,
    world: World,
}

impl Ramp {
    pub fn new(rng: &mut Rng, kind: Kind, is_far: bool) -> Self {
        let facets = shape::facets(rng, kind.is_curved(), is_far);
        let mut draft = Draft::new("ramp");
        kind.build(rng, &facets, &mut draft);
        Self::of(kind, facets, draft)
    }

    fn of(kind: Kind, facets: Vec<Facet>, draft: Draft) -> Self {
        let map = draft.bake().expect("generated ramps are within every limit");
        Self {
            kind,
            facets,
            world: map.to_world(),
            #[cfg(test)]
            map,
        }
    }

    /// One run, which ends at its first rampbug.
    pub fn ride(&self, rng: &mut Rng, rider: &mut Rider, rules: &Rules, stats: &mut RunStats) {
        let first = if self.kind == Kind::RampEnd { self.facets.len() - 3 } else { 1 };
        let is_landing = rng.bool();
        let mut symptom = None;
        self.follow(rng, rider, rules, first, is_landing, |nearby, step| {
            stats.count_tick(step);
            symptom = judge::judge(nearby, step);
            symptom.is_none()
        });
        stats.count_run(symptom);
    }

    /// Strafes into the ramp from facet `first` until `watch` says to stop, time is up, or an edge is near.
    pub fn follow(
        &self,
        rng: &mut Rng,
        rider: &mut Rider,
        rules: &Rules,
        first: usize,
        is_landing: bool,
        mut watch: impl FnMut(&[Facet], &Move) -> bool,
    ) {
        let (mut at, last) = (first, self.facets.len() - 1);
        let facet = &self.facets[at];
        let climb = between(rng, -8.0, 8.0).to_radians();
        let start = Start {
            contact: facet.point(between(rng, 0.4, 0.6), between(rng, 0.4, 0.6)),
            normal: facet.normal,
            direction: facet.along * climb.cos() + facet.uphill() * climb.sin(),
            is_landing,
            ducked: false,
        };
        rider.start(rng, rules, &start);
        for _ in 0..TICKS {
            let step = rider.strafe(&self.world, self.facets[at].along, self.facets[at].normal);
            let from = at.saturating_sub(1);
            while at < last && self.facets[at].shares(step.to).0 > 1.0 {
                at += 1;
            }
            if !watch(&self.facets[from..=last.min(at + 1)], &step) || self.is_near_an_edge(at, step.to) {
                return;
            }
        }
    }

    /// Past an edge the ideal ramp no longer says what should happen, except off the end.
    fn is_near_an_edge(&self, at: usize, centre: DVec3) -> bool {
        let (along, up) = self.facets[at].shares(centre);
        let past_end =
            if at + 1 == self.facets.len() { (along - 1.0) * self.facets[at].length() } else { f64::MIN };
        !(0.1..0.9).contains(&up) || past_end > if self.kind == Kind::RampEnd { 128.0 } else { -112.0 }
    }
}
