//! What every part of a tick works with, and its questions to the world.

use glam::Vec3;
use tinyvec::ArrayVec;
use wide::f32x4;

use crate::collision::convex::Body;
use crate::collision::mesh::Triangle;
use crate::collision::nearby::{Nearby, View};
use crate::collision::obstacles::Obstacles;
use crate::collision::region::{Region, from_lanes, to_lanes};
use crate::collision::sweep::{Motion, Prepared, REST_GAP, Separation, block_gap};
use crate::collision::volumes::NearbyVolumes;
use crate::course::change::Pending;
use crate::course::react::Running;
use crate::course::stage_clock::ZoneTouches;
use crate::event::Events;
use crate::input::Input;
use crate::math::max;
use crate::path::{Path, Waypoint};
use crate::world::Hull;
use crate::{Command, Engine, Hit, Reaction, Rules, Stance, State, World};

/// Sweeps a box (centre, half extents, displacement) and gives the fraction and normal of the first hit.
pub type ForeignSweep<'a> = &'a dyn Fn(Vec3, Vec3, Vec3) -> Option<(f32, Vec3)>;

/// Buffers and caches that outlive a tick only so that it need not allocate or search again.
pub(crate) struct Scratch {
    pub events: Events,
    pub zone_touches: ZoneTouches,
    pub path: Path,
    pub triggers: NearbyVolumes,
    pub water: NearbyVolumes,
    pub ladders: NearbyVolumes,
    pub ladder_surfaces: NearbyVolumes,
    pub shapes: NearbyVolumes,
    /// The reactions that have yet to be continued in this tick.
    pub due: ArrayVec<[Running; Reaction::MAX_RUNNING]>,
    /// Made in the last tick.
    pub sweeps: u32,
    triangles: Nearby,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            events: Events::new(),
            zone_touches: ZoneTouches::new(),
            path: Path::new(),
            triggers: NearbyVolumes::new(),
            water: NearbyVolumes::new(),
            ladders: NearbyVolumes::new(),
            ladder_surfaces: NearbyVolumes::new(),
            shapes: NearbyVolumes::new(),
            due: ArrayVec::new(),
            sweeps: 0,
            triangles: Nearby::new(),
        }
    }
}

/// One tick in progress. Each mechanic adds its methods in its own file.
pub(crate) struct Tick<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub state: &'a mut State,
    pub input: Input,
    /// In seconds.
    pub dt: f32,
    /// The game moved the player just before this tick.
    pub was_displaced: bool,
    /// The move was made in the air.
    pub has_flown: bool,
    /// Where the feet would rest after a landing in this tick, which can be up to 2 units below them.
    pub floor: Option<Vec3>,
    /// While set, queries use only the quarter of the box that lies this way from its centre.
    pub quarter: Option<Vec3>,
    /// The last boost that an output gave in this tick.
    pub boost: Vec3,
    /// What a push that has just ended added to the velocity.
    pub handed_over: Vec3,
    pub pending: Pending,
    pub scratch: &'a mut Scratch,
    pub foreign_sweep: Option<ForeignSweep<'a>>,
}

impl<'a> Tick<'a> {
    #[inline(always)]
    pub fn new(
        world: &'a World,
        rules: &'a Rules,
        state: &'a mut State,
        command: &Command,
        scratch: &'a mut Scratch,
    ) -> Self {
        let input = Input::new(command, state, state.prestrafe.speed_limit(rules));
        let (dt, was_displaced) =
            (rules.tick_seconds() * state.time_scale, std::mem::take(&mut state.displaced));
        Self {
            world,
            rules,
            state,
            input,
            dt,
            was_displaced,
            has_flown: false,
            floor: None,
            quarter: None,
            boost: Vec3::ZERO,
            handed_over: Vec3::ZERO,
            pending: Pending::default(),
            scratch,
            foreign_sweep: None,
        }
    }

