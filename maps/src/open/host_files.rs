//! Where a host keeps the files that go with its maps.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::name_of_file;
use crate::error::{Context, Result, ensure};
use crate::zones::{Database, Rating, log_of};

pub const GLOBAL_FILTERS: &str = "global_filters.cfg";
const DATABASE_EXTENSIONS: [&str; 5] = ["sql", "sq3", "sqlite", "sqlite3", "db"];
/// In one folder of zones.
const MAX_DATABASES: usize = 4096;

/// What a host names, besides the map. The rest is found from the map's place.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostFiles {
    /// Zone files, databases and folders of them, which are meant for this map.
    pub zones: Vec<PathBuf>,
    /// Databases and folders for any number of maps. Only what names this map is used.
    pub shared_zones: Vec<PathBuf>,
    /// A Stripper file or folder, in place of those that would be found.
    pub stripper: Option<PathBuf>,
    /// Folders of games whose models a map may use.
    pub game_folders: Vec<PathBuf>,
    /// Whether a map's appearance may also take textures and models from those.
    pub stock_textures: bool,
    /// A folder in which to keep baked maps.
    pub cache: Option<PathBuf>,
}

impl HostFiles {
    /// Moves to `shared_zones` whatever is not for a single map.
    pub fn sharing_zones(mut self) -> Result<Self> {
        for path in std::mem::take(&mut self.zones) {
            let is_shared = path.is_dir()
                || Database::read(&path, None)?.is_some_and(|it| it.zoned_maps.len() != 1 && !it.is_empty);
            if is_shared { &mut self.shared_zones } else { &mut self.zones }.push(path);
        }
        Ok(self)
    }

    /// The same for any other map, which takes nothing that is meant for one map alone.
    pub fn for_other_maps(&self) -> Result<Self> {
        let mut files = self.clone();
        for path in std::mem::take(&mut files.zones) {
            if Database::read(&path, None)?.is_some() {
                files.shared_zones.push(path);
            }
        }
        files.stripper.take_if(|path| path.is_file() && !is_named(path, GLOBAL_FILTERS));
        Ok(files)
    }

    /// By map, what the databases that are named say of it.
    pub fn ratings(&self) -> Result<BTreeMap<String, Rating>> {
        let mut ratings = BTreeMap::new();
        for path in self.zones.iter().chain(&self.shared_zones) {
            for file in if path.is_dir() { databases_in(path)? } else { vec![path.clone()] } {
                for row in Database::read(&file, None)?.iter().flat_map(|database| &database.rows) {
                    ratings.entry(row.map.clone()).or_insert(row.rating().unwrap_or_default());
                }
            }
        }
        Ok(ratings)
    }

    /// Every file that opening this map would read now, the game's own aside.
    pub fn inputs(&self, map: &Path) -> Vec<PathBuf> {
        let mut files = vec![map.to_owned()];
        for path in self.zones.iter().chain(&self.shared_zones) {
            match path.is_dir() {
                true => files.extend(
                    zone_file_in(path, &name_of_file(map))
                        .into_iter()
                        .chain(databases_in(path).unwrap_or_default()),
                ),
                false => files.push(path.clone()),
            }
        }
        // A database that is in use takes its changes here first.
        files.extend(files.iter().map(|file| log_of(file)).filter(|log| log.exists()).collect::<Vec<_>>());
        files.extend(side_file_of(map).into_iter().chain(zone_file_of(map)));
        files.extend(self.stripper_files(map).unwrap_or_default());
        files
    }

    /// In the order in which they run. Of those that share a name, the one to prefer comes first.
    pub(super) fn stripper_files(&self, map: &Path) -> Result<Vec<PathBuf>> {
        let folder = std::path::absolute(folder_of(map)).at(map.display())?;
        let roots = match &self.stripper {
            Some(file) if !std::fs::metadata(file).at(file.display())?.is_dir() => {
                return Ok(vec![file.clone()]);
            }
            Some(folder) => vec![folder.clone(), folder.join("stripper"), folder.join("addons/stripper")],
            None => {
                // A workshop map lies deeper in the game's `maps`, and that may be in `download` or `custom/NAME`.
                let above = folder.ancestors().filter(|it| is_named(it, "maps"));
                let games = above.flat_map(|maps| maps.ancestors().skip(1).take(3));
                let games = folder
                    .parent()
                    .into_iter()
                    .chain(games)
                    .chain(self.game_folders.iter().map(PathBuf::as_path));
                let installed = games.map(|game| game.join("addons/stripper")).find(|it| it.is_dir());
                [folder.clone(), folder.join("stripper")].into_iter().chain(installed).collect()
            }
        };
        let name = name_of_file(map);
        let prefixes = name.match_indices('_').map(|(end, _)| &name[..end]).chain([name.as_str()]);
        let names: Vec<_> =
            [GLOBAL_FILTERS.into()].into_iter().chain(prefixes.map(|it| format!("{it}.cfg"))).collect();
        // To the plugin, a workshop map's name begins with `workshop/NUMBER/`.
        let workshop = folder.ancestors().find(|it| is_named(it, "workshop"));
        let workshop =
            workshop.and_then(|it| Some(Path::new("maps/workshop").join(folder.strip_prefix(it).ok()?)));
        let inner: Vec<_> = workshop.into_iter().chain(["".into(), "maps".into()]).collect();
        let folders = roots.iter().flat_map(|root| inner.iter().map(|it| root.join(it)));
        let mut found: Vec<_> = folders.flat_map(|folder| find_all(&folder, &names)).collect();
        found.sort_by_key(|(rank, _)| *rank);
        Ok(found.into_iter().map(|(_, path)| path).collect())
    }
}

pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name))
}

fn folder_of(map: &Path) -> &Path {
    map.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

pub fn side_file_of(map: &Path) -> Option<PathBuf> {
    let file_name = map.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    find(folder_of(map), &[format!("{}.toml", name_of_file(map)), format!("{file_name}.toml")])
}

pub fn zone_file_of(map: &Path) -> Option<PathBuf> {
    let (folder, name) = (folder_of(map), name_of_file(map));
    zone_file_in(folder, &name).or_else(|| zone_file_in(&folder.join("zones"), &name))
}

pub fn zone_file_in(folder: &Path, map_name: &str) -> Option<PathBuf> {
    find(folder, &["{}.json", "{}.zon", "{}.sql", "zones_{}.sql"].map(|form| form.replace("{}", map_name)))
}

pub fn databases_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_database = |path: &PathBuf| {
        DATABASE_EXTENSIONS
            .iter()
            .any(|known| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(known)))
    };
    let entries = std::fs::read_dir(folder).at(folder.display())?.flatten();
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(is_database).take(MAX_DATABASES + 1).collect();
    ensure!(
        files.len() <= MAX_DATABASES,
        "{}: more than the limit of {MAX_DATABASES} databases",
        folder.display()
    );
    files.sort();
    Ok(files)
}

/// The first of these lower-case names that is in the folder, in any letter case.
fn find(folder: &Path, names: &[String]) -> Option<PathBuf> {
    find_all(folder, names).into_iter().next().map(|(_, path)| path)
}

/// Each with the place of its name, and in that order.
fn find_all(folder: &Path, names: &[String]) -> Vec<(usize, PathBuf)> {
    let rank = |entry: std::fs::DirEntry| {
        let found = entry.file_name().to_string_lossy().to_lowercase();
        Some((names.iter().position(|name| *name == found)?, entry.path()))
    };
    let mut found: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(rank).collect();
    found.sort();
    found
}
