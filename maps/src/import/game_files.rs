//! Files of the games that a host has installed, loose or in VPKs. A map's name for one is only looked up.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::unpack;
use super::vpk::Vpk;
use crate::error::{Context, Result, ensure};
use crate::notes::Notes;

/// The folders of a game that are looked in, and the extensions that count.
#[derive(Clone, Copy, Default)]
struct Wanted(&'static [&'static str], &'static [&'static str]);

const SOLIDS: Wanted = Wanted(&["models"], &["phy", "mdl"]);
const LOOKS: Wanted = Wanted(
    &["models", "materials", "gfx", "env", "textures", "scripts"],
    &["mdl", "vvd", "vtx", "vmt", "vtf", "wad", "tga", "bmp", "jpg", "png", "shader"],
);
/// Outside those folders, only these count: WADs, and beside a map its sky. A map may name any file, and must not
/// get a host's own pictures sent to its players.
const BESIDE_MAP: &[&str] = &["wad", "tga", "bmp"];
const ELSEWHERE: &[&str] = &["wad"];
/// Files and folders that are looked at, in all.
const MAX_ENTRIES: usize = 500_000;
const MAX_DEPTH: usize = 16;
const MAX_PACKAGES: usize = 256;
const MAX_FILE_BYTES: u64 = 32 << 20;

/// Where two places have a file of one name, a loose one counts, and then the earlier.
#[derive(Default)]
pub struct GameFiles {
    is_named: bool,
    wanted: Wanted,
    /// By lower-case path from the game's folder.
    loose: BTreeMap<String, PathBuf>,
    packages: Vec<PathBuf>,
    /// The numbered parts of the packages.
    archives: Vec<PathBuf>,
    entries_seen: usize,
}

impl GameFiles {
    /// Each folder is a game's own, such as `cstrike`, or the one that it is installed in.
    pub fn find(folders: &[PathBuf]) -> Result<Self> {
        Self { is_named: !folders.is_empty(), wanted: SOLIDS, ..Self::default() }.with_games(folders)
    }

    /// What is drawn: the loose files that came with a map, and then those of `games`.
    pub fn of_looks(map: &Path, games: &[PathBuf]) -> Result<Self> {
        let (mut files, map) =
            (Self { wanted: LOOKS, ..Self::default() }, std::path::absolute(map).at(map.display())?);
        // A download puts the map in `maps`, and the rest beside that.
        let is_maps =
            |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("maps"));
        let roots = map.parent().into_iter().chain(map.parent().filter(is_maps).and_then(Path::parent));
        for (root, at_top) in roots.zip([BESIDE_MAP, ELSEWHERE]) {
            for path in files.list(root).at(root.display())? {
                files.add_loose(root, &path, at_top).at(root.display())?;
            }
        }
        files.with_games(games)
    }

    fn with_games(mut self, folders: &[PathBuf]) -> Result<Self> {
        for folder in folders {
            self.add_game(folder).at(format_args!("the game folder {}", folder.display()))?;
        }
        Ok(self)
    }

    fn add_game(&mut self, folder: &Path) -> Result<()> {
        fs::read_dir(folder).at("cannot list it")?;
        let mut roots = vec![folder.to_owned()];
        roots.extend(self.list(folder)?.into_iter().chain(self.list(&folder.join("custom"))?));
        // Most of the stock props of Source's games are Half-Life 2's.
        roots.push(folder.join("../hl2"));
        for root in roots.iter().filter(|root| root.is_dir()) {
            for path in self.list(root)? {
                let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                if let Some(stem) = name.strip_suffix(".vpk") {
                    let is_number =
                        |end: &str| end.len() == 3 && end.bytes().all(|byte| byte.is_ascii_digit());
                    let is_part = stem.rsplit_once('_').is_some_and(|(_, end)| is_number(end));
                    if is_part { &mut self.archives } else { &mut self.packages }.push(path);
                } else {
                    self.add_loose(root, &path, ELSEWHERE)?;
                }
            }
        }
        ensure!(self.packages.len() <= MAX_PACKAGES, "more than the limit of {MAX_PACKAGES} VPKs");
        Ok(())
    }

    fn add_loose(&mut self, root: &Path, entry: &Path, at_top: &[&str]) -> Result<()> {
        let Wanted(folders, extensions) = self.wanted;
        let is_wanted =
            entry.file_name().is_some_and(|name| folders.iter().any(|it| name.eq_ignore_ascii_case(it)));
        let depth = if is_wanted { MAX_DEPTH } else { 0 };
        let counts =
            |extension: &str| extensions.contains(&extension) && (is_wanted || at_top.contains(&extension));
        // A link that leads back into itself gives an error, and is passed over.
        for entry in WalkDir::new(entry).follow_links(true).max_depth(depth).sort_by_file_name() {
            self.count(1)?;
            let Ok(path) = entry.map(|entry| entry.into_path()) else { continue };
            let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().to_ascii_lowercase();
            if name.rsplit_once('.').is_some_and(|(_, extension)| counts(extension)) {
                self.loose.entry(name.replace('\\', "/")).or_insert(path);
            }
        }
        Ok(())
    }

    /// In order. What cannot be listed holds nothing.
    fn list(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES + 1);
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        self.count(paths.len()).map(|()| paths)
    }

    fn count(&mut self, entries: usize) -> Result<()> {
        self.entries_seen += entries;
        ensure!(self.entries_seen <= MAX_ENTRIES, "more than the limit of {MAX_ENTRIES} files");
        Ok(())
    }

    pub fn is_named(&self) -> bool {
        self.is_named
    }

    /// Changes when any of the files does. They are too large to hash.
    pub fn key(&self) -> Vec<u8> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[self.is_named.into()]);
        for path in self.loose.values().chain(&self.packages).chain(&self.archives) {
            let stamp = fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()));
            hasher.update(format!("{path:?} {stamp:?}").as_bytes());
        }
        hasher.finalize().as_bytes().into()
    }

    /// Reads the packages' directories.
    pub fn mount(&self, notes: &Notes) -> Mounted<'_> {
        let open = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().display();
            Vpk::open(path, self.wanted.1)
                .inspect_err(|error| notes.say(format!("{name} is not used: {error}")))
                .ok()
        };
        Mounted { loose: &self.loose, packages: self.packages.iter().filter_map(open).collect() }
    }
}

pub struct Mounted<'a> {
    loose: &'a BTreeMap<String, PathBuf>,
    packages: Vec<Vpk>,
}

impl Mounted<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.loose.contains_key(name) || self.packages.iter().any(|package| package.has(name))
    }

    /// Of the loose files.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.loose.keys().map(String::as_str)
    }

    /// Of a loose file.
    pub fn path(&self, name: &str) -> Option<&Path> {
        self.loose.get(name).map(PathBuf::as_path)
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.loose.get(name) {
            Some(path) => unpack::file(path, MAX_FILE_BYTES).map(Some),
            None => self
                .packages
                .iter()
                .find(|it| it.has(name))
                .map(|it| it.read(name, MAX_FILE_BYTES))
                .transpose(),
        }
    }
}
