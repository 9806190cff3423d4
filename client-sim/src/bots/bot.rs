//! One bot: a [`Client`] and a [`Pilot`] on a QUIC connection.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use quinn::{AsyncUdpSocket, Connection, ConnectionError, Endpoint, RecvStream, SendStream, TokioRuntime};
use surfd_protocol::SecretKey;
use surfd_protocol::control::printable;
use surfd_protocol::quic::{self, Fingerprint, IDLE_TIMEOUT};
use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, sleep_until, timeout};

use super::Course;
use super::pilot::Pilot;
use super::swarm::Shared;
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
    pub saved: Vec<f64>,
    settings: ClientSettings,
    shared: Arc<Shared>,
    seed: u64,
    pilot: Option<Pilot>,
    /// A map has been offered, and the bot has yet to look for it on the swarm's shelf.
    needs_map: bool,
    /// Held while this bot fetches the map for all.
    shelf: Option<OwnedMutexGuard<Option<Arc<Course>>>>,
}

impl Bot {
    pub fn new(shared: Arc<Shared>, number: usize, seed: u64) -> Self {
        let settings = ClientSettings {
            name: format!("bot {number}"),
            bot: true,
            watch_others: false,
            key: new_key(shared.settings.repeatable.then_some(seed)),
            server: [0; 32],
            password: shared.settings.password.clone(),
        };
        Self {
            client: Client::new(settings.clone()),
            joined: false,
            finishes: 0,
            saved: Vec::new(),
            settings,
            shared,
            seed,
            pilot: None,
            needs_map: false,
            shelf: None,
        }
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
        self.shelf = None;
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
        let server = trust.fingerprint().map_or([0; 32], Fingerprint::to_bytes);
        self.client = Client::new(ClientSettings { server, ..self.settings.clone() });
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
                shelf = self.shared.shelf.clone().lock_owned(), if self.needs_map => self.find_map(shelf)?,
                () = &mut timer => match (wake, &mut self.pilot) {
                    (Some(_), Some(pilot)) => {
                        self.client.advance(start.elapsed(), |world, rules, state| pilot.command(world, rules, state));
                    }
                    _ if self.needs_map => {}
                    _ => return Err(BotError::Silent(JOIN_PATIENCE)),
                },
            }
        }
    }

    fn handle_events(&mut self) -> Result<(), ClientError> {
        while let Some(event) = self.client.poll_event() {
            match event {
                ClientEvent::MapOffered(_) => self.needs_map = true,
                ClientEvent::MapDownloaded(baked) => self.load_map(&baked)?,
                ClientEvent::Stored { seconds, saved: true } => self.saved.push(seconds),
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

    fn find_map(&mut self, shelf: OwnedMutexGuard<Option<Arc<Course>>>) -> Result<(), ClientError> {
        self.needs_map = false;
        let offered = self.client.map_offer().map(|offer| offer.hash);
        if let Some(course) = shelf.as_ref().filter(|course| Some(course.hash) == offered) {
            self.enter(course);
            return Ok(());
        }
        self.shelf = Some(shelf);
        self.client.download_map()
    }

    fn load_map(&mut self, baked: &[u8]) -> Result<(), ClientError> {
        let name = self.client.map_offer().map(|offer| offer.name.clone()).unwrap_or_default();
        let course =
            Course::load(baked).map_err(|cause| ClientError::Map { name, cause: cause.to_string() })?;
        self.enter(&course);
        if let Some(mut shelf) = self.shelf.take() {
            *shelf = Some(Arc::new(course));
        }
        Ok(())
    }

    fn enter(&mut self, course: &Course) {
        self.pilot = Some(Pilot::new(course.atlas.clone(), self.seed));
        self.client.enter(course.world.clone());
    }
}

/// Random unless seeded, since a server lets a key be in one place only and two swarms may share a seed.
fn new_key(seed: Option<u64>) -> SecretKey {
    let seeded = seed.map(|seed| std::array::from_fn(|at| seed.to_le_bytes()[at % 8]));
    SecretKey::from_bytes(seeded.unwrap_or_else(quic::random_bytes))
}

async fn read_from(stream: &mut Option<RecvStream>) -> Result<Option<quinn::Chunk>, quinn::ReadError> {
    match stream {
        Some(stream) => stream.read_chunk(usize::MAX, true).await,
        None => pending().await,
    }
}
