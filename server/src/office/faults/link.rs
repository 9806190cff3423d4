//! One direction of a connection, as QUIC presents it: datagrams that may be lost, and streams that are not.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use fastrand::Rng;

use super::{Tally, ms};

/// What a path does to packets.
#[derive(Clone, Copy)]
pub struct Weather {
    pub delay: Duration,
    pub jitter: Duration,
    pub loss: f32,
    pub duplication: f32,
    /// The largest datagram that gets through.
    pub mtu: usize,
    pub outage_ends: Duration,
}

impl Weather {
    pub fn fair(delay: Duration) -> Self {
        Self { delay, jitter: ms(0), loss: 0.0, duplication: 0.0, mtu: usize::MAX, outage_ends: ms(0) }
    }

    fn arrival(&self, now: Duration, rng: &mut Rng) -> Duration {
        now + self.delay + self.jitter.mul_f32(rng.f32())
    }
}

/// In order of arrival.
#[derive(Default)]
pub struct Lane(VecDeque<(Duration, Bytes)>);

impl Lane {
    pub fn send_datagram(
        &mut self,
        now: Duration,
        bytes: Bytes,
        weather: &Weather,
        rng: &mut Rng,
        tally: &mut Tally,
    ) {
        if now < weather.outage_ends {
            return tally.add("datagrams lost in an outage", true);
        } else if bytes.len() > weather.mtu {
            return tally.add("datagrams lost to the MTU", true);
        }
        let copies = u8::from(rng.f32() >= weather.loss) + u8::from(rng.f32() < weather.duplication);
        for _ in 0..copies {
            let arrival = weather.arrival(now, rng);
            self.0.insert(self.0.partition_point(|(other, _)| *other <= arrival), (arrival, bytes.clone()));
        }
    }

    /// Cuts the bytes anywhere. A loss costs a round trip, and holds up all that follows.
    pub fn send_reliably(&mut self, now: Duration, mut bytes: Bytes, weather: &Weather, rng: &mut Rng) {
        for part in [bytes.split_to(rng.usize(..bytes.len())), bytes] {
            let mut sent = now.max(weather.outage_ends);
            while rng.f32() < weather.loss {
                sent += 2 * weather.delay + ms(30);
            }
            self.0.push_back((weather.arrival(sent, rng), part));
        }
    }

    pub fn receive(&mut self, now: Duration) -> Option<Bytes> {
        self.0.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, bytes)| bytes)
    }

    pub fn clear_at(&self) -> Duration {
        self.0.iter().map(|(arrival, _)| *arrival).max().unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
