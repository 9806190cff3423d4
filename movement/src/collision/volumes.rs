//! Finds the volumes around a place: triggers, water, ladders and the insides of solids.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, TraversalAction};

use super::nearby::region_around;
use super::unique_id;
use crate::Bounds;

/// As `Bvh::intersect_aabb`, but that makes a call for every node, and this test is inlined.
#[inline]
pub(super) fn for_each_leaf(bvh: &Bvh, region: Bounds, mut visit: impl FnMut(u32)) {
    bvh.traverse(|node| {
        if !region.overlaps(Bounds { min: node.mins(), max: node.maxs() }) {
            return TraversalAction::Prune;
        }
        node.leaf_data().into_iter().for_each(&mut visit);
        TraversalAction::Continue
    });
}

/// Says which of many boxes a region overlaps.
pub(crate) struct VolumeIndex {
    id: u64,
    bounds: Vec<Bounds>,
    bvh: Bvh,
}

impl VolumeIndex {
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Self {
        let bounds: Vec<Bounds> = bounds.collect();
        let boxes: Vec<Aabb> = bounds.iter().map(|bounds| Aabb::new(bounds.min, bounds.max)).collect();
        Self { id: unique_id(), bounds, bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) }
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    /// Calls `visit` with each overlapping box's index, in no meaningful order.
    pub fn for_each(&self, region: Bounds, mut visit: impl FnMut(usize)) {
        if !self.is_empty() {
            for_each_leaf(&self.bvh, region, |index| visit(index as usize));
        }
    }
}

/// One player's cache of a [`VolumeIndex`]. It never changes which volumes a query visits.
pub(crate) struct NearbyVolumes {
    indices: Vec<u32>,
    region: Bounds,
    index_id: u64,
    overflowed: bool,
}

impl NearbyVolumes {
    /// With more volumes around than this, every query goes to the index.
    const CAPACITY: usize = 64;
    /// In units. Volumes are few, so a wide region costs little and is seldom left.
    const PADDING: f32 = 256.0;

    pub fn new() -> Self {
        Self {
            indices: Vec::with_capacity(Self::CAPACITY),
            region: Bounds::EMPTY,
            index_id: 0,
            overflowed: false,
        }
    }

    #[inline]
    pub fn for_each(
        &mut self,
        index: &VolumeIndex,
        bounds: Bounds,
        travel: Vec3,
        mut visit: impl FnMut(usize),
    ) {
        if index.is_empty() {
            return;
        }
        if self.index_id != index.id || !self.region.contains(bounds) {
            self.gather(index, region_around(bounds, travel).padded(Self::PADDING));
        }
        if self.overflowed {
            return index.for_each(bounds, visit);
        }
        for &at in &self.indices {
            if index.bounds[at as usize].overlaps(bounds) {
                visit(at as usize);
            }
        }
    }

    fn gather(&mut self, index: &VolumeIndex, region: Bounds) {
        (self.index_id, self.region, self.overflowed) = (index.id, region, false);
        self.indices.clear();
        index.for_each(region, |at| {
            if self.indices.len() < Self::CAPACITY {
                self.indices.push(at as u32);
            } else {
                self.overflowed = true;
            }
        });
    }
}
