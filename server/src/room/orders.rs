//! Changes that the server makes to a player, applied at the command where the client applied them.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_movement::{Order, Void};

/// Orders that a player may leave unclaimed at once.
const MAX_PENDING: usize = 64;

pub(super) struct Orders {
    applied: u16,
    /// With the time at which each is forced.
    pending: VecDeque<(Order, Duration)>,
    /// Wrapping, as snapshots carry it.
    pub forced: u8,
}

/// Why a run would not count after `order`.
pub(super) fn void_of(order: &Order) -> Option<Void> {
    order.voids_run().then_some(if matches!(order, Order::Load(_)) { Void::Practice } else { Void::Moved })
}

impl Orders {
    pub fn new(applied: u16) -> Self {
        Self { applied, pending: VecDeque::new(), forced: 0 }
    }

    /// Gives the order's number, or `None` if too many are waiting.
    pub fn issue(&mut self, order: Order, deadline: Duration) -> Option<u16> {
        if self.pending.len() == MAX_PENDING {
            return None;
        }
        // Orders apply in sequence, so an urgent one hurries those before it.
        self.pending.iter_mut().for_each(|(_, earlier)| *earlier = deadline.min(*earlier));
        self.pending.push_back((order, deadline));
        Some(self.applied.wrapping_add(self.pending.len() as u16))
    }

    /// The next order to apply before a command that claims `claimed` of them.
    pub fn next(&mut self, now: Duration, claimed: u16) -> Option<Order> {
        let is_claimed = claimed.wrapping_sub(self.applied).cast_signed() > 0;
        let (order, _) = self.pending.pop_front_if(|(_, deadline)| is_claimed || now >= *deadline)?;
        self.applied = self.applied.wrapping_add(1);
        self.forced = self.forced.wrapping_add(u8::from(!is_claimed));
        Some(order)
    }

    pub fn pending_void(&self) -> Option<Void> {
        self.pending.iter().find_map(|(order, _)| void_of(order))
    }
}
