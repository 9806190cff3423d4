//! Baked maps and appearance packs on disk, named by what they were made from. A cache that fails only costs time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::import::unpack;

const KEY_DIGITS: usize = 32;

#[derive(Clone, Copy)]
pub enum Kind {
    Baked,
    Pack,
}

pub struct Entry {
    extension: &'static str,
    path: PathBuf,
    prefix: String,
}

impl Entry {
    /// `inputs` are all the bytes that the bake depends on.
    pub fn new(folder: &Path, kind: Kind, map_name: &str, inputs: &[&[u8]]) -> Self {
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
        let extension = match kind {
            Kind::Baked => "surfmap",
            Kind::Pack => "pack",
        };
        Self { path: folder.join(format!("{prefix}{}.{extension}", &key[..KEY_DIGITS])), prefix, extension }
    }

    pub fn load(&self, limit: usize) -> Option<Vec<u8>> {
        unpack::file(&self.path, limit as u64).ok()
    }

    pub fn store(&self, bytes: &[u8]) {
        if let Err(error) = self.write(bytes) {
            tracing::warn!("could not cache {}: {error}", self.path.display());
        }
    }

    /// Writes the entry whole or not at all, and drops older ones of the same map.
    fn write(&self, bytes: &[u8]) -> std::io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(&self.path)?;
        for entry in fs::read_dir(folder)?.flatten().filter(|entry| entry.path() != self.path) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let key = name
                .strip_prefix(&self.prefix)
                .and_then(|rest| rest.strip_suffix(self.extension)?.strip_suffix('.'));
            if key.is_some_and(|key| {
                key.len() == KEY_DIGITS && key.bytes().all(|byte| byte.is_ascii_hexdigit())
            }) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}
