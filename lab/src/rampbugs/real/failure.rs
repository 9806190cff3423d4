//! A run that ended in a rampbug, kept so that it can be written as a scenario.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use surfd_movement::{Command, State};

use super::exact::Surfaces;
use crate::rampbugs::rider::{Rider, Symptom};
use crate::scenario::{self, Scenario, Setting, Shapes, Start, Tick, Triangles};

pub struct Recording {
    tick_ns: u32,
    start: State,
    ticks: Vec<(Command, State)>,
}

pub struct Failure {
    pub symptom: Symptom,
    recording: Recording,
    /// The triangles along the run. `None` for GoldSrc's hulls, which a scenario cannot hold.
    triangles: Option<Vec<[DVec3; 3]>>,
}

impl Recording {
    pub fn record(&mut self, rider: &Rider) {
        self.ticks.push((rider.command, rider.state));
    }

    pub fn end(self, symptom: Symptom, surfaces: Option<&Surfaces>) -> Failure {
        // Beyond a box and a tick's travel from its feet, nothing can touch the player.
        let reach = DVec3::splat(160.0);
        let places = || {
            self.ticks
                .iter()
                .map(|(_, state)| state)
                .chain([&self.start])
                .map(|state| state.position.as_dvec3())
        };
        let triangles = surfaces.map(|surfaces| {
            let near: BTreeSet<_> = places().flat_map(|place| surfaces.near(place, place, reach)).collect();
            near.into_iter().map(|index| surfaces.triangles[index].corners).collect()
        });
        Failure { symptom, recording: self, triangles }
    }
}

impl Failure {
    pub fn begin(rider: &Rider) -> Recording {
        Recording { tick_ns: rider.rules.tick_ns, start: rider.state, ticks: Vec::new() }
    }

    pub fn position(&self) -> Vec3 {
        self.recording.ticks.last().map_or(Vec3::ZERO, |(_, state)| state.position)
    }

    /// Its last tick is the rampbug. `cvars` are the map's own settings.
    pub fn scenario(&self, map: &str, mode: &str, fix: &str, cvars: &[(String, f64)]) -> Scenario {
        let Recording { tick_ns, start, ticks } = &self.recording;
        let with_map = if self.triangles.is_some() { "" } else { " --map and the map's file" };
        let mesh = |triangles: &Vec<[DVec3; 3]>| Triangles {
            vertices: triangles.concat(),
            triangles: (0..triangles.len() as u32)
                .map(|index| [3 * index, 3 * index + 1, 3 * index + 2])
                .collect(),
        };
        let settings = cvars.iter().cloned().chain([("tick_ms".to_owned(), f64::from(*tick_ns) / 1e6)]);
        Scenario {
            version: Some(scenario::VERSION),
            name: format!("{:?} on {map} at {}", self.symptom, self.position().round()),
            description: format!(
                "The last tick is a rampbug. Run with surfd simulate --fix {fix}{with_map}."
            ),
            mode: Some(mode.to_owned()),
            settings: settings.map(|(name, value)| (name, Setting::Number(value))).collect(),
            world: Shapes { meshes: self.triangles.iter().map(mesh).collect(), ..Shapes::default() },
            start: Start { position: Some(start.position), velocity: start.velocity, ducked: start.ducked },
            ticks: ticks.iter().map(|(command, state)| Tick::recorded(command, state)).collect(),
            ..Scenario::default()
        }
    }
}
