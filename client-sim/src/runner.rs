//! Bots of your own. A [`Pilot`] is given the state and returns a command, and a [`Runner`] connects any number of
//! them to a server. It does the rest: joining, the map, prediction and pacing.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use surfd_client_sim::runner::{Runner, View};
//! use surfd_movement::Buttons;
//!
//! let hop_north = |view: &View| view.press(Buttons::FORWARD | Buttons::JUMP, 90.0, 0.0);
//! let summary = Runner::new("127.0.0.1:27015").bots(8).run(Duration::from_secs(30), move |_| hop_north)?;
//! println!("{} finishes", summary.finishes);
//! # Ok::<(), surfd_client_sim::runner::RunError>(())
//! ```

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use surfd_maps::Waypoint;
use surfd_movement::{Buttons, Command, Rules, State, World};
use surfd_protocol::quic::Fingerprint;
use tokio::time::{Instant, sleep};

use crate::bots::{Duplex, Swarm, SwarmReport, SwarmSettings, Trust, socket_for};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Plays one bot on one map. A closure that takes a [`View`] is one too.
pub trait Pilot: Send + 'static {
    /// The command for the tick that starts from `view.state`. It is called once for each tick, on the thread that
    /// all the bots share, so it must not wait.
    fn command(&mut self, view: &View) -> Command;
}

impl<F: FnMut(&View) -> Command + Send + 'static> Pilot for F {
    fn command(&mut self, view: &View) -> Command {
        self(view)
    }
}

/// What a pilot has to go on. To look ahead, step a copy of the state with a [`surfd_movement::Mover`] of your own.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct View<'a> {
    pub map: &'a str,
    /// The way through the map, as a list of points for each stretch between teleports. Built-in maps have one.
    pub route: &'a [Vec<Waypoint>],
    pub world: &'a World,
    pub rules: &'a Rules,
    pub state: &'a State,
}

impl View<'_> {
    /// The command that holds `keys` and looks this way. Angles are in degrees: yaw from +X toward +Y, and pitch down.
    pub fn press(&self, keys: Buttons, yaw: f32, pitch: f32) -> Command {
        let mut command = crate::bots::pilot::press(keys, yaw.to_radians(), pitch.to_radians(), self.state);
        command.forward -= i16::from(keys.contains(Buttons::BACK)) * Command::KEY_SPEED;
        command
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Bots that got into play.
    pub connected: usize,
    pub finishes: u64,
    /// The time of each finish that the server said it had saved, on the bots' boards.
    pub saved: Vec<f64>,
    /// Snapshots that differed from a bot's prediction.
    pub corrections: u64,
    /// Why each bot that did not join, or did not stay, failed.
    pub failures: Vec<String>,
}

impl Summary {
    fn add(&mut self, report: SwarmReport) {
        self.connected += report.connected;
        self.finishes += report.finishes;
        self.corrections += report.accuracy.corrections;
        self.saved.extend(report.saved);
        self.failures.extend(report.errors.iter().map(ToString::to_string));
    }
}

/// No bot could play. It prints the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot play on {server}: {cause}")]
pub struct RunError {
    server: String,
    cause: String,
}

#[derive(Clone, Debug)]
pub struct Runner {
    server: String,
    bots: usize,
    password: String,
    fingerprint: Option<String>,
    enough_saved: usize,
}

impl Runner {
    /// `server` is the host and UDP port of a room, as `surfd serve` prints them.
    pub fn new(server: impl Into<String>) -> Self {
        Self {
            server: server.into(),
            bots: 1,
            password: String::new(),
            fingerprint: None,
            enough_saved: usize::MAX,
        }
    }

    /// One, unless this is called. Each takes a socket.
    pub fn bots(self, bots: usize) -> Self {
        Self { bots, ..self }
    }

    pub fn password(self, password: impl Into<String>) -> Self {
        Self { password: password.into(), ..self }
    }

    /// Trust only the certificate with this SHA-256, as the server prints it. Otherwise the first one shown is trusted.
    pub fn fingerprint(self, hex: impl Into<String>) -> Self {
        Self { fingerprint: Some(hex.into()), ..self }
    }

    /// End early, once the server has saved this many finishes.
    pub fn until_saved(self, count: usize) -> Self {
        Self { enough_saved: count, ..self }
    }

    /// Blocks until the bots have played for `duration`, or none is left. `pilot_for` is given a bot's number, from 1,
    /// whenever that bot enters a map. Do not call it from asynchronous code.
    pub fn run<P: Pilot>(
        &self,
        duration: Duration,
        pilot_for: impl Fn(usize) -> P + Send + Sync + 'static,
    ) -> Result<Summary, RunError> {
        let play = || {
            let server =
                self.server.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or("it has no address")?;
            let pinned = self.fingerprint.as_deref().map(str::parse::<Fingerprint>).transpose()?;
            let settings = SwarmSettings {
                password: self.password.clone(),
                pilots: Some(Arc::new(move |number| Box::new(pilot_for(number)))),
                ..SwarmSettings::new(server, Trust::new(pinned), 1)
            };
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?
                .block_on(self.play(settings, duration))
        };
        play().map_err(|cause| RunError { server: self.server.clone(), cause: cause.to_string() })
    }

    async fn play(
        &self,
        settings: SwarmSettings,
        duration: Duration,
    ) -> Result<Summary, Box<dyn std::error::Error>> {
        let server = settings.server;
        let (mut swarm, mut summary) = (Swarm::new(settings), Summary::default());
        for _ in 0..self.bots {
            swarm.add(socket_for(server)?, Duplex::default());
        }
        swarm.settle(0).await;
        let start = Instant::now();
        while start.elapsed() < duration
            && summary.saved.len() < self.enough_saved
            && swarm.counts().alive > 0
        {
            sleep(POLL_INTERVAL).await;
            summary.add(swarm.take_report());
        }
        summary.add(swarm.stop().await);
        match summary.failures.first() {
            Some(cause) if summary.connected == 0 => Err(cause.clone().into()),
            _ => Ok(summary),
        }
    }
}
