//! Judges a row of rays: is some stretch of it even and wide enough to hold?

use glam::Vec3;

use crate::Rules;
use crate::math::min;

/// Where a ray met a walkable surface within the height range.
pub(super) type Hold = Option<Vec3>;

/// The ends of the widest stretch that is a ledge; of two as wide, the one nearer the middle.
pub(super) fn hands(row: &[Hold], rules: &Rules) -> Option<[Vec3; 2]> {
    let is_wide =
        |&rays: &usize| rays as f32 * rules.ledge.spacing() >= min(rules.ledge.min_width, rules.ledge.width);
    (2..=row.len()).rev().take_while(is_wide).find_map(|rays| {
        let stretches = row.windows(rays).enumerate();
        let ledges = stretches.filter_map(|(first, stretch)| Some((first, ends_if_even(stretch, rules)?)));
        ledges.min_by_key(|(first, _)| (2 * first + rays).abs_diff(row.len())).map(|(_, hands)| hands)
    })
}

fn ends_if_even(stretch: &[Hold], rules: &Rules) -> Option<[Vec3; 2]> {
    let ends = [stretch[0]?, stretch[stretch.len() - 1]?];
    // The bottom of a deep crack is a gap, not a bump.
    let lowest = min(ends[0].z, ends[1].z) - rules.step_size;
    let samples = stretch.iter().enumerate().filter_map(|(index, hold)| {
        hold.filter(|point| point.z >= lowest).map(|point| (index as f32, point.z - ends[0].z))
    });
    let mut neighbours = samples.clone().zip(samples.clone().skip(1));
    let is_bridged =
        neighbours.all(|((a, _), (b, _))| (b - a - 1.0) * rules.ledge.spacing() <= rules.ledge.max_gap);
    (is_bridged && deviation(samples) <= rules.ledge.max_deviation).then_some(ends)
}

/// The standard deviation of two or more heights about their best line, so that a slope is not a bump.
fn deviation(samples: impl Iterator<Item = (f32, f32)> + Clone) -> f32 {
    let count = samples.clone().count() as f32;
    let mean = |of: &dyn Fn(f32, f32) -> f32| samples.clone().map(|(x, z)| of(x, z)).sum::<f32>() / count;
    let (mean_x, mean_z) = (mean(&|x, _| x), mean(&|_, z| z));
    let slope = mean(&|x, z| (x - mean_x) * (z - mean_z)) / mean(&|x, _| (x - mean_x) * (x - mean_x));
    let residual = |x: f32, z: f32| z - mean_z - slope * (x - mean_x);
    mean(&|x, z| residual(x, z) * residual(x, z)).sqrt()
}
