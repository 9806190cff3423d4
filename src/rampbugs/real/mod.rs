//! Rides the ramps of a real map.

mod exact;
mod failure;
mod ghost;
mod judge;
#[cfg(test)]
mod tests;

use anyhow::ensure;
use fastrand::Rng;
use glam::{DVec3, Vec3};
use surfd_maps::Map;
use surfd_movement::{Geometry, MeshData, Rules, Surface, World, WorldData};

use self::exact::{Surfaces, Triangle};
pub use self::failure::Failure;
use super::rider::{Move, Rider, Start};
use super::{Tally, between};

const TICKS: u32 = 128;
/// A run ends after this many ticks away from any ramp.
const MOST_TICKS_AWAY: u32 = 24;
/// In square units. Smaller faces are trim and bevels, which are ridden across but not started on.
const LEAST_AREA: f64 = 256.0;
/// In units: a ramp this near the box is being ridden.
const RIDING_GAP: f64 = 0.5;
const MOST_TRIES: u32 = 1000;

pub struct Ramps {
    /// Without triggers, water and ladders, which would hide what the surfaces do.
    world: World,
    /// Standing, and ducked where that has a mesh of its own.
    surfaces: Vec<Surfaces>,
    /// Each ramp triangle of the standing mesh, with the area of all up to and including it.
    ramps: Vec<(usize, f64)>,
    /// The map is a closed box, so the backs of its outer walls are no ramps.
    is_sealed: bool,
}

impl Ramps {
    pub fn new(map: &Map) -> anyhow::Result<Self> {
        let mut geometry = map.world.geometry.clone();
        match &mut geometry {
            Geometry::Mesh(mesh) => keep_plain_surfaces(mesh),
            Geometry::Expanded { standing, ducked, .. } => {
                [standing, ducked].into_iter().for_each(keep_plain_surfaces)
            }
        }
        let surfaces = match &geometry {
            Geometry::Mesh(mesh) => vec![Surfaces::new(mesh)],
            Geometry::Expanded { standing, ducked, .. } => {
                vec![Surfaces::new(standing), Surfaces::new(ducked)]
            }
        };
        let mut total = 0.0;
        let faces = surfaces[0]
            .triangles
            .iter()
            .enumerate()
            .filter(|(_, face)| face.is_ramp() && face.area >= LEAST_AREA);
        let running_area = |(index, face): (usize, &Triangle)| {
            total += face.area;
            (index, total)
        };
        let ramps: Vec<_> = faces.map(running_area).collect();
        ensure!(
            !ramps.is_empty(),
            "{} has no ramp: no face with a normal whose z is between 0.1 and 0.7",
            map.name
        );
        let world = World::new(&WorldData { geometry, ..WorldData::default() });
        let is_sealed = map
            .world
            .spawns
            .first()
            .is_some_and(|spawn| is_enclosed(&world, spawn.position + Vec3::Z * 32.0));
        Ok(Self { world, surfaces, ramps, is_sealed })
    }

    pub fn count(&self) -> usize {
        self.ramps.len()
    }

    /// One run, which ends at its first rampbug. Returns that, if there was one.
    pub fn ride(
        &self,
        number: u64,
        rng: &mut Rng,
        rider: &mut Rider,
        rules: &Rules,
        tally: &mut Tally,
    ) -> Option<Failure> {
        rider.is_point = self.surfaces.len() > 1;
        let mut ramp = (0..MOST_TRIES).find_map(|tries| self.try_start(number, tries, rng, rider, rules))?;
        let surfaces = self.surfaces_for(rider);
        let mut failure = Failure::begin(rider);
        let mut ticks_away = 0;
        for _ in 0..TICKS {
            let level = DVec3::Z.cross(ramp).normalize();
            let step =
                rider.strafe(&self.world, level * level.dot(rider.state.velocity.as_dvec3()).signum(), ramp);
            tally.count_tick(&step);
            failure.record(rider);
            let ridden = ridden_face(surfaces, &step);
            let is_on_ramp = ridden.is_some() || ticks_away == 0;
            (ramp, ticks_away) = ridden.map_or((ramp, ticks_away + 1), |normal| (normal, 0));
            if is_on_ramp && let Some(symptom) = judge::judge(surfaces, ramp, &step) {
                tally.count_run(Some(symptom));
                return Some(failure.end(symptom, (!rider.is_point).then_some(surfaces)));
            }
            if step.landed || ticks_away > MOST_TICKS_AWAY || step.velocity.length() < 200.0 {
                break;
            }
        }
        tally.count_run(None);
        None
    }

