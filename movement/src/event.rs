//! What a tick reports besides the new state.

use glam::Vec3;
use serde::Serialize;

use crate::{Refusal, Void};

/// Something that happened during a tick. Events never feed back into the state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The rampbug fix passed over a `false_plane` by moving along `plane`.
    Nudge {
        position: Vec3,
        plane: Vec3,
        false_plane: Vec3,
    },
    Jump,
    Land,
    /// From a [`crate::JumpWatcher`], never from the step.
    JumpStats(crate::JumpStats),
    /// A climb begins. `hands` are left, then right.
    LedgeUp {
        hands: [Vec3; 2],
        destination: Vec3,
        ducked: bool,
    },
    LedgeUpEnd {
        position: Vec3,
    },
    /// A press of jump in the air found no ledge.
    LedgeRefused {
        check: crate::LedgeCheck,
    },
    Teleport {
        from: Vec3,
        to: Vec3,
    },
    TimerStart {
        track: u8,
    },
    Stage {
        number: u8,
        seconds: f64,
    },
    /// The first touch of a checkpoint zone.
    Split {
        number: u8,
        seconds: f64,
    },
    /// A run is `ranked` unless there is a `reason` why not.
    TimerFinish {
        seconds: f64,
        ranked: bool,
        track: u8,
        teleports: u16,
        reason: Option<Void>,
    },
    /// The run ended without a finish.
    TimerStop,
    /// The run no longer counts.
    TimerVoid {
        reason: Void,
    },
    Paused,
    Resumed,
    CheckpointSet,
    /// The caller keeps the state that this tick ends with, for [`crate::Order::Load`].
    LocationSaved,
    StartSet,
    StartCleared,
    Noclip {
        on: bool,
    },
    Safeguard {
        on: bool,
    },
    /// An action or an order did nothing.
    Refused {
        reason: Refusal,
    },
}

/// The events of one tick, in a buffer that never grows.
pub(crate) struct Events(Vec<Event>);

impl Events {
    /// Above a tick's worst case: a nudge on every bump, and every trigger that can be touched at once.
    const CAPACITY: usize = 48;

    pub fn new() -> Self {
        Self(Vec::with_capacity(Self::CAPACITY))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, event: Event) {
        if self.0.len() < Self::CAPACITY {
            self.0.push(event);
        }
    }

    pub fn as_slice(&self) -> &[Event] {
        &self.0
    }
}
