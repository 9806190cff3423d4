//! The result, as JSON, text and a page.

use glam::Vec3;
use serde::Serialize;
use surfd_maps::Map;
use surfd_movement::Rules;

use super::kind::Kind;
use super::measure::{Comparison, DEPARTED, FreeRun, LOST, TENTH, Window};
use crate::recording::Recording;
use crate::report::{Chart, Comparable, Document, Mark, Table, figure, plan};

pub const COMPARABLE: Comparable = Comparable {
    command: "replay compare",
    row_keys: &["kind"],
    figures: &["windows", "within_tenth", "within_one"],
    settings: &["map", "mode", "fix", "tick_ms"],
    judged: &[],
};

/// Of the windows that are out. The JSON has all.
const MAX_LISTED: usize = 20;
/// Past this, a line on the page is thinned.
const MAX_POINTS: usize = 4000;

#[derive(Serialize)]
pub struct Summary<'a> {
    timer: String,
    format_version: &'a str,
    untried: bool,
    map: &'a str,
    recorded_map: &'a str,
    mode: &'a str,
    fix: &'static str,
    tick_ms: f64,
    ticks: usize,
    windows: usize,
    within_tenth: usize,
    within_one: usize,
    first_departure_tick: Option<usize>,
    rows: Vec<Row>,
    free_run: &'a FreeRun,
    each_window: &'a [Window],
    notes: &'a [String],
    #[serde(skip)]
    recorded: &'a [Vec3],
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    windows: usize,
    within_tenth: usize,
    within_one: usize,
}

impl Row {
    fn new<'a>(kind: &'static str, windows: impl Iterator<Item = &'a Window> + Clone) -> Self {
        let within = |limit| windows.clone().filter(|window| window.error <= limit).count();
        Self { kind, within_tenth: within(TENTH), within_one: within(DEPARTED), windows: windows.count() }
    }
}

impl<'a> Summary<'a> {
    pub fn new(
        recording: &'a Recording,
        map: &'a Map,
        mode: &'a str,
        rules: &Rules,
        result: &'a Comparison,
    ) -> Self {
        let all @ Row { windows, within_tenth, within_one, .. } = Row::new("all", result.windows.iter());
        let row =
            |kind: Kind| Row::new(kind.name(), result.windows.iter().filter(|it| it.kinds.contains(&kind)));
        Self {
            timer: recording.timer.to_string(),
            format_version: &recording.version,
            untried: recording.untried,
            map: &map.name,
            recorded_map: &recording.map,
            mode,
            fix: rules.fix.name(),
            tick_ms: f64::from(rules.tick_ns) / 1e6,
            ticks: recording.frames.len(),
            windows,
            within_tenth,
            within_one,
            first_departure_tick: result.first_departure(),
            rows: [all].into_iter().chain(Kind::ALL.map(row)).filter(|row| row.windows > 0).collect(),
            free_run: &result.free_run,
            each_window: &result.windows,
            notes: &recording.notes,
            recorded: &result.recorded,
        }
    }

    pub fn document(&self, file: &str, recording: &Recording, page_over: Option<&Map>) -> Document {
        let Self { map, mode, ticks, tick_ms, windows, within_tenth, .. } = self;
        let subtitle = format!("{recording}, {ticks} ticks of {tick_ms} ms, on {map} in mode {mode}");
        let mut document = Document::new(file, subtitle);
        let departure = self.first_departure_tick.map_or("none".into(), |tick| format!("tick {tick}"));
        document.tiles([
            ("windows within 0.1 units", format!("{within_tenth} of {windows}")),
            ("first departure", departure),
        ]);
        if let Some(map) = page_over {
            document.charts([plan::over_map(self.paths(recording), map), self.errors(recording)]);
        }
        let rows = self.rows.iter().map(|row| {
            let counts = [row.windows, row.within_tenth, row.within_one].map(|count| count.to_string());
            [row.kind.into()].into_iter().chain(counts).collect()
        });
        document.table(Table::new("Windows", ["kind", "windows", "within 0.1", "within 1"], 1, rows));
        document.table(self.worst_table());
        document.note(self.verdict());
        self.notes.iter().for_each(|note| document.note(format!("Note: {note}.")));
        document
    }

