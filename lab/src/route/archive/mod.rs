//! The best state found for each small place, speed and heading.

mod choice;
mod sweep;

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use surfd_movement::{Rules, State};

use self::sweep::Sweep;
use super::guide::Guide;
use super::node::{CellKey, Footing, Link, Node, Progress, place_of, region_of};
use super::steer::fastest_hop;

/// These bound the archive's memory. Past them, only new regions are taken.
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
    /// How far the end is by the guide.
    left: Option<f32>,
    /// The part of its first state's worth that is speed away from the end.
    astray: f32,
}

pub struct Archive {
    pub guide: Guide,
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
    /// The regions of the most progress, by their footing.
    front: [Vec<usize>; 3],
    front_progress: Progress,
    /// The vast floors under a surf map must not take all the effort.
    is_surf: bool,
    /// The guide knows a way from the start.
    is_guided: bool,
    fastest_hop: f32,
    gravity: f32,
    tick_seconds: f32,
}

impl Archive {
    pub fn new(rules: &Rules, guide: Guide, is_surf: bool, root: Node) -> Self {
        let mut archive = Self {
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
            is_guided: guide.distance(root.state.position).is_some(),
            guide,
            fastest_hop: fastest_hop(rules),
            gravity: rules.gravity.max(1.0),
            tick_seconds: rules.tick_seconds(),
        };
        archive.insert(root, None);
        archive
    }

    /// The height that a state's speed could take it to, less what its time cost.
    fn worth(&self, node: &Node) -> f32 {
        let State { position, velocity, .. } = node.state;
        let is_punished = node.footing == Footing::Floor && velocity.length() > self.fastest_hop;
        let velocity = if is_punished { Vec3::X * 0.8 * self.fastest_hop } else { velocity };
        // A fall is of use only to someone who has turned it along a ramp.
        let fall = if node.footing == Footing::Air { velocity.z.min(0.0) } else { 0.0 };
        position.z + (velocity.length_squared() - 2.0 * fall * fall) / (2.0 * self.gravity)
            - node.ticks as f32 * self.tick_seconds * SECOND_AS_HEIGHT
    }

    pub fn would_take(&self, node: &Node) -> bool {
        let (region, on_ground) = (
            self.region_at.get(&region_of(node)).map(|&at| &self.regions[at]),
            node.footing == Footing::Floor,
        );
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
        let region = &mut self.regions[region];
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
                (self.front, self.sweep, self.front_progress) =
                    (Default::default(), Sweep::default(), progress);
            }
            let State { position, velocity, .. } = node.state;
            let left = self.guide.distance(position);
            let way = self
                .guide
                .ahead(position, 256.0 + 0.5 * velocity.length())
                .map_or(Vec3::ZERO, |it| it - position);
            let aim = way.truncate().normalize_or_zero().dot(velocity.truncate().normalize_or_zero());
            let astray = (0.3 - aim).clamp(0.0, 1.0) * velocity.length_squared() / (2.0 * self.gravity);
            if progress == self.front_progress {
                // Elsewhere a ramp is one more obstacle in the row.
                let class = if self.is_surf { node.footing } else { Footing::Floor };
                self.front[class as usize].push(self.regions.len());
                let along = if self.is_guided { left.map(|left| -left) } else { Some(node.travelled) };
                if let Some(along) = along.filter(|_| node.footing != Footing::Floor) {
                    self.sweep.add(self.regions.len(), along, node.footing == Footing::Air);
                }
            }
            self.regions.push(Region { cells: Vec::new(), tries: 0, best_worth: worth, place, left, astray });
            self.regions.len() - 1
        })
    }

    /// The quickest node of the furthest region, among those of the most progress.
    pub fn furthest(&self) -> Node {
        let region = self
            .front
            .iter()
            .flatten()
            .map(|&region| &self.regions[region])
            .filter(|region| self.cells[region.cells[0]].node.footing != Footing::Air)
            .max_by_key(|region| self.along[&region.place] as u32);
        let nodes = region.into_iter().flat_map(|region| &region.cells).map(|&cell| self.cells[cell].node);
        nodes.min_by_key(|node| node.ticks).unwrap_or(self.cells[0].node)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }
}
