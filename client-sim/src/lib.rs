//! surfd's predicting client, and the bots that drive it.

#[cfg(feature = "bots")]
pub mod bots;
