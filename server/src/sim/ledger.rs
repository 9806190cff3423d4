//! An account of every ranked finish, kept apart from the product's own, to hold the database against.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;
use surfd_records::{Saved, StoreError};

use super::course::{BEST_SECONDS, MAPS};
use super::{Checked, Counts, check};
use crate::channels::MAX_WAITING_FINISHES;
use crate::game::Finish;
use crate::room::ClientId;

/// At a finish that the database objects to, before the services may set it aside.
const TRIES_OWED: u32 = 4;
/// For a finish that waits to reach the spool: the slowest write, a retry, and some to spare.
const SPOOLING_TIME: Duration = Duration::from_secs(3);

/// Player, map, mode, seconds, and the replay if one was kept.
pub type Row = (String, String, String, f64, Option<Vec<u8>>);

/// By player, and the bits of the time. Two finishes seldom share both, and then share an entry.
#[derive(Default)]
pub struct Ledger {
    entries: BTreeMap<(PlayerKey, u64), Entry>,
    /// Finishes handed to the services and not yet stored, oldest first.
    open: Vec<Open>,
    /// When the spool last refused files, or lost them.
    spool_failed_at: Option<Duration>,
    complaint: Option<String>,
}

struct Open {
    id: (PlayerKey, u64),
    requested_at: Duration,
    objections: u32,
    /// So few waited before it that the services must keep it in memory, even once it is spooled.
    is_in_memory: bool,
    /// It was nowhere but in a place that was lost.
    may_be_lost: bool,
    /// What it has waited through, as the events to count if it is stored.
    waits: BTreeSet<&'static str>,
}

impl Open {
    fn is_set_aside(&self) -> bool {
        self.objections >= TRIES_OWED
    }
}

#[derive(Debug, Default)]
struct Entry {
    /// The connection of each finish that the room announced, while its server runs.
    ranked: Vec<Option<ClientId>>,
    /// Map and mode.
    boards: Vec<(String, String)>,
    /// The services had the right to say of this many that they were not saved.
    refused: usize,
    may_be_lost: usize,
    told_saved: usize,
    told_lost: usize,
    stored: usize,
}

impl Ledger {
    fn entry(&mut self, key: PlayerKey, seconds: f64) -> &mut Entry {
        self.entries.entry((key, seconds.to_bits())).or_default()
    }

    pub fn ranked(&mut self, key: PlayerKey, id: ClientId, seconds: f64) -> Checked {
        check!(seconds >= BEST_SECONDS, "false record: {seconds} s is faster than the course can be run");
        self.entry(key, seconds).ranked.push(Some(id));
        Ok(())
    }

    pub fn requested(&mut self, now: Duration, finish: &Finish) {
        let label = &finish.replay.header.label;
        self.entry(finish.player.key, finish.seconds()).boards.push((label.map.clone(), label.mode.clone()));
        self.open.push(Open {
            id: (finish.player.key, finish.seconds().to_bits()),
            requested_at: now,
            objections: 0,
            is_in_memory: self.open.len() < MAX_WAITING_FINISHES,
            may_be_lost: false,
            waits: BTreeSet::new(),
        });
        // The store proves only personal bests.
        self.complaint = self.complaint.take().or(prove(&finish.replay, finish.seconds()).err());
    }

    pub fn last_overflowed(&mut self) {
        let id = self.open.pop().unwrap().id;
        if self.open.len() >= MAX_WAITING_FINISHES {
            let entry = self.entries.entry(id).or_default();
            entry.refused += 1;
            entry.may_be_lost += 1;
        }
    }

    pub fn attempted(
        &mut self,
        finish: &surfd_records::Finish,
        outcome: &Result<Saved, StoreError>,
        counts: &mut Counts,
    ) {
        let id = (finish.key, finish.replay.header.label.outcome.seconds.to_bits());
        let Some(index) = self.open.iter().position(|open| open.id == id) else { return };
        match outcome {
            Ok(_) => self.open.remove(index).waits.into_iter().for_each(|event| counts.add(event, true)),
            Err(StoreError::Full) => self
                .open
                .iter_mut()
                .for_each(|open| _ = open.waits.insert("finishes stored after a full disk")),
            Err(StoreError::Database(_)) => {
                let open = &mut self.open[index];
                open.objections += 1;
                if open.objections == TRIES_OWED {
                    open.waits.insert("finishes stored after being set aside");
                    self.entries.entry(id).or_default().refused += 1;
                    counts.add("finishes set aside", true);
                }
            }
            Err(_) => {}
        }
    }

