//! One direction of a connection, as QUIC presents it: datagrams that may be lost, and streams that are not.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use fastrand::Rng;

use super::{Counts, ms};

/// What a path does to packets.
#[derive(Clone, Copy)]
pub struct LinkQuality {
    pub delay: Duration,
    pub jitter: Duration,
    pub loss: f32,
    pub duplication: f32,
    /// The largest datagram that gets through.
    pub mtu: usize,
    pub outage_ends: Duration,
}

impl LinkQuality {
    pub fn fair(delay: Duration) -> Self {
        Self { delay, jitter: ms(0), loss: 0.0, duplication: 0.0, mtu: usize::MAX, outage_ends: ms(0) }
    }

    fn arrival(&self, now: Duration, rng: &mut Rng) -> Duration {
        now + self.delay + self.jitter.mul_f32(rng.f32())
    }
}

/// In order of arrival.
#[derive(Default)]
pub struct LinkDirection(VecDeque<(Duration, Bytes)>);

impl LinkDirection {
    pub fn send_datagram(
        &mut self,
        now: Duration,
        bytes: Bytes,
        quality: &LinkQuality,
        rng: &mut Rng,
        counts: &mut Counts,
    ) {
        if now < quality.outage_ends {
            return counts.add("datagrams lost in an outage", true);
        } else if bytes.len() > quality.mtu {
            return counts.add("datagrams lost to the MTU", true);
        }
        let copies = u8::from(rng.f32() >= quality.loss) + u8::from(rng.f32() < quality.duplication);
        for _ in 0..copies {
            let arrival = quality.arrival(now, rng);
            self.0.insert(self.0.partition_point(|(other, _)| *other <= arrival), (arrival, bytes.clone()));
        }
    }

    /// Cuts the bytes anywhere. A loss costs a round trip, and holds up all that follows.
    pub fn send_reliably(&mut self, now: Duration, mut bytes: Bytes, quality: &LinkQuality, rng: &mut Rng) {
        for part in [bytes.split_to(rng.usize(..bytes.len())), bytes] {
            let mut sent = now.max(quality.outage_ends);
            while rng.f32() < quality.loss {
                sent += 2 * quality.delay + ms(30);
            }
            self.0.push_back((quality.arrival(sent, rng), part));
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
