//! A map seen from above, as the ground of a chart.

use glam::DVec3;
use surfd_maps::Map;

use super::Chart;
use super::clip::clip;

/// Past this, the smallest are left out.
const MAX_FACES: usize = 8000;
/// Steeper faces are walls.
const MIN_UPWARD: f64 = 0.05;
/// Steeper faces are surfed.
const WALKABLE: f64 = 0.7;

/// Ramps are dark and drawn over the floors, so that no roof hides them. Higher floors are darker.
pub fn over_map(chart: Chart, map: &Map) -> Chart {
    chart.over(|[from, to]| {
        let sides = [(DVec3::X, to.0), (DVec3::NEG_X, -from.0), (DVec3::Y, to.1), (DVec3::NEG_Y, -from.1)];
        let mesh = map.surface_mesh();
        let visible = mesh.faces.iter().filter_map(|face| {
            let [a, b, c] = face.vertices.map(|at| mesh.vertices[at as usize].as_dvec3());
            let doubled_area = (b - a).cross(c - a);
            let normal = doubled_area.try_normalize().filter(|normal| normal.z > MIN_UPWARD)?;
            let corners = sides.iter().fold(vec![a, b, c], |corners, &side| clip(&corners, side));
            (!corners.is_empty()).then(|| (corners, normal, doubled_area.z, (a.z + b.z + c.z) / 3.0))
        });
        let mut faces: Vec<_> = visible.collect();
        faces.sort_by(|a, b| b.2.total_cmp(&a.2));
        faces.truncate(MAX_FACES);
        faces.sort_by(|a, b| a.3.total_cmp(&b.3));
        let [low, high] = [faces.first(), faces.last()].map(|face| face.map_or(0.0, |face| face.3));
        faces.sort_by_key(|(_, normal, ..)| normal.z < WALKABLE);
        let shaded = faces.into_iter().map(|(corners, normal, _, height)| {
            let shade = match normal.z < WALKABLE {
                true => 0.75 + 0.2 * (normal.x - normal.y),
                false => 0.25 * (height - low) / (high - low).max(1.0),
            };
            (corners.iter().map(|corner| (corner.x, corner.y)).collect(), shade)
        });
        shaded.collect()
    })
}
