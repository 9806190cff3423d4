//! Brushes as editors write them, in `.vmf` and `.map` alike: three points and a material for each side.

use std::rc::Rc;

use glam::{DAffine3, DVec3};

use super::{Import, materials};
use crate::entities::body::{Body, Brush, Plane, place_plane};
use crate::error::Result;

pub struct Side {
    /// `None` when the three points lie in a line.
    plane: Option<Plane>,
    pub material: Rc<str>,
}

impl Side {
    /// The points run clockwise seen from outside.
    pub fn new([a, b, c]: [DVec3; 3], material: &str) -> Self {
        let plane = (a - b).cross(c - b).try_normalize().map(|normal| (normal, normal.dot(b)));
        Self { plane, material: material.to_ascii_lowercase().replace('\\', "/").into() }
    }
}

/// The brush that the sides enclose. Its faces' plane indices count the sides.
pub fn brush(import: &Import, sides: &[Side], placement: &DAffine3) -> Result<Option<Brush>> {
    let (contents, is_guess) = materials::contents(sides.iter().map(|side| &*side.material));
    if is_guess {
        import.notes.count("brush", "taken for water by its material's name");
    }
    // A side with no plane repeats another, which compilers pass over too.
    let spare = sides.iter().find_map(|side| side.plane).unwrap_or_default();
    let planes: Vec<Plane> =
        sides.iter().map(|side| place_plane(side.plane.unwrap_or(spare), placement)).collect();
    import.brush(&planes, contents)
}

/// Adds the brush, and shows those of its faces that are drawn.
pub fn add(body: &mut Body, brush: Brush, sides: &[Side]) {
    for face in brush.shape.faces() {
        let material = &sides[face.plane_index].material;
        if materials::is_drawn(material) {
            body.faces.push((material.clone(), face.vertices.clone()));
        }
    }
    body.brushes.push(brush);
}
