//! An account of every ranked finish, kept apart from the product's own, to hold the database against.

use std::collections::BTreeMap;

use surfd_protocol::PlayerKey;
use surfd_protocol::replay::Replay;
use surfd_records::{Saved, StoreError};

use super::course::{BEST_SECONDS, MAPS};
use super::{Checked, Tally, check};
use crate::channels::MAX_WAITING_FINISHES;
use crate::game::Finish;
use crate::room::ClientId;

/// At a finish whose writes give I/O errors, before the services may give up.
const TRIES_OWED: u32 = 4;

/// Player, map, mode, seconds, and the replay if one was kept.
pub type Row = (String, String, String, f64, Option<Vec<u8>>);

/// By player, and the bits of the time. Two finishes seldom share both, and then share an entry.
#[derive(Default)]
pub struct Ledger {
    entries: BTreeMap<(PlayerKey, u64), Entry>,
    /// By the services' number for a finish: the errors so far that need not pass.
    failures: BTreeMap<u128, u32>,
    /// Finishes handed to the services, and neither stored nor refused.
    open: usize,
    complaint: Option<String>,
}

#[derive(Debug, Default)]
struct Entry {
    /// The connection of each finish that the room announced.
    ranked: Vec<ClientId>,
    /// Map and mode.
    boards: Vec<(String, String)>,
    /// The services had the right to give up this many.
    refused: usize,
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
        self.entry(key, seconds).ranked.push(id);
        Ok(())
    }

    pub fn requested(&mut self, finish: &Finish) {
        let label = &finish.replay.header.label;
        self.entry(finish.player.key, finish.seconds()).boards.push((label.map.clone(), label.mode.clone()));
        self.open += 1;
        // The store proves only personal bests.
        self.complaint = self.complaint.take().or(prove(&finish.replay, finish.seconds()).err());
    }

    pub fn overflowed(&mut self, key: PlayerKey, seconds: f64) {
        self.open -= 1;
        let is_full = self.open >= MAX_WAITING_FINISHES;
        self.entry(key, seconds).refused += usize::from(is_full);
    }

    pub fn attempted(
        &mut self,
        finish: &surfd_records::Finish,
        outcome: &Result<Saved, StoreError>,
        tally: &mut Tally,
    ) {
        let failures = self.failures.entry(finish.run).or_default();
        *failures += u32::from(matches!(outcome, Err(StoreError::Database(_))));
        let is_refused = matches!(outcome, Err(StoreError::Full)) || *failures == TRIES_OWED;
        self.entry(finish.key, finish.replay.header.label.outcome.seconds).refused += usize::from(is_refused);
        tally.add("finishes refused by the disk", is_refused);
        self.open -= usize::from(is_refused || outcome.is_ok());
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
        let open = self.open;
        check!(
            has_spool || open <= 2 * MAX_WAITING_FINISHES,
            "unbounded queue: {open} finishes wait for the disk"
        );
        self.complaint.take().map_or(Ok(()), Err)
    }

    /// `present` are the connections that lasted to the end, and so must have heard of every finish.
    pub fn settle(mut self, rows: Vec<Row>, present: &[ClientId], tally: &mut Tally) -> Checked {
        for (player, map, mode, seconds, replay) in rows {
            let entry = self.entry(player.parse().unwrap(), seconds);
            check!(entry.boards.contains(&(map, mode)), "false record: nobody ran {seconds} s on its board");
            entry.stored += 1;
            tally.add("finishes stored", true);
            if let Some(bytes) = replay {
                prove(
                    &Replay::from_bytes(&bytes).map_err(|error| format!("false record: {error}"))?,
                    seconds,
                )?;
                tally.add("stored replays proved", true);
            }
        }
        for ((_, bits), entry) in &self.entries {
            let Entry { ref ranked, refused, told_saved, told_lost, stored, .. } = *entry;
            let about = || format!("{} s: {entry:?}", f64::from_bits(*bits));
            check!(stored <= ranked.len(), "doubled record: {}", about());
            check!(stored + refused >= ranked.len() && stored >= told_saved, "lost record: {}", about());
            check!(told_lost <= refused, "false answer: given up without cause: {}", about());
            let owed = ranked.iter().filter(|id| present.contains(id)).count();
            check!((owed..=ranked.len()).contains(&(told_saved + told_lost)), "false answer: {}", about());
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
