//! What an HTTP client can ask of a server.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use tempfile::tempdir;

use crate::process::{Served, http};

fn status_line(stream: &mut TcpStream) -> std::io::Result<String> {
    let mut line = [0; 12];
    stream.read_exact(&mut line).map(|()| String::from_utf8_lossy(&line).into())
}

#[test]
fn heads_and_bodies_have_their_limits() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let padded = |bytes| format!("X-Padding: {}\r\n", "x".repeat(bytes));
    assert_eq!(http(server.http_address(), "GET /healthz", &padded(16_000)).0, 200);
    let mut stream = TcpStream::connect(server.http_address()).unwrap();
    write!(stream, "GET /healthz HTTP/1.1\r\n{}", padded(16 * 1024)).unwrap();
    assert_eq!(status_line(&mut stream).unwrap(), "HTTP/1.1 431");

    let read = |file| fs::read_to_string(folder.path().join("surfd-data").join(file)).unwrap();
    for (command, body, status) in [
        ("say", "x".repeat(4096), 200),
        ("say", "x".repeat(4097), 413),
        ("reload", "{}".into(), 200),
        ("shutdown", "5m".into(), 400),
    ] {
        let bytes = body.len();
        let mut stream = TcpStream::connect(read("admin.address").trim()).unwrap();
        let head = format!("Authorization: Bearer {}\r\nContent-Length: {bytes}", read("admin.token").trim());
        let request = format!("POST /admin/{command} HTTP/1.1\r\n{head}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        assert_eq!(status_line(&mut stream).unwrap(), format!("HTTP/1.1 {status}"), "{command}");
    }
}

#[test]
fn idle_connections_give_way_to_a_health_check() {
    let folder = tempdir().unwrap();
    let server = Served::start(folder.path(), "");
    let ask = |stream: &mut TcpStream| {
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").unwrap();
        assert_eq!(status_line(stream).unwrap(), "HTTP/1.1 200");
    };
    let mut streams = Vec::from_iter((0..300).map(|_| TcpStream::connect(server.http_address()).unwrap()));
    ask(&mut TcpStream::connect(server.http_address()).unwrap());
    // The newest idle ones are still served, so the check did not wait for them to time out.
    ask(&mut streams[250]);
    assert_eq!(status_line(&mut streams[0]).unwrap_err().kind(), ErrorKind::UnexpectedEof);
}
