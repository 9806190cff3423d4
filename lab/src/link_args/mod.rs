//! The flags that describe a simulated link, and the report of what it did.

mod achieved;
mod setting;
mod spec;
pub mod trace;

use surfd_client_sim::bots::Duplex;

pub use self::achieved::{LinkReport, links_table};
use self::setting::{Setting, Side};
pub use self::spec::LinkSpec;

const HEADING: &str = "The simulated link";
/// What a link with no settings is called.
const PERFECT: &str = "plain";

/// For commands that take one of each.
#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Basics {
    /// Add this much to the round trip
    #[arg(long, value_name = "MS", value_parser = setting::ping)]
    pub ping: Option<f64>,
    /// Vary the delay each way by up to this much, either side
    #[arg(long, value_name = "MS", value_parser = setting::jitter)]
    pub jitter: Option<f64>,
    /// Lose this share of the packets each way
    #[arg(long, value_name = "PERCENT", value_parser = setting::percent)]
    pub loss: Option<f64>,
}

/// For a command that tries every combination.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct BasicsSweep {
    /// The round trips to try [default: the link's, else 0,50,100,200,400]
    #[arg(long, value_name = "MS,..", value_delimiter = ',', value_parser = setting::ping)]
    pub ping: Vec<f64>,
    /// Vary the delay each way by up to this much, either side
    #[arg(long, value_name = "MS,..", value_delimiter = ',', value_parser = setting::jitter)]
    pub jitter: Vec<f64>,
    /// Lose this share of the packets each way
    #[arg(long, value_name = "PERCENT,..", value_delimiter = ',', value_parser = setting::percent)]
    pub loss: Vec<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Faults {
    /// Lose packets this many in a row, on average
    #[arg(long, value_name = "N", value_parser = Setting::parser("burst"))]
    burst: Option<Setting>,
    /// Hold every packet back for a while, such as 200ms/10s
    #[arg(long, value_name = "T/EVERY", value_parser = Setting::parser("spike"))]
    spike: Option<Setting>,
    /// Lose every packet for a while, such as 400ms/10s
    #[arg(long, value_name = "T/EVERY", value_parser = Setting::parser("outage"))]
    outage: Option<Setting>,
    /// Let later packets overtake this share
    #[arg(long, value_name = "PERCENT", value_parser = Setting::parser("reorder"))]
    reorder: Option<Setting>,
    /// Deliver this share twice
    #[arg(long, value_name = "PERCENT", value_parser = Setting::parser("duplicate"))]
    duplicate: Option<Setting>,
    /// Bits a second each way, such as 256k or 2M
    #[arg(long, value_name = "RATE", value_parser = Setting::parser("bandwidth"))]
    bandwidth: Option<Setting>,
    /// Drop packets that would wait longer for that bandwidth [default: 100ms]
    #[arg(long, value_name = "T", value_parser = Setting::parser("queue"))]
    queue: Option<Setting>,
    /// Run the bots' clocks fast, or slow if negative
    #[arg(long, value_name = "PPM", allow_negative_numbers = true, value_parser = Setting::parser("drift"))]
    drift: Option<Setting>,
    /// Play the delays and losses of this CSV, or of this output of ping
    #[arg(long, value_name = "FILE", value_parser = Setting::parser("trace"))]
    trace: Option<Setting>,
    /// Settings towards the server only, such as delay=80:loss=5
    #[arg(long, value_name = "SETTINGS", value_parser = |text: &str| LinkSpec::one_way(text, Side::Up))]
    up: Option<LinkSpec>,
    /// Settings from the server only
    #[arg(long, value_name = "SETTINGS", value_parser = |text: &str| LinkSpec::one_way(text, Side::Down))]
    down: Option<LinkSpec>,
}

impl Faults {
    /// The flags override `base`, and those for one direction override the rest.
    pub fn link(&self, base: &LinkSpec, basics: Basics) -> Duplex {
        setting::build(base.settings().chain(self.flags(basics)))
    }

    /// That link as one could type it.
    pub fn describe(&self, base: &LinkSpec, basics: Basics) -> String {
        let flags = self.flags(basics).map(|(side, setting)| match side {
            Side::Both => setting.to_string(),
            Side::Up => format!("up.{setting}"),
            Side::Down => format!("down.{setting}"),
        });
        let words =
            Vec::from_iter((!base.text.is_empty()).then(|| base.text.clone()).into_iter().chain(flags));
        if words.is_empty() { PERFECT.into() } else { words.join(":") }
    }

    fn flags(&self, Basics { ping, jitter, loss }: Basics) -> impl Iterator<Item = (Side, Setting)> {
        let Self { burst, spike, outage, reorder, duplicate, bandwidth, queue, drift, trace, up, down } =
            self;
        let basics = [ping.map(Setting::Ping), jitter.map(Setting::Jitter), loss.map(Setting::Loss)];
        let faults = [*burst, *spike, *outage, *reorder, *duplicate, *bandwidth, *queue, *drift, *trace];
        let flags = basics.into_iter().chain(faults).flatten().map(|setting| (Side::Both, setting));
        flags.chain([up, down].into_iter().flatten().flat_map(LinkSpec::settings))
    }
}
