//! What a client has to tell its caller.

use surfd_movement::Event;
use surfd_protocol::control::{ServerMessage, printable};
use surfd_protocol::{RunStatus, ServerFigures};

use crate::MapOffer;

/// Text from the server has had its control characters replaced.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// The player has joined, and is known to others by this slot.
    Welcomed {
        slot: u16,
        server_name: String,
    },
    /// Answer with [`crate::Client::enter`] if this map is at hand, or else with
    /// [`crate::Client::download_map`].
    MapOffered(MapOffer),
    /// The baked map, which matches its hash. Load it and call [`crate::Client::enter`].
    MapDownloaded(Vec<u8>),
    Spawned {
        mode: String,
    },
    /// From a command's first prediction. Replays do not repeat it.
    Moved(Event),
    /// A run, as the server timed it.
    Finished {
        seconds: f64,
        ranked: bool,
    },
    /// Whether a ranked finish is now safe on the server's disk.
    Stored {
        seconds: f64,
        saved: bool,
    },
    /// A time in the run of the player, or of whom they watch, with how far it is behind the best runs.
    Split {
        place: String,
        seconds: f64,
        to_own_best: Option<f64>,
        to_record: Option<f64>,
    },
    Chat {
        name: String,
        admin: bool,
        text: String,
    },
    /// A line from the server itself.
    Notice(String),
    /// The player typed a command that switches part of the display, such as `hide` or `jumpstats`.
    Switch(String),
    /// Whom the player now spectates, if anyone. Commands should hold no keys meanwhile.
    Watching {
        name: Option<String>,
    },
    /// The vote for the next map, with each choice's count. No choices: it has ended.
    Vote {
        choices: Vec<(String, u16)>,
        seconds_left: u16,
    },
    /// How the server is doing, for a load tester that asked.
    Figures(ServerFigures),
    /// The angles that commands should now have, and the pitch to take on a teleport to the checkpoint.
    View {
        yaw: Option<u16>,
        pitch: Option<i16>,
        checkpoint_pitch: i16,
    },
    /// The run of the player being watched has changed.
    WatchedRun(RunStatus),
    /// What is being watched is the stored run with this id.
    WatchedReplay(i64),
    /// The player asked for this room. Join it at `address`, or else at `port` of this server's host.
    GoToRoom {
        name: String,
        port: u16,
        address: Option<String>,
    },
}

impl ClientEvent {
    /// The event for a message that changes nothing in the client.
    pub(crate) fn from_message(message: ServerMessage) -> Option<Self> {
        Some(match message {
            ServerMessage::Welcome { slot, server_name } => {
                Self::Welcomed { slot, server_name: printable(&server_name) }
            }
            ServerMessage::Finished { seconds, ranked } => Self::Finished { seconds, ranked },
            ServerMessage::Stored { seconds, saved } => Self::Stored { seconds, saved },
            ServerMessage::Split { place, seconds, to_own_best, to_record } => {
                Self::Split { place: printable(&place), seconds, to_own_best, to_record }
            }
            ServerMessage::Chat { name, admin, text } => {
                Self::Chat { name: printable(&name), admin, text: printable(&text) }
            }
            ServerMessage::Notice { text } => Self::Notice(printable(&text)),
            ServerMessage::Vote { choices, seconds_left } => {
                let choices = choices.iter().map(|(map, votes)| (printable(map), *votes)).collect();
                Self::Vote { choices, seconds_left }
            }
            ServerMessage::Figures { figures } => Self::Figures(figures),
            ServerMessage::View { yaw, pitch, checkpoint_pitch } => {
                Self::View { yaw, pitch, checkpoint_pitch }
            }
            ServerMessage::WatchedRun { status } => {
                Self::WatchedRun(RunStatus { void: status.void.as_deref().map(printable), ..status })
            }
            ServerMessage::WatchedReplay { id } => Self::WatchedReplay(id),
            ServerMessage::GoToRoom { name, port, address } => {
                Self::GoToRoom { name: printable(&name), port, address: address.as_deref().map(printable) }
            }
            _ => return None,
        })
    }
}
