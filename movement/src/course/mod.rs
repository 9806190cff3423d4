//! What a map does to a player besides blocking: triggers and the timer.

pub(crate) mod timer;
pub(crate) mod trigger;
