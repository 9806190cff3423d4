//! `surfd simulate`: runs one player offline from a scenario file.

mod check;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use glam::Vec3;
use serde::Serialize;
use surfd_maps::OpenOptions;
use surfd_movement::{Command, Event, Fix, Mover, Rules, State, World};

use self::check::Check;
use crate::scenario::{Scenario, Tick};
use crate::{args, report};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON file with a world, a start and commands
    scenario: PathBuf,
    /// Movement rules [default: the file's mode, else cs16]
    #[arg(long, value_parser = args::mode_parser())]
    mode: Option<String>,
    /// A map file or built-in map, instead of the file's world
    #[arg(long)]
    map: Option<String>,
    /// Take the zones from a bhoptimer, SurfTimer, SharpTimer or Momentum file
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
    /// The rampbug fix
    #[arg(long, default_value = "on", value_parser = args::fix_parser())]
    fix: Fix,
    /// Compare with the states recorded in the file, and name the first tick that differs
    #[arg(long)]
    check: bool,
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

/// A scenario, ready to run.
struct Simulation {
    world: World,
    rules: Rules,
    start: State,
    ticks: Vec<(Tick, Command)>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = || args.scenario.display().to_string();
    let options = OpenOptions { zones: args.zones.clone(), cache: None };
    let map = args.map.as_deref().map(|map| surfd_maps::open_with(map, &options)).transpose()?;
    let simulation = Simulation::load(args, map).with_context(file)?;
    let (mut mover, mut state, mut number) = (Mover::new(), simulation.start, 0);
    let (mut check, mut output) = (Check::default(), BufWriter::new(io::stdout()));
    for (index, (tick, command)) in simulation.ticks.iter().enumerate() {
        for _ in 0..tick.count() {
            if let Some(push) = tick.push {
                state.push(push);
            }
            let events = mover.step(&simulation.world, &simulation.rules, &mut state, command);
            if !args.check {
                let State { position, velocity, on_ground, ducked, on_ladder, water_level, .. } = state;
                let line = Line {
                    tick: number,
                    position,
                    velocity,
                    on_ground,
                    ducked,
                    on_ladder,
                    water_level,
                    events,
                };
                serde_json::to_writer(&mut output, &line).map_err(io::Error::from)?;
                writeln!(output)?;
            }
            number += 1;
        }
        if args.check {
            let place = || format!("{}: tick {} differs (ticks[{index}])", file(), number.saturating_sub(1));
            check.compare(tick, &state).with_context(place)?;
        }
    }
    output.flush()?;
    if args.check {
        report::print(format_args!("{}: {}", file(), check.summary().with_context(file)?))?;
    }
    Ok(())
}

impl Simulation {
    fn load(args: &Args, map: Option<surfd_maps::Map>) -> anyhow::Result<Self> {
        let scenario = Scenario::read(&args.scenario)?;
        let mut rules = args::rules(args.mode.as_deref().or(scenario.mode.as_deref()).unwrap_or("cs16"))?;
        rules.fix = args.fix;
        let is_own_world = map.is_none();
        let map = map.map_or_else(|| scenario.bake(), Ok)?;
        map.apply_cvars(&mut rules)?;
        scenario.apply_settings(&mut rules)?;
        let world = World::new(&map.world);
        let spawn = || if is_own_world { Vec3::ZERO } else { State::spawn(&world, &rules, 0).position };
        let start = &scenario.start;
        let start = State::new(start.position.unwrap_or_else(spawn), start.velocity, start.ducked);
        let with_command = |(index, tick): (usize, Tick)| {
            let command = tick.command().with_context(|| format!("ticks[{index}]"))?;
            Ok((tick, command))
        };
        let ticks =
            scenario.ticks.into_iter().enumerate().map(with_command).collect::<anyhow::Result<_>>()?;
        Ok(Self { world, rules, start, ticks })
    }
}
