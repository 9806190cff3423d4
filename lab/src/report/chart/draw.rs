//! Turning a chart into SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use surfd_protocol::control::{printable, shortened};

use super::{BAR, BOTTOM, Chart, Kind, LEFT, MARGIN, Mark, Point, Series, WIDE, from_decades};
use crate::report::{figure, rounded};

const FONT: &str = "Inter, Helvetica Neue, Arial, sans-serif";
const INK: RGBColor = RGBColor(31, 41, 55);
const FAINT_INK: RGBColor = RGBColor(91, 101, 117);
const GRID: RGBColor = RGBColor(233, 237, 243);

// In pixels.
const NARROW: u32 = 560;
const LEGEND_LINE: i32 = 18;
/// Curves over one that still make it wider.
const MAX_STACKED: usize = 5;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Chart {
    pub fn svg(&self) -> anyhow::Result<String> {
        let (width, (corners, height)) = (if self.is_wide() { WIDE } else { NARROW }, self.frame());
        let legend = self.legend(width);
        let top = legend.last().map_or(36, |((_, y), ..)| y + 14) as u32;
        let mut svg = String::new();
        {
            let page = SVGBackend::with_string(&mut svg, (width, top + height)).into_drawing_area();
            page.fill(&WHITE)?;
            let bold = (FONT, 19).into_font().style(FontStyle::Bold).color(&INK);
            page.draw(&Text::new(printable(&self.title), (MARGIN as i32, 12), bold))?;
            for ((x, y), name, series) in legend {
                let stripes = if series.mark == Mark::Dashes { &[(0, 5), (9, 14)][..] } else { &[(0, 14)] };
                for (from, to) in stripes {
                    page.draw(&Rectangle::new([(x + from, y - 2), (x + to, y + 2)], series.colour.filled()))?;
                }
                page.draw(&Text::new(name, (x + 19, y), beside(&INK)))?;
            }
            self.draw(&page.margin(top, 0, 0, 0), corners)?;
            page.present()?;
        }
        Ok(svg)
    }

    /// Where each entry goes. With no font to measure, a letter's width is a guess.
    fn legend(&self, width: u32) -> Vec<((i32, i32), String, &Series)> {
        let (mut x, mut y) = (MARGIN as i32, 42);
        let named = self.series.iter().filter(|series| !series.name.is_empty());
        let entries = named.map(|series| {
            let name = printable(shortened(&series.name, 72));
            let length = 30 + 7 * name.chars().count() as i32;
            if x + length > width as i32 {
                (x, y) = (MARGIN as i32, y + LEGEND_LINE);
            }
            x += length;
            ((x - length, y), name, series)
        });
        entries.collect()
    }

    fn draw(&self, area: &Area, [from, to]: [Point; 2]) -> anyhow::Result<()> {
        let names = if let Kind::Bars(names) = &self.kind { &names[..] } else { &[] };
        let longest = names.iter().map(|name| 16 + 6 * name.len() as u32).max();
        let mut chart = ChartBuilder::on(area)
            .margin(MARGIN)
            .margin_top(0)
            .x_label_area_size(BOTTOM)
            .y_label_area_size(longest.unwrap_or(LEFT))
            .build_cartesian_2d(from.0..to.0, from.1..to.1)?;
        // Adding zero turns -0 into 0.
        let number = |value: &f64| (rounded(*value) + 0.0).to_string();
        let height = |value: &f64| match self.is_logarithmic {
            true => number(&format!("{:.1e}", from_decades(*value)).parse().unwrap_or_default()),
            false => number(value),
        };
        (chart.configure_mesh().x_desc(self.axes[0]).y_desc(self.axes[1]))
            .x_labels(if self.is_wide() { 12 } else { 8 })
            .y_labels(if names.is_empty() { 7 } else { 0 })
            .x_label_formatter(&number)
            .y_label_formatter(&height)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style((FONT, 15).into_font().color(&FAINT_INK))
            .draw()?;
        if let Kind::Plan(ground) = &self.kind {
            let plot = chart.plotting_area().strip_coord_spec();
            let scale = f64::from(plot.dim_in_pixel().0) / (to.0 - from.0);
            for (corners, shade) in ground {
                let pixels = corners.iter().map(|(x, y)| ((x - from.0) * scale, (to.1 - y) * scale));
                let [red, green, blue] = [(240.0, 84.0), (243.0, 70.0), (248.0, 50.0)]
                    .map(|(lit, range)| (lit - range * shade) as u8);
                let outline: Vec<_> = pixels.map(|(x, y)| (x.round() as i32, y.round() as i32)).collect();
                plot.draw(&Polygon::new(outline, RGBColor(red, green, blue)))?;
            }
        }
        for (index, name) in names.iter().enumerate() {
            let style = beside(&FAINT_INK).pos(Pos::new(HPos::Right, VPos::Center));
            let (x, y) = chart.backend_coord(&(0.0, index as f64));
            area.draw(&Text::new(name.as_str(), (x - 8, y - area.get_base_pixel().1), style))?;
        }
        // Each series is thinner than those under it, and has smaller rings, so that curves which coincide all show.
        let is_curve = |series: &&Series| {
            matches!(self.kind, Kind::Plot) && matches!(series.mark, Mark::Line | Mark::Rings)
        };
        for (index, Series { colour, mark, points, .. }) in self.series.iter().enumerate() {
            let covers = |other: &&Series| {
                other.points.iter().filter(|point| points.contains(point)).count() > points.len() / 2
            };
            let above =
                self.series[index + 1..].iter().filter(is_curve).filter(covers).count().min(MAX_STACKED)
                    as u32;
            let (points, pen) =
                (points.iter().copied(), colour.stroke_width(if self.is_wide() { 1 } else { 2 + 3 * above }));
            if !names.is_empty() {
                let (half, step) = (BAR as i32 / 2, BAR as i32 + 3);
                let y = index as i32 * step - (self.series.len() as i32 - 1) * step / 2;
                chart.draw_series(points.map(|(length, at)| {
                    let end = (length / to.0 * f64::from(NARROW - 2 * MARGIN - longest.unwrap_or(0))) as i32;
                    EmptyElement::at((0.0, at))
                        + Rectangle::new([(0, y - half), (end, y + half)], colour.filled())
                        + Text::new(figure(length), (end + 5, y), beside(colour))
                }))?;
                continue;
            }
            match mark {
                Mark::Line | Mark::Rings => chart.draw_series(LineSeries::new(points.clone(), pen))?,
                Mark::Dashes => chart.draw_series(DashedLineSeries::new(points.clone(), 6, 5, pen))?,
                Mark::Dots => chart
                    .draw_series(points.clone().map(|at| Circle::new(at, 3, colour.mix(0.6).filled())))?,
                Mark::Targets => {
                    chart.draw_series(points.clone().map(|at| Circle::new(at, 9, pen.stroke_width(3))))?
                }
            };
            if *mark == Mark::Rings {
                chart.draw_series(points.map(|at| {
                    Circle::new(at, if self.is_wide() { 9 } else { 3 + 3 * above }, pen.stroke_width(2))
                }))?;
            }
        }
        Ok(())
    }
}

/// For text that starts at a point and is level with it.
fn beside(colour: &RGBColor) -> TextStyle<'static> {
    (FONT, 15).into_font().color(colour).pos(Pos::new(HPos::Left, VPos::Center))
}
