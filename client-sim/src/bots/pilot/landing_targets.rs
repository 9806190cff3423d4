//! Places on a map's ramps that are worth landing on, and the choice between them in mid-air.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use surfd_maps::Map;
use surfd_movement::{Rules, Stance, World, is_surf_ramp};

use super::teleports::Teleports;

/// One target for this much ramp, or more on a map that would otherwise have over [`MAX_TARGETS`].
const AREA_EACH: f32 = 192.0 * 192.0;
const MAX_TARGETS: f32 = 12_000.0;
const CELL: f32 = 1024.0;
/// A ramp is measured in steps of this length, and one of under two steps is scenery.
const RUN_STEP: f32 = 192.0;
const MAX_RUN_STEPS: u8 = 8;
/// Bounds the cost of one choice.
const MAX_CONSIDERED: usize = 768;

#[derive(Clone, Copy)]
struct LandingTarget {
    feet: Vec3,
    normal: Vec3,
    /// How far the ramp goes on along [`level_tangent`], and against it.
    run: [f32; 2],
    /// How far the face goes on below, which is room to turn a fall into speed.
    depth: f32,
}

/// A line along a ramp to come down on.
#[derive(Clone, Copy)]
pub struct Landing {
    pub feet: Vec3,
    pub along: Vec2,
}

pub struct LandingTargets {
    cells: HashMap<IVec2, Vec<LandingTarget>>,
    /// A ramp behind one of these cannot be reached.
    pub teleports: Teleports,
}

pub fn level_tangent(normal: Vec3) -> Vec2 {
    normal.xy().perp().normalize_or(Vec2::X)
}

pub fn uphill(normal: Vec3) -> Vec3 {
    Vec3::Z.reject_from_normalized(normal).normalize()
}

