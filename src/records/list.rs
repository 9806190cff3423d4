//! Prints rows as a table, as JSON or as CSV.

use std::io::Write;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;
use serde_json::Value;
use surfd_lab::report;
use surfd_protocol::control::printable;
use surfd_records::{Ranked, Record};

use super::Args;

/// The last second that RFC 3339 can write.
const END_OF_9999: i64 = 253_402_300_799;

pub fn records(args: &Args, records: &[Record]) -> anyhow::Result<()> {
    let columns = "id map mode track bots pro rank board_size player key seconds teleports finished_at \
                   physics rules mark";
    let has_marks = records.iter().any(|record| record.mark.is_some());
    print(args, records, columns, || {
        let row = |it: &Record| {
            let time = UNIX_EPOCH + Duration::from_secs(it.finished_at.clamp(0, END_OF_9999) as u64);
            let track = if it.board.track == 0 { "main".into() } else { format!("bonus {}", it.board.track) };
            let date = humantime::format_rfc3339_seconds(time).to_string();
            let texts =
                [&it.board.map, &it.board.mode, &track, &it.player, &date].map(|text| printable(text));
            let numbers = [
                it.rank.to_string(),
                format!("{:.3}", it.seconds),
                it.teleports.to_string(),
                it.id.to_string(),
            ];
            texts
                .into_iter()
                .chain(numbers)
                .chain(has_marks.then(|| it.mark.map(|mark| mark.to_string()).unwrap_or_default()))
                .collect()
        };
        let header =
            ["Map", "Mode", "Track", "Player", "Set", "Rank", "Seconds", "Teleports", "Id", "Set under"];
        report::table(&header[..header.len() - usize::from(!has_marks)], 5, records.iter().map(row))
    })
}

pub fn ranks(args: &Args, ranks: &[Ranked]) -> anyhow::Result<()> {
    print(args, ranks, "rank player key points boards records", || {
        let row = |it: &Ranked| {
            let numbers =
                [it.rank.into(), it.points, it.boards.into(), it.records.into()].map(|it| it.to_string());
            [printable(&it.player), it.key.to_string()].into_iter().chain(numbers).collect()
        };
        report::table(&["Player", "Key", "Rank", "Points", "Boards", "Records"], 2, ranks.iter().map(row))
    })
}

fn print(
    args: &Args,
    rows: &[impl Serialize],
    columns: &str,
    table: impl Fn() -> String,
) -> anyhow::Result<()> {
    if args.json {
        report::print_json(&rows)
    } else if args.csv {
        print_csv(rows, columns)
    } else {
        let hint = if args.bots { "No records of bots." } else { "No records. Those of bots need --bots." };
        Ok(report::print(if rows.is_empty() { hint.into() } else { table() })?)
    }
}

/// `columns` are JSON keys, with spaces between.
pub fn print_csv(rows: &[impl Serialize], columns: &str) -> anyhow::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(columns.split(' '))?;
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
