//! Builds the triggers of a map's entities.

use glam::Vec3;
use surfd_movement::{
    Activation, Bounds, Change, Convex, Effect, Filter, Moment, Reaction, Rules, Stance, Trigger,
    TriggerProperties, Wiring,
};

use super::reactions::{Reactor, reaction};
use super::{Entity, Scene, body, momentum, push, teleport, timer};
use crate::Game;

/// A trigger, and the entity whose switch and motion it shares.
#[derive(Clone)]
pub struct Built<'a> {
    pub entity: &'a Entity,
    pub trigger: Trigger,
    pub properties: TriggerProperties,
    /// It is there while the entity's switch is off, not on.
    pub while_off: bool,
}

impl<'a> Built<'a> {
    pub fn on(
        entity: &'a Entity,
        volumes: Vec<Convex>,
        activation: Activation,
        reactions: Vec<Reaction>,
    ) -> Self {
        let wiring = Wiring { activation, reactions, ..Wiring::default() };
        Self {
            entity,
            trigger: Trigger { volumes, effect: Effect::None, wiring },
            properties: TriggerProperties::default(),
            while_off: false,
        }
    }
}

/// A class of trigger that surfd runs.
pub fn is_known(entity: &Entity) -> bool {
    const KINDS: &[&str] = &["catapult", "gravity", "hurt", "multiple", "once", "push", "teleport"];
    entity.class.strip_prefix("trigger_").is_some_and(|kind| KINDS.contains(&kind))
        || ["func_friction", "game_zone_player"].contains(&entity.class.as_str())
        || momentum::is_known(entity)
}

/// Whether a player sets it off, so that its outputs can be that player's alone.
pub fn is_set_off_by_players(game: Game, entity: &Entity) -> bool {
    timer::is_button(entity) || (is_known(entity) && !ignores_players(game, entity))
}

fn ignores_players(game: Game, entity: &Entity) -> bool {
    const CLIENTS_OR_EVERYTHING: u32 = 1 | 64 | 512;
    const ONLY_IN_VEHICLES: u32 = 32;
    match (game, entity.class.as_str()) {
        (_, "trigger_gravity" | "game_zone_player") | (Game::Quake3, _) => false,
        (Game::Source, "func_friction") => true,
        // Other classes have their own use for this flag.
        (Game::Source, "trigger_push" | "trigger_multiple" | "trigger_once" | "trigger_hurt")
            if entity.has_flag(ONLY_IN_VEHICLES) =>
        {
            true
        }
        // Maps made for other engines leave the flags out.
        (Game::Source, _) => entity.get("spawnflags").is_some() && !entity.has_flag(CLIENTS_OR_EVERYTHING),
        (Game::GoldSrc, "trigger_hurt") => entity.has_flag(8),
        (Game::GoldSrc, "trigger_push" | "func_friction") => false,
        (Game::GoldSrc, _) => entity.has_flag(2),
    }
}

