//! A bad connection, simulated below QUIC so that the transport meets it as it would a real one.

mod direction;
mod socket;
mod traffic;

use std::time::Duration;

pub use self::direction::LinkDirection;
pub use self::socket::LinkSocket;
pub use self::traffic::{Flow, Traffic};

/// What each direction does to packets. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// The round trip, of which each direction takes half.
    pub ping: Duration,
    /// Either side of half the ping. Packets keep their order, as they do on most real paths.
    pub jitter: Duration,
    /// The share of packets lost, from 0 to 1.
    pub loss: f64,
    /// The mean number of packets lost in a row. At 1 or less, each is lost on its own.
    pub burst: f64,
    /// The share of packets held back for later ones to overtake.
    pub reorder: f64,
    /// The share of packets that arrive twice.
    pub duplicate: f64,
    /// Packets wait for its end.
    pub spike: Option<Periodic>,
    /// Packets are lost.
    pub outage: Option<Periodic>,
    pub bottleneck: Option<Bottleneck>,
    /// Delays and losses on top of the rest. It plays from when the link opens, and repeats.
    pub trace: &'static [TraceSample],
}

/// What a recorded link did from the end of the sample before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceSample {
    /// From the start of the trace.
    pub until: Duration,
    pub ping: Duration,
    /// The share of packets lost each way, from 0 to 1.
    pub loss: f64,
}

impl Link {
    fn traced_at(&self, time: Duration) -> Option<&TraceSample> {
        let within = time.as_nanos().checked_rem(self.trace.last()?.until.as_nanos())?;
        self.trace.get(self.trace.partition_point(|sample| sample.until.as_nanos() <= within))
    }
}

/// A stretch of time that comes round again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Periodic {
    pub length: Duration,
    /// From one start to the next. The first comes after half of this at the soonest.
    pub every: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bottleneck {
    pub bits_per_second: u32,
    /// A packet that would wait longer than this is dropped.
    pub queue: Duration,
}

/// All that lies between a client and the server.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Duplex {
    /// Towards the server.
    pub up: Link,
    pub down: Link,
    /// How much faster than the server's a bot's clock runs: 1e-4 is 100 ppm.
    pub drift: f64,
}

impl From<Link> for Duplex {
    fn from(link: Link) -> Self {
        Self { up: link, down: link, drift: 0.0 }
    }
}
