//! Finds faces that no player can touch because they lie wholly inside one other solid. On real maps
//! they are up to half of all faces, and every sweep near them would test them.

use glam::DVec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use surfd_movement::{Bounds, Owner, Polygon};

use crate::draft::Block;

/// In map units: well inside the 1/32 at which players come to rest.
const TOLERANCE: f64 = 0.01;
/// A face with more solids around it than this is kept, so that a pile of them cannot make baking quadratic.
const MAX_CANDIDATES: usize = 64;

pub struct Burial<'a> {
    blocks: &'a [Block],
    index: Bvh,
}

impl<'a> Burial<'a> {
    pub fn new(blocks: &'a [Block]) -> Self {
        let reach = |block: &Block| block.shape.bounds().padded(2.0 * TOLERANCE as f32);
        let boxes: Vec<Aabb> =
            blocks.iter().map(reach).map(|bounds| Aabb::new(bounds.min, bounds.max)).collect();
        Self { blocks, index: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) }
    }

    pub fn hides(&self, face: &[DVec3], normal: DVec3, owner: Owner) -> bool {
        let bounds = Bounds::of(face.iter().map(|vertex| vertex.as_vec3()));
        let region = Aabb::new(bounds.min, bounds.max);
        let around = self.index.leaves(|node| {
            let node = node.aabb();
            node.mins.cmple(region.mins).all() && region.maxs.cmple(node.maxs).all()
        });
        around.take(MAX_CANDIDATES).map(|index| &self.blocks[index as usize]).any(|block| {
            // A solid that can be switched off would leave a hole in its neighbours.
            (block.owner == Owner::WORLD || block.owner == owner)
                && block.shape.faces().iter().all(|side| is_behind(face, normal, side))
        })
    }
}

/// A face that lies on `side` and points the same way is still part of the surface. That also keeps a solid
/// from burying its own faces.
fn is_behind(face: &[DVec3], normal: DVec3, side: &Polygon) -> bool {
    let mut heights = face.iter().map(|&vertex| side.normal.dot(vertex) - side.distance);
    heights.clone().all(|height| height <= TOLERANCE)
        && (side.normal.dot(normal) <= 0.0 || heights.any(|height| height < -TOLERANCE))
}
