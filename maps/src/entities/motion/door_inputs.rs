//! What opens and shuts a door, and what a door then fires.

use surfd_movement::{Change, Cue, MovingBrush, Operation, Quantity, Relation, Test};

use super::doors::{self, Door};
use super::{FULL_RATE, rate_of};
use crate::entities::entity::Entity;
use crate::entities::program::{is_on, set, test};
use crate::entities::reactions::Reactor;
use crate::entities::signals::{Signal, USE};
use crate::entities::switches::{LOCKED, Turn};
use crate::entities::timer;
use crate::{Game, text};

/// In seconds: a lift at the top stays this long after its rider has left.
const LIFT_HOLD: f64 = 1.0;
const MAX_POSITIONS: usize = 32;

/// The events of setting off, of setting back, of arriving open and of arriving shut.
fn events(entity: &Entity) -> [&'static str; 4] {
    match timer::is_button(entity) {
        true => ["onpressed", "onpressed", "onin", "onout"],
        false => ["onopen", "onclose", "onfullyopen", "onfullyclosed"],
    }
}

fn reverse(brush: u16) -> Change {
    Change::Assign {
        to: Quantity::Rate(brush),
        operation: Operation::Multiply,
        operand: Quantity::Constant(-1),
    }
}

/// A door with its brush's number, and the changes that set it going each way.
struct Drive<'a> {
    entity: &'a Entity,
    door: Door<'a>,
    brush: u16,
    speed: Quantity,
    /// The `SetPosition` that it is heading for, counting from 1.
    goal: Option<Quantity>,
}

impl Drive<'_> {
    fn time(&self, relation: Relation, time: u32) -> Test {
        test(Quantity::Time(self.brush), relation, time)
    }

    fn rate(&self, relation: Relation, rate: i32) -> Test {
        test(Quantity::Rate(self.brush), relation, rate)
    }

    fn go(&self, is_forward: bool) -> Vec<Change> {
        let forward =
            Change::Assign { to: Quantity::Rate(self.brush), operation: Operation::Set, operand: self.speed };
        let changes =
            [Some(forward), (!is_forward).then(|| reverse(self.brush)), self.goal.map(|it| set(it, 0))];
        changes.into_iter().flatten().collect()
    }
}

