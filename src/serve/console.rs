//! Admin commands typed at the server's terminal.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::time::Duration;

use surfd_lab::report;
use surfd_server::commands;
use surfd_server::services::{Admin, Services};
use tokio::runtime::Handle;

const MAX_LINE_BYTES: u64 = 4096;
/// Past this, no more is read until one has been carried out.
const MAX_WAITING_LINES: usize = 64;

/// Reads standard input until it ends, which does not stop the server.
pub fn spawn(services: Arc<Services>, runtime: Handle) -> io::Result<()> {
    let obey = async |services: &Services, line: &str| {
        let (room, line) = split_room(line);
        let (Ok(text) | Err(text)) = services.administer(&Admin::Terminal, room, line).await;
        let _ = report::print(text);
    };
    let (slow_lines, waiting) = std::sync::mpsc::sync_channel::<String>(MAX_WAITING_LINES);
    let (slow_services, slow_runtime) = (services.clone(), runtime.clone());
    let work = move || waiting.iter().for_each(|line| slow_runtime.block_on(obey(&slow_services, &line)));
    std::thread::Builder::new().name("console-slow".into()).spawn(work)?;
    let read = move || {
        while let Some(line) = next_line() {
            if commands::is_slow(split_room(&line).1) {
                let _ = slow_lines.send(line);
            } else if !line.trim().is_empty() {
                runtime.block_on(obey(&services, &line));
            }
        }
    };
    std::thread::Builder::new().name("console".into()).spawn(read).map(drop)
}

/// As in `@kz map kz_intro`.
fn split_room(line: &str) -> (Option<&str>, &str) {
    let named = line.trim_start().strip_prefix('@').and_then(|rest| rest.split_once(char::is_whitespace));
    named.map_or((None, line), |(room, rest)| (Some(room), rest))
}

fn next_line() -> Option<String> {
    while is_in_background() {
        std::thread::sleep(Duration::from_millis(500));
    }
    read_line(&mut io::stdin().lock())
}

/// A line that is too long is dropped whole, or its tail would run as a command of its own.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    let read = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line).ok()?;
    if read as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        tracing::warn!("a typed line is over the limit of {MAX_LINE_BYTES} bytes, and is ignored");
        return input.skip_until(b'\n').ok().map(|_| String::new());
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_an_overlong_line_is_obeyed() {
        let longest = format!("{:<4096}\n", "say hi");
        let typed = format!("{:<4097}stop\n{longest}", "say");
        let input = &mut typed.as_bytes();
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| read_line(input))), ["", &longest]);
    }
}
