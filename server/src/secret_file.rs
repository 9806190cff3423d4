//! Files in the data folder that appear whole or not at all, and that only their owner can read.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// If two servers start at once, they end with the same file.
pub(crate) fn read_or_create(path: &Path, contents: impl FnOnce() -> String) -> io::Result<Vec<u8>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        read => return read,
    }
    match draft(path, &contents())?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => fs::read(path),
    }
}

pub(crate) fn replace(path: &Path, contents: &str) -> io::Result<()> {
    draft(path, contents)?.persist(path).map(drop).map_err(|failure| failure.error)
}

fn draft(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(contents.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
