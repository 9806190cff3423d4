//! Players' commands. Each gives the text of its answer, or of its refusal.

mod info;
mod practice;
mod words;

use std::time::Duration;

use surfd_movement::Action;
use surfd_protocol::control::ServerMessage;

use self::practice::Pick;
pub use self::words::command_names;
pub(crate) use self::words::split;
use super::wording::TOO_MANY_COMMANDS;
use super::{Asker, ClientId, Question, Request, Room};

/// Either is shown to the player. An empty one is not.
pub(crate) type Reply = Result<String, String>;

impl Room {
    pub(super) fn run_command(&mut self, now: Duration, id: ClientId, line: &str) {
        let Some(asker) = self.asker(id) else { return };
        let (command, arguments) = words::resolve(&self.settings.house, &asker.mode, line);
        let (Ok(text) | Err(text)) = self.obey(now, asker, &command, &arguments);
        self.notify(id, &text);
    }

    fn obey(&mut self, now: Duration, asker: Asker, command: &str, arguments: &str) -> Reply {
        let id = asker.id;
        if let Some(question) = self.question(id, command, arguments)? {
            self.spend_slow_command(now, id)?;
            self.outbox.requests.push_back(Request::Answer(asker, question));
            return Ok(String::new());
        }
        match command {
            "hide" | "showzones" | "jumpstats" => {
                self.have_client_perform(id, command);
                Ok(String::new())
            }
            "prev" => self.go_to_checkpoint(now, id, Pick::Previous),
            "next" => self.go_to_checkpoint(now, id, Pick::Next),
            "loadloc" if arguments.is_empty() => self.load_location(now, id, Pick::Current),
            "loadloc" => self.load_location(now, id, Pick::Number(number(arguments)?)),
            "prevloc" => self.load_location(now, id, Pick::Previous),
            "nextloc" => self.load_location(now, id, Pick::Next),
            "goto" => self.go_to_player(now, id, arguments),
            "measure" => self.measure(id),
            "repeat" => self.toggle_repeat(id),
            "mode" => self.change_mode(now, &asker, arguments),
            "courses" | "mapinfo" => Ok(self.describe_map()),
            "spec" => self.spend_slow_command(now, id).and_then(|()| self.spectate(id, arguments)),
            "unspec" => Ok(if self.stop_watching(id) { "" } else { "You are not spectating." }.into()),
            "specs" => Ok(self.list_spectators(id)),
            "rtv" => self.rock_the_vote(now, &asker),
            "nominate" => self.nominate(&asker, arguments),
            "vote" => self.vote(now, &asker, number(arguments)?),
            "timeleft" => Ok(self.describe_time_left(now)),
            "nextmap" => Ok(self.describe_next_map()),
            "key" => Ok(format!("Your key is {}", asker.key)),
            "help" => Ok(words::help(&self.settings.house, &asker.mode, arguments)),
            _ if command_names().any(|name| name == command) => self.act(&asker, command, arguments),
            _ if self.is_admin(asker.key) => {
                self.outbox.requests.push_back(Request::Admin(asker, format!("{command} {arguments}")));
                Ok(String::new())
            }
            _ => Err(format!("!{command} is unknown, or for admins only. !help lists the commands.")),
        }
    }

    /// An action runs inside a command, so that it is predicted, and only the client makes commands.
    fn act(&mut self, asker: &Asker, command: &str, arguments: &str) -> Reply {
        let takes_number = matches!(command, "stage" | "bonus");
        let line = if takes_number { format!("{command} {arguments}") } else { command.into() };
        match Action::from_name(line.trim_end()) {
            None => return Err(words::help(&self.settings.house, &asker.mode, command)),
            Some(Action::Pause) => {}
            Some(_) => drop(self.stop_watching(asker.id)),
        }
        self.have_client_perform(asker.id, line.trim_end());
        Ok(String::new())
    }

    pub(super) fn have_client_perform(&mut self, id: ClientId, command: &str) {
        self.outbox.tell(id, &ServerMessage::Perform { command: command.into() });
    }

    /// What a command asks of the records, if anything. Without a number it is about the player's own track.
    fn question(&self, id: ClientId, command: &str, arguments: &str) -> Result<Option<Question>, String> {
        let own_track = self.player(id).and_then(|player| player.state).map_or(0, |state| state.timer.track);
        let track = |text: &str| if text.is_empty() { Ok(own_track) } else { number(text) };
        Ok(Some(match (command, split(arguments)) {
            ("pb", _) => Question::OwnBest { track: track(arguments)? },
            ("wr", _) => Question::Record { track: track(arguments)? },
            ("maptop", _) => Question::Board { track: track(arguments)?, pro: false },
            ("protop", _) => Question::Board { track: track(arguments)?, pro: true },
            ("splits", _) => Question::Splits { track: track(arguments)? },
            ("rank", _) => Question::Rank,
            ("top", _) => Question::TopPlayers,
            ("recent", _) => Question::RecentRecords,
            ("replay", ("pb", rest)) => Question::WatchOwnBest { track: track(rest)? },
            ("replay", (run, _)) if run.starts_with('#') => Question::WatchRun { id: number(run)? },
            ("replay", _) => Question::WatchRecord { track: track(arguments)? },
            _ => return Ok(None),
        }))
    }

    fn spend_slow_command(&mut self, now: Duration, id: ClientId) -> Result<(), String> {
        let is_allowed = self.member_mut(id).is_some_and(|member| member.slow_commands.take(now));
        if is_allowed { Ok(()) } else { Err(TOO_MANY_COMMANDS.into()) }
    }

    fn change_mode(&mut self, now: Duration, asker: &Asker, wanted: &str) -> Reply {
        let wanted = wanted.to_lowercase();
        if self.settings.rules_of(&wanted).is_none() || wanted == asker.mode {
            let modes: Vec<&str> = self.settings.modes().collect();
            return Err(format!("You play {}. The modes on this map: {}.", asker.mode, modes.join(", ")));
        }
        self.spend_slow_command(now, asker.id)?;
        self.timeline(asker.id)?;
        let reply = format!("You now play {wanted}, which has its own boards.");
        if let Some(member) = self.member_mut(asker.id) {
            member.wanted_mode = Some(wanted);
        }
        self.stop_watching(asker.id);
        self.spawn(asker.id, None);
        Ok(reply)
    }

    fn toggle_repeat(&mut self, id: ClientId) -> Reply {
        let member = self.member_mut(id).ok_or_else(String::new)?;
        member.repeats ^= true;
        Ok(if member.repeats { "You will restart after each finish." } else { "Repeating is off." }.into())
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.trim_start_matches('#').parse().map_err(|_| format!("That takes a number, not \"{text}\"."))
}
