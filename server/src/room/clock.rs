//! The room's ticks. Each is due at a whole multiple of the tick length, so rounding never adds up.

use std::time::Duration;

use surfd_protocol::WINDOW;

use super::player::Tick;

/// Ticks further behind than this are skipped. No connection outlives such a stall.
const MAX_CATCH_UP: Duration = Duration::from_secs(10);

pub(super) struct Clock {
    tick_ns: u32,
    ticks: u64,
    fills_resume_at: Duration,
}

impl Clock {
    pub fn new(tick_ns: u32) -> Self {
        Self { tick_ns, ticks: 0, fills_resume_at: Duration::ZERO }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn next_due(&self) -> Duration {
        Duration::from_nanos((self.ticks + 1) * u64::from(self.tick_ns))
    }

    /// The nominal time of the tick that `now` falls in.
    pub fn round_down(&self, now: Duration) -> Duration {
        now - Duration::from_nanos((now.as_nanos() % u128::from(self.tick_ns)) as u64)
    }

    /// How late the next tick is, if a whole tick or more. Fills then pause, since the commands that look
    /// missing may only be waiting in the server's own socket.
    pub fn check_overrun(&mut self, now: Duration) -> Option<Duration> {
        let late = now.checked_sub(self.next_due()).filter(|late| late.as_nanos() >= self.tick_ns.into())?;
        self.fills_resume_at = now + WINDOW;
        self.ticks += u64::from(surfd_protocol::ticks_in(late.saturating_sub(MAX_CATCH_UP), self.tick_ns));
        Some(late)
    }

    pub fn next(&mut self, now: Duration) -> Option<Tick> {
        let time = Some(self.next_due()).filter(|&due| due <= now)?;
        self.ticks += 1;
        Some(Tick { time, length_ns: self.tick_ns, may_fill: time >= self.fills_resume_at })
    }
}