    fn surfaces_for(&self, rider: &Rider) -> &Surfaces {
        &self.surfaces[usize::from(rider.is_point && rider.state.ducked)]
    }

    /// Puts the rider on a ramp and returns its normal, unless the place chosen is covered or out of the map.
    fn try_start(
        &self,
        number: u64,
        tries: u32,
        rng: &mut Rng,
        rider: &mut Rider,
        rules: &Rules,
    ) -> Option<DVec3> {
        // Starts go by area, but every tenth run takes the next face in turn, so that none is left out.
        let chosen = if number.is_multiple_of(10) && tries < 8 {
            (number / 10 % self.ramps.len() as u64) as usize
        } else {
            let area = rng.f64() * self.ramps[self.ramps.len() - 1].1;
            self.ramps.partition_point(|&(_, total)| total < area)
        };
        let Triangle { corners: [a, b, c], normal, .. } = self.surfaces[0].triangles[self.ramps[chosen].0];
        let level = DVec3::Z.cross(normal).normalize() * if rng.bool() { 1.0 } else { -1.0 };
        let climb = if rng.u8(0..4) == 0 { between(rng, -34.0, 34.0).to_radians() } else { 0.0 };
        let start = Start {
            contact: a.lerp(b.lerp(c, rng.f64()), rng.f64().sqrt()),
            normal,
            direction: level * climb.cos() + normal.cross(level) * climb.sin(),
            is_landing: rng.bool(),
            ducked: rng.u8(0..4) == 0,
        };
        rider.start(rng, rules, &start);
        let (feet, stance) = (rider.state.position, rider.state.stance());
        let (offset, half) = rider.hull(stance);
        let is_in_play = !self.world.is_solid(rules, stance, feet)
            && !judge::is_near_ground(self.surfaces_for(rider), feet.as_dvec3() + offset, half)
            && (!self.is_sealed || is_enclosed(&self.world, feet + Vec3::Z * 32.0));
        is_in_play.then_some(normal)
    }
}

/// Leaves what blocks a new player, with nothing that is climbed or slid on.
fn keep_plain_surfaces(mesh: &mut MeshData) {
    mesh.faces.retain(|face| face.owner.starts_on());
    mesh.faces.iter_mut().for_each(|face| face.surface = Surface::empty());
}

fn is_enclosed(world: &World, point: Vec3) -> bool {
    Vec3::AXES
        .iter()
        .all(|&axis| [1.0, -1.0].iter().all(|sign| world.ray(point, axis * (sign * World::LIMIT)).is_some()))
}

/// The normal of the nearest ramp face that the box ends the tick on.
fn ridden_face(surfaces: &Surfaces, step: &Move) -> Option<DVec3> {
    let obstacles = surfaces.obstacles(step.to, step.to, step.half, RIDING_GAP);
    let faces_player = |face: &Triangle| face.is_ramp() && face.normal.dot(step.to - face.corners[0]) > 0.0;
    let ramps = obstacles.iter().filter(|obstacle| faces_player(&obstacle.triangle));
    let gaps = ramps.map(|obstacle| (obstacle.gap(step.to), obstacle.triangle.normal));
    gaps.filter(|&(gap, _)| gap < RIDING_GAP).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, normal)| normal)
}
