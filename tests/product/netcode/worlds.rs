//! Small worlds, and ways to move in them.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use surfd_client_sim::ClientSettings;
use surfd_maps::Map;
use surfd_movement::{
    Buttons, Command, Effect, Geometry, MeshData, Owner, Polyhedron, Rules, Spawn, Surface,
};
use surfd_movement::{Trigger, WorldData, Zone, ZoneKind};
use surfd_protocol::SecretKey;
use surfd_server::game::{Game, Settings};
use surfd_server::room::HostedMap;

/// A trigger across the whole floor, between two values of x.
pub fn band(from_x: f64, to_x: f64, height: f64, effect: Effect) -> Trigger {
    let shape =
        Polyhedron::cuboid(DVec3::new(from_x, -4096.0, 0.0), DVec3::new(to_x, 4096.0, height)).unwrap();
    Trigger::new(vec![shape.volume()], effect)
}

/// A long floor, with the spawn at the origin facing along x.
pub fn floor(triggers: Vec<Trigger>) -> Map {
    let slab =
        Polyhedron::cuboid(DVec3::new(-4096.0, -4096.0, -64.0), DVec3::new(16_000.0, 4096.0, 0.0)).unwrap();
    let mut mesh = MeshData::default();
    mesh.push_solid(&slab, Owner::WORLD, Surface::empty());
    let spawns = vec![Spawn { position: Vec3::Z, yaw: 0 }];
    Map::new("floor", WorldData { geometry: Geometry::Mesh(mesh), triggers, spawns, ..WorldData::default() })
}

/// A floor on which a runner's box leaves the start and meets the end 1,500 units later: 6 s at 250.
pub fn sprint() -> Map {
    let zone = |kind| Effect::Zone(Zone { kind, track: 0, number: 0 });
    floor(vec![
        band(-64.0, 100.0, 128.0, zone(ZoneKind::Start)),
        band(1632.0, 1700.0, 128.0, zone(ZoneKind::End)),
    ])
}

pub fn settings(mode: &str) -> Settings {
    Settings::new(mode, Rules::preset(mode).unwrap(), 256)
}

/// Someone whose key follows from their name.
pub fn person(name: &str) -> ClientSettings {
    let key = SecretKey::from_bytes(std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0)));
    ClientSettings {
        name: name.into(),
        bot: false,
        watch_others: true,
        key,
        server: [0; 32],
        password: String::new(),
    }
}

pub fn game(map: &Map, settings: Settings) -> Game {
    Game::new(Arc::new(HostedMap::new(map)), settings)
}

pub fn forward(_number: u32) -> Command {
    Command { buttons: Buttons::FORWARD, forward: Command::KEY_SPEED, ..Command::default() }
}

/// Runs in circles, so that no command is like the one before and any fill shows.
pub fn circling(number: u32) -> Command {
    Command { yaw: (number * 300) as u16, ..forward(number) }
}

pub fn idle(_number: u32) -> Command {
    Command::default()
}
