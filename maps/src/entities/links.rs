//! Which entities send to which, and so which of them can reach a player. The others cost nothing and need no
//! warning.

use std::collections::{HashMap, HashSet};

use super::entity::{Entity, Id, Output};
use super::solidity::Role;
use super::{Scene, motion, opening, solidity, timer, triggers};

/// Bounds the work on a map whose outputs each name every entity.
const MAX_LINKS: usize = 1 << 20;

#[derive(Default)]
pub struct Links<'a> {
    incoming: HashMap<Id, Vec<(&'a Entity, &'a Output)>>,
    relevant: HashSet<Id>,
    /// The outputs that are aimed at those.
    mattering: HashSet<*const Output>,
    /// What a timer button sets going: on a kz map, the clock on the wall.
    behind_timer: HashSet<Id>,
}

impl<'a> Links<'a> {
    pub fn new(scene: &Scene<'a>) -> Self {
        let (mut links, mut budget) = (Self::default(), 0..MAX_LINKS);
        let mut outgoing = HashMap::<Id, Vec<&Entity>>::new();
        for sender in scene.entities {
            for output in sender.outputs.iter().filter(|output| !output.is_cosmetic()) {
                for receiver in scene.receivers(sender, output).take_while(|_| budget.next().is_some()) {
                    links.incoming.entry(receiver.id()).or_default().push((sender, output));
                    outgoing.entry(sender.id()).or_default().push(receiver);
                }
            }
        }
        if budget.is_empty() {
            scene.notes.say(format!("the outputs have more than the limit of {MAX_LINKS} receivers"));
        }
        let buttons = scene.entities.iter().filter(|entity| timer::is_timer_button(entity));
        links.behind_timer =
            closure(buttons, |entity| outgoing.get(&entity.id()).cloned().unwrap_or_default());
        let is_a_digit = |entity: &Entity| {
            let is_small = entity.body.bounds().is_some_and(|bounds| !timer::is_larger_than_a_digit(bounds));
            links.is_behind_timer(entity)
                && is_small
                && entity.class.starts_with("func_")
                && !timer::is_button(entity)
        };
        let acting =
            scene.entities.iter().filter(|entity| acts_on_players(scene, entity) && !is_a_digit(entity));
        links.relevant = closure(acting, |entity| {
            let senders = links.to(entity).iter().map(|&(sender, _)| sender);
            senders.chain(scene.depended_on(entity)).collect()
        });
        // A train is also the one that fires its path's outputs.
        let trains = scene.entities.iter().filter(|it| motion::is_train(it) && !links.is_relevant(it));
        let firing = trains.filter(|it| motion::nodes(scene, it).iter().any(|node| links.is_relevant(node)));
        let more = closure(firing, |entity| links.to(entity).iter().map(|&(sender, _)| sender).collect());
        links.relevant.extend(more);
        let aimed = links.relevant.iter().filter_map(|id| links.incoming.get(id)).flatten();
        links.mattering = aimed.map(|&(_, output)| std::ptr::from_ref(output)).collect();
        links
    }

    /// The outputs that are aimed at an entity, with their senders.
    pub fn to(&self, entity: &Entity) -> &[(&'a Entity, &'a Output)] {
        self.incoming.get(&entity.id()).map_or(&[], Vec::as_slice)
    }

    pub fn receives(&self, entity: &Entity, inputs: &[&str]) -> bool {
        self.to(entity).iter().any(|(_, output)| inputs.contains(&output.input.as_str()))
    }

    pub fn is_relevant(&self, entity: &Entity) -> bool {
        self.relevant.contains(&entity.id())
    }

    pub fn is_behind_timer(&self, entity: &Entity) -> bool {
        self.behind_timer.contains(&entity.id())
    }

    /// Whether an output could change how a player moves.
    pub fn matters(&self, output: &Output) -> bool {
        moves_player(output) || self.mattering.contains(&std::ptr::from_ref(output))
    }
}

fn closure<'a>(
    first: impl Iterator<Item = &'a Entity>,
    next: impl Fn(&'a Entity) -> Vec<&'a Entity>,
) -> HashSet<Id> {
    let (mut found, mut waiting) = (HashSet::new(), Vec::from_iter(first));
    while let Some(entity) = waiting.pop() {
        if found.insert(entity.id()) {
            waiting.extend(next(entity));
        }
    }
    found
}

fn moves_player(output: &Output) -> bool {
    const KEYS: &[&str] = &[
        "basevelocity",
        "classname",
        "friction",
        "gravity",
        "health",
        "movetype",
        "origin",
        "targetname",
        "velocity",
    ];
    match output.input.as_str() {
        "runscriptcode" => true,
        "command" => opening::is_about_movement(&output.parameter),
        _ if !output.is_for_player() => false,
        "addoutput" => KEYS.contains(&output.added().0.as_str()) || output.added().0.starts_with("onuser"),
        input => ["sethealth", "setparent", "setlocalorigin"].contains(&input),
    }
}

fn acts_on_players(scene: &Scene, entity: &Entity) -> bool {
    let class = entity.class.as_str();
    let is_a_body = if timer::is_button(entity) {
        timer::named_zone(entity).is_some() || motion::is_a_platform(scene.game, entity)
    } else {
        solidity::is_solid(scene.game, entity) || matches!(solidity::role(scene.game, entity), Role::Water)
    };
    // A zone file may hook a trigger that has no outputs.
    let only_sends = ["trigger_multiple", "trigger_once"].contains(&class) && !entity.outputs.is_empty()
        || class == "game_zone_player";
    is_a_body
        || triggers::is_known(entity) && (!only_sends || timer::named_zone(entity).is_some())
        || ["point_teleport", "player_speedmod"].contains(&class)
        || entity.outputs.iter().any(moves_player)
}
