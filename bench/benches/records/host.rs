//! The real `surfd`, on one database, and the CPU time that the two take.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, ensure};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

/// Of the counts in `/proc/PID/stat`.
const TICKS_PER_SECOND: f64 = 100.0;

pub struct Database {
    pub folder: TempDir,
    /// For PostgreSQL, the name is also in its processes' titles.
    name: String,
    postgres: Option<String>,
}

/// The numbers of `/proc/PID/stat` from the fourth, the parent's id.
fn stat(process: &str) -> Vec<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(1).map_while(|it| it.parse().ok()).collect()
}

/// That a thread, or a process of one, has run for.
fn run_seconds(folder: &Path) -> f64 {
    let stat = std::fs::read_to_string(folder.join("schedstat")).unwrap_or_default();
    stat.split(' ').next().and_then(|ns| ns.parse::<f64>().ok()).unwrap_or(0.0) / 1e9
}

fn entries(folder: &str) -> impl Iterator<Item = std::path::PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Of all the threads of a process but its room's and, if it is this one, its first.
pub fn side_threads_seconds(process: u32) -> f64 {
    let threads = entries(&format!("/proc/{process}/task"));
    let is_room = |thread: &std::path::Path| {
        std::fs::read(thread.join("comm")).is_ok_and(|it| it.starts_with(b"room "))
    };
    threads
        .filter(|thread| !is_room(thread) && !thread.ends_with(std::process::id().to_string()))
        .map(|thread| run_seconds(&thread))
        .sum()
}

pub struct Usage {
    pub cpu_seconds: f64,
    pub peak_bytes: f64,
    pub lines: usize,
}

impl Database {
    /// `server` is the URL of PostgreSQL's database `postgres`, on this machine.
    pub async fn new(server: Option<&str>, finishes: usize) -> anyhow::Result<Self> {
        let name = format!("bench_{finishes}_{}", std::process::id());
        if let Some(server) = server {
            AnyConnection::connect(server)
                .await?
                .execute(AssertSqlSafe(format!("CREATE DATABASE {name}")))
                .await?;
        }
        let postgres = server.map(|server| server.replacen("/postgres?", &format!("/{name}?"), 1));
        Ok(Self { folder: TempDir::new()?, name, postgres })
    }

    pub async fn connect(&self) -> anyhow::Result<AnyConnection> {
        let file = format!("sqlite:{}/surfd-data/records.sqlite", self.folder.path().display());
        Ok(AnyConnection::connect(self.postgres.as_ref().unwrap_or(&file)).await?)
    }

    fn backends(&self) -> impl Iterator<Item = std::path::PathBuf> {
        let is_ours = |title: String| {
            title.starts_with("postgres: ") && title.contains(&self.name) && !title.contains("autovacuum")
        };
        entries("/proc").filter(move |it| std::fs::read_to_string(it.join("cmdline")).is_ok_and(is_ours))
    }

    /// Of PostgreSQL's processes that are connected to it now.
    pub fn seconds(&self) -> f64 {
        self.backends().map(|backend| run_seconds(&backend)).sum()
    }

    /// The binary of the same build as this one.
    pub fn surfd(&self, line: &str) -> anyhow::Result<Child> {
        let path = std::env::current_exe()?.ancestors().nth(2).context("no build folder")?.join("surfd");
        let mut command = Command::new(path);
        command
            .args(line.split(' '))
            .current_dir(&self.folder)
            .env("SURFD_LOG", "error")
            .env_remove("SURFD_DATABASE");
        command.envs(self.postgres.iter().map(|url| ("SURFD_DATABASE", url)));
        Ok(command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?)
    }

    /// Runs a command to its end. Its memory and PostgreSQL's time are as they were last seen, a moment before.
    pub fn run(&self, line: &str) -> anyhow::Result<Usage> {
        let (mut child, mut peak_bytes, mut in_database) = (self.surfd(line)?, 0.0, 0.0_f64);
        let (id, output) = (child.id(), BufReader::new(child.stdout.take().context("no output")?));
        let reader = std::thread::spawn(move || output.split(b'\n').count());
        let mut backends = Vec::new();
        while !reader.is_finished() {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
            let peak = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
            peak_bytes = peak.map_or(peak_bytes, |kilobytes: f64| 1024.0 * kilobytes);
            if backends.is_empty() && self.postgres.is_some() {
                backends.extend(self.backends());
            }
            in_database = in_database.max(backends.iter().map(|backend| run_seconds(backend)).sum());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let own =
            stat(&id.to_string()).get(10..12).context("no CPU time")?.iter().sum::<f64>() / TICKS_PER_SECOND;
        ensure!(child.wait()?.success(), "surfd {line} failed");
        Ok(Usage { cpu_seconds: own + in_database, peak_bytes, lines: reader.join().unwrap_or(0) })
    }
}

/// A running server, killed when dropped.
pub struct Host {
    child: Child,
    pub address: SocketAddr,
    pub fingerprint: String,
    http: String,
}

impl Host {
    pub fn start(database: &Database) -> anyhow::Result<Self> {
        let mut child = database.surfd("serve --listen 127.0.0.1:0 --http 127.0.0.1:0")?;
        let lines = BufReader::new(child.stdout.take().context("no output")?).lines().map_while(Result::ok);
        let banner = lines.take_while(|line| !line.starts_with("Stop")).collect::<Vec<_>>().join("\n");
        let after = |label| {
            let word = banner
                .split_once(label)
                .and_then(|(_, rest)| rest.trim_start().split([' ', '/', '\n']).next());
            word.map(String::from).context("the server did not start")
        };
        Ok(Self {
            address: after("surfd load")?.parse()?,
            fingerprint: after("fingerprint")?,
            http: after("http://")?,
            child,
        })
    }

    /// The first thread only ticks.
    pub fn seconds(&self) -> f64 {
        side_threads_seconds(self.child.id())
    }

    pub fn get(&self, path: &str) -> anyhow::Result<String> {
        let (mut stream, mut text) = (TcpStream::connect(&self.http)?, String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes())?;
        stream.read_to_string(&mut text)?;
        let body = text.split_once("\r\n\r\n").map_or("", |(_, body)| body);
        ensure!(text.contains(" 200 OK") && body.len() > 50, "{path} gave {text:.200}");
        Ok(body.into())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
