//! What a game reports, for the log.

use std::time::Duration;

use crate::room::ClientId;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameEvent {
    Joined {
        id: ClientId,
        name: String,
    },
    /// `name` is absent if the client never joined.
    Left {
        id: ClientId,
        name: Option<String>,
        reason: String,
    },
    Finished {
        id: ClientId,
        seconds: f64,
        ranked: bool,
    },
    Said {
        id: ClientId,
        text: String,
    },
    MapChanged {
        name: String,
    },
    /// A tick began a whole tick or more after it was due.
    Overrun {
        late: Duration,
    },
}
