use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::process::{Served, assert_fails, surfd};

const FREE_PORTS: &str = "--listen 127.0.0.1:0 --http 127.0.0.1:0";

#[test]
fn with_no_map_it_serves_the_intro_and_reports_over_http() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "--bots 3");
    assert!(server.banner.starts_with("Serving surf_intro in mode surf at 64 ticks"), "{}", server.banner);
    let status = server.status_when(|status| status["players"] == 3 && status["tick"].as_u64() > Some(0));
    assert_eq!((&status["map"], &status["mode"]), (&json!("surf_intro"), &json!("surf")));
    assert_eq!(server.request("GET /healthz"), (200, "ok\n".into()));
    assert!(server.request("GET /").1.contains("<title>surfd</title>"));
    let metrics = server.request("GET /metrics").1;
    assert!(
        metrics.contains("\nsurfd_players 3\n") && metrics.contains("surfd_tick_seconds_bucket{le=\"+Inf\"}")
    );
    assert_eq!([server.request("GET /nothing").0, server.request("POST /status").0], [404, 405]);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_cleanly_and_the_certificate_is_kept() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    let folder = tempdir().unwrap();
    let fingerprints = ["INT", "TERM"].map(|signal| {
        let server = Served::start(folder.path(), "");
        let mut load = surfd(folder.path(), &format!("load {} --bots 1 --duration 2m", server.address()));
        let load = load.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        server.status_when(|status| status["players"] == 1);
        let fingerprint = server.fingerprint().to_owned();
        assert_eq!(server.signal(signal), Some(0));
        let output = load.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("the server is shutting down"));
        assert_eq!(output.status.code(), Some(1));
        fingerprint
    });
    assert_eq!(fingerprints[0], fingerprints[1]);
    let identity = fs::metadata(folder.path().join("surfd-data/identity.pem")).unwrap();
    assert_eq!(identity.permissions().mode() & 0o777, 0o600);
}

#[test]
fn flags_override_the_config_file_and_its_cvars_apply() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("etc")).unwrap();
    let config = "map = 'surf_seams'\nmode = 'bhop'\nmax_players = 5\ndata = 'kept'\n[cvars]\ntick_ms = 20\n";
    fs::write(folder.path().join("etc/surfd.toml"), config).unwrap();
    let status =
        Served::start(folder.path(), "--config etc/surfd.toml --max-players 7").status_when(|_| true);
    let read = ["map", "mode", "max_players", "tick_rate"].map(|key| status[key].clone());
    assert_eq!(read, [json!("surf_seams"), json!("bhop"), json!(7), json!(50.0)]);
    assert!(folder.path().join("etc/kept/identity.pem").exists());
}

#[test]
fn a_busy_port_is_named_with_its_flag() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let (udp, tcp) = (server.address(), server.http_address());
    assert_fails(
        folder.path(),
        &format!("serve --listen {udp} --http 127.0.0.1:0"),
        1,
        &[udp, "in use", "--listen"],
    );
    assert_fails(
        folder.path(),
        &format!("serve --listen 127.0.0.1:0 --http {tcp}"),
        1,
        &[tcp, "in use", "--http"],
    );
}

#[test]
fn a_missing_or_damaged_file_is_named_and_left_alone() {
    let folder = tempdir().unwrap();
    let fails = |options: &str, expected: &[&str]| {
        assert_fails(folder.path(), &format!("serve {FREE_PORTS} {options}"), 1, expected)
    };
    fs::write(folder.path().join("cut.bsp"), b"VBSP\x14\0\0\0").unwrap();
    fs::write(folder.path().join("typo.toml"), "[cvars]\nsv_gravty = 1").unwrap();
    fs::write(folder.path().join("identity.pem"), "-----BEGIN").unwrap();
    fails("absent.bsp", &["absent.bsp"]);
    fails("cut.bsp", &["cut.bsp"]);
    fails("--config absent.toml", &["absent.toml"]);
    fails("--config typo.toml", &["typo.toml", "sv_gravty"]);
    fails("--data .", &["identity.pem is damaged"]);
    fails("--bots 3 --max-players 2", &["--max-players"]);
    assert_eq!(fs::read(folder.path().join("identity.pem")).unwrap(), b"-----BEGIN");
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = tempdir().unwrap();
    for line in [
        "serve --max-players 0",
        "serve --fix maybe",
        "serve --listen 27015",
        "load nowhere",
        "load 127.0.0.1:0",
        "lag --ping 0,nan",
        "lag --loss 101",
        "lag --duration 30",
        "lag --bots 0",
    ] {
        assert_fails(folder.path(), line, 2, &["invalid value"]);
    }
}
