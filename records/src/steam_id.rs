//! Steam accounts, which other timers know their players by.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use surfd_maps::MapHash;
use surfd_protocol::PlayerKey;

/// The 64-bit id of account 0.
const FIRST: u64 = 76_561_197_960_265_728;

/// It prints, and serialises, as the 64-bit id in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SteamId(u32);

impl SteamId {
    pub fn of_account(account: u32) -> Option<Self> {
        (account != 0).then_some(Self(account))
    }

    /// What the account's times are kept under: a hash, and then the account's number. Nobody can sign as it, since
    /// finding a secret for a key with 28 given bytes is as hard as breaking one.
    pub fn key(self) -> PlayerKey {
        let mut key = MapHash::of(format!("surfd steam account {}", self.0).as_bytes()).0;
        key[28..].copy_from_slice(&self.0.to_be_bytes());
        PlayerKey(key)
    }

    /// `None` for a key that stands for no account.
    pub fn of_key(key: PlayerKey) -> Option<Self> {
        let [.., a, b, c, d] = key.0;
        Self::of_account(u32::from_be_bytes([a, b, c, d])).filter(|id| id.key() == key)
    }
}

impl FromStr for SteamId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = |text: &str| text.parse::<u64>().ok().filter(|_| !text.starts_with('+'));
        let text = text.trim().to_ascii_uppercase();
        let account =
            match text.trim_start_matches('[').trim_end_matches(']').split(':').collect::<Vec<_>>()[..] {
                ["STEAM_0" | "STEAM_1", low @ ("0" | "1"), half] => {
                    digits(half).and_then(|half| half.checked_mul(2)).map(|even| even + u64::from(low == "1"))
                }
                ["U", "1", account] => digits(account),
                [id] => digits(id).and_then(|id| id.checked_sub(FIRST)),
                _ => None,
            };
        (account.and_then(|account| Self::of_account(account.try_into().ok()?)))
            .ok_or("a Steam id is written as STEAM_1:0:123, [U:1:246] or 76561197960265974")
    }
}

impl fmt::Display for SteamId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (FIRST + u64::from(self.0)).fmt(f)
    }
}

impl Serialize for SteamId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
