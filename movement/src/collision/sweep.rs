//! The exact sweep of a box against a triangle.

use glam::Vec3;

/// Where a sweep stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the move that can be made.
    pub fraction: f32,
    /// Unit length, pointing at the mover.
    pub normal: Vec3,
    pub triangle: u32,
}
