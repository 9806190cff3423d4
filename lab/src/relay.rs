//! `surfd relay`: a simulated link in front of any UDP server.

use std::collections::HashMap;
use std::future::{pending, poll_fn};
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use quinn::AsyncUdpSocket;
use quinn::udp::{RecvMeta, Transmit};
use serde_json::json;
use surfd_client_sim::bots::{Duplex, LinkSocket, Traffic};
use tokio::net::UdpSocket;
use tokio::task::JoinHandle;
use tokio::time::{Instant, interval, sleep};

use crate::link_args::{Basics, Faults, LinkReport, LinkSpec, links_table};
use crate::report::{self, Document};
use crate::{net_args, signals};

const MAX_DATAGRAM_BYTES: usize = 1 << 16;
const SWEEP_INTERVAL: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Args {
    /// The server's host and port
    #[arg(value_name = "ADDR", value_parser = net_args::host_and_port)]
    server: String,
    /// Where clients send instead
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:27016")]
    listen: SocketAddr,
    /// Clients at once, each with a link of its own. Packets from further ones are dropped
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = net_args::players(1))]
    max_clients: usize,
    /// Forget a client after this long with no packet either way
    #[arg(long, value_name = "T", default_value = "30s", value_parser = net_args::duration)]
    idle: Duration,
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "T", value_parser = net_args::duration)]
    duration: Option<Duration>,
    /// Drives the links' losses
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    basics: Basics,
    /// Such as wifi or mobile:loss=5. The other flags override it
    #[arg(long, value_name = "LINK")]
    link: Option<LinkSpec>,
    #[command(flatten)]
    faults: Faults,
}

struct Relay<'a> {
    args: &'a Args,
    server: SocketAddr,
    link: Duplex,
    front: Arc<UdpSocket>,
    sessions: HashMap<SocketAddr, Session>,
    clients: u64,
    refused_packets: u64,
    traffic: Traffic,
}

struct Session {
    socket: Arc<LinkSocket>,
    answers: JoinHandle<io::Result<()>>,
    last_active: Instant,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let link = args.faults.link(&args.link.clone().unwrap_or_default(), args.basics);
    ensure!(link.drift == 0.0, "a relay cannot change its clients' clocks, so it takes no drift");
    let server = net_args::resolve(&args.server).with_context(|| format!("cannot find {}", args.server))?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let relay = runtime.block_on(async {
        let front = UdpSocket::bind(args.listen).await.with_context(|| format!("cannot listen on {}", args.listen))?;
        let own = front.local_addr()?;
        let is_own_host = own.ip() == server.ip() || (own.ip().is_unspecified() && server.ip().is_loopback());
        ensure!(!is_own_host || own.port() != server.port(), "the relay would send to itself");
        let stop = signals::stop()?;
        eprintln!("Relaying {own} to {server}. Stop with Ctrl-C.");
        let (sessions, traffic) = Default::default();
        let mut relay = Relay { args, server, link, front: front.into(), sessions, clients: 0, refused_packets: 0, traffic };
        tokio::select! {
            () = relay.run() => {}
            () = stop => {}
            () = async { match args.duration { Some(time) => sleep(time).await, None => pending().await } } => {}
        }
        relay.sweep();
        Ok(relay)
    })?;

    let Relay { clients, refused_packets, traffic, .. } = relay;
    let (link, up, down) = (LinkReport::new(&link, &traffic), traffic.up, traffic.down);
    if args.json {
        return report::print_json(&json!({
            "clients": clients, "refused_packets": refused_packets,
            "packets_up": up.packets, "packets_down": down.packets, "bytes_up": up.bytes, "bytes_down": down.bytes,
            "requested": link.requested, "achieved": link.achieved,
        }));
    }
    let counts = format!(
        "{clients} clients, {} packets up, {} down, {refused_packets} refused",
        up.packets, down.packets
    );
    let mut document = Document::new("Relayed", counts);
    document.table(links_table(&[(args.server.clone(), link)]));
    Ok(report::print(document)?)
}

impl Relay<'_> {
    async fn run(&mut self) {
        let (mut buffer, mut sweeps) = (vec![0; MAX_DATAGRAM_BYTES], interval(SWEEP_INTERVAL));
        loop {
            tokio::select! {
                _ = sweeps.tick() => self.sweep(),
                // Some systems report a client that has gone as an error here.
                received = self.front.recv_from(&mut buffer) => if let Ok((len, client)) = received {
                    self.forward(client, &buffer[..len]).await;
                },
            }
        }
    }

    async fn forward(&mut self, client: SocketAddr, contents: &[u8]) {
        if !self.sessions.contains_key(&client)
            && let Err(error) = self.admit(client).await
        {
            if self.refused_packets == 0 {
                tracing::warn!("dropping packets from new clients: {error:#}");
            }
            self.refused_packets += 1;
            return;
        }
        let transmit =
            Transmit { destination: self.server, ecn: None, contents, segment_size: None, src_ip: None };
        // A link takes every packet, if only to lose it.
        let _ = self.sessions[&client].socket.try_send(&transmit);
    }

    async fn admit(&mut self, client: SocketAddr) -> anyhow::Result<()> {
        ensure!(self.sessions.len() < self.args.max_clients, "--max-clients is reached");
        let inner = net_args::socket_for(self.server)?;
        // A new socket refuses to send until the runtime has seen it writable.
        let mut poller = inner.clone().create_io_poller();
        poll_fn(|cx| poller.as_mut().poll_writable(cx)).await?;
        self.clients += 1;
        let socket = LinkSocket::new(inner, self.link, self.args.seed.rotate_left(32) ^ self.clients);
        let answers = tokio::spawn(pass_answers(socket.clone(), self.server, self.front.clone(), client));
        self.sessions.insert(client, Session { socket, answers, last_active: Instant::now() });
        Ok(())
    }

    /// Collects what has passed, and forgets idle clients.
    fn sweep(&mut self) {
        self.sessions.retain(|_, session| {
            let traffic = session.socket.take_traffic();
            self.traffic.add(&traffic);
            if traffic.both_ways().packets > 0 {
                session.last_active = Instant::now();
            }
            let stays = session.last_active.elapsed() < self.args.idle && !session.answers.is_finished();
            if !stays {
                session.answers.abort();
            }
            stays
        });
    }
}

async fn pass_answers(
    socket: Arc<LinkSocket>,
    server: SocketAddr,
    front: Arc<UdpSocket>,
    client: SocketAddr,
) -> io::Result<()> {
    let (mut buffer, mut meta) = (vec![0; MAX_DATAGRAM_BYTES], [RecvMeta::default()]);
    loop {
        poll_fn(|cx| socket.poll_recv(cx, &mut [IoSliceMut::new(&mut buffer)], &mut meta)).await?;
        if meta[0].addr == server {
            // A client that has gone is found out by its silence.
            let _ = front.send_to(&buffer[..meta[0].len], client).await;
        }
    }
}
