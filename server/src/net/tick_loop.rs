//! A running server. Each tick it reads, steps and sends, and never waits.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use quinn_proto::ConnectionHandle;
use surfd_protocol::Challenge;
use surfd_protocol::quic::{Fingerprint, random_bytes};
use tokio::time::{Instant, sleep, sleep_until};

use super::connections::Connections;
use super::log::Log;
use super::peer::PeerEvent;
use super::recv_batch::RecvBatch;
use super::{Server, TickSocket};
use crate::address_limit::AddressLimit;
use crate::channels::ServiceChannels;
use crate::game::Game;
use crate::room::{ClientId, ConnectionInfo, Transmit};
use crate::{Monitor, ProcessUsage};

/// Four times what a full room sends in a tick.
const MAX_PACKETS_PER_TICK: usize = 4096;
/// Few enough that reading them cannot make the next tick late.
const MAX_PACKETS_BETWEEN_TICKS: usize = 512;
/// How long a stopping server keeps repeating its goodbye for clients that missed it.
const STOP_LINGER: Duration = Duration::from_secs(1);
/// A room sleeps once it has had no connection and no packet for this long.
const IDLE_AFTER: Duration = Duration::from_secs(2);
/// It then wakes this often, for its map's time limit and to show that it is alive.
const IDLE_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct TickLoop {
    game: Game,
    batch: RecvBatch,
    connections: Connections,
    address_limit: AddressLimit,
    clients: HashMap<ConnectionHandle, (ClientId, SocketAddr)>,
    handles: HashMap<ClientId, ConnectionHandle>,
    fingerprint: Fingerprint,
    monitor: Monitor,
    services: ServiceChannels,
    log: Log,
}

impl TickLoop {
    pub async fn run(server: Server, stop: impl Future<Output = ()>) {
        let Server { game, port, real_socket, address_limit, fingerprint, monitor, services, .. } = server;
        let (batch, start) = (RecvBatch::for_socket(port.socket()), Instant::now());
        let mut this = Self {
            game,
            batch,
            connections: Connections::new(port, address_limit, start.into_std()),
            address_limit,
            clients: HashMap::new(),
            handles: HashMap::new(),
            fingerprint,
            monitor,
            services,
            log: Log::default(),
        };
        this.monitor.set_accepting(true);
        this.serve(start, real_socket, stop).await;
        this.monitor.set_accepting(false);
        this.say_goodbye(start).await;
    }

    async fn serve(
        &mut self,
        start: Instant,
        socket: Option<Arc<TickSocket>>,
        stop: impl Future<Output = ()>,
    ) {
        let (mut stop, mut in_use_at) = (pin!(stop), Duration::ZERO);
        loop {
            let now = start.elapsed();
            if !self.clients.is_empty() || !self.connections.is_idle(now) {
                in_use_at = now;
            }
            if let Some(socket) = socket.as_ref().filter(|_| now > in_use_at + IDLE_AFTER) {
                tokio::select! {
                    biased;
                    () = &mut stop => break,
                    // A socket that cannot be watched is read at each tick instead.
                    _ = socket.readable() => in_use_at = start.elapsed(),
                    () = self.services.wait() => {}
                    () = sleep(IDLE_INTERVAL) => {}
                }
                let now = start.elapsed();
                self.game.skip_ticks(now);
                self.tick(now);
                continue;
            }
            let wake = self.game.next_tick().min(self.connections.next_deferred_work(now));
            tokio::select! {
                biased;
                () = &mut stop => break,
                () = sleep_until(start + wake) => {}
            }
            let now = start.elapsed();
            if now >= self.game.next_tick() {
                self.tick(now);
                let took = start.elapsed() - now;
                self.monitor.record_tick(took);
                self.game.record_tick(now, took, ProcessUsage::now);
            } else {
                self.connections.read_socket(now, &mut self.batch, MAX_PACKETS_BETWEEN_TICKS);
            }
            self.connections.do_deferred_work(|| start.elapsed(), self.game.next_tick());
        }
    }

