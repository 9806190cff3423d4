//! The limits on open HTTP connections.

use std::net::SocketAddr;
use std::sync::{Arc, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::address_limit::AddressLimit;

const MAX_CONNECTIONS: usize = 256;
/// A browser opens six. A proxy on this machine has no limit.
const MAX_PER_ADDRESS: usize = 64;

pub(super) struct ConnectionLimiter {
    free: Arc<Semaphore>,
    limit: AddressLimit,
    holders: Vec<Weak<SocketAddr>>,
}

impl ConnectionLimiter {
    pub fn new(own: SocketAddr) -> Self {
        let limit = AddressLimit { max: MAX_PER_ADDRESS, own: own.ip() };
        Self { free: Arc::new(Semaphore::new(MAX_CONNECTIONS)), limit, holders: Vec::new() }
    }

    pub async fn wait_for_one(&self) -> Option<OwnedSemaphorePermit> {
        self.free.clone().acquire_owned().await.ok()
    }

    /// Counts a connection against its address until the result is dropped, unless that has its share.
    pub fn claim(&mut self, peer: SocketAddr) -> Option<Arc<SocketAddr>> {
        self.holders.retain(|holder| holder.strong_count() > 0);
        let others = self.holders.iter().filter_map(|holder| Some(*holder.upgrade()?));
        let claim = (!self.limit.is_reached(peer, others)).then(|| Arc::new(peer))?;
        self.holders.push(Arc::downgrade(&claim));
        Some(claim)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_connection() {
        let mut limiter = ConnectionLimiter::new(([0, 0, 0, 0], 80).into());
        let mut claim_all =
            |ip: [u8; 4]| Vec::from_iter((0..100).filter_map(|port| limiter.claim((ip, port).into())));
        let held = claim_all([192, 0, 2, 1]);
        assert_eq!(
            [held.len(), claim_all([192, 0, 2, 2]).len(), claim_all([127, 0, 0, 1]).len()],
            [64, 64, 100]
        );
        drop(held);
        assert_eq!(claim_all([192, 0, 2, 1]).len(), 64);
    }
}
