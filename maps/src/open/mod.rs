//! From a name or a path to a baked map, with the files that lie beside it.

mod cache;
mod first_spawn;
mod side_file;
mod start;
mod traps;
mod zoning;

use std::path::{Path, PathBuf};

use self::side_file::SideFile;
pub use self::zoning::with_zone_triggers;
use crate::entities::{self, Hooks, Remainder, Scene};
use crate::error::{Context, Result, bail};
use crate::import::map_file::MapFile;
use crate::import::unpack;
use crate::import::{Import, Level};
use crate::notes::Notes;
use crate::zones::{self, Zones};
use crate::{BUILT_IN, Draft, Game, Map, Remark, baked, built_in};

#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// A zone file, which replaces the zones from anywhere else.
    pub zones: Option<PathBuf>,
    /// A folder in which to keep baked maps.
    pub cache: Option<PathBuf>,
}

/// Opens a built-in map by name, or any map file.
pub fn open(name_or_path: impl AsRef<Path>) -> Result<Map> {
    open_with(name_or_path, &OpenOptions::default())
}

pub fn open_with(name_or_path: impl AsRef<Path>, options: &OpenOptions) -> Result<Map> {
    load(name_or_path.as_ref(), options, &mut Vec::new())
}

/// Also gives each entity that a warning counts, with its place. A baked or cached map has none.
#[doc(hidden)]
pub fn open_with_remarks(
    name_or_path: impl AsRef<Path>,
    options: &OpenOptions,
) -> Result<(Map, Vec<Remark>)> {
    let mut remarks = Vec::new();
    Ok((load(name_or_path.as_ref(), options, &mut remarks)?, remarks))
}

/// The name of the map in a file: `Surf_Mesa.bsp.bz2` holds `surf_mesa`.
#[doc(hidden)]
pub fn name_of_file(path: &Path) -> String {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let unpacked = file_name.trim_end_matches(".bz2");
    unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem).to_owned()
}

fn load(path: &Path, options: &OpenOptions, remarks: &mut Vec<Remark>) -> Result<Map> {
    let given_zones =
        options.zones.as_deref().map(|path| Input::read(path, zones::MAX_FILE_BYTES)).transpose()?;
    if let Some(map) = path.to_str().and_then(built_in) {
        return rezone(map, given_zones);
    }
    if path.extension().is_none() && !path.exists() {
        bail!("{}: no such file, and the built-in maps are {}", path.display(), BUILT_IN.join(", "));
    }
    let file = MapFile::open(path).at(path.display())?;
    if file.whole().head().at(path.display())? == baked::MAGIC {
        let map = file.whole().into_bytes(Map::MAX_BYTES as u64).and_then(|bytes| Map::from_bytes(&bytes));
        return rezone(map.at(path.display())?, given_zones);
    }
    let sources = Sources::gather(path, file, given_zones)?;
    // A text glTF keeps its triangles in other files, which its bytes say nothing of.
    let is_whole = !path.to_string_lossy().to_ascii_lowercase().contains(".gltf");
    let entry = options
        .cache
        .as_deref()
        .filter(|_| is_whole)
        .map(|folder| sources.cache_entry(folder))
        .transpose()?;
    if let Some(map) = entry.as_ref().and_then(cache::Entry::load) {
        return Ok(map);
    }
    // A container may have no other folder that can be written.
    let scratch = options.cache.clone().filter(|folder| std::fs::create_dir_all(folder).is_ok());
    let map = sources.bake(&scratch.unwrap_or_else(std::env::temp_dir), remarks)?;
    if let Some(Err(error)) = entry.map(|entry| entry.store(&map)) {
        tracing::warn!("could not cache the baked map: {error}");
    }
    Ok(map)
}

/// Replaces a baked map's zones with those of a zone file.
#[doc(hidden)]
pub fn with_zones(map: Map, zone_file: &Path) -> Result<Map> {
    rezone(map, Some(Input::read(zone_file, zones::MAX_FILE_BYTES)?))
}

struct Input {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Input {
    fn read(path: &Path, limit: u64) -> Result<Self> {
        Ok(Self { bytes: unpack::file(path, limit).at(path.display())?, path: path.into() })
    }

    fn zones(&self, map_name: &str, hooks: &Hooks) -> Result<Zones> {
        self.zones_if_any(map_name, hooks)?.ok_or(zones::NOT_A_ZONE_FILE).at(self.path.display())
    }

