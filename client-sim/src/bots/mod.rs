//! Bots: players that need no human.

pub mod pilot;
