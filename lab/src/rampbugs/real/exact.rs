//! Double-precision collision for the judge, which must share no logic with the step that it judges.

use glam::{DVec3, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use surfd_movement::{MeshData, Solid};

/// In units: a face this near a solid's surface is part of it.
const FLUSH: f32 = 0.125;

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [DVec3; 3],
    /// Zero when there is no area.
    pub normal: DVec3,
    pub area: f64,
    /// It bounds no solid: it is part of a displacement, a patch or a model's mesh.
    pub is_sheet: bool,
}

impl Triangle {
    /// Whether all of a box is on the outer side of the plane, but for what compilers round.
    pub fn is_under(&self, centre: DVec3, half: DVec3) -> bool {
        self.gap(centre, half) > -0.002
    }

    /// From the plane to a box on its outer side.
    pub fn gap(&self, centre: DVec3, half: DVec3) -> f64 {
        self.normal.dot(centre - self.corners[0]) - self.normal.abs().dot(half)
    }

    /// Smaller faces are trim, bevels and flaws.
    pub fn is_broad(&self) -> bool {
        self.area >= 256.0
    }

    pub fn is_ramp(&self, side: Side) -> bool {
        let rise = if side == Side::Top { self.normal.z } else { -self.normal.z };
        rise > 0.1 && rise < 0.7
    }
}

/// Which side of a ramp is ridden.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Top,
    /// With the head.
    Under,
}

pub struct Surfaces {
    pub triangles: Vec<Triangle>,
    bvh: Bvh,
}

impl Surfaces {
    pub fn new(mesh: &MeshData) -> Self {
        let corners = || mesh.faces.iter().map(|face| face.vertices.map(|at| mesh.vertices[at as usize]));
        let boxes: Vec<_> = corners().map(Aabb::from_points).collect();
        let around = |solid: &Solid| Aabb::new(solid.interior.bounds.min, solid.interior.bounds.max);
        let solids =
            Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(mesh.solids.iter().map(around)));
        let is_on_solid = |point: Vec3| {
            solids.intersect_aabb(&Aabb::from_half_extents(point, Vec3::splat(FLUSH))).any(|index| {
                let planes = mesh.solids[index as usize].interior.planes.iter();
                planes.map(|plane| plane.normal.dot(point) - plane.distance).fold(f32::MIN, f32::max).abs()
                    < FLUSH
            })
        };
        let triangle = |[a, b, c]: [DVec3; 3]| {
            let (cross, is_sheet) = ((b - a).cross(c - a), !is_on_solid(((a + b + c) / 3.0).as_vec3()));
            Triangle {
                corners: [a, b, c],
                normal: cross.normalize_or_zero(),
                area: cross.length() / 2.0,
                is_sheet,
            }
        };
        Self {
            triangles: corners().map(|corners| triangle(corners.map(|corner| corner.as_dvec3()))).collect(),
            bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
        }
    }

    /// The triangles within `reach` of a line, on each axis, in the mesh's order.
    pub fn near(&self, from: DVec3, to: DVec3, reach: DVec3) -> Vec<usize> {
        let region = Aabb::new((from.min(to) - reach).as_vec3(), (from.max(to) + reach).as_vec3());
        let mut indices: Vec<_> = self.bvh.intersect_aabb(&region).map(|index| index as usize).collect();
        indices.sort_unstable();
        indices
    }

    /// Those triangles as obstacles for a box of these half extents.
    pub fn obstacles(&self, from: DVec3, to: DVec3, half: DVec3, margin: f64) -> Vec<Obstacle> {
        let is_near_plane = |Triangle { corners, normal, .. }: &Triangle| {
            normal.dot(from - corners[0]).abs() <= normal.abs().dot(half + margin) + from.distance(to)
        };
        let triangles = self.near(from, to, half + margin).into_iter().map(|index| &self.triangles[index]);
        triangles
            .filter(|triangle| triangle.area > 0.0 && is_near_plane(triangle))
            .map(|triangle| Obstacle::new(triangle, half))
            .collect()
    }
}

/// A triangle grown by the box: the convex region in which the box's centre would overlap it.
pub struct Obstacle {
    pub triangle: Triangle,
    planes: Vec<(DVec3, f64)>,
}

impl Obstacle {
    fn new(triangle: &Triangle, half: DVec3) -> Self {
        let [a, b, c] = triangle.corners;
        let crosses =
            [b - a, c - b, a - c].into_iter().flat_map(|edge| DVec3::AXES.map(|axis| edge.cross(axis)));
        let axes =
            [triangle.normal].into_iter().chain(DVec3::AXES).chain(crosses.filter_map(DVec3::try_normalize));
        let plane =
            |axis: DVec3| (axis, axis.dot(a).max(axis.dot(b)).max(axis.dot(c)) + axis.abs().dot(half));
        Self { triangle: *triangle, planes: axes.flat_map(|axis| [plane(axis), plane(-axis)]).collect() }
    }

    /// Negative on overlap.
    pub fn gap(&self, centre: DVec3) -> f64 {
        self.separation(centre).0
    }

    /// The largest gap on any axis, and that axis.
    pub fn separation(&self, centre: DVec3) -> (f64, DVec3) {
        let gaps = self.planes.iter().map(|&(normal, distance)| (normal.dot(centre) - distance, normal));
        gaps.fold((f64::MIN, DVec3::ZERO), |widest, next| if next.0 > widest.0 { next } else { widest })
    }

    /// The fraction of `delta` at which a box that starts clear first touches, and the normal there.
    pub fn contact(&self, centre: DVec3, delta: DVec3) -> Option<(f64, DVec3)> {
        let (mut enter, mut leave) = (None, 1.0_f64);
        for &(normal, distance) in &self.planes {
            let (gap, rate) = (normal.dot(centre) - distance, normal.dot(delta));
            match (gap >= 0.0, rate < 0.0) {
                (true, false) => return None,
                (true, true) if enter.is_none_or(|(latest, _)| -gap / rate > latest) => {
                    enter = Some((-gap / rate, normal))
                }
                (false, false) if rate > 0.0 => leave = leave.min(-gap / rate),
                _ => {}
            }
        }
        enter.filter(|&(fraction, _)| fraction < leave)
    }
}

pub fn first_contact(obstacles: &[Obstacle], centre: DVec3, delta: DVec3) -> Option<(f64, DVec3)> {
    obstacles.iter().filter_map(|obstacle| obstacle.contact(centre, delta)).min_by(|a, b| a.0.total_cmp(&b.0))
}
