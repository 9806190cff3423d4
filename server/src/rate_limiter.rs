//! Flood limits.

use std::time::Duration;

/// Lets a burst through, and after it one for each interval.
#[derive(Clone, Copy)]
pub(crate) struct RateLimiter {
    burst: u32,
    interval: Duration,
    /// When all that has been let through would have passed at the steady rate.
    cleared_at: Duration,
}

impl RateLimiter {
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, cleared_at: Duration::ZERO }
    }

    pub fn take(&mut self, now: Duration) -> bool {
        let cleared_at = self.cleared_at.max(now) + self.interval;
        let is_allowed = cleared_at <= now + self.interval * self.burst;
        if is_allowed {
            self.cleared_at = cleared_at;
        }
        is_allowed
    }

    /// As if `count` of those that were let through had not come.
    pub fn give_back(&mut self, count: u32) {
        self.cleared_at = self.cleared_at.saturating_sub(self.interval * count);
    }
}
