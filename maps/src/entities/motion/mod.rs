//! Entities that move. Each becomes a moving brush when something first needs it to: one that nothing moves stays
//! part of the fixed mesh.

mod door_inputs;
pub mod doors;
mod spin;
mod timeline;
mod trains;

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use surfd_movement::{Change, Cue, MovingBrush, Operation, Quantity, Relation};

use self::doors::{Door, is_door};
use self::timeline::Timeline;
pub use self::trains::{is_train, nodes};
use super::entity::{Entity, Id, Output};
use super::inputs::within_world;
use super::program::{set, test};
use super::reactions::Reactor;
use super::signals::{Signal, USE};
use super::{blocks, timer};
use crate::{Game, text};

const FULL_RATE: i32 = MovingBrush::FULL_RATE as i32;
/// In units: a button that goes this far may be there to be ridden.
const LEAST_RIDE: f64 = 16.0;

#[derive(Default)]
pub struct Brushes<'a> {
    pub list: Vec<MovingBrush>,
    pub entities: Vec<&'a Entity>,
    numbers: HashMap<Id, u16>,
    /// What the map's opening sets going, and after how many seconds.
    pub started: HashMap<Id, f64>,
    /// The outputs by which it does so.
    pub starters: HashSet<*const Output>,
    /// Bhop blocks, and doors that go to and fro by themselves.
    pub deaf: HashSet<Id>,
    /// Blocks that give way only under a player who lingers, whatever a trigger on them says.
    pub lingered_on: HashSet<Id>,
    /// The doors that something can open.
    pub opened: HashSet<Id>,
    /// For a track train, the rate of its top speed.
    top_rates: HashMap<u16, f64>,
}

impl Brushes<'_> {
    pub fn number(&self, entity: &Entity) -> Option<u16> {
        self.numbers.get(&entity.id()).copied()
    }
}

fn rate_of(factor: f64) -> i32 {
    (factor * f64::from(FULL_RATE)).round() as i32
}

/// It runs on once it is started.
pub fn is_motor(entity: &Entity) -> bool {
    is_train(entity) || ["func_rotating", "func_pendulum", "func_bobbing"].contains(&entity.class.as_str())
}

pub fn is_a_platform(game: Game, button: &Entity) -> bool {
    doors::travel(game, button).length() >= LEAST_RIDE
}

