//! One bot: a [`Client`] and a [`Pilot`] on a QUIC connection.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use quinn::{AsyncUdpSocket, Connection, ConnectionError, Endpoint, RecvStream, SendStream, TokioRuntime};
use surfd_protocol::control::printable;
use surfd_protocol::quic::{self, Fingerprint, IDLE_TIMEOUT};
use tokio::time::{Instant, sleep_until, timeout};

use super::pilot::Pilot;
use super::swarm::Shared;
use super::{Course, lock};
use crate::{Client, ClientError, ClientEvent, ClientSettings, Transmit};

/// A server that answers at all does so within this, even at a second of ping with a packet lost.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a joining bot waits with nothing from the server.
const JOIN_PATIENCE: Duration = Duration::from_secs(30);
/// How long a leaving bot waits for its goodbye to cross the link.
const CLOSE_LINGER: Duration = Duration::from_secs(1);

/// Why a bot did not join, or did not stay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    #[error("no answer from {0}: check that a server listens there, and that UDP gets through")]
    Unreachable(SocketAddr),
    #[error("the server's certificate has fingerprint {shown}, not the trusted {expected}")]
    WrongCertificate { expected: Fingerprint, shown: Fingerprint },
    #[error("nothing came from the server for {} s", .0.as_secs())]
    Silent(Duration),
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error("the connection failed: {0}")]
    Transport(String),
}

impl From<ConnectionError> for BotError {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close) => {
                ClientError::Closed(printable(&String::from_utf8_lossy(&close.reason))).into()
            }
            ConnectionError::TimedOut => Self::Silent(IDLE_TIMEOUT),
            other => transport(other),
        }
    }
}

fn transport(error: impl ToString) -> BotError {
    BotError::Transport(printable(&error.to_string()))
}

pub(super) struct Bot {
    pub client: Client,
    pub joined: bool,
    pub finishes: u64,
    shared: Arc<Shared>,
    seed: u64,
    pilot: Option<Pilot>,
}

impl Bot {
    pub fn new(shared: Arc<Shared>, number: usize, seed: u64) -> Self {
        let client =
            Client::new(ClientSettings { name: format!("bot {number}"), bot: true, watch_others: false });
        Self { client, joined: false, finishes: 0, shared, seed, pilot: None }
    }

    /// Connects at `start`, and plays until the swarm stops, or something goes wrong.
    pub async fn run(&mut self, socket: Arc<dyn AsyncUdpSocket>, start: Instant) -> Result<(), BotError> {
        let config = quic::endpoint_config(self.shared.settings.repeatable.then_some(self.seed));
        let endpoint = Endpoint::new_with_abstract_socket(config, None, socket, Arc::new(TokioRuntime))
            .map_err(transport)?;
        let mut stop = self.shared.stop.subscribe();
        let outcome = tokio::select! {
            biased;
            _ = stop.wait_for(|&stop| stop) => Ok(()),
            outcome = self.connect_and_play(&endpoint, start) => outcome,
        };
        endpoint.close(0u8.into(), b"");
        let _ = timeout(CLOSE_LINGER, endpoint.wait_idle()).await;
        outcome
    }

    async fn connect_and_play(&mut self, endpoint: &Endpoint, start: Instant) -> Result<(), BotError> {
        sleep_until(start).await;
        let (server, trust) = (self.shared.settings.server, &self.shared.settings.trust);
        let connecting =
            endpoint.connect_with(self.shared.config.clone(), server, "surfd").map_err(transport)?;
        let connection =
            match (timeout(CONNECT_TIMEOUT, connecting).await, trust.fingerprint(), trust.rejected()) {
                (Ok(Ok(connection)), ..) => connection,
                (Ok(Err(_)), Some(expected), Some(shown)) => {
                    return Err(BotError::WrongCertificate { expected, shown });
                }
                (Ok(Err(error)), ..) => return Err(error.into()),
                (Err(_), ..) => return Err(BotError::Unreachable(server)),
            };
        let (send, receive) = connection.open_bi().await?;
        // A stream's error says less than the connection's, if that has one.
        self.play(&connection, send, receive).await.map_err(|error| {
            match (error, connection.close_reason()) {
                (BotError::Transport(_), Some(reason)) => reason.into(),
                (error, _) => error,
            }
        })
    }

