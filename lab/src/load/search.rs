//! The most bots that a server holds: double until a step fails, then halve the gap.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::driver::Driver;
use super::metrics::bottleneck;
use super::plan::Plan;

const STEP_DURATION: Duration = Duration::from_secs(10);
/// Without thresholds of the user's.
const DEFAULT_THRESHOLD: &str = "overruns==0";
/// The search ends when the gap is this part of the answer.
const PRECISION: usize = 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Capacity {
    /// The most that held.
    pub bots: usize,
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub bots: usize,
    /// Empty if it held.
    pub failures: Vec<String>,
    pub generator_was_behind: bool,
}

pub async fn run(driver: &mut Driver, plan: &Plan, most: usize) -> anyhow::Result<()> {
    if driver.record.thresholds.is_empty() {
        driver.record.thresholds.extend(DEFAULT_THRESHOLD.parse().ok());
    }
    driver.record.capacity = Some(Capacity::default());
    let (mut held, mut failed, mut next) = (0, None, Some(plan.first_bots().min(most)));
    while let Some(bots) = next {
        let step = try_step(driver, bots, plan.duration.unwrap_or(STEP_DURATION)).await?;
        (held, failed) = if step.failures.is_empty() { (bots, failed) } else { (held, Some(bots)) };
        let capacity = driver.record.capacity.get_or_insert_default();
        capacity.bots = held;
        capacity.steps.push(step);
        next = next_step(held, failed, most);
    }
    Ok(())
}

async fn try_step(driver: &mut Driver, bots: usize, duration: Duration) -> anyhow::Result<Step> {
    driver.local_bots.swarm.forget_failed();
    driver.gather(bots).await?;
    driver.play(format!("hold {bots}"), [bots; 2], Instant::now() + duration).await?;
    let (stage, stayed) =
        (&driver.record.stages[driver.record.stages.len() - 1].1, driver.local_bots.swarm.counts().alive);
    let verdicts = driver.record.thresholds.iter().map(|threshold| threshold.judge(stage));
    let crossed = verdicts.filter(|verdict| !verdict.passed);
    let crossed = crossed.map(|verdict| format!("{} was {}", verdict.threshold, verdict.measured()));
    let failures =
        (stayed < bots).then(|| format!("only {stayed} got in and stayed")).into_iter().chain(crossed);
    Ok(Step { bots, failures: failures.collect(), generator_was_behind: bottleneck(stage).is_some() })
}

fn next_step(held: usize, failed: Option<usize>, most: usize) -> Option<usize> {
    match failed {
        None => (held < most).then(|| most.min(2 * held)),
        Some(failed) => (failed - held > (held / PRECISION).max(1)).then(|| held.midpoint(failed)),
    }
}

impl Capacity {
    /// The smallest that failed.
    pub fn limit(&self) -> Option<&Step> {
        self.steps.iter().filter(|step| !step.failures.is_empty()).min_by_key(|step| step.bots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_capacity_is_found_within_a_twentieth_in_few_steps() {
        for capacity in 0..=2100 {
            let (mut held, mut failed, mut next, mut steps) = (0, None, Some(8), 0);
            while let Some(bots) = next {
                (held, failed) = if bots <= capacity { (bots, failed) } else { (held, Some(bots)) };
                (next, steps) = (next_step(held, failed, 2048), steps + 1);
            }
            assert!(
                held <= capacity && capacity.min(2048) - held <= held / 20 && steps <= 14,
                "{capacity}: {held}"
            );
        }
    }
}
