//! The best state found for each small place, speed and heading, and which of them to go on from.
//!
//! No measure of distance to the end is trusted, since courses wind and teleport. Instead effort goes to
//! regions that have had little, and to those that took longest to get to.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{IVec3, Vec3, Vec3Swizzles};
use surfd_movement::{Rules, State};

use super::attempt::Plan;

/// In units: the sides of a place on a floor and on a ramp, and of a region.
const FLOOR_CELL: Vec3 = Vec3::new(48.0, 48.0, 24.0);
const RAMP_CELL: f32 = 112.0;
const REGION: f32 = 384.0;
/// With these the archive stays under 500 MB. Past them, only new regions are taken.
const MAX_CELLS: usize = 400_000;
const MAX_LINKS: usize = 4_000_000;
/// What a second costs, as height in units. More than strafing gains, so that lingering never pays.
const SECOND_AS_HEIGHT: f32 = 60.0;
/// In units of height: what a state must be better by to replace another.
const MARGIN: f32 = 6.0;

/// How far a run has come by the timer's own count. More is further.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progress {
    /// 0 until the timer starts.
    pub stage: u8,
    pub checkpoints: u8,
}

/// A state, and how it was reached.
#[derive(Clone, Copy)]
pub struct Node {
    pub state: State,
    pub progress: Progress,
    /// From the restart.
    pub ticks: u32,
    /// An index of [`Archive::links`].
    pub link: Option<u32>,
}

/// `plan`, for `ticks`, from the end of `parent`.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: Option<u32>,
    pub plan: Plan,
    pub ticks: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellKey {
    place: IVec3,
    progress: Progress,
    on_ground: bool,
    speed: u8,
    heading: u8,
}

struct Cell {
    node: Node,
    worth: f32,
    tries: u32,
    region: usize,
    /// The cell that it was reached from.
    before: Option<usize>,
}

struct Region {
    progress: Progress,
    cells: Vec<usize>,
    /// Since it last got much better.
    tries: u32,
    best_worth: f32,
    /// Of the quickest way here.
    ticks: u32,
}

pub struct Archive {
    pub links: Vec<Link>,
    cells: Vec<Cell>,
    regions: Vec<Region>,
    cell_at: HashMap<CellKey, usize>,
    region_at: HashMap<(IVec3, Progress), usize>,
    /// The most progress at each place.
    places: HashMap<IVec3, Progress>,
    /// The regions of the most progress.
    front: Vec<usize>,
    gravity: f32,
    tick_seconds: f32,
}

fn place_of(feet: Vec3) -> IVec3 {
    (feet / FLOOR_CELL / 1.5).round().as_ivec3()
}

impl Node {
    pub fn key(&self) -> CellKey {
        let State { position, velocity, on_ground, .. } = self.state;
        let speed = velocity.xy().length();
        let class =
            if on_ground { libm::log2f(speed.max(200.0) / 200.0) * 3.0 } else { f32::from(speed > 300.0) };
        let side =
            if on_ground { FLOOR_CELL * (1.0 + (class / 3.0).floor()) } else { Vec3::splat(RAMP_CELL) };
        let octant = (libm::atan2f(velocity.y, velocity.x) * 4.0 / std::f32::consts::PI).round() as i8 & 7;
        CellKey {
            place: (position / side).round().as_ivec3(),
            progress: self.progress,
            on_ground,
            speed: class as u8,
            heading: if class >= 1.0 { octant as u8 } else { 0 },
        }
    }
}

impl Archive {
    pub fn new(rules: &Rules, root: Node) -> Self {
        let mut archive = Self {
            links: Vec::new(),
            cells: Vec::new(),
            regions: Vec::new(),
            cell_at: HashMap::new(),
            region_at: HashMap::new(),
            places: HashMap::new(),
            front: Vec::new(),
            gravity: rules.gravity.max(1.0),
            tick_seconds: rules.tick_seconds(),
        };
        archive.insert(root, None);
        archive
    }

    /// The height that a state's speed could take it to, less what its time cost.
    fn worth(&self, node: &Node) -> f32 {
        let State { position, velocity, .. } = node.state;
        position.z + velocity.length_squared() / (2.0 * self.gravity)
            - node.ticks as f32 * self.tick_seconds * SECOND_AS_HEIGHT
    }

    pub fn would_take(&self, node: &Node) -> bool {
        let has_room = self.cells.len() < MAX_CELLS && self.links.len() < MAX_LINKS;
        match self.cell_at.get(&node.key()) {
            Some(&cell) => self.links.len() < MAX_LINKS && self.worth(node) > self.cells[cell].worth + MARGIN,
            None => has_room || !self.region_at.contains_key(&region_of(node)),
        }
    }

