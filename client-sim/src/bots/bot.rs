//! One bot: a [`Client`] and a [`Pilot`] on a QUIC connection.

use std::sync::Arc;
use std::time::Duration;

use surfd_maps::MapHash;
use surfd_protocol::SecretKey;
use surfd_protocol::quic::{self, Fingerprint};
use tokio::sync::{OwnedMutexGuard, oneshot};
use tokio::time::{Instant, sleep_until};

use super::chatter::Chatter;
use super::connection::BotConnection;
use super::error::{BotError, transport};
use super::status::BotStatus;
use super::swarm::{Shared, SwarmSettings};
use super::{Course, LinkSocket, Sighting, lock};
use crate::runner::{Pilot, View};
use crate::{Client, ClientError, ClientEvent, ClientSettings};

/// On a slow link, each lost packet of a handshake doubles the wait for the next, until beginning again is quicker.
const JOIN_ATTEMPTS: u32 = 8;
/// How long a joining bot waits with nothing from the server.
const JOIN_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a leaving bot waits for its goodbye to cross the link.
const CLOSE_LINGER: Duration = Duration::from_secs(1);
/// Between the frames of a bot that draws the others. It is no multiple of a tick, so frames fall all over one.
pub const FRAME: Duration = Duration::from_millis(53);

pub(super) struct Bot {
    client: Client,
    status: BotStatus,
    connection: BotConnection,
    settings: ClientSettings,
    shared: Arc<Shared>,
    number: usize,
    seed: u64,
    /// Seconds on the bot's clock for each true one.
    clock_rate: f64,
    pilot: Option<(Box<dyn Pilot>, Arc<Course>)>,
    chatter: Chatter,
    /// A map has been offered, and the bot has yet to look for it in the swarm's cache.
    needs_map: bool,
    /// Held while this bot fetches the map for all.
    map_cache: Option<OwnedMutexGuard<Option<Arc<Course>>>>,
}

impl Bot {
    pub fn new(shared: Arc<Shared>, number: usize, seed: u64, socket: Arc<LinkSocket>, drift: f64) -> Self {
        let settings = ClientSettings {
            name: format!("bot {number}"),
            bot: true,
            watch_others: number <= shared.settings.viewers,
            key: key_for(&shared.settings, number, seed),
            server: [0; 32],
            password: shared.settings.password.clone(),
        };
        Self {
            client: Client::new(settings.clone()),
            status: BotStatus::new(shared.clone(), number, socket.clone()),
            connection: BotConnection::new(socket, shared.settings.repeatable.then_some(seed)),
            settings,
            shared,
            number,
            seed,
            clock_rate: 1.0 + drift,
            pilot: None,
            chatter: Chatter::new(None, seed),
            needs_map: false,
            map_cache: None,
        }
    }

    /// Connects at `start`, and plays until it is dismissed, or something goes wrong.
    pub async fn run(mut self, start: Instant, dismissed: oneshot::Receiver<()>) {
        let error = tokio::select! {
            biased;
            _ = dismissed => None,
            error = self.run_sessions(start) => Some(error),
        };
        self.report_disconnect(error.as_ref());
        let Self { mut connection, status, .. } = self;
        drop(status);
        connection.close(Instant::now() + CLOSE_LINGER).await;
    }

    async fn run_sessions(&mut self, mut start: Instant) -> BotError {
        let (churn, mut random) = (self.shared.settings.churn, fastrand::Rng::with_seed(!self.seed));
        loop {
            sleep_until(start).await;
            let visit =
                churn.map(|churn| [churn.stay, churn.away].map(|mean| mean.mul_f64(0.5 + random.f64())));
            if let Err(error) = self.visit(visit.map(|[stay, _]| stay)).await {
                return error;
            }
            self.report_disconnect(None);
            start = Instant::now() + visit.map_or(Duration::ZERO, |[_, away]| away);
            self.connection.close(start.min(Instant::now() + CLOSE_LINGER)).await;
        }
    }

    fn report_disconnect(&mut self, error: Option<&BotError>) {
        (self.map_cache, self.needs_map) = (None, false);
        self.status.on_disconnect(self.client.accuracy_mut(), error);
    }

