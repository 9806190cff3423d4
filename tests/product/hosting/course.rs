//! A course that takes a second.

use std::path::Path;

use glam::Vec3;
use surfd_maps::{Way, Waypoint};
use surfd_movement::{Effect, Zone, ZoneKind};

use crate::netcode::worlds::{band, floor};

/// Writes `dash.bsp`: a baked map with a main course and a bonus along x, and a route for bots.
pub fn write_dash(folder: &Path) {
    let zone =
        |from, kind, track| band(from, from + 64.0, 128.0, Effect::Zone(Zone { kind, track, number: 0 }));
    let mut map = floor(vec![
        zone(-48.0, ZoneKind::Start, 0),
        zone(130.0, ZoneKind::End, 0),
        zone(1000.0, ZoneKind::Start, 1),
        zone(1178.0, ZoneKind::End, 1),
    ]);
    let point = |x| Waypoint { position: Vec3::X * x, leeway: 64.0, way: Way::Surf };
    map.route = vec![vec![point(0.0), point(400.0), point(800.0)]];
    std::fs::write(folder.join("dash.bsp"), map.to_bytes()).unwrap();
}
