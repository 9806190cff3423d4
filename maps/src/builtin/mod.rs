//! The maps that need no file.

mod course;
mod intro;
mod kz;
mod ramp;
mod seams;

use crate::Map;

/// What a host gets by naming no map.
pub const DEFAULT_MAP: &str = "surf_intro";
pub const BUILT_IN: &[&str] = &[DEFAULT_MAP, "surf_seams", "kz_intro"];

/// Builds one of [`BUILT_IN`], named in any letter case.
pub fn built_in(name: &str) -> Option<Map> {
    match name.to_ascii_lowercase().as_str() {
        "surf_intro" => Some(intro::build()),
        "surf_seams" => Some(seams::build()),
        "kz_intro" => Some(kz::build()),
        _ => None,
    }
}
