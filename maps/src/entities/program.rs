//! The routines and variables that a map's logic becomes.

use std::collections::HashMap;
use std::ops::Range;

use surfd_movement::{
    Change, Moment, Operation, Output, Owner, Quantity, Reaction, Relation, Routine, Test, Variable,
};

use crate::notes::Notes;

/// In seconds.
pub const LONGEST_DELAY: f64 = 60.0;
/// Running it does nothing.
const NO_ROUTINE: u16 = u16::MAX;

pub struct Program<'a> {
    pub routines: Vec<Routine>,
    pub variables: Vec<Variable>,
    /// Equal routines are one.
    numbers: HashMap<String, u16>,
    variable_numbers: HashMap<String, u8>,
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
    Routine { tests, reaction: Reaction { moment: Moment::Enter, wait_ms: 0, outputs }, otherwise }
}

impl<'a> Program<'a> {
    pub fn new(notes: &'a Notes) -> Self {
        let (numbers, variable_numbers) = Default::default();
        Self {
            routines: Vec::new(),
            variables: Vec::new(),
            numbers,
            variable_numbers,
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

    /// The variable of this key, which is made as `new` the first time. `None` once they have run out.
    pub fn variable(&mut self, key: String, new: Variable) -> Option<u8> {
        if !self.variable_numbers.contains_key(&key) && self.variables.len() == Variable::MAX_COUNT {
            self.notes.say(format!("the map's logic is past the limit of {} variables", Variable::MAX_COUNT));
            return None;
        }
        Some(*self.variable_numbers.entry(key).or_insert_with(|| {
            self.variables.push(Variable { start: new.start.clamp(new.min, new.max), ..new });
            (self.variables.len() - 1) as u8
        }))
    }

    /// One without limits of its own.
    pub fn free_variable(&mut self, key: String, start: i16) -> Option<Quantity> {
        self.variable(key, Variable { start, min: i16::MIN, max: i16::MAX }).map(Quantity::Variable)
    }
}
