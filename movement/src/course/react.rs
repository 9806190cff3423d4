//! Runs a trigger's outputs, now or after their delays, for one player.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::wiring::{Change, Moment, Output, Reaction};
use crate::collision::obstacles::Obstacles;
use crate::tick::Tick;
use crate::{Buttons, Effect, Rules, State, World};

/// Stands for a push's own effect, which rests as a reaction waits.
const PUSH: u8 = u8::MAX;
/// Marks a reaction that the player has teleported away from. Only its changes to the map are still made.
const LEFT_BEHIND: u8 = 0x40;
/// Says that the number is a routine's, not a trigger's.
const ROUTINE: u8 = 0x20;
static PUSH_REST: Reaction =
    Reaction { moment: Moment::Enter, wait_ms: Reaction::BOOSTER_REST_MS, outputs: Vec::new() };

/// A reaction that has outputs still to come, or may not begin again yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u8; 5]", into = "[u8; 5]")]
pub(crate) struct Running {
    trigger: u16,
    reaction: u8,
    ticks: u16,
}

/// Fixed widths keep a full list within the state's share of a snapshot.
impl From<Running> for [u8; 5] {
    fn from(Running { trigger, reaction, ticks }: Running) -> Self {
        let ([a, b], [c, d]) = (trigger.to_le_bytes(), ticks.to_le_bytes());
        [a, b, reaction, c, d]
    }
}

impl From<[u8; 5]> for Running {
    fn from([a, b, reaction, c, d]: [u8; 5]) -> Self {
        Self { trigger: u16::from_le_bytes([a, b]), reaction, ticks: u16::from_le_bytes([c, d]) }
    }
}

/// The lasting changes that outputs make to a player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Traits {
    pub gravity_scale: f32,
    pub time_scale: f32,
    pub labels: [u16; 2],
    #[serde(default)]
    pub friction: Option<f32>,
    #[serde(default)]
    pub barred: Buttons,
}

impl Traits {
    pub fn of(state: &State) -> Self {
        let State { gravity_scale, time_scale, labels, .. } = *state;
        Self { gravity_scale, time_scale, labels, friction: state.map.friction, barred: state.map.barred }
    }

    pub fn restore(self, state: &mut State) {
        (state.gravity_scale, state.time_scale, state.labels) =
            (self.gravity_scale, self.time_scale, self.labels);
        (state.map.friction, state.map.barred) = (self.friction, self.barred);
    }

    pub fn is_valid(&self) -> bool {
        Change::Gravity(self.gravity_scale).is_valid()
            && Change::TimeScale(self.time_scale).is_valid()
            && self.friction.is_none_or(|factor| Change::Friction(factor).is_valid())
    }
}

impl Running {
    pub(super) fn reaction(self, world: &World) -> &Reaction {
        if self.reaction & !LEFT_BEHIND == ROUTINE {
            return world
                .extras
                .routines
                .get(usize::from(self.trigger))
                .map_or(&PUSH_REST, |it| &it.reaction);
        }
        let trigger = world.triggers.items.get(usize::from(self.trigger));
        trigger
            .and_then(|it| it.wiring.reactions.get(usize::from(self.reaction & !LEFT_BEHIND)))
            .unwrap_or(&PUSH_REST)
    }

    fn is_yet_to_make(self, rules: &Rules, output: &Output) -> bool {
        !self.has_lasted(rules, output.delay_ms)
            && (self.reaction & LEFT_BEHIND == 0 || output.change.is_on_map())
    }

    pub(super) fn has_lasted(self, rules: &Rules, ms: u16) -> bool {
        u64::from(self.ticks) * u64::from(rules.tick_ns) >= u64::from(ms) * 1_000_000
    }
}

impl State {
    /// Whether a delayed change of some kind is still to come.
    pub(super) fn awaits(&self, world: &World, rules: &Rules, is_of_kind: impl Fn(&Change) -> bool) -> bool {
        self.running.iter().any(|running| {
            let mut outputs = running.reaction(world).outputs.iter();
            outputs.any(|output| running.is_yet_to_make(rules, output) && is_of_kind(&output.change))
        })
    }

    /// Whether a push, a booster, a jump pad or a moving floor acts on the player, or has just done so.
    pub(crate) fn is_boosted(&self, world: &World) -> bool {
        let is_pad = |&trigger: &u16| {
            let effect = world.triggers.items.get(usize::from(trigger)).map(|it| it.effect);
            matches!(effect, Some(Effect::JumpPad { .. } | Effect::Launch { .. }))
        };
        self.base_velocity != Vec3::ZERO
            || self.ground_brush().is_some_and(|brush| Obstacles::of(world, self, None).is_moving(brush))
            || self.running.iter().any(|running| running.reaction(world).only_boosts())
            || self.touching.iter().any(is_pad)
    }
}

