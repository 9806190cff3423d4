//! Finishes that wait on disk for the database. Each is a file `NUMBER-RUN.finish`, beside its map's `HASH.map`:
//!
//! ```text
//! "SURFDFIN"  version u32  run u128  key [32]  bot u8  finished at i64  length u32, name  then to the end: a replay
//! ```

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::{Buf, Bytes};
use surfd_maps::{Map, MapHash};
use surfd_movement::World;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;

use crate::{Finish, Result, StoreError};

const MAGIC: &[u8; 8] = b"SURFDFIN";
const VERSION: u32 = 1;
const MAX_FINISHES: usize = 100_000;
/// Of the finishes, without their maps.
const MAX_BYTES: u64 = 1 << 30;
const MAX_FILE_BYTES: u64 = Replay::MAX_BYTES as u64 + (1 << 20);

/// Its calls wait for the disk.
pub struct Spool {
    folder: PathBuf,
    next_number: u64,
    count: usize,
    bytes: u64,
    /// The last one read, since making a world is slow.
    map: Option<(MapHash, Bytes, Arc<World>)>,
}

/// Stands for one finish in a [`Spool`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spooled {
    name: String,
    bytes: u64,
}

impl Spool {
    pub const FOLDER: &str = "spool";

    /// That of a data folder, and what it holds, oldest first. Nothing is made until a finish is put in.
    pub fn open(data: &Path) -> Result<(Self, Vec<Spooled>)> {
        let mut spool =
            Self { folder: data.join(Self::FOLDER), next_number: 0, count: 0, bytes: 0, map: None };
        let mut waiting = spool.list(".finish").map_err(StoreError::at(&spool.folder))?;
        waiting.sort();
        let number = |last: &Spooled| last.name.split('-').next()?.parse::<u64>().ok()?.checked_add(1);
        spool.next_number = waiting.last().and_then(number).unwrap_or(0);
        (spool.count, spool.bytes) = (waiting.len(), waiting.iter().map(|it| it.bytes).sum());
        Ok((spool, waiting))
    }

    /// When this succeeds, the finish outlasts a crash.
    pub fn put(&mut self, finish: &Finish) -> Result<Spooled> {
        let bytes = encode(finish);
        if self.count >= MAX_FINISHES || self.bytes + bytes.len() as u64 > MAX_BYTES {
            return Err(StoreError::at(&self.folder)(io::ErrorKind::QuotaExceeded.into()));
        }
        let map = self.map_path(MapHash(finish.replay.header.label.map_hash));
        if !map.exists() {
            self.write(&map, &finish.baked).map_err(StoreError::at(map))?;
        }
        let name = format!("{:012}-{:032x}.finish", self.next_number, finish.run);
        let path = self.folder.join(&name);
        self.write(&path, &bytes).map_err(StoreError::at(path))?;
        self.next_number = self.next_number.saturating_add(1);
        self.count += 1;
        self.bytes += bytes.len() as u64;
        Ok(Spooled { name, bytes: bytes.len() as u64 })
    }

    /// `None` if another program has taken it.
    pub fn read(&mut self, spooled: &Spooled) -> Result<Option<Finish>> {
        let path = self.folder.join(&spooled.name);
        match surfd_maps::read_file(&path, MAX_FILE_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.and_then(|bytes| self.decode(&bytes)).map(Some).map_err(StoreError::at(path)),
        }
    }

    /// For a finish that the database now has.
    pub fn remove(&mut self, spooled: &Spooled) {
        // One that stays is saved again at the next start, which stores nothing.
        let _ = fs::remove_file(self.folder.join(&spooled.name));
        self.forget(spooled);
    }

    /// For a finish that cannot be saved. Its file stays for the host, under a name that ends in `.failed`.
    pub fn set_aside(&mut self, spooled: &Spooled) {
        let path = self.folder.join(&spooled.name);
        let _ = fs::rename(&path, path.with_extension("failed"));
        self.forget(spooled);
    }

    fn forget(&mut self, spooled: &Spooled) {
        self.count = self.count.saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(spooled.bytes);
        let has_none = |ending| self.list(ending).is_ok_and(|files| files.is_empty());
        if self.count == 0 && has_none(".finish") && has_none(".failed") {
            self.map = None;
            for map in self.list(".map").unwrap_or_default() {
                let _ = fs::remove_file(self.folder.join(map.name));
            }
        }
    }

    fn list(&self, ending: &str) -> io::Result<Vec<Spooled>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let file = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|name| name.ends_with(ending))?;
            Some(Spooled { name, bytes: entry.metadata().ok()?.len() })
        };
        Ok(entries.flatten().filter_map(file).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        // The name must be on disk too. Windows cannot open a folder for this.
        if cfg!(unix) { fs::File::open(&self.folder)?.sync_all() } else { Ok(()) }
    }

    fn map_path(&self, hash: MapHash) -> PathBuf {
        self.folder.join(format!("{hash}.map"))
    }

    fn load_world(&mut self, hash: MapHash) -> io::Result<(Bytes, Arc<World>)> {
        if let Some((_, baked, world)) = self.map.as_ref().filter(|(known, ..)| *known == hash) {
            return Ok((baked.clone(), world.clone()));
        }
        let in_map = |cause: &dyn std::fmt::Display| invalid(format!("its map, {hash}.map: {cause}"));
        let baked = Bytes::from(fs::read(self.map_path(hash)).map_err(|cause| in_map(&cause))?);
        let world = Arc::new(Map::from_bytes(&baked).map_err(|cause| in_map(&cause))?.to_world());
        self.map = Some((hash, baked.clone(), world.clone()));
        Ok((baked, world))
    }

    fn decode(&mut self, bytes: &[u8]) -> io::Result<Finish> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or_else(|| invalid("it is not a surfd finish"))?;
        let version = rest.try_get_u32_le()?;
        if version != VERSION {
            return Err(invalid(format!("it has format version {version}, and this surfd reads {VERSION}")));
        }
        let (run, mut key) = (rest.try_get_u128_le()?, PlayerKey([0; 32]));
        rest.try_copy_to_slice(&mut key.0)?;
        let (bot, finished_at, length) =
            (rest.try_get_u8()? != 0, rest.try_get_i64_le()?, rest.try_get_u32_le()?);
        let (name, replay) =
            rest.split_at_checked(length as usize).ok_or_else(|| invalid("it is cut short"))?;
        let name = str::from_utf8(name).map_err(invalid)?.to_owned();
        let replay = Arc::new(Replay::from_bytes(replay).map_err(invalid)?);
        let (baked, world) = self.load_world(MapHash(replay.header.label.map_hash))?;
        Ok(Finish { run, key, name, bot, finished_at, replay, baked, world })
    }
}

fn encode(finish: &Finish) -> Vec<u8> {
    [
        &MAGIC[..],
        &VERSION.to_le_bytes(),
        &finish.run.to_le_bytes(),
        &finish.key.0,
        &[u8::from(finish.bot)],
        &finish.finished_at.to_le_bytes(),
        &(finish.name.len() as u32).to_le_bytes(),
        finish.name.as_bytes(),
        &finish.replay.to_bytes(),
    ]
    .concat()
}

fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
