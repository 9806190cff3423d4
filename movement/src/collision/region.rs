//! Vectors and bounds in SIMD lanes, for the arithmetic that every query does.

use glam::Vec3;
use wide::f32x4;

use crate::Bounds;

/// The fourth lane is zero.
#[inline(always)]
pub(crate) fn to_lanes(vector: Vec3) -> f32x4 {
    f32x4::from_array([vector.x, vector.y, vector.z, 0.0])
}

#[inline(always)]
pub(crate) fn from_lanes(lanes: f32x4) -> Vec3 {
    Vec3::from_slice(lanes.as_array())
}

/// It rounds as [`Vec3::dot`] does.
#[inline(always)]
pub(super) fn dot(a: f32x4, b: f32x4) -> f32 {
    let [x, y, z, _] = (a * b).to_array();
    x + y + z
}

/// Each coordinate in all four lanes.
#[inline(always)]
pub(super) fn spread(lanes: f32x4) -> [f32x4; 3] {
    let [x, y, z, _] = lanes.to_array();
    [f32x4::splat(x), f32x4::splat(y), f32x4::splat(z)]
}

/// It rounds as [`Bounds`] does. Its corners are only compared, so the sign of a zero never shows.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub min: f32x4,
    pub max: f32x4,
}

impl Region {
    /// As [`Bounds::EMPTY`].
    pub const EMPTY: Self =
        Self { min: f32x4::from_array([f32::MAX; 4]), max: f32x4::from_array([f32::MIN; 4]) };

    #[inline(always)]
    pub fn at(point: Vec3) -> Self {
        Self { min: to_lanes(point), max: to_lanes(point) }
    }

    #[inline(always)]
    pub fn including(self, point: Vec3) -> Self {
        self.union(Self::at(point))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.fast_min(other.min), max: self.max.fast_max(other.max) }
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.fast_max(other.min), max: self.max.fast_min(other.max) }
    }

    #[inline(always)]
    pub fn shifted(self, offset: Vec3) -> Self {
        Self { min: self.min + to_lanes(offset), max: self.max + to_lanes(offset) }
    }

    #[inline(always)]
    pub fn grown(self, half: Vec3) -> Self {
        Self { min: self.min - to_lanes(half), max: self.max + to_lanes(half) }
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        (self.min.simd_le(other.min) & other.max.simd_le(self.max)).to_bitmask() & 0b111 == 0b111
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.simd_le(other.max) & other.min.simd_le(self.max)).to_bitmask() & 0b111 == 0b111
    }
}

impl From<Bounds> for Region {
    #[inline(always)]
    fn from(bounds: Bounds) -> Self {
        Self { min: to_lanes(bounds.min), max: to_lanes(bounds.max) }
    }
}

impl From<Region> for Bounds {
    #[inline(always)]
    fn from(region: Region) -> Self {
        Self { min: from_lanes(region.min), max: from_lanes(region.max) }
    }
}
