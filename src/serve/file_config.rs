//! From the host's files to each map's settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use anyhow::{Context, anyhow};
use surfd_lab::report;
use surfd_lab::toml_file::folded;
use surfd_maps::{DEFAULT_MAP, HostFiles, Map, Opened, Rating};
use surfd_movement::Rules;
use surfd_server::game::Settings;
use surfd_server::services::MapSource;

use super::watch::Inputs;
use crate::config::{Config, ServerCfg, Staff, read_mapcycle};
use crate::library::{self, Library};

pub const DEFAULT_MAX_PLAYERS: usize = 256;
const NAMES_LISTED: usize = 200;

/// The flags, and what the files last said of one room.
pub struct FileConfig {
    pub room: String,
    flags: Config,
    resolved: RwLock<Arc<ResolvedConfig>>,
}

pub struct ResolvedConfig {
    pub config: Config,
    pub first_map: String,
    first_file: Option<PathBuf>,
    /// The first map's, and every other's.
    host_files: [HostFiles; 2],
    /// By map, what the timers' databases last said.
    ratings: Mutex<BTreeMap<String, Rating>>,
    /// By map, with `watch`.
    inputs: Mutex<BTreeMap<String, Inputs>>,
    server_cfg: ServerCfg,
    staff: Staff,
    /// Only the maps that were found.
    cycle: Vec<String>,
    /// What the host should be told once.
    pub remarks: Vec<String>,
    /// Those of the remarks that fail `--check`. A server starts all the same.
    pub mistakes: Vec<String>,
}

impl FileConfig {
    pub fn read(flags: Config, room: &str) -> anyhow::Result<Self> {
        Ok(Self {
            resolved: RwLock::new(Arc::new(ResolvedConfig::read(&flags, room)?)),
            flags,
            room: room.into(),
        })
    }

