//! Goes down a surf course to the furthest place, over and over, trying from the fastest states of each
//! stretch. Speed gained early is then carried to the end in one pass, which trying at random would take many
//! times longer to do.

use std::collections::BTreeMap;

use fastrand::Rng;

/// In units along the course.
const STRETCH: f32 = 512.0;
/// In each stretch.
const TRIES: u32 = 256;

#[derive(Default)]
pub struct Sweep {
    /// The regions of each stretch: on ramps, and in the air.
    stretches: BTreeMap<i32, [Vec<usize>; 2]>,
    at: i32,
    tries_left: u32,
}

impl Sweep {
    pub fn add(&mut self, region: usize, along: f32, is_flying: bool) {
        self.stretches.entry((along / STRETCH).floor() as i32).or_default()[usize::from(is_flying)]
            .push(region);
    }

    /// The regions to choose the next try from.
    pub fn advance(&mut self, rng: &mut Rng) -> &[usize] {
        if self.tries_left == 0 {
            self.tries_left = TRIES;
            self.at = match self.stretches.range(self.at.saturating_add(1)..).next() {
                Some((&next, _)) => next,
                // What stops a run is most often near, and sometimes a loss of speed long before.
                None => {
                    let back = libm::powf(self.stretches.len() as f32, rng.f32().sqrt()) as usize;
                    self.stretches.keys().rev().nth(back).copied().unwrap_or(i32::MIN)
                }
            };
        }
        self.tries_left -= 1;
        let mut lately = self.stretches.range(..=self.at).rev();
        let Some((_, [riding, flying])) = lately.nth(rng.usize(..3)) else { return &[] };
        if riding.is_empty() || !flying.is_empty() && rng.u8(..4) == 0 { flying } else { riding }
    }
}
