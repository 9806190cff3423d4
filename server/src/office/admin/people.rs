//! Admins' commands about players: who is here, kicks, bans and mutes.

use std::net::IpAddr;
use std::time::Duration;

use surfd_protocol::PlayerKey;
use surfd_records::{Sanction, SanctionKind, StoreError};

use crate::office::{Office, time_of_day};
use crate::room::{Bar, Bars, Reply, Room, split};

/// Enough of a key to tell players apart, and to name one in a command.
const KEY_DIGITS_SHOWN: usize = 12;
const LONGEST_TERM: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Ban,
    BanAddress,
    Mute,
}

impl Measure {
    fn kind(self) -> SanctionKind {
        if self == Self::Mute { SanctionKind::Mute } else { SanctionKind::Ban }
    }
}

/// Whom a command is about. They need not be here.
pub(super) struct Subject {
    pub name: String,
    pub key: Option<PlayerKey>,
    address: Option<IpAddr>,
}

pub(super) fn status(room: &Room) -> String {
    let (map, settings) = (room.map_name(), room.settings());
    let head = format!(
        "{map} in mode {}: {} of {} players",
        settings.mode,
        room.player_count(),
        settings.max_players
    );
    room.players().fold(head, |text, player| {
        let (slot, ping, key) = (player.id.slot(), player.round_trip.as_millis(), player.key.to_string());
        let address = player.address.map(|address| address.to_string()).unwrap_or_default();
        let marks = [
            (player.bot, " (bot)"),
            (room.is_admin(player.key), " (admin)"),
            (player.state.is_none(), " (loading)"),
        ];
        let marks: String = marks.iter().filter_map(|&(applies, mark)| applies.then_some(mark)).collect();
        format!(
            "{text}\n#{slot:<4} {}  {address:<15} {ping:>4} ms  {:<9} {}{marks}",
            &key[..KEY_DIGITS_SHOWN],
            player.mode,
            player.name
        )
    })
}

/// Parts a command's subject from what follows. A name with spaces needs no quotes if it is written whole.
fn split_subject<'a>(room: &Room, text: &'a str) -> (&'a str, &'a str) {
    if let Some((name, rest)) = text.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        return (name, rest.trim());
    }
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    let is_name = |&end: &usize| {
        let name = text[..end].to_lowercase();
        room.players().any(|player| player.name.to_lowercase() == name)
    };
    let longest =
        ends.take_while(|&end| end <= surfd_protocol::control::MAX_NAME_BYTES).filter(is_name).last();
    longest.map_or_else(|| split(text), |end| (&text[..end], text[end..].trim()))
}

/// A leading time such as `2h`, or minutes as SourceMod takes them, and the rest. Zero is for good.
fn split_term(text: &str) -> Result<(Option<Duration>, &str), String> {
    let (word, rest) = split(text);
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((None, text));
    }
    let term = humantime::parse_duration(word).or_else(|_| humantime::parse_duration(&format!("{word}m")));
    let term = term.map_err(|_| format!("\"{word}\" is not a time such as 30m, 2h or 7d."))?;
    Ok((Some(term).filter(|term| !term.is_zero() && *term < LONGEST_TERM), rest))
}

/// As in " for 1h 30m: spam", to the nearest minute.
fn terms_of(sanction: &Sanction) -> String {
    let left = sanction.until.map(|until| (until - time_of_day()).max(1).cast_unsigned().div_ceil(60));
    let term =
        left.map(|minutes| format!(" for {}", humantime::format_duration(Duration::from_secs(60 * minutes))));
    let reason = if sanction.reason.is_empty() { String::new() } else { format!(": {}", sanction.reason) };
    term.unwrap_or_default() + &reason
}

impl Office {
    /// Also gives the text after the subject.
    pub(super) async fn subject(&self, text: &str) -> Result<(Subject, String), String> {
        let text = text.to_owned();
        self.in_room(move |room, _| {
            let (name, rest) = split_subject(room, &text);
            let (key, address) = (name.parse::<PlayerKey>().ok(), name.parse::<IpAddr>().ok());
            // A player may be named like a key or an address, so those come first.
            let found = match (key, address) {
                (None, None) => Some(room.find_player(name)?),
                _ => key.and_then(|key| room.id_of(key)),
            };
            let subject = match found.and_then(|id| room.player(id)) {
                Some(player) => {
                    Subject { name: player.name.into(), key: Some(player.key), address: player.address }
                }
                None => {
                    Subject { name: name.into(), key, address: address.map(|address| address.to_canonical()) }
                }
            };
            Ok((subject, rest.into()))
        })
        .await
    }

