//! How commands print: results on standard output, progress on standard error.

mod baseline;
mod chart;
pub mod clip;
mod document;
mod gate;
mod output;
pub mod plan;
mod threshold;

use std::io::{self, Write};

use comfy_table::CellAlignment;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use surfd_maps::Map;
use surfd_movement::Rules;

pub use self::baseline::{Baseline, Comparable};
pub use self::chart::{Chart, Mark, Point};
pub use self::document::{Document, Table};
pub use self::output::{Output, OutputArgs, OutputFile, read_saved};
pub use self::threshold::{Threshold, Verdict, conclude};

/// A measurement for a table. Only a true zero is shown as `0`.
pub fn figure(value: f64) -> String {
    match value.abs() {
        _ if value.fract() == 0.0 => (value + 0.0).to_string(),
        ..0.01 => format!("{value:.1e}"),
        ..100.0 => format!("{value:.2}"),
        _ => format!("{value:.1}"),
    }
}

/// To three decimals.
pub fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

/// Prints text. Unlike `println!`, does not panic when the reader has gone, as `head` does.
pub fn print(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{text}")
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(print(serde_json::to_string_pretty(value)?)?)
}

/// Logs what was left out of a map.
pub fn warn_of(map: &Map) {
    map.warnings.iter().for_each(|warning| tracing::warn!("{}: {warning}", map.name));
}

/// The end of a sentence that offers the known word nearest to a mistyped one, if any is near.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const NEAR: f64 = 0.8;
    let typed = typed.to_lowercase();
    let scored = known.into_iter().map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word));
    let nearest = scored.filter(|(score, _)| *score >= NEAR).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, word)| format!("; did you mean {word}?")).unwrap_or_default()
}

/// Whether a slip of two keys at most could have made one word of the other.
pub fn is_slip(typed: &str, meant: &str) -> bool {
    strsim::damerau_levenshtein(&typed.to_lowercase(), &meant.to_lowercase()) <= 2
}

/// Ticks a second, to two decimals.
pub fn tick_rate(rules: &Rules) -> f64 {
    (1e11 / f64::from(rules.tick_ns)).round() / 100.0
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A table whose first `text_columns` are aligned left, and the rest, numbers, right.
pub fn table(header: &[&str], text_columns: usize, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header.to_vec()).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A bar of `steps` steps. It draws only on a terminal, and clears itself when dropped.
pub fn progress(message: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}%, {eta} left")
        .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("=> "));
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(message)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
