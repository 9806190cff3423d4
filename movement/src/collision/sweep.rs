//! The exact sweep of a box against a triangle, on 13 separating axes.
//!
//! It uses two shells. A move is blocked only when it would enter the inner one, and then stops at the
//! outer one. A box at rest is therefore clear of what blocks it, and rounding cannot carry it into the
//! side of the next triangle, which is how a single shell makes rampbugs on a flat ramp.

use glam::Vec3;
use wide::f32x4;

use super::mesh::Triangle;
use crate::math::{max, min};
use crate::{Bounds, Revision};

/// In units, along the normal: how far from a surface a blocked move stops. Both engines use this value.
pub(crate) const REST_GAP: f32 = 1.0 / 32.0;
/// In units: bounds padded by this hold every triangle that a sweep can report, despite rounding.
const BOUNDS_MARGIN: f32 = 1.0 / 16.0;
/// The least vertical part of a normal that can be stood on.
pub(crate) const STANDABLE: f32 = 0.7;
/// Keeps a division by a closing distance of zero finite.
const LEAST_CLOSING: f32 = 1e-20;

/// In units: how near a move may come without being blocked. The engines allow any distance, but this must exceed
/// the rounding of a position, which is 0.001 at coordinate 16,000.
#[inline]
pub(crate) fn block_gap(revision: Revision) -> f32 {
    if revision >= Revision::R3 { 1.0 / 512.0 } else { 1.0 / 128.0 }
}

/// Of two faces that both block at once, the engines mostly meet the nearer: rounding leaves the one being ridden
/// just outside the outer shell as often as not.
#[inline]
fn face_rank(revision: Revision, fraction: f32, gap: f32) -> f32 {
    if is_well_inside_shell(revision, gap) { gap - REST_GAP } else { fraction }
}

#[inline]
fn is_well_inside_shell(revision: Revision, gap: f32) -> bool {
    revision >= Revision::R3 && gap < REST_GAP - block_gap(revision)
}

/// Where a sweep stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the move that can be made.
    pub fraction: f32,
    /// Unit length, pointing at the mover.
    pub normal: Vec3,
    /// An index into the mesh's faces. A triangle of a moving brush has a number above them all.
    pub triangle: u32,
    /// Along the normal, before the move. Negative when the box began overlapping the triangle.
    pub(crate) gap: f32,
    /// The normal is the triangle's own, not that of an edge or a corner.
    pub(crate) is_face: bool,
    /// Orders hits on different triangles.
    pub(crate) rank: f32,
}

impl Hit {
    /// Ties go to the lower index, so that no result depends on the order in which triangles are tried.
    #[inline]
    pub(crate) fn keep_if_first(self, first: &mut Option<Self>) {
        if first.is_none_or(|first| (self.rank, self.triangle) < (first.rank, first.triangle)) {
            *first = Some(self);
        }
    }
}

/// A box on the move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub centre: Vec3,
    pub half: Vec3,
    pub delta: Vec3,
    pub revision: Revision,
}

impl Motion {
    /// In units. A true point could slip between two triangles that both round it to their outside.
    pub const POINT_HALF: Vec3 = Vec3::splat(1.0 / 512.0);

    /// Rays are the same under every revision.
    pub fn ray(from: Vec3, delta: Vec3) -> Self {
        Self { centre: from, half: Self::POINT_HALF, delta, revision: Revision::R2 }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::swept(self.centre, self.half + BOUNDS_MARGIN, self.delta)
    }
}

/// How far a box at rest is from a triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The largest gap on any axis: negative on overlap, and otherwise at most the true distance.
    pub gap: f32,
    pub axis: Vec3,
    /// The gap to the triangle's plane, on the side where the box's centre is.
    pub face_gap: f32,
    pub face_normal: Vec3,
    pub is_sliver: bool,
}

/// Four unit axes that are all square to one box axis, so that two coordinates describe each: three
/// across the triangle's edges, and one along a box axis.
#[derive(Clone, Copy, Debug)]
struct AxisGroup {
    u: f32x4,
    v: f32x4,
    /// The triangle's extent on each axis, measured from its first corner.
    low: f32x4,
    high: f32x4,
}

/// The two coordinates that group `k` works in.
#[inline(always)]
fn plane_of(vector: Vec3, k: usize) -> (f32, f32) {
    (vector[(k + 1) % 3], vector[(k + 2) % 3])
}

