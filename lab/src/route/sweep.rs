//! Goes down a surf course from its start to the furthest place, over and over, trying from the fastest
//! states of each stretch. Speed gained early is then carried to the end in one pass, which trying at random
//! would take many times longer to do.

use fastrand::Rng;

/// In units along the course.
const STRETCH: f32 = 1500.0;
/// Tries for each unit that the stretch moves on.
const TRIES_PER_UNIT: f32 = 0.8;

#[derive(Default)]
pub struct Sweep {
    /// Regions, each with how far along it lies, nearest first. As of the start of the pass.
    order: Vec<(f32, usize)>,
    at: f32,
}

impl Sweep {
    /// The regions of the present stretch. `regions` is called at the start of each pass.
    pub fn advance(&mut self, regions: impl FnOnce() -> Vec<(f32, usize)>) -> &[(f32, usize)] {
        self.at += 1.0 / TRIES_PER_UNIT;
        if self.order.last().is_none_or(|(last, _)| self.at > *last) {
            self.order = regions();
            self.order.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.at = -STRETCH;
        }
        let first = self.order.partition_point(|(along, _)| *along < self.at);
        // A flight leaves a gap with nothing in it.
        self.at = self.order.get(first).map_or(self.at, |(next, _)| self.at.max(next - STRETCH));
        &self.order[first..self.order.partition_point(|(along, _)| *along <= self.at + STRETCH).max(first)]
    }
}

/// The best of a few drawn at random.
pub fn best_of<T: Copy>(items: &[T], draws: usize, rng: &mut Rng, merit: impl Fn(T) -> f32) -> Option<T> {
    let drawn = std::iter::repeat_with(|| rng.choice(items).copied()).take(draws).flatten();
    drawn.max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
}
