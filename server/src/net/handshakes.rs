//! Which new connections get a handshake, and when.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use quinn_proto::{ConnectionHandle, Incoming};

use crate::address_limit::AddressLimit;
use crate::rate_limiter::RateLimiter;

/// 250 a second. A handshake is done between ticks, but the join that follows it is not.
const HANDSHAKES: RateLimiter = RateLimiter::new(4, Duration::from_millis(4));
/// Waiting and under way.
pub(super) const MAX_HANDSHAKES: usize = 1024;
/// Beyond this many at once, clients must first prove their address, so forged ones cannot hold every place.
const UNPROVEN_HANDSHAKES: usize = 256;

pub(super) enum Verdict {
    Wait,
    ProveAddress,
    Refuse,
}

pub(super) struct HandshakeQueue {
    limit: AddressLimit,
    pace: RateLimiter,
    waiting: VecDeque<Incoming>,
    /// With the address if it is proven. Otherwise a forger could use up another's share.
    under_way: Vec<(ConnectionHandle, Option<SocketAddr>)>,
}

pub(super) fn proven_address(incoming: &Incoming) -> Option<SocketAddr> {
    incoming.remote_address_validated().then(|| incoming.remote_address())
}

impl HandshakeQueue {
    pub fn new(limit: AddressLimit) -> Self {
        Self { limit, pace: HANDSHAKES, waiting: VecDeque::new(), under_way: Vec::new() }
    }

    pub fn verdict_on(&self, incoming: &Incoming) -> Verdict {
        let count = self.waiting.len() + self.under_way.len();
        let waiting = self.waiting.iter().filter_map(proven_address);
        let others = waiting.chain(self.under_way.iter().filter_map(|&(_, address)| address));
        match proven_address(incoming) {
            None if count >= UNPROVEN_HANDSHAKES => Verdict::ProveAddress,
            Some(address) if count >= MAX_HANDSHAKES || self.limit.is_reached(address, others) => {
                Verdict::Refuse
            }
            _ => Verdict::Wait,
        }
    }

    pub fn queue(&mut self, incoming: Incoming) {
        self.waiting.push_back(incoming);
    }

    /// Whose turn it is, if it is anyone's.
    pub fn next(&mut self, now: Duration) -> Option<Incoming> {
        self.waiting.pop_front_if(|_| self.pace.take(now))
    }

    pub fn begin(&mut self, handle: ConnectionHandle, proven: Option<SocketAddr>) {
        self.under_way.push((handle, proven));
    }

    /// Frees the place of a handshake that has succeeded, or whose connection is gone.
    pub fn end(&mut self, handle: ConnectionHandle) {
        self.under_way.retain(|&(other, _)| other != handle);
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || !self.under_way.is_empty()
    }

    pub fn take_waiting(&mut self) -> VecDeque<Incoming> {
        std::mem::take(&mut self.waiting)
    }
}
