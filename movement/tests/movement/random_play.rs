//! Random input in random worlds, in every mode and at 64 to 1,000 ticks a second.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use surfd_movement::{Buttons, Command, Engine, Fix, MovingBrush, Rules, Stance, Surface, World};

use crate::moving::{looping, mesh_of, with_brushes};
use crate::scene::*;

/// Half the width of the room that play is shut in.
const ROOM: f64 = 320.0;

fn vector(rng: &mut Rng, size: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| between(rng, -size, size)))
}

/// Blocks, rocks and sheets that slide, spin, tumble and jump, at a crawl or faster than any player. Some ride others.
fn random_brushes(rng: &mut Rng, origin: DVec3) -> Vec<MovingBrush> {
    let brush = |index: u16| {
        let centre = origin + vector(rng, ROOM).with_z(between(rng, -ROOM, -ROOM / 2.0));
        let (half, mut sheet) = (vector(rng, 150.0).abs() + 1.0, Scene::default());
        sheet.polygon([(); 3].map(|()| centre + vector(rng, 250.0)));
        let mesh = match rng.u8(0..5) {
            0 => sheet.mesh,
            1 => mesh_of(&hull([(); 6].map(|()| centre + vector(rng, 150.0)))),
            _ => mesh_of(&cuboid(
                (centre - half.with_z(half.z / 4.0)).into(),
                (centre + half.with_z(4.0)).into(),
            )),
        };
        let axes = [Vec3::ZERO, Vec3::ZERO, Vec3::Y, Vec3::ONE][rng.usize(0..4)];
        let mut seconds = || [0.0, 0.1, 1.0, 2.0, 4.0, 30.0][rng.usize(0..6)];
        let (there, back) = (seconds(), seconds() + 0.2);
        let (offset, turn) = (vector(rng, 300.0).as_vec3(), vector(rng, 360.0).as_vec3() * axes);
        let own = looping(
            mesh,
            centre.as_vec3(),
            &[(0.1, Vec3::ZERO, Vec3::ZERO), (there, offset, turn), (back, Vec3::ZERO, Vec3::ZERO)],
        );
        MovingBrush { parent: index.checked_sub(1).filter(|_| rng.u8(0..4) == 0), ..own }
    };
    (0..8).map(brush).collect()
}

/// A room with walls of no thickness, cut in two by another at x = `ROOM` / 2, and strewn with clutter.
pub fn random_world(rng: &mut Rng, origin: DVec3, has_brushes: bool) -> World {
    let mut scene = Scene::default();
    for face in cuboid([-ROOM; 3], [ROOM; 3]).faces() {
        scene.polygon(face.vertices.iter().map(|&corner| origin + corner));
    }
    scene.polygon(
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(y, z)| origin + DVec3::new(0.5, y, z) * ROOM),
    );
    for _ in 0..rng.u32(10..60) {
        let centre = origin + vector(rng, ROOM).with_z(between(rng, -ROOM, 0.0));
        let block = cuboid(centre.round().into(), (centre + vector(rng, 90.0).abs() + 2.0).round().into());
        scene = match rng.u8(0..10) {
            0..=2 => scene.solid(&block),
            3..=5 => scene.solid(&hull([(); 6].map(|()| centre + vector(rng, 120.0)))),
            6 => scene.solid_with(&block, Surface::LADDER),
            7 => scene.ladder(&block),
            8 => scene.water((centre - 100.0).into(), (centre + 100.0).into()),
            _ => {
                scene.polygon([(); 3].map(|()| centre + vector(rng, 200.0)));
                scene
            }
        };
    }
    scene.world_with(&with_brushes(if has_brushes { random_brushes(rng, origin) } else { Vec::new() }))
}

pub fn random_command(rng: &mut Rng) -> Command {
    let mut buttons = Buttons::from_bits_truncate(rng.u8(..));
    buttons.set(Buttons::DUCK, rng.u8(0..4) == 0);
    Command { pitch: rng.i16(-0x4000..0x4000), yaw: rng.u16(..), ..keys(buttons) }
}

pub fn free_place(rng: &mut Rng, world: &World, rules: &Rules, origin: DVec3) -> Vec3 {
    let mut place = || (origin + vector(rng, 140.0) - DVec3::X * 20.0).as_vec3();
    std::iter::repeat_with(&mut place).find(|&feet| !world.is_solid(rules, Stance::Standing, feet)).unwrap()
}

