//! Plots: what they hold, and how much room that takes.

mod draw;

use plotters::style::RGBColor;

/// Okabe and Ito's, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(70, 70, 70),
];

// In pixels.
const WIDE: u32 = 1140;
const PLOT_HEIGHT: u32 = 290;
const PLAN_HEIGHTS: (f64, f64) = (220.0, 720.0);
const LEFT: u32 = 64;
const BOTTOM: u32 = 42;
const MARGIN: u32 = 14;
const BAR: u32 = 9;

pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Line,
    Dashes,
    /// A line with a ring at each point.
    Rings,
    Dots,
    /// Large rings, for the few points that must be seen.
    Targets,
}

#[derive(Default)]
pub struct Chart {
    title: String,
    axes: [&'static str; 2],
    series: Vec<Series>,
    kind: Kind,
    /// The points' heights have been through [`to_decades`].
    is_logarithmic: bool,
}

#[derive(Default)]
enum Kind {
    /// Both axes take in zero.
    #[default]
    Plot,
    /// A group of bars for each name. A point is a length and the index of a name.
    Bars(Vec<String>),
    /// One scale on both axes, over polygons that each have a shade from 0 to 1.
    Plan(Vec<(Vec<Point>, f64)>),
}

struct Series {
    /// Empty for one that needs no entry in the legend.
    name: String,
    colour: RGBColor,
    mark: Mark,
    points: Vec<Point>,
}

/// Even up to 1, so that zero has a place. From there each step is ten times the last.
fn to_decades(value: f64) -> f64 {
    if value <= 1.0 { value } else { 1.0 + value.log10() }
}

fn from_decades(height: f64) -> f64 {
    if height <= 1.0 { height } else { 10f64.powf(height - 1.0) }
}

impl Chart {
    /// Makes the scale logarithmic if one series would press another flat. Call it last.
    pub fn spread_out(mut self) -> Self {
        let peaks =
            self.series.iter().map(|series| series.points.iter().map(|point| point.1).fold(0.0, f64::max));
        let (least, most) =
            peaks.filter(|&peak| peak > 0.0).fold((f64::MAX, 0.0), |(a, b), peak| (peak.min(a), peak.max(b)));
        self.is_logarithmic = most > 100.0 * least.max(1.0);
        for point in
            self.series.iter_mut().flat_map(|series| &mut series.points).filter(|_| self.is_logarithmic)
        {
            point.1 = to_decades(point.1);
        }
        self
    }

    pub fn new(title: impl Into<String>, across: &'static str, up: &'static str) -> Self {
        Self { title: title.into(), axes: [across, up], ..Self::default() }
    }

    pub fn bars(title: impl Into<String>, across: &'static str, names: Vec<String>) -> Self {
        Self { kind: Kind::Bars(names), ..Self::new(title, across, "") }
    }

    /// Makes it a plan. `ground` gets the corners of what is shown, and must stay within them.
    pub fn over(mut self, ground: impl FnOnce([Point; 2]) -> Vec<(Vec<Point>, f64)>) -> Self {
        self.kind = Kind::Plan(Vec::new());
        Self { kind: Kind::Plan(ground(self.frame().0)), ..self }
    }

    pub fn add(
        &mut self,
        name: impl Into<String>,
        colour: usize,
        mark: Mark,
        points: impl IntoIterator<Item = Point>,
    ) {
        // Saved reports can hold any number, and an axis cannot span them all.
        let points: Vec<_> = points.into_iter().filter(|(x, y)| x.abs().max(y.abs()) < 1e15).collect();
        if !points.is_empty() {
            self.series.push(Series {
                name: name.into(),
                colour: COLOURS[colour % COLOURS.len()],
                mark,
                points,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.series.is_empty()
    }

    /// Its class on a page.
    pub fn shape(&self) -> &'static str {
        match self.frame().1 {
            _ if self.is_wide() => "wide",
            height if height > PLOT_HEIGHT * 3 / 2 => "tall",
            _ => "plain",
        }
    }

    fn is_wide(&self) -> bool {
        matches!(self.kind, Kind::Plan(_))
    }

    /// The corners of what is shown, and the height that it takes.
    fn frame(&self) -> ([Point; 2], u32) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (left, low) =
            points().fold((f64::MAX, f64::MAX), |(x, y), point| (x.min(point.0), y.min(point.1)));
        let (right, high) = points().fold((left, low), |(x, y), point| (x.max(point.0), y.max(point.1)));
        let or_one = |span: f64| if span > 0.0 { span } else { 1.0 };
        match &self.kind {
            Kind::Plot => {
                let (right, high) = (or_one(right), or_one(high));
                ([(-0.02 * right, -0.04 * high), (1.03 * right, 1.08 * high)], PLOT_HEIGHT)
            }
            Kind::Bars(names) => {
                let height =
                    names.len() as u32 * (self.series.len() as u32 * (BAR + 3) + 10) + BOTTOM + MARGIN;
                (
                    [(0.0, names.len() as f64 - 0.5), (1.14 * or_one(right), -0.5)],
                    height.max(PLOT_HEIGHT * 2 / 3),
                )
            }
            Kind::Plan(_) => {
                let width = f64::from(WIDE - LEFT - 2 * MARGIN);
                let (across, up) = (1.06 * (right - left) + 256.0, 1.06 * (high - low) + 256.0);
                let height = (width * up / across).clamp(PLAN_HEIGHTS.0, PLAN_HEIGHTS.1);
                let half = (across / width).max(up / height) / 2.0;
                let (x, y) = ((left + right) / 2.0, (low + high) / 2.0);
                let corners = [-half, half].map(|side| (x + side * width, y + side * height));
                (corners, height as u32 + BOTTOM + MARGIN)
            }
        }
    }
}
