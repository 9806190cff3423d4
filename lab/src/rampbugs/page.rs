//! The result, as text and as a page.

use surfd_maps::Map;

use super::rider::Symptom;
use super::summary::{Detail, Row, Summary};
use crate::report::{Baseline, Chart, Comparable, Document, Mark, Output, plan};

pub const COMPARABLE: Comparable = Comparable {
    command: "rampbugs",
    row_keys: &["fix"],
    figures: &["runs", "rampbugs", "nudges", "most_sweeps_in_a_tick", "obstacles/passed"],
    settings: &["map", "mode", "seed", "runs"],
    judged: &[("runs", false), ("rampbugs", false), ("nudges", false), ("most_sweeps_in_a_tick", false)],
};

pub fn document(summary: &Summary, map: Option<&Map>, output: &Output) -> Document {
    let Summary { mode, seed, rows, .. } = summary;
    let ramps = match summary.map.zip(summary.ramp_faces) {
        Some((map, faces)) => format!("{map} in mode {mode}: {faces} ramp faces"),
        None => format!("generated ramps in mode {mode}"),
    };
    let mut document = Document::new("Rampbugs", format!("{ramps}, seed {seed}"));
    let tile = |row: &Row| (row.fix, format!("{} in {} runs", row.stats.rampbugs, row.stats.runs));
    document.tiles(rows.iter().map(tile));
    if output.has_page() {
        let plan = map.map(|map| plan::over_map(places(rows), map));
        document
            .charts([rates(rows, output.baseline()), kinds(rows), symptoms(rows)].into_iter().chain(plan));
    }
    document.table(summary.kinds_table());
    document.table(summary.styles_table());
    document.table(summary.totals_table());
    for Row { fix, detail, .. } in rows {
        if let Detail::Map { failures } = detail
            && let Some(first) = failures.first()
        {
            let (count, file) = (failures.len(), first.file.display());
            document
                .note(format!("{count} written as scenarios. To see one: surfd simulate --fix {fix} {file}"));
        }
    }
    document
}

fn per_ten_thousand(rampbugs: u64, runs: u64) -> f64 {
    (1e5 * rampbugs as f64 / runs.max(1) as f64).round() / 10.0
}

fn rates(rows: &[Row], baseline: Option<&Baseline>) -> Chart {
    let names = rows.iter().map(|row| row.fix.into()).collect();
    let mut chart = Chart::bars("Rampbugs with each fix", "in 10,000 runs", names);
    let now = rows.iter().map(|row| per_ten_thousand(row.stats.rampbugs, row.stats.runs));
    chart.add(baseline.map_or("", |_| "now"), 0, Mark::Line, now.zip((0..).map(f64::from)));
    let before = (0..).zip(rows).filter_map(|(at, row)| {
        let saved = baseline?.rows().iter().find(|saved| saved["fix"] == row.fix)?;
        Some((per_ten_thousand(saved["rampbugs"].as_u64()?, saved["runs"].as_u64()?), f64::from(at)))
    });
    chart.add("baseline", 6, Mark::Line, before);
    chart
}

fn symptoms(rows: &[Row]) -> Chart {
    let names = ["stop", "deflection", "stall", "sinking", "landing"].map(String::from);
    let mut chart = Chart::bars("By symptom", "in 10,000 runs", names.into());
    for (colour, Row { fix, stats, .. }) in rows.iter().enumerate() {
        let counts = Symptom::ALL.map(|symptom| stats.symptoms.get(&symptom).copied());
        let rates = counts.map(|count| per_ten_thousand(count.unwrap_or(0), stats.runs));
        chart.add(*fix, colour, Mark::Line, rates.into_iter().zip((0..).map(f64::from)));
    }
    chart
}

fn kinds(rows: &[Row]) -> Chart {
    let names = rows[0].kinds().chunks(2).map(|pair| pair[0].kind.into()).collect();
    let mut chart = Chart::bars("By kind of ramp", "in 10,000 runs", names);
    for (colour, row) in rows.iter().enumerate() {
        let rates = (row.kinds().chunks(2))
            .map(|pair| per_ten_thousand(pair[0].rampbugs + pair[1].rampbugs, pair[0].runs + pair[1].runs));
        chart.add(row.fix, colour, Mark::Line, rates.zip((0..).map(f64::from)));
    }
    chart
}

fn places(rows: &[Row]) -> Chart {
    let mut chart = Chart::new("Where they happened, from above", "x", "y");
    // The last fix has the most, and would hide the others.
    for (colour, row) in rows.iter().enumerate().rev() {
        if let Detail::Map { failures } = &row.detail {
            let places =
                failures.iter().map(|failure| (failure.position.x.into(), failure.position.y.into()));
            chart.add(row.fix, colour, Mark::Dots, places);
        }
    }
    chart
}
