//! A bot's place on the swarm's roll, and the measurements that it hands in.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::swarm::Shared;
use super::{BotError, LinkSocket, lock};
use crate::{Accuracy, Distribution};

/// Often enough that a bot needs no histogram of its own.
const HAND_IN_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Joining,
    Playing,
    /// Gone for a while, or on the way back.
    Away,
}

/// Counts as alive until it is dropped.
pub(super) struct Presence {
    pub lateness_ms: Distribution,
    shared: Arc<Shared>,
    number: usize,
    socket: Arc<LinkSocket>,
    stage: Stage,
    dialled: Instant,
    /// When measurements were last handed in, while there is a connection.
    handed_in: Option<Instant>,
}

impl Presence {
    pub fn new(shared: Arc<Shared>, number: usize, socket: Arc<LinkSocket>) -> Self {
        shared.roll.send_modify(|roll| (roll.alive, roll.joining) = (roll.alive + 1, roll.joining + 1));
        let (lateness_ms, dialled) = (Distribution::default(), Instant::now());
        Self { lateness_ms, shared, number, socket, stage: Stage::Joining, dialled, handed_in: None }
    }

    pub fn is_playing(&self) -> bool {
        self.stage == Stage::Playing
    }

    pub fn dial(&mut self) {
        self.dialled = Instant::now();
        self.handed_in = Some(self.dialled);
    }

    /// Only a connection's first spawn is a join.
    pub fn spawn(&mut self) {
        if !self.is_playing() {
            let mut report = lock(&self.shared.report);
            *(if self.stage == Stage::Joining { &mut report.connected } else { &mut report.rejoins }) += 1;
            report.join_ms.record(self.dialled.elapsed().as_secs_f64() * 1e3);
            drop(report);
            self.move_to(Stage::Playing);
        }
    }

    pub fn hang_up(&mut self, accuracy: &mut Accuracy, error: Option<&BotError>) {
        self.hand_in(Instant::now(), accuracy, None);
        self.handed_in = None;
        if let Some(error) = error {
            let mut report = lock(&self.shared.report);
            report.errors.push(error.clone());
            if self.is_playing() {
                report.disconnects += 1;
                report.disconnect_errors.push(error.clone());
            } else {
                report.failed_joins += 1;
            }
        }
        self.move_to(Stage::Away);
    }

    fn move_to(&mut self, stage: Stage) {
        let before = std::mem::replace(&mut self.stage, stage);
        self.shared.roll.send_modify(|roll| {
            roll.joining -= usize::from(before == Stage::Joining);
            roll.playing -= usize::from(before == Stage::Playing);
            roll.playing += usize::from(stage == Stage::Playing);
            roll.joined += usize::from((before, stage) == (Stage::Joining, Stage::Playing));
        });
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.handed_in.is_some_and(|last| now >= last + HAND_IN_INTERVAL)
    }

    pub fn hand_in(&mut self, now: Instant, accuracy: &mut Accuracy, round_trip: Option<Duration>) {
        let Some(last) = self.handed_in else { return };
        self.handed_in = Some(now);
        let report = &mut *lock(&self.shared.report);
        let worst = report.accuracy.worst_correction;
        report.accuracy.take_from(accuracy);
        if report.accuracy.worst_correction != worst {
            report.worst_bot = self.number;
        }
        let trace = accuracy.trace.iter_mut().flat_map(|trace| trace.drain(..));
        report.trace.extend(trace.map(|confirmed| (self.number, confirmed)));
        report.lateness_ms.take_from(&mut self.lateness_ms);
        round_trip.inspect(|round_trip| report.round_trip_ms.record(round_trip.as_secs_f64() * 1e3));
        report.traffic.add(&self.socket.take_traffic());
        report.seconds_connected += (now - last).as_secs_f64();
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.move_to(Stage::Away);
        self.shared.roll.send_modify(|roll| roll.alive -= 1);
    }
}
