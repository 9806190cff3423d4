//! Which of a host's zone files and databases speak of a map, and what they say.

use std::path::{Path, PathBuf};

use surfd_movement::Rules;

use super::Input;
use super::host_files::{self, HostFiles};
use crate::entities::Hooks;
use crate::error::{Context, Result, bail, ensure};
use crate::notes::Notes;
use crate::zones::{self, Database, Rating, Table, Zones};

pub enum ZoneFile {
    Text(Input),
    /// With one map's rows.
    Database(Database),
}

impl ZoneFile {
    /// A file that `is_meant` for the map may give it any name, since builds of a map go by many.
    fn read(path: &Path, map_name: &str, is_meant: bool) -> Result<Self> {
        let Some(mut database) = Database::read(path, Some(map_name))? else {
            return Input::read(path, zones::MAX_FILE_BYTES).map(Self::Text);
        };
        ensure!(!is_meant || !database.is_empty, "{}: it inserts no rows of zones or tiers", path.display());
        if is_meant && !database.has_zones() && database.zoned_maps.len() == 1 {
            let name = database.zoned_maps.pop_first();
            database = Database::read(path, name.as_deref())?.unwrap_or(database);
        }
        Ok(Self::Database(database))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Text(Input { path, .. }) | Self::Database(Database { path, .. }) => path,
        }
    }

    fn has_zones(&self) -> bool {
        !matches!(self, Self::Database(database) if !database.has_zones())
    }

    /// `None` for a file of some other kind.
    pub fn zones_if_any(&self, hooks: &Hooks) -> Result<Option<Zones>> {
        let markings = match self {
            Self::Text(input) => zones::parse(&input.bytes, hooks).at(input.path.display())?,
            Self::Database(database) => Some(database.markings(hooks.scene.notes)?),
        };
        markings.map(|markings| Zones::new(&markings, hooks)).transpose().at(self.path().display())
    }

    pub fn zones(&self, hooks: &Hooks) -> Result<Zones> {
        self.zones_if_any(hooks)?.ok_or(zones::NOT_A_ZONE_FILE).at(self.path().display())
    }
}

/// Earlier files come before later ones.
#[derive(Default)]
pub struct ZoneFiles {
    given: Vec<ZoneFile>,
    /// Beside the map.
    found: Option<ZoneFile>,
}

impl ZoneFiles {
    pub fn given(files: &HostFiles, map_name: &str) -> Result<Self> {
        let mut this = Self::default();
        files.zones.iter().try_for_each(|path| this.add(path, map_name, true))?;
        // A dump that is named for one map, and does not know it, is a mistake.
        for file in this.given.iter().filter(|_| this.chosen().is_none()) {
            if let ZoneFile::Database(Database { path, zoned_maps, .. }) = file
                && files.zones.contains(path)
                && !zoned_maps.is_empty()
            {
                bail!(
                    "{}: it has zones for {} maps, but none for {map_name}",
                    path.display(),
                    zoned_maps.len()
                );
            }
        }
        files.shared_zones.iter().try_for_each(|path| this.add(path, map_name, false))?;
        Ok(this)
    }

    fn add(&mut self, path: &Path, map_name: &str, is_meant: bool) -> Result<()> {
        if !path.is_dir() {
            self.given.push(ZoneFile::read(path, map_name, is_meant)?);
            return Ok(());
        }
        let own = host_files::zone_file_in(path, map_name);
        self.given.extend(own.as_deref().map(|file| ZoneFile::read(file, map_name, true)).transpose()?);
        let others: Vec<PathBuf> = host_files::databases_in(path)?;
        for file in others.iter().filter(|&file| Some(file) != own.as_ref()) {
            self.given.extend(Database::read(file, Some(map_name))?.map(ZoneFile::Database));
        }
        Ok(())
    }

    /// Also takes the file beside the map, unless one that was given has its zones.
    pub fn and_beside(mut self, map: &Path, map_name: &str) -> Result<Self> {
        let path = host_files::zone_file_of(map).filter(|_| self.chosen().is_none());
        self.found = path.map(|path| ZoneFile::read(&path, map_name, true)).transpose()?;
        if let Some(ZoneFile::Database(database @ Database { path, zoned_maps, .. })) = &self.found {
            let (path, count) = (path.display(), zoned_maps.len());
            ensure!(
                database.has_zones() || count == 0,
                "{path}: it has zones for {count} maps, but none for {map_name}"
            );
        }
        Ok(self)
    }

    /// Whether they say nothing of the map.
    pub fn is_empty(&self) -> bool {
        self.chosen().is_none() && self.databases().all(|database| database.rows.is_empty())
    }

    /// The given file whose zones the map takes.
    pub fn chosen(&self) -> Option<&ZoneFile> {
        self.given.iter().find(|file| file.has_zones())
    }

    pub fn found(&self) -> Option<&ZoneFile> {
        self.found.as_ref().filter(|file| file.has_zones())
    }

    fn databases(&self) -> impl Iterator<Item = &Database> {
        let all = self.given.iter().chain(&self.found);
        all.filter_map(|file| if let ZoneFile::Database(database) = file { Some(database) } else { None })
    }

    pub fn rating(&self) -> Rating {
        self.databases().flat_map(|database| &database.rows).find_map(|row| row.rating()).unwrap_or_default()
    }

    /// Adds what the other tables say, whichever file the zones came from.
    pub fn apply_tables(
        &self,
        zones: &mut Zones,
        cvars: &mut Vec<(String, f64)>,
        notes: &Notes,
    ) -> Result<()> {
        const CVAR: &str = "sv_maxvelocity";
        for Database { path, slips, .. } in self.databases() {
            let name = path.file_name().unwrap_or_default().display();
            slips.iter().for_each(|slip| notes.say(format!("{name}, {slip}")));
        }
        if let Some(speed) = self.rating().max_velocity {
            match Rules::preset("surf").map(|mut rules| rules.set(CVAR, speed)) {
                Some(Err(error)) => notes.say(format!("the maxvelocity of ck_maptier is not used: {error}")),
                _ => cvars.push((CVAR.into(), speed)),
            }
        }
        let Some(database) = self.databases().find(|it| it.of(Table::SurfTimerSpawns).next().is_some())
        else {
            return Ok(());
        };
        zones::add_spawns(database.of(Table::SurfTimerSpawns), zones, notes).at(database.path.display())
    }

    /// All that a bake depends on. Of a database that is one map's rows, so that a new time bakes nothing again.
    pub fn key(&self) -> Vec<u8> {
        let mut hasher = blake3::Hasher::new();
        for (file, is_given) in self.given.iter().map(|it| (it, 1)).chain(self.found.iter().map(|it| (it, 0)))
        {
            let hash = match file {
                ZoneFile::Text(input) => blake3::hash(&input.bytes),
                ZoneFile::Database(database) => {
                    let rows: Vec<_> = database.rows.iter().map(|row| (row.table, &row.values)).collect();
                    blake3::hash(format!("{rows:?} {:?}", database.slips).as_bytes())
                }
            };
            hasher.update(&[is_given]).update(hash.as_bytes());
        }
        hasher.finalize().as_bytes().into()
    }
}
