//! A child process, and what the system says it has used.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::Context;

/// Killed when dropped.
pub struct Process(pub Child);

/// CPU seconds so far, and when they were read.
#[derive(Clone, Copy)]
pub struct Reading(f64, Instant);

impl Reading {
    pub fn cores_since(self, earlier: Self) -> f64 {
        (self.0 - earlier.0) / (self.1 - earlier.1).as_secs_f64()
    }
}

impl Process {
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        Ok(Self(command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?))
    }

    /// Reads its output up to the line that begins with `last`.
    pub fn output_until(&mut self, last: &str) -> anyhow::Result<String> {
        let lines = BufReader::new(self.0.stdout.take().context("its output was read before")?).lines();
        Ok(lines
            .map_while(Result::ok)
            .take_while(|line| !line.starts_with(last))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Of the threads that it has now. Unlike [`Process::cpu`], it is exact.
    pub fn cpu_of_threads(&self) -> anyhow::Result<Reading> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id()))?.flatten();
        let stats =
            threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        let nanoseconds: f64 = stats.filter_map(|stat| stat.split(' ').next()?.parse::<f64>().ok()).sum();
        Ok(Reading(nanoseconds / 1e9, Instant::now()))
    }

    /// User and system time of all its threads, past and present.
    pub fn cpu(&self) -> anyhow::Result<Reading> {
        const TICKS_PER_SECOND: f64 = 100.0;
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let times = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(Reading(times.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND, Instant::now()))
    }

    pub fn peak_bytes(&self) -> anyhow::Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak memory")?;
        Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
