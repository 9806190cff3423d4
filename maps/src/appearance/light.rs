//! Bakes sun, shadows and ambient light for surfaces that came without.

use glam::{Vec2, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use super::sky::Sun;
use super::{Blend, Look, Surface, Vertex, doubled_area, to_gamma};

/// Bounds the time. Past this many points, small faces get light without shadows.
const MAX_SAMPLES: f32 = if cfg!(fuzzing) { 500.0 } else { 200_000.0 };
/// In units between luxels.
const FINEST: f32 = 8.0;
const COARSEST: f32 = 512.0;
const MAX_PATCH_SIDE: f32 = 128.0;
/// In units: how far off its surface a ray starts.
const LIFT: f32 = 0.75;
const SUN_STRENGTH: f32 = 0.72;
/// Linear light on a face that looks straight up, and straight down.
const FROM_ABOVE: Vec3 = Vec3::new(0.52, 0.59, 0.74);
const FROM_BELOW: Vec3 = Vec3::new(0.44, 0.42, 0.40);

/// What casts shadows.
struct Blockers {
    mesh: Option<TriMesh>,
    is_sky: Vec<bool>,
    sun: Sun,
}

impl Blockers {
    fn new<'a>(look: &Look, surfaces: impl Iterator<Item = &'a Surface>) -> Self {
        let (mut vertices, mut triangles, mut is_sky) = (Vec::new(), Vec::new(), Vec::new());
        for surface in surfaces.filter(|surface| !surface.is_backdrop) {
            let material = &look.materials[surface.material];
            // The walls of a built-in course only fence it in, and would leave it all in shade.
            let is_open = material.blend == Blend::Sky || material.name == "surfd/wall";
            if is_open || material.blend == Blend::Opaque {
                let first = vertices.len() as u32;
                vertices.extend(surface.vertices.iter().map(|vertex| vertex.position));
                triangles
                    .extend(surface.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
                is_sky.resize(triangles.len(), is_open);
            }
        }
        Self { mesh: TriMesh::new(vertices, triangles).ok(), is_sky, sun: look.sun }
    }

    /// The share of `way` that is free.
    fn free(&self, from: Vec3, way: Vec3) -> f32 {
        self.mesh
            .as_ref()
            .and_then(|mesh| mesh.cast_local_ray(&Ray::new(from, way), 1.0, false))
            .unwrap_or(1.0)
    }

    fn sees_sun(&self, from: Vec3) -> bool {
        let ray = Ray::new(from, self.sun.towards);
        let hit = self.mesh.as_ref().and_then(|mesh| mesh.cast_local_ray_and_get_normal(&ray, 1e6, false));
        hit.is_none_or(|hit| self.is_sky[hit.subshape as usize])
    }

    /// From 0 in a tight corner to 1 in the open. The rays are the same everywhere, which leaves no noise.
    fn openness(&self, from: Vec3, normal: Vec3, reach: f32) -> f32 {
        let [u, v] = axes(normal);
        [u, v, -u, -v].into_iter().map(|side| self.free(from, (side + normal * 0.5) * reach)).sum::<f32>()
            / 4.0
    }

    fn light(&self, normal: Vec3, sunlit: f32, openness: f32) -> Vec3 {
        // Walls in the shade still differ by the way that they face.
        let side = 1.0 + 0.3 * normal.truncate().dot(self.sun.towards.truncate().normalize_or(Vec2::X));
        let ambient = FROM_BELOW.lerp(FROM_ABOVE, 0.5 + 0.5 * normal.z) * side * openness.max(0.3).powf(1.3);
        to_gamma(ambient + self.sun.colour * SUN_STRENGTH * sunlit * normal.dot(self.sun.towards).max(0.0))
    }
}

/// The same for every face in a plane, so that their luxels line up.
fn axes(normal: Vec3) -> [Vec3; 2] {
    let u =
        if normal.z.abs() > 0.99 { Vec3::X.reject_from(normal) } else { Vec3::Z.cross(normal) }.normalize();
    [u, normal.cross(u)]
}

/// The luxels that cover one flat surface.
struct Grid {
    axes: [Vec3; 2],
    spacing: f32,
    first: Vec2,
    size: Vec2,
}

impl Grid {
    fn new(surface: &Surface, normal: Vec3, mut spacing: f32) -> Self {
        let axes = axes(normal);
        let flat =
            surface.vertices.iter().map(|vertex| Vec2::from(axes.map(|axis| axis.dot(vertex.position))));
        let (min, max) = flat.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        while (max - min).max_element() / spacing > MAX_PATCH_SIDE {
            spacing *= 2.0;
        }
        let first = (min / spacing).floor();
        Self { axes, spacing, first, size: (max / spacing).ceil() - first + 1.0 }
    }

    fn luxel(&self, position: Vec3) -> Vec2 {
        Vec2::from(self.axes.map(|axis| axis.dot(position))) / self.spacing - self.first
    }

    fn is_worth_it(&self) -> bool {
        self.size.max_element() > 2.0
    }
}

fn is_flat(surface: &Surface) -> bool {
    let (normal, first) = (surface.normal(), surface.vertices[0].position);
    surface.vertices.len() == surface.triangles.len() + 2
        && surface.vertices.iter().all(|vertex| (vertex.position - first).dot(normal).abs() < 0.5)
}

/// A mesh of large triangles is lit one by one, since its vertices are too far apart to hold its shadows.
fn split_if_coarse(surface: Surface) -> Vec<Surface> {
    const LARGE: f32 = 128.0 * 128.0;
    let area: f32 = surface.corners().map(|corners| doubled_area(corners).length()).sum();
    if surface.patch.is_some() || is_flat(&surface) || area < LARGE * surface.triangles.len() as f32 {
        return vec![surface];
    }
    let (material, is_backdrop) = (surface.material, surface.is_backdrop);
    surface
        .corners()
        .map(|corners| Surface { is_backdrop, ..Surface::fan(material, corners.into()) })
        .collect()
}

pub fn bake<'a>(look: &mut Look, parts: impl Iterator<Item = &'a mut Vec<Surface>>) {
    let mut surfaces: Vec<&mut Surface> = Vec::new();
    for part in parts {
        *part = std::mem::take(part).into_iter().flat_map(split_if_coarse).collect();
        surfaces.extend(part);
    }
    if surfaces.iter().all(|surface| surface.patch.is_some()) {
        return;
    }
    let blockers = Blockers::new(look, surfaces.iter().map(|surface| &**surface));
    let unlit = surfaces.into_iter().filter(|surface| surface.patch.is_none());
    let unlit: Vec<_> = unlit.map(|surface| (is_flat(surface).then(|| surface.normal()), surface)).collect();
    let grid = |normal: Option<Vec3>, surface: &Surface, spacing| {
        Some(Grid::new(surface, normal?, spacing)).filter(Grid::is_worth_it)
    };
    let samples = |spacing| {
        let grids = unlit.iter().filter_map(|(normal, surface)| grid(*normal, surface, spacing));
        grids.map(|grid| grid.size.element_product()).sum::<f32>()
    };
    let mut spacing = FINEST;
    while spacing < COARSEST && samples(spacing) > MAX_SAMPLES {
        spacing *= 2.0;
    }
    let mut room = 2.0 * MAX_SAMPLES;
    for (normal, surface) in unlit {
        let (grid, flat) = (grid(normal, surface, spacing), normal.map(|normal| (surface.centre(), normal)));
        let points = if flat.is_some() { 1 } else { surface.vertices.len() };
        room -= grid.as_ref().map_or(points as f32, |grid| grid.size.element_product());
        let light_at = |point: Vec3, normal: Vec3| {
            let from = point + normal * 2.0 * LIFT;
            match room > 0.0 {
                true => blockers.light(
                    normal,
                    blockers.sees_sun(from).into(),
                    blockers.openness(from, normal, 3.0 * spacing),
                ),
                false => blockers.light(normal, 0.6, 1.0),
            }
        };
        let patch = match grid.filter(|_| room > 0.0) {
            Some(grid) => light_grid(look, &blockers, surface, &grid),
            None => {
                flat.and_then(|(centre, normal)| look.add_patch([1, 1], |_| light_at(centre, normal)).ok())
            }
        };
        surface.patch = patch.or_else(|| {
            light_vertices(surface, light_at);
            Some(Look::LIT_BY_VERTEX)
        });
    }
}

