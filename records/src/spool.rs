//! Finishes that wait on disk for the database. Each is a file `NUMBER-RUN.finish`, beside its map's `HASH.map`:
//!
//! ```text
//! "SURFDFIN"  version u32  run u128  key [32]  bot u8  finished at i64  length u32, name  then to the end: a replay
//! ```
//!
//! One that was set aside ends in `.failed`. The first server on a data folder uses `spool/`, and each other a
//! numbered folder inside it.

use std::collections::BTreeSet;
use std::fmt;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::{Buf, Bytes};
use surfd_maps::{Map, MapHash};
use surfd_movement::World;
use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;

use crate::{Finish, Result, StoreError, sync_folder};

const MAGIC: &[u8; 8] = b"SURFDFIN";
const VERSION: u32 = 1;
const MAX_FINISHES: usize = 100_000;
/// Of the finishes, without their maps.
const MAX_BYTES: u64 = 1 << 30;
const MAX_FILE_BYTES: u64 = Replay::MAX_BYTES as u64 + (1 << 20);
const MAX_MAP_BYTES: u64 = 1 << 30;
const WAITING: &str = ".finish";
const SET_ASIDE: &str = ".failed";
const MAP: &str = ".map";

/// Its calls wait for the disk.
pub struct Spool {
    folder: PathBuf,
    next_number: u64,
    count: usize,
    count_set_aside: usize,
    bytes: u64,
    /// Of the finishes. Tests lower it, to stand for a full disk.
    pub max_bytes: u64,
    /// Those that the database has, but whose files could not be removed.
    stored: BTreeSet<String>,
    /// The last one read, since making a world is slow.
    map: Option<(MapHash, Bytes, Arc<World>)>,
}

/// Stands for one finish in a [`Spool`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spooled {
    name: String,
    bytes: u64,
}

impl Spooled {
    pub fn is_set_aside(&self) -> bool {
        self.name.ends_with(SET_ASIDE)
    }
}

impl fmt::Display for Spooled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Spool {
    pub const FOLDER: &str = "spool";
    /// That have spools of their own in one data folder.
    pub const MAX_SERVERS: u32 = 64;

    /// That of the first server on a data folder, and what it holds.
    pub fn open(data: &Path) -> Result<(Self, Vec<Spooled>)> {
        let mut spool = Self::of_server(data, 0);
        spool.scan().map(|waiting| (spool, waiting))
    }

    /// Nothing is read until [`Spool::scan`], and nothing is made until a finish is put in.
    pub fn of_server(data: &Path, number: u32) -> Self {
        let mut folder = data.join(Self::FOLDER);
        folder.extend((number > 0).then(|| number.to_string()));
        Self {
            folder,
            next_number: 0,
            count: 0,
            count_set_aside: 0,
            bytes: 0,
            max_bytes: MAX_BYTES,
            stored: BTreeSet::new(),
            map: None,
        }
    }

    /// What it holds, oldest first, with what was set aside.
    pub fn scan(&mut self) -> Result<Vec<Spooled>> {
        let files = self.list(&[WAITING, SET_ASIDE]).map_err(StoreError::at(&self.folder))?;
        let mut found: Vec<_> = files.filter(|file| !self.stored.contains(&file.name)).collect();
        found.sort();
        let next = |file: &Spooled| file.name.split('-').next()?.parse::<u64>().ok()?.checked_add(1);
        self.next_number = found.iter().filter_map(next).fold(self.next_number, u64::max);
        (self.count, self.bytes) =
            (found.len(), found.iter().map(|it| it.bytes).fold(0, u64::saturating_add));
        self.count_set_aside = found.iter().filter(|file| file.is_set_aside()).count();
        Ok(found)
    }

    pub fn count_set_aside(&self) -> usize {
        self.count_set_aside
    }

    pub fn has_finishes(&self) -> bool {
        self.list(&[WAITING, SET_ASIDE]).is_ok_and(|mut files| files.next().is_some())
    }

    pub fn has(&self, spooled: &Spooled) -> bool {
        has_file(&self.folder.join(&spooled.name), spooled.bytes)
    }

