//! The limits on open HTTP connections.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tokio::sync::Notify;
use tokio::time::Instant;

use crate::address_limit::AddressLimit;

const MAX_CONNECTIONS: usize = 256;
/// A browser opens six. A proxy on this machine has no limit.
const MAX_PER_ADDRESS: usize = 64;

pub(super) struct ConnectionLimiter {
    limit: AddressLimit,
    slots: Vec<Weak<Slot>>,
}

/// An open connection's place, which is free again once this is dropped.
pub(super) struct Slot {
    pub peer: SocketAddr,
    /// Whether a request is being worked on or its response is held up, and since when that has been so or not.
    activity: Mutex<(bool, Instant)>,
    eviction: Notify,
}

impl Slot {
    pub fn new(peer: SocketAddr) -> Arc<Self> {
        Arc::new(Self { peer, activity: Mutex::new((false, Instant::now())), eviction: Notify::new() })
    }

    fn activity(&self) -> MutexGuard<'_, (bool, Instant)> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_busy(&self, is_busy: bool) {
        *self.activity() = (is_busy, Instant::now());
    }

    /// Resolves when the place has gone to a newcomer.
    pub async fn evicted(&self) {
        self.eviction.notified().await;
    }
}

impl ConnectionLimiter {
    pub fn new(own: SocketAddr) -> Self {
        Self { limit: AddressLimit { max: MAX_PER_ADDRESS, own: own.ip() }, slots: Vec::new() }
    }

    /// When all places are taken, or all those of the peer's address, the connection that has been idle for
    /// longest gives way, so that no crowd can keep a health check out. `None` if all of that address's are busy.
    pub fn claim(&mut self, peer: SocketAddr) -> Option<Arc<Slot>> {
        let mut slots = Vec::from_iter(self.slots.iter().filter_map(Weak::upgrade));
        let has_its_share = self.limit.is_reached(peer, slots.iter().map(|slot| slot.peer));
        if has_its_share || slots.len() >= MAX_CONNECTIONS {
            let may_go = |slot: &Slot| {
                !has_its_share || self.limit.counts_together(peer, slot.peer) && !slot.activity().0
            };
            let candidates = (0..slots.len()).filter(|&index| may_go(&slots[index]));
            let idlest = candidates.min_by_key(|&index| *slots[index].activity())?;
            slots.remove(idlest).eviction.notify_one();
        }
        slots.push(Slot::new(peer));
        self.slots = slots.iter().map(Arc::downgrade).collect();
        slots.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_longest_idle_gives_way_and_one_at_work_does_not() {
        let mut limiter = ConnectionLimiter::new(([0, 0, 0, 0], 80).into());
        let mut claim = || limiter.claim(([127, 0, 0, 1], 1).into()).unwrap();
        let slots = Vec::from_iter((0..MAX_CONNECTIONS).map(|_| claim()));
        slots[0].set_busy(true);
        let _newcomer = claim();
        let is_evicted =
            async |slot: &Slot| tokio::time::timeout(Default::default(), slot.evicted()).await.is_ok();
        assert_eq!(
            [is_evicted(&slots[0]).await, is_evicted(&slots[1]).await, is_evicted(&slots[2]).await],
            [false, true, false]
        );
    }

    #[test]
    fn one_address_cannot_take_every_connection() {
        let mut limiter = ConnectionLimiter::new(([0, 0, 0, 0], 80).into());
        let mut claim_all = |ip: [u8; 4]| {
            Vec::from_iter(
                (0..100)
                    .filter_map(|port| limiter.claim((ip, port).into()))
                    .inspect(|slot| slot.set_busy(true)),
            )
        };
        let held = claim_all([192, 0, 2, 1]);
        assert_eq!(
            [held.len(), claim_all([192, 0, 2, 2]).len(), claim_all([127, 0, 0, 1]).len()],
            [64, 64, 100]
        );
        held[9].set_busy(false);
        assert_eq!(claim_all([192, 0, 2, 1]).len(), 1, "an idle one gives way");
        drop(held);
        assert_eq!(claim_all([192, 0, 2, 1]).len(), 64);
    }
}
