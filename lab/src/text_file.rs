//! Reading the text files that users edit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Far above any real config file or list of servers.
const MAX_BYTES: u64 = 4 << 20;

pub fn read(path: &Path) -> io::Result<String> {
    read_up_to(path, MAX_BYTES)
}

pub fn read_up_to(path: &Path, max_bytes: u64) -> io::Result<String> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe tells no length, so the reading is bounded too.
    if file.metadata()?.len() > max_bytes
        || file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes
    {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", max_bytes >> 20)));
    }
    Ok(surfd_maps::decode_text(&bytes))
}
