//! Ledge detection and ledge-up. Unless a test says otherwise, the player is in the air at the origin,
//! looking along +x at a face at x = 24, which is 8 ahead of the box.

mod climbing;
mod finding;

use fastrand::Rng;
use glam::{DVec3, Vec3};
use surfd_movement::*;

use crate::random_play::random_command;
use crate::scene::*;

const FACE: f64 = 24.0;

fn ledge_at(height: f64) -> Scene {
    Scene::default().block([FACE, -512.0, -256.0], [512.0, 512.0, height])
}

/// Blocks side by side, each given by its span of y and its height.
fn row_of(blocks: impl IntoIterator<Item = (f64, f64, f64)>) -> Scene {
    let add = |scene: Scene, (from, to, top)| scene.block([FACE, from, -256.0], [512.0, to, top]);
    blocks.into_iter().fold(Scene::default(), add)
}

/// An eave at height 30, and a slope that rises away from the player.
fn roof(degrees: f64) -> Scene {
    let top = 30.0 + 200.0 * degrees.to_radians().tan();
    Scene::default().solid(&prism(&[
        [FACE, -256.0],
        [FACE, 30.0],
        [FACE + 200.0, top],
        [FACE + 200.0, -256.0],
    ]))
}

fn jump(yaw: f64) -> Command {
    looking(keys(Buttons::JUMP), 0.0, yaw)
}

fn parkour(world: &World) -> Player<'_> {
    Player::new(world, "parkour", Vec3::ZERO)
}

/// Presses jump. A climb must stay out of solids, and end standing at the place that it named.
#[track_caller]
fn press(player: &mut Player, yaw: f64) -> Result<State, LedgeCheck> {
    player.events.clear();
    player.tick(jump(yaw));
    let destination = match player.events[0] {
        Event::LedgeUp { destination, .. } => destination,
        Event::LedgeRefused { check } => return Err(check),
        other => panic!("{other:?}"),
    };
    while player.state.is_climbing_ledge() {
        let before = player.state;
        let moved = player.tick(idle()).position - before.position;
        assert!(!player.is_in_solid());
        assert_eq!(player.world.sweep(&player.rules, before.stance(), before.position, moved), None);
    }
    assert_eq!(player.count(|event| matches!(event, Event::LedgeUpEnd { .. })), 1);
    let rested = player.run(20, idle());
    assert!(
        rested.on_ground && rested.position.distance(destination) < 0.05,
        "{rested:?}, not {destination}"
    );
    Ok(rested)
}

#[track_caller]
fn climb(scene: Scene) -> Result<Vec3, LedgeCheck> {
    press(&mut parkour(&scene.world()), 0.0).map(|state| state.position)
}

fn scan(scene: Scene) -> LedgeScan {
    let world = scene.world();
    let player = parkour(&world);
    LedgeScan::new(&world, &player.rules, &player.state, 0)
}
