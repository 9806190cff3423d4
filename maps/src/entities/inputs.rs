//! What an input does, and above all those that act on the player.

use glam::Vec3;
use surfd_movement::{Buttons, Change, Label, Moment, Quantity, Reaction, Relation, Teleport, Test, World};

use super::program::{set, test};
use super::reactions::{Reactor, reaction};
use super::signals::Signal;
use super::switches::Turn;
use super::{Entity, push, spawn};
use crate::{Game, text};

/// That one entity can be given.
pub const MAX_TARGETS: usize = 64;
const LETHAL: f64 = 100.0;

/// To the engines, a factor of 0 means that there is none.
fn gravity(factor: f64) -> Change {
    Change::Gravity(if factor == 0.0 { 1.0 } else { factor.clamp(-1e4, 1e4) as f32 })
}

pub fn set_velocity(add: Vec3) -> Change {
    Change::Velocity { keep: Vec3::ZERO, add }
}

fn set_origin(destination: Vec3) -> Change {
    Change::Teleport(Teleport { destination, ..Teleport::default() })
}

/// Players have 100 health at most, so any that is left is all.
fn set_health(health: f64) -> Change {
    Change::Damage(if health > 0.0 { -LETHAL } else { LETHAL } as i8)
}

/// A script whose every statement gives `subject` a constant velocity or origin.
fn script(code: &str, subjects: &[&str]) -> Option<Vec<Change>> {
    let code: String = code.split_whitespace().collect::<String>().to_ascii_lowercase();
    let statement = |statement: &str| {
        let (subject, call) = statement.split_once('.')?;
        let (method, numbers) = call.strip_suffix("))")?.split_once("(vector(")?;
        let vector =
            text::vector(&numbers.replace(',', " ")).filter(|_| subjects.contains(&subject))?.as_vec3();
        match method {
            "setvelocity" | "setabsvelocity" => Some(set_velocity(vector)),
            "setorigin" | "setabsorigin" => Some(set_origin(vector)),
            _ => None,
        }
    };
    code.split(';').filter(|it| !it.is_empty()).map(statement).collect()
}

