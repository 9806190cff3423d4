//! A brush does not say whose it is: a model's brushes are those in the leaves of its tree.

use std::collections::{BTreeSet, HashSet};

use glam::DAffine3;
use surfd_movement::Surface;

use super::BLOCKS_PLAYERS;
use super::lumps::{BRUSHES, Bsp, LEAF_BRUSHES, LEAVES, Lump, NODES, PLANES, SIDES};
use crate::entities::body::{Brush, Contents, place_plane};
use crate::error::{Context, Result, ensure};
use crate::import::{Import, stored_plane};

const LIQUID: u32 = 0x10 | 0x20;
const LADDER: u32 = 0x2000_0000;

pub struct Brushes {
    is_wide: bool,
    nodes: Lump,
    leaves: Lump,
    leaf_brushes: Lump,
    brushes: Lump,
    sides: Lump,
    planes: Lump,
}

impl Brushes {
    pub fn new(bsp: &Bsp) -> Result<Self> {
        Ok(Self {
            is_wide: bsp.is_wide(),
            nodes: bsp.lump(NODES)?,
            leaves: bsp.lump(LEAVES)?,
            leaf_brushes: bsp.lump(LEAF_BRUSHES)?,
            brushes: bsp.lump(BRUSHES)?,
            sides: bsp.lump(SIDES)?,
            planes: bsp.lump(PLANES)?,
        })
    }

    /// The brushes of the tree that starts at `head`, in file order.
    pub fn under(&self, import: &Import, head: i64, placement: &DAffine3) -> Result<Vec<Brush>> {
        let (nodes, leaves, leaf_brushes) =
            (self.nodes.table()?, self.leaves.table()?, self.leaf_brushes.table()?);
        let (mut found, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![head]);
        while let Some(index) = pending.pop() {
            if index >= 0 {
                ensure!(seen.insert(index), "damaged: the tree is cyclic at node {index}");
                let node = nodes.get(index)?;
                pending.extend([node.i32(4), node.i32(8)]);
            } else {
                let leaf = leaves.get(-1 - index)?;
                let [first, count] =
                    if self.is_wide { [44, 48] } else { [24, 26] }.map(|at| leaf.index(at, self.is_wide));
                let listed = leaf_brushes.slice(first, count)?;
                import.budget.steps(4 * (1 + listed.len()))?;
                found.extend(listed.iter().map(|entry| entry.index(0, self.is_wide)));
            }
        }
        let brush =
            |index| self.brush(import, index, placement).at(format_args!("brush {index}")).transpose();
        found.into_iter().filter_map(brush).collect()
    }

    fn brush(&self, import: &Import, index: i64, placement: &DAffine3) -> Result<Option<Brush>> {
        let brush = self.brushes.table()?.get(index)?;
        let (sides, planes) = (self.sides.table()?.slice(brush.i32(0), brush.i32(4))?, self.planes.table()?);
        import.budget.steps(sides.len())?;
        // Bevels only tighten the engine's own box test, and would shave slivers off the true faces.
        let true_sides = sides.iter().filter(|side| side.u8(if self.is_wide { 12 } else { 6 }) == 0);
        let planes = true_sides
            .map(|side| Ok(place_plane(stored_plane(planes.get(side.index(0, self.is_wide))?)?, placement)));
        let has = |bits: u32| brush.bits(8) & bits != 0;
        let contents = match (has(BLOCKS_PLAYERS), has(LADDER)) {
            (true, true) => Contents::Solid(Surface::LADDER),
            (true, false) => Contents::SOLID,
            (false, _) if has(LIQUID) => Contents::Water,
            (false, true) => Contents::Ladder,
            (false, false) => Contents::Empty,
        };
        import.brush(&planes.collect::<Result<Vec<_>>>()?, contents)
    }
}