    fn tick(&mut self, now: Duration) {
        self.receive_all(now);
        self.services.receive(now, &mut self.game);
        self.game.advance(now);
        self.send_all(now);
        self.hand_out_work(now);
        self.monitor.publish(now, &self.game);
    }

    fn receive_all(&mut self, now: Duration) {
        self.connections.read_socket(now, &mut self.batch, MAX_PACKETS_PER_TICK);
        while let Some((connection, event)) = self.connections.poll_event() {
            self.on_peer_event(now, connection, event);
        }
    }

    fn send_all(&mut self, now: Duration) {
        while let Some((id, transmit)) = self.game.poll_transmit() {
            self.send(now, id, transmit);
        }
    }

    fn hand_out_work(&mut self, now: Duration) {
        while let Some(request) = self.game.poll_request() {
            self.services.send(now, &mut self.game, request);
        }
        while let Some(event) = self.game.poll_event() {
            self.monitor.feed().publish_from(&self.game, &event);
            self.log.write(now, &self.game, event);
        }
    }

    fn on_peer_event(&mut self, now: Duration, connection: ConnectionHandle, event: PeerEvent) {
        match (event, self.clients.get(&connection)) {
            (PeerEvent::Connected { address, max_datagram_bytes }, _) => {
                self.admit(now, connection, address, max_datagram_bytes);
            }
            (PeerEvent::Datagram(bytes), Some(&(id, _))) => self.game.handle_datagram(now, id, &bytes),
            (PeerEvent::Control(bytes), Some(&(id, _))) => self.game.handle_control(now, id, &bytes),
            (PeerEvent::Ended(reason), Some(&(id, _))) => {
                self.forget(id);
                self.game.disconnect(now, id, &reason);
            }
            (_, None) => {}
        }
    }

    fn admit(
        &mut self,
        now: Duration,
        connection: ConnectionHandle,
        address: SocketAddr,
        max_datagram_bytes: usize,
    ) {
        let is_crowded =
            self.address_limit.is_reached(address, self.clients.values().map(|&(_, other)| other));
        let info = ConnectionInfo {
            address: Some(address.ip().to_canonical()),
            challenge: Challenge { server: self.fingerprint.to_bytes(), nonce: random_bytes() },
        };
        let Some(id) = self.game.connect(now, info) else {
            let reason = "the server is full".into();
            return self.connections.send(now, connection, Transmit::Close { reason });
        };
        self.game.limit_datagrams(id, max_datagram_bytes);
        self.clients.insert(connection, (id, address));
        self.handles.insert(id, connection);
        if is_crowded {
            let max = self.address_limit.max;
            self.game.kick(now, id, &format!("the server takes {max} connections from one address"));
        }
    }

    fn send(&mut self, now: Duration, id: ClientId, transmit: Transmit) {
        let Some(&connection) = self.handles.get(&id) else { return };
        if matches!(transmit, Transmit::Close { .. }) {
            self.forget(id);
        }
        self.connections.send(now, connection, transmit);
    }

    fn forget(&mut self, id: ClientId) {
        self.handles.remove(&id).map(|connection| self.clients.remove(&connection));
    }

    async fn say_goodbye(&mut self, start: Instant) {
        // A browser cannot read the reason in a QUIC close, so it goes on the control stream first.
        self.game.stop(start.elapsed());
        self.send_all(start.elapsed());
        self.linger(start).await;
        self.connections.close_all(start.elapsed(), surfd_protocol::control::SERVER_STOPPED);
        self.linger(start).await;
    }

    async fn linger(&mut self, start: Instant) {
        let deadline = start.elapsed() + STOP_LINGER;
        while !self.connections.is_empty() && start.elapsed() < deadline {
            sleep(STOP_LINGER / 64).await;
            self.connections.read_socket(start.elapsed(), &mut self.batch, MAX_PACKETS_PER_TICK);
            self.connections.do_deferred_work(|| start.elapsed(), deadline);
        }
    }
}
