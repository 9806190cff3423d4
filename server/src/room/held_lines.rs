//! What a player types while their commands are behind. It waits its turn, or a `!loadloc` typed after a finish would
//! overtake that finish and void it.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_protocol::WINDOW;

use super::Player;

/// Beyond this the oldest goes at once. Chat's own limits would refuse more.
const MAX_HELD: usize = 16;

/// Each with the time at which it came.
#[derive(Default)]
pub(super) struct HeldLines(VecDeque<(Duration, String)>);

impl HeldLines {
    /// Gives a line that is to be handled now.
    pub fn push(&mut self, now: Duration, player: Option<&Player>, line: String) -> Option<String> {
        if self.0.is_empty() && lateness(now, player) <= WINDOW {
            return Some(line);
        }
        let oldest = if self.0.len() == MAX_HELD { self.0.pop_front() } else { None };
        self.0.push_back((now, line));
        oldest.map(|(_, line)| line)
    }

    /// The next line, once the commands that were due when it came have run.
    pub fn pop(&mut self, now: Duration, player: Option<&Player>) -> Option<String> {
        self.0.pop_front_if(|(came, _)| *came + lateness(now, player) <= now).map(|(_, line)| line)
    }
}

fn lateness(now: Duration, player: Option<&Player>) -> Duration {
    player.map_or(Duration::ZERO, |player| player.lateness(now))
}
