//! The real `surfd serve`, under the real `surfd load`.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use crate::process::Process;

/// For the bots to spread over the map, and the joins' work to end.
const SETTLING: Duration = Duration::from_secs(3);

/// A `surfd` binary.
pub struct Build {
    pub name: String,
    path: PathBuf,
}

impl Build {
    /// That of the same build as the benchmark.
    pub fn own() -> anyhow::Result<Self> {
        let path = std::env::current_exe()?.ancestors().nth(2).context("no build folder")?.join("surfd");
        ensure!(path.exists(), "{} is missing: bench/run builds it", path.display());
        Ok(Self { name: "this version".into(), path })
    }

    /// Its own, and then the one that `BENCH_AGAINST` names, as `NAME=PATH`.
    pub fn all() -> anyhow::Result<Vec<Self>> {
        let other = std::env::var("BENCH_AGAINST").ok().filter(|text| !text.is_empty()).map(|text| {
            let (name, path) = text.split_once('=').context("BENCH_AGAINST is not NAME=PATH")?;
            Ok(Self { name: name.into(), path: path.into() })
        });
        [Self::own()].into_iter().chain(other).collect()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.path);
        command.args(line.split(' ')).stderr(Stdio::null());
        command
    }
}

pub struct Served {
    pub process: Process,
    pub address: SocketAddr,
    http: String,
    pub data: tempfile::TempDir,
}

impl Served {
    pub fn start(build: &Build, config: &str) -> anyhow::Result<Self> {
        let data = tempfile::tempdir()?;
        std::fs::write(data.path().join("surfd.toml"), config)?;
        let mut command =
            build.command("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --max-players 2048 --data .");
        let mut process = Process::start(command.current_dir(&data))?;
        let banner = process.output_until("Stop")?;
        let after = |label| {
            banner
                .split_once(label)
                .and_then(|(_, rest)| rest.split([' ', '/', '\n']).next())
                .context("no banner")
        };
        Ok(Self { address: after("surfd load ")?.parse()?, http: after("http://")?.into(), process, data })
    }

    fn get(&self, path: &str) -> anyhow::Result<String> {
        let (mut stream, mut text) = (TcpStream::connect(&self.http)?, String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes())?;
        stream.read_to_string(&mut text)?;
        Ok(text.split_once("\r\n\r\n").context("no body")?.1.into())
    }

    /// By name, without `surfd_`. One with labels is also summed under its bare name.
    pub fn metrics(&self) -> anyhow::Result<BTreeMap<String, f64>> {
        let (text, mut metrics) = (self.get("/metrics")?, BTreeMap::new());
        for (name, value) in text.lines().filter_map(|line| line.strip_prefix("surfd_")?.split_once(' ')) {
            for name in [name].into_iter().chain(name.split_once('{').map(|(bare, _)| bare)) {
                *metrics.entry(name.into()).or_default() += value.parse::<f64>()?;
            }
        }
        Ok(metrics)
    }

    /// Of the room of this number in a config from [`rooms`].
    pub fn room_address(&self, number: usize) -> anyhow::Result<SocketAddr> {
        let status: serde_json::Value = serde_json::from_str(&self.get(&format!("/status?room={number}"))?)?;
        Ok((self.address.ip(), status["quic_port"].as_u64().context("no port")? as u16).into())
    }
}

/// A config with rooms that are named by their numbers, from 0.
pub fn rooms(count: usize) -> String {
    (0..count).filter(|_| count > 1).map(|number| format!("[rooms.{number}]\n")).collect()
}

/// A server under steady load.
pub struct Load {
    pub cores: f64,
    pub generator_cores: f64,
    pub peak_bytes: f64,
    /// For each bot, with QUIC's own.
    pub bytes_down_per_second: f64,
    pub input_bytes: usize,
    pub snapshot_bytes: usize,
    /// Of the snapshots that were due, at 32 a second for each bot, the share that was sent and arrived.
    pub delivered: f64,
    pub overruns: f64,
    pub desyncs: f64,
    pub saved: f64,
}

impl Load {
    /// Each room has a generator, with an equal share of the bots.
    pub fn measure(build: &Build, room_count: usize, bots: usize, span: Duration) -> anyhow::Result<Self> {
        let server = Served::start(build, &rooms(room_count))?;
        let seconds = (span + 3 * SETTLING).as_secs();
        let start = |number| {
            let address = if room_count > 1 { server.room_address(number)? } else { server.address };
            let (bots, rate) = (bots / room_count, 200 / room_count);
            let line =
                format!("load {address} --bots {bots} --join-rate {rate} --duration {seconds}s --json");
            Process::start(&mut build.command(&line))
        };
        let mut generators = (0..room_count).map(start).collect::<anyhow::Result<Vec<_>>>()?;
        while server.metrics()?["players"] < bots as f64 {
            ensure!(
                generators[0].0.try_wait()?.is_none(),
                "not all of {bots} bots joined (is `ulimit -n` too low?)"
            );
            sleep(Duration::from_millis(100));
        }
        sleep(SETTLING);
        let read = || {
            let generators = generators.iter().map(Process::cpu).collect::<anyhow::Result<Vec<_>>>()?;
            anyhow::Ok((server.metrics()?, Instant::now(), server.process.cpu()?, generators))
        };
        let before = read()?;
        sleep(span);
        let after = read()?;
        let grown = |name: &str| after.0[name] - before.0[name];
        let report = |generator: &mut Process| Ok(serde_json::from_str(&generator.output_until("\0")?)?);
        let reports: Vec<serde_json::Value> =
            generators.iter_mut().map(report).collect::<anyhow::Result<_>>()?;
        let count = |key: &str| {
            let counts = reports.iter().map(|report| report[key].as_f64());
            counts.sum::<Option<f64>>().with_context(|| format!("the report has no {key}"))
        };
        ensure!(count("disconnects")? == 0.0, "bots were disconnected: {}", reports[0]["failure_reasons"]);
        let (received, snapshots) = (count("snapshots_received")?, grown("snapshots_total"));
        let sent_share = snapshots / (grown("ticks_total") / 2.0 * (bots / room_count) as f64);
        Ok(Self {
            cores: after.2.cores_since(before.2),
            generator_cores: after
                .3
                .iter()
                .zip(before.3)
                .map(|(after, before)| after.cores_since(before))
                .sum(),
            bytes_down_per_second: count("bot_bytes_down_per_s")? / room_count as f64,
            peak_bytes: server.process.peak_bytes()?,
            input_bytes: (grown("input_bytes_total")
                / 32.0
                / bots as f64
                / (after.1 - before.1).as_secs_f64()) as usize,
            snapshot_bytes: (grown("snapshot_bytes_total") / snapshots) as usize,
            delivered: sent_share.min(1.0) * received / (received + count("snapshots_lost")?),
            overruns: grown("overruns_total"),
            desyncs: count("desyncs")?,
            saved: grown("storage_saved_total"),
        })
    }
}
