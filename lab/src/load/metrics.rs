//! The figures of a report, under the keys that JSON and thresholds know them by.

use serde::Serialize;
use serde_json::{Map, Value, json};
use surfd_client_sim::Distribution;

use super::measurements::Measurements;
use crate::report::{figure, rounded};

/// Half the time between a bot's packets. Any later, and the server no longer gets the load asked for.
const MAX_LATE_MS: f64 = 16.0;
const MAX_GENERATOR_LOAD: f64 = 0.9;
/// Shorter stretches say too little about the generator.
const MIN_SECONDS: f64 = 0.9;

pub const COUNTS: [(&str, &str); 14] = [
    ("bots_connected", "bots connected"),
    ("failed_joins", "failed joins"),
    ("disconnects", "disconnects"),
    ("rejoins", "rejoins"),
    ("commands", "commands"),
    ("snapshots_received", "snapshots received"),
    ("snapshots_compared", "snapshots compared"),
    ("snapshots_lost", "snapshots lost"),
    ("corrections", "corrections"),
    ("desyncs", "desyncs"),
    ("resyncs", "resyncs"),
    ("fills", "fills"),
    ("finishes", "finishes"),
    ("finishes_saved", "finishes saved"),
];

pub struct Metric<'a> {
    pub key: &'static str,
    pub label: &'static str,
    pub value: MetricValue<'a>,
}

/// `None` if it was not measured.
pub enum MetricValue<'a> {
    Count(Option<u64>),
    Amount(Option<f64>),
    Spread(Option<&'a Distribution>),
}

pub fn all(run: &Measurements) -> Vec<Metric<'_>> {
    use MetricValue::{Amount, Count, Spread};
    let server = run.server.as_ref();
    let amount = |amount: Option<f64>| Amount(amount.filter(|amount| amount.is_finite()).map(rounded));
    let count = |key| Count(Some(run.count(key)));
    let rate = |key| amount(Some(run.count(key) as f64 / run.bot_seconds));
    let spread = |key, label| (key, label, Spread(run.histogram(key)));
    let arrived = run.count("snapshots_received") as f64;
    let figures = [
        (
            "tick_ms",
            "server tick, ms",
            Spread(server.map(|server| &server.tick_ms).filter(|ticks| ticks.count() > 0)),
        ),
        spread("join_ms", "join, ms"),
        spread("round_trip_ms", "round trip, ms"),
        spread("snapshot_age_ms", "snapshot age, ms"),
        spread("error", "prediction error, units"),
        // With no correction, nothing snapped.
        ("snap", "snap, units", Spread(run.histograms.get("snap"))),
        spread("generator_late_ms", "generator lateness, ms"),
        ("overruns", "server overruns", Count(server.map(|server| server.overruns))),
        ("players", "most players on the server", Count(server.map(|server| server.players.into()))),
        (
            "cpu_percent",
            "server CPU, % of a core",
            amount(server.and_then(|server| Some(100.0 * server.cpu_seconds? / server.seconds))),
        ),
        (
            "memory_mb",
            "server memory at most, MB",
            amount(server.and_then(|server| Some(server.resident_bytes? as f64 / 1e6))),
        ),
        (
            "generator_cpu_percent",
            "generator CPU, % of a core",
            amount(run.generator_load().map(|load| 100.0 * load)),
        ),
        (
            "delivered_percent",
            "snapshots delivered, %",
            amount(Some(100.0 * arrived / (arrived + run.count("snapshots_lost") as f64))),
        ),
        ("bytes_up", "bytes up", count("bytes_up")),
        ("bytes_down", "bytes down", count("bytes_down")),
        ("bot_bytes_up_per_s", "bytes up, a bot and second", rate("bytes_up")),
        ("bot_bytes_down_per_s", "bytes down, a bot and second", rate("bytes_down")),
        ("bot_packets_up_per_s", "packets up, a bot and second", rate("packets_up")),
        ("bot_packets_down_per_s", "packets down, a bot and second", rate("packets_down")),
    ];
    let counts = COUNTS.map(|(key, label)| (key, label, count(key)));
    counts.into_iter().chain(figures).map(|(key, label, value)| Metric { key, label, value }).collect()
}

pub fn json(run: &Measurements) -> Map<String, Value> {
    let entries = all(run).into_iter().map(|Metric { key, value, .. }| {
        let value = match value {
            MetricValue::Count(count) => json!(count),
            MetricValue::Amount(amount) => json!(amount),
            MetricValue::Spread(samples) => json!(samples.map(Distribution::percentiles)),
        };
        (key.to_owned(), value)
    });
    entries.chain([("seconds".into(), rounded(run.seconds).into())]).collect()
}

