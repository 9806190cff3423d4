//! Finds the volumes around a place: triggers, water, ladders and the insides of solids.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::nearby::region_around;
use super::region::Region;
use super::unique_id;
use crate::Bounds;

/// As `Bvh::intersect_aabb`, but with a test that is inlined.
#[inline]
pub(super) fn for_each_leaf(bvh: &Bvh, region: Bounds, visit: impl FnMut(u32)) {
    let region = Region::from(region);
    bvh.leaves(|node| region.overlaps(Bounds { min: node.mins(), max: node.maxs() }.into())).for_each(visit);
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
    #[inline(never)]
    pub fn for_each(&self, region: Bounds, mut visit: impl FnMut(usize)) {
        if !self.is_empty() {
            for_each_leaf(&self.bvh, region, |index| visit(index as usize));
        }
    }
}

/// One player's cache of a [`VolumeIndex`]. It never changes which volumes a query visits.
pub(crate) struct NearbyVolumes {
    volumes: Vec<(Region, usize)>,
    region: Region,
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
            volumes: Vec::with_capacity(Self::CAPACITY),
            region: Region::EMPTY,
            index_id: 0,
            overflowed: false,
        }
    }

    /// `travel` is the player's in a tick. It only says where to gather.
    #[inline]
    pub fn for_each(
        &mut self,
        index: &VolumeIndex,
        bounds: Region,
        travel: impl FnOnce() -> Vec3,
        mut visit: impl FnMut(usize),
    ) {
        if index.is_empty() {
            return;
        }
        if self.index_id != index.id || !self.region.contains(bounds) {
            self.gather(index, bounds, travel());
        }
        if self.overflowed {
            return index.for_each(bounds.into(), visit);
        }
        for &(volume, at) in &self.volumes {
            if volume.overlaps(bounds) {
                visit(at);
            }
        }
    }

    #[inline]
    pub fn any(&mut self, index: &VolumeIndex, bounds: Region, travel: impl FnOnce() -> Vec3) -> bool {
        let mut any = false;
        self.for_each(index, bounds, travel, |_| any = true);
        any
    }

    #[inline(never)]
    fn gather(&mut self, index: &VolumeIndex, needed: Region, travel: Vec3) {
        let region = region_around(needed, travel).grown(Vec3::splat(Self::PADDING));
        (self.index_id, self.region, self.overflowed) = (index.id, region, false);
        self.volumes.clear();
        index.for_each(region.into(), |at| {
            if self.volumes.len() < Self::CAPACITY {
                self.volumes.push((index.bounds[at].into(), at));
            } else {
                self.overflowed = true;
            }
        });
    }
}
