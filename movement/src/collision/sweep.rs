//! The exact sweep of a box against a triangle, on 13 separating axes.
//!
//! It uses two shells. A move is blocked only when it would enter the inner one, and then stops at the
//! outer one. A box at rest is therefore clear of what blocks it, and rounding cannot carry it into the
//! side of the next triangle, which is how a single shell makes rampbugs on a flat ramp.

use glam::Vec3;
use wide::f32x4;

use super::mesh::Triangle;
use super::region::{Region, dot, from_lanes, spread, to_lanes};
use crate::Revision;
use crate::math::{max, min};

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

/// A box on the move. Its vectors are in lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub centre: f32x4,
    pub half: f32x4,
    pub delta: f32x4,
    pub revision: Revision,
}

impl Motion {
    /// In units. A true point could slip between two triangles that both round it to their outside.
    pub const POINT_HALF: Vec3 = Vec3::splat(1.0 / 512.0);

    #[inline]
    pub fn new(centre: Vec3, half: Vec3, delta: Vec3, revision: Revision) -> Self {
        Self { centre: to_lanes(centre), half: to_lanes(half), delta: to_lanes(delta), revision }
    }

    /// Rays are the same under every revision.
    pub fn ray(from: Vec3, delta: Vec3) -> Self {
        Self::new(from, Self::POINT_HALF, delta, Revision::R2)
    }

