//! Changes that the server makes to a player, applied at the command where the client applied them.

use std::collections::VecDeque;
use std::time::Duration;

use surfd_movement::{Order, Void};
use surfd_protocol::control::ServerMessage;
use surfd_protocol::encode_order;

use super::session::Session;
use super::{ClientId, Player, Room};

/// Orders that a player may leave unclaimed at once.
const MAX_PENDING: usize = 64;
/// How long a client has to claim an order, beyond its round trip and the longest outage that it may have.
const ORDER_GRACE: Duration = Duration::from_millis(1500);
/// Clients can stretch their round trip at will, so it extends the grace by no more than this.
const MAX_ORDER_ROUND_TRIP: Duration = Duration::from_secs(1);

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

impl Room {
    /// Changes a player without a misprediction: the client applies the order first, and the server at the
    /// same command. One that the client ignores is forced. If it is of a kind that voids a run, it
    /// does so at once.
    ///
    /// Gives `false` if the client is not playing, or has 64 orders unclaimed.
    pub fn order(&mut self, now: Duration, id: ClientId, order: Order) -> bool {
        let delay = |player: &Player| player.max_lateness() + player.round_trip().min(MAX_ORDER_ROUND_TRIP);
        self.issue(id, order, now + ORDER_GRACE + self.player(id).map_or(Duration::ZERO, delay))
    }

    /// Like [`Room::order`], but applied at the player's next command, at the price of a correction.
    pub fn force_order(&mut self, id: ClientId, order: Order) -> bool {
        self.issue(id, order, Duration::ZERO)
    }

    fn issue(&mut self, id: ClientId, order: Order, deadline: Duration) -> bool {
        let mut encoded = Vec::new();
        encode_order(&order, &mut encoded);
        let Some(Session { player: Some(player), epoch, .. }) = self.sessions.get_mut(id) else {
            return false;
        };
        let Some(number) = player.issue(order, deadline) else { return false };
        self.outbox.send(id, &ServerMessage::Order { epoch: *epoch, number, order: encoded });
        true
    }
}
