//! When a trigger acts, and what it changes about a player besides its own effect.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::push::Arc;
use crate::{Buttons, Operation, Owner, Quantity, State, Teleport, World};

/// The default is a trigger that acts on whoever touches it, and does nothing more.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(alias("entity_io", "outputs"))]
pub struct Wiring {
    pub activation: Activation,
    /// The trigger exists only for players who have this on.
    pub switch: Owner,
    pub filter: Filter,
    pub reactions: Vec<Reaction>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Activation {
    #[default]
    Touch,
    /// A press of the use key while facing the trigger's bounds.
    Use,
    /// A touch, after standing for too long on [`crate::Surface::SINKING`] ground.
    Linger,
}

/// The two words that a map can pin on a player. Each is a number, and 0 for a new player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias("targetname", "classname"))]
pub enum Label {
    Name,
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabelTest {
    pub label: Label,
    pub value: u16,
    pub negated: bool,
}

/// Passes a player who meets all of its tests or, if `negated`, one who does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub tests: Vec<LabelTest>,
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    Enter,
    /// On every tick of a touch. A press of a button is one such tick.
    Inside,
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reaction {
    pub moment: Moment,
    /// It does not begin again for this long.
    pub wait_ms: u16,
    /// In order of delay.
    pub outputs: Vec<Output>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// Rounded up to whole ticks.
    pub delay_ms: u16,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// Base velocity that is handed over at once.
    Boost(Vec3),
    /// A factor on gravity.
    Gravity(f32),
    /// A factor on the time that movement sees. The run timer is not affected.
    TimeScale(f32),
    Label(Label, u16),
    Enable(Owner),
    Disable(Owner),
    Toggle(Owner),
    /// A player has 100 health. Negative damage heals.
    Damage(i8),
    /// A factor on friction and acceleration.
    #[doc(hidden)]
    Friction(f32),
    /// From now on these keys, and no others, do nothing.
    #[doc(hidden)]
    Bar(Buttons),
    /// Scales the velocity on each axis, and then adds to it.
    #[doc(hidden)]
    Velocity {
        keep: Vec3,
        add: Vec3,
    },
    #[doc(hidden)]
    Catapult {
        target: Vec3,
        speed: f32,
        arc: Arc,
    },
    #[doc(hidden)]
    Teleport(Teleport),
    /// One of [`crate::WorldExtras::routines`].
    #[doc(hidden)]
    Run(u16),
    /// Drops what a routine has yet to do.
    #[doc(hidden)]
    Cancel(u16),
    #[doc(hidden)]
    Assign {
        to: Quantity,
        operation: Operation,
        operand: Quantity,
    },
    /// Runs one of up to 16 routines at random. With a variable to note them in, none twice before all have run.
    #[doc(hidden)]
    Pick {
        first: u16,
        count: u8,
        used: Option<u8>,
    },
    /// Makes floors surf, with or without jumping, or ends that.
    #[doc(hidden)]
    Slide(Option<bool>),
}

impl Filter {
    pub(crate) fn passes(&self, labels: [u16; 2]) -> bool {
        let holds = |test: &LabelTest| (labels[test.label as usize] == test.value) != test.negated;
        self.tests.iter().all(holds) != self.negated
    }
}

impl Reaction {
    /// The most that can be waiting or delayed for one player.
    pub const MAX_RUNNING: usize = 16;
    pub const MAX_OUTPUTS: usize = 64;
    /// How long a booster rests: just under the shortest hop on level ground, so that each hop gets one boost.
    pub const BOOSTER_REST_MS: u16 = 600;

    pub fn last_delay_ms(&self) -> u16 {
        self.outputs.last().map_or(0, |output| output.delay_ms)
    }

    /// True of a push's rest too, which has no outputs.
    pub(super) fn only_boosts(&self) -> bool {
        self.outputs.iter().all(|output| matches!(output.change, Change::Boost(_)))
    }

    pub(super) fn makes(&self, change: Change) -> bool {
        self.outputs.iter().any(|output| output.change == change)
    }

    pub(super) fn is_valid(&self) -> bool {
        self.outputs.len() <= Self::MAX_OUTPUTS
            && self.outputs.is_sorted_by_key(|output| output.delay_ms)
            && self.outputs.iter().all(|output| output.change.is_valid())
    }
}

impl Change {
    /// It changes the map, not the player.
    #[doc(hidden)]
    pub fn is_on_map(&self) -> bool {
        matches!(self, Self::Enable(_) | Self::Disable(_) | Self::Toggle(_))
            || matches!(self, Self::Run(_) | Self::Cancel(_) | Self::Assign { .. } | Self::Pick { .. })
    }

    /// Those that it can run.
    #[doc(hidden)]
    pub fn routines(&self) -> std::ops::Range<u16> {
        match *self {
            Self::Run(routine) => routine..routine.saturating_add(1),
            Self::Pick { first, count, .. } => first..first.saturating_add(count.into()),
            _ => 0..0,
        }
    }

    /// At once, or through a routine.
    pub(crate) fn reaches_player(&self, world: &World) -> bool {
        let reaches =
            |at: u16| world.extras.routines.get(usize::from(at)).is_some_and(|it| it.reaches_player);
        !self.is_on_map() || self.routines().any(reaches)
    }

    /// Whether its numbers are ones that a map may hold.
    pub fn is_valid(&self) -> bool {
        match *self {
            Self::Boost(velocity) => super::trigger::is_valid_velocity(velocity),
            Self::Gravity(factor) => factor.abs() <= 1e4,
            Self::TimeScale(factor) => (1e-3..=16.0).contains(&factor),
            Self::Friction(factor) => (0.0..=100.0).contains(&factor),
            Self::Velocity { keep, add } => World::holds(keep) && super::trigger::is_valid_velocity(add),
            Self::Catapult { target, speed, .. } => World::holds(target) && (1.0..=1e5).contains(&speed),
            Self::Teleport(teleport) => teleport.is_valid(),
            Self::Pick { count, .. } => (1..=16).contains(&count),
            _ => true,
        }
    }
}

impl Wiring {
    const MAX_PARTS: usize = 16;

    /// Whether a touch by a player who has just spawned sets the trigger off.
    pub fn acts_on_new_players(&self) -> bool {
        self.activation == Activation::Touch && self.admits(&State::default())
    }

    pub(crate) fn admits(&self, state: &State) -> bool {
        self.switch.is_on(state.switches) && self.filter.passes(state.labels)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.reactions.len().max(self.filter.tests.len()) <= Self::MAX_PARTS
            && self.reactions.iter().all(Reaction::is_valid)
    }
}
