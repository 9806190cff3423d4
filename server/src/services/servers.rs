//! The servers that run on one data folder. Each has a number, for as long as it holds the lock on
//! `servers/NUMBER.lock`, and says in `servers/NUMBER.json` how to reach it. A lock ends with its process.

use std::fs::{self, File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use surfd_records::Spool;

use crate::secret_file;

const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RunningServer {
    version: u32,
    pub process: u32,
    pub players: SocketAddr,
    pub admin: SocketAddr,
}

impl RunningServer {
    pub(super) fn this_process(players: SocketAddr, admin: SocketAddr) -> Self {
        Self { version: VERSION, process: std::process::id(), players, admin }
    }

    /// Those that are ready for admins.
    pub fn all_on(data: &Path) -> Result<Vec<Self>, String> {
        let claimed = (0..Spool::MAX_SERVERS).filter(|&number| is_claimed(data, number));
        claimed.filter_map(|number| Self::read(&path_of(data, number, "json")).transpose()).collect()
    }

    fn read(path: &Path) -> Result<Option<Self>, String> {
        let server = match surfd_maps::read_file(path, MAX_FILE_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.and_then(|bytes| Ok(serde_json::from_slice::<Self>(&bytes)?)),
        };
        match server.map_err(|error| format!("cannot read {}: {error}", path.display()))? {
            server @ Self { version: VERSION, .. } => Ok(Some(server)),
            Self { version, .. } => {
                Err(format!("{} has version {version}, and this surfd reads {VERSION}", path.display()))
            }
        }
    }

    pub(super) fn write(&self, data: &Path, number: u32) -> io::Result<()> {
        secret_file::replace(&path_of(data, number, "json"), serde_json::to_string(self)? + "\n")
    }
}

fn path_of(data: &Path, number: u32, extension: &str) -> PathBuf {
    data.join("servers").join(format!("{number}.{extension}"))
}

/// The number is the caller's until the file is dropped. `None` if a server has it.
pub(super) fn claim(data: &Path, number: u32) -> io::Result<Option<File>> {
    let path = path_of(data, number, "lock");
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    // Where the file system has no locks, every server takes itself for the only one.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(None);
    }
    let _ = fs::remove_file(path_of(data, number, "json"));
    Ok(Some(file))
}

pub(super) fn is_claimed(data: &Path, number: u32) -> bool {
    File::open(path_of(data, number, "lock")).is_ok_and(|file| file.try_lock_shared().is_err())
}
