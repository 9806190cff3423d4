//! Baked maps on disk, named by what they were baked from. A cache that fails only costs time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Map;
use crate::import::unpack;

const EXTENSION: &str = "surfmap";
const KEY_DIGITS: usize = 32;

pub struct Entry {
    path: PathBuf,
    prefix: String,
}

impl Entry {
    /// `inputs` are all the bytes that the bake depends on.
    pub fn new(folder: &Path, map_name: &str, inputs: &[&[u8]]) -> Self {
        // Another build of surfd may import the same file differently.
        let program = std::env::current_exe().and_then(fs::metadata).ok();
        let build =
            format!("{} {:?}", env!("CARGO_PKG_VERSION"), program.map(|it| (it.len(), it.modified().ok())));
        let mut hasher = blake3::Hasher::new();
        for input in [build.as_bytes(), map_name.as_bytes()].iter().chain(inputs) {
            hasher.update(&(input.len() as u64).to_le_bytes()).update(input);
        }
        let prefix = format!("{map_name}.");
        let key = hasher.finalize().to_hex();
        Self { path: folder.join(format!("{prefix}{}.{EXTENSION}", &key[..KEY_DIGITS])), prefix }
    }

    pub fn load(&self) -> Option<Map> {
        Map::from_bytes(&unpack::file(&self.path, Map::MAX_BYTES as u64).ok()?).ok()
    }

    /// Writes the entry whole or not at all, and drops older bakes of the same map.
    pub fn store(&self, map: &Map) -> std::io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&map.to_bytes())?;
        file.persist(&self.path)?;
        for entry in fs::read_dir(folder)?.flatten().filter(|entry| entry.path() != self.path) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let key = name
                .strip_prefix(&self.prefix)
                .and_then(|rest| rest.strip_suffix(EXTENSION)?.strip_suffix('.'));
            if key.is_some_and(|key| {
                key.len() == KEY_DIGITS && key.bytes().all(|byte| byte.is_ascii_hexdigit())
            }) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}
