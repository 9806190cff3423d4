//! Draining, Agones, and the files in `deploy`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use surfd_client_sim::ClientEvent;
use tempfile::tempdir;

use super::course::write_dash;
use super::guest::{Guest, dash};
use super::storage::{is_stored, unsaved_run};
use crate::process::{Served, json, surfd};

/// Stands in for the Agones sidecar, and lists each call but those that only read.
#[derive(Clone, Default)]
struct Sidecar(Arc<Mutex<Vec<String>>>);

impl Sidecar {
    /// Also gives its port. It is not up for the first call.
    fn start() -> (Self, u16) {
        let (sidecar, listener) = (Self::default(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (own, port) = (sidecar.clone(), listener.local_addr().unwrap().port());
        std::thread::spawn(move || {
            listener.incoming().skip(1).flatten().for_each(|call| drop(own.answer(&call)))
        });
        (sidecar, port)
    }

    fn answer(&self, mut stream: &TcpStream) -> std::io::Result<()> {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = String::new();
        reader.take(length.unwrap_or(0)).read_to_string(&mut body)?;
        let call = head.first().map_or("", |line| line.trim_end_matches(" HTTP/1.1"));
        let mut reply = json!({});
        if call == "GET /gameserver" {
            let state = if self.has("POST /allocate {}") { "Allocated" } else { "Ready" };
            let ports = json!([{"name": "other", "port": 7001}, {"name": "game", "port": 7654}]);
            reply = json!({"status": {"state": state, "address": "192.0.2.7", "ports": ports}});
        } else {
            self.0.lock().unwrap().push(format!("{call} {body}"));
        }
        write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{reply}")
    }

    fn has(&self, call: &str) -> bool {
        self.0.lock().unwrap().iter().any(|known| known == call)
    }

    fn has_counted(&self, count: u32, capacity: u32) -> bool {
        let counter = json!({"count": count.to_string(), "capacity": capacity.to_string()});
        self.has(&format!("PATCH /v1beta1/counters/players {counter}"))
    }
}

pub fn start_running(guest: &mut Guest) {
    guest.client.say("!r");
    guest.ask("!timeleft", "time limit");
    guest
        .play_holding(dash(1e3), |client, _| !client.present().is_some_and(|(_, state)| state.timer.running));
    // Until the server has seen it too.
    let started = guest.now();
    guest.play_while(|_, now| (now - started).as_millis() < 300);
}

#[test]
fn agones_hears_of_each_step_and_a_drain_lets_a_run_finish() {
    let (folder, (sidecar, port)) = (tempdir().unwrap(), Sidecar::start());
    write_dash(folder.path());
    let line = "serve dash.bsp --listen 127.0.0.1:0 --http 127.0.0.1:0 --max-players 8 --drain-time 1h";
    let mut command = surfd(folder.path(), line);
    command.env("AGONES_SDK_HTTP_PORT", port.to_string());
    let server = Served::spawn(command);
    let status = server.status_when(|_| sidecar.has("POST /health {}") && sidecar.has_counted(0, 8));
    assert_eq!(status["public_address"], "192.0.2.7:7654");
    assert!(sidecar.has("POST /ready {}") && !sidecar.has("POST /allocate {}"));

    let mut guest = Guest::join(&server, "a").unwrap();
    guest.play_while(|_, _| !sidecar.has("POST /allocate {}") || !sidecar.has_counted(1, 8));
    start_running(&mut guest);
    server.send_signal("TERM");
    guest.await_notice("Runs under way have 1h to finish");
    assert_eq!((server.request("GET /healthz").0, server.metric("draining")), (503, 1.0));
    assert!(Guest::join(&server, "late").is_err_and(|error| error.to_string().contains("about to stop")));
    guest.play_while(|_, _| !sidecar.has_counted(1, 1));
    assert!(!sidecar.has("POST /shutdown {}"));

    let Ok(ClientEvent::Stored { seconds, saved: true }) = guest.play_until(dash(0.0), is_stored) else {
        panic!()
    };
    assert_eq!(server.exit_status(), Some(0));
    assert_eq!(sidecar.0.lock().unwrap().last().unwrap(), "POST /shutdown {}");
    assert_eq!(json(folder.path(), "records")[0]["seconds"], seconds);
}

#[test]
fn a_drain_ends_at_its_time() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let server = Served::start(folder.path(), "dash.bsp --drain-time 500ms");
    start_running(&mut Guest::join(&server, "a").unwrap());
    assert_eq!(server.signal("TERM"), Some(0));
}

#[test]
fn a_second_signal_stops_at_once_and_no_finish_or_password_gets_out() {
    let folder = tempdir().unwrap();
    write_dash(folder.path());
    let (url, log) = (
        format!("postgres:///a?host={}&password=secret", folder.path().display()),
        folder.path().join("log"),
    );
    let mut command =
        surfd(folder.path(), "serve dash.bsp --listen 127.0.0.1:0 --http 127.0.0.1:0 --drain-time 1h");
    command
        .env("SURFD_DATABASE", &url)
        .env("SURFD_LOG", "debug")
        .stderr(std::fs::File::create(&log).unwrap());
    let server = Served::spawn(command);
    let mut guest = Guest::join(&server, "a").unwrap();
    let seconds = unsaved_run(&mut guest, 0.0);
    assert_eq!([server.metric("storage_up"), server.metric("storage_spooled")], [0.0, 1.0]);
    let mut shown = server.request("GET /status").1 + &server.request("GET /records").1 + &server.banner;
    server.send_signal("TERM");
    guest.await_notice("The server is stopping");
    assert_eq!(server.signal("TERM"), Some(0));

    assert_eq!(json(folder.path(), "records import surfd-data --data other")["finishes"], 1);
    assert_eq!(json(folder.path(), "records --data other")[0]["seconds"], seconds);

    std::fs::write(folder.path().join("typo.toml"), format!("databse = '{url}'")).unwrap();
    for line in ["serve --check", "serve --help", "records", "serve --check --config typo.toml"] {
        let output = surfd(folder.path(), line).env("SURFD_DATABASE", &url).output().unwrap();
        shown += &String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    }
    shown += &std::fs::read_to_string(log).unwrap();
    assert!(shown.contains("did you mean database") && shown.contains("postgres:///a"), "{shown}");
    assert!(!shown.contains("secret"), "{shown}");
}

#[cfg(target_os = "linux")]
#[test]
fn every_metric_on_the_dashboard_and_in_the_alerts_is_served() {
    let folder = tempdir().unwrap();
    let metrics = Served::start(folder.path(), "").request("GET /metrics").1;
    let served: Vec<&str> = metrics.lines().filter_map(|line| line.split([' ', '{']).next()).collect();
    let read = |file| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    let dashboard = read("deploy/grafana/surfd.json");
    serde_json::from_str::<Value>(&dashboard).unwrap();
    for text in [dashboard, read("deploy/prometheus/alerts.yaml")] {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let named: Vec<&str> =
            words.filter(|word| word.starts_with("surfd_") || word.starts_with("process_")).collect();
        assert!(named.len() > 5);
        assert_eq!(named.into_iter().filter(|name| !served.contains(name)).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn each_shell_gets_completions_down_to_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let output = surfd(Path::new("."), &format!("completions {shell}")).output().unwrap();
        assert!(output.status.success() && String::from_utf8(output.stdout).unwrap().contains("drain-time"));
    }
}