    #[inline]
    pub fn is_goldsrc(&self) -> bool {
        self.rules.engine == Engine::GoldSrc
    }

    #[inline]
    pub fn hull(&self) -> Hull {
        self.hull_of(self.state.stance())
    }

    #[inline]
    fn hull_of(&self, stance: Stance) -> Hull {
        let hull = self.world.hull(self.rules, stance);
        let Some(way) = self.quarter else { return hull };
        let half = hull.half * Vec3::new(0.5, 0.5, 1.0);
        Hull { offset: hull.offset + half * way, half, ..hull }
    }

    /// The player's true box, whatever the hull is.
    #[inline]
    pub fn body(&self, feet: Vec3) -> Body {
        let hull = self.hull();
        let half = Vec3::new(Rules::HALF_WIDTH, Rules::HALF_WIDTH, hull.offset.z);
        Body { centre: feet + hull.offset, half, stance: self.state.stance() }
    }

    #[inline]
    pub fn travel(&self) -> Vec3 {
        self.state.velocity * self.dt
    }

    /// Around a box of either stance whose feet are within these bounds, with room for the reach of a ground test or
    /// of a grab at a ladder. It is cheaper than the true box, for asking whether anything is near at all.
    #[inline(always)]
    pub fn surroundings(&self, feet: Region) -> Region {
        const REACH: f32 = 3.0;
        const SIDE: f32 = Rules::HALF_WIDTH + REACH;
        let top = max(self.rules.standing_height, 2.0 * Hull::EXPANDED_MIDDLE) + REACH;
        Region {
            min: feet.min - to_lanes(Vec3::new(SIDE, SIDE, REACH)),
            max: feet.max + to_lanes(Vec3::new(SIDE, SIDE, top)),
        }
    }

    /// The cache of triangles, and what it needs to know.
    #[inline(always)]
    fn nearby(&mut self, stance: Stance) -> (&mut Nearby, View<'_>) {
        (&mut self.scratch.triangles, View { world: self.world, state: self.state, stance, dt: self.dt })
    }

