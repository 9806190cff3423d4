//! surfd's predicting client, and the bots that drive it.
//!
//! [`Client`] does no I/O and reads no clock, so bots, tests and browsers all run the same code. The `bots`
//! feature adds what it takes to run many of them over QUIC: see `runner` to write your own.

mod accuracy;
#[cfg(feature = "bots")]
#[doc(hidden)]
pub mod bots;
mod client;
mod distribution;
mod download;
mod error;
mod event;
mod pace;
mod play;
mod predict;
mod reception;
mod remote;
#[cfg(feature = "bots")]
pub mod runner;

#[doc(hidden)]
pub use accuracy::{Accuracy, Cause, Confirmed, Correction, Desync, Motion};
pub use client::{Client, ClientSettings, Transmit};
#[doc(hidden)]
pub use distribution::{Distribution, Percentiles};
pub use download::MapOffer;
pub use error::ClientError;
pub use event::ClientEvent;
pub use remote::OtherPlayer;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
