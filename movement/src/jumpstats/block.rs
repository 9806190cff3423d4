//! Measures the gap under a jump.

use glam::Vec3;

use super::JumpKind;
use super::kind::LEVEL;
use crate::collision::sweep::REST_GAP;
use crate::{Rules, Stance, World};

/// In units: narrower gaps are not called blocks.
const LEAST_BLOCK: f32 = 186.0;
const LEAST_LADDER_BLOCK: f32 = 50.0;
/// In units: a drop this deep gives edge friction.
const HIGH_BLOCK: f32 = 70.0;

#[derive(Default)]
pub(super) struct Gap {
    pub block: Option<u32>,
    pub edge: Option<f32>,
    pub is_deep: bool,
}

impl Gap {
    /// `from` and `to` are the feet at rest on either side.
    pub fn under(world: &World, rules: &Rules, kind: JumpKind, from: Vec3, to: Vec3) -> Self {
        let from_ladder = kind == JumpKind::LadderJump;
        let (travel, level) = (to - from, if from_ladder { to.z } else { from.z });
        let middle = from.midpoint(to).with_z(level);
        let under = Vec3::NEG_Z * (1.0 + REST_GAP);
        if world.ray(middle, under).is_some() {
            return Self::default();
        }
        let main = if travel.x.abs() >= travel.y.abs() { Vec3::X } else { Vec3::Y };
        let axis = main * travel.dot(main).signum();
        // The side of the block that the box stands on at `feet`, as a distance along the axis.
        let side = |feet: Vec3, toward: Vec3| {
            let start = feet.with_z(level) + under + axis * (middle - feet).dot(axis);
            let reach = (feet - middle).dot(toward) + 2.0 * Rules::HALF_WIDTH;
            [0.0, 15.9, -15.9].into_iter().find_map(|aside| {
                let hit = world.ray(start + axis.cross(Vec3::Z) * aside, toward * reach)?;
                let end = start + toward * (reach * hit.fraction + REST_GAP);
                (hit.normal.dot(toward) < -0.9999).then(|| end.dot(axis))
            })
        };
        let (near, far) = (side(from, -axis), side(to, axis));
        let least = if from_ladder { LEAST_LADDER_BLOCK } else { LEAST_BLOCK };
        let width = near.zip(far).map(|(near, far)| libm::roundf(far - near));
        let is_level = from_ladder || travel.z.abs() <= LEVEL;
        Self {
            block: width.filter(|&width| is_level && width >= least).map(|width| width as u32),
            edge: near
                .filter(|_| !from_ladder && kind != JumpKind::Fall)
                .map(|near| near + Rules::HALF_WIDTH - from.dot(axis)),
            is_deep: world
                .sweep(rules, Stance::Standing, middle, Vec3::NEG_Z * (HIGH_BLOCK - REST_GAP))
                .is_none(),
        }
    }
}
