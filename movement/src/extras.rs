//! What a map holds beside [`WorldData`], whose types are open structs and so cannot gain fields.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Geometry, MovingBrush, Revision, Routine, Rules, TeleportExit, Test, Variable, World, WorldData,
    WorldError,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WorldExtras {
    /// In the order of [`WorldData::triggers`]. Those past its end have the default.
    pub(crate) triggers: Vec<TriggerProperties>,
    #[doc(hidden)]
    pub brushes: Vec<MovingBrush>,
    #[doc(hidden)]
    pub routines: Vec<Routine>,
    #[doc(hidden)]
    pub variables: Vec<Variable>,
    /// The routine that runs as a player's clock starts.
    #[doc(hidden)]
    pub opening: Option<u16>,
    /// The moving brush that takes each of [`WorldData::water`] along. Those past its end stay still.
    #[doc(hidden)]
    pub water_parents: Vec<Option<u16>>,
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
    /// The moving brush that takes this trigger along.
    #[doc(hidden)]
    pub parent: Option<u16>,
    /// The trigger exists only while all of these hold.
    #[doc(hidden)]
    pub tests: Vec<Test>,
    #[doc(hidden)]
    pub exit: Option<TeleportExit>,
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
    /// Around every place to which one of the brushes can take `bounds`.
    #[doc(hidden)]
    pub fn reach(&self, brush: u16, bounds: crate::Bounds) -> crate::Bounds {
        crate::brush::reach(&self.brushes, brush, bounds)
    }

    /// `index` is into [`WorldData::triggers`]. `None` is the same as the default.
    pub fn trigger(&self, index: usize) -> Option<&TriggerProperties> {
        self.triggers.get(index)
    }

    /// `index` is into [`WorldData::water`].
    #[doc(hidden)]
    #[inline]
    pub fn water_parent(&self, index: usize) -> Option<u16> {
        *self.water_parents.get(index)?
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
        for (part, count, limit) in [
            ("moving brush", self.brushes.len(), MovingBrush::MAX_COUNT),
            ("routine", self.routines.len(), Routine::MAX_COUNT),
            ("variable", self.variables.len(), 1 << u8::BITS),
        ] {
            if count > limit {
                return Err(WorldError::Invalid { part, index: limit });
            }
        }
        let is_expanded = matches!(data.geometry, Geometry::Expanded { .. });
        WorldError::check("moving brush", &self.brushes, |brush| brush.is_valid(&self.brushes, is_expanded))?;
        let is_brush = |parent: &Option<u16>| parent.is_none_or(|at| usize::from(at) < self.brushes.len());
        WorldError::check("the parent of water volume", &self.water_parents, is_brush)?;
        WorldError::check("routine", &self.routines, Routine::is_valid)?;
        WorldError::check("variable", &self.variables, Variable::is_valid)?;
        WorldError::check(part, &self.triggers, |properties| {
            properties
                .start_speed
                .is_none_or(|speed| (0.0..=TriggerProperties::MAX_START_SPEED).contains(&speed))
                && properties.arrival.is_none_or(World::holds)
                && is_brush(&properties.parent)
                && properties.tests.len() <= Routine::MAX_TESTS
                && !matches!(properties.exit, Some(TeleportExit::Scaled(factors)) if !World::holds(factors))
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
