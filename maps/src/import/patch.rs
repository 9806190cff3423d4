//! Quake 3's curved surfaces: a grid of quadratic Bézier pieces, each three control points square.

use std::rc::Rc;

use glam::DVec3;
use surfd_movement::Surface;

use super::Import;
use crate::Mesh;
use crate::appearance::{self, Vertex};
use crate::entities::body::Body;
use crate::error::{Result, ensure};

/// How far triangles may stray from the curve. The game collides this coarsely, and courses are built on it.
const COLLISION_ERROR: f64 = 16.0;
const VISIBLE_ERROR: f64 = 4.0;
const MAX_STEPS: usize = 16;
const MAX_SIDE: i64 = 129;

pub struct Patch<P = DVec3> {
    pub width: usize,
    /// Row by row.
    pub points: Vec<P>,
}

pub trait Point: Copy {
    fn position(self) -> DVec3;

    fn towards(self, other: Self, share: f64) -> Self;
}

impl Point for DVec3 {
    fn position(self) -> DVec3 {
        self
    }

    fn towards(self, other: Self, share: f64) -> Self {
        self.lerp(other, share)
    }
}

impl Point for Vertex {
    fn position(self) -> DVec3 {
        self.position.as_dvec3()
    }

    fn towards(self, other: Self, share: f64) -> Self {
        self.lerp(other, share as f32)
    }
}

pub fn size(width: i64, height: i64) -> Result<(usize, usize)> {
    let is_sound = |side: i64| (3..=MAX_SIDE).contains(&side) && side % 2 == 1;
    ensure!(
        is_sound(width) && is_sound(height),
        "a patch is {width} by {height} points; both must be odd, from 3 to {MAX_SIDE}"
    );
    Ok((width as usize, height as usize))
}

impl Patch {
    /// It blocks if it has a `surface`, and shows if it has a `material`.
    pub fn add(
        &self,
        import: &Import,
        body: &mut Body,
        surface: Option<Surface>,
        material: Option<Rc<str>>,
    ) -> Result<()> {
        if let Some(surface) = surface {
            body.meshes.push((self.mesh(import, COLLISION_ERROR)?, surface));
        }
        if let Some(material) = material {
            body.show_mesh(&material, &self.mesh(import, VISIBLE_ERROR)?);
        }
        Ok(())
    }

    fn mesh(&self, import: &Import, error: f64) -> Result<Mesh> {
        import.budget.faces(self.points.len() / 4)?;
        let grid = self.sample_rows_and_flip(error).sample_rows_and_flip(error);
        import.budget.faces(2 * grid.points.len())?;
        Ok(Mesh { triangles: grid.triangles(), vertices: grid.points })
    }
}

impl Patch<Vertex> {
    pub fn surface(&self, material: usize) -> appearance::Surface {
        let grid = self.sample_rows_and_flip(VISIBLE_ERROR).sample_rows_and_flip(VISIBLE_ERROR);
        let triangles = grid.triangles();
        appearance::Surface::new(material, grid.points, triangles)
    }
}

impl<P: Point> Patch<P> {
    fn triangles(&self) -> Vec<[u32; 3]> {
        let width = self.width;
        let cells = (0..self.points.len() - width).filter(|index| index % width != width - 1);
        let triangles = cells.flat_map(|here| {
            let [here, next, below, across] =
                [here, here + 1, here + width, here + width + 1].map(|at| at as u32);
            [[here, next, below], [next, across, below]]
        });
        triangles.collect()
    }

    /// Replaces each row's control points by points on its curve, and swaps rows with columns. All rows
    /// take the same steps, so the pieces meet without cracks.
    fn sample_rows_and_flip(&self, error: f64) -> Self {
        let rows = || self.points.chunks(self.width);
        let mut points: Vec<P> = rows().map(|row| row[0]).collect();
        let height = points.len();
        for first in (0..self.width - 2).step_by(2) {
            let bulge = |row: &[P]| {
                let [a, b, c] = [0, 1, 2].map(|at| row[first + at].position());
                (a - 2.0 * b + c).length() / 4.0
            };
            let bulge = rows().map(bulge).fold(0.0, f64::max);
            let mut steps = 1;
            while steps < MAX_STEPS && bulge >= error * (steps * steps) as f64 {
                steps *= 2;
            }
            for step in 1..=steps {
                let share = step as f64 / steps as f64;
                let on_curve = |row: &[P]| {
                    row[first]
                        .towards(row[first + 1], share)
                        .towards(row[first + 1].towards(row[first + 2], share), share)
                };
                points.extend(rows().map(on_curve));
            }
        }
        Self { width: height, points }
    }
}
