//! A cap on the work that one file can ask for. Records refer to each other, so a small file can
//! describe far more geometry than it holds.

use std::cell::Cell;

use crate::error::{Result, ensure};

/// Solid and drawn together. A surf map of 4,000 brushes has a few per cent of this.
const MAX_FACES: u64 = 2_000_000;
const STEPS_PER_FACE: u64 = 100;

#[derive(Default)]
pub struct Budget(Cell<u64>);

impl Budget {
    /// A step is about one plane tested against one polygon.
    pub fn steps(&self, count: usize) -> Result<()> {
        self.0.set(self.0.get().saturating_add(count as u64));
        let within = self.0.get() <= MAX_FACES * STEPS_PER_FACE;
        ensure!(within, "too complex: more geometry than the limit of about {MAX_FACES} faces");
        Ok(())
    }

    /// For what the map can do without: false, at no cost, if there is no room for it.
    pub fn try_steps(&self, count: usize) -> bool {
        let before = self.0.get();
        self.steps(count).inspect_err(|_| self.0.set(before)).is_ok()
    }

    pub fn try_faces(&self, count: usize) -> bool {
        self.try_steps(count.saturating_mul(STEPS_PER_FACE as usize))
    }

    pub fn faces(&self, count: usize) -> Result<()> {
        self.steps(count.saturating_mul(STEPS_PER_FACE as usize))
    }
}
