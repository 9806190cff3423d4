//! The result, as text and as a page.

use glam::Vec3;
use surfd_client_sim::Cause;
use surfd_maps::Map;

use super::row::{Row, Worst};
use super::story::Story;
use super::sweep::Key;
use super::trace::PlotData;
use crate::link_args::links_table;
use crate::report::{Baseline, Chart, Comparable, Document, Mark, Output, Point, Table, figure, plan};

pub const COMPARABLE: Comparable = Comparable {
    command: "lag",
    row_keys: &["design", "fix", "link", "tick_rate", "jitter_ms", "loss_percent", "ping_ms"],
    figures: &[
        "corrections",
        "desyncs",
        "fills",
        "error/p99",
        "error/max",
        "velocity_error/max",
        "snap/max",
        "others_error/p99",
        "bytes_down_per_s",
    ],
    settings: &[
        "map",
        "mode",
        "style",
        "cvars",
        "links",
        "bots",
        "seconds",
        "seed",
        "max_lateness_ms",
        "whole_poses",
    ],
    judged: &[
        ("error", true),
        ("velocity_error", true),
        ("others_error", true),
        ("snap", true),
        ("rollback_depth", true),
        ("snapshot_age_ms", true),
        ("round_trip_ms", true),
        ("corrections", false),
        ("desyncs", false),
        ("fills", false),
        ("resyncs", false),
        ("disconnects", false),
        ("bots_connected", false),
        ("commands", false),
        ("snapshots_compared", false),
        ("snapshots_lost", false),
        ("nudges", false),
        ("finishes", false),
        ("bytes_down_per_s", false),
    ],
};

// Columns of a key.
const DESIGN: usize = 0;
const FIX: usize = 1;
const LINK: usize = 2;
const PING: usize = 6;

/// The columns of the key that are needed to tell the rows apart. A link's name stands for its settings.
fn columns(rows: &[Row]) -> Vec<usize> {
    let keys: Vec<_> = rows.iter().map(|row| row.key.cells()).collect();
    let varies = |&column: &usize| {
        let is_peer = |a: &[String], b: &[String]| column == LINK || a[LINK] == b[LINK];
        keys.iter().any(|key| {
            keys.iter().find(|first| is_peer(*first, key)).is_some_and(|first| first[column] != key[column])
        })
    };
    let first = if rows.iter().any(|row| row.choices.is_some()) { DESIGN } else { FIX };
    (DESIGN..=PING).filter(|column| [first, PING].contains(column) || varies(column)).collect()
}

fn name(row: &Row, columns: &[usize]) -> String {
    let words = row.key.words();
    columns.iter().map(|&column| words[column].as_str()).collect::<Vec<_>>().join(", ")
}

/// The row that has the worst correction, and that correction.
pub fn worst_of(rows: &[Row]) -> Option<(usize, Worst)> {
    let worst = rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.worst_correction?)));
    worst.max_by(|a, b| a.1.correction.error.total_cmp(&b.1.correction.error))
}

pub fn document(
    subtitle: String,
    rows: &[Row],
    plots: &[PlotData],
    story: Option<&Story>,
    map: &Map,
    output: &Output,
) -> Document {
    let (mut document, columns) = (Document::new("Prediction error", subtitle), columns(rows));
    let worst = worst_of(rows).map(|(at, worst)| (&rows[at], worst));
    if columns.contains(&DESIGN) {
        document.note(
            "A model runs surfd's movement, bots and bytes under another design's choices. It is no measurement of any game.",
        );
    }
    if output.has_page() {
        let total = |of: fn(&Row) -> u64| rows.iter().map(of).sum::<u64>().to_string();
        let exact = rows.iter().filter(|row| row.corrections == 0).count();
        document.tiles([
            ("rows with no correction", format!("{exact} of {}", rows.len())),
            ("snapshots compared", total(|row| row.snapshots_compared)),
            ("corrections", total(|row| row.corrections)),
            ("worst error, units", figure(rows.iter().map(|row| row.error.max).fold(0.0, f64::max))),
        ]);
        let shown = worst.map_or(rows.len() - 1, |(row, _)| rows.element_offset(row).unwrap_or(0));
        document.charts([
            error_against_ping(rows, output.baseline()),
            against_ping(rows, "Other players' error at p99", "map units", |row| {
                row.others_error.map_or(f64::MAX, |error| error.p99)
            }),
            against_ping(rows, "Bytes to each player", "kB a second", |row| row.bytes_down_per_s / 1e3),
            error_over_time(rows, plots, &columns),
            against_ping(rows, "Snapshots that needed a correction", "percent", |row| {
                100.0 * row.corrections as f64 / row.snapshots_compared as f64
            }),
            against_ping(rows, "Worst snap on screen", "map units", |row| row.snap.max),
            plan::over_map(
                places(&name(&rows[shown], &columns), &plots[shown], worst.map(|worst| worst.1)),
                map,
            ),
        ]);
    }

    let table = |title, header: &[&str], cells: fn(&Row) -> Option<Vec<String>>| {
        let header = columns.iter().map(|&column| Key::HEADER[column]).chain(header.iter().copied());
        let lines = rows.iter().filter_map(|row| {
            let key = row.key.cells();
            Some(columns.iter().map(|&column| key[column].clone()).chain(cells(row)?).collect())
        });
        Table::new(title, header, columns.iter().filter(|&&column| column <= LINK).count(), lines)
    };
    document.table(table(
        "Error, in map units from the position first predicted for a command to the server's",
        &["commands", "nudges", "compared", "corrections", "desyncs", "fills", "error p50", "p99", "max"],
        |row| {
            let counts =
                [row.commands, row.nudges, row.snapshots_compared, row.corrections, row.desyncs, row.fills];
            let errors = [row.error.p50, row.error.p99, row.error.max];
            Some(counts.map(|count| count as f64).into_iter().chain(errors).map(figure).collect())
        },
    ));
    document.table(table(
        "Corrections, by cause and size",
        &["fill", "order", "desync", "velocity p99", "max", "snap p50", "max", "rollback p50", "max"],
        |row| {
            let Row { velocity_error: velocity, snap, rollback_depth: depth, .. } = row;
            let causes =
                [row.corrections_by_fill, row.corrections_by_order, row.desyncs].map(|count| count as f64);
            let sizes = [velocity.p99, velocity.max, snap.p50, snap.max, depth.p50.floor(), depth.max];
            (row.corrections > 0).then(|| causes.into_iter().chain(sizes).map(figure).collect())
        },
    ));
    document.table(table(
        "Other players, in map units from where they are drawn to where they were",
        &["others_error p50", "p99", "max", "bytes down a second"],
        |row| {
            row.others_error
                .map(|error| [error.p50, error.p99, error.max, row.bytes_down_per_s].map(figure).into())
        },
    ));
    worst.inspect(|(row, worst)| document.note(describe(&name(row, &columns), worst, story)));
    let links =
        rows.iter().filter(|row| (row.key.fix, &row.key.design) == (rows[0].key.fix, &rows[0].key.design));
    let of_link = Vec::from_iter(columns.iter().copied().filter(|&column| column >= LINK));
    let links: Vec<_> = links.map(|row| (name(row, &of_link), row.link)).collect();
    document.table(links_table(&links));
    document
}