    #[inline]
    pub fn bounds(&self) -> Region {
        let (end, half) = (self.centre + self.delta, self.half + BOUNDS_MARGIN);
        Region { min: self.centre.fast_min(end) - half, max: self.centre.fast_max(end) + half }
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
fn plane_of(vector: f32x4, k: usize) -> (f32x4, f32x4) {
    let coordinates = spread(vector);
    (coordinates[(k + 1) % 3], coordinates[(k + 2) % 3])
}

/// The largest lane of each.
#[inline(always)]
fn largest(a: f32x4, b: f32x4) -> (f32, f32) {
    let [a, b, other_a, other_b] = a.interleave_low(b).fast_max(a.interleave_high(b)).to_array();
    (max(a, other_a), max(b, other_b))
}

/// The group and lane of the first axis that has this value.
#[inline(always)]
fn first_equal(groups: &[f32x4; 3], value: f32) -> Option<(usize, usize)> {
    let lanes = |k: usize| groups[k].simd_eq(f32x4::splat(value)).to_bitmask() << (4 * k);
    let first = (lanes(0) | lanes(1) | lanes(2)).trailing_zeros() as usize;
    (first < 12).then_some((first / 4, first % 4))
}

// `fast_min` and `fast_max` may return either zero on a tie. That never shows: their results are only
// compared, or clamped by `math::max`.
impl AxisGroup {
    #[inline(always)]
    fn new(second: Vec3, third: Vec3, k: usize) -> Self {
        let [(bu, bv), (cu, cv)] = [second, third].map(|edge| (edge[(k + 1) % 3], edge[(k + 2) % 3]));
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
    fn project(&self, vector: f32x4, k: usize) -> f32x4 {
        let (u, v) = plane_of(vector, k);
        self.u * u + self.v * v
    }

    /// The gaps on the positive and on the negative side of the triangle.
    #[inline(always)]
    fn gaps(&self, offset: f32x4, half: f32x4, k: usize) -> (f32x4, f32x4) {
        let (half_u, half_v) = plane_of(half, k);
        let radius = self.u.abs() * half_u + self.v.abs() * half_v;
        let centre = self.project(offset, k);
        (centre - self.high - radius, self.low - centre - radius)
    }

    #[inline(always)]
    fn crossing(&self, offset: f32x4, motion: &Motion, k: usize) -> Crossing {
        let (positive, negative) = self.gaps(offset, motion.half, k);
        let along = self.project(motion.delta, k);
        let flipped = along.simd_gt(f32x4::ZERO);
        let (ahead, behind) = (flipped.select(negative, positive), flipped.select(positive, negative));
        let per_unit = f32x4::ONE / along.abs().fast_max(f32x4::splat(LEAST_CLOSING));
        Crossing {
            contact: (ahead - block_gap(motion.revision)) * per_unit,
            behind: behind * per_unit,
            // A gap is never −0, so its sign bit says whether it is below zero.
            meets: behind & (ahead | along.simd_ne(f32x4::ZERO)),
        }
    }

    #[inline]
    fn axis(&self, lane: usize, k: usize) -> Vec3 {
        let (u, v) = (self.u.as_array()[lane], self.v.as_array()[lane]);
        match k {
            0 => Vec3::new(0.0, u, v),
            1 => Vec3::new(v, 0.0, u),
            _ => Vec3::new(u, v, 0.0),
        }
    }
}

/// When a move overlaps a triangle on each axis of a group, in fractions of the move.
#[derive(Clone, Copy)]
struct Crossing {
    contact: f32x4,
    /// The exit, negated.
    behind: f32x4,
    /// The sign bit is clear where the box is apart from the triangle and gets no nearer.
    meets: f32x4,
}

/// A move against a triangle's plane. On every axis, "ahead" is the gap that the move closes and "behind" the one
/// that it opens.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    along: f32,
    ahead: f32,
    behind: f32,
}

impl Approach {
    /// The share of the move that the face allows.
    #[inline]
    fn fraction(self) -> f32 {
        max(0.0, (self.ahead - REST_GAP) / max(self.along.abs(), LEAST_CLOSING))
    }
}

/// An [`Approach`] to each of four planes.
pub(super) struct Approaches {
    along: f32x4,
    ahead: f32x4,
    behind: f32x4,
    /// Set where the move reaches the plane.
    pub reach: f32x4,
}

impl Approaches {
    #[inline(always)]
    pub fn new(corner: [f32x4; 3], normal: [f32x4; 3], motion: &Motion) -> Self {
        let ([x, y, z], centre, half, delta) =
            (normal, spread(motion.centre), spread(motion.half), spread(motion.delta));
        let height = x * (centre[0] - corner[0]) + y * (centre[1] - corner[1]) + z * (centre[2] - corner[2]);
        let along = x * delta[0] + y * delta[1] + z * delta[2];
        let radius = x.abs() * half[0] + y.abs() * half[1] + z.abs() * half[2];
        let height = along.simd_gt(f32x4::ZERO).select(-height, height);
        let (ahead, behind) = (height - radius, -height - radius);
        let reach = behind.simd_lt(f32x4::ZERO)
            & (ahead - along.abs()).simd_lt(f32x4::splat(block_gap(motion.revision)));
        Self { along, ahead, behind, reach }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Approach {
        Approach {
            along: self.along.as_array()[lane],
            ahead: self.ahead.as_array()[lane],
            behind: self.behind.as_array()[lane],
        }
    }
}

/// A triangle with its axes worked out. They do not depend on the box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prepared {
    groups: [AxisGroup; 3],
    corner: f32x4,
    normal: f32x4,
    index: u32,
    is_sliver: bool,
}

impl Prepared {
    #[inline]
    pub fn new(index: u32, triangle: &Triangle) -> Self {
        let [corner, second, third] = triangle.corners;
        let (second, third) = (second - corner, third - corner);
        let group = |k| AxisGroup::new(second, third, k);
        Self {
            groups: [group(0), group(1), group(2)],
            corner: to_lanes(corner),
            normal: to_lanes(triangle.normal),
            index,
            is_sliver: triangle.is_sliver,
        }
    }

    pub fn index(&self) -> u32 {
        self.index
    }

    /// `None` if the move does not reach the plane.
    #[inline(always)]
    pub fn approach(&self, motion: &Motion) -> Option<Approach> {
        let approaches = Approaches::new(spread(self.corner), spread(self.normal), motion);
        approaches.reach.any().then(|| approaches.lane(0))
    }

    /// Sweeps, and keeps the hit if it comes before `first`.
    #[inline]
    pub fn sweep(&self, motion: &Motion, first: &mut Option<Hit>) {
        if let Some(approach) = self.approach(motion) {
            self.sweep_from(approach, motion, first);
        }
    }

    /// The same once the plane is known to be reached.
    #[inline(always)]
    pub fn sweep_from(&self, approach: Approach, motion: &Motion, first: &mut Option<Hit>) {
        // No hit ranks before that on the face, so the plane alone rules out many neighbours of a triangle that was met.
        let Approach { along, ahead, behind } = approach;
        let best = || (face_rank(motion.revision, approach.fraction(), ahead), self.index);
        if first.is_none_or(|first| best() < (first.rank, first.triangle)) {
            self.keep_if_first(motion, along, ahead, behind, first);
        }
    }

    /// It takes the approach apart, so that it comes in registers.
    #[inline(never)]
    fn keep_if_first(&self, motion: &Motion, along: f32, ahead: f32, behind: f32, first: &mut Option<Hit>) {
        if let Some(hit) = self.hit_on_axes(Approach { along, ahead, behind }, motion) {
            hit.keep_if_first(first);
        }
    }

    #[inline(always)]
    fn hit_on_axes(&self, approach: Approach, motion: &Motion) -> Option<Hit> {
        let Approach { along, ahead, behind } = approach;
        let (revision, offset, closing) = (motion.revision, motion.centre - self.corner, along.abs());
        // Seen from above, most triangles that only share a plane with the one under the box are already missed.
        let level = self.groups[2].crossing(offset, motion, 2);
        if (level.meets & level.contact.simd_lt(f32x4::ONE)).to_bitmask() != 0b1111 {
            return None;
        }
        let (x, y) = (self.groups[0].crossing(offset, motion, 0), self.groups[1].crossing(offset, motion, 1));
        if (x.meets & y.meets).to_bitmask() != 0b1111 || (closing == 0.0 && ahead >= 0.0) {
            return None;
        }
        let divisor = max(closing, LEAST_CLOSING);
        let (face_contact, face_exit) = ((ahead - block_gap(revision)) / divisor, -behind / divisor);
        let (contact, exit) = largest(
            x.contact.fast_max(y.contact).fast_max(level.contact),
            x.behind.fast_max(y.behind).fast_max(level.behind),
        );
        let (contact, exit) = (max(face_contact, contact), min(min(1.0, -exit), face_exit));
        if contact >= exit {
            let is_due =
                revision >= Revision::R3 && contact < 1.0 && along < 0.0 && ahead > 0.0 && !self.is_sliver;
            return is_due.then(|| self.parting_hit(motion, ahead, approach.fraction(), exit))?;
        }

        // While the box is still outside the plane it has met the face, whichever axis closed last.
        if contact == face_contact && contact >= 0.0 || ahead - closing * max(0.0, contact) > 0.0 {
            let fraction = approach.fraction();
            // The back of a face is usually buried, as a flat top is behind the ramp that leads up to it.
            let rank = if along > 0.0 { max(0.0, contact) } else { face_rank(revision, fraction, ahead) };
            let facing = from_lanes(if along > 0.0 { -self.normal } else { self.normal });
            return Some(self.hit(fraction, facing, ahead, true, rank));
        }
        if contact < 0.0 {
            let Separation { gap, axis, face_normal, .. } = self.separation(motion.centre, motion.half);
            return (axis.dot(from_lanes(motion.delta)) < 0.0)
                .then(|| self.hit(0.0, axis, gap, axis == face_normal, 0.0));
        }
        Some(self.edge_hit(motion, &[x.contact, y.contact, level.contact], contact))
    }

    /// For a box that would end behind the face's plane, but passes its edge first. The engines time a contact at
    /// the outer shell, so a surfer gets one last clip from a ramp's end.
    #[cold]
    fn parting_hit(&self, motion: &Motion, ahead: f32, fraction: f32, exit: f32) -> Option<Hit> {
        let Separation { gap, .. } = self.separation(motion.centre + motion.delta * fraction, motion.half);
        // No other axis may be wider than the face's, but for rounding.
        let is_over_face = gap <= min(ahead, REST_GAP) + block_gap(motion.revision);
        let rank = face_rank(motion.revision, fraction, ahead);
        (fraction < exit && is_over_face)
            .then(|| self.hit(fraction, from_lanes(self.normal), ahead, true, rank))
    }

    /// False only if this sweep cannot report a standable normal. On a ramp, this spares the ground
    /// test most of its work.
    #[inline(always)]
    pub fn may_bear(&self, approach: Approach, motion: &Motion) -> bool {
        if from_lanes(self.normal).z.abs() >= STANDABLE || approach.ahead <= 0.0 {
            return true;
        }
        let (offset, half) = (motion.centre - self.corner, motion.half);
        // The box starts clear, so only an axis with a gap that the move can close is reported. The third group is level.
        let (least, reach) =
            (f32x4::splat(STANDABLE), f32x4::splat(dot(motion.delta.abs(), f32x4::ONE) + BOUNDS_MARGIN));
        let bears = |k: usize, up: f32x4| {
            let (positive, negative) = self.groups[k].gaps(offset, half, k);
            let gap = up.simd_gt(f32x4::ZERO).select(positive, negative);
            up.abs().simd_ge(least) & gap.simd_ge(f32x4::ZERO) & gap.simd_le(reach)
        };
        (bears(0, self.groups[0].v) | bears(1, self.groups[1].u)).any()
    }

    /// The hit on whichever of the twelve other axes closed last.
    fn edge_hit(&self, motion: &Motion, contacts: &[f32x4; 3], contact: f32) -> Hit {
        let (k, lane) = first_equal(contacts, contact).expect("one of the axes gave the contact");
        let (group, offset) = (&self.groups[k], motion.centre - self.corner);
        let measure = |k| (group.gaps(offset, motion.half, k), group.project(motion.delta, k));
        // A constant group is far cheaper to work in.
        let ((positive, negative), along) = match k {
            0 => measure(0),
            1 => measure(1),
            _ => measure(2),
        };
        let along = along.as_array()[lane];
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

    #[inline]
    pub fn separation(&self, centre: f32x4, half: f32x4) -> Separation {
        let (offset, normal) = (centre - self.corner, from_lanes(self.normal));
        let height = dot(self.normal, offset);
        let face_normal = if height < 0.0 { -normal + 0.0 } else { normal };
        let face_gap = height.abs() - dot(self.normal.abs(), half);
        let face =
            Separation { gap: face_gap, axis: face_normal, face_gap, face_normal, is_sliver: self.is_sliver };
        let gaps = |k: usize| self.groups[k].gaps(offset, half, k);
        let gaps = [gaps(0), gaps(1), gaps(2)];
        let wider = gaps.map(|(positive, negative)| positive.fast_max(negative));
        let widest = wider[0].fast_max(wider[1]).fast_max(wider[2]);
        let (gap, _) = largest(widest, widest);
        match first_equal(&wider, gap) {
            Some((k, lane)) if gap > face_gap => {
                let sign = if gaps[k].0.as_array()[lane] == gap { 1.0 } else { -1.0 };
                Separation { gap, axis: self.groups[k].axis(lane, k) * sign + 0.0, ..face }
            }
            _ => face,
        }
    }
}
