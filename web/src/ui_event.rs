//! What the page is told as it happens.

use serde::Serialize;
use surfd_client_sim::{ClientError, ClientEvent};
use surfd_movement::{Event, JumpKind, JumpStats, JumpTier, JumpVoid};
use surfd_protocol::control::{SERVER_STOPPED, SERVER_STOPPING};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum UiEvent {
    Welcomed {
        slot: u16,
    },
    Downloading {
        map: String,
        received: u64,
        size: u64,
    },
    /// The scenery has changed.
    Loaded {
        map: String,
        hash: String,
        tracks: Vec<u8>,
    },
    Spawned {
        mode: String,
        style: String,
        /// A run from an earlier connection goes on.
        resumed: bool,
        /// The map has a course.
        timed: bool,
        start_button: bool,
        /// A run may use checkpoints and still count.
        checkpoints: bool,
    },
    Chat {
        name: String,
        admin: bool,
        text: String,
    },
    Notice {
        text: String,
    },
    /// A passing word about the player's own action.
    Hint {
        text: String,
        bad: bool,
    },
    /// The splits so far are of a run that the player has left.
    RunLeft,
    Split {
        place: String,
        seconds: f64,
        to_own_best: Option<f64>,
        to_record: Option<f64>,
        /// Of the run on screen.
        current: bool,
    },
    Finished {
        seconds: f64,
        ranked: bool,
    },
    Stored {
        saved: bool,
    },
    Jump {
        jump: Jump,
    },
    Switch {
        name: String,
    },
    Watching {
        name: Option<String>,
    },
    /// What is being watched is this stored run.
    Replay {
        id: i64,
    },
    Vote {
        choices: Vec<(String, u16)>,
        seconds_left: u16,
    },
    /// The player asked to go there.
    Room {
        name: String,
    },
    /// The connection is of no more use.
    Failed {
        text: String,
        recovery: Recovery,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    /// Trying again unasked would be a nuisance.
    Ask,
    Reconnect,
    /// The server has stopped, and may come back.
    Wait,
    /// The page is of another version.
    Reload,
}

/// What the page shows of [`JumpStats`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Jump {
    #[cfg_attr(test, ts(as = "String"))]
    kind: JumpKind,
    distance: f32,
    pre: f32,
    max: f32,
    height: f32,
    strafes: u32,
    sync: f32,
    block: Option<u32>,
    edge: Option<f32>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    tier: Option<JumpTier>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    void: Option<JumpVoid>,
}

impl From<JumpStats> for Jump {
    fn from(stats: JumpStats) -> Self {
        let JumpStats { kind, distance, pre, max, height, strafes, sync, block, edge, tier, void, .. } =
            stats;
        Self { kind, distance, pre, max, height, strafes, sync, block, edge, tier, void }
    }
}

impl UiEvent {
    pub fn of(event: ClientEvent) -> Option<Self> {
        Some(match event {
            ClientEvent::Welcomed { slot, .. } => Self::Welcomed { slot },
            ClientEvent::Moved(event) => return Self::of_step(event),
            ClientEvent::Finished { seconds, ranked } => Self::Finished { seconds, ranked },
            ClientEvent::Stored { saved, .. } => Self::Stored { saved },
            ClientEvent::Chat { name, admin, text } => Self::Chat { name, admin, text },
            ClientEvent::Notice(text) => Self::Notice { text },
            ClientEvent::Switch(name) => Self::Switch { name },
            ClientEvent::Watching { name } => Self::Watching { name },
            ClientEvent::WatchedReplay(id) => Self::Replay { id },
            ClientEvent::GoToRoom { name, .. } => Self::Room { name },
            ClientEvent::Vote { choices, seconds_left } => Self::Vote { choices, seconds_left },
            _ => return None,
        })
    }

    fn of_step(event: Event) -> Option<Self> {
        let (text, bad) = match event {
            Event::JumpStats(jump) => return Some(Self::Jump { jump: jump.into() }),
            Event::Refused { reason } => (reason.to_string(), true),
            Event::TimerVoid { reason } | Event::TimerFinish { reason: Some(reason), .. } => {
                (reason.to_string(), true)
            }
            Event::CheckpointSet => ("Checkpoint set".into(), false),
            Event::LocationSaved => ("Location saved".into(), false),
            Event::StartSet => ("Start position set".into(), false),
            Event::StartCleared => ("Start position cleared".into(), false),
            Event::Noclip { on } => (format!("Noclip {}", if on { "on" } else { "off" }), false),
            Event::Safeguard { on } => (format!("Safeguard {}", if on { "on" } else { "off" }), false),
            _ => return None,
        };
        Some(Self::Hint { text, bad })
    }

    pub fn of_error(error: &ClientError) -> Self {
        let recovery = match error {
            ClientError::Closed(reason) | ClientError::Refused(reason)
                if [SERVER_STOPPED, SERVER_STOPPING].contains(&reason.as_str()) =>
            {
                Recovery::Wait
            }
            ClientError::Closed(_) => Recovery::Ask,
            // Most likely the map changed while it was on its way.
            ClientError::Map { .. } => Recovery::Reconnect,
            _ => Recovery::Reload,
        };
        Self::Failed { text: error.to_string(), recovery }
    }
}
