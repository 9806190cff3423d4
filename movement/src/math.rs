//! Angles and boxes, computed the same way on every target.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The cosine above which two normals are one plane: 0.8°.
pub(crate) const SAME_PLANE: f32 = 0.9999;

const ANGLE_STEPS: f64 = 65536.0;

/// Rounds to the nearest of a command's 65,536 angles. Cast the result to `i16` for a pitch.
pub fn angle_from_degrees(degrees: f64) -> u16 {
    libm::round(libm::fmod(degrees, 360.0) * ANGLE_STEPS / 360.0) as i32 as u16
}

/// The angle in degrees, from −180 up to 180.
pub fn angle_to_degrees(angle: u16) -> f64 {
    f64::from(angle as i16) * 360.0 / ANGLE_STEPS
}

/// Sine and cosine of an angle plus `fine` 256ths of a step. Whole quarter turns are taken out first, so the four axes come out exact.
pub(crate) fn sin_cos(angle: u16, fine: i8) -> (f32, f32) {
    let shifted = angle.wrapping_add(0x2000);
    let steps = (i32::from(shifted & 0x3fff) - 0x2000) * 256 + i32::from(fine);
    let radians = steps as f32 * (std::f32::consts::TAU / 65536.0 / 256.0);
    let (sin, cos) = libm::sincosf(radians);
    match shifted >> 14 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// Unlike `f32::min`, picks the same zero on every target.
#[inline]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// Unlike `f32::max`, picks the same zero on every target.
#[inline]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// The horizontal part of a vector.
#[inline]
pub(crate) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.y, 0.0)
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Holds nothing, and is the identity of [`Bounds::union`].
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// What a box of these half extents covers while its centre moves by `delta`.
    #[inline]
    pub(crate) fn swept(centre: Vec3, half: Vec3, delta: Vec3) -> Self {
        let end = centre + delta;
        Self { min: centre.min(end) - half, max: centre.max(end) + half }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn padded(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_round_to_the_nearest_step_and_wrap() {
        assert_eq!(angle_from_degrees(90.0), 16384);
        assert_eq!(angle_from_degrees(-90.0), 49152);
        assert_eq!(angle_from_degrees(0.003), 1);
        assert_eq!(angle_from_degrees(-0.003), 65535);
        assert_eq!(angle_from_degrees(450.0), 16384);
    }

    #[test]
    fn a_command_holds_its_yaw_to_a_fifty_thousandth_of_a_degree() {
        for degrees in [80.0, -179.999, 0.002_746, 33.3333] {
            let command = crate::Command::default().looking(0.0, degrees + 720.0);
            assert!((command.yaw_degrees() - degrees).abs() < 2.2e-5, "{degrees}");
            let (sin, _) = sin_cos(command.yaw, command.fine_yaw);
            assert!((f64::from(sin) - libm::sin(degrees.to_radians())).abs() < 5e-7, "{degrees}");
        }
    }

    #[test]
    fn sine_and_cosine_are_accurate_at_every_angle() {
        for angle in 0..=u16::MAX {
            let (sin, cos) = sin_cos(angle, 0);
            let radians = angle_to_degrees(angle).to_radians();
            assert!((f64::from(sin) - libm::sin(radians)).abs() < 2e-7, "{angle}");
            assert!((f64::from(cos) - libm::cos(radians)).abs() < 2e-7, "{angle}");
        }
    }
}
