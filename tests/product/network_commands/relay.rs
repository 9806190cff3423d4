use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::process::{Served, json, surfd};

/// Killed when dropped.
struct Relay {
    child: Child,
    address: SocketAddr,
}

impl Relay {
    fn start(server: &str, options: &str) -> Self {
        let mut command = surfd(Path::new("."), &format!("relay {server} --listen 127.0.0.1:0 {options}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let banner = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { address: banner.split_whitespace().nth(1).unwrap().parse().unwrap(), child }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    socket
}

fn receive(socket: &UdpSocket) -> (Vec<u8>, SocketAddr) {
    let mut buffer = vec![0; 1 << 16];
    let (len, from) = socket.recv_from(&mut buffer).unwrap();
    (buffer[..len].into(), from)
}

#[test]
fn any_datagram_crosses_both_ways_late_and_whole() {
    let (server, client) = (socket(), socket());
    let relay = Relay::start(&server.local_addr().unwrap().to_string(), "--ping 100 --down duplicate=100");
    for message in [vec![], b"hello".into(), vec![7; 9000]] {
        let start = Instant::now();
        client.send_to(&message, relay.address).unwrap();
        let (heard, from) = receive(&server);
        socket().send_to(b"not from the server", from).unwrap();
        server.send_to(&heard, from).unwrap();
        assert_eq!([receive(&client), receive(&client)], [(); 2].map(|()| (message.clone(), relay.address)));
        assert!(start.elapsed() >= Duration::from_millis(100));
    }
}

#[cfg(unix)]
#[test]
fn clients_beyond_the_limit_are_dropped_and_counted() {
    let (server, first, second) = (socket(), socket(), socket());
    let mut relay = Relay::start(&server.local_addr().unwrap().to_string(), "--max-clients 1 --json");
    for (client, message) in [(&first, b"a"), (&second, b"b"), (&first, b"c")] {
        client.send_to(message, relay.address).unwrap();
    }
    assert_eq!([receive(&server).0, receive(&server).0], [b"a", b"c"]);
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&relay.child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    let report: serde_json::Value = serde_json::from_reader(relay.child.stdout.take().unwrap()).unwrap();
    assert_eq!(
        ["clients", "refused_packets", "packets_up"].map(|key| report[key].as_u64().unwrap()),
        [1, 1, 2]
    );
}

#[test]
fn an_idle_client_gives_up_its_place() {
    let (server, first, second) = (socket(), socket(), socket());
    let relay = Relay::start(&server.local_addr().unwrap().to_string(), "--max-clients 1 --idle 100ms");
    first.send_to(b"a", relay.address).unwrap();
    receive(&server);
    server.set_read_timeout(Some(Duration::from_millis(50))).unwrap();
    let gets_through = |_| second.send_to(b"b", relay.address).is_ok() && server.recv(&mut [0]).is_ok();
    assert!((0..600).any(gets_through));
}

#[test]
fn bots_play_exactly_through_it() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let relay = Relay::start(server.address(), "--ping 120 --loss 2");
    let report = json(folder.path(), &format!("load {} --bots 3 --duration 1s", relay.address));
    assert!(report["bots_connected"] == 3 && report["desyncs"] == 0, "{report}");
    assert!(report["snapshot_age_ms"]["p50"].as_f64().unwrap() >= 60.0, "{report}");
}
