//! A bad connection, simulated below QUIC so that the transport meets it as it would a real one.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::Duration;

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::time::{Instant, Sleep, sleep_until};

use super::lock;
use super::memory::Packet;

/// The IPv4 and UDP headers, which take their share of a bottleneck.
const HEADER_BYTES: usize = 28;
/// Packets under way in one direction. Beyond this they are dropped, as a router would.
const MAX_IN_FLIGHT: usize = 4096;
/// Where the timer rests while nothing is under way.
const IDLE: Duration = Duration::from_secs(3600);

/// The same in both directions. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// The round trip.
    pub ping: Duration,
    /// Each way, either side of half the ping. Packets keep their order, as they do on most real paths.
    pub jitter: Duration,
    /// The share of packets lost each way, from 0 to 1.
    pub loss: f64,
    pub bottleneck: Option<Bottleneck>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bottleneck {
    pub bits_per_second: u32,
    /// A packet that would wait longer than this is dropped.
    pub queue: Duration,
}

/// One direction of a link.
#[derive(Debug)]
struct Lane {
    random: fastrand::Rng,
    in_flight: VecDeque<(Instant, Packet)>,
    bottleneck_free_at: Instant,
}

impl Lane {
    fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            in_flight: VecDeque::new(),
            bottleneck_free_at: Instant::now(),
        }
    }

    fn push(&mut self, link: &Link, now: Instant, peer: SocketAddr, bytes: &[u8]) {
        if self.random.f64() < link.loss || self.in_flight.len() == MAX_IN_FLIGHT {
            return;
        }
        let mut departure = now;
        if let Some(Bottleneck { bits_per_second, queue }) = link.bottleneck {
            if self.bottleneck_free_at > now + queue {
                return;
            }
            let bits = 8 * (bytes.len() + HEADER_BYTES) as u64;
            departure = self.bottleneck_free_at.max(now) + Duration::from_secs(bits) / bits_per_second.max(1);
            self.bottleneck_free_at = departure;
        }
        let delay =
            (link.ping / 2 + link.jitter.mul_f64(2.0 * self.random.f64())).saturating_sub(link.jitter);
        self.in_flight.push_back((departure + delay, Packet { peer, bytes: bytes.to_vec() }));
    }

    fn pop_arrived(&mut self, now: Instant) -> Option<Packet> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, packet)| packet)
    }

    fn next_arrival(&self) -> Option<Instant> {
        self.in_flight.front().map(|(arrival, _)| *arrival)
    }
}

/// A socket behind a [`Link`]. It needs no task: the endpoint's own polling moves both directions.
#[derive(Debug)]
pub struct LinkSocket {
    inner: Arc<dyn AsyncUdpSocket>,
    state: Mutex<LinkState>,
}

#[derive(Debug)]
struct LinkState {
    link: Link,
    up: Lane,
    down: Lane,
    timer: Pin<Box<Sleep>>,
}

impl LinkSocket {
    /// Call it inside a runtime. The same seed drops and delays the same packets.
    pub fn new(inner: Arc<dyn AsyncUdpSocket>, link: Link, seed: u64) -> Arc<Self> {
        let timer = Box::pin(sleep_until(Instant::now() + IDLE));
        let state = LinkState { link, up: Lane::new(seed), down: Lane::new(!seed), timer };
        Arc::new(Self { inner, state: Mutex::new(state) })
    }

    /// Applies to packets from now on.
    pub fn set_link(&self, link: Link) {
        lock(&self.state).link = link;
    }

