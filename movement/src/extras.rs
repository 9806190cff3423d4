//! What a map holds beside [`WorldData`], whose types are open structs and so cannot gain fields.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Revision, Rules, World, WorldData, WorldError};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WorldExtras {
    /// In the order of [`WorldData::triggers`]. Those past its end have the default.
    pub(crate) triggers: Vec<TriggerProperties>,
}

/// Of one trigger or zone. They count from revision 3.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TriggerProperties {
    /// The highest level speed out of this start zone, in place of the mode's. 0 is any.
    pub start_speed: Option<f32>,
    /// As in SurfTimer: `start_speed` slows whoever enters this start or stage or hops in it, and not one who
    /// flies out.
    pub limits_entry: bool,
    /// This teleport acts only on the players of one track.
    pub track: Option<u8>,
    /// This stop or respawn zone acts on the players of other tracks too.
    pub every_track: bool,
    pub touched_by: TouchedBy,
    /// Whether a run must pass this checkpoint zone, in place of the mode's rule.
    pub required: Option<bool>,
    /// This checkpoint zone counts only after the one of that number.
    pub follows: Option<u8>,
    /// The feet of a player who is sent to this zone.
    pub arrival: Option<Vec3>,
    /// In 65,536ths of a turn. Without it, they face as at the first spawn.
    pub arrival_yaw: Option<u16>,
}

/// The part of a player that must be in a trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TouchedBy {
    /// Any part of the box.
    #[default]
    Body,
    /// As in bhoptimer: the box's middle, along each axis on which the trigger is larger than a player.
    Middle,
    /// As in SharpTimer: the middle of the feet.
    Feet,
}

impl TriggerProperties {
    pub const MAX_START_SPEED: f32 = 100_000.0;
}

impl WorldExtras {
    /// `index` is into [`WorldData::triggers`]. `None` is the same as the default.
    pub fn trigger(&self, index: usize) -> Option<&TriggerProperties> {
        self.triggers.get(index)
    }

    /// Replaces the properties of all triggers, in the order of [`WorldData::triggers`].
    pub fn set_triggers(&mut self, properties: impl IntoIterator<Item = TriggerProperties>) {
        self.triggers = properties.into_iter().collect();
        // So that a map with none keeps its bytes, and its hash.
        while self.triggers.pop_if(|last| *last == TriggerProperties::default()).is_some() {}
    }

    /// Checks extras that came from outside.
    pub fn validate(&self, data: &WorldData) -> Result<(), WorldError> {
        let part = "the property list of trigger";
        if self.triggers.len() > data.triggers.len() {
            return Err(WorldError::Invalid { part, index: data.triggers.len() });
        }
        WorldError::check(part, &self.triggers, |properties| {
            properties
                .start_speed
                .is_none_or(|speed| (0.0..=TriggerProperties::MAX_START_SPEED).contains(&speed))
                && properties.arrival.is_none_or(World::holds)
        })
    }
}

impl World {
    /// `None` under revision 2, so that its replays also hold on a map that has been imported again.
    #[inline]
    pub(crate) fn properties(&self, rules: &Rules, trigger: u16) -> Option<&TriggerProperties> {
        self.extras.trigger(trigger.into()).filter(|_| rules.revision >= Revision::R3)
    }
}
