//! All that blocks one player: the fixed mesh as they have switched it, and the brushes where they have them.

use glam::Vec3;

use super::mesh::{Mesh, Triangle};
use super::region::to_lanes;
use super::sweep::{Hit, Motion, Prepared};
use crate::brush::pose::BrushPose;
use crate::brush::{shape_and_triangle, triangle_number};
use crate::course::map_state::MapState;
use crate::{Bounds, Stance, State, World};

/// In units: more than a pose's rounding.
const POSE_MARGIN: f32 = 1.0 / 16.0;

/// Its queries use no cache.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub world: &'a World,
    /// `None` for rays.
    pub stance: Option<Stance>,
    pub switches: u128,
    pub map: &'a MapState,
}

impl<'a> Obstacles<'a> {
    #[inline]
    pub fn of(world: &'a World, state: &'a State, stance: Option<Stance>) -> Self {
        Self { world, stance, switches: state.switches, map: &state.map }
    }

    /// As a player finds them who has just restarted.
    pub fn at_start(world: &'a World, stance: Option<Stance>) -> Self {
        Self { world, stance, switches: 0, map: &MapState::START }
    }

    #[inline]
    pub fn fixed(&self) -> &'a Mesh {
        self.world.layers.mesh(self.stance)
    }

    pub fn for_each(&self, region: Bounds, visit: &mut dyn FnMut(&Prepared)) {
        self.fixed()
            .for_each(region, self.switches, |index, triangle| visit(&Prepared::new(index, triangle)));
        self.for_each_on_brushes(region, visit);
    }

    #[inline(never)]
    pub fn for_each_on_brushes(&self, region: Bounds, visit: &mut dyn FnMut(&Prepared)) {
        let shapes = &self.world.shapes;
        shapes.index.for_each(region, |shape| {
            self.for_each_on_shape(shape, &self.pose(shapes.items[shape].brush), region, visit);
        });
    }

    fn for_each_on_shape(
        &self,
        shape: usize,
        pose: &BrushPose,
        region: Bounds,
        visit: &mut dyn FnMut(&Prepared),
    ) {
        let region = pose.inverse().around(region).padded(POSE_MARGIN);
        self.world.shapes.items[shape].layers.mesh(self.stance).for_each(
            region,
            self.switches,
            |index, triangle| {
                visit(&Prepared::new(triangle_number(shape, index), &triangle.posed(pose)));
            },
        );
    }

    /// The first hit.
    pub fn sweep(&self, motion: &Motion) -> Option<Hit> {
        let mut first = None;
        self.for_each(motion.bounds().into(), &mut |triangle| triangle.sweep(motion, &mut first));
        first
    }

    /// The first hit on one brush, wherever it is said to be.
    pub fn sweep_shape(&self, shape: usize, pose: &BrushPose, motion: &Motion) -> Option<Hit> {
        let mut first = None;
        self.for_each_on_shape(shape, pose, motion.bounds().into(), &mut |it| it.sweep(motion, &mut first));
        first
    }

    /// Whether a box overlaps a triangle or lies inside a solid.
    pub fn is_solid(&self, centre: Vec3, half: Vec3) -> bool {
        let mut overlaps = false;
        self.for_each(Bounds::swept(centre, half, Vec3::ZERO), &mut |triangle| {
            overlaps = overlaps || triangle.separation(to_lanes(centre), to_lanes(half)).gap < 0.0;
        });
        overlaps || self.is_inside_solid(centre)
    }

    pub fn is_inside_solid(&self, point: Vec3) -> bool {
        let mut inside = self.fixed().is_inside_solid(point, self.switches);
        self.world.shapes.index.for_each(Bounds::of([point]), |shape| {
            let shape = &self.world.shapes.items[shape];
            let point = self.pose(shape.brush).inverse().place(point);
            inside |= shape.layers.mesh(self.stance).is_inside_solid(point, self.switches);
        });
        inside
    }

    /// Where it is now.
    pub fn triangle(&self, number: u32) -> Triangle {
        let triangle = self.world.triangle(self.stance, number);
        match shape_and_triangle(number) {
            Some((shape, _)) => triangle.posed(&self.pose(self.world.shapes.items[shape].brush)),
            None => *triangle,
        }
    }
}

impl Triangle {
    fn posed(&self, pose: &BrushPose) -> Self {
        Self {
            corners: self.corners.map(|corner| pose.place(corner)),
            normal: pose.turn(self.normal) + 0.0,
            ..*self
        }
    }
}