impl<'a> Reactor<'a, '_> {
    /// `None` for an input that is not supported.
    pub fn input(&mut self, signal: &Signal<'a>) -> Option<Vec<Change>> {
        let (input, parameter) = (signal.output.input.as_str(), signal.output.parameter.trim());
        let Some(entity) = signal.receiver else { return self.player_input(signal) };
        match (entity.class.as_str(), input) {
            (_, "runscriptcode") => script(parameter, &["activator"]),
            ("player_speedmod", "modifyspeed") => Some(speed_factor(entity, text::number(parameter)?)),
            ("point_teleport", "teleport") => self.point_teleport(entity),
            (_, "addoutput") if signal.output.added().0 == "target" => self.retarget(entity, signal),
            (_, "kill" | "killhierarchy") if !self.scene.children(entity).is_empty() => {
                self.kill_family(entity)
            }
            _ if input.starts_with("fireuser") => Some(self.event(entity, &input.replace("fire", "on"))),
            _ => self
                .logic_input(entity, signal)
                .or_else(|| self.motion_input(entity, signal))
                .or_else(|| self.break_input(entity, input))
                .or_else(|| Some(vec![self.switches.change(entity, Turn::of(signal)?)?])),
        }
    }

    fn kill_family(&mut self, parent: &'a Entity) -> Option<Vec<Change>> {
        const MAX_MEMBERS: usize = 64;
        let (mut family, mut next) = (vec![parent], 0);
        while next < family.len().min(MAX_MEMBERS) {
            family.extend(
                self.scene.children(family[next]).iter().filter(|it| self.signals.links.is_relevant(it)),
            );
            next += 1;
        }
        let family = self.scene.notes.limited(family, MAX_MEMBERS, "entities that one Kill removes");
        family.into_iter().map(|it| self.switches.change(it, Turn::Off)).collect()
    }

    fn player_input(&self, signal: &Signal) -> Option<Vec<Change>> {
        let (parameter, (key, value)) = (signal.output.parameter.trim(), signal.output.added());
        let label = |label| Change::Label(label, self.labels.number(label, value));
        // The engine takes numbers that are left out as 0.
        let vector = || {
            Some(
                text::vector(&Vec::from_iter(value.split_whitespace().chain(["0"; 2]).take(3)).join(" "))?
                    .as_vec3(),
            )
        };
        Some(vec![match (signal.output.input.as_str(), key.as_str()) {
            ("runscriptcode", _) => return script(parameter, &["self", "activator"]),
            ("sethealth", _) => set_health(text::number(parameter)?),
            ("setlocalorigin", _) => set_origin(text::vector(parameter)?.as_vec3()),
            ("addoutput", "basevelocity") => Change::Boost(vector()?),
            ("addoutput", "velocity") => set_velocity(vector()?),
            ("addoutput", "origin") => set_origin(vector()?),
            ("addoutput", "gravity") => gravity(text::number(value)?),
            ("addoutput", "health") => set_health(text::number(value)?),
            ("addoutput", "targetname") => label(Label::Name),
            ("addoutput", "classname") => label(Label::Class),
            _ => return None,
        }])
    }

    /// One that moves anything but the player is not supported, unless that could not matter.
    fn point_teleport(&self, entity: &Entity) -> Option<Vec<Change>> {
        if !["!activator", "!player", "player"].contains(&entity.name_in("target")?.as_str()) {
            let mut moved = self.scene.named_by(entity, "target").iter();
            return (!moved.any(|it| self.signals.links.is_relevant(it))).then(Vec::new);
        }
        let (destination, yaw) = (entity.origin().as_vec3(), Some(spawn::yaw(entity)));
        Some(vec![Change::Teleport(Teleport { destination, yaw, ..Teleport::default() })])
    }

    /// Every target that an entity can have, the one that it starts with first.
    pub fn targets(&self, entity: &Entity) -> Vec<String> {
        let given = self
            .signals
            .links
            .to(entity)
            .iter()
            .filter(|(_, it)| it.input == "addoutput")
            .map(|(_, it)| it.added());
        let mut targets: Vec<_> =
            given.filter(|(key, _)| key == "target").map(|(_, it)| it.to_ascii_lowercase()).collect();
        let own = entity.name_in("target").unwrap_or_default();
        targets.sort();
        targets.dedup();
        targets.retain(|target| *target != own);
        targets.truncate(MAX_TARGETS);
        [own].into_iter().chain(targets).collect()
    }

    /// Namesakes with the same targets share one.
    fn target_variable(&mut self, entity: &Entity, target: &str) -> Option<(Quantity, i32)> {
        let targets = self.targets(entity);
        let key = format!("target {:?} {targets:?}", entity.name_in("targetname").ok_or(entity.id()));
        Some((
            self.program.variable(key, 0, 0..=targets.len() as i16 - 1)?,
            targets.iter().position(|it| it == target)? as i32,
        ))
    }

    pub fn is_aimed_at(&mut self, entity: &Entity, target: &str) -> Option<Test> {
        self.target_variable(entity, target).map(|(variable, number)| test(variable, Relation::Is, number))
    }

    fn retarget(&mut self, entity: &Entity, signal: &Signal) -> Option<Vec<Change>> {
        let fires_target = entity.outputs.iter().any(|output| output.while_aimed_at.is_some());
        let target =
            Some(signal.output.added().1).filter(|_| fires_target || entity.class.ends_with("_teleport"))?;
        let (variable, number) = self.target_variable(entity, &target.to_ascii_lowercase())?;
        Some(vec![set(variable, number)])
    }

    /// What the class does without any output.
    pub fn inborn(&mut self, entity: &'a Entity) -> Vec<Reaction> {
        const QUAKE3_SLOW: u32 = 16;
        const CATAPULT_WAIT: f64 = 0.5;
        let (game, number) = (self.scene.game, |key| entity.number(key).filter(|&number| number != 0.0));
        let hurt = |damage: f64| Change::Damage(damage.clamp(-LETHAL, LETHAL).round() as i8);
        let (wait, change) = match (entity.class.as_str(), game) {
            ("trigger_gravity", _) => (0.0, Some(gravity(number("gravity").unwrap_or(0.0)))),
            ("func_friction", _) => (
                0.0,
                Some(Change::Friction((number("modifier").unwrap_or(0.0) / 100.0).clamp(0.0, 100.0) as f32)),
            ),
            ("trigger_hurt", Game::Source) => (0.5, number("damage").map(|it| hurt(it / 2.0))),
            ("trigger_hurt", Game::GoldSrc) => (0.5, number("dmg").map(|it| hurt(it / 2.0))),
            ("trigger_hurt", Game::Quake3) => (
                if entity.has_flag(QUAKE3_SLOW) { 1.0 } else { 0.1 },
                Some(hurt(number("dmg").unwrap_or(5.0))),
            ),
            ("game_zone_player", _) => {
                let count = self.signals.links.is_relevant(entity).then(|| self.value(entity)).flatten();
                let moments = [(Moment::Inside, 1), (Moment::Leave, 0)].into_iter();
                return moments
                    .map(|(moment, value)| reaction(moment, 0.0, count.map(|it| set(it, value))))
                    .collect();
            }
            ("trigger_catapult", _) => {
                let throw = push::catapult(self.scene, entity).filter(Change::is_valid);
                let changes = throw.into_iter().chain(self.event(entity, "oncatapulted"));
                return vec![reaction(Moment::Inside, CATAPULT_WAIT, changes)];
            }
            (_, Game::Quake3) if self.scene.fired_by(entity).any(|it| it.class == "target_kill") => {
                (0.0, Some(hurt(LETHAL)))
            }
            _ => return self.momentum_reactions(entity),
        };
        Vec::from_iter(change.map(|change| reaction(Moment::Inside, wait, [change])))
    }
}

fn speed_factor(speedmod: &Entity, factor: f64) -> Vec<Change> {
    let mut barred = Buttons::empty();
    barred.set(Buttons::JUMP, speedmod.has_flag(4));
    barred.set(Buttons::DUCK, speedmod.has_flag(8));
    let bar =
        (!barred.is_empty()).then(|| Change::Bar(if factor == 1.0 { Buttons::empty() } else { barred }));
    // Time cannot stop outright, since a tick divides by its length.
    [Change::TimeScale(factor.clamp(1e-3, 16.0) as f32)].into_iter().chain(bar).collect()
}

pub fn within_world(point: glam::DVec3) -> Option<Vec3> {
    Some(point.as_vec3()).filter(|&point| World::holds(point))
}
