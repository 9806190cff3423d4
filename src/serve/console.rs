//! Admin commands typed at the server's terminal.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::time::Duration;

use surfd_server::{Admin, Office};
use tokio::runtime::Handle;

use crate::report;

const MAX_LINE_BYTES: u64 = 4096;

/// Reads standard input until it ends, which does not stop the server.
pub fn spawn(office: Arc<Office>, runtime: Handle) -> io::Result<()> {
    let read = move || {
        while let Some(line) = next_line() {
            if !line.trim().is_empty() {
                let (Ok(text) | Err(text)) = runtime.block_on(office.administer(&Admin::Terminal, &line));
                let _ = report::print(text);
            }
        }
    };
    std::thread::Builder::new().name("console".into()).spawn(read).map(drop)
}

fn next_line() -> Option<String> {
    while is_in_background() {
        std::thread::sleep(Duration::from_millis(500));
    }
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
    (read > 0).then(|| String::from_utf8_lossy(&line).into())
}

/// A background job that reads its terminal is stopped by the system, players and all.
#[cfg(unix)]
fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_background() -> bool {
    false
}
