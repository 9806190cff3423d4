//! Geometry and the queries on it. Only this module calls parry3d.

pub(crate) mod convex;
pub(crate) mod mesh;
pub(crate) mod nearby;
pub(crate) mod obstacles;
#[cfg(test)]
mod oracle;
pub(crate) mod polyhedron;
pub(crate) mod region;
pub(crate) mod sweep;
mod unstuck;
pub(crate) mod volumes;

use std::sync::atomic::{AtomicU64, Ordering};

/// Never 0. It tells a cache that it has been handed another world, and has no other effect.
fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
