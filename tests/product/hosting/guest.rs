//! A person on a real connection, played by a test.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::{Connection, Endpoint, RecvStream, SendStream};
use surfd_client_sim::bots::Trust;
use surfd_client_sim::{Client, ClientError, ClientEvent, ClientSettings, Transmit};
use surfd_maps::Map;
use surfd_movement::{Command, Rules, State, World};
use surfd_protocol::quic::Fingerprint;
use tokio::runtime::Runtime;

use crate::netcode::worlds::{forward, person};
use crate::process::Served;

pub struct Guest {
    pub client: Client,
    /// Of the last call.
    pub heard: Vec<ClientEvent>,
    line: Line,
    start: Instant,
    runtime: Runtime,
}

struct Line {
    connection: Connection,
    send: SendStream,
    receive: RecvStream,
}

pub fn stand(_: &Rules, _: &State) -> Command {
    Command::default()
}

/// Runs along x, but stands for `rest` seconds just after the start line.
pub fn dash(rest: f64) -> impl Fn(&Rules, &State) -> Command {
    move |rules, state| {
        let is_resting = state.timer.running && state.timer.seconds(rules) < rest;
        if is_resting {
            Command::default()
        } else {
            Command { yaw: state.yaw_offset.wrapping_neg(), ..forward(0) }
        }
    }
}

impl Guest {
    pub fn join(server: &Served, name: &str) -> Result<Self, ClientError> {
        Self::join_at(server, server.address().parse().unwrap(), name)
    }

    pub fn join_room(server: &Served, room: &str, name: &str) -> Result<Self, ClientError> {
        let port = server.get_json(&format!("/status?room={room}"))["quic_port"].as_u64().unwrap();
        Self::join_at(server, ([127, 0, 0, 1], port as u16).into(), name)
    }

    fn join_at(server: &Served, address: std::net::SocketAddr, name: &str) -> Result<Self, ClientError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let fingerprint: Fingerprint = server.fingerprint().parse().unwrap();
        let line = runtime.block_on(async {
            let endpoint = Endpoint::client(([127, 0, 0, 1], 0).into()).unwrap();
            let config = Trust::new(Some(fingerprint)).client_config();
            let connection = endpoint.connect_with(config, address, "surfd").unwrap().await.unwrap();
            let (send, receive) = connection.open_bi().await.unwrap();
            Line { connection, send, receive }
        });
        let client = Client::new(ClientSettings { server: fingerprint.to_bytes(), ..person(name) });
        let mut guest = Self { client, heard: Vec::new(), line, start: Instant::now(), runtime };
        guest.play_until(stand, |event| matches!(event, ClientEvent::Spawned { .. }))?;
        Ok(guest)
    }

    /// Types a line, and gives the first notice that has `expected` in it.
    pub fn ask(&mut self, line: &str, expected: &str) -> String {
        self.client.say(line);
        self.await_notice(expected)
    }

    pub fn await_notice(&mut self, expected: &str) -> String {
        let is_it =
            |event: &ClientEvent| matches!(event, ClientEvent::Notice(text) if text.contains(expected));
        let Ok(ClientEvent::Notice(text)) = self.play_until(stand, is_it) else {
            panic!("no notice of {expected}")
        };
        text
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Stands still while `condition` holds.
    pub fn play_while(&mut self, condition: impl Fn(&Client, Duration) -> bool) {
        self.play_holding(stand, condition);
    }

    pub fn play_holding(
        &mut self,
        hands: impl Fn(&Rules, &State) -> Command,
        condition: impl Fn(&Client, Duration) -> bool,
    ) {
        self.play(hands, |_| false, condition).unwrap();
    }

    pub fn play_until(
        &mut self,
        hands: impl Fn(&Rules, &State) -> Command,
        is_awaited: impl Fn(&ClientEvent) -> bool,
    ) -> Result<ClientEvent, ClientError> {
        self.play(hands, is_awaited, |_, _| true).map(Option::unwrap)
    }

    fn play(
        &mut self,
        hands: impl Fn(&Rules, &State) -> Command,
        is_awaited: impl Fn(&ClientEvent) -> bool,
        goes_on: impl Fn(&Client, Duration) -> bool,
    ) -> Result<Option<ClientEvent>, ClientError> {
        let Self { client, heard, line, start, runtime } = self;
        heard.clear();
        let play = async {
            while goes_on(client, start.elapsed()) {
                while let Some(event) = client.poll_event() {
                    match &event {
                        ClientEvent::MapOffered(_) => client.download_map()?,
                        ClientEvent::MapDownloaded(baked) => {
                            client.enter(Arc::new(World::new(&Map::from_bytes(baked).unwrap().world)));
                        }
                        _ if is_awaited(&event) => return Ok(Some(event)),
                        _ => heard.push(event),
                    }
                }
                client.advance(start.elapsed(), |_, rules, state| hands(rules, state));
                line.exchange(client, *start).await?;
            }
            Ok(None)
        };
        let outcome = runtime.block_on(async { tokio::time::timeout(Duration::from_secs(30), play).await });
        outcome.unwrap_or_else(|_| panic!("it never came; heard {heard:#?}"))
    }
}

impl Line {
    async fn exchange(&mut self, client: &mut Client, start: Instant) -> Result<(), ClientError> {
        while let Some(transmit) = client.poll_transmit() {
            match transmit {
                Transmit::Datagram(bytes) => drop(self.connection.send_datagram(bytes.into())),
                Transmit::Control(bytes) => drop(self.send.write_all(&bytes).await),
            }
        }
        tokio::select! {
            Ok(Some(chunk)) = self.receive.read_chunk(usize::MAX, true) => client.handle_control(&chunk.bytes),
            Ok(datagram) = self.connection.read_datagram() => client.handle_datagram(start.elapsed(), &datagram),
            Ok(mut stream) = self.connection.accept_uni() => {
                client.handle_map(Some(&stream.read_to_end(usize::MAX).await.unwrap()))?;
                client.handle_map(None)
            }
            () = tokio::time::sleep(Duration::from_millis(4)) => Ok(()),
        }
    }
}
