//! Signing in with Steam, by OpenID 2.0.
//!
//! It ends in a link code for the account, which the browser that signed in then gives in the game. The other way
//! round, a link sent to someone else would hand their account to its sender.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::response::Response;
use axum::routing::get;
use surfd_protocol::quic::random_bytes;
use surfd_records::SteamId;
use tokio::time::Instant;

use super::{Site, response, text, with_header};
use crate::ServiceUrl;
use crate::rate_limiter::RateLimiter;

const ENDPOINT: &str = "https://steamcommunity.com/openid/login";
const NAMESPACE: &str = "http://specs.openid.net/auth/2.0";
const IDENTITY: &str = "https://steamcommunity.com/openid/id/";
const SIGNED: &str = "signed,op_endpoint,claimed_id,identity,return_to,response_nonce,assoc_handle";
/// How far a nonce's time may be from ours.
const MAX_SKEW: Duration = Duration::from_secs(300);
/// Of questions to Steam, which shuts out an address that asks too many.
const CHECKS: RateLimiter = RateLimiter::new(30, Duration::from_millis(500));
const COOKIE: &str = "surfd_sign_in";
const SCRIPT: &str = r#"localStorage.setItem("surfd.link", document.querySelector("b").textContent);"#;

pub struct SteamSignIn {
    /// Where browsers reach the page, without the last slash.
    site: String,
    endpoint: ServiceUrl,
    began: Instant,
    checks: Mutex<RateLimiter>,
    /// Those that Steam has confirmed, until they are too old to pass anyway.
    nonces: Mutex<BTreeMap<String, Instant>>,
}

type Refusal = (StatusCode, &'static str);
type Fields = BTreeMap<String, String>;

impl SteamSignIn {
    /// `stand_in` takes Steam's place, for a trial.
    pub fn new(site: &ServiceUrl, stand_in: Option<ServiceUrl>) -> Result<Self, &'static str> {
        let site = site.to_string().trim_end_matches('/').to_owned();
        if site.contains('?') || !site.is_ascii() {
            return Err("steam_sign_in must be the page's plain address");
        }
        if stand_in.as_ref().is_some_and(|url| !url.is_loopback()) {
            return Err(
                "steam_endpoint must be on this machine, since whoever answers there can be any player",
            );
        }
        let endpoint = stand_in.unwrap_or_else(|| ENDPOINT.parse().expect("it is an HTTPS address"));
        Ok(Self {
            site,
            endpoint,
            began: Instant::now(),
            checks: Mutex::new(CHECKS),
            nonces: Mutex::default(),
        })
    }

    pub(crate) fn address(&self) -> String {
        format!("{}/steam", self.site)
    }

    fn return_to(&self, state: &str) -> String {
        format!("{}/return?state={state}", self.address())
    }

    fn begin(&self) -> Response {
        let (state, anyone) = (hex::encode(random_bytes::<16>()), format!("{NAMESPACE}/identifier_select"));
        let query = form([
            ("ns", NAMESPACE),
            ("mode", "checkid_setup"),
            ("identity", &anyone),
            ("claimed_id", &anyone),
            ("return_to", &self.return_to(&state)),
            ("realm", &format!("{}/", self.site)),
        ]);
        let secure = if self.site.starts_with("https") { "; Secure" } else { "" };
        let mut reply = text(StatusCode::SEE_OTHER, "on to Steam");
        for (name, value) in [
            (header::LOCATION, format!("{}?{query}", self.endpoint)),
            (header::SET_COOKIE, format!("{COOKIE}={state}; Max-Age=1800; HttpOnly; SameSite=Lax{secure}")),
        ] {
            reply
                .headers_mut()
                .insert(name, HeaderValue::try_from(value).expect("an address is a header's value"));
        }
        reply
    }

    /// All that can be checked without asking Steam.
    fn read(&self, query: &str, headers: &HeaderMap) -> Result<(SteamId, Fields), &'static str> {
        let mut fields = Fields::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if fields.insert(name.into(), value.into()).is_some() {
                return Err("the answer has a field twice");
            }
        }
        let field = |name: &str| fields.get(&format!("openid.{name}")).map_or("", String::as_str);
        let state = fields.get("state").filter(|state| state.len() == 32).ok_or("the answer is not whole")?;
        let cookies = headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        if !cookies
            .flat_map(|line| line.split(';'))
            .any(|it| it.trim().split_once('=') == Some((COOKIE, state)))
        {
            return Err("it did not begin in this browser, or the browser keeps no cookies");
        }
        let (endpoint, return_to) = (self.endpoint.to_string(), self.return_to(state));
        let expected = [
            ("ns", NAMESPACE),
            ("signed", SIGNED),
            ("return_to", &return_to),
            ("identity", field("claimed_id")),
        ];
        if field("mode") != "id_res" {
            return Err("it was cancelled");
        }
        if ![ENDPOINT, &endpoint].contains(&field("op_endpoint"))
            || expected.iter().any(|(name, value)| field(name) != *value)
        {
            return Err("the answer is not Steam's to this server");
        }
        let time = field("response_nonce").get(..20).and_then(|time| humantime::parse_rfc3339(time).ok());
        let skew =
            time.map(|time| SystemTime::now().duration_since(time).unwrap_or_else(|ahead| ahead.duration()));
        if skew.is_none_or(|skew| skew > MAX_SKEW) {
            return Err("the answer is too old, or this server's clock is wrong");
        }
        let digits = field("claimed_id")
            .strip_prefix(IDENTITY)
            .filter(|id| id.len() == 17 && id.bytes().all(|it| it.is_ascii_digit()));
        Ok((digits.and_then(|id| id.parse().ok()).ok_or("the answer names no Steam account")?, fields))
    }

    async fn verify(&self, query: &str, headers: &HeaderMap) -> Result<SteamId, Refusal> {
        let (id, fields) = self.read(query, headers).map_err(|cause| (StatusCode::BAD_REQUEST, cause))?;
        if !self.checks.lock().unwrap_or_else(PoisonError::into_inner).take(self.began.elapsed()) {
            return Err((StatusCode::TOO_MANY_REQUESTS, "too many are signing in just now"));
        }
        let field = |name| (name, fields.get(&format!("openid.{name}")).map_or("", String::as_str));
        let question =
            SIGNED.split(',').chain(["ns", "sig"]).map(field).chain([("mode", "check_authentication")]);
        let answer = match self.endpoint.post("application/x-www-form-urlencoded", form(question)).await {
            Ok(answer) if answer.status() == StatusCode::OK => answer.into_body(),
            other => {
                let cause = other.map_or_else(|cause| cause, |answer| format!("status {}", answer.status()));
                tracing::warn!(cause, "Steam could not confirm a sign-in");
                return Err((StatusCode::BAD_GATEWAY, "Steam does not answer this server just now"));
            }
        };
        let has = |line: &str| String::from_utf8_lossy(&answer).lines().any(|it| it == line);
        if !has("is_valid:true") || !has(&format!("ns:{NAMESPACE}")) {
            return Err((StatusCode::FORBIDDEN, "Steam does not confirm it"));
        }
        let mut nonces = self.nonces.lock().unwrap_or_else(PoisonError::into_inner);
        nonces.retain(|_, seen| seen.elapsed() < 3 * MAX_SKEW);
        match nonces.insert(field("response_nonce").1.into(), Instant::now()) {
            Some(_) => Err((StatusCode::FORBIDDEN, "that answer has been used")),
            None => Ok(id),
        }
    }
}

