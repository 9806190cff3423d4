//! Map logic with a memory: counters, branches, timers and the like all become routines over a few quantities.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::tick::Tick;
use crate::{Buttons, Event, Label, Owner, Reaction, State, World};

/// What [`Change::Run`] runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Routine {
    pub tests: Vec<Test>,
    /// For when all tests hold. Its moment is not used.
    pub reaction: Reaction,
    /// The routine for when one does not.
    pub otherwise: Option<u16>,
    /// It can lead to a change to the player, other than by starting a timer.
    pub reaches_player: bool,
}

/// A whole number that each player has their own of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub start: i16,
    pub min: i16,
    pub max: i16,
    /// Where its field begins, among the bits of [`Variable::WORDS`] words. It lies within one.
    pub bit: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantity {
    Constant(i32),
    Variable(u8),
    /// 1 while it is on.
    Switch(Owner),
    Label(Label),
    /// Of a moving brush.
    Time(u16),
    Rate(u16),
    /// One coordinate of the player, in whole units.
    Feet(u8),
    /// 1 if any of these keys went down in this tick.
    Pressed(Buttons),
    /// 1 if the player jumped in this tick.
    Jumped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub left: Quantity,
    pub relation: Relation,
    pub right: Quantity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Is,
    IsNot,
    Below,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Set,
    Add,
    Subtract,
    Multiply,
    /// By 0 it changes nothing.
    Divide,
}

impl Routine {
    pub const MAX_COUNT: usize = 16_384;
    pub const MAX_TESTS: usize = 32;
    /// The most that run in one tick, so that a loop without a delay ends.
    pub const MAX_IN_A_TICK: u16 = 256;

    pub(crate) fn is_valid(&self) -> bool {
        self.tests.len() <= Self::MAX_TESTS && self.reaction.is_valid()
    }
}

impl Variable {
    /// Of 64 bits each, for all of a map's variables.
    pub const WORDS: usize = 4;

    /// In bits.
    pub fn width(&self) -> u32 {
        u16::BITS - self.max.abs_diff(self.min).leading_zeros()
    }

    pub(crate) fn is_valid(&self) -> bool {
        (self.min..=self.max).contains(&self.start) && u32::from(self.bit % 64) + self.width() <= 64
    }

    fn read(&self, words: &[u64; Self::WORDS]) -> i16 {
        let field = words[usize::from(self.bit / 64)] >> (self.bit % 64) & ((1 << self.width()) - 1);
        self.min.wrapping_add_unsigned(field as u16 ^ self.start.abs_diff(self.min))
    }

    fn write(&self, words: &mut [u64; Self::WORDS], value: i16) {
        let change = self.read(words).abs_diff(self.min) ^ value.clamp(self.min, self.max).abs_diff(self.min);
        words[usize::from(self.bit / 64)] ^= u64::from(change) << (self.bit % 64);
    }
}

/// What tests can see.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub world: &'a World,
    pub state: &'a State,
    pub pressed: Buttons,
    pub events: &'a [Event],
}

impl Facts<'_> {
    fn value(&self, quantity: Quantity) -> i32 {
        let (extras, state) = (&self.world.extras, self.state);
        let playhead = |at: u16| {
            let brush = extras.brushes.get(usize::from(at));
            brush.map(|brush| brush.playhead(at, state.switches, &state.map)).unwrap_or_default()
        };
        match quantity {
            Quantity::Constant(value) => value,
            Quantity::Variable(at) => {
                extras.variables.get(usize::from(at)).map_or(0, |it| it.read(&state.map.values).into())
            }
            Quantity::Switch(owner) => owner.is_on(state.switches).into(),
            Quantity::Label(label) => state.labels[label as usize].into(),
            Quantity::Time(brush) => playhead(brush).time as i32,
            Quantity::Rate(brush) => playhead(brush).rate.into(),
            Quantity::Feet(axis) => state.position[usize::from(axis % 3)] as i32,
            Quantity::Pressed(keys) => self.pressed.intersects(keys).into(),
            Quantity::Jumped => self.events.contains(&Event::Jump).into(),
        }
    }

    pub fn pass(&self, tests: &[Test]) -> bool {
        tests.iter().all(|test| {
            let (left, right) = (self.value(test.left), self.value(test.right));
            match test.relation {
                Relation::Is => left == right,
                Relation::IsNot => left != right,
                Relation::Below => left < right,
                Relation::Above => left > right,
            }
        })
    }
}

impl Tick<'_> {
    pub(super) fn facts(&self) -> Facts<'_> {
        let events = self.scratch.events.as_slice();
        Facts { world: self.world, state: self.state, pressed: self.input.pressed, events }
    }

    pub(super) fn run_routine(&mut self, first: u16) {
        let mut next = Some(first);
        while let Some(at) = next.filter(|_| self.pending.routines_run < Routine::MAX_IN_A_TICK) {
            let Some(routine) = self.world.extras.routines.get(usize::from(at)) else { return };
            self.pending.routines_run += 1;
            if self.facts().pass(&routine.tests) {
                return self.begin_routine(at);
            }
            next = routine.otherwise;
        }
    }

    /// Only variables and rates can be assigned to.
    pub(super) fn assign(&mut self, to: Quantity, operation: Operation, operand: Quantity) {
        let (old, operand) = (self.facts().value(to), self.facts().value(operand));
        let new = match operation {
            Operation::Set => operand,
            Operation::Add => old.saturating_add(operand),
            Operation::Subtract => old.saturating_sub(operand),
            Operation::Multiply => old.saturating_mul(operand),
            Operation::Divide => old.checked_div(operand).unwrap_or(old),
        };
        let new = new.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        match to {
            Quantity::Variable(variable) => self.set_variable(variable, new),
            Quantity::Rate(brush) => self.set_rate(brush, new),
            _ => {}
        }
    }

    fn set_variable(&mut self, variable: u8, value: i16) {
        if let Some(variable) = self.world.extras.variables.get(usize::from(variable)) {
            variable.write(&mut self.state.map.values, value);
        }
    }

    /// `used` has a bit for each that has had its turn in this round.
    pub(super) fn pick(&mut self, first: u16, count: u8, used: Option<u8>) {
        let all = (1u32 << count) - 1;
        let taken = used.map_or(0, |used| self.facts().value(Quantity::Variable(used)) as u32 & all);
        let taken = if taken == all { 0 } else { taken };
        let turn = self.random() % u64::from((all ^ taken).count_ones());
        let Some(choice) = (0..count).filter(|at| taken >> at & 1 == 0).nth(turn as usize) else { return };
        if let Some(used) = used {
            self.set_variable(used, (taken | 1 << choice) as i16);
        }
        self.run_routine(first.saturating_add(choice.into()));
    }

    /// Seeded from the state, so that prediction and replays draw the same.
    fn random(&self) -> u64 {
        let Vec3 { x, y, z } = self.state.position;
        let seeds = [x.to_bits(), y.to_bits(), z.to_bits(), self.pending.routines_run.into()];
        seeds.into_iter().fold(self.state.map.clock, |hash, seed| {
            let hash = (hash ^ u64::from(seed)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            hash ^ hash >> 32
        })
    }
}
