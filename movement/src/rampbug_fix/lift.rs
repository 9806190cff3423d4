//! The default fix. It lifts the box off the face that it rides, and goes on from there if that clears
//! what was hit. The face comes from the triangles under the box, so a first landing is covered too.

use glam::Vec3;

use super::{NUDGE, SIMILAR_PLANE, WALL};
use crate::collision::sweep::{REST_GAP, Separation};
use crate::ground::{GROUND_REACH, is_standable};
use crate::math::SAME_PLANE;
use crate::math::{max, min};
use crate::slide::clip;
use crate::tick::Tick;
use crate::{Hit, Revision};

/// A hit on a broad face that takes less than this share of the speed is left alone.
const GLANCING: f32 = 0.015;
/// The same for edges and slivers. It is lower because a tick can meet several, and they add up.
const GLANCING_ON_FLAW: f32 = 0.005;
/// In units: how near a face must be to count as ridden.
const SUPPORT_REACH: f32 = 0.25;
/// In units: the second height tried on a ramp. With the rest gap it stays under 0.25, the lowest step that
/// must always block. Floors get only the first, or every kz block would be that much lower.
const HIGH_NUDGE: f32 = 3.0 / 16.0;
/// In units: how far beyond a lift's height the probe must get against the obstacle.
const PROBE_DEPTH: f32 = 0.125;
/// For each unit that it moves, a lift along an overhang must rise this far. That allows one of 30°.
const LEAST_RISE: f32 = 0.75;
/// In units: how far downhill a floor must go on to be a floor.
const LANDING_PROBE: f32 = 0.5;

/// The kinds of support, best first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Footing {
    /// The previous valid plane, still under the box.
    Remembered,
    /// A face that the box is in front of.
    Face,
    /// A ramp that the box has just dipped behind, off either end of it.
    Behind,
    /// The edge of a ramp that the box hangs on.
    Edge,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    pub normal: Vec3,
    pub triangle: u32,
    gap: f32,
}

fn is_ridable(normal: Vec3) -> bool {
    normal.z.abs() >= WALL
}

fn is_ramp(normal: Vec3) -> bool {
    is_ridable(normal) && !is_standable(normal)
}

/// Keeps the support with the lowest key, which ends in a triangle's index so that there is never a tie.
fn keep_best<Key: PartialOrd>(best: &mut Option<(Key, Support)>, key: Key, support: Support) {
    if best.as_ref().is_none_or(|(best, _)| key < *best) {
        *best = Some((key, support));
    }
}

