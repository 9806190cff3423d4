//! Turns one tree of planes into its solid cells, and the surface between those and open space.

use glam::DVec3;
use surfd_movement::{Bounds, Convex, Polyhedron, Stance};

use super::Bsp;
use crate::Mesh;
use crate::entities::body::{Hull, Plane};
use crate::error::{Result, ensure, fault};
use crate::import::polygon::{self, Split};
use crate::import::stored_plane;

/// Compilers share subtrees, so only depth tells a cycle.
const MAX_DEPTH: usize = 256;
const SOLID: i64 = -2;
const SKY: i64 = -6;
/// Water, slime and lava, then the six currents.
const LIQUIDS: [std::ops::RangeInclusive<i64>; 2] = [-5..=-3, -14..=-9];
/// Thinner triangles have no usable normal once rounded, and the sweep's skin bridges the crack they leave.
const MIN_TRIANGLE_WIDTH: f64 = 0.004;

/// A convex region, as its faces.
type Cell = Vec<(Plane, Vec<DVec3>)>;

pub struct Tree<'a> {
    pub bsp: &'a Bsp<'a>,
    pub origin: DVec3,
    /// `None` for the tree that points move through.
    pub stance: Option<Stance>,
}

#[derive(Default)]
pub struct Carving {
    pub solid: Hull,
    pub water: Vec<Vec<Plane>>,
}

enum Node {
    Leaf {
        contents: i64,
    },
    /// The child in front, then the one behind.
    Fork(Plane, [i64; 2]),
}

/// The parts of a polygon, each with whether it lies against a solid.
type Pieces = Vec<(Vec<DVec3>, bool)>;

fn is_solid(contents: i64) -> bool {
    contents == SOLID || contents == SKY
}

fn flipped((normal, distance): Plane) -> Plane {
    (-normal, -distance)
}