    fn worst_table(&self) -> Table {
        let mut out = Vec::from_iter(self.each_window.iter().filter(|window| window.error > TENTH));
        let title = match out.len() {
            ..=MAX_LISTED => "Out by more than 0.1 units".into(),
            count => format!("The worst {MAX_LISTED} of the {count} that are out by more than 0.1 units"),
        };
        out.sort_by(|a, b| b.error.total_cmp(&a.error));
        out.truncate(MAX_LISTED);
        out.sort_by_key(|window| window.first_tick);
        let rows = out.into_iter().map(|window| {
            let Vec3 { x, y, z } = window.position;
            vec![
                format!("{}:{}", window.first_tick, window.last_tick),
                Vec::from_iter(window.kinds.iter().map(|kind| kind.name())).join(", "),
                format!("{x:.0} {y:.0} {z:.0}"),
                figure(window.error.into()),
                figure(window.velocity_error.into()),
            ]
        });
        Table::new(title, ["ticks", "kinds", "from", "units", "u/s"], 3, rows)
    }

    fn verdict(&self) -> String {
        let FreeRun { first_tick, last_tick, over_32_tick, error, .. } = *self.free_run;
        let outcome = match over_32_tick {
            Some(tick) => format!("is lost at tick {tick}, over {LOST} units off"),
            None => format!("ends, at worst {} units off", figure(error.into())),
        };
        let departure = match self.first_departure_tick {
            Some(tick) => format!("is first over {DEPARTED} unit off at tick {tick}"),
            None => format!("is never over {DEPARTED} unit off"),
        };
        format!("The free run, of ticks {first_tick}:{last_tick}, {outcome}. surfd {departure}.")
    }

    fn paths(&self, recording: &Recording) -> Chart {
        let point = |at: Vec3| (f64::from(at.x), f64::from(at.y));
        let step = recording.frames.len().div_ceil(MAX_POINTS);
        let mut chart = Chart::new("From above", "x", "y");
        let recorded = Vec::from_iter(self.recorded.iter().copied().enumerate());
        for (mut name, colour, mark, path) in
            [("recorded", 0, Mark::Line, &recorded), ("free run", 2, Mark::Dashes, &self.free_run.path)]
        {
            for stretch in path.chunk_by(|_, &(tick, _)| !recording.frames[tick].teleported).take(MAX_POINTS)
            {
                chart.add(
                    std::mem::take(&mut name),
                    colour,
                    mark,
                    stretch.iter().step_by(step).map(|each| point(each.1)),
                );
            }
        }
        let out = self.each_window.iter().filter(|window| window.error > TENTH).take(MAX_POINTS);
        chart.add("window out by 0.1", 1, Mark::Dots, out.map(|window| point(window.position)));
        chart
    }

    fn errors(&self, recording: &Recording) -> Chart {
        let point = |tick: usize, error: f32| (tick as f64, f64::from(error.min(LOST)));
        let mut chart = Chart::new(format!("Distance from the recording, up to {LOST}"), "tick", "units");
        let error =
            |&(tick, own): &(usize, Vec3)| Some(point(tick, recording.frames[tick].position?.distance(own)));
        let free = Vec::from_iter(self.free_run.path.iter().filter_map(error));
        chart.add(
            "free run",
            2,
            Mark::Line,
            free.iter().copied().step_by(free.len().div_ceil(MAX_POINTS).max(1)),
        );
        let windows = self.each_window.iter().step_by(self.each_window.len().div_ceil(MAX_POINTS));
        chart.add("windows", 1, Mark::Dots, windows.map(|window| point(window.last_tick, window.error)));
        chart
    }
}
