//! Why a bot did not join, or did not stay.

use std::net::SocketAddr;
use std::time::Duration;

use quinn::ConnectionError;
use surfd_protocol::control::printable;
use surfd_protocol::quic::{Fingerprint, IDLE_TIMEOUT};

use crate::ClientError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    #[error("no answer from {0}: check that a server listens there, and that UDP gets through")]
    Unreachable(SocketAddr),
    #[error("the server's certificate has fingerprint {shown}, not the trusted {expected}")]
    WrongCertificate { expected: Fingerprint, shown: Fingerprint },
    #[error("nothing came from the server for {} s", .0.as_secs())]
    Silent(Duration),
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error("the connection failed: {0}")]
    Transport(String),
}

impl BotError {
    /// Whether packets did not get through, as opposed to the server turning the bot away.
    pub(super) fn is_of_the_link(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Silent(_) | Self::Transport(_))
    }
}

impl From<ConnectionError> for BotError {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close) => {
                ClientError::Closed(printable(&String::from_utf8_lossy(&close.reason))).into()
            }
            ConnectionError::TimedOut => Self::Silent(IDLE_TIMEOUT),
            other => transport(other),
        }
    }
}

pub(super) fn transport(error: impl ToString) -> BotError {
    BotError::Transport(printable(&error.to_string()))
}
