//! The whole product, as its users meet it.

mod map_tools;
mod netcode;
mod network_commands;
mod pilot;
