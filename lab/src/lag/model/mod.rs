//! Models of other engines' netcode. They are not measurements of those games: the step, the bots, the links and the
//! bytes on the wire are surfd's, and only the choices in a [`Design`] differ.
//!
//! A model has no QUIC, no joining and no pacing. Every clock is true, and all ends act on one grid of ticks.

mod client;
mod design;
mod server;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use surfd_client_sim::Confirmed;
use surfd_client_sim::bots::pilot::Pilot;
use surfd_client_sim::bots::{Course, Link, LinkDirection, Predictor, SwarmReport, Traffic};
use surfd_maps::Map;
use surfd_movement::{Effect, Fix, State};
use surfd_server::room::StepWatcher;
use tokio::time::Instant;

use self::client::Client;
pub use self::design::{Chosen, Design, DesignArgs, Model};
use self::server::Server;
use super::others_error::OthersError;
use super::trial::{Outcome, STRETCH, Trial, VIEWERS};

/// What QUIC adds to a datagram: its header, its tag and an acknowledgement.
const OVERHEAD_BYTES: usize = 34;

/// One direction of a bot's link.
struct Wire {
    link: Link,
    packets: LinkDirection,
    start: Instant,
}

impl Wire {
    fn send(&mut self, now: Duration, datagram: &[u8]) {
        let packet = [&[0; OVERHEAD_BYTES], datagram].concat();
        self.packets.push(&self.link, self.start + now, SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), &packet);
    }

    fn receive(&mut self, now: Duration) -> Option<Vec<u8>> {
        let mut datagram = None;
        self.packets
            .deliver(self.start + now, |_, packet| datagram = Some(packet[OVERHEAD_BYTES..].to_vec()));
        datagram
    }
}

/// The map as a client knows it if only the server runs triggers. Zones stay, since a restart leads to one.
pub fn without_triggers(map: &Map) -> Map {
    let mut map = map.clone();
    for trigger in map.world.triggers.iter_mut().filter(|trigger| !matches!(trigger.effect, Effect::Zone(_)))
    {
        (trigger.effect, trigger.wiring) = (Effect::None, Default::default());
    }
    map
}

pub fn run(
    design: &Design,
    map: &Map,
    course: &Course,
    trial: &Trial,
    (mut others, watcher): (OthersError, StepWatcher),
    mut progress: impl FnMut(Duration, &[(usize, Confirmed)]) -> anyhow::Result<()>,
) -> anyhow::Result<Outcome> {
    let (rules, start) = (&trial.settings.rules, Instant::now());
    let world = if design.server_triggers {
        Arc::new(without_triggers(map).to_world())
    } else {
        course.world.clone()
    };
    let mut client_rules = rules.clone();
    if trial.settings.fix_on_server_only {
        client_rules.fix = Fix::Off;
    }
    let spawns = Vec::from_iter((0..trial.bots).map(|slot| State::spawn(&course.world, rules, slot)));
    let mut server = Server::new(design, course.world.clone(), trial, &spawns, watcher);
    // As a swarm deals them, so that the same seed gives the same pilots, and outages at the same times.
    let mut seeds = fastrand::Rng::with_seed(trial.seed);
    let mut seats = Vec::from_iter(spawns.iter().enumerate().map(|(slot, &state)| {
        let (link_seed, pilot) = (seeds.u64(..), Pilot::new(course.nav_data.clone(), seeds.u64(..)));
        let links = [trial.link.up, trial.link.down].into_iter().zip(LinkDirection::pair(link_seed, start));
        let mut wires = links.map(|(link, packets)| Wire { link, packets, start });
        let predictor = Predictor::new(world.clone(), client_rules.clone(), state);
        let others = if slot < VIEWERS { trial.bots } else { 0 };
        (
            Client::new(design, predictor, pilot, others),
            [(); 2].map(|()| wires.next().expect("there are two")),
        )
    }));

    let (tick, mut report) = (Duration::from_nanos(rules.tick_ns.into()), SwarmReport::default());
    let (mut played, mut reported) = (Duration::ZERO, Duration::ZERO);
    while played < trial.duration {
        played += tick;
        for (slot, (client, [up, down])) in seats.iter_mut().enumerate() {
            client.draw_others(played, &mut report.sightings);
            while let Some(datagram) = down.receive(played) {
                client.receive(played, &datagram, |number| server.motion_after(slot, number))?;
            }
            client.advance(slot).inspect(|datagram| up.send(played, datagram));
            while let Some(datagram) = up.receive(played) {
                server.receive(played, slot, &datagram)?;
            }
        }
        server.tick(played, |slot, datagram| seats[slot].1[1].send(played, datagram));
        if played >= reported + STRETCH || played >= trial.duration {
            let mut trace = Vec::new();
            for (number, (client, _)) in (1..).zip(&mut seats) {
                trace.extend(client.confirmed.drain(..).map(|confirmed| (number, confirmed)));
                let worst = report.accuracy.worst_correction;
                report.accuracy.take_from(&mut client.accuracy);
                if report.accuracy.worst_correction != worst {
                    report.worst_bot = number;
                }
            }
            others.add(std::mem::take(&mut report.sightings));
            progress(played - std::mem::replace(&mut reported, played), &trace)?;
        }
    }
    for (slot, (_, [up, down])) in seats.iter().enumerate() {
        report.traffic.add(&Traffic { up: up.packets.flow, down: down.packets.flow });
        report.slots.push((slot + 1, slot as u16));
    }
    (report.connected, report.seconds_connected) = (trial.bots, played.as_secs_f64() * trial.bots as f64);
    Ok(Outcome { bots: report, server: server.counters, others_error: others.distances, played })
}
