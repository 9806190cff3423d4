//! Turns the entities of every format into solids, triggers and spawns. Whatever has a bearing on
//! movement and is not carried over is counted in a warning.

mod blocks;
pub mod body;
mod classes;
pub mod entity;
mod filter;
mod hooks;
mod opening;
mod push;
mod reactions;
mod signals;
mod solidity;
mod spawn;
mod switches;
mod teleport;
mod timer;
mod triggers;

use std::collections::BTreeMap;

use surfd_movement::{Owner, Trigger};

use self::entity::Entity;
use self::filter::Labels;
pub use self::hooks::{Hook, Hooks};
use self::reactions::Reactor;
use self::signals::Signals;
pub use self::signals::connect_targets;
use self::solidity::Role;
use self::switches::Switches;
use crate::notes::Notes;
use crate::zones::Marking;
use crate::{Draft, Game};

/// What [`Scene::populate`] leaves for later.
pub struct Remainder<'a> {
    /// The map's own timer zones, which a zone file may yet replace.
    pub zones: Vec<Marking>,
    pub hooks: Hooks<'a>,
}

/// All of a map's entities, for the rules that look from one to another.
pub struct Scene<'a> {
    pub game: Game,
    pub notes: &'a Notes,
    entities: &'a [Entity],
    by_name: BTreeMap<String, Vec<&'a Entity>>,
}

impl<'a> Scene<'a> {
    pub fn new(game: Game, entities: &'a [Entity], notes: &'a Notes) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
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

    /// The entities that an output's target names. A final `*` stands for any ending.
    fn matching(&self, target: &'a str) -> impl Iterator<Item = &'a Entity> {
        let prefix = target.trim_end_matches('*');
        let fits = move |name: &str| if prefix == target { name == target } else { name.starts_with(prefix) };
        let from = self.by_name.range(prefix.to_owned()..);
        from.take_while(move |(name, _)| fits(name)).flat_map(|(_, entities)| entities.iter().copied())
    }

    /// The entities that the value of one of `entity`'s keys names.
    fn named_by(&self, entity: &Entity, key: &str) -> &[&'a Entity] {
        entity.name_in(key).map_or(&[], |name| self.named(&name))
    }

    /// The entities that a Quake 3 trigger fires.
    fn fired_by(&self, entity: &Entity) -> impl Iterator<Item = &'a Entity> {
        const MAX_TARGETS: usize = 64;
        self.named_by(entity, "target").iter().take(MAX_TARGETS).copied()
    }

    /// Adds the spawns, triggers and cvars.
    pub fn populate(&'a self, draft: &mut Draft) -> Remainder<'a> {
        let mut zones = Vec::new();
        for (index, entity) in self.entities.iter().enumerate() {
            if let Some(spawn) = spawn::of(self.game, entity) {
                draft.add_spawn(spawn);
            } else if let Some(zone) = timer::zone(self, entity, index) {
                zones.push(zone);
            } else if !classes::is_accounted_for(entity) {
                self.notes.count_at(entity, &entity.class, "not supported");
            }
        }
        let (signals, labels, mut switches) = (Signals::new(self), Labels::new(self), Switches::new(self));
        // The order of triggers breaks ties, so it must not be the file's.
        let is_active = |entity: &&Entity| {
            ["trigger_", "func_", "logic_auto"].iter().any(|start| entity.class.starts_with(start))
        };
        let mut active: Vec<&Entity> = self.entities.iter().filter(is_active).collect();
        active.sort_by_cached_key(|entity| entity.rank());
        draft.map.cvars = opening::run(self, &active, &signals, &mut switches);

        let mut reactor =
            Reactor { scene: self, signals: &signals, labels: &labels, switches: &mut switches };
        let mut wired = Vec::new();
        for &entity in &active {
            if triggers::is_set_off_by_players(self.game, entity) {
                wired.push((entity, reactor.reactions(entity)));
            } else if triggers::is_known(entity) && timer::named_zone(entity).is_none() {
                self.notes.count_at(entity, &entity.class, "ignores players, so left out");
            }
        }
        signals.note_the_rest();
        let build = |(entity, reactions)| triggers::build(self, entity, reactions, &labels, &switches);
        let mut built: Vec<Trigger> = wired.into_iter().filter_map(build).collect();
        built.extend(blocks::triggers(self, &active, &built, &mut switches));
        built.extend(active.iter().filter_map(|entity| triggers::conveyor(self.game, entity)));
        triggers::note_crowding(self, &built);
        built.into_iter().for_each(|trigger| draft.add_trigger(trigger));
        let owners = self.entities.iter().map(|entity| switches.owner(entity)).collect();
        Remainder { zones, hooks: Hooks { scene: self, labels, owners } }
    }
}

/// Adds every body that blocks, holds water or shows.
pub fn build_bodies(
    game: Game,
    entities: Vec<Entity>,
    owners: &[Option<Owner>],
    draft: &mut Draft,
    notes: &Notes,
) {
    let has_body = |entity: &Entity| !entity.body.is_empty() || !entity.body.faces.is_empty();
    for (entity, &owner) in entities.into_iter().zip(owners).filter(|(entity, _)| has_body(entity)) {
        let role = solidity::role(game, &entity, owner.is_some(), notes);
        let owner = owner.filter(|_| switches::is_switchable_solid(&entity)).unwrap_or(Owner::WORLD);
        let is_drawn = !matches!(role, Role::Absent) && !solidity::is_invisible(game, &entity);
        let body = entity.body;
        if is_drawn && owner.starts_on() {
            body.show(draft);
        }
        match role {
            Role::Solid(surface) => body.build(draft, owner, surface),
            Role::Water => draft.map.world.water.extend(body.water_volumes()),
            Role::LadderVolume => draft.map.world.ladders.extend(body.volumes()),
            Role::Scenery | Role::Absent => {}
        }
    }
}
