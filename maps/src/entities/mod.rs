//! Turns the entities of every format into solids, moving brushes, triggers, routines and spawns. Whatever could
//! reach a player and is not carried over is counted in a warning.

mod added;
mod blocks;
pub mod body;
mod classes;
pub mod entity;
mod filter;
mod hooks;
mod inputs;
mod links;
mod logic;
mod momentum;
mod motion;
mod numbers;
mod obstacles;
mod opening;
mod program;
mod push;
mod reactions;
mod scene;
mod signals;
mod solidity;
mod spawn;
mod switches;
mod targets;
mod teleport;
mod timer;
mod triggers;

use std::collections::HashMap;

use surfd_movement::{Activation, Owner, Reaction, Surface};

use self::blocks::Block;
use self::entity::{Entity, Id};
use self::filter::Labels;
pub use self::hooks::{Hook, Hooks};
use self::links::Links;
use self::reactions::Reactor;
pub use self::scene::Scene;
use self::signals::Signals;
use self::solidity::Role;
use self::switches::Switches;
use self::triggers::Built;
use crate::notes::Notes;
use crate::zones::Marking;
use crate::{Draft, Game};

/// What [`Scene::populate`] leaves for later.
pub struct Remainder<'a> {
    /// The map's own timer zones, which a zone file may yet replace.
    pub zones: Vec<Marking>,
    pub hooks: Hooks<'a>,
}

/// What an entity's body belongs to.
#[derive(Clone, Copy)]
pub struct Ownership {
    /// `None` if it is off for good.
    switch: Option<Owner>,
    /// The switch is a button's lock, and its body is always there.
    is_lock: bool,
    brush: Option<u16>,
    is_block: bool,
}

impl Ownership {
    /// `None` if the body is never there.
    fn owner(self) -> Option<Owner> {
        if self.is_lock { Some(Owner::WORLD) } else { self.switch }
    }

    /// The switch and the moving brush that its body is drawn with, if it is.
    pub fn shown(self, game: Game, entity: &Entity) -> Option<(Owner, Option<u16>)> {
        let (owner, role) = (self.owner()?, solidity::role(game, entity));
        // A client follows only the switches of what is solid.
        let can_show = owner.starts_on() || solidity::is_solid(game, entity);
        let is_drawn = can_show && !matches!(role, Role::Absent) && !solidity::is_invisible(game, entity);
        is_drawn.then(|| (owner, self.brush.filter(|_| !matches!(role, Role::LadderVolume))))
    }
}

/// Writes as plain outputs all the other ways in which a game's entities send to each other.
pub fn connect(game: Game, entities: &mut Vec<Entity>) {
    if game != Game::Source {
        return targets::connect_targets(entities);
    }
    // Of outputs with one delay, Source fires the last that is listed first.
    entities.iter_mut().for_each(|entity| entity.outputs.reverse());
    added::connect_added(entities);
}

