//! Servers that only move packets, each in a process of its own, ticking as surfd does: every tick they read
//! all that has come, and each client is sent a packet every other tick.

use std::net::{SocketAddr, UdpSocket};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Context, bail, ensure};
use renet::{Bytes, ConnectionConfig, DefaultChannel, RenetClient, RenetServer};
use renet_netcode::{
    ClientAuthentication, ConnectToken, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
    ServerConfig,
};

use crate::process::Process;

const TICK: Duration = Duration::from_micros(15_625);
/// Clients send in this many groups, spread over a send interval as real ones are.
const GROUPS: u32 = 16;
const WARM_UP: Duration = Duration::from_secs(2);
const KEY: [u8; 32] = [7; 32];
const LOOPBACK: &str = "127.0.0.1:0";

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub clients: usize,
    pub input_bytes: usize,
    pub snapshot_bytes: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Peer {
    Renet,
    Udp,
}

/// Sends one input, and gives the number of packets that had come.
type Client = Box<dyn FnMut() -> anyhow::Result<usize>>;

/// Calls `step` with a count, once in each `interval`, until it gives `false`.
fn every(interval: Duration, mut step: impl FnMut(u32) -> anyhow::Result<bool>) -> anyhow::Result<()> {
    let (start, mut count) = (Instant::now(), 0);
    while step(count)? {
        count += 1;
        sleep((start + interval * count).saturating_duration_since(Instant::now()));
    }
    Ok(())
}

impl Peer {
    /// The server's CPU, in cores.
    pub fn measure(self, traffic: Traffic, span: Duration) -> anyhow::Result<f64> {
        let arguments = ["serve-as".into(), format!("{self:?}"), traffic.snapshot_bytes.to_string()];
        let mut server = Process::start(Command::new(std::env::current_exe()?).args(arguments))?;
        let address: SocketAddr = server.output_until("ready")?.parse()?;
        let clients = (0..traffic.clients).map(|id| self.client(id as u64, address, traffic.input_bytes));
        let mut clients: Vec<Client> = clients.collect::<anyhow::Result<_>>()?;
        let mut play = |span: Duration| {
            let (started, mut received) = (Instant::now(), 0);
            every(2 * TICK / GROUPS, |count| {
                for client in clients.iter_mut().skip((count % GROUPS) as usize).step_by(GROUPS as usize) {
                    received += client()?;
                }
                Ok(started.elapsed() < span)
            })?;
            anyhow::Ok(received)
        };
        play(WARM_UP)?;
        let before = server.cpu()?;
        let delivered = play(span)? as f64 / (32.0 * span.as_secs_f64() * traffic.clients as f64);
        ensure!(delivered > 0.98, "{self:?} delivered only {delivered:.3} of its packets");
        Ok(server.cpu()?.cores_since(before))
    }

    fn client(self, id: u64, server: SocketAddr, input_bytes: usize) -> anyhow::Result<Client> {
        let (socket, input) = (UdpSocket::bind(LOOPBACK)?, Bytes::from(vec![0; input_bytes]));
        if let Self::Udp = self {
            socket.set_nonblocking(true)?;
            return Ok(Box::new(move || {
                socket.send_to(&input, server)?;
                Ok(std::iter::from_fn(|| socket.recv(&mut [0; 1500]).ok()).count())
            }));
        }
        let now = UNIX_EPOCH.elapsed()?;
        let connect_token = ConnectToken::generate(now, 1, 300, id, 15, vec![server], None, &KEY)?;
        let mut transport =
            NetcodeClientTransport::new(now, ClientAuthentication::Secure { connect_token }, socket)?;
        let mut client = RenetClient::new(ConnectionConfig::default());
        Ok(Box::new(move || {
            client.update(2 * TICK);
            transport.update(2 * TICK, &mut client)?;
            if client.is_connected() {
                client.send_message(DefaultChannel::Unreliable, input.clone());
                transport.send_packets(&mut client)?;
            }
            Ok(std::iter::from_fn(|| client.receive_message(DefaultChannel::Unreliable)).count())
        }))
    }
}

/// The child's side of [`Peer::measure`].
pub fn serve(arguments: &[String]) -> anyhow::Result<()> {
    let snapshot = Bytes::from(vec![0; arguments.get(1).context("no size")?.parse()?]);
    let socket = UdpSocket::bind(LOOPBACK)?;
    println!("{}\nready", socket.local_addr()?);
    match arguments[0].as_str() {
        "Renet" => serve_renet(socket, &snapshot),
        "Udp" => serve_udp(&socket, &snapshot),
        other => bail!("{other} is no peer"),
    }
}

fn serve_udp(socket: &UdpSocket, snapshot: &[u8]) -> anyhow::Result<()> {
    let mut clients = std::collections::BTreeSet::new();
    socket.set_nonblocking(true)?;
    every(TICK, |tick| {
        clients
            .extend(std::iter::from_fn(|| socket.recv_from(&mut [0; 1500]).ok()).map(|(_, client)| client));
        for client in clients.iter().skip(tick as usize % 2).step_by(2) {
            socket.send_to(snapshot, client)?;
        }
        Ok(true)
    })
}

/// renet sends acknowledgements whenever it is asked to send, so it is asked only with each snapshot.
fn serve_renet(socket: UdpSocket, snapshot: &Bytes) -> anyhow::Result<()> {
    let config = ServerConfig {
        current_time: UNIX_EPOCH.elapsed()?,
        max_clients: 256,
        protocol_id: 1,
        public_addresses: vec![socket.local_addr()?],
        authentication: ServerAuthentication::Secure { private_key: KEY },
    };
    // Each client sends an input and an acknowledgement, which overflow the usual buffer.
    socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20)?;
    let (mut transport, mut server) =
        (NetcodeServerTransport::new(config, socket)?, RenetServer::new(ConnectionConfig::default()));
    every(TICK, |tick| {
        server.update(TICK);
        transport.update(TICK, &mut server)?;
        while server.get_event().is_some() {}
        for client in server.clients_id() {
            while server.receive_message(client, DefaultChannel::Unreliable).is_some() {}
        }
        if tick % 2 == 0 {
            server.broadcast_message(DefaultChannel::Unreliable, snapshot.clone());
            transport.send_packets(&mut server);
        }
        Ok(true)
    })
}
