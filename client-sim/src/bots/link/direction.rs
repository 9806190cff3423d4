//! One direction of a link.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::time::Instant;

use super::{Bottleneck, Flow, Link, Periodic};

/// The IPv4 and UDP headers, which take their share of a bottleneck.
const HEADER_BYTES: usize = 28;
/// Under way at once. Beyond either, packets are dropped, as a router would.
const MAX_PACKETS: usize = 4096;
const MAX_BYTES: usize = 2 << 20;
/// Longer than the time between two snapshots, so that one overtakes.
const REORDER_HOLD: Duration = Duration::from_millis(50);
/// Buffers kept for later packets.
const MAX_SPARES: usize = 4;

#[derive(Debug)]
struct InFlight {
    entered: Instant,
    arrival: Instant,
    number: u64,
    peer: SocketAddr,
    bytes: Vec<u8>,
}

#[derive(Debug)]
pub struct LinkDirection {
    pub flow: Flow,
    random: fastrand::Rng,
    opened: Instant,
    /// Where in their periods spikes and outages fall, from 0 to 1.
    phases: [f64; 2],
    /// In order of arrival.
    in_flight: VecDeque<InFlight>,
    bytes_in_flight: usize,
    spares: Vec<Vec<u8>>,
    entered: u64,
    newest_delivered: u64,
    last_in_order: Instant,
    bottleneck_free_at: Instant,
    in_burst: bool,
    lost_last: bool,
}

impl LinkDirection {
    /// Up and down. The same seed drops and delays the same packets.
    pub fn pair(seed: u64, now: Instant) -> [Self; 2] {
        let mut random = fastrand::Rng::with_seed(seed).fork();
        // Shared, since what cuts one direction cuts the other.
        let phases = [random.f64(), random.f64()];
        [seed, !seed].map(|seed| Self::new(seed, phases, now))
    }

    fn new(seed: u64, phases: [f64; 2], now: Instant) -> Self {
        Self {
            flow: Flow::default(),
            random: fastrand::Rng::with_seed(seed),
            opened: now,
            phases,
            in_flight: VecDeque::new(),
            bytes_in_flight: 0,
            spares: Vec::new(),
            entered: 0,
            newest_delivered: 0,
            last_in_order: now,
            bottleneck_free_at: now,
            in_burst: false,
            lost_last: false,
        }
    }

    pub fn push(&mut self, link: &Link, now: Instant, peer: SocketAddr, bytes: &[u8]) {
        self.entered += 1;
        self.flow.packets += 1;
        self.flow.bytes += bytes.len() as u64;
        let traced = link.traced_at(now - self.opened);
        let is_lost = traced.is_some_and(|sample| self.happens(sample.loss));
        let departure = if is_lost { None } else { self.departure(link, now, bytes.len()) };
        self.flow.lost += u64::from(departure.is_none());
        self.flow.bursts += u64::from(departure.is_none() && !self.lost_last);
        self.lost_last = departure.is_none();
        let Some(departure) = departure else { return };

        let ping = link.ping + traced.map_or(Duration::ZERO, |sample| sample.ping);
        let delay = (ping / 2 + link.jitter.mul_f64(2.0 * self.random.f64())).saturating_sub(link.jitter);
        let mut arrival = self.last_in_order.max(departure + delay);
        if self.happens(link.reorder) {
            arrival += REORDER_HOLD;
        } else {
            self.last_in_order = arrival;
        }
        let copies = 1 + u64::from(self.happens(link.duplicate));
        self.flow.duplicated += copies - 1;
        for _ in 0..copies {
            let mut copy = self.spares.pop().unwrap_or_default();
            bytes.clone_into(&mut copy);
            self.bytes_in_flight += copy.len();
            let at = self.in_flight.partition_point(|other| other.arrival <= arrival);
            self.in_flight
                .insert(at, InFlight { entered: now, arrival, number: self.entered, peer, bytes: copy });
        }
    }

    fn happens(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.random.f64() < chance
    }

