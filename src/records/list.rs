//! Prints rows as a table, as JSON or as CSV.

use std::io::Write;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;
use serde_json::Value;
use surfd_lab::report;
use surfd_protocol::control::printable;
use surfd_records::{Flagged, Page, Ranked, Record, Review, Store, StoreError};

use super::Args;

/// The last second that RFC 3339 can write.
const END_OF_9999: i64 = 253_402_300_799;

/// A table's columns are as wide as their contents, so its rows are held. A longer one is printed in parts.
const TABLE_ROWS: usize = 5000;

/// Takes rows one at a time, and holds few.
struct Printer<'a, T> {
    args: &'a Args,
    /// JSON keys, with spaces between.
    columns: &'static str,
    table: fn(&[T]) -> String,
    held: Vec<T>,
    has_begun: bool,
}

impl<'a, T: Serialize> Printer<'a, T> {
    fn new(args: &'a Args, columns: &'static str, table: fn(&[T]) -> String) -> Self {
        Self { args, columns, table, held: Vec::new(), has_begun: false }
    }

    fn add(&mut self, row: T) -> anyhow::Result<()> {
        if self.held.len() == TABLE_ROWS {
            self.flush()?;
        }
        self.held.push(row);
        Ok(())
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        if self.args.json {
            let list = serde_json::to_string_pretty(&self.held)?;
            let rows = list[1..list.len() - 1].trim_end();
            write!(std::io::stdout(), "{}{rows}", if self.has_begun { ',' } else { '[' })?;
        } else if self.args.csv {
            write_csv(&self.held, self.columns, !self.has_begun)?;
        } else if self.held.is_empty() {
            report::print(if self.args.bots {
                "No records of bots."
            } else {
                "No records. Those of bots need --bots."
            })?;
        } else {
            report::print((self.table)(&self.held))?;
        }
        self.has_begun = true;
        self.held.clear();
        Ok(())
    }

    fn finish(mut self) -> anyhow::Result<()> {
        let end = if self.held.is_empty() { "]" } else { "\n]" };
        self.flush()?;
        if self.args.json { Ok(report::print(end)?) } else { Ok(()) }
    }
}

pub async fn records(args: &Args, store: Option<&Store>) -> anyhow::Result<()> {
    let columns = "id map mode track bots pro rank board_size player key seconds teleports finished_at \
                   physics rules mark style stage imported";
    let (mut printer, mut printed) = (Printer::new(args, columns, table_of_records), Ok(()));
    if let Some(store) = store {
        let print = |record| {
            printed = printer.add(record);
            if printed.is_ok() { Ok(()) } else { Err(StoreError::Invalid("the listing was broken off")) }
        };
        let listed = store.each_record(&args.filter(), Page::ALL, print).await;
        printed.and(listed.map_err(Into::into))?;
    }
    printer.finish()
}

fn table_of_records(records: &[Record]) -> String {
    let has_marks = records.iter().any(|record| record.mark.is_some());
    let row = |it: &Record| {
        let time = UNIX_EPOCH + Duration::from_secs(it.finished_at.clamp(0, END_OF_9999) as u64);
        let track = if it.board.track == 0 { "main".into() } else { format!("bonus {}", it.board.track) };
        let date = if it.finished_at == 0 {
            String::new()
        } else {
            humantime::format_rfc3339_seconds(time).to_string()
        };
        let texts = [&it.board.map, &it.board.mode, &track, &it.player, &date].map(|text| printable(text));
        let numbers =
            [it.rank.to_string(), format!("{:.3}", it.seconds), it.teleports.to_string(), it.id.to_string()];
        texts
            .into_iter()
            .chain(numbers)
            .chain(has_marks.then(|| it.mark.map(|mark| mark.to_string()).unwrap_or_default()))
            .collect()
    };
    let header = ["Map", "Mode", "Track", "Player", "Set", "Rank", "Seconds", "Teleports", "Id", "Set under"];
    report::table(&header[..header.len() - usize::from(!has_marks)], 5, records.iter().map(row))
}

pub fn ranks(args: &Args, ranks: Vec<Ranked>) -> anyhow::Result<()> {
    let mut printer = Printer::new(args, "rank player key points boards records", |ranks| {
        let row = |it: &Ranked| {
            let numbers =
                [it.rank.into(), it.points, it.boards.into(), it.records.into()].map(|it| it.to_string());
            [printable(&it.player), it.key.to_string()].into_iter().chain(numbers).collect()
        };
        report::table(&["Player", "Key", "Rank", "Points", "Boards", "Records"], 2, ranks.iter().map(row))
    });
    ranks.into_iter().try_for_each(|ranked| printer.add(ranked))?;
    printer.finish()
}

pub fn flagged(args: &Args, mut runs: Vec<Flagged>) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Row {
        #[serde(flatten)]
        record: Record,
        reason: String,
        figures: Value,
        replay: String,
        #[serde(skip)]
        in_words: String,
    }
    let filter = args.filter();
    runs.retain(|Flagged { record: Record { board, style, stage, .. }, .. }| {
        filter.map.as_ref().is_none_or(|it| *it == board.map)
            && filter.mode.as_ref().is_none_or(|it| *it == board.mode)
            && args.style.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(style))
            && (args.stage.is_none() || args.stage == *stage)
    });
    if runs.is_empty() && !args.json && !args.csv {
        return Ok(report::print("No flagged runs.")?);
    }
    let columns = "id map mode style track stage player key seconds reason figures replay";
    let mut printer = Printer::new(args, columns, |rows: &[Row]| {
        let entry = |Row { record, reason, in_words, replay, .. }: &Row| {
            let Record { id, player, seconds, board, style, stage, .. } = record;
            let stage = stage.map(|number| format!(", stage {number}")).unwrap_or_default();
            let (map, mode, track) = (&board.map, &board.mode, board.track);
            let head =
                format!("{id}: {player}, {seconds:.3} s on {map} in {mode}, {style}, track {track}{stage}");
            [&head, reason, in_words, replay].map(|line| printable(line)).join("\n    ")
        };
        rows.iter().map(entry).collect::<Vec<_>>().join("\n")
    });
    for Flagged { record, figures, reason } in runs {
        let (replay, review) = (format!("/?replay={}", record.id), Review { figures, reason: None });
        let figures = serde_json::from_str(&review.figures).unwrap_or_default();
        printer.add(Row { record, reason, figures, replay, in_words: review.describe_figures() })?;
    }
    printer.finish()
}

/// `columns` are JSON keys, with spaces between.
pub fn print_csv(rows: &[impl Serialize], columns: &str) -> anyhow::Result<()> {
    write_csv(rows, columns, true)
}

fn write_csv(rows: &[impl Serialize], columns: &str, has_header: bool) -> anyhow::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    if has_header {
        csv.write_record(columns.split(' '))?;
    }
    for row in rows {
        let row = serde_json::to_value(row)?;
        csv.write_record(columns.split(' ').map(|column| match &row[column] {
            // A spreadsheet would run it as a formula.
            Value::String(text)
                if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) =>
            {
                format!("'{text}")
            }
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        }))?;
    }
    Ok(std::io::stdout().write_all(&csv.into_inner()?)?)
}
