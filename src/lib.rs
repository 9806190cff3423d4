//! The `surfd` command line: the settings, `serve`, and the commands that work on a server's maps and records.
//!
//! It is a library only so that the binary and the fuzzers can share it, and has no stable API.

mod admin;
mod cli;
mod config;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod http_client;
mod init;
mod library;
mod logging;
mod map;
mod modes;
mod records;
mod replay;
mod serve;

#[doc(hidden)]
pub use cli::main;