    pub fn spool_is_closed(&mut self, now: Duration) {
        self.spool_failed_at = Some(now);
        self.open.iter_mut().for_each(|open| open.may_be_lost |= open.is_set_aside());
    }

    pub fn folder_was_lost(&mut self, now: Duration) {
        self.spool_is_closed(now);
        for open in &mut self.open {
            open.may_be_lost |= !open.is_in_memory;
            self.entries.entry(open.id).or_default().refused += usize::from(!open.is_in_memory);
            open.waits.insert("finishes stored after a lost folder");
        }
    }

    /// A stop must leave every finish on a disk that takes them. A kill may cost the newest too.
    pub fn server_ended(&mut self, now: Duration, is_killed: bool) {
        let unsafe_time = if is_killed { SPOOLING_TIME } else { super::ms(20) };
        let is_recent = |then: Duration| now - then <= unsafe_time;
        for open in &mut self.open {
            open.may_be_lost |=
                self.spool_failed_at.is_some_and(is_recent) || (is_killed && is_recent(open.requested_at));
            open.is_in_memory = false;
            open.waits.insert("finishes stored after a restart");
        }
        self.entries.values_mut().for_each(|entry| entry.ranked.fill(None));
    }

    pub fn told(&mut self, key: PlayerKey, seconds: f64, saved: bool) {
        let entry = self.entry(key, seconds);
        *(if saved { &mut entry.told_saved } else { &mut entry.told_lost }) += 1;
    }

    /// How many times the player has heard that a time was saved.
    pub fn saves_heard(&self, key: PlayerKey) -> usize {
        self.entries.range((key, 0)..=(key, u64::MAX)).map(|(_, entry)| entry.told_saved).sum()
    }

    pub fn check_so_far(&mut self, has_spool: bool) -> Checked {
        let open = self.open.iter().filter(|open| !open.may_be_lost).count();
        check!(
            has_spool || open <= 2 * MAX_WAITING_FINISHES,
            "unbounded queue: {open} finishes wait for the disk"
        );
        self.complaint.take().map_or(Ok(()), Err)
    }

    /// `present` are the connections that lasted to the end, and so must have heard of every finish.
    pub fn settle(mut self, rows: Vec<Row>, present: &[ClientId], counts: &mut Counts) -> Checked {
        for open in self.open.iter().filter(|open| open.may_be_lost) {
            self.entries.entry(open.id).or_default().may_be_lost += 1;
        }
        for (player, map, mode, seconds, replay) in rows {
            let entry = self.entry(player.parse().unwrap(), seconds);
            check!(entry.boards.contains(&(map, mode)), "false record: nobody ran {seconds} s on its board");
            entry.stored += 1;
            counts.add("finishes stored", true);
            if let Some(bytes) = replay {
                prove(
                    &Replay::from_bytes(&bytes).map_err(|error| format!("false record: {error}"))?,
                    seconds,
                )?;
                counts.add("stored replays proved", true);
            }
        }
        for ((_, bits), entry) in &self.entries {
            let Entry { ref ranked, refused, may_be_lost, told_saved, told_lost, stored, .. } = *entry;
            let about = || format!("{} s: {entry:?}", f64::from_bits(*bits));
            check!(stored <= ranked.len(), "doubled record: {}", about());
            check!(told_lost <= refused, "false answer: given up without cause: {}", about());
            check!(stored + may_be_lost >= ranked.len() && stored >= told_saved, "lost record: {}", about());
            let owed = ranked.iter().flatten().filter(|id| present.contains(id)).count();
            check!(told_saved + told_lost >= owed && told_saved <= ranked.len(), "false answer: {}", about());
        }
        Ok(())
    }
}

fn prove(replay: &Replay, seconds: f64) -> Checked {
    let map =
        MAPS.iter().find(|map| map.hash.0 == replay.header.label.map_hash).ok_or("false record: no map")?;
    let played = replay.simulate(&map.world).map_err(|mismatch| format!("false record: {mismatch}"))?;
    check!(played.outcome.seconds == seconds, "false record: its replay gives another time than {seconds} s");
    Ok(())
}
