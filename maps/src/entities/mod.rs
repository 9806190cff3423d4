//! Turns the entities of every format into solids, triggers and spawns. Whatever has a bearing on
//! movement and is not carried over is counted in a warning.

pub mod body;
mod classes;
pub mod entity;
mod push;
mod solidity;
mod spawn;
mod teleport;
mod timer;

use std::collections::HashMap;

use surfd_movement::{Convex, Effect, Owner, Trigger};

use self::entity::Entity;
use self::solidity::Role;
use crate::notes::Notes;
use crate::{Draft, Game};

/// All of a map's entities, for the rules that look from one to another.
pub struct Scene<'a> {
    pub game: Game,
    pub notes: &'a Notes,
    entities: &'a [Entity],
    by_name: HashMap<String, Vec<&'a Entity>>,
}

impl<'a> Scene<'a> {
    pub fn new(game: Game, entities: &'a [Entity], notes: &'a Notes) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for entity in entities {
            if let Some(name) = entity.name_in("targetname") {
                by_name.entry(name).or_default().push(entity);
            }
        }
        Self { game, notes, entities, by_name }
    }

    /// The entities with this lower-case name, in file order.
    fn named(&self, name: &str) -> &[&'a Entity] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The entities that the value of one of `entity`'s keys names.
    fn named_by(&self, entity: &Entity, key: &str) -> &[&'a Entity] {
        entity.name_in(key).map_or(&[], |name| self.named(&name))
    }

    /// The volumes of the entities that a zone file names, by name, Hammer id or model.
    pub fn hooked(&self, name: &str) -> Vec<Convex> {
        const MAX_HOOKED: usize = 64;
        let has_id =
            |entity: &&Entity| ["hammerid", "id", "model"].iter().any(|key| entity.get(key) == Some(name));
        let by_name = self.named(&name.to_ascii_lowercase()).iter().copied();
        let by_id = self.entities.iter().filter(|entity| entity.class != "worldspawn").find(has_id);
        by_name.chain(by_id).take(MAX_HOOKED).flat_map(|entity| timer::volumes(self, entity)).collect()
    }

    /// The entities that a Quake 3 trigger fires.
    fn fired_by(&self, entity: &Entity) -> impl Iterator<Item = &'a Entity> {
        const MAX_TARGETS: usize = 64;
        self.named_by(entity, "target").iter().take(MAX_TARGETS).copied()
    }

    /// Adds the spawns and triggers, and returns the timer zones, which a zone file may yet replace.
    pub fn populate(&self, draft: &mut Draft) -> Vec<Trigger> {
        let mut zones = Vec::new();
        for entity in self.entities {
            self.note_outputs(entity);
            if let Some(spawn) = spawn::of(self.game, entity) {
                draft.add_spawn(spawn);
                continue;
            }
            let zone = timer::zone(self, entity);
            let is_zone = zone.is_some();
            zones.extend(zone);
            if let Some(effect) = self.effect(entity, is_zone) {
                match entity.body.volumes() {
                    volumes if volumes.is_empty() => {
                        self.notes.count(&entity.class, "has no volume, so left out")
                    }
                    volumes => draft.add_trigger(Trigger { volumes, effect }),
                }
            }
        }
        zones
    }

    /// What touching the entity does.
    fn effect(&self, entity: &Entity, is_zone: bool) -> Option<Effect> {
        let class = entity.class.as_str();
        let effect = match class {
            "trigger_teleport" | "trigger_momentum_teleport" => teleport::effect(self, entity),
            "trigger_multiple" if self.game == Game::Quake3 => teleport::through_target(self, entity),
            "trigger_push" => push::effect(self, entity),
            _ => {
                if !is_zone && !classes::needs_no_effect(entity) {
                    self.notes.count(class, "not supported");
                }
                None
            }
        };
        effect.filter(|_| self.acts_on_new_players(entity))
    }

    /// Nothing switches triggers or renames players, so a trigger is kept if it acts as the map starts.
    fn acts_on_new_players(&self, entity: &Entity) -> bool {
        const CLIENTS_OR_EVERYTHING: u32 = 1 | 64;
        /// Means "no clients" on a teleport and "starts off" on a push.
        const GOLDSRC_IDLE: u32 = 2;
        let note = |fate| self.notes.count(&entity.class, fate);
        let (ignores_players, starts_off) = match self.game {
            // Maps made for other engines leave the flags out.
            Game::Source => (
                entity.get("spawnflags").is_some() && !entity.has_flag(CLIENTS_OR_EVERYTHING),
                entity.is_set("startdisabled"),
            ),
            Game::GoldSrc if entity.class == "trigger_push" => (false, entity.has_flag(GOLDSRC_IDLE)),
            Game::GoldSrc => (entity.has_flag(GOLDSRC_IDLE), false),
            Game::Quake3 => (false, false),
        };
        if ignores_players || starts_off {
            note(if starts_off { "starts disabled, and stays so" } else { "ignores players, so left out" });
            return false;
        }
        let Some(filter) = self.named_by(entity, "filtername").first() else { return true };
        let matches = match filter.class.as_str() {
            "filter_activator_name" => filter.get("filtername").is_none(),
            "filter_activator_class" => filter.name_in("filterclass").is_some_and(|class| class == "player"),
            _ => true,
        };
        let passes = matches != filter.is_set("negated");
        note(if passes {
            "has a filter, which is not supported; always on"
        } else {
            "has a filter, which is not supported; always off"
        });
        passes
    }

    fn note_outputs(&self, entity: &Entity) {
        for output in &entity.outputs {
            self.notes.count(&format!("output {}", output.input), "not supported");
        }
        let fires_target =
            matches!(entity.class.as_str(), "trigger_multiple" | "trigger_once" | "func_button");
        if fires_target
            && self.game == Game::GoldSrc
            && entity.get("target").is_some()
            && timer::named_zone(entity).is_none()
        {
            self.notes.count(&format!("{} target", entity.class), "not supported");
        }
    }
}

/// Adds every body that blocks, holds water or shows.
pub fn build_bodies(game: Game, entities: Vec<Entity>, draft: &mut Draft, notes: &Notes) {
    for entity in
        entities.into_iter().filter(|entity| !entity.body.is_empty() || !entity.body.faces.is_empty())
    {
        let role = solidity::role(game, &entity, notes);
        let is_drawn = !matches!(role, Role::Absent | Role::LadderVolume) && !solidity::is_invisible(&entity);
        let body = entity.body;
        if is_drawn {
            body.show(draft);
        }
        match role {
            Role::Solid(surface) => body.build(draft, Owner::WORLD, surface),
            Role::Water => draft.map.world.water.extend(body.water_volumes()),
            Role::LadderVolume => draft.map.world.ladders.extend(body.volumes()),
            Role::Scenery | Role::Absent => {}
        }
    }
}
