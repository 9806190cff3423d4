//! When the server stops: after a signal or an admin's command, and the draining that follows.

use std::sync::Arc;

use surfd_lab::signals::StopSignals;
use surfd_server::Office;
use tokio::sync::oneshot;

use super::host::Files;

/// Watches on the current runtime. The future resolves when the room should stop.
pub fn watch(mut signals: StopSignals, office: Arc<Office>, host: Arc<Files>) -> impl Future<Output = ()> {
    let (stop, stopped) = oneshot::channel::<()>();
    tokio::spawn(async move {
        asked(&mut signals, &office).await;
        let drain = async {
            office.drain(host.plan().config.drain_time.unwrap_or_default()).await;
            drop(stop);
            // The last finishes are being stored, which a second signal also cuts short.
            std::future::pending().await
        };
        tokio::select! {
            () = drain => {}
            () = asked(&mut signals, &office) => office.hurry(),
        }
    });
    async { drop(stopped.await) }
}

async fn asked(signals: &mut StopSignals, office: &Office) {
    tokio::select! {
        () = signals.next() => {}
        () = office.stop_requested() => {}
    }
}
