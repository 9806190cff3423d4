//! The real server and real bots over real QUIC, in one thread, on in-memory sockets and virtual time.

use std::sync::Arc;
use std::time::Duration;

use surfd_client_sim::bots::{
    Course, Duplex, MemoryNetwork, Replays, Swarm, SwarmReport, SwarmSettings, Trust,
};
use surfd_client_sim::{Confirmed, Distribution};
use surfd_maps::Map;
use surfd_movement::Rules;
use surfd_server::game::{Game, Settings};
use surfd_server::room::{Counters, HostedMap, StepWatcher};
use surfd_server::{Identity, Server, Transport};
use tokio::time::{Instant, timeout_at};

use super::model::{self, Design};
use super::others_error::OthersError;

/// How often a trial reports its progress, in virtual time.
pub const STRETCH: Duration = Duration::from_millis(250);
/// Bots that draw the others. If all did, the work would grow with the square of their number.
pub const VIEWERS: usize = 4;

/// A map prepared once for any number of trials.
pub struct Lab {
    hosted: Arc<HostedMap>,
    pub course: Arc<Course>,
    identity: Identity,
}

/// The same trial always has the same outcome.
pub struct Trial {
    pub settings: Settings,
    pub link: Duplex,
    pub bots: usize,
    /// From when all have joined.
    pub duration: Duration,
    pub seed: u64,
    /// Keep every confirmed command.
    pub trace: bool,
    pub whole_poses: bool,
    /// A model of it is run, in place of the real server and clients.
    pub design: Option<Design>,
    pub watcher: Option<StepWatcher>,
}

pub struct Outcome {
    pub bots: SwarmReport,
    pub server: Counters,
    pub others_error: Distribution,
    /// Less than the trial's duration if no bot stayed.
    pub played: Duration,
}

impl Lab {
    pub fn new(map: &Map, replays: &Replays) -> anyhow::Result<Self> {
        let hosted = HostedMap::new(map);
        let course = Course::load(hosted.baked(), replays)?;
        Ok(Self { hosted: Arc::new(hosted), course: Arc::new(course), identity: Identity::generate() })
    }

    /// Says what bots can make of the replays, which they would otherwise do in a trial, where nothing is logged.
    pub fn check_replays(&self, rules: &Rules) {
        self.course.check_replays(rules, false);
    }

    /// `progress` gets each stretch of virtual time as it passes, with its part of the trace.
    pub fn run(
        &self,
        map: &Map,
        mut trial: Trial,
        mut progress: impl FnMut(Duration, &[(usize, Confirmed)]) -> anyhow::Result<()>,
    ) -> anyhow::Result<Outcome> {
        let (mut others, mut also) = (OthersError::default(), trial.watcher.take());
        let mut watch = others.watcher();
        let watcher: StepWatcher = Box::new(move |step| {
            watch(step);
            also.iter_mut().for_each(|watch| watch(step));
        });
        if let Some(design) = trial.design {
            return model::run(&design, map, &self.course, &trial, (others, watcher), progress);
        }
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build()?;
        runtime.block_on(async {
            let network = MemoryNetwork::default();
            let (socket, identity) = (network.socket(), self.identity.clone());
            let transport =
                Transport { socket, identity, max_per_address: usize::MAX, seed: Some(trial.seed) };
            let mut game = Game::new(self.hosted.clone(), trial.settings);
            game.watch_steps(watcher);
            let server = Server::new(game, transport)?;
            let monitor = server.monitor();
            let trust = Trust::new(Some(self.identity.fingerprint()));
            let mut swarm = Swarm::new(SwarmSettings {
                repeatable: true,
                trace: trial.trace,
                whole_poses: trial.whole_poses,
                viewers: VIEWERS,
                course: Some(self.course.clone()),
                ..SwarmSettings::new(server.local_addr()?, trust, trial.seed)
            });
            tokio::spawn(server.run(std::future::pending()));
            for _ in 0..trial.bots {
                swarm.add(network.socket(), trial.link);
            }
            swarm.settle(0).await;
            // A player who has just joined is drawn where they were first seen.
            swarm.take_sightings();
            let (start, mut played) = (Instant::now(), Duration::ZERO);
            while played < trial.duration {
                let stretch = (trial.duration - played).min(STRETCH);
                played += stretch;
                if timeout_at(start + played, swarm.all_gone()).await.is_ok() {
                    break;
                }
                others.add(swarm.take_sightings());
                progress(stretch, &swarm.take_trace())?;
            }
            // Read first: once the bots are gone, the server fills in for those whose goodbye was lost.
            let server = monitor.counters();
            let bots = swarm.stop().await;
            progress(Duration::ZERO, &bots.trace)?;
            Ok(Outcome { bots, server, others_error: others.distances, played })
        })
    }
}
