//! What hostile clients do to the tick of a server that honest bots are playing on.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use anyhow::Context;
use quinn::{Connection, Endpoint, RecvStream, SendStream};
use surfd_client_sim::bots::Trust;
use surfd_client_sim::{Client, ClientEvent, ClientSettings, Transmit};
use surfd_protocol::{SecretKey, quic};
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use crate::process::Process;
use crate::served::{Build, Served};

const BOTS: usize = 100;
/// All that one address may have by default.
const HOSTILE_CONNECTIONS: usize = 32;
const SPAN: Duration = Duration::from_secs(6);

#[derive(Clone, Copy)]
pub enum Abuse {
    Nothing,
    Junk,
    Flood,
    Stall,
    NeverRead,
    Nonsense,
}

pub const KINDS: [(Abuse, &str); 6] = [
    (Abuse::Nothing, "nobody"),
    (Abuse::Junk, "50,000 junk packets a second"),
    (Abuse::Flood, "32 who flood with datagrams"),
    (Abuse::Stall, "2,000 stalled handshakes a second"),
    (Abuse::NeverRead, "32 who never read"),
    (Abuse::Nonsense, "32 who send nonsense"),
];

async fn repeat(period: Duration, mut work: impl FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut pace = interval(period);
    pace.set_missed_tick_behavior(MissedTickBehavior::Burst);
    loop {
        pace.tick().await;
        work()?;
    }
}

async fn connect(server: SocketAddr) -> anyhow::Result<(Connection, SendStream, RecvStream, [u8; 32])> {
    let (trust, mut transport) = (Trust::new(None), quic::transport_config());
    transport.stream_receive_window(4096u32.into());
    let mut config = trust.client_config();
    config.transport_config(transport.into());
    let connection =
        Endpoint::client(([127, 0, 0, 1], 0).into())?.connect_with(config, server, "surfd")?.await?;
    let (send, receive) = connection.open_bi().await?;
    Ok((connection, send, receive, trust.fingerprint().context("no certificate")?.to_bytes()))
}

/// Gets as far as asking for the map.
async fn join(address: SocketAddr) -> anyhow::Result<(Connection, SendStream, RecvStream)> {
    let (connection, mut send, mut receive, server) = connect(address).await?;
    let (name, key) = ("rude".into(), SecretKey::from_bytes(quic::random_bytes()));
    let mut client = Client::new(ClientSettings {
        name,
        bot: true,
        watch_others: false,
        key,
        server,
        password: String::new(),
    });
    loop {
        let is_offered =
            std::iter::from_fn(|| client.poll_event()).any(|it| matches!(it, ClientEvent::MapOffered(_)));
        if is_offered {
            client.download_map()?;
        }
        while let Some(Transmit::Control(bytes)) = client.poll_transmit() {
            send.write_all(&bytes).await?;
        }
        if is_offered {
            return Ok((connection, send, receive));
        }
        client.handle_control(&receive.read_chunk(usize::MAX, true).await?.context("dropped")?.bytes)?;
    }
}

/// Ends when the server has had enough of it.
async fn misbehave(abuse: Abuse, server: SocketAddr) -> anyhow::Result<()> {
    let millisecond = Duration::from_millis(1);
    match abuse {
        Abuse::Nothing => std::future::pending().await,
        Abuse::Junk => {
            let (socket, junk) = (UdpSocket::bind("127.0.0.1:0")?, quic::random_bytes::<256>());
            repeat(millisecond, || {
                (0..50).try_for_each(|skip| Ok(socket.send_to(&junk[skip..], server).map(drop)?))
            })
            .await
        }
        Abuse::Stall => {
            let (socket, config) = (UdpSocket::bind("127.0.0.1:0")?, Trust::new(None).client_config());
            repeat(millisecond / 2, || {
                let mut endpoint =
                    quinn_proto::Endpoint::new(quic::endpoint_config(None).into(), None, false, None);
                let (now, mut packet) = (std::time::Instant::now(), Vec::new());
                let _ = endpoint.connect(now, config.clone(), server, "surfd")?.1.poll_transmit(
                    now,
                    1,
                    &mut packet,
                );
                Ok(socket.send_to(&packet, server).map(drop)?)
            })
            .await
        }
        Abuse::Flood => {
            let (connection, _send, _receive) = join(server).await?;
            repeat(millisecond, || Ok(connection.send_datagram([200; 100][..].into())?)).await
        }
        Abuse::NeverRead => {
            let (connection, _send, _receive) = join(server).await?;
            Err(connection.closed().await.into())
        }
        Abuse::Nonsense => {
            let (_connection, mut send, mut receive, _) = connect(server).await?;
            send.write_all(&quic::random_bytes::<1000>()).await?;
            Ok(receive.read_to_end(4096).await.map(drop)?)
        }
    }
}

pub async fn keep_up(abuse: Abuse, server: SocketAddr) {
    let count = if matches!(abuse, Abuse::Junk | Abuse::Stall) { 1 } else { HOSTILE_CONNECTIONS };
    let mut clients = JoinSet::new();
    for _ in 0..count {
        clients.spawn(async move {
            loop {
                let ended = misbehave(abuse, server).await;
                assert!(count > 1, "a sender that needs no answer stopped: {ended:?}");
                sleep(Duration::from_millis(10)).await;
            }
        });
    }
    let _ = timeout(SPAN, clients.join_all()).await;
}

pub fn run() -> anyhow::Result<()> {
    println!("The mean tick of a server with {BOTS} bots, alone and then for {SPAN:?} beside:");
    for (abuse, name) in KINDS {
        let server = Served::start(&Build::own()?, "")?;
        let line =
            format!("load {} --bots {BOTS} --duration {}s --json", server.address, 2 * SPAN.as_secs() + 2);
        let mut generator = Process::start(&mut Build::own()?.command(&line))?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::sleep(Duration::from_secs(2));
        let [quiet, abused] = [Abuse::Nothing, abuse].map(|abuse| {
            let before = server.metrics()?;
            runtime.block_on(keep_up(abuse, server.address));
            let after = server.metrics()?;
            let grown = |name: &str| after[name] - before[name];
            anyhow::Ok([
                1e3 * grown("tick_seconds_sum") / grown("tick_seconds_count"),
                grown("overruns_total"),
                grown("joins_total"),
                grown("kicks_total"),
            ])
        });
        let ([quiet, ..], [abused, overruns, joins, kicks]) = (quiet?, abused?);
        let report: serde_json::Value = serde_json::from_str(&generator.output_until("\0")?)?;
        println!(
            "  {name:<34} {quiet:.2} ms, then {abused:.2} ms ({:.2}x); {overruns} overruns, {joins} joins, {kicks} kicks; the bots lost {} snapshots \
             and had {} fills",
            abused / quiet,
            report["snapshots_lost"],
            report["fills"]
        );
    }
    Ok(())
}