impl Tree<'_> {
    pub fn carve(&self, head: i64, (min, max): (DVec3, DVec3)) -> Result<Carving> {
        let region = Polyhedron::cuboid(min + self.origin, max + self.origin)
            .ok_or_else(|| fault!("damaged bounds"))?;
        let cell =
            region.faces().iter().map(|face| ((face.normal, face.distance), face.vertices.clone())).collect();
        let mut carving = Carving::default();
        // Compilers mark a hull that has no nodes with the index one past the last.
        if self.stance.is_none() || head != self.bsp.clip_nodes.len() as i64 {
            self.descend(head, cell, 0, &mut carving)?;
        }
        Ok(carving)
    }

    fn node(&self, index: i64, depth: usize) -> Result<Node> {
        ensure!(depth <= MAX_DEPTH, "damaged: the tree is cyclic, or deeper than the limit of {MAX_DEPTH}");
        self.bsp.import.budget.steps(2)?;
        let node = match (self.stance, index) {
            (Some(_), ..0) => return Ok(Node::Leaf { contents: index }),
            (None, ..0) => return Ok(Node::Leaf { contents: self.bsp.leaves.get(-1 - index)?.i32(0) }),
            (Some(_), _) => self.bsp.clip_nodes.get(index)?,
            (None, _) => self.bsp.nodes.get(index)?,
        };
        let (normal, distance) = stored_plane(self.bsp.planes.get(node.i32(0))?)?;
        Ok(Node::Fork((normal, distance + normal.dot(self.origin)), [node.i16(4), node.i16(6)]))
    }

    fn descend(&self, index: i64, cell: Cell, depth: usize, carving: &mut Carving) -> Result<()> {
        let (plane, children) = match self.node(index, depth)? {
            Node::Fork(plane, children) => (plane, children),
            Node::Leaf { contents } => {
                if is_solid(contents) {
                    self.bsp.import.budget.faces(1)?;
                    carving.solid.cells.push(self.volume(&cell));
                } else if self.stance.is_none() && LIQUIDS.iter().any(|range| range.contains(&contents)) {
                    self.bsp.import.budget.faces(1)?;
                    carving.water.push(cell.iter().map(|face| face.0).collect());
                }
                return Ok(());
            }
        };
        self.bsp.import.budget.steps(8 * cell.len())?;
        let cut = section(&cell, plane);
        let (mut front, mut back) = (Cell::new(), Cell::new());
        for (side, face) in cell {
            match polygon::split(&face, plane) {
                Split::Front => front.push((side, face)),
                Split::Back => back.push((side, face)),
                Split::On if side.0.dot(plane.0) > 0.0 => back.push((side, face)),
                Split::On => front.push((side, face)),
                Split::Both(ahead, behind) => {
                    front.push((side, ahead));
                    back.push((side, behind));
                }
            }
        }
        if let Some(cut) = cut.filter(|_| !front.is_empty() && !back.is_empty()) {
            self.add_boundary(&cut, plane.0, children, depth, &mut carving.solid.surface)?;
            front.push((flipped(plane), cut.iter().rev().copied().collect()));
            back.push((plane, cut));
        }
        for (child, cell) in children.into_iter().zip([front, back]).filter(|(_, cell)| cell.len() >= 4) {
            self.descend(child, cell, depth + 1, carving)?;
        }
        Ok(())
    }

    /// Adds the parts of a fork's cut that have a solid on just one side, facing away from it.
    fn add_boundary(
        &self,
        cut: &[DVec3],
        normal: DVec3,
        [front, back]: [i64; 2],
        depth: usize,
        mesh: &mut Mesh,
    ) -> Result<()> {
        for (piece, solid_ahead) in self.sort(front, cut.to_vec(), normal, depth + 1)? {
            for (mut piece, solid_behind) in self.sort(back, piece, -normal, depth + 1)? {
                if solid_ahead != solid_behind {
                    self.bsp.import.budget.faces(1)?;
                    if solid_ahead {
                        piece.reverse();
                    }
                    add_polygon(mesh, piece);
                }
            }
        }
        Ok(())
    }

    /// Cuts a polygon by what lies next to it in the direction `toward`, within one subtree.
    fn sort(&self, index: i64, polygon: Vec<DVec3>, toward: DVec3, depth: usize) -> Result<Pieces> {
        let (plane, [front, back]) = match self.node(index, depth)? {
            Node::Leaf { contents } => return Ok(vec![(polygon, is_solid(contents))]),
            Node::Fork(plane, children) => (plane, children),
        };
        let child = match polygon::split(&polygon, plane) {
            Split::Front => front,
            Split::On if plane.0.dot(toward) > 0.0 => front,
            Split::Back | Split::On => back,
            Split::Both(ahead, behind) => {
                self.bsp.import.budget.steps(16)?;
                let mut pieces = self.sort(front, ahead, toward, depth + 1)?;
                pieces.extend(self.sort(back, behind, toward, depth + 1)?);
                // A cut that told nothing apart would only add a seam.
                let solid = pieces[0].1;
                return Ok(if pieces.iter().all(|piece| piece.1 == solid) {
                    vec![(polygon, solid)]
                } else {
                    pieces
                });
            }
        };
        self.sort(child, polygon, toward, depth + 1)
    }

    fn volume(&self, cell: &Cell) -> Convex {
        let plane = |&((normal, distance), _): &(Plane, _)| surfd_movement::Plane {
            normal: normal.as_vec3() + 0.0,
            distance: distance as f32,
        };
        let bounds = Bounds::of(cell.iter().flat_map(|face| &face.1).map(|corner| corner.as_vec3()));
        Convex {
            planes: cell.iter().map(plane).collect(),
            bevels: Vec::new(),
            bounds,
            expanded_for: self.stance,
        }
    }
}

/// Where a plane crosses a cell, counter-clockwise seen from its front.
fn section(cell: &Cell, (normal, distance): Plane) -> Option<Vec<DVec3>> {
    const REACH: f64 = 1e6;
    let u = normal.any_orthonormal_vector();
    let v = normal.cross(u);
    let whole = [u + v, v - u, -u - v, u - v].map(|corner| normal * distance + corner * REACH).to_vec();
    cell.iter().try_fold(whole, |polygon, &(side, _)| match polygon::split(&polygon, side) {
        Split::Back => Some(polygon),
        Split::Both(_, behind) => Some(behind),
        Split::Front | Split::On => None,
    })
}

/// Cuts off the plumpest corner each time, since a fan would leave slivers along nearly straight edges.
fn add_polygon(mesh: &mut Mesh, mut polygon: Vec<DVec3>) {
    while polygon.len() >= 3 {
        let ear = |at: usize| [at + polygon.len() - 1, at, at + 1].map(|at| polygon[at % polygon.len()]);
        let width = |at: usize| {
            let longest =
                polygon::edges(&ear(at)).map(|(a, b)| a.distance(b)).fold(f64::MIN_POSITIVE, f64::max);
            polygon::area_vector(&ear(at)).length() / longest
        };
        let corners = 0..polygon.len();
        let needless = corners.clone().find(|&at| width(at) < MIN_TRIANGLE_WIDTH);
        let at = needless.or_else(|| corners.max_by(|&a, &b| width(a).total_cmp(&width(b)))).unwrap_or(0);
        if needless.is_none() {
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend(ear(at));
            mesh.triangles.push([first, first + 1, first + 2]);
        }
        polygon.remove(at);
    }
}
