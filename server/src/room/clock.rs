//! The room's ticks. Each is due at a whole multiple of the tick length, so rounding never adds up.

use std::time::Duration;

use surfd_protocol::WINDOW;

use super::player::RoomTick;

/// Ticks further behind than this are skipped. No connection outlives such a stall.
const MAX_CATCH_UP: Duration = Duration::from_secs(10);

pub(super) struct Clock {
    tick_ns: u32,
    ticks: u64,
    /// The count and the time of the last tick before the present length was set.
    origin: (u64, Duration),
    /// How much longer than usual fills wait, and until when.
    grace: Duration,
    grace_ends: Duration,
}

impl Clock {
    pub fn new(tick_ns: u32) -> Self {
        Self {
            tick_ns,
            ticks: 0,
            origin: (0, Duration::ZERO),
            grace: Duration::ZERO,
            grace_ends: Duration::ZERO,
        }
    }

    pub fn set_tick(&mut self, tick_ns: u32) {
        (self.origin, self.tick_ns) = ((self.ticks, self.time_of(self.ticks)), tick_ns);
    }

    fn time_of(&self, tick: u64) -> Duration {
        self.origin.1 + Duration::from_nanos((tick - self.origin.0) * u64::from(self.tick_ns))
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn next_due(&self) -> Duration {
        self.time_of(self.ticks + 1)
    }

    /// The nominal time of the tick that `now` falls in.
    pub fn round_down(&self, now: Duration) -> Duration {
        now - Duration::from_nanos(
            (now.saturating_sub(self.origin.1).as_nanos() % u128::from(self.tick_ns)) as u64,
        )
    }

    /// How late the next tick is, if a whole tick or more. For one window, fills then wait that much longer,
    /// since commands that look missing may only be in the server's own socket. They do not stop altogether,
    /// or a server that overran often would let silent players hang in the air.
    pub fn check_overrun(&mut self, now: Duration) -> Option<Duration> {
        let late = now.checked_sub(self.next_due()).filter(|late| late.as_nanos() >= self.tick_ns.into())?;
        if late > self.grace || self.next_due() >= self.grace_ends {
            (self.grace, self.grace_ends) = (late, now + WINDOW);
        }
        self.skip(late.saturating_sub(MAX_CATCH_UP));
        Some(late)
    }

    pub fn skip(&mut self, span: Duration) {
        self.ticks += u64::from(surfd_protocol::ticks_in(span, self.tick_ns));
    }

    pub fn next(&mut self, now: Duration) -> Option<RoomTick> {
        let time = Some(self.next_due()).filter(|&due| due <= now)?;
        self.ticks += 1;
        let grace = if time < self.grace_ends { self.grace } else { Duration::ZERO };
        Some(RoomTick { time, length_ns: self.tick_ns, grace })
    }
}
