//! What a whole server costs, beside transports that do nothing else. It reads `/proc`, so it needs Linux.
//!
//! `bench/run` builds `surfd` and runs this. Name parts to run only those: `peers`, `bytes`, `scale`, `rooms`,
//! `isolation`, `joins`, `lag`, `abuse`.

mod abuse;
mod joins;
mod peers;
mod process;
mod rooms;
mod served;

use std::time::Duration;

use self::peers::{Peer, Traffic};
use self::served::{Build, Load};

const CLIENTS: usize = 200;
const ROUNDS: usize = 3;
const ROUND: Duration = Duration::from_secs(6);

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Each build is held against peers that move packets of its own sizes.
fn against_peers() -> anyhow::Result<()> {
    let builds = Build::all()?;
    let mut results = vec![(Vec::new(), Traffic::default()); builds.len()];
    for _ in 0..ROUNDS {
        for (build, (rounds, traffic)) in builds.iter().zip(&mut results) {
            let Load { cores, input_bytes, snapshot_bytes, .. } = Load::measure(build, 1, CLIENTS, ROUND)?;
            *traffic = Traffic { clients: CLIENTS, input_bytes, snapshot_bytes };
            rounds.push([cores, Peer::Renet.measure(*traffic, ROUND)?, Peer::Udp.measure(*traffic, ROUND)?]);
        }
    }
    println!(
        "Server CPU for a packet each way at {CLIENTS} clients, the median of {ROUNDS} interleaved rounds:"
    );
    for (build, (rounds, Traffic { input_bytes, snapshot_bytes, .. })) in builds.iter().zip(results) {
        let micros =
            |at: usize| median(rounds.iter().map(|round| round[at] * 1e6 / 32.0 / CLIENTS as f64).collect());
        let [ours, renet, udp] = [0, 1, 2].map(micros);
        let ratios = Vec::from_iter(rounds.iter().map(|[ours, renet, _]| ours / renet));
        println!(
            "  {}, with {input_bytes} B up and {snapshot_bytes} B down: {ours:.1} µs; renet {renet:.1} ({:.2}x; by round \
             {ratios:.2?}); bare UDP {udp:.1} ({:.2}x)",
            build.name,
            ours / renet,
            ours / udp
        );
    }
    Ok(())
}

fn bytes() -> anyhow::Result<()> {
    for build in Build::all()? {
        let bytes = Load::measure(&build, 1, 64, ROUND)?.bytes_down_per_second;
        println!("{}: {:.1} kB a second to each of 64 moving bots", build.name, bytes / 1e3);
    }
    Ok(())
}

fn scale() -> anyhow::Result<()> {
    println!(
        "Moving bots on surf_intro, 64 ticks and 32 snapshots a second, for 30 s, each build with its own generator:"
    );
    for bots in [100, 1000, 1000] {
        for build in Build::all()? {
            let load = Load::measure(&build, 1, bots, Duration::from_secs(30))?;
            println!(
                "  {bots:>4} bots, {}: {:.3} cores, {:.3}% delivered, {} overruns, {} desyncs, {} finishes stored, \
                 {:.0} MB at most; the generator took {:.3} cores",
                build.name,
                load.cores,
                100.0 * load.delivered,
                load.overruns,
                load.desyncs,
                load.saved,
                load.peak_bytes / 1e6,
                load.generator_cores
            );
        }
    }
    Ok(())
}

fn lag() -> anyhow::Result<()> {
    const SECONDS: u32 = 600;
    let line = format!("lag --bots 10 --ping 100 --fix on --duration {SECONDS}s --json");
    let builds = Build::all()?;
    let mut speeds = vec![Vec::new(); builds.len()];
    for _ in 0..ROUNDS {
        for (build, speeds) in builds.iter().zip(&mut speeds) {
            let started = std::time::Instant::now();
            anyhow::ensure!(build.command(&line).output()?.status.success(), "surfd {line} failed");
            speeds.push(f64::from(SECONDS) / started.elapsed().as_secs_f64());
        }
    }
    for (build, speeds) in builds.iter().zip(speeds) {
        println!("{}, surfd {line}: {:.0}x real time ({speeds:.0?})", build.name, median(speeds.clone()));
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let Some(("serve-as", rest)) = words.split_first().map(|(first, rest)| (first.as_str(), rest)) {
        return peers::serve(rest);
    }
    let parts: [(&str, fn() -> _); 8] = [
        ("peers", against_peers),
        ("bytes", bytes),
        ("scale", scale),
        ("rooms", rooms::run),
        ("isolation", rooms::isolation),
        ("joins", joins::run),
        ("lag", lag),
        ("abuse", abuse::run),
    ];
    for (name, run) in parts {
        if words.is_empty() || words.iter().any(|word| word == name) {
            run()?;
            println!();
        }
    }
    Ok(())
}