impl<'a> Scene<'a> {
    /// Adds the spawns, triggers, logic and cvars.
    pub fn populate(&'a self, draft: &mut Draft) -> Remainder<'a> {
        spawn::all(self).into_iter().for_each(|spawn| draft.add_spawn(spawn));
        let mut zones = Vec::new();
        for (index, entity) in self.entities.iter().enumerate() {
            if let Some(zone) = timer::zone(self, entity, index) {
                zones.push(zone);
            } else if !classes::is_accounted_for(entity) {
                self.notes.count_at(entity, &entity.class, signals::NOT_SUPPORTED);
            }
        }
        let (labels, links) = (Labels::new(self), Links::new(self));
        let owners = self.wire(&labels, &links, draft);
        Remainder { zones, hooks: Hooks { scene: self, labels, owners } }
    }
}

impl Scene<'_> {
    fn wire(&self, labels: &Labels, links: &Links, draft: &mut Draft) -> Vec<Ownership> {
        // The order of triggers breaks ties, so it must not be the file's.
        let is_active = |entity: &&Entity| {
            ["trigger_", "func_", "button_", "game_zone_player", "logic_auto", "logic_timer"]
                .iter()
                .any(|it| entity.class.starts_with(it))
        };
        let mut active: Vec<&Entity> = self.entities.iter().filter(is_active).collect();
        active.sort_by_cached_key(|entity| entity.rank());
        let blocks = blocks::find(self, links, &active);
        let block_of: HashMap<Id, Block> =
            blocks.iter().map(|&(entity, block)| (entity.id(), block)).collect();

        let (signals, mut switches) = (Signals::new(self, links), Switches::new(self, links));
        let mut reactor = Reactor::new(self, &signals, labels, &mut switches);
        let giving = blocks.iter().filter(|(_, block)| matches!(block, Block::GivesWay));
        reactor.brushes.lingered_on.extend(giving.map(|(entity, _)| entity.id()));
        let frozen = blocks.iter().filter(|(_, block)| !matches!(block, Block::GivesWay));
        reactor.brushes.deaf.extend(frozen.map(|(entity, _)| entity.id()));
        (draft.map.cvars, draft.map.extras.opening) = reactor.opening(&active);
        // Teleports and pushes are the last that a map should lose for want of a switch.
        for entity in active.iter().filter(|it| it.class.ends_with("_teleport") || it.class == "trigger_push")
        {
            if links.receives(entity, switches::INPUTS) {
                reactor.switches.own(entity);
            }
        }
        let mut built = Vec::new();
        for &entity in &active {
            if triggers::is_set_off_by_players(self.game, entity) {
                let reactions = reactor.reactions(entity);
                built.extend(reactor.stand_ins(entity, &reactions));
                built.extend(reactor.triggers(entity, reactions));
                built.extend(reactor.locked_press(entity));
            } else if triggers::is_known(entity)
                && links.is_relevant(entity)
                && timer::named_zone(entity).is_none()
            {
                self.notes.count_at(entity, &entity.class, "ignores players, so left out");
            }
            built.extend(reactor.door_triggers(entity, block_of.get(&entity.id()).copied()));
        }
        reactor.finish_events();
        built.extend(active.iter().flat_map(|entity| reactor.last_resort(entity)));
        reactor.finish_events();
        built.extend(lingering(&blocks, &built));
        built.extend(active.iter().filter_map(|entity| triggers::conveyor(self.game, entity)));
        let brushes: Vec<_> = self.entities.iter().map(|entity| reactor.carrier(entity)).collect();
        reactor.join_brushes();
        signals.note_the_rest();
        reactor.program.mark_reach(&reactor.timers);
        if reactor.timers.len() > Reaction::MAX_RUNNING * 3 / 4 {
            let (count, limit) = (reactor.timers.len(), Reaction::MAX_RUNNING);
            self.notes
                .say(format!("{count} timers can leave no room in the limit of {limit} delayed firings"));
        }

        built.retain_mut(|Built { entity, trigger, properties, while_off }| {
            let Some(switch) = reactor.switches.owner(entity).filter(|_| !trigger.volumes.is_empty()) else {
                return false;
            };
            let switch = if *while_off { switch.opposite() } else { switch };
            (trigger.wiring.switch, properties.parent) = (switch, reactor.carrier(entity));
            true
        });
        triggers::note_crowding(self, &built);
        reactor.note_fixed_children(&built);
        draft.map.extras.set_triggers(built.iter().map(|it| it.properties.clone()));
        built.into_iter().for_each(|it| draft.add_trigger(it.trigger));
        let ownership = |(entity, brush): (&Entity, _)| Ownership {
            switch: reactor.switches.owner(entity),
            is_lock: timer::is_button(entity)
                && (!links.receives(entity, &["kill", "killhierarchy"])
                    || links.receives(entity, &["lock", "unlock"])
                    || entity.has_flag(switches::LOCKED)),
            brush,
            is_block: block_of.contains_key(&entity.id()),
        };
        let owners = self.entities.iter().zip(brushes).map(ownership).collect();
        let (extras, program) = (&mut draft.map.extras, reactor.program);
        (extras.brushes, extras.routines, extras.variables) =
            (reactor.brushes.list, program.routines, program.variables);
        owners
    }
}

/// On each block, the triggers of the teleport that it would have sunk into.
fn lingering<'a>(blocks: &[(&'a Entity, Block<'a>)], built: &[Built<'a>]) -> Vec<Built<'a>> {
    let mut by_entity = HashMap::<Id, Vec<&Built>>::new();
    built.iter().for_each(|it| by_entity.entry(it.entity.id()).or_default().push(it));
    let mut found = Vec::new();
    for (entity, block) in blocks {
        let (Block::Sinks(teleport), Some(bounds)) = (block, entity.body.bounds()) else { continue };
        for mut copy in by_entity.get(&teleport.id()).into_iter().flatten().map(|&it| it.clone()) {
            (copy.trigger.volumes, copy.trigger.wiring.activation) =
                (body::underfoot(bounds), Activation::Linger);
            found.push(copy);
        }
    }
    found
}

/// Adds every body that blocks, holds water or shows.
pub fn build_bodies(
    game: Game,
    entities: Vec<Entity>,
    owners: &[Ownership],
    draft: &mut Draft,
    notes: &Notes,
) {
    let has_body = |entity: &Entity| !entity.body.is_empty() || !entity.body.faces.is_empty();
    for (entity, &ownership) in entities.into_iter().zip(owners).filter(|(it, _)| has_body(it)) {
        let (Some(owner), Ownership { brush, is_block, .. }) = (ownership.owner(), ownership) else {
            continue;
        };
        let role = solidity::role(game, &entity);
        if let Some(fate) = solidity::shortcoming(&entity, role, brush.is_some()) {
            notes.count_at(&entity, &entity.class, fate);
        }
        let is_drawn = ownership.shown(game, &entity).is_some();
        let (body, moves) = (entity.body, !matches!(role, Role::LadderVolume | Role::Absent));
        let part = match brush.filter(|_| moves) {
            Some(brush) => draft.brush(brush),
            None => &mut *draft,
        };
        if is_drawn && owner.starts_on() {
            body.show(part);
        }
        match role {
            Role::Solid(surface) => {
                body.build(part, owner, if is_block { surface | Surface::SINKING } else { surface })
            }
            Role::Water => part.map.world.water.extend(body.water_volumes()),
            Role::LadderVolume => part.map.world.ladders.extend(body.volumes()),
            Role::Scenery | Role::Absent => {}
        }
    }
}
