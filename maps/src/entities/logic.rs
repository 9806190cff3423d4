//! Entities that remember and decide: relays, counters, branches, cases, timers and GoldSrc's masters.

use surfd_movement::{Change, Operation, Owner, Quantity, Relation, Test};

use super::numbers::whole;
use super::program::{ANY_NUMBER, LONGEST_DELAY, is_off, is_on, set, test};
use super::reactions::Reactor;
use super::signals::{Signal, USE, is_relay, is_removed_on_firing};
use super::targets::RELEASE;
use super::{Entity, timer};

/// A timer with a random interval picks one of this many.
const RANDOM_INTERVALS: u8 = 8;

fn is(left: Quantity, relation: Relation, right: Quantity) -> Vec<Test> {
    vec![Test { left, relation, right }]
}

impl<'a> Reactor<'a, '_> {
    pub fn logic_input(&mut self, entity: &'a Entity, signal: &Signal<'a>) -> Option<Vec<Change>> {
        let input = signal.output.input.as_str();
        let changes = match entity.class.as_str() {
            "logic_timer" => return self.timer_input(entity, input),
            _ if is_relay(entity) => self.relay_input(entity, input),
            "math_counter" => self.counter_input(entity, signal),
            "game_counter" => self.game_counter_input(entity, signal),
            "logic_compare" => self.compare_input(entity, signal),
            "logic_branch" => self.branch_input(entity, signal),
            "logic_case" => self.case_input(entity, signal),
            "multisource" => self.multisource_input(entity, signal),
            "game_zone_player" if input == "countplayersinzone" => self.count_players(entity),
            // What it spawns is there from the start.
            "point_template" if input == "forcespawn" => Some(self.event(entity, "onentityspawned")),
            "env_global" if input == USE => self.global_input(entity),
            class if class.starts_with("filter_") && input == "testactivator" => self.filter_input(entity),
            _ => None,
        }?;
        let enabled = if entity.class == "logic_branch" { Vec::new() } else { self.is_enabled(entity) };
        Some(self.program.when(enabled, changes))
    }

    fn relay_input(&mut self, relay: &'a Entity, input: &str) -> Option<Vec<Change>> {
        let fire = self.event_routine(relay, "ontrigger");
        match input {
            "cancelpending" => Some(Vec::from_iter(fire.map(Change::Cancel))),
            "trigger" | USE if is_removed_on_firing(relay) => {
                let unused = self.switches.private(relay, "unused", true)?;
                let changes = [Change::Disable(unused)].into_iter().chain(fire.map(Change::Run));
                Some(self.program.when(vec![is_on(unused)], changes.collect()))
            }
            "trigger" | USE => Some(Vec::from_iter(fire.map(Change::Run))),
            _ => None,
        }
    }

    fn counter_input(&mut self, counter: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        let input = signal.output.input.as_str();
        let operation = match input {
            "getvalue" => return Some(self.event(counter, "ongetvalue")),
            "add" => Operation::Add,
            "subtract" => Operation::Subtract,
            "multiply" => Operation::Multiply,
            "divide" => Operation::Divide,
            "setvalue" | "setvaluenofire" => Operation::Set,
            _ => return None,
        };
        let to = self.value(counter)?;
        let (assign, limits) =
            (Change::Assign { to, operation, operand: self.operand(signal)? }, ["min", "max"]);
        if input == "setvaluenofire" {
            return Some(vec![assign]);
        }
        // A limit's event comes on arriving there, so whether it may come depends on the value before.
        let [min, max] = limits.map(|key| whole(counter, key));
        let [at_min, at_max] = [(min, "onhitmin"), (max, "onhitmax")].map(|(limit, event)| {
            let fire = if (min, max) == (0, 0) { Vec::new() } else { self.event(counter, event) };
            self.program.when(vec![test(to, Relation::Is, limit)], fire)
        });
        let out = self.event(counter, "outvalue");
        let case = |tests, hits: &[&[Change]]| (tests, [&[assign], &hits.concat()[..], &out].concat());
        if at_min.is_empty() && at_max.is_empty() {
            return Some(case(Vec::new(), &[]).1);
        }
        Some(self.program.choose(vec![
            case(vec![test(to, Relation::Is, max)], &[&at_min]),
            case(vec![test(to, Relation::Is, min)], &[&at_max]),
            case(Vec::new(), &[&at_max, &at_min]),
        ]))
    }

    fn game_counter_input(&mut self, counter: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        const RESETS: u32 = 2;
        let (operation, operand) = match (signal.output.input.as_str(), signal.output.parameter.as_str()) {
            (USE, "0") => (Operation::Subtract, Quantity::Constant(1)),
            (USE, _) => (Operation::Add, Quantity::Constant(1)),
            ("setvalue", _) => (Operation::Set, self.operand(signal)?),
            _ => return None,
        };
        let to = self.value(counter)?;
        let mut fire = self.event(counter, "ontrigger");
        fire.extend(counter.has_flag(RESETS).then(|| set(to, whole(counter, "frags").into())));
        let at_limit = self.program.when(vec![test(to, Relation::Is, whole(counter, "health"))], fire);
        Some([vec![Change::Assign { to, operation, operand }], at_limit].concat())
    }

    fn compare_input(&mut self, entity: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        let input = signal.output.input.as_str();
        ["compare", "setvalue", "setvaluecompare", "setcomparevalue"].contains(&input).then_some(())?;
        let value = self.value(entity)?;
        let other = self.compared(entity)?;
        let mut changes = Vec::new();
        if input != "compare" {
            let to = if input == "setcomparevalue" { other } else { value };
            changes.push(Change::Assign { to, operation: Operation::Set, operand: self.operand(signal)? });
        }
        if input.ends_with("compare") {
            let [equal, unequal, less, more] = ["onequalto", "onnotequalto", "onlessthan", "ongreaterthan"]
                .map(|event| self.event(entity, event));
            changes.extend(self.program.choose(vec![
                (is(value, Relation::Is, other), equal),
                (is(value, Relation::Below, other), [unequal.clone(), less].concat()),
                (Vec::new(), [unequal, more].concat()),
            ]));
        }
        Some(changes)
    }

    fn branch_input(&mut self, branch: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        let input = signal.output.input.as_str();
        let value = self.switches.private(branch, "value", branch.is_set("initialvalue"))?;
        let mut changes = match input.strip_suffix("test").unwrap_or(input) {
            "" => Vec::new(),
            "toggle" => vec![Change::Toggle(value)],
            "setvalue" => {
                let is_zero = vec![test(self.operand(signal)?, Relation::Is, 0)];
                self.program.choose(vec![
                    (is_zero, vec![Change::Disable(value)]),
                    (Vec::new(), vec![Change::Enable(value)]),
                ])
            }
            _ => return None,
        };
        if !changes.is_empty() {
            changes.extend(self.tell_listeners(branch));
        }
        if input.ends_with("test") {
            let [yes, no] = ["ontrue", "onfalse"].map(|event| self.event(branch, event));
            changes.extend(self.program.choose(vec![(vec![is_on(value)], yes), (Vec::new(), no)]));
        }
        Some(changes)
    }

    /// A listener fires when its branches come to be all true, all false or mixed.
    fn tell_listeners(&mut self, branch: &Entity) -> Vec<Change> {
        const MAX_LISTENERS: usize = 32;
        let (scene, mut changes) = (self.scene, Vec::new());
        for &listener in
            scene.notes.limited(scene.of_class("logic_branch_listener"), MAX_LISTENERS, "branch listeners")
        {
            let branches = scene.branches_of(listener);
            let is_heard =
                branches.iter().any(|it| it.id() == branch.id()) && self.signals.links.is_relevant(listener);
            let key = format!("heard {:?}", listener.id());
            let Some(last) = is_heard.then(|| self.program.variable(key, 0, 0..=2)).flatten() else {
                continue;
            };
            let values = branches
                .iter()
                .filter_map(|it| self.switches.private(it, "value", it.is_set("initialvalue")));
            let values: Vec<_> = values.collect();
            let [no, yes, mixed] =
                [("onallfalse", 0), ("onalltrue", 1), ("onmixed", 2)].map(|(event, state)| {
                    let fire = [vec![set(last, state)], self.event(listener, event)].concat();
                    self.program.when(vec![test(last, Relation::IsNot, state)], fire)
                });
            let all = |test: fn(Owner) -> Test| values.iter().copied().map(test).collect();
            changes.extend(self.program.choose(vec![
                (all(is_on), yes),
                (all(is_off), no),
                (Vec::new(), mixed),
            ]));
        }
        changes
    }

    /// To its own logic, a player is alone on the map.
    fn count_players(&mut self, zone: &'a Entity) -> Option<Vec<Change>> {
        let is_inside = vec![test(self.value(zone)?, Relation::Is, 1)];
        let [inside, outside, count] =
            ["onplayerinzone", "onplayeroutzone", "playersincount"].map(|it| self.event(zone, it));
        Some([self.program.choose(vec![(is_inside, inside), (Vec::new(), outside)]), count].concat())
    }

    fn case_input(&mut self, entity: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        let (input, given) = (signal.output.input.as_str(), signal.output.parameter.trim());
        let cases =
            (1..=16).map(|number| (entity.get(&format!("case{number:02}")), format!("oncase{number:02}")));
        match input {
            "pickrandom" | "pickrandomshuffle" => {
                let wired = cases.filter(|(_, event)| entity.outputs.iter().any(|it| it.event == *event));
                let choices: Vec<_> = wired.map(|(_, event)| self.event(entity, &event)).collect();
                if input == "pickrandom" {
                    return Some(self.program.pick(choices, None));
                }
                let masks =
                    if choices.len() < 16 { 0..=i16::MAX >> (15 - choices.len()) } else { ANY_NUMBER };
                let Quantity::Variable(used) =
                    self.program.variable(format!("used {:?}", entity.id()), 0, masks)?
                else {
                    return None;
                };
                Some(self.program.pick(choices, Some(used)))
            }
            "invalue" if !given.is_empty() => {
                let case =
                    cases.into_iter().find(|(case, _)| case.is_some_and(|it| it.eq_ignore_ascii_case(given)));
                Some(self.event(entity, case.as_ref().map_or("ondefault", |(_, event)| event)))
            }
            "invalue" => {
                let value = self.operand(signal)?;
                let numbered = cases.filter_map(|(case, event)| Some((case?.parse::<i16>().ok()?, event)));
                let mut choices: Vec<_> = numbered
                    .map(|(case, event)| (vec![test(value, Relation::Is, case)], self.event(entity, &event)))
                    .collect();
                choices.push((Vec::new(), self.event(entity, "ondefault")));
                Some(self.program.choose(choices))
            }
            _ => None,
        }
    }

    /// A filter that surfd cannot run matches.
    fn filter_input(&mut self, entity: &'a Entity) -> Option<Vec<Change>> {
        let filter = self.labels.translate(self.scene, entity);
        let is_negated = filter.as_ref().map_or(entity.is_set("negated"), |it| it.negated);
        let tests = filter.iter().flat_map(|it| &it.tests).map(|it| {
            test(Quantity::Label(it.label), if it.negated { Relation::IsNot } else { Relation::Is }, it.value)
        });
        let [pass, fail] = ["onpass", "onfail"].map(|event| self.event(entity, event));
        let (met, unmet) = if is_negated { (fail, pass) } else { (pass, fail) };
        Some(self.program.choose(vec![(tests.collect(), met), (Vec::new(), unmet)]))
    }

    /// Starts, stops or fires a `logic_timer`. `None` for one that is too slow to be anything but a round's clock.
    pub fn timer_input(&mut self, entity: &'a Entity, input: &str) -> Option<Vec<Change>> {
        const ALTERNATES: u32 = 1;
        let seconds = |key| entity.number(key).unwrap_or(0.0).max(0.01);
        let (low, high, count) = match entity.is_set("userandomtime") {
            true => (seconds("lowerrandombound"), seconds("upperrandombound"), RANDOM_INTERVALS),
            false => (seconds("refiretime"), seconds("refiretime"), 1),
        };
        if low.max(high) > LONGEST_DELAY {
            return None;
        }
        let running = self.switches.private(entity, "running", false)?;
        let (tick, is_new) = self.loop_routine(entity);
        let interval = |step: u8| low + (high - low) * (f64::from(step) + 0.5) / f64::from(count);
        let waits: Vec<u16> =
            (0..count).map(|step| self.program.after(interval(step), [Change::Run(tick)])).collect();
        let cancel: Vec<_> = waits.iter().copied().map(Change::Cancel).collect();
        let wait = match waits[..] {
            [only] => vec![Change::Run(only)],
            _ => self.program.pick(waits.iter().map(|&it| vec![Change::Run(it)]).collect(), None),
        };
        if is_new {
            self.timers.push(tick);
            let mut fire = self.event(entity, "ontimer");
            if entity.has_flag(ALTERNATES) {
                let is_high = self.switches.private(entity, "high", false)?;
                let [low, high] = ["ontimerlow", "ontimerhigh"].map(|event| self.event(entity, event));
                fire = self.program.choose(vec![(vec![is_on(is_high)], high), (Vec::new(), low)]);
                fire.push(Change::Toggle(is_high));
            }
            self.program.fill(tick, super::program::at_once([wait.clone(), fire].concat()));
        }
        let start = (vec![is_off(running)], [vec![Change::Enable(running)], wait.clone()].concat());
        let stop = [vec![Change::Disable(running)], cancel.clone()].concat();
        Some(match input {
            "enable" => self.program.choose(vec![start]),
            "disable" | "kill" => stop,
            "toggle" => self.program.choose(vec![start, (Vec::new(), stop)]),
            "resettimer" => self.program.when(vec![is_on(running)], [cancel, wait].concat()),
            "firetimer" => {
                self.program.when(vec![is_on(running)], [cancel, vec![Change::Run(tick)]].concat())
            }
            _ => return None,
        })
    }

    /// Each entity that is aimed at a `multisource` flips its own part.
    fn part_of(&mut self, source: &Entity, sender: &Entity) -> Option<Owner> {
        self.switches.private(source, &format!("part {:?}", sender.id()), false)
    }

    fn multisource_input(&mut self, source: &'a Entity, signal: &Signal) -> Option<Vec<Change>> {
        [USE, RELEASE].contains(&signal.output.input.as_str()).then_some(())?;
        let (part, fire) = (self.part_of(source, signal.sender)?, self.event(source, "ontrigger"));
        let complete = self.is_complete(source);
        Some([vec![Change::Toggle(part)], self.program.when(complete, fire)].concat())
    }

    fn is_complete(&mut self, source: &Entity) -> Vec<Test> {
        let mut senders: Vec<_> =
            self.signals.links.to(source).iter().filter(|(_, it)| it.input == USE).collect();
        senders.dedup_by_key(|(sender, _)| sender.id());
        let mut parts: Vec<_> =
            senders.into_iter().filter_map(|(sender, _)| self.part_of(source, sender)).collect();
        parts.extend(self.global(source));
        parts.into_iter().map(is_on).collect()
    }

    /// The tests that an entity's `master` lets it act. Timer plugins ignore those of their buttons.
    pub fn is_unlocked(&mut self, entity: &Entity) -> Vec<Test> {
        let master = self.scene.named_by(entity, "master").first().filter(|it| it.class == "multisource");
        master
            .filter(|_| !timer::is_timer_button(entity))
            .map_or(Vec::new(), |master| self.is_complete(master))
    }

    fn global(&mut self, entity: &Entity) -> Option<Owner> {
        const SETS_INITIAL_STATE: u32 = 1;
        let name = entity.name_in("globalstate")?;
        let setter = self.scene.setters_of(&name).find(|it| it.has_flag(SETS_INITIAL_STATE));
        let starts_on = setter.is_some_and(|it| it.number("initialstate") == Some(1.0));
        self.switches.global(entity, name, starts_on)
    }

    fn global_input(&mut self, entity: &Entity) -> Option<Vec<Change>> {
        let global = self.global(entity)?;
        Some(vec![match whole(entity, "triggermode") {
            1 => Change::Enable(global),
            3 => Change::Toggle(global),
            _ => Change::Disable(global),
        }])
    }
}
