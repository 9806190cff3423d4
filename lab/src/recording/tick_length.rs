//! The length of a tick, for formats that do not state it.

use super::Frame;
use super::bytes::TICK_SECONDS;

/// The games' own.
pub const GRAVITY: f64 = 800.0;
/// What single precision can do to a difference of heights far from the origin.
const NOISE: f64 = 0.004;
const LEAST_FALLS: usize = 8;
const USUAL_RATES: [f64; 6] = [64.0, 200.0 / 3.0, 256.0 / 3.0, 100.0, 102.4, 128.0];

/// In the player's seconds, which a speed factor stretches. In free fall each tick takes the same from the vertical speed, and nothing else is as regular.
pub fn from_falls(frames: &[Frame], has_velocity: bool) -> Option<f64> {
    let fall = |[first, second, third]: &[Frame; 3]| {
        let height = |frame: &Frame| frame.position.map(|position| f64::from(position.z));
        match has_velocity {
            true => Some(f64::from(second.velocity.z) - f64::from(third.velocity.z)),
            false => Some(2.0 * height(second)? - height(first)? - height(third)?),
        }
    };
    let seconds = |fall: f64| if has_velocity { fall / GRAVITY } else { (fall / GRAVITY).sqrt() };
    let falls = frames.array_windows().filter_map(fall);
    let mut falls =
        Vec::from_iter(falls.filter(|&fall| fall > 2.0 * NOISE && TICK_SECONDS.contains(&seconds(fall))));
    falls.sort_by(f64::total_cmp);
    let alike = |first: usize| &falls[first..falls.partition_point(|&fall| fall <= falls[first] + NOISE)];
    let commonest = (0..falls.len()).map(alike).max_by_key(|alike| alike.len())?;
    let mean = seconds(commonest.iter().sum::<f64>() / commonest.len() as f64);
    let usual = USUAL_RATES.into_iter().find(|rate| (rate * mean - 1.0).abs() < 0.005);
    (commonest.len() >= LEAST_FALLS).then(|| usual.map_or(mean, f64::recip))
}
