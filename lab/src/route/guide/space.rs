//! The open space of a map, as a grid of cells that a ducked player could fly between.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{IVec3, Vec3};
use surfd_maps::Map;
use surfd_movement::{
    Activation, Bounds, Effect, Geometry, Owner, Rules, Stance, Teleport, Trigger, World, WorldData,
};

use crate::route::movers::Movers;

/// A space with more cells than this is flooded again with larger ones.
const MAX_CELLS: usize = 400_000;
/// In units: how high a ducking player gets their feet.
const JUMP: f32 = 64.0;
/// Such a map's triggers are made for this box, whatever the mode.
const GOLDSRC_DUCKED_HEIGHT: f32 = 36.0;
/// A doorway may miss the middle of a cell, so other points of it are tried.
const TRIES: usize = 8;
/// In units: the side of the cubes that teleports are filed under.
const CUBE: f32 = 1024.0;
const STEPS: [[i32; 3]; 10] = [
    [1, 0, 0],
    [0, 1, 0],
    [-1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
    [1, 1, 0],
    [1, -1, 0],
    [-1, 1, 0],
    [-1, -1, 0],
];

#[derive(Default)]
pub struct Space {
    /// Of a cell, in units.
    pub side: f32,
    /// A place in each cell, with room for a player.
    pub places: Vec<Vec3>,
    cell_at: HashMap<IVec3, u32>,
}

/// How cells are joined: both ways through the air, and one way by a teleport.
#[derive(Default)]
pub struct Passages {
    pub open: Vec<[u32; 2]>,
    pub teleports: Vec<[u32; 2]>,
    /// For each cell: a player can get there by a jump, a ladder, a swim or a ride.
    pub is_in_reach: Vec<bool>,
}

impl Space {
    fn key(&self, feet: Vec3) -> IVec3 {
        (feet / self.side).round().as_ivec3()
    }

    fn enter(&mut self, feet: Vec3) -> u32 {
        *self.cell_at.entry(self.key(feet)).or_insert_with(|| {
            self.places.push(feet);
            self.places.len() as u32 - 1
        })
    }

    /// The cell of a player, or one beside it if a wall cuts that one in two.
    pub fn cell_of(&self, world: &World, feet: Vec3) -> Option<usize> {
        let steps = [[0; 3], [0, 0, 1]].into_iter().chain(STEPS);
        let cells = steps.filter_map(|step| self.cell_at.get(&(self.key(feet) + IVec3::from(step))));
        let is_in_sight =
            |&cell: &usize| world.ray(feet + Vec3::Z * 16.0, self.places[cell] - feet).is_none();
        cells.map(|&cell| cell as usize).find(is_in_sight)
    }
}

#[derive(Clone, Copy)]
struct Portal<'a> {
    trigger: &'a Trigger,
    bounds: Bounds,
    teleport: Teleport,
    /// It is not there for everyone, or at all times.
    may_be_off: bool,
}

pub struct Flood<'a> {
    map: &'a Map,
    world: &'a World,
    rules: Rules,
    movers: &'a Movers<'a>,
    bounds: Bounds,
    is_surf: bool,
    teleports: HashMap<IVec3, Vec<Portal<'a>>>,
}

impl<'a> Flood<'a> {
    pub fn new(map: &'a Map, world: &'a World, rules: &Rules, movers: &'a Movers, is_surf: bool) -> Self {
        let reaches = movers.solids.iter().map(|solid| solid.reach);
        let bounds = reaches
            .chain(map.bounds())
            .fold(Bounds::of(map.world.spawns.iter().map(|it| it.position)), Bounds::union)
            .padded(256.0);
        let mut rules = rules.clone();
        if matches!(map.world.geometry, Geometry::Expanded { .. }) {
            rules.ducked_height = GOLDSRC_DUCKED_HEIGHT;
        }
        Self { map, world, rules, movers, bounds, is_surf, teleports: HashMap::new() }
    }

    /// All that can be reached from `start`, which is the first cell.
    pub fn from(&mut self, start: Vec3, side: f32) -> (Space, Passages) {
        let mut space = Space { side, ..Space::default() };
        space.enter(start);
        match self.fill(&mut space) {
            Some(passages) => (space, passages),
            None => self.from(start, side * 1.6),
        }
    }

