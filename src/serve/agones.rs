//! The Agones SDK, through the REST gateway of its sidecar.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use hyper::{Method, Request, header};
use serde::Deserialize;
use serde_json::{Value, json};
use surfd_server::Monitor;
use tokio::time::{sleep, timeout};

use crate::http_client;

/// Agones sets it in each game server's container.
const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
/// The names that the game server's manifest gives its UDP port and its counter.
const PORT_NAME: &str = "game";
const COUNTER_PATH: &str = "/v1beta1/counters/players";
const INTERVAL: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(2);
/// The sidecar may start after the server.
const START_PATIENCE: Duration = Duration::from_secs(60);
/// How long an empty server stays allocated, for players who are on their way or will be back.
const LINGER: Duration = Duration::from_secs(60);

pub struct Agones {
    sidecar: SocketAddr,
    /// The node's address, and the host port that Agones chose.
    pub public_address: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    state: String,
    address: String,
    ports: Vec<Port>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Port {
    name: String,
    port: u16,
}

impl Status {
    fn public_address(&self) -> Option<String> {
        let Port { port, .. } =
            self.ports.iter().find(|port| port.name == PORT_NAME).or(self.ports.first())?;
        match &self.address {
            host if host.is_empty() => None,
            host if host.contains(':') => Some(format!("[{host}]:{port}")),
            host => Some(format!("{host}:{port}")),
        }
    }
}

/// Players join without a matchmaker, so the server claims itself: a fleet that shrinks spares allocated ones.
fn change_of_state(state: &str, is_in_use: bool, unused_for: Duration) -> Option<&'static str> {
    match state {
        "Ready" | "Reserved" if is_in_use => Some("/allocate"),
        "Allocated" if !is_in_use && unused_for >= LINGER => Some("/ready"),
        _ => None,
    }
}

impl Agones {
    /// `None` outside Agones.
    pub async fn connect() -> anyhow::Result<Option<Self>> {
        let Ok(port) = std::env::var(PORT_VARIABLE) else { return Ok(None) };
        let port: u16 =
            port.parse().with_context(|| format!("{PORT_VARIABLE} is {port:?}, which is no port"))?;
        let mut agones = Self { sidecar: (Ipv4Addr::LOCALHOST, port).into(), public_address: None };
        let started = Instant::now();
        loop {
            let is_late = started.elapsed() > START_PATIENCE;
            match agones.status().await {
                // The address comes once the pod has been placed.
                Ok(status) if !status.address.is_empty() || is_late => {
                    agones.public_address = status.public_address();
                    return Ok(Some(agones));
                }
                Err(error) if is_late => {
                    return Err(
                        error.context(format!("the Agones sidecar does not answer at {}", agones.sidecar))
                    );
                }
                _ => sleep(INTERVAL / 4).await,
            }
        }
    }

    /// Reports on the server until `work` is done, and then tells Agones to remove it.
    pub async fn attend<T>(self, monitor: Monitor, own_bots: usize, work: impl Future<Output = T>) -> T {
        let outcome = tokio::select! {
            outcome = work => outcome,
            never = self.report_health(&monitor) => never,
            never = self.report_use(&monitor, own_bots) => never,
        };
        if let Err(error) = self.post("/shutdown").await {
            tracing::warn!("cannot tell Agones of the stop: {error:#}");
        }
        outcome
    }

    /// Only while ticks are being run, so that Agones replaces a server whose room has hung.
    async fn report_health(&self, monitor: &Monitor) -> ! {
        let (mut ticks, mut trouble) = (0, Trouble::default());
        loop {
            let before = std::mem::replace(&mut ticks, monitor.counters().ticks);
            if ticks != before {
                trouble.note("health", self.post("/health").await);
            }
            sleep(INTERVAL).await;
        }
    }

