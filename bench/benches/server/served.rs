//! The real `surfd serve`, under the real `surfd load`.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use crate::process::Process;

/// For the bots to spread over the map, and the joins' work to end.
const SETTLING: Duration = Duration::from_secs(3);

/// The binary of the same build as this one.
pub fn surfd(line: &str) -> anyhow::Result<Command> {
    let path = std::env::current_exe()?.ancestors().nth(2).context("no build folder")?.join("surfd");
    ensure!(path.exists(), "{} is missing: bench/run builds it", path.display());
    let mut command = Command::new(path);
    command.args(line.split(' ')).stderr(Stdio::null());
    Ok(command)
}

pub struct Served {
    pub process: Process,
    pub address: SocketAddr,
    http: String,
    _data: tempfile::TempDir,
}

impl Served {
    pub fn start() -> anyhow::Result<Self> {
        let data = tempfile::tempdir()?;
        let mut command = surfd("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --max-players 2048 --data .")?;
        let mut process = Process::start(command.current_dir(&data))?;
        let banner = process.output_until("Stop")?;
        let after = |label| {
            banner
                .split_once(label)
                .and_then(|(_, rest)| rest.split([' ', '/', '\n']).next())
                .context("no banner")
        };
        Ok(Self {
            address: after("surfd load ")?.parse()?,
            http: after("http://")?.into(),
            process,
            _data: data,
        })
    }

    /// By name, without `surfd_`.
    pub fn metrics(&self) -> anyhow::Result<BTreeMap<String, f64>> {
        let (mut stream, mut text) = (TcpStream::connect(&self.http)?, String::new());
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        stream.read_to_string(&mut text)?;
        let pairs = text.lines().filter_map(|line| line.strip_prefix("surfd_")?.split_once(' '));
        pairs.map(|(name, value)| Ok((name.into(), value.parse()?))).collect()
    }
}

/// A server under steady load.
pub struct Load {
    pub cores: f64,
    pub generator_cores: f64,
    pub peak_bytes: f64,
    pub input_bytes: usize,
    pub snapshot_bytes: usize,
    /// Of the snapshots that were due, at 32 a second for each bot, the share that was sent and arrived.
    pub delivered: f64,
    pub overruns: f64,
    pub desyncs: f64,
    pub saved: f64,
}

impl Load {
    pub fn measure(bots: usize, span: Duration) -> anyhow::Result<Self> {
        let server = Served::start()?;
        let seconds = (span + 2 * SETTLING).as_secs();
        let mut generator = Process::start(&mut surfd(&format!(
            "load {} --bots {bots} --duration {seconds}s --json",
            server.address
        ))?)?;
        while server.metrics()?["players"] < bots as f64 {
            ensure!(
                generator.0.try_wait()?.is_none(),
                "not all of {bots} bots joined (is `ulimit -n` too low?)"
            );
            sleep(Duration::from_millis(100));
        }
        sleep(SETTLING);
        let read =
            || anyhow::Ok((server.metrics()?, Instant::now(), server.process.cpu()?, generator.cpu()?));
        let before = read()?;
        sleep(span);
        let after = read()?;
        let grown = |name: &str| after.0[name] - before.0[name];
        let report: serde_json::Value = serde_json::from_str(&generator.output_until("\0")?)?;
        let count = |key: &str| report[key].as_f64().with_context(|| format!("the report has no {key}"));
        ensure!(count("disconnects")? == 0.0, "bots were disconnected: {}", report["failure_reasons"]);
        let (received, snapshots) = (count("snapshots_received")?, grown("snapshots_total"));
        let sent_share = snapshots / (grown("ticks_total") / 2.0 * bots as f64);
        Ok(Self {
            cores: after.2.cores_since(before.2),
            generator_cores: after.3.cores_since(before.3),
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
