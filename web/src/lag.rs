//! Ping, jitter and loss that the player adds. A page cannot reach below QUIC, so this works above it.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;
use serde::Deserialize;

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lag {
    /// There and back.
    ping_ms: f64,
    /// The most that a packet is early or late, each way.
    jitter_ms: f64,
    /// Each way.
    loss_percent: f64,
}

/// One direction. Nothing overtakes.
pub struct Pipe {
    rng: Rng,
    datagrams: VecDeque<(Duration, Vec<u8>)>,
    stream: VecDeque<(Duration, Vec<u8>)>,
}

impl Pipe {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), datagrams: VecDeque::new(), stream: VecDeque::new() }
    }

    /// The delay, and whether the packet is lost.
    fn fate(&mut self, lag: Lag) -> (Duration, bool) {
        let ms = lag.ping_ms / 2.0 + lag.jitter_ms * (2.0 * self.rng.f64() - 1.0);
        (Duration::from_secs_f64(ms.clamp(0.0, 1e4) / 1e3), self.rng.f64() * 100.0 < lag.loss_percent)
    }

    pub fn send_datagram(&mut self, now: Duration, lag: Lag, bytes: Vec<u8>) {
        if let (delay, false) = self.fate(lag) {
            let ahead = self.datagrams.back().map_or(Duration::ZERO, |(due, _)| *due);
            self.datagrams.push_back((ahead.max(now + delay), bytes));
        }
    }

    /// A loss costs the round trip that sending again would take.
    pub fn send_stream(&mut self, now: Duration, lag: Lag, bytes: Vec<u8>) {
        let (delay, is_lost) = self.fate(lag);
        self.stream.push_back((now + if is_lost { delay * 3 } else { delay }, bytes));
    }

    pub fn has_due(&self, now: Duration) -> bool {
        [&self.datagrams, &self.stream].iter().any(|queue| queue.front().is_some_and(|(due, _)| *due <= now))
    }

    /// With the time at which it arrived.
    pub fn next_datagram(&mut self, now: Duration) -> Option<(Duration, Vec<u8>)> {
        self.datagrams.pop_front_if(|(due, _)| *due <= now)
    }

    pub fn stream(&mut self, now: Duration) -> Vec<u8> {
        std::iter::from_fn(|| self.stream.pop_front_if(|(due, _)| *due <= now))
            .flat_map(|(_, bytes)| bytes)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn datagrams_are_delayed_and_lost_as_asked_and_the_stream_stays_whole() {
        let (mut pipe, lag) = (Pipe::new(1), Lag { ping_ms: 200.0, jitter_ms: 30.0, loss_percent: 20.0 });
        for number in 0..=255 {
            let now = Duration::from_millis(number.into());
            pipe.send_datagram(now, lag, vec![number]);
            pipe.send_stream(now, lag, vec![number]);
        }
        assert!(pipe.next_datagram(Duration::from_millis(69)).is_none());
        let arrived = Vec::from_iter(std::iter::from_fn(|| pipe.next_datagram(Duration::from_millis(386))));
        assert!(arrived.is_sorted() && (180..230).contains(&arrived.len()), "{}", arrived.len());
        assert_eq!(pipe.stream(Duration::MAX), Vec::from_iter(0..=255));
    }
}