    pub(super) async fn kick(&self, arguments: &str) -> Reply {
        let (Subject { name, key, .. }, reason) = self.subject(arguments).await?;
        self.in_room(move |room, now| {
            let id = key.and_then(|key| room.id_of(key)).ok_or(format!("{name} is not here."))?;
            room.kick(now, id, format!("you were kicked: {reason}").trim_end_matches(": "));
            Ok(format!("Kicked {name}."))
        })
        .await
    }

    pub(super) async fn impose(&self, measure: Measure, arguments: &str) -> Reply {
        let (Subject { name, key, address }, rest) = self.subject(arguments).await?;
        let (term, reason) = split_term(&rest)?;
        let address = address.filter(|_| measure == Measure::BanAddress);
        if address.is_some_and(|address| address.is_loopback()) {
            return Err("That address is this machine's own, and every bot has it. Use ban.".into());
        }
        if key.is_none() && address.is_none() {
            return Err("Only banip takes an address.".into());
        }
        let until = term.map(|term| time_of_day() + term.as_secs().cast_signed());
        let sanction = Sanction { kind: measure.kind(), key, address, name, reason: reason.into(), until };
        self.store.add_sanction(&sanction).await.map_err(|error| error.to_string())?;
        self.refresh_bars().await.map_err(|error| error.to_string())?;
        Ok(format!(
            "{} {}{}",
            if measure == Measure::Mute { "Muted" } else { "Banned" },
            sanction.name,
            terms_of(&sanction)
        ))
    }

    pub(super) async fn lift(&self, measure: Measure, who: &str) -> Reply {
        let who = who.trim_matches('"').to_lowercase();
        let names = |sanction: &Sanction| {
            sanction.name.to_lowercase() == who
                || sanction.address.is_some_and(|address| address.to_string() == who)
                || sanction.key.is_some_and(|key| who.len() >= 8 && key.to_string().starts_with(&who))
        };
        let lift = async {
            let mut lifted = 0;
            for (id, sanction) in self.store.sanctions(time_of_day()).await? {
                if sanction.kind == measure.kind() && names(&sanction) {
                    lifted += usize::from(self.store.remove_sanction(id).await?);
                }
            }
            self.refresh_bars().await.map(|()| lifted)
        };
        match lift.await.map_err(|error| error.to_string())? {
            0 => Err(format!("Nothing of that kind is on \"{who}\". \"bans\" lists what is.")),
            lifted => Ok(format!("Lifted {lifted}.")),
        }
    }

    pub(super) async fn list_sanctions(&self) -> Reply {
        let sanctions = self.store.sanctions(time_of_day()).await.map_err(|error| error.to_string())?;
        let line = |(_, sanction): &(i64, Sanction)| {
            let kind = if sanction.kind == SanctionKind::Mute { "mute" } else { "ban " };
            let key = sanction
                .key
                .map(|key| key.to_string()[..KEY_DIGITS_SHOWN].to_owned() + " ")
                .unwrap_or_default();
            let address = sanction.address.map(|address| format!("{address} ")).unwrap_or_default();
            format!("{kind} {key}{address}{}{}", sanction.name, terms_of(sanction))
        };
        let lines: Vec<String> = sanctions.iter().map(line).collect();
        Ok(if lines.is_empty() { "Nobody is banned or muted.".into() } else { lines.join("\n") })
    }

    /// The bans and mutes in force.
    async fn bars(&self) -> Result<Bars, StoreError> {
        let mut bars = Bars::default();
        for (_, sanction) in self.store.sanctions(time_of_day()).await? {
            let (list, state) = match sanction.kind {
                SanctionKind::Ban => (&mut bars.bans, "you are banned"),
                SanctionKind::Mute => (&mut bars.mutes, "You are muted"),
            };
            list.push(Bar {
                key: sanction.key,
                address: sanction.address,
                message: format!("{state}{}", terms_of(&sanction)),
            });
        }
        Ok(bars)
    }

    pub(in crate::office) async fn refresh_bars(&self) -> Result<(), StoreError> {
        let _desk = self.bars_desk.lock().await;
        let bars = self.bars().await?;
        self.room.post(|room, now| room.set_bars(now, bars)).await;
        Ok(())
    }
}
