//! `surfd simulate`: runs one player offline from a scenario file.

mod check;
pub(crate) mod drawing;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use glam::Vec3;
use serde::Serialize;
use surfd_maps::Map;
use surfd_movement::{Command, Event, Fix, JumpWatcher, Mover, Rules, State, Step, World};

use self::check::Check;
use self::drawing::Track;
use crate::saved_positions::{LoadCommand, SavedPositions};
use crate::scenario::{Scenario, Tick};
use crate::{args, report};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON file with a world, a start and commands
    scenario: PathBuf,
    /// Movement rules [default: the file's mode, else cs16]
    #[arg(long, value_parser = args::mode_parser())]
    mode: Option<String>,
    /// A style, over the mode and the file's settings [default: that of the file's rules, else normal]
    #[arg(long, value_name = "NAME", value_parser = args::style_parser())]
    style: Option<String>,
    /// A map file or built-in map, instead of the file's world
    #[arg(long)]
    map: Option<String>,
    #[command(flatten)]
    files: args::MapFiles,
    /// The rampbug fix [default: that of the file's rules, else on]
    #[arg(long, value_parser = args::fix_parser())]
    fix: Option<Fix>,
    /// Compare with the states recorded in the file, and name the first tick that differs
    #[arg(long)]
    check: bool,
    /// Draw the path from above and from the side, with nudges and ledge rays
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// One line of output.
#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    position: Vec3,
    velocity: Vec3,
    on_ground: bool,
    ducked: bool,
    on_ladder: bool,
    water_level: u8,
    events: &'a [Event],
}

impl<'a> Line<'a> {
    fn new(tick: u64, state: &State, events: &'a [Event]) -> Self {
        let State { position, velocity, on_ground, ducked, on_ladder, water_level, .. } = *state;
        Self { tick, position, velocity, on_ground, ducked, on_ladder, water_level, events }
    }
}

/// A scenario, ready to run.
struct Simulation {
    mode: String,
    map: Map,
    world: World,
    rules: Rules,
    start: State,
    ticks: Vec<(Tick, Command)>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = || args.scenario.display().to_string();
    let map = args.map.as_deref().map(|map| args.files.open(map)).transpose()?;
    let simulation = Simulation::load(args, map).with_context(file)?;
    let mut track = args.svg.as_ref().map(|_| Track::new(&simulation.rules, &simulation.start));
    let played = simulation.play(args, |step| track.iter_mut().for_each(|track| track.record(step)));
    // A check that fails is drawn too, up to the tick that differs.
    if let Some((path, track)) = args.svg.as_ref().zip(track) {
        let title = args.scenario.file_name().unwrap_or_default().to_string_lossy();
        let Simulation { mode, map, rules, .. } = &simulation;
        let subtitle =
            format!("Mode {mode}, fix {}. The line follows the feet, from the dot.", rules.fix.name());
        let page = drawing::draw(&title, &subtitle, map, &track);
        std::fs::write(path, page.to_string()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    played
}

impl Simulation {
    /// Prints each tick, or checks it.
    fn play(&self, args: &Args, mut watch: impl FnMut(&Step)) -> anyhow::Result<()> {
        let (Self { world, rules, .. }, file) = (self, || args.scenario.display().to_string());
        let (mut mover, mut state, mut number) = (Mover::new(), self.start, 0);
        let (mut check, mut output) = (Check::default(), BufWriter::new(io::stdout()));
        let (mut jumps, mut events) = (JumpWatcher::default(), Vec::new());
        let mut saved = SavedPositions::default();
        for (index, (tick, command)) in self.ticks.iter().enumerate() {
            let load = tick.action.as_deref().and_then(LoadCommand::from_name);
            state = tick.state.as_deref().copied().unwrap_or(state);
            for _ in 0..tick.count() {
                let order = load.map(|load| saved.order(load, &state)).transpose();
                order.iter().flatten().for_each(|order| order.apply(world, rules, &mut state));
                if let Some(push) = tick.push {
                    state.push(push);
                }
                let before = &{ state };
                mover.step(world, rules, &mut state, command).clone_into(&mut events);
                events.extend(order.err().map(|reason| Event::Refused { reason }));
                saved.note(&events, &state);
                let step = Step { world, rules, before, command, after: &state, events: &events };
                watch(&step);
                if !args.check {
                    let landed = jumps.watch(&step);
                    events.extend(landed.map(Event::JumpStats));
                    serde_json::to_writer(&mut output, &Line::new(number, &state, &events))
                        .map_err(io::Error::from)?;
                    writeln!(output)?;
                }
                number += 1;
            }
            if args.check {
                let place =
                    || format!("{}: tick {} differs (ticks[{index}])", file(), number.saturating_sub(1));
                check.compare(tick, &state).with_context(place)?;
            }
        }
        output.flush()?;
        if args.check {
            report::print(format_args!("{}: {}", file(), check.summary().with_context(file)?))?;
        }
        Ok(())
    }

    fn load(args: &Args, map: Option<Map>) -> anyhow::Result<Self> {
        let scenario = Scenario::read(&args.scenario)?;
        let mode = args.mode.as_deref().or(scenario.mode.as_deref()).unwrap_or("cs16").to_owned();
        let is_own_world = map.is_none() && scenario.baked_map.is_none();
        let map = match map {
            Some(map) => map,
            None => args.files.host_files().rezone(scenario.bake()?)?.map,
        };
        report::warn_of(&map);
        let mut rules = match (&scenario.rules, &args.mode) {
            (Some(rules), None) => rules.clone(),
            _ => args::rules_on(&map, &mode)?,
        };
        rules.fix = args.fix.unwrap_or(rules.fix);
        scenario.apply_settings(&mut rules)?;
        if let Some(style) = &args.style {
            rules = args::in_style(&rules, style)?;
        }
        let world = map.to_world();
        let spawn = || if is_own_world { Vec3::ZERO } else { State::spawn(&world, &rules, 0).position };
        let start = &scenario.start;
        let start = match scenario.ticks[0].state.as_deref() {
            Some(state) => *state,
            None => State::new(start.position.unwrap_or_else(spawn), start.velocity, start.ducked),
        };
        // Feet that are written exactly on a floor are not in it.
        if world.is_solid(&rules, start.stance(), start.position + Vec3::Z / 32.0) {
            tracing::warn!("the start, {}, is inside a solid; a position is the feet", start.position);
        }
        let with_command = |(index, tick): (usize, Tick)| {
            let command = tick.command().with_context(|| format!("ticks[{index}]"))?;
            Ok((tick, command))
        };
        let ticks =
            scenario.ticks.into_iter().enumerate().map(with_command).collect::<anyhow::Result<_>>()?;
        Ok(Self { mode, map, world, rules, start, ticks })
    }
}
