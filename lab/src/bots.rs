//! Joining bots to a server over real sockets.

use std::net::SocketAddr;

use surfd_client_sim::bots::{Duplex, Swarm};

use crate::net_args::socket_for;

/// Bots that may be joining at once, so that a slow server is not buried in handshakes.
pub(crate) const JOINING_AT_ONCE: usize = 512;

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
