//! The way on foot from wherever players arrive to the nearest edge above a ramp.
//!
//! The floor is flooded on a grid from every spawn and teleport destination, through doorways, down drops
//! and through teleports. A second flood, backward from the edges, tells each spot its next step.

use std::collections::{HashMap, VecDeque};

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use surfd_maps::Map;
use surfd_movement::{Rules, Stance, World, is_standable};

use super::landing_targets::{Landing, LandingTargets};

const GRID: f32 = 40.0;
const STOREY: f32 = 64.0;
/// Keeps the flood to a fraction of a second on maps that are mostly floor.
const MAX_SPOTS: usize = 30_000;
/// Within a plain jump in every mode.
const JUMP_HEIGHT: f32 = 40.0;
const LONGEST_FALL: f32 = 8192.0;
const DIRECTIONS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

#[derive(Clone, Copy)]
pub struct Step {
    pub to: Vec2,
    pub jump: bool,
}

pub struct Paths {
    steps: HashMap<IVec3, (Step, Landing)>,
}

enum Outcome {
    Floor(Vec3),
    Ramp(Landing),
}

fn spot_of(feet: Vec3) -> IVec3 {
    (feet / Vec3::new(GRID, GRID, STOREY)).round().as_ivec3()
}

impl Paths {
    pub fn new(map: &Map, world: &World, rules: &Rules, targets: &LandingTargets) -> Self {
        let scout = Scout { world, rules, targets };
        let spawns = map.world.spawns.iter().map(|spawn| spawn.position);
        let arrivals = spawns.chain(targets.teleports.destinations());

        // For each spot found: a place in it, and the steps that lead there.
        let mut spots: Vec<(Vec3, Vec<(usize, Step)>)> = Vec::new();
        let mut indices = HashMap::new();
        let mut reach = |spots: &mut Vec<_>, feet: Vec3| {
            *indices.entry(spot_of(feet)).or_insert_with(|| {
                spots.push((feet, Vec::new()));
                spots.len() - 1
            })
        };
        for arrival in arrivals {
            if let Some(Outcome::Floor(feet)) = scout.fall(arrival + Vec3::Z, Vec2::ZERO) {
                reach(&mut spots, feet);
            }
        }
        let mut pending = VecDeque::new();
        for index in 0..MAX_SPOTS {
            let Some(&(feet, _)) = spots.get(index) else { break };
            for direction in DIRECTIONS {
                match scout.walk(feet, direction) {
                    Some((step, Outcome::Ramp(landing))) => pending.push_back((index, step, landing)),
                    Some((step, Outcome::Floor(feet))) => {
                        let next = reach(&mut spots, feet);
                        spots[next].1.push((index, step));
                    }
                    None => {}
                }
            }
        }
        let mut steps = HashMap::new();
        while let Some((index, step, landing)) = pending.pop_front() {
            steps.entry(spot_of(spots[index].0)).or_insert((step, landing));
            let earlier = std::mem::take(&mut spots[index].1);
            pending.extend(earlier.into_iter().map(|(index, step)| (index, step, landing)));
        }
        Self { steps }
    }

    /// The next step, and the landing that the walk ends above.
    pub fn next_step(&self, feet: Vec3) -> Option<(Step, Landing)> {
        let spot = spot_of(feet);
        let beside = [IVec3::ZERO, IVec3::Z, IVec3::NEG_Z, IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y];
        beside.iter().find_map(|&offset| self.steps.get(&(spot + offset))).copied()
    }
}

struct Scout<'a> {
    world: &'a World,
    rules: &'a Rules,
    targets: &'a LandingTargets,
}

impl Scout<'_> {
    fn is_clear(&self, feet: Vec3, delta: Vec3) -> bool {
        self.world.sweep(self.rules, Stance::Standing, feet, delta).is_none()
    }

    fn walk(&self, feet: Vec3, direction: Vec2) -> Option<(Step, Outcome)> {
        let to = (spot_of(feet).xy().as_vec2() + direction) * GRID;
        let across = (to - feet.xy()).extend(0.0);
        if let Some(destination) = self.targets.teleports.first_on(self.rules, feet, across) {
            return Some((Step { to, jump: false }, self.fall(destination + Vec3::Z, Vec2::ZERO)?));
        }
        let fits =
            |&lift: &f32| self.is_clear(feet + Vec3::Z * lift, across) && self.is_clear(feet, Vec3::Z * lift);
        let lift = [self.rules.step_size, 1.0, JUMP_HEIGHT].into_iter().find(fits)?;
        let outcome = self.fall(feet + across + Vec3::Z * lift, direction * self.rules.speed_limit())?;
        Some((Step { to, jump: lift == JUMP_HEIGHT }, outcome))
    }

    fn fall(&self, mut feet: Vec3, velocity: Vec2) -> Option<Outcome> {
        // A second try follows a teleport on the way down.
        for velocity in [velocity, Vec2::ZERO] {
            let drop_of = |depth: f32| {
                let hit = self.world.sweep(self.rules, Stance::Standing, feet, Vec3::NEG_Z * depth)?;
                Some((Vec3::NEG_Z * depth * hit.fraction, is_standable(hit.normal)))
            };
            let near = drop_of(2.0 * STOREY);
            let flight = (feet, velocity.extend(0.0));
            if near.is_none_or(|(_, is_floor)| !is_floor)
                && let Some(landing) =
                    self.targets.landing(self.world, self.rules, flight, velocity.normalize_or_zero(), || 0.0)
            {
                return Some(Outcome::Ramp(landing));
            }
            let (drop, is_floor) = near.or_else(|| drop_of(LONGEST_FALL))?;
            match self.targets.teleports.first_on(self.rules, feet, drop) {
                Some(destination) => feet = destination + Vec3::Z,
                None => return is_floor.then_some(Outcome::Floor(feet + drop)),
            }
        }
        None
    }
}
