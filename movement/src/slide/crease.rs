//! The cure for creases. The stock slide forgets its planes after any advance, however small, so in a
//! valley it bounces from side to side until its bumps run out. This keeps each plane while its triangle is near.

use glam::Vec3;
use tinyvec::ArrayVec;

use super::clip;
use crate::math::SAME_PLANE;

/// In units: how far the box may leave a triangle before its plane is forgotten.
const KEPT_WITHIN: f32 = 0.125;
/// In units a second: slower than this into a plane is rounding.
const GRAZING_SPEED: f32 = 0.01;

/// The latest planes' normals, and the triangles that they came from.
pub(super) struct KeptPlanes(ArrayVec<[(Vec3, u32); 4]>);

impl KeptPlanes {
    pub const NONE: Self = Self(ArrayVec::from_array_empty([(Vec3::ZERO, 0); _]));

    /// The velocity after meeting a plane. It is always a projection, so it never gains energy.
    #[inline]
    pub fn deflect(
        &mut self,
        velocity: Vec3,
        normal: Vec3,
        triangle: u32,
        gap_to: impl Fn(u32) -> f32,
    ) -> Vec3 {
        if !self.0.is_empty() {
            self.0
                .retain(|&(kept, triangle)| kept.dot(normal) < SAME_PLANE && gap_to(triangle) <= KEPT_WITHIN);
        }
        let is_clear = |velocity: Vec3| self.0.iter().all(|(kept, _)| velocity.dot(*kept) > -GRAZING_SPEED);
        let mut result = clip(velocity, normal);
        if !is_clear(result) {
            let entered = self.0.iter().filter(|(kept, _)| result.dot(*kept) <= -GRAZING_SPEED);
            let creases = entered.map(|(kept, _)| kept.cross(normal).normalize_or_zero());
            let mut slides = creases.map(|crease| crease * crease.dot(velocity));
            result = slides.find(|&slide| is_clear(slide)).unwrap_or(Vec3::ZERO);
        }
        if self.0.len() == self.0.capacity() {
            self.0.remove(0);
        }
        self.0.push((normal, triangle));
        result
    }
}
