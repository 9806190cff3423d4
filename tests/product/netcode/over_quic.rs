//! Real QUIC between the server and well-meaning clients.

use std::sync::Arc;
use std::time::Duration;

use quinn::{Connection, RecvStream, SendStream};
use surfd_client_sim::bots::{Bottleneck, Churn, Link, LinkSocket, Swarm, SwarmSettings, Trust};
use surfd_client_sim::{Client, ClientEvent, ClientSettings, Transmit};
use surfd_movement::{Command, World};
use surfd_protocol::snapshot::Snapshot;
use surfd_protocol::{Hello, Stamp};
use tokio::time::{Instant, sleep, sleep_until};

use super::host::{Host, endpoint_on};
use super::rig::ms;
use super::worlds::{floor, person};

/// A client that stands still, and knows the true age of snapshots because it shares the server's clock.
struct Watcher {
    client: Client,
    world: Arc<World>,
    streams: (Connection, SendStream, RecvStream),
    start: Instant,
}

impl Watcher {
    /// The age and size of each snapshot that arrives in the next `millis`.
    async fn watch(&mut self, millis: u64) -> Vec<(Duration, usize)> {
        let (connection, send, receive) = &mut self.streams;
        let (end, mut seen) = (Instant::now() + ms(millis), Vec::new());
        while Instant::now() < end {
            self.client.advance(self.start.elapsed(), |_, _, _| Command::default());
            if let Some(ClientEvent::MapOffered(_)) = self.client.poll_event() {
                self.client.enter(self.world.clone());
            }
            while let Some(transmit) = self.client.poll_transmit() {
                match transmit {
                    Transmit::Datagram(bytes) => connection.send_datagram(bytes.into()).unwrap(),
                    Transmit::Control(bytes) => send.write_all(&bytes).await.unwrap(),
                }
            }
            tokio::select! {
                biased;
                chunk = receive.read_chunk(4096, true) => self.client.handle_control(&chunk.unwrap().unwrap().bytes).unwrap(),
                datagram = connection.read_datagram() => {
                    let (bytes, now) = (datagram.unwrap(), self.start.elapsed());
                    let sent = Snapshot::decode(&bytes).unwrap().unwrap().header.stamp;
                    seen.push((Stamp::at(now).since(sent).unwrap(), bytes.len()));
                    self.client.set_best_round_trip(connection.min_rtt());
                    self.client.handle_datagram(now, &bytes).unwrap();
                }
                () = sleep(ms(2)) => {}
            }
        }
        seen
    }
}

/// Snapshots go 32 times a second, so full ones make 280 kbit/s: over twice what the link then carries.
#[tokio::test(start_paused = true)]
async fn on_a_congested_link_snapshots_shrink_and_drop_rather_than_queue() {
    let map = floor(vec![]);
    let host = Host::start(&map, 15.625);
    let good = Link { ping: ms(100), ..Link::default() };
    let mut others = host.swarm();
    for _ in 0..64 {
        others.add(host.network.socket(), good);
    }
    assert_eq!(others.settle(0).await, 64);
    let link = LinkSocket::new(host.network.socket(), good, 1);
    let mut watcher = Watcher {
        client: Client::new(ClientSettings { server: host.fingerprint, ..person("watcher") }),
        world: Arc::new(World::new(&map.world)),
        streams: host.connect(link.clone()).await,
        start: host.start,
    };
    watcher.client.want_whole_poses();
    let before = watcher.watch(1500).await;
    assert!(before.len() > 30 && before.iter().all(|&(_, bytes)| (1000..=1100).contains(&bytes)));

    link.set_link(Link { bottleneck: Some(Bottleneck { bits_per_second: 128_000, queue: ms(100) }), ..good });
    let (onset, settled) = (watcher.watch(2000).await, watcher.watch(3000).await);
    link.set_link(good);
    let (recovering, recovered) = (watcher.watch(1000).await, watcher.watch(1000).await);

    let oldest = [&onset, &settled, &recovering].into_iter().flatten().map(|&(age, _)| age).max().unwrap();
    assert!((ms(150)..ms(1000)).contains(&oldest), "{oldest:?}");
    assert!(settled.len() > 80, "shrunken, most of 96 should fit, not {}", settled.len());
    assert!(recovered.len() >= 31 && recovered.iter().all(|&(age, _)| age < ms(100)));
    assert!(recovered.last().unwrap().1 > settled.iter().map(|&(_, bytes)| bytes).min().unwrap());
    let accuracy = watcher.client.accuracy();
    assert!(accuracy.snapshots_lost > 10 && accuracy.corrections == 0);
    let estimate = accuracy.snapshot_age_ms.percentiles().max;
    assert!((estimate - oldest.as_secs_f64() * 1e3).abs() < 3.0, "estimated {estimate} for {oldest:?}");

    let others = others.stop().await.accuracy;
    assert!(
        others.snapshots_lost == 0
            && others.corrections == 0
            && others.snapshot_age_ms.percentiles().max < 60.0
    );
    assert_eq!(host.monitor.counters().overruns, 0);
}