// `fast_min` and `fast_max` may return either zero on a tie. That never shows: their results are only
// compared, or clamped by `math::max`.
impl AxisGroup {
    #[inline(always)]
    fn new(second: Vec3, third: Vec3, k: usize) -> Self {
        let ((bu, bv), (cu, cv)) = (plane_of(second, k), plane_of(third, k));
        let u = f32x4::from_array([-bv, bv - cv, cv, 1.0]);
        let v = f32x4::from_array([bu, cu - bu, -cu, 0.0]);
        let length = (u * u + v * v).sqrt();
        // An edge along the box axis has no cross product; any other axis is harmless in its place.
        let usable = length.simd_gt(f32x4::splat(1e-6));
        let length = usable.select(length, f32x4::ONE);
        let u = usable.select(u, f32x4::ONE) / length;
        let v = usable.select(v, f32x4::ZERO) / length;
        let (b, c) = (u * bu + v * bv, u * cu + v * cv);
        Self { u, v, low: b.fast_min(c).fast_min(f32x4::ZERO), high: b.fast_max(c).fast_max(f32x4::ZERO) }
    }

    #[inline(always)]
    fn project(&self, vector: Vec3, k: usize) -> f32x4 {
        let (u, v) = plane_of(vector, k);
        self.u * u + self.v * v
    }

    /// The gaps on the positive and on the negative side of the triangle.
    #[inline(always)]
    fn gaps(&self, offset: Vec3, half: Vec3, k: usize) -> (f32x4, f32x4) {
        let (half_u, half_v) = plane_of(half, k);
        let radius = self.u.abs() * half_u + self.v.abs() * half_v;
        let centre = self.project(offset, k);
        (centre - self.high - radius, self.low - centre - radius)
    }

    fn axis(&self, lane: usize, k: usize) -> Vec3 {
        let mut axis = Vec3::ZERO;
        axis[(k + 1) % 3] = self.u.as_array()[lane];
        axis[(k + 2) % 3] = self.v.as_array()[lane];
        axis
    }
}

/// A triangle with its axes worked out. They do not depend on the box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prepared {
    groups: [AxisGroup; 3],
    corner: Vec3,
    normal: Vec3,
    index: u32,
    is_sliver: bool,
}

impl Prepared {
    pub fn new(index: u32, triangle: &Triangle) -> Self {
        let [corner, second, third] = triangle.corners;
        let (second, third) = (second - corner, third - corner);
        let group = |k| AxisGroup::new(second, third, k);
        Self {
            groups: [group(0), group(1), group(2)],
            corner,
            normal: triangle.normal,
            index,
            is_sliver: triangle.is_sliver,
        }
    }

    pub fn index(&self) -> u32 {
        self.index
    }

    /// False only if no hit on this triangle could rank below zero.
    #[inline]
    pub fn may_rank_first(&self, motion: &Motion) -> bool {
        let gap = self.normal.dot(motion.centre - self.corner) - self.normal.abs().dot(motion.half);
        is_well_inside_shell(motion.revision, gap)
    }

    #[inline]
    pub fn sweep(&self, motion: &Motion) -> Option<Hit> {
        let Motion { half, delta, revision, .. } = *motion;
        let block_gap = block_gap(revision);
        let offset = motion.centre - self.corner;

        // On every axis, "ahead" is the gap that the move closes and "behind" the one that it opens.
        let along = self.normal.dot(delta);
        let facing = if along > 0.0 { -self.normal } else { self.normal };
        let (height, radius, closing) = (facing.dot(offset), self.normal.abs().dot(half), along.abs());
        let (ahead, behind) = (height - radius, -height - radius);
        if behind >= 0.0 || ahead - closing >= block_gap || (ahead >= 0.0 && closing == 0.0) {
            return None;
        }
        let divisor = max(closing, LEAST_CLOSING);
        let (face_contact, face_exit) = ((ahead - block_gap) / divisor, -behind / divisor);

        let mut contacts = [f32x4::ZERO; 3];
        let (mut last_contact, mut first_exit) = (f32x4::splat(face_contact), f32x4::splat(face_exit));
        let mut misses = f32x4::ZERO;
        for (k, group) in self.groups.iter().enumerate() {
            let (positive, negative) = group.gaps(offset, half, k);
            let along = group.project(delta, k);
            let flipped = along.simd_gt(f32x4::ZERO);
            let (ahead, behind) = (flipped.select(negative, positive), flipped.select(positive, negative));
            misses |= behind.simd_ge(f32x4::ZERO) | (ahead.simd_ge(f32x4::ZERO) & along.simd_eq(f32x4::ZERO));
            let per_unit = f32x4::ONE / along.abs().fast_max(f32x4::splat(LEAST_CLOSING));
            contacts[k] = (ahead - block_gap) * per_unit;
            last_contact = last_contact.fast_max(contacts[k]);
            first_exit = first_exit.fast_min(-behind * per_unit);
        }
        if misses.any() {
            return None;
        }
        let contact = last_contact.to_array().into_iter().fold(face_contact, max);
        let exit = first_exit.to_array().into_iter().fold(1.0, min);
        if contact >= exit {
            let is_due =
                revision >= Revision::R3 && contact < 1.0 && along < 0.0 && ahead > 0.0 && !self.is_sliver;
            return is_due.then(|| self.parting_hit(motion, ahead, closing, exit))?;
        }

        // While the box is still outside the plane it has met the face, whichever axis closed last.
        if contact == face_contact && contact >= 0.0 || ahead - closing * max(0.0, contact) > 0.0 {
            let fraction = max(0.0, (ahead - REST_GAP) / divisor);
            // The back of a face is usually buried, as a flat top is behind the ramp that leads up to it.
            let rank = if along > 0.0 { max(0.0, contact) } else { face_rank(revision, fraction, ahead) };
            return Some(self.hit(fraction, facing, ahead, true, rank));
        }
        if contact < 0.0 {
            let Separation { gap, axis, face_normal, .. } = self.separation(motion.centre, half);
            return (axis.dot(delta) < 0.0).then(|| self.hit(0.0, axis, gap, axis == face_normal, 0.0));
        }
        Some(self.edge_hit(motion, &contacts, contact))
    }

