//! Making one player of several keys, by a short code.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_protocol::quic::random_bytes;
use surfd_records::{SteamId, StoreError};
use tokio::time::Instant;

use super::RoomServices;
use crate::commands::Reply;
use crate::game::{GameCommand, Requester};

/// Without those that are mistaken for each other. Its length divides 256.
const LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LIFE: Duration = Duration::from_secs(600);
const MAX_CODES: usize = 4096;
/// A database may be put back from a backup, which no count of edits shows.
const MAX_CACHE_AGE: Duration = Duration::from_secs(60);

struct Offer {
    code: String,
    name: String,
    made: Instant,
}

/// One for each key at most, good for one use.
#[derive(Default)]
pub(crate) struct LinkCodes(Mutex<BTreeMap<PlayerKey, Offer>>);

impl LinkCodes {
    /// `name` is what its user is told that they are now linked with.
    pub fn issue(&self, key: PlayerKey, name: &str) -> String {
        let code =
            String::from_iter(random_bytes::<8>().map(|byte| char::from(LETTERS[usize::from(byte % 32)])));
        let mut offers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        offers.insert(key, Offer { code: code.clone(), name: name.into(), made: Instant::now() });
        if offers.len() > MAX_CODES {
            let oldest = offers.iter().min_by_key(|(_, offer)| offer.made).map(|(key, _)| *key);
            offers.retain(|key, _| Some(*key) != oldest);
        }
        format!("{}-{}", &code[..4], &code[4..])
    }

    fn redeem(&self, typed: &str) -> Option<(PlayerKey, String)> {
        let typed = typed.to_ascii_uppercase().replace(['-', ' '], "");
        let mut offers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        offers.retain(|_, offer| offer.made.elapsed() < CODE_LIFE);
        offers.extract_if(.., |_, offer| offer.code == typed).next().map(|(key, offer)| (key, offer.name))
    }
}

/// The database's links, as they were last read.
#[derive(Default)]
pub(super) struct KnownLinks {
    /// The count of edits then, and the time.
    read: Option<(i64, Instant)>,
    players: Vec<Vec<PlayerKey>>,
    /// Into `players`.
    by_key: BTreeMap<PlayerKey, usize>,
}

impl KnownLinks {
    pub fn others_of(&self, key: PlayerKey) -> impl Iterator<Item = PlayerKey> {
        let keys = self.by_key.get(&key).map_or(&[][..], |&player| &self.players[player]);
        keys.iter().copied().filter(move |other| *other != key)
    }
}

impl RoomServices {
    pub(super) async fn refresh_links(&self, known: &mut KnownLinks) -> Result<(), StoreError> {
        let edits = self.shared.store.stamp("").await?.edits;
        if known.read.is_some_and(|(then, at)| then == edits && at.elapsed() < MAX_CACHE_AGE) {
            return Ok(());
        }
        let players = self.shared.store.links().await?;
        known.read = Some((edits, Instant::now()));
        if players != known.players {
            let keys = players
                .iter()
                .enumerate()
                .flat_map(|(player, keys)| keys.iter().map(move |&key| (key, player)));
            known.by_key = keys.collect();
            let mut ids = BTreeMap::new();
            for keys in &players {
                let id = keys.iter().find_map(|&key| SteamId::of_key(key));
                ids.extend(keys.iter().filter_map(|&key| Some((key, id?))));
            }
            known.players = players;
            self.room.send(GameCommand::SetSteamIds(ids)).await;
        }
        Ok(())
    }

