//! What a set of runs came to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::rider::{Move, Symptom};

/// A way of riding a map that is counted apart. A run can be of several.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Ducked,
    HeadSurfing,
    /// On any surface that bounds no solid.
    Displacement,
    Goldsrc,
}

impl Style {
    pub fn label(self) -> &'static str {
        match self {
            Self::Ducked => "ducked",
            Self::HeadSurfing => "head-surfing",
            Self::Displacement => "on displacements",
            Self::Goldsrc => "on GoldSrc hulls",
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Share {
    pub runs: u64,
    /// Those that ended on such a ramp.
    pub ramp_ticks: u64,
    pub rampbugs: u64,
}

#[derive(Clone, Default, Serialize)]
pub struct RunStats {
    pub runs: u64,
    /// Runs with at least one.
    pub rampbugs: u64,
    pub nudges: u64,
    pub ticks: u64,
    pub most_sweeps_in_a_tick: u32,
    pub symptoms: BTreeMap<Symptom, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub styles: BTreeMap<Style, Share>,
}

impl RunStats {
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

    pub fn count_style(&mut self, style: Style, more: Share) {
        let share = self.styles.entry(style).or_default();
        share.runs += more.runs;
        share.ramp_ticks += more.ramp_ticks;
        share.rampbugs += more.rampbugs;
    }

    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.rampbugs += other.rampbugs;
        self.nudges += other.nudges;
        self.ticks += other.ticks;
        self.most_sweeps_in_a_tick = self.most_sweeps_in_a_tick.max(other.most_sweeps_in_a_tick);
        other.styles.iter().for_each(|(&style, &share)| self.count_style(style, share));
        for (symptom, count) in &other.symptoms {
            *self.symptoms.entry(*symptom).or_default() += count;
        }
    }
}