impl<'a> Reactor<'a, '_> {
    /// None if the entity does nothing, with a note where it was meant to. A teleport that can be given other targets
    /// has a trigger for each.
    pub fn triggers(&mut self, entity: &'a Entity, reactions: Vec<Reaction>) -> Vec<Built<'a>> {
        let scene = self.scene;
        let (volumes, activation) = timer::contact(scene.game, entity);
        let mut plain = Built::on(entity, volumes, activation, reactions);
        let with = |effect: Effect, mut built: Built<'a>| {
            built.trigger.effect = effect;
            built
        };
        let is_teleport = entity.class == "trigger_teleport" || momentum::is_plain_teleport(entity);
        let effect = match entity.class.as_str() {
            "trigger_multiple" if scene.game == Game::Quake3 => {
                teleport::through_target(scene, entity).or_else(|| push::through_target(scene, entity))
            }
            "trigger_push" => push::effect(scene, entity),
            _ => None,
        };
        if !is_teleport && effect.is_none() && plain.trigger.wiring.reactions.is_empty() {
            return Vec::new();
        }
        let filter = if entity.class == "trigger_gravity" {
            Some(Filter::default())
        } else {
            self.labels.filter_of(scene, entity)
        };
        let Some(filter) = filter else { return Vec::new() };
        if plain.trigger.volumes.is_empty() {
            scene.notes.count_at(entity, &entity.class, "has no volume, so left out");
            return Vec::new();
        }
        (plain.trigger.wiring.filter, plain.properties.tests) = (filter, self.is_unlocked(entity));
        if !is_teleport {
            return vec![with(effect.unwrap_or(Effect::None), plain)];
        }
        let targets = self.targets(entity);
        let aimed = targets.iter().filter_map(|target| {
            let found = teleport::to(scene, entity, target, targets.len() == 1);
            let mut built =
                with(found.map_or(Effect::None, |(teleport, _)| Effect::Teleport(teleport)), plain.clone());
            built.properties.exit = found.and_then(|(_, exit)| exit);
            if targets.len() > 1 {
                built.properties.tests.push(self.is_aimed_at(entity, target)?);
            }
            Some(built).filter(|built| found.is_some() || !built.trigger.wiring.reactions.is_empty())
        });
        aimed.collect()
    }

    /// What a button does when it is pressed while locked.
    pub fn locked_press(&mut self, button: &'a Entity) -> Option<Built<'a>> {
        let can_lock = !self.switches.starts_on(button) || self.signals.links.receives(button, &["lock"]);
        let fire =
            self.event_routine(button, "onuselocked").filter(|_| can_lock && timer::is_button(button))?;
        self.switches.own(button)?;
        let (volumes, activation) = timer::contact(self.scene.game, button);
        let reactions = vec![reaction(Moment::Inside, 0.5, [Change::Run(fire)])];
        Some(Built { while_off: true, ..Built::on(button, volumes, activation, reactions) })
    }

    /// Warns of a trigger whose parent is moved by something that surfd lacks, and of a destination that moves.
    pub fn note_fixed_children(&self, built: &[Built<'a>]) {
        const LOOSE: &[&str] = &["func_physbox", "momentary_", "prop_physics", "prop_ragdoll", "weapon_"];
        let (scene, mut entities) = (self.scene, Vec::from_iter(built.iter().map(|it| it.entity)));
        entities.dedup_by_key(|entity| entity.id());
        for entity in entities {
            if scene.ancestry(entity).skip(1).any(|it| LOOSE.iter().any(|start| it.class.starts_with(start)))
            {
                scene.notes.count_at(
                    entity,
                    &entity.class,
                    "its parent is a loose object, so it never moves",
                );
            }
            let target = entity.name_in("target").filter(|_| entity.class.ends_with("_teleport"));
            if target.and_then(|name| self.carrier(teleport::place(scene, &name)?)).is_some() {
                scene.notes.count_at(entity, &entity.class, "its destination has a parent, but never moves");
            }
        }
    }
}

pub fn conveyor(game: Game, entity: &Entity) -> Option<Built<'_>> {
    let mut built = Built::on(entity, Vec::new(), Activation::Touch, Vec::new());
    built.trigger.effect = push::conveyor(game, entity)?;
    built.trigger.volumes = body::underfoot(entity.body.bounds()?);
    Some(built)
}

/// Warns of a place where a player touches more triggers than a tick takes. It tries the middle of each.
pub fn note_crowding(scene: &Scene, built: &[Built]) {
    const MAX_TRIED: usize = 2048;
    let Some(rules) = Rules::preset("surf") else { return };
    let triggers = built.iter().filter(|it| it.properties.tests.is_empty()).map(|it| &it.trigger);
    let touchable = triggers.filter(|trigger| trigger.wiring.activation == Activation::Touch);
    let touchable: Vec<_> = touchable.map(|trigger| (trigger.bounds(), trigger)).collect();
    let is_crowded = |&feet: &Vec3| {
        let around = Bounds::of([feet]).padded(rules.standing_height);
        let touched = touchable.iter().filter(|(bounds, trigger)| {
            let mut volumes = trigger.volumes.iter();
            bounds.overlaps(around)
                && volumes.any(|it| it.first_touch(&rules, Stance::Standing, feet, Vec3::ZERO).is_some())
        });
        touched.count() > Trigger::MAX_TOUCHED
    };
    if let Some(place) = touchable.iter().take(MAX_TRIED).map(|(bounds, _)| bounds.centre()).find(is_crowded)
    {
        let limit = Trigger::MAX_TOUCHED;
        scene.notes.say(format!(
            "more than the limit of {limit} triggers overlap at {place:.0}, so some do not fire"
        ));
    }
}
