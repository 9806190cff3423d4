//! The maps that a server can change to. A name is only ever looked up, never joined to a path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use surfd_maps::{BUILT_IN, name_of_file};

/// Where two files share a name, the earlier kind is taken.
const EXTENSIONS: [&str; 8] = ["bsp", "bz2", "pk3", "glb", "gltf", "obj", "vmf", "map"];
/// In the folder, and again in all the folders inside it together.
const MAX_FILES: usize = 100_000;
/// Of folders inside folders. A workshop map is two down.
const MAX_DEPTH: usize = 4;

/// By name, what to give to [`surfd_maps::open`].
pub type Library = BTreeMap<String, PathBuf>;

/// The built-in maps, and those in `folder` and in the folders inside it.
pub fn scan(folder: Option<&Path>) -> anyhow::Result<Library> {
    let (mut files, mut room) = (Vec::new(), MAX_FILES);
    if let Some(folder) = folder {
        let mut entries =
            list(folder).with_context(|| format!("cannot list the map folder {}", folder.display()))?;
        for depth in 0..=MAX_DEPTH {
            // A deeper file never hides one at the top or one down.
            files.extend(entries.iter().filter_map(|file| Some(((depth.max(1), rank(file)?), file.clone()))));
            let inner = entries.iter().filter(|_| depth < MAX_DEPTH).filter_map(|entry| list(entry).ok());
            entries = inner.flatten().take(room).collect();
            room -= entries.len();
        }
        if room == 0 {
            tracing::warn!("only {MAX_FILES} files in the subfolders of {} were looked at", folder.display());
        }
    }
    // Later entries replace earlier ones.
    files.sort_by(|a, b| b.cmp(a));
    let files = files.into_iter().map(|(_, file)| (name_of_file(&file), file));
    Ok(files.chain(BUILT_IN.iter().map(|&name| (name.into(), name.into()))).collect())
}

fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    folder.read_dir()?.take(MAX_FILES).map(|entry| Ok(entry?.path())).collect()
}

fn rank(file: &Path) -> Option<usize> {
    EXTENSIONS.iter().position(|known| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))
}

/// The name for what a host wrote, which may be a file's.
pub fn name_for(text: &str) -> String {
    if rank(Path::new(text)).is_some() { name_of_file(Path::new(text)) } else { text.to_lowercase() }
}
