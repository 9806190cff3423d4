//! What a map holds beside [`WorldData`], whose types are open structs and so cannot gain fields.

use serde::{Deserialize, Serialize};

use crate::{WorldData, WorldError};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WorldExtras {
    /// In the order of [`WorldData::triggers`]. Those past its end have the default.
    pub(crate) triggers: Vec<TriggerProperties>,
}

/// Of one trigger or zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TriggerProperties {
    /// The highest level speed out of this start zone, in place of the mode's. 0 is any.
    pub start_speed: Option<f32>,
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
        })
    }
}