    async fn report_use(&self, monitor: &Monitor, own_bots: usize) -> ! {
        let (mut of_state, mut of_count) = (Trouble::default(), Trouble::default());
        while monitor.counters().ticks == 0 || !of_state.note("readiness", self.post("/ready").await) {
            sleep(INTERVAL / 4).await;
        }
        let (mut unused_since, mut counted) = (Instant::now(), None);
        loop {
            let load = monitor.load();
            let count = load.players.saturating_sub(own_bots);
            // Finishes that wait would go with the pod.
            let is_in_use = count > 0 || load.finishes_waiting > 0;
            if !load.is_draining {
                of_state.note("state", self.update_state(is_in_use, &mut unused_since).await);
            }
            // Agones refuses a count above the capacity, and admins are let into a full server.
            let capacity =
                if load.is_draining { 0 } else { load.max_players.saturating_sub(own_bots) }.max(count);
            if counted != Some((count, capacity)) {
                let counter = json!({"count": count.to_string(), "capacity": capacity.to_string()});
                let outcome = self.call(Method::PATCH, COUNTER_PATH, counter.to_string()).await;
                counted = of_count.note("player count", outcome.map(drop)).then_some((count, capacity));
            }
            sleep(INTERVAL).await;
        }
    }

    async fn update_state(&self, is_in_use: bool, unused_since: &mut Instant) -> anyhow::Result<()> {
        let state = self.status().await?.state;
        if is_in_use || state != "Allocated" {
            *unused_since = Instant::now();
        }
        match change_of_state(&state, is_in_use, unused_since.elapsed()) {
            Some(path) => self.post(path).await,
            None => Ok(()),
        }
    }

    async fn status(&self) -> anyhow::Result<Status> {
        let body = self.call(Method::GET, "/gameserver", String::new()).await?;
        Ok(Status::deserialize(&serde_json::from_slice::<Value>(&body)?["status"])?)
    }

    async fn post(&self, path: &str) -> anyhow::Result<()> {
        self.call(Method::POST, path, "{}".into()).await.map(drop)
    }

    async fn call(&self, method: Method, path: &str, body: String) -> anyhow::Result<Vec<u8>> {
        let request =
            Request::builder().method(method).uri(path).header(header::CONTENT_TYPE, "application/json");
        let exchange = http_client::send(self.sidecar, request.body(body)?);
        let (status, body) = timeout(PATIENCE, exchange).await.context("no answer came")??;
        ensure!(status.is_success(), "{path} gave {status}: {:.200}", String::from_utf8_lossy(&body).trim());
        Ok(body)
    }
}

/// Warns once for each run of failures.
#[derive(Default)]
struct Trouble {
    is_known: bool,
}

impl Trouble {
    /// Gives whether it went well.
    fn note(&mut self, what: &str, outcome: anyhow::Result<()>) -> bool {
        if let (Err(error), false) = (&outcome, self.is_known) {
            tracing::warn!("cannot give Agones the server's {what}: {error:#}");
        }
        self.is_known = outcome.is_err();
        outcome.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_allocated_while_in_use_and_for_a_while_after() {
        assert_eq!(change_of_state("Ready", true, Duration::ZERO), Some("/allocate"));
        assert_eq!(change_of_state("Ready", false, LINGER), None);
        assert_eq!(change_of_state("Allocated", false, LINGER / 2), None);
        assert_eq!(change_of_state("Allocated", false, LINGER), Some("/ready"));
        assert_eq!(change_of_state("Shutdown", true, Duration::ZERO), None);
    }

    #[tokio::test]
    async fn a_room_that_runs_no_ticks_is_neither_ready_nor_healthy() {
        let sidecar = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let agones = Agones { sidecar: sidecar.local_addr().unwrap(), public_address: None };
        tokio::select! {
            () = agones.attend(Monitor::default(), 0, std::future::pending()) => unreachable!(),
            _ = sidecar.accept() => panic!("the sidecar was called"),
            () = sleep(INTERVAL * 3 / 2) => {}
        }
    }
}