    /// Sends what has crossed the uplink, and sets the timer for whatever is next.
    fn pump(&self, state: &mut LinkState, now: Instant) {
        while let Some(Packet { peer, bytes }) = state.up.pop_arrived(now) {
            let transmit =
                Transmit { destination: peer, ecn: None, contents: &bytes, segment_size: None, src_ip: None };
            // A full socket is one more way to lose a packet.
            let _ = self.inner.try_send(&transmit);
        }
        let next = state.up.next_arrival().into_iter().chain(state.down.next_arrival()).min();
        match next {
            Some(next) if next < state.timer.deadline() || state.timer.is_elapsed() => {
                state.timer.as_mut().reset(next)
            }
            None if state.timer.is_elapsed() => state.timer.as_mut().reset(now + IDLE),
            _ => {}
        }
    }

    fn read_inner(&self, state: &mut LinkState, now: Instant, cx: &mut Context) -> io::Result<()> {
        thread_local! {
            /// The kernel may join packets into one read of up to 64 KiB.
            static SCRATCH: RefCell<Vec<u8>> = RefCell::new(vec![0; 1 << 16]);
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let mut meta = [RecvMeta::default()];
            while self.inner.poll_recv(cx, &mut [IoSliceMut::new(scratch)], &mut meta)?.is_ready() {
                let [RecvMeta { addr, len, stride, .. }] = meta;
                scratch[..len]
                    .chunks(stride.max(1))
                    .for_each(|bytes| state.down.push(&state.link, now, addr, bytes));
            }
            Ok(())
        })
    }
}

impl AsyncUdpSocket for LinkSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.inner.clone().create_io_poller()
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let (state, now) = (&mut *lock(&self.state), Instant::now());
        state.up.push(&state.link, now, transmit.destination, transmit.contents);
        self.pump(state, now);
        Ok(())
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let (state, now) = (&mut *lock(&self.state), Instant::now());
        self.read_inner(state, now, cx)?;
        if let Some(packet) = state.down.pop_arrived(now) {
            packet.receive(&mut buffers[0], &mut meta[0]);
            return Poll::Ready(Ok(1));
        }
        self.pump(state, now);
        if state.timer.as_mut().poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.inner.local_addr()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The delays, in ms, of the packets that survive out of 10,000 sent 1 ms apart.
    fn delays(link: Link, packet_bytes: usize) -> Vec<u128> {
        let (mut lane, start, mut delays) = (Lane::new(1), Instant::now(), Vec::new());
        for ms in 0..11_000u16 {
            let now = start + Duration::from_millis(ms.into());
            if ms < 10_000 {
                lane.push(&link, now, ([0; 4], ms).into(), &vec![0; packet_bytes]);
            }
            delays.extend(
                std::iter::from_fn(|| lane.pop_arrived(now))
                    .map(|packet| u128::from(ms - packet.peer.port())),
            );
        }
        delays
    }

    #[test]
    fn each_way_takes_half_the_ping_and_loses_its_share() {
        let delays = delays(Link { ping: Duration::from_millis(200), loss: 0.05, ..Link::default() }, 100);
        assert!(delays.iter().all(|&delay| delay == 100));
        // Four standard deviations of the binomial.
        assert!(delays.len().abs_diff(9500) < 88, "{}", delays.len());
    }

    #[test]
    fn jitter_stays_within_its_bounds() {
        let (ping, jitter) = (Duration::from_millis(100), Duration::from_millis(20));
        let delays = delays(Link { ping, jitter, ..Link::default() }, 100);
        assert!(delays.iter().all(|delay| (30..=70).contains(delay)));
        assert!(delays.iter().any(|&delay| delay < 60) && delays.contains(&70));
    }

    #[test]
    fn a_bottleneck_passes_its_rate_and_no_more() {
        let bottleneck = Bottleneck { bits_per_second: 80_000, queue: Duration::from_millis(100) };
        let delays = delays(Link { bottleneck: Some(bottleneck), ..Link::default() }, 100 - HEADER_BYTES);
        // A hundred packets a second for ten seconds, and the ten left in the queue.
        assert!(delays.len().abs_diff(1010) <= 1, "{}", delays.len());
        assert!(delays.iter().all(|&delay| delay <= 111));
    }
}
