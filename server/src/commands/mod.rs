//! The command registry: each command's names, arguments and help, who may use it, and from where.
//!
//! Chat, key binds, the terminal and the admin API all go through [`Caller::resolve`]. The game carries out
//! players' commands, and the services carry out admins'.

mod aliases;
mod rights;
mod table;

use std::collections::BTreeMap;

pub(crate) use self::aliases::style_for_word;
pub use self::rights::{Permissions, Rights};
pub use self::table::COMMANDS;
pub(crate) use self::table::{AdminCommand, PlayerCommand, RecordsCommand};

/// The text of a command's answer, or of its refusal. An empty one is not shown.
pub type Reply = Result<String, String>;

/// By word: the command, with any arguments, that a host has made it stand for.
pub type HostAliases = BTreeMap<String, String>;

#[derive(Debug)]
pub struct CommandSpec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// As the help shows them. Empty takes none, and a leading `[` makes them all optional.
    pub arguments: &'static str,
    pub help: &'static str,
    pub(crate) handler: Handler,
    sources: &'static [Source],
}

/// What carries a command out, which is also who may use it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Handler {
    Player(PlayerCommand),
    Admin(AdminCommand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// Typed, or bound to a key.
    Chat,
    /// Typed without a prefix, as on every server.
    BareChat,
    /// The terminal, the admin API and signals.
    Console,
}

/// Admins' commands keep their order within a queue, and do not wait for the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queue {
    Room,
    /// These wait for a database that may have hung.
    Database,
    /// Loading a map or copying the database takes seconds. A shutdown lets them finish.
    Slow,
}

/// A command that its caller may use, with arguments if it needs them and none if it takes none.
#[derive(Debug)]
pub struct Invocation {
    pub spec: &'static CommandSpec,
    pub arguments: String,
}

/// All that decides what a line means.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub source: Source,
    pub permissions: Permissions,
    /// The player's mode, and the host's aliases for it.
    pub mode: Option<(&'a str, Option<&'a HostAliases>)>,
}

impl CommandSpec {
    pub fn is_for_admins(&self) -> bool {
        matches!(self.handler, Handler::Admin(_))
    }

    pub(crate) fn queue(&self) -> Queue {
        use AdminCommand::*;
        match self.handler {
            Handler::Admin(Map | Reload | AddZone | DeleteZone | ResetZones | Backup | Shutdown) => {
                Queue::Slow
            }
            Handler::Admin(
                Ban | BanAddress | Unban | Mute | Unmute | Sanctions | DeleteRecord | Wipe | SetTier | Link
                | Unlink | Keys | Flagged | Unflag,
            ) => Queue::Database,
            _ => Queue::Room,
        }
    }

    /// As in `kick PLAYER [REASON]: disconnect a player`.
    pub(crate) fn usage(&self) -> String {
        format!("{}: {}", format!("{} {}", self.name, self.arguments).trim_end(), self.help)
    }

    fn takes(&self, arguments: &str) -> bool {
        match self.arguments {
            "" => arguments.is_empty(),
            signature => signature.starts_with('[') || !arguments.is_empty(),
        }
    }
}

/// The names of the players' commands, which are what a host's aliases may stand for.
pub fn player_command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter(|spec| !spec.is_for_admins()).map(|spec| spec.name)
}

/// Whether a word is a command in any mode, for anyone.
pub fn is_command(word: &str) -> bool {
    let caller = |mode| Caller { source: Source::Chat, mode: Some((mode, None)), ..Caller::CONSOLE };
    surfd_movement::Rules::MODES.iter().any(|mode| caller(mode).look_up(word).is_ok())
}

/// Whether a line from the terminal may take seconds, so that later lines should not wait for it.
pub fn is_slow(line: &str) -> bool {
    Caller::CONSOLE.resolve(line.trim()).is_ok_and(|invocation| invocation.spec.queue() == Queue::Slow)
}

/// Whether a line of chat is a command though it has no prefix. `nominate surf_mesa` is, but `rtv please` and
/// `nominate a good one` are not.
pub(crate) fn is_bare_command(line: &str) -> bool {
    let (word, rest) = split(line);
    let mut bare = COMMANDS.iter().filter(|spec| spec.sources.contains(&Source::BareChat));
    bare.any(|spec| spec.name.eq_ignore_ascii_case(word) && spec.takes(rest))
        && !rest.contains(char::is_whitespace)
}

