//! The room's answer to a load tester that asks how it is doing.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_protocol::ServerFigures;
use surfd_protocol::control::ServerMessage;

use super::{ClientId, Room};
use crate::rate_limiter::RateLimiter;
use crate::usage::ProcessUsage;

/// Sixteen seconds at 128 ticks.
const MAX_TICKS_KEPT: usize = 2048;
pub(super) const CLIENT_REQUESTS: RateLimiter = RateLimiter::new(4, Duration::from_millis(750));
/// Enough for a test from thirty machines.
const ROOM_REQUESTS: RateLimiter = RateLimiter::new(32, Duration::from_millis(30));

pub(super) struct TickStats {
    ticks: u64,
    tick_micros: VecDeque<u32>,
    limit: RateLimiter,
    /// Each with the tick asked from.
    requesters: Vec<(ClientId, u64)>,
}

impl Default for TickStats {
    fn default() -> Self {
        let tick_micros = VecDeque::with_capacity(MAX_TICKS_KEPT);
        Self { ticks: 0, tick_micros, limit: ROOM_REQUESTS, requesters: Vec::new() }
    }
}

impl Room {
    pub(super) fn request_tick_stats(&mut self, now: Duration, id: ClientId, since_tick: u64) {
        if self.sessions.get_mut(id).is_some_and(|session| session.stats_limit.take(now))
            && self.tick_stats.limit.take(now)
        {
            self.tick_stats.requesters.push((id, since_tick));
        }
    }

    /// Notes how long the caller took over a tick, and answers whoever has asked. Only then is `usage` called.
    pub(crate) fn record_tick(
        &mut self,
        now: Duration,
        took: Duration,
        usage: impl FnOnce() -> Option<ProcessUsage>,
    ) {
        let TickStats { ticks, tick_micros, requesters, .. } = &mut self.tick_stats;
        if tick_micros.len() == MAX_TICKS_KEPT {
            tick_micros.pop_front();
        }
        tick_micros.push_back(took.as_micros().try_into().unwrap_or(u32::MAX));
        *ticks += 1;
        let usage = if requesters.is_empty() { return } else { usage() };
        for (id, since_tick) in requesters.drain(..) {
            let wanted = ticks.saturating_sub(since_tick).min(tick_micros.len() as u64) as usize;
            let figures = ServerFigures {
                uptime_ms: now.as_millis() as u64,
                tick_ns: self.config.tick_ns,
                players: self.joined.len() as u16,
                ticks: *ticks,
                overruns: self.counters.overruns,
                tick_micros: tick_micros.range(tick_micros.len() - wanted..).copied().collect(),
                cpu_ms: usage.map(|usage| usage.cpu.as_millis() as u64),
                resident_bytes: usage.map(|usage| usage.resident_bytes),
            };
            self.outbox.send(id, &ServerMessage::Figures { figures });
        }
    }
}
