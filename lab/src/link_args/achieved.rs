//! The link that was achieved, beside the one that was asked for.

use serde::Serialize;
use surfd_client_sim::bots::{Duplex, Flow, Link, Traffic};

use crate::report::{Table, rounded};

#[derive(Clone, Copy, Serialize)]
pub struct LinkReport {
    pub requested: BothWays,
    /// Outages and full queues count as loss, and spikes and queues as delay.
    pub achieved: BothWays,
}

#[derive(Clone, Copy, Serialize)]
pub struct BothWays {
    pub ping_ms: f64,
    pub up: OneWay,
    pub down: OneWay,
}

#[derive(Clone, Copy, Serialize)]
pub struct OneWay {
    delay_ms: f64,
    pub jitter_ms: f64,
    pub loss_percent: f64,
    /// Packets lost in a row.
    burst: f64,
    reorder_percent: f64,
    duplicate_percent: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_delay_ms: Option<f64>,
}

impl LinkReport {
    pub fn new(link: &Duplex, traffic: &Traffic) -> Self {
        let both =
            |[up, down]: [OneWay; 2]| BothWays { ping_ms: rounded(up.delay_ms + down.delay_ms), up, down };
        Self {
            requested: both([link.up, link.down].map(OneWay::requested)),
            achieved: both([traffic.up, traffic.down].map(OneWay::achieved)),
        }
    }
}

impl OneWay {
    /// A trace counts with its means.
    fn requested(mut link: Link) -> Self {
        let (mut start, mut passed, mut ping) = (0.0, 0.0, 0.0);
        for sample in link.trace {
            let share = (sample.until.as_secs_f64() - start) * (1.0 - sample.loss);
            (start, passed, ping) =
                (sample.until.as_secs_f64(), passed + share, ping + share * sample.ping.as_secs_f64());
        }
        if passed > 0.0 {
            (ping, link.loss) = (ping / passed, 1.0 - (1.0 - link.loss) * passed / start);
        }
        Self {
            delay_ms: rounded((link.ping.as_secs_f64() + ping) * 500.0),
            jitter_ms: rounded(link.jitter.as_secs_f64() * 1e3),
            loss_percent: rounded(link.loss * 100.0),
            burst: if link.loss > 0.0 { link.burst.max(1.0) } else { 0.0 },
            reorder_percent: rounded(link.reorder * 100.0),
            duplicate_percent: rounded(link.duplicate * 100.0),
            max_delay_ms: None,
        }
    }

    fn achieved(flow: Flow) -> Self {
        Self {
            delay_ms: rounded(flow.mean_delay_ms()),
            jitter_ms: rounded(flow.jitter_ms()),
            loss_percent: rounded(flow.percent(flow.lost)),
            burst: rounded(flow.lost as f64 / flow.bursts.max(1) as f64),
            reorder_percent: rounded(flow.percent(flow.reordered)),
            duplicate_percent: rounded(flow.percent(flow.duplicated)),
            max_delay_ms: Some(rounded(flow.max_delay_ms)),
        }
    }

    fn figures(self) -> [f64; 6] {
        [
            self.delay_ms,
            self.jitter_ms,
            self.loss_percent,
            self.burst,
            self.reorder_percent,
            self.duplicate_percent,
        ]
    }
}

/// A row for each link, under the name that comes with it. What never happened gets no column.
pub fn links_table(links: &[(String, LinkReport)]) -> Table {
    const NAMES: [&str; 6] = ["delay ms", "jitter ms", "loss %", "burst", "reordered %", "duplicated %"];
    let is_shown = |&column: &usize| {
        let mut ways = links.iter().flat_map(|(_, link)| [link.requested, link.achieved]);
        column < 3 || ways.any(|both| both.up.figures()[column] + both.down.figures()[column] > 0.0)
    };
    let shown: Vec<_> = (0..NAMES.len()).filter(is_shown).collect();
    let rows = links.iter().map(|(name, LinkReport { requested, achieved })| {
        let cells = shown.iter().map(|&column| {
            let [up, down, got_up, got_down] =
                [requested.up, requested.down, achieved.up, achieved.down].map(|way| way.figures()[column]);
            let asked = if up == down { up.to_string() } else { format!("{up}/{down}") };
            format!("{got_up:.1}/{got_down:.1} ({asked})")
        });
        let ping = format!("{:.1} ({})", achieved.ping_ms, requested.ping_ms);
        [name.clone(), ping].into_iter().chain(cells).collect()
    });
    let header = ["link", "ping ms"].into_iter().chain(shown.iter().map(|&column| NAMES[column]));
    Table::new("The link achieved, up/down (and asked for)", header, 1, rows)
}
