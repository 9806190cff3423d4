//! From a name or a path to a baked map, with the files that lie beside it.

mod appearance;
mod cache;
mod first_spawn;
mod host_files;
mod room;
mod side_file;
mod start;
mod traps;
mod zone_files;
mod zoning;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::cache::Kind;
pub use self::host_files::HostFiles;
use self::room::ZonesFit;
use self::side_file::SideFile;
use self::zone_files::ZoneFiles;
pub use self::zoning::with_zone_triggers;
use crate::entities::{self, Remainder, Scene};
use crate::error::{Context, Result, bail};
use crate::import::game_files::GameFiles;
use crate::import::map_file::MapFile;
use crate::import::unpack;
use crate::import::{Import, Level};
use crate::notes::Notes;
use crate::stripper::{self, Stripper};
use crate::zones::{self, Rating, Zones};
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
    Ok(open_with_remarks(name_or_path, options)?.0)
}

/// Also gives each entity that a warning counts, with its place. A baked or cached map has none.
#[doc(hidden)]
pub fn open_with_remarks(
    name_or_path: impl AsRef<Path>,
    options: &OpenOptions,
) -> Result<(Map, Vec<Remark>)> {
    let (zones, cache) = (options.zones.iter().cloned().collect(), options.cache.clone());
    let opened = HostFiles { zones, cache, ..HostFiles::default() }.open(name_or_path)?;
    Ok((opened.map, opened.remarks))
}

#[doc(hidden)]
#[non_exhaustive]
pub struct Opened {
    pub map: Map,
    /// What the warnings tell of, with its places. A cached map has none.
    pub remarks: Vec<Remark>,
    pub rating: Rating,
}

/// The name of the map in a file: `Surf_Mesa.bsp.bz2` holds `surf_mesa`.
#[doc(hidden)]
pub fn name_of_file(path: &Path) -> String {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let unpacked = file_name.trim_end_matches(".bz2");
    unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem).to_owned()
}

impl HostFiles {
    /// Opens a built-in map by name, or any map file.
    pub fn open(&self, name_or_path: impl AsRef<Path>) -> Result<Opened> {
        let path = name_or_path.as_ref();
        if let Some(map) = path.to_str().and_then(built_in) {
            return self.rezone(map);
        }
        if path.extension().is_none() && !path.exists() {
            bail!("{}: no such file, and the built-in maps are {}", path.display(), BUILT_IN.join(", "));
        }
        let file = MapFile::open(path).at(path.display())?;
        if file.whole().head().at(path.display())? == baked::MAGIC {
            let map =
                file.whole().into_bytes(Map::MAX_BYTES as u64).and_then(|bytes| Map::from_bytes(&bytes));
            return self.rezone(map.at(path.display())?);
        }
        let sources = Sources::gather(path, file, self)?;
        let (rating, mut remarks) = (sources.zone_files.rating(), Vec::new());
        let entry = self.cache_entry(&sources, Kind::Baked, &[&sources.zone_files.key()])?;
        let cached = entry.as_ref().and_then(|entry| entry.load(Map::MAX_BYTES));
        if let Some(Ok(map)) = cached.map(|bytes| Map::from_bytes(&bytes)) {
            return Ok(Opened { map, remarks, rating });
        }
        let map = sources.bake(&self.scratch(), &mut remarks)?;
        entry.inspect(|entry| entry.store(&map.to_bytes()));
        Ok(Opened { map, remarks, rating })
    }

    /// A folder for temporary files. A container may have no other that can be written than the cache.
    fn scratch(&self) -> PathBuf {
        self.cache
            .clone()
            .filter(|folder| std::fs::create_dir_all(folder).is_ok())
            .unwrap_or_else(std::env::temp_dir)
    }

