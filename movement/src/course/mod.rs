//! What a map does to a player besides blocking: triggers and the timer.

mod contact;
pub(crate) mod timer;
mod touch;
pub(crate) mod trigger;
mod zone;
