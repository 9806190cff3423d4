//! Wavefront OBJ. It states neither units nor axes, so it is read as Blender writes it unless told otherwise.

use glam::DVec3;

use super::layers::{self, Part};
use super::{Axes, Import, Level, polygon};
use crate::error::{Result, ensure, fault};
use crate::{Format, Mesh};

const MAX_CORNERS: usize = 4096;

pub fn read(import: &Import, text: &str) -> Result<Level> {
    if import.axes == Axes::default() {
        import.notes.say("read as metres with Y up; `scale` and `up` in the side file change that");
    }
    let matrix = import.axes.matrix();
    let (mut vertices, mut parts) = (Vec::new(), Vec::<Part>::new());
    let (mut name, mut material, mut is_new_part) = (String::new(), "".into(), true);
    for (index, line) in text.replace("\\\n", " ").lines().enumerate() {
        let fault = |cause: &str| fault!("line {}: {cause}", index + 1);
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        let rest = || words.clone().skip(1).collect::<Vec<_>>().join(" ").to_lowercase();
        match words.clone().next().unwrap_or_default() {
            "v" | "V" => {
                import.budget.steps(16)?;
                let mut numbers = words.skip(1).map_while(super::text::number);
                let mut next = || numbers.next().ok_or_else(|| fault("a vertex needs three numbers"));
                vertices.push(matrix * DVec3::new(next()?, next()?, next()?));
            }
            "f" | "F" => {
                words.next();
                let corner = |word: &str| {
                    // Indices count from 1, or back from the newest vertex.
                    let index: i64 = word.split('/').next()?.parse().ok()?;
                    let index = if index < 0 { vertices.len() as i64 + index } else { index - 1 };
                    vertices.get(usize::try_from(index).ok()?).copied()
                };
                let corners: Option<Vec<DVec3>> = words.map(corner).collect();
                let corners = corners.ok_or_else(|| fault("a face names a vertex that does not exist"))?;
                let count = corners.len();
                ensure!(
                    (3..=MAX_CORNERS).contains(&count),
                    "line {}: a face has {count} corners, not 3 to {MAX_CORNERS}",
                    index + 1
                );
                import.budget.faces(count - 2)?;
                import.budget.steps(count * count)?;
                if std::mem::take(&mut is_new_part) {
                    parts.push(Part {
                        surface: None,
                        name: name.clone(),
                        material: std::rc::Rc::clone(&material),
                        mesh: Mesh::default(),
                    });
                }
                if let Some(Part { mesh, .. }) = parts.last_mut() {
                    let first = mesh.vertices.len();
                    mesh.triangles.extend(
                        polygon::triangulate(&corners)
                            .iter()
                            .map(|corners| corners.map(|at| (first + at) as u32)),
                    );
                    mesh.vertices.extend(corners);
                }
            }
            "o" | "O" | "g" | "G" => (name, is_new_part) = (super::text::excerpt(&rest()).into(), true),
            word if word.eq_ignore_ascii_case("usemtl") => {
                (material, is_new_part) = (super::text::excerpt(&rest()).into(), true)
            }
            _ => {}
        }
    }
    layers::level(import, Format::Obj, parts)
}
