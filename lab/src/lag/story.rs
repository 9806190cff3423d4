//! What led to one correction, from both ends' accounts of the commands before it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde::Serialize;
use surfd_client_sim::{Confirmed, Correction, Motion};
use surfd_maps::Map;
use surfd_movement::{Action, Command, Event, Mover, Rules, State, World};
use surfd_protocol::ticks_in;
use surfd_server::room::StepWatcher;

use super::model::Design;
use crate::report::figure;
use crate::scenario::{self, Scenario, Tick};

/// Longer than any outage that a connection survives.
const LOOK_BACK: std::time::Duration = std::time::Duration::from_secs(15);
const ACTIONS_NAMED: usize = 4;

#[derive(Clone, Copy)]
struct Ran {
    command: Command,
    is_fill: bool,
    after: State,
}

/// One bot's commands up to a correction, by number.
pub struct Accounts {
    bot: usize,
    numbers: std::ops::RangeInclusive<u32>,
    server: Arc<Mutex<BTreeMap<u32, Ran>>>,
    client: BTreeMap<u32, Confirmed>,
}

#[derive(Serialize)]
pub struct Story {
    pub text: String,
    /// The first and the last command that the server made up, and how many between them it did.
    lost: Option<(u32, u32, usize)>,
    /// The first command that was predicted wrongly, and where the server had the player before it.
    parted_command: u32,
    parted_position: Vec3,
    /// The state before that command, and each end's commands from there.
    #[serde(skip)]
    replay: (State, [Vec<Command>; 2]),
}

fn motion(state: &State) -> Motion {
    Motion { position: state.position, velocity: state.velocity }
}

impl Accounts {
    pub fn new(bot: usize, correction: &Correction, rules: &Rules) -> Self {
        let numbers =
            correction.command.saturating_sub(ticks_in(LOOK_BACK, rules.tick_ns))..=correction.command;
        Self { bot, numbers, server: Arc::default(), client: BTreeMap::new() }
    }

    pub fn watcher(&self, slot: u16) -> StepWatcher {
        let (numbers, server) = (self.numbers.clone(), self.server.clone());
        Box::new(move |step| {
            if step.slot == slot && numbers.contains(&step.number) {
                let ran =
                    Ran { command: step.turn.input.command, is_fill: step.turn.is_fill, after: *step.state };
                server.lock().unwrap_or_else(PoisonError::into_inner).insert(step.number, ran);
            }
        })
    }

    pub fn add(&mut self, trace: &[(usize, Confirmed)]) {
        let own = trace.iter().filter(|(bot, it)| *bot == self.bot && self.numbers.contains(&it.command));
        self.client.extend(own.map(|&(_, confirmed)| (confirmed.command, confirmed)));
    }

    /// `None` if the accounts do not reach the correction.
    pub fn tell(
        &self,
        correction: &Correction,
        world: &World,
        rules: &Rules,
        design: Option<&Design>,
    ) -> Option<Story> {
        let (server, last) = (self.server.lock().unwrap_or_else(PoisonError::into_inner), correction.command);
        let both = |number: u32| Some((server.get(&number)?, self.client.get(&number)?));
        // Under a tolerance, small errors last from one correction to the next, and are no part of a large one.
        let noise = design
            .map(|design| design.tolerance)
            .filter(|&units| units > 0.0 && correction.error > 2.0 * units);
        let is_wrong = |number| {
            both(number).is_some_and(|(ran, seen)| match noise {
                Some(units) => ran.after.position.distance(seen.predicted.position) > units,
                None => motion(&ran.after) != seen.predicted,
            })
        };
        // The first of all has no state before it.
        let back_while = |from: u32, holds: &dyn Fn(u32) -> bool| {
            (1..from)
                .rev()
                .take_while(|&number| holds(number) && server.contains_key(&(number - 1)))
                .last()
                .unwrap_or(from)
        };
        let parted = back_while(last, &is_wrong);
        let first = back_while(parted, &|number| both(number).is_some_and(|(ran, _)| ran.is_fill));
        let (start, before) = (server.get(&first.checked_sub(1)?)?.after, server.get(&(parted - 1))?.after);
        let pairs = (first..=last).map(|number| Some((number, both(number)?))).collect::<Option<Vec<_>>>()?;
        let lost = Vec::from_iter(pairs.iter().filter(|(_, (ran, _))| ran.is_fill));
        let lost_range = lost.first().zip(lost.last()).map(|(first, last)| (first.0, last.0, lost.len()));

        let cause = match lost_range {
            Some((from, to, count)) => {
                let which = match count {
                    1 => format!("Command {from} did not reach the server in time, and it made one up."),
                    _ => format!(
                        "{count} commands, from {from} to {to}, did not reach the server in time, and it made them up."
                    ),
                };
                format!(
                    "{which} {}",
                    describe_lost(lost.iter().map(|&&(number, (ran, seen))| (
                        number,
                        ran.command,
                        seen.input
                    )))
                )
            }
            None => {
                let events =
                    Mover::new().step(world, rules, &mut { before }, &server[&parted].command).to_vec();
                format!(
                    "No command was lost. {}",
                    describe_step(&events, &before, &server[&parted].after, design)
                )
            }
        };
        let Vec3 { x, y, z } = before.position;
        let text = format!(
            "{cause} The paths parted at command {parted}, {:.1} s after the spawn, at {x:.0} {y:.0} {z:.0}. When the \
             client learnt of it at command {last}, it ran {} commands again, and the player jumped {} units.",
            parted as f32 * rules.tick_seconds(),
            correction.rollback_depth,
            figure(correction.snap.into())
        );
        let (ran, pressed) = pairs.iter().map(|(_, (ran, seen))| (ran.command, seen.input)).unzip();
        Some(Story {
            text,
            lost: lost_range,
            parted_command: parted,
            parted_position: before.position,
            replay: (start, [ran, pressed]),
        })
    }
}