fn light_vertices(surface: &mut Surface, light_at: impl Fn(Vec3, Vec3) -> Vec3) {
    let mut normals = vec![Vec3::ZERO; surface.vertices.len()];
    for (triangle, corners) in surface.triangles.iter().zip(surface.corners()) {
        triangle.iter().for_each(|&index| normals[index as usize] += doubled_area(corners));
    }
    for (Vertex { position, colour, .. }, normal) in surface.vertices.iter_mut().zip(normals) {
        *colour *= (light_at(*position, normal.normalize_or(Vec3::Z)) / 2.0).extend(1.0);
    }
}

fn light_grid(look: &mut Look, blockers: &Blockers, surface: &mut Surface, grid: &Grid) -> Option<usize> {
    let (normal, centre) = (surface.normal(), surface.centre());
    surface.vertices.iter_mut().for_each(|vertex| vertex.luxel = grid.luxel(vertex.position));
    let outline: Vec<Vec2> = surface.vertices.iter().map(|vertex| vertex.luxel).collect();
    let middle = grid.luxel(centre);
    let place = |luxel: Vec2| {
        let Vec2 { x, y } = (luxel - middle) * grid.spacing;
        centre + grid.axes[0] * x + grid.axes[1] * y + normal * LIFT
    };
    // A luxel past the rim keeps its place, and so agrees with the next face's, unless that is inside a wall.
    let sample = |luxel: Vec2| {
        let Some(rim) = nearest_on_rim(&outline, luxel) else { return Some(place(luxel)) };
        let (inside, outside) = (place(rim).move_towards(place(middle), 2.0 * LIFT), place(luxel));
        let is_used = rim.distance(luxel) < 1.5;
        is_used.then(|| if blockers.free(inside, outside - inside) < 1.0 { inside } else { outside })
    };
    let [width, height] = grid.size.as_uvec2().to_array().map(|side| side as usize);
    let luxel = |index: usize| Vec2::new((index % width) as f32, (index / width) as f32);
    let points: Vec<Option<Vec3>> = (0..width * height).map(|index| sample(luxel(index))).collect();
    let faces_sun = normal.dot(blockers.sun.towards) > 0.0;
    let sunlit: Vec<_> =
        points.iter().map(|point| point.map(|it| faces_sun && blockers.sees_sun(it))).collect();
    let light = |index: usize| {
        let Some(point) = points[index] else { return blockers.light(normal, 1.0, 1.0) };
        let beside = [index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width];
        let is_at_edge = beside.iter().filter_map(|&it| *sunlit.get(it)?).any(|it| Some(it) != sunlit[index]);
        // More rays at a shadow's edge, which would else be a staircase.
        let offsets = (0..9).map(|at| Vec2::new((at % 3 - 1) as f32, (at / 3 - 1) as f32) * 0.5);
        let around = offsets.filter(|_| is_at_edge).filter_map(|offset| sample(luxel(index) + offset));
        let seen = around.map(|it| blockers.sees_sun(it)).chain(sunlit[index]);
        let (lit, all) = seen.fold((0.0, 0.0), |(lit, all), is_lit| (lit + f32::from(is_lit), all + 1.0));
        blockers.light(normal, lit / all, blockers.openness(point, normal, (3.0 * grid.spacing).max(48.0)))
    };
    look.add_patch([width as u32, height as u32], light).ok()
}

/// `None` for a point inside this convex, counter-clockwise outline.
fn nearest_on_rim(outline: &[Vec2], point: Vec2) -> Option<Vec2> {
    let sides = || outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| (from, to - from));
    if sides().all(|(from, way)| way.perp_dot(point - from) > 0.02 * way.length()) {
        return None;
    }
    let on_side = |(from, way): (Vec2, Vec2)| {
        from + way * ((point - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0)
    };
    sides().map(on_side).min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
}
