//! One bot: a [`Client`] and a [`Pilot`] on a QUIC connection.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use quinn::{Connection, Endpoint, RecvStream, SendStream, TokioRuntime};
use surfd_protocol::SecretKey;
use surfd_protocol::quic::{self, Fingerprint};
use tokio::sync::{OwnedMutexGuard, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::chatter::Chatter;
use super::error::{BotError, transport};
use super::pilot::Pilot;
use super::presence::Presence;
use super::swarm::Shared;
use super::{Course, LinkSocket, lock};
use crate::{Client, ClientError, ClientEvent, ClientSettings, Transmit};

/// A server that answers at all does so within this, even at a second of ping with a packet lost.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a joining bot waits with nothing from the server.
const JOIN_PATIENCE: Duration = Duration::from_secs(30);
/// How long a leaving bot waits for its goodbye to cross the link.
const CLOSE_LINGER: Duration = Duration::from_secs(1);

pub(super) struct Bot {
    client: Client,
    presence: Presence,
    settings: ClientSettings,
    shared: Arc<Shared>,
    socket: Arc<LinkSocket>,
    seed: u64,
    /// Seconds on the bot's clock for each true one.
    clock_rate: f64,
    pilot: Option<(Pilot, Arc<Course>)>,
    chatter: Chatter,
    /// A map has been offered, and the bot has yet to look for it on the swarm's shelf.
    needs_map: bool,
    /// Held while this bot fetches the map for all.
    shelf: Option<OwnedMutexGuard<Option<Arc<Course>>>>,
}

impl Bot {
    pub fn new(shared: Arc<Shared>, number: usize, seed: u64, socket: Arc<LinkSocket>, drift: f64) -> Self {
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
            presence: Presence::new(shared.clone(), number, socket.clone()),
            settings,
            shared,
            socket,
            seed,
            clock_rate: 1.0 + drift,
            pilot: None,
            chatter: Chatter::new(None, seed),
            needs_map: false,
            shelf: None,
        }
    }

    /// Connects at `start`, and plays until it is dismissed, or something goes wrong.
    pub async fn run(mut self, start: Instant, dismissed: oneshot::Receiver<()>) {
        let config = quic::endpoint_config(self.shared.settings.repeatable.then_some(self.seed));
        let opened =
            Endpoint::new_with_abstract_socket(config, None, self.socket.clone(), Arc::new(TokioRuntime));
        let endpoint = match opened {
            Ok(endpoint) => endpoint,
            Err(error) => return self.hang_up(Some(&transport(error))),
        };
        let error = tokio::select! {
            biased;
            _ = dismissed => None,
            error = self.come_and_go(&endpoint, start) => Some(error),
        };
        self.hang_up(error.as_ref());
        drop(self);
        endpoint.close(0u8.into(), b"");
        let _ = timeout(CLOSE_LINGER, endpoint.wait_idle()).await;
    }

    async fn come_and_go(&mut self, endpoint: &Endpoint, mut start: Instant) -> BotError {
        let (churn, mut random) = (self.shared.settings.churn, fastrand::Rng::with_seed(!self.seed));
        loop {
            sleep_until(start).await;
            let visit =
                churn.map(|churn| [churn.stay, churn.away].map(|mean| mean.mul_f64(0.5 + random.f64())));
            if let Err(error) = self.connect_and_play(endpoint, visit.map(|[stay, _]| stay)).await {
                return error;
            }
            self.hang_up(None);
            start = Instant::now() + visit.map_or(Duration::ZERO, |[_, away]| away);
        }
    }

    fn hang_up(&mut self, error: Option<&BotError>) {
        (self.shelf, self.needs_map) = (None, false);
        self.presence.hang_up(self.client.accuracy_mut(), error);
    }

    /// Succeeds when the bot has had its `stay`. Dropping the connection closes it.
    async fn connect_and_play(
        &mut self,
        endpoint: &Endpoint,
        stay: Option<Duration>,
    ) -> Result<(), BotError> {
        self.presence.dial();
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
        self.chatter = Chatter::new(self.shared.settings.chat_interval, self.seed);
        self.client.accuracy_mut().trace = self.shared.settings.trace.then(Vec::new);
        let (send, receive) = connection.open_bi().await?;
        // A stream's error says less than the connection's, if that has one.
        self.play(&connection, send, receive, stay).await.map_err(|error| {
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
        stay: Option<Duration>,
    ) -> Result<(), BotError> {
        let (start, clock_rate) = (Instant::now(), self.clock_rate);
        let own_time = |now: Instant| (now - start).mul_f64(clock_rate);
        let mut leaving = None;
        self.client.set_best_round_trip(connection.min_rtt());
        let mut map_stream: Option<RecvStream> = None;
        let mut timer = std::pin::pin!(sleep_until(start));
        loop {
            self.handle_events()?;
            if self.presence.is_playing() {
                leaving = leaving.or_else(|| stay.map(|stay| Instant::now() + stay));
                self.shared.claim_question().inspect(|&since_tick| self.client.ask_figures(since_tick));
            }
            while let Some(transmit) = self.client.poll_transmit() {
                match transmit {
                    Transmit::Datagram(bytes) => connection.send_datagram(bytes.into()).map_err(transport)?,
                    Transmit::Control(bytes) => send.write_all(&bytes).await.map_err(transport)?,
                }
            }
            // Rounded up, or the bot could wake to find nothing due.
            let wake = self
                .client
                .next_send()
                .map(|wake| start + wake.div_f64(clock_rate) + Duration::from_micros(1));
            if wake != Some(timer.deadline()) {
                timer.as_mut().reset(wake.unwrap_or_else(|| Instant::now() + JOIN_PATIENCE));
            }
            tokio::select! {
                biased;
                chunk = control.read_chunk(usize::MAX, true) => match chunk.map_err(transport)? {
                    Some(chunk) => self.client.handle_control(&chunk.bytes)?,
                    None => return Err(connection.closed().await.into()),
                },
                datagram = connection.read_datagram() => self.client.handle_datagram(own_time(Instant::now()), &datagram?)?,
                stream = connection.accept_uni(), if wake.is_none() && map_stream.is_none() => map_stream = Some(stream?),
                chunk = read_from(&mut map_stream) => {
                    let chunk = chunk.map_err(transport)?;
                    self.client.handle_map(chunk.as_ref().map(|chunk| &chunk.bytes[..]))?;
                    map_stream.take_if(|_| chunk.is_none());
                }
                shelf = self.shared.shelf.clone().lock_owned(), if self.needs_map => self.find_map(shelf)?,
                () = &mut timer => match (wake, Instant::now()) {
                    (_, now) if leaving.is_some_and(|leaving| now >= leaving) => return Ok(()),
                    // The first command of a timeline is due at time zero.
                    (Some(wake), now) if wake < start + Duration::from_millis(1) => self.act(connection, now, own_time(now)),
                    (Some(wake), now) => {
                        self.presence.lateness_ms.record((now - wake).as_secs_f64() * 1e3);
                        self.act(connection, now, own_time(now));
                    }
                    _ if self.needs_map => {}
                    _ => return Err(BotError::Silent(JOIN_PATIENCE)),
                },
            }
        }
    }

    fn act(&mut self, connection: &Connection, now: Instant, own_time: Duration) {
        if let Some((pilot, _)) = &mut self.pilot {
            self.client.advance(own_time, |world, rules, state| pilot.command(world, rules, state));
        }
        if self.presence.is_due(now) {
            self.chatter.line(own_time).inspect(|line| self.client.say(line));
            self.client.set_best_round_trip(connection.min_rtt());
            self.presence.hand_in(now, self.client.accuracy_mut(), Some(connection.rtt()));
        }
    }

    fn handle_events(&mut self) -> Result<(), ClientError> {
        while let Some(event) = self.client.poll_event() {
            match event {
                ClientEvent::MapOffered(_) => self.needs_map = true,
                ClientEvent::MapDownloaded(baked) => self.load_map(&baked)?,
                ClientEvent::Stored { seconds, saved: true } => lock(&self.shared.report).saved.push(seconds),
                ClientEvent::Spawned { .. } => {
                    self.presence.spawn();
                    self.pilot
                        .iter()
                        .zip(self.client.rules())
                        .for_each(|((_, course), rules)| course.check_replays(rules));
                }
                ClientEvent::Figures(figures) => self.shared.take_answer(figures),
                ClientEvent::Finished { .. } => lock(&self.shared.report).finishes += 1,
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
        let course = Course::load(baked, &self.shared.settings.replays)
            .map(Arc::new)
            .map_err(|cause| ClientError::Map { name, cause: cause.to_string() })?;
        self.enter(&course);
        if let Some(mut shelf) = self.shelf.take() {
            *shelf = Some(course);
        }
        Ok(())
    }

    fn enter(&mut self, course: &Arc<Course>) {
        self.pilot = Some((Pilot::new(course.atlas.clone(), self.seed), course.clone()));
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
