//! When the server stops: after a signal or an admin's command, and the draining that follows.

use std::sync::Arc;

use surfd_lab::signals::StopSignals;
use surfd_server::services::Services;
use tokio::task::JoinSet;

use super::file_config::FileConfig;

/// Waits to be asked, drains every room, and closes the services. Gives `false` if a room has failed.
pub async fn serve_until_asked(
    mut signals: StopSignals,
    services: &Arc<Services>,
    files: &FileConfig,
) -> bool {
    asked(&mut signals, services).await;
    let time = files.resolved().config.drain_time.unwrap_or_default();
    let draining =
        JoinSet::from_iter(services.rooms().into_iter().map(|room| async move { room.drain(time).await }));
    let services_too = services.clone();
    // A second signal also cuts short the storing of the last finishes.
    let hurry = tokio::spawn(async move {
        asked(&mut signals, &services_too).await;
        services_too.hurry();
    });
    tokio::select! {
        _ = draining.join_all() => {}
        _ = hurry => {}
    }
    services.close().await
}

async fn asked(signals: &mut StopSignals, services: &Services) {
    tokio::select! {
        () = signals.next() => {}
        () = services.stop_requested() => {}
    }
}
