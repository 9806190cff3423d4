//! What entities do to a player, on small maps that are played.

mod effects;
mod fair_timer;
mod logic;
mod movers;
mod obstacles;
mod random_wiring;
mod timed;
mod tracks;
mod variants;
mod wiring;
mod zone_files;

use glam::Vec3;
use surfd_maps::Map;
use surfd_movement::{Action, Buttons, Command, Event, Owner, Reaction, Trigger};

use crate::editors::solid;
use crate::play::{IDLE, Player};
use crate::samples::*;
use crate::support::*;

const FORWARD: Buttons = Buttons::FORWARD;
const ORIGIN: [f32; 3] = [0.0, 0.0, 0.03125];
const AWAY: &str = "classname=info_target|targetname=away|origin=0 2000 8";
const TELEPORT: &str = "classname=trigger_teleport|target=away";

fn point(keys: &str) -> String {
    format!("entity\n{}", entity(keys, ""))
}

fn block(keys: &str, corners: Corners) -> String {
    format!("entity\n{}", entity(keys, &solid(corners, "dev/floor", "")))
}

/// Across the way of a player who runs along x.
fn band(keys: &str, from: i32, to: i32) -> String {
    block(keys, [[from, -64, 0], [to, 64, 128]])
}

fn multiple(outputs: &str, from: i32, to: i32) -> String {
    band(&format!("classname=trigger_multiple|{outputs}"), from, to)
}

fn vmf(entities: &[String]) -> String {
    let floor = solid([[-4096, -4096, -64], [8192, 4096, 0]], "dev/floor", "");
    let spawn = point("classname=info_player_start|origin=-1000 0 8");
    format!("versioninfo\n{{\n}}\nworld\n{{\n{floor}}}\n{spawn}{}{}", point(AWAY), entities.concat())
}

fn map(entities: &[String]) -> Map {
    open("a.vmf", vmf(entities))
}

fn player(entities: &[String]) -> Player {
    let map = map(entities);
    assert_eq!(map.warnings, [""; 0]);
    Player::new(&map, ORIGIN)
}

fn is_teleported_running(entities: &[String]) -> bool {
    player(entities).run(256, FORWARD).teleports > 0
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found}, not {expected}");
}

/// The height of one jump, which is 57 under normal gravity.
fn jump_height(player: &mut Player) -> f32 {
    player.run(2, IDLE);
    player.run(1, Buttons::JUMP);
    player.until(IDLE, |state| state.velocity.z <= 0.0).unwrap();
    player.state.position.z
}
