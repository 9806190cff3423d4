//! What a map does to a player besides blocking: triggers and the timer.

mod actions;
mod adjoining;
mod button;
pub(crate) mod change;
pub(crate) mod checkpoint;
mod contact;
mod fresh_start;
pub(crate) mod logic;
pub(crate) mod map_state;
mod prespeed;
pub(crate) mod push;
pub(crate) mod react;
pub(crate) mod reasons;
pub(crate) mod stage_clock;
mod start;
pub(crate) mod teleport;
pub(crate) mod teleport_to_zone;
pub(crate) mod timer;
mod touch;
mod track;
pub(crate) mod trigger;
pub(crate) mod wiring;
mod zone;
pub(crate) mod zone_info;
