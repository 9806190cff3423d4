//! Compares simulated states with recorded ones.

use anyhow::{bail, ensure};
use glam::Vec3;
use surfd_movement::State;

use crate::scenario::Tick;

/// In units, and in units a second.
const TOLERANCE: f32 = 0.1;

/// The largest differences so far.
#[derive(Default)]
pub struct Check {
    compared: usize,
    position: f32,
    velocity: f32,
}

impl Check {
    /// Fails on the first recorded field that differs.
    pub fn compare(&mut self, recorded: &Tick, state: &State) -> anyhow::Result<()> {
        let mut fields = 0;
        let mut vector = |name: &str, recorded: Option<Vec3>, actual: Vec3, worst: &mut f32| {
            let Some(recorded) = recorded else { return Ok(()) };
            let distance = recorded.distance(actual);
            ensure!(
                distance <= TOLERANCE,
                "{name} is {actual}, but {recorded} was recorded ({distance:.4} apart)"
            );
            *worst = worst.max(distance);
            fields += 1;
            Ok(())
        };
        vector("position", recorded.position, state.position, &mut self.position)?;
        vector("velocity", recorded.velocity, state.velocity, &mut self.velocity)?;
        fields += equal("on_ground", recorded.on_ground, state.on_ground)?;
        fields += equal("ducked", recorded.ducked, state.ducked)?;
        fields += equal("on_ladder", recorded.on_ladder, state.on_ladder)?;
        fields += equal("water_level", recorded.water_level, state.water_level)?;
        self.compared += usize::from(fields > 0);
        Ok(())
    }

    pub fn summary(&self) -> anyhow::Result<String> {
        let Self { compared, position, velocity } = self;
        ensure!(*compared > 0, "no tick has a recorded state to check against");
        Ok(format!("{compared} ticks match, within {position:.4} units and {velocity:.4} u/s"))
    }
}

/// How many fields were compared: none if this one was not recorded.
fn equal<T: PartialEq + std::fmt::Display>(
    name: &str,
    recorded: Option<T>,
    actual: T,
) -> anyhow::Result<usize> {
    match recorded {
        Some(recorded) if recorded != actual => bail!("{name} is {actual}, but {recorded} was recorded"),
        recorded => Ok(usize::from(recorded.is_some())),
    }
}