    /// Succeeds when the bot has had its `stay`.
    async fn visit(&mut self, stay: Option<Duration>) -> Result<(), BotError> {
        self.status.on_connect();
        for _ in 1..JOIN_ATTEMPTS {
            match self.connect_and_play(stay).await {
                Err(error)
                    if error.is_of_the_link()
                        && !self.status.is_playing()
                        && self.connection.has_been_answered() =>
                {
                    (self.map_cache, self.needs_map) = (None, false);
                }
                outcome => return outcome,
            }
        }
        self.connect_and_play(stay).await
    }

    async fn connect_and_play(&mut self, stay: Option<Duration>) -> Result<(), BotError> {
        let (server, trust) = (self.shared.settings.server, &self.shared.settings.trust);
        let outcome = self
            .connection
            .connect(self.shared.config.clone(), server, Instant::now() + quic::IDLE_TIMEOUT)
            .await;
        match (outcome, trust.fingerprint(), trust.rejected()) {
            (Ok(true), ..) => {}
            (Ok(false), ..) => return Err(BotError::Unreachable(server)),
            (Err(_), Some(expected), Some(shown)) => {
                return Err(BotError::WrongCertificate { expected, shown });
            }
            (Err(error), ..) => return Err(error),
        }
        let server = trust.fingerprint().map_or([0; 32], Fingerprint::to_bytes);
        self.client = Client::new(ClientSettings { server, ..self.settings.clone() });
        if self.shared.settings.whole_poses {
            self.client.want_whole_poses();
        }
        self.chatter = Chatter::new(self.shared.settings.chat_interval, self.seed);
        self.client.accuracy_mut().trace = self.shared.settings.trace.then(Vec::new);
        self.client.set_best_round_trip(self.connection.round_trips()[0]);
        self.play(stay).await
    }

    async fn play(&mut self, stay: Option<Duration>) -> Result<(), BotError> {
        let start = Instant::now();
        let (mut now, mut progressed, mut leaving) = (start, start, None);
        let mut next_frame = Duration::ZERO;
        loop {
            let own_time = (now - start).mul_f64(self.clock_rate);
            // Before anything is delivered, since these frames would have been drawn while the bot slept.
            while self.settings.watch_others && next_frame < own_time {
                self.draw_others(next_frame);
                next_frame += FRAME;
            }
            if self.connection.deliver(&mut self.client, own_time)? || self.needs_map {
                progressed = now;
            }
            self.handle_events()?;
            if self.status.is_playing() {
                leaving = leaving.or_else(|| stay.map(|stay| now + stay));
                self.shared
                    .claim_figures_request()
                    .inspect(|&since_tick| self.client.ask_figures(since_tick));
            }
            if leaving.is_some_and(|leaving| now >= leaving) {
                return Ok(());
            }
            if let Some(due) = self.client.next_send().filter(|&due| due <= own_time) {
                // The first command of a timeline is due at time zero, and is not late.
                if !due.is_zero() {
                    self.status.lateness_ms.record((own_time - due).as_secs_f64() * 1e3);
                }
                self.act(now, own_time);
                self.handle_events()?;
            }
            let has_queued = self.connection.collect(&mut self.client)?;
            let waited = match self.client.next_send() {
                // Acknowledgements wait for the next input.
                Some(due) => {
                    if has_queued {
                        self.connection.flush(now);
                    }
                    progressed = now;
                    // Rounded up, or the bot could wake to find nothing due.
                    self.connection
                        .wait(start + due.div_f64(self.clock_rate) + Duration::from_micros(1))
                        .await
                }
                None if now >= progressed + JOIN_TIMEOUT => return Err(BotError::Silent(JOIN_TIMEOUT)),
                None => tokio::select! {
                    biased;
                    map_cache = self.shared.map_cache.clone().lock_owned(), if self.needs_map => Ok(self.find_map(map_cache)?),
                    waited = self.connection.flush_and_wait(progressed + JOIN_TIMEOUT) => waited,
                },
            };
            waited.map_err(transport)?;
            now = Instant::now();
        }
    }