/// From each lost command's number, what the server ran, and what the client had pressed.
fn describe_lost(lost: impl Iterator<Item = (u32, Command, Command)> + Clone) -> String {
    let actions = lost.clone().filter(|(_, _, own)| own.action != Action::None).take(ACTIONS_NAMED);
    let mut deeds = Vec::from_iter(
        actions.map(|(number, _, own)| format!("given !{} at command {number}", own.action.to_command())),
    );
    let keys = |of: fn(&Command, &Command) -> surfd_movement::Buttons| {
        let keys = lost
            .clone()
            .map(|(_, ran, own)| of(&ran, &own))
            .reduce(|all, keys| all | keys)
            .unwrap_or_default();
        Vec::from_iter(keys.iter_names().map(|(name, _)| name.to_lowercase())).join(" and ")
    };
    for (verb, keys) in [
        ("pressed", keys(|ran, own| own.buttons - ran.buttons)),
        ("let go of", keys(|ran, own| ran.buttons - own.buttons)),
    ] {
        deeds.extend((!keys.is_empty()).then(|| format!("{verb} {keys}")));
    }
    let turn = lost
        .map(|(_, ran, own)| own.yaw.wrapping_sub(ran.yaw).cast_signed().unsigned_abs())
        .max()
        .unwrap_or(0);
    deeds.extend(
        (turn > 0).then(|| format!("turned by up to {}°", figure(f64::from(turn) * 360.0 / 65536.0))),
    );
    match deeds.is_empty() {
        true => "They differed from the client's in no key and no turn.".into(),
        false => format!("In them the client had {}.", deeds.join("; ")),
    }
}

/// Why the two ends' steps differed, where their commands did not.
fn describe_step(events: &[Event], before: &State, after: &State, design: Option<&Design>) -> &'static str {
    let has_server_triggers = design.is_some_and(|design| design.server_triggers);
    if has_server_triggers && after.teleports != before.teleports {
        "A teleport moved the player on the server alone."
    } else if events.iter().any(|event| matches!(event, Event::Nudge { .. })) && !has_server_triggers {
        "The server's rampbug fix acted, and the client's step did not do the same."
    } else if design.is_some_and(|design| design.round_state > 0.0) {
        match has_server_triggers {
            true => "The client went on from a rounded state, or a trigger acted on the server alone.",
            false => "The client went on from a state that a snapshot had rounded.",
        }
    } else if has_server_triggers {
        "A trigger acted on the server alone."
    } else {
        "The two ends ran the same command and got different results."
    }
}

impl Story {
    /// Writes `server.json` and `client.json`: each end's commands, on its own map and under its own rules.
    pub fn write_scenarios(
        &self,
        folder: &Path,
        mode: &str,
        ends: [(&Map, &Rules); 2],
    ) -> anyhow::Result<()> {
        let (start, commands) = &self.replay;
        for ((name, (map, rules)), commands) in ["server", "client"].into_iter().zip(ends).zip(commands) {
            let (world, mut mover, mut state) = (map.to_world(), Mover::new(), *start);
            let mut ticks = Vec::from_iter(commands.iter().map(|command| {
                mover.step(&world, rules, &mut state, command);
                Tick { command: Some(*command), ..Tick::recorded(command, &state) }
            }));
            ticks[0].state = Some(Box::new(*start));
            let scenario = Scenario {
                version: Some(scenario::VERSION),
                name: format!("{}, as the {name} ran it", map.name),
                description: self.text.clone(),
                mode: Some(mode.into()),
                rules: Some(rules.clone()),
                baked_map: Some(BASE64_STANDARD.encode(map.to_bytes())),
                ticks,
                ..Scenario::default()
            };
            let file = folder.join(format!("{name}.json"));
            let write = || {
                anyhow::Ok(
                    std::fs::create_dir_all(folder)
                        .and(std::fs::write(&file, serde_json::to_vec(&scenario)?))?,
                )
            };
            write().with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(())
    }
}
