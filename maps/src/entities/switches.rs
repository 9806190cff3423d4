//! Which triggers and brushes are on as the map starts, and which of them a player can switch.

use std::collections::HashMap;

use surfd_movement::{Change, Owner};

use super::entity::Entity;
use super::signals::{Signal, USE};
use super::{Scene, timer};
use crate::Game;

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
        if !(is_button || is_switchable_solid(entity) || class.starts_with("trigger_")) {
            return None;
        }
        match (output.input.as_str(), class, output.parameter.as_str()) {
            ("kill", ..) => Some(Self::Off),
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
}

/// Solid while it is on.
pub fn is_switchable_solid(entity: &Entity) -> bool {
    entity.class == "func_wall_toggle" || (entity.class == "func_brush" && !entity.is_set("solidity"))
}

/// It switches itself off as it fires.
pub fn fires_once(entity: &Entity) -> bool {
    entity.class == "trigger_once"
        || (entity.class == "trigger_multiple" && entity.number("wait").is_some_and(|wait| wait < 0.0))
}

/// Entities that share a name and start alike can only ever be switched together.
#[derive(PartialEq, Eq, Hash)]
enum Group {
    Named(String, String, bool),
    Alone(*const Entity),
}

pub struct Switches<'a> {
    scene: &'a Scene<'a>,
    opening: HashMap<*const Entity, bool>,
    owners: HashMap<Group, Owner>,
}

impl<'a> Switches<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { scene, opening: HashMap::new(), owners: HashMap::new() }
    }

    pub fn starts_on(&self, entity: &Entity) -> bool {
        const LOCKED: u32 = 2048;
        let starts_off = match (self.scene.game, entity.class.as_str()) {
            (_, "func_wall_toggle") | (Game::Quake3, "trigger_hurt") => entity.has_flag(1),
            (Game::GoldSrc, "trigger_push" | "trigger_hurt") => entity.has_flag(2),
            (Game::Source, _) if timer::is_button(entity) => entity.has_flag(LOCKED),
            _ => entity.is_set("startdisabled"),
        };
        self.opening.get(&std::ptr::from_ref(entity)).copied().unwrap_or(!starts_off)
    }

    /// Switches an entity before any player comes.
    pub fn open_with(&mut self, entity: &Entity, turn: Turn) {
        let is_on = turn == Turn::On || (turn == Turn::Over && !self.starts_on(entity));
        self.opening.insert(entity, is_on);
    }

    fn group(&self, entity: &Entity) -> Group {
        let switches_itself = fires_once(entity)
            || entity.outputs.iter().any(|output| matches!(output.target.as_str(), "!self" | "!caller"));
        match entity.name_in("targetname").filter(|_| !switches_itself) {
            Some(name) => Group::Named(name, entity.class.clone(), self.starts_on(entity)),
            None => Group::Alone(entity),
        }
    }

    /// The change that turns an entity for one player. `None` once the switches have run out.
    pub fn change(&mut self, entity: &Entity, turn: Turn) -> Option<Change> {
        let (group, count) = (self.group(entity), self.owners.len() as u16);
        if count == Owner::SWITCHABLE && !self.owners.contains_key(&group) {
            let fate = format!("past the limit of {count} switches, so it stays as it starts");
            self.scene.notes.count_at(entity, &entity.class, &fate);
            return None;
        }
        let next = Owner::switch(count, self.starts_on(entity));
        let owner = *self.owners.entry(group).or_insert(next);
        Some(match turn {
            Turn::On => Change::Enable(owner),
            Turn::Off => Change::Disable(owner),
            Turn::Over => Change::Toggle(owner),
        })
    }

    /// `None` for an entity that is off for good. Ask after the last call of [`Self::change`].
    pub fn owner(&self, entity: &Entity) -> Option<Owner> {
        self.owners.get(&self.group(entity)).copied().or(self.starts_on(entity).then_some(Owner::WORLD))
    }
}
