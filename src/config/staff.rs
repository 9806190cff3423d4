//! Roles, and SourceMod's `admins_simple.ini`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use surfd_lab::toml_file::folded;
use surfd_lab::{report, text_file};
use surfd_protocol::PlayerKey;
use surfd_records::SteamId;
use surfd_server::commands::{Permissions, Rights};

use super::{Config, values};

const MODERATOR: Rights = Rights {
    permissions: Permissions::all().difference(
        Permissions::ZONES.union(Permissions::RECORDS).union(Permissions::LINK).union(Permissions::SERVER),
    ),
    immunity: 10,
};
/// What a role has if its table does not say. The second is SourceMod's own group.
const BUILT_IN: [(&str, Rights); 2] =
    [("moderator", MODERATOR), ("full admins", Rights { immunity: 99, ..Rights::ALL })];

/// A `[roles.NAME]` table.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Role {
    #[serde(deserialize_with = "permissions")]
    permissions: Option<Permissions>,
    immunity: Option<u32>,
    #[serde(deserialize_with = "values::keys")]
    members: Option<Vec<PlayerKey>>,
}

fn permissions<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Permissions>, D::Error> {
    let known = Vec::from_iter(Permissions::all().iter_names().map(|(name, _)| name.to_lowercase()));
    let one = |name: &String| match &*name.trim().to_uppercase() {
        "ALL" => Ok(Permissions::all()),
        upper => Permissions::from_name(upper).ok_or_else(|| {
            Error::custom(format_args!("{name:?} is no permission; they are {} and all", known.join(", ")))
        }),
    };
    Vec::<String>::deserialize(from)?.iter().map(one).collect::<Result<_, _>>().map(Some)
}

/// What one of SourceMod's flags stands for. `None` is no flag at all.
fn flag(letter: char) -> Option<Permissions> {
    Some(match letter {
        'a' => Permissions::SLOT,
        'b' => Permissions::STATUS,
        'c' => Permissions::KICK,
        'd' => Permissions::BAN,
        'e' => Permissions::UNBAN,
        'g' => Permissions::MAP,
        'j' => Permissions::SAY | Permissions::MUTE,
        'k' => Permissions::VOTE,
        'm' => Permissions::ZONES | Permissions::RECORDS | Permissions::LINK | Permissions::SERVER,
        'z' => Permissions::all(),
        'f'..='t' => Permissions::empty(),
        _ => return None,
    })
}

#[derive(Default)]
pub struct Staff {
    /// By key, or by the key that stands for a Steam id.
    pub rights: BTreeMap<PlayerKey, Rights>,
    /// The lines of the admins' file that give nothing.
    pub remarks: Vec<String>,
}

impl Staff {
    pub fn read(config: &Config) -> anyhow::Result<Self> {
        let (mut staff, mut roles) = (Self::default(), BTreeMap::from(BUILT_IN));
        for (name, role) in &config.roles {
            let default = roles.get(&**name).copied();
            let Some(permissions) = role.permissions.or(default.map(|it| it.permissions)) else {
                bail!("[roles.{name}] needs permissions, such as permissions = [\"kick\", \"mute\"]");
            };
            let rights = Rights {
                permissions,
                immunity: role.immunity.unwrap_or(default.unwrap_or_default().immunity),
            };
            role.members.iter().flatten().for_each(|&key| staff.grant(key, rights));
            roles.insert(name, rights);
        }
        if let Some(path) = &config.admins_file {
            staff
                .add_file(path, &roles)
                .with_context(|| format!("cannot read the admins in {}", path.display()))?;
        }
        let has_steam_ids = staff
            .rights
            .keys()
            .chain(config.admins.iter().flatten())
            .any(|&key| SteamId::of_key(key).is_some());
        if has_steam_ids && config.steam_sign_in.is_none() {
            staff.remarks.push(
                "steam_sign_in is off, so staff who are named by Steam id must be linked by hand".into(),
            );
        }
        Ok(staff)
    }

