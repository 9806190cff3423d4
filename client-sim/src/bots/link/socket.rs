//! A socket behind a link.

use std::cell::RefCell;
use std::io::{self, IoSliceMut};
use std::mem::take;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::Duration;

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::time::{Instant, Sleep, sleep_until};

use super::direction::LinkDirection;
use super::{Duplex, Traffic};
use crate::bots::lock;
use crate::bots::virtual_socket::receive;

/// Where the timer rests while nothing is under way.
const IDLE: Duration = Duration::from_secs(3600);
/// Reads in one poll, so that a flood cannot keep the thread to itself.
const MAX_READS: usize = 256;

/// It needs no task: polling it for packets moves both directions.
#[derive(Debug)]
pub struct LinkSocket {
    inner: Arc<dyn AsyncUdpSocket>,
    state: Mutex<LinkState>,
}

#[derive(Debug)]
struct LinkState {
    link: Duplex,
    up: LinkDirection,
    down: LinkDirection,
    timer: Pin<Box<Sleep>>,
}

impl LinkSocket {
    /// Call it inside a runtime. The same seed drops and delays the same packets.
    pub fn new(inner: Arc<dyn AsyncUdpSocket>, link: impl Into<Duplex>, seed: u64) -> Arc<Self> {
        let now = Instant::now();
        let [up, down] = LinkDirection::pair(seed, now);
        let state = LinkState { link: link.into(), up, down, timer: Box::pin(sleep_until(now + IDLE)) };
        Arc::new(Self { inner, state: Mutex::new(state) })
    }

    /// Applies to packets from now on.
    pub fn set_link(&self, link: impl Into<Duplex>) {
        lock(&self.state).link = link.into();
    }

    /// What has passed since the last call.
    pub fn take_traffic(&self) -> Traffic {
        let state = &mut *lock(&self.state);
        Traffic { up: take(&mut state.up.flow), down: take(&mut state.down.flow) }
    }

    /// Hands over every packet that has come through, with the time. Pending if there is none.
    pub(in crate::bots) fn poll_packets(
        &self,
        cx: &mut Context,
        mut take: impl FnMut(Instant, SocketAddr, &[u8]),
    ) -> Poll<io::Result<()>> {
        let (state, now, mut is_any) = (&mut *lock(&self.state), Instant::now(), false);
        self.read_inner(state, now, cx)?;
        while state.down.deliver(now, |peer, bytes| take(now, peer, bytes)) {
            is_any = true;
        }
        if is_any { Poll::Ready(Ok(())) } else { self.rest(state, now, cx) }
    }

    fn rest<T>(&self, state: &mut LinkState, now: Instant, cx: &mut Context) -> Poll<T> {
        self.pump(state, now);
        if state.timer.as_mut().poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    /// Sends what has crossed the uplink, and sets the timer for whatever is next.
    fn pump(&self, state: &mut LinkState, now: Instant) {
        let send = |destination, contents: &[u8]| {
            let transmit = Transmit { destination, ecn: None, contents, segment_size: None, src_ip: None };
            // A full socket is one more way to lose a packet.
            let _ = self.inner.try_send(&transmit);
        };
        while state.up.deliver(now, send) {}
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
            for _ in 0..MAX_READS {
                if self.inner.poll_recv(cx, &mut [IoSliceMut::new(scratch)], &mut meta)?.is_pending() {
                    return Ok(());
                }
                for packet in surfd_protocol::quic::split_packets(&meta[0], scratch) {
                    state.down.push(&state.link.down, now, meta[0].addr, packet);
                }
            }
            cx.waker().wake_by_ref();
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
        state.up.push(&state.link.up, now, transmit.destination, transmit.contents);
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
        if state.down.deliver(now, |peer, bytes| receive(peer, bytes, &mut buffers[0], &mut meta[0])) {
            return Poll::Ready(Ok(1));
        }
        self.rest(state, now, cx)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.inner.local_addr()
    }
}