    /// `more` is what else this kind is made from.
    fn cache_entry(&self, sources: &Sources, kind: Kind, more: &[&[u8]]) -> Result<Option<cache::Entry>> {
        let Sources { name, path, map, side_file, stripper_files, game_files, .. } = sources;
        // A text glTF keeps its triangles in other files, which its bytes say nothing of.
        let is_whole = !path.to_string_lossy().to_ascii_lowercase().contains(".gltf");
        let Some(folder) = self.cache.as_deref().filter(|_| is_whole) else { return Ok(None) };
        let (map, game) = (
            blake3::Hasher::new().update_reader(map.whole()).at(path.display())?.finalize(),
            game_files.key(),
        );
        let mut inputs =
            [&[&map.as_bytes()[..], side_file.as_ref().map_or(&[][..], |it| &it.bytes), &game], more]
                .concat();
        for Input { path, bytes } in stripper_files {
            inputs.extend([path.as_os_str().as_encoded_bytes(), bytes]);
        }
        Ok(Some(cache::Entry::new(folder, kind, name, &inputs)))
    }

    /// Gives a map that is baked already the zones of these files, if they have any for it.
    pub fn rezone(&self, mut map: Map) -> Result<Opened> {
        let (files, notes) = (ZoneFiles::given(self, &map.name.to_lowercase())?, Notes::default());
        let has_stripper = self.stripper.as_deref().is_some_and(Path::is_file);
        if files.is_empty() && !has_stripper {
            return Ok(Opened { map, remarks: Vec::new(), rating: Rating::default() });
        }
        map.warnings.drain(..).for_each(|warning| notes.say(warning));
        if has_stripper {
            notes.say("the Stripper file is not used, since a built-in or baked map has no entities");
        }
        let scene = Scene::new(Game::Source, &[], &notes);
        let read = |file: &zone_files::ZoneFile| file.zones(&scene.populate(&mut Draft::default()).hooks);
        let mut zones = files.chosen().map(read).transpose()?.unwrap_or_default();
        files.apply_tables(&mut zones, &mut map.cvars, &notes)?;
        if let Some(file) = files.chosen() {
            zoning::clear(&mut map);
            zoning::add(&mut map, zones).at(file.path().display())?;
            settle(&mut map, &notes);
        }
        let remarks = notes.take_remarks();
        map.warnings = notes.into_warnings();
        Ok(Opened { map, remarks, rating: files.rating() })
    }
}

/// Replaces a baked map's zones with those of a zone file.
#[doc(hidden)]
pub fn with_zones(map: Map, zone_file: &Path) -> Result<Map> {
    Ok(HostFiles { zones: vec![zone_file.into()], ..HostFiles::default() }.rezone(map)?.map)
}

struct Input {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Input {
    fn read(path: &Path, limit: u64) -> Result<Self> {
        Ok(Self { bytes: unpack::file(path, limit).at(path.display())?, path: path.into() })
    }
}

/// What can be known only when the zones and the solids are both in place.
fn settle(map: &mut Map, notes: &Notes) -> ZonesFit {
    // Preparing a world is slow, and only zones need one.
    let world = map.world.triggers.iter().any(zoning::is_zone).then(|| map.to_world());
    map.world.start = world.as_ref().and_then(|world| start::choose(map, world));
    traps::note(map, world.as_ref(), notes);
    world.map_or(ZonesFit::Yes, |world| room::note(map, &world, notes))
}

/// Everything that one bake reads.
struct Sources {
    name: String,
    path: PathBuf,
    map: MapFile,
    side_file: Option<Input>,
    zone_files: ZoneFiles,
    /// In the order in which they run. Of those that share a name, the first that is a Stripper file counts.
    stripper_files: Vec<Input>,
    is_stripper_named: bool,
    game_files: GameFiles,
}

impl Sources {
    fn gather(path: &Path, map: MapFile, files: &HostFiles) -> Result<Self> {
        let name = name_of_file(path);
        let side_file = host_files::side_file_of(path);
        let stripper_files = files.stripper_files(path)?;
        let stripper_files = stripper_files.iter().map(|path| Input::read(path, stripper::MAX_FILE_BYTES));
        Ok(Self {
            side_file: side_file.map(|path| Input::read(&path, side_file::MAX_FILE_BYTES)).transpose()?,
            zone_files: ZoneFiles::given(files, &name)?.and_beside(path, &name)?,
            stripper_files: stripper_files.collect::<Result<_>>()?,
            is_stripper_named: files.stripper.as_deref().is_some_and(Path::is_file),
            game_files: GameFiles::find(&files.game_folders)?,
            name,
            path: path.into(),
            map,
        })
    }

