//! Finding the player that a command names.

use std::net::IpAddr;

use surfd_protocol::PlayerKey;
use surfd_protocol::control::MAX_NAME_BYTES;
use surfd_records::SteamId;

use super::member::Member;
use super::{Game, PlayerView, short_key};
use crate::commands::split;
use crate::room::ClientId;

/// How the answer to a name that fits no player begins.
pub(crate) const NOBODY_MATCHES: &str = "Nobody here matches";
/// The fewest hex digits that are taken for the beginning of a key.
const KEY_PREFIX_DIGITS: usize = 8;
const NAMES_LISTED: usize = 5;
const MAX_RECENTLY_LEFT: usize = 256;

/// Whom an admin's command is about. They need not be here.
#[derive(Clone)]
pub(crate) struct Target {
    pub name: String,
    pub key: Option<PlayerKey>,
    pub address: Option<IpAddr>,
    /// For a Steam id, the key under which its player is here.
    pub linked_key: Option<PlayerKey>,
}

impl From<&Member> for Target {
    fn from(member: &Member) -> Self {
        Self { name: member.name.clone(), key: Some(member.key), address: member.address, linked_key: None }
    }
}

/// `text` is in lower case.
pub(crate) fn is_key_prefix(text: &str, key: PlayerKey) -> bool {
    text.len() >= KEY_PREFIX_DIGITS && key.to_string().starts_with(text)
}

impl Game {
    /// The one player that `text` names: by `#slot` or `#id`, by key, by whole name or by a part of it.
    pub(super) fn find_player(&self, text: &str) -> Result<ClientId, String> {
        let text = text.trim().to_lowercase();
        if text.is_empty() {
            return Err("Name a player.".into());
        }
        let ways: [&dyn Fn(&PlayerView) -> bool; 5] = [
            // Unlike a slot, an id does not pass to whoever joins next.
            &|player| text.strip_prefix('#').is_some_and(|id| id == player.id.to_string()),
            &|player| text.strip_prefix('#').is_some_and(|slot| slot.parse() == Ok(player.id.slot())),
            &|player| is_key_prefix(&text, player.key),
            &|player| player.name.to_lowercase() == text,
            &|player| !text.starts_with('#') && player.name.to_lowercase().contains(&text),
        ];
        let mut matches = ways.iter().map(|way| self.players().filter(way).collect::<Vec<_>>());
        match &matches.find(|found| !found.is_empty()).unwrap_or_default()[..] {
            [] => Err(format!("{NOBODY_MATCHES} \"{text}\".")),
            [player] => Ok(player.id),
            several => {
                let names = several.iter().take(NAMES_LISTED);
                let names: Vec<String> =
                    names.map(|player| format!("#{} {}", player.id.slot(), player.name)).collect();
                let (count, names) = (several.len(), names.join(", "));
                Err(format!("{count} players match \"{text}\". Use a number: {names}."))
            }
        }
    }

    /// The player, key, Steam id or address that `text` begins with, and the text after it.
    pub(crate) fn find_target(&self, text: &str) -> Result<(Target, String), String> {
        let (name, rest) = self.split_name(text);
        // A player may be named like a key or an address, so those come first.
        let target = if let Ok(key) = name.parse::<PlayerKey>() {
            let present = self.room.id_of(key).and_then(|id| self.members.get(&id)).map(Target::from);
            let known = present.or_else(|| self.recently_left.iter().find(|it| it.key == Some(key)).cloned());
            known.unwrap_or(Target { name: name.into(), key: Some(key), address: None, linked_key: None })
        } else if let Ok(id) = name.parse::<SteamId>() {
            let present = self.members.values().find(|member| self.steam_id(member.key) == Some(id));
            let (address, linked_key) = (present.and_then(|it| it.address), present.map(|it| it.key));
            Target { name: name.into(), key: Some(id.key()), address, linked_key }
        } else if let Ok(address) = name.parse::<IpAddr>() {
            Target { name: name.into(), key: None, address: Some(address.to_canonical()), linked_key: None }
        } else if let Some(target) = self.find_recently_left(&name.to_lowercase())? {
            target.clone()
        } else {
            Target::from(&self.members[&self.find_player(name)?])
        };
        Ok((target, rest.into()))
    }

    /// By key or whole name. That comes before a part of the name of someone here, who would be the wrong one.
    fn find_recently_left(&self, text: &str) -> Result<Option<&Target>, String> {
        let by_key = |target: &&Target| target.key.is_some_and(|key| is_key_prefix(text, key));
        let is_here = |member: &Member| member.name.to_lowercase() == text || is_key_prefix(text, member.key);
        let mut found: Vec<&Target> = self.recently_left.iter().filter(by_key).collect();
        if found.is_empty() && !text.starts_with('#') && !self.members.values().any(is_here) {
            found.extend(self.recently_left.iter().filter(|target| target.name.to_lowercase() == text));
        }
        if found.len() < 2 {
            return Ok(found.pop());
        }
        let keys = found.iter().rev().take(NAMES_LISTED).filter_map(|target| target.key.map(short_key));
        let (count, keys) = (found.len(), keys.collect::<Vec<_>>().join(", "));
        Err(format!("{count} players who left match \"{text}\". Use a key, the latest first: {keys}."))
    }

    /// A name with spaces needs no quotes if it is written whole.
    fn split_name<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        if let Some((name, rest)) = text.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
            return (name, rest.trim());
        }
        let is_name = |&end: &usize| {
            let wanted = text[..end].to_lowercase();
            let present = self.members.values().map(|member| &member.name);
            let mut names = present.chain(self.recently_left.iter().map(|target| &target.name));
            names.any(|name| name.to_lowercase() == wanted)
        };
        let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
        let longest = ends.take_while(|&end| end <= MAX_NAME_BYTES).filter(is_name).last();
        longest.map_or_else(|| split(text), |end| (&text[..end], text[end..].trim()))
    }

    pub(super) fn remember_leaver(&mut self, member: &Member) {
        if self.recently_left.len() == MAX_RECENTLY_LEFT {
            self.recently_left.pop_front();
        }
        self.recently_left.push_back(member.into());
    }

    pub(super) fn forget_leaver(&mut self, key: PlayerKey) {
        self.recently_left.retain(|target| target.key != Some(key));
    }
}
