//! Clients that press on the network limits, beside players who must not notice.

use std::net::SocketAddr;
use std::sync::Arc;

use quinn::crypto::rustls::QuicClientConfig;
use quinn::udp::Transmit as Packet;
use quinn::{Connection, ConnectionError, Endpoint, RecvStream, SendStream, TransportConfig};
use surfd_client_sim::bots::{Duplex, Link, LinkSocket, Swarm, Trust};
use surfd_client_sim::{Client, ClientEvent, ClientSettings, Transmit};
use surfd_protocol::quic;
use surfd_server::game::GameCommand;
use tokio::time::{Instant, sleep, timeout};

use super::host::{Host, endpoint_on};
use super::rig::ms;
use super::worlds::{floor, person};

struct Arena {
    host: Host,
    players: Swarm,
}

impl Arena {
    async fn open() -> Self {
        let host = Host::start(&floor(vec![]), 15.625);
        let mut players = host.swarm();
        players.add(host.network.socket(), Link { ping: ms(50), ..Link::default() });
        assert_eq!(players.settle(0).await, 1);
        Self { host, players }
    }

    fn endpoint_at(&self, host: u8) -> Endpoint {
        endpoint_on(self.host.network.socket_at(address(host)))
    }

    /// Gets as far as the offer of the map, and asks for it.
    async fn join(&self, transport: TransportConfig) -> (Connection, SendStream, RecvStream) {
        let mut config = Trust::new(None).client_config();
        config.transport_config(transport.into());
        let connecting = self.endpoint_at(1).connect_with(config, self.host.address, "surfd");
        let connection = connecting.unwrap().await.unwrap();
        let (mut send, mut receive) = connection.open_bi().await.unwrap();
        let mut client = Client::new(ClientSettings { server: self.host.fingerprint, ..person("rude") });
        loop {
            let is_offered = matches!(client.poll_event(), Some(ClientEvent::MapOffered(_)));
            if is_offered {
                client.download_map().unwrap();
            }
            while let Some(Transmit::Control(bytes)) = client.poll_transmit() {
                send.write_all(&bytes).await.unwrap();
            }
            if is_offered {
                return (connection, send, receive);
            }
            if let Ok(chunk) = timeout(ms(5), receive.read_chunk(4096, true)).await {
                client.handle_control(&chunk.unwrap().unwrap().bytes).unwrap();
            }
        }
    }

    /// Someone else can still join, and the player who was there all along missed nothing.
    async fn assert_undisturbed(mut self) {
        self.players.add(self.host.network.socket_at(address(250)), Link::default());
        assert_eq!(self.players.settle(0).await, 2);
        let report = self.players.stop().await;
        assert_eq!(report.errors, []);
        assert_eq!((report.accuracy.snapshots_lost, report.accuracy.corrections), (0, 0));
        assert_eq!((self.host.monitor.counters().fills, self.host.monitor.counters().overruns), (0, 0));
    }
}

fn address(host: u8) -> SocketAddr {
    ([192, 0, 2, host], 1).into()
}

async fn assert_closed(connection: &Connection, expected: &str) {
    let ConnectionError::ApplicationClosed(close) = timeout(ms(40_000), connection.closed()).await.unwrap()
    else {
        panic!("{:?}", connection.close_reason())
    };
    assert_eq!(String::from_utf8_lossy(&close.reason), expected);
}

