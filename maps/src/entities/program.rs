//! The routines and variables that a map's logic becomes.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use surfd_movement::{
    Change, Moment, Operation, Output, Owner, Quantity, Reaction, Relation, Routine, Test, Variable,
};

use crate::notes::Notes;

/// In seconds.
pub const LONGEST_DELAY: f64 = 60.0;
pub const ANY_NUMBER: RangeInclusive<i16> = i16::MIN..=i16::MAX;
/// Running it does nothing.
const NO_ROUTINE: u16 = u16::MAX;

pub struct Program<'a> {
    pub routines: Vec<Routine>,
    pub variables: Vec<Variable>,
    /// Equal routines are one.
    numbers: HashMap<String, u16>,
    variable_numbers: HashMap<String, u8>,
    /// Of each word that holds variables.
    used_bits: [u32; Variable::WORDS],
    /// Bounds the work on a map that asks for the same ones over and over.
    tries: Range<usize>,
    notes: &'a Notes,
}

pub fn milliseconds(seconds: f64) -> u16 {
    (seconds.clamp(0.0, LONGEST_DELAY) * 1000.0).round() as u16
}

pub fn at_once(changes: impl IntoIterator<Item = Change>) -> Vec<Output> {
    changes.into_iter().map(|change| Output { delay_ms: 0, change }).collect()
}

pub fn test(left: Quantity, relation: Relation, right: impl Into<i64>) -> Test {
    Test {
        left,
        relation,
        right: Quantity::Constant(right.into().clamp(i32::MIN.into(), i32::MAX.into()) as i32),
    }
}

pub fn is_on(switch: Owner) -> Test {
    test(Quantity::Switch(switch), Relation::Is, 1)
}

pub fn is_off(switch: Owner) -> Test {
    test(Quantity::Switch(switch), Relation::Is, 0)
}

pub fn set(to: Quantity, value: i32) -> Change {
    Change::Assign { to, operation: Operation::Set, operand: Quantity::Constant(value) }
}

fn routine(tests: Vec<Test>, outputs: Vec<Output>, otherwise: Option<u16>) -> Routine {
    Routine {
        tests,
        reaction: Reaction { moment: Moment::Enter, wait_ms: 0, outputs },
        otherwise,
        reaches_player: false,
    }
}

impl<'a> Program<'a> {
    pub fn new(notes: &'a Notes) -> Self {
        let (numbers, variable_numbers) = Default::default();
        Self {
            routines: Vec::new(),
            variables: Vec::new(),
            numbers,
            variable_numbers,
            used_bits: [0; _],
            tries: 0..16 * Routine::MAX_COUNT,
            notes,
        }
    }

    /// A new routine, whose outputs may be filled in later.
    pub fn push(&mut self, outputs: Vec<Output>) -> u16 {
        if self.routines.len() == Routine::MAX_COUNT {
            return self.refuse();
        }
        self.routines.push(routine(Vec::new(), outputs, None));
        self.routines.len() as u16 - 1
    }

    fn refuse(&self) -> u16 {
        self.notes.say(format!("the map's logic is past the limit of {} routines", Routine::MAX_COUNT));
        NO_ROUTINE
    }

    pub fn fill(&mut self, number: u16, outputs: Vec<Output>) {
        if let Some(routine) = self.routines.get_mut(usize::from(number)) {
            routine.reaction.outputs = outputs;
        }
    }

    fn add(&mut self, mut new: Routine) -> u16 {
        if new.tests.len() > Routine::MAX_TESTS || new.reaction.outputs.len() > Reaction::MAX_OUTPUTS {
            self.notes
                .say(format!("an entity depends on more than the limit of {} others", Routine::MAX_TESTS));
            new.tests.truncate(Routine::MAX_TESTS);
            new.reaction.outputs.truncate(Reaction::MAX_OUTPUTS);
        }
        if self.tries.next().is_none() {
            return self.refuse();
        }
        let key = format!("{new:?}");
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        let number = self.push(Vec::new());
        if let Some(routine) = self.routines.get_mut(usize::from(number)) {
            *routine = new;
            self.numbers.insert(key, number);
        }
        number
    }

    /// The routine that makes these changes after a delay.
    pub fn after(&mut self, seconds: f64, changes: impl IntoIterator<Item = Change>) -> u16 {
        let outputs = changes.into_iter().map(|change| Output { delay_ms: milliseconds(seconds), change });
        self.add(routine(Vec::new(), outputs.collect(), None))
    }

    /// These changes, if all the tests hold.
    pub fn when(&mut self, tests: Vec<Test>, changes: Vec<Change>) -> Vec<Change> {
        if tests.is_empty() { changes } else { self.choose(vec![(tests, changes)]) }
    }

    /// The changes of the first case whose tests all hold.
    pub fn choose(&mut self, mut cases: Vec<(Vec<Test>, Vec<Change>)>) -> Vec<Change> {
        while cases.pop_if(|(_, changes)| changes.is_empty()).is_some() {}
        let add = |otherwise, (tests, changes)| Some(self.add(routine(tests, at_once(changes), otherwise)));
        Vec::from_iter(cases.into_iter().rev().fold(None, add).map(Change::Run))
    }

    /// One of these at random. `used` is the variable that keeps one from coming twice in a round.
    pub fn pick(&mut self, cases: Vec<Vec<Change>>, used: Option<u8>) -> Vec<Change> {
        let (count, numbers) = (cases.len() as u8, cases.into_iter().map(|case| self.push(at_once(case))));
        Vec::from_iter(numbers.min().map(|first| Change::Pick { first, count, used }))
    }

    /// The variable of this key, which is made the first time. `None` once there is no room.
    pub fn variable(&mut self, key: String, start: i16, range: RangeInclusive<i16>) -> Option<Quantity> {
        if let Some(&number) = self.variable_numbers.get(&key) {
            return Some(Quantity::Variable(number));
        }
        let (min, max) = range.into_inner();
        let new = Variable { start: start.clamp(min, max), min, max, bit: 0 };
        let room =
            self.used_bits.iter_mut().zip(0..).find(|(used, _)| **used + new.width().max(1) <= u64::BITS);
        let Some((used, word)) = room else {
            self.notes.say(format!("the map's numbers are past the limit of {} bits", 64 * Variable::WORDS));
            return None;
        };
        let number = self.variables.len() as u8;
        self.variables.push(Variable { bit: (word * u64::BITS + *used) as u8, ..new });
        *used += new.width().max(1);
        self.variable_numbers.insert(key, number);
        Some(Quantity::Variable(number))
    }

    /// Works out which routines can lead to a change to the player. The way through `timers` does not count.
    pub fn mark_reach(&mut self, timers: &[u16]) {
        let (mut callers, mut waiting) = (vec![Vec::new(); self.routines.len()], Vec::new());
        for (number, routine) in self.routines.iter().enumerate() {
            let mut called = Vec::from_iter(routine.otherwise);
            for Output { change, .. } in &routine.reaction.outputs {
                called.extend(change.routines());
                waiting.extend((!change.is_on_map()).then_some(number));
            }
            for callee in called {
                callers.get_mut(usize::from(callee)).into_iter().for_each(|it| it.push(number));
            }
        }
        while let Some(number) = waiting.pop() {
            if !self.routines[number].reaches_player && !timers.contains(&(number as u16)) {
                self.routines[number].reaches_player = true;
                waiting.extend(&callers[number]);
            }
        }
    }
}