impl Tick<'_> {
    /// Makes the changes that fall due in this tick, those of the oldest reaction first.
    pub(super) fn continue_reactions(&mut self) {
        let (world, rules) = (self.world, self.rules);
        let earlier = std::mem::take(&mut self.state.running);
        self.scratch.due = earlier;
        let later = |running: Running| Running { ticks: running.ticks.saturating_add(1), ..running };
        // First, since an output may begin or cancel a routine.
        self.state.running.extend(earlier.into_iter().map(later).filter(|now| {
            let reaction = now.reaction(world);
            !now.has_lasted(rules, reaction.wait_ms.max(reaction.last_delay_ms()))
        }));
        while !self.scratch.due.is_empty() {
            let before = self.scratch.due.remove(0);
            self.pending.is_left_behind = before.reaction & LEFT_BEHIND != 0;
            for output in &before.reaction(world).outputs {
                if later(before).has_lasted(rules, output.delay_ms) && before.is_yet_to_make(rules, output) {
                    self.change(output.change);
                }
            }
        }
        self.pending.is_left_behind = false;
    }

    /// What is dropped can begin again at once, or teleporting would disarm a bhop block.
    pub(super) fn drop_delayed_changes_to_player(&mut self) {
        let (world, rules) = (self.world, self.rules);
        for running in &mut self.state.running {
            let mut outputs = running.reaction(world).outputs.iter();
            if outputs
                .any(|output| running.is_yet_to_make(rules, output) && output.change.reaches_player(world))
            {
                running.reaction |= LEFT_BEHIND;
            }
        }
    }

    pub(super) fn react(&mut self, trigger: u16, moment: Moment) {
        self.react_where(trigger, |reaction| reaction.moment == moment);
    }

    pub(super) fn react_where(&mut self, trigger: u16, is_due: impl Fn(&Reaction) -> bool) {
        let Some(wiring) = self.world.triggers.items.get(usize::from(trigger)).map(|it| &it.wiring) else {
            return;
        };
        for (index, reaction) in wiring.reactions.iter().enumerate() {
            if is_due(reaction) {
                self.set_off(Running { trigger, reaction: index as u8, ticks: 0 });
            }
        }
    }

    pub(super) fn begin_routine(&mut self, routine: u16) {
        let is_left_behind = self.pending.is_left_behind && Change::Run(routine).reaches_player(self.world);
        let reaction = if is_left_behind { ROUTINE | LEFT_BEHIND } else { ROUTINE };
        self.set_off(Running { trigger: routine, reaction, ticks: 0 });
    }

    pub(super) fn cancel_routine(&mut self, routine: u16) {
        for list in [&mut self.state.running, &mut self.scratch.due] {
            list.retain(|it| (it.trigger, it.reaction & !LEFT_BEHIND) != (routine, ROUTINE));
        }
    }

    fn set_off(&mut self, new: Running) {
        if self.begin(new) {
            for output in new.reaction(self.world).outputs.iter().take_while(|output| output.delay_ms == 0) {
                self.change(output.change);
            }
        }
    }

    /// Begins a push's rest, unless it is resting.
    pub(super) fn begin_rest(&mut self, trigger: u16) -> bool {
        self.begin(Running { trigger, reaction: PUSH, ticks: 0 })
    }

    /// Begins a push's rest anew, and gives the ticks that the last one had lasted.
    pub(super) fn renew_rest(&mut self, trigger: u16) -> Option<u16> {
        let rest = self.state.running.iter_mut().find(|it| (it.trigger, it.reaction) == (trigger, PUSH));
        let ticks = rest.map(|rest| std::mem::take(&mut rest.ticks));
        self.begin_rest(trigger);
        ticks
    }

    /// A reaction runs whole or not at all, so that no change is left without the one that undoes it.
    fn begin(&mut self, new: Running) -> bool {
        let (world, rules, running) = (self.world, self.rules, &mut self.state.running);
        let reaction = new.reaction(world);
        let is_waiting = |old: &Running| {
            (old.trigger, old.reaction) == (new.trigger, new.reaction)
                && !old.has_lasted(rules, reaction.wait_ms)
        };
        if running.iter().any(is_waiting) {
            return false;
        }
        if reaction.wait_ms == 0 && reaction.last_delay_ms() == 0 {
            return true;
        }
        let only_waits = |old: &Running| old.has_lasted(rules, old.reaction(world).last_delay_ms());
        if running.len() == Reaction::MAX_RUNNING
            && let Some(oldest) = running.iter().position(only_waits)
        {
            running.remove(oldest);
        }
        running.try_push(new).is_none() || reaction.last_delay_ms() == 0
    }
}
