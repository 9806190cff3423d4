//! Asks a server where one of its rooms is, as a player would.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, bail};
use surfd_client_sim::ClientEvent;
use surfd_client_sim::bots::{Duplex, Swarm, SwarmSettings};
use surfd_server::services::NO_SUCH_ROOM;
use tokio::time::{sleep, timeout};

use crate::net_args;

const PATIENCE: Duration = Duration::from_secs(10);

/// A room of another server has another certificate, so it cannot be reached this way.
pub async fn find_room(settings: &SwarmSettings, name: &str) -> anyhow::Result<SocketAddr> {
    let (server, question) = (settings.server, Some(format!("!rooms {name}")));
    let mut swarm =
        Swarm::new(SwarmSettings { question, chat_interval: None, churn: None, ..settings.clone() });
    swarm.add(net_args::socket_for(server)?, Duplex::default());
    swarm.settle(0).await;
    let answer = async {
        loop {
            let report = swarm.take_report();
            if let Some(error) = report.errors.first() {
                bail!("cannot join {server} to ask for the room: {error}");
            }
            for answer in report.answers {
                match answer {
                    ClientEvent::GoToRoom { name, .. } if name.contains('@') => {
                        bail!("{name} is a room of another server: give that server's address")
                    }
                    // Where ports are forwarded, this machine may be on either side.
                    ClientEvent::GoToRoom { port, address, .. } => {
                        let public = address.and_then(|address| net_args::resolve(&address).ok());
                        return Ok(public
                            .filter(|it| it.ip() == server.ip())
                            .unwrap_or((server.ip(), port).into()));
                    }
                    ClientEvent::Notice(text) if text.starts_with(NO_SUCH_ROOM) => bail!(text),
                    _ => {}
                }
            }
            sleep(Duration::from_millis(20)).await;
        }
    };
    let outcome = timeout(PATIENCE, answer).await;
    swarm.stop().await;
    outcome.with_context(|| format!("{server} does not say where its rooms are; is it an older surfd?"))?
}