    async fn play(
        &mut self,
        connection: &Connection,
        mut send: SendStream,
        mut control: RecvStream,
    ) -> Result<(), BotError> {
        let start = Instant::now();
        let mut map_stream: Option<RecvStream> = None;
        let mut timer = std::pin::pin!(sleep_until(start));
        loop {
            self.handle_events()?;
            while let Some(transmit) = self.client.poll_transmit() {
                match transmit {
                    Transmit::Datagram(bytes) => connection.send_datagram(bytes.into()).map_err(transport)?,
                    Transmit::Control(bytes) => send.write_all(&bytes).await.map_err(transport)?,
                }
            }
            let wake = self.client.next_wake();
            timer.as_mut().reset(wake.map_or_else(|| Instant::now() + JOIN_PATIENCE, |wake| start + wake));
            tokio::select! {
                biased;
                chunk = control.read_chunk(usize::MAX, true) => match chunk.map_err(transport)? {
                    Some(chunk) => self.client.handle_control(&chunk.bytes)?,
                    None => return Err(connection.closed().await.into()),
                },
                datagram = connection.read_datagram() => {
                    self.client.set_best_round_trip(connection.min_rtt());
                    self.client.handle_datagram(start.elapsed(), &datagram?)?;
                }
                stream = connection.accept_uni(), if wake.is_none() && map_stream.is_none() => map_stream = Some(stream?),
                chunk = read_from(&mut map_stream) => {
                    let chunk = chunk.map_err(transport)?;
                    self.client.handle_map(chunk.as_ref().map(|chunk| &chunk.bytes[..]))?;
                    map_stream.take_if(|_| chunk.is_none());
                }
                () = &mut timer => match (wake, &mut self.pilot) {
                    (Some(_), Some(pilot)) => {
                        self.client.advance(start.elapsed(), |world, rules, state| pilot.command(world, rules, state));
                    }
                    _ => return Err(BotError::Silent(JOIN_PATIENCE)),
                },
            }
        }
    }

    fn handle_events(&mut self) -> Result<(), ClientError> {
        while let Some(event) = self.client.poll_event() {
            match event {
                ClientEvent::MapOffered(_) => match self.known_course() {
                    Some(course) => self.enter(&course),
                    None => self.client.download_map()?,
                },
                ClientEvent::MapDownloaded(baked) => {
                    let course = self.known_course().map_or_else(|| self.load_course(&baked), Ok)?;
                    self.enter(&course);
                }
                ClientEvent::Spawned { .. } if !self.joined => {
                    self.joined = true;
                    self.shared.roll.send_modify(|roll| roll.joined += 1);
                }
                ClientEvent::Finished { .. } => self.finishes += 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn known_course(&self) -> Option<Arc<Course>> {
        let offer = self.client.map_offer()?;
        lock(&self.shared.course).clone().filter(|course| course.hash == offer.hash)
    }

    fn load_course(&self, baked: &[u8]) -> Result<Arc<Course>, ClientError> {
        let name = self.client.map_offer().map(|offer| offer.name.clone()).unwrap_or_default();
        let course =
            Course::load(baked).map_err(|cause| ClientError::Map { name, cause: cause.to_string() })?;
        Ok(lock(&self.shared.course).insert(Arc::new(course)).clone())
    }

    fn enter(&mut self, course: &Course) {
        self.pilot = Some(Pilot::new(course.atlas.clone(), self.seed));
        self.client.enter(course.world.clone());
    }
}

async fn read_from(stream: &mut Option<RecvStream>) -> Result<Option<quinn::Chunk>, quinn::ReadError> {
    match stream {
        Some(stream) => stream.read_chunk(usize::MAX, true).await,
        None => pending().await,
    }
}
