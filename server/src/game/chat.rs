//! What players type: chat within its flood limits, or a command.

use std::time::Duration;

use surfd_protocol::control::{MAX_CHAT_BYTES, ServerMessage, printable, shortened};

use super::access::sanction_on;
use super::wording::{TOO_MANY_COMMANDS, is_blank};
use super::{Game, GameEvent};
use crate::commands::is_bare_command;
use crate::rate_limiter::RateLimiter;
use crate::room::ClientId;

/// All players together. More than this could not be read, and costs players squared to send.
pub(super) const ROOM_CHAT: RateLimiter = RateLimiter::new(40, Duration::from_millis(50));
const MAX_NOTICE_BYTES: usize = 1024;

/// The command in a line, without its prefix. A line such as `...` or `.5 behind` is chat.
fn command_in(line: &str) -> Option<&str> {
    let mut chars = line.chars();
    match (chars.next()?, chars.next()) {
        ('!' | '/', Some(first)) if first.is_alphanumeric() => Some(&line[1..]),
        ('.', Some(first)) if first.is_alphabetic() => Some(&line[1..]),
        _ => is_bare_command(line).then_some(line),
    }
}

impl Game {
    pub(super) fn on_chat(&mut self, now: Duration, id: ClientId, text: &str) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let line = printable(shortened(text.trim(), MAX_CHAT_BYTES));
        if text.trim().len() > MAX_CHAT_BYTES && member.warnings.take(now) {
            let text = format!("That line was cut to {MAX_CHAT_BYTES} bytes.");
            self.room.send(id, &ServerMessage::Notice { text });
        }
        let mute = sanction_on(&self.sanctions.mutes, member);
        let refusal = match (command_in(&line), mute) {
            _ if is_blank(text) => return,
            (Some(command), _) if member.commands.take(now) => return self.run_command(now, id, command),
            (Some(_), _) => TOO_MANY_COMMANDS,
            (None, Some(mute)) => &mute.message,
            (None, None) if member.chat.take(now) && self.chat_limit.take(now) => {
                let (name, key) = (member.name.clone(), member.key);
                let admin = self.rights(key).is_staff();
                self.chat_lines += 1;
                self.room.broadcast(&ServerMessage::Chat { name, admin, text: line.clone() });
                return self.events.push_back(GameEvent::Said { id, text: line });
            }
            (None, None) => "Too much chat: that line was not sent.",
        };
        if member.warnings.take(now) {
            self.room.send(id, &ServerMessage::Notice { text: refusal.into() });
        }
    }

    /// Gives a player a notice for each line of `text`.
    pub(super) fn send_notice(&mut self, id: ClientId, text: &str) {
        notices(text).for_each(|notice| self.room.send(id, &notice));
    }

    /// Gives everyone a notice for each line of `text`.
    pub(super) fn announce(&mut self, text: &str) {
        notices(text).for_each(|notice| self.room.broadcast(&notice));
    }
}

fn notices(text: &str) -> impl Iterator<Item = ServerMessage> {
    text.lines().map(|line| ServerMessage::Notice { text: shortened(line, MAX_NOTICE_BYTES).into() })
}
