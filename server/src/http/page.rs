//! The browser client, which `web/build` leaves in `assets`.

use std::io::Write;
use std::sync::OnceLock;

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::response::Response;
use axum::routing::get;
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use surfd_protocol::quic::Fingerprint;

use super::{response, with_header};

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
        (format!("\"{}\"", Fingerprint::of(self.plain)), gzip(self.plain))
    }
}

pub(super) fn gzip(plain: &[u8]) -> Bytes {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(plain).and_then(|()| gzip.finish()).expect("memory takes any write").into()
}

pub(super) fn in_accepted_encoding(
    asked: &HeaderMap,
    content_type: &'static str,
    plain: &Bytes,
    gzipped: &Bytes,
) -> Response {
    let reply = match items(asked, header::ACCEPT_ENCODING).any(accepts_gzip) {
        true => with_header(
            response(StatusCode::OK, content_type, gzipped.clone()),
            header::CONTENT_ENCODING,
            "gzip",
        ),
        false => response(StatusCode::OK, content_type, plain.clone()),
    };
    with_header(reply, header::VARY, "Accept-Encoding")
}

/// The game may be on any port: a page that is open must find a server that restarts on another.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:; \
    connect-src 'self' https://*:*; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const SCRIPT: &str = "text/javascript; charset=utf-8";

static ASSETS: [Asset; 6] = [
    Asset::new("/", "text/html; charset=utf-8", include_bytes!("../../assets/index.html")),
    Asset::new("/app.css", "text/css; charset=utf-8", include_bytes!("../../assets/app.css")),
    Asset::new("/app.js", SCRIPT, include_bytes!("../../assets/app.js")),
    Asset::new("/ticker.js", SCRIPT, include_bytes!("../../assets/ticker.js")),
    Asset::new("/unpacker.js", SCRIPT, include_bytes!("../../assets/unpacker.js")),
    Asset::new("/core.wasm", "application/wasm", include_bytes!("../../assets/core.wasm")),
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    ASSETS.iter().fold(Router::new(), |router, asset| {
        router.route(asset.path, get(move |asked: HeaderMap| async move { respond(asset, &asked) }))
    })
}

fn respond(asset: &Asset, asked: &HeaderMap) -> Response {
    let (tag, packed) = asset.prepared.get_or_init(|| asset.prepare());
    let mut reply = if items(asked, header::IF_NONE_MATCH).any(|known| known.ends_with(tag)) {
        response(StatusCode::NOT_MODIFIED, asset.content_type, "")
    } else {
        in_accepted_encoding(asked, asset.content_type, &asset.plain.into(), packed)
    };
    // The tag is weak, since it stands for both encodings.
    for (name, value) in [
        (header::ETAG, format!("W/{tag}").as_str()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_str(value).expect("it is plain ASCII"));
    }
    reply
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
