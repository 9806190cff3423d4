//! The timing that both ends agree on.

use std::time::Duration;

/// How early a command may arrive. It may come at least as late before the server runs a fill in its place, and
/// the server says if it waits longer.
pub const WINDOW: Duration = Duration::from_millis(500);

/// The time between input datagrams, and between snapshots, whatever the tick rate.
pub const SEND_INTERVAL: Duration = Duration::from_micros(31_250);

/// The whole ticks that fit in `span`.
pub fn ticks_in(span: Duration, tick_ns: u32) -> u32 {
    u32::try_from(span.as_nanos() / u128::from(tick_ns.max(1))).unwrap_or(u32::MAX)
}

/// The number of ticks nearest to [`SEND_INTERVAL`].
pub fn ticks_per_send(tick_ns: u32) -> u32 {
    ticks_in(SEND_INTERVAL + Duration::from_nanos(u64::from(tick_ns / 2)), tick_ns).max(1)
}

/// A reading of the room's clock, in eighths of a millisecond. It wraps every six days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub u32);

impl Stamp {
    pub(crate) const UNIT: Duration = Duration::from_micros(125);

    pub fn at(time: Duration) -> Self {
        Self((time.as_micros() / Self::UNIT.as_micros()) as u32)
    }

    /// The time from `earlier` to this reading, or `None` if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Option<Duration> {
        let units = self.0.wrapping_sub(earlier.0);
        (units.cast_signed() >= 0).then(|| Self::UNIT * units)
    }
}
