//! Turns what an entity's events do into reactions and routines.

use std::collections::{HashMap, VecDeque};

use surfd_movement::{Change, Moment, Operation, Output, Quantity, Reaction, Relation, Test};

use super::entity::Id;
use super::filter::Labels;
use super::motion::Brushes;
use super::opening::{ROUND_CLOCK, is_about_movement};
use super::program::{LONGEST_DELAY, Program, at_once, is_on, milliseconds, test};
use super::signals::{NOT_SUPPORTED, Signal, Signals};
use super::switches::{Switches, Turn, fires_once};
use super::{Entity, Scene, timer};

/// What both engines use for a `wait` of 0.
const DEFAULT_WAIT: f64 = 0.2;
/// The shortest tick of any mode, in milliseconds.
const SHORTEST_TICK: f64 = 7.8125;

/// Compiles a map's logic. Each kind of entity adds its methods in its own file.
pub struct Reactor<'a, 'b> {
    pub scene: &'a Scene<'a>,
    pub signals: &'b Signals<'a>,
    pub labels: &'b Labels,
    pub switches: &'b mut Switches<'a>,
    pub program: Program<'a>,
    pub brushes: Brushes<'a>,
    /// The routine of each timer's tick.
    pub timers: Vec<u16>,
    events: HashMap<(Id, String), u16>,
    /// Events that have a routine, but no outputs in it yet. Logic has loops, so they cannot be filled in at once.
    waiting: VecDeque<(&'a Entity, String, u16)>,
}

pub fn reaction(moment: Moment, wait: f64, changes: impl IntoIterator<Item = Change>) -> Reaction {
    Reaction { moment, wait_ms: milliseconds(wait), outputs: at_once(changes) }
}

impl<'a, 'b> Reactor<'a, 'b> {
    pub fn new(
        scene: &'a Scene<'a>,
        signals: &'b Signals<'a>,
        labels: &'b Labels,
        switches: &'b mut Switches<'a>,
    ) -> Self {
        let (brushes, timers, events, waiting) = Default::default();
        Self {
            scene,
            signals,
            labels,
            switches,
            program: Program::new(scene.notes),
            brushes,
            timers,
            events,
            waiting,
        }
    }

    /// What a trigger or a button does to whoever sets it off.
    pub fn reactions(&mut self, entity: &'a Entity) -> Vec<Reaction> {
        if let Some(press) = self.press_moving_button(entity) {
            return vec![reaction(Moment::Inside, 0.0, press)];
        }
        let wait = entity.number("wait").filter(|&wait| wait > 0.0).unwrap_or(DEFAULT_WAIT);
        let events: &[(Moment, f64, &[&str])] = if timer::is_button(entity) {
            &[(Moment::Inside, wait, &["onpressed", "onin", "ondamaged"])]
        } else {
            &[
                (Moment::Enter, 0.0, &["onstarttouch", "onstarttouchall"]),
                (Moment::Inside, wait, &["ontrigger"]),
                (Moment::Leave, 0.0, &["onendtouch", "onendtouchall"]),
            ]
        };
        let mut reactions = self.inborn(entity);
        for &(moment, wait, events) in events {
            let is_boost = |output: &Output| matches!(output.change, Change::Boost(_));
            let (boosts, others) = self.outputs(entity, events).into_iter().partition::<Vec<_>, _>(is_boost);
            let wait_ms = milliseconds(wait);
            reactions.push(Reaction { moment, wait_ms, outputs: others });
            reactions.push(Reaction {
                moment,
                wait_ms: wait_ms.max(Reaction::BOOSTER_REST_MS),
                outputs: boosts,
            });
        }
        reactions.retain(|reaction| !reaction.outputs.is_empty());
        if fires_once(entity) && !reactions.is_empty() {
            reactions.extend(
                self.switches.change(entity, Turn::Off).map(|off| reaction(Moment::Inside, 0.0, [off])),
            );
        }
        let at_once = |reaction: &Reaction| {
            (f64::from(reaction.last_delay_ms()) / f64::from(reaction.wait_ms).max(SHORTEST_TICK)).ceil()
        };
        let repeating = reactions.iter().filter(|it| it.moment == Moment::Inside && !fires_once(entity));
        if !timer::is_button(entity) && repeating.map(at_once).sum::<f64>() > Reaction::MAX_RUNNING as f64 {
            let limit = Reaction::MAX_RUNNING;
            let fate = format!("can pass the limit of {limit} delayed firings, and then skips some");
            self.scene.notes.count_at(entity, &entity.class, &fate);
        }
        reactions
    }

    /// What fires an event's outputs: nothing, if none of them can reach a player.
    pub fn event(&mut self, entity: &'a Entity, event: &str) -> Vec<Change> {
        Vec::from_iter(self.event_routine(entity, event).map(Change::Run))
    }

    pub fn event_routine(&mut self, entity: &'a Entity, event: &str) -> Option<u16> {
        let links = self.signals.links;
        entity.outputs.iter().find(|it| it.event == event && links.matters(it))?;
        Some(*self.events.entry((entity.id(), event.into())).or_insert_with(|| {
            let routine = self.program.push(Vec::new());
            self.waiting.push_back((entity, event.into(), routine));
            routine
        }))
    }

    /// An entity's one routine that leads back to itself, and whether it is new and so has yet to be filled in.
    pub fn loop_routine(&mut self, entity: &Entity) -> (u16, bool) {
        let count = self.events.len();
        let routine =
            *self.events.entry((entity.id(), String::new())).or_insert_with(|| self.program.push(Vec::new()));
        (routine, self.events.len() > count)
    }

