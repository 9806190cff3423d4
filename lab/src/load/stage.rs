//! How the number of bots changes over a test, and which of them are this machine's.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use surfd_server::game::MAX_PLAYERS;
use tokio::time::Instant;

use super::driver::Driver;
use super::plan::Plan;
use crate::{net_args, report};

const DEFAULT_DURATION: Duration = Duration::from_secs(30);
const SOAK_PARTS: u32 = 10;
const KINDS: [(&str, Kind); 4] =
    [("ramp", Kind::Ramp), ("hold", Kind::Hold), ("spike", Kind::Spike), ("soak", Kind::Soak)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Ramp,
    Hold,
    /// A hold after which the number goes back to what it was.
    Spike,
    /// A hold that is reported in parts, so that a slow drift shows.
    Soak,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Stage {
    kind: Kind,
    duration: Duration,
    pub bots: Option<usize>,
}

pub async fn run_all(driver: &mut Driver, plan: &Plan) -> anyhow::Result<()> {
    let plain = [Stage { kind: Kind::Hold, duration: plan.duration.unwrap_or(DEFAULT_DURATION), bots: None }];
    let (mut bots, mut present) = (plan.first_bots(), 1);
    for &Stage { kind, duration, bots: target } in
        if plan.stages.is_empty() { &plain } else { &plan.stages[..] }
    {
        let target = target.unwrap_or(bots);
        let first = if kind == Kind::Ramp { bots } else { target };
        let start = if first == present { Instant::now() } else { driver.gather(first).await? };
        let parts = if kind == Kind::Soak { SOAK_PARTS } else { 1 };
        for part in 1..=parts {
            let name = match kind {
                Kind::Ramp => format!("ramp to {target}"),
                Kind::Hold => format!("hold {target}"),
                Kind::Spike => format!("spike of {target}"),
                Kind::Soak => format!("soak {target}, {part}/{parts}"),
            };
            driver.play(name, [first, target], start + duration * part / parts).await?;
        }
        present = target;
        bots = if kind == Kind::Spike { bots } else { target };
    }
    Ok(())
}

pub fn bots(text: &str) -> Result<usize, String> {
    let bots = text.parse().ok().filter(|bots| (1..=MAX_PLAYERS).contains(bots));
    bots.ok_or_else(|| format!("expected from 1 to {MAX_PLAYERS} bots"))
}

impl FromStr for Stage {
    type Err = String;

    /// The words come in any order. Without a kind it is a ramp, as in k6.
    fn from_str(text: &str) -> Result<Self, String> {
        let (mut kind, mut duration, mut count, text) = (None, None, None, text.to_lowercase());
        for word in text.split(|c: char| c == ':' || c.is_whitespace()).filter(|word| !word.is_empty()) {
            let is_repeated = if word.starts_with(char::is_alphabetic) {
                let found = KINDS.iter().find(|(name, _)| *name == word).ok_or_else(|| {
                    format!(
                        "{word} is not ramp, hold, spike or soak{}",
                        report::suggest(word, KINDS.map(|kind| kind.0))
                    )
                })?;
                kind.replace(found.1).is_some()
            } else if word.ends_with(char::is_alphabetic) {
                duration.replace(net_args::duration(word)?).is_some()
            } else {
                // One bot stays to the end, to ask the server for its figures.
                count.replace(if word == "0" { 1 } else { bots(word)? }).is_some()
            };
            if is_repeated {
                return Err("a stage has one kind, one time such as 30s, and one number of bots".into());
            }
        }
        match (kind.unwrap_or(Kind::Ramp), duration, count) {
            (_, None, _) => Err("a stage needs a time, as in hold:30s".into()),
            (Kind::Ramp | Kind::Spike, _, None) => {
                Err("this stage needs a number of bots, as in ramp:30s:100".into())
            }
            (kind, Some(duration), bots) => Ok(Self { kind, duration, bots }),
        }
    }
}

impl TryFrom<String> for Stage {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Of every `count` bots in turn, the one at `number`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub number: usize,
    pub count: usize,
}

impl Segment {
    pub fn share_of(self, bots: usize) -> usize {
        (bots + self.count - self.number) / self.count
    }
}

impl FromStr for Segment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (bots(number), bots(count)) {
            (Ok(number), Ok(count)) if number <= count => Ok(Self { number, count }),
            _ => Err("expected a part and the number of parts, such as 1/3"),
        }
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_share_out_every_bot() {
        for bots in 0..20 {
            let shares = [1, 2, 3].map(|number| Segment { number, count: 3 }.share_of(bots));
            assert!(shares.iter().sum::<usize>() == bots && shares[0] - shares[2] <= 1, "{shares:?}");
        }
    }

    #[test]
    fn a_stage_reads_in_any_order() {
        let ramp = Stage { kind: Kind::Ramp, duration: Duration::from_secs(90), bots: Some(20) };
        for text in ["ramp:90s:20", "Ramp 20 1m30s", "90s:20"] {
            assert_eq!(text.parse(), Ok(ramp));
        }
        for text in ["ramp:90s", "hold", "hold:30:20", "spike:1s:9999", "hodl:1s"] {
            assert!(text.parse::<Stage>().is_err(), "{text}");
        }
    }
}
