//! Accepts connections and serves a router on each, within the limits. axum's own `serve` has none.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::connection_limiter::{ConnectionLimiter, Slot};
use super::write_timeout::WriteTimeout;
use super::{REQUEST_TIMEOUT, Tls};

const MAX_REQUEST_HEAD_BYTES: usize = 16 * 1024;
/// After this, a connection closes as soon as no response is under way.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);
/// How long a peer may take none of its response.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);

/// The sender of a request, among its extensions.
#[derive(Clone, Copy)]
pub(super) struct PeerAddress(pub SocketAddr);

/// Serves on the current runtime until that ends.
pub(super) fn spawn(listener: std::net::TcpListener, tls: Option<Tls>, router: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let tls = tls.map(Tls::into_acceptor).transpose()?;
    let mut limiter = ConnectionLimiter::new(listener.local_addr()?);
    tokio::spawn(async move {
        loop {
            let Ok((stream, peer)) = listener.accept().await else {
                // Most likely out of file descriptors, which only waiting cures.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let Some(slot) = limiter.claim(peer) else { continue };
            let (router, tls) = (router.clone(), tls.clone());
            tokio::spawn(async move {
                let serving = async {
                    match tls {
                        None => serve_connection(stream, &slot, router).await,
                        Some(tls) => {
                            if let Ok(Ok(stream)) = timeout(REQUEST_TIMEOUT, tls.accept(stream)).await {
                                serve_connection(stream, &slot, router).await;
                            }
                        }
                    }
                };
                tokio::select! {
                    () = serving => {}
                    () = slot.evicted() => {}
                }
            });
            // Lets the newcomer be read, and an evicted connection close, before the next is taken.
            tokio::task::yield_now().await;
        }
    });
    Ok(())
}

async fn serve_connection(stream: impl AsyncRead + AsyncWrite + Unpin, slot: &Arc<Slot>, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(PeerAddress(slot.peer));
        slot.set_busy(true);
        let (response, slot) = (router.call(request), slot.clone());
        async move {
            let response = response.await;
            slot.set_busy(false);
            response
        }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIMEOUT)
        .max_buf_size(MAX_REQUEST_HEAD_BYTES)
        .serve_connection(TokioIo::new(WriteTimeout::new(stream, WRITE_TIMEOUT, slot.clone())), service);
    let mut connection = pin!(connection);
    if timeout(CONNECTION_LIFETIME, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
    use tokio::task::JoinHandle;
    use tokio::time::{Instant, sleep};

    use super::*;

    const LARGE_BYTES: usize = 100_000;

    async fn request(path: &str) -> (DuplexStream, JoinHandle<()>) {
        let slow = async || {
            sleep(2 * CONNECTION_LIFETIME).await;
            "done"
        };
        let router = Router::new()
            .route("/small", get(async || "done"))
            .route("/large", get(async || "#".repeat(LARGE_BYTES)))
            .route("/slow", get(slow));
        let (mut client, server) = tokio::io::duplex(1024);
        let slot = Slot::new(([127, 0, 0, 1], 1).into());
        let serving = tokio::spawn(async move { serve_connection(server, &slot, router).await });
        client.write_all(format!("GET {path} HTTP/1.1\r\n\r\n").as_bytes()).await.unwrap();
        (client, serving)
    }

    #[tokio::test(start_paused = true)]
    async fn a_response_under_way_outlives_the_connections_lifetime() {
        let ((mut client, _), start) = (request("/large").await, Instant::now());
        let (mut buffer, mut received) = ([0; 1024], 0);
        while let read @ 1.. = client.read(&mut buffer).await.unwrap() {
            received += buffer[..read].iter().filter(|&&byte| byte == b'#').count();
            sleep(Duration::from_secs(1)).await;
        }
        assert_eq!((received, start.elapsed() > CONNECTION_LIFETIME), (LARGE_BYTES, true));

        let ((mut client, _), mut response) = (request("/slow").await, String::new());
        client.read_to_string(&mut response).await.unwrap();
        assert!(response.ends_with("done"), "{response}");
    }

    #[tokio::test(start_paused = true)]
    async fn a_peer_that_stops_reading_is_dropped() {
        let ((_client, serving), start) = (request("/large").await, Instant::now());
        serving.await.unwrap();
        assert_eq!(start.elapsed(), WRITE_TIMEOUT);
    }

    #[tokio::test(start_paused = true)]
    async fn a_busy_connection_is_closed_between_requests_at_the_end_of_its_lifetime() {
        let ((mut client, _), start) = (request("/small").await, Instant::now());
        while client.read(&mut [0; 1024]).await.unwrap() > 0 && start.elapsed() < 2 * CONNECTION_LIFETIME {
            sleep(Duration::from_millis(700)).await;
            let _ = client.write_all(b"GET /small HTTP/1.1\r\n\r\n").await;
        }
        assert_eq!(start.elapsed().as_secs(), CONNECTION_LIFETIME.as_secs());
    }
}
