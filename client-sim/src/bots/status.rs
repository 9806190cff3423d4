//! Whether a bot is joining, playing or away, and the statistics that it reports to its swarm.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::swarm::Shared;
use super::{BotError, LinkSocket, SwarmReport, lock};
use crate::{Accuracy, Distribution};

/// Often enough that a bot needs no histogram of its own.
const FLUSH_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Joining,
    Playing,
    /// Gone for a while, or on the way back.
    Away,
}

/// Counts as alive until it is dropped.
pub(super) struct BotStatus {
    pub lateness_ms: Distribution,
    shared: Arc<Shared>,
    number: usize,
    socket: Arc<LinkSocket>,
    phase: Phase,
    connecting_since: Instant,
    /// When measurements were last flushed, while there is a connection.
    flushed_at: Option<Instant>,
}

impl BotStatus {
    pub fn new(shared: Arc<Shared>, number: usize, socket: Arc<LinkSocket>) -> Self {
        shared
            .counts
            .send_modify(|counts| (counts.alive, counts.joining) = (counts.alive + 1, counts.joining + 1));
        let (lateness_ms, connecting_since) = (Distribution::default(), Instant::now());
        Self {
            lateness_ms,
            shared,
            number,
            socket,
            phase: Phase::Joining,
            connecting_since,
            flushed_at: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    pub fn on_connect(&mut self) {
        self.connecting_since = Instant::now();
        self.flushed_at = Some(self.connecting_since);
    }

    /// Adds to the swarm's report, and to that of the bot's link.
    fn report(&self, add: impl Fn(&mut SwarmReport)) {
        let report = &mut *lock(&self.shared.report);
        add(report);
        self.of_link(report).into_iter().for_each(add);
    }

    fn of_link<'a>(&self, report: &'a mut SwarmReport) -> Option<&'a mut SwarmReport> {
        let names = &self.shared.settings.link_names;
        Some(report.by_link.entry(names[(self.number - 1).checked_rem(names.len())?].clone()).or_default())
    }

    /// Only a connection's first spawn is a join.
    pub fn on_spawn(&mut self) {
        if !self.is_playing() {
            let join_ms = self.connecting_since.elapsed().as_secs_f64() * 1e3;
            self.report(|report| {
                *(if self.phase == Phase::Joining { &mut report.connected } else { &mut report.rejoins }) +=
                    1;
                report.join_ms.record(join_ms);
            });
            self.move_to(Phase::Playing);
        }
    }

    pub fn on_disconnect(&mut self, accuracy: &mut Accuracy, error: Option<&BotError>) {
        self.flush_stats(Instant::now(), accuracy, None);
        self.flushed_at = None;
        if let Some(error) = error {
            self.report(|report| {
                report.errors.push(error.clone());
                if self.is_playing() {
                    report.disconnects += 1;
                    report.disconnect_errors.push(error.clone());
                } else {
                    report.failed_joins += 1;
                    report.lost_joins += usize::from(error.is_of_the_link());
                }
            });
        }
        self.move_to(Phase::Away);
    }

    fn move_to(&mut self, phase: Phase) {
        let before = std::mem::replace(&mut self.phase, phase);
        self.shared.counts.send_modify(|counts| {
            counts.joining -= usize::from(before == Phase::Joining);
            counts.playing -= usize::from(before == Phase::Playing);
            counts.playing += usize::from(phase == Phase::Playing);
            counts.joined += usize::from((before, phase) == (Phase::Joining, Phase::Playing));
        });
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.flushed_at.is_some_and(|last| now >= last + FLUSH_INTERVAL)
    }

    pub fn flush_stats(&mut self, now: Instant, accuracy: &mut Accuracy, round_trip: Option<Duration>) {
        let Some(last) = self.flushed_at else { return };
        self.flushed_at = Some(now);
        let traffic = self.socket.take_traffic();
        self.report(|report| {
            round_trip.inspect(|round_trip| report.round_trip_ms.record(round_trip.as_secs_f64() * 1e3));
            report.traffic.add(&traffic);
            report.seconds_connected += (now - last).as_secs_f64();
        });
        let report = &mut *lock(&self.shared.report);
        if let Some(link) = self.of_link(report) {
            link.accuracy.take_from(&mut accuracy.clone());
        }
        let worst = report.accuracy.worst_correction;
        report.accuracy.take_from(accuracy);
        if report.accuracy.worst_correction != worst {
            report.worst_bot = self.number;
        }
        let trace = accuracy.trace.iter_mut().flat_map(|trace| trace.drain(..));
        report.trace.extend(trace.map(|confirmed| (self.number, confirmed)));
        report.lateness_ms.take_from(&mut self.lateness_ms);
    }
}

impl Drop for BotStatus {
    fn drop(&mut self) {
        self.move_to(Phase::Away);
        self.shared.counts.send_modify(|counts| counts.alive -= 1);
    }
}