fn describe(row: &str, Worst { bot, correction }: &Worst, story: Option<&Story>) -> String {
    let cause = match correction.cause {
        Cause::Fill => "a command that came too late",
        Cause::ForcedOrder => "a forced order",
        Cause::Desync => "a desync",
    };
    let Vec3 { x, y, z } = correction.position;
    let [error, velocity] = [correction.error, correction.velocity_error].map(|value| figure(value.into()));
    let story = story
        .map_or(format!("The first field to differ was {}.", correction.field), |story| story.text.clone());
    format!(
        "The worst correction ({row}) was {error} units and {velocity} units/s, from {cause}: bot {bot}, \
         command {}, at {x:.0} {y:.0} {z:.0}. {story}",
        correction.command
    )
}

/// The indices of rows that differ in ping alone, with a name for each such group.
fn curves(rows: &[Row]) -> Vec<(String, Vec<usize>)> {
    let (columns, mut curves) = (columns(rows), Vec::<(String, Vec<usize>)>::new());
    for (index, row) in rows.iter().enumerate() {
        let name = name(row, &columns[..columns.len() - 1]);
        match curves.last_mut().filter(|(last, _)| *last == name) {
            Some((_, members)) => members.push(index),
            None => curves.push((name, vec![index])),
        }
    }
    for (_, members) in &mut curves {
        members.sort_by(|&a, &b| rows[a].key.ping_ms.total_cmp(&rows[b].key.ping_ms));
    }
    curves
}

fn against_ping(rows: &[Row], title: &str, unit: &'static str, of: fn(&Row) -> f64) -> Chart {
    let mut chart = Chart::new(title, "ping, ms", unit);
    for (colour, (name, members)) in curves(rows).into_iter().enumerate() {
        chart.add(name, colour, Mark::Rings, members.iter().map(|&at| (rows[at].key.ping_ms, of(&rows[at]))));
    }
    chart
}

pub fn error_against_ping(rows: &[Row], baseline: Option<&Baseline>) -> Chart {
    let mut chart =
        against_ping(rows, "Worst prediction error against ping", "map units", |row| row.error.max);
    let saved = |&at: &usize| {
        let row = baseline?.row_like(&serde_json::to_value(&rows[at].key).ok()?)?;
        Some((rows[at].key.ping_ms, row["error"]["max"].as_f64()?))
    };
    for (colour, (name, members)) in curves(rows).into_iter().enumerate() {
        chart.add(format!("baseline {name}"), colour, Mark::Dashes, members.iter().filter_map(saved));
    }
    chart.spread_out()
}

/// Each curve at the ping of its worst error.
fn error_over_time(rows: &[Row], plots: &[PlotData], columns: &[usize]) -> Chart {
    let mut chart = Chart::new("Worst error over time", "seconds", "map units");
    let worst = |members: Vec<usize>| {
        members.into_iter().max_by(|&a, &b| rows[a].error.max.total_cmp(&rows[b].error.max))
    };
    for (colour, at) in curves(rows).into_iter().filter_map(|(_, members)| worst(members)).enumerate() {
        chart.add(name(&rows[at], columns), colour, Mark::Line, plots[at].errors_over_time());
    }
    chart.spread_out()
}

fn places(row: &str, plot: &PlotData, worst: Option<Worst>) -> Chart {
    let from_above = |position: &Vec3| -> Point { (position.x.into(), position.y.into()) };
    let mut chart = Chart::new(format!("Corrections on a plan of the map ({row})"), "x", "y");
    for (index, path) in plot.paths.iter().enumerate() {
        chart.add(
            if index == 0 { format!("the path of bot {}", plot.bot) } else { String::new() },
            0,
            Mark::Line,
            path.iter().map(from_above),
        );
    }
    let corrections = plot.corrections.iter().map(|correction| from_above(&correction.position));
    chart.add("corrections of all bots", 1, Mark::Dots, corrections);
    chart.add("the worst", 6, Mark::Rings, worst.map(|worst| from_above(&worst.correction.position)));
    chart
}
