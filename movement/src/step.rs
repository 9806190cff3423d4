//! The order of one tick.

use glam::Vec3;

use crate::course::stage_clock::ZoneTouch;
use crate::ladder::Ladder;
use crate::tick::{ForeignSweep, Scratch, Tick};
use crate::{Action, Command, Event, Revision, Rules, State, World};

/// Steps one player. It holds only buffers and caches, and they never affect the result.
#[doc(alias("pmove", "gamemovement"))]
pub struct Mover {
    scratch: Scratch,
}

impl Default for Mover {
    fn default() -> Self {
        Self::new()
    }
}

impl Mover {
    pub fn new() -> Self {
        Self { scratch: Scratch::new() }
    }

    /// Advances `state` by one tick, and returns what happened. `rules` must pass [`Rules::validate`].
    pub fn step(&mut self, world: &World, rules: &Rules, state: &mut State, command: &Command) -> &[Event] {
        Tick::new(world, rules, state, command, &mut self.scratch).run(command);
        self.scratch.events.as_slice()
    }

    /// The same tick through another library's sweep, so that the benchmark can compare the two.
    #[doc(hidden)]
    pub fn step_through(
        &mut self,
        sweep: ForeignSweep,
        world: &World,
        rules: &Rules,
        state: &mut State,
        command: &Command,
    ) {
        let mut tick = Tick::new(world, rules, state, command, &mut self.scratch);
        tick.foreign_sweep = Some(sweep);
        tick.run(command);
    }

    /// What [`Mover::step`] last gave.
    #[doc(hidden)]
    pub fn events(&self) -> &[Event] {
        self.scratch.events.as_slice()
    }

    pub(crate) fn zone_touches(&self) -> &[ZoneTouch] {
        &self.scratch.zone_touches
    }

    /// How many box sweeps the last tick made.
    #[doc(hidden)]
    pub fn sweeps(&self) -> u32 {
        self.scratch.sweeps
    }
}

impl Tick<'_> {
    #[inline(always)]
    fn run(&mut self, command: &Command) {
        let action = command.action;
        self.scratch.zone_touches.clear();
        self.scratch.events.clear();
        self.scratch.sweeps = 0;
        let state = &*self.state;
        let is_unusual = state.noclip | state.timer.paused | state.taint.is_some() | !state.owed.is_empty();
        if action == Action::None && !is_unusual || self.perform(action) {
            if self.world.has_lost(self.state.position) {
                self.restart();
            } else {
                let ground = if self.world.has_map_state { Some(self.run_map()) } else { None };
                self.move_player(command);
                if let Some((was_on_ground, brush)) = ground {
                    self.trade_with_ground(was_on_ground, brush);
                }
                self.touch_triggers();
            }
        }
        self.state.command_yaw = self.input.command_yaw;
        // Nothing passes in a pause, not even the release of a key.
        if !self.state.timer.paused {
            self.state.timer.end_tick();
            self.state.previous_buttons = self.input.held;
        }
    }

    fn move_player(&mut self, command: &Command) {
        self.hand_over_base_velocity();
        if self.rules.ledge.enabled && self.ledge_up() {
            return;
        }
        self.recover_stamina();
        if self.rules.csgo_movement {
            self.begin_csgo_tick();
        }
        self.open_with_ground_test();
        if self.rules.style.limits_keys() {
            self.apply_style(command);
        }
        let ladder = self.find_ladder();
        self.duck();
        self.scratch.path.restart(self.floor.take(), self.state.position, self.state.velocity);
        match self.hold_ladder(ladder) {
            Ladder::Climbing => self.slide_with_base_velocity(),
            _ if self.state.water_jump.is_some() => self.continue_water_jump(),
            _ if self.is_swimming() => self.swim(),
            ladder => self.walk_or_fly(ladder),
        }
        self.scratch.path.finish(self.floor, self.state.position);
    }

    fn walk_or_fly(&mut self, ladder: Ladder) {
        self.apply_half_gravity();
        if ladder == Ladder::None {
            self.jump();
        }
        if self.state.on_ground {
            self.state.velocity.z = 0.0;
            self.charge_prestrafe();
            self.apply_friction();
        }
        self.limit_velocity();
        if self.state.on_ground {
            self.walk()
        } else {
            self.fly()
        }
        self.close_with_ground_test();
        self.limit_velocity();
        self.apply_half_gravity();
        if self.state.on_ground {
            self.state.velocity.z = 0.0;
        }
    }

    /// What is left of a push that has ended becomes the player's own velocity.
    fn hand_over_base_velocity(&mut self) {
        if !std::mem::take(&mut self.state.pushed) && self.state.base_velocity != Vec3::ZERO {
            // The engine does this before the player's speed factor applies.
            let dt = if self.rules.revision >= Revision::R3 { self.rules.tick_seconds() } else { self.dt };
            self.handed_over = std::mem::take(&mut self.state.base_velocity) * (1.0 + dt / 2.0);
            self.state.velocity += self.handed_over;
        }
    }
}
