//! The faces that runs start on.

use fastrand::Rng;

use super::exact::{Side, Surfaces, Triangle};

/// Each face, with the area of all up to and including it.
pub struct Faces(Vec<(Triangle, f64)>);

impl Faces {
    pub fn new(surfaces: &Surfaces, side: Side) -> Self {
        let mut total = 0.0;
        let faces = surfaces.triangles.iter().filter(|face| face.is_ramp(side) && face.is_broad());
        let running_area = |face: &Triangle| {
            total += face.area;
            (*face, total)
        };
        Self(faces.map(running_area).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn in_turn(&self, turn: u64) -> Option<&Triangle> {
        Some(&self.0[turn.checked_rem(self.0.len() as u64)? as usize].0)
    }

    pub fn by_area(&self, rng: &mut Rng) -> Option<&Triangle> {
        let area = rng.f64() * self.0.last()?.1;
        Some(&self.0[self.0.partition_point(|&(_, total)| total < area)].0)
    }
}
