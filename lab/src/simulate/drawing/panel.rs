//! One view: its projection, frame and grid.

use glam::{DVec2, DVec3};
use svg::node::element::path::Data;
use svg::node::element::{Circle, ClipPath, Group, Path, Rectangle};

use super::{FAINT_INK, INK, LEFT, PANEL_WIDTH, label};

/// In pixels: the least between two lines of the grid.
const GRID_SPACING: f64 = 56.0;

pub struct Panel {
    /// The world's axes that point right and up on the page.
    pub right: DVec3,
    pub up: DVec3,
    pub centre: DVec3,
    /// Pixels for each unit.
    pub scale: f64,
    pub top: f64,
    pub height: f64,
}

impl Panel {
    pub fn toward_eye(&self) -> DVec3 {
        self.right.cross(self.up)
    }

    /// From the centre to the corners of what is shown, in the world.
    pub fn half_extent(&self) -> DVec3 {
        (self.right.abs() * PANEL_WIDTH + self.up.abs() * self.height) / (2.0 * self.scale)
    }

    /// To a tenth of a pixel, which keeps the file small.
    pub fn project(&self, point: impl Into<DVec3>) -> DVec2 {
        let offset = (point.into() - self.centre) * self.scale;
        let middle = DVec2::new(LEFT + PANEL_WIDTH / 2.0, self.top + self.height / 2.0);
        ((middle + DVec2::new(offset.dot(self.right), -offset.dot(self.up))) * 10.0).round() / 10.0
    }

    pub fn line<P: Into<DVec3>>(
        &self,
        points: impl IntoIterator<Item = P>,
        colour: &str,
        width: f64,
    ) -> Path {
        line(points.into_iter().map(|point| self.project(point)), colour, width)
    }

    pub fn framed(&self, name: &str, scenery: Group, track: Group) -> Group {
        let id = format!("panel{}", self.top);
        let frame = Rectangle::new().set("x", LEFT).set("y", self.top);
        let frame = frame.set("width", PANEL_WIDTH).set("height", self.height).set("rx", 4);
        let (lines, numbers) = self.grid();
        let content = Group::new().set("clip-path", format!("url(#{id})")).add(scenery).add(lines).add(track);
        let axis = |axis: DVec3| ["x", "y", "z"][axis.abs().max_position()];
        let way = if self.up.element_sum() < 0.0 { "down" } else { "up" };
        let axes = format!("{} across, {} {way} the page", axis(self.right), axis(self.up));
        Group::new()
            .add(ClipPath::new().set("id", id).add(frame.clone()))
            .add(frame.clone().set("fill", "#fbfcfe"))
            .add(content)
            .add(frame.set("fill", "none").set("stroke", "#c3cad5"))
            .add(numbers)
            .add(label(name, LEFT, self.top - 8.0, INK).set("font-weight", "bold"))
            .add(label(&axes, LEFT + PANEL_WIDTH, self.top - 8.0, FAINT_INK).set("text-anchor", "end"))
    }

    /// Lines at multiples of a power of two, as in a map editor, and their numbers.
    fn grid(&self) -> (Group, Group) {
        let step = (GRID_SPACING / self.scale).log2().ceil().exp2();
        let (mut lines, mut numbers) = (Group::new().set("opacity", 0.08), Group::new().set("font-size", 11));
        let half = self.half_extent();
        for (axis, other) in [(self.right, self.up.abs()), (self.up.abs(), self.right)] {
            let [first, last] = [-half, half].map(|side| (self.centre + side).dot(axis) / step);
            for value in (first.ceil() as i64..=last.floor() as i64).map(|index| index as f64 * step) {
                let point = self.centre + axis * (value - self.centre.dot(axis));
                lines = lines.add(self.line([point - other * half, point + other * half], INK, 1.0));
                let at = self.project(point);
                let (x, y, anchor) = match axis == self.right {
                    true => (at.x, self.top + self.height + 16.0, "middle"),
                    false => (LEFT - 8.0, at.y + 4.0, "end"),
                };
                numbers = numbers.add(label(&value.to_string(), x, y, FAINT_INK).set("text-anchor", anchor));
            }
        }
        (lines, numbers)
    }
}

pub fn line(points: impl IntoIterator<Item = DVec2>, colour: &str, width: f64) -> Path {
    let extend = |data: Data, at: DVec2| {
        if data.is_empty() { data.move_to((at.x, at.y)) } else { data.line_to((at.x, at.y)) }
    };
    let path = Path::new().set("d", points.into_iter().fold(Data::new(), extend));
    path.set("fill", "none").set("stroke", colour).set("stroke-width", width)
}

pub fn dot(at: DVec2, radius: f64, colour: &str) -> Circle {
    Circle::new().set("cx", at.x).set("cy", at.y).set("r", radius).set("fill", colour)
}