    /// Fills in the events that have been asked for, and those that they lead to.
    pub fn finish_events(&mut self) {
        while let Some((entity, event, routine)) = self.waiting.pop_front() {
            let outputs = self.outputs(entity, &[&event]);
            self.program.fill(routine, outputs);
        }
    }

    fn outputs(&mut self, entity: &'a Entity, events: &[&str]) -> Vec<Output> {
        let is_timer = timer::is_timer_button(entity);
        let mut signals = self.signals.of(entity, events, is_timer || fires_once(entity));
        signals.retain(|signal| !is_timer || signal.receiver.is_none_or(timer::may_be_on_the_course));
        self.compile(entity, &signals, is_timer || fires_once(entity))
    }

    /// `signals` come from an event of `entity`, soonest first.
    pub fn compile(&mut self, entity: &'a Entity, signals: &[Signal<'a>], once: bool) -> Vec<Output> {
        let (mut outputs, mut made) = (Vec::new(), Vec::new());
        for signal in signals {
            if signal.output.input == "command" && !is_about_movement(&signal.output.parameter) {
                continue;
            }
            // An input may look at all that its receiver is sent, and all that it sends.
            let cost = signal.receiver.map_or(0, |it| self.signals.links.to(it).len() + it.outputs.len());
            if !self.signals.spend(cost / 16) {
                break;
            }
            if let Some(fate) = self.why_too_late(signal) {
                self.signals.drop(signal.output, fate);
                continue;
            }
            let changes = self.input(signal).filter(|changes| changes.iter().all(Change::is_valid));
            let Some(mut changes) = changes.and_then(|changes| self.guard(signal, changes, once)) else {
                self.signals.drop(signal.output, NOT_SUPPORTED);
                continue;
            };
            self.signals.carry(signal.output);
            let mut delay = signal.delay;
            while delay > LONGEST_DELAY && !changes.is_empty() {
                changes = vec![Change::Run(self.program.after(LONGEST_DELAY, changes))];
                delay -= LONGEST_DELAY;
            }
            // Entities of one name share a switch, which one output must toggle only once.
            let new = (std::ptr::from_ref(signal.output), milliseconds(delay), changes);
            if made.contains(&new) {
                continue;
            }
            outputs.extend(new.2.iter().map(|&change| Output { delay_ms: new.1, change }));
            made.push(new);
        }
        outputs.sort_by_key(|output| output.delay_ms);
        self.split(entity, outputs)
    }

    /// A teleport or a hurt that appears after minutes ends a round, and sends everyone to jail.
    fn why_too_late(&self, signal: &Signal) -> Option<&'static str> {
        const HOUR: f64 = 3600.0;
        let ends_round = |it: &Entity| {
            let is_trap = it.class.ends_with("_teleport") || it.class == "trigger_hurt";
            is_trap && !self.switches.starts_on(it) && Turn::of(signal) != Some(Turn::Off)
        };
        match signal.delay {
            ..=LONGEST_DELAY => None,
            ..=HOUR => signal.receiver.filter(|it| ends_round(it)).map(|_| ROUND_CLOCK),
            _ => Some("delayed past the limit of an hour, so left out"),
        }
    }

    /// Keeps a long list within a reaction's limit, by handing its end to routines.
    pub fn split(&mut self, entity: &Entity, mut outputs: Vec<Output>) -> Vec<Output> {
        const MAX_PARTS: usize = 8;
        if outputs.len() > MAX_PARTS * Reaction::MAX_OUTPUTS {
            outputs.truncate(MAX_PARTS * Reaction::MAX_OUTPUTS);
            let fate = format!("has more than the limit of {} outputs on one event", outputs.len());
            self.scene.notes.count_at(entity, &entity.class, &fate);
        }
        if outputs.len() <= Reaction::MAX_OUTPUTS {
            return outputs;
        }
        at_once(
            outputs.chunks(Reaction::MAX_OUTPUTS).map(|part| Change::Run(self.program.push(part.to_vec()))),
        )
    }

    /// Makes the changes only while the output may fire.
    fn guard(&mut self, signal: &Signal<'a>, mut changes: Vec<Change>, once: bool) -> Option<Vec<Change>> {
        let Signal { sender, output, receiver, .. } = *signal;
        let mut tests = Vec::new();
        if let Some(target) = &output.while_aimed_at {
            tests.push(self.is_aimed_at(sender, target)?);
        }
        let key = format!(
            "firings {:p} {:?} {}",
            output,
            receiver.map(|it| it.name_in("targetname")),
            changes.len()
        );
        match output.times.filter(|_| !once && !changes.is_empty()) {
            None => {}
            // Nothing can be killed twice.
            Some(_) if output.input == "kill" => {}
            Some(1) => {
                let switch = self.switches.private(sender, &format!("{key} {changes:?}"), true)?;
                tests.push(is_on(switch));
                changes.insert(0, Change::Disable(switch));
            }
            Some(times) => {
                let fired = self.program.variable(
                    format!("{key} {changes:?}"),
                    0,
                    0..=times.min(i16::MAX as u32) as i16,
                )?;
                tests.push(test(fired, Relation::Below, times));
                changes.insert(
                    0,
                    Change::Assign { to: fired, operation: Operation::Add, operand: Quantity::Constant(1) },
                );
            }
        }
        Some(self.program.when(tests, changes))
    }

    /// The tests that an entity is neither disabled nor killed. They are none if it never can be.
    pub fn is_enabled(&mut self, entity: &Entity) -> Vec<Test> {
        let can_be_off = !self.switches.starts_on(entity)
            || self.signals.links.receives(entity, &["disable", "kill", "toggle"]);
        Vec::from_iter(can_be_off.then(|| self.switches.own(entity)).flatten().map(is_on))
    }
}
