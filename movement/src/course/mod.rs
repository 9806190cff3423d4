//! What a map does to a player besides blocking: triggers and the timer.

mod button;
mod contact;
mod push;
pub(crate) mod react;
pub(crate) mod timer;
mod touch;
pub(crate) mod trigger;
pub(crate) mod wiring;
mod zone;
