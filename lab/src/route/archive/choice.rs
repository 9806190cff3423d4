//! Which state to go on from.
//!
//! The guide and the length of the ways found can each mislead, so they share the effort with the regions that
//! have had little.

use fastrand::Rng;

use super::{Archive, Cell, Region};
use crate::route::node::{Footing, Node};

const TIRING: u32 = 6;
/// In units: further than any way.
const NO_WAY: f32 = 4e6;

impl Archive {
    /// A try from the middle of a known floor counts as many, so that effort goes to its edges.
    pub fn tire(&mut self, cell: usize) {
        let Cell { node, region, .. } = &self.cells[cell];
        if node.footing == Footing::Floor {
            self.regions[*region].tries += TIRING;
        }
    }

    /// A cell to try from, and its node.
    pub fn choose(&mut self, rng: &mut Rng) -> (usize, Node) {
        let swept = if self.is_surf && rng.u8(..3) > 0 { self.choose_in_sweep(rng) } else { None };
        let cell = swept.unwrap_or_else(|| self.choose_anywhere(rng));
        self.cells[cell].tries += 1;
        (cell, self.cells[cell].node)
    }

    fn choose_in_sweep(&mut self, rng: &mut Rng) -> Option<usize> {
        let merit = |region: usize| {
            let Region { best_worth, astray, tries, .. } = self.regions[region];
            best_worth - astray - tries as f32
        };
        let region = best_of(self.sweep.advance(rng), 1 << rng.u8(2..7), rng, merit)?;
        self.regions[region].tries += 1;
        best_of(&self.regions[region].cells, 1 << rng.u8(1..5), rng, |cell| self.cells[cell].worth)
    }

    fn choose_anywhere(&mut self, rng: &mut Rng) -> usize {
        let footing = match rng.u8(..10) {
            0 => Footing::Air,
            1..=6 => Footing::Ramp,
            _ => Footing::Floor,
        };
        let mut fronts = [&self.front[footing as usize]].into_iter().chain(&self.front);
        let front = fronts.find(|front| !front.is_empty()).unwrap_or(&self.front[0]);
        // A dead end that looks promising loses out in time, at this many units for each try.
        let (aim, wear) = (rng.u8(..6), libm::exp2f(rng.f32() * 8.0 - 2.0));
        let merit = |region: usize| match (aim, &self.regions[region]) {
            (0 | 1, region) if self.is_guided || aim == 0 => {
                -region.left.unwrap_or(NO_WAY) - wear * region.tries as f32
            }
            (1 | 2, region) => self.along[&region.place] - wear * region.tries as f32,
            (_, region) => -(region.tries as f32),
        };
        let region = match rng.u8(..8) {
            0 => Some(rng.usize(..self.regions.len())),
            _ => best_of(front, 1 << rng.u8(if aim < 2 { 4..10 } else { 2..8 }), rng, merit),
        };
        let (region, by) = (&mut self.regions[region.unwrap_or(0)], rng.u8(..3));
        region.tries += 1;
        let merit = |cell: usize| match (by, &self.cells[cell]) {
            (0, cell) => cell.worth,
            // However long it took to gain, since a wide gap needs it.
            (1, cell) => cell.node.state.velocity.length() - cell.tries as f32,
            (_, cell) => -(cell.tries as f32),
        };
        let mut cell = best_of(&region.cells, 1 << rng.u8(1..5), rng, merit).unwrap_or(0);
        // What stops a run is often a poor line some way before.
        while rng.u8(..4) == 0 {
            cell = self.cells[cell].before.unwrap_or(cell);
        }
        cell
    }
}

/// The best of a few drawn at random.
fn best_of<T: Copy>(items: &[T], draws: usize, rng: &mut Rng, merit: impl Fn(T) -> f32) -> Option<T> {
    let drawn = std::iter::repeat_with(|| rng.choice(items).copied()).take(draws).flatten();
    drawn.map(|item| (merit(item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