    /// `None` if there are too many cells.
    fn fill(&mut self, space: &mut Space) -> Option<Passages> {
        let (mut passages, mut rng) = (Passages::default(), Rng::with_seed(0));
        for cell in 0..MAX_CELLS as u32 {
            let Some(&from) = space.places.get(cell as usize) else { return Some(passages) };
            let teleports = self.teleports_near(from, 3.0 * space.side);
            passages.is_in_reach.push(self.is_surf || self.is_in_reach(from, space.side, &teleports));
            for step in STEPS.map(IVec3::from) {
                let key = space.key(from) + step;
                let known = space.cell_at.get(&key).copied();
                let is_straight = step.abs().element_sum() == 1;
                let tries = match known {
                    // That cell has had its turn.
                    Some(other) if other < cell => 0,
                    None if is_straight => TRIES,
                    None => 0,
                    Some(_) => 1,
                };
                for attempt in 0..tries {
                    let to = match (known, attempt) {
                        (Some(other), _) => space.places[other as usize],
                        (None, 0) => key.as_vec3() * space.side,
                        (None, 1) => from + step.as_vec3() * space.side,
                        (None, _) => {
                            (key.as_vec3() + Vec3::from([(); 3].map(|()| 0.98 * (rng.f32() - 0.5))))
                                * space.side
                        }
                    };
                    if !self.bounds.contains(Bounds::of([to])) {
                        break;
                    }
                    let (is_open, arrival) = self.fly(from, to - from, &teleports);
                    passages.teleports.extend(arrival.map(|arrival| [cell, space.enter(arrival)]));
                    if is_open {
                        passages.open.push([cell, space.enter(to)]);
                        break;
                    }
                }
            }
        }
        None
    }

    fn is_in_reach(&self, feet: Vec3, side: f32, teleports: &[Portal]) -> bool {
        let WorldData { ladders, water, .. } = &self.map.world;
        let volumes = ladders.iter().chain(water).map(|volume| volume.bounds);
        let mut aids = volumes.chain(self.movers.solids.iter().map(|solid| solid.reach));
        self.fly(feet, Vec3::NEG_Z * (JUMP + side / 2.0), teleports) == (false, None)
            || aids.any(|bounds| bounds.padded(side).contains(Bounds::of([feet])))
    }

    /// Whether the way is open, and where a teleport on it leads.
    fn fly(&self, from: Vec3, way: Vec3, teleports: &[Portal]) -> (bool, Option<Vec3>) {
        let wall = self.world.sweep(&self.rules, Stance::Ducked, from, way);
        let flown = way * wall.map_or(1.0, |hit| hit.fraction);
        let is_touched = |trigger: &Trigger| {
            trigger
                .volumes
                .iter()
                .any(|it| it.first_touch(&self.rules, Stance::Ducked, from, flown).is_some())
        };
        let touched = teleports.iter().filter(|portal| is_touched(portal.trigger));
        let Some(&Portal { teleport, may_be_off, .. }) = touched.min_by_key(|portal| portal.may_be_off)
        else {
            return (wall.is_none(), None);
        };
        let arrival = teleport.destination + teleport.landmark.map_or(Vec3::Z, |landmark| from - landmark);
        let has_room = World::holds(arrival) && !self.world.is_solid(&self.rules, Stance::Ducked, arrival);
        (wall.is_none() && may_be_off, has_room.then_some(arrival))
    }

    fn teleports_near(&mut self, point: Vec3, reach: f32) -> Vec<Portal<'a>> {
        let (cube, map) = ((point / CUBE).round(), self.map);
        let is_within =
            |portal: &Portal, reach, point| portal.bounds.padded(reach).contains(Bounds::of([point]));
        let in_cube = (self.teleports.entry(cube.as_ivec3()))
            .or_insert_with(|| portals(map).filter(|it| is_within(it, 2.0 * CUBE, cube * CUBE)).collect());
        in_cube.iter().copied().filter(|it| is_within(it, reach, point)).collect()
    }
}

fn portals(map: &Map) -> impl Iterator<Item = Portal<'_>> {
    map.world.triggers.iter().enumerate().filter_map(|(index, trigger @ Trigger { wiring, .. })| {
        let Effect::Teleport(teleport) = trigger.effect else { return None };
        let may_be_off = wiring.switch != Owner::WORLD
            || wiring.activation != Activation::Touch
            || !wiring.filter.tests.is_empty()
            || map.extras.trigger(index).is_some_and(|it| it.parent.is_some() || !it.tests.is_empty());
        Some(Portal { trigger, bounds: trigger.bounds(), teleport, may_be_off })
    })
}
