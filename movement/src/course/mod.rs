//! What a map does to a player besides blocking: triggers and the timer.

mod button;
pub(crate) mod checkpoint;
mod contact;
pub(crate) mod layout;
mod obey;
mod push;
pub(crate) mod react;
pub(crate) mod reasons;
mod start;
pub(crate) mod timer;
mod touch;
pub(crate) mod travel;
pub(crate) mod trigger;
pub(crate) mod wiring;
mod zone;
