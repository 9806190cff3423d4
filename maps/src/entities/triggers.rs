//! Builds the triggers of a map's entities.

use glam::Vec3;
use surfd_movement::{Activation, Bounds, Effect, Reaction, Rules, Stance, Trigger, Wiring};

use super::filter::Labels;
use super::switches::Switches;
use super::{Entity, Scene, body, push, teleport, timer};
use crate::Game;

/// A class of trigger that surfd runs.
pub fn is_known(entity: &Entity) -> bool {
    const KINDS: &[&str] = &["gravity", "hurt", "momentum_teleport", "multiple", "once", "push", "teleport"];
    entity.class.strip_prefix("trigger_").is_some_and(|kind| KINDS.contains(&kind))
}

/// Whether a player sets it off, so that its outputs can be that player's alone.
pub fn is_set_off_by_players(game: Game, entity: &Entity) -> bool {
    timer::is_button(entity) || (is_known(entity) && !ignores_players(game, entity))
}

fn ignores_players(game: Game, entity: &Entity) -> bool {
    const CLIENTS_OR_EVERYTHING: u32 = 1 | 64;
    match (game, entity.class.as_str()) {
        // Maps made for other engines leave the flags out.
        (Game::Source, _) => entity.get("spawnflags").is_some() && !entity.has_flag(CLIENTS_OR_EVERYTHING),
        (Game::GoldSrc, "trigger_hurt") => entity.has_flag(8),
        (Game::GoldSrc, "trigger_push" | "trigger_gravity") | (Game::Quake3, _) => false,
        (Game::GoldSrc, _) => entity.has_flag(2),
    }
}

/// `None` if the entity does nothing, with a note where it was meant to.
pub fn build(
    scene: &Scene,
    entity: &Entity,
    reactions: Vec<Reaction>,
    labels: &Labels,
    switches: &Switches,
) -> Option<Trigger> {
    let note = |fate| scene.notes.count_at(entity, &entity.class, fate);
    let effect = match entity.class.as_str() {
        "trigger_teleport" | "trigger_momentum_teleport" => teleport::effect(scene, entity),
        "trigger_multiple" if scene.game == Game::Quake3 => {
            teleport::through_target(scene, entity).or_else(|| push::through_target(scene, entity))
        }
        "trigger_push" => push::effect(scene, entity),
        _ => None,
    };
    let effect = effect.or((!reactions.is_empty()).then_some(Effect::None))?;
    let Some(switch) = switches.owner(entity) else {
        note("starts disabled, and nothing enables it");
        return None;
    };
    let filter = labels.filter_of(scene, entity)?;
    let (volumes, activation) = timer::contact(entity);
    if volumes.is_empty() {
        note("has no volume, so left out");
        return None;
    }
    if scene.game == Game::GoldSrc && entity.get("master").is_some() {
        note("its master is not supported; always on");
    }
    if entity.get("parentname").is_some() {
        scene.notes.count_at(entity, "trigger with a parent", "never moves");
    }
    Some(Trigger { volumes, effect, wiring: Wiring { activation, switch, filter, reactions } })
}

pub fn conveyor(game: Game, entity: &Entity) -> Option<Trigger> {
    let effect = push::conveyor(game, entity)?;
    Some(Trigger::new(body::underfoot(entity.body.bounds()?), effect)).filter(|it| !it.volumes.is_empty())
}

/// Warns of a place where a player touches more triggers than a tick takes. It tries the middle of each.
pub fn note_crowding(scene: &Scene, triggers: &[Trigger]) {
    const MAX_TRIED: usize = 2048;
    let Some(rules) = Rules::preset("surf") else { return };
    let touchable = triggers.iter().filter(|trigger| trigger.wiring.activation == Activation::Touch);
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