    /// When a packet is through any spike and queue, or `None` if it is lost.
    fn departure(&mut self, link: &Link, now: Instant, bytes: usize) -> Option<Instant> {
        self.in_burst = self.random.f64() < chance_of_loss(link, self.in_burst);
        let is_full = self.in_flight.len() >= MAX_PACKETS || self.bytes_in_flight + bytes > MAX_BYTES;
        if self.in_burst || is_full || self.time_left(link.outage, self.phases[0], now).is_some() {
            return None;
        }
        let ready = now + self.time_left(link.spike, self.phases[1], now).unwrap_or_default();
        let Some(Bottleneck { bits_per_second, queue }) = link.bottleneck else { return Some(ready) };
        if self.bottleneck_free_at > ready + queue {
            return None;
        }
        let bits = 8 * (bytes + HEADER_BYTES) as u64;
        self.bottleneck_free_at =
            self.bottleneck_free_at.max(ready) + Duration::from_secs(bits) / bits_per_second.max(1);
        Some(self.bottleneck_free_at)
    }

    /// `None` between two occurrences.
    fn time_left(&self, periodic: Option<Periodic>, phase: f64, now: Instant) -> Option<Duration> {
        let Periodic { length, every } = periodic?;
        let since_first = (now - self.opened).checked_sub(every.mul_f64(0.5 + phase / 2.0))?;
        let since_last = Duration::from_nanos(since_first.as_nanos().checked_rem(every.as_nanos())? as u64);
        length.checked_sub(since_last).filter(|left| !left.is_zero())
    }

    /// Hands over the next packet that has arrived, if there is one.
    pub fn deliver(&mut self, now: Instant, to: impl FnOnce(SocketAddr, &[u8])) -> bool {
        let Some(packet) = self.in_flight.pop_front_if(|packet| packet.arrival <= now) else { return false };
        self.flow.deliver(now - packet.entered);
        self.flow.reordered += u64::from(packet.number < self.newest_delivered);
        self.newest_delivered = self.newest_delivered.max(packet.number);
        self.bytes_in_flight -= packet.bytes.len();
        to(packet.peer, &packet.bytes);
        if self.spares.len() < MAX_SPARES {
            self.spares.push(packet.bytes);
        }
        true
    }

    pub fn next_arrival(&self) -> Option<Instant> {
        self.in_flight.front().map(|packet| packet.arrival)
    }
}