/// The name of the players' command that a word stands for in kz, for tools that have no room to ask.
pub fn player_command_name(word: &str) -> Option<&'static str> {
    let caller = Caller { source: Source::Chat, permissions: Permissions::empty(), mode: Some(("kz", None)) };
    Some(caller.look_up(word).ok()?.spec.name)
}

impl Caller<'_> {
    pub const CONSOLE: Self = Self { source: Source::Console, permissions: Permissions::all(), mode: None };

    /// Where two share a word, the earlier has it.
    fn commands(self) -> impl Iterator<Item = &'static CommandSpec> {
        let Self { source, permissions, .. } = self;
        COMMANDS.iter().filter(move |spec| {
            spec.sources.contains(&source)
                && !matches!(spec.handler, Handler::Admin(command) if !command.permissions().intersects(permissions))
        })
    }

    /// Gives the word that is no command, as an error.
    fn look_up(self, line: &str) -> Result<Invocation, String> {
        let (word, arguments) = split(line);
        let word = word.trim_start_matches(['!', '/', '.']).to_lowercase();
        // SourceMod's console names are the chat words behind this prefix.
        let word = word.strip_prefix("sm_").unwrap_or(&word);
        let expanded = self.mode.and_then(|(mode, own)| aliases::expand(mode, own, word, arguments));
        let (word, arguments) = expanded.as_deref().map_or((word, arguments), split);
        let spec = self.commands().find(|spec| spec.name == word || spec.aliases.contains(&word));
        spec.map(|spec| Invocation { spec, arguments: arguments.into() }).ok_or_else(|| word.into())
    }

    /// Gives the command that `line` stands for, or what to tell the caller instead.
    pub fn resolve(self, line: &str) -> Result<Invocation, String> {
        match (self.look_up(line), self.source) {
            (Ok(found), _) if found.spec.takes(&found.arguments) => Ok(found),
            (Ok(found), _) => Err(self.explain(found.spec)),
            (Err(word), Source::Console) => {
                Err(format!("There is no command \"{word}\". \"admin\" lists them."))
            }
            (Err(word), Source::Chat)
                if self.look_up("admin").is_ok() && Self::CONSOLE.look_up(&word).is_ok() =>
            {
                Err(match (Self { permissions: Permissions::all(), ..self }).look_up(&word) {
                    Ok(_) => format!("Your role does not allow !{word}. !admin lists what it does."),
                    Err(_) => format!("!{word} works only at the server's terminal and in the admin API."),
                })
            }
            (Err(word), _) => {
                Err(format!("!{word} is unknown, or for admins only. !help lists the commands."))
            }
        }
    }

    /// A command's usage. In chat, it is followed by the other words that the caller has for it.
    pub fn explain(self, spec: &CommandSpec) -> String {
        let Some((mode, own)) = self.mode else { return spec.usage() };
        let own = own.into_iter().flat_map(|own| own.keys()).map(String::as_str);
        let built_in = spec.aliases.iter().copied().chain(aliases::words_of(mode));
        let mut words: Vec<&str> = built_in.collect();
        words.extend(own);
        let means_it = |word: &&str| {
            self.look_up(word).is_ok_and(|found| std::ptr::eq(found.spec, spec) && found.arguments.is_empty())
        };
        let others: String = words.into_iter().filter(means_it).map(|word| format!(" !{word}")).collect();
        format!("!{}.{}{others}", spec.usage(), if others.is_empty() { "" } else { " Also:" })
    }

    /// Explains `topic`, or else lists the players' commands.
    pub fn player_help(self, topic: &str) -> String {
        self.look_up(topic).map(|found| self.explain(found.spec)).unwrap_or_else(|_| {
            let names = player_command_names().collect::<Vec<_>>().join(", ");
            format!("Commands begin with !, / or . and are: {names}.\n!help COMMAND explains one.")
        })
    }

    /// Explains `topic`, or else every admin's command that the caller has.
    pub fn admin_help(self, topic: &str) -> String {
        self.look_up(topic).map(|found| found.spec.usage()).unwrap_or_else(|_| {
            let commands = self.commands().filter(|spec| spec.is_for_admins());
            commands.map(CommandSpec::usage).collect::<Vec<_>>().join("\n")
        })
    }
}

/// The first word, and the rest.
pub(crate) fn split(line: &str) -> (&str, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word, rest.trim_start())
}

#[cfg(test)]
mod tests;