    /// Moves in all that `other` holds, for the next [`Spool::scan`].
    pub fn take_over(&mut self, other: &Self) -> Result<()> {
        let take = || {
            // Maps are copied, so that after a crash each finish is still beside its own.
            for Spooled { name, .. } in other.list(&[MAP])? {
                let baked = surfd_maps::read_file(&other.folder.join(&name), MAX_MAP_BYTES)?;
                self.write(&self.folder.join(name), &baked)?;
            }
            fs::create_dir_all(&self.folder)?;
            for Spooled { name, .. } in other.list(&[WAITING, SET_ASIDE])? {
                fs::rename(other.folder.join(&name), self.folder.join(name))?;
            }
            sync_folder(&self.folder)
        };
        take().map_err(StoreError::at(&other.folder))?;
        other.remove_unused_maps();
        let _ = fs::remove_dir(&other.folder);
        Ok(())
    }

    /// When this succeeds, the finish outlasts a crash.
    pub fn put(&mut self, finish: &Finish) -> Result<Spooled> {
        let bytes = encode(finish);
        if self.count >= MAX_FINISHES || self.bytes.saturating_add(bytes.len() as u64) > self.max_bytes {
            return Err(StoreError::at(&self.folder)(io::ErrorKind::QuotaExceeded.into()));
        }
        let map = self.map_path(MapHash(finish.replay.header.label.map_hash));
        if !has_file(&map, finish.baked.len() as u64) {
            self.write(&map, &finish.baked).map_err(StoreError::at(map))?;
        }
        let name = format!("{:012}-{:032x}{WAITING}", self.next_number, finish.run);
        let path = self.folder.join(&name);
        self.write(&path, &bytes).map_err(StoreError::at(path))?;
        self.next_number = self.next_number.saturating_add(1);
        self.count += 1;
        self.bytes += bytes.len() as u64;
        Ok(Spooled { name, bytes: bytes.len() as u64 })
    }

    /// Writes a finish anew if its file has been lost.
    pub fn put_again(&mut self, spooled: Spooled, finish: &Finish) -> Result<Spooled> {
        if self.has(&spooled) {
            return Ok(spooled);
        }
        self.put(finish).inspect(|_| self.remove(&spooled))
    }

    /// `None` if it is gone, as when another program has taken it.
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
        if fs::remove_file(self.folder.join(&spooled.name)).is_err() && self.has(spooled) {
            self.stored.insert(spooled.name.clone());
        }
        self.count = self.count.saturating_sub(1);
        self.count_set_aside = self.count_set_aside.saturating_sub(spooled.is_set_aside().into());
        self.bytes = self.bytes.saturating_sub(spooled.bytes);
        if self.count == 0 {
            self.map = None;
            self.remove_unused_maps();
        }
    }

    /// For a finish that cannot be saved now. Its file stays, under a name that ends in `.failed`.
    pub fn set_aside(&mut self, spooled: &Spooled) {
        let path = self.folder.join(&spooled.name);
        let _ = fs::rename(&path, path.with_extension(&SET_ASIDE[1..]));
        self.count_set_aside += usize::from(!spooled.is_set_aside());
        // The fault may have been in the map's file, which the host may mend.
        self.map = None;
    }

    fn remove_unused_maps(&self) {
        if self.list(&[WAITING, SET_ASIDE]).is_ok_and(|mut files| files.next().is_none()) {
            for map in self.list(&[MAP]).into_iter().flatten() {
                let _ = fs::remove_file(self.folder.join(map.name));
            }
        }
    }

    fn list(&self, endings: &'static [&'static str]) -> io::Result<impl Iterator<Item = Spooled> + use<>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            entries => Some(entries?),
        };
        let file = move |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let bytes = || entry.metadata().map_or(0, |file| file.len());
            endings.iter().any(|ending| name.ends_with(ending)).then(|| Spooled { name, bytes: bytes() })
        };
        Ok(entries.into_iter().flatten().flatten().filter_map(file))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        sync_folder(&self.folder)
    }

    fn map_path(&self, hash: MapHash) -> PathBuf {
        self.folder.join(format!("{hash}{MAP}"))
    }

    fn load_world(&mut self, hash: MapHash) -> io::Result<(Bytes, Arc<World>)> {
        if let Some((_, baked, world)) = self.map.as_ref().filter(|(known, ..)| *known == hash) {
            return Ok((baked.clone(), world.clone()));
        }
        let in_map = |cause: &dyn std::fmt::Display| invalid(format!("its map, {hash}.map: {cause}"));
        let baked = surfd_maps::read_file(&self.map_path(hash), MAX_MAP_BYTES);
        let baked = Bytes::from(baked.map_err(|cause| in_map(&cause))?);
        if MapHash::of(&baked) != hash {
            return Err(in_map(&"it is damaged"));
        }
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

fn has_file(path: &Path, bytes: u64) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == bytes)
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
