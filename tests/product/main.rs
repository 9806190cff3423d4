//! The whole product, as its users meet it.

mod netcode;
mod network_commands;
