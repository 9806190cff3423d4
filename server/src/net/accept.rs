//! Letting connections in, slowly enough that a wave of joins cannot stall play.

use std::sync::Arc;
use std::time::Duration;

use quinn::{ConnectionError, Endpoint, Incoming};

use tokio::sync::{Semaphore, mpsc};
use tokio::time::{sleep, timeout};

use super::peer::Arrival;

/// A handshake costs the room's thread up to a millisecond. With timers that round up, this admits 250 to
/// 330 a second.
const HANDSHAKE_INTERVAL: Duration = Duration::from_millis(3);
/// On a slow link, each lost packet of a handshake doubles the wait for the next.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_HANDSHAKES: usize = 1024;
/// Beyond this many at once, clients must first prove their address, so forged ones cannot hold every place.
const UNPROVEN_HANDSHAKES: usize = 256;

pub(super) async fn run(endpoint: Endpoint, arrivals: mpsc::Sender<Arrival>) {
    let places = Arc::new(Semaphore::new(MAX_HANDSHAKES));
    while let Some(incoming) = endpoint.accept().await {
        let is_busy = MAX_HANDSHAKES - places.available_permits() >= UNPROVEN_HANDSHAKES;
        if is_busy && !incoming.remote_address_validated() {
            let _ = incoming.retry();
            continue;
        }
        let Ok(place) = places.clone().try_acquire_owned() else {
            incoming.refuse();
            continue;
        };
        let (address, arrivals) = (incoming.remote_address(), arrivals.clone());
        tokio::spawn(async move {
            match timeout(HANDSHAKE_TIMEOUT, shake_hands(incoming)).await {
                Ok(Ok(arrival)) => drop(arrivals.send(arrival).await),
                Ok(Err(error)) => tracing::debug!(%address, error = ?error.to_string(), "handshake failed"),
                Err(_) => tracing::debug!(%address, "handshake timed out"),
            }
            drop(place);
        });
        sleep(HANDSHAKE_INTERVAL).await;
    }
}

async fn shake_hands(incoming: Incoming) -> Result<Arrival, ConnectionError> {
    let connection = incoming.await?;
    let (send, receive) = connection.accept_bi().await?;
    Ok(Arrival { connection, send, receive })
}
