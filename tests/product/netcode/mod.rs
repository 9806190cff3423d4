//! The room and the client together.

mod entities;
mod orders;
mod over_quic;
mod prediction;
mod rig;
mod scheduling;
mod sessions;
mod worlds;
