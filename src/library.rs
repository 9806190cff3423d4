//! The maps that a server can change to. A name is only ever looked up, never joined to a path.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Context;
use surfd_maps::{BUILT_IN, name_of_file};

/// Where two files share a name, the earlier kind is taken.
const EXTENSIONS: [&str; 8] = ["bsp", "bz2", "pk3", "glb", "gltf", "obj", "vmf", "map"];
/// In the folder, and again in all the folders inside it together.
const MAX_FILES: usize = 100_000;
/// Of folders inside folders. A workshop map is two down.
const MAX_DEPTH: usize = 64;

/// By name, what to give to [`surfd_maps::open`].
pub type Library = BTreeMap<String, PathBuf>;

/// The built-in maps, and those in `folder` and in the folders inside it.
pub fn scan(folder: Option<&Path>) -> anyhow::Result<Library> {
    // Later entries replace earlier ones.
    let files = folder.map(files_in).transpose()?.into_iter().flatten().rev();
    let files = files.map(|file| (name_of_file(&file), file));
    Ok(files.chain(BUILT_IN.iter().map(|&name| (name.into(), name.into()))).collect())
}

/// The map files in `folder` and in the folders inside it. Of those that share a name, the one to take comes first.
pub fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut entries =
        list(folder).with_context(|| format!("cannot list the map folder {}", folder.display()))?;
    // Links may lead to one folder many times, or in a circle.
    let mut seen: BTreeSet<PathBuf> = folder.canonicalize().into_iter().collect();
    let (mut files, mut room) = (Vec::new(), MAX_FILES);
    for depth in 0..=MAX_DEPTH {
        // A deeper file never hides one at the top or one down.
        let (folders, plain): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.is_dir());
        files.extend(plain.into_iter().filter_map(|file| Some(((depth.max(1), rank(&file)?), file))));
        let unseen =
            folders.iter().filter(|folder| folder.canonicalize().is_ok_and(|real| seen.insert(real)));
        entries = unseen.filter_map(|folder| list(folder).ok()).flatten().take(room).collect();
        room -= entries.len();
    }
    if room == 0 {
        tracing::warn!("only {MAX_FILES} files in the subfolders of {} were looked at", folder.display());
    } else if !entries.is_empty() {
        tracing::warn!("folders more than {MAX_DEPTH} deep in {} were not looked at", folder.display());
    }
    files.sort();
    Ok(files.into_iter().map(|(_, file)| file).collect())
}

fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = folder.read_dir()?.take(MAX_FILES).map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn rank(file: &Path) -> Option<usize> {
    let rank = EXTENSIONS
        .iter()
        .position(|known| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))?;
    // A download folder packs much else beside its maps, such as `surf_mesa.nav.bz2`.
    let unpacked = Path::new(file.file_stem()?);
    (EXTENSIONS[rank] != "bz2" || unpacked.extension().is_none() || self::rank(unpacked).is_some())
        .then_some(rank)
}

/// The name for what a host wrote, which may be a file's.
pub fn name_for(text: &str) -> String {
    if rank(Path::new(text)).is_some() { name_of_file(Path::new(text)) } else { text.to_lowercase() }
}
