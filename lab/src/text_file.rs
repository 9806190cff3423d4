//! Reading the text files that users edit.

use std::io;
use std::path::Path;

/// Far above any real config file or list of servers.
const MAX_BYTES: u64 = 4 << 20;

pub fn read(path: &Path) -> io::Result<String> {
    read_up_to(path, MAX_BYTES)
}

pub fn read_up_to(path: &Path, max_bytes: u64) -> io::Result<String> {
    let (text, encoding) = surfd_maps::decode_text_naming(&surfd_maps::read_file(path, max_bytes)?);
    if !encoding.starts_with("UTF-") {
        tracing::warn!("{} is not UTF-8, and was read as {encoding}", path.display());
    }
    Ok(text)
}
