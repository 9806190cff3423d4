//! The triangles around one player, gathered from the BVH once and kept while the player stays among them. Queries
//! look only at the few of those that are close enough to be met in the next ticks, and in open air there are none.
//!
//! This is purely a cache: a query gives the same bits whatever was gathered, and when.

use glam::Vec3;
use wide::f32x4;

use super::mesh::Mesh;
use super::obstacles::Obstacles;
use super::region::{Region, dot, spread, to_lanes};
use super::sweep::{Approach, Approaches, Motion, Prepared};
use crate::{Stance, State, World};

/// Denser surroundings than this are searched through the BVH on every query instead.
const CAPACITY: usize = 256;

/// What decides whether a triangle is close.
struct Gathered {
    bounds: Region,
    corner: f32x4,
    normal: f32x4,
    index: u32,
    /// Where it is in `Nearby::prepared`, once it has been close.
    slot: Option<u16>,
}

impl Gathered {
    /// Overlaps nothing.
    const NONE: Self =
        Self { bounds: Region::EMPTY, corner: f32x4::ZERO, normal: f32x4::ZERO, index: 0, slot: None };
}

/// Close triangles, laid out to test four at once.
#[derive(Clone, Copy)]
struct Quad {
    min: [f32x4; 3],
    max: [f32x4; 3],
    corner: [f32x4; 3],
    normal: [f32x4; 3],
    slot: [u16; 4],
}

impl Quad {
    #[inline]
    fn new(triangles: [&Gathered; 4]) -> Self {
        let by_coordinate = |vector: fn(&Gathered) -> f32x4| {
            let [x, y, z, _] = f32x4::transpose(triangles.map(vector));
            [x, y, z]
        };
        Self {
            min: by_coordinate(|it| it.bounds.min),
            max: by_coordinate(|it| it.bounds.max),
            corner: by_coordinate(|it| it.corner),
            normal: by_coordinate(|it| it.normal),
            slot: triangles.map(|it| it.slot.unwrap_or_default()),
        }
    }

    #[inline(always)]
    fn overlaps(&self, bounds: Region) -> f32x4 {
        let (min, max) = (spread(bounds.min), spread(bounds.max));
        let on_axis = |k: usize| self.min[k].simd_le(max[k]) & min[k].simd_le(self.max[k]);
        on_axis(0) & on_axis(1) & on_axis(2)
    }
}

/// The lanes that a comparison has set.
#[inline(always)]
fn lanes(mask: f32x4) -> impl Iterator<Item = usize> {
    let mut bits = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 4)?;
        bits &= bits - 1;
        Some(lane)
    })
}

/// False only if a plane passes by a region. A big sloped triangle has far more in its bounds than near its plane.
#[inline(always)]
fn may_cross(corner: f32x4, normal: f32x4, region: Region) -> bool {
    let (centre, half) = ((region.min + region.max) * 0.5, (region.max - region.min) * 0.5 + 1.0);
    let passes_by = dot(normal, centre - corner).abs() > dot(normal.abs(), half);
    !passes_by
}

/// A mesh as one player sees it, and where that player is heading.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub world: &'a World,
    pub state: &'a State,
    pub stance: Stance,
    /// It only says where to gather.
    pub dt: f32,
}

impl<'a> View<'a> {
    #[inline(always)]
    fn mesh(self) -> &'a Mesh {
        self.world.layers.mesh(Some(self.stance))
    }
}

/// Where to gather so that the next ticks need not: around a query, and ahead of it.
#[inline]
pub(crate) fn region_around(needed: Region, travel: Vec3) -> Region {
    const TICKS_AHEAD: f32 = 20.0;
    // A step up or down, and the curve of a fall.
    const PADDING: f32 = 40.0;
    needed.union(needed.shifted(travel * TICKS_AHEAD)).grown(Vec3::splat(PADDING))
}

/// The same for the close triangles. It is tight, since every query tests them all.
fn close_region_around(needed: Region, travel: Vec3, is_on_ground: bool) -> Region {
    const TICKS_AHEAD: f32 = 6.0;
    const PADDING: f32 = 4.0;
    const STEP: f32 = 24.0;
    let padding = Vec3::new(PADDING, PADDING, if is_on_ground { STEP } else { PADDING });
    needed.union(needed.shifted(travel * TICKS_AHEAD)).grown(padding)
}

pub(crate) struct Nearby {
    /// All the triangles in `region`, or none if they overflowed.
    gathered: Vec<Gathered>,
    region: Region,
    /// All the triangles in `close_region`, which lies within `region`.
    close: Vec<Quad>,
    close_region: Region,
    prepared: Vec<Prepared>,
    mesh_id: u64,
    switches: u128,
    overflowed: bool,
    /// Moving brushes can enter the region. They are not cached.
    has_brushes: bool,
}

