use std::fs;
use std::net::UdpSocket;

use tempfile::tempdir;

use crate::process::{Served, assert_fails, json};

#[test]
fn bots_fetch_the_map_and_predict_exactly_over_real_sockets() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "--max-players 4");
    let report =
        json(folder.path(), &format!("load {} --bots 5 --duration 1s --ping 100 --loss 5", server.address()));
    let count = |key: &str| report[key].as_u64().unwrap();
    assert_eq!(["bots_connected", "failed_joins", "disconnects", "desyncs"].map(count), [4, 1, 0, 0]);
    assert!(count("snapshots_compared") > 0 && count("snapshots_compared") <= count("snapshots_received"));
    assert!(report["snapshot_age_ms"]["p50"].as_f64().unwrap() >= 50.0, "{report}");
    assert!(report["failure_reasons"].to_string().contains("the server is full"));
    server.status_when(|status| status["players"] == 0);
    assert!(!folder.path().join("surfd").exists(), "loopback servers are not remembered");
}

#[test]
fn a_pinned_or_remembered_certificate_is_the_only_one_trusted() {
    let folder = tempdir().unwrap();
    let (server, other) = (Served::start(folder.path(), ""), Served::start(folder.path(), "--data other"));
    let load = |options: &str| format!("load {} --bots 1 --duration 10ms {options}", server.address());
    let both = [server.fingerprint(), other.fingerprint()];

    json(folder.path(), &load(&format!("--fingerprint {}", both[0].to_uppercase())));
    assert_fails(folder.path(), &load(&format!("--fingerprint {}", both[1])), 1, &both);

    let known = folder.path().join("known");
    for _ in 0..2 {
        json(folder.path(), &load("--known-servers known"));
    }
    let text = fs::read_to_string(&known).unwrap();
    assert_eq!(text, format!("# surfd known servers, version 1\n{} {}\n", server.address(), both[0]));
    fs::write(&known, format!("\u{feff}{}", text.replace(both[0], both[1]).replace('\n', "\r\n"))).unwrap();
    assert_fails(
        folder.path(),
        &load("--known-servers known"),
        1,
        &[both[0], both[1], "delete its line in known"],
    );
}

#[test]
fn a_port_where_nothing_answers_is_reported() {
    let (folder, silent) = (tempdir().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = silent.local_addr().unwrap();
    assert_fails(
        folder.path(),
        &format!("load {address} --json"),
        1,
        &[&format!("no answer from {address}")],
    );
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_map_from_shared_holds_64_bots_on_a_bad_link() {
    let (folder, root) = (tempdir().unwrap(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    let mut serve = crate::process::surfd(folder.path(), "serve --listen 127.0.0.1:0 --http 127.0.0.1:0");
    serve.arg(root.join("../shared/maps/source-bsp/surf_tutorial_b2.bsp"));
    let server = Served::spawn(serve);
    let report = json(
        folder.path(),
        &format!("load {} --bots 64 --duration 5s --ping 200 --loss 5", server.address()),
    );
    let count = |key: &str| report[key].as_u64().unwrap();
    assert_eq!(["bots_connected", "failed_joins", "disconnects", "desyncs"].map(count), [64, 0, 0, 0]);
    assert!(count("snapshots_compared") > 5000, "{report}");
}
