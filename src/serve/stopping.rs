//! When the server stops: after a signal or an admin's command, and the draining that follows.

use std::sync::Arc;

use surfd_lab::signals::StopSignals;
use surfd_server::services::{RoomServices, Services};
use tokio::sync::oneshot;

use super::file_config::FileConfig;

/// Watches on the current runtime. The future resolves when the room should stop.
pub fn watch(
    mut signals: StopSignals,
    room: Arc<RoomServices>,
    files: Arc<FileConfig>,
) -> impl Future<Output = ()> {
    let (stop, stopped) = oneshot::channel::<()>();
    tokio::spawn(async move {
        asked(&mut signals, room.shared()).await;
        let drain = async {
            room.drain(files.resolved().config.drain_time.unwrap_or_default()).await;
            drop(stop);
            // The last finishes are being stored, which a second signal also cuts short.
            std::future::pending().await
        };
        tokio::select! {
            () = drain => {}
            () = asked(&mut signals, room.shared()) => room.shared().hurry(),
        }
    });
    async { drop(stopped.await) }
}

async fn asked(signals: &mut StopSignals, services: &Services) {
    tokio::select! {
        () = signals.next() => {}
        () = services.stop_requested() => {}
    }
}