#[tokio::test(start_paused = true)]
async fn five_minutes_hold_every_tick_and_a_stall_is_reported() {
    for (tick_ms, ticks) in [(15.625, 19_200), (7.8125, 38_400)] {
        let host = Host::start(&floor(vec![]), tick_ms);
        sleep(ms(100_003)).await;
        assert_eq!(host.monitor.counters().overruns, 0);
        tokio::time::advance(ms(50)).await;
        sleep_until(host.start + ms(300_000)).await;
        let counters = host.monitor.counters();
        assert!(counters.ticks.abs_diff(ticks) <= 2, "{tick_ms} ms: {}", counters.ticks);
        assert_eq!(counters.overruns, 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_client_of_another_version_reads_the_reason_through_heavy_loss() {
    let host = Host::start(&floor(vec![]), 15.625);
    let link =
        LinkSocket::new(host.network.socket(), Link { ping: ms(100), loss: 0.2, ..Link::default() }, 1);
    let (_connection, mut send, mut receive) = host.connect(link).await;
    let mut hello = Vec::new();
    Hello { oldest_version: 7, newest_version: 8, ..Hello::CURRENT }.encode(&mut hello);
    send.write_all(&hello).await.unwrap();
    let mut client = Client::new(person("future"));
    let error = client.handle_control(&receive.read_to_end(4096).await.unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the server refused: the server speaks protocol version 1 and the client 7 to 8: update the server"
    );
}

#[tokio::test(start_paused = true)]
async fn one_address_gets_only_its_share_unless_it_is_loopback() {
    let host = Host::start(&floor(vec![]), 15.625);
    let mut swarm = host.swarm();
    for (ip, port) in
        [[192, 0, 2, 1], [127, 9, 9, 9]].into_iter().flat_map(|ip| [1, 2, 3].map(|port| (ip, port)))
    {
        swarm.add(host.network.socket_at((ip, port).into()), Link::default());
    }
    assert_eq!(swarm.settle(0).await, 5);
    let errors = swarm.stop().await.errors;
    assert!(
        matches!(&errors[..], [error] if error.to_string().contains("2 connections from one address")),
        "{errors:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn one_address_that_connects_and_stays_silent_cannot_keep_others_out() {
    let host = Host::start(&floor(vec![]), 15.625);
    let endpoint = endpoint_on(host.network.socket_at(([192, 0, 2, 1], 1).into()));
    let (config, mut silent) = (Trust::new(None).client_config(), Vec::new());
    while let Ok(connection) = endpoint.connect_with(config.clone(), host.address, "surfd").unwrap().await {
        silent.push(connection);
    }
    // The places that need no proof of address, and then its own share.
    assert_eq!(silent.len(), 256 + 2);
    let mut swarm = host.swarm();
    swarm.add(host.network.socket_at(([192, 0, 2, 2], 1).into()), Link::default());
    assert_eq!(swarm.settle(0).await, 1);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_vanishes_is_dropped_and_both_ends_say_so() {
    let host = Host::start(&floor(vec![]), 15.625);
    let mut swarm = host.swarm();
    let link = swarm.add(host.network.socket(), Link::default());
    swarm.settle(0).await;
    sleep(ms(1000)).await;
    link.set_link(Link { loss: 1.0, ..Link::default() });
    sleep(ms(12_000)).await;
    let commands = host.monitor.counters().commands;
    sleep(ms(1000)).await;
    assert_eq!(host.monitor.counters().commands, commands);
    assert_eq!(swarm.stop().await.errors[0].to_string(), "nothing came from the server for 10 s");
}

#[tokio::test(start_paused = true)]
async fn figures_asked_for_too_often_are_rationed_and_tell_each_tick_once() {
    let host = Host::start(&floor(vec![]), 15.625);
    let mut swarm = host.swarm();
    swarm.add(host.network.socket(), Link { ping: ms(300), ..Link::default() });
    swarm.settle(0).await;
    for _ in 0..120 {
        swarm.ask_figures();
        sleep(ms(50)).await;
    }
    let answers = swarm.stop().await.figures;
    // A burst of four, and one more every 750 ms.
    assert_eq!(answers.len(), 4 + 7);
    let told: usize = answers.iter().map(|figures| figures.tick_micros.len()).sum();
    assert_eq!(told as u64, answers[10].ticks - answers[0].ticks);
}

#[tokio::test(start_paused = true)]
async fn a_churning_bot_comes_back_with_its_key() {
    let host = Host::start(&floor(vec![]), 15.625);
    let settings = SwarmSettings::new(host.address, Trust::new(None), 1);
    let mut swarm =
        Swarm::new(SwarmSettings { churn: Some(Churn { stay: ms(1000), away: ms(200) }), ..settings });
    swarm.add(host.network.socket(), Link::default());
    let mut keys = std::collections::BTreeSet::new();
    for _ in 0..50 {
        sleep(ms(100)).await;
        keys.extend(host.handle.players().await.unwrap().iter().map(|player| player.key));
    }
    let report = swarm.stop().await;
    assert!(keys.len() == 1 && report.rejoins >= 2 && report.errors.is_empty(), "{keys:?} {report:?}");
}
