//! Admins' commands. The terminal, the admin API and chat all give the same lines of text.

mod people;
mod records;
mod zones;

use std::net::SocketAddr;
use std::time::Duration;

use surfd_protocol::control::{MAX_CHAT_BYTES, printable, shortened};

use self::people::Measure;
use super::{Office, ROOM_STOPPED};
use crate::room::{Asker, Reply, Room, split};

const DEFAULT_EXTENSION_MINUTES: u64 = 15;

/// Each command's name, its arguments, what it does, and the other words for it.
pub const ADMIN_COMMANDS: &[(&str, &str, &str, &[&str])] = &[
    ("status", "", "the map and the players", &["who"]),
    ("say", "TEXT", "tell everyone", &["broadcast"]),
    ("kick", "PLAYER [REASON]", "disconnect a player", &[]),
    ("ban", "PLAYER [TIME] [REASON]", "keep a key out, for a time such as 2h, or for good", &[]),
    ("banip", "PLAYER [TIME] [REASON]", "keep out the key and its address too", &[]),
    ("unban", "NAME | KEY | ADDRESS", "lift a ban", &[]),
    ("mute", "PLAYER [TIME] [REASON]", "keep a player from chatting", &["gag"]),
    ("unmute", "NAME | KEY", "lift a mute", &["ungag"]),
    ("bans", "", "list the bans and mutes", &["mutes"]),
    ("map", "NAME", "change the map, keeping everyone connected", &["changelevel", "change_map"]),
    ("maplist", "", "list the maps that can be changed to", &["maps"]),
    ("extend", "[MINUTES]", "play this map for longer", &[]),
    ("callvote", "", "open a vote for the next map", &["forcemapvote"]),
    ("zones", "", "list the zones", &[]),
    ("addzone", "KIND [N] [bonus N] [X Y Z X Y Z]", "add a box; in chat, type it at each corner", &[]),
    ("delzone", "KIND [N] [bonus N]", "remove a zone", &["deletezone"]),
    ("resetzones", "", "go back to the zones that the map came with", &[]),
    ("delete", "ID", "delete a record", &["deleterecord", "deletetime"]),
    ("wipe", "PLAYER | KEY", "delete all of a player's records", &["wipeplayer"]),
    ("backup", "", "copy the database into the data folder's backups", &[]),
    ("reload", "", "read the config and the map again", &["reloadadmins", "kz_reload_config"]),
    ("shutdown", "", "stop the server", &["stop", "quit", "exit"]),
    ("help", "", "list these commands", &["admin"]),
];

/// Who gives a command.
#[derive(Clone)]
#[non_exhaustive]
pub enum Admin {
    Terminal,
    Signal,
    Api(SocketAddr),
    Player(Asker),
}

impl std::fmt::Display for Admin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Terminal => f.write_str("terminal"),
            Self::Signal => f.write_str("signal"),
            Self::Api(address) => write!(f, "api {address}"),
            Self::Player(asker) => write!(f, "player {}", asker.key),
        }
    }
}

impl Office {
    /// Carries out one line and logs it. Gives the text of its answer, or of its refusal.
    pub async fn administer(&self, admin: &Admin, line: &str) -> Result<String, String> {
        let line = printable(line.trim());
        let (word, arguments) = split(&line);
        let word = word.trim_start_matches(['!', '/']).to_lowercase();
        let word = word.strip_prefix("sm_").unwrap_or(&word);
        let known = ADMIN_COMMANDS.iter().find(|(name, .., others)| *name == word || others.contains(&word));
        let (command, ..) =
            known.ok_or_else(|| format!("There is no command \"{word}\". \"admin\" lists them."))?;
        let reply = self.carry_out(admin, command, arguments).await;
        let refusal = reply.as_ref().err();
        tracing::info!(target: "admin", by = %admin, command, arguments, refusal, "admin command");
        reply
    }

    async fn carry_out(&self, admin: &Admin, command: &str, arguments: &str) -> Reply {
        match command {
            "status" => self.in_room(|room, _| Ok(people::status(room))).await,
            "say" if !arguments.is_empty() => {
                let text = format!("Admin: {}", shortened(arguments, MAX_CHAT_BYTES));
                self.room.call(move |room, _| room.announce(&text)).await.ok_or(ROOM_STOPPED)?;
                Ok("Said.".into())
            }
            "kick" if !arguments.is_empty() => self.kick(arguments).await,
            "ban" if !arguments.is_empty() => self.impose(Measure::Ban, arguments).await,
            "banip" if !arguments.is_empty() => self.impose(Measure::BanAddress, arguments).await,
            "mute" if !arguments.is_empty() => self.impose(Measure::Mute, arguments).await,
            "unban" if !arguments.is_empty() => self.lift(Measure::Ban, arguments).await,
            "unmute" if !arguments.is_empty() => self.lift(Measure::Mute, arguments).await,
            "bans" => self.list_sanctions().await,
            "map" if !arguments.is_empty() => self.change_map(arguments).await,
            "maplist" => Ok(self.host.map_names()?.join("\n")),
            "extend" => self.extend(arguments).await,
            "callvote" => {
                self.in_room(|room, now| room.open_ballot(now, true).map(|_| "The vote is open.".into()))
                    .await
            }
            "zones" => self.list_zones().await,
            "addzone" if !arguments.is_empty() => self.add_zone(admin, arguments).await,
            "delzone" if !arguments.is_empty() => self.remove_zone(arguments).await,
            "resetzones" => self.reset_zones().await,
            "delete" if !arguments.is_empty() => self.delete_record(arguments).await,
            "wipe" if !arguments.is_empty() => self.wipe(arguments).await,
            "backup" => self.back_up().await,
            "reload" => self.reload().await,
            "shutdown" => {
                self.stop.notify_one();
                Ok("Stopping.".into())
            }
            "help" => Ok(usage(|_| true)),
            _ => Err(usage(|name| name == command)),
        }
    }

    async fn in_room<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Room, Duration) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        self.room.call(work).await.ok_or(ROOM_STOPPED)?
    }

    async fn extend(&self, minutes: &str) -> Reply {
        let given = minutes.trim_end_matches('m').parse::<u16>().map(u64::from);
        let minutes = if minutes.is_empty() { Ok(DEFAULT_EXTENSION_MINUTES) } else { given };
        let by = Duration::from_secs(60 * minutes.map_err(|_| usage(|name| name == "extend"))?);
        self.in_room(move |room, now| {
            room.time_left(now).ok_or("This map has no time limit.")?;
            room.extend_map(by);
            Ok("Extended.".into())
        })
        .await
    }
}

fn usage(is_wanted: impl Fn(&str) -> bool) -> String {
    let wanted = ADMIN_COMMANDS.iter().filter(|(name, ..)| is_wanted(name));
    let lines = wanted.map(|(name, arguments, meaning, _)| {
        format!("{}: {meaning}", format!("{name} {arguments}").trim_end())
    });
    lines.collect::<Vec<_>>().join("\n")
}
