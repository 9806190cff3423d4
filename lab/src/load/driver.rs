//! Steers the number of bots, and collects their measurements and the server's once a second.

use std::mem::take;
use std::time::Duration;

use anyhow::bail;
use serde_json::json;
use surfd_client_sim::bots::{BotError, SwarmReport};
use surfd_protocol::ServerFigures;
use surfd_server::ProcessUsage;
use tokio::time::{Instant, sleep, sleep_until};

use super::live::Live;
use super::local_bots::LocalBots;
use super::measurements::{Measurements, ServerUse};
use super::metrics::KeyMetrics;
use super::record::{Record, Sample};

const STEP: Duration = Duration::from_millis(10);
const SLICE: Duration = Duration::from_secs(1);
/// How long a slice waits for the server's figures. Later ones count towards the next.
const PATIENCE: Duration = Duration::from_millis(2500);
/// At this length, a series drops every other sample and goes on at half the rate.
const MAX_SAMPLES: usize = 1024;
/// A percentile of fewer seconds is no reason to abort.
const ABORT_AFTER_SECONDS: f64 = 3.0;

/// An early end that the user asked for, with its reason. Any other is a failure.
#[derive(Debug)]
pub struct Stopped(pub &'static str);

impl std::fmt::Display for Stopped {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.0)
    }
}

pub struct Driver {
    pub record: Record,
    pub local_bots: LocalBots,
    abort_on_fail: bool,
    live: Live,
    start: Instant,
    stage_name: String,
    stage: Measurements,
    /// The slices of the sample under way, and how many it has and needs.
    sample: (Measurements, usize, usize),
    slice_start: Instant,
    /// When the server was asked for the figures that end this slice.
    asked: Option<Instant>,
    figures: Option<ServerFigures>,
    usage: Option<ProcessUsage>,
}

impl Driver {
    pub fn new(local_bots: LocalBots, record: Record, abort_on_fail: bool) -> Self {
        Self {
            record,
            local_bots,
            abort_on_fail,
            live: Live::new(),
            start: Instant::now(),
            stage_name: String::new(),
            stage: Measurements::default(),
            sample: (Measurements::default(), 0, 1),
            slice_start: Instant::now(),
            asked: None,
            figures: None,
            usage: None,
        }
    }

    /// The first bot goes alone, since it fetches the map for all. Gives the reason if it did not get in.
    pub async fn send_scout(&mut self) -> anyhow::Result<Option<BotError>> {
        self.local_bots.resize(1)?;
        if self.local_bots.swarm.settle(0).await == 0 {
            return Ok(self.local_bots.swarm.take_report().errors.pop());
        }
        (self.slice_start, self.usage) = (Instant::now(), ProcessUsage::now());
        // The first answer only marks where the server's counts stood.
        self.local_bots.swarm.ask_figures();
        let end = Instant::now() + PATIENCE;
        while self.figures.is_none() && Instant::now() < end {
            sleep(STEP).await;
            self.figures = self.local_bots.swarm.take_figures().pop();
        }
        Ok(None)
    }

    /// Goes to this many bots as fast as they can join, and gives the moment when they had.
    pub async fn gather(&mut self, bots: usize) -> anyhow::Result<Instant> {
        let is_leaving = self.local_bots.share_of(bots) < self.local_bots.swarm.size();
        self.stage_name = format!("{} to {bots}", if is_leaving { "leave" } else { "join" });
        while !self.local_bots.resize(bots)? || self.local_bots.swarm.counts().joining > 0 {
            self.step(None).await?;
        }
        let gathered = Instant::now();
        self.end_stage().await.map(|()| gathered)
    }

    /// Moves evenly from one number of bots to another by `end`.
    pub async fn play(&mut self, name: String, [from, to]: [usize; 2], end: Instant) -> anyhow::Result<()> {
        let start = Instant::now();
        self.stage_name = name;
        while Instant::now() < end {
            let done = start.elapsed().div_duration_f64(end - start);
            self.local_bots.resize((from as f64 + done * (to as f64 - from as f64)).round() as usize)?;
            self.step(Some(end)).await?;
        }
        while !self.local_bots.resize(to)? || self.local_bots.swarm.counts().joining > 0 {
            self.step(None).await?;
        }
        self.end_stage().await
    }

    async fn end_stage(&mut self) -> anyhow::Result<()> {
        if self.asked.is_none() {
            self.ask();
        }
        while self.asked.is_some() {
            self.step(None).await?;
        }
        self.record.stages.push((take(&mut self.stage_name), take(&mut self.stage)));
        Ok(())
    }

