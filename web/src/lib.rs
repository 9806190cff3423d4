//! All that the browser client decides: input, prediction, the camera, and what is drawn where.
//!
//! The page passes on what happens as a request and shows the reply. Nothing here does I/O or reads a clock.

mod abi;
mod brush_poses;
mod camera;
mod controls;
mod debug_overlay;
mod frame;
mod game;
mod lag;
mod net_graph;
mod practice;
mod readout;
mod recorder;
mod request;
mod route;
mod run;
mod saved_pitches;
mod scenery;
mod session;
#[cfg(test)]
mod typescript;
mod ui_event;
mod zone_editor;

pub use route::Route;
