//! The browser client, which `web/build` leaves in `assets`.

use std::io::Write;
use std::sync::OnceLock;

use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::StatusCode;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use surfd_protocol::quic::Fingerprint;

use super::{Response, response};

struct Asset {
    path: &'static str,
    content_type: &'static str,
    plain: &'static [u8],
    /// Its tag, and itself in gzip. Made when it is first asked for.
    prepared: OnceLock<(String, Bytes)>,
}

impl Asset {
    const fn new(path: &'static str, content_type: &'static str, plain: &'static [u8]) -> Self {
        Self { path, content_type, plain, prepared: OnceLock::new() }
    }

    fn prepare(&self) -> (String, Bytes) {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        let packed = gzip.write_all(self.plain).and_then(|()| gzip.finish()).expect("memory takes any write");
        (format!("\"{}\"", Fingerprint::of(self.plain)), packed.into())
    }
}

const SCRIPT: &str = "text/javascript; charset=utf-8";

static ASSETS: [Asset; 5] = [
    Asset::new("/", "text/html; charset=utf-8", include_bytes!("../../assets/index.html")),
    Asset::new("/app.css", "text/css; charset=utf-8", include_bytes!("../../assets/app.css")),
    Asset::new("/app.js", SCRIPT, include_bytes!("../../assets/app.js")),
    Asset::new("/ticker.js", SCRIPT, include_bytes!("../../assets/ticker.js")),
    Asset::new("/core.wasm", "application/wasm", include_bytes!("../../assets/core.wasm")),
];

/// Gives `None` for a path that is no part of the page. `game_port` is where the page may connect.
pub(super) fn respond(path: &str, asked: &HeaderMap, game_port: u16) -> Option<Response> {
    let asset = ASSETS.iter().find(|asset| asset.path == path)?;
    let (tag, packed) = asset.prepared.get_or_init(|| asset.prepare());
    let mut reply = if items(asked, header::IF_NONE_MATCH).any(|known| known.ends_with(tag)) {
        response(StatusCode::NOT_MODIFIED, asset.content_type, "")
    } else if items(asked, header::ACCEPT_ENCODING).any(accepts_gzip) {
        super::with_header(
            response(StatusCode::OK, asset.content_type, packed.clone()),
            header::CONTENT_ENCODING,
            "gzip",
        )
    } else {
        response(StatusCode::OK, asset.content_type, asset.plain)
    };
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:; \
         connect-src 'self' https://*:{game_port}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    // The tag is weak, since it stands for both encodings.
    for (name, value) in [
        (header::ETAG, format!("W/{tag}").as_str()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
        (header::CONTENT_SECURITY_POLICY, &policy),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_str(value).expect("it is plain ASCII"));
    }
    Some(reply)
}

fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers
        .get_all(name)
        .into_iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|list| list.split(','))
        .map(str::trim)
}

fn accepts_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
    let is_refused = weight.split_once('=').is_some_and(|(_, weight)| weight.trim().parse() == Ok(0.0));
    coding.trim().eq_ignore_ascii_case("gzip") && !is_refused
}
