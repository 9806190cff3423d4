//! How the browser client is served.

use std::fs::File;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use surfd_protocol::quic::crypto_provider;

use crate::process::{Served, assert_fails};

type Pair = rcgen::CertifiedKey<rcgen::KeyPair>;

/// The head in lower case, and the body.
fn get(mut stream: impl Read + Write, path: &str, headers: &str) -> io::Result<(String, Vec<u8>)> {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: surfd\r\n{headers}Connection: close\r\n\r\n")?;
    let mut head = Vec::new();
    stream.read_to_end(&mut head)?;
    let body = head.split_off(head.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    Ok((String::from_utf8(head).unwrap().to_lowercase(), body))
}

#[test]
fn the_page_is_compressed_for_those_who_ask_and_is_not_sent_twice() {
    let folder = tempfile::tempdir().unwrap();
    let server = Served::start(folder.path(), "--public-address surf.example:4433");
    let get = |headers: &str| get(TcpStream::connect(server.http_address()).unwrap(), "/", headers).unwrap();
    let (head, plain) = get("Accept-Encoding: br, gzip;q=0\r\n");
    assert_eq!(plain, include_bytes!("../../../server/assets/index.html"));
    assert!(
        head.contains("default-src 'none'") && head.contains("connect-src 'self' https://*:*;"),
        "{head}"
    );

    let (packed_head, packed) = get("Accept-Encoding: deflate, GZIP\r\n");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut unpacked).unwrap();
    assert!(packed_head.contains("content-encoding: gzip") && unpacked == plain);

    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert!(get(&format!("If-None-Match: \"old\", {tag}\r\n")).0.starts_with("http/1.1 304"));
    assert_eq!(get("If-None-Match: \"old\"\r\n").1, plain);
}

#[test]
fn a_maps_appearance_is_named_by_its_content_and_kept_from_strangers_by_a_password() {
    let folder = tempfile::tempdir().unwrap();
    let server = Served::start(folder.path(), "surf_seams --data data");
    let ask = |server: &Served, path: &str| {
        get(TcpStream::connect(server.http_address()).unwrap(), path, "").unwrap()
    };
    assert!(!folder.path().join("data/cache").exists());
    let (head, _) = ask(&server, "/appearance?map=surf_seams");
    let place = head.lines().find_map(|line| line.strip_prefix("location: ")).unwrap();
    let (head, pack) = ask(&server, &format!("/{place}"));
    assert!(head.contains("immutable") && head.contains("model/gltf-binary"), "{head}");
    assert_eq!(place, format!("appearance/{}.glb", surfd_protocol::quic::Fingerprint::of(&pack)));
    assert_eq!(pack, surfd_maps::HostFiles::default().appearance("surf_seams").unwrap().glb);
    assert!(folder.path().join("data/cache").exists());
    assert!(ask(&server, "/appearance/0.glb").0.starts_with("http/1.1 404"));

    let folder = tempfile::tempdir().unwrap();
    let private = Served::start(folder.path(), "surf_seams --password sesame");
    for path in ["/appearance", "/appearance?map=kz_intro", "/appearance?map=surf_seams&hash=0"] {
        assert!(ask(&private, path).0.starts_with("http/1.1 403"), "{path}");
    }
}

/// Whether a client that trusts only this certificate is served.
fn is_served(server: &Served, pair: &Pair) -> bool {
    let mut roots = RootCertStore::empty();
    roots.add(pair.cert.der().clone()).unwrap();
    let config = ClientConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions();
    let config = Arc::new(config.unwrap().with_root_certificates(roots).with_no_client_auth());
    let connection = ClientConnection::new(config, "surf.example".try_into().unwrap()).unwrap();
    let stream = StreamOwned::new(connection, TcpStream::connect(server.http_address()).unwrap());
    get(stream, "/", "").is_ok_and(|(head, _)| head.starts_with("http/1.1 200"))
}

fn write(folder: &Path, name: &str, text: &str, day: u32) {
    let mut file = File::create(folder.join(name)).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(86_400) * day).unwrap();
}

#[test]
fn https_takes_a_renewed_certificate_once_both_of_its_files_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let [old, new] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["surf.example".into()]).unwrap());
    write(folder, "chain.pem", &old.cert.pem(), 1);
    write(folder, "key.pem", &old.signing_key.serialize_pem(), 1);
    let server = Served::start(folder, "--tls-cert chain.pem --tls-key key.pem");
    let served = || [&old, &new].map(|pair| is_served(&server, pair));
    assert!(server.banner.contains("https://"));
    assert_eq!(served(), [true, false]);

    write(folder, "chain.pem", &format!("\u{feff}{}", new.cert.pem().replace('\n', "\r\n")), 60);
    assert_eq!(served(), [true, false]);
    let other = "serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --data other --tls-cert chain.pem";
    assert_fails(folder, &format!("{other} --tls-key key.pem"), 1, &["HTTPS key", "key.pem"]);
    assert_fails(folder, other, 1, &["--tls-key"]);

    write(folder, "key.pem", &new.signing_key.serialize_pem(), 60);
    assert_eq!(served(), [false, true]);
}
