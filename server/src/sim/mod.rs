//! The whole product under faults, on virtual time: a room, predicting clients, and the services' saving
//! onto a real database behind a bad disk. One number decides everything, so a failure can be repeated.
//!
//! Faults strike for a while. Then all is healed, and everyone must play exactly and get a time stored.

mod course;
mod disk;
mod fault;
mod ledger;
mod link;
mod seat;
mod server;
mod simulation;

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::time::Duration;

use self::simulation::Simulation;

/// Enough to reach every one of [`EXPECTED_EVENTS`].
const USUAL_SEEDS: &str = "0..24";

/// What the faults must bring about, or the checks would prove nothing.
const EXPECTED_EVENTS: [&str; 35] = [
    "joins",
    "rejoins over a dead connection",
    "runs resumed",
    "changes of map",
    "players whose rules changed",
    "orders",
    "orders forced",
    "datagrams lost in an outage",
    "datagrams lost to the MTU",
    "snapshots cut to the MTU",
    "server overruns",
    "fills",
    "corrections",
    "resyncs",
    "commands skipped after a stall",
    "drifting clocks",
    "wraps of the clock",
    "wraps of the epoch",
    "wraps of the sequence",
    "wraps of fills",
    "wraps of orders",
    "wraps of forced orders",
    "finishes voided",
    "finishes stored",
    "finishes set aside",
    "finishes stored after being set aside",
    "finishes stored after a full disk",
    "finishes stored after a restart",
    "finishes stored after a lost folder",
    "stops",
    "kills",
    "lost folders",
    "finishes refused by the queue",
    "writes with finishes in the spool",
    "writes that landed but failed",
];

#[derive(Debug, Default, PartialEq)]
struct Counts(BTreeMap<&'static str, u64>);

impl Counts {
    fn add(&mut self, event: &'static str, count: impl Into<u64>) {
        *self.0.entry(event).or_default() += count.into();
    }
}

/// Its text begins with the name of the check.
type Checked<T = ()> = Result<T, String>;

macro_rules! check {
    ($holds:expr, $($failure:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($failure)*));
        }
    };
}
use check;

/// A planted bug, to show that a check can fail.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    ClientHasOtherFloor,
    DiskForgets,
    SpoolIsForgotten,
    FullDiskIsFinal,
    RetryIsNewRun,
    ReplayIsDamaged,
    TimeIsShortened,
    StreamIsNeverRead,
    OutageComesBack,
}

fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

fn run(seed: u64, bug: Option<Bug>) -> Checked<Counts> {
    catch_unwind(|| Simulation::new(seed, bug).run()).unwrap_or_else(|_| Err("panic: see above".into()))
}

/// `FAULT_SEEDS` is one seed, or a range such as `0..10000`.
#[test]
fn no_seed_breaks_a_promise() {
    let seeds = std::env::var("FAULT_SEEDS").unwrap_or(USUAL_SEEDS.into());
    let number =
        |text: &str| text.parse::<u64>().expect("FAULT_SEEDS is a number, or a range such as 0..100");
    let (first, end) = seeds.split_once("..").map_or((&*seeds, None), |(first, end)| (first, Some(end)));
    let (mut total, mut failures) = (Counts::default(), 0);
    for seed in number(first)..end.map_or(number(first) + 1, number) {
        match run(seed, None) {
            Ok(counts) => counts.0.into_iter().for_each(|(event, count)| total.add(event, count)),
            Err(failure) => {
                failures += 1;
                println!(
                    "{failure}\n  FAULT_SEEDS={seed} cargo test --workspace --lib no_seed -- --nocapture"
                );
            }
        }
    }
    total.0.iter().for_each(|(event, count)| println!("{count:>10}  {event}"));
    assert_eq!(failures, 0, "seeds failed");
    if seeds == USUAL_SEEDS {
        let missed: Vec<_> =
            EXPECTED_EVENTS.iter().filter(|event| total.0.get(*event).is_none_or(|&n| n == 0)).collect();
        assert!(missed.is_empty(), "never reached: {missed:?}");
    }
}

#[test]
fn a_seed_repeats() {
    assert_eq!(run(3, None), run(3, None));
}

#[test]
fn each_check_catches_its_planted_bug() {
    for (bug, check) in [
        (Bug::ClientHasOtherFloor, "desync"),
        (Bug::DiskForgets, "lost record"),
        (Bug::SpoolIsForgotten, "lost record"),
        (Bug::FullDiskIsFinal, "false answer"),
        (Bug::RetryIsNewRun, "doubled record"),
        (Bug::ReplayIsDamaged, "false record"),
        (Bug::TimeIsShortened, "false record"),
        (Bug::StreamIsNeverRead, "unbounded queue"),
        (Bug::OutageComesBack, "no recovery"),
    ] {
        // In some games another check sees the same bug first.
        let mut failures = (0..24).filter_map(|seed| run(seed, Some(bug)).err());
        assert!(failures.any(|failure| failure.starts_with(check)), "{bug:?}");
    }
}
