//! `--svg`: the path from above and from the side, over the geometry near it.

mod legend;
mod panel;
mod scenery;
mod track;

use glam::DVec3;
use surfd_maps::Map;
use svg::Document;
use svg::node::element::{Rectangle, Text};

use self::panel::Panel;
pub use self::track::Track;

// The page, in pixels.
const PAGE_WIDTH: f64 = 1200.0;
const LEFT: f64 = 72.0;
const PANEL_WIDTH: f64 = PAGE_WIDTH - LEFT - 28.0;
const PANEL_HEIGHTS: (f64, f64) = (200.0, 520.0);
const HEADER: f64 = 88.0;
const BETWEEN_PANELS: f64 = 64.0;

/// In units: the least that is shown around the path.
const MARGIN: f32 = 40.0;

const INK: &str = "#1f2937";
const FAINT_INK: &str = "#6b7280";

/// Both views share one scale, and their horizontal axis is the one along which the path went further.
pub fn draw(title: &str, subtitle: &str, map: &Map, track: &Track) -> Document {
    let swept = track.bounds();
    let shown = swept.padded(MARGIN + 0.03 * (swept.max - swept.min).max_element());
    let size = (shown.max - shown.min).as_dvec3();
    let (right, ahead) = if size.x >= size.y { (DVec3::X, DVec3::Y) } else { (DVec3::Y, DVec3::NEG_X) };
    let scale = (PANEL_WIDTH / size.dot(right)).min(PANEL_HEIGHTS.1 / size.dot(ahead).abs().max(size.z));

    let (mut page, mut top) = (Document::new(), HEADER);
    page = page.add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"));
    for (name, up) in [("From above", ahead), ("From the side", DVec3::Z)] {
        let height = (size.dot(up).abs() * scale).clamp(PANEL_HEIGHTS.0, PANEL_HEIGHTS.1).round();
        let panel = Panel { right, up, centre: shown.centre().as_dvec3(), scale, top, height };
        page = page.add(panel.framed(name, scenery::draw(&panel, swept, map), track.draw(&panel)));
        top += height + BETWEEN_PANELS;
    }
    page.set("viewBox", (0.0, 0.0, PAGE_WIDTH, top + 8.0))
        .set("font-family", "Inter, 'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif")
        .set("font-size", 12)
        .set("stroke-linejoin", "round")
        .set("stroke-linecap", "round")
        .add(label(title, LEFT, 32.0, INK).set("font-size", 18).set("font-weight", "bold"))
        .add(label(subtitle, LEFT, 52.0, FAINT_INK))
        .add(legend::draw(top - 16.0))
}

/// The library escapes markup, but XML has no way to hold a control character.
fn label(text: &str, x: f64, y: f64, colour: &str) -> Text {
    let text: String = text
        .chars()
        .filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
        .take(120)
        .collect();
    Text::new(text).set("x", x).set("y", y).set("fill", colour)
}
