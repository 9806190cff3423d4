//! What the system asks of the process. Each signal is caught from the call on, not from the first poll.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// Resolves on SIGINT or SIGTERM.
#[cfg(unix)]
pub fn stop() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Runs `reload` on each SIGHUP, on the current runtime.
#[cfg(unix)]
pub fn on_hangup<F: Future<Output = ()> + Send>(reload: impl Fn() -> F + Send + 'static) -> io::Result<()> {
    let mut hangup = signal(SignalKind::hangup())?;
    tokio::spawn(async move {
        while hangup.recv().await.is_some() {
            reload().await;
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn on_hangup<F: Future<Output = ()> + Send>(_reload: impl Fn() -> F + Send + 'static) -> io::Result<()> {
    Ok(())
}
