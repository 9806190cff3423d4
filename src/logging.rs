//! Logs, on standard error.

use std::io::{IsTerminal, stderr};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::writer::BoxMakeWriter;

/// Past this, a server's lines are dropped until its log is read again.
const MAX_WAITING_LINES: usize = 8192;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// With `aside`, lines are written by another thread, so that a paused terminal cannot stop a tick. Dropping
/// the guard waits briefly for the last of them.
pub fn start(format: Format, aside: bool) -> Option<WorkerGuard> {
    let (writer, guard) = if aside {
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(stderr());
        (BoxMakeWriter::new(writer), Some(guard))
    } else {
        (BoxMakeWriter::new(stderr), None)
    };
    let filter = EnvFilter::try_from_env("SURFD_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
    // It quotes a malformed line of `.pgpass`, password and all.
    let driver = "sqlx_postgres::options=off".parse().expect("the directive is valid");
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter.add_directive(driver))
        .with_writer(writer)
        .with_target(false);
    match format {
        Format::Text => logs.with_ansi(stderr().is_terminal()).init(),
        Format::Json => logs.json().flatten_event(true).init(),
    }
    guard
}
