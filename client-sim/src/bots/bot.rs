//! One bot: a [`Client`] and a [`Pilot`] on a QUIC connection.

use std::sync::Arc;
use std::time::Duration;

use surfd_protocol::SecretKey;
use surfd_protocol::quic::{self, Fingerprint};
use tokio::sync::{OwnedMutexGuard, oneshot};
use tokio::time::{Instant, sleep_until};

use super::chatter::Chatter;
use super::error::{BotError, transport};
use super::line::Line;
use super::pilot::Pilot;
use super::presence::Presence;
use super::swarm::Shared;
use super::{Course, LinkSocket, lock};
use crate::{Client, ClientError, ClientEvent, ClientSettings};

/// A server that answers at all does so within this, even at a second of ping with a packet lost.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a joining bot waits with nothing from the server.
const JOIN_PATIENCE: Duration = Duration::from_secs(30);
/// How long a leaving bot waits for its goodbye to cross the link.
const CLOSE_LINGER: Duration = Duration::from_secs(1);

pub(super) struct Bot {
    client: Client,
    presence: Presence,
    line: Line,
    settings: ClientSettings,
    shared: Arc<Shared>,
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
            line: Line::new(socket, shared.settings.repeatable.then_some(seed)),
            settings,
            shared,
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
        let error = tokio::select! {
            biased;
            _ = dismissed => None,
            error = self.come_and_go(start) => Some(error),
        };
        self.hand_in_last(error.as_ref());
        let Self { mut line, presence, .. } = self;
        drop(presence);
        line.hang_up(Instant::now() + CLOSE_LINGER).await;
    }

    async fn come_and_go(&mut self, mut start: Instant) -> BotError {
        let (churn, mut random) = (self.shared.settings.churn, fastrand::Rng::with_seed(!self.seed));
        loop {
            sleep_until(start).await;
            let visit =
                churn.map(|churn| [churn.stay, churn.away].map(|mean| mean.mul_f64(0.5 + random.f64())));
            if let Err(error) = self.connect_and_play(visit.map(|[stay, _]| stay)).await {
                return error;
            }
            self.hand_in_last(None);
            start = Instant::now() + visit.map_or(Duration::ZERO, |[_, away]| away);
            self.line.hang_up(start.min(Instant::now() + CLOSE_LINGER)).await;
        }
    }

    fn hand_in_last(&mut self, error: Option<&BotError>) {
        (self.shelf, self.needs_map) = (None, false);
        self.presence.hang_up(self.client.accuracy_mut(), error);
    }

    /// Succeeds when the bot has had its `stay`.
    async fn connect_and_play(&mut self, stay: Option<Duration>) -> Result<(), BotError> {
        self.presence.dial();
        let (server, trust) = (self.shared.settings.server, &self.shared.settings.trust);
        let dialled =
            self.line.dial(self.shared.config.clone(), server, Instant::now() + CONNECT_TIMEOUT).await;
        match (dialled, trust.fingerprint(), trust.rejected()) {
            (Ok(true), ..) => {}
            (Ok(false), ..) => return Err(BotError::Unreachable(server)),
            (Err(_), Some(expected), Some(shown)) => {
                return Err(BotError::WrongCertificate { expected, shown });
            }
            (Err(error), ..) => return Err(error),
        }
        let server = trust.fingerprint().map_or([0; 32], Fingerprint::to_bytes);
        self.client = Client::new(ClientSettings { server, ..self.settings.clone() });
        self.chatter = Chatter::new(self.shared.settings.chat_interval, self.seed);
        self.client.accuracy_mut().trace = self.shared.settings.trace.then(Vec::new);
        self.client.set_best_round_trip(self.line.round_trips()[0]);
        self.play(stay).await
    }

    async fn play(&mut self, stay: Option<Duration>) -> Result<(), BotError> {
        let start = Instant::now();
        let (mut now, mut progressed, mut leaving) = (start, start, None);
        loop {
            let own_time = (now - start).mul_f64(self.clock_rate);
            if self.line.deliver(&mut self.client, own_time)? || self.needs_map {
                progressed = now;
            }
            self.handle_events()?;
            if self.presence.is_playing() {
                leaving = leaving.or_else(|| stay.map(|stay| now + stay));
                self.shared.claim_question().inspect(|&since_tick| self.client.ask_figures(since_tick));
            }
            if leaving.is_some_and(|leaving| now >= leaving) {
                return Ok(());
            }
            if let Some(due) = self.client.next_send().filter(|&due| due <= own_time) {
                // The first command of a timeline is due at time zero, and is not late.
                if !due.is_zero() {
                    self.presence.lateness_ms.record((own_time - due).as_secs_f64() * 1e3);
                }
                self.act(now, own_time);
                self.handle_events()?;
            }
            let has_queued = self.line.collect(&mut self.client)?;
            let waited = match self.client.next_send() {
                // Acknowledgements wait for the next input.
                Some(due) => {
                    if has_queued {
                        self.line.flush(now);
                    }
                    progressed = now;
                    // Rounded up, or the bot could wake to find nothing due.
                    self.line.wait(start + due.div_f64(self.clock_rate) + Duration::from_micros(1)).await
                }
                None if now >= progressed + JOIN_PATIENCE => return Err(BotError::Silent(JOIN_PATIENCE)),
                None => tokio::select! {
                    biased;
                    shelf = self.shared.shelf.clone().lock_owned(), if self.needs_map => Ok(self.find_map(shelf)?),
                    waited = self.line.flush_and_wait(progressed + JOIN_PATIENCE) => waited,
                },
            };
            waited.map_err(transport)?;
            now = Instant::now();
        }
    }

    fn act(&mut self, now: Instant, own_time: Duration) {
        if let Some((pilot, _)) = &mut self.pilot {
            self.client.advance(own_time, |world, rules, state| pilot.command(world, rules, state));
        }
        if self.presence.is_due(now) {
            let [best, smoothed] = self.line.round_trips();
            self.chatter.line(own_time).inspect(|line| self.client.say(line));
            self.client.set_best_round_trip(best);
            self.presence.hand_in(now, self.client.accuracy_mut(), Some(smoothed));
        }
    }

    fn handle_events(&mut self) -> Result<(), ClientError> {
        while let Some(event) = self.client.poll_event() {
            match event {
                // A bot that kept the shelf would wait for itself, and all others with it.
                ClientEvent::MapOffered(_) => (self.shelf, self.needs_map) = (None, true),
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
    SecretKey::from_bytes(seed.map_or_else(quic::random_bytes, quic::seeded_bytes))
}