    fn ask(&mut self) {
        self.local_bots.swarm.ask_figures();
        self.asked = Some(Instant::now());
    }

    /// Waits a moment, and ends the slice if it is time.
    async fn step(&mut self, stage_end: Option<Instant>) -> anyhow::Result<()> {
        self.record.has_begun = true;
        let next = Instant::now() + STEP;
        sleep_until(stage_end.map_or(next, |end| end.min(next))).await;
        if self.local_bots.swarm.counts().alive == 0 {
            self.end_slice(self.local_bots.swarm.take_figures());
            let commonest = self.record.total.failure_reasons.iter().max_by_key(|(_, count)| **count);
            let reason = commonest.map(|(reason, _)| format!(": {reason}")).unwrap_or_default();
            bail!("every bot was disconnected before the end{reason}");
        }
        let now = Instant::now();
        let Some(asked) = self.asked else {
            // The last slice of a stage is long rather than a sliver.
            if now >= self.slice_start + SLICE && stage_end.is_none_or(|end| now + SLICE / 2 < end) {
                self.ask();
            }
            return Ok(());
        };
        let figures = self.local_bots.swarm.take_figures();
        if !figures.is_empty() || now >= asked + PATIENCE {
            let metrics = self.end_slice(figures);
            let left = stage_end.map(|end| end.saturating_duration_since(now));
            self.live.show(&self.stage_name, left, self.start.elapsed(), metrics, &self.record);
            let Record { thresholds, total, .. } = &self.record;
            if self.abort_on_fail
                && total.seconds >= ABORT_AFTER_SECONDS
                && thresholds.iter().any(|threshold| threshold.is_exceeded(total))
            {
                bail!(Stopped("a threshold was crossed"));
            }
        }
        Ok(())
    }

    fn end_slice(&mut self, figures: Vec<ServerFigures>) -> KeyMetrics {
        let (now, usage) = (Instant::now(), ProcessUsage::now());
        let mut slice = Measurements {
            seconds: (now - self.slice_start).as_secs_f64(),
            bots: self.local_bots.swarm.counts().playing as u64,
            generator_threads: self.local_bots.threads.count(),
            generator_cpu_seconds: usage
                .zip(self.usage)
                .map(|(now, before)| (now.cpu - before.cpu).as_secs_f64()),
            ..note(&mut self.record, &self.local_bots.swarm.take_report())
        };
        (self.slice_start, self.usage, self.asked) = (now, usage, None);
        for figures in figures {
            let used = ServerUse::between(self.figures.as_ref().unwrap_or(&figures), &figures);
            slice.server.get_or_insert_default().append(&used);
            self.figures = Some(figures);
        }
        self.record.total.append(&slice);
        self.stage.append(&slice);

        let ((sample, slices, needed), series) = (&mut self.sample, &mut self.record.series);
        sample.append(&slice);
        *slices += 1;
        if *slices >= *needed && sample.seconds >= SLICE.as_secs_f64() / 2.0 {
            let second = crate::report::rounded((now - self.start).as_secs_f64());
            series.push(Sample { second, metrics: KeyMetrics::of(&take(sample)) });
            *slices = 0;
        }
        if series.len() == MAX_SAMPLES {
            // The worse of each pair, so that a spike is not lost.
            let worse =
                |pair: &[Sample]| pair[usize::from(pair[1].metrics.tick_max >= pair[0].metrics.tick_max)];
            (*series, *needed) = (series.chunks(2).map(worse).collect(), *needed * 2);
        }
        KeyMetrics::of(&slice)
    }

    /// Has the bots leave. `cause` is why the test is cut short, if it is.
    pub async fn finish(mut self, cause: Option<&anyhow::Error>) -> Record {
        if let Some(cause) = cause {
            self.end_slice(self.local_bots.swarm.take_figures());
            self.record.stages.push((self.stage_name, self.stage));
            self.record.ended_early = Some(format!("{cause:#}"));
        }
        drop(self.live);
        let rest = note(&mut self.record, &self.local_bots.swarm.stop().await);
        self.record.total.append(&rest);
        self.record.stages.last_mut().into_iter().for_each(|(_, stage)| stage.append(&rest));
        self.record
    }
}

fn note(record: &mut Record, report: &SwarmReport) -> Measurements {
    record.note(&report.saved, json!(report.accuracy.first_desync));
    record.maps.extend(report.maps.iter().cloned());
    record.modes.extend(report.modes.iter().cloned());
    record.lost_joins += report.lost_joins;
    Measurements::of(report)
}
