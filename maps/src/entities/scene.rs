//! All of a map's entities, for the rules that look from one to another.

use std::collections::BTreeMap;

use surfd_movement::MovingBrush;

use super::entity::{Entity, Output};
use super::motion;
use crate::Game;
use crate::notes::Notes;

/// Of one entity.
const MAX_TARGETS: usize = 64;

/// An attachment point may follow the name.
fn parent_name(child: &Entity) -> Option<String> {
    child.name_in("parentname")?.split(',').next().map(String::from)
}

pub struct Scene<'a> {
    pub game: Game,
    pub notes: &'a Notes,
    pub(super) entities: &'a [Entity],
    by_name: BTreeMap<String, Vec<&'a Entity>>,
    by_class: BTreeMap<&'a str, Vec<&'a Entity>>,
    by_parent: BTreeMap<String, Vec<&'a Entity>>,
}

impl<'a> Scene<'a> {
    pub fn new(game: Game, entities: &'a [Entity], notes: &'a Notes) -> Self {
        let (mut by_name, mut by_class) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        let mut by_parent = BTreeMap::<_, Vec<_>>::new();
        for entity in entities {
            if let Some(name) = parent_name(entity) {
                by_parent.entry(name).or_default().push(entity);
            }
            by_class.entry(entity.class.as_str()).or_default().push(entity);
            if let Some(name) = entity.name_in("targetname") {
                by_name.entry(name).or_default().push(entity);
            }
        }
        Self { game, notes, entities, by_name, by_class, by_parent }
    }

    /// The entities with this lower-case name, in file order.
    pub(super) fn named(&self, name: &str) -> &[&'a Entity] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn of_class(&self, class: &str) -> &[&'a Entity] {
        self.by_class.get(class).map_or(&[], Vec::as_slice)
    }

    /// The entities that an output goes to. A final `*` stands for any ending, and a class for all of it.
    pub(super) fn receivers(
        &self,
        sender: &'a Entity,
        output: &'a Output,
    ) -> impl Iterator<Item = &'a Entity> {
        let (target, prefix) = (output.target.as_str(), output.target.trim_end_matches('*'));
        let fits = move |name: &str| if prefix == target { name == target } else { name.starts_with(prefix) };
        let named = self.by_name.range(prefix.to_owned()..).take_while(move |(name, _)| fits(name));
        let is_class = self.game == Game::Source && self.named(target).is_empty();
        let others = named.flat_map(|(_, entities)| entities).chain(if is_class {
            self.of_class(target)
        } else {
            &[]
        });
        ["!self", "!caller"].contains(&target).then_some(sender).into_iter().chain(others.copied())
    }

    /// The entities that the value of one of `entity`'s keys names.
    pub(super) fn named_by(&self, entity: &Entity, key: &str) -> &[&'a Entity] {
        entity.name_in(key).map_or(&[], |name| self.named(&name))
    }

    /// The entities that a Quake 3 trigger fires.
    pub(super) fn fired_by(&self, entity: &Entity) -> impl Iterator<Item = &'a Entity> {
        self.named_by(entity, "target").iter().take(MAX_TARGETS).copied()
    }

    pub(super) fn children(&self, parent: &Entity) -> &[&'a Entity] {
        parent.name_in("targetname").and_then(|name| self.by_parent.get(&name)).map_or(&[], Vec::as_slice)
    }

    /// An entity, its parent, and so on, to just past the limit.
    pub(super) fn ancestry(&self, entity: &'a Entity) -> impl Iterator<Item = &'a Entity> {
        let parent = |child: &&'a Entity| self.named(&parent_name(child)?).first().copied();
        std::iter::successors(Some(entity), parent).take(MovingBrush::MAX_DEPTH + 1)
    }

    /// The entities that set one of GoldSrc's global states.
    pub(super) fn setters_of(&self, state: &str) -> impl Iterator<Item = &'a Entity> {
        let globals = self.of_class("env_global").iter().take(16 * MAX_TARGETS).copied();
        globals.filter(move |it| it.get("globalstate").is_some_and(|name| name.eq_ignore_ascii_case(state)))
    }

    /// The branches that a `logic_branch_listener` listens to.
    pub(super) fn branches_of(&self, listener: &Entity) -> Vec<&'a Entity> {
        let named = (1..=16).flat_map(|number| self.named_by(listener, &format!("branch{number:02}")));
        named.copied().filter(|it| it.class == "logic_branch").take(16).collect()
    }

    /// What decides where an entity is and whether it acts, besides the outputs that it receives.
    pub(super) fn depended_on(&self, entity: &'a Entity) -> Vec<&'a Entity> {
        let mut found: Vec<_> = self.ancestry(entity).skip(1).take(1).collect();
        found.extend(self.named_by(entity, "master").first());
        found.extend(self.setters_of(entity.get("globalstate").unwrap_or_default()));
        if entity.class == "logic_branch_listener" {
            found.extend(self.branches_of(entity));
        }
        if motion::is_train(entity) {
            found.extend(motion::nodes(self, entity));
        }
        found
    }
}
