//! Every combination of what was asked for.

use clap::error::ErrorKind;
use serde::{Serialize, Serializer};
use surfd_client_sim::bots::{Duplex, Traffic};
use surfd_movement::Rules;

use super::model::{Chosen, DesignArgs, Model};
use crate::link_args::{Basics, BasicsSweep, Faults, LinkReport, LinkSpec};
use crate::net_args::{self, ServerFix};
use crate::report;

const PINGS: [f64; 5] = [0.0, 50.0, 100.0, 200.0, 400.0];
const MAX_ROWS: usize = 10_000;

#[derive(clap::Args)]
pub struct Sweep {
    /// The rampbug fixes to try
    #[arg(long, value_name = "FIX,..", value_delimiter = ',', default_value = "on")]
    fix: Vec<ServerFix>,
    /// Ticks a second to try [default: the mode's]
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = |text: &str| net_args::number(text, 20.0, 1000.0))]
    tick_rate: Vec<f64>,
    #[command(flatten)]
    basics: BasicsSweep,
    /// Links to try, such as wifi,mobile:loss=5. The other flags override them
    #[arg(long, value_name = "LINK,..", value_delimiter = ',')]
    link: Vec<LinkSpec>,
    #[command(flatten)]
    faults: Faults,
    #[command(flatten)]
    designs: DesignArgs,
}

pub struct Case {
    pub chosen: Chosen,
    pub fix: ServerFix,
    pub tick_rate: Option<f64>,
    pub link: Duplex,
    link_name: String,
}

/// What tells a row from the others. Unequal directions give their mean.
#[derive(Clone, PartialEq, Serialize)]
pub struct Key {
    model: Model,
    /// A model's name, with its switches. Absent for the real server and clients.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub design: Option<String>,
    pub fix: ServerFix,
    pub link: String,
    #[serde(serialize_with = "as_typed")]
    pub tick_rate: f64,
    #[serde(serialize_with = "as_typed")]
    pub jitter_ms: f64,
    #[serde(serialize_with = "as_typed")]
    pub loss_percent: f64,
    #[serde(serialize_with = "as_typed")]
    pub ping_ms: f64,
}

impl Sweep {
    /// Ping varies fastest, and the design slowest.
    pub fn cases(&self) -> Vec<Case> {
        let each = |values: &[f64]| match values {
            [] => vec![None],
            _ => values.iter().copied().map(Some).collect(),
        };
        let links = &self.specs();
        let BasicsSweep { ping, jitter, loss } = &self.basics;
        let mut cases = Vec::new();
        let fixes =
            self.designs.each().flat_map(|chosen| self.fix.iter().map(move |&fix| (chosen.clone(), fix)));
        for ((chosen, fix), spec) in
            fixes.flat_map(|first| links.iter().map(move |spec| (first.clone(), spec)))
        {
            let own = self.faults.link(spec, Basics::default());
            let is_delayed =
                [own.up, own.down].iter().any(|way| !way.ping.is_zero() || !way.trace.is_empty());
            let has_ping = !ping.is_empty() || spec.has_ping() || is_delayed;
            for (tick_rate, jitter) in pairs(each(&self.tick_rate), each(jitter)) {
                for (loss, ping) in pairs(each(loss), each(if has_ping { ping } else { &PINGS })) {
                    let link = self.faults.link(spec, Basics { ping, jitter, loss });
                    cases.push(Case {
                        chosen: chosen.clone(),
                        fix,
                        tick_rate,
                        link,
                        link_name: spec.text.clone(),
                    });
                    if cases.len() > MAX_ROWS {
                        let message = format!("a sweep has at most {MAX_ROWS} combinations\n");
                        clap::Error::raw(ErrorKind::TooManyValues, message).exit();
                    }
                }
            }
        }
        cases
    }

    fn specs(&self) -> Vec<LinkSpec> {
        if self.link.is_empty() { vec![LinkSpec::default()] } else { self.link.clone() }
    }

    /// Without the pings, jitters and losses that rows go through.
    pub fn links(&self) -> Vec<String> {
        self.specs().iter().map(|spec| self.faults.describe(spec, Basics::default())).collect()
    }
}

fn pairs<T: Copy>(outer: Vec<T>, inner: Vec<T>) -> impl Iterator<Item = (T, T)> {
    outer.into_iter().flat_map(move |a| inner.clone().into_iter().map(move |b| (a, b)))
}

impl Case {
    pub fn key(&self, rules: &Rules) -> Key {
        let link = LinkReport::new(&self.link, &Traffic::default()).requested;
        Key {
            model: self.chosen.model,
            design: self.chosen.design.as_ref().map(|(name, _)| name.clone()),
            fix: self.fix,
            link: self.link_name.clone(),
            tick_rate: report::tick_rate(rules),
            jitter_ms: report::rounded(link.up.jitter_ms.midpoint(link.down.jitter_ms)),
            loss_percent: report::rounded(link.up.loss_percent.midpoint(link.down.loss_percent)),
            ping_ms: link.ping_ms,
        }
    }
}

impl Key {
    pub const HEADER: [&str; 7] = ["design", "fix", "link", "ticks/s", "jitter ms", "loss %", "ping ms"];

    pub fn cells(&self) -> [String; 7] {
        let [rate, jitter, loss, ping] =
            [self.tick_rate, self.jitter_ms, self.loss_percent, self.ping_ms].map(|value| value.to_string());
        [
            self.design.clone().unwrap_or("surfd".into()),
            self.fix.name(),
            self.link.clone(),
            rate,
            jitter,
            loss,
            ping,
        ]
    }

    /// The same as phrases.
    pub fn words(&self) -> [String; 7] {
        let [design, fix, link, rate, jitter, loss, ping] = self.cells();
        [
            design,
            fix,
            link,
            format!("{rate} ticks/s"),
            format!("±{jitter} ms"),
            format!("{loss}% loss"),
            format!("{ping} ms"),
        ]
    }
}

/// `100`, not `100.0`.
fn as_typed<S: Serializer>(value: &f64, out: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 { out.serialize_u64(*value as u64) } else { out.serialize_f64(*value) }
}
