//! What a whole server costs, beside transports that do nothing else. It reads `/proc`, so it needs Linux.
//!
//! `bench/run` builds `surfd` and runs this. Name parts to run only those: `peers`, `scale`, `joins`, `lag`,
//! `abuse`.

mod abuse;
mod joins;
mod peers;
mod process;
mod served;

use std::time::Duration;

use self::peers::{Peer, Traffic};
use self::served::{Load, surfd};

const CLIENTS: usize = 200;
const ROUNDS: usize = 3;
const ROUND: Duration = Duration::from_secs(6);

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn against_peers() -> anyhow::Result<()> {
    let (mut rounds, mut traffic) = (Vec::new(), Traffic::default());
    for _ in 0..ROUNDS {
        let load = Load::measure(CLIENTS, ROUND)?;
        traffic =
            Traffic { clients: CLIENTS, input_bytes: load.input_bytes, snapshot_bytes: load.snapshot_bytes };
        rounds.push([load.cores, Peer::Renet.measure(traffic, ROUND)?, Peer::Udp.measure(traffic, ROUND)?]);
    }
    let [ours, renet, udp] = [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at]).collect()));
    let Traffic { input_bytes, snapshot_bytes, .. } = traffic;
    println!(
        "{CLIENTS} clients, each with 32 packets a second of {input_bytes} B up and {snapshot_bytes} B down."
    );
    println!("Server CPU for a packet each way, the median of {ROUNDS} interleaved rounds:");
    for (name, cores) in [("surfd, everything", ours), ("renet, secure", renet), ("bare UDP", udp)] {
        println!("  {name:<18} {:>5.1} µs  {:.2}x renet", cores * 1e6 / 32.0 / CLIENTS as f64, cores / renet);
    }
    let ratios: Vec<String> = rounds.iter().map(|[ours, renet, _]| format!("{:.2}", ours / renet)).collect();
    println!("  surfd against renet in each round: {}", ratios.join(", "));
    Ok(())
}

fn scale() -> anyhow::Result<()> {
    println!("Moving bots on surf_intro, 64 ticks and 32 snapshots a second, for 30 s:");
    let mut cores = Vec::new();
    for bots in [100, 1000] {
        let load = Load::measure(bots, Duration::from_secs(30))?;
        println!(
            "  {bots:>4} bots: {:.3} cores, {:.3}% delivered, {} overruns, {} desyncs, {} finishes stored, {:.0} MB at most; \
             the generator took {:.2} cores",
            load.cores,
            100.0 * load.delivered,
            load.overruns,
            load.desyncs,
            load.saved,
            load.peak_bytes / 1e6,
            load.generator_cores
        );
        cores.push(load.cores);
    }
    println!("  CPU from 100 to 1,000: {:.1}x", cores[1] / cores[0]);
    Ok(())
}

fn lag() -> anyhow::Result<()> {
    const SECONDS: u32 = 600;
    let started = std::time::Instant::now();
    let line = format!("lag --bots 10 --ping 100 --fix on --duration {SECONDS}s --json");
    anyhow::ensure!(surfd(&line)?.output()?.status.success(), "surfd {line} failed");
    println!("surfd {line}: {:.0}x real time", f64::from(SECONDS) / started.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let Some(("serve-as", rest)) = words.split_first().map(|(first, rest)| (first.as_str(), rest)) {
        return peers::serve(rest);
    }
    let parts: [(&str, fn() -> _); 5] = [
        ("peers", against_peers),
        ("scale", scale),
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
