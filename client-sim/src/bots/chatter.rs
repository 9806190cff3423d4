//! What a bot types now and then.

use std::time::Duration;

use fastrand::Rng;

/// Half are commands, which cost the server a query but reach nobody else.
const LINES: [&str; 10] = [
    "gg",
    "nice line",
    "so close",
    "how do you do the last part?",
    "one more try",
    "!wr",
    "!pb",
    "!maptop",
    "!rank",
    "timeleft",
];

pub(super) struct Chatter {
    rng: Rng,
    /// The mean time between lines, and when the next is due.
    next: Option<(Duration, Duration)>,
}

impl Chatter {
    pub fn new(interval: Option<Duration>, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { next: interval.map(|interval| (interval, interval.mul_f32(rng.f32()))), rng }
    }

    pub fn line(&mut self, now: Duration) -> Option<&'static str> {
        let (interval, due) = self.next.as_mut().filter(|(_, due)| now >= *due)?;
        *due = now + interval.mul_f32(0.5 + self.rng.f32());
        self.rng.choice(LINES)
    }
}
