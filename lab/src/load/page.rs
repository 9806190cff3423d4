//! The result, as text and as a page.

use std::collections::BTreeMap;

use serde::Deserialize;
use surfd_client_sim::Percentiles;

use super::metrics::{self, KeyMetrics, Metric, MetricValue, cell};
use super::record::{Record, Sample};
use super::search::Capacity;
use crate::report::{Chart, Document, Mark, Output, Point, Table, Verdict, figure};

type Line = (&'static str, fn(&KeyMetrics) -> Option<f64>);

pub fn document(record: &Record, verdicts: &[Verdict], warnings: &[String], output: &Output) -> Document {
    let (total, metrics) = (&record.total, KeyMetrics::of(&record.total));
    let [maps, modes] =
        [&record.maps, &record.modes].map(|names| Vec::from_iter(names.iter().cloned()).join(", "));
    // A report of an earlier release names none of these.
    let played =
        if maps.is_empty() { maps } else { format!(", {maps} ({modes}), link {}", record.links.join(", ")) };
    let subtitle = format!(
        "{}{played}, up to {} bots for {:.1} s, seed {}",
        record.address, total.bots, total.seconds, record.seed
    );
    let mut document = Document::new("Load test", subtitle);
    warnings.iter().for_each(|warning| document.warning(warning));
    if output.has_page() {
        let passed = verdicts.iter().filter(|verdict| verdict.passed).count();
        let tiles = [
            ("most players", metrics.players),
            ("tick p99, ms", metrics.tick_p99),
            ("overruns", metrics.overruns),
            ("server CPU, %", metrics.cpu_percent),
            ("server memory, MB", metrics.memory_mb),
        ];
        let judged =
            (!verdicts.is_empty()).then(|| ("thresholds passed", format!("{passed} of {}", verdicts.len())));
        let held = record.capacity.as_ref().map(|capacity| ("capacity, bots", capacity.bots.to_string()));
        document
            .tiles(held.into_iter().chain(tiles.map(|(label, value)| (label, cell(value)))).chain(judged));
        let saved =
            output.baseline().and_then(|baseline| Vec::deserialize(&baseline.json["data"]["series"]).ok());
        document.charts(charts(&record.series, &saved.unwrap_or_default()));
    }

    let (mut spreads, mut numbers) = (Vec::new(), Vec::new());
    for Metric { label, value, .. } in metrics::all(total) {
        match value {
            MetricValue::Count(count) => {
                numbers.push([label.to_owned(), cell(count.map(|count| count as f64))])
            }
            MetricValue::Amount(amount) => numbers.push([label.to_owned(), cell(amount)]),
            MetricValue::Spread(samples) => spreads.extend(samples.map(|samples| {
                let Percentiles { p50, p95, p99, max, .. } = samples.percentiles();
                [label.to_owned()].into_iter().chain([p50, p95, p99, max].map(figure)).collect()
            })),
        }
    }
    document.table(Table::new("Times and errors", ["", "p50", "p95", "p99", "max"], 1, spreads));
    let rest = numbers.split_off(metrics::COUNTS.len());
    let tables = [("Server and traffic", rest), ("Bots", numbers)];
    document.side_by_side(
        tables.map(|(title, rows)| Table::new(title, [""; 0], 1, rows.into_iter().map(Vec::from))),
    );
    document.table(stages(record));
    document.table(links(record));
    let reasons = total.failure_reasons.iter().map(|(reason, &all)| {
        let gone = total.disconnect_reasons.get(reason).copied().unwrap_or(0);
        vec![reason.clone(), all.saturating_sub(gone).to_string(), gone.to_string()]
    });
    document.table(Table::new("Failures", ["reason", "failed joins", "disconnects"], 1, reasons));
    if let Some(field) = record.first_desync["field"].as_str() {
        document.note(format!(
            "One bot first desynced at command {}, in {field}.",
            record.first_desync["command"]
        ));
    }
    document.verdicts(verdicts);
    record.capacity.iter().for_each(|capacity| document.note(conclusion(capacity)));
    document
}

fn stages(record: &Record) -> Table {
    let header = [
        "stage", "seconds", "bots", "tick p50", "p99", "max", "overruns", "CPU %", "MB", "age p99",
        "late p99",
    ];
    let rows = record.stages.iter().map(|(name, stage)| {
        let KeyMetrics {
            bots,
            tick_p50,
            tick_p99,
            tick_max,
            overruns,
            cpu_percent,
            memory_mb,
            age_p99,
            late_p99,
            ..
        } = KeyMetrics::of(stage);
        let values = [
            Some(stage.seconds),
            Some(bots),
            tick_p50,
            tick_p99,
            tick_max,
            overruns,
            cpu_percent,
            memory_mb,
            age_p99,
            late_p99,
        ];
        [name.clone()].into_iter().chain(values.map(cell)).collect()
    });
    Table::new("Stages, with times in ms", header, 1, rows)
}

fn links(record: &Record) -> Table {
    let rows = record.total.by_link.iter().map(|(name, link)| {
        let figures = metrics::of_link(link);
        let cells = metrics::BY_LINK
            .map(|(_, path)| cell(figures.pointer(&format!("/{path}")).and_then(|it| it.as_f64())));
        [name.clone()].into_iter().chain(cells).collect()
    });
    Table::new(
        "Links, with times in ms",
        ["link"].into_iter().chain(metrics::BY_LINK.map(|(label, _)| label)),
        1,
        rows,
    )
}

fn conclusion(capacity: &Capacity) -> String {
    let held = format!("The server held {} bots.", capacity.bots);
    let Some(limit) = capacity.limit() else { return format!("{held} No more were tried.") };
    let doubt = match limit.generator_was_behind {
        true => " The generator was behind too, so the server may hold more.",
        false => "",
    };
    format!("{held} At {}, {}.{doubt}", limit.bots, limit.failures.join(", and "))
}

fn charts(series: &[Sample], baseline: &[Sample]) -> Vec<Chart> {
    let against_players = |title, unit, lines: &[Line]| {
        let mut chart = Chart::new(title, "players", unit);
        for (colour, &(name, of)) in lines.iter().enumerate() {
            chart.add(
                "",
                colour,
                Mark::Dots,
                series.iter().filter_map(|sample| sample.metrics.players.zip(of(&sample.metrics))),
            );
            chart.add(name, colour, Mark::Line, trend(series, of));
            chart.add(format!("baseline {name}"), colour, Mark::Dashes, trend(baseline, of));
        }
        chart
    };
    let over_time = |title, unit, lines: &[Line]| {
        let mut chart = Chart::new(title, "seconds", unit);
        for (colour, &(name, of)) in lines.iter().enumerate() {
            chart.add(
                name,
                colour,
                Mark::Line,
                series.iter().filter_map(|sample| Some((sample.second, of(&sample.metrics)?))),
            );
        }
        chart
    };
    let ticks: [Line; 2] = [("p50", |at| at.tick_p50), ("max", |at| at.tick_max)];
    let cpu: [Line; 1] = [("CPU", |at| at.cpu_percent)];
    vec![
        against_players("Tick time against players, a dot for each second", "ms", &ticks),
        against_players("Server CPU against players", "% of a core", &cpu),
        over_time(
            "Players",
            "",
            &[("on the server", |at| at.players), ("bots of this test", |at| Some(at.bots))],
        ),
        over_time("Tick time", "ms", &ticks),
        over_time(
            "Delay at p99",
            "ms",
            &[("snapshot age", |at| at.age_p99), ("generator lateness", |at| at.late_p99)],
        ),
        over_time("Traffic of all bots", "kB/s", &[("down", |at| at.kb_down), ("up", |at| at.kb_up)]),
        over_time("Server memory", "MB", &[("resident", |at| at.memory_mb)]),
        over_time("Prediction error", "map units", &[("worst", |at| at.error_max)]),
    ]
}

/// The median sample in each of a dozen bands of players.
fn trend(series: &[Sample], of: fn(&KeyMetrics) -> Option<f64>) -> Vec<Point> {
    let points = || series.iter().filter_map(|sample| sample.metrics.players.zip(of(&sample.metrics)));
    let most = points().map(|(players, _)| players).fold(1.0, f64::max);
    let mut bands = BTreeMap::<u8, Vec<Point>>::new();
    points().for_each(|point| bands.entry((12.0 * point.0 / most).round() as u8).or_default().push(point));
    let median = |mut band: Vec<Point>| {
        band.sort_by(|a, b| a.1.total_cmp(&b.1));
        band[band.len() / 2]
    };
    bands.into_values().map(median).collect()
}