/// What is told apart by link: a label, and a path in [`json`].
pub const BY_LINK: [(&str, &str); 11] = [
    ("bots", "bots_connected"),
    ("failed joins", "failed_joins"),
    ("disconnects", "disconnects"),
    ("join p99", "join_ms/p99"),
    ("ping p50", "round_trip_ms/p50"),
    ("age p99", "snapshot_age_ms/p99"),
    ("delivered %", "delivered_percent"),
    ("fills", "fills"),
    ("corrections", "corrections"),
    ("error max", "error/max"),
    ("bytes down/s", "bot_bytes_down_per_s"),
];

pub fn of_link(link: &Measurements) -> Value {
    let is_told = |key: &str| BY_LINK.iter().any(|(_, path)| path.split('/').next() == Some(key));
    json(link).into_iter().filter(|(key, _)| is_told(key)).collect()
}

/// The few figures that are followed from second to second, and from stage to stage.
#[derive(Clone, Copy, Default, Serialize, serde::Deserialize)]
pub struct KeyMetrics {
    pub bots: f64,
    pub players: Option<f64>,
    pub tick_p50: Option<f64>,
    pub tick_p99: Option<f64>,
    pub tick_max: Option<f64>,
    pub overruns: Option<f64>,
    pub cpu_percent: Option<f64>,
    pub memory_mb: Option<f64>,
    pub age_p99: Option<f64>,
    pub late_p99: Option<f64>,
    pub error_max: Option<f64>,
    pub kb_up: Option<f64>,
    pub kb_down: Option<f64>,
}

impl KeyMetrics {
    pub fn of(run: &Measurements) -> Self {
        let figures = Value::Object(json(run));
        let at = |path: &str| figures.pointer(path)?.as_f64();
        let kb =
            |key| Some(run.count(key) as f64 / 1e3 / run.seconds).filter(|kb| kb.is_finite()).map(rounded);
        Self {
            bots: run.bots as f64,
            players: at("/players"),
            tick_p50: at("/tick_ms/p50").map(rounded),
            tick_p99: at("/tick_ms/p99").map(rounded),
            tick_max: at("/tick_ms/max"),
            overruns: at("/overruns"),
            cpu_percent: at("/cpu_percent"),
            memory_mb: at("/memory_mb"),
            age_p99: at("/snapshot_age_ms/p99").map(rounded),
            late_p99: at("/generator_late_ms/p99").map(rounded),
            error_max: at("/error/max"),
            kb_up: kb("bytes_up"),
            kb_down: kb("bytes_down"),
        }
    }

    /// Adds what another generator saw at the same time.
    pub fn merge(&mut self, other: &Self) {
        let combine = |a: Option<f64>, b, by: fn(f64, f64) -> f64| a.into_iter().chain(b).reduce(by);
        self.bots += other.bots;
        self.kb_up = combine(self.kb_up, other.kb_up, |a, b| a + b);
        self.kb_down = combine(self.kb_down, other.kb_down, |a, b| a + b);
        self.age_p99 = combine(self.age_p99, other.age_p99, f64::max);
        self.late_p99 = combine(self.late_p99, other.late_p99, f64::max);
        self.error_max = combine(self.error_max, other.error_max, f64::max);
    }
}

pub fn cell(value: Option<f64>) -> String {
    value.map_or("-".into(), figure)
}

/// How the generator fell behind, if it did.
pub fn bottleneck(run: &Measurements) -> Option<String> {
    let late = run.histogram("generator_late_ms").filter(|_| run.seconds >= MIN_SECONDS)?.percentile(99.0);
    let load = run.generator_load().unwrap_or(0.0);
    (late > MAX_LATE_MS || load > MAX_GENERATOR_LOAD * run.generator_threads.max(1) as f64)
        .then(|| format!("its bots ran {late:.0} ms late at p99, on {:.0}% of a core", 100.0 * load))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_or_saturated_generator_is_the_bottleneck() {
        let is_behind = |late_ms, cpu_seconds| {
            let mut run = Measurements {
                seconds: 10.0,
                generator_cpu_seconds: Some(cpu_seconds),
                ..Default::default()
            };
            run.histograms.entry("generator_late_ms".into()).or_default().record(late_ms);
            bottleneck(&run).is_some()
        };
        assert_eq!([is_behind(2.0, 5.0), is_behind(40.0, 5.0), is_behind(2.0, 9.8)], [false, true, true]);
    }

    #[test]
    fn every_key_is_in_the_manual() {
        let manual = include_str!("../../../docs/load-testing.md");
        let keys = json(&Measurements::default()).into_iter().map(|(key, _)| key);
        assert_eq!(keys.filter(|key| !manual.contains(&format!("`{key}`"))).collect::<Vec<_>>(), [""; 0]);
    }
}
