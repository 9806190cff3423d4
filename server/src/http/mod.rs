//! HTTP, away from the room's thread: a public [`Site`], and an [`AdminApi`] on a listener of its own.

mod admin;
mod boards;
mod connection_limiter;
mod metrics;
mod page;
mod site;
mod tls;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::timeout;

pub use self::admin::{ADDRESS_FILE, AdminApi, TOKEN_FILE};
use self::connection_limiter::ConnectionLimiter;
pub use self::site::Site;
pub use self::tls::Tls;

const MAX_REQUEST_HEAD_BYTES: usize = 16 * 1024;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// Bounds how long a peer that reads slowly can hold a connection.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

/// Serves on the current runtime until that ends.
fn spawn<F>(
    listener: std::net::TcpListener,
    tls: Option<Tls>,
    respond: impl Fn(Request, SocketAddr) -> F + Clone + Send + 'static,
) -> io::Result<()>
where
    F: Future<Output = Response> + Send + 'static,
{
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let tls = tls.map(Tls::into_acceptor).transpose()?;
    let mut places = ConnectionLimiter::new(listener.local_addr()?);
    tokio::spawn(async move {
        while let Some(place) = places.wait_for_one().await {
            let Ok((stream, peer)) = listener.accept().await else {
                // Most likely out of file descriptors, which only waiting cures.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let Some(claim) = places.claim(peer) else { continue };
            let (respond, tls) = (respond.clone(), tls.clone());
            tokio::spawn(async move {
                let respond = move |request| respond(request, peer);
                match tls {
                    None => converse(stream, respond).await,
                    Some(tls) => {
                        if let Ok(Ok(stream)) = timeout(REQUEST_TIMEOUT, tls.accept(stream)).await {
                            converse(stream, respond).await;
                        }
                    }
                }
                drop((place, claim));
            });
        }
    });
    Ok(())
}

async fn converse<F: Future<Output = Response>>(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    respond: impl Fn(Request) -> F,
) {
    let service = service_fn(move |request| {
        let response = respond(request);
        async { Ok::<_, Infallible>(response.await) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIMEOUT)
        .max_buf_size(MAX_REQUEST_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    let _ = timeout(CONNECTION_LIFETIME, connection).await;
}

fn response(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response.headers_mut().extend([
        (header::CONTENT_TYPE, HeaderValue::from_static(content_type)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}

fn text(status: StatusCode, line: &str) -> Response {
    response(status, "text/plain; charset=utf-8", format!("{line}\n"))
}

fn json(status: StatusCode, value: &serde_json::Value) -> Response {
    response(status, "application/json", format!("{value}\n"))
}

fn with_header(mut response: Response, name: header::HeaderName, value: &'static str) -> Response {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    response
}
