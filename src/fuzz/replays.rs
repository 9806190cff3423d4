//! Replays and scenarios: files of commands, which are read and then run.

use clap::Parser;
use surfd_lab::scenario::{Scenario, Tick};
use surfd_movement::{Action, Command, Event, Mover, Order, Rules, State};
use surfd_protocol::replay::{Header, Label, Outcome, Path, Recorder, Replay, zones_of};

use super::course::{FORWARD, WORLD, holding};
use super::{Target, saved};

/// A scenario may rightly ask for a day of play.
const MAX_TICKS: u64 = 300;

/// A replay, or the path that is kept beside one.
pub const REPLAY: Target = Target {
    name: "replay",
    run: |bytes| {
        if let Ok(path) = Path::from_bytes(bytes) {
            assert_eq!(
                Path::from_bytes(&path.to_bytes()).map(|again| again.frames.len()),
                Ok(path.frames.len())
            );
            return true;
        }
        let Ok(mut replay) = Replay::from_bytes(bytes) else { return false };
        // Or few would get as far as their first command.
        replay.header.zones = zones_of(&WORLD);
        replay
            .simulate(&WORLD)
            .inspect(|played| drop(Path::from_bytes(&played.path.to_bytes()).unwrap()))
            .is_ok()
    },
    made_seeds: || {
        let mut run = run_in("surf");
        run.header.zones = zones_of(&WORLD);
        let path = run.simulate(&WORLD).unwrap().path.to_bytes();
        Rules::MODES.iter().map(|mode| run_in(mode).to_bytes()).chain([path]).collect()
    },
};

pub const SCENARIO: Target = Target::new("scenario", |bytes| {
    let file = saved("scenario.json", bytes);
    let ticks = |scenario: Scenario| scenario.ticks.iter().map(Tick::count).map(u64::from).sum::<u64>();
    if !Scenario::read(&file).is_ok_and(|scenario| ticks(scenario) <= MAX_TICKS) {
        return false;
    }
    #[derive(Parser)]
    struct Simulate {
        #[command(flatten)]
        args: surfd_lab::simulate::Args,
    }
    let mut words = vec!["simulate".into(), file.clone()];
    // A check prints one line and not every tick, which suits the tests.
    if cfg!(test) || bytes.len().is_multiple_of(2) {
        words.push("--check".into());
    }
    if bytes.len().is_multiple_of(8) {
        words.extend(["--svg".into(), file.with_extension("svg")]);
    }
    surfd_lab::simulate::run(&Simulate::parse_from(words).args).is_ok()
});

/// Straight through the course, with a return to a checkpoint where the mode has them.
fn run_in(mode: &str) -> Replay {
    let (rules, mut mover, mut recorder) = (Rules::preset(mode).unwrap(), Mover::new(), Recorder::new());
    let mut state = State::spawn(&WORLD, &rules, 0);
    recorder.begin(&state);
    for tick in 0..2000 {
        if let Some(order) = state.checkpoint().filter(|_| tick == 70).map(Order::Checkpoint) {
            recorder.order(&order);
            order.apply(&WORLD, &rules, &mut state);
        }
        let action = if tick == 60 && mode == "kz" { Action::Checkpoint } else { Action::None };
        let command = Command { action, ..holding(FORWARD) };
        recorder.command(&command);
        for event in mover.step(&WORLD, &rules, &mut state, &command) {
            if let Event::TimerFinish { seconds, track, teleports, .. } = *event {
                let outcome = Outcome { seconds, track, teleports };
                let label = Label { map: "kz_sample".into(), map_hash: [0; 32], mode: mode.into(), outcome };
                return recorder.finish(Header { label, rules, zones: [].into() });
            }
        }
    }
    panic!("the course cannot be run in mode {mode}");
}
