//! `surf_intro`: three short stages, each teaching one thing. Ramps are wide, and every gap is forgiving.

use glam::DVec3;

use super::course::{Course, banked, straight};
use super::ramp::Pose;
use super::ramp::Side::{Left, Right};
use crate::Map;

pub fn build() -> Map {
    let platform = |y| Pose { position: DVec3::new(-4096.0, y, 2048.0), heading: 0.0 };
    Course::new("surf_intro", platform(0.0))
        // Hold a key into the ramp, then change sides.
        .gap(0.0, 192.0)
        .ramp(straight(Left, 2304.0, (-30.0, -2.0), 12))
        .gap(384.0, 288.0)
        .ramp(straight(Right, 2304.0, (-5.0, -5.0), 1))
        .gap(384.0, 288.0)
        .ramp(straight(Left, 2560.0, (-3.0, -3.0), 1))
        .gap(256.0, 64.0)
        .portal_to(platform(3072.0))
        // Follow a bend with the mouse, one way and then the other. Each begins straight, to land on.
        .gap(0.0, 192.0)
        .ramp(straight(Left, 1792.0, (-38.0, -5.0), 12))
        .ramp(banked(Left, 3072.0, (-5.0, -5.0), 90.0, 30))
        .gap(384.0, 288.0)
        .ramp(straight(Right, 1792.0, (-4.0, -4.0), 1))
        .ramp(banked(Right, 3072.0, (-4.0, -2.0), 90.0, 30))
        .gap(256.0, 64.0)
        .portal_to(platform(-9216.0))
        // Trade height for speed, and fly.
        .gap(0.0, 192.0)
        .ramp(straight(Left, 3072.0, (-48.0, -8.0), 20))
        .ramp(banked(Left, 2048.0, (-8.0, -6.0), 30.0, 15))
        .gap(384.0, 288.0)
        .ramp(straight(Right, 2048.0, (-6.0, -6.0), 1))
        .ramp(straight(Right, 2048.0, (-6.0, 22.0), 14))
        .gap(1536.0, 512.0)
        .finish()
}
