//! Admins' changes to a map's zones, kept in the data folder as `zones/MAP.json` so that the map's own files
//! are never written to.

use std::io;
use std::path::{Path, PathBuf};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use surfd_maps::Map;
use surfd_movement::{Effect, Polyhedron, Trigger, World, Zone};

use crate::secret_file;

pub(super) const FOLDER: &str = "zones";
const VERSION: u32 = 1;
const MAX_ZONES: usize = 1024;
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ZoneEdits {
    version: u32,
    /// Of the zones that the map came with.
    removed: Vec<Zone>,
    added: Vec<Added>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Added {
    zone: Zone,
    corners: [Vec3; 2],
}

impl Added {
    fn trigger(&self) -> Result<Trigger, String> {
        let [a, b] = self.corners;
        let is_sound = World::holds(a) && World::holds(b) && (a - b).abs().min_element() >= 1.0;
        let shape = is_sound.then(|| Polyhedron::cuboid(a.min(b).into(), a.max(b).into())).flatten();
        let shape = shape.ok_or("a zone must be inside the world, and at least 1 unit each way")?;
        Ok(Trigger::new(vec![shape.volume()], Effect::Zone(self.zone)))
    }
}

/// A map's name comes from a file's, but is not trusted to make a path.
fn path_of(data: &Path, map: &str) -> PathBuf {
    let name: String = form_urlencoded::byte_serialize(map.as_bytes()).collect();
    data.join(FOLDER).join(format!("{name}.json"))
}

impl ZoneEdits {
    pub fn read(data: &Path, map: &str) -> Result<Self, String> {
        let path = path_of(data, map);
        let edits = match surfd_maps::read_file(&path, MAX_FILE_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            Err(error) => Err(error.to_string()),
            Ok(bytes) => Self::parse(&surfd_maps::decode_text(&bytes)),
        };
        edits.map_err(|cause| format!("cannot read the edited zones in {}: {cause}", path.display()))
    }

    fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if version != VERSION {
            return Err(format!("it has version {version}, and this surfd reads {VERSION}"));
        }
        let edits: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        edits.added.iter().try_for_each(|added| added.trigger().map(drop)).map(|()| edits)
    }

    pub fn write(self, data: &Path, map: &str) -> Result<(), String> {
        let (path, edits) = (path_of(data, map), Self { version: VERSION, ..self });
        let text = serde_json::to_string_pretty(&edits).map_err(|error| error.to_string())?;
        secret_file::replace(&path, &text)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }

    pub fn add(&mut self, zone: Zone, corners: [Vec3; 2]) -> Result<(), String> {
        let added = Added { zone, corners };
        added.trigger()?;
        if self.added.len() == MAX_ZONES {
            return Err(format!("a map can be given {MAX_ZONES} zones"));
        }
        self.added.push(added);
        Ok(())
    }

    /// Removes every piece of `zone`, whoever made it.
    pub fn remove(&mut self, zone: Zone) {
        self.added.retain(|added| added.zone != zone);
        if !self.removed.contains(&zone) {
            self.removed.push(zone);
        }
    }

    pub fn apply(&self, map: Map) -> Result<Map, String> {
        if self.added.is_empty() && self.removed.is_empty() {
            return Ok(map);
        }
        let is_kept = |trigger: &&Trigger| matches!(trigger.effect, Effect::Zone(zone) if !self.removed.contains(&zone));
        let kept = map.world.triggers.iter().filter(is_kept).cloned().map(Ok);
        let zones = kept.chain(self.added.iter().map(Added::trigger)).collect::<Result<_, _>>()?;
        surfd_maps::with_zone_triggers(map, zones).map_err(|error| error.to_string())
    }
}