    fn draw_others(&self, own_time: Duration) {
        let Some(seconds) = self.client.moment_shown(own_time) else { return };
        let seen =
            self.client.others(own_time).map(|it| Sighting { slot: it.slot, seconds, position: it.position });
        lock(&self.shared.report).sightings.extend(seen);
    }

    fn act(&mut self, now: Instant, own_time: Duration) {
        if let Some((pilot, course)) = &mut self.pilot {
            let (map, route) = (course.name.as_str(), &course.route[..]);
            self.client.advance(own_time, |world, rules, state| {
                pilot.command(&View { map, route, world, rules, state })
            });
        }
        if self.status.is_due(now) {
            let [best, smoothed] = self.connection.round_trips();
            self.chatter.line(own_time).inspect(|line| self.client.say(line));
            self.client.set_best_round_trip(best);
            self.status.flush_stats(now, self.client.accuracy_mut(), Some(smoothed));
        }
    }

    fn handle_events(&mut self) -> Result<(), ClientError> {
        while let Some(event) = self.client.poll_event() {
            match event {
                // A bot that kept the cache locked would wait for itself, and all others with it.
                ClientEvent::MapOffered(offer) => {
                    (self.map_cache, self.needs_map) = (None, true);
                    lock(&self.shared.report).maps.insert(offer.name);
                }
                ClientEvent::MapDownloaded(baked) => self.load_map(&baked)?,
                ClientEvent::Stored { seconds, saved: true } => lock(&self.shared.report).saved.push(seconds),
                ClientEvent::Spawned { mode } => {
                    lock(&self.shared.report).modes.insert(mode);
                    self.status.on_spawn();
                    self.shared.settings.question.iter().for_each(|line| self.client.say(line));
                    self.pilot.iter().zip(self.client.rules()).for_each(|((_, course), rules)| {
                        course.check_replays(rules, !self.shared.settings.repeatable)
                    });
                }
                ClientEvent::Welcomed { slot, .. } if self.shared.settings.viewers > 0 => {
                    lock(&self.shared.report).slots.push((self.number, slot))
                }
                ClientEvent::Figures(figures) => self.shared.record_figures(figures),
                ClientEvent::Finished { .. } => lock(&self.shared.report).finishes += 1,
                ClientEvent::Notice(_) | ClientEvent::GoToRoom { .. }
                    if self.shared.settings.question.is_some() =>
                {
                    lock(&self.shared.report).answers.push(event)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn find_map(&mut self, map_cache: OwnedMutexGuard<Option<Arc<Course>>>) -> Result<(), ClientError> {
        self.needs_map = false;
        let offered = self.client.map_offer().map(|offer| offer.hash);
        if let Some(course) = map_cache.as_ref().filter(|course| Some(course.hash) == offered) {
            self.enter(course);
            return Ok(());
        }
        self.map_cache = Some(map_cache);
        self.client.download_map()
    }

    fn load_map(&mut self, baked: &[u8]) -> Result<(), ClientError> {
        let name = self.client.map_offer().map(|offer| offer.name.clone()).unwrap_or_default();
        let course = Course::load(baked, &self.shared.settings.replays)
            .map(Arc::new)
            .map_err(|cause| ClientError::Map { name, cause: cause.to_string() })?;
        self.enter(&course);
        if let Some(mut map_cache) = self.map_cache.take() {
            *map_cache = Some(course);
        }
        Ok(())
    }

    fn enter(&mut self, course: &Arc<Course>) {
        let pilot = match &self.shared.settings.pilots {
            Some(make) => make(self.number),
            None => {
                let mut own = super::pilot::Pilot::new(course.nav_data.clone(), self.seed);
                Box::new(move |view: &View| own.command(view.world, view.rules, view.state))
            }
        };
        self.pilot = Some((pilot, course.clone()));
        self.client.enter(course.world.clone());
    }
}

/// Random unless asked otherwise, since a server lets a key be in one place only and two swarms may share a seed.
fn key_for(settings: &SwarmSettings, number: usize, seed: u64) -> SecretKey {
    SecretKey::from_bytes(match settings.key_secret {
        Some(secret) => MapHash::of(&[&secret[..], &(number as u64).to_le_bytes()].concat()).0,
        None if settings.repeatable => quic::seeded_bytes(seed),
        None => quic::random_bytes(),
    })
}
