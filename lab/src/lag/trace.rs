//! What is kept of single commands: all of them in CSV, and a sample for the page.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use glam::Vec3;
use surfd_client_sim::{Confirmed, Correction, Motion};

use super::sweep::Key;
use crate::report::{Point, rounded};

const COLUMNS: &str = "fix,link,tick_rate,jitter_ms,loss_percent,ping_ms,bot,command,seconds,x,y,z,vx,vy,vz,\
    server_x,server_y,server_z,server_vx,server_vy,server_vz,error,velocity_error,cause,field,snap,rollback_depth,design";

// Limits that keep a page small.
const TIME_STEPS: f64 = 240.0;
const MAX_PATH_POINTS: usize = 4000;
const MAX_PLACES: usize = 1500;
/// In units. Nobody moves so far between two snapshots, except by a teleport.
const LEAP: f32 = 400.0;
/// In units, between the points of a path.
const STRIDE: f32 = 48.0;

pub struct Csv {
    writer: csv::Writer<File>,
    failure: String,
}

impl Csv {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let failure = format!("cannot write {}", path.display());
        let mut writer = csv::Writer::from_path(path).context(failure.clone())?;
        writer.write_record(COLUMNS.split(',')).context(failure.clone())?;
        Ok(Self { writer, failure })
    }

    /// `tick` is in seconds.
    pub fn write(&mut self, key: &Key, tick: f64, trace: &[(usize, Confirmed)]) -> anyhow::Result<()> {
        let numbers = |Motion { position, velocity }| [position.to_array(), velocity.to_array()];
        let [design, key @ ..] = key.cells();
        for &(bot, Confirmed { command, predicted, actual, correction, .. }) in trace {
            let errors = actual.map(|actual| {
                [predicted.position.distance(actual.position), predicted.velocity.distance(actual.velocity)]
            });
            // Cell by cell, so that what is absent still takes its columns.
            let server =
                [0, 1].map(|row| [0, 1, 2].map(|axis| actual.map(|actual| numbers(actual)[row][axis])));
            let errors = [0, 1].map(|at| errors.map(|errors| errors[at]));
            let correction = (
                correction.map(|correction| correction.cause),
                correction.map(|correction| correction.field),
                correction.map(|correction| correction.snap),
                correction.map(|correction| correction.rollback_depth),
            );
            let seconds = rounded(f64::from(command) * tick);
            let line = (&key, bot, command, seconds, numbers(predicted), server, errors, correction, &design);
            self.writer.serialize(line).with_context(|| self.failure.clone())?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.writer.flush().context(self.failure)
    }
}

pub struct PlotData {
    /// Both in seconds.
    tick: f64,
    step: f64,
    /// The worst error of any bot in each step of time.
    errors: BTreeMap<u32, f32>,
    pub bot: usize,
    /// That bot's, broken at teleports.
    pub paths: Vec<Vec<Vec3>>,
    path_points: usize,
    /// The worst, in no order.
    pub corrections: Vec<Correction>,
}

impl PlotData {
    pub fn new(duration: Duration, tick: f64, bot: usize) -> Self {
        let step = (duration.as_secs_f64() / TIME_STEPS).max(0.1);
        Self {
            tick,
            step,
            bot,
            errors: BTreeMap::new(),
            paths: Vec::new(),
            path_points: 0,
            corrections: Vec::new(),
        }
    }

    pub fn add(&mut self, trace: &[(usize, Confirmed)]) {
        for (bot, confirmed) in trace {
            let Some(Motion { position, .. }) = confirmed.actual else { continue };
            let worst =
                self.errors.entry((f64::from(confirmed.command) * self.tick / self.step) as u32).or_default();
            *worst = worst.max(position.distance(confirmed.predicted.position));
            self.corrections.extend(confirmed.correction);
            if *bot == self.bot && self.path_points < MAX_PATH_POINTS {
                self.extend_path(position);
            }
        }
        if self.corrections.len() > MAX_PLACES {
            self.corrections.select_nth_unstable_by(MAX_PLACES, |a, b| b.error.total_cmp(&a.error));
            self.corrections.truncate(MAX_PLACES);
        }
    }

    fn extend_path(&mut self, position: Vec3) {
        match self.paths.last_mut().map(|path| (path[path.len() - 1].distance(position), path)) {
            Some((..STRIDE, _)) => return,
            Some((..LEAP, path)) => path.push(position),
            _ => self.paths.push(vec![position]),
        }
        self.path_points += 1;
    }

    pub fn errors_over_time(&self) -> impl Iterator<Item = Point> {
        self.errors.iter().map(|(&step, &error)| (f64::from(step) * self.step, error.into()))
    }
}
