//! Follows outputs through relays to the inputs that they reach.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ptr;

use super::entity::{Entity, Output};
use super::links::Links;
use super::{Scene, classes};
use crate::Game;

const MAX_RELAY_DEPTH: usize = 8;
/// Bounds the work on a map whose relays multiply each other's outputs.
const MAX_STEPS: usize = 1 << 20;
/// The input that stands for being another entity's `target`, which is all that GoldSrc has.
pub const USE: &str = "use";
pub const NOT_SUPPORTED: &str = "not supported";

/// An output as it arrives.
#[derive(Clone, Copy)]
pub struct Signal<'a> {
    pub sender: &'a Entity,
    pub output: &'a Output,
    /// `None` is the player.
    pub receiver: Option<&'a Entity>,
    /// In seconds, with that of every relay on the way.
    pub delay: f64,
}

pub struct Signals<'a> {
    scene: &'a Scene<'a>,
    pub links: &'a Links<'a>,
    /// For each output that can fire, why it has no effect, or `None` if it has.
    fates: RefCell<HashMap<*const Output, Option<&'static str>>>,
    steps: Cell<usize>,
}

impl<'a> Signals<'a> {
    pub fn new(scene: &'a Scene<'a>, links: &'a Links<'a>) -> Self {
        Self { scene, links, fates: RefCell::default(), steps: Cell::new(0) }
    }

    /// What these events of an entity lead to that can reach a player, soonest first. For an event that happens
    /// only `once`, limits on firing do not matter.
    pub fn of(&self, entity: &'a Entity, events: &[&str], once: bool) -> Vec<Signal<'a>> {
        let mut signals = Vec::new();
        self.follow(&mut vec![entity], events, 0.0, once, &mut signals);
        signals.sort_by(|a, b| a.delay.total_cmp(&b.delay));
        signals
    }

    fn follow(
        &self,
        path: &mut Vec<&'a Entity>,
        events: &[&str],
        delay: f64,
        once: bool,
        signals: &mut Vec<Signal<'a>>,
    ) {
        let sender = path[path.len() - 1];
        for output in sender.outputs.iter().take_while(|_| self.step()) {
            if !events.contains(&output.event.as_str()) || output.is_cosmetic() {
                continue;
            }
            let signal = Signal { sender, output, receiver: None, delay: delay + output.delay.max(0.0) };
            if output.is_for_player() {
                signals.extend(self.links.matters(output).then_some(signal));
                continue;
            }
            for receiver in self.scene.receivers(sender, output).take_while(|_| self.step()) {
                let is_script = ["command", "runscriptcode"].contains(&output.input.as_str());
                if !is_script && !self.links.is_relevant(receiver) {
                    continue;
                }
                let can_follow =
                    path.len() <= MAX_RELAY_DEPTH && path.iter().all(|it| it.id() != receiver.id());
                let first = signals.len();
                if let Some(event) = self.passed_on(receiver, output, once).filter(|_| can_follow) {
                    path.push(receiver);
                    self.follow(path, &[&event], signal.delay, once, signals);
                    path.pop();
                    let is_loop = |it: &Signal| it.receiver.is_some_and(|it| it.id() == receiver.id());
                    if !signals[first..].iter().any(is_loop) {
                        self.carry(output);
                        continue;
                    }
                }
                signals.truncate(first);
                signals.push(Signal { receiver: Some(receiver), ..signal });
            }
        }
    }

    /// The event that an input fires, if it does so whatever has gone before.
    fn passed_on(&self, receiver: &Entity, output: &Output, once: bool) -> Option<String> {
        let is_always_passed = (once || output.times.is_none()) && output.while_aimed_at.is_none();
        if let Some(number) = output.input.strip_prefix("fireuser") {
            return is_always_passed.then(|| format!("onuser{number}"));
        }
        let is_stateless = once
            || !is_removed_on_firing(receiver)
                && !self.links.receives(receiver, &["cancelpending", "disable", "kill", "toggle"]);
        let is_fired = is_relay(receiver) && [USE, "trigger"].contains(&output.input.as_str());
        (is_always_passed && is_fired && is_stateless && !receiver.is_set("startdisabled"))
            .then(|| "ontrigger".into())
    }

    fn step(&self) -> bool {
        self.spend(1)
    }

    /// False once the work that a map may cause has been done.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.replace(self.steps.get() + steps) < MAX_STEPS
    }

    /// Records that an output has its effect in the baked map.
    pub fn carry(&self, output: &Output) {
        self.fates.borrow_mut().insert(output, None);
    }

    /// Records why it has none on one receiver.
    pub fn drop(&self, output: &Output, fate: &'static str) {
        self.fates.borrow_mut().entry(output).or_insert(Some(fate));
    }

    /// Counts the outputs that could reach a player and do not. One whose event never comes is no fault of ours.
    pub fn note_the_rest(&self) {
        let (scene, fates) = (self.scene, self.fates.borrow());
        if self.steps.get() > MAX_STEPS {
            scene.notes.say(format!("the outputs take more than the limit of {MAX_STEPS} steps to follow"));
        }
        for entity in scene.entities {
            for output in entity.outputs.iter().filter(|output| self.links.matters(output)) {
                let (thing, fate) = match (fates.get(&ptr::from_ref(output)), output.input.as_str()) {
                    (Some(None), _) => continue,
                    (None, _) if classes::knows_event(entity, &output.event) => continue,
                    (None, _) => (format!("{} {}", entity.class, output.event), NOT_SUPPORTED),
                    (Some(Some(fate)), USE) if scene.game != Game::Source => {
                        (format!("{} target", entity.class), *fate)
                    }
                    (Some(Some(fate)), input @ ("addoutput" | "command")) => {
                        (format!("output {input} {}", output.added().0), *fate)
                    }
                    (Some(Some(fate)), input) => (format!("output {input}"), *fate),
                };
                scene.notes.count_at(entity, thing.trim_end(), fate);
            }
        }
    }
}

pub fn is_relay(entity: &Entity) -> bool {
    const CLASSES: &[&str] = &[
        "game_counter_set",
        "logic_relay",
        "multi_manager",
        "target_delay",
        "target_relay",
        "trigger_changetarget",
        "trigger_relay",
    ];
    CLASSES.contains(&entity.class.as_str())
}

pub fn is_removed_on_firing(relay: &Entity) -> bool {
    ["logic_relay", "trigger_relay", "game_counter_set"].contains(&relay.class.as_str()) && relay.has_flag(1)
}
