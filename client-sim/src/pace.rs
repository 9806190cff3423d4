//! When the client makes its commands.
//!
//! The two ends share no clock. The server reports slack, how early commands arrive, and the client runs a
//! little fast or slow to hold that near zero. The simulated tick length never changes.

use std::time::Duration;

use surfd_protocol::{WINDOW, ticks_in};

/// Two hundred times the drift of an ordinary crystal, and too little for a player to feel.
const MAX_RATE_CHANGE: f64 = 0.02;
/// The smoothed slack, in seconds, at which the rate changes most. Less, and the rate hunts at high ping.
const FULL_CHANGE_SLACK: f64 = 0.05;
const SMOOTHING: f64 = 0.1;
/// Slack beyond this would take too long to pace away, so the client skips forward or pauses.
const JUMP_SLACK: Duration = Duration::from_millis(300);
/// Reports in a row that it takes, so that one delayed datagram causes no jump.
const JUMP_REPORTS: u8 = 4;
/// Reports that come this much nearer, in seconds, are of a queue that is emptying, and start the count again.
const JUMP_SPREAD: f64 = 0.1;
/// A command owed for longer may reach the server after its fill has run, and is made as that fill in any case, since
/// the keys that are held now say nothing of then.
const FRESH: Duration = WINDOW.checked_sub(Duration::from_millis(100)).unwrap();
/// Beyond the server's limit of lateness. A longer stall is not simulated: a snapshot brings the client back instead.
const MAX_OWED: Duration = Duration::from_millis(3500);
/// The server's count begins with the first datagram that reaches it. Any lead built up before that must be
/// waited out afterwards, so the client makes no more than this until it is heard. Longer than any real ping.
const MAX_UNHEARD: Duration = Duration::from_secs(2);

pub(crate) struct Pace {
    tick_ns: u32,
    max_lateness: Duration,
    /// The number, with its fraction, of the command that should be the newest by `updated`.
    target: f64,
    updated: Option<Duration>,
    /// What `target` is raised to at the next advance, if time alone does not take it there.
    floor: u32,
    /// In seconds.
    slack: f64,
    /// Their count, and the first of them in seconds.
    far_reports: (u8, f64),
    /// Reports about commands up to this one have been used, or predate the last jump.
    heeded: u32,
}

/// Commands to make now, in this order.
pub(crate) struct DueCommands {
    pub fills: u32,
    pub fresh: u32,
}

impl Pace {
    pub fn new(tick_ns: u32, max_lateness: Duration) -> Self {
        Self {
            tick_ns,
            max_lateness,
            target: 1.0,
            updated: None,
            floor: 0,
            slack: 0.0,
            far_reports: (0, 0.0),
            heeded: 0,
        }
    }

    fn tick_seconds(&self) -> f64 {
        f64::from(self.tick_ns) / 1e9
    }

    fn commands_per_second(&self) -> f64 {
        (1.0 - MAX_RATE_CHANGE * (self.slack / FULL_CHANGE_SLACK).clamp(-1.0, 1.0)) / self.tick_seconds()
    }

    pub fn advance(&mut self, now: Duration, newest: u32) -> DueCommands {
        let elapsed = now.saturating_sub(self.updated.replace(now).unwrap_or(now));
        self.target += elapsed.as_secs_f64() * self.commands_per_second();
        if (self.target as u32).saturating_sub(newest) > ticks_in(self.max_lateness + MAX_OWED, self.tick_ns)
        {
            self.target = newest.into();
        }
        if self.heeded == 0 {
            self.target = self.target.min(ticks_in(MAX_UNHEARD, self.tick_ns).into());
        }
        self.target = self.target.max(std::mem::take(&mut self.floor).into());
        let owed = (self.target as u32).saturating_sub(newest);
        let fresh = owed.min(ticks_in(FRESH, self.tick_ns).max(1));
        DueCommands { fills: owed - fresh, fresh }
    }

    /// The server has run fills up to command `number`, so the one due there is at least its limit further.
    pub fn resync(&mut self, number: u32) {
        self.floor = number.saturating_add(ticks_in(self.max_lateness, self.tick_ns));
    }

    /// When the command after `newest` falls due.
    pub fn next_due(&self, newest: u32) -> Duration {
        let seconds = (f64::from(newest) + 1.0 - self.target).max(0.0) / self.commands_per_second();
        // Rounded up, or a caller that wakes on time could find nothing due yet.
        self.updated
            .map_or(Duration::ZERO, |updated| updated + Duration::from_nanos((seconds * 1e9) as u64 + 1))
    }

    /// The server says that command `number` arrived `slack` ticks early. `newest` is the client's own.
    pub fn report(&mut self, number: u32, slack: i16, newest: u32) {
        if number <= self.heeded {
            return;
        }
        self.heeded = number;
        let seconds = f64::from(slack) * self.tick_seconds();
        // Or the backlog of one outage would hurry the client for seconds.
        let limit = JUMP_SLACK.as_secs_f64();
        self.slack += SMOOTHING * (seconds.clamp(-limit, limit) - self.slack);
        self.far_reports = match self.far_reports {
            _ if seconds.abs() <= limit => (0, 0.0),
            (count @ 1.., first) if seconds.abs() > first.abs() - JUMP_SPREAD => (count + 1, first),
            _ => (1, seconds),
        };
        if self.far_reports.0 == JUMP_REPORTS {
            self.target -= f64::from(slack);
            (self.slack, self.far_reports, self.heeded) = (0.0, (0, 0.0), newest);
        }
    }
}
