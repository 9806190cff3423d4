//! How far the end is, and which way, for someone who could fly. Courses wind and teleport, so a straight line
//! says little.

mod space;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Bounds, Rules, World};

use self::space::{Flood, Passages, Space};
use super::movers::Movers;

/// In units: the side of a cell. A grid that misses a narrow passage, and so the end, gives way to the next.
const SIDES: [f32; 3] = [48.0, 39.0, 31.0];
const SURF_SIDES: [f32; 3] = [256.0, 208.0, 168.0];
/// What a unit of the way costs, and a unit of height gained: where a player can be, and out of reach.
const IN_REACH: [f32; 2] = [1.0, 2.0];
const OUT_OF_REACH: [f32; 2] = [3.0, 60.0];
/// In units: a button is pressed from this far.
const NEAR_THE_END: f32 = 64.0;

pub struct Guide {
    world: World,
    space: Space,
    /// For each cell that leads to the end: how far that is, and the next cell.
    ways: Vec<Option<(u32, u32)>>,
}

impl Guide {
    pub fn new(
        map: &Map,
        world: World,
        rules: &Rules,
        movers: &Movers,
        start: Vec3,
        ends: &[Bounds],
        is_surf: bool,
    ) -> Self {
        let mut sides = if is_surf { SURF_SIDES } else { SIDES }.into_iter();
        let mut flood = Flood::new(map, &world, rules, movers, is_surf);
        let (mut space, mut ways) = Default::default();
        while let Some(side) = sides.next().filter(|_| !matches!(Vec::as_slice(&ways), [Some(_), ..])) {
            let passages;
            (space, passages) = flood.from(start + Vec3::Z, side);
            ways = find_ways(&world, &space, &passages, ends);
        }
        Self { world, space, ways }
    }

    /// `None` where no way is known.
    pub fn distance(&self, feet: Vec3) -> Option<f32> {
        Some(self.ways[self.space.cell_of(&self.world, feet)?]?.0 as f32)
    }

    /// The place that is `length` further along the way, or the last before a teleport.
    pub fn ahead(&self, feet: Vec3, length: f32) -> Option<Vec3> {
        let (mut cell, mut left) = (self.space.cell_of(&self.world, feet)?, length);
        loop {
            let (next, places) = (self.ways[cell]?.1 as usize, &self.space.places);
            let step = places[next] - places[cell];
            if left <= 0.0 || next == cell || step.length() > 3.0 * self.space.side {
                return Some(places[cell]);
            }
            (cell, left) = (next, left - step.truncate().length());
        }
    }
}

fn find_ways(world: &World, space: &Space, passages: &Passages, ends: &[Bounds]) -> Vec<Option<(u32, u32)>> {
    let places = &space.places;
    // By the cell that they lead to.
    let mut steps = Vec::from_iter(passages.teleports.iter().map(|&[from, to]| (to, from, 1)));
    for [from, to] in passages.open.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        let way = places[to as usize] - places[from as usize];
        let [level, climb] = if passages.is_in_reach[to as usize] { IN_REACH } else { OUT_OF_REACH };
        steps.push((to, from, (level * way.length() + climb * way.z.max(0.0)) as u32 + 1));
    }
    steps.sort_unstable();

    let is_at = |feet: Vec3, end: &Bounds| {
        let eyes = feet + Vec3::Z * 16.0;
        let way = eyes.clamp(end.min, end.max) - eyes;
        way.length() < NEAR_THE_END.max(space.side) && world.ray(eyes, way * 0.9).is_none()
    };
    let at_ends = (0..).zip(places).filter(|&(_, &feet)| ends.iter().any(|end| is_at(feet, end)));
    let mut queue = BinaryHeap::from_iter(at_ends.map(|(cell, _)| Reverse((0u32, cell, cell))));
    let mut ways = vec![None; places.len()];
    while let Some(Reverse((distance, cell, next))) = queue.pop() {
        if ways[cell as usize].is_none() {
            ways[cell as usize] = Some((distance, next));
            let into =
                steps[steps.partition_point(|step| step.0 < cell)..].iter().take_while(|it| it.0 == cell);
            let new = into.filter(|(_, from, _)| ways[*from as usize].is_none());
            queue.extend(new.map(|&(_, from, cost)| Reverse((distance.saturating_add(cost), from, cell))));
        }
    }
    ways
}
