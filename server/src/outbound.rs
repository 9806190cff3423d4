//! Requests to outside services.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use bytes::Bytes;
use hyper::{Request, Response, Uri, header};
use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, RootCertStore};
use surfd_protocol::quic::crypto_provider;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BODY_BYTES: usize = 64 << 10;

type Failure = Box<dyn std::error::Error + Send + Sync>;

static TLS: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let builder = ClientConfig::builder_with_provider(crypto_provider());
    let builder = builder.with_safe_default_protocol_versions().expect("ring has the default versions");
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth())
});

/// An HTTPS address, or an HTTP one on this machine.
#[derive(Clone, Debug, PartialEq)]
pub struct ServiceUrl(Uri);

impl FromStr for ServiceUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_safe = |url: &Self| match url.0.scheme_str() {
            Some("https") => !url.host().is_empty(),
            Some("http") => url.is_loopback(),
            _ => false,
        };
        (text.trim().parse().ok().map(Self).filter(is_safe)).ok_or_else(|| {
            "expected an address that begins with https://, or with http:// on this machine".into()
        })
    }
}

impl std::fmt::Display for ServiceUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl ServiceUrl {
    fn host(&self) -> &str {
        self.host_in_address().trim_matches(['[', ']'])
    }

    /// As it is written before a port.
    pub fn host_in_address(&self) -> &str {
        self.0.host().unwrap_or_default()
    }

    pub fn is_loopback(&self) -> bool {
        self.host() == "localhost" || self.host().parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
    }

    pub(crate) async fn post(&self, content_type: &str, body: String) -> Result<Response<Bytes>, String> {
        let request = Request::post("/").header(header::CONTENT_TYPE, content_type).body(body.into());
        self.send(request.map_err(|error| error.to_string())?).await
    }

    /// To this address, whatever the request names. It follows no redirect. The error does not hold the address,
    /// which may be a secret.
    pub(crate) async fn send(&self, mut request: Request<Body>) -> Result<Response<Bytes>, String> {
        let send = async {
            *request.uri_mut() = self.0.path_and_query().map_or("/", |path| path.as_str()).parse()?;
            let host = self.0.authority().map_or("", |authority| authority.as_str());
            request.headers_mut().insert(header::HOST, host.parse()?);
            request
                .headers_mut()
                .insert(header::USER_AGENT, concat!("surfd/", env!("CARGO_PKG_VERSION")).parse()?);
            let is_tls = self.0.scheme_str() == Some("https");
            let port = self.0.port_u16().unwrap_or(if is_tls { 443 } else { 80 });
            let stream = TcpStream::connect((self.host(), port)).await?;
            if !is_tls {
                return exchange(stream, request).await;
            }
            let name = ServerName::try_from(self.host().to_owned())?;
            exchange(TlsConnector::from(TLS.clone()).connect(name, stream).await?, request).await
        };
        match tokio::time::timeout(TIMEOUT, send).await {
            Ok(outcome) => outcome.map_err(|error| error.to_string()),
            Err(_) => Err(format!("no answer came in {} s", TIMEOUT.as_secs())),
        }
    }
}

async fn exchange(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    request: Request<Body>,
) -> Result<Response<Bytes>, Failure> {
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    let receive = async move {
        let (head, body) = sender.send_request(request).await?.into_parts();
        Ok(Response::from_parts(head, to_bytes(Body::new(body), MAX_BODY_BYTES).await?))
    };
    // The connection ends once `sender` is dropped.
    tokio::join!(receive, connection).0
}
