//! This server's hold on its data folder, and the small files that it writes again if the folder is lost.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use surfd_records::{Spool, StoreError};

use super::servers::{self, RunningServer};
use super::zone_edits;
use crate::http::{ADDRESS_FILE, TOKEN_FILE};
use crate::{identity, secret_file};

/// Of all the copies together.
const MAX_COPIED_BYTES: usize = 64 << 20;

/// Its calls wait for the disk.
pub(super) struct DataFolder {
    pub path: PathBuf,
    /// Among the servers on the folder.
    pub number: u32,
    state: Mutex<State>,
}

struct State {
    lock: Option<File>,
    /// Each room but the first has a number too, for a spool of its own.
    spools: BTreeMap<u32, Option<File>>,
    addresses: Option<RunningServer>,
    copies: Vec<(PathBuf, Vec<u8>)>,
}

impl DataFolder {
    /// Takes the lowest free number. A failure here is met again, and reported, by [`DataFolder::repair`].
    pub fn claim(path: &Path) -> Self {
        let claim = |number| Some((number, servers::claim(path, number).ok()??));
        let (number, lock) = (0..Spool::MAX_SERVERS).find_map(claim).unzip();
        if (0..Spool::MAX_SERVERS).any(|other| Some(other) != number && servers::is_claimed(path, other)) {
            tracing::warn!(
                "another server is running on the data folder {}: the two share its certificate, admin token, \
                 edited zones and any SQLite records. To keep them apart, give each its own with --data",
                path.display()
            );
        }
        let state = State { lock, spools: BTreeMap::new(), addresses: None, copies: Vec::new() }.into();
        Self { path: path.into(), number: number.unwrap_or(0), state }
    }

    pub fn claim_spool(&self) -> io::Result<u32> {
        let mut state = self.state();
        for number in (0..Spool::MAX_SERVERS).filter(|&number| number != self.number) {
            if !state.spools.contains_key(&number)
                && let Some(lock) = servers::claim(&self.path, number)?
            {
                state.spools.insert(number, Some(lock));
                return Ok(number);
            }
        }
        Err(io::Error::other(format!("one data folder takes {} rooms", Spool::MAX_SERVERS)))
    }

    /// Whatever is left in it is then taken over.
    pub fn release_spool(&self, number: u32) {
        self.state().spools.remove(&number);
    }

    /// Tells `surfd admin` where this server is.
    pub fn publish(&self, players: SocketAddr, admin: SocketAddr) -> io::Result<()> {
        let (mut state, server) = (self.state(), RunningServer::this_process(players, admin));
        server.write(&self.path, self.number)?;
        self.write_address(&server)?;
        state.addresses = Some(server);
        state.copies = self.read_copies();
        Ok(())
    }

    /// Call it when the edited zones may have changed.
    pub fn refresh_copies(&self) {
        let (mut state, copies) = (self.state(), self.read_copies());
        if !self.is_lost(&state) {
            state.copies = copies;
        }
    }

    /// Writes the folder again if it is lost. A single file that is missing stays so: the host may want a new
    /// token at the next start, or a map's own zones back.
    pub fn repair(&self) -> Result<(), String> {
        let mut state = self.state();
        let outcome = if self.is_lost(&state) { self.write_again(&mut state) } else { Ok(()) };
        (outcome.and_then(|()| state.addresses.map_or(Ok(()), |own| self.take_over_address(&own))))
            .map_err(|error| format!("cannot write to the data folder {}: {error}", self.path.display()))
    }

    /// Moves what servers that have ended left waiting into `spool`. Gives whether there was any.
    pub fn take_over_spools(&self, spool: &mut Spool) -> Result<bool, StoreError> {
        let mut has_taken = false;
        for number in (0..Spool::MAX_SERVERS).filter(|&number| number != self.number) {
            let other = Spool::of_server(&self.path, number);
            if other.has_finishes()
                && !self.state().spools.contains_key(&number)
                && let Ok(Some(_lock)) = servers::claim(&self.path, number)
            {
                spool.take_over(&other)?;
                has_taken = true;
            }
        }
        Ok(has_taken)
    }

    fn is_lost(&self, state: &State) -> bool {
        state.lock.is_none()
            || !servers::is_claimed(&self.path, self.number)
            || (state.addresses.is_some() && !self.path.join(ADDRESS_FILE).exists())
    }

    fn write_again(&self, state: &mut State) -> io::Result<()> {
        state.lock = None;
        for (path, contents) in &state.copies {
            secret_file::read_or_create(path, || contents)?;
        }
        let taken = || io::Error::other(format!("another server has taken the number {}", self.number));
        let lock = servers::claim(&self.path, self.number)?.ok_or_else(taken)?;
        state.addresses.map_or(Ok(()), |own| own.write(&self.path, self.number))?;
        state.lock = Some(lock);
        for (&number, lock) in &mut state.spools {
            *lock = None;
            *lock = servers::claim(&self.path, number)?;
        }
        tracing::warn!(
            "the data folder {} had lost files, which have been written again",
            self.path.display()
        );
        Ok(())
    }

    /// Scripts read the address from one file, which must not name a server that has ended.
    fn take_over_address(&self, own: &RunningServer) -> io::Result<()> {
        let noted = fs::read_to_string(self.path.join(ADDRESS_FILE)).unwrap_or_default();
        let is_noted = |server: &RunningServer| noted.trim().parse() == Ok(server.admin);
        if is_noted(own) || RunningServer::all_on(&self.path).is_ok_and(|all| all.iter().any(is_noted)) {
            return Ok(());
        }
        self.write_address(own)
    }

    fn write_address(&self, server: &RunningServer) -> io::Result<()> {
        secret_file::replace(&self.path.join(ADDRESS_FILE), format!("{}\n", server.admin))
    }

    fn read_copies(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let zones = fs::read_dir(self.path.join(zone_edits::FOLDER)).into_iter().flatten().flatten();
        let zones =
            zones.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|it| it == "json"));
        let mut bytes_left = MAX_COPIED_BYTES;
        let read = |path: PathBuf| {
            let contents = surfd_maps::read_file(&path, bytes_left as u64).ok()?;
            bytes_left -= contents.len();
            Some((path, contents))
        };
        [identity::FILE_NAME, TOKEN_FILE]
            .map(|name| self.path.join(name))
            .into_iter()
            .chain(zones)
            .filter_map(read)
            .collect()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
