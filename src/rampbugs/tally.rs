//! What a set of runs came to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::rider::{Move, Symptom};

#[derive(Clone, Default, Serialize)]
pub struct Tally {
    pub runs: u64,
    /// Runs with at least one.
    pub rampbugs: u64,
    pub nudges: u64,
    pub ticks: u64,
    pub most_sweeps_in_a_tick: u32,
    pub symptoms: BTreeMap<Symptom, u64>,
}

impl Tally {
    pub fn count_tick(&mut self, step: &Move) {
        self.ticks += 1;
        self.nudges += step.nudges;
        self.most_sweeps_in_a_tick = self.most_sweeps_in_a_tick.max(step.sweeps);
    }

    pub fn count_run(&mut self, symptom: Option<Symptom>) {
        self.runs += 1;
        if let Some(symptom) = symptom {
            self.rampbugs += 1;
            *self.symptoms.entry(symptom).or_default() += 1;
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.rampbugs += other.rampbugs;
        self.nudges += other.nudges;
        self.ticks += other.ticks;
        self.most_sweeps_in_a_tick = self.most_sweeps_in_a_tick.max(other.most_sweeps_in_a_tick);
        for (symptom, count) in &other.symptoms {
            *self.symptoms.entry(*symptom).or_default() += count;
        }
    }
}
