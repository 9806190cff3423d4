//! What a player can open or break for themselves. There are no weapons, so what would need one opens by use, and
//! by touch too if it is shaped like a gate. Nothing gives way to a player who only stands on it.

use glam::Vec3;
use surfd_movement::{Activation, Bounds, Change, Moment, Reaction, Rules};

use super::blocks::{Block, boosts, is_gate, opens_on_touch};
use super::body::{boxed, underfoot};
use super::motion::doors;
use super::program::is_on;
use super::reactions::{Reactor, reaction};
use super::signals::USE;
use super::switches::Turn;
use super::triggers::Built;
use super::{Entity, solidity, timer};
use crate::Game;

/// In units: a tick's travel at top speed, so that a pane is gone before a surfer could hit it.
const AHEAD: f32 = 56.0;
/// No wall is as thin as this, and a player rests nearer to a solid.
pub const TOUCH_MARGIN: f32 = 0.25;
/// More than a player would stay to take off.
const MOST_HEALTH: f64 = 5000.0;

pub fn is_breakable(entity: &Entity) -> bool {
    let class = entity.class.as_str();
    class.starts_with("func_breakable") || class.starts_with("func_physbox") && entity.is_set("health")
}

/// Whether a player could break it in the game.
fn gives_to_weapons(game: Game, entity: &Entity) -> bool {
    const ONLY_TRIGGER: u32 = 1;
    const UNBREAKABLE_GLASS: f64 = 7.0;
    let health = entity.number("health").unwrap_or(0.0);
    entity.class == "func_breakable_surf"
        || !entity.has_flag(ONLY_TRIGGER)
            && entity.number("material") != Some(UNBREAKABLE_GLASS)
            && health <= MOST_HEALTH
            && (game != Game::Source || health > 0.0)
}

fn needs_a_shot(game: Game, button: &Entity) -> bool {
    const DAMAGE_ACTIVATES: u32 = 512;
    let has_damage_output = button.outputs.iter().any(|output| output.event == "ondamaged");
    timer::is_button(button)
        && if game == Game::Source {
            button.has_flag(DAMAGE_ACTIVATES) || has_damage_output
        } else {
            button.is_set("health")
        }
}

/// Large enough to be in a player's way.
pub fn can_bar(bounds: Bounds) -> bool {
    let mut sizes = (bounds.max - bounds.min).to_array();
    sizes.sort_by(f32::total_cmp);
    sizes[1] >= 2.0 * Rules::HALF_WIDTH
}

/// Before and behind a gate, but not on top of it.
fn approach(gate: Bounds, depth: f32) -> Bounds {
    let size = gate.max - gate.min;
    let way = if size.x < size.y { Vec3::X } else { Vec3::Y };
    Bounds { min: gate.min - way * depth, max: gate.max + way * depth - Vec3::Z * 4.0 }
}

