//! How well a client predicted, and how fresh its snapshots were.

use std::mem::take;

use glam::Vec3;
use serde::Serialize;

use crate::Distribution;

/// One client's measurements, or the sum of many.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Accuracy {
    /// Commands made, skipped ones included.
    pub commands: u64,
    /// Commands made as fills, to catch up with the server after a stall.
    pub commands_skipped: u64,
    pub snapshots_received: u64,
    /// The rest came out of order, before the spawn or an order that they depend on, or caused a resync.
    pub snapshots_compared: u64,
    /// Gaps in the snapshots' sequence.
    pub snapshots_lost: u64,
    /// Compared snapshots that differed from the prediction in any bit. The next three are their causes.
    pub corrections: u64,
    pub corrections_by_fill: u64,
    pub corrections_by_order: u64,
    /// Corrections that nothing explains: the two ends ran the same commands and disagree.
    pub desyncs: u64,
    pub first_desync: Option<Desync>,
    /// The one with the largest error.
    pub worst_correction: Option<Correction>,
    /// Times the server was past the client's newest command, so that its state was simply taken.
    pub resyncs: u64,
    /// Fills that the server ran for this client.
    pub fills: u64,
    /// In map units: from the position first predicted for a command to the server's.
    pub error: Distribution,
    /// The same for velocity, in units a second.
    pub velocity_error: Distribution,
    /// In map units: how far the present position jumped at each correction or resync.
    pub snap: Distribution,
    /// Commands run again at each correction.
    pub rollback_depth: Distribution,
    /// From the server's sending to the client's receipt. With no shared clock, this is the delay beyond the
    /// quickest snapshot plus half the best round trip.
    pub snapshot_age_ms: Distribution,
    /// While present, it gets every command that the server confirms. Its reader must drain it.
    pub trace: Option<Vec<Confirmed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Desync {
    pub command: u32,
    /// The first field of the state that differed.
    pub field: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A command came too late, and the server made one up.
    Fill,
    ForcedOrder,
    Desync,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Correction {
    pub command: u32,
    pub cause: Cause,
    /// The first field of the state that differed.
    pub field: &'static str,
    /// The server's.
    pub position: Vec3,
    pub error: f32,
    pub velocity_error: f32,
    pub snap: f32,
    pub rollback_depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// A command that the server has run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Confirmed {
    pub command: u32,
    /// What the client pressed.
    pub input: surfd_movement::Command,
    /// As first predicted.
    pub predicted: Motion,
    /// Absent if no snapshot ended on this command.
    pub actual: Option<Motion>,
    pub correction: Option<Correction>,
}

impl Accuracy {
    /// Moves everything but the trace out of `other`, which keeps its memory for more.
    pub fn take_from(&mut self, other: &mut Self) {
        self.commands += take(&mut other.commands);
        self.commands_skipped += take(&mut other.commands_skipped);
        self.snapshots_received += take(&mut other.snapshots_received);
        self.snapshots_compared += take(&mut other.snapshots_compared);
        self.snapshots_lost += take(&mut other.snapshots_lost);
        self.corrections += take(&mut other.corrections);
        self.corrections_by_fill += take(&mut other.corrections_by_fill);
        self.corrections_by_order += take(&mut other.corrections_by_order);
        self.desyncs += take(&mut other.desyncs);
        self.first_desync = self.first_desync.or(other.first_desync.take());
        other.worst_correction.take().into_iter().for_each(|correction| self.keep_if_worst(correction));
        self.resyncs += take(&mut other.resyncs);
        self.fills += take(&mut other.fills);
        self.error.take_from(&mut other.error);
        self.velocity_error.take_from(&mut other.velocity_error);
        self.snap.take_from(&mut other.snap);
        self.rollback_depth.take_from(&mut other.rollback_depth);
        self.snapshot_age_ms.take_from(&mut other.snapshot_age_ms);
    }

    pub(crate) fn count_correction(&mut self, correction: Correction) {
        let Correction { command, cause, field, rollback_depth, .. } = correction;
        self.corrections += 1;
        match cause {
            Cause::Fill => self.corrections_by_fill += 1,
            Cause::ForcedOrder => self.corrections_by_order += 1,
            Cause::Desync => {
                self.desyncs += 1;
                tracing::debug!(command, field, "desync");
                self.first_desync.get_or_insert(Desync { command, field });
            }
        }
        self.rollback_depth.record(rollback_depth.into());
        self.keep_if_worst(correction);
    }

    fn keep_if_worst(&mut self, correction: Correction) {
        if self.worst_correction.is_none_or(|worst| correction.error > worst.error) {
            self.worst_correction = Some(correction);
        }
    }
}