    /// For a box that would end behind the face's plane, but passes its edge first. The engines time a contact at
    /// the outer shell, so a surfer gets one last clip from a ramp's end.
    #[cold]
    fn parting_hit(&self, motion: &Motion, ahead: f32, closing: f32, exit: f32) -> Option<Hit> {
        let fraction = max(0.0, (ahead - REST_GAP) / max(closing, LEAST_CLOSING));
        let Separation { gap, .. } = self.separation(motion.centre + motion.delta * fraction, motion.half);
        // No other axis may be wider than the face's, but for rounding.
        let is_over_face = gap <= min(ahead, REST_GAP) + block_gap(motion.revision);
        let rank = face_rank(motion.revision, fraction, ahead);
        (fraction < exit && is_over_face).then(|| self.hit(fraction, self.normal, ahead, true, rank))
    }

    /// False only if no sweep from here could report a standable normal. On a ramp, this spares the ground
    /// test most of its work.
    #[inline]
    pub fn may_bear(&self, centre: Vec3, half: Vec3) -> bool {
        let offset = centre - self.corner;
        if self.normal.z.abs() >= STANDABLE || self.normal.dot(offset).abs() <= self.normal.abs().dot(half) {
            return true;
        }
        // The box starts clear, so only an axis with a gap can be reported. The third group is level.
        let (least, clear) = (f32x4::splat(STANDABLE), f32x4::ZERO);
        let bears = |k: usize, up: f32x4| {
            let (positive, negative) = self.groups[k].gaps(offset, half, k);
            (up.simd_ge(least) & positive.simd_ge(clear)) | (up.simd_le(-least) & negative.simd_ge(clear))
        };
        (bears(0, self.groups[0].v) | bears(1, self.groups[1].u)).any()
    }

    /// The hit on whichever of the twelve other axes closed last.
    fn edge_hit(&self, motion: &Motion, contacts: &[f32x4; 3], contact: f32) -> Hit {
        let lanes = |k: usize| contacts[k].simd_eq(f32x4::splat(contact)).to_bitmask() << (4 * k);
        let winner = (lanes(0) | lanes(1) | lanes(2)).trailing_zeros() as usize;
        let (k, lane) = (winner / 4, winner % 4);
        let group = &self.groups[k];
        let (positive, negative) = group.gaps(motion.centre - self.corner, motion.half, k);
        let along = group.project(motion.delta, k).as_array()[lane];
        let (normal, gaps) =
            if along > 0.0 { (-group.axis(lane, k), negative) } else { (group.axis(lane, k), positive) };
        let gap = gaps.as_array()[lane];
        let fraction = max(0.0, (gap - REST_GAP) / max(along.abs(), LEAST_CLOSING));
        // Ranked by contact, or an edge buried under a face could beat that face.
        self.hit(fraction, normal, gap, false, max(0.0, contact))
    }

    #[inline]
    fn hit(&self, fraction: f32, normal: Vec3, gap: f32, is_face: bool, rank: f32) -> Hit {
        // Adding zero turns −0 into +0.
        Hit { fraction, normal: normal + 0.0, triangle: self.index, gap, is_face, rank }
    }

    pub fn separation(&self, centre: Vec3, half: Vec3) -> Separation {
        let offset = centre - self.corner;
        let height = self.normal.dot(offset);
        let face_normal = if height < 0.0 { -self.normal + 0.0 } else { self.normal };
        let face_gap = height.abs() - self.normal.abs().dot(half);
        let mut widest =
            Separation { gap: face_gap, axis: face_normal, face_gap, face_normal, is_sliver: self.is_sliver };
        for (k, group) in self.groups.iter().enumerate() {
            let (positive, negative) = group.gaps(offset, half, k);
            if positive.fast_max(negative).simd_gt(f32x4::splat(widest.gap)).none() {
                continue;
            }
            for lane in 0..4 {
                for (gap, sign) in [(positive.as_array()[lane], 1.0), (negative.as_array()[lane], -1.0)] {
                    if gap > widest.gap {
                        (widest.gap, widest.axis) = (gap, group.axis(lane, k) * sign + 0.0);
                    }
                }
            }
        }
        widest
    }
}
