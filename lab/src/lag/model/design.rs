//! The choices that netcode makes, and which of them other engines made.

use clap::ValueEnum;
use serde::Serialize;

use crate::net_args::number;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    Surfd,
    Source,
    Quake3,
    TickLocked,
}

/// When the server runs a command.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scheduling {
    /// In order and never early. A missing one is waited for, up to a limit
    Wait,
    /// As soon as it comes. It also runs for those before it that are missing
    OnArrival,
    /// At the tick that it names, after a buffer of one packet. For a missing one, the last is repeated at once
    TickLocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Design {
    pub commands: Scheduling,
    /// For [`Scheduling::Wait`]. `None` is the server's own limit.
    pub wait_ticks: Option<u32>,
    /// Earlier packets whose commands each one repeats. `None` is all that have not been acknowledged.
    pub repeat: Option<u32>,
    /// In units, and units a second. 0 sends the state whole.
    pub round_state: f32,
    pub tolerance: f32,
    pub server_triggers: bool,
    pub snapshot_rate: f64,
    pub interp_ms: f64,
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl Model {
    fn design(self) -> Design {
        let surfd = Design {
            commands: Scheduling::Wait,
            wait_ticks: None,
            repeat: None,
            round_state: 0.0,
            tolerance: 0.0,
            server_triggers: false,
            snapshot_rate: 32.0,
            interp_ms: 125.0,
        };
        match self {
            Self::Surfd => surfd,
            Self::Source => Design {
                wait_ticks: Some(24),
                round_state: 1.0 / 32.0,
                tolerance: 0.5,
                server_triggers: true,
                snapshot_rate: 20.0,
                interp_ms: 100.0,
                ..surfd
            },
            Self::Quake3 => Design {
                commands: Scheduling::OnArrival,
                repeat: Some(1),
                snapshot_rate: 20.0,
                interp_ms: 50.0,
                ..surfd
            },
            Self::TickLocked => Design { commands: Scheduling::TickLocked, repeat: Some(0), ..surfd },
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Designs to compare, as models; each switch changes every one of them")]
pub struct DesignArgs {
    /// Whose choices to try. Only surfd, with none of the switches, runs the real server and clients
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', default_value = "surfd")]
    model: Vec<Model>,
    /// When the server runs a command
    #[arg(long, value_name = "HOW")]
    commands: Option<Scheduling>,
    /// Each packet repeats the commands of this many earlier ones, and not all that are unacknowledged
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=64))]
    repeat: Option<u32>,
    /// Snapshots round the player's own position and velocity to this step; 0 does not
    #[arg(long, value_name = "UNITS", value_parser = |text: &str| number(text, 0.0, 16.0))]
    round_state: Option<f64>,
    /// Clients ignore an error up to this size
    #[arg(long, value_name = "UNITS", value_parser = |text: &str| number(text, 0.0, 1e4))]
    tolerance: Option<f64>,
    /// Clients do not predict teleports, boosters and the map's other triggers
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    server_triggers: Option<bool>,
    /// Snapshots a second to try, at most one each tick
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = |text: &str| number(text, 1.0, 1000.0))]
    snapshot_rate: Vec<f64>,
    /// How far in the past other players are drawn
    #[arg(long, value_name = "MS,..", value_delimiter = ',', value_parser = |text: &str| number(text, 0.0, 2000.0))]
    interp_delay: Vec<f64>,
}

/// A model with its switches.
#[derive(Clone)]
pub struct Chosen {
    pub model: Model,
    /// With a name that tells it from the others. `None` is the real server and clients.
    pub design: Option<(String, Design)>,
}

impl DesignArgs {
    pub fn each(&self) -> impl Iterator<Item = Chosen> {
        let each = |values: &[f64]| {
            if values.is_empty() { vec![None] } else { values.iter().copied().map(Some).collect() }
        };
        let pairs = move |model| {
            let with_rate = move |rate| {
                each(&self.interp_delay).into_iter().map(move |delay| self.choose(model, rate, delay))
            };
            each(&self.snapshot_rate).into_iter().flat_map(with_rate)
        };
        self.model.iter().copied().flat_map(pairs)
    }

    fn choose(&self, model: Model, snapshot_rate: Option<f64>, interp_ms: Option<f64>) -> Chosen {
        let own = model.design();
        let design = Design {
            commands: self.commands.unwrap_or(own.commands),
            wait_ticks: own.wait_ticks,
            repeat: self.repeat.or(own.repeat),
            round_state: self.round_state.map_or(own.round_state, |step| step as f32),
            tolerance: self.tolerance.map_or(own.tolerance, |units| units as f32),
            server_triggers: self.server_triggers.unwrap_or(own.server_triggers),
            snapshot_rate: snapshot_rate.unwrap_or(own.snapshot_rate),
            interp_ms: interp_ms.unwrap_or(own.interp_ms),
        };
        let text = |value: Option<f64>| value.map(|value| value.to_string());
        let switches = [
            ("commands", self.commands.map(name_of)),
            ("repeat", text(self.repeat.map(f64::from))),
            ("round-state", text(self.round_state)),
            ("tolerance", text(self.tolerance)),
            ("server-triggers", self.server_triggers.map(|is_on| is_on.to_string())),
            ("snapshot-rate", text(snapshot_rate)),
            ("interp-delay", text(interp_ms)),
        ];
        let switches = String::from_iter(
            switches.into_iter().filter_map(|(name, value)| Some(format!(" {name}={}", value?))),
        );
        let is_real = model == Model::Surfd && switches.is_empty();
        Chosen { model, design: (!is_real).then(|| (format!("{} model{switches}", name_of(model)), design)) }
    }
}