    /// `None` for a file of some other kind.
    fn zones_if_any(&self, map_name: &str, hooks: &Hooks) -> Result<Option<Zones>> {
        let markings = zones::parse(&self.bytes, map_name, hooks).at(self.path.display())?;
        markings.map(|markings| Zones::new(&markings, hooks)).transpose().at(self.path.display())
    }
}

/// Gives other zones to a map that is baked already.
fn rezone(mut map: Map, file: Option<Input>) -> Result<Map> {
    let Some(file) = file else { return Ok(map) };
    let notes = Notes::default();
    map.warnings.drain(..).for_each(|warning| notes.say(warning));
    let scene = Scene::new(Game::Source, &[], &notes);
    let zones = file.zones(&map.name, &scene.populate(&mut Draft::default()).hooks)?;
    zoning::clear(&mut map);
    zoning::add(&mut map, zones).at(file.path.display())?;
    settle(&mut map, &notes);
    map.warnings = notes.into_warnings();
    Ok(map)
}

/// What can be known only when the zones and the solids are both in place.
fn settle(map: &mut Map, notes: &Notes) {
    // Preparing a world is slow, and only zones need one.
    let world = map.world.triggers.iter().any(zoning::is_zone).then(|| map.to_world());
    map.world.start = world.as_ref().and_then(|world| start::choose(map, world));
    traps::note(map, world.as_ref(), notes);
}

/// Everything that one bake reads.
struct Sources {
    name: String,
    path: PathBuf,
    map: MapFile,
    side_file: Option<Input>,
    given_zones: Option<Input>,
    found_zones: Option<Input>,
}

impl Sources {
    fn gather(path: &Path, map: MapFile, given_zones: Option<Input>) -> Result<Self> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name_of_file(path);
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let side_file = find(folder, &[format!("{name}.toml"), format!("{file_name}.toml")]);
        let zone_names =
            ["{}.json", "{}.zon", "{}.sql", "zones_{}.sql"].map(|form| form.replace("{}", &name));
        let found_zones = find(folder, &zone_names).or_else(|| find(&folder.join("zones"), &zone_names));
        let read = |path: Option<PathBuf>, limit| path.map(|path| Input::read(&path, limit)).transpose();
        Ok(Self {
            side_file: read(side_file, side_file::MAX_FILE_BYTES)?,
            found_zones: read(found_zones.filter(|_| given_zones.is_none()), zones::MAX_FILE_BYTES)?,
            name,
            path: path.into(),
            map,
            given_zones,
        })
    }

    fn cache_entry(&self, folder: &Path) -> Result<cache::Entry> {
        let [side_file, given, found] = [&self.side_file, &self.given_zones, &self.found_zones]
            .map(|input| input.as_ref().map_or(&[][..], |input| &input.bytes));
        let map = blake3::Hasher::new().update_reader(self.map.whole()).at(self.path.display())?.finalize();
        Ok(cache::Entry::new(folder, &self.name, &[map.as_bytes(), side_file, given, found]))
    }

    fn bake(self, scratch: &Path, remarks: &mut Vec<Remark>) -> Result<Map> {
        let (notes, path) = (Notes::default(), self.path.display());
        let side_path = self.side_file.as_ref().map_or(&self.path, |input| &input.path).display();
        let side_file = self.side_file.as_ref().map(|input| SideFile::parse(&input.bytes));
        let side_file = side_file.transpose().at(&side_path)?.unwrap_or_default();
        let import = Import::new(&self.path, side_file.axes(), &notes);
        let Level { format, mut entities } = import.read(&self.map, scratch).at(&path)?;
        side_file.remove_from(&mut entities, &notes);
        if format.game() == Game::GoldSrc {
            entities::connect_targets(&mut entities);
        }

        let mut draft = Draft::new(&self.name);
        draft.map.format = format;
        let scene = Scene::new(format.game(), &entities, &notes);
        let Remainder { zones: own_zones, hooks } = scene.populate(&mut draft);
        side_file.apply(&hooks, &mut draft).at(&side_path)?;
        let side_zones = side_file.zones().at(&side_path)?;
        let own_zones = || Zones::new(&own_zones, &hooks).at(&path);
        let mut zones = match (&self.given_zones, &self.found_zones) {
            (Some(file), _) => file.zones(&self.name, &hooks)?,
            _ if !side_zones.is_empty() => Zones::new(&side_zones, &hooks).at(&side_path)?,
            (_, Some(file)) => match file.zones_if_any(&self.name, &hooks)? {
                Some(zones) => zones,
                // A scenario or an editor's notes may share the map's name.
                None => {
                    let name = file.path.file_name().unwrap_or_default().display();
                    notes.say(format!("{name} was ignored, as it is {}", zones::NOT_A_ZONE_FILE));
                    own_zones()?
                }
            },
            _ => own_zones()?,
        };
        side_file.limit_starts(&mut zones);
        let owners = hooks.owners;
        entities::build_bodies(format.game(), entities, &owners, &mut draft, &notes);

        let mut map = draft.bake().at(&path)?;
        zoning::add(&mut map, zones).at(&path)?;
        if map.collision_mesh().faces.is_empty() {
            bail!("{path}: nothing in the map is solid");
        }
        if map.world.spawns.is_empty() {
            let spawn = first_spawn::choose(&map);
            notes.say(format!(
                "no spawn, so players start at {:.0}; [[spawn]] in the side file sets one",
                spawn.position
            ));
            map.world.spawns.push(spawn);
        }
        settle(&mut map, &notes);
        *remarks = notes.take_remarks();
        map.warnings = notes.into_warnings();
        Ok(map)
    }
}

/// The first of these lower-case names that is in the folder, in any letter case.
fn find(folder: &Path, names: &[String]) -> Option<PathBuf> {
    let rank = |entry: std::fs::DirEntry| {
        let found = entry.file_name().to_string_lossy().to_lowercase();
        Some((names.iter().position(|name| *name == found)?, entry.path()))
    };
    std::fs::read_dir(folder).ok()?.flatten().filter_map(rank).min().map(|(_, path)| path)
}
