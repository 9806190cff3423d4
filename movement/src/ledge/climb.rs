//! The path of a ledge-up, tick by tick.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Rules;

/// The feet dip and pull up to the brink, cross to above the destination, and settle in the last tick.
/// Each part lasts whole ticks, so that no tick cuts the corner between two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Climb {
    pub start: Vec3,
    pub dip: f32,
    /// Beside the ledge, with the feet clear of its top.
    pub brink: Vec3,
    pub destination: Vec3,
    pub ticks_done: u16,
}

impl Climb {
    pub(super) fn new(start: Vec3, dip: f32, brink: Vec3, destination: Vec3) -> Self {
        Self { start, dip, brink, destination, ticks_done: 0 }
    }

    pub(super) fn is_over(&self, rules: &Rules) -> bool {
        self.ticks_done >= Self::ticks(rules)
    }

    /// Where the feet are after one more tick.
    pub(super) fn advance(&mut self, rules: &Rules) -> Option<Vec3> {
        if self.is_over(rules) {
            return None;
        }
        self.ticks_done += 1;
        let (done, ticks) = (self.ticks_done, Self::ticks(rules));
        let rise_ticks = (libm::roundf(f32::from(ticks) * rules.ledge.rise_share) as u16).clamp(1, ticks - 2);
        let above = self.destination.with_z(self.brink.z);
        Some(if done == ticks {
            self.destination
        } else if done >= rise_ticks {
            lerp(self.brink, above, f32::from(done - rise_ticks) / f32::from(ticks - 1 - rise_ticks))
        } else {
            let risen = f32::from(done) / f32::from(rise_ticks);
            lerp(self.start, self.brink, risen).with_z(self.height(risen, rules.ledge.dip_share))
        })
    }

    fn ticks(rules: &Rules) -> u16 {
        (libm::roundf(rules.ledge.seconds / rules.tick_seconds()) as u16).max(3)
    }

    /// The vertical curve, for `risen` from 0 to 1.
    fn height(&self, risen: f32, dip_share: f32) -> f32 {
        let ease = |from: f32, to: f32, share: f32| from + (to - from) * share * share * (3.0 - 2.0 * share);
        let bottom = self.start.z - self.dip;
        if risen < dip_share {
            ease(self.start.z, bottom, risen / dip_share)
        } else {
            ease(bottom, self.brink.z, (risen - dip_share) / (1.0 - dip_share))
        }
    }
}

/// Unlike `Vec3::lerp`, leaves a coordinate that both ends share exactly as it is.
fn lerp(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    from + (to - from) * share
}
