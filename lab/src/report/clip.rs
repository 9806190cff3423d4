//! Cutting polygons to what a drawing shows.

use glam::DVec3;

/// The points with `normal · point ≤ distance`.
pub type HalfSpace = (DVec3, f64);

pub fn clip(polygon: &[DVec3], (normal, distance): HalfSpace) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [over_a, over_b] = [a, b].map(|point| normal.dot(point) - distance);
        kept.extend((over_a <= 0.0).then_some(a));
        kept.extend((over_a * over_b < 0.0).then(|| a.lerp(b, over_a / (over_a - over_b))));
    }
    kept
}
