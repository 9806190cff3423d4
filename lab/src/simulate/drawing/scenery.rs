//! The map near the path, cut open so that nothing hides the player.

use glam::{DVec3, Vec3};
use surfd_maps::Map;
use surfd_movement::{Bounds, Convex, Polyhedron, Stance, Surface};
use svg::node::element::Group;

use super::legend::{LADDER, WATER};
use super::panel::Panel;
use crate::report::clip::{HalfSpace, clip};

/// Past this, the smallest are left out.
const MAX_SHAPES: usize = 30_000;
/// In units under the path.
const SEEN_BELOW: f32 = 1024.0;
const EDGE: &str = "#8793a7";
/// Where a solid is cut through.
const SECTION: &str = "#cbd3df";

struct Shape {
    corners: Vec<DVec3>,
    /// `None` for a face that is seen edge on.
    fill: Option<String>,
    stroke: Option<&'static str>,
}

/// Along the line of sight, only what is level with the `swept` box is drawn, or from above what is under it.
pub fn draw(panel: &Panel, swept: Bounds, map: &Map) -> Group {
    let (eye, half) = (panel.toward_eye(), panel.half_extent() + 8.0);
    let depth = Bounds { min: swept.min - Vec3::Z * SEEN_BELOW, ..swept };
    let pick = |side: DVec3, deep: Vec3| DVec3::select(eye.cmpeq(DVec3::ZERO), side, deep.as_dvec3());
    let (min, max) = (pick(panel.centre - half, depth.min), pick(panel.centre + half, depth.max));
    let region = Bounds { min: min.as_vec3(), max: max.as_vec3() };
    let sides = DVec3::AXES.map(|axis| [(axis, axis.dot(max)), (-axis, -axis.dot(min))]).concat();
    let cut = |volume: &Convex| {
        let own =
            volume.planes.iter().map(|plane| (plane.normal.as_dvec3().normalize(), plane.distance.into()));
        let is_shown = volume.bounds.overlaps(region) && volume.expanded_for != Some(Stance::Ducked);
        is_shown.then(|| Polyhedron::from_planes(&Vec::from_iter(sides.iter().copied().chain(own))))?
    };

    let (mesh, mut shapes) = (map.surface_mesh(), Vec::new());
    for face in &mesh.faces {
        let corners = face.vertices.map(|at| mesh.vertices[at as usize]);
        if Bounds::of(corners).overlaps(region) {
            let is_ladder = face.surface.contains(Surface::LADDER);
            shapes.extend(triangle(corners.map(DVec3::from), is_ladder, eye, &sides, swept));
        }
    }
    let near = min.dot(eye).max(max.dot(eye));
    for solid in mesh.solids.iter().filter_map(|solid| cut(&solid.interior)) {
        let caps =
            solid.faces().iter().filter(|face| face.normal.dot(eye) > 0.9999 && face.distance > near - 1e-3);
        shapes.extend(caps.map(|cap| Shape {
            corners: cap.vertices.clone(),
            fill: Some(SECTION.into()),
            stroke: Some(EDGE),
        }));
    }
    if shapes.len() > MAX_SHAPES {
        shapes.sort_by(|a, b| b.perimeter().total_cmp(&a.perimeter()));
        shapes.truncate(MAX_SHAPES);
    }
    shapes.sort_by(|a, b| a.nearness(eye).total_cmp(&b.nearness(eye)));

    let mut group = shapes.iter().fold(Group::new(), |group, shape| group.add(shape.draw(panel)));
    for (volumes, colour, opacity) in [(&map.world.water, WATER, 0.2), (&map.world.ladders, LADDER, 0.45)] {
        let mut layer = Group::new().set("opacity", opacity);
        for volume in volumes.iter().filter_map(cut) {
            for face in volume.faces().iter().filter(|face| face.normal.dot(eye) > 0.0) {
                let shape = Shape { corners: face.vertices.clone(), fill: Some(colour.into()), stroke: None };
                layer = layer.add(shape.draw(panel));
            }
        }
        group = group.add(layer);
    }
    group
}

fn triangle(
    [a, b, c]: [DVec3; 3],
    is_ladder: bool,
    eye: DVec3,
    sides: &[HalfSpace],
    swept: Bounds,
) -> Option<Shape> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    let corners = sides.iter().fold(vec![a, b, c], |corners, &side| clip(&corners, side));
    let facing = normal.dot(eye);
    if corners.is_empty() || facing < -0.02 {
        return None;
    }
    if facing < 0.02 {
        return Some(Shape { corners, fill: None, stroke: Some(if is_ladder { LADDER } else { EDGE }) });
    }
    // Lit from over the viewer's shoulder, so that the two faces of a ramp differ.
    let light = normal.dot((eye * 2.0 + DVec3::new(-0.4, 0.6, 0.5)).normalize()).max(0.0);
    // A higher floor is darker, so that from above a block stands out from what it stands on.
    let height = ((a.z as f32 - swept.min.z) / (swept.max.z - swept.min.z)).clamp(0.0, 1.0);
    let light = if normal.z > 0.999 { light * f64::from(1.0 - height) } else { light };
    let [red, green, blue] = [(170.0, 236.0), (181.0, 240.0), (198.0, 246.0)]
        .map(|(dark, lit)| (dark + (lit - dark) * light) as u8);
    let fill = if is_ladder { "#e0bf9f".into() } else { format!("#{red:02x}{green:02x}{blue:02x}") };
    Some(Shape { corners, fill: Some(fill), stroke: None })
}

impl Shape {
    fn perimeter(&self) -> f64 {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(a, b)| a.distance(*b)).sum()
    }

    /// A face that is seen edge on outlines whatever it borders, so it counts by its nearest corner.
    fn nearness(&self, eye: DVec3) -> f64 {
        let depths = self.corners.iter().map(|corner| corner.dot(eye));
        match self.fill {
            Some(_) => depths.sum::<f64>() / self.corners.len() as f64,
            None => depths.fold(f64::MIN, f64::max) + 0.01,
        }
    }

    /// A face with no outline is stroked in its own colour, which closes the hairline to its neighbour.
    fn draw(&self, panel: &Panel) -> svg::node::element::Path {
        let fill = self.fill.as_deref().unwrap_or("none");
        let closed = self.corners.iter().chain(&self.corners[..1]).copied();
        panel.line(closed, self.stroke.unwrap_or(fill), 1.0).set("fill", fill)
    }
}
