//! Ladders: GoldSrc's volumes and Source's surfaces. Both kinds work under both sets of rules.

use glam::Vec3;

use crate::collision::convex::Body;
use crate::collision::region::Region;
use crate::math::{level, min};
use crate::tick::Tick;
use crate::{Buttons, Convex, Hit, Surface};

const CLIMB_SPEED: f32 = 200.0;
const DUCKED_CLIMB_SCALE: f32 = 0.333;
const JUMP_OFF_SPEED: f32 = 270.0;
const STEP_OFF_SPEED: f32 = 200.0;
/// In units: how far a ladder surface can be grabbed from, and how far it then holds the player.
const GRAB_REACH: f32 = 2.0;
const HOLD_REACH: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ladder {
    None,
    Climbing,
    JumpingOff,
}

impl Tick<'_> {
    /// The normal of the ladder that the player touches.
    #[inline]
    pub fn find_ladder(&mut self) -> Option<Vec3> {
        let volume = if self.world.ladders.index.is_empty() { None } else { self.find_ladder_volume() };
        volume.or_else(|| self.is_near_a_ladder_surface().then(|| self.find_ladder_surface())?)
    }

    #[inline(never)]
    fn find_ladder_volume(&mut self) -> Option<Vec3> {
        let (ladders, body, travel) = (&self.world.ladders, self.body(self.state.position), self.travel());
        let mut first = None;
        self.scratch.ladders.for_each(
            &ladders.index,
            Region::at(body.centre).grown(body.half),
            || travel,
            |at| {
                if first.is_none_or(|first| at < first)
                    && ladders.items[at].overlap(body, Vec3::ZERO).is_some()
                {
                    first = Some(at);
                }
            },
        );
        volume_normal(&ladders.items[first?], body)
    }

    /// Spares the rest of a map the sweep for its few ladders.
    #[inline]
    fn is_near_a_ladder_surface(&mut self) -> bool {
        let (surfaces, feet) = (&self.world.ladder_surfaces, Region::at(self.state.position));
        !surfaces.is_empty()
            && (self.state.on_ladder || {
                let around = self.surroundings(feet);
                self.scratch.ladder_surfaces.any(surfaces, around, || self.state.velocity * self.dt)
            })
    }

    #[inline(never)]
    fn find_ladder_surface(&mut self) -> Option<Vec3> {
        let reach = if self.state.on_ladder {
            self.state.ladder_normal * -HOLD_REACH
        } else {
            let wish = self.input.view() * self.input.speeds.x + self.input.right() * self.input.speeds.y;
            wish.try_normalize()? * GRAB_REACH
        };
        let (world, stance) = (self.world, Some(self.state.stance()));
        let first = self.sweep(self.state.position, reach)?;
        let is_ladder = |hit: &Hit| world.triangle(stance, hit.triangle).surface.contains(Surface::LADDER);
        let ladder = self.first_where(self.state.position, reach, is_ladder);
        // A ladder flush with its wall ties with that wall, and must not lose to it.
        ladder.filter(|ladder| ladder.fraction <= first.fraction + 0.01).map(|ladder| ladder.normal)
    }

    /// Replaces the velocity with the ladder's.
    #[inline]
    pub fn hold_ladder(&mut self, normal: Option<Vec3>) -> Ladder {
        self.state.on_ladder = false;
        let Some(normal) = normal else { return Ladder::None };
        self.state.ladder_normal = normal;
        if self.input.held.contains(Buttons::JUMP) {
            self.state.velocity = normal * JUMP_OFF_SPEED;
            return Ladder::JumpingOff;
        }
        self.state.on_ladder = true;
        self.state.velocity = self.climb_velocity(normal);
        Ladder::Climbing
    }

    /// Speed into the ladder becomes speed up it, on top of whatever the player asked for along it.
    fn climb_velocity(&self, normal: Vec3) -> Vec3 {
        let scale = if self.state.ducked { DUCKED_CLIMB_SCALE } else { 1.0 };
        let speed = min(CLIMB_SPEED, self.rules.speed_limit()) * scale * self.rules.ladder_speed_scale;
        let wish = self.input.view() * (speed * self.input.axis(Buttons::FORWARD, Buttons::BACK))
            + self.input.right() * (speed * self.input.axis(Buttons::RIGHT, Buttons::LEFT));
        let outward = wish.dot(normal);
        let sideways = Vec3::Z.cross(normal).normalize_or_zero();
        let mut velocity = wish - normal * outward - normal.cross(sideways) * outward;
        if level(wish).normalize_or_zero().dot(normal) < self.rules.ladder_angle {
            velocity -= sideways * (velocity.dot(sideways) * (1.0 - self.rules.ladder_dampen));
        }
        if outward > 0.0 && self.ray(self.state.position, self.probe_down(1.0)).is_some() {
            velocity += normal * STEP_OFF_SPEED;
        }
        // GoldSrc needs no such rule: its ground test pulls any slow climber back down.
        if !self.is_goldsrc() && self.state.ducked && self.state.on_ground && !self.rules.ladder_ducked_start
        {
            velocity.z = min(velocity.z, 0.0);
        }
        velocity
    }
}

