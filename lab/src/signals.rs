//! What the system asks of the process. Each signal is caught from the call on, not from the first poll.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows;

/// Requests to stop: SIGINT and SIGTERM, or on Windows Ctrl-C and the closing of the console.
#[cfg(unix)]
pub struct StopSignals(Signal, Signal);
#[cfg(windows)]
pub struct StopSignals(windows::CtrlC, windows::CtrlClose);

impl StopSignals {
    #[cfg(unix)]
    pub fn catch() -> io::Result<Self> {
        Ok(Self(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
    }

    #[cfg(windows)]
    pub fn catch() -> io::Result<Self> {
        Ok(Self(windows::ctrl_c()?, windows::ctrl_close()?))
    }

    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}

/// Resolves on the first of the [`StopSignals`].
pub fn stop() -> io::Result<impl Future<Output = ()>> {
    let mut stops = StopSignals::catch()?;
    Ok(async move { stops.next().await })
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