    /// For queries that need no cache.
    #[inline]
    pub fn obstacles(&self) -> Obstacles<'_> {
        Obstacles::of(self.world, self.state, Some(self.state.stance()))
    }

    /// Sweeps the player's box from `feet`.
    #[inline(always)]
    pub fn sweep(&mut self, feet: Vec3, delta: Vec3) -> Option<Hit> {
        let mut hit = None;
        self.sweep_into(to_lanes(feet), to_lanes(delta), &mut hit);
        hit
    }

    /// It fills in the hit where it will be read: copying one whole, just after its fields were written, stalls.
    #[inline(never)]
    pub fn sweep_into(&mut self, feet: f32x4, delta: f32x4, hit: &mut Option<Hit>) {
        let motion = self.hull().motion_in_lanes(feet, delta);
        self.scratch.sweeps += 1;
        if let Some(sweep) = self.foreign_sweep {
            *hit = sweep(from_lanes(motion.centre), from_lanes(motion.half), from_lanes(motion.delta)).map(
                |(fraction, normal)| Hit {
                    fraction,
                    normal,
                    triangle: 0,
                    gap: REST_GAP,
                    is_face: true,
                    rank: fraction,
                },
            );
        } else {
            *hit = None;
            let (nearby, view) = self.nearby(self.state.stance());
            nearby.for_each_in_way(view, &motion, |triangle, approach| {
                triangle.sweep_from(approach, &motion, hit)
            });
        }
    }

    /// The first hit of a kind, whatever else is in the way. Another library's sweep cannot tell, so the caller counts
    /// this as a sweep if it has made no other.
    #[inline(never)]
    pub fn first_where(&mut self, feet: Vec3, delta: Vec3, is_of_kind: impl Fn(&Hit) -> bool) -> Option<Hit> {
        if self.foreign_sweep.is_some() {
            return None;
        }
        let (motion, mut first) = (self.hull().motion(feet, delta), None);
        let (nearby, view) = self.nearby(self.state.stance());
        nearby.for_each_in_way(view, &motion, |triangle, approach| {
            let mut hit = None;
            triangle.sweep_from(approach, &motion, &mut hit);
            if let Some(hit) = hit.filter(&is_of_kind) {
                hit.keep_if_first(&mut first);
            }
        });
        first
    }

    /// False only if a sweep would meet nothing standable. That answer counts as a sweep.
    #[inline(always)]
    pub fn may_bear(&mut self, feet: Vec3, delta: Vec3) -> bool {
        let motion = &self.hull().motion(feet, delta);
        if self.foreign_sweep.is_some() {
            return true;
        }
        let mut may_bear = false;
        let (nearby, view) = self.nearby(self.state.stance());
        nearby.for_each_in_way(
            view,
            motion,
            #[inline(always)]
            |triangle, approach| may_bear |= triangle.may_bear(approach, motion),
        );
        self.scratch.sweeps += u32::from(!may_bear);
        may_bear
    }

    /// Where a sweep ends, and what it met.
    #[inline(always)]
    pub fn slid(&mut self, feet: Vec3, delta: Vec3) -> (Vec3, Option<Hit>) {
        let hit = self.sweep(feet, delta);
        (hit.as_ref().map_or(feet + delta, |hit| feet + delta * hit.fraction), hit)
    }

    /// Straight down, such that a floor `depth` below is just touched, whatever the blocking shell adds.
    pub fn probe_down(&self, depth: f32) -> Vec3 {
        Vec3::new(0.0, 0.0, block_gap(self.rules.revision) - depth)
    }

    /// Adds the present position to the path, as reached at `time` through the tick.
    #[inline]
    pub fn mark_path(&mut self, time: f32) {
        let velocity = self.state.velocity - self.state.base_velocity;
        self.scratch.path.extend(Waypoint { feet: self.state.position, time, velocity });
    }

    pub fn ray(&self, from: Vec3, delta: Vec3) -> Option<Hit> {
        Obstacles::of(self.world, self.state, None).sweep(&Motion::ray(from, delta))
    }

    /// Its corners are those of the map file, even on a brush that has moved.
    #[inline]
    pub fn triangle(&self, hit: &Hit) -> &'a Triangle {
        self.world.triangle(Some(self.state.stance()), hit.triangle)
    }

    /// How far the box is from one triangle.
    pub fn gap_to(&self, triangle: u32) -> f32 {
        let hull = self.hull();
        Prepared::new(triangle, &self.obstacles().triangle(triangle))
            .separation(to_lanes(self.state.position + hull.offset), to_lanes(hull.half))
            .gap
    }

    /// Calls `visit` with each triangle within `reach` of the box, and its index, in no meaningful order.
    pub fn for_each_near(
        &mut self,
        stance: Stance,
        feet: Vec3,
        reach: f32,
        mut visit: impl FnMut(u32, Separation),
    ) {
        let hull = self.hull_of(stance);
        let centre = feet + hull.offset;
        let (nearby, view) = self.nearby(stance);
        nearby.for_each_within(view, Region::at(centre).grown(hull.half + reach), |triangle| {
            let separation = triangle.separation(to_lanes(centre), to_lanes(hull.half));
            if separation.gap < reach {
                visit(triangle.index(), separation);
            }
        });
    }

    /// Whether a box at `feet` overlaps a triangle or lies inside a solid.
    pub fn is_solid(&mut self, stance: Stance, feet: Vec3) -> bool {
        let mut overlaps = false;
        self.for_each_near(stance, feet, 0.0, |_, _| overlaps = true);
        let hull = self.world.hull(self.rules, stance);
        overlaps || Obstacles::of(self.world, self.state, Some(stance)).is_inside_solid(feet + hull.offset)
    }
}
