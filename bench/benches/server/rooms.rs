//! What rooms cost, and what one can do to another.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::ensure;

use crate::abuse::keep_up;
use crate::process::Process;
use crate::served::{Build, Load, Served, rooms};
use crate::{ROUNDS, median};

const SPAN: Duration = Duration::from_secs(8);

pub fn run() -> anyhow::Result<()> {
    let build = Build::own()?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([
            Load::measure(&build, 10, 1000, SPAN)?.cores,
            Load::measure(&build, 1, 1000, SPAN)?.cores,
        ]);
    }
    let [ten, one] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at]).collect()));
    println!(
        "Ten rooms of 100 bots take {ten:.3} cores, and one of 1,000 {one:.3}: {:.2}x. By round: {rounds:.3?}",
        ten / one
    );

    let servers = [Served::start(&build, &rooms(1))?, Served::start(&build, &rooms(21))?];
    sleep(Duration::from_secs(3));
    let read = || anyhow::Ok([servers[0].process.cpu_of_threads()?, servers[1].process.cpu_of_threads()?]);
    let before = read()?;
    sleep(Duration::from_secs(10));
    let after = read()?;
    let [one, many] = [0, 1].map(|at| 100.0 * after[at].cores_since(before[at]));
    let memory = (servers[1].process.peak_bytes()? - servers[0].process.peak_bytes()?) / 20e6;
    println!(
        "An empty server takes {one:.3}% of a core, and each further empty room {:.3}% and {memory:.1} MB",
        (many - one) / 20.0
    );
    Ok(())
}

/// `BENCH_MAP` names a map file to load. Without it, the built-in ones are.
pub fn isolation() -> anyhow::Result<()> {
    let (build, map) = (Build::own()?, std::env::var("BENCH_MAP").ok());
    let general = map.as_ref().map(|map| format!("map = {map:?}\n")).unwrap_or_default();
    let server = Served::start(&build, &format!("{general}[rooms.0]\nmap = 'surf_intro'\n[rooms.1]\n"))?;
    let other = server.room_address(1)?;
    let _bots =
        Process::start(&mut build.command(&format!("load {} --bots 100 --duration 5m", server.address)))?;
    sleep(Duration::from_secs(3));
    println!("Overruns in a room of 100 bots, while another room has:");
    let beside = |what: &str, work: &mut dyn FnMut() -> anyhow::Result<()>| {
        let (before, started) = (server.metrics()?, Instant::now());
        work()?;
        let (after, seconds) = (server.metrics()?, started.elapsed().as_secs_f64());
        let [overruns, fills] = ["overruns", "fills"]
            .map(|name| format!("{name}_total{{room=\"0\"}}"))
            .map(|name| after[&name] - before[&name]);
        println!("  {what:<36} {overruns} overruns and {fills} fills in {seconds:.0} s");
        anyhow::Ok(())
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    for (abuse, name) in crate::abuse::KINDS {
        beside(name, &mut || {
            runtime.block_on(keep_up(abuse, other));
            Ok(())
        })?;
    }
    let name = map.map_or("kz_intro".into(), |map| surfd_maps::name_of_file(map.as_ref()));
    beside(&format!("{name} loaded over and over"), &mut || {
        let started = Instant::now();
        while started.elapsed() < SPAN {
            // Or only the first load would bake it.
            let _ = std::fs::remove_dir_all(server.data.path().join("cache"));
            let mut change = build.command(&format!("admin --data . --room 1 map {name}"));
            ensure!(change.current_dir(&server.data).output()?.status.success(), "{name} does not load");
        }
        Ok(())
    })
}
