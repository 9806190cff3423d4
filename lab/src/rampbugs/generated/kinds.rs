//! The ways in which a generated ramp is built, most of them flawed as real maps are.

use fastrand::Rng;
use glam::DVec3;
use surfd_maps::{Draft, Mesh};
use surfd_movement::Polyhedron;

use super::shape::Facet;
use crate::rampbugs::between;

/// In units: the tallest flaw.
const FLAW: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flat,
    TJunctions,
    SharedJitter,
    UnsharedVertices,
    FlushWedges,
    LippedWedges,
    OverlappingWedges,
    Curve,
    LippedCurve,
    RampEnd,
    Ridges,
    Displacements,
    Prop,
}

impl Kind {
    pub const ALL: [(Self, &str); 13] = [
        (Self::Flat, "flat"),
        (Self::TJunctions, "T-junctions"),
        (Self::SharedJitter, "shared vertices, jittered"),
        (Self::UnsharedVertices, "unshared vertices"),
        (Self::FlushWedges, "flush wedges"),
        (Self::LippedWedges, "wedges with lips"),
        (Self::OverlappingWedges, "unequal, overlapping wedges"),
        (Self::Curve, "curve"),
        (Self::LippedCurve, "curve of wedges with lips"),
        (Self::RampEnd, "leaving a ramp's end"),
        (Self::Ridges, "ridges on seams"),
        (Self::Displacements, "curve of unsewn displacements"),
        (Self::Prop, "curve of a prop's bent pieces"),
    ];

    pub fn is_curved(self) -> bool {
        matches!(self, Self::Curve | Self::LippedCurve | Self::Displacements | Self::Prop)
    }

    pub fn build(self, rng: &mut Rng, facets: &[Facet], draft: &mut Draft) {
        match self {
            Self::FlushWedges | Self::RampEnd => {
                facets.iter().for_each(|facet| add_wedge(draft, facet, 0.0, 0.0, 0.0))
            }
            Self::LippedWedges | Self::LippedCurve => {
                facets.iter().for_each(|facet| add_wedge(draft, facet, between(rng, 0.0, FLAW), 0.0, 0.0));
            }
            Self::OverlappingWedges => {
                for facet in facets {
                    add_wedge(
                        draft,
                        facet,
                        between(rng, 0.0, FLAW),
                        between(rng, 0.0, 0.25),
                        between(rng, 0.0, 0.1),
                    );
                }
            }
            Self::Displacements => {
                facets.chunks(4).for_each(|facets| draft.add_mesh(displacement(rng, facets)))
            }
            Self::Prop => facets.iter().for_each(|facet| add_prop_piece(rng, draft, facet)),
            _ => draft.add_mesh(self.sheet(rng, facets)),
        }
    }

    /// An open surface of cells, two triangles each.
    fn sheet(self, rng: &mut Rng, facets: &[Facet]) -> Mesh {
        let mut mesh = Mesh::default();
        let (mut rows, jitter_seed) = (rng.u32(6..=24), rng.u64(..));
        for (column, facet) in facets.iter().enumerate() {
            if self == Self::TJunctions {
                rows = rng.u32(6..=24);
            }
            let vertex = |across: usize, row: u32| {
                // Seeded by the vertex's place, so that every cell that shares it moves it alike.
                let place = ((column + across) as u64) << 32 | u64::from(row);
                let jitter = || between(&mut Rng::with_seed(jitter_seed ^ place), -FLAW / 2.0, FLAW / 2.0);
                let height = if self == Self::SharedJitter { jitter() } else { 0.0 };
                facet.point(across as f64, f64::from(row) / f64::from(rows)) + facet.normal * height
            };
            for row in 0..rows {
                let mut cell = [vertex(0, row), vertex(1, row), vertex(1, row + 1), vertex(0, row + 1)];
                if self == Self::Ridges {
                    add_ridge(rng, &mut mesh, cell[0], cell[3], facet.normal);
                    add_ridge(rng, &mut mesh, cell[0], cell[1], facet.normal);
                }
                cell.rotate_left(rng.usize(0..2));
                for corners in [[cell[0], cell[1], cell[2]], [cell[0], cell[2], cell[3]]] {
                    let is_loose = self == Self::UnsharedVertices;
                    let corners = corners.map(|corner| if is_loose { corner + scatter(rng) } else { corner });
                    add_triangle(&mut mesh, corners);
                }
            }
        }
        mesh
    }
}

/// A grid of a random power, with Source's alternating diagonals. Its rim does not quite meet its neighbours'.
fn displacement(rng: &mut Rng, facets: &[Facet]) -> Mesh {
    let (rows, columns_in_a_facet) = [(4, 1), (8, 2), (16, 4)][rng.usize(0..3)];
    let (mut mesh, columns) = (Mesh::default(), facets.len() as u32 * columns_in_a_facet);
    for column in 0..=columns {
        let index = column.min(columns - 1) / columns_in_a_facet;
        let along = f64::from(column) / f64::from(columns_in_a_facet) - f64::from(index);
        let point = |row| facets[index as usize].point(along, f64::from(row) / f64::from(rows));
        mesh.vertices.extend((0..=rows).map(|row| point(row) + scatter(rng)));
    }
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let first = column * (rows + 1) + row;
        let mut cell = [first, first + rows + 1, first + rows + 2, first + 1];
        cell.rotate_left((column + row) as usize % 2);
        mesh.triangles.extend([[cell[0], cell[1], cell[2]], [cell[0], cell[2], cell[3]]]);
    }
    mesh
}

/// The hull of corners that are each a little off, as a model's collision pieces are. So its top is two faces.
fn add_prop_piece(rng: &mut Rng, draft: &mut Draft, facet: &Facet) {
    let ends = facet
        .corners
        .map(|[foot, crest]| [foot, crest, crest.with_z(foot.z)].map(|corner| corner + scatter(rng)));
    draft.add_solid(Polyhedron::from_points(ends.as_flattened()).expect("a wedge under a slope has volume"));
}

/// A random offset, such that two are at most a flaw apart.
fn scatter(rng: &mut Rng) -> DVec3 {
    let direction = DVec3::from([(); 3].map(|()| between(rng, -1.0, 1.0)));
    direction.normalize_or_zero() * between(rng, 0.0, FLAW / 2.0)
}

pub fn add_triangle(mesh: &mut Mesh, corners: [DVec3; 3]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners);
    mesh.triangles.push([first, first + 1, first + 2]);
}

/// A tent of slivers over a seam, from nearly upright to nearly flat.
fn add_ridge(rng: &mut Rng, mesh: &mut Mesh, from: DVec3, to: DVec3, normal: DVec3) {
    let top = normal * between(rng, 0.0, FLAW);
    let aside = (to - from).cross(normal).normalize() * 0.01 * 800f64.powf(rng.f64());
    for base in [aside, -aside] {
        add_triangle(mesh, [from + base, to + base, to + top]);
        add_triangle(mesh, [from + base, to + top, from + top]);
    }
}

/// A closed solid under a facet, raised by `lip`, and grown by shares of its length and of its width.
pub fn add_wedge(draft: &mut Draft, facet: &Facet, lip: f64, longer: f64, wider: f64) {
    let ends = [-longer, 1.0 + longer].map(|along| {
        let (foot, crest) = (facet.point(along, -wider), facet.point(along, 1.0 + wider));
        [foot, crest, crest.with_z(foot.z)].map(|corner| corner + facet.normal * lip)
    });
    draft.add_solid(Polyhedron::from_points(ends.as_flattened()).expect("a wedge under a slope has volume"));
}
