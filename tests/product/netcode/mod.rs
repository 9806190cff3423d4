//! The room and the client together.

mod abuse;
mod access;
mod addresses;
mod announcements;
mod chat;
mod commands;
mod entities;
mod host;
mod joining;
mod orders;
mod outages;
mod over_quic;
mod prediction;
mod rationing;
mod rig;
mod rotation;
mod runs;
mod scheduling;
mod sessions;
mod spectating;
pub mod stages;
mod styles;
pub mod worlds;
