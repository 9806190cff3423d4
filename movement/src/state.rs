//! Everything about a player that one tick hands to the next.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::course::map_state::MapState;
use crate::course::react::Running;
use crate::course::teleport_to_zone::StageEntry;
use crate::csgo::Fatigue;
use crate::ledge::Climb;
use crate::order::Owed;
use crate::prestrafe::Prestrafe;
use crate::style::StyleState;
use crate::water::WaterJump;
use crate::{Buttons, Checkpoint, Reaction, Rules, Spawn, Stance, Surface, Timer, Void, World};

/// The most triggers that a player is remembered to be inside at once.
pub(crate) const MAX_TOUCHING: usize = 12;

/// Declares the struct and its field-by-field comparison together, so that neither can miss a field.
macro_rules! state {
    ($($(#[$doc:meta])* $visibility:vis $field:ident: $kind:ty,)*) => {
        /// The whole of a player, as the step changes it and as a snapshot carries it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct State {
            $($(#[$doc])* $visibility $field: $kind,)*
        }

        impl State {
            /// The name of the first field that differs, for reporting a desync.
            pub fn first_difference(&self, other: &Self) -> Option<&'static str> {
                $(if self.$field != other.$field {
                    return Some(stringify!($field));
                })*
                None
            }
        }
    };
}

state! {
    /// The middle of the feet.
    pub position: Vec3,
    /// Without base velocity.
    pub velocity: Vec3,
    pub on_ground: bool,
    /// The short box is in use.
    pub ducked: bool,
    pub on_ladder: bool,
    /// 0 dry, 1 feet, 2 waist, 3 eyes.
    pub water_level: u8,
    /// The previous valid plane of the rampbug fix: the normal last slid along, or zero.
    pub valid_plane: Vec3,
    /// Added to every command's yaw. Teleports turn the view by changing it.
    pub yaw_offset: u16,
    /// Counts teleports, wrapping, so that a viewer knows when not to interpolate.
    pub teleports: u8,
    /// Wraps.
    pub orders_applied: u16,
    pub timer: Timer,
    pub noclip: bool,
    pub safeguard: bool,
    /// Something typed has moved the player since they last began afresh, so no new run can count.
    pub(crate) taint: Option<Void>,
    /// The player has stood in the start zone that they are leaving.
    pub(crate) has_footing: bool,
    /// Counts the runs begun, so that a checkpoint can name its own.
    pub(crate) runs: u32,
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) undo: Option<Checkpoint>,
    pub(crate) stage_entry: Option<StageEntry>,
    /// A track, and where the player wants its restarts to lead.
    pub(crate) own_start: Option<(u8, Spawn)>,
    pub(crate) owed: Owed,
    /// Of the last command, so that a saved location knows its view.
    pub(crate) command_yaw: u16,
    pub(crate) base_velocity: Vec3,
    /// A push set `base_velocity` for the coming tick.
    pub(crate) pushed: bool,
    /// Scales friction and acceleration until the next ground test.
    pub(crate) surface_friction: f32,
    pub(crate) gravity_scale: f32,
    /// Put here by the game, so the next tick starts with a ground test.
    pub(crate) displaced: bool,
    pub(crate) previous_buttons: Buttons,
    /// The flags of the triangle last stood on.
    pub(crate) ground_surface: Surface,
    /// Under Source rules, from 0 standing to 1 ducked.
    pub(crate) duck_amount: f32,
    /// Under GoldSrc rules, how long a duck that is not yet complete has lasted.
    pub(crate) ducking_ns: Option<u32>,
    /// Until a jump has no more effect on speed.
    pub(crate) stamina_ms: f32,
    /// Of the ladder last held.
    pub(crate) ladder_normal: Vec3,
    pub(crate) water_jump: Option<WaterJump>,
    pub(crate) climb: Option<Climb>,
    pub(crate) prestrafe: Prestrafe,
    /// Indices of the triggers that the last tick ended inside.
    pub(crate) touching: ArrayVec<[u16; MAX_TOUCHING]>,
    /// One bit for each [`crate::Owner`] that this player has switched off its starting position.
    pub(crate) switches: u128,
    /// Oldest first.
    pub(crate) running: ArrayVec<[Running; Reaction::MAX_RUNNING]>,
    /// By [`crate::Label`].
    pub(crate) labels: [u16; 2],
    /// Scales the time that movement sees.
    pub(crate) time_scale: f32,
    pub(crate) damage: u8,
    /// How long the player has stood on a bhop block.
    pub(crate) sinking_ticks: u8,
    #[serde(default)]
    pub(crate) fatigue: Fatigue,
    #[serde(default)]
    pub(crate) map: MapState,
    #[serde(default)]
    pub(crate) style: StyleState,
}

impl State {
    /// A player exactly at `position`, with no timers running. A ducked one has been holding duck.
    pub fn new(position: Vec3, velocity: Vec3, ducked: bool) -> Self {
        Self {
            position,
            velocity,
            ducked,
            surface_friction: 1.0,
            gravity_scale: 1.0,
            time_scale: 1.0,
            displaced: true,
            previous_buttons: if ducked { Buttons::DUCK } else { Buttons::empty() },
            duck_amount: if ducked { 1.0 } else { 0.0 },
            ..Self::default()
        }
    }

    /// A player at one of the world's spawns; `index` wraps around their number.
    pub fn spawn(world: &World, rules: &Rules, index: usize) -> Self {
        let spawn = world.spawn(index);
        let mut state = Self::new(spawn.position, Vec3::ZERO, false);
        state.place(world, rules, spawn.position);
        state.yaw_offset = spawn.yaw;
        state
    }

    pub fn stance(&self) -> Stance {
        if self.ducked { Stance::Ducked } else { Stance::Standing }
    }

    /// The one that a teleport leads to.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        self.checkpoint
    }

    /// The safeguard is protecting a run. Orders ignore it, so ask before loading a location.
    pub fn is_guarded(&self) -> bool {
        self.safeguard && self.timer.counts()
    }

    /// Something typed has moved the player, and no run that counts is under way.
    #[doc(hidden)]
    pub fn is_practising(&self) -> bool {
        self.taint.is_some() && !self.timer.counts()
    }

    /// A ledge-up is under way, and input is ignored.
    pub fn is_climbing_ledge(&self) -> bool {
        self.climb.is_some()
    }

    /// Whether what hangs on this switch is there for this player.
    pub fn meets(&self, owner: crate::Owner) -> bool {
        owner.is_on(self.switches)
    }

    /// Sets the base velocity of the coming tick, as a push volume does. Several pushes add up.
    #[doc(hidden)]
    pub fn push(&mut self, velocity: Vec3) {
        self.base_velocity = if self.pushed { self.base_velocity + velocity } else { velocity };
        self.pushed = true;
    }

    /// False for a state with an infinity or a NaN, which only a faulty peer can send.
    pub fn is_finite(&self) -> bool {
        // NaN is the one value that differs from itself.
        #[expect(clippy::eq_op)]
        let has_no_nan = self == self;
        let sum = self.position + self.velocity + self.base_velocity + self.valid_plane + self.ladder_normal;
        has_no_nan
            && sum.is_finite()
            && (self.surface_friction + self.gravity_scale + self.time_scale).is_finite()
            && self.map.friction.is_none_or(f32::is_finite)
    }

    /// Moves the player to `position`, or to the nearest room if that is inside a solid.
    pub(crate) fn place(&mut self, world: &World, rules: &Rules, position: Vec3) {
        let (position, stance) = world.unstuck(rules, self, position);
        if stance != self.stance() {
            self.ducked = true;
            self.duck_amount = 1.0;
        }
        self.position = position;
        self.let_go();
        self.teleports = self.teleports.wrapping_add(1);
    }

    /// Parts the player from whatever held them.
    pub(crate) fn let_go(&mut self) {
        self.on_ground = false;
        self.on_ladder = false;
        self.has_footing = false;
        self.water_jump = None;
        self.climb = None;
        self.valid_plane = Vec3::ZERO;
        self.displaced = true;
    }

    pub(crate) fn end_run(&mut self) {
        (self.timer, self.stage_entry, self.has_footing) = (self.timer.stopped(), None, false);
    }

    /// Undoes all that triggers have done, and have yet to do.
    pub(crate) fn forget_the_map(&mut self) {
        (self.switches, self.labels, self.damage) = (0, [0; 2], 0);
        (self.gravity_scale, self.time_scale) = (1.0, 1.0);
        (self.base_velocity, self.pushed) = (Vec3::ZERO, false);
        self.map = MapState::START;
        self.running.clear();
        self.touching.clear();
    }

    /// This state, with the counters and preferences of the player who takes it on.
    pub(crate) fn for_player(self, player: &Self) -> Self {
        let Self { teleports, orders_applied, runs, safeguard, own_start, command_yaw, .. } = *player;
        Self { teleports, orders_applied, runs, safeguard, own_start, command_yaw, ..self }
    }
}
