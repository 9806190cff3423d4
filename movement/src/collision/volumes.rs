//! Finds which of many boxes a region overlaps, through parry3d's BVH.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use crate::Bounds;

pub(crate) struct VolumeIndex(Bvh);

impl VolumeIndex {
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Self {
        let boxes: Vec<Aabb> = bounds.map(|bounds| Aabb::new(bounds.min, bounds.max)).collect();
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes))
    }

    /// Calls `visit` with each overlapping box's index, in an order that results must not depend on.
    pub fn for_each(&self, region: Bounds, mut visit: impl FnMut(usize)) {
        for index in self.0.intersect_aabb(&Aabb::new(region.min, region.max)) {
            visit(index as usize);
        }
    }
}