impl Tick<'_> {
    /// Lifts the player over a hit that proves to be a flaw, and returns the plane to slide along instead.
    #[inline]
    pub fn lift_over(&mut self, hit: &Hit) -> Option<Support> {
        // Slivers can tilt a little more each, and so are not trusted for being like the last plane.
        let is_sliver = self.triangle(hit).is_sliver;
        let is_broad_face = hit.is_face && !is_sliver;
        if is_broad_face && hit.normal.dot(self.state.valid_plane) >= SAME_PLANE {
            return None;
        }
        let glancing = if is_broad_face { GLANCING } else { GLANCING_ON_FLAW } * self.state.velocity.length();
        if -self.state.velocity.dot(hit.normal) <= glancing {
            return None;
        }
        let best = self.find_support(hit.normal, is_sliver, glancing, None)?;
        self.lift_from(best, hit, glancing).or_else(|| {
            // The best support may lie buried under the one that is really ridden, or be the back of it.
            let is_r3 = self.rules.revision >= Revision::R3;
            let next = is_r3.then(|| self.find_support(hit.normal, is_sliver, glancing, Some(best)))??;
            self.lift_from(next, hit, glancing)
        })
    }

    fn lift_from(&mut self, support: Support, hit: &Hit, glancing: f32) -> Option<Support> {
        let (along, is_r3) = (clip(self.state.velocity, support.normal), self.rules.revision >= Revision::R3);
        let closing = -along.dot(hit.normal);
        let rides_ramp = is_ramp(support.normal) && -self.state.velocity.dot(support.normal) <= glancing;
        let is_obstacle = |next: &Hit| {
            // A lip can stand just before a real bend, which costs less.
            let is_bend = is_r3
                && rides_ramp
                && !hit.is_face
                && next.is_face
                && is_ramp(next.normal)
                && -along.dot(next.normal) < closing - glancing;
            !is_bend && next.normal.dot(support.normal) < SIMILAR_PLANE
                || next.normal.dot(hit.normal) > SAME_PLANE
        };
        let probe = |height| along * ((PROBE_DEPTH + height) / closing);
        // The way up leads along a lip that overhangs.
        let up =
            Some(clip(support.normal, hit.normal)).filter(|up| is_r3 && up.dot(support.normal) > LEAST_RISE);
        let (feet, up) = (self.state.position, up.map_or(support.normal, |up| up / up.dot(support.normal)));
        let lifted =
            if closing > glancing { self.lift_clear(feet, support, up, probe, is_obstacle)? } else { feet };
        self.report_nudge(support.normal, hit.normal);
        self.state.position = lifted;
        Some(support)
    }

    /// The face that the player rides, such that sliding along it would still run into the obstacle. For a
    /// player who comes down on a sliver it is enough that a ramp lies just under it, to land on instead.
    fn find_support(
        &mut self,
        obstacle: Vec3,
        is_on_sliver: bool,
        glancing: f32,
        tried: Option<Support>,
    ) -> Option<Support> {
        let (velocity, remembered) = (self.state.velocity, self.state.valid_plane);
        let (mut best, is_r3) = (None, self.rules.revision >= Revision::R3);
        self.for_each_near(self.state.stance(), self.state.position, SUPPORT_REACH, |index, near| {
            let Separation { gap, axis, face_gap, face_normal, is_sliver } = near;
            let mut offer = |footing: Footing, normal: Vec3, gap: f32| {
                let is_tried = |it: Support| it.normal.dot(normal) >= SAME_PLANE && gap > it.gap - REST_GAP;
                if tried.is_some_and(|tried| footing > Footing::Face || is_tried(tried)) {
                    return;
                }
                let is_under_sliver = is_on_sliver
                    && !is_sliver
                    && footing <= Footing::Face
                    && is_ramp(normal)
                    // A ceiling beside a narrow overhang is not what that lies on.
                    && (!is_r3 || normal.z > 0.0 || normal.dot(obstacle) >= SIMILAR_PLANE)
                    && velocity.dot(normal) < 0.0
                    && normal.dot(obstacle) < SAME_PLANE;
                let is_ridden = match footing {
                    // The side of the box can ride a rim, whose normal is then a wall's. But an edge that costs
                    // about as much as the obstacle is just the same corner.
                    Footing::Edge if is_r3 => velocity.dot(normal) > velocity.dot(obstacle) / 2.0,
                    // A floor or a ceiling that costs more than the obstacle is not being ridden.
                    _ if is_r3 && !is_ramp(normal) => {
                        is_ridable(normal) && velocity.dot(normal) > velocity.dot(obstacle)
                    }
                    _ => is_ridable(normal),
                };
                if is_ridden && (is_under_sliver || -clip(velocity, normal).dot(obstacle) > glancing) {
                    keep_best(
                        &mut best,
                        (is_sliver, footing, -velocity.dot(normal), index),
                        Support { normal, triangle: index, gap },
                    );
                }
            };
            if face_gap >= 0.0 {
                let is_remembered = face_normal.dot(remembered) >= SAME_PLANE;
                offer(if is_remembered { Footing::Remembered } else { Footing::Face }, face_normal, face_gap);
            } else if is_ramp(face_normal) {
                // Clipping to a face that the box would not have met is a deflection of its own, but the
                // next facet of a curve would have been met.
                let is_next_facet = (SIMILAR_PLANE..SAME_PLANE).contains(&face_normal.dot(remembered));
                if face_gap >= -HIGH_NUDGE && (is_next_facet || -velocity.dot(face_normal) < glancing) {
                    offer(Footing::Behind, face_normal, face_gap);
                }
                offer(Footing::Edge, axis, gap);
            }
        });
        best.map(|(_, support)| support)
    }

    /// The lowest lift from which a probe meets no obstacle. Heights are measured from the support, not
    /// from the box, so that lifts cannot add up to climb a real step.
    fn lift_clear(
        &mut self,
        feet: Vec3,
        support: Support,
        up: Vec3,
        probe: impl Fn(f32) -> Vec3,
        is_obstacle: impl Fn(&Hit) -> bool,
    ) -> Option<Vec3> {
        let heights: &[f32] = if is_standable(support.normal) { &[NUDGE] } else { &[NUDGE, HIGH_NUDGE] };
        // Enough for a box that has crept inside the rest gap.
        let most = if self.rules.revision >= Revision::R3 { HIGH_NUDGE + REST_GAP } else { HIGH_NUDGE };
        for &height in heights {
            let lift = up * min(most, max(0.0, REST_GAP + height - support.gap));
            if self.sweep(feet, lift).is_some() {
                return None;
            }
            if self.sweep(feet + lift, probe(height)).is_none_or(|next| !is_obstacle(&next)) {
                return Some(feet + lift);
            }
        }
        None
    }

    /// Whether the ground just found is only the top of a lip in a ramp.
    pub fn is_false_landing(&mut self, ground: &Hit) -> bool {
        let (feet, down) = (self.state.position, self.probe_down(GROUND_REACH));
        let contact = feet + down * ground.fraction;
        let cleared = if let Some(ramp) = self.find_ramp(contact) {
            let downhill = clip(Vec3::NEG_Z, ramp.normal).normalize() * LANDING_PROBE;
            let is_obstacle =
                |next: &Hit| is_standable(next.normal) || next.normal.dot(ramp.normal) < SIMILAR_PLANE;
            self.lift_clear(contact, ramp, ramp.normal, |_| downhill, is_obstacle).map(|_| ramp)
        } else {
            // A quarter of the box can reach past the ramp that holds the rest, to a sill far below it.
            let Some(quarter) = self.quarter.take() else { return false };
            let ramp = self.find_ramp(feet);
            self.quarter = Some(quarter);
            let probe = |_| down - Vec3::Z * LANDING_PROBE;
            let is_floor = |next: &Hit| is_standable(next.normal);
            ramp.filter(|&ramp| self.lift_clear(feet, ramp, ramp.normal, probe, is_floor).is_some())
        };
        cleared.inspect(|ramp| self.report_nudge(ramp.normal, ground.normal)).is_some()
    }

    /// The nearest ramp that a box at `feet` is in front of.
    fn find_ramp(&mut self, feet: Vec3) -> Option<Support> {
        let mut nearest = None;
        self.for_each_near(self.state.stance(), feet, SUPPORT_REACH, |triangle, near| {
            if near.face_gap >= 0.0 && near.face_normal.z > 0.0 && is_ramp(near.face_normal) {
                let support = Support { normal: near.face_normal, triangle, gap: near.face_gap };
                keep_best(&mut nearest, (near.is_sliver, near.gap, triangle), support);
            }
        });
        nearest.map(|(_, ramp)| ramp)
    }
}
