//! What players type: chat within its flood limits, or a command.

use std::time::Duration;

use surfd_protocol::control::{MAX_CHAT_BYTES, ServerMessage, printable, shortened};

use super::door::bar_on;
use super::session::Session;
use super::wording::TOO_MANY_COMMANDS;
use super::{ClientId, Room, RoomEvent};
use crate::allowance::Allowance;

/// All players together. More than this could not be read, and costs players squared to send.
pub(super) const ROOM_CHAT: Allowance = Allowance::new(40, Duration::from_millis(50));
const MAX_NOTICE_BYTES: usize = 1024;
/// Typed without a prefix on every server.
const BARE_COMMANDS: [&str; 4] = ["rtv", "timeleft", "nextmap", "nominate"];

/// The command in a line, without its prefix. A line such as `...` or `.5 behind` is chat.
fn command_in(line: &str) -> Option<&str> {
    let mut chars = line.chars();
    match (chars.next()?, chars.next()) {
        ('!' | '/', Some(first)) if first.is_alphanumeric() => Some(&line[1..]),
        ('.', Some(first)) if first.is_alphabetic() => Some(&line[1..]),
        _ => BARE_COMMANDS.iter().any(|bare| line.eq_ignore_ascii_case(bare)).then_some(line),
    }
}

impl Room {
    pub(super) fn hear(&mut self, now: Duration, id: ClientId, text: &str) {
        let Some(Session { member: Some(member), visitor, .. }) = self.sessions.get_mut(id) else { return };
        let line = printable(shortened(text.trim(), MAX_CHAT_BYTES));
        let mute = bar_on(&self.bars.mutes, member.key, visitor.address);
        let refusal = match (command_in(&line), mute) {
            _ if line.is_empty() => return,
            (Some(command), _) if member.commands.take(now) => return self.run_command(now, id, command),
            (Some(_), _) => TOO_MANY_COMMANDS,
            (None, Some(mute)) => &mute.message,
            (None, None) if member.chat.take(now) && self.chat.take(now) => {
                let (name, admin) = (member.name.clone(), self.settings.house.admins.contains(&member.key));
                self.counters.chat_lines += 1;
                self.outbox.tell_all(&ServerMessage::Chat { name, admin, text: line.clone() });
                return self.outbox.events.push_back(RoomEvent::Said { id, text: line });
            }
            (None, None) => "Too much chat: that line was not sent.",
        };
        if member.warnings.take(now) {
            self.outbox.tell(id, &ServerMessage::Notice { text: refusal.into() });
        }
    }

    /// Gives a player a notice for each line of `text`.
    pub(crate) fn notify(&mut self, id: ClientId, text: &str) {
        if self.sessions.get(id).is_some() {
            notices(text).for_each(|notice| self.outbox.tell(id, &notice));
        }
    }

    /// Gives everyone a notice for each line of `text`.
    pub fn announce(&mut self, text: &str) {
        notices(text).for_each(|notice| self.outbox.tell_all(&notice));
    }
}

fn notices(text: &str) -> impl Iterator<Item = ServerMessage> {
    text.lines().map(|line| ServerMessage::Notice { text: shortened(line, MAX_NOTICE_BYTES).into() })
}
