//! The cost of a movement tick, against the same tick through parry3d's `cast_shapes` and against rapier's
//! character controller.
//!
//! `cargo bench -p surfd-bench --bench tick -- MAP...` records bots playing each map, then replays the same
//! ticks through all three in interleaved rounds.

mod peers;
mod recording;

use std::hint::black_box;

use cpu_time::ThreadTime;
use glam::DVec3;
use surfd_movement::{Command, Fix, Mover, Rules, State};

use self::peers::{Controller, Stock};
use self::recording::Recorded;

const ROUNDS: usize = 9;
/// The three take turns this many ticks at a time, so that they meet the same noise.
const BATCH: usize = 800;

/// In nanoseconds. The states are copied first: a server steps them in place, and the recording is too
/// large for the processor's cache.
fn time(ticks: &[Recorded], mut step: impl FnMut(&mut State, &Command)) -> f64 {
    let mut ticks = ticks.to_vec();
    let start = ThreadTime::now();
    ticks.iter_mut().for_each(|tick| step(black_box(&mut tick.before), &tick.command));
    start.elapsed().as_nanos() as f64
}

/// A busy neighbour on a shared processor slows the three by different amounts, so both the usual round
/// and the least disturbed one are shown.
fn print_rounds(rounds: &[[f64; 3]]) {
    let sorted = [0, 1, 2].map(|peer| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[peer]).collect();
        times.sort_by(f64::total_cmp);
        times
    });
    for (label, rank) in [("median", rounds.len() / 2), ("fastest", 0)] {
        let [ours, casts, rapier] = sorted.each_ref().map(|times| times[rank]);
        let against = |peer: f64| format!("{peer:>6.0} ({:.1}x)", peer / ours);
        println!(
            "  {label:<8} surfd {ours:>5.0}   cast_shapes {}   rapier {}",
            against(casts),
            against(rapier)
        );
    }
}

fn main() -> anyhow::Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if names.is_empty() {
        names.push(surfd_maps::DEFAULT_MAP.to_owned());
    }
    println!(
        "Nanoseconds of thread CPU time a tick over {ROUNDS} rounds, and how many times faster surfd is."
    );
    for name in names {
        let map = surfd_maps::open(&name)?;
        let rules = Rules::preset(map.default_mode()).expect("a map's default mode is a preset");
        let mut stock_rules = rules.clone();
        stock_rules.fix = Fix::Off;
        let world = map.to_world();
        let (stock, controller) = (Stock::new(&map)?, Controller::new(&map, &rules)?);
        let all = recording::record(&map, &world, &rules);
        let surfing: Vec<_> = all.iter().filter(|tick| tick.is_surfing).copied().collect();
        let grounded: Vec<_> = all.iter().filter(|tick| tick.before.on_ground).copied().collect();
        let kinds = [("all", all), ("surfing", surfing), ("grounded", grounded)];

        for (label, ticks) in kinds.into_iter().filter(|(_, ticks)| !ticks.is_empty()) {
            let (mut mover, mut sweeps) = (Mover::new(), [0, 0]);
            let mut replay = |ticks: &[Recorded]| {
                let ours = time(ticks, |state, command| {
                    black_box(mover.step(&world, &rules, state, command));
                    sweeps[0] += mover.sweeps();
                });
                let casts = time(ticks, |state, command| {
                    let cast = |centre, half, delta| stock.cast(centre, half, delta);
                    mover.step_through(&cast, &world, &stock_rules, state, command);
                    sweeps[1] += mover.sweeps();
                });
                let rapier = time(ticks, |state, _| _ = black_box(controller.step(&rules, state)));
                DVec3::new(ours, casts, rapier)
            };
            let mut round = || ticks.chunks(BATCH).map(&mut replay).sum::<DVec3>() / ticks.len() as f64;
            let rounds: Vec<_> = (0..ROUNDS).map(|_| round().to_array()).collect();
            let [ours, theirs] = sweeps.map(|total| f64::from(total) / (ROUNDS * ticks.len()) as f64);
            println!(
                "\n{}, {label} ticks: {}, with {ours:.1} sweeps each ({theirs:.1} through cast_shapes)",
                map.name,
                ticks.len()
            );
            print_rounds(&rounds);
        }
    }
    Ok(())
}