impl<'a> Reactor<'a, '_> {
    pub fn break_input(&mut self, entity: &'a Entity, input: &str) -> Option<Vec<Change>> {
        let can_break = is_breakable(entity) || entity.class.starts_with("func_physbox");
        (can_break && ["break", USE].contains(&input)).then(|| self.breaking(entity))?
    }

    fn breaking(&mut self, entity: &'a Entity) -> Option<Vec<Change>> {
        let whole = self.switches.own(entity)?;
        let changes = [vec![Change::Disable(whole)], self.event(entity, "onbreak")].concat();
        self.brushes.opened.insert(entity.id());
        Some(if changes.len() == 1 { changes } else { self.program.when(vec![is_on(whole)], changes) })
    }

    fn by_hand(entity: &'a Entity, bounds: Bounds, reactions: Vec<Reaction>, depth: f32) -> Vec<Built<'a>> {
        let touch = is_gate(bounds)
            .then(|| Built::on(entity, boxed(approach(bounds, depth)), Activation::Touch, reactions.clone()));
        touch.into_iter().chain([Built::on(entity, boxed(bounds), Activation::Use, reactions)]).collect()
    }

    /// The triggers by which a player works a door or a lift as in its game.
    pub fn door_triggers(&mut self, entity: &'a Entity, block: Option<Block>) -> Vec<Built<'a>> {
        const USE_OPENS: u32 = 256;
        const QUAKE3_REACH: f32 = 120.0;
        let game = self.scene.game;
        let is_worked = doors::is_door(entity) && self.signals.links.is_relevant(entity);
        let Some(bounds) = entity.body.bounds().filter(|_| is_worked || block.is_some()) else {
            return Vec::new();
        };
        let mut ways = Vec::new();
        match block {
            Some(Block::Sinks(_)) => return Vec::new(),
            Some(Block::Boosts) => {
                let ways = [Activation::Touch, Activation::Linger].into_iter().zip(boosts(
                    game,
                    entity,
                    &mut self.program,
                ));
                return ways
                    .map(|(way, reaction)| Built::on(entity, underfoot(bounds), way, vec![reaction]))
                    .collect();
            }
            Some(Block::GivesWay) => ways.push((underfoot(bounds), Activation::Linger)),
            None if timer::is_button(entity) => {}
            None if doors::is_lift(entity) && !entity.has_flag(1) => {
                ways.push((underfoot(bounds), Activation::Touch))
            }
            None if game == Game::Quake3 && opens_on_touch(game, entity) => {
                ways.push((boxed(approach(bounds, QUAKE3_REACH)), Activation::Touch));
            }
            None if opens_on_touch(game, entity) && solidity::is_solid(game, entity) => {
                ways.push((boxed(bounds.padded(TOUCH_MARGIN)), Activation::Touch));
                ways.extend((!is_gate(bounds)).then(|| (underfoot(bounds), Activation::Touch)));
            }
            None => {}
        }
        if entity.class.starts_with("func_door") && entity.has_flag(USE_OPENS) && game != Game::Quake3 {
            ways.push((boxed(bounds), Activation::Use));
        }
        let Some(changes) = (!ways.is_empty()).then(|| self.door_touch(entity, false)).flatten() else {
            return Vec::new();
        };
        self.brushes.opened.insert(entity.id());
        let reactions = vec![reaction(Moment::Inside, 0.0, changes)];
        ways.into_iter().map(|(volumes, way)| Built::on(entity, volumes, way, reactions.clone())).collect()
    }

    /// What a button opens can be worked directly, if the button has to be shot: it may be out of reach.
    pub fn stand_ins(&mut self, button: &'a Entity, reactions: &[Reaction]) -> Vec<Built<'a>> {
        if !needs_a_shot(self.scene.game, button) || reactions.is_empty() {
            return Vec::new();
        }
        let signals = self.signals.of(button, &["onpressed", "onin", "ondamaged"], true);
        let mut solids: Vec<_> = signals.iter().filter_map(|signal| signal.receiver).collect();
        solids.retain(|it| solidity::is_solid(self.scene.game, it) && !timer::is_button(it));
        solids.dedup_by_key(|it| it.id());
        let bodies =
            solids.into_iter().filter_map(|it| Some((it, it.body.bounds().filter(|&it| can_bar(it))?)));
        bodies.flat_map(|(it, bounds)| Self::by_hand(it, bounds, reactions.to_vec(), TOUCH_MARGIN)).collect()
    }

    /// For a breakable, and for a door or a wall that only something which surfd does not run would open. Ask after
    /// all else has been compiled.
    pub fn last_resort(&mut self, entity: &'a Entity) -> Vec<Built<'a>> {
        const TOUCH: u32 = 2;
        const PRESSURE: u32 = 4;
        let (game, links) = (self.scene.game, self.signals.links);
        let fires = entity.outputs.iter().any(|output| links.matters(output));
        let is_there = solidity::is_solid(game, entity) && self.switches.starts_on(entity);
        let Some(bounds) = entity.body.bounds().filter(|&it| is_there && (fires || can_bar(it))) else {
            return Vec::new();
        };
        let is_stranded = links.receives(entity, &["break", "open", "toggle", USE])
            && !self.brushes.opened.contains(&entity.id())
            && !self.brushes.deaf.contains(&entity.id())
            && !self.brushes.started.contains_key(&entity.id())
            && !links.is_behind_timer(entity);
        let press = |changes| vec![reaction(Moment::Inside, 0.0, changes)];
        if doors::is_door(entity) && !timer::is_button(entity) && is_stranded {
            let changes = self.door_touch(entity, true);
            return changes.map_or(Vec::new(), |it| Self::by_hand(entity, bounds, press(it), TOUCH_MARGIN));
        }
        let is_brittle =
            |flag| entity.class == "func_breakable" && entity.has_flag(flag) && !entity.has_flag(1);
        // A touch deals a hundredth of the player's speed.
        let breaks_on_touch = is_brittle(TOUCH)
            && gives_to_weapons(game, entity)
            && entity.number("health").unwrap_or(0.0) <= 2.0;
        let gives = is_breakable(entity)
            && (gives_to_weapons(game, entity) || is_brittle(PRESSURE) || is_stranded && is_gate(bounds));
        if !gives {
            return Vec::new();
        }
        let Some(changes) = self.breaking(entity) else {
            if is_gate(bounds) {
                self.switches.open_with(entity, Turn::Off);
            }
            return Vec::new();
        };
        let mut built = Self::by_hand(entity, bounds, press(changes.clone()), AHEAD);
        if breaks_on_touch {
            built.push(Built::on(
                entity,
                underfoot(bounds.padded(TOUCH_MARGIN)),
                Activation::Touch,
                press(changes),
            ));
        } else if is_brittle(PRESSURE) {
            let delay =
                entity.number(if game == Game::Source { "pressuredelay" } else { "delay" }).unwrap_or(0.0);
            let later = Change::Run(self.program.after(delay.max(0.1), changes));
            built.push(Built::on(
                entity,
                underfoot(bounds),
                Activation::Touch,
                vec![reaction(Moment::Enter, 0.0, [later])],
            ));
        }
        built
    }
}
