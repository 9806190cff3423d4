//! Getting in over bad links, and downloading the map.

use std::time::Duration;

use surfd_client_sim::bots::{Bottleneck, Link, Periodic};
use surfd_maps::{Map, Visible};

use super::host::Host;
use super::rig::ms;
use super::worlds::floor;

#[tokio::test(start_paused = true)]
async fn every_bot_joins_over_a_link_that_play_survives() {
    for (ping, outage, every, loss) in
        [(800, 460, 2000, 0.0), (800, 460, 2003, 0.05), (1500, 1500, 4000, 0.0), (200, 6000, 9000, 0.0)]
    {
        let host = Host::start(&floor(vec![]), 15.625);
        let outage = Some(Periodic { length: ms(outage), every: ms(every) });
        let (link, mut swarm) = (Link { ping: ms(ping), outage, loss, ..Link::default() }, host.swarm());
        for _ in 0..16 {
            swarm.add(host.network.socket(), link);
        }
        assert_eq!(swarm.settle(0).await, 16, "{link:?}: {:?}", swarm.take_report().errors);
    }
}

/// 12 MB once packed.
fn large_map() -> Map {
    let (mut map, mut rng) = (floor(vec![]), fastrand::Rng::with_seed(1));
    let vertices = (0..1_130_000).map(|_| [(); 3].map(|()| (rng.f32() - 0.5) * 30_000.0).into()).collect();
    map.visible.push(Visible { material: "noise".into(), vertices, triangles: Vec::new() });
    map
}

#[tokio::test(start_paused = true)]
async fn a_large_map_arrives_as_fast_as_the_link_allows_without_flooding_it() {
    let map = large_map();
    let (bytes, host) = (map.to_bytes().len(), Host::start(&map, 15.625));
    assert!(bytes > 12_000_000, "{bytes}");
    let join = async |link: Link| {
        let mut swarm = host.swarm();
        swarm.add(host.network.socket(), link);
        assert_eq!(swarm.settle(0).await, 1);
        let report = swarm.stop().await;
        let time = Duration::from_secs_f64(report.join_ms.percentiles().max / 1e3);
        println!("{bytes} bytes in {time:?} over {link:?}");
        (time, report.traffic.down.bytes as f64 / bytes as f64)
    };
    let far = Link { ping: ms(200), ..Link::default() };
    assert!(join(far).await.0 < ms(8000));
    assert!(join(Link { loss: 0.05, ..far }).await.0 < ms(16_000));
    // 10 Mbit/s carries the map in 10 s.
    let bottleneck = Some(Bottleneck { bits_per_second: 10_000_000, queue: ms(50) });
    let (time, sent) = join(Link { bottleneck, ..far }).await;
    assert!(time < ms(15_000) && sent < 1.25, "{time:?}, {sent}");
}
