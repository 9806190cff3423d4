//! The triangles around one player, gathered from the BVH once and kept while the player stays among them.
//!
//! This is purely a cache: a query gives the same bits whatever was gathered, and when.

use glam::Vec3;
use wide::f32x4;

use super::mesh::{Mesh, Triangle};
use super::obstacles::Obstacles;
use super::sweep::{Hit, Motion, Prepared, block_gap};
use crate::{Bounds, Stance, State, World};

/// Denser surroundings than this are searched through the BVH on every query instead.
const CAPACITY: usize = 256;
const UNPREPARED: u16 = u16::MAX;

/// What rejects most triangles early, laid out to test four at once.
#[derive(Clone, Copy)]
struct Quad {
    min: [[f32; 4]; 3],
    max: [[f32; 4]; 3],
    corner: [[f32; 4]; 3],
    normal: [[f32; 4]; 3],
    index: [u32; 4],
    /// Where each triangle is in `Nearby::prepared`, once a query has needed its axes.
    slot: [u16; 4],
}

impl Quad {
    const EMPTY: Self = Self {
        min: [[f32::MAX; 4]; 3],
        max: [[f32::MIN; 4]; 3],
        corner: [[0.0; 4]; 3],
        normal: [[0.0; 4]; 3],
        index: [0; 4],
        slot: [UNPREPARED; 4],
    };

    #[inline]
    fn set(&mut self, lane: usize, index: u32, triangle: &Triangle) {
        let [a, b, c] = triangle.corners;
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        for k in 0..3 {
            self.min[k][lane] = min[k];
            self.max[k][lane] = max[k];
            self.corner[k][lane] = a[k];
            self.normal[k][lane] = triangle.normal[k];
        }
        self.index[lane] = index;
    }

    #[inline(always)]
    fn overlaps(&self, bounds: Bounds) -> f32x4 {
        let on_axis = |k: usize| {
            f32x4::from_array(self.min[k]).simd_le(f32x4::splat(bounds.max[k]))
                & f32x4::from_array(self.max[k]).simd_ge(f32x4::splat(bounds.min[k]))
        };
        on_axis(0) & on_axis(1) & on_axis(2)
    }

    /// The first test of `Prepared::sweep`, with the same arithmetic so that both agree to the bit.
    #[inline(always)]
    fn reaches_plane(&self, motion: &Motion) -> f32x4 {
        let [x, y, z] = self.normal.map(f32x4::from_array);
        let offset = |k: usize| f32x4::splat(motion.centre[k]) - f32x4::from_array(self.corner[k]);
        let height = x * offset(0) + y * offset(1) + z * offset(2);
        let along = x * motion.delta.x + y * motion.delta.y + z * motion.delta.z;
        let radius = x.abs() * motion.half.x + y.abs() * motion.half.y + z.abs() * motion.half.z;
        let height = along.simd_gt(f32x4::ZERO).select(-height, height);
        (-height - radius).simd_lt(f32x4::ZERO)
            & (height - radius - along.abs()).simd_lt(f32x4::splat(block_gap(motion.revision)))
    }
}

/// A mesh as one player sees it, and where that player is heading.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub world: &'a World,
    pub state: &'a State,
    pub stance: Stance,
    /// The fixed mesh for that stance.
    pub mesh: &'a Mesh,
    /// It only says where to gather.
    pub dt: f32,
}

/// Where to gather so that the next ticks need not: around a query, and ahead of it.
pub(crate) fn region_around(needed: Bounds, travel: Vec3) -> Bounds {
    const TICKS_AHEAD: f32 = 14.0;
    // A step up or down, and the curve of a fall.
    const PADDING: f32 = 24.0;
    let ahead = travel * TICKS_AHEAD;
    needed.union(Bounds { min: needed.min + ahead, max: needed.max + ahead }).padded(PADDING)
}

pub(crate) struct Nearby {
    quads: Vec<Quad>,
    prepared: Vec<Prepared>,
    region: Bounds,
    mesh_id: u64,
    switches: u128,
    overflowed: bool,
    /// Moving brushes can enter the region. They are not cached.
    has_brushes: bool,
}