/// Whether some way of asking moves the player, where the box has a clear way to go. Friction and a tight
/// wedge can hold a player honestly; only the room to move along an axis proves that nothing should.
fn is_stuck(player: &Player) -> bool {
    let start = player.state.position;
    let duck = if player.state.ducked { Buttons::DUCK } else { Buttons::empty() };
    let open: Vec<f64> = [(0.0, Vec3::X), (90.0, Vec3::Y), (180.0, Vec3::NEG_X), (270.0, Vec3::NEG_Y)]
        .into_iter()
        .filter(|(_, way)| player.world.sweep_for(&player.rules, &player.state, start, *way * 8.0).is_none())
        .map(|(yaw, _)| yaw)
        .collect();
    // GoldSrc's crease takes nearly all speed in a narrow wedge, so there a player can only creep.
    let is_in_goldsrc_air = player.rules.engine == Engine::GoldSrc && !player.state.on_ground;
    let enough = if is_in_goldsrc_air { 0.0 } else { 0.5 };
    let escapes = |yaw: &f64| {
        [Buttons::FORWARD, Buttons::FORWARD | Buttons::JUMP].into_iter().any(|buttons| {
            let mut copy = Player {
                state: player.state,
                rules: player.rules.clone(),
                ..Player::new(player.world, "surf", start)
            };
            // Longer than stamina lasts, which at a high tick rate all but stops a walk.
            let ticks = (2.0 / copy.rules.tick_seconds()) as u32;
            (0..ticks).any(|_| {
                copy.tick(looking(keys(buttons | duck), 0.0, *yaw)).position.distance(start) > enough
            })
        })
    };
    !open.is_empty() && !open.iter().any(escapes)
}

fn play(seed: u64) -> [u32; 5] {
    let mut rng = Rng::with_seed(seed);
    let origin = if rng.bool() { DVec3::ZERO } else { DVec3::new(15_500.0, -15_500.0, 15_000.0) };
    let world = random_world(&mut rng, origin, seed % 3 == 2);
    let mode = Rules::MODES[seed as usize % Rules::MODES.len()];
    let tick_ms = [15.625, 15.0, 10.0, 7.8125, 4.0, 1.0][rng.usize(0..6)];
    let mut player = Player::new(&world, mode, Vec3::ZERO)
        .with("tick_ms", tick_ms)
        .with_fix(Fix::ALL[rng.usize(0..5) % 3]);
    player.state.position = free_place(&mut rng, &world, &player.rules, origin);
    let (mut command, mut seen) = (idle(), [0; 5]);
    for tick in 0..1500 {
        if rng.u8(0..20) == 0 {
            command = random_command(&mut rng);
        }
        if rng.u8(0..120) == 0 {
            player.state.velocity = vector(&mut rng, 3500.0).as_vec3();
        }
        let before = player.state;
        let state = player.tick(command);
        let at =
            || format!("seed {seed} ({mode}, {tick_ms} ms, {:?}), tick {tick}: {before:?}", player.rules.fix);
        assert!(state.is_finite(), "not finite: {}", at());
        assert!(!player.is_in_solid(), "inside a solid: {}", at());
        let local = state.position.as_dvec3() - origin;
        assert!(local.abs().max_element() <= ROOM && local.x < ROOM / 2.0, "through a wall: {}", at());
        assert!(tick % 250 != 249 || !is_stuck(&player), "stuck: {}", at());
        let is_blocked = state.map_seconds() > 0.0 && state.map_seconds() == before.map_seconds();
        let now = [
            state.on_ground,
            state.on_ladder,
            state.water_level > 1,
            state.ground_brush().is_some(),
            is_blocked,
        ];
        for (count, is_seen) in seen.iter_mut().zip(now) {
            *count += u32::from(is_seen);
        }
    }
    seen
}

/// `SURFD_TEST_SEEDS=100000` plays for longer.
#[test]
fn a_player_is_never_inside_a_solid_or_through_one_or_stuck_or_nan() {
    let seeds = std::env::var("SURFD_TEST_SEEDS").map_or(630, |seeds| seeds.parse().unwrap());
    let seen = (0..seeds)
        .map(play)
        .fold([0; 5], |total, seen| [0, 1, 2, 3, 4].map(|at| total[at] + u64::from(seen[at])));
    assert!(
        seen.iter().all(|&ticks| ticks > 5000),
        "ticks on the ground, on ladders, in water, riding and blocking: {seen:?}"
    );
}