    pub fn has_been_near(&self, feet: Vec3, progress: Progress) -> bool {
        self.places.get(&place_of(feet)).is_some_and(|&most| most >= progress)
    }

    /// Takes a node that `link` leads to from the cell `before`, if it is new or better.
    pub fn offer(&mut self, node: Node, link: Link, before: usize) {
        if self.would_take(&node) {
            self.links.push(link);
            self.insert(Node { link: Some(self.links.len() as u32 - 1), ..node }, Some(before));
        }
    }

    fn insert(&mut self, node: Node, before: Option<usize>) {
        let (worth, Node { progress, ticks, .. }) = (self.worth(&node), node);
        let most = self.places.entry(place_of(node.state.position)).or_default();
        *most = progress.max(*most);
        let index = *self.cell_at.entry(node.key()).or_insert(self.cells.len());
        let region = if let Some(old) = self.cells.get_mut(index) {
            *old = Cell { node, worth, tries: old.tries / 2, region: old.region, before };
            old.region
        } else {
            let region = self.region_for(&node, worth);
            self.cells.push(Cell { node, worth, tries: 0, region, before });
            self.regions[region].cells.push(index);
            region
        };
        let region = &mut self.regions[region];
        region.ticks = region.ticks.min(ticks);
        if worth > region.best_worth + 5.0 * MARGIN {
            (region.best_worth, region.tries) = (worth, region.tries / 2);
        }
    }

    fn region_for(&mut self, node: &Node, worth: f32) -> usize {
        let Node { progress, ticks, .. } = *node;
        *self.region_at.entry(region_of(node)).or_insert_with(|| {
            self.front.retain(|&region| self.regions[region].progress >= progress);
            if self.front.first().is_none_or(|&region| self.regions[region].progress == progress) {
                self.front.push(self.regions.len());
            }
            self.regions.push(Region { progress, cells: Vec::new(), tries: 0, best_worth: worth, ticks });
            self.regions.len() - 1
        })
    }

    /// A cell to try from, and its node.
    pub fn choose(&mut self, rng: &mut Rng) -> (usize, Node) {
        let is_anywhere = rng.u8(..8) == 0;
        let draw = |rng: &mut Rng| {
            if is_anywhere {
                rng.usize(..self.regions.len())
            } else {
                self.front[rng.usize(..self.front.len())]
            }
        };
        let (by_depth, mut draws) = (rng.u8(..3) == 0, rng.fork());
        let regions =
            std::iter::repeat_with(|| draw(&mut draws)).take(if by_depth { 1 << rng.u8(1..6) } else { 12 });
        let region = match by_depth {
            true => regions.max_by_key(|&region| self.regions[region].ticks),
            false => regions.min_by_key(|&region| self.regions[region].tries),
        };
        let region = &mut self.regions[region.unwrap_or(0)];
        region.tries += 1;
        let (by_worth, count) = (rng.bool(), 1 << rng.u8(1..5));
        let cells = std::iter::repeat_with(|| region.cells[rng.usize(..region.cells.len())]).take(count);
        let appeal =
            |&cell: &usize| if by_worth { self.cells[cell].worth } else { -(self.cells[cell].tries as f32) };
        let mut cell = cells.max_by(|a, b| appeal(a).total_cmp(&appeal(b))).unwrap_or(0);
        // What stops a run is often a poor line some way before.
        while rng.u8(..4) == 0 {
            cell = self.cells[cell].before.unwrap_or(cell);
        }
        self.cells[cell].tries += 1;
        (cell, self.cells[cell].node)
    }

    /// The quickest node of the region that took longest to reach, among those of the most progress.
    pub fn furthest(&self) -> Node {
        let region = self.front.iter().map(|&region| &self.regions[region]).max_by_key(|region| region.ticks);
        let nodes = region.into_iter().flat_map(|region| &region.cells).map(|&cell| self.cells[cell].node);
        nodes.min_by_key(|node| node.ticks).unwrap_or(self.cells[0].node)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }
}

fn region_of(node: &Node) -> (IVec3, Progress) {
    let side = if node.state.on_ground {
        Vec3::new(REGION, REGION, REGION / 4.0) / 2.0
    } else {
        Vec3::splat(REGION)
    };
    ((node.state.position / side).round().as_ivec3(), node.progress)
}