impl<'a> Reactor<'a, '_> {
    /// The number of an entity's brush, which is made the first time. `None` past the limit.
    pub fn brush(&mut self, entity: &'a Entity) -> Option<u16> {
        if let Some(number) = self.brushes.number(entity) {
            return Some(number);
        }
        if self.brushes.list.len() == MovingBrush::MAX_COUNT {
            let fate =
                format!("past the limit of {} moving brushes, so it stands still", MovingBrush::MAX_COUNT);
            self.scene.notes.count_at(entity, &entity.class, &fate);
            return None;
        }
        let number = self.brushes.list.len() as u16;
        self.brushes.numbers.insert(entity.id(), number);
        self.brushes.entities.push(entity);
        self.brushes.list.push(MovingBrush::default());
        let angles =
            if self.scene.game == Game::Source { entity.placed_angles() % 360.0 } else { DVec3::ZERO };
        let mut brush = MovingBrush {
            pivot: within_world(entity.pivot()).unwrap_or_default(),
            angles: angles.as_vec3(),
            keys: Timeline::new(DVec3::ZERO, DVec3::ZERO, 1.0).keys,
            ..MovingBrush::default()
        };
        if is_motor(entity) {
            self.build_motor(entity, number, &mut brush);
        } else if is_door(entity)
            && !self.brushes.deaf.contains(&entity.id())
            && !timer::is_timer_button(entity)
        {
            self.build_door(entity, number, &mut brush);
        }
        self.brushes.list[usize::from(number)] = brush;
        Some(number)
    }

    /// How long after a restart a motor starts by itself.
    fn starts_after(&self, entity: &Entity) -> Option<f64> {
        let (game, is_on) = (self.scene.game, entity.has_flag(1));
        let own = match (entity.class.as_str(), game) {
            (_, Game::Quake3) => Some(0.0),
            ("func_rotating", Game::GoldSrc) => is_on.then_some(1.5),
            ("func_rotating", _) => is_on.then_some(0.2),
            ("func_pendulum", _) => is_on.then_some(0.1),
            ("func_train", _) => entity.get("targetname").is_none().then_some(0.1),
            _ => trains::first_speed(game, entity).map(|_| 0.1),
        };
        own.or(self.brushes.started.get(&entity.id()).copied())
    }

    /// Whether anything but the map's opening and the entity itself sends it an input that moves it.
    fn is_driven(&self, entity: &Entity) -> bool {
        let mut incoming = self.signals.links.to(entity).iter();
        incoming.any(|&(sender, output)| {
            let is_own = sender.name_in("targetname") == entity.name_in("targetname")
                && output.event.starts_with("onfully");
            !is_own && !self.brushes.starters.contains(&std::ptr::from_ref(output)) && output.input != "kill"
        })
    }

    /// Makes the brushes that move with no player's help.
    pub fn start_motor(&mut self, entity: &'a Entity) {
        let is_started = self.brushes.started.contains_key(&entity.id());
        // Even a train that stands still does so at its first node.
        let moves = is_train(entity) || is_motor(entity) && self.starts_after(entity).is_some() || is_started;
        let starts_elsewhere =
            is_door(entity) && !timer::is_button(entity) && !self.brushes.deaf.contains(&entity.id()) && {
                let door = Door::new(self.scene.game, entity);
                let key = if door.start == door.open() {
                    door.timeline.last()
                } else {
                    door.timeline.keys[usize::from(door.shut > 0)]
                };
                doors::kind(entity) != "func_movelinear" && (key.offset, key.turn) != Default::default()
            };
        if (moves || starts_elsewhere) && self.signals.links.is_relevant(entity) {
            self.brush(entity);
        }
    }

    fn build_motor(&mut self, entity: &'a Entity, number: u16, brush: &mut MovingBrush) {
        let (game, starts_after) = (self.scene.game, self.starts_after(entity));
        let lead_in = starts_after.filter(|_| !self.is_driven(entity));
        let timeline = match entity.class.as_str() {
            "func_rotating" => Some(spin::rotating(game, entity, lead_in)),
            "func_pendulum" => Some(spin::pendulum(game, entity)),
            "func_bobbing" => Some(spin::bobbing(entity)),
            _ => trains::timeline(self.scene, entity, lead_in.unwrap_or(0.0)),
        };
        if entity.is_set("damp") {
            self.scene.notes.count_at(entity, &entity.class, "its damp is not supported, so it swings on");
        }
        let Some(timeline) = timeline else { return };
        for &(time, node) in &timeline.arrivals {
            let halt = trains::is_halt(entity, node).then(|| set(Quantity::Rate(number), 0));
            let changes = [Vec::from_iter(halt), self.event(node, "onpass")].concat();
            if !changes.is_empty() {
                brush.cues.push(Cue { time, routine: self.program.after(0.0, changes) });
            }
        }
        if trains::is_on_track(entity) {
            self.brushes.top_rates.insert(number, trains::top_speed(game, entity) / timeline.speed);
        }
        if timeline.keys.len() == MovingBrush::MAX_KEYS {
            let fate = format!("its path is cut at the limit of {} points", MovingBrush::MAX_KEYS);
            self.scene.notes.count_at(entity, &entity.class, &fate);
        }
        (brush.keys, brush.loops_from) = (timeline.keys, timeline.loops_from);
        brush.start_rate = if starts_after.is_some() { MovingBrush::FULL_RATE } else { 0 };
        brush.blocked = self.on_blocked(entity, Vec::new());
    }

    /// The waits at the far end and the near one of a door that sends itself to and fro, and is sent nothing else.
    pub fn shuttle_waits(&self, entity: &Entity, door: &Door) -> Option<[f64; 2]> {
        let delay = |event: &str, input: &str| {
            let mut incoming = self.signals.links.to(entity).iter();
            let found = incoming
                .find(|(sender, it)| sender.id() == entity.id() && it.event == event && it.input == input);
            found.filter(|(_, it)| it.times.is_none()).map(|(_, output)| output.delay.max(0.0))
        };
        let (open, shut) = (delay("onfullyopen", "close").or(door.wait)?, delay("onfullyclosed", "open")?);
        let is_at_an_end = door.start == door.shut || door.start == door.open();
        (is_at_an_end && !self.is_driven(entity)).then_some(if door.start == door.shut {
            [open, shut]
        } else {
            [shut, open]
        })
    }

    fn build_door(&mut self, entity: &'a Entity, number: u16, brush: &mut MovingBrush) {
        let (door, started) =
            (Door::new(self.scene.game, entity), self.brushes.started.get(&entity.id()).copied());
        let Some((lead_in, waits)) = started.zip(self.shuttle_waits(entity, &door)) else {
            brush.start_time = if started.is_some() { door.open() } else { door.start };
            brush.keys = door.timeline.keys;
            return self.wire_door(entity, number, brush);
        };
        self.brushes.deaf.insert(entity.id());
        let (timeline, arrivals) = door.shuttle(lead_in, waits);
        let (mut events, name) = (["onfullyopen", "onfullyclosed"], entity.name_in("targetname"));
        events.rotate_left(usize::from(door.start != door.shut));
        for (time, event) in arrivals.into_iter().zip(events) {
            let is_own = |output: &Output| {
                ["open", "close"].contains(&&*output.input)
                    && [Some("!self"), name.as_deref()].contains(&Some(&output.target))
            };
            let is_for_another = |output: &Output| output.event == event && !is_own(output);
            let routine = entity
                .outputs
                .iter()
                .any(is_for_another)
                .then(|| self.event_routine(entity, event))
                .flatten();
            brush.cues.extend(routine.map(|routine| Cue { time, routine }));
        }
        (brush.keys, brush.loops_from, brush.start_rate) =
            (timeline.keys, timeline.loops_from, MovingBrush::FULL_RATE);
        brush.blocked = self.on_blocked(entity, Vec::new());
    }

    /// These changes, and the brush's damage.
    fn on_blocked(&mut self, entity: &Entity, mut changes: Vec<Change>) -> Option<u16> {
        let damage =
            entity.number("dmg").or(entity.number("blockdamage")).unwrap_or(0.0).clamp(-100.0, 100.0) as i8;
        changes.extend((damage != 0).then_some(Change::Damage(damage)));
        (!changes.is_empty()).then(|| self.program.after(0.0, changes))
    }

    /// `None` for a button that needs no brush: one that stays where it is, and has no state of its own.
    pub fn press_moving_button(&mut self, button: &'a Entity) -> Option<Vec<Change>> {
        let is_plain = !timer::is_button(button)
            || timer::is_timer_button(button)
            || self.brushes.deaf.contains(&button.id());
        if is_plain || !self.signals.links.is_relevant(button) {
            return None;
        }
        let door = Door::new(self.scene.game, button);
        let moves = door.timeline.keys[0] != surfd_movement::Keyframe { time: 0, ..door.timeline.last() };
        let has_state = door.wait.is_none() || self.event_routine(button, "onout").is_some();
        let press = (moves || has_state).then(|| self.door_touch(button, false)).flatten()?;
        Some([press, self.event(button, "ondamaged")].concat())
    }

    pub fn motion_input(&mut self, entity: &'a Entity, signal: &Signal<'a>) -> Option<Vec<Change>> {
        const INPUTS: &[&str] = &[
            "resume",
            "reverse",
            "setspeed",
            "setspeeddir",
            "setspeedreal",
            "start",
            "startbackward",
            "startforward",
            "stop",
            "toggle",
            USE,
        ];
        let input = signal.output.input.as_str();
        if is_door(entity) && !timer::is_timer_button(entity) {
            if self.brushes.started.contains_key(&entity.id()) {
                self.brush(entity);
            }
            let is_deaf = self.brushes.deaf.contains(&entity.id()) && input != "kill"
                || self.brushes.lingered_on.contains(&entity.id())
                    && blocks::is_on_top(signal.sender, entity);
            return if is_deaf { Some(Vec::new()) } else { self.door_input(entity, signal) };
        }
        let number = (is_motor(entity) && INPUTS.contains(&input)).then(|| self.brush(entity))??;
        let (rate, top) =
            (Quantity::Rate(number), self.brushes.top_rates.get(&number).copied().unwrap_or(1.0));
        let go = |factor: f64| vec![set(rate, rate_of(top * factor))];
        Some(match input {
            "start" | "resume" | "startforward" => go(1.0),
            "startbackward" => go(-1.0),
            "stop" => go(0.0),
            "reverse" => vec![Change::Assign {
                to: rate,
                operation: Operation::Multiply,
                operand: Quantity::Constant(-1),
            }],
            "setspeedreal" => go((text::number(&signal.output.parameter)?
                / trains::top_speed(self.scene.game, entity))
            .clamp(-1.0, 1.0)),
            "setspeed" | "setspeeddir" => go(text::number(&signal.output.parameter)?.clamp(-1.0, 1.0)),
            _ => {
                self.program.choose(vec![(vec![test(rate, Relation::Is, 0)], go(1.0)), (Vec::new(), go(0.0))])
            }
        })
    }

    /// The brush that takes an entity along: its own, or else that of the nearest parent that has one.
    pub fn carrier(&self, entity: &'a Entity) -> Option<u16> {
        self.scene.ancestry(entity).find_map(|it| self.brushes.number(it))
    }

    /// Joins each brush to its parent. A ring of parents, or too long a chain, is cut.
    pub fn join_brushes(&mut self) {
        for (index, &entity) in self.brushes.entities.iter().enumerate() {
            let mut ancestors = self.scene.ancestry(entity).skip(1);
            let parent = ancestors.find_map(|it| self.brushes.number(it));
            let is_sound = self.scene.ancestry(entity).count() <= MovingBrush::MAX_DEPTH;
            self.brushes.list[index].parent = parent.filter(|_| is_sound);
            if !is_sound {
                let fate = format!(
                    "has more than the limit of {} parents, so it follows none",
                    MovingBrush::MAX_DEPTH - 1
                );
                self.scene.notes.count_at(entity, &entity.class, &fate);
            }
        }
    }
}
