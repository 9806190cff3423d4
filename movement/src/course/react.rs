//! Runs a trigger's outputs, now or after their delays, for one player.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::wiring::{Change, Moment, Output, Reaction};
use crate::tick::Tick;
use crate::{Effect, Rules, State, World};

const HEALTH: u8 = 100;
/// Stands for a push's own effect, which rests as a reaction waits.
const PUSH: u8 = u8::MAX;
/// Marks a reaction that the player has teleported away from. Only its switches still change.
const LEFT_BEHIND: u8 = 0x40;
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
}

impl Traits {
    pub fn of(state: &State) -> Self {
        Self { gravity_scale: state.gravity_scale, time_scale: state.time_scale, labels: state.labels }
    }

    pub fn restore(self, state: &mut State) {
        (state.gravity_scale, state.time_scale, state.labels) =
            (self.gravity_scale, self.time_scale, self.labels);
    }

    pub fn is_valid(&self) -> bool {
        Change::Gravity(self.gravity_scale).is_valid() && Change::TimeScale(self.time_scale).is_valid()
    }
}

impl Running {
    pub(super) fn reaction(self, world: &World) -> &Reaction {
        let trigger = world.triggers.items.get(usize::from(self.trigger));
        trigger
            .and_then(|it| it.wiring.reactions.get(usize::from(self.reaction & !LEFT_BEHIND)))
            .unwrap_or(&PUSH_REST)
    }

    fn is_yet_to_make(self, rules: &Rules, output: &Output) -> bool {
        !self.has_lasted(rules, output.delay_ms)
            && (self.reaction & LEFT_BEHIND == 0 || output.change.is_switch())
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

    /// Whether a push, a booster or a jump pad acts on the player, or has just done so.
    pub(crate) fn is_boosted(&self, world: &World) -> bool {
        let is_pad = |&trigger: &u16| {
            let effect = world.triggers.items.get(usize::from(trigger)).map(|it| it.effect);
            matches!(effect, Some(Effect::JumpPad { .. } | Effect::Launch { .. }))
        };
        self.base_velocity != Vec3::ZERO
            || self.running.iter().any(|running| running.reaction(world).only_boosts())
            || self.touching.iter().any(is_pad)
    }
}

impl Tick<'_> {
    /// Makes the changes that fall due in this tick, those of the oldest reaction first.
    pub(super) fn continue_reactions(&mut self) {
        let (world, rules) = (self.world, self.rules);
        for before in std::mem::take(&mut self.state.running) {
            let now = Running { ticks: before.ticks.saturating_add(1), ..before };
            let reaction = now.reaction(world);
            for output in &reaction.outputs {
                if now.has_lasted(rules, output.delay_ms) && before.is_yet_to_make(rules, output) {
                    self.change(output.change);
                }
            }
            if !now.has_lasted(rules, reaction.wait_ms.max(reaction.last_delay_ms())) {
                self.state.running.push(now);
            }
        }
    }

    /// What is dropped can begin again at once, or teleporting would disarm a bhop block.
    pub(super) fn drop_delayed_changes_to_player(&mut self) {
        let (world, rules) = (self.world, self.rules);
        for running in &mut self.state.running {
            let mut outputs = running.reaction(world).outputs.iter();
            if outputs.any(|output| running.is_yet_to_make(rules, output) && !output.change.is_switch()) {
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
            if is_due(reaction) && self.begin(Running { trigger, reaction: index as u8, ticks: 0 }) {
                for output in reaction.outputs.iter().take_while(|output| output.delay_ms == 0) {
                    self.change(output.change);
                }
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

    fn change(&mut self, change: Change) {
        let state = &mut *self.state;
        match change {
            Change::Boost(velocity) => self.boost = velocity,
            Change::Gravity(factor) => state.gravity_scale = factor,
            Change::TimeScale(factor) => state.time_scale = factor,
            Change::Label(label, value) => state.labels[label as usize] = value,
            Change::Enable(owner) if owner.is_on(state.switches) => {}
            Change::Disable(owner) if !owner.is_on(state.switches) => {}
            Change::Enable(owner) | Change::Disable(owner) | Change::Toggle(owner) => {
                state.switches ^= owner.bit();
            }
            Change::Damage(_) if state.damage >= HEALTH => {}
            Change::Damage(amount) => state.damage = state.damage.saturating_add_signed(amount),
        }
    }

    pub(super) fn is_dead(&self) -> bool {
        self.state.damage >= HEALTH
    }

    /// Finishes what the tick's changes began. `switches` is as it was before them.
    pub(super) fn settle_changes(&mut self, switches: u128) {
        if self.is_dead() {
            return self.restart();
        }
        if self.boost != Vec3::ZERO {
            self.state.velocity += self.boost * (1.0 + self.dt / 2.0);
        }
        if self.state.switches != switches {
            // The floor may have gone, or a wall have come where the player is.
            self.state.displaced = true;
            if self.is_solid(self.state.stance(), self.state.position) {
                self.state.place(self.world, self.rules, self.state.position);
            }
        }
    }
}
