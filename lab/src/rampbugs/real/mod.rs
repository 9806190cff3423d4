//! Rides the ramps of a real map.

#[cfg(test)]
mod cases;
mod contacts;
mod exact;
mod faces;
mod failure;
mod ghost;
mod judge;
mod rim;
#[cfg(test)]
mod tests;

use anyhow::ensure;
use fastrand::Rng;
use glam::{DVec3, Vec3};
use surfd_maps::Map;
use surfd_movement::{Geometry, MeshData, Rules, Surface, World, WorldData};

use self::exact::{Side, Surfaces, Triangle};
use self::faces::Faces;
pub use self::failure::Failure;
use super::rider::{Move, Rider, Start};
use super::stats::{Share, Style};
use super::{RunStats, between};

const TICKS: u32 = 128;
/// A run ends after this many ticks away from any ramp.
const MOST_TICKS_AWAY: u32 = 24;
/// In degrees, from level.
const STEEPEST_CLIMB: f64 = 34.0;
/// In units: a ramp this near the box is being ridden.
const RIDING_GAP: f64 = 0.5;
const MOST_TRIES: u32 = 1000;
/// Many maps have no underside in the open, and their runs go on top instead.
const MOST_TRIES_UNDER: u32 = 32;

pub struct Ramps {
    /// Without triggers, water and ladders, which would hide what the surfaces do.
    world: World,
    /// Standing, and ducked where that has a mesh of its own.
    surfaces: Vec<Surfaces>,
    /// Both of the standing mesh.
    ramps: Faces,
    undersides: Faces,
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
        let [ramps, undersides] = [Side::Top, Side::Under].map(|side| Faces::new(&surfaces[0], side));
        ensure!(
            ramps.count() > 0,
            "{} has no ramp: no face with a normal whose z is between 0.1 and 0.7",
            map.name
        );
        let world = World::new(&WorldData { geometry, ..WorldData::default() });
        let is_sealed = map
            .world
            .spawns
            .first()
            .is_some_and(|spawn| is_enclosed(&world, spawn.position + Vec3::Z * 32.0));
        Ok(Self { world, surfaces, ramps, undersides, is_sealed })
    }

    pub fn count(&self) -> usize {
        self.ramps.count()
    }

    /// One run, which ends at its first rampbug. Returns that, if there was one.
    pub fn ride(
        &self,
        number: u64,
        rng: &mut Rng,
        rider: &mut Rider,
        rules: &Rules,
        stats: &mut RunStats,
    ) -> Option<Failure> {
        rider.is_point = self.surfaces.len() > 1;
        let under = (number % 10 == 5).then_some((Side::Under, MOST_TRIES_UNDER));
        let (side, face) = under.into_iter().chain([(Side::Top, MOST_TRIES)]).find_map(|(side, most)| {
            // Starts go by area, but every tenth run takes the next face in turn, so that none is left out.
            let turn = |tries| (number.is_multiple_of(10) && tries < 8).then_some(number / 10);
            Some((side, (0..most).find_map(|tries| self.try_start(side, turn(tries), rng, rider, rules))?))
        })?;
        let surfaces = self.surfaces_for(rider);
        let mut failure = Failure::begin(rider);
        let (mut ramp, mut ticks_away, mut symptom) = (face.normal, 0, None);
        let (mut ramp_ticks, mut sheet_ticks) = (0, 0);
        for _ in 0..TICKS {
            let level = DVec3::Z.cross(ramp).normalize();
            let before = rider.state;
            let step =
                rider.strafe(&self.world, level * level.dot(rider.state.velocity.as_dvec3()).signum(), ramp);
            stats.count_tick(&step);
            failure.record(rider);
            let ridden = ridden_face(surfaces, side, &step);
            ramp_ticks += u64::from(ridden.is_some());
            sheet_ticks += u64::from(ridden.is_some_and(|face| face.is_sheet));
            let is_on_ramp = ridden.is_some() || ticks_away == 0;
            (ramp, ticks_away) = ridden.map_or((ramp, ticks_away + 1), |face| (face.normal, 0));
            symptom = is_on_ramp.then(|| judge::judge(surfaces, ramp, &step)).flatten();
            // A stair that the surfer mounts is judged by whether it would really have stopped them.
            symptom = symptom.filter(|_| {
                judge::judge(surfaces, ramp, &rider.again_without_stairs(&self.world, before)).is_some()
            });
            if symptom.is_some()
                || step.landed
                || ticks_away > MOST_TICKS_AWAY
                || step.velocity.length() < 200.0
            {
                break;
            }
        }
        stats.count_run(symptom);
        for (style, applies, ramp_ticks) in [
            (Style::Ducked, rider.state.ducked, ramp_ticks),
            (Style::HeadSurfing, side == Side::Under, ramp_ticks),
            (Style::Displacement, sheet_ticks > 0 && !rider.is_point, sheet_ticks),
            (Style::Goldsrc, rider.is_point, ramp_ticks),
        ] {
            if applies {
                stats.count_style(style, Share { runs: 1, ramp_ticks, rampbugs: symptom.is_some().into() });
            }
        }
        Some(failure.end(symptom?, (!rider.is_point).then_some(surfaces)))
    }

    fn surfaces_for(&self, rider: &Rider) -> &Surfaces {
        &self.surfaces[usize::from(rider.is_point && rider.state.ducked)]
    }

    /// Puts the rider on a ramp and returns the face, unless the place chosen is covered or out of the map.
    fn try_start(
        &self,
        side: Side,
        turn: Option<u64>,
        rng: &mut Rng,
        rider: &mut Rider,
        rules: &Rules,
    ) -> Option<&Triangle> {
        let faces = if side == Side::Top { &self.ramps } else { &self.undersides };
        let face = turn.map_or_else(|| faces.by_area(rng), |turn| faces.in_turn(turn))?;
        let Triangle { corners: [a, b, c], normal, .. } = *face;
        let level = DVec3::Z.cross(normal).normalize() * if rng.bool() { 1.0 } else { -1.0 };
        let across = normal.cross(level);
        let climb = match side {
            // Strafing holds a player against an underside only on the way up.
            Side::Under => between(rng, 0.0, STEEPEST_CLIMB).copysign(across.z),
            Side::Top if rng.u8(0..4) == 0 => between(rng, -STEEPEST_CLIMB, STEEPEST_CLIMB),
            Side::Top => 0.0,
        }
        .to_radians();
        let start = Start {
            contact: a.lerp(b.lerp(c, rng.f64()), rng.f64().sqrt()),
            normal,
            direction: level * climb.cos() + across * climb.sin(),
            is_landing: rng.bool(),
            ducked: rng.u8(0..4) == 0,
        };
        rider.start(rng, rules, &start);
        let (feet, stance) = (rider.state.position, rider.state.stance());
        let (offset, half) = rider.hull(stance);
        let is_in_play = !self.world.is_solid(rules, stance, feet)
            && !judge::is_near_ground(self.surfaces_for(rider), feet.as_dvec3() + offset, half)
            && (!self.is_sealed || is_enclosed(&self.world, feet + Vec3::Z * 32.0));
        is_in_play.then_some(face)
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

/// The nearest ramp face that the box ends the tick on.
fn ridden_face(surfaces: &Surfaces, side: Side, step: &Move) -> Option<Triangle> {
    let obstacles = surfaces.obstacles(step.to, step.to, step.half, RIDING_GAP);
    let faces_player =
        |face: &Triangle| face.is_ramp(side) && face.normal.dot(step.to - face.corners[0]) > 0.0;
    let ramps = obstacles.iter().filter(|obstacle| faces_player(&obstacle.triangle));
    let gaps = ramps.map(|obstacle| (obstacle.gap(step.to), obstacle.triangle));
    gaps.filter(|&(gap, _)| gap < RIDING_GAP).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, face)| face)
}
