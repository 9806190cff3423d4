//! Which triggers and brushes are on as the map starts, and which of them a player can switch.

use std::collections::{HashMap, HashSet};

use surfd_movement::{Change, Owner};

use super::entity::{Entity, Id};
use super::links::Links;
use super::obstacles::is_breakable;
use super::signals::{Signal, USE};
use super::{Scene, timer};
use crate::Game;

pub const LOCKED: u32 = 2048;
/// Those that can turn a switch.
pub const INPUTS: &[&str] = &["disable", "enable", "kill", "killhierarchy", "lock", "toggle", "unlock", USE];

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    On,
    Off,
    Over,
}

impl Turn {
    /// What a signal does to its receiver, if that can be switched.
    pub fn of(signal: &Signal) -> Option<Self> {
        let (entity, output) = (signal.receiver?, signal.output);
        let is_button = timer::is_button(entity);
        let class = entity.class.as_str();
        if !(is_button || has_switch(entity)) {
            return (output.input.starts_with("kill") && class != "logic_timer").then_some(Self::Off);
        }
        match (output.input.as_str(), class, output.parameter.as_str()) {
            ("kill" | "killhierarchy", ..) => Some(Self::Off),
            ("lock", ..) if is_button => Some(Self::Off),
            ("unlock", ..) if is_button => Some(Self::On),
            _ if is_button => None,
            ("enable", ..) | (USE, "func_wall_toggle", "1") => Some(Self::On),
            ("disable", ..) | (USE, "func_wall_toggle", "0") => Some(Self::Off),
            ("toggle", ..) | (USE, "func_wall_toggle" | "trigger_push" | "trigger_hurt", _) => {
                Some(Self::Over)
            }
            _ => None,
        }
    }

    pub fn change(self, switch: Owner) -> Change {
        match self {
            Self::On => Change::Enable(switch),
            Self::Off => Change::Disable(switch),
            Self::Over => Change::Toggle(switch),
        }
    }
}

/// It can be enabled and disabled. Anything can be killed.
fn has_switch(entity: &Entity) -> bool {
    let class = entity.class.as_str();
    ["func_wall_toggle", "logic_relay", "math_counter"].contains(&class)
        || class.starts_with("trigger_")
        || (class == "func_brush" && entity.number("solidity") != Some(2.0))
}

/// It switches itself off as it fires.
pub fn fires_once(entity: &Entity) -> bool {
    entity.class == "trigger_once"
        || (entity.class == "trigger_multiple" && entity.number("wait").is_some_and(|wait| wait < 0.0))
}

/// Entities of one class that start alike, and are sent the same at the same moments, share a switch.
#[derive(PartialEq, Eq, Hash)]
enum Group {
    Alike(String, bool, usize),
    Alone(Id),
    /// Something else that an entity remembers, or the whole map.
    Private(Option<Id>, String),
}

pub struct Switches<'a> {
    scene: &'a Scene<'a>,
    /// The same number for entities that are sent the same.
    histories: HashMap<Id, usize>,
    opening: HashMap<Id, bool>,
    owners: HashMap<Group, Owner>,
    refused: HashSet<Id>,
}

impl<'a> Switches<'a> {
    pub fn new(scene: &'a Scene<'a>, links: &Links) -> Self {
        let mut numbers = HashMap::new();
        let history = |entity: &Entity| {
            let sent = links.to(entity).iter().filter(|(_, it)| INPUTS.contains(&it.input.as_str())).map(
                |&(sender, it)| {
                    // Two outputs that toggle one switch would undo each other.
                    let own = ["toggle", USE].contains(&it.input.as_str()).then(|| std::ptr::from_ref(it));
                    (sender.id(), own, &it.event, &it.input, it.delay.to_bits(), it.times, &it.while_aimed_at)
                },
            );
            let count = numbers.len();
            (entity.id(), *numbers.entry(Vec::from_iter(sent)).or_insert(count))
        };
        let histories = scene.entities.iter().filter(|it| links.receives(it, INPUTS)).map(history).collect();
        Self { scene, histories, opening: HashMap::new(), owners: HashMap::new(), refused: HashSet::new() }
    }

    pub fn starts_on(&self, entity: &Entity) -> bool {
        let starts_off = match (self.scene.game, entity.class.as_str()) {
            (_, "func_wall_toggle") | (Game::Quake3, "trigger_hurt") => entity.has_flag(1),
            (Game::GoldSrc, "trigger_push" | "trigger_hurt") => entity.has_flag(2),
            (Game::Source, _) if timer::is_button(entity) => entity.has_flag(LOCKED),
            _ => has_switch(entity) && entity.is_set("startdisabled"),
        };
        self.opening.get(&std::ptr::from_ref(entity)).copied().unwrap_or(!starts_off)
    }

    /// Switches an entity before any player comes.
    pub fn open_with(&mut self, entity: &Entity, turn: Turn) {
        let is_on = turn == Turn::On || (turn == Turn::Over && !self.starts_on(entity));
        self.opening.insert(entity, is_on);
    }

    fn group(&self, entity: &Entity) -> Group {
        match self.histories.get(&entity.id()).filter(|_| !fires_once(entity) && !is_breakable(entity)) {
            Some(&history) => Group::Alike(entity.class.clone(), self.starts_on(entity), history),
            None => Group::Alone(entity),
        }
    }

    /// The change that turns an entity for one player. `None` once the switches have run out.
    pub fn change(&mut self, entity: &Entity, turn: Turn) -> Option<Change> {
        self.own(entity).map(|switch| turn.change(switch))
    }

    pub fn own(&mut self, entity: &Entity) -> Option<Owner> {
        self.take(entity, self.group(entity), self.starts_on(entity))
    }

    /// One that holds something else about an entity than whether it is there.
    pub fn private(&mut self, entity: &Entity, what: &str, starts_on: bool) -> Option<Owner> {
        self.take(entity, Group::Private(Some(entity.id()), what.into()), starts_on)
    }

    /// One that entities share by its name.
    pub fn global(&mut self, entity: &Entity, name: String, starts_on: bool) -> Option<Owner> {
        self.take(entity, Group::Private(None, name), starts_on)
    }

    fn take(&mut self, entity: &Entity, group: Group, starts_on: bool) -> Option<Owner> {
        let count = self.owners.len() as u16;
        if count == Owner::SWITCHABLE && !self.owners.contains_key(&group) {
            let fate = format!("past the limit of {count} switches, so it stays as it starts");
            if self.refused.insert(entity.id()) {
                self.scene.notes.count_at(entity, &entity.class, &fate);
            }
            return None;
        }
        Some(*self.owners.entry(group).or_insert(Owner::switch(count, starts_on)))
    }

    /// `None` for an entity that is off for good. Ask after the last call of [`Self::change`].
    pub fn owner(&self, entity: &Entity) -> Option<Owner> {
        self.owners.get(&self.group(entity)).copied().or(self.starts_on(entity).then_some(Owner::WORLD))
    }
}
