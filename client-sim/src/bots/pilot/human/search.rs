//! A beam search for commands that keep a bot on a person's line, from a restart and under the server's rules.

use std::collections::BTreeSet;

use fastrand::Rng;
use surfd_movement::{Command, Mover, Rules, State, World};

use super::imitation::Imitation;
use super::line::Line;
use super::{HumanRun, run_up};

/// How long one way of imitating is kept up.
const STRETCH_SECONDS: f32 = 0.1;
const TRIES_EACH: usize = 6;
const MAX_WIDTH: usize = 48;
/// In units: a bot further from the line is lost.
const LOST: f32 = 192.0;
/// In square units: what it must gain for a bot to use its own keys and not the person's.
const STEERING_COST: f32 = 4.0;
/// Some timers stop recording a tick before the end zone.
const RUN_OUT_SECONDS: f32 = 0.3;

#[derive(Clone, Copy)]
struct Node {
    state: State,
    at: f32,
    cost: f32,
    /// Its last stretch, as an index into the trails.
    trail: usize,
}

struct Trail {
    parent: Option<usize>,
    commands: Vec<Command>,
}

/// Gives the commands, and the share of the run that they follow. `effort` is in steps for each tick of the run.
pub fn follow(run: &HumanRun, world: &World, rules: &Rules, effort: usize) -> (Vec<Command>, f32) {
    let (line, width) = (Line::new(run, rules), (effort / TRIES_EACH).clamp(1, MAX_WIDTH));
    let (mut mover, mut rng, mut trails) = (Mover::new(), Rng::with_seed(1), Vec::new());
    let ticks = |seconds: f32| (seconds / rules.tick_seconds()).ceil() as usize;
    let run_ups = (0..3 * width).map(|_| {
        let run_up::RunUp { commands, state, at } =
            run_up::attempt(&line, world, rules, &mut mover, &mut rng);
        (Node { state, at, cost: line.cost(at, &state), trail: 0 }, Trail { parent: None, commands })
    });
    let mut beam = keep_best(run_ups.collect(), &line, width, &mut trails);
    let Some(mut furthest) = beam.first().copied() else { return (Vec::new(), 0.0) };

    // A bot that waits for a teleport that never comes is not lost, but gets no further.
    let stretches = 2.0 * line.end() * run.tick_seconds / STRETCH_SECONDS;
    for _ in 0..=stretches as usize {
        let mut tries = Vec::new();
        for (&parent, number) in beam.iter().cycle().zip(0..width * TRIES_EACH) {
            let imitation = if number < beam.len() { Imitation::EXACT } else { Imitation::random(&mut rng) };
            let (mut node, mut commands) = (parent, Vec::new());
            for _ in 0..ticks(STRETCH_SECONDS) {
                let (before, command) = (node.state, imitation.command(&line, node.at, rules, &node.state));
                mover.step(world, rules, &mut node.state, &command);
                node.at = line.advance(node.at, &before, &node.state);
                commands.push(command);
            }
            node.cost = parent.cost / 2.0
                + line.cost(node.at, &node.state)
                + f32::from(imitation.steers) * STEERING_COST;
            tries.push((node, Trail { parent: Some(parent.trail), commands }));
        }
        beam = keep_best(tries, &line, width, &mut trails);
        let Some(&best) = beam.first() else { break };
        if best.at > furthest.at {
            furthest = best;
        }
        if furthest.at == line.end() {
            break;
        }
    }

    let stretches =
        Vec::from_iter(std::iter::successors(Some(furthest.trail), |&trail| trails[trail].parent));
    let mut commands =
        Vec::from_iter(stretches.into_iter().rev().flat_map(|trail| trails[trail].commands.clone()));
    let run_out = commands.last().map(|last| vec![last.fill(); ticks(RUN_OUT_SECONDS)]);
    commands.extend(run_out.into_iter().flatten());
    (commands, furthest.at / line.end().max(1.0))
}

/// Best first. Of those that are nearly the same only one is kept, or the beam would narrow to a single try.
fn keep_best(mut tries: Vec<(Node, Trail)>, line: &Line, width: usize, trails: &mut Vec<Trail>) -> Vec<Node> {
    tries.retain(|(node, _)| line.offset(node.at, &node.state).length() < LOST || node.at == line.end());
    tries.sort_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
    let mut seen = BTreeSet::new();
    let cell =
        |state: &State| [state.position / 4.0, state.velocity / 8.0].map(|it| it.as_ivec3().to_array());
    let kept = tries.into_iter().filter(|(node, _)| seen.insert(cell(&node.state))).take(width);
    let plant = |(node, trail)| {
        trails.push(trail);
        Node { trail: trails.len() - 1, ..node }
    };
    kept.map(plant).collect()
}
