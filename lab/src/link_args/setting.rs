//! One property of a link, as it is typed.

use std::fmt;
use std::time::Duration;

use surfd_client_sim::bots::{Bottleneck, Duplex, Link, Periodic};

use super::trace::Trace;
use crate::net_args::{duration, number};
use crate::report;

/// Beyond this, a handshake does not finish before it times out.
const MAX_PING_MS: f64 = 2000.0;
const MAX_JITTER_MS: f64 = 1000.0;
const MAX_BURST: f64 = 1000.0;
const MAX_DRIFT_PPM: f64 = 100_000.0;
const DEFAULT_QUEUE: Duration = Duration::from_millis(100);
const KEYS: [&str; 14] = [
    "ping",
    "delay",
    "jitter",
    "loss",
    "burst",
    "spike",
    "outage",
    "reorder",
    "duplicate",
    "bandwidth",
    "queue",
    "drift",
    "trace",
    "share",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Both,
    Up,
    Down,
}

/// In the units of the flags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Ping(f64),
    Jitter(f64),
    Loss(f64),
    Burst(f64),
    Spike(Periodic),
    Outage(Periodic),
    Reorder(f64),
    Duplicate(f64),
    Bandwidth(u32),
    Queue(Duration),
    Drift(f64),
    Trace(&'static Trace),
}

impl Setting {
    pub fn parser(key: &'static str) -> impl Fn(&str) -> Result<Self, String> + Clone + Send + Sync {
        move |text| Self::parse(key, text)
    }

    pub fn parse(key: &str, text: &str) -> Result<Self, String> {
        match key {
            "ping" => ping(text).map(Self::Ping),
            "delay" => millis(text, MAX_PING_MS / 2.0).map(|one_way| Self::Ping(2.0 * one_way)),
            "jitter" => jitter(text).map(Self::Jitter),
            "loss" => percent(text).map(Self::Loss),
            "burst" => number(text, 1.0, MAX_BURST).map(Self::Burst),
            "spike" => periodic(text).map(Self::Spike),
            "outage" => periodic(text).map(Self::Outage),
            "reorder" => percent(text).map(Self::Reorder),
            "duplicate" => percent(text).map(Self::Duplicate),
            "bandwidth" => bandwidth(text).map(Self::Bandwidth),
            "queue" => duration(text).map(Self::Queue),
            "drift" => number(text, -MAX_DRIFT_PPM, MAX_DRIFT_PPM).map(Self::Drift),
            "trace" => Trace::read(text).map(Self::Trace),
            _ => Err(format!("a link has no such setting{}", report::suggest(key, KEYS))),
        }
    }

    fn apply(self, link: &mut Link) {
        let time = |ms: f64| Duration::from_secs_f64(ms / 1e3);
        match self {
            Self::Ping(ms) => link.ping = time(ms),
            Self::Jitter(ms) => link.jitter = time(ms),
            Self::Loss(percent) => link.loss = percent / 100.0,
            Self::Burst(packets) => link.burst = packets,
            Self::Spike(periodic) => link.spike = Some(periodic),
            Self::Outage(periodic) => link.outage = Some(periodic),
            Self::Reorder(percent) => link.reorder = percent / 100.0,
            Self::Duplicate(percent) => link.duplicate = percent / 100.0,
            Self::Bandwidth(bits_per_second) => {
                link.bottleneck = Some(Bottleneck { bits_per_second, queue: DEFAULT_QUEUE });
            }
            Self::Queue(queue) => link.bottleneck.iter_mut().for_each(|narrow| narrow.queue = queue),
            Self::Drift(_) => {}
            Self::Trace(trace) => link.trace = &trace.samples,
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let periodic = |Periodic { length, every }| format!("{length:?}/{every:?}");
        match *self {
            Self::Ping(ms) => write!(out, "ping={ms}"),
            Self::Jitter(ms) => write!(out, "jitter={ms}"),
            Self::Loss(percent) => write!(out, "loss={percent}"),
            Self::Burst(packets) => write!(out, "burst={packets}"),
            Self::Spike(spike) => write!(out, "spike={}", periodic(spike)),
            Self::Outage(outage) => write!(out, "outage={}", periodic(outage)),
            Self::Reorder(percent) => write!(out, "reorder={percent}"),
            Self::Duplicate(percent) => write!(out, "duplicate={percent}"),
            Self::Bandwidth(bits_per_second) => write!(out, "bandwidth={bits_per_second}"),
            Self::Queue(queue) => write!(out, "queue={queue:?}"),
            Self::Drift(ppm) => write!(out, "drift={ppm}"),
            Self::Trace(trace) => write!(out, "trace={}", trace.file),
        }
    }
}

/// Later settings override earlier ones.
pub fn build(settings: impl Iterator<Item = (Side, Setting)>) -> Duplex {
    let (mut link, mut settings) = (Duplex::default(), Vec::from_iter(settings));
    // A queue needs its bandwidth to be there.
    settings.sort_by_key(|(_, setting)| matches!(setting, Setting::Queue(_)));
    for (side, setting) in settings {
        if let Setting::Drift(ppm) = setting {
            link.drift = ppm / 1e6;
        }
        for (other, direction) in [(Side::Down, &mut link.up), (Side::Up, &mut link.down)] {
            if side != other {
                setting.apply(direction);
            }
        }
    }
    link
}

pub fn ping(text: &str) -> Result<f64, String> {
    millis(text, MAX_PING_MS)
}

pub fn jitter(text: &str) -> Result<f64, String> {
    millis(text, MAX_JITTER_MS)
}

fn millis(text: &str, max: f64) -> Result<f64, String> {
    number(text.trim_end_matches("ms"), 0.0, max)
}

pub fn percent(text: &str) -> Result<f64, String> {
    number(text.trim_end_matches('%'), 0.0, 100.0)
}

fn periodic(text: &str) -> Result<Periodic, String> {
    let (length, every) = text.split_once('/').unwrap_or_default();
    match (duration(length), duration(every)) {
        (Ok(length), Ok(every)) if length < every => Ok(Periodic { length, every }),
        _ => Err("expected a length and a longer period, such as 400ms/10s".into()),
    }
}

fn bandwidth(text: &str) -> Result<u32, String> {
    let text = text.to_lowercase();
    let text = text.trim_end_matches("bit/s").trim_end_matches("bit").trim_end_matches("bps");
    let mut scaled = [("k", 1e3), ("m", 1e6), ("g", 1e9), ("", 1.0)].into_iter();
    let bits =
        scaled.find_map(|(suffix, scale)| Some(text.strip_suffix(suffix)?.parse::<f64>().ok()? * scale));
    let bits = bits.filter(|bits| (1e3..=1e9).contains(bits));
    bits.map(|bits| bits as u32).ok_or_else(|| "expected bits a second, from 1k to 1G".into())
}