impl<'a> Reactor<'a, '_> {
    fn drive(&mut self, entity: &'a Entity, brush: u16) -> Drive<'a> {
        let links = self.signals.links;
        let mut variable = |input: &str, start, most| {
            let is_needed = links.receives(entity, &[input]);
            is_needed.then(|| self.program.variable(format!("{input} {brush}"), start, 0..=most)).flatten()
        };
        let speed =
            variable("setspeed", MovingBrush::FULL_RATE, i16::MAX).unwrap_or(Quantity::Constant(FULL_RATE));
        Drive {
            entity,
            door: Door::new(self.scene.game, entity),
            brush,
            speed,
            goal: variable("setposition", 0, MAX_POSITIONS as i16),
        }
    }

    /// The times that `SetPosition` can send it to.
    fn positions(&self, drive: &Drive) -> Vec<u32> {
        let asked = self.signals.links.to(drive.entity).iter().filter(|(_, it)| it.input == "setposition");
        let mut times: Vec<_> = asked.filter_map(|(_, it)| position(drive, &it.parameter)).collect();
        times.sort_unstable();
        times.dedup();
        self.scene.notes.limited(times, MAX_POSITIONS, "places that SetPosition sends one brush to")
    }

    /// Gives the brush of a door that is not a shuttle its cues, and what it does when blocked.
    pub(super) fn wire_door(&mut self, entity: &'a Entity, number: u16, brush: &mut MovingBrush) {
        let (drive, [.., on_open, on_shut]) = (self.drive(entity, number), events(entity));
        let stop = set(Quantity::Rate(number), 0);
        let opened =
            [self.event(entity, on_open), Vec::from_iter(self.going_back(&drive, None).map(Change::Run))]
                .concat();
        let is_two_way = drive.door.shut > 0;
        let shut = [Vec::from_iter(is_two_way.then_some(stop)), self.event(entity, on_shut)].concat();
        let mut cues = vec![(drive.door.shut, shut), (drive.door.open(), opened.clone())];
        cues.extend(is_two_way.then_some((0, opened)));
        for (time, goal) in self.positions(&drive).into_iter().zip(1..).filter(|_| drive.goal.is_some()) {
            let is_goal = Vec::from_iter(drive.goal.map(|it| test(it, Relation::Is, goal)));
            cues.push((time, self.program.when(is_goal, vec![stop])));
        }
        cues.retain(|(_, changes)| !changes.is_empty());
        cues.sort_by_key(|&(time, _)| time);
        brush.cues = cues
            .into_iter()
            .map(|(time, changes)| Cue { time, routine: self.program.after(0.0, changes) })
            .collect();
        // Several that open together would otherwise take up playheads while they wait.
        let namesakes = self.scene.named_by(entity, "targetname").len();
        if namesakes > MovingBrush::MAX_DRIVEN {
            let fate = format!(
                "more than the limit of {} move at once, so the furthest jump",
                MovingBrush::MAX_DRIVEN
            );
            self.scene.notes.count_at(entity, &entity.class, &fate);
        }
        if drive.door.wait.is_none()
            || drive.door.start == drive.door.open()
            || namesakes > MovingBrush::MAX_DRIVEN / 2
        {
            brush.at_end = self.switches.private(entity, "open", brush.start_time == brush.end());
            brush.start_time = if brush.at_end.is_some() && brush.start_time == brush.end() {
                drive.door.shut
            } else {
                brush.start_time
            };
        }
        let gives_way = doors::wait(self.scene.game, entity) >= 0.0 && !entity.is_set("forceclosed");
        brush.blocked = self.on_blocked(entity, Vec::from_iter(gives_way.then(|| reverse(number))));
    }

    /// The routine that shuts it after its wait, or after another.
    fn going_back(&mut self, drive: &Drive<'a>, wait: Option<f64>) -> Option<u16> {
        let wait = wait.unwrap_or(drive.door.wait?);
        let shut = self.shut(drive, !timer::is_button(drive.entity));
        // The engines go back on the next frame at the soonest.
        Some(self.program.after(wait.max(0.001), shut))
    }

    fn shut(&mut self, drive: &Drive<'a>, fires: bool) -> Vec<Change> {
        let fire = if fires { self.event(drive.entity, events(drive.entity)[1]) } else { Vec::new() };
        let case = |side, rate, is_forward| {
            (vec![drive.time(side, drive.door.shut), rate], [drive.go(is_forward), fire.clone()].concat())
        };
        let mut cases = vec![case(Relation::Above, drive.rate(Relation::Above, -1), false)];
        cases.push(match drive.door.shut {
            0 => (vec![drive.rate(Relation::Above, 0)], drive.go(false)),
            _ => case(Relation::Below, drive.rate(Relation::Below, 1), true),
        });
        self.program.choose(cases)
    }

    fn open(&mut self, drive: &Drive<'a>) -> Vec<Change> {
        let fire = self.event(drive.entity, events(drive.entity)[0]);
        let go = |is_forward| [drive.go(is_forward), fire.clone()].concat();
        let mut cases = vec![(
            vec![drive.time(Relation::Below, drive.door.open()), drive.rate(Relation::Below, 1)],
            go(true),
        )];
        if drive.door.shut > 0 {
            let is_shut = drive.time(Relation::Is, drive.door.shut);
            cases.insert(0, (vec![is_shut, is_in_the_way(drive)], go(false)));
            cases.insert(0, (vec![drive.time(Relation::Below, drive.door.shut)], drive.go(false)));
        }
        cases.push((
            vec![drive.time(Relation::Is, drive.door.open()), drive.rate(Relation::Below, 0)],
            drive.go(true),
        ));
        self.program.choose(cases)
    }

    /// What a touch, a press or GoldSrc's use does: nothing, while it is moving.
    fn set_off(&mut self, drive: &Drive<'a>, can_shut: bool) -> Vec<Change> {
        let (is_still, open) = (drive.rate(Relation::Is, 0), self.open(drive));
        let mut cases = vec![(vec![is_still, drive.time(Relation::Is, drive.door.shut)], open)];
        if can_shut {
            cases.push((vec![is_still], self.shut_now(drive)));
        }
        self.program.choose(cases)
    }

    fn shut_now(&mut self, drive: &Drive<'a>) -> Vec<Change> {
        [Vec::from_iter(self.going_back(drive, None).map(Change::Cancel)), self.shut(drive, true)].concat()
    }

    fn is_free(&mut self, entity: &Entity) -> Vec<Test> {
        let starts_locked = self.scene.game == Game::Source && entity.has_flag(LOCKED);
        let can_lock =
            (starts_locked || self.signals.links.receives(entity, &["lock"])) && !timer::is_button(entity);
        let lock = can_lock.then(|| self.switches.private(entity, "unlocked", !starts_locked)).flatten();
        self.is_unlocked(entity).into_iter().chain(lock.map(is_on)).collect()
    }

    /// What the player's own touch or press does. With `is_forced`, no lock stops it.
    pub fn door_touch(&mut self, entity: &'a Entity, is_forced: bool) -> Option<Vec<Change>> {
        let brush = self.brush(entity)?;
        let drive = self.drive(entity, brush);
        let mut changes = self.set_off(&drive, drive.door.toggles && !is_forced);
        if doors::is_lift(entity) && drive.door.wait.is_some() {
            let waits = [None, Some(LIFT_HOLD)].map(|wait| self.going_back(&drive, wait));
            let hold = waits.iter().flatten().copied().map(Change::Cancel).chain(waits[1].map(Change::Run));
            changes
                .extend(self.program.when(vec![drive.time(Relation::Is, drive.door.open())], hold.collect()));
        }
        let is_free = if is_forced { Vec::new() } else { self.is_free(entity) };
        Some(self.program.when(is_free, changes))
    }

    pub(super) fn door_input(&mut self, entity: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        const INPUTS: &[&str] = &[
            "close",
            "godown",
            "goup",
            "open",
            "press",
            "pressin",
            "pressout",
            "setposition",
            "setspeed",
            "toggle",
            USE,
        ];
        let (input, parameter) = (signal.output.input.as_str(), signal.output.parameter.as_str());
        if let Some(turn) = [("lock", Turn::Off), ("unlock", Turn::On)].iter().find(|it| it.0 == input) {
            let Some(Quantity::Switch(lock)) =
                self.is_free(entity).last().map(|it| it.left).filter(|_| !timer::is_button(entity))
            else {
                return (!timer::is_button(entity)).then(Vec::new);
            };
            return Some(vec![turn.1.change(lock)]);
        }
        let brush = self.brush(entity).filter(|_| INPUTS.contains(&input))?;
        let drive = self.drive(entity, brush);
        let changes = match input {
            "close" | "godown" | "pressout" => return Some(self.shut_now(&drive)),
            "setspeed" => {
                let rate = rate_of(text::number(parameter)?.abs() / drive.door.timeline.speed);
                let is_going = |relation, is_forward| (vec![drive.rate(relation, 0)], drive.go(is_forward));
                let go_on = self
                    .program
                    .choose(vec![is_going(Relation::Above, true), is_going(Relation::Below, false)]);
                return Some([vec![set(drive.speed, rate)], go_on].concat());
            }
            "setposition" => {
                let time = position(&drive, parameter)?;
                let goal = set(drive.goal?, self.positions(&drive).binary_search(&time).ok()? as i32 + 1);
                let go = |side, is_forward| {
                    (vec![drive.time(side, time)], [drive.go(is_forward), vec![goal]].concat())
                };
                self.program.choose(vec![go(Relation::Below, true), go(Relation::Above, false)])
            }
            "open" | "goup" | "pressin" => self.open(&drive),
            _ => self.set_off(&drive, drive.door.toggles || input == "toggle" || doors::is_lift(entity)),
        };
        self.brushes.opened.insert(entity.id());
        let is_free = self.is_free(entity);
        Some(self.program.when(is_free, changes))
    }
}

fn position(drive: &Drive, parameter: &str) -> Option<u32> {
    Some((text::number(parameter)?.clamp(0.0, 1.0) * f64::from(drive.door.open())).round() as u32)
}

/// That the player is on the side to which a turning door would open.
fn is_in_the_way(drive: &Drive) -> Test {
    let (middle, turn) =
        (drive.entity.position(), drive.door.timeline.last().turn.y - drive.door.timeline.keys[0].turn.y);
    let way = (middle - drive.entity.pivot().as_vec3()).truncate().perp() * turn;
    let axis = usize::from(way.y.abs() > way.x.abs());
    let side = if way[axis] > 0.0 { Relation::Above } else { Relation::Below };
    test(Quantity::Feet(axis as u8), side, middle[axis] as i32)
}
