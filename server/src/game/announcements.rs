//! Who has come, gone or been sanctioned. A wave of them is told in one line.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use surfd_protocol::PlayerKey;

use super::member::Member;
use crate::rate_limiter::RateLimiter;

/// For each kind of change, so that a wave of joins does not hold up the news of a kick.
const LINES: RateLimiter = RateLimiter::new(4, Duration::from_secs(3));
const NAMES_LISTED: usize = 3;

/// In the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    Left,
    Kicked,
    Banned,
    Joined,
    Muted,
    Unmuted,
}

impl Change {
    fn opposite(self) -> Self {
        match self {
            Self::Left | Self::Kicked | Self::Banned => Self::Joined,
            Self::Joined => Self::Left,
            Self::Muted => Self::Unmuted,
            Self::Unmuted => Self::Muted,
        }
    }

    fn verb(self, count: usize) -> String {
        let was = if count == 1 { "was" } else { "were" };
        match self {
            Self::Left => "left".into(),
            Self::Joined => "joined".into(),
            Self::Kicked => format!("{was} kicked"),
            Self::Banned => format!("{was} banned"),
            Self::Muted => format!("{was} muted"),
            Self::Unmuted => format!("{was} unmuted"),
        }
    }
}

struct Pending {
    /// Whether each is a bot comes first, so that people are listed before them.
    names: BTreeSet<(bool, String, PlayerKey)>,
    limit: RateLimiter,
}

#[derive(Default)]
pub(super) struct Announcements(BTreeMap<Change, Pending>);

impl Announcements {
    /// A change that undoes one still untold cancels it. That also bounds what can wait.
    pub fn add(&mut self, change: Change, member: &Member) {
        let who = (member.bot, member.name.clone(), member.key);
        let is_undone = self.0.get_mut(&change.opposite()).is_some_and(|pending| pending.names.remove(&who));
        if !is_undone || matches!(change, Change::Kicked | Change::Banned) {
            let pending = self.0.entry(change).or_insert(Pending { names: BTreeSet::new(), limit: LINES });
            pending.names.insert(who);
        }
    }

    pub fn poll_line(&mut self, now: Duration) -> Option<String> {
        self.0.iter_mut().find_map(|(change, Pending { names, limit })| {
            let count = names.len();
            (count > 0 && limit.take(now)).then(|| {
                format!(
                    "{} {}.",
                    list(std::mem::take(names).into_iter().map(|(_, name, _)| name)),
                    change.verb(count)
                )
            })
        })
    }
}

/// As in `Ann, Bo, Cy and 12 more`.
fn list(mut names: impl ExactSizeIterator<Item = String>) -> String {
    let mut listed: Vec<String> = names.by_ref().take(NAMES_LISTED).collect();
    let last =
        if names.len() > 0 { format!("{} more", names.len()) } else { listed.pop().unwrap_or_default() };
    if listed.is_empty() { last } else { format!("{} and {last}", listed.join(", ")) }
}
