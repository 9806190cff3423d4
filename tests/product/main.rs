//! The whole product, as its users meet it.

mod map_tools;
mod kz_intro;
mod netcode;
mod network_commands;
mod pilot;
mod process;
mod rampbugs;
mod recordings;
mod simulate;
