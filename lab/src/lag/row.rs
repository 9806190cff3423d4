//! What one combination came to.

use serde::Serialize;
use surfd_client_sim::{Correction, Desync, Percentiles};

use super::model::Design;
use super::sweep::{Case, Key};
use super::trial::Outcome;
use crate::link_args::LinkReport;

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub key: Key,
    #[serde(flatten)]
    pub link: LinkReport,
    /// Of a model. `None` for the real server and clients.
    pub choices: Option<Design>,
    /// That of the bot with the worst correction.
    #[serde(skip)]
    pub worst_slot: u16,
    bots_connected: usize,
    disconnects: usize,
    pub commands: u64,
    snapshots_received: u64,
    pub snapshots_compared: u64,
    snapshots_lost: u64,
    pub corrections: u64,
    pub corrections_by_fill: u64,
    pub corrections_by_order: u64,
    pub desyncs: u64,
    resyncs: u64,
    pub fills: u64,
    pub nudges: u64,
    ledge_ups: u64,
    ladder_ticks: u64,
    ride_ticks: u64,
    swim_ticks: u64,
    finishes: u64,
    pub error: Percentiles,
    /// `None` if no bot saw another.
    pub others_error: Option<Percentiles>,
    /// For each bot.
    pub bytes_down_per_s: f64,
    pub velocity_error: Percentiles,
    pub snap: Percentiles,
    pub rollback_depth: Percentiles,
    snapshot_age_ms: Percentiles,
    round_trip_ms: Percentiles,
    first_desync: Option<Desync>,
    pub worst_correction: Option<Worst>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Worst {
    pub bot: usize,
    #[serde(flatten)]
    pub correction: Correction,
}

impl Row {
    pub fn new(key: Key, case: &Case, Outcome { bots, server, others_error, .. }: Outcome) -> Self {
        let accuracy = bots.accuracy;
        Self {
            key,
            link: LinkReport::new(&case.link, &bots.traffic),
            choices: case.chosen.design.as_ref().map(|&(_, design)| design),
            worst_slot: bots
                .slots
                .iter()
                .rfind(|(bot, _)| *bot == bots.worst_bot)
                .map_or(0, |&(_, slot)| slot),
            bots_connected: bots.connected,
            disconnects: bots.disconnects,
            commands: server.commands,
            snapshots_received: accuracy.snapshots_received,
            snapshots_compared: accuracy.snapshots_compared,
            snapshots_lost: accuracy.snapshots_lost,
            corrections: accuracy.corrections,
            corrections_by_fill: accuracy.corrections_by_fill,
            corrections_by_order: accuracy.corrections_by_order,
            desyncs: accuracy.desyncs,
            resyncs: accuracy.resyncs,
            fills: server.fills,
            nudges: server.nudges,
            ledge_ups: server.ledge_ups,
            ladder_ticks: server.ladder_ticks,
            ride_ticks: server.ride_ticks,
            swim_ticks: server.swim_ticks,
            finishes: server.finishes,
            error: accuracy.error.percentiles(),
            others_error: (others_error.count() > 0).then(|| others_error.percentiles()),
            bytes_down_per_s: (bots.traffic.down.bytes as f64 / bots.seconds_connected).round(),
            velocity_error: accuracy.velocity_error.percentiles(),
            snap: accuracy.snap.percentiles(),
            rollback_depth: accuracy.rollback_depth.percentiles(),
            snapshot_age_ms: accuracy.snapshot_age_ms.percentiles(),
            round_trip_ms: bots.round_trip_ms.percentiles(),
            first_desync: accuracy.first_desync,
            worst_correction: accuracy
                .worst_correction
                .map(|correction| Worst { bot: bots.worst_bot, correction }),
        }
    }
}
