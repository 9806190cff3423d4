//! Finds where on a ledge the box fits, and a way there.

use glam::Vec3;

use super::{Climb, Ledge, Probe, extent};
use crate::collision::sweep::REST_GAP;
use crate::ground::is_standable;
use crate::math::{level, max, min};
use crate::{Stance, State};

/// In units above the higher hand, lowest first. A slope or a stair rises further under the front of the box.
const LIFTS: [f32; 6] = [0.0, 2.0, 6.0, 12.0, 18.0, 26.0];
/// In units: a higher or a ducked way in must get this much further to be preferred.
const WORTHWHILE: f32 = 1.0;

/// A place on the ledge that the box reaches by going straight up, across and down.
#[derive(Clone, Copy)]
struct Landing {
    stance: Stance,
    /// The height of the feet on the way across.
    crest: f32,
    feet: Vec3,
    /// How far short of the hands the box's axis stopped.
    shortfall: f32,
}

impl Probe<'_> {
    pub(super) fn find_clearance(&self, state: &State, hands: [Vec3; 2], inward: Vec3) -> Option<Ledge> {
        let start = state.position;
        let stances = &[Stance::Standing, Stance::Ducked][usize::from(state.ducked)..];
        let mut best: Option<Landing> = None;
        for (&stance, lift) in stances.iter().flat_map(|stance| LIFTS.map(|lift| (stance, lift))) {
            let to_beat = best.map_or(f32::MAX, |best| best.shortfall - WORTHWHILE);
            if to_beat <= 0.0 {
                break;
            }
            best =
                self.land(stance, start, hands, inward, lift).filter(|new| new.shortfall < to_beat).or(best);
        }
        let landing = best?;
        let climb = self.plan(start, &landing)?;
        Some(Ledge { hands, destination: landing.feet, ducked: landing.stance == Stance::Ducked, climb })
    }

    fn land(
        &self,
        stance: Stance,
        start: Vec3,
        hands: [Vec3; 2],
        inward: Vec3,
        lift: f32,
    ) -> Option<Landing> {
        let (middle, [left, right]) = (hands[0].midpoint(hands[1]), hands);
        let height = max(left.z, right.z) + REST_GAP + lift;
        let (risen, _) = self.slid(stance, start, Vec3::Z * (height - start.z));
        let (mut over, wall) = self.slid(stance, risen, level(middle - risen));
        if let Some(wall) = wall {
            // Slides along a side wall, or along the back of a sill.
            let rest = level(middle - over).reject_from_normalized(level(wall.normal).normalize_or(inward));
            let (further, _) = self.slid(stance, over, rest);
            over = if self.slid(stance, risen, further - risen).1.is_none() { further } else { over };
        }
        let fall = over.z - min(left.z, right.z) + 1.0;
        let (feet, floor) = self.slid(stance, over, Vec3::NEG_Z * max(0.0, fall));
        let shortfall = (middle - feet).dot(inward);
        let fits = shortfall <= extent(inward) && is_standable(floor?.normal) && !self.is_solid(stance, feet);
        fits.then_some(Landing { stance, crest: over.z, feet, shortfall })
    }

    /// The most graceful climb whose every tick is clear.
    fn plan(&self, start: Vec3, &Landing { stance, crest, feet, .. }: &Landing) -> Option<Climb> {
        // GoldSrc's two hulls are separate meshes, so one being free does not prove the other.
        if self.is_solid(stance, start) {
            return None;
        }
        let (at_wall, _) = self.slid(stance, start, level(feet - start));
        let (dipped, _) = self.slid(stance, start, Vec3::NEG_Z * self.rules.ledge.dip);
        let brinks = [at_wall.with_z(feet.z), at_wall.with_z(crest), start.with_z(crest)];
        let climbs = brinks.map(|brink| Climb::new(start, start.z - dipped.z, brink, feet));
        climbs.into_iter().find(|&climb| self.is_clear(stance, start, climb))
    }

    fn is_clear(&self, stance: Stance, mut from: Vec3, mut climb: Climb) -> bool {
        while let Some(to) = climb.advance(self.rules) {
            if self.slid(stance, from, to - from).1.is_some() {
                return false;
            }
            from = to;
        }
        true
    }
}