    fn grant(&mut self, key: PlayerKey, rights: Rights) {
        let held = self.rights.entry(key).or_default();
        *held = held.and(rights);
    }

    fn add_file(&mut self, path: &Path, roles: &BTreeMap<&str, Rights>) -> anyhow::Result<()> {
        let (text, file) = (text_file::read(path)?, path.file_name().unwrap_or_default().display());
        let (mut is_in_comment, mut opened_at) = (false, 0);
        for (line, number) in text.lines().zip(1..) {
            let mut remark = |what: &str| self.remarks.push(format!("{file}, line {number}: {what}"));
            let hint = surfd_maps::lookalike_hint(line);
            let fault = |cause: anyhow::Error| anyhow!("line {number}: {cause}{hint}");
            if !is_in_comment || line.contains("*/") {
                opened_at = number;
            }
            let words = words(line, &mut is_in_comment).map_err(fault)?;
            let (identity, granted) = match &words[..] {
                [] => continue,
                [identity, granted] | [identity, granted, ""] => (identity, granted),
                [_, _, _] => {
                    remark("it has a password, which surfd cannot ask for, so it gives nothing");
                    continue;
                }
                _ => return Err(fault(anyhow!("expected \"STEAM_ID\" \"FLAGS\""))),
            };
            let rights = rights_in(granted, roles).map_err(fault)?;
            match values::player(identity) {
                Ok(key) => {
                    if rights.permissions.is_empty() {
                        remark("none of its flags stands for a permission here");
                    }
                    self.grant(key, rights);
                }
                Err(_) => remark(
                    "it names no Steam id or key, and names and addresses prove nothing, so it gives nothing",
                ),
            }
        }
        ensure!(!is_in_comment, "line {opened_at}: a comment is never closed");
        Ok(())
    }
}

/// Quoted or bare, and without comments.
fn words<'a>(mut line: &'a str, is_in_comment: &mut bool) -> anyhow::Result<Vec<&'a str>> {
    let mut words = Vec::new();
    loop {
        if *is_in_comment {
            let Some((_, rest)) = line.split_once("*/") else { return Ok(words) };
            (line, *is_in_comment) = (rest, false);
        }
        line = line.trim_start();
        if line.is_empty() || line.starts_with("//") || line.starts_with(';') {
            return Ok(words);
        } else if let Some(rest) = line.strip_prefix("/*") {
            (line, *is_in_comment) = (rest, true);
            continue;
        }
        let (word, rest) = match line.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').ok_or_else(|| anyhow!("a quote is never closed"))?,
            None => line.split_once(char::is_whitespace).unwrap_or((line, "")),
        };
        words.push(word.trim());
        line = rest;
    }
}

/// `[IMMUNITY:]FLAGS`, or `[IMMUNITY:]@GROUP`.
fn rights_in(text: &str, roles: &BTreeMap<&str, Rights>) -> anyhow::Result<Rights> {
    let (immunity, granted) = text.split_once(':').unwrap_or(("0", text));
    let immunity =
        immunity.trim().parse().map_err(|_| anyhow!("the immunity {immunity:?} is not a number"))?;
    if let Some(group) = granted.trim().strip_prefix('@').map(folded) {
        let suggestion = || report::suggest(&group, roles.keys().copied());
        let role = roles
            .get(&*group)
            .ok_or_else(|| anyhow!("the config has no [roles.{group:?}]{}", suggestion()))?;
        return Ok(role.and(Rights { immunity, ..Rights::default() }));
    }
    let one = |letter: char| {
        flag(letter.to_ascii_lowercase()).ok_or_else(|| anyhow!("{letter:?} is not one of SourceMod's flags"))
    };
    Ok(Rights { permissions: granted.trim().chars().map(one).collect::<Result<_, _>>()?, immunity })
}
