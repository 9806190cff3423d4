//! This machine's bots, on real sockets.

use std::net::SocketAddr;

use surfd_client_sim::bots::{Duplex, Swarm, SwarmSettings};

use super::stage::Segment;
use super::threads::Threads;
use crate::bots::JOINING_AT_ONCE;
use crate::net_args::socket_for;

pub struct LocalBots {
    pub swarm: Swarm,
    pub threads: Threads,
    server: SocketAddr,
    /// Bots take them in turn.
    links: Vec<Duplex>,
    segment: Segment,
    added: usize,
}

impl LocalBots {
    pub fn new(settings: SwarmSettings, links: Vec<Duplex>, segment: Segment, threads: usize) -> Self {
        Self {
            server: settings.server,
            swarm: Swarm::new(settings),
            threads: Threads::new(threads),
            links,
            segment,
            added: 0,
        }
    }

    /// One bot always stays, to ask the server for its figures.
    pub fn share_of(&self, bots: usize) -> usize {
        self.segment.share_of(bots).max(1)
    }

    /// Moves towards this machine's share of `bots`, and tells whether it got there.
    pub fn resize(&mut self, bots: usize) -> anyhow::Result<bool> {
        let (share, Segment { number, count }) = (self.share_of(bots), self.segment);
        self.swarm.shrink_to(share);
        while self.swarm.size() < share && self.swarm.counts().joining < JOINING_AT_ONCE {
            let thread = self.threads.for_bot(self.swarm.size())?;
            let _on_thread = thread.enter();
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
