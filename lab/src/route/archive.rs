//! The best state found for each small place, speed and heading, and which of them to go on from.
//!
//! Distance to the end says little, since courses wind and teleport, so it gets a small share of the effort.
//! The rest goes to regions that have had little, and to those that are furthest along the ways found.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{IVec3, Vec3};
use surfd_movement::{Rules, State};

use super::node::{CellKey, Link, Node, Progress, place_of, region_of};
use super::sweep::{Sweep, best_of};

/// With these the archive stays under 500 MB. Past them, only new regions are taken.
const MAX_CELLS: usize = 400_000;
const MAX_LINKS: usize = 4_000_000;
/// In one region of a surf map's floor.
const SURF_FLOOR_CELLS: usize = 4;
/// What a second costs, as height in units. About what strafing gains, so that lingering does not pay.
const SECOND_AS_HEIGHT: f32 = 40.0;
/// In units of height: what a state must be better by to replace another.
const MARGIN: f32 = 6.0;
/// A rider this far behind the best of the region is not worth keeping.
const HOPELESS: f32 = 300.0;

struct Cell {
    node: Node,
    worth: f32,
    tries: u32,
    region: usize,
    /// The cell that it was reached from.
    before: Option<usize>,
}

struct Region {
    cells: Vec<usize>,
    /// Since it last got much better.
    tries: u32,
    best_worth: f32,
    /// Its key in [`Archive::along`].
    place: CellKey,
    /// The least [`Archive::shortfall`] of its states.
    shortfall: f32,
}

pub struct Archive {
    end: Vec3,
    pub links: Vec<Link>,
    cells: Vec<Cell>,
    regions: Vec<Region>,
    cell_at: HashMap<CellKey, usize>,
    region_at: HashMap<CellKey, usize>,
    /// The length of the shortest way to each region's place, on any heading.
    along: HashMap<CellKey, f32>,
    sweep: Sweep,
    /// The most progress at each place.
    places: HashMap<IVec3, Progress>,
    /// The regions of the most progress: those off the ground, and those on it.
    front: [Vec<usize>; 2],
    front_progress: Progress,
    /// The vast floors under a surf map must not take all the effort.
    is_surf: bool,
    gravity: f32,
    tick_seconds: f32,
}