/// Sends datagrams of a kind that the room skips, `together` in each packet and one packet each `gap_ms`.
async fn chatter(connection: &Connection, together: usize, gap_ms: u64, for_ms: u64) {
    let end = Instant::now() + ms(for_ms);
    while Instant::now() < end {
        (0..together).for_each(|_| drop(connection.send_datagram([200][..].into())));
        sleep(ms(gap_ms)).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_packets_or_of_datagrams_in_them_ends_the_connection() {
    for (together, gap_ms) in [(1, 1), (30, 30)] {
        let arena = Arena::open().await;
        let (connection, _send, _receive) = arena.join(quic::transport_config()).await;
        chatter(&connection, 1, 4, 8000).await;
        assert_eq!(connection.close_reason(), None, "250 a second are allowed");
        chatter(&connection, together, gap_ms, 3000).await;
        assert!(connection.close_reason().is_some());
        assert_closed(&connection, "the client sends too many packets").await;
        arena.assert_undisturbed().await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_dropped_when_its_backlog_is_full() {
    let arena = Arena::open().await;
    let mut transport = quic::transport_config();
    transport.stream_receive_window(1024u32.into());
    let (connection, _send, _receive) = arena.join(transport).await;
    let mut kibibytes = 0;
    while connection.close_reason().is_none() && kibibytes < 400 {
        arena.host.handle.call(GameCommand::Announce("x".repeat(1020))).await.unwrap();
        kibibytes += 1;
    }
    assert!((315..330).contains(&kibibytes), "{kibibytes}");
    assert_closed(&connection, "the client is not reading its control stream").await;
    arena.assert_undisturbed().await;
}

#[tokio::test(start_paused = true)]
async fn streams_that_the_server_never_reads_hold_64_kibibytes_in_all() {
    let arena = Arena::open().await;
    let (connection, _send, _receive) = arena.join(quic::transport_config()).await;
    let (mut streams, mut held) = (Vec::new(), 0);
    while let Ok(stream) = timeout(ms(200), connection.open_uni()).await {
        let mut stream = stream.unwrap();
        while let Ok(written) = timeout(ms(200), stream.write(&[0; 4096])).await {
            held += written.unwrap();
        }
        streams.push(stream);
    }
    assert!(streams.len() == 4 && (60_000..=65_536).contains(&held), "{} {held}", streams.len());
    arena.assert_undisturbed().await;
}

#[tokio::test(start_paused = true)]
async fn each_step_of_joining_has_its_deadline() {
    let arena = Arena::open().await;
    let dial = |host| {
        arena.endpoint_at(host).connect_with(Trust::new(None).client_config(), arena.host.address, "surfd")
    };
    let start = Instant::now();
    assert_closed(&dial(2).unwrap().await.unwrap(), "the handshake took too long").await;
    assert_eq!(start.elapsed().as_secs(), 30);

    let (start, connection) = (Instant::now(), dial(3).unwrap().await.unwrap());
    let (mut send, _receive) = connection.open_bi().await.unwrap();
    let mut hello = Vec::new();
    surfd_protocol::Hello::CURRENT.encode(&mut hello);
    send.write_all(&hello).await.unwrap();
    assert_closed(&connection, "took too long to join").await;
    // The last words get two seconds to arrive.
    assert_eq!(start.elapsed().as_secs(), 30 + 2);

    let (connection, _send, _receive) = arena.join(quic::transport_config()).await;
    sleep(ms(599_000)).await;
    assert_eq!(connection.close_reason(), None);
    assert_closed(&connection, "took too long to join").await;
    arena.assert_undisturbed().await;
}

#[tokio::test(start_paused = true)]
async fn forged_addresses_take_256_places_and_then_must_be_proven() {
    let arena = Arena::open().await;
    let deaf = Duplex { down: Link { loss: 1.0, ..Link::default() }, ..Link::default().into() };
    let socket = LinkSocket::new(arena.host.network.socket_at(address(1)), deaf, 1);
    let (endpoint, config) = (endpoint_on(socket.clone()), Trust::new(None).client_config());
    let dial = |_| endpoint.connect_with(config.clone(), arena.host.address, "surfd").unwrap();
    let _stalled: Vec<_> = (0..256).map(dial).collect();
    sleep(ms(1500)).await;

    let late = LinkSocket::new(arena.host.network.socket_at(address(2)), deaf, 1);
    let _asked = endpoint_on(late.clone()).connect_with(config.clone(), arena.host.address, "surfd");
    sleep(ms(100)).await;
    let traffic = late.take_traffic();
    assert!(traffic.down.packets == 1 && traffic.down.bytes < 200, "only a retry: {traffic:?}");
    arena.assert_undisturbed().await;
}

#[tokio::test(start_paused = true)]
async fn handshakes_begin_at_250_a_second_and_1024_are_under_way_at_most() {
    let arena = Arena::open().await;
    let (endpoint, config) = (endpoint_on(arena.host.network.socket()), Trust::new(None).client_config());
    let mut dialling = tokio::task::JoinSet::new();
    for _ in 0..1030 {
        dialling.spawn(endpoint.connect_with(config.clone(), arena.host.address, "surfd").unwrap());
    }
    let start = Instant::now();
    let silent: Vec<_> = dialling.join_all().await.into_iter().flatten().collect();
    assert_eq!((silent.len(), start.elapsed().as_secs()), (1024, 4));
    drop(silent);
    sleep(ms(5000)).await;
    arena.assert_undisturbed().await;
}

#[tokio::test(start_paused = true)]
async fn packets_that_are_not_quic_get_few_answers() {
    let arena = Arena::open().await;
    let socket = LinkSocket::new(arena.host.network.socket_at(address(1)), Link::default(), 1);
    let (_reader, mut random) = (endpoint_on(socket.clone()), fastrand::Rng::with_seed(1));
    let mut junk = [0; 1300];
    for _ in 0..1000 {
        for size in
            (0..40).map(|index| if index < 10 { random.usize(..1300) } else { 1300 }).collect::<Vec<_>>()
        {
            random.fill(&mut junk[..32]);
            // Two lengths of connection ID that could be, so that half look like another version of QUIC.
            (junk[5], junk[14]) = (8, 8);
            let (destination, contents) = (arena.host.address, &junk[..size]);
            let packet = Packet { destination, contents, ecn: None, segment_size: None, src_ip: None };
            quinn::AsyncUdpSocket::try_send(&*socket, &packet).unwrap();
        }
        sleep(ms(1)).await;
    }
    let answers = socket.take_traffic().down.packets;
    assert!((4000..=1024 + 4000).contains(&answers), "{answers}");
    sleep(ms(100)).await;
    arena.assert_undisturbed().await;
}

#[tokio::test(start_paused = true)]
async fn a_browsers_handshake_that_is_nonsense_or_endless_is_refused() {
    let arena = Arena::open().await;
    let endless_headers = [&[0x01, 0x7f, 0xff][..], &[0; 5000]].concat();
    for (bytes, reason) in [
        (&endless_headers[..], "more than 4096 bytes came during the handshake"),
        (&[0x00, 0x00], "not a WebTransport request: unexpected frame Frame(0)"),
    ] {
        let mut tls = rustls::ClientConfig::builder_with_provider(quic::crypto_provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .dangerous()
            .with_custom_certificate_verifier(Trust::new(None))
            .with_no_client_auth();
        tls.alpn_protocols = vec![b"h3".into()];
        let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));
        let connection = arena.endpoint_at(1).connect_with(config, arena.host.address, "surfd").unwrap();
        let connection = connection.await.unwrap();
        let (mut send, _receive) = connection.open_bi().await.unwrap();
        send.write_all(bytes).await.unwrap();
        assert_closed(&connection, reason).await;
    }
    arena.assert_undisturbed().await;
}