impl Nearby {
    pub fn new() -> Self {
        Self {
            quads: Vec::with_capacity(CAPACITY / 4),
            prepared: Vec::with_capacity(CAPACITY),
            region: Bounds::EMPTY,
            mesh_id: 0,
            switches: 0,
            overflowed: false,
            has_brushes: false,
        }
    }

    /// Calls `visit` with the hit on every triangle that blocks the motion, in no meaningful order.
    #[inline]
    pub fn for_each_hit(&mut self, view: View, motion: &Motion, mut visit: impl FnMut(Hit)) {
        let visit = |triangle: &Prepared| {
            if let Some(hit) = triangle.sweep(motion) {
                visit(hit);
            }
        };
        self.search(view, motion.bounds(), |quad| quad.reaches_plane(motion).to_bitmask(), visit);
    }

    /// False only if no triangle in the way has a standable normal to report.
    #[inline]
    pub fn may_bear(&mut self, view: View, motion: &Motion) -> bool {
        let mut may_bear = false;
        let visit =
            |triangle: &Prepared| may_bear = may_bear || triangle.may_bear(motion.centre, motion.half);
        self.search(view, motion.bounds(), |quad| quad.reaches_plane(motion).to_bitmask(), visit);
        may_bear
    }

    /// The first hit.
    #[inline]
    pub fn sweep(&mut self, view: View, motion: &Motion) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        let visit = |triangle: &Prepared| {
            // Little with a higher index can beat a hit at the very start.
            if first.is_none_or(|first| {
                first.rank > 0.0 || triangle.index() < first.triangle || triangle.may_rank_first(motion)
            }) && let Some(hit) = triangle.sweep(motion)
            {
                hit.keep_if_first(&mut first);
            }
        };
        self.search(view, motion.bounds(), |quad| quad.reaches_plane(motion).to_bitmask(), visit);
        first
    }

    /// Calls `visit` with every triangle that enters these bounds, and some more, in no meaningful order.
    pub fn for_each_within(&mut self, view: View, bounds: Bounds, visit: impl FnMut(&Prepared)) {
        self.search(view, bounds, |_| 0b1111, visit);
    }

    #[inline(always)]
    fn search(
        &mut self,
        view: View,
        bounds: Bounds,
        filter: impl Fn(&Quad) -> u32,
        mut visit: impl FnMut(&Prepared),
    ) {
        if !self.region.contains(bounds)
            || self.mesh_id != view.mesh.id
            || self.switches != view.state.switches
        {
            self.gather(view, bounds);
        }
        if self.overflowed | self.has_brushes {
            let obstacles = Obstacles::of(view.world, view.state, Some(view.stance));
            if self.overflowed {
                return obstacles.for_each(bounds, &mut visit);
            }
            obstacles.for_each_on_brushes(bounds, &mut visit);
        }
        for quad in &mut self.quads {
            let mut lanes = quad.overlaps(bounds).to_bitmask();
            if lanes != 0 {
                lanes &= filter(quad);
            }
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % 4;
                lanes &= lanes - 1;
                if quad.slot[lane] == UNPREPARED {
                    quad.slot[lane] = self.prepared.len() as u16;
                    self.prepared.push(Prepared::new(quad.index[lane], view.mesh.triangle(quad.index[lane])));
                }
                visit(&self.prepared[usize::from(quad.slot[lane])]);
            }
        }
    }

    #[inline(never)]
    fn gather(&mut self, view: View, needed: Bounds) {
        (self.mesh_id, self.switches) = (view.mesh.id, view.state.switches);
        self.region = region_around(needed, view.state.velocity * view.dt);
        self.has_brushes = false;
        view.world.shapes.index.for_each(self.region, |_| self.has_brushes = true);
        self.quads.clear();
        self.prepared.clear();
        let (centre, half) = (self.region.centre(), (self.region.max - self.region.min) / 2.0 + 1.0);
        let mut count = 0;
        view.mesh.for_each(self.region, self.switches, |index, triangle| {
            // A big sloped triangle has far more in its bounds than near its plane.
            if triangle.normal.dot(centre - triangle.corners[0]).abs() > triangle.normal.abs().dot(half) {
                return;
            }
            if count < CAPACITY {
                if count % 4 == 0 {
                    self.quads.push(Quad::EMPTY);
                }
                self.quads[count / 4].set(count % 4, index, triangle);
            }
            count += 1;
        });
        self.overflowed = count > CAPACITY;
    }
}