/// Where a box comes to rest on a ramp like the one with `normal`, if there is one near `feet`.
pub fn ramp_near(world: &World, rules: &Rules, feet: Vec3, normal: Vec3) -> Option<(Vec3, Vec3)> {
    let (from, delta) = (feet + normal * 64.0, normal * -160.0);
    let hit = world.sweep(rules, Stance::Standing, from, delta)?;
    let is_alike = hit.fraction > 0.0 && is_surf_ramp(hit.normal) && hit.normal.dot(normal) > 0.9;
    is_alike.then_some((from + delta * hit.fraction, hit.normal))
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

impl LandingTargets {
    pub fn new(map: &Map, world: &World, rules: &Rules) -> Self {
        let mesh = map.surface_mesh();
        let ramps = mesh.faces.iter().filter_map(|face| {
            let [a, b, c] = face.vertices.map(|index| mesh.vertices[index as usize]);
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            (twice_area > 0.0 && is_surf_ramp(normal)).then_some(([a, b, c], normal, twice_area / 2.0))
        });
        let area_each = AREA_EACH.max(ramps.clone().map(|ramp| ramp.2).sum::<f32>() / MAX_TARGETS);
        let mut rng = fastrand::Rng::with_seed(0);
        let mut cells = HashMap::<_, Vec<_>>::new();
        for ([a, b, c], normal, area) in ramps {
            for _ in 0..(area / area_each + rng.f32()) as u32 {
                let point = a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt());
                if let Some(target) = LandingTarget::near(world, rules, point + normal * 24.0, normal) {
                    cells.entry(cell_of(target.feet.xy())).or_default().push(target);
                }
            }
        }
        Self { cells, teleports: Teleports::new(map) }
    }

    /// The best landing within reach and in plain sight of a player in flight, who was last going
    /// the way of `course`. `noise` adds to each landing's cost.
    pub fn landing(
        &self,
        world: &World,
        rules: &Rules,
        (feet, velocity): (Vec3, Vec3),
        course: Vec2,
        mut noise: impl FnMut() -> f32,
    ) -> Option<Landing> {
        const AROUND: [[i32; 2]; 9] =
            [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        let centre = cell_of(feet.xy() + velocity.xy().clamp_length_max(1.5 * CELL));
        let nearby =
            AROUND.iter().filter_map(|&step| self.cells.get(&(centre + IVec2::from(step)))).flatten();
        let mut best = [(f32::INFINITY, None); 3];
        for target in nearby.take(MAX_CONSIDERED) {
            let Some((cost, landing)) = target.approach(rules, feet, velocity, course) else { continue };
            let cost = cost + noise();
            if cost < best[2].0 {
                best[2] = (cost, Some(landing));
                best.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        best.into_iter().filter_map(|(_, landing)| landing).find(|landing| {
            let sight = landing.feet + Vec3::Z * 32.0 - feet;
            world.sweep(rules, Stance::Standing, feet, sight).is_none_or(|hit| is_surf_ramp(hit.normal))
                && self.teleports.first_on(rules, feet, sight).is_none()
        })
    }
}

impl LandingTarget {
    fn near(world: &World, rules: &Rules, point: Vec3, normal: Vec3) -> Option<Self> {
        let (feet, normal) = ramp_near(world, rules, point, normal)?;
        if world.is_solid(rules, Stance::Standing, feet + normal) {
            return None;
        }
        let run = [1.0, -1.0].map(|sign| {
            // A ramp that dips or climbs leaves a level line, so look below and above it too.
            let step = |&(feet, normal): &(Vec3, Vec3)| {
                [0.0, -128.0, 128.0, -256.0].into_iter().find_map(|up| {
                    let ahead = (level_tangent(normal) * sign * RUN_STEP).extend(0.0) + uphill(normal) * up;
                    let is_clear =
                        || world.sweep(rules, Stance::Standing, feet + normal * 64.0, ahead).is_none();
                    ramp_near(world, rules, feet + ahead, normal).filter(|_| is_clear())
                })
            };
            let steps = std::iter::successors(step(&(feet, normal)), step).take(MAX_RUN_STEPS.into());
            steps.count() as f32 * RUN_STEP
        });
        let has_ramp_below =
            |down: &f32| ramp_near(world, rules, feet - uphill(normal) * *down, normal).is_some();
        let depth = [128.0, 256.0, 384.0].into_iter().take_while(has_ramp_below).last().unwrap_or(0.0);
        (run[0] + run[1] >= 2.0 * RUN_STEP).then_some(Self { feet, normal, run, depth })
    }

    /// The cost, in about seconds, of flying here; `None` if strafing cannot make it.
    fn approach(&self, rules: &Rules, feet: Vec3, velocity: Vec3, course: Vec2) -> Option<(f32, Landing)> {
        let impact_squared = velocity.z * velocity.z + 2.0 * rules.gravity * (feet.z - self.feet.z);
        let seconds = (velocity.z + impact_squared.max(0.0).sqrt()) / rules.gravity.max(1.0);
        if impact_squared < 0.0 || seconds < 0.1 {
            return None;
        }
        let (heading, speed) = velocity.xy().normalize_and_length();
        let (direction, distance) = (self.feet - feet).xy().normalize_and_length();
        let ticks = seconds / rules.tick_seconds();
        let reach =
            seconds * (speed * speed + 0.4 * ticks * rules.air_wish_speed * rules.air_wish_speed).sqrt();
        let turn = (direction - heading).length();
        if distance > reach || turn * speed > ticks * rules.air_wish_speed {
            return None;
        }
        // A fast player has to take the ramp the way they are going; a slow one takes the longer way.
        let tangent = level_tangent(self.normal);
        let forward = (velocity.xy() + course * 200.0).dot(tangent) * 4.0 + self.run[0] - self.run[1] > 0.0;
        let (along, run) = if forward { (tangent, self.run[0]) } else { (-tangent, self.run[1]) };
        // The player flies on along the line, and comes down that far past the target.
        let usable = run - (speed * seconds - distance * direction.dot(along)).max(0.0);
        let swerve = (turn + (along - direction).length()) * speed / 500.0 - along.dot(course);
        (usable > 0.0).then_some((
            seconds + swerve - usable / 1000.0 - self.depth / 500.0,
            Landing { feet: self.feet, along },
        ))
    }
}
