//! One player's own copy of what moves and counts in a map. A restart resets it.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::brush::playhead::Playhead;
use crate::{Buttons, MovingBrush, State, Variable};

/// On a map with no such things it keeps its default, and takes no room in a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MapState {
    /// In microseconds. 0 until the map's opening has run.
    pub clock: u64,
    pub playheads: ArrayVec<[Playhead; MovingBrush::MAX_DRIVEN]>,
    /// The variables, as bit fields that are 0 while they are as they start.
    pub values: [u64; Variable::WORDS],
    /// The brush that the last ground test found.
    pub ground: Option<u16>,
    /// A factor on friction and acceleration.
    pub friction: Option<f32>,
    /// Keys that do nothing.
    pub barred: Buttons,
    /// While it is set, floors are surfed and not stood on. True if they can still be jumped from.
    pub slide: Option<bool>,
}

impl MapState {
    pub const START: Self = Self {
        clock: 0,
        playheads: ArrayVec::from_array_empty([Playhead { brush: 0, rate: 0, time: 0 }; _]),
        values: [0; _],
        ground: None,
        friction: None,
        barred: Buttons::empty(),
        slide: None,
    };
}

impl State {
    /// The moving brush that the player stands on.
    #[doc(hidden)]
    #[inline]
    pub fn ground_brush(&self) -> Option<u16> {
        self.map.ground.filter(|_| self.on_ground)
    }

    /// How long the map's brushes have been running for this player. It stays 0 on a map without any.
    #[doc(hidden)]
    pub fn map_seconds(&self) -> f64 {
        self.map.clock as f64 / 1e6
    }

    /// This state with the map's clock that much later, as a guess at where brushes that run by themselves will be.
    #[doc(hidden)]
    pub fn with_map_ahead(mut self, seconds: f32) -> Self {
        self.map.clock = self.map.clock.saturating_add((seconds * 1e6) as u64);
        self
    }
}