    fn side_file(&self) -> Result<SideFile> {
        let parse = |input: &Input| SideFile::parse(&input.bytes).at(input.path.display());
        Ok(self.side_file.as_ref().map(parse).transpose()?.unwrap_or_default())
    }

    fn stripper(&self, notes: &Notes) -> Result<Stripper> {
        let (mut stripper, mut taken) = (Stripper::default(), BTreeSet::new());
        for Input { path, bytes } in &self.stripper_files {
            let stem = name_of_file(path);
            if taken.contains(&stem) {
                continue;
            }
            if !Stripper::is_other_kind(bytes) {
                let is_shared = host_files::is_named(path, host_files::GLOBAL_FILTERS)
                    || (stem != self.name && !self.is_stripper_named);
                stripper.add_file(path, bytes, is_shared, notes)?;
                taken.insert(stem);
            } else if self.is_stripper_named {
                bail!("{}: not a Stripper file: it has no filter:, add: or modify:", path.display());
            } else {
                let name = path.file_name().unwrap_or_default().display();
                notes.say(format!("{name} was ignored, as it is not a Stripper file"));
            }
        }
        Ok(stripper)
    }

    fn bake(self, scratch: &Path, remarks: &mut Vec<Remark>) -> Result<Map> {
        let (notes, path) = (Notes::default(), self.path.display());
        let side_path = self.side_file.as_ref().map_or(&self.path, |input| &input.path).display();
        let (side_file, stripper) = (self.side_file()?, self.stripper(&notes)?);
        let import = Import::new(&self.path, side_file.axes(), &stripper, &self.game_files, &notes);
        let Level { format, mut entities } = import.read(&self.map, scratch).at(&path)?;
        side_file.remove_from(&mut entities, &notes);
        entities::connect(format.game(), &mut entities);

        let mut draft = Draft::new(&self.name);
        draft.map.format = format;
        let scene = Scene::new(format.game(), &entities, &notes);
        let Remainder { zones: own_zones, hooks } = scene.populate(&mut draft);
        side_file.apply(&hooks, &mut draft).at(&side_path)?;
        let side_zones = side_file.zones().at(&side_path)?;
        let has_own_timer = !own_zones.is_empty();
        let own_zones = || Zones::new(&own_zones, &hooks).at(&path);
        let mut zones = match (self.zone_files.chosen(), self.zone_files.found()) {
            (Some(file), _) => file.zones(&hooks)?,
            _ if !side_zones.is_empty() => Zones::new(&side_zones, &hooks).at(&side_path)?,
            (_, Some(file)) => match file.zones_if_any(&hooks)? {
                Some(zones) => zones,
                // A scenario or an editor's notes may share the map's name.
                None => {
                    let name = file.path().file_name().unwrap_or_default().display();
                    notes.say(format!("{name} was ignored, as it is {}", zones::NOT_A_ZONE_FILE));
                    own_zones()?
                }
            },
            _ => own_zones()?,
        };
        self.zone_files.apply_tables(&mut zones, &mut draft.map.cvars, &notes)?;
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
        let zone_file =
            self.zone_files.chosen().or(self.zone_files.found().filter(|_| side_zones.is_empty()));
        if let (ZonesFit::No, true, Some(file)) = (settle(&mut map, &notes), has_own_timer, zone_file) {
            notes.say(format!(
                "{} seems to be for another map of this name; without it, the map's own timer would be used",
                file.path().file_name().unwrap_or_default().display()
            ));
        }
        *remarks = notes.take_remarks();
        map.warnings = notes.into_warnings();
        Ok(map)
    }
}
