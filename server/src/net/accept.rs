//! Letting connections in, slowly enough that a wave of joins cannot stall play.

use std::error::Error;
use std::net::SocketAddr;
use std::time::Duration;

use quinn::crypto::rustls::HandshakeData;
use quinn::{Endpoint, Incoming};
use surfd_protocol::quic;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};
use web_transport_quinn::{Request, Session};

use super::origin::AddressLimit;
use super::peer::Arrival;

/// A handshake costs the room's thread up to a millisecond. This admits 200 a second.
const HANDSHAKE_INTERVAL: Duration = Duration::from_millis(5);
/// After a busy tick, this many are admitted at once to make up for it.
const HANDSHAKE_BURST: u32 = 3;
/// On a slow link, each lost packet of a handshake doubles the wait for the next.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_HANDSHAKES: usize = 1024;
/// Beyond this many at once, clients must first prove their address, so forged ones cannot hold every place.
const UNPROVEN_HANDSHAKES: usize = 256;

struct Handshake {
    /// Absent unless it is proven, or a forger could use up another's share.
    address: Option<SocketAddr>,
    task: JoinHandle<()>,
}

pub(super) async fn run(endpoint: Endpoint, limit: AddressLimit, arrivals: mpsc::Sender<Arrival>) {
    let mut handshakes: Vec<Handshake> = Vec::new();
    let mut admitted_until = Instant::now();
    while let Some(incoming) = endpoint.accept().await {
        handshakes.retain(|handshake| !handshake.task.is_finished());
        let (address, is_proven) = (incoming.remote_address(), incoming.remote_address_validated());
        if handshakes.len() >= UNPROVEN_HANDSHAKES && !is_proven {
            let _ = incoming.retry();
            continue;
        }
        let others = handshakes.iter().filter_map(|handshake| handshake.address);
        if handshakes.len() >= MAX_HANDSHAKES || (is_proven && limit.is_reached(address, others)) {
            incoming.refuse();
            continue;
        }
        let arrivals = arrivals.clone();
        let task = tokio::spawn(async move {
            match timeout(HANDSHAKE_TIMEOUT, shake_hands(incoming)).await {
                Ok(Ok(arrival)) => drop(arrivals.send(arrival).await),
                Ok(Err(error)) => tracing::debug!(%address, error = ?error.to_string(), "handshake failed"),
                Err(_) => tracing::debug!(%address, "handshake timed out"),
            }
        });
        handshakes.push(Handshake { address: is_proven.then_some(address), task });
        admitted_until = admitted_until.max(Instant::now()) + HANDSHAKE_INTERVAL;
        let pause = (admitted_until - Instant::now()).saturating_sub(HANDSHAKE_INTERVAL * HANDSHAKE_BURST);
        if !pause.is_zero() {
            sleep(pause).await;
        }
    }
}

/// Browsers go on to open a WebTransport session. After that both kinds of client are alike.
async fn shake_hands(incoming: Incoming) -> Result<Arrival, Box<dyn Error + Send + Sync>> {
    let connection = incoming.await?;
    let handshake = connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok());
    let session = match handshake.and_then(|handshake| handshake.protocol).as_deref() {
        Some(quic::ALPN) => Session::raw(connection),
        _ => Request::accept(connection).await?.ok().await?,
    };
    let (send, receive) = session.accept_bi().await?;
    Ok(Arrival { connection: session, send, receive })
}
