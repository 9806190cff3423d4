//! Every byte that surfd puts on the wire.
//!
//! A connection opens one stream with a [`Hello`] and its [`Answer`], then carries [`control`] messages on
//! it. [`input`] goes up and [`snapshot`]s come down as datagrams. Decoders return an [`Error`] for anything
//! a peer can send.

mod codec;
pub mod control;
mod figures;
mod hello;
pub mod input;
mod key;
mod pose;
#[doc(hidden)]
pub mod pose_changes;
#[cfg(feature = "quic")]
#[doc(hidden)]
pub mod quic;
pub mod replay;
pub mod snapshot;
mod time;
mod watched;
mod wire;

pub use codec::{decode_order, decode_rules, decode_state, encode_order, encode_rules, encode_state};
pub use figures::ServerFigures;
pub use hello::{Answer, Hello, WIRE_VERSION};
pub use key::{Challenge, PlayerKey, SecretKey};
pub use pose::{PackedPose, Pose};
pub use time::{SEND_INTERVAL, Stamp, WINDOW, ticks_in, ticks_per_send};
pub use watched::{RunStatus, Watched};

/// What is wrong with bytes from a peer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the peer does not speak the surfd protocol")]
    NotSurfd,
    #[error("it ends early")]
    Truncated,
    #[error("it has bytes left over")]
    Trailing,
    #[error("it claims {size} bytes, and the limit is {limit}")]
    TooLong { size: usize, limit: usize },
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
