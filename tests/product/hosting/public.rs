//! `--public`, against a mock of an ACME directory. The browser's tests get real certificates from Pebble.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::process::{Served, assert_fails};

const LOOPBACK: &str = "--listen 127.0.0.1:0 --http 127.0.0.1:0 --acme-http 127.0.0.1:0";

/// Refuses every order with this kind of error. Gives its URL, and each order as it comes.
fn directory(meta: Value, error: &'static str) -> (String, Receiver<Value>) {
    let (listener, (orders, ordered)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    let at = |path| format!("{url}/{path}");
    let index =
        json!({"newNonce": at("nonce"), "newAccount": at("account"), "newOrder": at("order"), "meta": meta});
    let headers = format!("Replay-Nonce: n\r\nLocation: {}\r\n", at("account/1"));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().take(16).map(|stream| BufReader::new(stream.unwrap())) {
            let head =
                Vec::from_iter((&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()));
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap_or(0)];
            stream.read_exact(&mut body).unwrap();
            let (status, answer) = match head[0].split(' ').nth(1).unwrap() {
                "/order" => {
                    let signed: Value = serde_json::from_slice(&body).unwrap();
                    let order = BASE64_URL_SAFE_NO_PAD.decode(signed["payload"].as_str().unwrap()).unwrap();
                    let _ = orders.send(serde_json::from_slice(&order).unwrap());
                    (
                        403,
                        json!({"type": format!("urn:ietf:params:acme:error:{error}"), "detail": "Its\nwords"}),
                    )
                }
                _ => (200, index.clone()),
            };
            let answer = answer.to_string();
            let _ = write!(
                stream.get_mut(),
                "HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n{answer}",
                answer.len()
            );
        }
    });
    (url, ordered)
}

#[test]
fn the_short_lived_profile_is_asked_for_an_address_only_where_the_directory_lists_it() {
    let listed = json!({"profiles": {"classic": "a", "shortlived": "b"}});
    for (meta, host, kind, profile) in [
        (listed.clone(), "127.0.0.1", "ip", json!("shortlived")),
        (json!({"profiles": {"classic": "a"}}), "127.0.0.1", "ip", Value::Null),
        (json!({}), "::1", "ip", Value::Null),
        (listed, "surf.test", "dns", Value::Null),
    ] {
        let ((url, orders), folder) = (directory(meta, "rateLimited"), tempdir().unwrap());
        let line = format!("serve {LOOPBACK} --public {host} --acme-directory {url}");
        assert_fails(folder.path(), &line, 78, &["cannot get a certificate", "Its\u{fffd}words", "Wait for"]);
        let order = orders.try_recv().unwrap();
        assert_eq!(
            (&order["identifiers"], &order["profile"]),
            (&json!([{"type": kind, "value": host}]), &profile)
        );
    }
}

#[test]
fn a_failure_names_its_cause() {
    let (folder, (url, _)) = (tempdir().unwrap(), directory(json!({}), "dns"));
    let line = format!("serve {LOOPBACK} --public surf.test --acme-directory");
    assert_fails(folder.path(), &format!("{line} {url}"), 78, &["surf.test", "needs a DNS record"]);
    let files = std::fs::read_dir(folder.path().join("surfd-data/https")).unwrap();
    files.for_each(|file| std::fs::write(file.unwrap().path(), "{").unwrap());
    assert_fails(folder.path(), &format!("{line} {url}"), 1, &["account-", "Delete it"]);

    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert_fails(
        folder.path(),
        &format!("{line} http://{closed}"),
        1,
        &["cannot be used", &closed.to_string()],
    );
    assert_fails(folder.path(), &format!("serve --check --acme-directory {url}"), 1, &["needs --public"]);
    assert_fails(folder.path(), "serve --check --public https://surf.test", 2, &["with no https://"]);
}

#[test]
fn a_private_address_gets_a_certificate_of_its_own_which_is_kept() {
    let folder = tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| {
        let server = Served::start(folder.path(), "--public 127.0.0.1");
        assert!(server.banner.contains("https://127.0.0.1:") && server.banner.contains("warns once"));
        std::fs::read(folder.path().join("surfd-data/https/127.0.0.1-self-signed.pem")).unwrap()
    });
    assert_eq!(first, second);
}
