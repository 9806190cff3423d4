//! Follows outputs through relays to the inputs that they reach.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ptr;

use super::entity::{Entity, Output};
use super::{Scene, timer};
use crate::Game;
use crate::text;

const MAX_RELAY_DEPTH: usize = 8;
/// Bounds the work on a map whose relays multiply each other's outputs.
const MAX_STEPS: usize = 1 << 20;
/// The input that stands for being another entity's `target`, which is all that GoldSrc has.
pub const USE: &str = "use";

/// An output as it arrives.
pub struct Signal<'a> {
    pub output: &'a Output,
    /// `None` is the player.
    pub receiver: Option<&'a Entity>,
    /// In seconds, with that of every relay on the way.
    pub delay: f64,
    /// In the game, it or something on the way fires only so many times.
    pub is_limited: bool,
}

pub struct Signals<'a> {
    scene: &'a Scene<'a>,
    carried: RefCell<HashSet<*const Output>>,
    steps: Cell<usize>,
}

impl<'a> Signals<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { scene, carried: RefCell::default(), steps: Cell::new(0) }
    }

    /// What these events of an entity lead to, soonest first.
    pub fn of(&self, entity: &'a Entity, events: &[&str]) -> Vec<Signal<'a>> {
        let mut signals = Vec::new();
        self.follow(&mut vec![entity], events, 0.0, &mut signals);
        signals.sort_by(|a, b| a.delay.total_cmp(&b.delay));
        signals
    }

    fn follow(&self, path: &mut Vec<&'a Entity>, events: &[&str], delay: f64, signals: &mut Vec<Signal<'a>>) {
        let sender = path[path.len() - 1];
        for output in sender.outputs.iter().take_while(|_| self.step()) {
            if !events.contains(&output.event.as_str()) {
                continue;
            }
            let delay = delay + output.delay.max(0.0);
            let receivers: Vec<_> = match output.target.as_str() {
                "!activator" | "!player" | "player" => vec![None],
                "!self" | "!caller" => vec![Some(sender)],
                name => self.scene.matching(name).take_while(|_| self.step()).map(Some).collect(),
            };
            for receiver in receivers {
                match receiver.filter(|entity| is_relay(entity) && [USE, "trigger"].contains(&&*output.input))
                {
                    None => {
                        signals.push(Signal { output, receiver, delay, is_limited: output.times.is_some() })
                    }
                    Some(relay)
                        if path.len() > MAX_RELAY_DEPTH || path.iter().any(|&it| ptr::eq(it, relay)) => {}
                    Some(relay) if relay.is_set("startdisabled") => {}
                    Some(relay) => {
                        self.carry(output);
                        path.push(relay);
                        let first = signals.len();
                        self.follow(path, &["ontrigger"], delay, signals);
                        let is_limited = output.times.is_some() || is_removed_on_firing(relay);
                        signals[first..].iter_mut().for_each(|signal| signal.is_limited |= is_limited);
                        path.pop();
                    }
                }
            }
        }
    }

    fn step(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) < MAX_STEPS
    }

    /// Records that an output has its effect in the baked map.
    pub fn carry(&self, output: &Output) {
        self.carried.borrow_mut().insert(output);
    }

    /// Counts every other output.
    pub fn note_the_rest(&self) {
        let (notes, carried) = (self.scene.notes, self.carried.borrow());
        if self.steps.get() > MAX_STEPS {
            notes.say(format!("the outputs take more than the limit of {MAX_STEPS} steps to follow"));
        }
        for entity in self.scene.entities {
            for output in entity.outputs.iter().filter(|&output| !carried.contains(&ptr::from_ref(output))) {
                let first_word = output.parameter.split_whitespace().next().unwrap_or_default();
                let thing = match output.input.as_str() {
                    USE if self.scene.game == Game::GoldSrc => format!("{} target", entity.class),
                    input @ ("addoutput" | "command") => {
                        format!("output {input} {}", first_word.to_lowercase())
                    }
                    input => format!("output {input}"),
                };
                notes.count_at(entity, thing.trim_end(), "not supported");
            }
        }
    }
}

fn is_relay(entity: &Entity) -> bool {
    matches!(entity.class.as_str(), "logic_relay" | "trigger_relay" | "multi_manager")
}

fn is_removed_on_firing(relay: &Entity) -> bool {
    relay.class != "multi_manager" && relay.has_flag(1)
}

/// Writes GoldSrc's `target` and `killtarget` keys as outputs. The machinery behind a timer button is left alone.
pub fn connect_targets(entities: &mut [Entity]) {
    for entity in entities.iter_mut().filter(|entity| timer::named_zone(entity).is_none()) {
        // Editors leave out a value of 0, which for a relay means "off".
        let state =
            entity.get("triggerstate").unwrap_or(if entity.class == "trigger_relay" { "0" } else { "" });
        let output = |event: &str, target: &str, input: &str, delay| Output {
            event: event.into(),
            target: target.to_ascii_lowercase(),
            input: input.into(),
            parameter: state.into(),
            delay,
            times: None,
        };
        let targets = |event| {
            let delay = entity.number("delay").unwrap_or(0.0);
            let named = |(key, input)| Some(output(event, entity.get(key)?, input, delay));
            [("killtarget", "kill"), ("target", USE)].into_iter().filter_map(named).collect()
        };
        let outputs: Vec<_> = match entity.class.as_str() {
            "trigger_multiple" | "trigger_once" | "trigger_relay" => targets("ontrigger"),
            "func_button" | "func_rot_button" => targets("onpressed"),
            // Each key is a target, with `#1` and so on after a repeated one, and each value its delay.
            "multi_manager" => entity
                .keys()
                .filter(|(key, _)| {
                    !["classname", "targetname", "origin", "angles", "spawnflags", "wait"].contains(key)
                })
                .filter_map(|(key, delay)| {
                    Some(output("ontrigger", key.split('#').next()?, USE, text::number(delay)?))
                })
                .collect(),
            _ => continue,
        };
        entity.outputs.extend(outputs);
    }
}
