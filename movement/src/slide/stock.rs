//! The engines' own answer to meeting several planes in one slide.

use glam::Vec3;
use tinyvec::ArrayVec;

use crate::ground::is_standable;

/// The planes met since the player last moved.
pub(super) struct StockPlanes {
    planes: ArrayVec<[Vec3; 8]>,
    initial: Vec3,
    /// The velocity that is clipped: the one that the player last moved with.
    reference: Vec3,
    is_airborne: bool,
    is_goldsrc: bool,
}

impl StockPlanes {
    #[inline]
    pub fn new(velocity: Vec3, is_airborne: bool, is_goldsrc: bool) -> Self {
        Self { planes: ArrayVec::new(), initial: velocity, reference: velocity, is_airborne, is_goldsrc }
    }

    /// The velocity after meeting a plane. `rebound` is the share that bounces back from a steep one.
    pub fn deflect(&mut self, velocity: Vec3, normal: Vec3, has_moved: bool, rebound: f32) -> Vec3 {
        if has_moved {
            self.planes.clear();
            self.reference = velocity;
        }
        self.planes.push(normal);
        if self.planes.len() == 1 && self.is_airborne {
            self.reference = self.clip(normal, if is_standable(normal) { 1.0 } else { 1.0 + rebound });
            return self.reference;
        }
        let along_one = self.planes.iter().enumerate().find_map(|(index, &plane)| {
            let clipped = self.clip(plane, 1.0);
            let mut others = self.planes.iter().enumerate().filter(|&(other, _)| other != index);
            others.all(|(_, other)| clipped.dot(*other) >= 0.0).then_some(clipped)
        });
        let result = along_one.unwrap_or_else(|| self.along_crease());
        // Turning back would make the player shake in a corner.
        if result.dot(self.initial) > 0.0 { result } else { Vec3::ZERO }
    }

    fn along_crease(&self) -> Vec3 {
        let [first, second] = self.planes[..] else { return Vec3::ZERO };
        let crease = first.cross(second);
        // GoldSrc leaves the direction short of unit length, so every crease costs speed.
        let crease = if self.is_goldsrc { crease } else { crease.normalize_or_zero() };
        crease * crease.dot(self.clip(second, 1.0))
    }

    fn clip(&self, normal: Vec3, share: f32) -> Vec3 {
        let clipped = self.reference - normal * (self.reference.dot(normal) * share);
        if self.is_goldsrc {
            Vec3::select(clipped.abs().cmplt(Vec3::splat(0.1)), Vec3::ZERO, clipped)
        } else {
            clipped
        }
    }
}
