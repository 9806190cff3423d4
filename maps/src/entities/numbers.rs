//! The numbers that counters and comparisons hold, and the least range that each needs.

use std::ops::RangeInclusive;

use surfd_movement::Quantity;

use super::Entity;
use super::program::ANY_NUMBER;
use super::reactions::Reactor;
use super::signals::{Signal, USE};
use crate::text;

/// A value that has been passed on more often than this may be any.
const MAX_PASSES: u8 = 2;
/// Likewise one with more inputs than this.
const MAX_INPUTS: usize = 128;

pub fn whole(entity: &Entity, key: &str) -> i16 {
    entity.number(key).unwrap_or(0.0).round() as i16
}

fn start(entity: &Entity) -> Option<i16> {
    match entity.class.as_str() {
        "math_counter" => Some(whole(entity, "startvalue")),
        "logic_compare" => Some(whole(entity, "initialvalue")),
        "game_counter" => Some(whole(entity, "frags")),
        "game_zone_player" => Some(0),
        _ => None,
    }
}

impl Reactor<'_, '_> {
    /// The number that a counter, a comparison or a zone holds.
    pub fn value(&mut self, entity: &Entity) -> Option<Quantity> {
        let (start, range) = (start(entity)?, self.range(entity, MAX_PASSES));
        self.program.variable(format!("value {:?}", entity.id()), start, range)
    }

    /// The number that a comparison compares with.
    pub fn compared(&mut self, entity: &Entity) -> Option<Quantity> {
        let start = whole(entity, "comparevalue");
        let range = self.range_of_settings(entity, start, &["setcomparevalue"], MAX_PASSES);
        if range.start() == range.end() {
            return Some(Quantity::Constant(start.into()));
        }
        self.program.variable(format!("compared {:?}", entity.id()), start, range)
    }

    /// An output's parameter, or without one the value that its sender passes on. Fractions are not supported.
    pub fn operand(&mut self, signal: &Signal) -> Option<Quantity> {
        match signal.output.parameter.trim() {
            "" if start(signal.sender).is_some() => self.value(signal.sender),
            "" => Some(Quantity::Constant(0)),
            text => text::number(text).filter(|it| it.fract() == 0.0).map(|it| Quantity::Constant(it as i32)),
        }
    }

    fn range(&self, entity: &Entity, passes: u8) -> RangeInclusive<i16> {
        match (whole(entity, "min"), whole(entity, "max")) {
            _ if entity.class == "game_zone_player" => 0..=1,
            (0, 0)
                if self.signals.links.receives(entity, &["add", "subtract", "multiply", "divide", USE]) =>
            {
                ANY_NUMBER
            }
            (0, 0) => {
                let inputs = ["setvalue", "setvaluenofire", "setvaluecompare"];
                self.range_of_settings(entity, start(entity).unwrap_or(0), &inputs, passes)
            }
            (min, max) => min.min(max)..=min.max(max),
        }
    }

    /// Around the start, and all that these inputs can give.
    fn range_of_settings(
        &self,
        entity: &Entity,
        start: i16,
        inputs: &[&str],
        passes: u8,
    ) -> RangeInclusive<i16> {
        let incoming = self.signals.links.to(entity);
        if incoming.len() > MAX_INPUTS || !self.signals.spend(incoming.len() / 16) {
            return ANY_NUMBER;
        }
        let settings = incoming.iter().filter(|(_, output)| inputs.contains(&output.input.as_str()));
        let ranges = settings.map(|(sender, output)| match text::number(output.parameter.trim()) {
            Some(number) => number as i16..=number as i16,
            None => passes.checked_sub(1).map_or(ANY_NUMBER, |passes| self.range(sender, passes)),
        });
        ranges.fold(start..=start, |all, it| *all.start().min(it.start())..=*all.end().max(it.end()))
    }
}
