//! Opening maps from bytes, and asking what they hold.

use glam::Vec3;
use surfd_maps::{Map, MapError};
use surfd_movement::{Activation, Effect, Rules, Stance, Teleport, ZoneKind};

/// A name may have folders.
pub fn save(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Saves the files in one folder and opens the first.
pub fn try_open(files: &[(&str, &[u8])]) -> Result<Map, MapError> {
    surfd_maps::open(save(files).path().join(files[0].0))
}

pub fn open(name: &str, bytes: impl AsRef<[u8]>) -> Map {
    try_open(&[(name, bytes.as_ref())]).unwrap()
}

/// The error must name the last file and the cause.
#[track_caller]
pub fn assert_refused(files: &[(&str, &[u8])], cause: &str) {
    let message = try_open(files).map(drop).unwrap_err().to_string();
    assert!(message.contains(files[files.len() - 1].0) && message.contains(cause), "{message}");
}

#[track_caller]
pub fn assert_warns(map: &Map, start: &str) {
    assert!(map.warnings.iter().any(|warning| warning.starts_with(start)), "{:?}", map.warnings);
}

pub fn rules() -> Rules {
    Rules::preset("surf").unwrap()
}

/// Where the feet of a standing player dropped from `from` touch the floor, which is below where they rest.
pub fn floor(map: &Map, from: [f32; 3]) -> Option<f32> {
    const DEPTH: f32 = 2048.0;
    let world = map.to_world();
    let hit = world.sweep(&rules(), Stance::Standing, from.into(), Vec3::NEG_Z * DEPTH)?;
    let mut heights = (0..256).map(|step| from[2] - hit.fraction * DEPTH - step as f32 / 512.0);
    heights.find(|&z| world.is_solid(&rules(), Stance::Standing, Vec3::from(from).with_z(z)))
}

#[track_caller]
pub fn assert_floor(map: &Map, from: [f32; 3], expected: f32) {
    let found = floor(map, from);
    assert!(
        found.is_some_and(|z| (z - expected).abs() < 0.02),
        "{}: {found:?} under {from:?}, not {expected}",
        map.name
    );
}

pub fn is_solid(map: &Map, stance: Stance, feet: [f32; 3]) -> bool {
    map.to_world().is_solid(&rules(), stance, feet.into())
}

/// The effects of the triggers that a standing player here touches.
pub fn effects_at(map: &Map, feet: [f32; 3]) -> Vec<Effect> {
    let touched = map.world.triggers.iter().filter(|trigger| {
        trigger
            .volumes
            .iter()
            .any(|it| it.first_touch(&rules(), Stance::Standing, feet.into(), Vec3::ZERO).is_some())
    });
    touched.map(|trigger| trigger.effect).collect()
}

pub fn teleports(map: &Map) -> Vec<Teleport> {
    let teleport = |effect| if let Effect::Teleport(teleport) = effect { Some(teleport) } else { None };
    let touched = map.world.triggers.iter().filter(|trigger| trigger.wiring.activation == Activation::Touch);
    touched.filter_map(|trigger| teleport(trigger.effect)).collect()
}

/// Kind, track, number and corners.
pub type ZoneFacts = (ZoneKind, u8, u8, [f32; 3], [f32; 3]);

pub fn zones(map: &Map) -> Vec<ZoneFacts> {
    let facts = map.world.triggers.iter().filter_map(|trigger| {
        let (Effect::Zone(zone), bounds) = (trigger.effect, trigger.bounds()) else { return None };
        Some((zone.kind, zone.track, zone.number, bounds.min.into(), bounds.max.into()))
    });
    facts.collect()
}