fn form<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let fields = fields.into_iter().map(|(name, value)| (format!("openid.{name}"), value));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

fn turned_off() -> Response {
    text(StatusCode::NOT_FOUND, "this server has no sign-in with Steam")
}

async fn begin(State(site): State<Arc<Site>>) -> Response {
    site.services.steam_sign_in().map_or_else(turned_off, SteamSignIn::begin)
}

async fn finish(State(site): State<Arc<Site>>, RawQuery(query): RawQuery, headers: HeaderMap) -> Response {
    let Some(steam) = site.services.steam_sign_in() else { return turned_off() };
    let id = match steam.verify(&query.unwrap_or_default(), &headers).await {
        Ok(id) => id,
        Err((status, cause)) => {
            return text(
                status,
                &format!("You are not signed in: {cause}. Try again at {}", steam.address()),
            );
        }
    };
    let code = site.services.link_codes.issue(id.key(), &format!("Steam account {id}"));
    let page = format!(
        "<!doctype html><meta name=viewport content='width=device-width'><meta name=color-scheme content='dark light'>\
         <title>Signed in</title><h1>You are signed in</h1>\
         <p>The game in this browser takes up your Steam account by itself: go back to its tab, or <a href=../>join</a>.\
         <p>To play in another browser, type <code>!link <b>{code}</b></code> there. Give that code to nobody.\
         <script src=return.js></script>"
    );
    let page = response(StatusCode::OK, "text/html; charset=utf-8", page);
    let page = with_header(page, header::REFERRER_POLICY, "no-referrer");
    with_header(
        page,
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; frame-ancestors 'none'",
    )
}

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/steam", get(begin))
        .route("/steam/return", get(finish))
        .route("/steam/return.js", get(async || response(StatusCode::OK, "text/javascript", SCRIPT)))
}
