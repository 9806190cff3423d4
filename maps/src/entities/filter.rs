//! Filters on a player's name or class, which maps change to remember what the player has done.

use surfd_movement::{Filter, Label, LabelTest};

use super::entity::Entity;
use super::{Scene, spawn};
use crate::text;

/// The number of a word that no player bears.
const NOBODY: u16 = u16::MAX - 1;
const MAX_WILDCARDS: usize = 256;
/// Of one filter.
const MAX_TESTS: usize = 16;

/// The words that some filter asks for, sorted. No filter can tell other words apart.
pub struct Labels(Vec<String>);

/// What a filter asks for.
fn wanted(filter: &Entity) -> Option<(Label, String)> {
    let (label, key) = match filter.class.as_str() {
        "filter_activator_name" => (Label::Name, "filtername"),
        "filter_activator_class" => (Label::Class, "filterclass"),
        _ => return None,
    };
    Some((label, filter.name_in(key).unwrap_or_default()))
}

/// The team that a filter asks for.
pub fn team_of(filter: &Entity) -> Option<f64> {
    match filter.class.as_str() {
        "filter_activator_team" => filter.number("filterteam"),
        "filter_activator_tfteam" => filter.number("teamnum"),
        _ => None,
    }
}

impl Labels {
    pub fn new(scene: &Scene) -> Self {
        let mut words: Vec<_> = scene.entities.iter().filter_map(wanted).map(|(_, word)| word).collect();
        // A filter that ends in `*` asks for every word that begins so, of those which a player can be given.
        let starts = words.extract_if(.., |word| word.ends_with('*'));
        let starts = scene.notes.limited(starts, MAX_WILDCARDS, "filters with a wildcard");
        let outputs =
            scene.entities.iter().flat_map(|entity| &entity.outputs).filter(|it| it.is_for_player());
        let given = outputs.map(|output| output.added().1.to_ascii_lowercase());
        words.extend(
            given.filter(|word| starts.iter().any(|start| word.starts_with(start.trim_end_matches('*')))),
        );
        words.sort();
        words.dedup();
        Self(words)
    }

    pub fn number(&self, label: Label, word: &str) -> u16 {
        match (label, word.to_ascii_lowercase()) {
            (Label::Name, word) if word.is_empty() => 0,
            (Label::Class, word) if word == "player" => 0,
            (_, word) => {
                self.0.binary_search(&word).ok().and_then(|at| u16::try_from(at + 1).ok()).unwrap_or(u16::MAX)
            }
        }
    }

    /// `None` for a trigger that can admit nobody.
    pub fn filter_of(&self, scene: &Scene, trigger: &Entity) -> Option<Filter> {
        let Some(filter) =
            scene.named_by(trigger, "filtername").iter().find(|it| it.class.starts_with("filter_"))
        else {
            return Some(Filter::default());
        };
        self.translate(scene, filter).or_else(|| {
            let is_on = !filter.is_set("negated");
            let fate = format!(
                "its {} is not supported; always {}",
                text::excerpt(&filter.class),
                if is_on { "on" } else { "off" }
            );
            scene.notes.count_at(trigger, &trigger.class, &fate);
            is_on.then(Filter::default)
        })
    }

    pub fn translate(&self, scene: &Scene, filter: &Entity) -> Option<Filter> {
        let test = |filter: &Entity, flipped: bool| {
            let is_fixed = team_of(filter).map(|team| team == spawn::team(scene));
            let (label, word) = match is_fixed.or((filter.class == "filter_damage_type").then_some(true)) {
                Some(passes) => (Label::Name, if passes { "!player" } else { "!nobody" }.into()),
                None => wanted(filter).filter(|(_, word)| !word.ends_with('*'))?,
            };
            // This name stands for every player, and none bears it.
            let flipped = flipped != (label == Label::Name && word == "!player");
            Some(LabelTest {
                label,
                value: if word.starts_with('!') { NOBODY } else { self.number(label, &word) },
                negated: filter.is_set("negated") != flipped,
            })
        };
        if let Some((label, word)) = wanted(filter).filter(|(_, word)| word.ends_with('*')) {
            let start = word.trim_end_matches('*');
            let from = &self.0[self.0.partition_point(|it| it.as_str() < start)..];
            let words = from.iter().take_while(|it| it.starts_with(start)).take(MAX_TESTS + 1);
            let tests: Vec<_> =
                words.map(|it| LabelTest { label, value: self.number(label, it), negated: true }).collect();
            return (tests.len() <= MAX_TESTS)
                .then_some(Filter { tests, negated: !filter.is_set("negated") });
        }
        if filter.class != "filter_multi" {
            return Some(Filter { tests: vec![test(filter, false)?], negated: false });
        }
        // To meet any test is not to fail them all.
        let is_any = filter.is_set("filtertype");
        let parts = (1..=10).filter_map(|part| scene.named_by(filter, &format!("filter{part:02}")).first());
        let tests = parts.map(|part| test(part, is_any)).collect::<Option<_>>()?;
        Some(Filter { tests, negated: filter.is_set("negated") != is_any })
    }
}
