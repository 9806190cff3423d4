//! What the stream of snapshots says about the link: losses, delay, and the time in the room.

use std::time::Duration;

use surfd_protocol::Stamp;
use surfd_protocol::snapshot::Header;

/// How fast the best delay is forgotten, in seconds a second. It must exceed the drift between two clocks.
const FORGETTING: f64 = 200e-6;

#[derive(Default)]
pub(crate) struct Reception {
    latest: Option<Latest>,
    /// Wrapping, as input datagrams carry it.
    pub lost: u16,
}

#[derive(Clone, Copy)]
struct Latest {
    sequence: u16,
    stamp: Stamp,
    /// `stamp`, in seconds since the first snapshot.
    room_time: f64,
    /// Local time less room time, for the quickest snapshot.
    offset: f64,
}

pub(crate) struct Arrival {
    /// In seconds since the first snapshot.
    pub room_time: f64,
    /// In seconds, beyond that of the quickest snapshot.
    pub delay: f64,
    /// Snapshots missing just before this one.
    pub gap: u16,
}

impl Reception {
    /// Gives `None` for a snapshot that a later one has overtaken.
    pub fn record(&mut self, now: Duration, header: &Header) -> Option<Arrival> {
        let Header { sequence, stamp, .. } = *header;
        let first = Latest { sequence: sequence.wrapping_sub(1), stamp, room_time: 0.0, offset: f64::MAX };
        let latest = self.latest.unwrap_or(first);
        let gap = u16::try_from(sequence.wrapping_sub(latest.sequence).wrapping_sub(1).cast_signed()).ok()?;
        let elapsed = stamp.since(latest.stamp)?.as_secs_f64();
        let room_time = latest.room_time + elapsed;
        let sample = now.as_secs_f64() - room_time;
        let offset = sample.min(latest.offset + FORGETTING * elapsed);
        self.latest = Some(Latest { sequence, stamp, room_time, offset });
        self.lost = self.lost.wrapping_add(gap);
        Some(Arrival { room_time, delay: sample - offset, gap })
    }

    pub fn latest_stamp(&self) -> Stamp {
        self.latest.map(|latest| latest.stamp).unwrap_or_default()
    }

    /// [`Reception::room_time`], but since the room opened, and wrapping as stamps do.
    #[cfg(feature = "bots")]
    pub fn room_clock(&self, now: Duration) -> Option<f64> {
        let Latest { stamp, room_time, .. } = self.latest?;
        Some(self.room_time(now) - room_time + stamp.since(Stamp(0))?.as_secs_f64())
    }

    /// The room time of the freshest snapshot that could arrive now.
    pub fn room_time(&self, now: Duration) -> f64 {
        self.latest.map_or(0.0, |latest| now.as_secs_f64() - latest.offset)
    }
}