/// The face through which a line from the player's centre to the ladder's enters it.
///
/// From inside there is no such face, and the original uses a stale normal of any length: the "ladder
/// boost". Here a player inside gets the ladder's broad side, whichever of the two is nearer.
fn volume_normal(ladder: &Convex, body: Body) -> Option<Vec3> {
    let middle = ladder.bounds.centre();
    // Planes that were pushed out by the box are drawn back in.
    let shrink = if ladder.expanded_for.is_some() { body.half } else { Vec3::ZERO };
    let mut entry: Option<(f32, Vec3)> = None;
    let mut broadest: Option<(f32, Vec3)> = None;
    for plane in &ladder.planes {
        let height = |point: Vec3| plane.normal.dot(point) - plane.distance + plane.normal.abs().dot(shrink);
        let (from, to) = (height(body.centre), height(middle));
        if from > 0.0 && from > to && entry.is_none_or(|(latest, _)| from / (from - to) > latest) {
            entry = Some((from / (from - to), plane.normal));
        }
        if from >= to && broadest.is_none_or(|(thinnest, _)| -to < thinnest) {
            broadest = Some((-to, plane.normal));
        }
    }
    entry.or(broadest).map(|(_, normal)| normal)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::tick::Scratch;
    use crate::{Command, Geometry, MeshData, Owner, Rules, State, World, WorldData};

    #[test]
    fn skipping_the_sweep_far_from_ladders_never_misses_one() {
        let mut mesh = MeshData::default();
        let corners = [Vec3::ZERO, Vec3::new(0.0, 32.0, 0.0), Vec3::new(0.0, 32.0, 32.0), Vec3::Z * 32.0];
        mesh.push_polygon(corners, Owner::WORLD, Surface::LADDER);
        let world = World::new(&WorldData { geometry: Geometry::Mesh(mesh), ..WorldData::default() });
        let (mut rng, mut scratch, mut found, mut skipped) = (Rng::with_seed(1), Scratch::new(), 0, 0);
        let mut rules = Rules::preset("surf").unwrap();
        for _ in 0..200_000 {
            rules.standing_height = [62.0, 72.0, 120.0][rng.usize(0..3)];
            let share = Vec3::new(rng.f32(), rng.f32(), rng.f32());
            let feet = Vec3::new(-30.0, -30.0, -130.0) + Vec3::new(60.0, 90.0, 170.0) * share;
            let mut state = State::new(feet, Vec3::ZERO, rng.bool());
            (state.on_ladder, state.ladder_normal) = (rng.u8(0..8) == 0, Vec3::X);
            let command =
                Command { forward: 400, yaw: rng.u16(..), pitch: rng.i16(..), ..Command::default() };
            let mut tick = Tick::new(&world, &rules, &mut state, &command, &mut scratch);
            let expected = tick.find_ladder_surface();
            assert_eq!(tick.find_ladder(), expected, "at {feet}");
            found += usize::from(expected.is_some());
            skipped += usize::from(!tick.is_near_a_ladder_surface());
        }
        assert!(found > 1000 && skipped > 1000, "{found} found and {skipped} skipped");
    }
}
