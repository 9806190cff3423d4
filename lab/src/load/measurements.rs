//! What was measured over a stretch of a test, in a form that adds up exactly.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use surfd_client_sim::Distribution;
use surfd_client_sim::bots::{SwarmReport, count_errors};
use surfd_protocol::ServerFigures;

/// Further ones are counted together, since a server can word as many as it likes.
const MAX_REASONS: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Measurements {
    pub seconds: f64,
    /// The time that bots were connected, summed.
    pub bot_seconds: f64,
    /// The most that were in play at the end of any second.
    pub bots: u64,
    /// Of the busiest generator.
    pub generator_cpu_seconds: Option<f64>,
    /// The most that any generator ran bots on. Earlier releases had one, and stored nothing.
    #[serde(default)]
    pub generator_threads: usize,
    pub counts: BTreeMap<String, u64>,
    pub histograms: BTreeMap<String, Distribution>,
    /// Of failed joins and disconnects alike.
    pub failure_reasons: BTreeMap<String, u64>,
    pub disconnect_reasons: BTreeMap<String, u64>,
    pub server: Option<ServerUse>,
    /// The bots' part again, if they are on several links.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub by_link: BTreeMap<String, Measurements>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ServerUse {
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub overruns: u64,
    pub tick_ms: Distribution,
    // The highest of each.
    pub tick_ns: u32,
    pub players: u16,
    pub resident_bytes: Option<u64>,
}

impl Measurements {
    /// The bots' part.
    pub fn of(report: &SwarmReport) -> Self {
        let (accuracy, traffic) = (&report.accuracy, &report.traffic);
        let counts = [
            ("bots_connected", report.connected as u64),
            ("rejoins", report.rejoins as u64),
            ("failed_joins", report.failed_joins as u64),
            ("disconnects", report.disconnects as u64),
            ("commands", accuracy.commands),
            ("snapshots_received", accuracy.snapshots_received),
            ("snapshots_compared", accuracy.snapshots_compared),
            ("snapshots_lost", accuracy.snapshots_lost),
            ("corrections", accuracy.corrections),
            ("desyncs", accuracy.desyncs),
            ("resyncs", accuracy.resyncs),
            ("fills", accuracy.fills),
            ("finishes", report.finishes),
            ("finishes_saved", report.saved.len() as u64),
            ("bytes_up", traffic.up.bytes),
            ("bytes_down", traffic.down.bytes),
            ("packets_up", traffic.up.packets),
            ("packets_down", traffic.down.packets),
        ];
        let histograms = [
            ("join_ms", &report.join_ms),
            ("round_trip_ms", &report.round_trip_ms),
            ("snapshot_age_ms", &accuracy.snapshot_age_ms),
            ("error", &accuracy.error),
            ("snap", &accuracy.snap),
            ("generator_late_ms", &report.lateness_ms),
        ];
        Self {
            bot_seconds: report.seconds_connected,
            counts: counts.map(|(key, count)| (key.into(), count)).into(),
            histograms: histograms.map(|(key, samples)| (key.into(), samples.clone())).into(),
            failure_reasons: count_errors(&report.errors),
            disconnect_reasons: count_errors(&report.disconnect_errors),
            by_link: report.by_link.iter().map(|(name, link)| (name.to_string(), Self::of(link))).collect(),
            ..Self::default()
        }
    }

    pub fn count(&self, key: &str) -> u64 {
        self.counts.get(key).copied().unwrap_or(0)
    }

    /// `None` if it has no samples.
    pub fn histogram(&self, key: &str) -> Option<&Distribution> {
        self.histograms.get(key).filter(|samples| samples.count() > 0)
    }

    /// Adds what came after.
    pub fn append(&mut self, later: &Self) {
        self.add_bots_part(later);
        self.seconds += later.seconds;
        self.bots = self.bots.max(later.bots);
        self.generator_cpu_seconds = sum(self.generator_cpu_seconds, later.generator_cpu_seconds);
        self.generator_threads = self.generator_threads.max(later.generator_threads);
        later.server.iter().for_each(|later| self.server.get_or_insert_default().append(later));
    }

    /// Adds what another generator measured meanwhile. Both saw the same ticks, so the longer view counts.
    pub fn merge(&mut self, other: &Self) {
        self.add_bots_part(other);
        let seconds = self.seconds.max(other.seconds);
        let busiest = [&*self, other].into_iter().filter_map(Self::generator_load).reduce(f64::max);
        (self.seconds, self.generator_cpu_seconds) = (seconds, busiest.map(|load| load * seconds));
        self.generator_threads = self.generator_threads.max(other.generator_threads);
        self.bots = self.bots.saturating_add(other.bots);
        let ticks = |server: &Option<ServerUse>| server.as_ref().map(|server| server.tick_ms.count());
        if ticks(&other.server) > ticks(&self.server) {
            self.server.clone_from(&other.server);
        }
    }

    /// In cores.
    pub fn generator_load(&self) -> Option<f64> {
        Some(self.generator_cpu_seconds? / self.seconds).filter(|load| load.is_finite())
    }

    fn add_bots_part(&mut self, other: &Self) {
        self.bot_seconds += other.bot_seconds;
        for (name, link) in &other.by_link {
            self.by_link.entry(name.clone()).or_default().add_bots_part(link);
        }
        for (key, samples) in &other.histograms {
            self.histograms.entry(key.clone()).or_default().merge(samples);
        }
        for (own, more) in [
            (&mut self.counts, &other.counts),
            (&mut self.failure_reasons, &other.failure_reasons),
            (&mut self.disconnect_reasons, &other.disconnect_reasons),
        ] {
            for (key, count) in more {
                let has_room = own.len() < MAX_REASONS || own.contains_key(key);
                let total = own.entry(if has_room { key.clone() } else { "other".into() }).or_default();
                *total = total.saturating_add(*count);
            }
        }
    }
}

impl ServerUse {
    pub fn between(before: &ServerFigures, now: &ServerFigures) -> Self {
        let mut tick_ms = Distribution::default();
        now.tick_micros.iter().for_each(|&micros| tick_ms.record(f64::from(micros) / 1e3));
        let seconds = |before: u64, now: u64| now.saturating_sub(before) as f64 / 1e3;
        Self {
            seconds: seconds(before.uptime_ms, now.uptime_ms),
            cpu_seconds: before.cpu_ms.zip(now.cpu_ms).map(|(before, now)| seconds(before, now)),
            overruns: now.overruns.saturating_sub(before.overruns),
            tick_ms,
            tick_ns: now.tick_ns,
            players: now.players,
            resident_bytes: now.resident_bytes,
        }
    }

    pub fn append(&mut self, later: &Self) {
        self.seconds += later.seconds;
        self.cpu_seconds = sum(self.cpu_seconds, later.cpu_seconds);
        self.overruns = self.overruns.saturating_add(later.overruns);
        self.tick_ms.merge(&later.tick_ms);
        self.tick_ns = self.tick_ns.max(later.tick_ns);
        self.players = self.players.max(later.players);
        self.resident_bytes = self.resident_bytes.max(later.resident_bytes);
    }
}

fn sum(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(|a, b| a + b)
}
