//! This machine's bots, on real sockets.

use std::net::SocketAddr;

use surfd_client_sim::bots::{Duplex, Swarm, SwarmSettings};

use super::stage::Segment;
use crate::net_args::socket_for;

/// Bots that may be joining at once, so that a slow server is not buried in handshakes.
const JOINING_AT_ONCE: usize = 512;

pub struct Crowd {
    pub swarm: Swarm,
    server: SocketAddr,
    /// Bots take them in turn.
    links: Vec<Duplex>,
    segment: Segment,
    added: usize,
}

impl Crowd {
    pub fn new(settings: SwarmSettings, links: Vec<Duplex>, segment: Segment) -> Self {
        Self { server: settings.server, swarm: Swarm::new(settings), links, segment, added: 0 }
    }

    /// One bot always stays, to ask the server for its figures.
    pub fn share_of(&self, bots: usize) -> usize {
        self.segment.share_of(bots).max(1)
    }

    /// Moves towards this machine's share of `bots`, and tells whether it got there.
    pub fn resize(&mut self, bots: usize) -> anyhow::Result<bool> {
        let (share, Segment { number, count }) = (self.share_of(bots), self.segment);
        self.swarm.shrink_to(share);
        while self.swarm.size() < share && self.swarm.roll().joining < JOINING_AT_ONCE {
            // Each bot has the name, seed and link that it would have in a run on one machine.
            let socket = socket_for(self.server)?;
            for _ in 1..if self.added == 0 { number } else { count } {
                self.swarm.skip();
            }
            self.swarm.add(socket, self.links[(self.added * count + number - 1) % self.links.len()]);
            self.added += 1;
        }
        Ok(self.swarm.size() == share)
    }
}

/// Adds `count` bots on perfect links and gives the number that joined. The first goes alone, since it fetches
/// the map for all, and if it fails the rest are not tried.
pub async fn join(swarm: &mut Swarm, server: SocketAddr, count: usize) -> anyhow::Result<usize> {
    for number in 1..=count {
        swarm.add(socket_for(server)?, Duplex::default());
        if swarm.settle(if number == 1 { 0 } else { JOINING_AT_ONCE }).await == 0 {
            return Ok(0);
        }
    }
    Ok(swarm.settle(0).await)
}