    /// Without a code, it gives one.
    pub(super) async fn link_by_code(&self, requester: &Requester, code: &str) -> Result<String, StoreError> {
        if requester.bot {
            return Ok("Bots cannot link keys.".into());
        }
        if code.is_empty() {
            let code = self.shared.link_codes.issue(requester.key, &requester.name);
            return Ok(format!(
                "In your other browser, type !link {code} within 10 minutes. Whoever types it becomes you, so give it to nobody."
            ));
        }
        let Some((key, name)) = self.shared.link_codes.redeem(code) else {
            return Ok("That code is wrong, used or too old. !link gives a new one.".into());
        };
        // Anyone can talk a player into typing a code, and the account's rights would go to whoever made it.
        let own = self.shared.store.keys_of(requester.key).await?;
        let is_account = |key: PlayerKey| SteamId::of_key(key).is_some();
        if own.iter().copied().any(is_account) && !own.contains(&key) && !is_account(key) {
            return Ok(format!(
                "Not linked: that would give {name} your Steam account. If it is your own browser, get a code here and type it there."
            ));
        }
        Ok(match self.link(key, requester.key).await {
            Ok(true) => {
                let news = format!("{} used your code, and is now linked with you.", requester.name);
                self.room.send(GameCommand::NotifyKeys(BTreeSet::from([key]), news)).await;
                format!("You are now linked with {name}, and share your times.")
            }
            Ok(false) => format!("You are linked with {name} already."),
            Err(StoreError::Invalid(cause)) => format!("Not linked: {cause}."),
            Err(other) => return Err(other),
        })
    }

    pub(super) fn explain_steam_sign_in(&self) -> String {
        match self.shared.steam_sign_in() {
            Some(steam) => format!("Sign in under Account in the menu, or at {}", steam.address()),
            None => "This server has no sign-in with Steam. An admin can link your Steam id by hand.".into(),
        }
    }

    async fn link(&self, one: PlayerKey, other: PlayerKey) -> Result<bool, StoreError> {
        let is_new = self.shared.store.link(one, other).await?;
        if is_new {
            tracing::info!(%one, %other, "keys were linked");
        }
        self.inform_room_of_links().await.map(|()| is_new)
    }

    /// Rights may go with a Steam id, so it returns only once the room has answered what was sent after them.
    async fn inform_room_of_links(&self) -> Result<(), StoreError> {
        self.shared.refresh_rooms();
        self.refresh_sanctions().await?;
        let _ = self.room.info().await;
        Ok(())
    }

    pub(super) async fn link_by_hand(&self, arguments: &str, usage: &str) -> Reply {
        let (one, rest) = self.room.find_target(arguments).await?;
        let (other, rest) =
            if rest.is_empty() { return Err(usage.into()) } else { self.room.find_target(&rest).await? };
        let keys = one.key.zip(other.key).filter(|_| rest.is_empty()).ok_or(usage)?;
        Ok(match self.link(keys.0, keys.1).await.map_err(|error| format!("Not linked: {error}."))? {
            true => format!("Linked {} with {}.", one.name, other.name),
            false => format!("{} and {} are one player already.", one.name, other.name),
        })
    }

    pub(super) async fn unlink(&self, arguments: &str, usage: &str) -> Reply {
        let (target, rest) = self.room.find_target(arguments).await?;
        let key = target.key.filter(|_| rest.is_empty()).ok_or(usage)?;
        if !self.shared.store.unlink(key).await.map_err(|error| error.to_string())? {
            return Err(format!("{} is linked with nobody.", target.name));
        }
        self.inform_room_of_links().await.map_err(|error| error.to_string())?;
        Ok(format!("Unlinked {}, with the times that were set as them.", target.name))
    }

    pub(super) async fn list_keys(&self, arguments: &str, usage: &str) -> Reply {
        let key = self.room.find_target(arguments).await?.0.key.ok_or(usage)?;
        let keys = self.shared.store.keys_of(key).await.map_err(|error| error.to_string())?;
        let line =
            |key: PlayerKey| SteamId::of_key(key).map_or(key.to_string(), |id| format!("Steam account {id}"));
        Ok(Vec::from_iter(keys.into_iter().map(line)).join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_code_works_once_for_ten_minutes_and_a_newer_one_replaces_it() {
        let (codes, key) = (LinkCodes::default(), PlayerKey([1; 32]));
        let [old, new] = [(); 2].map(|()| codes.issue(key, "a"));
        let typed = new.to_lowercase().replace('-', " ");
        assert_eq!([&old, &typed, &new].map(|code| codes.redeem(code).is_some()), [false, true, false]);
        let late = codes.issue(key, "a");
        tokio::time::advance(CODE_LIFE).await;
        assert_eq!(codes.redeem(&late), None);
    }
}