/// Gilbert's model: a burst ends with one chance in its mean length, and begins as often as the share needs.
fn chance_of_loss(link: &Link, in_burst: bool) -> f64 {
    // A high share makes long bursts by itself.
    if link.burst * (1.0 - link.loss) <= 1.0 {
        link.loss
    } else if in_burst {
        1.0 - 1.0 / link.burst
    } else {
        link.loss / (link.burst * (1.0 - link.loss))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(ms: u64) -> Duration {
        Duration::from_millis(ms)
    }

    /// Sends 10,000 packets 1 ms apart, and gives each survivor's number and delay in ms, as they come out.
    fn send(link: Link, packet_bytes: usize) -> (Vec<u16>, Vec<u16>, Flow) {
        let start = Instant::now();
        let (mut direction, mut numbers, mut delays) =
            (LinkDirection::new(1, [0.0; 2], start), Vec::new(), Vec::new());
        for time in 0..11_000u16 {
            let now = start + ms(time.into());
            if time < 10_000 {
                direction.push(&link, now, ([0; 4], time).into(), &vec![0; packet_bytes]);
            }
            while direction.deliver(now, |peer, _| numbers.push(peer.port())) {
                delays.push(time - numbers[numbers.len() - 1]);
            }
        }
        (numbers, delays, direction.flow)
    }

    #[test]
    fn each_way_takes_half_the_ping_and_loses_its_share() {
        let (_, delays, flow) = send(Link { ping: ms(200), loss: 0.05, ..Link::default() }, 100);
        assert!(delays.iter().all(|&delay| delay == 100));
        // Four standard deviations of the binomial.
        assert!(delays.len().abs_diff(9500) < 88, "{}", delays.len());
        assert_eq!((flow.lost as usize, flow.mean_delay_ms()), (10_000 - delays.len(), 100.0));
    }

    #[test]
    fn jitter_stays_within_its_bounds_and_keeps_the_order() {
        let (numbers, delays, _) = send(Link { ping: ms(100), jitter: ms(20), ..Link::default() }, 100);
        assert!(numbers.is_sorted() && delays.iter().all(|delay| (30..=70).contains(delay)));
        assert!(delays.iter().any(|&delay| delay < 60) && delays.contains(&70));
    }

    #[test]
    fn a_bottleneck_passes_its_rate_and_no_more() {
        let bottleneck = Some(Bottleneck { bits_per_second: 80_000, queue: ms(100) });
        let (_, delays, _) = send(Link { bottleneck, ..Link::default() }, 100 - HEADER_BYTES);
        // A hundred packets a second for ten seconds, and the ten left in the queue.
        assert!(delays.len().abs_diff(1010) <= 1, "{}", delays.len());
        assert!(delays.iter().all(|&delay| delay <= 111));
    }

    #[test]
    fn bursts_have_their_length_and_leave_the_share_as_it_was() {
        let (numbers, _, flow) = send(Link { loss: 0.2, burst: 5.0, ..Link::default() }, 100);
        let gaps = numbers.windows(2).filter(|pair| pair[1] > pair[0] + 1).count();
        // About 400 bursts, so four standard deviations are a fifth of either figure.
        assert!(flow.lost.abs_diff(2000) < 450 && flow.bursts.abs_diff(gaps as u64) <= 2, "{flow:?}");
        assert!((flow.lost as f64 / gaps as f64 - 5.0).abs() < 1.0, "{flow:?}");
    }

    #[test]
    fn an_outage_loses_what_a_spike_holds_back() {
        let periodic = Some(Periodic { length: ms(300), every: ms(4000) });
        let is_within = |number: u16| [2000..2300, 6000..6300].iter().any(|range| range.contains(&number));
        let (numbers, ..) = send(Link { outage: periodic, ..Link::default() }, 100);
        assert_eq!(numbers, Vec::from_iter((0..10_000).filter(|&number| !is_within(number))));
        let (_, delays, _) = send(Link { spike: periodic, ..Link::default() }, 100);
        let held = (0..10_000).map(|number| if is_within(number) { 2300 - number % 4000 } else { 0 });
        assert_eq!(delays, Vec::from_iter(held));
    }

    #[test]
    fn a_trace_adds_its_delays_and_losses_in_turn_and_repeats() {
        let sample = |until, ping, loss| crate::bots::TraceSample { until: ms(until), ping: ms(ping), loss };
        let trace = vec![sample(1000, 40, 0.0), sample(2000, 200, 0.0), sample(4000, 0, 1.0)].leak();
        let (numbers, delays, _) = send(Link { ping: ms(10), trace, ..Link::default() }, 100);
        let passed = Vec::from_iter((0..10_000).filter(|number| number % 4000 < 2000));
        assert_eq!(
            delays,
            Vec::from_iter(passed.iter().map(|number| if number % 4000 < 1000 { 25 } else { 105 }))
        );
        assert_eq!(numbers, passed);
    }

    #[test]
    fn reordering_and_duplication_lose_nothing() {
        let (numbers, delays, flow) = send(Link { reorder: 0.1, ..Link::default() }, 100);
        let late = delays.iter().filter(|&&delay| delay == 50).count() as u64;
        assert!(numbers.len() == 10_000 && late.abs_diff(1000) < 120 && late.abs_diff(flow.reordered) <= 3);
        let (mut numbers, _, flow) = send(Link { duplicate: 0.1, ..Link::default() }, 100);
        assert!(numbers.len() as u64 == 10_000 + flow.duplicated && flow.duplicated.abs_diff(1000) < 120);
        numbers.dedup();
        assert_eq!(numbers.len(), 10_000);
    }
}