impl Archive {
    pub fn new(rules: &Rules, end: Vec3, is_surf: bool, root: Node) -> Self {
        let mut archive = Self {
            end,
            links: Vec::new(),
            cells: Vec::new(),
            regions: Vec::new(),
            cell_at: HashMap::new(),
            region_at: HashMap::new(),
            along: HashMap::new(),
            sweep: Sweep::default(),
            places: HashMap::new(),
            front: Default::default(),
            front_progress: Progress::default(),
            is_surf,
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

    /// How far a state is from the end, where height that its speed cannot make up counts many times over.
    fn shortfall(&self, node: &Node) -> f32 {
        let State { position, velocity, .. } = node.state;
        let missing_height = self.end.z - position.z - velocity.length_squared() / (2.0 * self.gravity);
        position.distance(self.end) + 8.0 * missing_height.max(0.0)
    }

    pub fn would_take(&self, node: &Node) -> bool {
        let (region, on_ground) =
            (self.region_at.get(&region_of(node)).map(|&at| &self.regions[at]), node.state.on_ground);
        if !on_ground && region.is_some_and(|region| self.worth(node) < region.best_worth - HOPELESS) {
            return false;
        }
        let is_crowded =
            |region: &Region| self.is_surf && on_ground && region.cells.len() >= SURF_FLOOR_CELLS;
        let has_room = self.cells.len() < MAX_CELLS && self.links.len() < MAX_LINKS;
        match self.cell_at.get(&node.key()) {
            Some(&cell) => self.links.len() < MAX_LINKS && self.worth(node) > self.cells[cell].worth + MARGIN,
            None => region.is_none_or(|region| has_room && !is_crowded(region)),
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
        let (worth, Node { progress, travelled, .. }) = (self.worth(&node), node);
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
        let (shortfall, region) = (self.shortfall(&node), &mut self.regions[region]);
        region.shortfall = region.shortfall.min(shortfall);
        let along = self.along.entry(region.place).or_insert(travelled);
        *along = along.min(travelled);
        if worth > region.best_worth + 5.0 * MARGIN {
            region.tries = if worth > region.best_worth + HOPELESS / 2.0 { 0 } else { region.tries / 2 };
            region.best_worth = worth;
        }
    }

    fn region_for(&mut self, node: &Node, worth: f32) -> usize {
        let (progress, place) = (node.progress, region_of(node).on_any_heading());
        *self.region_at.entry(region_of(node)).or_insert_with(|| {
            if progress > self.front_progress {
                (self.front, self.front_progress) = (Default::default(), progress);
            }
            if progress == self.front_progress {
                self.front[usize::from(node.state.on_ground)].push(self.regions.len());
            }
            self.regions.push(Region {
                shortfall: f32::MAX,
                cells: Vec::new(),
                tries: 0,
                best_worth: worth,
                place,
            });
            self.regions.len() - 1
        })
    }

    /// A cell to try from, and its node.
    pub fn choose(&mut self, rng: &mut Rng) -> (usize, Node) {
        let swept = if self.is_surf && rng.u8(..3) > 0 { self.choose_in_sweep(rng) } else { None };
        let cell = swept.unwrap_or_else(|| self.choose_anywhere(rng));
        self.cells[cell].tries += 1;
        (cell, self.cells[cell].node)
    }

    fn choose_in_sweep(&mut self, rng: &mut Rng) -> Option<usize> {
        let along = |&region: &usize| (self.along[&self.regions[region].place], region);
        let stretch = self.sweep.advance(|| self.front[0].iter().map(along).collect());
        let (_, region) =
            best_of(stretch, 1 << rng.u8(1..5), rng, |(_, region)| self.regions[region].best_worth)?;
        best_of(&self.regions[region].cells, 1 << rng.u8(1..5), rng, |cell| self.cells[cell].worth)
    }

    fn choose_anywhere(&mut self, rng: &mut Rng) -> usize {
        let ([ramps, floors], ramp_share) = (&self.front, if self.is_surf { 0.7 } else { 0.2 });
        let front =
            if floors.is_empty() || (!ramps.is_empty() && rng.f32() < ramp_share) { ramps } else { floors };
        let aim = rng.u8(..6);
        let merit = |region: usize| match (aim, &self.regions[region]) {
            (0, region) => -region.shortfall,
            (1 | 2, region) => self.along[&region.place],
            (_, region) => -(region.tries as f32),
        };
        let region = match rng.u8(..8) {
            0 => Some(rng.usize(..self.regions.len())),
            _ => best_of(front, 1 << rng.u8(2..8), rng, merit),
        };
        let (region, by_worth) = (&mut self.regions[region.unwrap_or(0)], rng.bool());
        region.tries += 1;
        let merit =
            |cell: usize| if by_worth { self.cells[cell].worth } else { -(self.cells[cell].tries as f32) };
        let mut cell = best_of(&region.cells, 1 << rng.u8(1..5), rng, merit).unwrap_or(0);
        // What stops a run is often a poor line some way before.
        while rng.u8(..4) == 0 {
            cell = self.cells[cell].before.unwrap_or(cell);
        }
        cell
    }

    /// The quickest node of the furthest region, among those of the most progress.
    pub fn furthest(&self) -> Node {
        let region = self
            .front
            .iter()
            .flatten()
            .map(|&region| &self.regions[region])
            .max_by_key(|region| self.along[&region.place] as u32);
        let nodes = region.into_iter().flat_map(|region| &region.cells).map(|&cell| self.cells[cell].node);
        nodes.min_by_key(|node| node.ticks).unwrap_or(self.cells[0].node)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }
}
