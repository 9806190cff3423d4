//! Geometry and the queries on it. Only this module calls parry3d.

pub(crate) mod convex;
pub(crate) mod mesh;
pub(crate) mod polyhedron;
pub(crate) mod sweep;
pub(crate) mod volumes;
pub(crate) mod world;
