//! What a room counts.

/// Totals since the room was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    pub ticks: u64,
    pub overruns: u64,
    pub joins: u64,
    /// Clients refused or removed by the server.
    pub kicks: u64,
    pub malformed: u64,
    /// Fills included.
    pub commands: u64,
    pub fills: u64,
    pub forced_orders: u64,
    pub nudges: u64,
    pub ledge_ups: u64,
    /// Commands that ended on a ladder, and swimming.
    pub ladder_ticks: u64,
    /// Spent standing on a moving brush.
    pub ride_ticks: u64,
    pub swim_ticks: u64,
    pub finishes: u64,
    pub chat_lines: u64,
    pub snapshots: u64,
    pub snapshot_bytes: u64,
    pub input_bytes: u64,
}

impl Counters {
    /// `state` is from after it.
    pub fn count_command(&mut self, is_fill: bool, state: &surfd_movement::State) {
        self.commands += 1;
        self.fills += u64::from(is_fill);
        self.ladder_ticks += u64::from(state.on_ladder);
        self.ride_ticks += u64::from(state.ground_brush().is_some());
        self.swim_ticks += u64::from(state.water_level >= 2);
    }

    /// Counts bad bytes from a client, and words the reason for removing it.
    pub(super) fn malformed(&mut self, what: &str, error: &surfd_protocol::Error) -> String {
        self.malformed += 1;
        format!("malformed {what}: {error}")
    }
}
