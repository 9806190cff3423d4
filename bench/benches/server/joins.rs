//! A crowd that all connects in the same instant.

use std::time::{Duration, Instant};

use anyhow::ensure;
use quinn::{Runtime, TokioRuntime};
use surfd_client_sim::bots::{Link, Swarm, SwarmSettings, Trust};

use crate::served::{Build, Served};

const BOTS: usize = 500;

pub fn run() -> anyhow::Result<()> {
    let server = Served::start(&Build::own()?, "")?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let settings = SwarmSettings::new(server.address, Trust::new(None), 1);
        let mut swarm = Swarm::new(SwarmSettings { start_interval: Duration::ZERO, ..settings });
        let started = Instant::now();
        for _ in 0..BOTS {
            swarm.add(
                TokioRuntime.wrap_udp_socket(std::net::UdpSocket::bind("127.0.0.1:0")?)?,
                Link::default(),
            );
        }
        let (joined, seconds) = (swarm.settle(0).await, started.elapsed().as_secs_f64());
        ensure!(joined == BOTS, "only {joined} of {BOTS} joined");
        println!(
            "{BOTS} joins at once: all playing after {seconds:.2} s, {} overruns",
            server.metrics()?["overruns_total"]
        );
        swarm.stop().await;
        Ok(())
    })
}