impl Nearby {
    pub fn new() -> Self {
        Self {
            gathered: Vec::with_capacity(CAPACITY),
            region: Region::EMPTY,
            close: Vec::with_capacity(CAPACITY / 4),
            close_region: Region::EMPTY,
            prepared: Vec::with_capacity(CAPACITY),
            mesh_id: 0,
            switches: 0,
            overflowed: false,
            has_brushes: false,
        }
    }

    /// Calls `visit` with every triangle that may block the motion, in no meaningful order.
    #[inline(always)]
    pub fn for_each_in_way(
        &mut self,
        view: View,
        motion: &Motion,
        mut visit: impl FnMut(&Prepared, Approach),
    ) {
        let bounds = motion.bounds();
        self.search(view, bounds, |triangle| {
            if let Some(approach) = triangle.approach(motion) {
                visit(triangle, approach);
            }
        });
        for quad in &self.close {
            let approaches = Approaches::new(quad.corner, quad.normal, motion);
            for lane in lanes(quad.overlaps(bounds) & approaches.reach) {
                visit(&self.prepared[usize::from(quad.slot[lane])], approaches.lane(lane));
            }
        }
    }

    /// Calls `visit` with every triangle that enters these bounds, and some more, in no meaningful order.
    #[inline]
    pub fn for_each_within(&mut self, view: View, bounds: Region, mut visit: impl FnMut(&Prepared)) {
        self.search(view, bounds, &mut visit);
        for quad in &self.close {
            lanes(quad.overlaps(bounds)).for_each(|lane| visit(&self.prepared[usize::from(quad.slot[lane])]));
        }
    }

    /// Makes `close` cover the bounds, and calls `visit` with the triangles there that it cannot hold.
    #[inline(always)]
    fn search(&mut self, view: View, bounds: Region, mut visit: impl FnMut(&Prepared)) {
        if !self.close_region.contains(bounds) || !self.is_for(view) {
            self.find_close(view.world, view.state, view.stance, view.dt, bounds);
        }
        if self.overflowed | self.has_brushes {
            let obstacles = Obstacles::of(view.world, view.state, Some(view.stance));
            if self.overflowed {
                return obstacles.for_each(bounds.into(), &mut visit);
            }
            obstacles.for_each_on_brushes(bounds.into(), &mut visit);
        }
    }

    #[inline(always)]
    fn is_for(&self, view: View) -> bool {
        self.mesh_id == view.mesh().id && self.switches == view.state.switches
    }

    /// It takes the view apart, or every query would have to lay one out in memory.
    #[inline(never)]
    fn find_close(&mut self, world: &World, state: &State, stance: Stance, dt: f32, needed: Region) {
        let view = View { world, state, stance, dt };
        let travel = state.velocity * dt;
        if !self.region.contains(needed) || !self.is_for(view) {
            self.gather(view, region_around(needed, travel));
        }
        let region = close_region_around(needed, travel, state.on_ground).within(self.region);
        self.close_region = region;
        self.close.clear();
        let (mut four, mut count) = ([&Gathered::NONE; 4], 0);
        for it in &mut self.gathered {
            if it.bounds.overlaps(region) && may_cross(it.corner, it.normal, region) {
                if it.slot.is_none() {
                    it.slot = Some(self.prepared.len() as u16);
                    self.prepared.push(Prepared::new(it.index, view.mesh().triangle(it.index)));
                }
                four[count % 4] = it;
                count += 1;
                if count % 4 == 0 {
                    self.close.push(Quad::new(std::mem::replace(&mut four, [&Gathered::NONE; 4])));
                }
            }
        }
        if count % 4 != 0 {
            self.close.push(Quad::new(four));
        }
    }

    #[inline(never)]
    fn gather(&mut self, view: View, region: Region) {
        (self.mesh_id, self.switches, self.region) = (view.mesh().id, view.state.switches, region);
        (self.overflowed, self.has_brushes) = (false, false);
        view.world.shapes.index.for_each(region.into(), |_| self.has_brushes = true);
        self.gathered.clear();
        self.prepared.clear();
        view.mesh().for_each(region.into(), self.switches, |index, triangle| {
            let [a, b, c] = triangle.corners;
            let (corner, normal) = (to_lanes(a), to_lanes(triangle.normal));
            if !may_cross(corner, normal, region) {
                return;
            }
            self.overflowed = self.gathered.len() == CAPACITY;
            if !self.overflowed {
                let bounds = Region::at(a).including(b).including(c);
                self.gathered.push(Gathered { bounds, corner, normal, index, slot: None });
            }
        });
        if self.overflowed {
            self.gathered.clear();
        }
    }
}