    pub fn resolved(&self) -> Arc<ResolvedConfig> {
        self.resolved.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl ResolvedConfig {
    fn read(flags: &Config, room: &str) -> anyhow::Result<Self> {
        let general = flags.with_file()?;
        let config = general.in_room(room)?;
        let server_cfg = config.server_cfg.as_deref().map(ServerCfg::read).transpose()?.unwrap_or_default();
        let first_file = config.map.clone().filter(|map| map.extension().is_some() || map.is_file());
        let host_files = HostFiles {
            zones: config.zones.clone().unwrap_or_default(),
            shared_zones: Vec::new(),
            stripper: config.stripper.clone(),
            game_folders: config.game_folder.clone().unwrap_or_default(),
            stock_textures: config.stock_textures == Some(true),
            cache: Some(config.data_folder().join("cache")),
        };
        let mut host_files = host_files.sharing_zones()?;
        let for_other_maps = host_files.for_other_maps()?;
        if general.has_own_map(room) {
            let Config { zones, stripper, .. } = general.of_room(room);
            if zones.is_none() {
                (host_files.zones, host_files.shared_zones) =
                    (Vec::new(), for_other_maps.shared_zones.clone());
            }
            host_files.stripper = stripper.or(for_other_maps.stripper.clone());
        }
        let mut resolved = Self {
            inputs: Mutex::default(),
            ratings: host_files.ratings()?.into(),
            host_files: [host_files, for_other_maps],
            staff: Staff::read(&config)?,
            config,
            first_map: String::new(),
            first_file,
            server_cfg,
            cycle: Vec::new(),
            remarks: Vec::new(),
            mistakes: Vec::new(),
        };
        let from_file =
            resolved.config.mapcycle.as_deref().map(read_mapcycle).transpose()?.unwrap_or_default();
        let wanted =
            resolved.config.cycle.iter().flatten().chain(&from_file).map(|name| library::name_for(name));
        // A map's place in the cycle is found by its name, so it can have only one.
        let mut seen = BTreeSet::new();
        let (wanted, library) = (wanted.filter(|name| seen.insert(name.clone())), resolved.library()?);
        let (cycle, missing): (_, Vec<String>) = wanted.partition(|name| library.contains_key(name));
        resolved.cycle = cycle;
        resolved.first_map = match (&resolved.first_file, &resolved.config.map) {
            (Some(file), _) => surfd_maps::name_of_file(file),
            (None, Some(name)) => name.to_string_lossy().to_lowercase(),
            (None, None) => resolved.cycle.first().map_or(DEFAULT_MAP, String::as_str).into(),
        };
        resolved.remarks.extend(listed("maps of the cycle are not in the map folder", &missing));
        resolved
            .remarks
            .extend(listed("lines of the server.cfg mean nothing here", &resolved.server_cfg.ignored));
        let in_cfg = resolved
            .server_cfg
            .warnings
            .iter()
            .take(NAMES_LISTED)
            .map(|warning| format!("server.cfg, {warning}"));
        resolved.remarks.extend(in_cfg.chain(resolved.staff.remarks.iter().take(NAMES_LISTED).cloned()));
        let known: BTreeSet<String> = library.keys().map(|name| folded(name)).collect();
        for name in
            resolved.config.map_tables().filter(|name| !known.contains(&folded(name))).take(NAMES_LISTED)
        {
            // Most maps' names begin alike, which is not enough to fail a check.
            let near = library.keys().map(String::as_str).filter(|known| report::is_slip(name, known));
            let suggestion = report::suggest(name, near);
            let remark = format!("[maps.{}] names no map in the map folder{suggestion}", name.escape_debug());
            resolved.mistakes.extend((!suggestion.is_empty()).then(|| remark.clone()));
            resolved.remarks.push(remark);
        }
        Ok(resolved)
    }

    /// The maps that the settings name and that exist: those of the cycle, and those with a table.
    pub fn named_maps(&self) -> anyhow::Result<BTreeSet<String>> {
        let tables: BTreeSet<String> = self.config.map_tables().map(|name| folded(name)).collect();
        let with_table = self.library()?.into_keys().filter(|name| tables.contains(&folded(name)));
        Ok(with_table.chain(self.cycle.iter().cloned()).collect())
    }

    /// Read afresh each time, so that a map that has just been copied in is found.
    fn library(&self) -> anyhow::Result<Library> {
        let beside_first =
            self.first_file.as_deref().and_then(Path::parent).map(|folder| Path::new(".").join(folder));
        let mut library = match &self.config.map_folder {
            Some(folder) => library::scan(Some(folder))?,
            None => library::scan(beside_first.as_deref()).or_else(|_| library::scan(None))?,
        };
        library.extend(self.first_file.iter().map(|file| (surfd_maps::name_of_file(file), file.clone())));
        Ok(library)
    }

    /// The map's own name, its file and those that go with it.
    fn locate(&self, name: &str) -> anyhow::Result<(String, PathBuf, HostFiles)> {
        let mut library = self.library()?;
        let (name, file) = library.remove_entry(&library::name_for(name)).ok_or_else(|| {
            let suggestion = report::suggest(name, library.keys().map(String::as_str));
            anyhow!(
                "there is no map named {name:?}, built in or in the map folder (see --map-folder){suggestion}"
            )
        })?;
        let (mut files, own) =
            (self.host_files[usize::from(name != self.first_map)].clone(), self.config.of_map(&name));
        files.zones.extend(own.zones);
        files.stripper = own.stripper.or(files.stripper);
        Ok((name, file, files))
    }

    pub fn inputs(&self, map: &str) -> Option<Inputs> {
        locked(&self.inputs).get(map).cloned()
    }

    fn open(&self, name: &str) -> anyhow::Result<Map> {
        let (name, file, files) = self.locate(name)?;
        if self.config.watch == Some(true) {
            locked(&self.inputs).insert(name.clone(), Inputs::new(file.clone(), files.clone()));
        }
        let Opened { mut map, rating, .. } = files.open(file)?;
        locked(&self.ratings).insert(name.clone(), rating);
        map.name = name;
        report::warn_of(&map);
        Ok(map)
    }

    fn settings(&self, map: &Map) -> anyhow::Result<Settings> {
        let (config, of_map) = (&self.config, self.config.of_map(&map.name));
        let (fix, max_players) =
            (config.fix.unwrap_or_default(), config.max_players.unwrap_or(DEFAULT_MAX_PLAYERS));
        let mut settings =
            fix.room_settings(map, of_map.mode.as_deref().or(config.mode.as_deref()), max_players)?;
        self.apply_cvars(&map.name, &settings.mode, true, &mut settings.rules)?;
        for mode in of_map.allowed_modes.as_ref().or(config.allowed_modes.as_ref()).into_iter().flatten() {
            let mut rules = fix.room_settings(map, Some(mode), max_players)?.rules;
            self.apply_cvars(&map.name, mode, false, &mut rules)?;
            settings.other_modes.insert(mode.clone(), rules);
        }
        settings.other_modes.remove(&settings.mode);
        settings.server.styles = config.styles()?;
        for (mode, rules) in settings.rules_by_mode() {
            for style in &settings.server.styles {
                style
                    .apply(rules)
                    .with_context(|| format!("the cvars of style {} in mode {mode}", style.name.as_str()))?;
            }
        }

        let (server, cfg) = (&mut settings.server, &self.server_cfg);
        server.name = config.name.as_ref().or(cfg.name.as_ref()).unwrap_or(&server.name).clone();
        server.password = self.password();
        server.admins = config.admins.clone().unwrap_or_default();
        server.staff = self.staff.rights.clone();
        server.motd = config.motd.clone().unwrap_or_default();
        server.texts = config.commands.clone();
        server.aliases =
            Rules::MODES.iter().map(|&mode| (mode.into(), config.of_mode(mode).aliases)).collect();
        server.cycle = self.cycle.clone();
        server.time_limit =
            of_map.time_limit.or(config.time_limit).or(cfg.time_limit).unwrap_or(server.time_limit);
        let maps = self.named_maps()?.into_iter().chain([map.name.clone()]);
        server.tiers = maps.filter_map(|map| self.tier(&map).map(|tier| (map, tier))).collect();
        (server.tier_points, server.prune_after) = (config.tier_points, config.prune_after);
        server.replay_bot = config.replay_bot.unwrap_or(server.replay_bot);
        server.max_lateness = config.max_lateness.unwrap_or(server.max_lateness);
        server.reconnect_time = config.reconnect_time.unwrap_or(server.reconnect_time);
        Ok(settings)
    }

    fn tier(&self, map: &str) -> Option<u8> {
        self.config.of_map(map).tier.or_else(|| locked(&self.ratings).get(map)?.tier)
    }

    pub fn password(&self) -> String {
        self.config.password.clone().or(self.server_cfg.password.clone()).unwrap_or_default()
    }

    /// General cvars are for the mode that players start in, or they would make every mode the same.
    fn apply_cvars(
        &self,
        map: &str,
        mode: &str,
        is_first_mode: bool,
        rules: &mut Rules,
    ) -> anyhow::Result<()> {
        let own = [self.config.of_mode(mode).cvars, self.config.of_map(map).cvars];
        let general = [&self.server_cfg.cvars, &self.config.cvars].into_iter().filter(|_| is_first_mode);
        let flags = self.config.cvar.iter().flatten().filter(|_| is_first_mode);
        let apply = || {
            general.into_iter().try_for_each(|cvars| cvars.apply(rules))?;
            // It is meant for this map, so a server.cfg's general limit must not undo it. The map warns of a bad one.
            if let Some(speed) = locked(&self.ratings).get(map).and_then(|rating| rating.max_velocity) {
                let _ = rules.set("sv_maxvelocity", speed);
            }
            own.iter().chain(flags).try_for_each(|cvars| cvars.apply(rules))?;
            rules.validate()
        };
        apply().with_context(|| format!("the cvars for {map} in mode {mode}"))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listed<'a>(what: &str, names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let names: Vec<String> = names.into_iter().map(|name| name.escape_debug().to_string()).collect();
    let more = if names.len() > NAMES_LISTED { ", and more" } else { "" };
    (!names.is_empty())
        .then(|| format!("these {what}: {}{more}", names[..names.len().min(NAMES_LISTED)].join(", ")))
}

fn in_words(error: anyhow::Error) -> String {
    format!("{error:#}")
}

impl MapSource for FileConfig {
    fn map_names(&self) -> Result<Vec<String>, String> {
        Ok(self.resolved().library().map_err(in_words)?.into_keys().collect())
    }

    fn open(&self, name: &str) -> Result<Map, String> {
        self.resolved().open(name).map_err(in_words)
    }

    fn settings(&self, map: &Map) -> Result<Settings, String> {
        self.resolved().settings(map).map_err(in_words)
    }

    fn lists(&self, name: &str) -> bool {
        let resolved = self.resolved();
        resolved.first_map == name || resolved.cycle.iter().any(|listed| listed == name)
    }

    fn appearance(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        let Ok((name, file, files)) = self.resolved().locate(name) else { return Ok(None) };
        let appearance = files.appearance(file).map_err(|error| error.to_string())?;
        appearance.warnings.iter().for_each(|warning| tracing::info!(map = name, "appearance: {warning}"));
        Ok(Some(appearance.glb))
    }

    fn reload(&self, map: &str) -> Result<(Map, Vec<String>), String> {
        let (old, new) =
            (self.resolved(), Arc::new(ResolvedConfig::read(&self.flags, &self.room).map_err(in_words)?));
        let mut remarks: Vec<String> =
            new.remarks.iter().filter(|remark| !old.remarks.contains(remark)).cloned().collect();
        let fixed = |config: &Config| {
            let Config {
                listen,
                public_address,
                http,
                tls_cert,
                tls_key,
                admin_http,
                max_per_address,
                data,
                bots,
                watch,
                ..
            } = config.clone();
            (listen, public_address, http, tls_cert, tls_key, admin_http, max_per_address, data, bots, watch)
        };
        let more = |it: &Config| {
            (
                (it.database.clone(), it.public.clone(), it.acme_directory.clone(), it.acme_http),
                (it.room_names().join(" "), it.practice_rooms, it.share_lobby),
                [&it.steam_sign_in, &it.steam_endpoint, &it.discord_webhook, &it.public_url]
                    .map(Clone::clone),
            )
        };
        if fixed(&old.config) != fixed(&new.config) || more(&old.config) != more(&new.config) {
            remarks.push(
                "changes to addresses, TLS files, the list of rooms, max_per_address, data, database, bots, watch, Steam and Discord wait for a restart".into(),
            );
        }
        let map = new.open(map).and_then(|map| new.settings(&map).map(|_| map)).map_err(in_words)?;
        *self.resolved.write().unwrap_or_else(PoisonError::into_inner) = new;
        Ok((map, remarks))
    }
}
