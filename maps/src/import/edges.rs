//! Drawn faces as Source and GoldSrc store them: a run of signed indices into a table of edges.

use glam::DVec3;

use super::binary::Table;
use crate::error::Result;

#[derive(Clone, Copy)]
pub struct Edges<'a> {
    pub vertices: Table<'a>,
    pub edges: Table<'a>,
    pub face_edges: Table<'a>,
}

impl Edges<'_> {
    /// Counter-clockwise seen from outside.
    pub fn polygon(self, first: i64, count: i64) -> Result<Vec<DVec3>> {
        let corner = |signed: i64| {
            let edge = self.edges.get(signed.abs())?;
            let half = self.edges.stride() / 2;
            Ok(self.vertices.get(edge.index(if signed < 0 { half } else { 0 }, half == 4))?.vector(0))
        };
        self.face_edges.slice(first, count)?.iter().rev().map(|entry| corner(entry.i32(0))).collect()
    }
}
